//! This module puts an engine's `info` lines together into an analysis.

use std::{cmp::Reverse, collections::BTreeMap};

use shakmaty::{Chess, Position as _};

use super::protocol::{Info, find_legal};
use crate::{
    chess::Move,
    engine::{Analysis, PrincipalVariation},
};

pub(super) struct BestLines<'a> {
    position: &'a Chess,
    wanted: usize,
    depth: u8,
    /// This is the latest line that came with each `multipv` number.
    by_number: BTreeMap<usize, PrincipalVariation>,
}

impl<'a> BestLines<'a> {
    pub fn new(position: &'a Chess, wanted: usize) -> Self {
        Self { position, wanted: wanted.max(1), depth: 0, by_number: BTreeMap::new() }
    }

    /// Takes in a line, as far as it is legal, and returns whether it was of use.
    pub fn update(&mut self, info: &Info) -> bool {
        // A mere bound is better than nothing, but worse than the last depth's exact score.
        let is_worse = info.is_bound && self.by_number.contains_key(&info.multi_pv);
        if is_worse || !(1..=self.wanted).contains(&info.multi_pv) {
            return false;
        }
        let mut moves = legal_part(self.position, &info.pv).into_iter();
        let Some(mv) = moves.next() else { return false };
        let line = PrincipalVariation { score: info.score, mv, continuation: moves.collect() };
        // A move that has risen in the order changes places with the one that it has passed.
        let old_number = self.by_number.iter().find(|(_, old)| old.mv == mv).map(|(at, _)| *at);
        let passed = self.by_number.insert(info.multi_pv, line);
        if let Some(old_number) = old_number
            && old_number != info.multi_pv
        {
            self.by_number.remove(&old_number);
            self.by_number.extend(passed.map(|passed| (old_number, passed)));
        }
        if info.multi_pv == 1 {
            self.depth = info.depth;
        }
        true
    }

    pub fn analysis(&self) -> Option<Analysis> {
        let mut lines = self.by_number.values().cloned();
        let best = lines.next()?;
        let mut alternatives: Vec<PrincipalVariation> = lines.collect();
        // In the middle of a depth, the later lines still have the scores of the last one.
        alternatives.sort_by_key(|line| Reverse(line.score.centipawns()));
        Some(Analysis { depth: self.depth, best, alternatives })
    }
}

fn legal_part(start: &Chess, moves: &[Move]) -> Vec<Move> {
    let mut chess = start.clone();
    let mut legal_moves = Vec::new();
    for &mv in moves {
        let Some(legal) = find_legal(&chess, mv) else { break };
        chess.play_unchecked(legal);
        legal_moves.push(legal.into());
    }
    legal_moves
}
