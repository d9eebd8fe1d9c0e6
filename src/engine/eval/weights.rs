//! These are the weights of the evaluation, in centipawns, as (middlegame, endgame).

use super::{Pair, Term};

macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident: $(($middlegame:expr, $endgame:expr))+;)+) => {
        $($(#[$doc])* pub(super) const $name: Term = Term {
            name: stringify!($name),
            weights: &[$(Pair::new($middlegame, $endgame)),+],
        };)+
        pub const TERMS: &[Term] = &[$($name),+];
    };
}

terms! {
    /// The cases are pawn, knight, bishop, rook, queen and king.
    MATERIAL: (80, 105) (335, 320) (345, 335) (460, 570) (980, 1060) (0, 0);
    /// Each piece has four cases, from the edge to the centre.
    FILE:
        (-10, 2) (-2, 2) (2, -2) (8, -4) (-18, -16) (-4, -5) (4, 5) (8, 12)
        (-6, -6) (4, -2) (0, 2) (0, 5) (-6, 0) (-4, 0) (2, 0) (8, 0)
        (-4, -10) (-2, -3) (0, 4) (2, 8) (15, -24) (30, -2) (-5, 8) (-15, 12);
    /// Each piece has eight cases, from its own back rank.
    RANK:
        (0, 0) (-6, 0) (-5, -4) (0, -2) (6, 6) (16, 20) (30, 35) (0, 0)
        (-16, -16) (-8, -6) (0, 0) (10, 10) (18, 12) (24, 4) (8, -4) (-40, -16)
        (-10, -8) (4, -5) (6, 2) (4, 4) (4, 6) (8, 4) (-6, 2) (-20, 0)
        (0, -6) (-10, -6) (-8, -4) (-8, 2) (0, 6) (10, 6) (18, 10) (14, 8)
        (2, -22) (6, -16) (2, -2) (-2, 10) (-4, 16) (0, 16) (-8, 16) (0, 10)
        (15, -36) (0, -10) (-25, 2) (-45, 14) (-55, 24) (-55, 30) (-55, 22) (-55, -8);
    /// Mobility goes by the number of useful squares attacked.
    KNIGHT_MOBILITY:
        (-32, -40) (-21, -26) (-13, -16) (-6, -8) (0, 0) (6, 7) (11, 13) (15, 19)
        (20, 24);
    BISHOP_MOBILITY:
        (-39, -56) (-30, -42) (-22, -31) (-15, -22) (-10, -14) (-5, -7) (0, 0) (4, 6)
        (9, 12) (12, 18) (16, 23) (20, 28) (23, 33) (26, 37);
    ROOK_MOBILITY:
        (-23, -56) (-17, -42) (-13, -31) (-9, -22) (-6, -14) (-3, -7) (0, 0) (3, 6)
        (5, 12) (7, 18) (9, 23) (11, 28) (13, 33) (15, 37) (17, 42);
    QUEEN_MOBILITY:
        (-26, -73) (-22, -61) (-19, -52) (-16, -45) (-14, -38) (-12, -32) (-10, -27) (-8, -22)
        (-6, -17) (-4, -12) (-3, -8) (-1, -4) (0, 0) (1, 4) (3, 7) (4, 11)
        (5, 14) (6, 18) (8, 21) (9, 24) (10, 27) (11, 30) (12, 33) (13, 36)
        (14, 39) (15, 42) (16, 45) (17, 47);
    BISHOP_PAIR: (24, 52);
    /// This counts each own pawn on the bishop's shade.
    BISHOP_PAWNS: (-3, -6);
    /// A knight or a bishop is guarded by a pawn where no pawn can attack it.
    OUTPOST: (24, 14) (18, 4);
    /// The rook's file is half open, or open.
    ROOK_FILE: (12, 6) (30, 6);
    DOUBLED: (-8, -18);
    /// The pawn is on an open file, or is opposed.
    ISOLATED: (-14, -12) (-6, -8);
    /// The pawn is on an open file, or is opposed.
    BACKWARD: (-12, -10) (-3, -4);
    /// The pawn stands beside another. The case is its rank.
    PHALANX:
        (0, 0) (2, 0) (4, 2) (8, 5) (16, 16) (35, 45) (60, 80) (0, 0);
    /// The pawn is guarded by another. The case is its rank.
    SUPPORTED:
        (0, 0) (0, 0) (10, 8) (8, 6) (10, 10) (24, 24) (50, 35) (0, 0);
    /// The case is the passed pawn's rank, here and in the next three.
    PASSED:
        (0, 0) (-2, 6) (-4, 10) (-2, 18) (12, 28) (30, 45) (70, 80) (0, 0);
    /// The square ahead is empty and not attacked.
    PASSED_FREE:
        (0, 0) (0, 2) (0, 4) (2, 12) (6, 26) (16, 55) (40, 110) (0, 0);
    /// This counts each step from the king to the square ahead.
    PASSED_OWN_KING:
        (0, 0) (0, 0) (0, -2) (0, -6) (0, -10) (0, -13) (0, -14) (0, 0);
    PASSED_THEIR_KING:
        (0, 0) (0, 0) (0, 2) (0, 7) (0, 15) (0, 24) (0, 30) (0, 0);
    /// Only the king could catch the passed pawn, and it is too far.
    UNSTOPPABLE: (0, 250);
    /// The case is how far the nearest own pawn is ahead of the king: 0 to 3 ranks, or more.
    SHELTER: (8, 0) (14, 0) (4, 0) (-8, 0) (-18, 0);
    /// This is the same for the opponent's pawns.
    STORM: (0, 0) (0, 6) (-18, 0) (-6, 0) (0, 0);
    /// The case grows with the pieces and attacks around the other king.
    KING_PRESSURE:
        (0, 0) (2, 0) (8, 0) (20, 0) (38, 2) (62, 5) (92, 8) (128, 12)
        (170, 16) (215, 20) (260, 25) (300, 30);
    /// A knight, bishop, rook or queen can check without being taken.
    SAFE_CHECK: (45, 4) (18, 14) (55, 8) (30, 14);
    /// The cases are pawn on piece, minor on minor, minor on major, rook on queen, a loose piece
    /// and a loose pawn.
    THREAT: (50, 32) (16, 20) (42, 22) (45, 15) (20, 16) (2, 20);
    /// The side to move gets this.
    TEMPO: (18, 14);
}
