//! This is the principal variation search below the root.

use shakmaty::Move;

use super::{
    exchange::is_quiet,
    handicap::Handicap,
    limits::Limits,
    memory::ThreadMemory,
    node::Node,
    picker::MovePicker,
    progress::SearchProgress,
    pruning::{Candidate, Outlook, PLY, late_move_reduction},
    query::SearchQuery,
    quiescence::Quiescence,
    stack::{MAX_PLY, Stack},
    transposition::{Bound, ShortMove, TableEntry, TranspositionTable},
};
use crate::engine::score::{DRAW, INFINITY, MATE_BOUND, mated_at};

pub(super) struct AlphaBeta<'a> {
    table: &'a TranspositionTable,
    memory: &'a mut ThreadMemory,
    stack: Stack,
    progress: SearchProgress<'a>,
    handicap: Handicap,
    is_selective: bool,
    root_depth: i32,
}

/// This is how the transposition table's move compares with the others.
enum Singularity {
    /// It is searched this many plies deeper: more if no other move comes close to it, and fewer
    /// if others are likely to do as well.
    Extension(i32),
    /// Another move reaches `beta` as well, so the position has at least this value.
    MultiCut(i32),
}

impl<'a> AlphaBeta<'a> {
    pub fn new(
        table: &'a TranspositionTable,
        memory: &'a mut ThreadMemory,
        stack: Stack,
        progress: SearchProgress<'a>,
        limits: &Limits,
    ) -> Self {
        let (handicap, is_selective) = (limits.handicap, limits.is_selective());
        Self { table, memory, stack, progress, handicap, is_selective, root_depth: 0 }
    }

    pub fn progress(&self) -> &SearchProgress<'a> {
        &self.progress
    }

    pub fn hash_full(&self) -> usize {
        self.table.permille_full()
    }

    /// Returns the root's static evaluation, and keeps it for the plies below to compare with.
    pub fn evaluate_root(&mut self, root: &Node) -> i32 {
        let eval = self.memory.evaluator.evaluate(&root.chess);
        self.stack[0].eval = if root.in_check { None } else { Some(eval) };
        self.stack[0].context = self.stack.move_context(root, 0);
        eval
    }

    /// Returns the value of the root's move with that place in the order, counted from 0.
    pub fn search_root_move(
        &mut self,
        root: &Node,
        mv: Move,
        place: usize,
        query: SearchQuery,
    ) -> i32 {
        self.root_depth = query.depth;
        let child = root.after(mv);
        let reduction = match place {
            0 => None,
            _ if is_quiet(mv) => Some(late_move_reduction(query.depth, place as i32 + 1) / PLY - 1),
            _ => Some(0),
        };
        let depth = query.depth - i32::from(!child.in_check);
        self.enter(root, 0, Some(mv));
        let value = self.search_child(&child, query, depth, reduction);
        self.stack.pop();
        value
    }

    /// Returns the principal variation that follows the root's move that was searched last.
    pub fn pv_after_root_move(&self) -> &[Move] {
        &self.stack[1].pv
    }

    #[inline]
    fn enter(&mut self, node: &Node, ply: usize, mv: Option<Move>) {
        self.stack.push(node, ply, mv);
        self.progress.count_node(ply + 1);
    }

    fn search(&mut self, node: &Node, mut query: SearchQuery) -> i32 {
        let SearchQuery { ply, alpha, beta, .. } = query;
        if query.depth <= 0 || ply >= MAX_PLY {
            return self.quiesce(node, query);
        }
        self.stack[ply].pv.clear();
        if self.progress.is_stopped() || self.stack.is_draw(node, ply) {
            return DRAW;
        }
        // A shorter mate than any from here is known already.
        if mated_at(ply) >= beta || -mated_at(ply + 1) <= alpha {
            return mated_at(ply).max(alpha.min(-mated_at(ply + 1)));
        }

        let entry = self.table.probe(node.key, ply);
        let may_prune = !query.is_pv_node() && query.excluded.is_none();
        if let Some(entry) = entry
            && may_prune
            && entry.depth >= query.depth
            && entry.settles(beta)
            && !node.nears_fifty_moves()
        {
            return entry.value;
        }
        self.stack[ply + 1].killer = ShortMove::default();
        let outlook = self.outlook(node, ply, entry);
        if may_prune
            && !node.in_check
            && self.is_selective
            && let Some(value) = self.prune_node(node, query, outlook)
        {
            return value;
        }
        // With no move to try first, a shallower search finds one for the next time.
        let has_table_move = entry.is_some_and(|entry| entry.best.is_some());
        if query.depth >= 4 && !has_table_move && self.is_selective {
            query.depth -= 1;
        }
        self.search_moves(node, query, entry.unwrap_or_default(), outlook)
    }

    #[inline]
    fn quiesce(&mut self, node: &Node, query: SearchQuery) -> i32 {
        let Self { table, memory, stack, progress, handicap, .. } = self;
        let mut quiescence = Quiescence::new(table, memory, stack, progress, handicap);
        quiescence.search(node, query.ply, query.alpha, query.beta)
    }

    fn outlook(&mut self, node: &Node, ply: usize, entry: Option<TableEntry>) -> Outlook {
        if node.in_check {
            self.stack[ply].eval = None;
            return Outlook::default();
        }
        let raw_eval = match entry {
            Some(entry) => entry.eval,
            None => self.memory.evaluator.evaluate(&node.chess),
        };
        let eval = self.memory.corrections.correct(node, raw_eval);
        let estimate = entry.map_or(eval, |entry| entry.estimate(eval));
        self.stack[ply].eval = Some(eval);
        let at_last_turn = ply.checked_sub(2).and_then(|ply| self.stack[ply].eval);
        let improving = at_last_turn.is_none_or(|earlier| eval > earlier);
        Outlook { raw_eval, eval, estimate, improving }
    }

    /// Returns a value if the position is so good or so bad that its moves need no search.
    fn prune_node(&mut self, node: &Node, query: SearchQuery, outlook: Outlook) -> Option<i32> {
        let SearchQuery { ply, depth, alpha, beta, .. } = query;
        if beta.abs() >= MATE_BOUND {
            return None;
        }
        if outlook.is_far_ahead(query) {
            return Some((outlook.estimate + beta) / 2);
        }
        if outlook.is_far_behind(query) {
            let value = self.quiesce(node, query);
            return if value <= alpha { Some(value) } else { None };
        }
        // Null move: the mover is still ahead after letting the opponent move twice.
        if depth >= 3
            && outlook.estimate >= beta
            && node.has_pieces()
            && self.stack[ply].previous.is_some()
        {
            let child = node.after_null_move()?;
            self.enter(node, ply, None);
            let value =
                -self.search(&child, query.child(depth - outlook.null_move_reduction(query)));
            self.stack.pop();
            if value >= beta {
                // A mate that needs a null move proves nothing.
                return Some(if value >= MATE_BOUND { beta } else { value });
            }
        }
        None
    }

    fn search_moves(
        &mut self,
        node: &Node,
        mut query: SearchQuery,
        known: TableEntry,
        outlook: Outlook,
    ) -> i32 {
        let SearchQuery { ply, depth, beta, excluded, .. } = query;
        let is_pv_node = query.is_pv_node();
        let singular_extension = match self.singularity(node, query, known) {
            Singularity::Extension(plies) => plies,
            Singularity::MultiCut(value) => return value,
        };
        if self.progress.is_stopped() {
            return DRAW;
        }
        let context = self.stack.move_context(node, ply);
        let mut picker = MovePicker::new(known.best, self.stack[ply].killer, context);
        let mut found = TableEntry {
            best: ShortMove::default(),
            value: -INFINITY,
            eval: outlook.raw_eval,
            depth,
            bound: Bound::Upper,
        };
        let mut move_count = 0;
        let mut best_move = None;
        self.stack[ply].tried.clear();
        self.stack[ply].context = context;

        while let Some(mv) = picker.next(node, &self.memory.history, &mut self.stack[ply].untried) {
            if Some(mv) == excluded {
                continue;
            }
            move_count += 1;
            self.table.prefetch(node.likely_key_after(mv));
            let history_score =
                if is_quiet(mv) { self.memory.history.quiet_score(context, mv) } else { 0 };
            let candidate = Candidate::new(mv, move_count, history_score, depth);

            // No move is passed over until one is known to avoid mate.
            let may_skip = found.value > -MATE_BOUND;
            if may_skip && self.handicap.overlooks(mv, self.stack[ply].previous, node.in_check) {
                continue;
            }
            if may_skip && self.is_selective {
                if candidate.is_futile(node, query, outlook) {
                    picker.skip_quiets(&mut self.stack[ply].untried);
                    continue;
                }
                if candidate.is_hopeless(node, depth) {
                    continue;
                }
            }

            let child = node.after(mv);
            let extension = if ShortMove::new(mv) == known.best && singular_extension != 0 {
                singular_extension
            } else {
                let check_matters = child.in_check && (depth <= 2 || !node.has_pieces());
                i32::from(check_matters && self.may_extend(ply))
            };
            let reduction = candidate.reduction(&child, query, outlook);
            self.enter(node, ply, Some(mv));
            let value = self.search_child(&child, query, depth - 1 + extension, reduction);
            self.stack.pop();
            if self.progress.is_stopped() {
                return DRAW;
            }

            found.value = found.value.max(value);
            if value > query.alpha {
                found.best = ShortMove::new(mv);
                best_move = Some(mv);
                if is_pv_node {
                    self.stack.update_pv(ply, mv);
                }
                if value >= beta {
                    found.bound = Bound::Lower;
                    break;
                }
                found.bound = Bound::Exact;
                query.alpha = value;
            }
            self.stack[ply].tried.push(mv);
        }

        match excluded {
            Some(_) if move_count == 0 => query.alpha,
            Some(_) => found.value,
            None if move_count == 0 && node.in_check => mated_at(ply),
            None if move_count == 0 => DRAW,
            None => {
                self.memory.learn(node, &mut self.stack, ply, found, best_move);
                self.table.store(node.key, ply, found);
                found.value
            }
        }
    }

    /// The first move, which has no `reduction`, gets the full window. Each later one must first
    /// show that it is better, in a null-window search that may be shallower too.
    fn search_child(
        &mut self,
        child: &Node,
        query: SearchQuery,
        depth: i32,
        reduction: Option<i32>,
    ) -> i32 {
        if let Some(reduction) = reduction {
            let narrow = query.null_window(query.alpha + 1);
            let reduced = (depth - reduction.max(0)).max(1);
            if reduced < depth && self.is_selective {
                let shallow = SearchQuery { expects_cutoff: true, ..narrow.child(reduced) };
                let value = -self.search(child, shallow);
                if value <= query.alpha {
                    return value;
                }
            }
            let value = -self.search(child, narrow.child(depth));
            if value <= query.alpha || !query.is_pv_node() {
                return value;
            }
        }
        -self.search(child, query.child(depth))
    }

    /// Searches all moves but the transposition table's, at half the depth.
    fn singularity(&mut self, node: &Node, query: SearchQuery, known: TableEntry) -> Singularity {
        let trusted = known.depth >= query.depth - 3
            && known.bound != Bound::Upper
            && known.value.abs() < MATE_BOUND;
        let applies = self.is_selective && query.depth >= 6 && query.excluded.is_none();
        if !applies || !trusted || !self.may_extend(query.ply) {
            return Singularity::Extension(0);
        }
        let Some(mv) = known.best.find(&node.chess) else { return Singularity::Extension(0) };
        let bar = known.value - 3 * query.depth / 2;
        let others = SearchQuery {
            depth: (query.depth - 1) / 2,
            excluded: Some(mv),
            ..query.null_window(bar)
        };
        let value = self.search(node, others);
        if value < bar {
            Singularity::Extension(if value < bar - 20 && !query.is_pv_node() { 2 } else { 1 })
        } else if bar >= query.beta {
            Singularity::MultiCut(bar)
        } else {
            Singularity::Extension(-i32::from(known.value >= query.beta || query.expects_cutoff))
        }
    }

    fn may_extend(&self, ply: usize) -> bool {
        (ply as i32) < 2 * self.root_depth
    }
}
