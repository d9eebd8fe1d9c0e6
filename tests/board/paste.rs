//! A position or a game that is pasted opens, unless the text is wanted where the user is.

use cchess::internals::machine::HostEvent;

use crate::{INITIAL, ann, support::Rig};

const FEN: &str = "4k3/8/8/8/8/8/4P3/4K3 b - - 0 1";
const PGN: &str = "[White \"Morphy\"]\r\n[Black \"Duke\"]\r\n\r\n1. e4 e5 2. Nf3 d6 *\r\n";

fn paste(rig: &mut Rig, text: &str) {
    rig.handle(HostEvent::Paste(text.to_owned()));
}

#[test]
fn a_position_opens_on_the_board_over_the_start_dialog_and_in_the_study() {
    for keys in ["", "key Alt-N", "key F10"] {
        for config in [Rig::config("ANN"), Rig::wired("ANN")] {
            let mut rig = Rig::new(config);
            rig.run(keys);
            paste(&mut rig, &format!(" {FEN}\n"));
            assert_eq!(rig.status().fen, FEN, "{keys}");
        }
    }
}

#[test]
fn a_game_opens_for_study_and_its_fault_is_named() {
    let mut rig = Rig::new(Rig::config("ANN"));
    paste(&mut rig, PGN);
    rig.assert_shows("Morphy");
    rig.run("key End");
    assert_eq!(rig.status().moves.len(), 4);
    paste(&mut rig, FEN);
    assert_eq!(rig.status().fen, FEN);
    paste(&mut rig, "1. d4 d5 2. Ke3 *");
    rig.assert_shows("Line 1 of the paste");
}

#[test]
fn a_text_field_a_begun_line_and_a_game_keep_the_text() {
    let places: [fn() -> Rig; 3] = [
        ann,
        || {
            let mut rig = Rig::new(Rig::wired("ANN"));
            rig.run("type try ");
            rig
        },
        || {
            let mut rig = Rig::new(Rig::config("ANN"));
            rig.menu("Setup", "FEN or Javachess");
            rig
        },
    ];
    for place in places {
        let mut rig = place();
        paste(&mut rig, FEN);
        assert_eq!(rig.status().fen, INITIAL);
        rig.assert_shows("4K3 b - - 0 1");
    }
    let mut rig = Rig::new(Rig::wired("ANN"));
    paste(&mut rig, "see you at eight");
    rig.assert_shows("Say: see you at eight");
}
