//! This module names the kinds of file, and recognizes each.

use std::{fmt, path::Path};

use super::{chx, fen, javachess, movetext, pgn, prn, text::UsualSource};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Portable Game Notation
    Pgn,
    /// Positions in Forsyth-Edwards Notation, one a line
    Fen,
    /// A game for CHESSRP3
    Chx,
    /// A saved game of CCHESS
    Sav,
    /// A position for Javachess
    Position,
    /// An opening book for Javachess
    Book,
    /// A NICBASE 3 print file, for input only
    Prn,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Pgn => "pgn",
            Self::Fen => "fen",
            Self::Chx => "chx",
            Self::Sav => "sav",
            Self::Position => "position",
            Self::Book => "book",
            Self::Prn => "prn",
        }
    }

    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "epd" => Some(Self::Fen),
            other => clap::ValueEnum::from_str(other, false).ok(),
        }
    }

    /// The surest signs are looked for first, since a title can look like anything.
    pub(super) fn of_text(text: &str) -> Option<Self> {
        let any_line = |sign: fn(&str) -> bool| text.lines().map(str::trim).any(sign);
        let signs = [
            (any_line(|line| pgn::is_meant_as_tag(line.as_bytes())), Self::Pgn),
            (any_line(prn::names_a_player), Self::Prn),
            (javachess::is_position(text), Self::Position),
            (javachess::is_book(text), Self::Book),
            (chx::is_meant(text), Self::Chx),
            (any_line(fen::is_meant), Self::Fen),
            (any_line(movetext::begins_moves), Self::Pgn),
        ];
        signs.into_iter().find(|(is_seen, _)| *is_seen).map(|(_, format)| format)
    }

    pub fn holds_many_games(self) -> bool {
        !matches!(self, Self::Chx | Self::Sav | Self::Position)
    }

    pub(super) fn origin(self) -> UsualSource {
        if matches!(self, Self::Chx | Self::Prn) { UsualSource::Dos } else { UsualSource::Windows }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.extension())
    }
}
