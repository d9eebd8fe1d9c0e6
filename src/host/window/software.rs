//! This module presents without a GPU, scaling and sending only the rows that changed.

use std::{num::NonZeroU32, ops::Range, sync::Arc};

use softbuffer::{Context, Rect, SoftBufferError, Surface};
use winit::window::Window;

use super::{layout::Layout, scaler::Scaler};
use crate::pc::monitor::Frame;

pub struct Software {
    surface: Surface<Arc<Window>, Arc<Window>>,
    scaler: Option<Scaler>,
    /// This flags the frame's rows that have changed since it was presented. It is `None` if the
    /// whole window must be drawn.
    unshown: Option<Vec<bool>>,
    /// These rows of the window were presented last, so the other buffer lacks them.
    last_damaged: Vec<Range<usize>>,
}

impl Software {
    pub fn new(window: &Arc<Window>) -> Result<Self, SoftBufferError> {
        let surface = Surface::new(&Context::new(window.clone())?, window.clone())?;
        Ok(Self { surface, scaler: None, unshown: None, last_damaged: Vec::new() })
    }

    /// Call this when the desktop has lost what the window showed.
    pub fn forget(&mut self) {
        self.unshown = None;
    }

    pub fn note_change(&mut self, differs: &[bool]) {
        match &mut self.unshown {
            Some(unshown) if unshown.len() == differs.len() => {
                for (unshown, differs) in unshown.iter_mut().zip(differs) {
                    *unshown |= differs;
                }
            }
            _ => self.forget(),
        }
    }

    pub fn present(&mut self, frame: &Frame, layout: Layout) -> Result<(), SoftBufferError> {
        let [width, height] = [layout.window.width, layout.window.height]
            .map(|length| NonZeroU32::new(length).unwrap_or(NonZeroU32::MIN));
        if self.scaler.as_ref().is_some_and(|scaler| scaler.layout() != layout) {
            self.scaler = None;
            self.forget();
        }
        let scaler = self.scaler.get_or_insert_with(|| Scaler::new(layout));
        let all = || Vec::from_iter(std::iter::once(0..height.get() as usize));
        let damaged = self.unshown.as_ref().map_or_else(all, |rows| scaler.changed_rows(rows));
        if damaged.is_empty() {
            return Ok(());
        }
        self.surface.resize(width, height)?;
        let mut buffer = self.surface.buffer_mut()?;
        // Wayland takes turns with two buffers; the others have one.
        let stale = match buffer.age() {
            1 => damaged.clone(),
            2 if self.unshown.is_some() => [&damaged[..], &self.last_damaged].concat(),
            _ => all(),
        };
        scaler.draw(frame, &mut buffer, stale.into_iter().flatten());
        self.unshown = Some(vec![false; frame.size.height as usize]);
        self.last_damaged.clone_from(&damaged);
        let rectangle = |band: Range<usize>| {
            let height = NonZeroU32::new(band.len() as u32)?;
            Some(Rect { x: 0, y: band.start as u32, width, height })
        };
        buffer.present_with_damage(&Vec::from_iter(damaged.into_iter().filter_map(rectangle)))?;
        Ok(())
    }
}
