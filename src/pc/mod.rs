//! The emulated PC has the video adapter, the mouse, the speaker and the UART.

mod adapter;
pub mod com;
pub mod disk;
pub mod font;
mod ink;
pub mod input;
pub mod job;
pub mod monitor;
pub mod mouse;
pub mod ram_disk;
pub mod serial;
pub mod speaker;
pub mod sprite;
pub mod text;
pub mod timer;
pub mod uart;
pub mod video;

use std::time::Duration;

use embedded_graphics::geometry::OriginDimensions;

use self::{
    com::ComPort,
    mouse::MouseDriver,
    serial::Framing,
    speaker::PcSpeaker,
    video::{Adapter, Video},
};

/// The PC owns the devices. The machine owns the PC, and lends the application what it needs.
pub struct Pc {
    com: ComPort,
    speaker: PcSpeaker,
    video: Video,
    mouse: MouseDriver,
}

impl Pc {
    pub fn new(adapter: Adapter) -> Self {
        Self {
            com: ComPort::new(Framing::SERIAL),
            speaker: PcSpeaker::default(),
            video: Video::new(adapter),
            mouse: MouseDriver::default(),
        }
    }

    pub fn com(&self) -> &ComPort {
        &self.com
    }

    pub fn com_mut(&mut self) -> &mut ComPort {
        &mut self.com
    }

    pub fn speaker_mut(&mut self) -> &mut PcSpeaker {
        &mut self.speaker
    }

    pub fn video(&self) -> &Video {
        &self.video
    }

    /// Returns the card for drawing on. If it is not this adapter, one that is takes its slot.
    pub fn video_mut(&mut self, adapter: Adapter) -> &mut Video {
        if self.video.adapter() != adapter {
            self.mouse.rescale(self.video.size(), adapter.size());
            self.video = Video::new(adapter);
        }
        &mut self.video
    }

    pub fn mouse(&self) -> &MouseDriver {
        &self.mouse
    }

    pub fn mouse_mut(&mut self) -> &mut MouseDriver {
        &mut self.mouse
    }

    /// Puts the mouse cursor over a screen that has been drawn.
    pub fn draw_mouse_cursor(&mut self) {
        self.mouse.compose(&mut self.video);
    }

    /// Runs the devices up to `now`, which is the time since power-on.
    pub fn advance(&mut self, now: Duration) {
        self.com.advance(now);
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.com.deadline()
    }
}
