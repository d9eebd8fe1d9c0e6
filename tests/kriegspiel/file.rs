//! The `.ksg` file, and the record of the games seen here.

use cchess::internals::{
    chess::{Color, Role, Square},
    kriegspiel::{Entropy, Envelope, KriegspielFile, KsgError, Passing, Rules, Seen, SeenError},
};

use crate::play;

const VERSION_1: &[u8] = include_bytes!("../fixtures/kriegspiel-v1.ksg");
const SEEN_VERSION_1: &[u8] = include_bytes!("../fixtures/kriegspiel-seen-v1.toml");

fn entropy() -> Entropy {
    Entropy::new([7; 32])
}

fn game(acts: &str) -> KriegspielFile {
    let mut game = KriegspielFile::new(Rules::Wild16, Passing::ByFile, &mut entropy());
    play(game.record_mut(), acts);
    game
}

fn file(game: &KriegspielFile) -> Vec<u8> {
    game.write(&mut entropy()).unwrap()
}

fn envelope(file: &[u8]) -> Envelope {
    Envelope::read(file).unwrap().unwrap()
}

#[test]
fn version_1_opens_for_each_side_with_its_own_password() {
    let envelope = envelope(VERSION_1);
    assert_eq!((envelope.turn(), envelope.rules()), (Some(Color::Black), Rules::Berkeley));
    let open = |side, password| KriegspielFile::open(&envelope, side, password);
    assert_eq!(open(Color::Black, "ivory").err(), Some(KsgError::WrongPassword));
    assert_eq!(open(Color::White, "ivory").unwrap().record().view(Color::White).calls.len(), 8);

    let game = open(Color::Black, "ebony").unwrap();
    let view = game.record().view(Color::Black);
    assert_eq!(view.position.fen(), "rnbqkbnr/ppp1pppp/8/8/8/8/8/8 b kq - 0 2");
    assert_eq!(view.guesses.piece_at(Square::D5), Some(Role::Pawn.of(Color::White)));

    let mut seen = Seen::default();
    seen.note(&game);
    assert_eq!(Seen::read(SEEN_VERSION_1), Ok(seen));
}

#[test]
fn the_size_of_the_file_does_not_count_the_tries() {
    assert_eq!(file(&game("e2e4")).len(), file(&game("e2d3 e2f3 a2b3 h2g3 g1f3")).len());
}

#[test]
fn a_finished_game_needs_no_password() {
    let mut game = game("e2e4");
    game.set_password(Color::White, "ivory", &mut entropy()).unwrap();
    assert!(envelope(&file(&game)).has_password(Color::White));
    play(game.record_mut(), "resign");
    let opened = KriegspielFile::open(&envelope(&file(&game)), Color::White, "").unwrap();
    assert_eq!(opened.record().outcome(), game.record().outcome());
}

#[test]
fn every_cut_and_every_changed_byte_is_noticed() {
    let near_an_end = |at: &usize| *at < 200 || *at > VERSION_1.len() - 200;
    for at in (1..VERSION_1.len() - 1).filter(|at| near_an_end(at) || at % 97 == 0) {
        assert_eq!(Envelope::read(&VERSION_1[..at]).err(), Some(KsgError::Cut), "cut at {at}");
        let mut changed = VERSION_1.to_vec();
        changed[at] ^= 0x10;
        // A line end that turns into Ctrl-Z is still a blank.
        assert!(Envelope::read(&changed).is_err() || changed[at] == 0x1a, "changed at {at}");
    }
}

#[test]
fn other_files_are_named_for_what_they_are() {
    let later = String::from_utf8_lossy(VERSION_1).replacen("version 1", "version 3", 1);
    assert_eq!(Envelope::read(later.as_bytes()).err(), Some(KsgError::Later(3)));
    assert_eq!(Envelope::read(b"1. e4 e5").err(), Some(KsgError::NotAGame));
    assert_eq!(Envelope::read(&vec![b'x'; 2 << 20]).err(), Some(KsgError::TooLarge));
    for empty in ["", "\r\n", "\u{feff}"] {
        assert!(Envelope::read(empty.as_bytes()).unwrap().is_none());
    }
    assert_eq!(Seen::read(b"version = 2"), Err(SeenError::Later));
    assert_eq!(Seen::read(b"version = 1\ngames = 3"), Err(SeenError::Damaged));
}

#[test]
fn the_readers_of_chess_name_it_once() {
    let fault =
        cchess::internals::formats::Splitter::new(VERSION_1, "a.ksg".as_ref(), Default::default())
            .err();
    assert!(fault.unwrap().to_string().contains("a game of Kriegspiel"));
}

#[test]
fn a_file_survives_being_pasted_into_a_mail_and_saved_by_notepad() {
    let text = String::from_utf8(file(&game("e2e4"))).unwrap();
    let mail = format!("\u{feff}Your move!\n\n{text}\n-- Ann\u{1a}").replace('\n', " \r\n");
    let utf16: Vec<u8> = mail.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [mail.as_bytes(), &utf16] {
        assert_eq!(
            KriegspielFile::open(&envelope(saved), Color::Black, "").unwrap().record().plies(),
            1
        );
    }
}

#[test]
fn a_copy_that_lacks_anything_seen_here_is_noticed() {
    let mut seen = Seen::default();
    assert!(!seen.knows_more_than(&game("")));
    seen.note(&game("e2e4 e7e5 e4e5"));
    assert!(seen.is_past(&envelope(&file(&game("e2e4")))));
    assert!(!seen.is_past(&envelope(&file(&game("e2e4 e7e5")))));
    for (acts, is_older) in [
        ("e2e4 e7e5", true),
        ("e2e4 d7d5 e4e5 e7e6", true),
        ("e2e4 e7e5 e4e5", false),
        ("e2e4 e7e5 e4e5 g1f3 b8c6", false),
    ] {
        assert_eq!(seen.knows_more_than(&game(acts)), is_older, "{acts}");
    }
}

#[test]
fn the_side_that_first_played_here_is_remembered_to_the_end() {
    let (begun, ended) = (game("f2f3"), game("f2f3 e7e5 g2g4 d8h4"));
    let mut seen = Seen::default();
    for (game, side) in [(&begun, Color::Black), (&ended, Color::White)] {
        seen.note(game);
        seen.note_side(game, side);
    }
    let seen = Seen::read(seen.write().as_bytes()).unwrap();
    assert_eq!(seen.side_in(&envelope(&file(&ended))), Some(Color::Black));
}
