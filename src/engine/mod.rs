//! The computer opponent: search, evaluation and book.
