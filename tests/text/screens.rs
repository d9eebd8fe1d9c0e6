//! Each kind of board, as an independent emulator shows it.

use cchess::internals::{
    app::Config,
    chess::{Color, Game, Piece, Position, Role, Square},
};

use crate::terminal::{ANSI, DUMB, Guest, VT100, WITH_PARITY};

/// It has castling on both sides, a capture en passant, checks and a promotion.
const GAME: &str = "e4 Nf6 e5 d5 exd6 e6 dxc7 Be7 cxb8=Q O-O Nc3 Rxb8 d4 Bb4 Bf4 Bxc3+ bxc3 h6 Qd2 Ne4 \
                    O-O-O Nxd2 Rxd2 Qg5 Bxg5 hxg5";

/// Reads the piece on a square of the board as Black sees it.
fn piece_on(screen: &vt100::Screen, square: Square, is_colored: bool) -> Option<Piece> {
    let width = if is_colored { 5 } else { 4 };
    let (row, column) = (u16::from(square.rank()), 7 - u16::from(square.file()));
    let cell = screen.cell(2 * row + 1, 4 + width * column).unwrap();
    let role = Role::from_char(cell.contents().chars().next()?)?;
    let is_white = if is_colored { cell.bgcolor() == vt100::Color::Idx(7) } else { cell.inverse() };
    Some(Piece { color: Color::from_white(is_white), role })
}

#[track_caller]
fn assert_shows(guest: &Guest, position: &Position, is_colored: bool) {
    let screen = guest.terminal.screen();
    for square in Square::ALL {
        let (shown, real) =
            (piece_on(screen, square, is_colored), position.board().piece_at(square));
        assert_eq!(shown, real, "{square} in\n{}", screen.contents());
    }
}

#[test]
fn every_board_follows_a_game_at_no_more_than_150_bytes_a_move() {
    for answer in [ANSI, WITH_PARITY, VT100, DUMB] {
        let config = Config { clock: "90+30".parse().ok(), ..Guest::config() };
        let (mut guest, mut game) = (Guest::playing(config, answer), Game::default());
        for name in GAME.split_whitespace() {
            let position = game.position();
            let is_hosts = position.turn() == Color::White;
            let sent = if is_hosts { guest.host_types(name) } else { guest.enter(name) };
            let mv = position.legal_moves().into_iter().find(|mv| position.name_of(*mv) == name);
            game.play(mv.unwrap()).unwrap();
            assert!(sent.chars().count() <= 150, "{name} took {}: {sent:?}", sent.chars().count());
            guest.assert_sees(name);
            if answer != DUMB {
                assert_shows(&guest, game.position(), answer != VT100);
            }
        }
        // The picture that the changes have built up is the one that is drawn afresh.
        if answer != DUMB {
            let board =
                |guest: &Guest| guest.terminal.screen().rows(0, 68).take(18).collect::<Vec<_>>();
            let trimmed = |rows: Vec<String>| {
                rows.iter().map(|row| row.trim_end().to_owned()).collect::<Vec<_>>()
            };
            let built_up = trimmed(board(&guest));
            guest.enter("board");
            assert_eq!(built_up, trimmed(board(&guest)));
        }
    }
}

#[test]
fn a_vt100_gets_only_ascii_and_an_ansi_terminal_gets_colour_and_blocks() {
    let drawn = |answer| Guest::playing(Guest::config(), answer).enter("board");
    let (ansi, vt100) = (drawn(ANSI), drawn(VT100));
    assert!(ansi.contains("\x1B[36;44m") && ansi.contains('▀'));
    assert!(vt100.is_ascii() && vt100.contains("+---+"));
    assert!(!vt100.contains("47m"));
}

#[test]
fn seven_bits_at_either_end_get_colour_without_blocks() {
    let mut narrow = Guest::config();
    narrow.line.as_mut().unwrap().data_bits = Some(7);
    for (config, answer) in [(narrow, ANSI), (Guest::config(), WITH_PARITY)] {
        let mut guest = Guest::playing(config, answer);
        for word in ["board", "ansi"] {
            let drawn = guest.enter(word);
            assert!(drawn.is_ascii() && drawn.contains("\x1B[34;46m     "), "{drawn:?}");
        }
    }
}

#[test]
fn a_terminal_that_is_restarted_on_a_cable_gets_its_board_back() {
    let mut guest = Guest::playing(Guest::config(), VT100);
    guest.terminal = crate::terminal::emulator();
    guest.enter("");
    guest.assert_sees("Press Enter again");
    guest.enter("");
    assert_shows(&guest, &Position::default(), false);
}

#[test]
fn plain_lines_fit_40_columns_and_work_in_capitals() {
    let mut guest = Guest::playing(Guest::config(), DUMB);
    let mut all = guest.host_types("e4");
    for line in ["B6", "BB7", "HELP", "PIECES", "FEN", "PGN", "MOVES", "CLOCK", "FLIP", "BOARD"] {
        all += &guest.enter(line);
        if line == "B6" {
            all += &guest.host_types("d4");
        }
    }
    assert_eq!(guest.host.status().moves, ["e2e4", "b7b6", "d2d4", "c8b7"]);
    assert!(all.is_ascii() && !all.contains('\x1B'));
    assert!(all.split(['\r', '\n']).all(|line| line.len() < 40), "{all}");
    assert!(all.contains("to f3.\r\n") && all.contains("on or off\r\n"), "help is wrapped: {all}");
    let capitals = all.to_uppercase();
    assert!(capitals.contains("8 *R *N  . *Q *K *B *N *R"), "{all}");
    assert!(capitals.contains("1  R  N  B  Q  K  B  N  R"), "{all}");
}

#[test]
fn the_guest_can_switch_and_a_long_reply_covers_the_board_until_enter() {
    let mut guest = Guest::playing(Guest::config(), DUMB);
    guest.enter("ansi");
    assert_shows(&guest, &Position::default(), true);
    guest.enter("help");
    guest.assert_sees("Press Enter for the board.");
    guest.enter("");
    assert_shows(&guest, &Position::default(), true);
    guest.enter("VT100");
    assert_shows(&guest, &Position::default(), false);
    guest.enter("plain");
    assert!(!guest.host_types("e4").contains('\x1B'));
    guest.assert_sees("ann plays 1. e4. Your move.");
}

#[test]
fn what_arrives_does_not_break_the_line_that_is_being_typed() {
    for answer in [ANSI, DUMB] {
        let mut guest = Guest::playing(Guest::config(), answer);
        guest.send("say goo");
        guest.host_types("e4");
        guest.send("x\x08d");
        guest.assert_sees("> say good");
        guest.enter(" luck");
        guest.host.assert_shows("(bob) good luck");
        guest.assert_sees("(bob) good luck");
    }
}
