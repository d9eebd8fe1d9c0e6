//! These dialogs begin a game, or await one (the manual's section VIII).

use crate::{
    app::{
        core::{Against, GameCommand, NewGame, View},
        window::{
            forms::game::{self, COLORS, GameField},
            message::ScreenError,
            screen::Context,
            widgets::Dialog,
        },
    },
    chess::{Color, Game, Position, color_name},
    conference::{LineKind, Peer},
};

/// The first of these is offered only while a line is open.
const OPPONENTS: [&str; 3] = ["The line", "The computer", "A friend here"];

/// Asks against whom, and with which colour and clock.
pub fn ask(game: Game, color: Color, cx: &mut Context) {
    show(with_against(&cx.core()), game, color, cx);
}

/// Also asks who moves first in the position that is shown.
pub fn ask_by_hand(cx: &mut Context) {
    let core = cx.core();
    let position = cx.view().viewpoint.position(&core).clone();
    let first = position.turn().fold_wb(0, 1);
    let dialog = with_against(&core).choice(
        GameField::FirstMove,
        "First move",
        COLORS.map(color_name),
        first,
    );
    let color = core.gameplay.next_game().choices().color;
    show(dialog, Game::new(position), color, cx);
}

pub fn ask_whom_to_await(cx: &mut Context) {
    let dialog = Dialog::form("Await opponent").text("Leave it empty, or give *, to await anyone.");
    cx.show(with_opponent(dialog, &cx.core()).submit_or_cancel("Await"), |_, form, cx| {
        Ok(cx.try_command(GameCommand::Await(opponent_in(form)))?)
    });
}

fn show(dialog: Dialog<GameField>, game: Game, color: Color, cx: &mut Context) {
    let core = cx.core();
    let first_offered = usize::from(!core.has_line());
    let dialog = game::with_computer(game::with_choices(dialog, &core), &core);
    let mut dialog = dialog.submit_or_cancel("Start");
    dialog.set_value(GameField::Color, color_name(color));
    // Only the computer has a level and an engine.
    let show_what_applies = move |form: &mut Dialog<GameField>| {
        let against = first_offered + form.chosen(GameField::Against);
        form.set_shown(GameField::Level, against == 1);
        form.set_shown(GameField::Engine, against == 1);
    };
    show_what_applies(&mut dialog);
    cx.show_live(
        dialog,
        move |form, _| show_what_applies(form),
        move |_, form, cx| {
            let against = match first_offered + form.chosen(GameField::Against) {
                0 => Against::Line(opponent_in(form)),
                1 => Against::Computer,
                _ => Against::Friend,
            };
            let is_conference = cx.core().connection.kind() == LineKind::Conference;
            if is_conference && against == Against::Line(Peer::Anyone) {
                return Err(ScreenError::NoOpponentGiven);
            }
            let first = COLORS[form.chosen(GameField::FirstMove)];
            let game = if form.has(GameField::FirstMove) && first != game.position().turn() {
                Game::new(Position::from_board(game.position().board().clone(), first))
            } else {
                game.clone()
            };
            game::start(NewGame { against, game }, form, cx)
        },
    );
}

fn with_against(core: &View) -> Dialog<GameField> {
    let dialog = Dialog::form("Start game");
    if core.has_line() {
        with_opponent(dialog, core).choice(GameField::Against, "Against", OPPONENTS, 0)
    } else {
        dialog.choice(GameField::Against, "Against", &OPPONENTS[1..], 0)
    }
}

fn with_opponent(dialog: Dialog<GameField>, core: &View) -> Dialog<GameField> {
    let speakers = core.games.speakers().map(str::to_owned).collect();
    dialog.field_with_offers(GameField::Opponent, "Opponent's ID", "", speakers)
}

fn opponent_in(form: &Dialog<GameField>) -> Peer {
    Peer::named(form.value(GameField::Opponent).trim())
}
