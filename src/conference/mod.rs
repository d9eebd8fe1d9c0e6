//! Speaker IDs, `CHESS:` messages, and delivering them.
