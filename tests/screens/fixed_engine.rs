//! An engine with one fixed opinion, so that a picture does not change with our engine's play.

use std::path::{Path, PathBuf};

use cchess::internals::{
    chess::{Game, Move},
    engine::{
        Analysis, AnalysisRequest, BestMove, Control, Engine, EngineFault, EngineSource,
        MoveRequest, PrincipalVariation, Score, SharedEngine,
    },
};

pub struct FixedEngine;

fn line(score: Score, moves: &str) -> PrincipalVariation {
    let moves: Vec<Move> = moves.split(' ').map(|mv| mv.parse().unwrap()).collect();
    PrincipalVariation { score, mv: moves[0], continuation: moves[1..].to_vec() }
}

impl Engine for FixedEngine {
    fn name(&self) -> String {
        "Computer".to_owned()
    }

    fn best_move(
        &mut self,
        _: &Game,
        _: MoveRequest,
        _: &dyn Control,
    ) -> Result<BestMove, EngineFault> {
        Err(EngineFault::NoMove)
    }

    fn analyse(
        &mut self,
        _: &Game,
        _: &AnalysisRequest,
        _: &dyn Control,
        _: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, EngineFault> {
        let best = line(Score::MateIn(2), "c4f7 e8e7 c3d5");
        let alternatives = vec![
            line(Score::Centipawns(-612), "e5f7 d8f6 f7h8 d1c2 e1g1"),
            line(Score::Centipawns(-1040), "e1d1 d6e5 d2d3 c7c6"),
        ];
        Ok(Analysis { depth: 14, best, alternatives })
    }
}

impl EngineSource for FixedEngine {
    fn installed(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    fn opponent(&self, _: Option<&Path>) -> SharedEngine {
        SharedEngine::new(Self)
    }

    fn analyst(&self, _: Option<&Path>) -> SharedEngine {
        SharedEngine::new(Self)
    }
}
