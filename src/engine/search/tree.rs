//! Alpha-beta below the root: which moves get how deep a look.

use shakmaty::Move;

use super::{
    exchange::wins_at_least,
    node::Node,
    picker::{Picker, is_quiet},
    table::{Bound, Entry, ShortMove},
    walk::{DRAW, INFINITY, MAX_PLY, Walk, faded, mated_at},
};
use crate::engine::score::MATE_BOUND;

/// One question to the search: the value of a position, if it lies between `alpha` and `beta`.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub ply: usize,
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    /// A value of `beta` or more is expected.
    pub expects_cut: bool,
    /// The question is about the other moves.
    pub excluded: Option<Move>,
}

impl Query {
    /// On the principal variation the value itself is wanted, not just a bound.
    fn is_principal(self) -> bool {
        self.beta > self.alpha + 1
    }

    /// The same question after a move.
    pub fn child(self, depth: i32) -> Self {
        let expects_cut = !self.is_principal() && !self.expects_cut;
        let (alpha, beta) = (-self.beta, -self.alpha);
        Self { ply: self.ply + 1, depth, alpha, beta, expects_cut, excluded: None }
    }

    /// Asks only whether the value reaches `beta`.
    fn reaches(self, beta: i32) -> Self {
        Self { alpha: beta - 1, beta, ..self }
    }
}

/// What the mover can expect before any move is searched.
#[derive(Clone, Copy)]
struct Outlook {
    /// The static evaluation, as the table keeps it.
    eval: i32,
    estimate: i32,
    /// Better than at the mover's last turn.
    improving: bool,
}

impl Walk<'_> {
    pub fn search(&mut self, node: &Node, mut query: Query) -> i32 {
        let Query { ply, alpha, beta, .. } = query;
        if query.depth <= 0 || ply >= MAX_PLY {
            return self.quiesce(node, ply, alpha, beta);
        }
        self.frames[ply].line.clear();
        if self.stopped || self.is_draw(node, ply) {
            return DRAW;
        }
        // A shorter mate than any from here is known already.
        if mated_at(ply) >= beta || -mated_at(ply + 1) <= alpha {
            return mated_at(ply).max(alpha.min(-mated_at(ply + 1)));
        }

        let entry = self.memory.table.probe(node.key, ply);
        let may_prune = !query.is_principal() && query.excluded.is_none();
        if let Some(entry) = entry
            && may_prune
            && entry.depth >= query.depth
            && entry.settles(beta)
            && !node.nears_fifty_moves()
        {
            return entry.value;
        }
        let outlook = self.outlook(node, ply, entry);
        if may_prune
            && !node.in_check
            && self.limits.is_selective()
            && let Some(value) = self.prune_node(node, query, outlook)
        {
            return value;
        }
        // With no move to try first, a shallower search finds one for the next time.
        let unguided = !entry.is_some_and(|entry| entry.best.is_some());
        if query.depth >= 4 && unguided && self.limits.is_selective() {
            query.depth -= 1;
        }
        self.search_moves(node, query, entry.unwrap_or_default(), outlook)
    }

    fn outlook(&mut self, node: &Node, ply: usize, entry: Option<Entry>) -> Outlook {
        self.frames[ply + 1].killer = ShortMove::default();
        if node.in_check {
            self.frames[ply].eval = None;
            return Outlook { eval: 0, estimate: -INFINITY, improving: false };
        }
        let eval = entry.map_or_else(|| self.evaluate(node), |entry| entry.eval);
        self.frames[ply].eval = Some(eval);
        let before = ply.checked_sub(2).and_then(|ply| self.frames[ply].eval);
        let estimate = faded(entry.map_or(eval, |entry| entry.estimate()), node);
        Outlook { eval, estimate, improving: before.is_none_or(|before| eval > before) }
    }

    /// A value, if the position is so good or so bad that its moves need no search.
    fn prune_node(&mut self, node: &Node, query: Query, outlook: Outlook) -> Option<i32> {
        let Query { ply, depth, alpha, beta, .. } = query;
        let Outlook { estimate, improving, .. } = outlook;
        if beta.abs() >= MATE_BOUND {
            return None;
        }
        // Reverse futility: far enough ahead that the few plies left will not undo it.
        if depth <= 7 && estimate - 70 * (depth - i32::from(improving)) - 10 >= beta {
            return Some((estimate + beta) / 2);
        }
        // Razoring: so far behind that only a capture could help.
        if depth <= 3 && estimate + 150 + 170 * depth <= alpha {
            return Some(self.quiesce(node, ply, alpha, beta)).filter(|value| *value <= alpha);
        }
        // Null move: still ahead after letting the opponent move twice.
        if depth >= 3 && estimate >= beta && node.has_pieces() && self.frames[ply].came_by.is_some()
        {
            let passed = node.after_passing()?;
            let reduction = 4 + depth / 4 + ((estimate - beta) / 180).min(3);
            self.enter(node, ply, None);
            let value = -self.search(&passed, query.child(depth - reduction));
            self.leave();
            return (value >= beta).then_some(if value >= MATE_BOUND { beta } else { value });
        }
        None
    }

    fn search_moves(
        &mut self,
        node: &Node,
        mut query: Query,
        known: Entry,
        outlook: Outlook,
    ) -> i32 {
        let Query { ply, depth, beta, excluded, .. } = query;
        let principal = query.is_principal();
        let singular = match self.singular_extension(node, query, known) {
            Ok(plies) => plies,
            Err(value) => return value,
        };
        let context = self.context(node, ply);
        let mut picker = Picker::new(known.best, self.frames[ply].killer, context);
        let mut found = Entry {
            value: -INFINITY,
            eval: outlook.eval,
            depth,
            bound: Bound::Upper,
            ..Entry::default()
        };
        let mut count = 0;
        self.frames[ply].tried_quiets.clear();

        while let Some(mv) = picker.next(node, &self.memory.history, &mut self.frames[ply].untried)
        {
            if Some(mv) == excluded {
                continue;
            }
            count += 1;
            self.memory.table.prefetch(node.likely_key_after(mv));
            let quiet = is_quiet(mv);
            let merit = if quiet { self.memory.history.merit(context, mv) } else { 0 };
            let mut reduction = late_move_reduction(depth, count) - merit / 8192;
            if found.value > -MATE_BOUND && self.overlooks(node, ply, mv) {
                continue;
            }
            if found.value > -MATE_BOUND && self.limits.is_selective() {
                if quiet && node.has_pieces() && quiets_are_futile(query, outlook, count, reduction)
                {
                    picker.skip_quiets(&mut self.frames[ply].untried);
                    continue;
                }
                let affordable = if quiet { 45 * (depth - reduction).max(1) } else { 95 * depth };
                if depth <= 8 && !wins_at_least(&node.chess, mv, -affordable) {
                    continue;
                }
            }

            let child = node.after(mv);
            let extension = if ShortMove::new(mv) == known.best { singular } else { 0 };
            let checks = child.in_check && (depth <= 2 || !node.has_pieces());
            let extension = extension.max(i32::from(checks && self.may_extend(ply)));
            reduction += i32::from(!outlook.improving) + i32::from(query.expects_cut)
                - i32::from(principal)
                - i32::from(child.in_check)
                - i32::from(!quiet);
            let reduction = (count > 1).then_some(if depth >= 3 { reduction } else { 0 });
            self.enter(node, ply, Some(mv));
            let value = self.search_child(&child, query, depth - 1 + extension, reduction);
            self.leave();
            if self.stopped {
                return DRAW;
            }

            found.value = found.value.max(value);
            if value > query.alpha {
                found.best = ShortMove::new(mv);
                if principal {
                    self.extend_line(ply, mv);
                }
                if value >= beta {
                    found.bound = Bound::Lower;
                    self.learn_from_cut(node, query, mv);
                    break;
                }
                found.bound = Bound::Exact;
                query.alpha = value;
            }
            if quiet {
                self.frames[ply].tried_quiets.push(mv);
            }
        }

        match excluded {
            Some(_) if count == 0 => query.alpha,
            Some(_) => found.value,
            None if count == 0 && node.in_check => mated_at(ply),
            None if count == 0 => DRAW,
            None => {
                self.memory.table.store(node.key, ply, found);
                found.value
            }
        }
    }

    /// The first move, which has no `reduction`, gets the full window. Each later one must first
    /// show that it is better, in a narrow search that may be shallower too.
    pub fn search_child(
        &mut self,
        child: &Node,
        query: Query,
        depth: i32,
        reduction: Option<i32>,
    ) -> i32 {
        if let Some(reduction) = reduction {
            let narrow = query.reaches(query.alpha + 1);
            let reduced = (depth - reduction.max(0)).max(1);
            if reduced < depth && self.limits.is_selective() {
                let value =
                    -self.search(child, Query { expects_cut: true, ..narrow.child(reduced) });
                if value <= query.alpha {
                    return value;
                }
            }
            let value = -self.search(child, narrow.child(depth));
            if value <= query.alpha || !query.is_principal() {
                return value;
            }
        }
        -self.search(child, query.child(depth))
    }

    /// One more ply for the table's move if no other comes close to it. If another reaches `beta`
    /// as well, the error is a value for the whole position.
    fn singular_extension(&mut self, node: &Node, query: Query, known: Entry) -> Result<i32, i32> {
        let trusted = known.depth >= query.depth - 3
            && known.bound != Bound::Upper
            && known.value.abs() < MATE_BOUND;
        if query.depth < 7 || !trusted || query.excluded.is_some() || !self.may_extend(query.ply) {
            return Ok(0);
        }
        let Some(mv) = known.best.find(&node.chess) else { return Ok(0) };
        let bar = known.value - 2 * query.depth;
        let others =
            Query { depth: (query.depth - 1) / 2, excluded: Some(mv), ..query.reaches(bar) };
        match self.search(node, others) {
            value if value < bar => Ok(1),
            _ if bar >= query.beta && self.limits.is_selective() => Err(bar),
            _ => Ok(0),
        }
    }

    fn may_extend(&self, ply: usize) -> bool {
        (ply as i32) < 2 * self.root_depth
    }

    fn learn_from_cut(&mut self, node: &Node, query: Query, mv: Move) {
        if !is_quiet(mv) {
            return;
        }
        let context = self.context(node, query.ply);
        let bonus = (200 * query.depth - 100).min(1800);
        let frame = &mut self.frames[query.ply];
        frame.killer = ShortMove::new(mv);
        self.memory.history.reward(context, mv, bonus);
        for failed in &frame.tried_quiets {
            self.memory.history.reward(context, *failed, -bonus);
        }
    }
}

/// Near the leaves, quiet moves are dropped once many have failed or the mover is far behind.
fn quiets_are_futile(query: Query, outlook: Outlook, count: i32, reduction: i32) -> bool {
    let enough = (4 + query.depth * query.depth) / (2 - i32::from(outlook.improving));
    let depth = (query.depth - reduction).max(0);
    let in_check = outlook.estimate == -INFINITY;
    !in_check && (count > enough || (depth <= 6 && outlook.eval + 90 + 85 * depth <= query.alpha))
}

/// In plies. It grows with the logarithms of the depth and of the move's place in the order.
pub(super) fn late_move_reduction(depth: i32, count: i32) -> i32 {
    // Sixteen times the binary logarithm, straight between the powers of two.
    let log = |n: i32| 16 * n.ilog2() as i32 + ((16 * n) >> n.ilog2()) - 16;
    (900 + log(depth.max(1)) * log(count.max(1))) / 1200
}
