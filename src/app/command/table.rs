//! This table has every command. A pull-down lists its own in this order.

use super::{
    Command,
    Menu::{Commands, Controls, Setup},
    help::Help,
};
use crate::{
    app::{
        Context, LinkState, Order, Request, WindowRequest,
        core::{computer::ComputerSeat, connection::CallCommand},
        desk::{self, act, files, new_game},
        modem::{directory, phone},
        monitor, options, place_pieces, start,
        terminal::{self, about, debug, is_loaded, macros, record, replay, screen},
    },
    chess::{Game, color_name},
    pc::input::{Code, Key, Modifier},
    play::{Action, Phase},
};

#[rustfmt::skip]
pub static COMMANDS: &[Command] = &[
    Command::new("Legend", toggle_legend).menu(Controls).value(|cx| on_off(cx.settings.legend)),
    Command::new("View from", |cx| cx.desk.bottom = !cx.desk.bottom).menu(Controls).key(Key::alt('v'))
        .value(|cx| color_name(cx.desk.bottom).into()),
    Command::new("Keyboard buffer", toggle_keyboard_buffer).menu(Controls).value(|cx| on_off(cx.settings.keyboard_buffer)),
    Command::new("Playback", replay::play_back).menu(Controls),
    Command::new("Transcript", record::toggle_transcript).menu(Controls).when(is_loaded).value(|cx| on_off(cx.connection.transcript().is_on())),
    Command::new("Transcript hold", record::toggle_hold).menu(Controls).when(|cx| cx.connection.transcript().is_on())
        .value(|cx| on_off(cx.connection.transcript().is_held())),
    Command::new("Setup", options::setup).menu(Controls).key(Key::alt('s')),
    Command::new("Adapter", monitor::next_adapter).menu(Controls).when(|cx| !cx.config.cga_only).value(|cx| cx.adapter.name().into()),
    Command::new("Palette", monitor::next_palette).menu(Controls).value(monitor::palette_label),
    Command::new("Exact pixels", toggle_exact_pixels).menu(Controls).value(|cx| on_off(cx.settings.exact_pixels)),
    Command::new("Full screen", |cx| cx.window(WindowRequest::ToggleFullScreen)).menu(Controls).key(Key(Modifier::Alt, Code::Enter)).anywhere(),
    Command::new("Save picture", |cx| cx.order(Order::SavePicture)).menu(Controls).key(Key::plain(Code::F(12))).anywhere(),
    Command::new("Help", |cx| cx.open(Help)).menu(Controls).key(Key::plain(Code::F(10))),
    Command::new("Quit", about::exit).menu(Controls).key(Key::alt('x')).anywhere(),

    // One Enter too many, or a slip of the mouse, runs a pull-down's first item.
    Command::new("Back to the board", |_| ()).menu(Commands).when(|cx| !cx.config.classic && !no_game(cx)),
    Command::new("Await opponent", new_game::ask_whom_to_await).menu(Commands).when(|cx| no_game(cx) && has_line(cx)),
    Command::new("Start game", |cx| new_game::ask(new_game::next_game(cx), cx.config.color, false, cx)).menu(Commands).when(no_game),
    Command::new("Start by hand", start_by_hand).menu(Commands).when(no_game),
    Command::new("Restart saved game", files::ask_to_restart).menu(Commands).when(no_game),
    Command::new("Stop waiting", |cx| cx.desk.table.cancel(cx.now)).menu(Commands)
        .when(|cx| matches!(cx.desk.table.phase(), Phase::Awaiting | Phase::Starting)),
    Command::new("Save and exit", |cx| files::ask_to_save(true, cx)).menu(Commands).when(|cx| cx.desk.can(Action::Exit)),
    Command::new("Resign", desk::ask_to_resign).menu(Commands).when(|cx| cx.desk.can(Action::Resign)),
    Command::new("Offer draw", |cx| act(Action::OfferDraw, cx)).menu(Commands).when(|cx| cx.desk.can(Action::OfferDraw)),
    Command::new("Claim draw", |cx| act(Action::ClaimDraw, cx)).menu(Commands).when(|cx| cx.desk.can(Action::ClaimDraw)),
    Command::new("Reject move", |cx| act(Action::Reject, cx)).menu(Commands).when(|cx| !cx.desk.is_local() && cx.desk.can(Action::Reject)),
    Command::new("Resend move", |cx| act(Action::Resend, cx)).menu(Commands).when(|cx| cx.desk.can(Action::Resend)),
    Command::new("Take back", desk::take_back).menu(Commands).key(Key::alt('u')).when(|cx| cx.desk.can(cx.desk.takeback())),
    Command::new("Hint", desk::ask_for_hint).menu(Commands).key(Key::plain(Code::F(2))).when(|cx| ComputerSeat::can_hint(&cx.desk.table)),
    Command::new("Move now", |cx| cx.desk.computer.hurry()).menu(Commands).key(Key::plain(Code::F(3))).when(|cx| ComputerSeat::can_hurry(&cx.desk.table)),
    Command::new("Adjourn", |cx| act(Action::Adjourn, cx)).menu(Commands).when(|cx| cx.desk.can(Action::Adjourn)),
    Command::new("Resume", |cx| act(Action::Resume, cx)).menu(Commands).when(|cx| cx.desk.can(Action::Resume)),
    Command::new("Rematch", |cx| act(Action::Rematch, cx)).menu(Commands).key(Key::alt('a')).when(|cx| cx.desk.can(Action::Rematch)),
    Command::new("Answer the phone", |cx| cx.call(CallCommand::Answer)).menu(Commands).key(Key::plain(Code::F(4))).when(|cx| cx.connection.phone().is_ringing()),
    Command::new("CRT side or board", screen::switch).menu(Commands).key(Key::plain(Code::F(1))).when(is_loaded),
    Command::new("CRT side, ending the game", screen::end_game_and_switch).menu(Commands).when(|cx| is_loaded(cx) && screen::would_end_game(cx)),
    Command::new("Replay games", crate::app::replay::pick).menu(Commands),
    Command::new("New game or line", start::open).menu(Commands).key(Key::alt('n')),

    Command::new("Back to the board", |_| ()).menu(Setup).when(new_game::is_set_up),
    Command::new("Reset board", reset_board).menu(Setup).when(no_game),
    Command::new("Place pieces", place_pieces::open).menu(Setup).when(no_game),
    Command::new("Save position", |cx| files::ask_to_save(false, cx)).menu(Setup),
    Command::new("Restore position", files::ask_to_restore).menu(Setup).when(no_game),
    Command::new("FEN or Javachess position", files::ask_for_position).menu(Setup).when(no_game),
    Command::new("Save as PGN", files::ask_to_export).menu(Setup),
    Command::new("Copy as PGN", files::copy).menu(Setup).key(Key::alt('y')),

    Command::new("Backscreen", replay::backscreen).key(Key::alt('b')).when(is_loaded),
    Command::new("Clear text", terminal::clear).key(Key::alt('c')),
    Command::new("Dial", directory::open).key(Key::alt('d')).when(is_loaded),
    Command::new("Echo", terminal::toggle_echo).key(Key::alt('e')).when(is_loaded),
    Command::new("File directory", terminal::files::ask_for_mask).key(Key::alt('f')).when(is_loaded),
    Command::new("Blank lines", terminal::toggle_blank_lines).key(Key::alt('g')).when(is_loaded),
    Command::new("Hang up", |cx| cx.call(CallCommand::HangUp)).key(Key::alt('h')).when(is_loaded),
    Command::new("Information", about::inform).key(Key::alt('i')).when(is_loaded),
    Command::new("Define macros", macros::edit).key(Key::alt('m')).when(is_loaded),
    Command::new("Options", options::options).key(Key::alt('o')).when(is_loaded),
    Command::new("Comm parameters", options::parameters).key(Key::alt('p')),
    Command::new("Redial", phone::redial).key(Key::alt('r')).when(is_loaded),
    Command::new("Elapsed time", about::tell_elapsed_time).key(Key::alt('t')).when(is_loaded),
    Command::new("Parity mask", terminal::toggle_parity_mask).key(Key::alt('z')).when(is_loaded),
    Command::new("Shell gateway", |cx| cx.request(Request::Gateway)).key(Key(Modifier::Alt, Code::F(10))).when(is_loaded),
    Command::new("Bytes and UART", |cx| cx.open(debug::DebugScreen)).key(debug::KEY).when(|cx| cx.config.debug),
    Command::new("CGA or EGA", monitor::toggle_ega).key(Key::alt('l')).anywhere().when(monitor::has_ega),
    Command::new("Send a break", send_break).key(Key(Modifier::Ctrl, Code::End)).when(has_line),
    Command::new("Paste", |cx| cx.window(WindowRequest::Paste)).key(Key(Modifier::Ctrl, Code::Char('v'))).anywhere(),
    Command::new("Macro 1", macros::send::<1>).key(Key::alt('1')).when(macros::is_defined::<1>),
    Command::new("Macro 2", macros::send::<2>).key(Key::alt('2')).when(macros::is_defined::<2>),
    Command::new("Macro 3", macros::send::<3>).key(Key::alt('3')).when(macros::is_defined::<3>),
    Command::new("Macro 4", macros::send::<4>).key(Key::alt('4')).when(macros::is_defined::<4>),
    Command::new("Macro 5", macros::send::<5>).key(Key::alt('5')).when(macros::is_defined::<5>),
    Command::new("Macro 6", macros::send::<6>).key(Key::alt('6')).when(macros::is_defined::<6>),
    Command::new("Macro 7", macros::send::<7>).key(Key::alt('7')).when(macros::is_defined::<7>),
    Command::new("Macro 8", macros::send::<8>).key(Key::alt('8')).when(macros::is_defined::<8>),
    Command::new("Macro 9", macros::send::<9>).key(Key::alt('9')).when(macros::is_defined::<9>),
    Command::new("Macro 0", macros::send::<0>).key(Key::alt('0')).when(macros::is_defined::<0>),
];

fn on_off(on: bool) -> String {
    if on { "on" } else { "off" }.to_owned()
}

fn no_game(cx: &Context) -> bool {
    cx.desk.table.can_begin().is_ok()
}

fn has_line(cx: &Context) -> bool {
    cx.connection.state() != LinkState::Closed
}

fn toggle_legend(cx: &mut Context) {
    let on = !cx.settings.legend;
    cx.remember(|settings| settings.legend = on);
}

fn toggle_keyboard_buffer(cx: &mut Context) {
    let on = !cx.settings.keyboard_buffer;
    cx.remember(|settings| settings.keyboard_buffer = on);
}

fn toggle_exact_pixels(cx: &mut Context) {
    let on = !cx.settings.exact_pixels;
    cx.remember(|settings| settings.exact_pixels = on);
}

fn start_by_hand(cx: &mut Context) {
    let position = cx.desk.game().position_after(cx.desk.plies_shown()).clone();
    new_game::ask(Game::new(position), cx.config.color, true, cx);
}

fn reset_board(cx: &mut Context) {
    files::set_board(Game::default(), cx).unwrap_or_else(|error| cx.complain(error));
}

fn send_break(cx: &mut Context) {
    let length = cx.timer().delay(cx.settings.break_ms);
    cx.call(CallCommand::SendBreak(length));
    cx.notice("Break sent.");
}
