//! This module evaluates where the pieces stand, what they reach and what they threaten.

use shakmaty::{Bitboard, Board, ByRole, Chess, Color, Position as _, Role, Square, attacks};

use super::{
    Tally, Term,
    pawns::{count_passers, count_shelter},
    term::{count_placement, own_rank, role_index},
    weights::*,
};
use crate::engine::squares::{ahead, front_span, pawn_attacks, piece_attacks};

/// These are the squares that one side attacks.
#[derive(Default)]
struct Attacks {
    by_role: ByRole<Bitboard>,
    all: Bitboard,
    twice: Bitboard,
    /// This grows with each piece that bears on the squares around the other king.
    king_pressure: usize,
}

impl Attacks {
    fn add(&mut self, role: Role, squares: Bitboard) {
        *self.by_role.get_mut(role) |= squares;
        self.twice |= self.all & squares;
        self.all |= squares;
    }
}

/// This is one side's view of the board. The colour is a constant so that each side gets its own code.
struct Side<'a, const WHITE: bool> {
    board: &'a Board,
    king: Square,
    their_king: Square,
}

pub(super) fn count(chess: &Chess, passed: Bitboard, tally: &mut impl Tally) {
    let board = chess.board();
    let (Some(king), Some(their_king)) = (board.king_of(Color::White), board.king_of(Color::Black))
    else {
        return;
    };
    let white = Side::<true> { board, king, their_king };
    let black = Side::<false> { board, king: their_king, their_king: king };
    let (by_white, by_black) = (white.count_pieces(tally), black.count_pieces(tally));
    white.count_threats(&by_white, &by_black, passed, tally);
    black.count_threats(&by_black, &by_white, passed, tally);
    tally.add(chess.turn(), &TEMPO, 0, 1);
}

impl<const WHITE: bool> Side<'_, WHITE> {
    const US: Color = Color::from_white(WHITE);
    const THEM: Color = Color::from_white(!WHITE);

    fn ours(&self, role: Role) -> Bitboard {
        self.board.by_piece(role.of(Self::US))
    }

    fn theirs(&self, role: Role) -> Bitboard {
        self.board.by_piece(role.of(Self::THEM))
    }

    #[inline(always)]
    fn count_pieces(&self, tally: &mut impl Tally) -> Attacks {
        let mut our_attacks = Attacks::default();
        our_attacks.add(Role::Pawn, pawn_attacks(Self::US, self.ours(Role::Pawn)));
        our_attacks.add(Role::King, attacks::king_attacks(self.king));
        count_placement(tally, Self::US, Role::King, self.king);
        count_shelter(self.board, Self::US, self.king, tally);

        self.count_role(Role::Knight, &KNIGHT_MOBILITY, &mut our_attacks, tally);
        self.count_role(Role::Bishop, &BISHOP_MOBILITY, &mut our_attacks, tally);
        self.count_role(Role::Rook, &ROOK_MOBILITY, &mut our_attacks, tally);
        self.count_role(Role::Queen, &QUEEN_MOBILITY, &mut our_attacks, tally);
        tally.add(Self::US, &BISHOP_PAIR, 0, usize::from(self.ours(Role::Bishop).more_than_one()));
        our_attacks
    }

    #[inline(always)]
    fn count_role(
        &self,
        role: Role,
        mobility: &Term,
        our_attacks: &mut Attacks,
        tally: &mut impl Tally,
    ) {
        let board = self.board;
        let pawns = self.ours(Role::Pawn);
        let guarded = pawn_attacks(Self::THEM, self.theirs(Role::Pawn));
        let blocked = pawns & ahead(Self::THEM, board.occupied());
        let open = !(guarded | blocked | self.king);
        let around_king = attacks::king_attacks(self.their_king);
        let king_zone = around_king | ahead(Self::THEM, around_king);
        let outposts = our_attacks.by_role.pawn & !(guarded | front_span(Self::THEM, guarded));
        // Pieces in a battery see through each other.
        let occupied = board.occupied() ^ self.ours(Role::Queen).with(self.ours(role));

        for square in self.ours(role) {
            let attacked = piece_attacks(role, square, occupied);
            our_attacks.add(role, attacked);
            count_placement(tally, Self::US, role, square);
            tally.add(Self::US, mobility, (attacked & open).count(), 1);
            if attacked.intersects(king_zone) {
                our_attacks.king_pressure += 1 + (attacked & king_zone).count();
            }
            if role == Role::Rook {
                let file = Bitboard::from_file(square.file());
                let case = usize::from(file.is_disjoint(board.pawns()));
                tally.add(Self::US, &ROOK_FILE, case, usize::from(file.is_disjoint(pawns)));
            } else if role != Role::Queen {
                let posted = outposts.contains(square) && own_rank(Self::US, square) >= 3;
                tally.add(Self::US, &OUTPOST, role_index(role) - 1, usize::from(posted));
            }
            if role == Role::Bishop {
                let light = Bitboard::LIGHT_SQUARES;
                let shade = if square.is_light() { light } else { !light };
                tally.add(Self::US, &BISHOP_PAWNS, 0, (pawns & shade).count());
            }
        }
    }

    /// Counts the terms that need the attacks of both sides.
    #[inline(always)]
    fn count_threats(
        &self,
        ours: &Attacks,
        theirs: &Attacks,
        passed: Bitboard,
        tally: &mut impl Tally,
    ) {
        let board = self.board;
        let pieces = board.by_color(Self::THEM) & !board.pawns() & !board.kings();
        let majors = pieces & board.rooks_and_queens();
        let by_minors = ours.by_role.knight | ours.by_role.bishop;
        let loose = board.by_color(Self::THEM) & ours.all & !theirs.all;
        let threats = [
            pieces & ours.by_role.pawn,
            pieces & !majors & by_minors,
            majors & by_minors,
            pieces & board.queens() & ours.by_role.rook,
            loose & pieces,
            loose & board.pawns(),
        ];
        for (case, victims) in threats.into_iter().enumerate() {
            let count = usize::from(victims.any()) + usize::from(victims.more_than_one());
            tally.add(Self::US, &THREAT, case, count);
        }

        let diagonal = attacks::bishop_attacks(self.their_king, board.occupied());
        let straight = attacks::rook_attacks(self.their_king, board.occupied());
        let weak = theirs.by_role.king & !theirs.twice;
        let safe = !board.by_color(Self::US) & (!theirs.all | (weak & ours.twice));
        let checks = [
            ours.by_role.knight & attacks::knight_attacks(self.their_king),
            ours.by_role.bishop & diagonal,
            ours.by_role.rook & straight,
            ours.by_role.queen & (diagonal | straight),
        ];
        for (case, squares) in checks.into_iter().enumerate() {
            tally.add(Self::US, &SAFE_CHECK, case, usize::from(squares.intersects(safe)));
        }
        let pressure = ours.king_pressure >> usize::from(self.ours(Role::Queen).is_empty());
        tally.add(Self::US, &KING_PRESSURE, (pressure / 2).min(KING_PRESSURE.weights.len() - 1), 1);

        count_passers(board, Self::US, passed & board.by_color(Self::US), theirs.all, tally);
    }
}
