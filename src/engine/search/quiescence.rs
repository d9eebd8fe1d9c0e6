//! Past the search's depth, captures are played out so that no exchange is judged half done.

use shakmaty::Position as _;

use super::{
    exchange::{gain, wins_at_least},
    node::Node,
    picker::{is_quiet, list_forcing, take_best},
    table::{Bound, Entry, ShortMove},
    walk::{DRAW, MAX_PLY, Walk, faded, mated_at},
};
use crate::engine::score::MATE_BOUND;

/// What a capture may bring beyond its victim.
const POSITIONAL_MARGIN: i32 = 160;
/// After this many moves, only recaptures are tried.
const MOST_MOVES: usize = 3;

impl Walk<'_> {
    pub fn quiesce(&mut self, node: &Node, ply: usize, mut alpha: i32, beta: i32) -> i32 {
        self.frames[ply].line.clear();
        if self.stopped || self.is_draw(node, ply) {
            return DRAW;
        }
        if ply >= MAX_PLY {
            return self.evaluate(node);
        }
        let entry = self.memory.table.probe(node.key, ply);
        if let Some(entry) = entry.filter(|entry| beta == alpha + 1 && entry.settles(beta)) {
            return entry.value;
        }

        let (eval, standing) = match entry {
            _ if node.in_check => (0, mated_at(ply)),
            Some(entry) => (entry.eval, faded(entry.estimate(), node)),
            // A lone king is often stalemated, and has few moves to count.
            None if !node.chess.us().more_than_one() && node.chess.is_stalemate() => return DRAW,
            None => {
                let eval = self.evaluate(node);
                (eval, faded(eval, node))
            }
        };
        let mut found = Entry { value: standing, eval, bound: Bound::Upper, ..Entry::default() };
        if standing < beta {
            alpha = alpha.max(standing);
            list_forcing(node, &mut self.frames[ply].untried);
        }

        let mut tried = 0;
        while found.value < beta
            && let Some((mv, _)) = take_best(&mut self.frames[ply].untried)
        {
            self.memory.table.prefetch(node.likely_key_after(mv));
            if found.value > -MATE_BOUND {
                let hope = standing + gain(mv) + POSITIONAL_MARGIN;
                if !node.in_check && hope <= alpha {
                    found.value = found.value.max(hope);
                    break;
                }
                if is_quiet(mv)
                    || (tried >= MOST_MOVES && self.last_square(ply) != Some(mv.to()))
                    || self.overlooks(node, ply, mv)
                    || !wins_at_least(&node.chess, mv, 0)
                {
                    continue;
                }
            }
            tried += 1;
            self.enter(node, ply, Some(mv));
            let value = -self.quiesce(&node.after(mv), ply + 1, -beta, -alpha);
            self.leave();
            if self.stopped {
                return DRAW;
            }
            found.value = found.value.max(value);
            if value > alpha {
                alpha = value;
                found.best = ShortMove::new(mv);
            }
        }
        if found.value >= beta {
            found.bound = Bound::Lower;
        }
        self.memory.table.store(node.key, ply, found);
        found.value
    }
}
