use std::time::Duration;

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::chess::{CastlingSide, Color, Game, Position};

const START: &str =
    "CHESS: START 221rnbqkbnrpppppppp................................PPPPPPPPRNBQKBNR15";

fn lines(charset: Charset, bytes: &[u8]) -> Vec<Line> {
    let mut assembler = LineAssembler::new(charset);
    bytes.iter().filter_map(|byte| assembler.push(*byte)).collect()
}

fn texts(charset: Charset, bytes: &[u8]) -> Vec<String> {
    lines(charset, bytes).into_iter().map(|line| line.text).collect()
}

fn read_all(lines: &[&str]) -> Vec<Heard> {
    let mut reader = Reader::default();
    lines.iter().map(|line| reader.read(Duration::ZERO, &Line::from(*line))).collect()
}

fn content(line: &str) -> Content {
    read_all(&[line]).remove(0).content
}

fn speaker(line: &str) -> Speaker {
    Speaker::split(line).unwrap().0
}

fn usual_start() -> Content {
    let board = Position::default().board().clone();
    Content::Message(Message::Start(Start {
        first: Color::White,
        sender: Color::White,
        offers_checked: false,
        board,
    }))
}

#[test]
fn lines_end_in_four_ways() {
    assert_eq!(texts(Charset::Cp437, b"a\rb\nc\r\nd\r\0e\r\rf"), ["a", "b", "c", "d", "e", ""]);
}

#[test]
fn lines_are_cleaned() {
    assert_eq!(texts(Charset::Cp437, b"\x1b[1;33m(BOX\x1b[0m\x08B)\x07 h\x82\x7f\r"), ["(BOB) hé"]);
    assert_eq!(texts(Charset::Cp437, b"\x08\x08a\x1b[\rb\r"), ["a", "b"]);
    assert_eq!(texts(Charset::Ascii, b"\xe8i\x8d\x0a"), ["hi"]);
    assert_eq!(texts(Charset::Utf8, "é€\u{8}\u{85}!\r".as_bytes()), ["é!"]);
}

#[test]
fn a_long_line_is_cut_and_is_no_command() {
    let padded = |length: usize| format!("{:length$}", "(BOB) CHESS: RESIGN");
    let bytes = format!("{}\r{}CHESS: EXIT\rnext\r", padded(MAX_LINE), padded(MAX_LINE + 1));
    let lines = lines(Charset::Cp437, bytes.as_bytes());
    let read: Vec<_> =
        lines.iter().map(|line| Reader::default().read(Duration::ZERO, line).content).collect();
    assert_eq!(read, [Content::Message(Message::Resign), Content::Talk, Content::Talk]);
    assert_eq!((lines[1].text.len(), lines[2].text.as_str()), (MAX_LINE, "next"));
}

#[test]
fn text_is_sent_as_the_line_can_carry_it() {
    assert_eq!(Charset::Ascii.encode_line("café\r\n\x1bx"), b"cafe  x\r");
    assert_eq!(Charset::Cp437.encode_line("café “x”"), b"caf\x82 \"x\"\r");
    assert_eq!(Charset::Utf8.encode_line("é\u{2028}\u{9b}"), "é \r".as_bytes());
    assert_eq!(defuse("chess: ChEsS:CHESS"), "chess : ChEsS :CHESS");
}

#[test]
fn every_service_names_its_speaker() {
    for (line, names) in [
        ("(BOB) hi", &["bob"][..]),
        ("(*Bobby) hi", &["Bobby"]),
        ("<[Bobby] BOB> hi", &["BOB", "bobby"]),
        ("<BOB> hi", &["BOB"]),
        ("[22] BOB: hi", &["BOB"]),
        ("BOB: hi", &["BOB"]),
        ("(9: Bob Smith) hi", &["bob smith"]),
        ("<04.21 BOB> hi", &["BOB"]),
        ("(A1,BOB) hi", &["BOB"]),
        ("BOB> hi", &["BOB"]),
        (".Bobby> hi", &["Bobby"]),
        ("BOB       2: hi", &["BOB"]),
        ("Alexande 12: hi", &["Alexander", "alexande"]),
        ("Bob Smit  2: hi", &["Bob Smith"]),
        ("[#chess]: <BOB> hi", &["BOB"]),
        ("[#chess]: <[a]b|c> hi", &["[A]b|c"]),
        ("[22]> hi", &["[22]"]),
        ("{b}^`\\_-> hi", &["{b}^`\\_-"]),
        ("From BOB: hi", &["BOB"]),
        ("[12:34] <BOB> hi", &["BOB"]),
        ("12:34:56 <BOB> hi", &["BOB"]),
        ("#1[T1:BOB) hi", &["BOB"]),
        ("[BOB] hi", &["BOB"]),
        ("[BOB]: hi", &["BOB"]),
        ("BOB says: hi", &["BOB"]),
        ("<BOB@rookery> hi", &["BOB", "bob@rookery"]),
        ("chess> hi", &["CHESS"]),
    ] {
        let (speaker, said) = Speaker::split(line).expect(line);
        assert_eq!(said, "hi", "{line}");
        assert!(names.iter().all(|name| speaker.answers_to(name)), "{line}");
        assert!(
            !["BO", "BOBB", "OB", "9", "Bob S"].iter().any(|name| speaker.answers_to(name)),
            "{line}"
        );
    }
    for line in ["CHESS: GAME", "chess: hi", "Enter your name: ", "http://host", "() hi", "a b> c"]
    {
        assert_eq!(Speaker::split(line), None, "{line}");
    }
}

#[test]
fn a_lock_holds_the_id_and_the_handle_but_not_the_node() {
    let same = |one: &str, other: &str| speaker(one).is(&speaker(other));
    assert!(same("(9: Bob) x", "(3: bob) x") && same("(A1,BOB) x", "(B22,BOB) x"));
    assert!(same("<04.21 BOB> x", "<11.02 BOB> x") && same("(*Bobby) x", "(*BOBBY) x"));
    assert!(
        !same("<[Bobby] BOB> x", "<[Bobby] EVE> x") && !same("<[Bobby] BOB> x", "<[Rob] BOB> x")
    );
    assert!(
        !same("(BOB) x", "(*BOB) x")
            && !same("BOB> x", ".BOB> x")
            && !same("<BOB> x", "<[BOB] EVE> x")
    );
}

#[test]
fn ids_are_made_and_refused() {
    assert_eq!(["José.García-López", "", "-_-"].map(default_id), ["JoseGarci", "PLAYER", "PLAYER"]);
    for id in ["ann", "Bob Smith", "[a]|b", "José"] {
        assert_eq!(validate_id(id, Charset::Cp437), Ok(()));
    }
    for (id, error) in [
        (" ", IdError::Empty),
        ("José", IdError::Character('é')),
        ("a)b", IdError::Character(')')),
        ("a\rb", IdError::Character('\r')),
        ("*a", IdError::Misread),
        ("9: a", IdError::Misread),
        (&"a".repeat(MAX_ID + 1), IdError::TooLong),
    ] {
        assert_eq!(validate_id(id, Charset::Ascii), Err(error));
    }
}

#[test]
fn messages_are_read_leniently_and_written_exactly() {
    for line in ["CHESS: WAITING", START, "CHESS: MOVE E7E8N", "CHESS: OKDRAW", "CHESS: EXIT"] {
        let Content::Message(message) = content(line) else { panic!("{line}") };
        assert_eq!(message.to_string(), line);
    }
    assert_eq!(content(START), usual_start());
    assert_eq!(
        content("(BOB)  chess:   move  e2E4 "),
        Content::Message(Message::Move("e2e4".parse().unwrap()))
    );
    assert_eq!(
        content("CHESS: MOVE o-o-o"),
        Content::Message(Message::Castle(CastlingSide::QueenSide))
    );
    assert_eq!(content("(BOB) (bob) CHESS: GAME"), Content::Message(Message::Game));
}

#[test]
fn what_only_looks_like_a_command_is_none() {
    for (line, expected) in [
        ("(BOB) CHESS : RESIGN", Content::Talk),
        ("(BOB) type CHESS: RESIGN to give up", Content::Talk),
        ("(BOB) I typed CHESS: RESIGN", Content::Obstructed),
        ("(EVE) (BOB) CHESS: RESIGN", Content::Obstructed),
        ("(BOB) CHESS: RESIGN now", Content::Garbled),
        ("(BOB) CHESS: MOVE E2E9", Content::Garbled),
        ("(BOB) CHESS: MOVE E7E8K", Content::Garbled),
        ("(BOB) ", Content::Blank),
        (&START.replace("R15", "R16"), Content::BadStart { offers_checked: false }),
    ] {
        assert_eq!(content(line), expected, "{line}");
    }
}

#[test]
fn a_wrapped_start_is_joined_wherever_it_is_cut() {
    for (at, again) in (12..START.len()).flat_map(|at| [(at, "    "), (at, "(BOB)   ")]) {
        let (head, tail) = START.split_at(at);
        let heard = read_all(&[&format!("(BOB) {head}"), "(EVE) bad", &format!("{again}{tail}")]);
        assert_eq!(heard[1].content, Content::Talk);
        assert_eq!(
            heard[2],
            Heard { speaker: Some(speaker("(BOB) x")), content: usual_start() },
            "{at}"
        );
    }
    let thirds = read_all(&[&format!("BOB> {}", &START[..30]), &START[30..60], &START[60..]]);
    assert_eq!(thirds[2].content, usual_start());
    let others =
        read_all(&[&format!("(BOB) {}", &START[..60]), &format!("(EVE) {}", &START[60..])]);
    assert_eq!(others[1].content, Content::Talk);
}

fn after_mark(line: &str) -> &str {
    line.strip_prefix("CHESS: ").unwrap()
}

/// These are the lines of `docs/protocol.md`, whose checks were worked out with zlib's CRC-32.
#[test]
fn the_documented_lines_are_the_real_ones() {
    let id: GameId = "7K2M9QXA".parse().unwrap();
    let [white, black] = [Color::White, Color::Black].map(|color| SealKey::of_game(id, color));
    let mut game = Game::default();
    let terms =
        Proposal { id, sender: Color::White, record: Record::of(&game).digest(), clock: None };
    let mv = "e2e4".parse().unwrap();
    let digest = Digest::of(&game.play(mv).unwrap().after.fen());
    let event = |event| Packet::Event(1, Stamped { event, clock: None });
    for line in [
        HandshakePacket::Hello.seal(&SealKey::of_sender("BOB")),
        HandshakePacket::New(terms).seal(&SealKey::of_sender("ANN")),
        event(PeerEvent::Game).seal(&black),
        <Packet>::Ack(1).seal(&white),
        event(PeerEvent::Move(mv, digest)).seal(&white),
        <Packet>::Ack(1).seal(&black),
    ] {
        assert!(include_str!("../../docs/protocol.md").contains(&line), "{line}");
    }
}

#[test]
fn the_longest_lines_fit_and_come_back() {
    let id = GameId::random(&mut fastrand::Rng::with_seed(1));
    let (key, day) = (SealKey::of_game(id, Color::Black), Duration::from_secs(86_400));
    let fen = "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w Kq d6 0 40";
    let game =
        Game::from_moves(Position::from_fen(fen).unwrap(), ["b7a8n".parse().unwrap()]).unwrap();
    let record = Record::of(&game);
    let promotion = PeerEvent::Move("b7a8n".parse().unwrap(), record.digest());
    let mut packets =
        vec![Packet::Event(250_000, Stamped { event: promotion, clock: Some(day * 40) })];
    packets.extend((0..).map_while(|index| record.part(index)));
    let mut download = IncomingRecord::default();
    for packet in packets {
        let line = packet.seal(&key);
        assert!(line.len() <= MAX_SEALED, "{line}");
        assert_eq!(content(&line), Content::Sealed(after_mark(&line).to_owned()));
        assert_eq!(<Packet>::open(after_mark(&line), &key).as_ref(), Some(&packet));
        assert_eq!(<Packet>::open(after_mark(&line), &SealKey::of_game(id, Color::White)), None);
        if let Packet::Part(index, text) = packet {
            assert!(download.handle_part(index, &text));
        }
    }
    assert_eq!(download.record().unwrap().game(), Some(game));

    let new = HandshakePacket::New(Proposal {
        id,
        sender: Color::Black,
        record: record.digest(),
        clock: Some((day, day / 24)),
    });
    let line = new.seal(&SealKey::of_sender("Ann"));
    assert!(line.len() <= MAX_SEALED, "{line}");
    assert_eq!(HandshakePacket::open(after_mark(&line), Some(&speaker("(ANN) x"))), Some(new));
    assert_eq!(HandshakePacket::open(after_mark(&line), Some(&speaker("(AN;N) x"))), None);
}

#[test]
fn no_change_of_one_character_passes_the_check() {
    let key = SealKey::of_game("7K2M9QXA".parse().unwrap(), Color::White);
    let event = PeerEvent::Move("e2e4".parse().unwrap(), Digest::of(""));
    let line = Packet::Event(7, Stamped { event, clock: None }).seal(&key);
    let text = after_mark(&line);
    for (at, other) in (0..text.len()).flat_map(|at| (' '..='~').map(move |other| (at, other))) {
        let damaged = format!("{}{other}{}", &text[..at], &text[at + 1..]);
        assert_eq!(<Packet>::open(&damaged, &key).is_some(), damaged == text, "{damaged}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1987), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_give_clean_lines(bytes in prop::collection::vec(any::<u8>(), 0..2000)) {
        for charset in [Charset::Ascii, Charset::Cp437, Charset::Utf8] {
            let mut reader = Reader::default();
            for line in lines(charset, &bytes) {
                prop_assert!(!line.text.contains(char::is_control));
                prop_assert!(!matches!(reader.read(Duration::ZERO, &line).content, Content::Message(_)));
            }
        }
    }

    #[test]
    fn talk_stays_one_line_of_talk(talk in "(.|\r|\n|\u{8}|CHESS|chess:|：|Ｃ|HESS| RESIGN){0,12}") {
        for charset in [Charset::Ascii, Charset::Cp437, Charset::Utf8] {
            let arrived = texts(charset, &charset.encode_line(&defuse(&charset.fit(&talk))));
            prop_assert_eq!(arrived.len(), 1);
            prop_assert!(!holds_command(&arrived[0]));
        }
    }

    #[test]
    fn any_words_with_a_right_check_are_read_or_refused(words in "(NEW|MOVE|BACK|PART|RESUME|NO|ACK)( [A-Z0-9é/_=,.-]{1,12}){0,3}") {
        let line = SealKey::default().seal(&words);
        let packet = <Packet>::open(after_mark(&line), &SealKey::default());
        let call = HandshakePacket::open(after_mark(&line), None);
        prop_assert!(packet.is_none() || call.is_none());
        if let Some(Packet::Part(_, text)) = packet {
            let mut download = IncomingRecord::default();
            download.handle_part(0, &format!(",{text}."));
            download.record().map(|record| record.game());
        }
    }
}
