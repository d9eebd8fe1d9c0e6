//! Each video adapter has its memory in the real card's layout.

use std::convert::Infallible;

use embedded_graphics::{prelude::*, primitives::Rectangle};

pub use super::{adapter::Adapter, ink::Ink};
use super::{
    adapter::spread,
    sprite::SpriteRow,
    text::{TextMode, TextScreen},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Video {
    adapter: Adapter,
    /// It holds the planes of the graphics mode, one after another. In a text mode it is empty.
    memory: Vec<u8>,
    /// While the card is in a text mode, this is what it shows.
    text: Option<TextScreen>,
}

impl Video {
    pub fn new(adapter: Adapter) -> Self {
        Self { adapter, memory: vec![0; adapter.planes() * adapter.plane_bytes()], text: None }
    }

    pub fn adapter(&self) -> Adapter {
        self.adapter
    }

    /// Setting a mode clears the screen, as the BIOS does.
    pub fn set_graphics_mode(&mut self) {
        self.text = None;
        self.memory.clear();
        self.memory.resize(self.adapter.planes() * self.adapter.plane_bytes(), 0);
    }

    pub fn set_text_mode(&mut self, mode: TextMode) {
        self.text = Some(TextScreen::new(mode));
        self.memory.clear();
    }

    pub fn text(&self) -> Option<&TextScreen> {
        self.text.as_ref()
    }

    pub fn text_mut(&mut self) -> Option<&mut TextScreen> {
        self.text.as_mut()
    }

    /// Returns the picture row by row, a byte for each pixel. In graphics that is 0 or 1, or on EGA
    /// 0 to 15.
    pub fn scan_out(&self) -> Vec<u8> {
        if let Some(text) = &self.text {
            return text.scan_out();
        }
        let Size { width, height } = self.adapter.size();
        let mut picture = vec![0; (width * height) as usize];
        for (y, row) in picture.chunks_exact_mut(width as usize).enumerate() {
            self.scan_row(y, row);
        }
        picture
    }

    /// Scans out only the rows that differ from an earlier picture's, each with its number. It
    /// returns `None` unless both are graphics of one adapter.
    pub fn scan_out_changes(&self, earlier: &Self) -> Option<Vec<(usize, Vec<u8>)>> {
        if self.adapter != earlier.adapter || self.text.is_some() || earlier.text.is_some() {
            return None;
        }
        let Size { width, height } = self.adapter.size();
        let mut changes = Vec::new();
        for y in 0..height as usize {
            let differs = |plane| self.row_in(plane, y) != earlier.row_in(plane, y);
            if (0..self.adapter.planes()).any(differs) {
                let mut row = vec![0; width as usize];
                self.scan_row(y, &mut row);
                changes.push((y, row));
            }
        }
        Some(changes)
    }

    /// The row must be blank before.
    fn scan_row(&self, y: usize, row: &mut [u8]) {
        for plane in 0..self.adapter.planes() {
            for (eight, byte) in row.as_chunks_mut::<8>().0.iter_mut().zip(self.row_in(plane, y)) {
                *eight = (u64::from_le_bytes(*eight) | spread(*byte) << plane).to_le_bytes();
            }
        }
    }

    fn row_in(&self, plane: usize, y: usize) -> &[u8] {
        let start = plane * self.adapter.plane_bytes() + self.adapter.row_offset(y);
        &self.memory[start..start + self.adapter.row_bytes()]
    }

    /// Draws the rows downwards from `top_left`, clipped to the screen.
    pub fn blit(&mut self, top_left: Point, rows: impl IntoIterator<Item = SpriteRow>) {
        let adapter = self.adapter;
        // Eight bytes are written at once. At an edge they stay put and the picture slides out.
        let column = (top_left.x / 8).clamp(0, adapter.row_bytes() as i32 - 8);
        let shift = top_left.x - column * 8;
        let (left, right) = (shift.min(0).unsigned_abs(), shift.max(0).unsigned_abs());
        let slide = |bits: u64| bits.unbounded_shl(left).unbounded_shr(right);
        for (y, row) in (i64::from(top_left.y)..adapter.size().height.into()).zip(rows) {
            let Ok(y) = usize::try_from(y) else { continue };
            let offset = adapter.row_offset(y) + column as usize;
            for (plane, bits) in (0..adapter.planes()).zip(row.planes) {
                let rest = self.memory.get_mut(plane * adapter.plane_bytes() + offset..);
                let Some(bytes) = rest.and_then(<[u8]>::first_chunk_mut) else { continue };
                *bytes =
                    (u64::from_be_bytes(*bytes) & !slide(row.opaque) ^ slide(bits)).to_be_bytes();
            }
        }
    }

    /// Draws the set bits of each row in one ink. The leftmost pixel is in the high bit.
    pub fn stencil(&mut self, top_left: Point, rows: impl IntoIterator<Item = u32>, ink: Ink) {
        let bits = self.plane_bits(ink);
        let sprite_row = |row: u32| {
            let opaque = u64::from(row) << 32;
            let planes = [0, 1, 2, 3].map(|plane| if bits >> plane & 1 == 1 { opaque } else { 0 });
            SpriteRow { opaque, planes }
        };
        self.blit(top_left, rows.into_iter().map(sprite_row));
    }

    /// Reads one pixel of the graphics back, unless it is off the screen.
    pub fn pixel(&self, at: Point) -> Option<Ink> {
        if !self.graphics_area().contains(at) {
            return None;
        }
        let offset = self.adapter.row_offset(at.y as usize) + at.x as usize / 8;
        let planes = self.memory.chunks_exact(self.adapter.plane_bytes()).rev();
        Some(Ink(planes.fold(0, |ink, plane| ink << 1 | plane[offset] >> (7 - at.x % 8) & 1)))
    }

    fn graphics_area(&self) -> Rectangle {
        let size = if self.text.is_some() { Size::zero() } else { self.adapter.size() };
        Rectangle::new(Point::zero(), size)
    }

    /// Returns the ink's bit in each plane, the first plane's lowest.
    fn plane_bits(&self, ink: Ink) -> u8 {
        if self.adapter.has_color() { ink.0 } else { u8::from(ink != Ink::BLACK) }
    }

    /// Sets the pixels of one byte that `mask` selects.
    fn write(&mut self, offset: usize, mask: u8, ink: Ink) {
        let bits = self.plane_bits(ink);
        for plane in 0..self.adapter.planes() {
            let byte = &mut self.memory[plane * self.adapter.plane_bytes() + offset];
            *byte = if bits >> plane & 1 == 1 { *byte | mask } else { *byte & !mask };
        }
    }
}

impl OriginDimensions for Video {
    fn size(&self) -> Size {
        self.text.as_ref().map_or(self.adapter.size(), |text| text.mode().size())
    }
}

impl DrawTarget for Video {
    type Color = Ink;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Ink>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let Size { width, height } = self.graphics_area().size;
        for Pixel(Point { x, y }, ink) in pixels {
            if (x as u32) < width && (y as u32) < height {
                let offset = self.adapter.row_offset(y as usize) + x as usize / 8;
                self.write(offset, 0x80 >> (x % 8), ink);
            }
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, ink: Ink) -> Result<(), Infallible> {
        let area = area.intersection(&self.graphics_area());
        let Some(corner) = area.bottom_right() else { return Ok(()) };
        let (left, right) = (area.top_left.x as usize, corner.x as usize);
        let (adapter, bits) = (self.adapter, self.plane_bits(ink));
        let (from_left, to_right) = (0xFF_u8 >> (left % 8), 0xFF_u8 << (7 - right % 8));
        for (plane, memory) in self.memory.chunks_exact_mut(adapter.plane_bytes()).enumerate() {
            let fill = if bits >> plane & 1 == 1 { 0xFF_u8 } else { 0 };
            let merge = |byte: &mut u8, mask: u8| *byte = (*byte & !mask) | (fill & mask);
            for y in area.rows() {
                let row = adapter.row_offset(y as usize);
                match &mut memory[row + left / 8..=row + right / 8] {
                    [first, whole @ .., last] => {
                        merge(first, from_left);
                        whole.fill(fill);
                        merge(last, to_right);
                    }
                    only => merge(&mut only[0], from_left & to_right),
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lit_bytes(adapter: Adapter, x: i32, y: i32, ink: Ink) -> Vec<(usize, u8)> {
        let mut video = Video::new(adapter);
        let Ok(()) = Pixel(Point::new(x, y), ink).draw(&mut video);
        video.memory.into_iter().enumerate().filter(|(_, byte)| *byte != 0).collect()
    }

    #[test]
    fn pixels_land_where_the_real_cards_keep_them() {
        assert_eq!(lit_bytes(Adapter::Cga, 9, 3, Ink::WHITE), [(0x2000 + 80 + 1, 0x40)]);
        assert_eq!(
            lit_bytes(Adapter::Hercules, 719, 347, Ink::WHITE),
            [(0x6000 + 86 * 90 + 89, 1)]
        );
        assert_eq!(lit_bytes(Adapter::Ega, 0, 2, Ink(5)), [(160, 0x80), (0x10000 + 160, 0x80)]);
        assert_eq!(lit_bytes(Adapter::Cga, 640, 0, Ink::WHITE), []);
    }

    #[test]
    fn a_text_mode_takes_no_graphics() {
        let (mut video, corner) = (Video::new(Adapter::Ega), Point::zero());
        video.set_text_mode(TextMode::new(Adapter::Ega, false));
        let blank = video.clone();
        let Ok(()) = video.clear(Ink::WHITE);
        let Ok(()) = Pixel(corner, Ink::WHITE).draw(&mut video);
        video.blit(corner, [SpriteRow { opaque: u64::MAX, planes: [u64::MAX; 4] }]);
        assert_eq!((video.pixel(corner), &video), (None, &blank));
    }

    #[test]
    fn a_fill_scans_out_as_exactly_its_rectangle() {
        for adapter in Adapter::ALL {
            let area = Rectangle::new(Point::new(-3, 5), Size::new(22, 7));
            let mut video = Video::new(adapter);
            let Ok(()) = video.fill_solid(&area, Ink::LIGHT_CYAN);
            let lit = if adapter.has_color() { 11 } else { 1 };
            let expected =
                video.bounding_box().points().map(|at| lit * u8::from(area.contains(at)));
            assert!(video.scan_out().into_iter().eq(expected), "{adapter:?}");
        }
    }
}
