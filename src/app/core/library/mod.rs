//! The library has collections of games, and studies one game: its moves, its notes and its review.

mod annotation;
mod catalog;
mod destination;
mod eval;
mod indexer;
mod location;
mod position_search;
pub mod review;
mod review_job;
mod study;
mod table;
mod tree;

pub use annotation::{Annotations, Arrow, Highlight, Hue};
pub use catalog::{CatalogEntry, Column, file_name, fold};
pub use destination::{Destination, SaveFailure, Written};
pub use eval::Eval;
pub use indexer::Indexer;
pub use location::{FileSpan, Location, MAX_FILE_BYTES, SaveError, Saved};
pub use review_job::{ReviewJob, ReviewProgress};
pub use study::Study;
pub use table::{GameFilter, GameTable, Row};
pub use tree::{EditError, MoveTree, NodeId, TreeNode};
