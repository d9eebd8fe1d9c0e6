//! This table has every binding. A pull-down lists its own in this order.

use super::{
    actions,
    binding::{
        Binding,
        Menu::{Commands, Controls, Setup},
    },
};
use crate::{
    app::{
        core::{GameCommand, computer::ComputerSeat, connection::CallCommand},
        window::{
            order::{WindowOrder, WindowRequest},
            route::Route,
            shared::WindowView,
        },
    },
    chess::color_name,
    pc::input::{Code, Key, Modifier},
    play::{Action, Phase},
};

pub const DEBUG_KEY: Key = Key::plain(Code::F(9));

#[rustfmt::skip]
pub static BINDINGS: &[Binding] = &[
    Binding::new("Legend", actions::toggle_legend).menu(Controls).value(|view| on_off(view.core.settings.legend)),
    Binding::new("View from", actions::turn_board).menu(Controls).key(Key::alt('v'))
        .value(|view| color_name(view.viewpoint.bottom()).into()),
    Binding::new("Keyboard buffer", actions::toggle_keyboard_buffer).menu(Controls).value(|view| on_off(view.core.settings.keyboard_buffer)),
    Binding::new("Playback", |cx| cx.go(Route::Playback)).menu(Controls),
    Binding::new("Transcript", actions::toggle_transcript).menu(Controls).when(has_terminal).value(|view| on_off(view.core.connection.transcript().is_on())),
    Binding::new("Transcript hold", actions::toggle_transcript_hold).menu(Controls).when(|view| view.core.connection.transcript().is_on())
        .value(|view| on_off(view.core.connection.transcript().is_held())),
    Binding::new("Setup", |cx| cx.go(Route::Setup)).menu(Controls).key(Key::alt('s')),
    Binding::new("Adapter", actions::next_adapter).menu(Controls).when(|view| !view.core.config.cga_only).value(|view| view.display.adapter().name().into()),
    Binding::new("Palette", actions::next_palette).menu(Controls).value(|view| view.display.palette_label(view.core.settings)),
    Binding::new("Exact pixels", actions::toggle_exact_pixels).menu(Controls).value(|view| on_off(view.core.settings.exact_pixels)),
    Binding::new("Full screen", |cx| cx.desktop(WindowRequest::ToggleFullScreen)).menu(Controls).key(Key(Modifier::Alt, Code::Enter)).anywhere(),
    Binding::new("Save picture", |cx| cx.order(WindowOrder::SavePicture)).menu(Controls).key(Key::plain(Code::F(12))).anywhere(),
    Binding::new("Help", |cx| cx.go(Route::Help)).menu(Controls).key(Key::plain(Code::F(10))),
    Binding::new("Quit", |cx| cx.go(Route::Exit)).menu(Controls).key(Key::alt('x')).anywhere(),

    // One Enter too many, or a slip of the mouse, runs a pull-down's first item.
    Binding::new("Back to the board", |_| ()).menu(Commands).when(|view| !view.core.config.classic && !no_game(view)),
    Binding::new("Lobby", |cx| cx.go(Route::Lobby)).menu(Commands).key(Key::plain(Code::F(5))).when(offers_lobby),
    Binding::new("Stop watching", |cx| cx.act(Action::Exit)).menu(Commands).when(|view| view.core.games.phase() == Phase::Watching),
    Binding::new("Await opponent", |cx| cx.go(Route::AwaitOpponent)).menu(Commands).when(|view| no_game(view) && has_line(view)),
    Binding::new("Start game", actions::start_game).menu(Commands).when(no_game),
    Binding::new("Start by hand", |cx| cx.go(Route::NewGameByHand)).menu(Commands).when(no_game),
    Binding::new("Restart saved game", |cx| cx.go(Route::Restart)).menu(Commands).when(no_game),
    Binding::new("Stop waiting", |cx| cx.command(GameCommand::StopWaiting)).menu(Commands)
        .when(|view| matches!(view.core.games.phase(), Phase::Awaiting | Phase::Starting)),
    Binding::new("Save and exit", |cx| cx.go(Route::SaveAndExit)).menu(Commands).when(|view| view.core.can(Action::Exit) && !view.core.games.has_server_game()),
    Binding::new("Resign", actions::resign).menu(Commands).when(|view| view.core.can(Action::Resign)),
    Binding::new("Abort", |cx| cx.act(Action::Abort)).menu(Commands).when(|view| view.core.games.has_server_game() && view.core.can(Action::Abort)),
    Binding::new("Offer draw", |cx| cx.act(Action::OfferDraw)).menu(Commands).when(|view| view.core.can(Action::OfferDraw)),
    Binding::new("Claim draw", |cx| cx.act(Action::ClaimDraw)).menu(Commands).when(|view| view.core.can(Action::ClaimDraw)),
    Binding::new("Reject move", |cx| cx.act(Action::Reject)).menu(Commands).when(|view| !view.core.is_local() && view.core.can(Action::Reject)),
    Binding::new("Resend move", |cx| cx.act(Action::Resend)).menu(Commands).when(|view| view.core.can(Action::Resend)),
    Binding::new("Take back", actions::take_back).menu(Commands).key(Key::alt('u')).when(|view| view.core.can(view.viewpoint.takeback(&view.core))),
    Binding::new("Hint", |cx| cx.command(GameCommand::Hint)).menu(Commands).key(Key::plain(Code::F(2))).when(|view| ComputerSeat::can_hint(view.core.games)),
    Binding::new("Move now", |cx| cx.command(GameCommand::MoveNow)).menu(Commands).key(Key::plain(Code::F(3))).when(|view| ComputerSeat::can_hurry(view.core.games)),
    Binding::new("Adjourn", |cx| cx.act(Action::Adjourn)).menu(Commands).when(|view| view.core.can(Action::Adjourn)),
    Binding::new("Resume", |cx| cx.act(Action::Resume)).menu(Commands).when(|view| view.core.can(Action::Resume)),
    Binding::new("Rematch", |cx| cx.act(Action::Rematch)).menu(Commands).key(Key::alt('a')).when(|view| view.core.can(Action::Rematch)),
    Binding::new("Study game", actions::study_game).menu(Commands).when(has_played_game),
    Binding::new("Review game", |cx| cx.go(Route::Review)).menu(Commands).key(Key::plain(Code::F(6))).when(has_played_game),
    Binding::new("Answer the phone", |cx| cx.command(CallCommand::Answer)).menu(Commands).key(Key::plain(Code::F(4))).when(|view| view.core.connection.phone().is_ringing()),
    Binding::new("CRT side or board", actions::switch_sides).menu(Commands).key(Key::plain(Code::F(1))).when(has_terminal),
    Binding::new("CRT side, ending the game", actions::end_game_and_switch).menu(Commands).when(|view| has_terminal(view) && actions::terminal_would_end_game(view)),
    Binding::new("My games", |cx| cx.go(Route::MyGames)).menu(Commands),
    Binding::new("Replay games", |cx| cx.go(Route::FilePicker)).menu(Commands),
    Binding::new("New game or line", |cx| cx.go(Route::Start)).menu(Commands).key(Key::alt('n')),

    Binding::new("Back to the board", |_| ()).menu(Setup).when(|view| view.core.gameplay.next_game().is_set_up()),
    Binding::new("Reset board", actions::reset_board).menu(Setup).when(no_game),
    Binding::new("Place pieces", |cx| cx.go(Route::PlacePieces)).menu(Setup).when(no_game),
    Binding::new("Save position", |cx| cx.go(Route::Save)).menu(Setup),
    Binding::new("Restore position", |cx| cx.go(Route::Restore)).menu(Setup).when(no_game),
    Binding::new("FEN or Javachess position", |cx| cx.go(Route::TypePosition)).menu(Setup).when(no_game),
    Binding::new("Save as PGN", |cx| cx.go(Route::ExportPgn)).menu(Setup),
    Binding::new("Copy as PGN", actions::copy_pgn).menu(Setup).key(Key::alt('y')),
    Binding::new("Copy FEN", actions::copy_fen).menu(Setup).key(Key(Modifier::Ctrl, Code::Char('c'))),

    Binding::new("Backscreen", |cx| cx.go(Route::Backscreen)).key(Key::alt('b')).when(has_terminal),
    Binding::new("Clear text", actions::clear_text).key(Key::alt('c')),
    Binding::new("Dial", |cx| cx.go(Route::DialingDirectory)).key(Key::alt('d')).when(has_terminal),
    Binding::new("Echo", actions::toggle_echo).key(Key::alt('e')).when(has_terminal),
    Binding::new("File directory", |cx| cx.go(Route::FileDirectory)).key(Key::alt('f')).when(has_terminal),
    Binding::new("Blank lines", actions::toggle_blank_lines).key(Key::alt('g')).when(has_terminal),
    Binding::new("Hang up", actions::hang_up).key(Key::alt('h')).when(has_terminal),
    Binding::new("Information", |cx| cx.go(Route::Information)).key(Key::alt('i')).when(has_terminal),
    Binding::new("Define macros", |cx| cx.go(Route::Macros)).key(Key::alt('m')).when(has_terminal),
    Binding::new("Options", |cx| cx.go(Route::Options)).key(Key::alt('o')).when(has_terminal),
    Binding::new("Comm parameters", |cx| cx.go(Route::Parameters)).key(Key::alt('p')),
    Binding::new("Redial", |cx| cx.go(Route::Redial)).key(Key::alt('r')).when(has_terminal),
    Binding::new("Elapsed time", |cx| cx.go(Route::ElapsedTime)).key(Key::alt('t')).when(has_terminal),
    Binding::new("Parity mask", actions::toggle_parity_mask).key(Key::alt('z')).when(has_terminal),
    Binding::new("Screen options", |cx| cx.go(Route::TerminalOptions)).key(Key::alt('w')).when(|view| view.is_at_terminal),
    Binding::new("Upload", |cx| cx.go(Route::Upload { is_invited: false })).key(Key(Modifier::Ctrl, Code::PgUp)).when(|view| view.is_at_terminal),
    Binding::new("Download", |cx| cx.go(Route::Download)).key(Key(Modifier::Ctrl, Code::PgDn)).when(|view| view.is_at_terminal),
    Binding::new("Shell gateway", |cx| cx.order(WindowOrder::Gateway)).key(Key(Modifier::Alt, Code::F(10))).when(has_terminal),
    Binding::new("Bytes and UART", |cx| cx.go(Route::Debug)).key(DEBUG_KEY).when(|view| view.core.config.debug),
    Binding::new("CGA or EGA", actions::toggle_ega).key(Key::alt('l')).anywhere().when(|view| view.display.has_ega()),
    Binding::new("Send a break", actions::send_break).key(Key(Modifier::Ctrl, Code::End)).when(has_line),
    Binding::new("Paste", |cx| cx.desktop(WindowRequest::Paste)).key(Key(Modifier::Ctrl, Code::Char('v'))).anywhere(),
    Binding::new("Macro 1", actions::send_macro::<1>).key(Key::alt('1')).when(actions::has_macro::<1>),
    Binding::new("Macro 2", actions::send_macro::<2>).key(Key::alt('2')).when(actions::has_macro::<2>),
    Binding::new("Macro 3", actions::send_macro::<3>).key(Key::alt('3')).when(actions::has_macro::<3>),
    Binding::new("Macro 4", actions::send_macro::<4>).key(Key::alt('4')).when(actions::has_macro::<4>),
    Binding::new("Macro 5", actions::send_macro::<5>).key(Key::alt('5')).when(actions::has_macro::<5>),
    Binding::new("Macro 6", actions::send_macro::<6>).key(Key::alt('6')).when(actions::has_macro::<6>),
    Binding::new("Macro 7", actions::send_macro::<7>).key(Key::alt('7')).when(actions::has_macro::<7>),
    Binding::new("Macro 8", actions::send_macro::<8>).key(Key::alt('8')).when(actions::has_macro::<8>),
    Binding::new("Macro 9", actions::send_macro::<9>).key(Key::alt('9')).when(actions::has_macro::<9>),
    Binding::new("Macro 0", actions::send_macro::<0>).key(Key::alt('0')).when(actions::has_macro::<0>),
];

fn on_off(on: bool) -> String {
    if on { "on" } else { "off" }.to_owned()
}

fn no_game(view: &WindowView) -> bool {
    view.core.games.can_begin().is_ok()
}

/// At the terminal F5 is a BBS's key, and the lobby would type its roll call at the BBS's prompt.
fn offers_lobby(view: &WindowView) -> bool {
    view.core.has_lobby() && (!view.is_at_terminal || view.core.connection.has_server())
}

fn has_played_game(view: &WindowView) -> bool {
    !view.core.in_game() && !view.core.games.game().plies().is_empty()
}

fn has_line(view: &WindowView) -> bool {
    view.core.has_line()
}

/// With `/P` another program is the terminal, and only the keys of the manual's section VI are ours.
fn has_terminal(view: &WindowView) -> bool {
    !view.core.config.is_piggyback()
}
