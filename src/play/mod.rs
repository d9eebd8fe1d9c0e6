//! One game: its two seats, turns, offers and clocks.
