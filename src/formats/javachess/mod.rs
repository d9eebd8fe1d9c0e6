//! This module reads and writes Javachess's position files and opening books.

mod book;
mod position;

pub use book::{cut_book, is_book, read_book_line, write_book_line};
pub use position::{is_position, piece, piece_name, read_position, write_position};

use crate::chess::{Square, square_from_number};

/// Words are split at any white space, and a slash begins a comment.
fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().flat_map(|line| line.split('/').next().unwrap_or(line).split_whitespace())
}

fn square(word: &str) -> Option<Square> {
    square_from_number(word.parse().ok()?)
}
