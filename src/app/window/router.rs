//! This is the one place that knows which screen a route leads to.

use std::path::Path;

use super::{
    route::Route,
    screen::Context,
    screens::{
        about, debug, file_directory, files, help,
        kriegspiel::{self, Exit},
        lobby, macros,
        modem::{directory, phone, progress},
        my_games, new_game, options, place_pieces, playback, start, study, terminal, transcript,
        transfer,
    },
};
use crate::{
    app::core::{Meeting, Opening, kriegspiel::is_game},
    link::Address,
};

pub fn follow(route: Route, cx: &mut Context) {
    match route {
        Route::First => open_first(cx),
        Route::Title => cx.open(about::TitleScreen),
        Route::Help => cx.open(help::Help),
        Route::Information => about::inform(cx),
        Route::ElapsedTime => about::tell_elapsed_time(cx),
        Route::Exit => about::exit(cx),

        Route::Start => start::open(cx),
        Route::NoLine(reason) => start::offer_way_on(&reason, cx),
        Route::NewGame { game, color } => new_game::ask(*game, color, cx),
        Route::NewGameByHand => new_game::ask_by_hand(cx),
        Route::AwaitOpponent => new_game::ask_whom_to_await(cx),
        Route::Lobby => lobby::open(cx),
        Route::PlacePieces => place_pieces::open(cx),

        Route::File(path) => open_file(&path, Exit::Back, cx),
        Route::FilePicker => study::pick(cx),
        Route::MyGames => my_games::open(cx),
        Route::GameTable { title, games } => study::open_table(title, games, cx),
        Route::Games { title, games } => study::open_games(title, games, cx),
        Route::Review => study::review_present_game(cx),
        Route::Kriegspiel => kriegspiel::open_home(Exit::Back, cx),
        Route::KriegspielGame => kriegspiel::show_game(cx),
        Route::LineForKriegspiel(command) => start::open_for_kriegspiel(command, cx),
        Route::Save => files::ask_to_save(false, cx),
        Route::SaveAndExit => files::ask_to_save(true, cx),
        Route::Restore => files::ask_to_restore(cx),
        Route::Restart => files::ask_to_restart(cx),
        Route::TypePosition => files::ask_for_position(cx),
        Route::ExportPgn => files::ask_to_export(cx),

        Route::Terminal => terminal::show(cx),
        Route::Backscreen => playback::backscreen(cx),
        Route::Playback => playback::play_back(cx),
        Route::Transcript => transcript::ask_to_start(cx),
        Route::FileDirectory => file_directory::ask_for_mask(cx),
        Route::Macros => macros::edit(cx),
        Route::Upload { is_invited } => transfer::ask_to_upload(is_invited, cx),
        Route::Download => transfer::ask_to_download(cx),
        Route::TransferProgress => transfer::show_progress(cx),
        Route::Downloaded(files) => transfer::offer_to_replay(files, cx),
        Route::Debug => cx.open(debug::DebugScreen),

        Route::DialingDirectory => directory::open(cx),
        Route::Redial => phone::redial(cx),
        Route::CallProgress => progress::open(cx),
        Route::CallFailed { purpose, failure, can_redial } => {
            progress::show_failure(&purpose, failure, can_redial, cx);
        }
        Route::Setup => options::setup(cx),
        Route::Parameters => options::parameters(cx),
        Route::TerminalOptions => options::terminal(cx),
        Route::Options => options::options(cx),
    }
}

fn open_first(cx: &mut Context) {
    let config = cx.core().config;
    let has_user = !config.scripted && !config.headless;
    let is_at_server = cx.core().connection.address().is_some_and(Address::is_server);
    let wants_lobby = is_at_server && matches!(config.meeting, None | Some(Meeting::Seek(_)));
    let is_live = config.line.is_some() || config.kriegspiel.computer.is_some();
    match config.opening.clone() {
        Opening::File(path) => open_file(&path, Exit::Quit, cx),
        Opening::Kriegspiel(None) if is_live => kriegspiel::open_home(Exit::Quit, cx),
        Opening::Kriegspiel(path) => {
            kriegspiel::open(&path.unwrap_or_else(|| ".".into()), Exit::Quit, cx);
        }
        Opening::Board if wants_lobby => lobby::open(cx),
        Opening::Board if has_user && config.line.is_none() => start::open(cx),
        _ => {}
    }
}

fn open_file(path: &Path, exit: Exit, cx: &mut Context) {
    if is_game(path) {
        kriegspiel::open(path, exit, cx);
    } else if let Err(error) = study::open(path, cx) {
        cx.warn(&error);
    }
}
