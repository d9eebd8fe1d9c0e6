use crate::support::{Cable, Program, Pty};

/// Both castlings, en passant, an underpromotion and a checkmate.
const OPENING: &str = "e4 Nf6 e5 d5 exd6 Bf5 Nf3 Nc6 Be2 Qd7 o-o o-o-o dxe7 Kb8 e7d8n Ka8";
const ENDING: &str = "Ne1 Ng4 a3 Qd6 a4 Qxh2";
const MATED: &str = "k2N1b1r/ppp2ppp/2n5/5b2/P5n1/8/1PPPBPPq/RNBQNRK1 w - - 0 12";

fn play(players: &mut [Program; 2], moves: &str) {
    moves.split(' ').enumerate().for_each(|(ply, mv)| players[ply % 2].play(mv));
}

#[test]
fn two_processes_play_a_whole_game_over_a_cable() {
    for mode in [&[][..], &["--classic"]] {
        let cable = Cable::new();
        let start = |end: &str, more: &[&str]| {
            Program::start(&[&["--port", end, "19200"], more, mode].concat())
        };
        let mut players = [
            start(&cable.ends[0], &["--id", "ANN", "--start", "BOB"]),
            start(&cable.ends[1], &["--id", "BOB", "--await", "ANN"]),
        ];
        players[1].answer(true);
        play(&mut players, OPENING);

        players[0].play("h4");
        players[1].play("REJECT");
        if mode.is_empty() {
            players[0].answer(true);
        }
        players[0].until(|status| status.moves.len() == 16);
        players[0].play("DRAW");
        players[1].answer(false);
        players[1].run("enter not yet, thanks");
        players[0].until_shown("(BOB) not yet, thanks");

        play(&mut players, ENDING);
        let [white, black] = players.each_mut().map(|player| {
            player.until(|status| status.moves.len() == 16 + ENDING.split(' ').count())
        });
        assert_eq!((&white.fen, &white.moves), (&black.fen, &black.moves));
        assert_eq!(white.fen, MATED);
        let result = if mode.is_empty() { "0-1" } else { "*" };
        assert_eq!((&*white.result, &*black.result), (result, result));
        assert_eq!(players.each_mut().map(Program::finish), [Some(0); 2]);
    }
}

#[test]
fn junk_and_endless_lines_change_nothing() {
    let mut pty = Pty::new();
    let mut program =
        Program::start(&["--port", &pty.path, "115200", "NONE", "DATA8", "--start", "BOB"]);
    pty.expect("START");
    pty.send("(BOB) CHESS: GAME\r");
    program.play("e4");
    let mut random = fastrand::Rng::with_seed(7);
    pty.send(std::iter::repeat_with(|| random.u8(..)).take(8000).collect::<Vec<u8>>());
    pty.send(format!("\r(BOB) CHESS: RESIGN{}\r(EVE) CHESS: MOVE A7A5\r", " ".repeat(9000)));
    pty.send("(BOB) CHESS: MOVE E7E5\r");
    assert_eq!(program.until(|status| status.phase == "our-turn").moves, ["e2e4", "e7e5"]);
}
