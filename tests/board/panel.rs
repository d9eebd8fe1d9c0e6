//! The panel beside the board says each thing once, and only while it holds.

use cchess::internals::{
    app::{Config, Meeting, Opening},
    chess::Game,
    conference::Peer,
};

use crate::{
    starting,
    support::{Pair, Rig},
};

fn times_shown(rig: &mut Rig, text: &str) -> usize {
    rig.status().screen.iter().filter(|line| line.contains(text)).count()
}

fn hotseat() -> Rig {
    Rig::new(Config { opening: Opening::Hotseat(Game::default()), ..Rig::config("ANN") })
}

fn in_a_game(ours: &str, theirs: &str) -> Pair {
    let awaiting = Config { meeting: Some(Meeting::Await(Peer::Anyone)), ..Rig::wired(theirs) };
    let mut pair = Pair::new(starting(ours, "*"), awaiting);
    pair.b.run("enter yes");
    pair.settle();
    pair
}

#[test]
fn a_result_is_said_once() {
    let mut rig = hotseat();
    rig.run("enter f3\nenter e5\nenter g4\nenter Qh4");
    assert_eq!(times_shown(&mut rig, "Black wins"), 1);
}

#[test]
fn nothing_of_the_last_game_stays_under_a_new_offer() {
    let mut pair = in_a_game("ANN", "BOB");
    pair.a.run("enter draw");
    pair.a.assert_shows("Draw offered");
    pair.a.run("enter resign");
    pair.settle();
    pair.b.assert_shows("Black wins");
    assert_eq!(times_shown(&mut pair.a, "Draw offered"), 0);
    pair.a.run("key Alt-A");
    pair.settle();
    pair.b.assert_shows("ANN offers a game");
    assert_eq!(["wins", "Game on"].map(|text| times_shown(&mut pair.b, text)), [0, 0]);
}

#[test]
fn two_players_with_one_id_are_told_apart() {
    let mut pair = in_a_game("PLAYER", "PLAYER");
    pair.a.assert_shows("White PLAYER (you)");
    pair.b.assert_shows("Black PLAYER (you)");
}

#[test]
fn a_dialog_hides_the_keys_that_it_stops() {
    let mut rig = hotseat();
    assert_eq!(times_shown(&mut rig, "F10 Help"), 1);
    rig.run("key Alt-S");
    assert_eq!(times_shown(&mut rig, "F10 Help"), 0);
}

#[test]
fn with_no_line_there_is_no_prompt_for_talk() {
    let mut rig = Rig::new(Rig::config("ANN"));
    rig.run("key Esc\nkey Esc\ntype hello");
    assert_eq!(times_shown(&mut rig, "Say:"), 0);
}
