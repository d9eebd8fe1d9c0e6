//! This module draws White's winning chances through the game. A click shows the position at that
//! point.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use crate::{
    app::{
        core::library::{
            NodeId, Study,
            review::{Assessment, Judgement},
        },
        window::widgets::{Area, Painter, Spot},
    },
    pc::video::Ink,
};

/// The graph's spots form this group. The index is the ply of the main line.
pub const GRAPH: &str = "graph";

struct Sample {
    chances: Option<f64>,
    judgement: Option<Judgement>,
}

pub struct Graph {
    /// There is one for each position of the main line.
    samples: Vec<Sample>,
    /// This ply is shown, or a variation that leaves the main line there.
    current: usize,
}

impl Graph {
    /// Takes the scores from the game's comments, and from a review that is still running.
    pub fn new(study: &Study, fresh: &[Assessment]) -> Self {
        let tree = study.tree();
        let line: Vec<NodeId> = tree.line_from(NodeId::ROOT).collect();
        let sample = |id: &NodeId| {
            let node = tree.node(*id);
            let found = fresh.iter().find(|found| found.node == *id).map(|found| found.eval);
            let eval = found.or_else(|| node.annotations().eval);
            Sample {
                chances: eval.map(|eval| eval.winning_chances(node.position().turn())),
                judgement: Judgement::of_nags(node.nags()),
            }
        };
        let mut path: Vec<NodeId> = tree.ancestry(study.cursor()).collect();
        path.reverse();
        let shared = line.iter().zip(&path).take_while(|(main, taken)| main == taken).count();
        Self { samples: line.iter().map(sample).collect(), current: shared - 1 }
    }

    pub fn is_worth_showing(&self) -> bool {
        self.samples.iter().filter(|sample| sample.chances.is_some()).count() > 1
    }

    pub fn draw(&self, painter: &mut Painter, area: Area) {
        let outside = area.rectangle();
        painter.picture(outside);
        let inside =
            Rectangle::new(outside.top_left + Size::new(2, 2), outside.size - Size::new(6, 4));
        let has_color = painter.adapter().has_color();
        let frame =
            Rectangle::new(inside.top_left - Size::new(2, 1), inside.size + Size::new(4, 2));
        painter.frame(frame, if has_color { Ink::CYAN } else { Ink::WHITE });
        let (width, height) = (inside.size.width as usize, inside.size.height as usize);
        let last = (self.samples.len() - 1).max(1);
        let x_of = |ply: usize| ply * (width - 1) / last;
        // White's share rises from the bottom.
        let top_of = |chances: f64| ((1.0 - chances) / 2.0 * height as f64).round() as usize;

        for x in 0..width {
            let place = (x * last) as f64 / (width - 1) as f64;
            let top = self.chances_at(place).map(top_of);
            let is_cursor = x.abs_diff(x_of(self.current)) <= usize::from(has_color);
            let pixels = (0..height).map(|y| {
                // A position without a score is dotted, since black would say that Black wins.
                let is_white = top.map_or(x % 4 == 0 && y % 2 == 0, |top| y >= top);
                let is_middle = y == height / 2 && x % 4 < 2;
                let ink = match (has_color, is_cursor, is_middle) {
                    (true, true, _) => Ink::LIGHT_CYAN,
                    (true, _, true) => Ink::DARK_GRAY,
                    (true, ..) if is_white => Ink::LIGHT_GRAY,
                    (false, ..) if is_white != (is_cursor || is_middle) => Ink::WHITE,
                    _ => Ink::BLACK,
                };
                Pixel(inside.top_left + Size::new(x as u32, y as u32), ink)
            });
            let Ok(()) = painter.video().draw_iter(pixels);
            let column = Rectangle::new(
                inside.top_left + Size::new(x as u32, 0),
                Size::new(1, height as u32),
            );
            painter.spot(column, Spot::Item(GRAPH, place.round() as usize));
        }
        for (ply, sample) in self.samples.iter().enumerate() {
            if let (Some(judgement), Some(chances)) = (sample.judgement, sample.chances) {
                let middle = inside.top_left + Size::new(x_of(ply) as u32, top_of(chances) as u32);
                draw_mark(painter, middle, judgement, inside);
            }
        }
    }

    /// Returns the chances between two plies. The start has no score, and takes that of move one.
    fn chances_at(&self, place: f64) -> Option<f64> {
        let after = self.samples.get(place.ceil().max(1.0) as usize)?.chances?;
        let before = self.samples[place.floor() as usize].chances.unwrap_or(after);
        Some(before + (after - before) * place.fract())
    }
}

/// A worse move has a larger mark, which tells them apart where there is no colour.
fn draw_mark(painter: &mut Painter, middle: Point, judgement: Judgement, graph: Rectangle) {
    let (ink, size) = match judgement {
        Judgement::Inaccuracy => (Ink::YELLOW, Size::new(2, 1)),
        Judgement::Mistake => (Ink::LIGHT_RED, Size::new(4, 2)),
        Judgement::Blunder => (Ink::LIGHT_RED, Size::new(6, 3)),
    };
    let ink = if painter.adapter().has_color() { ink } else { Ink::WHITE };
    let size = Size::new(size.width, size.height * (painter.stage.pane.cell.height / 5).min(2));
    for (size, ink) in [(size + Size::new(2, 2), Ink::BLACK), (size, ink)] {
        let mark = Rectangle::with_center(middle, size).intersection(&graph);
        let Ok(()) = painter.video().fill_solid(&mark, ink);
    }
}
