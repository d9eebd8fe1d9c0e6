//! The real binary against a peer that knows only the manual, in a busy room that echoes.

use crate::{
    rig::start,
    support::{Program, Pty},
};

/// Each service's way to show a speaker, with `@` for the ID and `#` for a node that changes.
const FORMATS: [&str; 13] = [
    "(@) ",
    "(*@) ",
    "<[The @] @> ",
    "<@> ",
    "[2#] @: ",
    "@: ",
    "(#: @) ",
    "<04.2# @> ",
    "(A#,@) ",
    "@> ",
    ".@> ",
    "@       #: ",
    "[%chess]: <@> ",
];
const WIDTH: usize = 66;

struct Room {
    line: Pty,
    format: &'static str,
    said: usize,
}

impl Room {
    fn show(&mut self, id: &str, text: &str) {
        self.said += 1;
        let prefix = self
            .format
            .replace('@', id)
            .replace('#', &(self.said % 9 + 1).to_string())
            .replace('%', "#");
        let line = prefix + text;
        let (head, rest) = line.split_at(line.len().min(WIDTH));
        let rest = if rest.is_empty() { String::new() } else { format!("    {rest}\r\n") };
        self.line.send(format!("\x1b[1;32m{head}\x1b[0m\r\n{rest}"));
    }

    fn bob_says(&mut self, text: &str) {
        self.show("EVE", "CHESS: MOVE A7A6");
        self.show("EVE", "BOB> CHESS: RESIGN");
        self.show("BOBO", "CHESS: EXIT");
        self.line.send(b"\xfe\x01 noise\r\n\r\n");
        self.show("BOB", text);
    }

    /// The program's next line must be this one. It is echoed.
    #[track_caller]
    fn expect(&mut self, text: &str) {
        assert_eq!(self.line.expect("\r"), format!("{text}\r"), "{}", self.format);
        self.show("ANN", text);
    }
}

#[test]
fn a_whole_game_through_every_speaker_format() {
    for format in FORMATS {
        let mut room = Room { line: Pty::new(), format, said: 0 };
        let mut ann = Program::start(&[
            "--port",
            &room.line.path,
            "115200",
            "--line",
            "conference",
            "--id",
            "ANN",
            "--await",
            "bob",
        ]);
        room.expect("CHESS: WAITING");
        room.show("EVE", &start("211"));
        room.bob_says(&start("221"));
        assert!(ann.answer(true).contains("You play Black"));
        room.expect("CHESS: GAME");

        room.bob_says("CHESS: MOVE F2F5");
        ann.play("reject");
        room.expect("CHESS: REJECT");
        room.bob_says("CHESS: MOVE F2F3");
        ann.play("e5");
        room.expect("CHESS: MOVE E7E5");
        room.bob_says("CHESS: DRAW");
        ann.answer(false);
        room.expect("CHESS: NODRAW");
        ann.run("enter no thanks");
        room.expect("no thanks");
        room.show("BOB", "pity");
        let screen = ann.until_shown("pity").screen.join("\n");
        assert_eq!(screen.matches("no thanks").count(), 1, "{screen}");
        room.bob_says("chess:  move g2g4");
        ann.play("Qh4");
        room.expect("CHESS: MOVE D8H4");

        let status = ann.status();
        assert_eq!(
            (status.moves.join(" ").as_str(), status.result.as_str()),
            ("f2f3 e7e5 g2g4 d8h4", "0-1")
        );
        assert_eq!((ann.finish(), room.line.unread().as_str()), (Some(0), ""));
    }
}
