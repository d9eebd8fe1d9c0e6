//! The presenter chooses between software and the GPU, and changes from one to the other.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use pixels::wgpu;
use winit::window::Window;

use super::{
    error::{WindowError, attempt},
    gpu::{Gpu, GpuFault},
    layout::Layout,
    software::Software,
};
use crate::pc::monitor::Frame;

/// The GPU comes back when the window's size has been steady for this long.
const SETTLING_TIME: Duration = Duration::from_millis(500);
/// After this many stalls with no frame between them, software stays.
const MOST_STALLS: u32 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Presenter {
    /// Software at first, then the GPU if there is a real one
    #[default]
    Auto,
    /// Any Vulkan, Direct3D 12 or Metal device
    Gpu,
    /// The CPU alone
    Software,
}

/// A window takes only one kind of surface at a time.
enum Surface {
    /// Software is set up when it is first needed.
    None,
    Software(Box<Software>),
    Gpu(Box<Gpu>),
}

/// Software stands in for the GPU for a while.
struct GpuPause {
    until: Instant,
    /// This keeps the driver loaded.
    _adapter: wgpu::Adapter,
}

/// The canvas is the inside of the window, where frames are presented.
pub(super) struct Canvas {
    surface: Surface,
    window: Arc<Window>,
    presenter: Presenter,
    pause: Option<GpuPause>,
    stalls: u32,
}

impl Canvas {
    pub fn new(window: Arc<Window>, presenter: Presenter) -> Result<Self, WindowError> {
        let surface = match presenter {
            Presenter::Auto | Presenter::Software => Surface::None,
            Presenter::Gpu => Surface::Gpu(Box::new(
                attempt(|| Gpu::new(&window)).map_err(|fault| WindowError::NoGpu(fault.0))?,
            )),
        };
        Ok(Self { surface, window, presenter, pause: None, stalls: 0 })
    }

    /// Moves to the GPU if it can draw in this window. Present the frame again afterwards.
    pub fn try_gpu(&mut self) {
        self.surface = Surface::None;
        match attempt(|| Gpu::new(&self.window)) {
            Ok(gpu) if self.presenter == Presenter::Gpu || gpu.beats_software() => {
                log::debug!("presenter: the GPU");
                self.surface = Surface::Gpu(Box::new(gpu));
            }
            Ok(_) => log::debug!("presenter: software, since the GPU is no better"),
            Err(why) => log::debug!("presenter: software, since the GPU cannot be used: {why}"),
        }
        self.pause = None;
    }

    /// Lets software stand in for the GPU, until [`Self::gpu_due_at`].
    pub fn pause_gpu(&mut self) {
        let until = Instant::now() + SETTLING_TIME;
        if let Surface::Gpu(gpu) = &self.surface {
            log::debug!("presenter: software, until the window's size is steady");
            self.pause = Some(GpuPause { until, _adapter: gpu.adapter() });
            self.surface = Surface::None;
        } else if let Some(pause) = &mut self.pause {
            pause.until = until;
        }
    }

    /// Returns when `try_gpu` should be called to end a pause.
    pub fn gpu_due_at(&self) -> Option<Instant> {
        Some(self.pause.as_ref()?.until)
    }

    /// Call this when the desktop has lost what the window showed.
    pub fn forget_picture(&mut self) {
        if let Surface::Software(software) = &mut self.surface {
            software.forget();
        }
    }

    /// Takes a flag for each row of the frame, which is set if the row has changed.
    pub fn note_change(&mut self, differs: &[bool]) {
        if let Surface::Software(software) = &mut self.surface {
            software.note_change(differs);
        }
    }

    /// A GPU that fails must not end the game, so software takes over from it.
    pub fn present(&mut self, frame: &Frame, layout: Layout) -> Result<(), WindowError> {
        let cannot_draw =
            |error: softbuffer::SoftBufferError| WindowError::CannotDraw(error.to_string());
        loop {
            match &mut self.surface {
                Surface::None => {
                    let software = Software::new(&self.window).map_err(cannot_draw)?;
                    self.surface = Surface::Software(Box::new(software));
                }
                Surface::Software(software) => {
                    return software.present(frame, layout).map_err(cannot_draw);
                }
                Surface::Gpu(gpu) => match gpu.present(frame, layout) {
                    Ok(()) => {
                        self.stalls = 0;
                        return Ok(());
                    }
                    Err(GpuFault::Stalled) if self.stalls + 1 < MOST_STALLS => {
                        self.stalls += 1;
                        self.pause_gpu();
                    }
                    Err(fault) => {
                        log::debug!("presenter: software, since the GPU has failed: {fault}");
                        self.surface = Surface::None;
                    }
                },
            }
        }
    }
}
