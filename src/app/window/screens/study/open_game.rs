//! This is the game that is on the study board, with what its file and its review have to say about
//! it.

use crate::{
    app::core::library::{
        EditError, NodeId, Study,
        review::{Assessment, Judgement},
    },
    chess::Legality,
    formats::{ParsedGame, Severity},
};

pub struct OpenGame {
    /// This is the game's index among those that are listed.
    index: usize,
    study: Study,
    faults: Vec<String>,
    /// The question about a misprint waits here until it is asked.
    repair_offer: Option<String>,
    review: Vec<Assessment>,
}

impl OpenGame {
    pub fn new(index: usize, parsed: ParsedGame) -> Self {
        let ParsedGame { record, faults, assumed_encoding, .. } = parsed;
        let misprint = faults.iter().find(|fault| fault.repair().is_some());
        let told = faults.iter().filter(|fault| fault.severity != Severity::Repaired);
        let told = told.chain(&assumed_encoding);
        Self {
            index,
            study: Study::new(record.unwrap_or_default()),
            repair_offer: misprint.map(|fault| format!("{fault}. Make that change?")),
            faults: told.map(|fault| format!("Line {}: {fault}.", fault.line)).collect(),
            review: Vec::new(),
        }
    }

    pub fn index(&self) -> usize {
        self.index
    }

    pub fn study(&self) -> &Study {
        &self.study
    }

    pub fn study_mut(&mut self) -> &mut Study {
        &mut self.study
    }

    pub fn take_repair_offer(&mut self) -> Option<String> {
        self.repair_offer.take()
    }

    pub fn add_review(&mut self, assessments: Vec<Assessment>) -> Result<(), EditError> {
        self.study.add_review(&assessments)?;
        self.review = assessments;
        Ok(())
    }

    /// Says what is wrong here: a bad or illegal move, or at either end the game's faults.
    pub fn warnings(&self) -> Vec<String> {
        let (tree, node) = (self.study.tree(), self.study.node());
        let before = tree.node(node.parent().unwrap_or(NodeId::ROOT)).position();
        let ends_game = tree.line_from(NodeId::ROOT).last() == Some(self.study.cursor());
        let mut warnings = match node.mv().map(|mv| before.legality(mv)) {
            Some(Legality::Illegal(why)) => vec![format!("Illegal, and played as written: {why}.")],
            None if node.is_illegal() => vec!["The file has no move here.".into()],
            _ if node.parent().is_none() || ends_game => self.faults.clone(),
            _ => Vec::new(),
        };
        warnings.extend(self.verdict());
        warnings
    }

    fn verdict(&self) -> Option<String> {
        let node = self.study.node();
        let judgement = Judgement::of_nags(node.nags())?;
        let before = self.review.iter().find(|found| Some(found.node) == node.parent())?;
        let better = *before.best_line.first().filter(|best| Some(**best) != node.mv())?;
        let name = self.study.tree().node(before.node).position().name_of(better);
        Some(format!("{judgement}. {name} was better."))
    }
}
