//! A study of one game has the position that is shown, the edits, and their undoing.

use std::{collections::VecDeque, ops::RangeInclusive, time::Duration};

use super::{
    EditError, MoveTree, NodeId, TreeNode,
    review::{self, Assessment},
};
use crate::{
    chess::{Color, Move},
    formats::{GameRecord, Item},
};

const MAX_UNDO: usize = 200;
/// A move has at most one sign of each of these kinds, which judge the move and the position.
const SIGN_KINDS: [RangeInclusive<u8>; 2] = [1..=6, 10..=21];

#[derive(Clone, Debug)]
struct Version {
    tree: MoveTree,
    cursor: NodeId,
    /// No other version of the study has this number.
    number: u64,
}

#[derive(Debug)]
pub struct Study {
    /// This is the game without its moves.
    header: GameRecord,
    now: Version,
    undone: Vec<Version>,
    earlier: VecDeque<Version>,
    edits: u64,
    saved_version: u64,
}

impl Study {
    pub fn new(mut record: GameRecord) -> Self {
        let tree = MoveTree::new(record.start.clone(), &std::mem::take(&mut record.items));
        Self {
            header: record,
            now: Version { tree, cursor: NodeId::ROOT, number: 0 },
            undone: Vec::new(),
            earlier: VecDeque::new(),
            edits: 0,
            saved_version: 0,
        }
    }

    /// Returns the tags, the start and the result, without the moves.
    pub fn header(&self) -> &GameRecord {
        &self.header
    }

    pub fn to_record(&self) -> GameRecord {
        let items: Vec<Item> = self.tree().items().into_iter().map(|(_, item)| item).collect();
        GameRecord { items, ..self.header.clone() }
    }

    pub fn tree(&self) -> &MoveTree {
        &self.now.tree
    }

    pub fn cursor(&self) -> NodeId {
        self.now.cursor
    }

    /// Returns the node that is shown.
    pub fn node(&self) -> &TreeNode {
        self.tree().node(self.cursor())
    }

    /// Returns a number that changes with every edit and every undoing.
    pub fn version(&self) -> u64 {
        self.now.number
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.now.number != self.saved_version
    }

    /// Takes note that this version, which need not be the present one, is on the disk.
    pub fn mark_saved(&mut self, version: u64) {
        self.saved_version = version;
    }

    /// Returns how many plies lead to the position shown.
    pub fn ply(&self) -> usize {
        self.tree().ancestry(self.cursor()).count() - 1
    }

    /// Returns the moves that lead to the position shown. A pass is not among them.
    pub fn moves_so_far(&self) -> Vec<Move> {
        let nodes = self.tree().ancestry(self.cursor());
        let mut moves: Vec<Move> = nodes.filter_map(|id| self.tree().node(id).mv()).collect();
        moves.reverse();
        moves
    }

    /// Returns what that side's clock showed after its last move.
    pub fn clock(&self, color: Color) -> Option<Duration> {
        let last_two = self.tree().ancestry(self.cursor()).take(2).map(|id| self.tree().node(id));
        let mut own = last_two.filter(|node| node.position().turn() != color);
        own.next()?.annotations().clock
    }

    pub fn go_to(&mut self, id: NodeId) {
        self.now.cursor = id;
    }

    /// Goes to the main line's position after that many plies, or to its end.
    pub fn go_to_ply(&mut self, ply: usize) {
        let line = self.tree().line_from(NodeId::ROOT);
        self.now.cursor = line.take(ply.saturating_add(1)).last().unwrap_or(NodeId::ROOT);
    }

    pub fn back(&mut self) {
        self.now.cursor = self.node().parent().unwrap_or(NodeId::ROOT);
    }

    pub fn forward(&mut self) {
        self.now.cursor = self.node().children().first().copied().unwrap_or(self.cursor());
    }

    pub fn go_to_end_of_line(&mut self) {
        self.now.cursor = self.tree().line_from(self.cursor()).last().unwrap_or(self.cursor());
    }

    /// Goes to the next or the previous move that stands in the place of this one. Within a
    /// variation, going to the previous one leads out to the move that the variation stands for.
    pub fn go_to_alternative(&mut self, forward: bool) {
        let tree = self.tree();
        let from = if forward { Some(self.cursor()) } else { tree.variation_start(self.cursor()) };
        let Some(from) = from else { return };
        let alternatives = tree.alternatives(from);
        let Some(index) = alternatives.iter().position(|id| *id == from) else { return };
        let wanted = if forward { index + 1 } else { index.saturating_sub(1) };
        self.now.cursor = alternatives.get(wanted).copied().unwrap_or(self.cursor());
    }

    /// Follows the move if the tree has it here, and else adds it.
    pub fn play(&mut self, mv: Move) -> Result<(), EditError> {
        if let Some(known) = self.tree().child_by(self.cursor(), mv) {
            self.go_to(known);
            return Ok(());
        }
        self.edit(|tree, cursor| tree.add_move(cursor, mv))
    }

    pub fn promote(&mut self) -> Result<(), EditError> {
        self.edit(|tree, cursor| tree.promote(cursor).map(|()| cursor))
    }

    /// Deletes the move that is shown, and all that follows it.
    pub fn delete(&mut self) -> Result<(), EditError> {
        self.edit(MoveTree::delete)
    }

    pub fn set_comment(&mut self, text: &str) -> Result<(), EditError> {
        if self.node().annotations().text == text.trim() {
            return Ok(());
        }
        self.edit(|tree, cursor| {
            tree.set_comment(cursor, text);
            Ok(cursor)
        })
    }

    /// Gives the move this sign in the place of any other of its kind, or takes it away again.
    pub fn toggle_sign(&mut self, nag: u8) -> Result<(), EditError> {
        if self.cursor() == NodeId::ROOT {
            return Err(EditError::AtStart);
        }
        let kind = SIGN_KINDS.into_iter().find(|kind| kind.contains(&nag)).unwrap_or(nag..=nag);
        let mut nags = self.node().nags().to_vec();
        let had_it = nags.contains(&nag);
        nags.retain(|other| !kind.contains(other));
        if !had_it {
            nags.push(nag);
            nags.sort_unstable();
        }
        self.edit(|tree, cursor| {
            tree.set_nags(cursor, nags);
            Ok(cursor)
        })
    }

    /// Writes a review's scores, signs and better lines into the game, as one edit.
    pub fn add_review(&mut self, assessments: &[Assessment]) -> Result<(), EditError> {
        self.edit(|tree, cursor| {
            review::annotate(tree, assessments);
            Ok(cursor)
        })
    }

    pub fn undo(&mut self) -> Result<(), EditError> {
        let earlier = self.earlier.pop_back().ok_or(EditError::NothingToUndo)?;
        self.undone.push(std::mem::replace(&mut self.now, earlier));
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), EditError> {
        let later = self.undone.pop().ok_or(EditError::NothingToRedo)?;
        self.earlier.push_back(std::mem::replace(&mut self.now, later));
        Ok(())
    }

    /// `change` returns the node to show afterwards.
    fn edit(
        &mut self,
        change: impl FnOnce(&mut MoveTree, NodeId) -> Result<NodeId, EditError>,
    ) -> Result<(), EditError> {
        if self.header.other_variant.is_some() {
            return Err(EditError::OtherVariant);
        }
        let mut tree = self.tree().clone();
        let cursor = change(&mut tree, self.cursor())?;
        self.edits += 1;
        let edited = Version { tree, cursor, number: self.edits };
        self.earlier.push_back(std::mem::replace(&mut self.now, edited));
        if self.earlier.len() > MAX_UNDO {
            self.earlier.pop_front();
        }
        self.undone.clear();
        Ok(())
    }
}
