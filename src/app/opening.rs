//! What the program does first, as the command line asks.

use std::path::Path;

use super::{
    Context, LineWords, Opening,
    core::resumable::Resumable,
    desk::{
        self, archive,
        new_game::{self, Against, Choices},
    },
    kriegspiel::{self, Exit},
    options, start,
};
use crate::{chess::Game, link::Address, pc::serial::Framing, play::Seat};

pub fn open(cx: &mut Context) {
    if let Some(words) = cx.config.line.clone() {
        let (address, framing) = line_of(&words, cx);
        cx.connect(address, framing, false);
    }
    cx.desk.opening_waits = archive::offer(is_worth_offering, cx);
    if !cx.desk.opening_waits {
        begin(cx);
    }
}

/// Goes on without an unfinished game.
pub fn begin(cx: &mut Context) {
    let has_line = cx.config.line.is_some();
    let choices = Choices { color: cx.config.color, clock: cx.config.clock };
    let play = |against, game, cx: &mut Context| {
        if let Err(error) = new_game::start(against, game, choices, cx) {
            cx.complain(error);
        }
    };
    match cx.config.opening.clone() {
        Opening::Computer(game) if cx.config.is_unattended() => desk::meet(game, cx),
        Opening::Computer(game) => play(Against::Computer, game, cx),
        Opening::Hotseat(game) => play(Against::Friend, game, cx),
        Opening::Demo(game) => play(Against::DemoCable, game, cx),
        opening => {
            desk::meet(Game::default(), cx);
            match opening {
                Opening::File(path) if kriegspiel::is_game(&path) => {
                    kriegspiel::open(&path, Exit::Quit, cx)
                }
                Opening::File(path) => open_file(&path, cx),
                Opening::Kriegspiel(path) => {
                    kriegspiel::open(&path.unwrap_or_else(|| ".".into()), Exit::Quit, cx)
                }
                Opening::Board if !has_line && !cx.config.scripted && !cx.config.headless => {
                    start::open(cx)
                }
                _ => {}
            }
        }
    }
}

/// A file or folder that was named on the command line or dropped on the window.
pub fn open_file(path: &Path, cx: &mut Context) {
    if kriegspiel::is_game(path) {
        return kriegspiel::open(path, Exit::Back, cx);
    }
    super::replay::open(path, cx).unwrap_or_else(|error| cx.warn(&error));
}

fn line_of(words: &LineWords, cx: &Context) -> (Address, Framing) {
    let address = words.address.clone().unwrap_or_else(|| match words.com {
        Some(number) => options::port_named(&format!("COM{number}"), cx),
        None => options::default_port(cx),
    });
    let usual = if address.is_serial() { cx.settings.framing } else { Framing::NETWORK };
    (address, words.framing_over(usual))
}

/// Whether this run is one that the game could go on in. The start dialog lists all the others.
fn is_worth_offering(game: &Resumable, cx: &Context) -> bool {
    let snapshot = game.snapshot();
    let same_start = |asked: &Game| asked.start() == snapshot.game.start();
    match &cx.config.opening {
        Opening::Computer(_) if cx.config.is_unattended() => {
            game.is_on_a_line_as(Seat::Engine, &cx.id) && !snapshot.is_adjourned()
        }
        Opening::Board if cx.config.line.is_some() => game.is_on_a_line_as(Seat::Person, &cx.id),
        Opening::Board => !snapshot.is_adjourned() || cx.config.scripted,
        Opening::Computer(asked) => game.opponent() == Seat::Engine && same_start(asked),
        Opening::Hotseat(asked) => game.opponent() == Seat::Person && same_start(asked),
        Opening::Demo(_) | Opening::File(_) | Opening::Kriegspiel(_) => false,
    }
}
