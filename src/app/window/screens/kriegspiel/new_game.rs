//! These dialogs begin a live game: against the computer, or on a line.

use crate::{
    app::{
        core::kriegspiel::{KriegspielCommand, Wish},
        window::{
            forms::game::{self, GameField},
            message::ScreenError,
            route::Route,
            screen::Context,
            widgets::{Answer, Dialog},
        },
    },
    chess::Color,
    conference::Peer,
    kriegspiel::{KriegspielLevel, Rules},
    link::Address,
    play::kriegspiel::KriegspielTerms,
};

/// The dialogs cover the list that they are opened from.
const COLUMNS: usize = 72;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meet {
    Offer,
    Await,
}

pub fn ask_for_computer(cx: &mut Context) {
    let levels = KriegspielLevel::all().map(|level| format!("{} {}", level.number(), level.name()));
    let usual = cx.core().config.kriegspiel.computer.unwrap_or_default();
    let form = Dialog::form("Play the computer").choice(
        GameField::Level,
        "Level",
        levels,
        usize::from(usual.number() - 1),
    );
    cx.show(with_terms(form, cx).submit_or_cancel("Start"), |_, form, cx| {
        let level = KriegspielLevel::all().nth(form.chosen(GameField::Level)).unwrap_or_default();
        let (terms, color) = read_terms(form, cx)?;
        Ok(cx.try_command(KriegspielCommand::PlayComputer { terms, color, level })?)
    });
}

/// The form begins with the opponent and the referee of the earlier wish, if there is one.
pub fn ask_for_line(earlier: Option<Wish>, cx: &mut Context) {
    let opponent = earlier.as_ref().and_then(|wish| wish.opponent.particular_name());
    let mut form = Dialog::form("Play over a line")
        .text("Whoever offers the game chooses its terms, and their program referees. Leave the opponent empty for anyone.")
        .text("")
        .field(GameField::Opponent, "Opponent", &opponent.unwrap_or_default());
    if matches!(cx.core().connection.address(), Some(Address::Irc(_))) {
        let referee = earlier.and_then(|wish| wish.referee).unwrap_or_default();
        form = form.field(GameField::Referee, "Third party", &referee);
    }
    let buttons = [(Meet::Offer, "Offer a game"), (Meet::Await, "Wait for one")];
    cx.show(with_terms(form, cx).buttons(&buttons).cancel_button("Cancel"), |answer, form, cx| {
        let (terms, color) = read_terms(form, cx)?;
        let referee = Peer::named(form.value(GameField::Referee)).particular_name();
        let wish =
            Wish { opponent: Peer::named(form.value(GameField::Opponent)), terms, color, referee };
        let command = match answer {
            Answer::Button(Meet::Await) => KriegspielCommand::Await(wish),
            _ => KriegspielCommand::Offer(wish),
        };
        if cx.core().has_line() && cx.core().games.has_checked_conference() {
            cx.try_command(command)?;
        } else {
            cx.go(Route::LineForKriegspiel(command));
        }
        Ok(())
    });
}

fn with_terms(form: Dialog<GameField>, cx: &Context) -> Dialog<GameField> {
    let usual = Rules::ALL.iter().position(|rules| *rules == cx.core().config.kriegspiel.rules);
    let form = game::with_choices(form.columns(COLUMNS), &cx.core());
    super::forms::explain_rules(form.choice(
        GameField::Rules,
        "Rules",
        Rules::ALL.map(Rules::name),
        usual.unwrap_or(0),
    ))
}

fn read_terms<B: Copy>(
    form: &Dialog<GameField, B>,
    cx: &mut Context,
) -> Result<(KriegspielTerms, Color), ScreenError> {
    let choices = game::apply_color_and_clock(form, cx)?;
    let rules = Rules::ALL[form.chosen(GameField::Rules)];
    Ok((KriegspielTerms { rules, clock: choices.clock }, choices.color))
}
