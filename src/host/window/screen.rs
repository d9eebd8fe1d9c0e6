//! The window itself, and the choice of how to present in it.

use std::{rc::Rc, sync::Arc};

use embedded_graphics::geometry::Size;
use winit::{
    dpi::LogicalSize,
    event_loop::ActiveEventLoop,
    window::{Fullscreen, Icon, UserAttentionType, Window, WindowAttributes},
};

use super::{
    Presenter,
    error::{WindowError, attempt},
    gpu::Gpu,
    layout::{Fit, Layout, opening_size},
    software::Software,
};
use crate::pc::monitor::Frame;

/// The least at which every line of a Hercules picture still has a row of its own.
const MIN_SIZE: LogicalSize<u32> = LogicalSize::new(480, 360);

enum Surface {
    Software(Box<Software>),
    Gpu(Box<Gpu>),
}

pub struct Screen {
    /// `None` until software is needed: a window takes only one kind of surface at a time.
    surface: Option<Surface>,
    pub window: Arc<Window>,
    /// As last reported, since asking costs a round trip to the X server.
    pub size: Size,
    pub fit: Fit,
    frame: Option<Rc<Frame>>,
}

impl Screen {
    pub fn open(event_loop: &ActiveEventLoop, presenter: Presenter) -> Result<Self, WindowError> {
        let window = attempt(|| event_loop.create_window(attributes(event_loop)));
        let window = Arc::new(window.map_err(WindowError::opening)?);
        let surface = match presenter {
            Presenter::Auto | Presenter::Software => None,
            Presenter::Gpu => {
                let gpu = attempt(|| Gpu::new(&window)).map_err(WindowError::NoGpu)?;
                Some(Surface::Gpu(Box::new(gpu)))
            }
        };
        let size = window.inner_size();
        let size = Size::new(size.width, size.height);
        Ok(Self { surface, window, size, fit: Fit::default(), frame: None })
    }

    pub fn layout(&self) -> Option<Layout> {
        Some(Layout::new(self.size, self.frame.as_ref()?.size, self.fit))
    }

    pub fn show(&mut self, frame: Frame) -> Result<(), WindowError> {
        let is_first = self.frame.replace(Rc::new(frame)).is_none();
        self.present()?;
        if is_first {
            // The picture does not wait for the icon to be decoded.
            self.window.set_window_icon(icon());
        }
        Ok(())
    }

    /// Shows the whole picture again, as after a resize.
    pub fn repaint(&mut self) -> Result<(), WindowError> {
        if let Some(Surface::Software(software)) = &mut self.surface {
            software.forget();
        }
        self.present()
    }

    /// Moves to the GPU if it can draw in this window.
    pub fn prefer_gpu(&mut self) -> Result<(), WindowError> {
        self.surface = None;
        let gpu = attempt(|| Gpu::new(&self.window)).ok().filter(Gpu::is_real);
        self.surface = gpu.map(|gpu| Surface::Gpu(Box::new(gpu)));
        self.present()
    }

    fn present(&mut self) -> Result<(), WindowError> {
        let (Some(layout), Some(frame)) = (self.layout(), &self.frame) else { return Ok(()) };
        // A GPU that fails must not end the game, so software takes over.
        loop {
            let cannot_draw =
                |error: softbuffer::SoftBufferError| WindowError::CannotDraw(error.to_string());
            self.surface = match &mut self.surface {
                Some(Surface::Software(software)) => {
                    return software.present(frame, layout).map_err(cannot_draw);
                }
                Some(Surface::Gpu(gpu)) => match attempt(|| gpu.present(frame, layout)) {
                    Ok(()) => return Ok(()),
                    Err(_) => None,
                },
                None => {
                    let software = Software::new(&self.window).map_err(cannot_draw)?;
                    Some(Surface::Software(Box::new(software)))
                }
            };
        }
    }

    pub fn set_title(&self, title: &str) {
        // It may hold the other player's name, and winit panics on a NUL.
        self.window.set_title(&title.replace(char::is_control, " "));
    }

    pub fn ask_for_attention(&self) {
        if !self.window.has_focus() {
            self.window.request_user_attention(Some(UserAttentionType::Informational));
        }
    }

    pub fn toggle_full_screen(&self) {
        let windowed = self.window.fullscreen().is_none();
        self.window.set_fullscreen(windowed.then_some(Fullscreen::Borderless(None)));
    }
}

fn attributes(event_loop: &ActiveEventLoop) -> WindowAttributes {
    // Wayland names no primary monitor.
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let desktop = monitor.map(|monitor| monitor.size().to_logical::<u32>(monitor.scale_factor()));
    let desktop = desktop.map(|size| Size::new(size.width, size.height));
    let size = opening_size(desktop.filter(|size| size.height > 0));
    let attributes = Window::default_attributes()
        .with_title("CCHESS")
        .with_inner_size(LogicalSize::new(size.width, size.height))
        .with_min_inner_size(MIN_SIZE);
    // Desktops match this name, X11's class and Wayland's app ID, with the desktop entry.
    #[cfg(target_os = "linux")]
    let attributes =
        winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "cchess", "cchess");
    attributes
}

fn icon() -> Option<Icon> {
    let png = include_bytes!("../../../fonts/icon.png");
    let icon = image::load_from_memory_with_format(png, image::ImageFormat::Png).ok()?.into_rgba8();
    let (width, height) = icon.dimensions();
    Icon::from_rgba(icon.into_raw(), width, height).ok()
}
