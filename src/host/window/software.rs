//! This module presents without a GPU, scaling and sending only the rows that changed.

use std::{collections::VecDeque, num::NonZeroU32, ops::Range, rc::Rc, sync::Arc};

use softbuffer::{Context, Rect, SoftBufferError, Surface};
use winit::window::Window;

use super::{layout::Layout, scaler::Scaler};
use crate::pc::monitor::Frame;

/// Wayland takes turns with two buffers; the others have one.
const BUFFERS: usize = 2;

pub struct Software {
    surface: Surface<Arc<Window>, Arc<Window>>,
    scaler: Option<Scaler>,
    /// The buffers hold these frames, the newest first.
    shown: VecDeque<Rc<Frame>>,
}

impl Software {
    pub fn new(window: &Arc<Window>) -> Result<Self, SoftBufferError> {
        let surface = Surface::new(&Context::new(window.clone())?, window.clone())?;
        Ok(Self { surface, scaler: None, shown: VecDeque::new() })
    }

    /// Call this when the desktop has lost what the window showed.
    pub fn forget(&mut self) {
        self.shown.clear();
    }

    pub fn present(&mut self, frame: &Rc<Frame>, layout: Layout) -> Result<(), SoftBufferError> {
        let [width, height] = [layout.window.width, layout.window.height]
            .map(|length| NonZeroU32::new(length).unwrap_or(NonZeroU32::MIN));
        if self.scaler.as_ref().is_some_and(|scaler| scaler.layout() != layout) {
            self.scaler = None;
            self.shown.clear();
        }
        let scaler = self.scaler.get_or_insert_with(|| Scaler::new(layout));
        self.surface.resize(width, height)?;
        let mut buffer = self.surface.buffer_mut()?;
        let changed_since = |age: u8| -> Vec<Range<usize>> {
            let old = age.checked_sub(1).and_then(|index| self.shown.get(usize::from(index)));
            match old {
                Some(old) if old.colors == frame.colors => scaler.changed_rows(old, frame),
                _ => std::iter::once(0..height.get() as usize).collect(),
            }
        };
        let damaged = changed_since(1);
        if damaged.is_empty() {
            return Ok(());
        }
        let stale = if buffer.age() == 1 { damaged.clone() } else { changed_since(buffer.age()) };
        scaler.draw(frame, &mut buffer, stale.into_iter().flatten());
        let rectangle = |band: Range<usize>| {
            let height = NonZeroU32::new(band.len() as u32)?;
            Some(Rect { x: 0, y: band.start as u32, width, height })
        };
        buffer.present_with_damage(&Vec::from_iter(damaged.into_iter().filter_map(rectangle)))?;
        self.shown.truncate(BUFFERS - 1);
        self.shown.push_front(frame.clone());
        Ok(())
    }
}
