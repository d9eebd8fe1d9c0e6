//! This module scales a frame to the window. `scaler.wgsl` does the same sums on a GPU.
//!
//! A pixel of the window that lies within one of the adapter's takes its colour, and one that
//! straddles two mixes them by area. That is scaling by a whole number and filtering the
//! remainder, in one pass.

use std::ops::Range;

use super::layout::Layout;
use crate::pc::monitor::Frame;

/// Areas are measured in sixteenths of a pixel.
const STEPS: usize = 16;
/// These are 256 × √(n/16). Light adds as about the square of a channel's value, and mixing by
/// plain shares would darken the seams and so put bands in a hatched square.
const LIFT: [u16; STEPS + 1] =
    [0, 64, 91, 111, 128, 143, 157, 169, 181, 192, 202, 212, 222, 231, 239, 248, 256];
/// This is more than any adapter's width, and no more blocks than a `u64` has bits.
const MAX_WIDTH: usize = 1024;
/// Rows are compared this many pixels at a time.
const BLOCK: usize = 16;
/// A square's hatching repeats after this many rows.
const KEPT_ROWS: usize = 4;

/// This is a row of a frame, with each pixel in a byte's high half and its right neighbour in the low.
type Pairs = [u8; MAX_WIDTH];

/// A tap says what one column or row of the picture is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tap {
    pub first: u16,
    /// This many sixteenths come from the column or row after `first`.
    share: u16,
}

impl Tap {
    /// Returns the taps for stretching `from` pixels over `to`.
    pub fn all(from: u32, to: u32) -> impl Iterator<Item = Self> {
        // In these units a source pixel is `2 * to` long. When shrinking, a tap still covers
        // only one source pixel's length, so that two of them are always enough.
        let (pixel, reach) = (2 * to, from.min(to));
        (0..to).map(move |index| {
            let middle = (2 * index + 1) * from;
            let first = (middle - reach) / pixel;
            let beyond = (middle + reach).saturating_sub((first + 1) * pixel);
            let position = first * STEPS as u32 + (beyond * STEPS as u32 + reach) / (2 * reach);
            Self { first: (position / STEPS as u32) as u16, share: position as u16 % STEPS as u16 }
        })
    }

    /// Returns the weights for `mix`: where the first is the brighter, and where the second is.
    pub fn lifts(self) -> [u16; 2] {
        [LIFT[STEPS - usize::from(self.share)], LIFT[usize::from(self.share)]]
    }

    fn last(self) -> u16 {
        self.first + u16::from(self.share > 0)
    }
}

fn mix(first: u8, second: u8, lifts: [u16; 2]) -> u8 {
    let lift = u16::from(first.saturating_sub(second)) * lifts[0]
        + u16::from(second.saturating_sub(first)) * lifts[1];
    first.min(second) + (lift >> 8) as u8
}

pub struct Scaler {
    layout: Layout,
    columns: Vec<Tap>,
    rows: Vec<Tap>,
    /// Each block begins at one of these columns of the picture, and the last one ends at the last.
    block_edges: Vec<usize>,
}

impl Scaler {
    pub fn new(layout: Layout) -> Self {
        let (from, to) = (layout.source, layout.picture.size);
        let columns: Vec<Tap> = Tap::all(from.width, to.width).collect();
        let block_edges = (0..=(from.width as usize).div_ceil(BLOCK))
            .map(|block| columns.partition_point(|tap| usize::from(tap.first) < block * BLOCK))
            .collect();
        Self { layout, columns, rows: Tap::all(from.height, to.height).collect(), block_edges }
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// Returns the bands of the window's rows that show the flagged rows of a frame. A blinking word
    /// and the cursor may be a whole screen apart.
    pub fn changed_rows(&self, differs: &[bool]) -> Vec<Range<usize>> {
        let mut bands: Vec<Range<usize>> = Vec::new();
        for (y, tap) in (self.layout.picture.top_left.y as usize..).zip(&self.rows) {
            if differs[usize::from(tap.first)] || differs[usize::from(tap.last())] {
                match bands.last_mut() {
                    Some(band) if band.end == y => band.end += 1,
                    _ => bands.push(y..y + 1),
                }
            }
        }
        bands
    }

    /// Paints these rows of a window of `0x00RRGGBB` pixels, with black around the picture.
    pub fn draw(&self, frame: &Frame, window: &mut [u32], rows: impl Iterator<Item = usize>) {
        let (corner, width) = (self.layout.picture.top_left, self.layout.window.width as usize);
        let mut stretcher = Stretcher::new(frame, self);
        for y in rows {
            let Some(line) = window.get_mut(y * width..(y + 1) * width) else { break };
            let Some(tap) = y.checked_sub(corner.y as usize).and_then(|y| self.rows.get(y)) else {
                line.fill(0);
                continue;
            };
            let (left, rest) = line.split_at_mut(corner.x as usize);
            let (picture, right) = rest.split_at_mut(self.columns.len());
            left.fill(0);
            right.fill(0);
            stretcher.draw_row(*tap, picture);
        }
    }

    /// Returns the runs of the picture's columns in which two rows may differ.
    fn differing_columns(&self, a: &Pairs, b: &Pairs) -> impl Iterator<Item = Range<usize>> {
        let blocks = a.as_chunks::<BLOCK>().0.iter().zip(b.as_chunks().0).rev();
        let mut differing = blocks.fold(0, |bits, (a, b)| bits << 1 | u64::from(a != b));
        std::iter::from_fn(move || {
            if differing == 0 {
                return None;
            }
            let start = differing.trailing_zeros();
            let end = start + (differing >> start).trailing_ones();
            differing &= u64::MAX.unbounded_shl(end);
            Some(self.block_edges[start as usize]..self.block_edges[end as usize])
        })
    }
}

/// This is a row of the frame, stretched to the picture's width.
struct Stretched {
    y: Option<u16>,
    pairs: Pairs,
    pixels: Vec<u32>,
}

/// This stretches a frame's rows, each once, and keeps the last few. Most of a row is like the rows
/// above it, so only the parts that differ are worked out.
struct Stretcher<'a> {
    frame: &'a Frame,
    scaler: &'a Scaler,
    /// This holds every mix of two colours, by share, first colour and second colour.
    mixes: [u32; STEPS * 256],
    kept: [Stretched; KEPT_ROWS],
}

impl<'a> Stretcher<'a> {
    fn new(frame: &'a Frame, scaler: &'a Scaler) -> Self {
        let mut mixes = [0; STEPS * 256];
        for (share, mixes) in (0..).zip(mixes.chunks_exact_mut(256)) {
            let lifts = Tap { first: 0, share }.lifts();
            for (first, mixes) in frame.colors.iter().zip(mixes.chunks_exact_mut(16)) {
                for (second, mixed) in frame.colors.iter().zip(mixes) {
                    let [red, green, blue] = [0, 1, 2].map(|at| mix(first[at], second[at], lifts));
                    *mixed = u32::from_be_bytes([0, red, green, blue]);
                }
            }
        }
        let blank = |()| Stretched {
            y: None,
            pairs: [0; MAX_WIDTH],
            pixels: vec![mixes[0]; scaler.columns.len()],
        };
        Self { frame, scaler, kept: [(); KEPT_ROWS].map(blank), mixes }
    }

    fn draw_row(&mut self, tap: Tap, out: &mut [u32]) {
        let slots = [tap.first, tap.last()].map(|y| self.stretch(y));
        let [first, second] = slots.map(|slot| &self.kept[slot]);
        out.copy_from_slice(&first.pixels);
        if tap.share == 0 {
            return;
        }
        let lifts = tap.lifts();
        for span in self.scaler.differing_columns(&first.pairs, &second.pairs) {
            let below: &[u8] = bytemuck::cast_slice(&second.pixels[span.clone()]);
            for (out, below) in bytemuck::cast_slice_mut(&mut out[span]).iter_mut().zip(below) {
                *out = mix(*out, *below, lifts);
            }
        }
    }

    /// Returns where in `kept` the row now is.
    fn stretch(&mut self, y: u16) -> usize {
        let slot = usize::from(y) % KEPT_ROWS;
        let row = &mut self.kept[slot];
        if row.y.replace(y) != Some(y) {
            let pairs = pairs_of(self.frame, y);
            for span in self.scaler.differing_columns(&row.pairs, &pairs) {
                // The remainders change nothing, but spare the hottest loop its bounds checks.
                for (out, tap) in
                    row.pixels[span.clone()].iter_mut().zip(&self.scaler.columns[span])
                {
                    let pair = usize::from(pairs[usize::from(tap.first) % MAX_WIDTH]);
                    *out = self.mixes[usize::from(tap.share) % STEPS * 256 + pair];
                }
            }
            row.pairs = pairs;
        }
        slot
    }
}

fn pairs_of(frame: &Frame, y: u16) -> Pairs {
    let width = frame.size.width as usize;
    let source = &frame.pixels[usize::from(y) * width..][..width];
    let mut pairs = [0; MAX_WIDTH];
    for ((pair, first), second) in pairs.iter_mut().zip(source).zip(&source[1..]) {
        *pair = first << 4 | second;
    }
    pairs[width - 1] = source[width - 1] << 4;
    pairs
}

#[cfg(test)]
mod tests;
