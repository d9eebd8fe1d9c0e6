//! The desktop's window has a size, a title and an icon, and shows one frame.

use std::{sync::Arc, time::Instant};

use embedded_graphics::geometry::Size;
use winit::{
    dpi::{LogicalSize, PhysicalSize},
    event_loop::ActiveEventLoop,
    raw_window_handle::{HasWindowHandle, RawWindowHandle},
    window::{Fullscreen, Icon, UserAttentionType, Window, WindowAttributes},
};

use super::{
    error::{WindowError, attempt},
    layout::{Fit, Layout, opening_size},
    presenter::{Canvas, Presenter},
};
use crate::pc::monitor::{Frame, FrameChange};

/// At this size, every line of a Hercules picture still has a row of its own.
const MIN_SIZE: LogicalSize<u32> = LogicalSize::new(480, 360);

pub struct HostWindow {
    canvas: Canvas,
    window: Arc<Window>,
    /// This is the size as last reported, since asking costs a round trip to the X server.
    size: PhysicalSize<u32>,
    fit: Fit,
    frame: Option<Frame>,
    /// This is in logical pixels.
    opened_at: Size,
}

impl HostWindow {
    pub fn open(
        event_loop: &ActiveEventLoop,
        presenter: Presenter,
        remembered: Option<(u32, u32)>,
    ) -> Result<Self, WindowError> {
        let opened_at = first_size(event_loop, remembered);
        let window = attempt(|| event_loop.create_window(attributes(opened_at)));
        let window = Arc::new(window.map_err(WindowError::opening)?);
        let canvas = Canvas::new(window.clone(), presenter)?;
        Ok(Self {
            canvas,
            size: window.inner_size(),
            window,
            fit: Fit::default(),
            frame: None,
            opened_at,
        })
    }

    /// Returns the size in logical pixels, if the user has chosen one that is not the whole desktop.
    pub fn chosen_size(&self) -> Option<(u32, u32)> {
        let size = self.size.to_logical::<u32>(self.window.scale_factor());
        let is_chosen = Size::new(size.width, size.height) != self.opened_at
            && size.width.min(size.height) > 0
            && self.window.fullscreen().is_none()
            && !self.window.is_maximized();
        is_chosen.then_some((size.width, size.height))
    }

    /// Returns where the picture lies, once there is one.
    pub fn layout(&self) -> Option<Layout> {
        let size = Size::new(self.size.width, self.size.height);
        Some(Layout::new(size, self.frame.as_ref()?.size, self.fit))
    }

    pub fn show(&mut self, change: FrameChange) -> Result<(), WindowError> {
        let is_first = self.frame.is_none();
        match (&mut self.frame, change) {
            (Some(frame), change) => self.canvas.note_change(&frame.apply(change)),
            (None, FrameChange::Whole(frame)) => self.frame = Some(frame),
            (None, FrameChange::Rows(_)) => unreachable!("the first frame is a whole one"),
        }
        self.present()?;
        if is_first {
            // The picture does not wait for the icon to be decoded.
            self.window.set_window_icon(icon());
        }
        Ok(())
    }

    /// Shows the whole picture again, as after a resize.
    pub fn repaint(&mut self) -> Result<(), WindowError> {
        self.canvas.forget_picture();
        self.present()
    }

    pub fn set_size(&mut self, size: PhysicalSize<u32>) {
        // X11 resizes a window first and tells us later. During a drag, the GPU would stall at
        // almost every frame.
        if size != self.size && self.is_on_x11() {
            self.canvas.pause_gpu();
        }
        self.size = size;
        self.window.request_redraw();
    }

    pub fn set_fit(&mut self, fit: Fit) {
        self.fit = fit;
        self.window.request_redraw();
    }

    /// Moves to the GPU if it can draw in this window.
    pub fn try_gpu(&mut self) -> Result<(), WindowError> {
        self.canvas.try_gpu();
        self.present()
    }

    /// Returns when `try_gpu` should be called, if software only stands in for the GPU.
    pub fn gpu_due_at(&self) -> Option<Instant> {
        self.canvas.gpu_due_at()
    }

    pub fn set_title(&self, title: &str) {
        // It may hold the other player's name, and winit panics on a NUL.
        self.window.set_title(&title.replace(char::is_control, " "));
    }

    pub fn set_cursor_visible(&self, visible: bool) {
        self.window.set_cursor_visible(visible);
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

    fn present(&mut self) -> Result<(), WindowError> {
        // On Windows a minimized window has no size, and gives the GPU no image to draw in.
        let is_minimized = self.size.width == 0 || self.size.height == 0;
        match (self.layout(), &self.frame) {
            (Some(layout), Some(frame)) if !is_minimized => self.canvas.present(frame, layout),
            _ => Ok(()),
        }
    }

    fn is_on_x11(&self) -> bool {
        let handle = self.window.window_handle().map(|handle| handle.as_raw());
        matches!(handle, Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)))
    }
}

/// A remembered size is cut to fit, since it may come from a larger desktop.
fn first_size(event_loop: &ActiveEventLoop, remembered: Option<(u32, u32)>) -> Size {
    // Wayland names no primary monitor.
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let desktop = monitor.map(|monitor| monitor.size().to_logical::<u32>(monitor.scale_factor()));
    let desktop = desktop.map(|size| Size::new(size.width, size.height));
    let desktop = desktop.filter(|size| size.height > 0);
    match remembered.map(Size::from) {
        Some(size) => size
            .component_min(desktop.unwrap_or(size))
            .component_max(Size::new(MIN_SIZE.width, MIN_SIZE.height)),
        None => opening_size(desktop),
    }
}

fn attributes(size: Size) -> WindowAttributes {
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
