//! The panel beside the board says each thing once, and only while it holds.

use cchess::internals::{
    app::{Config, Meeting, Opening},
    chess::Game,
    conference::Peer,
    pc::{monitor::FrameChange, video::Adapter},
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

/// Follows the clock as a host does, and compares each picture that it would show with a whole drawing.
fn assert_ticks_are_drawn(adapter: Adapter, clock: &str, commands: &str, ticks: usize) -> Rig {
    let (opening, clock) = (Opening::Hotseat(Game::default()), clock.parse().ok());
    let mut rig = Rig::new(Config { adapter: Some(adapter), opening, clock, ..Rig::config("ANN") });
    rig.run("enter e4\nenter d5\nenter exd5\nenter Qxd5");
    rig.run(commands);
    let Some(FrameChange::Whole(mut shown)) = rig.machine.take_frame() else { panic!() };
    for _ in 0..ticks {
        let Some(due) = rig.machine.deadline() else { break };
        rig.machine.advance_without_news(due);
        if let Some(change) = rig.machine.take_frame() {
            shown.apply(change);
        }
        assert!(shown.pixels == rig.machine.frame().pixels, "{adapter:?}, {commands:?}");
    }
    rig
}

#[test]
fn a_tick_that_draws_only_the_clocks_gives_the_picture_of_a_whole_drawing() {
    for adapter in Adapter::ALL {
        for commands in ["", "mouse 620 30", "click g1", "key Right\nkey Down", "key Alt-S"] {
            // The clock's face gets shorter on the way.
            let mut rig = assert_ticks_are_drawn(adapter, "10.05+0", commands, 12);
            assert!(!commands.is_empty() || rig.status().shows("9:5"));
        }
    }
}

#[test]
fn the_tick_at_which_a_flag_falls_draws_the_result() {
    let mut rig = assert_ticks_are_drawn(Adapter::Hercules, "0.1+0", "", 200);
    assert_eq!(rig.status().result, "0-1");
}
