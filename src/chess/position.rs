//! A position is any arrangement of pieces, and takes a move whether or not the rules allow it.

use std::fmt;

use shakmaty::{
    Bitboard, Board, Castles, CastlingMode, CastlingSide, Chess, Color, EnPassantMode, File,
    Position as _, PositionError, Rank, Role, Setup, Square, attacks,
    fen::{Fen, LossyFenError},
    san::SanPlus,
};

use super::{Ending, Illegal, Legality, Move, Outcome, Unplayable};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    setup: Setup,
    rules: Result<Chess, Unplayable>,
}

/// This says why a move cannot be made even by a player who insists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unmovable {
    #[error("there is no {0} piece on {1}")]
    NoPiece(Color, Square),
    #[error("the piece must leave {0}")]
    StaysPut(Square),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a FEN position: {0}")]
pub struct FenError(String);

impl Position {
    /// Keeps only the castling and en passant rights that the board bears out.
    pub fn from_setup(setup: Setup) -> Self {
        Self::new(setup, CastlingMode::Standard)
    }

    /// Does the same by the rules of Chess960, in which a king and its rooks begin on any files.
    pub fn from_chess960_setup(setup: Setup) -> Self {
        Self::new(setup, CastlingMode::Chess960)
    }

    fn new(setup: Setup, mode: CastlingMode) -> Self {
        let castling_rights = match mode {
            CastlingMode::Standard => setup.castling_rights & home_rooks(&setup.board),
            CastlingMode::Chess960 => match Castles::from_setup(&setup, mode) {
                Ok(castles) | Err(castles) => castles.castling_rights(),
            },
        };
        let setup = Setup {
            castling_rights,
            promoted: Bitboard::EMPTY,
            pockets: None,
            remaining_checks: None,
            ..setup
        };
        let rules = setup
            .clone()
            .position::<Chess>(mode)
            .or_else(PositionError::ignore_invalid_ep_square)
            .or_else(PositionError::ignore_impossible_check);
        match rules {
            Ok(chess) => chess.into(),
            Err(error) => Self {
                setup: Setup { ep_square: None, ..setup },
                rules: Err(Unplayable::from(error.kinds())),
            },
        }
    }

    /// Takes a board that was set up by hand. Its castling rights follow from the home squares.
    pub fn from_board(board: Board, turn: Color) -> Self {
        Self::from_setup(Setup {
            board,
            turn,
            castling_rights: Bitboard::CORNERS,
            ..Setup::empty()
        })
    }

    pub fn from_fen(text: &str) -> Result<Self, FenError> {
        let fields = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let fen =
            Fen::from_ascii(fields.as_bytes()).map_err(|error| FenError(error.to_string()))?;
        Ok(Self::from_setup(fen.into_setup()))
    }

    /// Names an en passant square only when the capture is legal.
    pub fn fen(&self) -> String {
        Fen::try_from_setup(self.setup.clone()).unwrap_or_else(LossyFenError::ignore).to_string()
    }

    /// Returns a FEN that names each castling right by its rook's file, as `HAha`.
    pub fn shredder_fen(&self) -> String {
        let mut rights = String::new();
        for color in Color::ALL {
            for rook in (self.setup.castling_rights & color.backrank()).into_iter().rev() {
                rights.push(color.fold_wb(rook.file().upper_char(), rook.file().char()));
            }
        }
        let fen = self.fen();
        let mut fields: Vec<&str> = fen.split(' ').collect();
        if !rights.is_empty() {
            fields[2] = &rights;
        }
        fields.join(" ")
    }

    /// Tells whether there is a right to castle that only Chess960 allows.
    pub fn is_chess960(&self) -> bool {
        !self.setup.castling_rights.is_subset(home_rooks(self.board()))
    }

    /// Returns the position without the rights that only Chess960 allows, so that it can be played.
    pub fn with_standard_castling(&self) -> Self {
        Self::from_setup(self.setup.clone())
    }

    fn castling_mode(&self) -> CastlingMode {
        CastlingMode::from_chess960(self.is_chess960())
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn board(&self) -> &Board {
        &self.setup.board
    }

    pub fn turn(&self) -> Color {
        self.setup.turn
    }

    pub fn move_number(&self) -> u32 {
        self.setup.fullmoves.get()
    }

    /// Returns the position as the rules of chess see it, or why they do not apply.
    pub fn rules(&self) -> Result<&Chess, Unplayable> {
        self.rules.as_ref().map_err(|why| *why)
    }

    /// Returns the square of the mover's king, if it is in check.
    pub fn checked_king(&self) -> Option<Square> {
        self.rules().ok().filter(|chess| chess.is_check())?.board().king_of(self.turn())
    }

    /// Recognizes checkmate, stalemate and dead material.
    pub fn outcome(&self) -> Option<Outcome> {
        let chess = self.rules().ok()?;
        if !chess.legal_moves().is_empty() {
            chess.is_insufficient_material().then_some(Outcome::draw(Ending::DeadMaterial))
        } else if chess.is_check() {
            Some(Outcome::win(!self.turn(), Ending::Checkmate))
        } else {
            Some(Outcome::draw(Ending::Stalemate))
        }
    }

    /// Tells whether any series of moves could let `color` give mate.
    pub fn can_mate(&self, color: Color) -> bool {
        match self.rules() {
            Ok(chess) => !chess.has_insufficient_material(color),
            Err(_) => (self.board().by_color(color) & !self.board().kings()).any(),
        }
    }

    /// Tells whether both count as the same position for the repetition rule.
    pub fn repeats(&self, other: &Self) -> bool {
        let key = |setup: &Setup| (setup.turn, setup.castling_rights, setup.ep_square);
        self.board() == other.board() && key(&self.setup) == key(&other.setup)
    }

    pub fn is_promotion(&self, mv: Move) -> bool {
        self.board().piece_at(mv.from) == Some(self.turn().pawn())
            && mv.to.rank() == (!self.turn()).backrank()
    }

    /// Gives a promotion without a piece its queen, and takes the piece from any other move.
    pub fn complete(&self, mv: Move) -> Move {
        let promotion =
            if self.is_promotion(mv) { mv.promotion.or(Some(Role::Queen)) } else { None };
        Move { promotion, ..mv }
    }

    /// Returns the move as the rules know it, if they apply here and allow it.
    pub fn legal_move(&self, mv: Move) -> Option<shakmaty::Move> {
        let mv = self.complete(mv);
        self.rules().ok()?.legal_moves().into_iter().find(|legal| Move::from(*legal) == mv)
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        let moves = self.rules().map(Chess::legal_moves).unwrap_or_default();
        moves.into_iter().map(Move::from).collect()
    }

    pub fn legality(&self, mv: Move) -> Legality {
        match self.rules() {
            Err(_) => Legality::Unknown,
            Ok(_) if self.legal_move(mv).is_some() => Legality::Legal,
            Ok(chess) => Legality::Illegal(match self.obstacle(mv) {
                Some(obstacle) => obstacle,
                None if self.castling_side(mv).is_some() => Illegal::CastlesInCheck,
                None if chess.is_check() => Illegal::StillInCheck,
                None => Illegal::IntoCheck,
            }),
        }
    }

    /// Returns what stops the move, leaving checks aside.
    pub fn obstacle(&self, mv: Move) -> Option<Illegal> {
        let Move { from, to, .. } = mv;
        let board = self.board();
        let Some(piece) = board.piece_at(from).filter(|piece| piece.color == self.turn()) else {
            return Some(Illegal::NoPiece(from));
        };
        let blocked = |path: Bitboard| (path & board.occupied()).any().then_some(Illegal::Blocked);

        if let Some(side) = self.castling_side(mv) {
            let rooks = self.setup().castling_rights & from.rank();
            return match rooks.into_iter().find(|rook| (*rook > from) == side.is_king_side()) {
                Some(rook) => blocked(attacks::between(from, rook)),
                None => Some(Illegal::NoCastlingRight),
            };
        }
        if board.color_at(to) == Some(piece.color) {
            return Some(Illegal::OwnPiece(to));
        }
        let in_range = attacks::attacks(from, piece, Bitboard::EMPTY).contains(to);
        match piece.role {
            Role::Pawn if in_range => {
                let victim = board.occupied().contains(to) || self.setup().ep_square == Some(to);
                (!victim).then_some(Illegal::NothingToCapture)
            }
            Role::Pawn => {
                let ahead = piece.color.fold_wb(8, -8);
                let at_home = from.rank() == piece.color.relative_rank(Rank::Second);
                let pushes = from.offset(ahead) == Some(to)
                    || (at_home && from.offset(2 * ahead) == Some(to));
                if pushes {
                    blocked(attacks::between(from, to) | to)
                } else {
                    Some(Illegal::NotItsMove(Role::Pawn))
                }
            }
            _ if in_range => blocked(attacks::between(from, to)),
            role => Some(Illegal::NotItsMove(role)),
        }
    }

    /// Returns standard algebraic notation where the move is legal, else long notation such as `Ng1-g4`.
    pub fn name_of(&self, mv: Move) -> String {
        if let (Ok(chess), Some(legal)) = (self.rules(), self.legal_move(mv)) {
            return SanPlus::from_move(chess.clone(), legal).to_string();
        }
        let letter = self.board().role_at(mv.from).filter(|role| *role != Role::Pawn);
        let mut name: String = letter.map(Role::upper_char).into_iter().collect();
        let joint = if self.board().occupied().contains(mv.to) { 'x' } else { '-' };
        name += &format!("{}{joint}{}", mv.from, mv.to);
        if let Some(role) = self.complete(mv).promotion {
            name.extend(['=', role.upper_char()]);
        }
        name
    }

    /// Returns the same board with the other side to move.
    pub fn passed(&self) -> Self {
        let mut next = self.setup.clone();
        next.halfmoves = next.halfmoves.saturating_add(1);
        next.fullmoves = next.fullmoves.saturating_add(next.turn.fold_wb(0, 1));
        next.swap_turn();
        Self::new(next, self.castling_mode())
    }

    /// Returns the position after the move, legal or not.
    pub fn after(&self, mv: Move) -> Result<Self, Unmovable> {
        // What follows knows only the castling of ordinary chess.
        if self.is_chess960()
            && let (Ok(chess), Some(legal)) = (self.rules(), self.legal_move(mv))
        {
            let mut next = chess.clone();
            next.play_unchecked(legal);
            return Ok(next.into());
        }

        let mover = self.turn();
        let Move { from, to, promotion } = self.complete(mv);
        let piece = self.board().piece_at(from).filter(|piece| piece.color == mover);
        let piece = piece.ok_or(Unmovable::NoPiece(mover, from))?;
        if from == to {
            return Err(Unmovable::StaysPut(from));
        }

        let mut next = self.setup.clone();
        let mut captures = next.board.occupied().contains(to);
        next.board.discard_piece_at(from);
        next.ep_square = None;
        if piece.role == Role::Pawn {
            let beside = Square::from_coords(to.file(), from.rank());
            let diagonal = from.file().distance(to.file()) == 1 && from.distance(to) == 1;
            let is_en_passant = diagonal && beside != to && !captures;
            if is_en_passant && next.board.piece_at(beside) == Some((!mover).pawn()) {
                next.board.discard_piece_at(beside);
                captures = true;
            }
            if from.file() == to.file() && from.distance(to) == 2 {
                next.ep_square = from.offset(mover.fold_wb(8, -8));
            }
        }
        if let Some(side) = self.castling_side(mv) {
            let corner = Square::from_coords(rook_file(side), mover.backrank());
            if next.board.piece_at(corner) == Some(mover.rook()) {
                next.board.discard_piece_at(corner);
                next.board.set_piece_at(side.rook_to(mover), mover.rook());
            }
        }
        next.board.set_piece_at(to, promotion.map_or(piece, |role| role.of(mover)));

        next.castling_rights &= !(Bitboard::from(from) | to);
        if piece.role == Role::King {
            next.castling_rights &= !Bitboard::from(mover.backrank());
        }
        let resets = captures || piece.role == Role::Pawn;
        next.halfmoves = if resets { 0 } else { next.halfmoves.saturating_add(1) };
        next.fullmoves = next.fullmoves.saturating_add(mover.fold_wb(0, 1));
        next.turn = !mover;
        Ok(Self::new(next, self.castling_mode()))
    }

    /// Returns the side, if the move takes the mover's king two files from home.
    fn castling_side(&self, mv: Move) -> Option<CastlingSide> {
        let by_king = self.board().piece_at(mv.from) == Some(self.turn().king());
        let bare = Move::new(mv.from, mv.to);
        CastlingSide::ALL
            .into_iter()
            .find(|side| by_king && Move::castle(self.turn(), *side) == bare)
    }
}

fn rook_file(side: CastlingSide) -> File {
    if side.is_king_side() { File::H } else { File::A }
}

/// Returns the rooks in their corners whose king is at home.
fn home_rooks(board: &Board) -> Bitboard {
    let at_home = |color: &Color| {
        board.piece_at(Square::from_coords(File::E, color.backrank())) == Some(color.king())
    };
    let rooks = |color: Color| board.by_piece(color.rook()) & Bitboard::CORNERS & color.backrank();
    Color::ALL.into_iter().filter(at_home).map(rooks).fold(Bitboard::EMPTY, |all, own| all | own)
}

impl Default for Position {
    fn default() -> Self {
        Chess::default().into()
    }
}

impl From<Chess> for Position {
    fn from(chess: Chess) -> Self {
        Self { setup: chess.to_setup(EnPassantMode::Legal), rules: Ok(chess) }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.fen())
    }
}
