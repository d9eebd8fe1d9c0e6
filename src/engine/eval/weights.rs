//! These are the weights of the evaluation, in centipawns, as (middlegame, endgame). The tuner
//! writes the numbers: see "Changing the engine" in `docs/contributing.md`.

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
    MATERIAL: (44, 130) (299, 371) (331, 398) (436, 701) (973, 1139) (0, 0);
    /// Each of those has eight cases, towards the wing of its own king.
    FILE:
        (-12, 8) (-17, 1) (-13, 0) (-8, -4) (-7, 14) (-3, 16) (8, 8) (-1, 3)
        (-16, -6) (-4, 7) (-11, 18) (-2, 29) (-8, 28) (-3, 17) (-7, 8) (-23, -7)
        (4, -3) (-1, 7) (1, 15) (-3, 27) (-6, 34) (-7, 21) (3, 8) (-12, 6)
        (3, 15) (8, 14) (4, 16) (8, 16) (4, 22) (-2, 23) (-16, 31) (-24, 18)
        (5, -18) (11, -4) (-3, 17) (-6, 40) (-10, 51) (-3, 10) (9, -19) (-4, -1)
        (15, -24) (30, -2) (-5, 8) (-15, 12) (-18, 17) (-2, 14) (28, -1) (17, -38);
    /// Each has eight cases, from its own back rank.
    RANK:
        (0, 0) (-11, 9) (-15, -1) (-8, 3) (1, 24) (27, 31) (44, 26) (0, 0)
        (-21, -23) (-7, -12) (-8, 4) (7, 31) (3, 36) (-14, 36) (-4, 31) (-50, -7)
        (-3, -6) (5, 0) (4, 14) (-4, 24) (-7, 25) (-7, 34) (-17, 24) (-34, 21)
        (1, -4) (-14, 5) (-11, 10) (-17, 28) (3, 36) (11, 31) (25, 30) (-14, 39)
        (8, -39) (4, -23) (-4, 21) (-11, 41) (7, 32) (12, 23) (-20, 44) (-3, 11)
        (-12, -37) (3, -21) (-9, -6) (-34, 15) (-70, 26) (-28, 59) (-50, 20) (-46, -18);
    /// Each has a board, rank by rank, for what its file and rank do not tell.
    SQUARE:
        (0, 0) (0, 0) (0, 0) (0, 0) (0, 0) (0, 0) (0, 0) (0, 0)
        (1, 3) (3, -2) (-5, 1) (-7, 4) (-16, 6) (9, -5) (7, -4) (6, -3)
        (1, -10) (-3, 7) (-4, 2) (-5, 4) (-4, 0) (0, 2) (8, -4) (5, -2)
        (-2, -2) (-3, 4) (5, -7) (6, 0) (6, -4) (-4, 2) (-5, 5) (-4, 1)
        (3, 5) (2, -4) (-3, 0) (6, -8) (9, -8) (-9, 3) (-7, 4) (-2, 10)
        (-1, 4) (1, 2) (2, 2) (-1, -5) (1, 2) (3, -2) (-1, 1) (-2, -3)
        (-2, 0) (-2, -7) (2, 0) (0, 4) (3, 5) (0, 2) (0, -2) (-1, -2)
        (0, 0) (0, 0) (0, 0) (0, 0) (0, 0) (0, 0) (0, 0) (0, 0)
        (-3, 0) (0, -2) (3, -2) (2, 1) (2, 1) (-4, 0) (-2, 2) (1, -1)
        (-4, 1) (4, 1) (-1, 0) (-5, -5) (-1, 2) (-1, -2) (4, 1) (3, 2)
        (3, 0) (-2, -1) (-3, 4) (3, 0) (-2, 2) (-3, -8) (4, 3) (-1, 0)
        (3, 4) (-2, 3) (4, -2) (-10, 1) (-7, -4) (4, 3) (3, -2) (4, -1)
        (5, -2) (-4, -1) (-4, 2) (2, 4) (4, -4) (1, 7) (-3, -4) (-3, 0)
        (0, 2) (-1, -2) (-4, -3) (6, 2) (1, 2) (2, 0) (-7, -1) (-1, 2)
        (-3, -3) (3, 1) (2, 3) (0, -2) (-1, 2) (0, 1) (0, 2) (-3, 0)
        (-1, -2) (0, 1) (0, -1) (0, 1) (0, 0) (0, 1) (0, 1) (0, 0)
        (3, 1) (0, 1) (3, -3) (-1, 1) (1, 2) (-6, -2) (0, 0) (1, 0)
        (-1, 1) (4, -9) (-1, -3) (-3, 1) (-3, 1) (0, 2) (0, 4) (4, 3)
        (1, 2) (3, 2) (-2, 1) (-3, -1) (-3, 0) (-6, -1) (5, -1) (4, -1)
        (-2, 3) (-4, 1) (1, 5) (3, -3) (3, -1) (3, 1) (-3, -5) (-2, 0)
        (1, -3) (-5, 3) (0, 1) (6, 5) (-4, 0) (4, -4) (-1, 1) (-2, -1)
        (-4, -3) (1, 2) (0, 0) (-2, -4) (3, 1) (5, 6) (-2, -1) (-1, 1)
        (1, 0) (-1, 0) (1, 2) (-2, 0) (2, 0) (0, -1) (2, 2) (-4, -1)
        (1, 0) (1, 0) (-2, -2) (0, 4) (0, -1) (0, 1) (0, 1) (0, -1)
        (3, -9) (-2, -1) (-2, 5) (-3, -3) (2, -7) (-3, 1) (-8, 9) (12, 4)
        (-2, 3) (2, -3) (6, 1) (1, 4) (0, -2) (4, -2) (-2, -4) (-10, 4)
        (0, 5) (-1, -1) (-1, -2) (-1, -1) (-3, -1) (1, 0) (5, 2) (0, 0)
        (5, 2) (0, 1) (-1, 0) (-1, 1) (0, 2) (0, 2) (-4, -3) (0, -3)
        (0, 0) (2, 2) (-1, -3) (2, 1) (-3, 3) (-4, 0) (6, 3) (-3, -3)
        (1, 3) (2, 1) (1, 2) (-3, -3) (4, 3) (-4, -4) (3, -1) (-5, 0)
        (-5, -7) (-1, 4) (-1, 1) (5, 3) (-2, 1) (5, 6) (-2, -3) (2, -4)
        (-2, 4) (-1, -2) (-1, -2) (-1, -1) (2, 3) (0, 0) (0, -2) (1, 3)
        (9, 3) (-3, 3) (-1, 2) (5, -5) (2, -3) (-7, 0) (-6, 0) (1, 0)
        (-1, 0) (-1, 0) (3, -2) (-1, 3) (3, 3) (-3, -2) (-1, -1) (1, 0)
        (-1, 1) (-3, -3) (2, 4) (0, 0) (-4, 0) (9, 3) (-1, -3) (-2, 0)
        (2, 3) (5, 2) (-4, -1) (1, 3) (-4, -1) (-5, -3) (4, 1) (-1, 0)
        (-4, -2) (1, 0) (3, 1) (-4, 2) (-2, 0) (-4, -4) (4, 2) (6, 3)
        (-1, -3) (0, -1) (-1, 0) (-2, 0) (-1, 1) (7, 5) (0, -1) (-2, 0)
        (-3, -1) (1, 0) (-1, -1) (0, 1) (3, 3) (2, 2) (-1, -1) (-2, -1)
        (0, 0) (-1, -1) (-1, -1) (0, 0) (1, 2) (1, 1) (0, 0) (-1, -1)
        (0, 0) (0, 0) (0, 0) (0, 0) (-3, -3) (-7, 2) (1, -1) (6, 3)
        (0, 0) (0, 0) (0, 0) (0, 0) (0, 2) (2, 3) (-6, -4) (3, -1)
        (0, 0) (0, 0) (0, 0) (0, 0) (2, 5) (3, -4) (1, -4) (-6, 2)
        (0, 0) (0, 0) (0, 0) (0, 0) (0, 0) (1, 1) (2, 2) (-2, -2)
        (0, 0) (0, 0) (0, 0) (0, 0) (-1, -2) (0, 1) (1, 2) (0, -1)
        (0, 0) (0, 0) (0, 0) (0, 0) (1, -2) (0, -3) (2, 8) (0, -1)
        (0, 0) (0, 0) (0, 0) (0, 0) (0, 0) (0, 0) (0, 0) (0, 0)
        (0, 0) (0, 0) (0, 0) (0, 0) (0, 1) (1, 0) (0, -2) (0, 0);
    /// Mobility goes by the number of useful squares attacked.
    KNIGHT_MOBILITY:
        (-52, -37) (-25, -30) (-19, -9) (-10, 17) (-5, 16)
        (-3, 27) (3, 32) (6, 33) (8, 27);
    BISHOP_MOBILITY:
        (-54, -72) (-31, -32) (-21, -13) (-12, -5) (-10, 10) (-5, 14) (-4, 17)
        (-1, 21) (5, 25) (9, 24) (10, 20) (13, 35) (30, 23) (20, 42);
    ROOK_MOBILITY:
        (-34, -61) (-24, -61) (-7, -35) (-6, -4) (-3, -1) (-5, 16) (-1, 20) (3, 21)
        (3, 29) (5, 32) (8, 36) (3, 43) (2, 52) (12, 48) (16, 51);
    QUEEN_MOBILITY:
        (-26, -73) (-21, -61) (-13, -51) (-18, -48) (-15, -47) (-12, -51) (-11, -30)
        (-8, -18) (-6, -22) (-8, 3) (-4, 5) (-3, 11) (0, 17) (0, 18)
        (1, 19) (2, 27) (5, 15) (2, 27) (11, 30) (0, 37) (12, 30)
        (10, 15) (29, 36) (22, 37) (16, 36) (13, 39) (15, 43) (16, 46);
    /// The cases are knight, bishop, rook and queen, here and in the next four.
    PAIR: (3, 4) (18, 59) (-29, -11) (-9, -2);
    /// This counts each own pawn.
    WITH_PAWNS: (6, 6) (4, -1) (3, 3) (12, 6);
    /// This counts each step to the king.
    FROM_OWN_KING: (-3, -5) (-3, 3) (-4, 4) (-7, 18);
    FROM_THEIR_KING: (-4, 9) (-8, 8) (-5, 3) (-8, 1);
    /// The piece bears on the squares around the other king.
    KING_ATTACKER: (-7, 16) (-5, 10) (-3, -6) (-6, -6);
    /// A rook's file is half open or open, and then a queen's.
    OPEN_FILE: (12, 14) (23, 12) (4, -10) (-13, 19);
    /// No pawn can attack a knight, unguarded or guarded by a pawn, and then a bishop.
    OUTPOST: (12, -14) (19, 6) (3, -7) (17, 15);
    /// A knight or a bishop stands just behind a pawn.
    BEHIND_PAWN: (2, 8) (2, 15);
    /// This counts each own pawn on the bishop's shade, and again each that a pawn blocks.
    BISHOP_PAWNS: (0, -5) (0, -3);
    /// No pawn keeps the bishop from two central squares.
    LONG_DIAGONAL: (9, 14);
    /// The pawn behind another is isolated, or is not.
    DOUBLED: (-4, -32) (-4, -20);
    /// The pawn is on an open file, or is opposed. Each has four cases, from the edge.
    ISOLATED:
        (-15, 1) (-17, -6) (-6, -17) (-14, -6)
        (-4, -2) (6, -11) (-1, -10) (-23, 6);
    /// The pawn is on an open file, or is opposed.
    BACKWARD: (-6, -4) (-4, 2);
    /// The pawn stands beside another. The case is its rank, here and in the next ten.
    PHALANX:
        (0, 0) (2, 1) (6, 4) (6, 7) (9, 33) (39, 56) (55, 66) (0, 0);
    /// The pawn is guarded by another.
    SUPPORTED:
        (0, 0) (0, 0) (10, 13) (8, 4) (14, 20) (24, 55) (67, 63) (0, 0);
    /// A pawn of the opponent's stands in its way.
    BLOCKED:
        (0, 0) (11, 1) (6, 5) (0, 0) (-6, -5) (-11, -1) (0, 0) (0, 0);
    /// It is on an open file and has a neighbour to help it through.
    CANDIDATE:
        (0, 0) (1, -6) (1, 3) (6, 5) (-6, 3) (23, 15) (0, 0) (0, 0);
    PASSED:
        (0, 0) (-18, 17) (-11, 23) (-29, 50) (19, 42) (41, 49) (84, 71) (0, 0);
    /// The square ahead is occupied.
    PASSED_BLOCKED:
        (0, 0) (-22, -13) (-18, -2) (-8, 4) (-8, 2) (-19, -8) (-37, -33) (0, 0);
    /// The square ahead is empty and not attacked.
    PASSED_FREE:
        (0, 0) (-7, 14) (5, 1) (-8, 16) (-16, 32) (6, 42) (36, 121) (0, 0);
    /// The opponent neither holds nor attacks any square ahead.
    PASSED_CLEAR:
        (0, 0) (-16, 28) (-14, 23) (-32, 26) (-21, 40) (-21, 48) (0, 27) (0, 0);
    /// The square ahead is guarded.
    PASSED_ESCORTED:
        (0, 0) (2, -7) (12, -5) (20, 6) (2, 16) (31, 53) (42, 38) (0, 0);
    /// This counts each step from the king to the square ahead.
    PASSED_OWN_KING:
        (0, 0) (-8, 1) (0, -5) (5, -20) (6, -24) (0, -23) (-3, -20) (0, 0);
    PASSED_THEIR_KING:
        (0, 0) (8, -8) (-1, 0) (0, 13) (-9, 28) (-10, 46) (-7, 64) (0, 0);
    /// The case is the passed pawn's distance from the edge.
    PASSED_FILE: (-3, 16) (-6, 23) (-7, 28) (-7, -1);
    /// An own rook stands behind the passed pawn, or one of the opponent's.
    ROOK_BEHIND: (9, 29) (-1, -42);
    /// Only the king could catch the passed pawn, and it is too far.
    UNSTOPPABLE: (-1, 260);
    /// Each of the king's three files has a row, from the edge. The case is how far the nearest own
    /// pawn is ahead of the king: 0 to 4 ranks, or more.
    SHELTER:
        (2, -7) (7, -7) (-2, -1) (-4, -2) (-15, 12) (-6, 7)
        (10, 7) (7, 1) (1, -6) (-5, -9) (-7, -3) (-17, 13)
        (7, 6) (7, -3) (-1, 0) (-8, -6) (-10, -9) (-12, 8);
    /// This is the same for the opponent's pawns.
    STORM:
        (-4, 20) (11, 15) (-29, 1) (-1, -11) (-2, -6) (1, -10)
        (19, 21) (38, -14) (-16, -2) (-8, 1) (-10, 7) (-11, -5)
        (0, -7) (-34, 11) (-18, 7) (2, -1) (1, -2) (5, -1);
    /// An own pawn blocks the opponent's, at that distance.
    STORM_BLOCKED: (0, 0) (-14, -4) (-7, 5) (8, 2) (8, 2) (2, 2);
    /// A knight, bishop, rook or queen can give check.
    CHECK: (7, 6) (-3, 23) (11, -4) (-2, 22);
    /// It can do so without being taken. The first row is for a side without a queen, and the others
    /// are for 0, 1, 2 and more pieces that bear on the king.
    SAFE_CHECK:
        (89, -8) (20, 19) (46, 13) (30, 14)
        (53, 10) (7, 12) (36, -3) (6, 29)
        (38, 15) (9, 21) (58, 20) (20, 43)
        (63, 30) (21, 39) (66, 0) (47, 42)
        (54, 11) (30, 15) (59, 16) (52, 31);
    /// This counts each attacked and poorly guarded square beside the king, by the same five cases.
    WEAK_SQUARES: (5, -3) (-10, 6) (0, 4) (5, 9) (8, -9);
    /// The case grows with the pieces and attacks around the king, without a queen and then with one.
    KING_PRESSURE:
        (13, -18) (0, -18) (-15, -6) (-5, -10) (7, -16) (11, -12)
        (17, 5) (24, 7) (38, 2) (38, 2) (62, 5) (62, 5)
        (7, 9) (9, 3) (7, 30) (24, 13) (34, 27) (66, 10)
        (69, 10) (117, 6) (171, 16) (216, 20) (260, 25) (300, 30);
    /// The king has 0, 1, 2 or more squares to flee to, without a queen against it and then with one.
    FLIGHTS:
        (20, 0) (-1, -13) (0, -28) (-19, -24)
        (-1, 38) (1, 24) (1, 6) (0, 17);
    /// This counts each square on the open lines to the king, without a queen and with one.
    KING_EXPOSED: (1, 1) (-1, 7);
    /// A piece or a pawn is pinned to the king, or an own piece or pawn can uncover a check.
    PIN: (29, 63) (13, -7) (82, 59) (17, 4);
    /// The row is the cheapest attacker, from pawn to king, and the case is its guarded victim.
    THREAT:
        (-4, -3) (49, 52) (58, 48) (60, 36) (40, 24)
        (-1, 24) (27, 35) (28, 41) (69, 29) (44, 19)
        (5, 15) (14, 43) (16, 29) (41, 43) (52, 35)
        (-5, 23) (11, 12) (20, 4) (-5, 0) (54, 26)
        (-3, 21) (3, -2) (-2, 10) (6, -8) (15, 5)
        (4, 12) (21, 8) (6, -2) (7, -3) (0, 0);
    /// This is the same for a victim that is not guarded.
    THREAT_ON_LOOSE:
        (5, 11) (51, 44) (52, 65) (73, 44) (67, 40)
        (19, 46) (26, 23) (25, 31) (59, 15) (28, 40)
        (15, 50) (40, 40) (31, 28) (27, 34) (59, 35)
        (12, 62) (30, 36) (37, 41) (10, 20) (58, 20)
        (17, 33) (25, 22) (32, 25) (25, 17) (19, 16)
        (20, 62) (40, 22) (37, 27) (35, 16) (20, 18);
    /// A pawn can safely step forward to attack a piece.
    PUSH_THREAT: (17, 18);
    /// A knight, bishop or rook can safely move to attack the queen.
    QUEEN_CHASE: (6, 26) (14, 36) (12, -4);
    /// This counts each square that both sides attack and the opponent does not hold firmly.
    CONTESTED: (3, 1);
    /// The side may still castle.
    CASTLING: (14, 6);
    /// The side to move gets this.
    TEMPO: (12, 15);
}
