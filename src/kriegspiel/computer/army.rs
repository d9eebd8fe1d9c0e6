//! An army is the half of the board that the computer sees.

use shakmaty::{Bitboard, attacks};

use crate::chess::{Board, CastlingSide, Color, Move, Rank, Role, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Army {
    side: Color,
    board: Board,
    /// These rooks may still castle.
    castling: Bitboard,
}

impl Army {
    pub fn new(side: Color) -> Self {
        Self { castling: Bitboard::CORNERS & side.backrank(), ..Self::of(side, &Board::new()) }
    }

    pub fn of(side: Color, board: &Board) -> Self {
        let board = board.iter().filter(|(_, piece)| piece.color == side).collect();
        Self { side, board, castling: Bitboard::EMPTY }
    }

    pub fn side(&self) -> Color {
        self.side
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn castling(&self) -> Bitboard {
        self.castling
    }

    pub fn occupied(&self) -> Bitboard {
        self.board.occupied()
    }

    pub fn king(&self) -> Square {
        self.board.king_of(self.side).expect("a king is never captured")
    }

    pub fn material(&self) -> f32 {
        self.board.iter().map(|(_, piece)| worth(piece.role)).sum()
    }

    pub fn can_force_mate(&self) -> bool {
        let minors = self.board.knights() | self.board.bishops();
        (self.board.pawns() | self.board.rooks_and_queens()).any() || minors.more_than_one()
    }

    pub fn is_pawn_capture(&self, mv: Move) -> bool {
        self.board.pawns().contains(mv.from) && mv.from.file() != mv.to.file()
    }

    /// Returns the rook's move, if this move castles.
    pub fn rook_move(&self, mv: Move) -> Option<Move> {
        if mv.from != self.king() || mv.from.distance(mv.to) < 2 {
            return None;
        }
        let wing = CastlingSide::from_king_side(mv.to > mv.from);
        let corner =
            self.castling.into_iter().find(|rook| (*rook > mv.from) == wing.is_king_side())?;
        Some(Move::new(corner, wing.rook_to(self.side)))
    }

    pub fn play(&mut self, mv: Move) {
        if let Some(rook_move) = self.rook_move(mv) {
            self.play(rook_move);
        }
        if mv.from == self.king() {
            self.castling = Bitboard::EMPTY;
        }
        self.castling.discard(mv.from);
        if let Some(piece) = self.board.remove_piece_at(mv.from) {
            self.board.set_piece_at(mv.to, mv.promotion.unwrap_or(piece.role).of(self.side));
        }
    }

    pub fn lose(&mut self, square: Square) {
        if square != self.king() {
            self.board.discard_piece_at(square);
            self.castling.discard(square);
        }
    }

    /// Returns every try that our own pieces allow. A pawn promotes to a queen.
    pub fn tries(&self) -> Vec<Move> {
        let mut tries = Vec::with_capacity(64);
        for (from, piece) in &self.board {
            let mut targets = attacks::attacks(from, piece, self.occupied());
            if piece.role == Role::Pawn {
                targets |= pawn_pushes(from, self.side, self.occupied());
            }
            for to in targets.without(self.occupied()) {
                let promotes = piece.role == Role::Pawn && Bitboard::BACKRANKS.contains(to);
                tries.push(Move { from, to, promotion: promotes.then_some(Role::Queen) });
            }
        }
        for rook in self.castling {
            if attacks::between(self.king(), rook).is_disjoint(self.occupied()) {
                let wing = CastlingSide::from_king_side(rook > self.king());
                tries.push(Move::castle(self.side, wing));
            }
        }
        tries
    }

    /// Returns the squares from which a lone king makes the move illegal. A pawn's capture is
    /// illegal wherever that king stands.
    pub fn lone_king_obstacles(&self, mv: Move) -> Bitboard {
        let path = attacks::between(mv.from, mv.to).with(mv.to);
        if mv.from == self.king() { path | king_steps(path) } else { path }
    }

    /// Returns the squares that we attack if no enemy is in the way.
    pub fn attacks(&self) -> Bitboard {
        attacks_of(&self.board, self.side, self.occupied())
    }

    /// Returns the squares that we attack wherever the enemy stands.
    pub fn sure_attacks(&self) -> Bitboard {
        attacks_of(&self.board, self.side, Bitboard::FULL)
    }

    pub fn pawn_attacks(&self) -> Bitboard {
        let each = self.board.pawns().into_iter();
        each.fold(Bitboard::EMPTY, |all, pawn| all | attacks::pawn_attacks(self.side, pawn))
    }
}

/// Returns a piece's value in pawns.
pub(super) fn worth(role: Role) -> f32 {
    match role {
        Role::Pawn => 1.0,
        Role::Knight | Role::Bishop => 3.0,
        Role::Rook => 5.0,
        Role::Queen => 9.0,
        Role::King => 0.0,
    }
}

pub(super) fn attacks_of(board: &Board, side: Color, occupied: Bitboard) -> Bitboard {
    let mut all = Bitboard::EMPTY;
    for role in Role::ALL {
        for square in board.by_piece(role.of(side)) {
            all |= attacks::attacks(square, role.of(side), occupied);
        }
    }
    all
}

pub(super) fn pawn_pushes(from: Square, side: Color, occupied: Bitboard) -> Bitboard {
    let ahead = side.fold_wb(8, -8);
    let one = Bitboard::from(from).shift(ahead).without(occupied);
    one | (one & side.relative_rank(Rank::Third)).shift(ahead).without(occupied)
}

/// Returns the squares to which a king can step from any of these.
pub(super) fn king_steps(from: Bitboard) -> Bitboard {
    const NOT_A_FILE: u64 = 0xfefe_fefe_fefe_fefe;
    let sideways = ((from.0 << 1) & NOT_A_FILE) | ((from.0 & NOT_A_FILE) >> 1);
    let row = sideways | from.0;
    Bitboard(sideways | row << 8 | row >> 8)
}

/// Returns all squares to which a king can walk from these, by way of the free ones.
pub(super) fn king_room(from: Bitboard, free: Bitboard) -> Bitboard {
    let mut room = from;
    loop {
        let wider = room | (king_steps(room) & free);
        if wider == room {
            return room;
        }
        room = wider;
    }
}
