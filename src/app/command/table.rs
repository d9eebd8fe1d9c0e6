//! Every command. A pull-down lists its own in this order.

use super::{
    Command,
    Menu::{Commands, Controls, Setup},
    help::Help,
};
use crate::{
    app::{
        Context, LinkState, Order, WindowRequest,
        board::place,
        desk::{self, act, files, new_game},
        monitor, start,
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
    Command::new("Adapter", monitor::next_adapter).menu(Controls).when(|cx| !cx.config.cga_only).value(|cx| cx.adapter.name().into()),
    Command::new("Palette", monitor::next_palette).menu(Controls).value(monitor::palette_label),
    Command::new("Exact pixels", toggle_exact_pixels).menu(Controls).value(|cx| on_off(cx.settings.exact_pixels)),
    Command::new("Full screen", |cx| cx.window(WindowRequest::ToggleFullScreen)).menu(Controls).key(Key(Modifier::Alt, Code::Enter)).anywhere(),
    Command::new("Save picture", |cx| cx.order(Order::SavePicture)).menu(Controls).key(Key::plain(Code::F(12))).anywhere(),
    Command::new("Help", |cx| cx.open(Help)).menu(Controls).key(Key::plain(Code::F(10))),
    Command::new("Quit", |cx| cx.quit(Ok(()))).menu(Controls).key(Key::alt('x')).anywhere(),

    Command::new("Await opponent", new_game::ask_whom_to_await).menu(Commands).when(|cx| no_game(cx) && has_line(cx)),
    Command::new("Start game", |cx| new_game::ask(Game::default(), cx.config.color, false, cx)).menu(Commands).when(no_game),
    Command::new("Start by hand", start_by_hand).menu(Commands).when(no_game),
    Command::new("Restart saved game", files::ask_to_restart).menu(Commands).when(no_game),
    Command::new("Stop waiting", |cx| cx.desk.table.cancel(cx.now)).menu(Commands)
        .when(|cx| matches!(cx.desk.table.phase(), Phase::Awaiting | Phase::Starting)),
    Command::new("Save and exit", |cx| files::ask_to_save(true, cx)).menu(Commands).when(|cx| cx.desk.can(Action::Exit)),
    Command::new("Resign", |cx| act(Action::Resign, cx)).menu(Commands).when(|cx| cx.desk.can(Action::Resign)),
    Command::new("Offer draw", |cx| act(Action::OfferDraw, cx)).menu(Commands).when(|cx| cx.desk.can(Action::OfferDraw)),
    Command::new("Claim draw", |cx| act(Action::ClaimDraw, cx)).menu(Commands).when(|cx| cx.desk.can(Action::ClaimDraw)),
    Command::new("Reject move", |cx| act(Action::Reject, cx)).menu(Commands).when(|cx| !cx.desk.is_local() && cx.desk.can(Action::Reject)),
    Command::new("Resend move", |cx| act(Action::Resend, cx)).menu(Commands).when(|cx| cx.desk.can(Action::Resend)),
    Command::new("Take back", |cx| act(cx.desk.takeback(), cx)).menu(Commands).key(Key::alt('u')).when(|cx| cx.desk.can(cx.desk.takeback())),
    Command::new("Hint", desk::ask_for_hint).menu(Commands).key(Key::plain(Code::F(2))).when(desk::can_hint),
    Command::new("Move now", desk::hurry).menu(Commands).key(Key::plain(Code::F(3))).when(desk::can_hurry),
    Command::new("Adjourn", |cx| act(Action::Adjourn, cx)).menu(Commands).when(|cx| cx.desk.can(Action::Adjourn)),
    Command::new("Resume", |cx| act(Action::Resume, cx)).menu(Commands).when(|cx| cx.desk.can(Action::Resume)),
    Command::new("Rematch", |cx| act(Action::Rematch, cx)).menu(Commands).key(Key::alt('a')).when(|cx| cx.desk.can(Action::Rematch)),
    Command::new("New game or line", start::open).menu(Commands).key(Key::alt('n')),

    Command::new("Reset board", reset_board).menu(Setup).when(no_game),
    Command::new("Place pieces", place::open).menu(Setup).when(no_game),
    Command::new("Save position", |cx| files::ask_to_save(false, cx)).menu(Setup),
    Command::new("Restore position", files::ask_to_restore).menu(Setup).when(no_game),
    Command::new("FEN or Javachess position", files::ask_for_position).menu(Setup).when(no_game),
    Command::new("Save as PGN", files::ask_to_export).menu(Setup),
    Command::new("Copy as PGN", files::copy).menu(Setup).key(Key::alt('y')),

    Command::new("Clear text", |cx| cx.talk.clear()).key(Key::alt('c')),
    Command::new("CGA or EGA", monitor::toggle_ega).key(Key::alt('l')).anywhere().when(monitor::has_ega),
    Command::new("Send a break", send_break).key(Key(Modifier::Ctrl, Code::End)).when(has_line),
    Command::new("Paste", |cx| cx.window(WindowRequest::Paste)).key(Key(Modifier::Ctrl, Code::Char('v'))).anywhere(),
];

fn on_off(on: bool) -> String {
    if on { "on" } else { "off" }.to_owned()
}

fn no_game(cx: &Context) -> bool {
    cx.desk.table.can_begin().is_ok()
}

fn has_line(cx: &Context) -> bool {
    cx.line.state != LinkState::Closed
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
    cx.line.port.send_break(length);
    cx.notice("Break sent.");
}
