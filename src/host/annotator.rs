//! This module reviews the games of files, with one engine for each core.

use std::{
    path::Path,
    sync::{Mutex, PoisonError},
    thread,
    time::Duration,
};

use super::{
    convert::{GameEditor, threads},
    engines::Stopwatch,
    uci_engine::UciEngine,
};
use crate::{
    app::core::library::{
        MoveTree, NodeId,
        review::{self, Assessment},
    },
    chess::Position,
    engine::{BuiltInEngine, Engine, EngineFault},
    formats::GameRecord,
};

/// An engine only has to show that it works in this time.
const TRIAL_TIME: Duration = Duration::from_millis(20);

pub struct Annotator {
    engines: Vec<Box<dyn Engine>>,
    time: Duration,
}

/// These positions are still to be assessed, each with its ply.
type Queue = Mutex<Vec<(usize, NodeId)>>;

impl Annotator {
    /// Tries the engine once, so that one that cannot analyse is refused before anything is written.
    pub fn start(program: Option<&Path>, time: Duration) -> Result<Self, EngineFault> {
        let mut engines: Vec<Box<dyn Engine>> = Vec::new();
        for _ in 0..threads() {
            engines.push(match program {
                Some(program) => Box::new(UciEngine::new(program)),
                None => Box::new(BuiltInEngine::default()),
            });
        }
        let start = MoveTree::new(Position::default(), &[]);
        review::assess(&start, NodeId::ROOT, &mut *engines[0], TRIAL_TIME, &Stopwatch::start())?;
        Ok(Self { engines, time })
    }
}

impl GameEditor for Annotator {
    fn edit(&mut self, record: &mut GameRecord) -> Result<(), EngineFault> {
        let mut tree = MoveTree::new(record.start.clone(), &record.items);
        let queue = Queue::new(review::positions(&tree).into_iter().enumerate().collect());
        let shares: Vec<_> = thread::scope(|scope| {
            let (tree, queue, time) = (&tree, &queue, self.time);
            let mut workers = Vec::new();
            for engine in &mut self.engines {
                workers.push(scope.spawn(move || assess_share(tree, queue, &mut **engine, time)));
            }
            let joined = workers.into_iter().map(|worker| worker.join());
            joined
                .map(|share| share.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        });
        let mut assessed = shares.into_iter().collect::<Result<Vec<_>, _>>()?.concat();
        assessed.sort_by_key(|(ply, _)| *ply);
        let assessments: Vec<Assessment> = assessed.into_iter().map(|(_, found)| found).collect();
        review::annotate(&mut tree, &assessments);
        record.items = tree.items().into_iter().map(|(_, item)| item).collect();
        Ok(())
    }
}

/// Takes positions from the game's end backwards, so that the engine remembers where moves lead.
fn assess_share(
    tree: &MoveTree,
    queue: &Queue,
    engine: &mut dyn Engine,
    time: Duration,
) -> Result<Vec<(usize, Assessment)>, EngineFault> {
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).pop();
    let mut share = Vec::new();
    while let Some((ply, node)) = next() {
        share.push((ply, review::assess(tree, node, engine, time, &Stopwatch::start())?));
    }
    Ok(share)
}
