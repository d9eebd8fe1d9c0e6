//! A game's moves with all their variations, as a tree that can be edited.

use std::{iter, sync::Arc};

use shakmaty::san::SanPlus;

use super::{Annotations, Eval, annotation};
use crate::{
    chess::{Game, Illegal, Legality, Move, Position},
    formats::{Item, MoveNumber},
};

/// An engine is told this many earlier moves at most. After as many without a capture or a pawn's
/// move the game is drawn anyway.
const MAX_HISTORY: usize = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(usize);

impl NodeId {
    /// This is the start position, before any move.
    pub const ROOT: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditError {
    Illegal(Illegal),
    /// The game has an illegal move or position, after which PGN can hold no variations.
    OutsideRules,
    /// The game is of a variant whose moves were not read.
    OtherVariant,
    AtStart,
    AlreadyMainLine,
    NothingToUndo,
    NothingToRedo,
}

/// A node is a position, with the move that led to it and the notes on that move.
#[derive(Clone, Debug)]
pub struct TreeNode {
    position: Position,
    /// This is the move, which only the root lacks.
    item: Option<Item>,
    parent: Option<NodeId>,
    /// The first child goes on with the line, and the others begin its variations.
    children: Vec<NodeId>,
    nags: Vec<u8>,
    /// These comments open a variation, ahead of its first move.
    preface: Vec<String>,
    comments: Vec<String>,
    /// These comments follow the variations that stand for this move.
    afterword: Vec<String>,
}

impl TreeNode {
    fn new(position: Position, item: Option<Item>, parent: Option<NodeId>) -> Self {
        Self {
            position,
            item,
            parent,
            children: Vec::new(),
            nags: Vec::new(),
            preface: Vec::new(),
            comments: Vec::new(),
            afterword: Vec::new(),
        }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The root and a pass have no move.
    pub fn mv(&self) -> Option<Move> {
        self.item.as_ref()?.mv()
    }

    pub fn name(&self) -> String {
        self.item.as_ref().and_then(Item::name).unwrap_or_default()
    }

    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    pub fn nags(&self) -> &[u8] {
        &self.nags
    }

    pub fn annotations(&self) -> Annotations {
        let comments = self.preface.iter().chain(&self.comments).chain(&self.afterword);
        Annotations::read(comments.map(String::as_str))
    }

    /// Tells whether the move broke the rules, and was played as it was written.
    pub fn is_illegal(&self) -> bool {
        matches!(self.item, Some(Item::Unchecked { illegal: true, .. }))
    }

    /// Tells whether the position was reached by legal moves alone.
    pub fn is_within_rules(&self) -> bool {
        self.position.rules().is_ok() && !matches!(self.item, Some(Item::Unchecked { .. }))
    }
}

/// A clone shares its nodes with the original until one of them is changed.
#[derive(Clone, Debug)]
pub struct MoveTree {
    /// A deleted node stays here, so that no ID ever comes to mean another node.
    nodes: Vec<Arc<TreeNode>>,
}

impl MoveTree {
    pub fn new(start: Position, items: &[Item]) -> Self {
        let mut tree = Self { nodes: vec![Arc::new(TreeNode::new(start, None, None))] };
        let mut current = NodeId::ROOT;
        // Each of these is the move that an open variation stands for.
        let mut outer = Vec::new();
        // These comments wait for the first move of a variation.
        let mut preface: Option<Vec<String>> = None;
        let mut follows_variation = false;
        for item in items {
            match item {
                Item::Move { .. } | Item::Unchecked { .. } => {
                    current = tree.add(current, item.clone());
                    tree.node_mut(current).preface = preface.take().unwrap_or_default();
                    follows_variation = false;
                }
                Item::Comment(text) => match &mut preface {
                    Some(preface) => preface.push(text.to_string()),
                    None if follows_variation => {
                        tree.node_mut(current).afterword.push(text.to_string());
                    }
                    None => tree.node_mut(current).comments.push(text.to_string()),
                },
                Item::Nag(nag) => tree.node_mut(current).nags.push(*nag),
                Item::VariationStart => {
                    outer.push(current);
                    current = tree.node(current).parent.unwrap_or(NodeId::ROOT);
                    preface = Some(Vec::new());
                }
                Item::VariationEnd => {
                    current = outer.pop().unwrap_or(current);
                    follows_variation = true;
                }
            }
        }
        tree
    }

    pub fn node(&self, id: NodeId) -> &TreeNode {
        &self.nodes[id.0]
    }

    /// Returns the node and the line that goes on from it.
    pub fn line_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        iter::successors(Some(id), |id| self.node(*id).children.first().copied())
    }

    /// Returns the node, and then each before it back to the root.
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        iter::successors(Some(id), |id| self.node(*id).parent)
    }

    /// Returns all moves that are known in the node's place, with the node among them.
    pub fn alternatives(&self, id: NodeId) -> &[NodeId] {
        self.node(id).parent.map_or(&[], |parent| self.node(parent).children())
    }

    /// Returns the first move of the innermost variation that the node is in.
    pub fn variation_start(&self, id: NodeId) -> Option<NodeId> {
        self.ancestry(id).find(|id| self.alternatives(*id).first().is_some_and(|main| main != id))
    }

    pub fn number_of(&self, id: NodeId) -> MoveNumber {
        MoveNumber::of(self.node(self.node(id).parent.unwrap_or(id)).position())
    }

    /// Returns the node's position with as many moves before it as a repetition could reach back.
    pub fn game_for_engine(&self, id: NodeId) -> Game {
        let reversible = self.node(id).position.setup().halfmoves as usize;
        let mut moves = Vec::new();
        let mut start = self.node(id);
        while moves.len() < reversible.min(MAX_HISTORY)
            && start.is_within_rules()
            && let (Some(mv), Some(parent)) = (start.mv(), start.parent)
        {
            moves.push(mv);
            start = self.node(parent);
        }
        let game = Game::from_moves(start.position.clone(), moves.into_iter().rev());
        game.unwrap_or_else(|_| Game::new(self.node(id).position.clone()))
    }

    /// Returns the whole text in the order of PGN, with the node that each item belongs to.
    pub fn items(&self) -> Vec<(NodeId, Item)> {
        let root = self.node(NodeId::ROOT);
        let mut items = Vec::new();
        push_comments(NodeId::ROOT, &root.comments, &mut items);
        if let Some(first) = root.children.first() {
            self.push_line(*first, &mut items);
        }
        items
    }

    fn push_line(&self, first: NodeId, items: &mut Vec<(NodeId, Item)>) {
        for id in self.line_from(first) {
            let node = self.node(id);
            push_comments(id, &node.preface, items);
            items.extend(node.item.clone().map(|item| (id, item)));
            items.extend(node.nags.iter().map(|nag| (id, Item::Nag(*nag))));
            push_comments(id, &node.comments, items);
            if let [main, variations @ ..] = self.alternatives(id)
                && *main == id
            {
                for variation in variations {
                    items.push((*variation, Item::VariationStart));
                    self.push_line(*variation, items);
                    items.push((*variation, Item::VariationEnd));
                }
            }
            push_comments(id, &node.afterword, items);
        }
    }

    /// Returns the node of this move, if the tree has it there already.
    pub fn child_by(&self, id: NodeId, mv: Move) -> Option<NodeId> {
        let mv = self.node(id).position.complete(mv);
        self.node(id).children.iter().copied().find(|child| self.node(*child).mv() == Some(mv))
    }

    /// Adds a legal move. It goes on with the line if that ends here, and else begins a variation.
    pub fn add_move(&mut self, id: NodeId, mv: Move) -> Result<NodeId, EditError> {
        let node = self.node(id);
        match (node.position.rules(), node.position.legal_move(mv), node.position.legality(mv)) {
            (Ok(chess), Some(legal), _) if node.is_within_rules() => {
                let name = SanPlus::from_move(chess.clone(), legal);
                Ok(self.add(id, Item::Move { mv: Some(legal.into()), name }))
            }
            (_, _, Legality::Illegal(why)) => Err(EditError::Illegal(why)),
            _ => Err(EditError::OutsideRules),
        }
    }

    /// Lets the innermost variation that the node is in change places with the line it stands for.
    pub fn promote(&mut self, id: NodeId) -> Result<(), EditError> {
        let start = self.variation_start(id).ok_or(EditError::AlreadyMainLine)?;
        let parent = self.node(start).parent.ok_or(EditError::AtStart)?;
        if !self.line_from(parent).all(|id| self.node(id).is_within_rules()) {
            return Err(EditError::OutsideRules);
        }
        let children = &mut self.node_mut(parent).children;
        children.retain(|child| *child != start);
        children.insert(0, start);
        Ok(())
    }

    /// Deletes the move and all that follows it, and returns the node before.
    pub fn delete(&mut self, id: NodeId) -> Result<NodeId, EditError> {
        let parent = self.node(id).parent.ok_or(EditError::AtStart)?;
        self.node_mut(parent).children.retain(|child| *child != id);
        Ok(parent)
    }

    /// Replaces the node's prose. Its clock, score, arrows and other commands stay.
    pub fn set_comment(&mut self, id: NodeId, text: &str) {
        let node = self.node_mut(id);
        let old = [&mut node.preface, &mut node.comments, &mut node.afterword].map(std::mem::take);
        let mut parts: Vec<String> =
            old.iter().flatten().map(|comment| annotation::without_prose(comment)).collect();
        // PGN cannot hold a brace in a comment, and the user should see what will be saved.
        parts.push(text.trim().replace('{', "(").replace('}', ")"));
        parts.retain(|part| !part.is_empty());
        if !parts.is_empty() {
            node.comments.push(parts.join(" "));
        }
    }

    pub fn set_nags(&mut self, id: NodeId, nags: Vec<u8>) {
        self.node_mut(id).nags = nags;
    }

    pub fn set_eval(&mut self, id: NodeId, eval: Eval) {
        let comments = &mut self.node_mut(id).comments;
        let mut had_one = false;
        for comment in comments.iter_mut() {
            if let Some(changed) = annotation::with_eval_replaced(comment, eval) {
                *comment = changed;
                had_one = true;
            }
        }
        if !had_one {
            comments.insert(0, annotation::eval_command(eval));
        }
    }

    fn add(&mut self, parent: NodeId, item: Item) -> NodeId {
        let id = NodeId(self.nodes.len());
        let position = item.played_in(&self.node(parent).position);
        self.nodes.push(Arc::new(TreeNode::new(position, Some(item), Some(parent))));
        self.node_mut(parent).children.push(id);
        id
    }

    fn node_mut(&mut self, id: NodeId) -> &mut TreeNode {
        Arc::make_mut(&mut self.nodes[id.0])
    }
}

fn push_comments(id: NodeId, comments: &[String], items: &mut Vec<(NodeId, Item)>) {
    items.extend(comments.iter().map(|text| (id, Item::Comment(text.as_str().into()))));
}
