//! These dialogs ask for the terms of a seek or a challenge.

use crate::{
    app::{
        core::{
            GameCommand,
            kriegspiel::{KriegspielCommand, Wish},
            wording,
        },
        window::{message::ScreenError, screen::Context, widgets::Dialog},
    },
    chess::Color,
    conference::Peer,
    kriegspiel::Rules,
    play::{LobbyOptions, Pace, Request, Terms, TimeControl, kriegspiel::KriegspielTerms},
};

const COLUMNS: usize = 44;
const COLORS: [(&str, Option<Color>); 3] =
    [("Either", None), ("White", Some(Color::White)), ("Black", Some(Color::Black))];

#[derive(Clone, Copy, PartialEq, Eq)]
enum OfferField {
    Opponent,
    Level,
    Pace,
    Color,
    Rated,
    Game,
}

pub fn seek(options: &LobbyOptions, cx: &mut Context) {
    let dialog = Dialog::form("Seek a game").text("Anyone here may take it up.").text("");
    show(dialog, &options.seek, options.can_rate, "Seek", cx, |_, terms| Ok(Request::Seek(terms)));
}

pub fn challenge(name: &str, options: &LobbyOptions, cx: &mut Context) {
    let mut dialog = Dialog::form("Challenge").field(OfferField::Opponent, "Opponent", name);
    if cx.core().games.has_checked_conference() {
        let kriegspiel = Rules::ALL.map(|rules| format!("Kriegspiel, {}", rules.name()));
        dialog = dialog.choice(
            OfferField::Game,
            "Game",
            ["Chess".to_owned()].into_iter().chain(kriegspiel),
            0,
        );
    }
    show(
        dialog,
        &options.challenge,
        options.can_rate,
        "Challenge",
        cx,
        |dialog, terms| match dialog.value(OfferField::Opponent).trim() {
            "" => Err(ScreenError::NoPlayerToChallenge),
            name => Ok(Request::Challenge { name: name.to_owned(), terms }),
        },
    );
}

pub fn computer(options: &LobbyOptions, cx: &mut Context) {
    let levels = 1..=options.computer_levels;
    let dialog =
        Dialog::form("The server's computer").choice(OfferField::Level, "Level", levels, 0);
    show(dialog, &options.computer, false, "Play", cx, |dialog, terms| {
        Ok(Request::ChallengeComputer { level: dialog.chosen(OfferField::Level) as u8 + 1, terms })
    });
}

fn show(
    dialog: Dialog<OfferField>,
    paces: &[Pace],
    can_rate: bool,
    button: &'static str,
    cx: &mut Context,
    request: fn(&Dialog<OfferField>, Terms) -> Result<Request, ScreenError>,
) {
    let place_of = |clock| paces.iter().position(|pace| *pace == Pace::Clock(clock));
    let chosen = cx.core().gameplay.next_game().choices().clock;
    let first = chosen.and_then(place_of).or(place_of(TimeControl::USUAL)).unwrap_or(0);
    let mut dialog = dialog
        .choice(OfferField::Pace, "Clock", paces.iter().copied().map(wording::play::pace), first)
        .choice(OfferField::Color, "Your colour", COLORS.map(|(name, _)| name), 0);
    if can_rate {
        dialog = dialog.toggle(OfferField::Rated, "Rated", false);
    }
    let paces = paces.to_vec();
    cx.show(dialog.columns(COLUMNS).submit_or_cancel(button), move |_, dialog, cx| {
        let terms = Terms {
            color: COLORS[dialog.chosen(OfferField::Color)].1,
            pace: paces[dialog.chosen(OfferField::Pace)],
            rated: dialog.is_on(OfferField::Rated),
            variant: None,
        };
        let rules = dialog.chosen(OfferField::Game).checked_sub(1).map(|index| Rules::ALL[index]);
        match (request(dialog, terms)?, rules) {
            (Request::Challenge { name, terms }, Some(rules)) => {
                cx.try_command(KriegspielCommand::Offer(kriegspiel_wish(&name, &terms, rules)))?;
            }
            (request, _) => cx.try_command(GameCommand::Request(request))?,
        }
        Ok(())
    });
}

fn kriegspiel_wish(name: &str, terms: &Terms, rules: Rules) -> Wish {
    Wish {
        opponent: Peer::named(name),
        terms: KriegspielTerms { rules, clock: terms.pace.clock() },
        color: terms.color.unwrap_or(Color::White),
        referee: None,
    }
}
