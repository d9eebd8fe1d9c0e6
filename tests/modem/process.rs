//! The real program, with the test modem on a pseudo-terminal, which has no DTR and no DCD.

use std::{fs, time::Instant};

use crate::{
    hayes::{BUSY, CONNECT, Hayes},
    support::{Program, Pty, StatusReport, eventually},
};

struct Bench {
    program: Program,
    port: Pty,
    modem: Hayes,
    began: Instant,
}

impl Bench {
    #[track_caller]
    fn until(&mut self, what: &str, holds: impl Fn(&StatusReport, &Hayes) -> bool) {
        eventually(what, || {
            let (now, unread) = (self.began.elapsed(), self.port.unread());
            if !unread.is_empty() {
                self.port
                    .expect(&unread)
                    .bytes()
                    .for_each(|byte| self.modem.hear_computer(now, byte));
            }
            self.modem.advance(now);
            self.port.send(std::mem::take(&mut self.modem.to_computer));
            holds(&self.program.status(), &self.modem).then_some(())
        });
    }

    #[track_caller]
    fn exchange(&mut self, from_bob: &str, typed: &str, reply: &str) {
        self.modem.hear_far_end(format!("(BOB) CHESS: {from_bob}\r\n").as_bytes());
        self.until(from_bob, |status, _| status.question.is_some() || status.phase == "our-turn");
        self.program.run(typed);
        self.until(reply, |_, modem| {
            modem.to_far_end.ends_with(format!("CHESS: {reply}\r").as_bytes())
        });
    }
}

#[test]
fn it_dials_redials_plays_and_hangs_up() {
    let (home, port) = (tempfile::tempdir().unwrap(), Pty::new());
    fs::write(home.path().join("CCHESS.DIR"), "[1]\r\nnumber = \"bbs.example:23\"\r\n").unwrap();
    // Longer guard times, since a loaded machine may be late to read the port.
    fs::write(
        home.path().join("CCHESS.DFT"),
        "modem_hang_up = '~~~~~~+++~~~~~~ATH0!'\nredial_seconds = 1",
    )
    .unwrap();
    let program = Program::start_in(home.path(), &["--port", &port.path, "9600", "--await", "BOB"]);
    let mut bench = Bench {
        program,
        port,
        modem: Hayes::meeting(&[BUSY, BUSY, CONNECT]),
        began: Instant::now(),
    };

    bench.until("the port", |status, _| status.online);
    bench.program.run("key Alt-D\nkey Enter");
    bench.until("BUSY", |status, _| status.shows("[ Redial ]"));
    bench.program.run("key R");
    bench.until("CONNECT", |status, modem| modem.carrier && status.shows("Connected"));

    let board = "rnbqkbnrpppppppp................................PPPPPPPPRNBQKBNR";
    bench.exchange(&format!("START 221{board}15"), "key Y", "GAME");
    bench.exchange("MOVE F2F3", "enter e7e5", "MOVE E7E5");
    bench.exchange("MOVE G2G4", "enter d8h4", "MOVE D8H4");
    assert_eq!(bench.program.status().result, "0-1");

    bench.program.run("key Alt-H");
    bench.until("the hang-up", |status, modem| !modem.carrier && status.shows("Hung up."));
    let dials = bench.modem.commands.iter().filter(|command| *command == "ATDT BBS.EXAMPLE:23");
    assert_eq!(dials.count(), 3);
    assert_eq!(bench.program.finish(), Some(0));
}
