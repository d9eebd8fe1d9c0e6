//! Judges each move of a game by the winning chances that it gives away.

use std::time::Duration;

use super::{Eval, MoveTree, NodeId};
use crate::{
    chess::{ByColor, Move},
    engine::{AnalysisRequest, Control, Engine, EngineFault},
};

/// The better line is cut here, since the end of a short search is not to be trusted.
const MAX_LINE_PLIES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Judgement {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// Judges a loss of winning chances, which run from -1 to 1. The limits are those of Lichess.
    pub fn of_loss(loss: f64) -> Option<Self> {
        match loss {
            0.3.. => Some(Self::Blunder),
            0.2.. => Some(Self::Mistake),
            0.1.. => Some(Self::Inaccuracy),
            _ => None,
        }
    }

    /// Returns the worst judgement among a move's signs.
    pub fn of_nags(nags: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().rfind(|judgement| nags.contains(&judgement.nag()))
    }

    pub fn nag(self) -> u8 {
        match self {
            Self::Inaccuracy => 6,
            Self::Mistake => 2,
            Self::Blunder => 4,
        }
    }
}

/// This is an engine's opinion of one position of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assessment {
    pub node: NodeId,
    pub eval: Eval,
    /// The line is empty where the game is over.
    pub best_line: Vec<Move>,
}

/// Returns the positions that a review assesses: the start, and the main line while it is legal.
/// A game without moves has none.
pub fn positions(tree: &MoveTree) -> Vec<NodeId> {
    let line = tree.line_from(NodeId::ROOT).take_while(|id| tree.node(*id).is_within_rules());
    let line: Vec<NodeId> = line.collect();
    if line.len() > 1 { line } else { Vec::new() }
}

pub fn assess(
    tree: &MoveTree,
    node: NodeId,
    engine: &mut dyn Engine,
    time: Duration,
    control: &dyn Control,
) -> Result<Assessment, EngineFault> {
    let position = tree.node(node).position();
    if let Some(outcome) = position.outcome() {
        let eval = if outcome.winner.is_some() { Eval::MateIn(0) } else { Eval::Centipawns(0) };
        return Ok(Assessment { node, eval, best_line: Vec::new() });
    }
    let request = AnalysisRequest::best_line(time);
    let best = engine.analyse(&tree.game_for_engine(node), &request, control, &mut |_| ())?.best;
    let eval = Eval::from_score(best.score, position.turn());
    Ok(Assessment { node, eval, best_line: best.moves().take(MAX_LINE_PLIES).collect() })
}

/// Gives each move its score, and a bad one its sign and the better line. The assessments are in
/// the order of the game. The game's own comments, signs and variations stay.
pub fn annotate(tree: &mut MoveTree, assessments: &[Assessment]) {
    for [before, after] in assessments.array_windows() {
        let node = tree.node(after.node);
        let was_marked = node.annotations().eval.is_some()
            && Judgement::of_nags(node.nags()).is_some()
            && tree.alternatives(after.node).len() > 1;
        let mut nags = node.nags().to_vec();
        tree.set_eval(after.node, after.eval);
        let Some(judgement) = judge(tree, before, after) else { continue };
        if was_marked {
            // An earlier review's sign gives way, and its better line stays the only one.
            nags.retain(|nag| Judgement::of_nags(&[*nag]).is_none());
        } else {
            add_better_line(tree, before);
        }
        if !nags.contains(&judgement.nag()) {
            nags.insert(0, judgement.nag());
        }
        tree.set_nags(after.node, nags);
    }
}

fn judge(tree: &MoveTree, before: &Assessment, after: &Assessment) -> Option<Judgement> {
    let played = tree.node(after.node).mv()?;
    // If the engine's own choice turns out badly, there is no better move to show.
    if *before.best_line.first()? == played {
        return None;
    }
    let mover = tree.node(before.node).position().turn();
    let white_loss = before.eval.winning_chances(mover) - after.eval.winning_chances(!mover);
    Judgement::of_loss(mover.fold_wb(white_loss, -white_loss))
}

fn add_better_line(tree: &mut MoveTree, before: &Assessment) {
    if before.best_line.first().is_some_and(|mv| tree.child_by(before.node, *mv).is_some()) {
        return;
    }
    let mut node = before.node;
    for mv in &before.best_line {
        let Ok(next) = tree.add_move(node, *mv) else { break };
        node = next;
    }
}

/// Returns the plies of each side's moves in the main line that have this judgement's sign.
pub fn plies_judged(tree: &MoveTree, judgement: Judgement) -> ByColor<Vec<usize>> {
    let mut plies: ByColor<Vec<usize>> = ByColor::default();
    for (ply, node) in tree.line_from(NodeId::ROOT).map(|id| tree.node(id)).enumerate() {
        if Judgement::of_nags(node.nags()) == Some(judgement) {
            plies[!node.position().turn()].push(ply);
        }
    }
    plies
}
