//! A drawn screen is remembered as its text, its panels and the spots that can be clicked.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::{Area, Spot};
use crate::chess::Square;

/// This is what a drawn screen holds besides its pixels.
#[derive(Debug, Default)]
pub struct Painted {
    runs: Vec<Run>,
    /// These are the rules, graphs and panels, which go whole if a panel would cut them.
    pictures: Vec<Rectangle>,
    /// Each panel is listed with the number of runs that were drawn before it.
    panels: Vec<(Rectangle, usize)>,
    spots: Vec<(Rectangle, Spot)>,
    squares: Vec<(Rectangle, Square)>,
    has_cursor: bool,
}

/// A run is text in one style on one row.
#[derive(Debug)]
struct Run {
    area: Area,
    text: Vec<char>,
    /// It goes on from the run before, either straight after it or wrapped.
    continues: bool,
    is_erased: bool,
}

/// An overlay is a dialog or a pull-down, with all that had been drawn before it.
#[derive(Debug)]
pub struct Overlay {
    pub place: Rectangle,
    pub words: Vec<(String, Rectangle)>,
    pub squares: Vec<(Rectangle, Square)>,
}

fn overlap(one: Rectangle, other: Rectangle) -> bool {
    !one.intersection(&other).is_zero_sized()
}

impl Run {
    fn words(&self) -> impl Iterator<Item = (String, Rectangle)> {
        let mut column = 0;
        self.text.split(|c| *c == ' ').filter_map(move |word| {
            let place = self.area.part(column, 0, word.len(), 1).rectangle();
            column += word.len() + 1;
            (!word.is_empty()).then(|| (String::from_iter(word), place))
        })
    }
}

impl Painted {
    /// Returns the lines of text that can be seen. A wrapped line counts as one.
    pub fn lines(&self) -> Vec<String> {
        let mut all = String::new();
        for run in &self.runs {
            if !run.continues || run.is_erased {
                all.push('\n');
            }
            if !run.is_erased {
                all.extend(&run.text);
            }
        }
        all.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect()
    }

    /// Says whether the screen that has the keyboard shows a text cursor.
    pub fn has_cursor(&self) -> bool {
        self.has_cursor
    }

    pub fn spot_at(&self, point: Point) -> Spot {
        let hit = self.spots.iter().rev().find(|(area, _)| area.contains(point));
        hit.map_or(Spot::Nothing, |(_, spot)| *spot)
    }

    /// Finds a square even while a dialog has the mouse.
    pub fn middle_of(&self, square: Square) -> Option<Point> {
        let (place, _) = self.squares.iter().rev().find(|(_, known)| *known == square)?;
        Some(place.center())
    }

    /// Returns the middle of where this text is shown.
    pub fn locate(&self, text: &str) -> Option<Point> {
        let wanted: Vec<char> = text.chars().collect();
        self.runs.iter().rev().filter(|run| !run.is_erased).find_map(|run| {
            let column = run.text.windows(wanted.len().max(1)).position(|here| here == wanted)?;
            Some(run.area.part(column, 0, wanted.len(), 1).rectangle().center())
        })
    }

    /// Lists the panels in the order of their drawing, so that a picture can be checked against them.
    pub fn overlays(&self) -> Vec<Overlay> {
        let overlay = |(place, runs): &(Rectangle, usize)| Overlay {
            place: *place,
            words: self.runs[..*runs].iter().flat_map(Run::words).collect(),
            squares: self.squares.clone(),
        };
        self.panels.iter().map(overlay).collect()
    }

    pub(super) fn has_board(&self) -> bool {
        !self.squares.is_empty()
    }

    pub(super) fn run_count(&self) -> usize {
        self.runs.len()
    }

    pub(super) fn add_run(&mut self, area: Area, text: Vec<char>) {
        let end_of = |run: &Run| run.area.part(run.area.columns, 0, 0, 1).origin;
        let continues = self.runs.last().is_some_and(|last| end_of(last) == area.origin);
        self.runs.push(Run { area, text, continues, is_erased: false });
    }

    /// Makes each run from this one on a part of the line before it.
    pub(super) fn join_runs_from(&mut self, first: usize) {
        for run in self.runs.iter_mut().skip(first) {
            run.continues = true;
        }
    }

    pub(super) fn add_picture(&mut self, place: Rectangle) {
        self.pictures.push(place);
    }

    pub(super) fn add_panel(&mut self, place: Rectangle) {
        self.pictures.push(place);
        self.panels.push((place, self.runs.len()));
    }

    pub(super) fn add_spot(&mut self, place: Rectangle, spot: Spot) {
        self.spots.push((place, spot));
        if let Spot::Square(square) = spot {
            self.squares.push((place, square));
        }
    }

    pub(super) fn add_cursor(&mut self) {
        self.has_cursor = true;
    }

    pub(super) fn begin_layer(&mut self) {
        self.spots.clear();
        self.has_cursor = false;
    }

    /// Forgets the text that touches the place, and returns where all of it stood.
    pub(super) fn take_text_under(&mut self, place: Rectangle) -> Vec<Area> {
        let mut areas = Vec::new();
        for run in &mut self.runs {
            if !run.is_erased && overlap(run.area.rectangle(), place) {
                run.is_erased = true;
                areas.push(run.area);
            }
        }
        areas
    }

    /// Does the same for the pictures.
    pub(super) fn take_pictures_under(&mut self, place: Rectangle) -> Vec<Rectangle> {
        self.pictures.extract_if(.., |picture| overlap(*picture, place)).collect()
    }
}
