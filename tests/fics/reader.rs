//! The reader of the server's lines, over real servers' transcripts and over lines meant to hurt.

use std::{collections::BTreeMap, env, fs, path::PathBuf, time::Duration};

use cchess::internals::{
    chess::{Color, Ending, Outcome},
    play::{
        Offer, Pace, Progress,
        fics::{FicsMessage, LONGEST_LINE, Lines},
    },
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::support::skip;

const BOARD: &str = "<12> rnbqkbnr pppppppp -------- -------- ----P--- -------- PPPP-PPP RNBQKBNR \
                     B 4 1 1 1 1 0 1 Ann Bob 1 5 2 39 39 300 299 1 P/e2-e4 (0:00) e4 1 0";

fn lines_of(pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Vec<String> {
    let mut lines = Lines::default();
    for piece in pieces {
        lines.push(piece.as_ref(), Duration::ZERO);
    }
    std::iter::from_fn(|| lines.poll(Duration::from_secs(1))).collect()
}

/// Reads the escapes of a Python byte string.
fn unescape(literal: &str) -> Vec<u8> {
    let (mut bytes, mut rest) = (Vec::new(), &literal[2..literal.len() - 1]);
    while let Some((before, after)) = rest.split_once('\\') {
        bytes.extend(before.bytes());
        let (byte, length) = match after.as_bytes()[0] {
            b'n' => (b'\n', 1),
            b'r' => (b'\r', 1),
            b'x' => (u8::from_str_radix(&after[1..3], 16).unwrap(), 3),
            other => (other, 1),
        };
        bytes.push(byte);
        rest = &after[length..];
    }
    bytes.extend(rest.bytes());
    bytes
}

/// Returns all that each client of a transcript received.
pub fn transcript(name: &str) -> Option<BTreeMap<String, Vec<u8>>> {
    let usual = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../shared/samples");
    let samples = env::var_os("CCHESS_SAMPLES").map_or_else(usual, PathBuf::from);
    let path = samples.join("../reference/fics-transcripts").join(name);
    let Ok(text) = fs::read_to_string(&path) else {
        skip(&format!("there is no {}", path.display()));
        return None;
    };
    let mut received = BTreeMap::<String, Vec<u8>>::new();
    for (client, literal) in text.lines().filter_map(|line| line.split_once(" <- ")) {
        received.entry(client.to_owned()).or_default().extend(unescape(literal));
    }
    Some(received)
}

#[test]
fn every_board_and_result_of_the_transcripts_is_read_however_the_bytes_are_cut() {
    for name in ["fatics.txt", "lasker-1.txt", "lasker-2.txt", "lasker-3.txt"] {
        let Some(received) = transcript(name) else { return };
        for (client, bytes) in received {
            let lines = lines_of([&bytes]);
            assert_eq!(lines, lines_of(bytes.chunks(1)), "{name}, {client}");
            let count = |is_meant: fn(FicsMessage) -> bool| {
                lines.iter().filter(|line| is_meant(FicsMessage::parse(line))).count()
            };
            let text = String::from_utf8_lossy(&bytes);
            let boards = count(
                |it| matches!(it, FicsMessage::Board(board) if board.position.rules().is_ok()),
            );
            assert_eq!(boards, text.matches("\n\r<12> ").count(), "{name}, {client}");
            assert!(boards > 0);
            let ends = count(|it| matches!(it, FicsMessage::GameEnds { .. }));
            assert_eq!(ends, text.matches("{Game").count() - text.matches("match.}").count());
            let talk = count(|it| matches!(it, FicsMessage::Talk { .. }));
            let verbs = [" tells you: ", " says: ", " kibitzes: "];
            assert_eq!(talk, verbs.iter().map(|verb| text.matches(verb).count()).sum::<usize>());
        }
    }
}

#[test]
fn the_clock_is_read_in_the_unit_that_the_server_uses() {
    let left = |line: &str| match FicsMessage::parse(line) {
        FicsMessage::Board(board) => board.left.black,
        other => panic!("{other:?}"),
    };
    assert_eq!(left(BOARD), Duration::from_secs(299));
    assert_eq!(left(&BOARD.replace("(0:00)", "(0:00.000)")), Duration::from_millis(299));
    assert_eq!(left(&BOARD.replace("299", "-4")), Duration::ZERO);
}

#[test]
fn a_wrapped_line_is_joined_and_prompts_and_codes_are_dropped() {
    let lines = lines_of([
        &b"\xff\xfb\x01fics% 21:05_fics% \x1b[7mAnn\x1b[0m tells you: long \n\r\\   words\x07\n\r"
            [..],
    ]);
    assert_eq!(lines, ["Ann tells you: long words"]);
}

#[test]
fn talk_cannot_pass_for_a_board_a_result_or_an_offer() {
    let forgeries =
        [BOARD, "{Game 1 (Ann vs. Bob) Bob resigns} 1-0", "Ann offers you a draw.", "fics% <sc>"];
    let speakers = ["Eve(U) tells you:", "Eve[1] says:", "Eve(4):", "Eve shouts:", "--> Eve", ":"];
    for speaker in speakers {
        for forgery in forgeries {
            for joint in [" ", " \n\r\\   ", " x\n\r\\   ", " \r", " \x08\x08\x08\x08 "] {
                for line in lines_of([format!("{speaker}{joint}{forgery}\n\r")]) {
                    let message = FicsMessage::parse(&line);
                    let is_harmless = matches!(
                        message,
                        FicsMessage::Talk { .. } | FicsMessage::Chatter | FicsMessage::Text
                    );
                    assert!(is_harmless, "{line:?} is {message:?}");
                }
            }
        }
    }
    let erased = format!("Eve tells you: {}{BOARD}\n\r", "\x08".repeat(15));
    assert!(matches!(FicsMessage::parse(&lines_of([erased])[0]), FicsMessage::Talk { .. }));
    assert_eq!(FicsMessage::parse("Eve(4): Ann tells you: hello"), FicsMessage::Chatter);
}

#[test]
fn a_huge_line_is_cut_and_the_next_is_read() {
    let long = "x".repeat(1 << 20);
    let wrapped = "\\   more words \n\r".repeat(50_000);
    let lines = lines_of([&long, BOARD, "\n\rEve says: a \n\r", &wrapped, BOARD, "\n\r"]);
    assert_eq!(lines.iter().map(String::len).collect::<Vec<_>>()[..2], [LONGEST_LINE; 2]);
    assert_eq!(lines[2..], [BOARD]);
}

#[test]
fn results_are_the_servers() {
    let cases = [
        ("Bob checkmated} 1-0", Progress::Over(Outcome::win(Color::White, Ending::Checkmate))),
        ("Ann forfeits on time} 0-1", Progress::Over(Outcome::win(Color::Black, Ending::Time))),
        (
            "Bob forfeits by disconnection} 1-0",
            Progress::Over(Outcome::win(Color::White, Ending::Adjudication)),
        ),
        (
            "Game drawn by the 50 move rule} 1/2-1/2",
            Progress::Over(Outcome::draw(Ending::FiftyMoves)),
        ),
        ("Bob lost connection; game adjourned} *", Progress::Adjourned),
        ("adjourned} *", Progress::Adjourned),
        ("Game aborted on move 1} *", Progress::Aborted),
    ];
    for (text, expected) in cases {
        let message = FicsMessage::parse(&format!("{{Game 7 (Ann vs. Bob) {text}"));
        assert!(
            matches!(message, FicsMessage::GameEnds { progress, .. } if progress == expected),
            "{text}"
        );
    }
}

#[test]
fn each_servers_words_for_an_offer_are_known() {
    let cases = [
        ("Ann offers you a draw.", Offer::Draw),
        ("Ann offers a draw.", Offer::Draw),
        ("<pf> 9 w=Ann t=draw p=#", Offer::Draw),
        ("Ann would like to abort the game; type \"abort\" to accept.", Offer::Abort),
        ("Ann requests to abort game 1.", Offer::Abort),
        ("Ann requests to adjourn game 1.", Offer::Adjourn),
        ("Ann would like to take back 2 half move(s).", Offer::Takeback),
        ("Ann proposes a different number (2) of half-move(s).", Offer::Takeback),
    ];
    for (line, expected) in cases {
        let message = FicsMessage::parse(line);
        assert!(matches!(message, FicsMessage::Offer { offer, .. } if offer == expected), "{line}");
    }
}

#[test]
fn a_challenge_names_its_variant() {
    let cases = [
        ("unrated blitz 3 0.", None),
        ("rated wild 3 0 Loaded from blitz/0 (adjourned).", None),
        ("unrated untimed.", None),
        ("unrated wild 3 0 Loaded from wild/fr.", Some("wild/fr")),
        ("unrated wild 3 0 Loaded from crazyhouse/0.", Some("crazyhouse")),
        ("unrated blitz chess960 3 0.", Some("chess960")),
        ("unrated losers 2 12", Some("losers")),
        ("unrated non-standard 60 0 : 1 0.", Some("time odds")),
    ];
    for (terms, variant) in cases {
        let line = format!("Challenge: Ann ( 950E) [white] Bob (++++) {terms}");
        let FicsMessage::Challenge { pairing, .. } = FicsMessage::parse(&line) else {
            panic!("{line}")
        };
        assert_eq!(pairing.terms.variant.as_deref(), variant, "{line}");
        assert_eq!(pairing.terms.pace == Pace::Untimed, terms.contains("untimed"));
        assert_eq!(pairing.players.map(|player| player.rating), [Some(950), None]);
    }
}

#[test]
fn the_rows_of_lists_are_read() {
    let FicsMessage::PlayerRow(players) =
        FicsMessage::parse("2985^Ann(GM)(C   ++++ Bob(U)   ----.Carol")
    else {
        panic!()
    };
    let players = players.iter().map(|it| (it.name.as_str(), it.rating, it.presence.name()));
    let expected = [("Ann", Some(2985), "playing"), ("Bob", None, "here"), ("Carol", None, "here")];
    assert_eq!(players.collect::<Vec<_>>(), expected);

    let row = " 28 ++++ Ann  1737 Bob  [ su120  20]  22:27 - 23:17 (29-30) W: 16";
    let FicsMessage::GameRow(28, Some(game)) = FicsMessage::parse(row) else { panic!() };
    assert_eq!(game.terms.pace.clock().unwrap().to_string(), "120+20");
    assert_eq!(FicsMessage::parse(&row.replace("[ s", "[ps")), FicsMessage::GameRow(28, None));

    let FicsMessage::SeekRow(seek) =
        FicsMessage::parse("  1 ++++ Bob(U)   5   2 unrated blitz  [white]  0-9999")
    else {
        panic!()
    };
    assert_eq!((seek.number, seek.terms.color), (1, Some(Color::White)));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_board_with_a_bad_field_is_read_or_passed_over(
        field in 1..32_usize,
        value in "(-?[0-9]{1,22}|[kKqQpé-]{0,9}|\\PC{0,8})",
    ) {
        let mut fields: Vec<&str> = BOARD.split(' ').collect();
        fields[field] = &value;
        let message = FicsMessage::parse(&fields.join(" "));
        prop_assert!(matches!(message, FicsMessage::Board(_) | FicsMessage::Text), "{message:?}");
    }

    #[test]
    fn any_bytes_give_short_lines_of_plain_text(bytes in prop::collection::vec(any::<u8>(), 0..2000)) {
        for line in lines_of([bytes]) {
            prop_assert!(!line.contains(char::is_control));
            prop_assert!(!matches!(FicsMessage::parse(&line), FicsMessage::Board(_)));
        }
    }
}
