//! Kriegspiel in `--text`, through the real binary and pipes.

use std::net::TcpListener;

use crate::support::{TextProgram, cchess};

fn start(arguments: &[&str]) -> TextProgram {
    TextProgram::spawn(cchess().args(arguments))
}

/// Types each line, and reads on to its answer.
fn converse(program: &mut TextProgram, dialogue: &[(&str, &str)]) {
    for (line, answer) in dialogue {
        program.enter(line);
        program.expect(answer);
    }
}

#[test]
fn the_computer_is_played_with_only_ones_own_pieces_in_sight() {
    let mut program = start(&[]);
    converse(
        &mut program,
        &[
            ("kriegspiel computer 7", "a Kriegspiel level is 1"),
            ("kriegspiel computer 1 berkeley", "by berkeley rules. You play White"),
            ("any", "White asked \"Any?\": None."),
            ("knight to f3", "White played g1-f3."),
            ("fen", "8/8/8/8/8/5N2/PPPPPPPP/RNBQKB1R w KQ - 0 2"),
            ("guess Qd8", "8  .  -  . ?Q  ."),
            ("pgn", "secret"),
            ("save", "saved after every try"),
            ("resign", "Resign this game?"),
            ("yes", "Black wins by resignation."),
            ("pgn", "1. Nf3"),
            ("save no-such-folder/lost", "there is no such folder"),
            ("save lost", "Saved as lost.pgn."),
            ("save lost", "is left as it is"),
            ("leave", "Kriegspiel is closed."),
            ("kriegspiel", "game over"),
        ],
    );
}

#[test]
fn two_players_share_one_machine() {
    let mut program = start(&[]);
    converse(
        &mut program,
        &[
            ("kriegspiel new ours", "Type FILE"),
            ("here", "White: press Enter"),
            ("e2e4", "White: press Enter"),
            ("", "You play White."),
            ("e2e4", "call Black"),
            ("", "Black: press Enter"),
            ("", "White moved."),
            ("calls", "1. White moved."),
        ],
    );
}

#[test]
fn a_shared_folder_is_enough() {
    let folder = tempfile::tempdir().unwrap();
    let mut white = start(&["kriegspiel", folder.path().to_str().unwrap()]);
    converse(
        &mut white,
        &[
            ("kriegspiel new ours", "Type FILE"),
            ("file", "Choose White's password"),
            ("quit", "once more"),
            ("quilt", "differ"),
            ("quit", "once more"),
            ("quit", "Your move."),
            ("f3", "ours.ksg to Black"),
        ],
    );
    let mut black = start(&[folder.path().join("ours.ksg").to_str().unwrap()]);
    converse(&mut black, &[("ebony", "once more"), ("ebony", "White moved."), ("e5", "Send")]);
    white.expect("Black moved.");
    converse(&mut white, &[("say Careful", "next move: Careful"), ("g4", "Send")]);
    black.expect("White says: Careful");
    black.expect("Your move.");
    black.enter("Qh4");
    white.expect("Black wins by checkmate.");
}

#[test]
fn two_programs_play_and_talk_over_tcp() {
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port().to_string();
    let mut ann = start(&["kriegspiel", "--listen", &port, "--id", "ANN", "--await", "BOB"]);
    ann.expect("Waiting for BOB");
    let url = format!("tcp://127.0.0.1:{port}");
    let mut bob = start(&["kriegspiel", "--connect", &url, "--id", "BOB", "--start", "ANN"]);
    ann.expect("BOB offers Kriegspiel");
    converse(&mut ann, &[("yes", "You play Black against BOB.")]);
    bob.expect("Your move.");
    for (white, black) in [("f3", "e5"), ("g4", "Qh4")] {
        bob.enter(white);
        ann.expect("White moved.");
        converse(&mut ann, &[("a7b6", "Black tried a7-b6: No."), ("say hm", "hm")]);
        bob.expect("(ANN) hm");
        ann.enter(black);
        assert!(!bob.expect("Black").contains("tried"));
        bob.expect(if black == "e5" { "Your move." } else { "Black wins" });
    }
    ann.expect("Every call has been checked");
    converse(&mut ann, &[("replay", "BOB"), ("goto end", "Qh4")]);
}
