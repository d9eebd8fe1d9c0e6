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
    MATERIAL: (23, 139) (270, 412) (307, 440) (391, 749) (928, 1179) (0, 0);
    /// Each of those has eight cases, towards the wing of its own king.
    FILE:
        (-14, 0) (-22, 3) (-18, 4) (-13, -2) (-9, 16) (-6, 19) (4, 16) (-3, -1)
        (-17, 6) (-11, 20) (-18, 28) (-12, 34) (-14, 34) (-10, 22) (-12, 15) (-25, 8)
        (1, 9) (-8, 19) (-5, 28) (-8, 38) (-10, 44) (-13, 30) (-3, 15) (-15, 13)
        (-3, 25) (3, 22) (0, 25) (5, 20) (-3, 24) (-4, 28) (-22, 42) (-22, 20)
        (9, -19) (6, 0) (-6, 21) (-9, 44) (-13, 55) (-7, 23) (2, -3) (-6, -5)
        (15, -24) (30, -2) (-5, 8) (-15, 12) (-19, 16) (-1, 14) (28, -3) (16, -33);
    /// Each has eight cases, from its own back rank.
    RANK:
        (0, 0) (-14, 9) (-18, 1) (-12, 4) (-5, 28) (20, 44) (65, 12) (0, 0)
        (-24, -17) (-14, -3) (-12, 8) (0, 40) (-3, 43) (-26, 52) (-17, 44) (-53, 6)
        (-5, 3) (0, 7) (0, 20) (-9, 37) (-10, 34) (-11, 41) (-32, 35) (-50, 40)
        (-2, -3) (-16, 8) (-18, 18) (-20, 35) (-8, 45) (6, 40) (17, 40) (-29, 54)
        (2, -36) (-1, -23) (-9, 25) (-15, 58) (1, 38) (9, 27) (-19, 50) (10, 11)
        (-25, -30) (-3, -19) (-9, -7) (-41, 13) (-69, 27) (-16, 49) (-38, 24) (-24, -32);
    /// Each has a board, rank by rank, for what its file and rank do not tell.
    SQUARE:
        (0, 0) (0, 0) (0, 0) (0, 0) (0, 0) (0, 0) (0, 0) (0, 0)
        (1, 2) (1, -2) (-5, 6) (-6, 2) (-15, 3) (11, -3) (5, -5) (7, -3)
        (0, -10) (-1, 5) (-2, 4) (-4, 4) (-4, 1) (1, 3) (7, -7) (3, -1)
        (-2, 2) (0, 3) (5, -7) (6, 2) (5, -5) (-2, 0) (-7, 2) (-5, 4)
        (5, 6) (4, 0) (0, -1) (5, -11) (8, -8) (-10, 0) (-7, 6) (-5, 8)
        (-3, 3) (-3, -2) (1, -1) (-1, -2) (2, 0) (0, -2) (2, 4) (2, 0)
        (-1, -4) (-1, -3) (1, 0) (-1, 5) (4, 8) (0, 2) (0, 0) (-1, -7)
        (0, 0) (0, 0) (0, 0) (0, 0) (0, 0) (0, 0) (0, 0) (0, 0)
        (-2, 0) (2, -3) (5, -1) (-2, 1) (2, 2) (-4, -4) (-3, 5) (0, -1)
        (-4, 0) (1, -1) (-2, 0) (0, -5) (-1, 2) (-1, 2) (3, 1) (4, 2)
        (2, 2) (0, 2) (-4, 4) (2, -1) (0, 0) (-3, -7) (3, 0) (-1, 1)
        (3, 3) (-3, 2) (5, -2) (-7, 0) (-7, -2) (3, 2) (1, -1) (5, -1)
        (1, -2) (-3, 0) (-3, 4) (2, 4) (4, -6) (2, 4) (-1, -4) (-3, 0)
        (2, 2) (0, -1) (-5, -4) (3, 1) (3, 3) (2, 2) (-4, -2) (-2, -1)
        (-2, -1) (2, 2) (3, 0) (0, -1) (-2, 0) (1, 1) (0, 1) (-3, -1)
        (-1, -2) (0, 1) (0, -1) (0, 1) (0, 0) (0, 1) (0, 1) (0, 0)
        (2, -2) (-1, 1) (3, -3) (-1, 3) (2, 1) (-8, -1) (0, 0) (3, 1)
        (2, 2) (5, -6) (-3, -1) (-3, 0) (-5, 0) (0, 2) (0, 2) (3, 1)
        (1, 0) (3, 2) (-5, -3) (-3, -1) (1, 1) (-3, -2) (2, 1) (3, 1)
        (-4, 2) (-4, 0) (1, 5) (3, -3) (0, -1) (8, 2) (-4, -3) (-1, -1)
        (0, -3) (-4, 3) (0, 2) (3, 4) (-2, 0) (0, -3) (3, -2) (0, 0)
        (-1, 1) (3, 2) (0, 1) (0, -4) (1, -1) (3, 1) (-2, 0) (-5, 0)
        (-1, -1) (-3, 0) (5, 2) (-1, 0) (1, 0) (0, -1) (1, 2) (-3, -1)
        (0, 1) (0, -1) (-2, -2) (0, 2) (1, 1) (-1, 1) (-1, 0) (1, -1)
        (2, -7) (-4, -2) (-2, 6) (-2, -1) (4, -7) (-2, -1) (-6, 7) (9, 3)
        (0, 0) (-1, 0) (6, 1) (1, 2) (0, 0) (3, -2) (-2, -2) (-7, 1)
        (0, 2) (-2, -1) (-2, -3) (0, 0) (-3, 0) (1, 1) (3, 0) (2, 0)
        (3, 2) (2, 0) (-1, 1) (-1, 1) (-1, 2) (-2, 0) (-1, -2) (0, -3)
        (-3, 1) (6, 1) (-2, -4) (2, 1) (-4, 2) (-2, 1) (4, 2) (-2, -3)
        (2, 5) (1, -1) (-1, -1) (-5, -4) (4, 2) (-1, -2) (2, 1) (-3, 1)
        (-4, -4) (-1, 5) (2, 2) (4, 1) (-3, -1) (2, 2) (0, -1) (0, -2)
        (-1, 2) (-1, -2) (-1, -3) (0, 0) (1, 3) (1, 1) (0, -2) (0, 3)
        (11, 3) (-5, 3) (-2, 1) (4, -5) (-1, -3) (-6, 0) (-4, 0) (1, 0)
        (-2, -1) (-1, 0) (6, -1) (0, 4) (2, 1) (-4, -3) (-4, -1) (2, 1)
        (-1, 0) (1, -3) (-1, 2) (-2, 0) (-4, -1) (4, 4) (1, -1) (0, -1)
        (-1, 1) (3, 1) (-1, 1) (0, 1) (-2, -1) (-5, -3) (3, 0) (2, 1)
        (-3, -2) (-2, -1) (5, 1) (-2, 1) (-1, 0) (2, -2) (2, 2) (-1, 1)
        (1, -1) (0, -1) (-4, -1) (0, 0) (2, 2) (4, 2) (0, 0) (-2, 0)
        (-5, 0) (2, 0) (-4, -2) (0, 1) (4, 2) (2, 1) (0, 0) (0, 0)
        (0, 0) (0, 1) (0, 0) (0, -1) (0, 0) (1, 1) (1, 1) (-1, -1)
        (0, 0) (0, 0) (0, 0) (0, 0) (-4, -5) (-6, 2) (4, -2) (5, 5)
        (0, 0) (0, 0) (0, 0) (0, 0) (5, -1) (-1, 1) (-6, -2) (1, 2)
        (0, 0) (0, 0) (0, 0) (0, 0) (-1, 6) (5, -4) (-1, -4) (-3, 3)
        (0, 0) (0, 0) (0, 0) (0, 0) (0, 0) (0, -1) (1, 3) (-2, -1)
        (0, 0) (0, 0) (0, 0) (0, 0) (-1, 0) (1, 1) (1, 1) (0, -2)
        (0, 0) (0, 0) (0, 0) (0, 0) (0, -1) (0, -1) (0, 2) (0, -1)
        (0, 0) (0, 0) (0, 0) (0, 0) (0, -1) (1, 1) (0, 1) (0, -1)
        (0, 0) (0, 0) (0, 0) (0, 0) (1, 1) (1, 1) (1, 1) (-1, -3);
    /// Mobility goes by the number of useful squares attacked.
    KNIGHT_MOBILITY:
        (-62, -23) (-30, -33) (-25, 1) (-18, 24) (-11, 26)
        (-8, 35) (-2, 41) (3, 44) (6, 41);
    BISHOP_MOBILITY:
        (-58, -71) (-36, -59) (-25, -4) (-18, 8) (-14, 19) (-10, 25) (-8, 27)
        (-6, 34) (1, 37) (4, 36) (10, 28) (9, 40) (41, 29) (10, 42);
    ROOK_MOBILITY:
        (-63, -77) (-29, -68) (-10, -39) (-8, -1) (-4, 1) (-5, 16) (-3, 27) (1, 29)
        (2, 35) (4, 38) (6, 43) (6, 51) (-3, 60) (9, 57) (14, 58);
    QUEEN_MOBILITY:
        (-28, -73) (-20, -61) (-18, -53) (-22, -51) (-17, -63) (-14, -67) (-13, -24)
        (-10, -10) (-9, -12) (-9, 9) (-6, 9) (-5, 21) (-5, 33) (-2, 25)
        (-1, 30) (-1, 37) (5, 20) (-1, 44) (15, 30) (1, 44) (6, 37)
        (17, 9) (35, 28) (27, 26) (23, 31) (13, 33) (13, 40) (14, 42);
    /// The cases are knight, bishop, rook and queen, here and in the next four.
    PAIR: (7, -15) (12, 61) (-31, -27) (-24, -6);
    /// This counts each own pawn.
    WITH_PAWNS: (11, 4) (8, -5) (11, 2) (9, 14);
    /// This counts each step to the king.
    FROM_OWN_KING: (-3, -6) (-3, 0) (-3, 2) (-6, 14);
    FROM_THEIR_KING: (-4, 4) (-6, 5) (-5, 2) (-6, 0);
    /// The piece bears on the squares around the other king.
    KING_ATTACKER: (-5, 7) (-4, 4) (-5, -6) (-3, -14);
    /// A rook's file is half open or open, and then a queen's.
    OPEN_FILE: (12, 11) (23, 8) (4, -13) (-16, 21);
    /// No pawn can attack a knight, unguarded or guarded by a pawn, and then a bishop.
    OUTPOST: (13, -22) (24, -4) (11, -15) (18, 10);
    /// A knight or a bishop stands just behind a pawn.
    BEHIND_PAWN: (2, 10) (3, 15);
    /// This counts each own pawn on the bishop's shade, and again each that a pawn blocks.
    BISHOP_PAWNS: (0, -5) (1, -8);
    /// No pawn keeps the bishop from two central squares.
    LONG_DIAGONAL: (10, 15);
    /// The pawn behind another is isolated, or is not.
    DOUBLED: (-6, -25) (-2, -21);
    /// The pawn is on an open file, or is opposed. Each has four cases, from the edge.
    ISOLATED:
        (-16, 5) (-14, -10) (-6, -17) (-13, -7)
        (-5, 2) (13, -24) (-1, -13) (-14, -1);
    /// The pawn is on an open file, or is opposed.
    BACKWARD: (-8, -6) (-4, 0);
    /// The pawn stands beside another. The case is its rank, here and in the next ten.
    PHALANX:
        (0, 0) (2, 4) (4, 3) (6, 8) (10, 30) (41, 51) (42, 51) (0, 0);
    /// The pawn is guarded by another.
    SUPPORTED:
        (0, 0) (0, 0) (10, 16) (7, 6) (16, 22) (36, 39) (88, 76) (0, 0);
    /// A pawn of the opponent's stands in its way.
    BLOCKED:
        (0, 0) (8, 9) (5, 8) (0, 0) (-5, -8) (-8, -9) (0, 0) (0, 0);
    /// It is on an open file and has a neighbour to help it through.
    CANDIDATE:
        (0, 0) (3, -7) (1, 4) (7, 6) (-2, -4) (35, 26) (0, 0) (0, 0);
    PASSED:
        (0, 0) (-40, 26) (-19, 21) (-39, 60) (24, 37) (43, 60) (105, 57) (0, 0);
    /// The square ahead is occupied.
    PASSED_BLOCKED:
        (0, 0) (-30, -12) (-11, 0) (-8, 0) (-9, 3) (-12, -14) (-56, -31) (0, 0);
    /// The square ahead is empty and not attacked.
    PASSED_FREE:
        (0, 0) (-2, 8) (4, -1) (1, 4) (-2, 22) (30, 23) (29, 115) (0, 0);
    /// The opponent neither holds nor attacks any square ahead.
    PASSED_CLEAR:
        (0, 0) (-56, 34) (-46, 41) (-55, 38) (-40, 52) (-22, 61) (0, 61) (0, 0);
    /// The square ahead is guarded.
    PASSED_ESCORTED:
        (0, 0) (2, -12) (12, 1) (18, 10) (8, 21) (15, 62) (69, 64) (0, 0);
    /// This counts each step from the king to the square ahead.
    PASSED_OWN_KING:
        (0, 0) (0, -1) (-2, -6) (11, -22) (4, -25) (0, -27) (-3, -17) (0, 0);
    PASSED_THEIR_KING:
        (0, 0) (9, -8) (4, 0) (-2, 15) (-5, 30) (-6, 46) (-12, 66) (0, 0);
    /// The case is the passed pawn's distance from the edge.
    PASSED_FILE: (-10, 21) (-7, 29) (-6, 25) (-12, 1);
    /// An own rook stands behind the passed pawn, or one of the opponent's.
    ROOK_BEHIND: (4, 30) (4, -58);
    /// Only the king could catch the passed pawn, and it is too far.
    UNSTOPPABLE: (-1, 280);
    /// Each of the king's three files has a row, from the edge. The case is how far the nearest own
    /// pawn is ahead of the king: 0 to 4 ranks, or more.
    SHELTER:
        (-6, -5) (5, -6) (1, 0) (-3, -4) (-8, 3) (-8, 9)
        (11, 4) (6, 1) (0, -1) (-3, -10) (-5, -16) (-16, 16)
        (3, 9) (4, -1) (0, 3) (-4, -8) (-3, -21) (-12, 11);
    /// This is the same for the opponent's pawns.
    STORM:
        (-22, 25) (33, -4) (-23, 1) (-8, -5) (-5, -7) (0, -8)
        (29, 34) (32, -19) (-15, -2) (-7, 0) (-12, 4) (-12, -6)
        (-1, -6) (-56, 35) (-14, 3) (0, -2) (7, -9) (8, -5);
    /// An own pawn blocks the opponent's, at that distance.
    STORM_BLOCKED: (0, 0) (-32, -2) (-1, 2) (13, -3) (5, 2) (0, 8);
    /// A knight, bishop, rook or queen can give check.
    CHECK: (7, 7) (0, 25) (15, -7) (1, 13);
    /// It can do so without being taken. The first row is for a side without a queen, and the others
    /// are for 0, 1, 2 and more pieces that bear on the king.
    SAFE_CHECK:
        (107, -16) (25, 14) (48, 11) (30, 14)
        (54, 13) (4, 7) (29, -12) (5, 45)
        (37, 28) (6, 36) (59, 27) (17, 53)
        (62, 65) (25, 50) (82, 1) (44, 60)
        (59, 19) (20, 14) (65, 16) (65, 48);
    /// This counts each attacked and poorly guarded square beside the king, by the same five cases.
    WEAK_SQUARES: (9, -5) (-10, -11) (0, 3) (2, 12) (6, 5);
    /// The case grows with the pieces and attacks around the king, without a queen and then with one.
    KING_PRESSURE:
        (15, -25) (1, -24) (-11, -10) (-4, -16) (18, -24) (12, -23)
        (16, 11) (30, 14) (42, 4) (37, 1) (62, 5) (62, 5)
        (7, 10) (9, 7) (9, 28) (21, 24) (27, 36) (61, 25)
        (58, 21) (115, 3) (166, 13) (215, 20) (260, 25) (300, 30);
    /// The king has 0, 1, 2 or more squares to flee to, without a queen against it and then with one.
    FLIGHTS:
        (14, -1) (12, -22) (8, -37) (-6, -38)
        (-5, 70) (-2, 36) (-1, 12) (-2, 12);
    /// This counts each square on the open lines to the king, without a queen and with one.
    KING_EXPOSED: (0, 1) (-1, 7);
    /// A piece or a pawn is pinned to the king, or an own piece or pawn can uncover a check.
    PIN: (28, 75) (10, -10) (101, 76) (18, 2);
    /// The row is the cheapest attacker, from pawn to king, and the case is its guarded victim.
    THREAT:
        (-5, -3) (47, 60) (54, 63) (60, 31) (41, 24)
        (-1, 28) (15, 45) (25, 51) (72, 30) (48, 24)
        (6, 15) (16, 48) (11, 35) (35, 73) (58, 53)
        (-3, 25) (11, 17) (19, 13) (-1, -2) (54, 40)
        (-3, 19) (2, -1) (1, 18) (5, -13) (19, 10)
        (-8, 17) (0, 16) (11, -3) (12, -1) (0, 0);
    /// This is the same for a victim that is not guarded.
    THREAT_ON_LOOSE:
        (8, 6) (51, 46) (46, 72) (80, 43) (51, 26)
        (17, 52) (17, 8) (26, 20) (71, 6) (28, 49)
        (15, 51) (43, 39) (28, 18) (21, 34) (60, 29)
        (14, 64) (33, 43) (43, 46) (1, 26) (56, 18)
        (16, 33) (26, 28) (40, 35) (30, 10) (26, 16)
        (12, 69) (42, 35) (63, 34) (49, 7) (20, 18);
    /// A pawn can safely step forward to attack a piece.
    PUSH_THREAT: (14, 19);
    /// A knight, bishop or rook can safely move to attack the queen.
    QUEEN_CHASE: (6, 16) (12, 26) (10, 4);
    /// This counts each square that both sides attack and the opponent does not hold firmly.
    CONTESTED: (3, 2);
    /// The side may still castle.
    CASTLING: (19, -5);
    /// The side to move gets this.
    TEMPO: (12, 16);
}
