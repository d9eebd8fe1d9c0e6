//! What is kept of each listed game: enough to show, sort and search it, and where the rest is.

use std::{
    cmp::Ordering,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Location, position_search::PackedLine};
use crate::{
    chess::{ByColor, Color, Position, color_name},
    formats::{GameRecord, MoveNumber, ParsedGame},
};

const OPENING_PLIES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    /// This is the game's place in the list as it was opened.
    Number,
    White,
    Black,
    Result,
    Date,
    Event,
    Opening,
    File,
}

impl Column {
    pub const ALL: [Self; 8] = [
        Self::Number,
        Self::White,
        Self::Black,
        Self::Result,
        Self::Date,
        Self::Event,
        Self::Opening,
        Self::File,
    ];
}

#[derive(Clone, Debug)]
pub struct CatalogEntry {
    location: Location,
    names: ByColor<Box<str>>,
    result: Box<str>,
    date: Box<str>,
    event: Box<str>,
    opening: Box<str>,
    is_sound: bool,
    /// The game is shown from this side.
    side: Color,
    /// The names and all other text are also kept as `fold` gives them.
    folded_names: ByColor<Box<str>>,
    folded_text: Box<str>,
    line: Option<PackedLine>,
    /// A game whose moves are still secret is not studied, but played on in this file.
    played_in: Option<PathBuf>,
}

impl CatalogEntry {
    /// Lists a game that is in no file of its own. It opens with `side` nearest to the user.
    pub fn in_memory(record: GameRecord, side: Color) -> Self {
        let location = Location::Memory(Arc::new(record.clone()));
        Self { side, ..Self::new(&record.into(), location) }
    }

    pub fn new(game: &ParsedGame, location: Location) -> Self {
        let tag = |name| game.record.as_ref().and_then(|it| it.tag(name)).unwrap_or_default();
        let names: ByColor<Box<str>> = ByColor::new_with(|color| tag(color_name(color)).into());
        let (result, opening) = match (&game.record, game.first_fault()) {
            (Some(record), _) => (record.score(), opening(record)),
            (None, fault) => ("", fault.map(ToString::to_string).unwrap_or_default()),
        };
        let file = location.path().map(file_name).unwrap_or_default();
        let tags = game.record.iter().flat_map(GameRecord::known_tags).map(|(_, value)| value);
        let mut text: Vec<&str> = tags.chain([result]).collect();
        if text.len() == 1 || location.in_pgn().is_none() {
            text.extend([opening.as_str(), file.as_str()]);
        }
        // Lichess's older exports have only the second of these tags.
        let date = if tag("Date").is_empty() { tag("UTCDate") } else { tag("Date") };
        Self {
            folded_names: ByColor::new_with(|color| fold(&names[color]).into()),
            folded_text: fold(&text.join(" ")).into(),
            names,
            result: result.into(),
            date: date.trim_end_matches(['.', '?']).into(),
            event: tag("Event").into(),
            opening: opening.into(),
            is_sound: game.is_sound(),
            side: Color::White,
            line: game.record.as_ref().filter(|it| it.other_variant.is_none()).map(PackedLine::of),
            played_in: None,
            location,
        }
    }

    pub fn played_in(self, file: PathBuf) -> Self {
        Self { played_in: Some(file), ..self }
    }

    pub fn file_to_play(&self) -> Option<&Path> {
        self.played_in.as_deref()
    }

    /// Lists the game anew, since it has been changed. It is still shown from the same side.
    pub fn renew(&mut self, game: &ParsedGame, location: Location) {
        *self = Self { side: self.side, ..Self::new(game, location) };
    }

    pub fn location(&self) -> &Location {
        &self.location
    }

    pub fn location_mut(&mut self) -> &mut Location {
        &mut self.location
    }

    pub fn is_sound(&self) -> bool {
        self.is_sound
    }

    pub fn side(&self) -> Color {
        self.side
    }

    /// Returns the column's text. Only the table knows a game's number.
    pub fn text(&self, column: Column) -> &str {
        match column {
            Column::Number => "",
            Column::White => &self.names.white,
            Column::Black => &self.names.black,
            Column::Result => &self.result,
            Column::Date => &self.date,
            Column::Event => &self.event,
            Column::Opening => &self.opening,
            Column::File => {
                let name = self.location.path().and_then(Path::file_name);
                name.and_then(|name| name.to_str()).unwrap_or_default()
            }
        }
    }

    /// Compares one column, whatever the letter case. Names are compared without their accents.
    pub fn compare(&self, other: &Self, column: Column) -> Ordering {
        match column {
            Column::White => self.folded_names.white.cmp(&other.folded_names.white),
            Column::Black => self.folded_names.black.cmp(&other.folded_names.black),
            _ => {
                let lower = |byte: u8| byte.to_ascii_lowercase();
                self.text(column).bytes().map(lower).cmp(other.text(column).bytes().map(lower))
            }
        }
    }

    /// Tells whether that player's name has the folded word. Without a colour, any tag may have it.
    pub fn mentions(&self, word: &str, player: Option<Color>) -> bool {
        player.map_or(&self.folded_text, |color| &self.folded_names[color]).contains(word)
    }

    /// Returns the ply after which the main line first reaches the position.
    pub fn reaches(&self, position: &Position) -> Option<usize> {
        self.line.as_ref()?.find(position)
    }
}

/// Returns the text in lower case and without accents, so that `sorensen` finds `Sørensen`.
pub fn fold(text: &str) -> String {
    deunicode::deunicode(text).to_ascii_lowercase()
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Returns the first moves or, for a position without any, its FEN.
fn opening(record: &GameRecord) -> String {
    let mut number = MoveNumber::of(&record.start);
    let mut words = Vec::new();
    for name in record.move_names().take(OPENING_PLIES) {
        let is_numbered = words.is_empty() || number.color() == Color::White;
        words.push(if is_numbered { format!("{number}{name}") } else { name });
        number = number.next();
    }
    if words.is_empty() && record.start != Position::default() {
        return record.start.fen();
    }
    words.join(" ")
}
