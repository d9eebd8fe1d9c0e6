//! This module turns the host's pointer into the PC's mouse.

use embedded_graphics::geometry::Point;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};

use super::layout::Layout;
use crate::pc::input::{Button, Mouse};

/// A touchpad scrolls this far for one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 40.0;

#[derive(Default)]
pub struct Pointer {
    in_window: Option<Point>,
    on_picture: Option<Point>,
    held: Vec<Button>,
    /// This part of a notch has been scrolled and not yet reported.
    scrolled: f64,
}

impl Pointer {
    pub fn is_on_picture(&self) -> bool {
        self.on_picture.is_some()
    }

    pub fn handle(&mut self, event: &WindowEvent, layout: Layout) -> Vec<Mouse> {
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.in_window =
                    Some(Point::new(position.x.floor() as i32, position.y.floor() as i32));
                Vec::from_iter(self.locate(layout))
            }
            WindowEvent::CursorLeft { .. } => {
                self.in_window = None;
                Vec::from_iter(self.locate(layout))
            }
            // The release will go to another window, so a drag is let go off the picture.
            WindowEvent::Focused(false) if !self.held.is_empty() => {
                let mut actions = Vec::new();
                if self.on_picture.take().is_some() {
                    actions.push(Mouse::Left);
                }
                actions.extend(self.held.drain(..).map(Mouse::Released));
                actions
            }
            WindowEvent::MouseInput { state, button, .. } => {
                Vec::from_iter(self.click(*button, state.is_pressed()))
            }
            WindowEvent::MouseWheel { delta, .. } => Vec::from_iter(self.scroll(*delta)),
            _ => Vec::new(),
        }
    }

    /// Says where the pointer now is, if it or the picture under it has moved.
    pub fn locate(&mut self, layout: Layout) -> Option<Mouse> {
        let now = self.in_window.and_then(|at| layout.pixel_under(at));
        if now == self.on_picture {
            return None;
        }
        self.on_picture = now;
        Some(now.map_or(Mouse::Left, Mouse::Moved))
    }

    fn click(&mut self, button: MouseButton, pressed: bool) -> Option<Mouse> {
        let button = match button {
            MouseButton::Left => Button::Left,
            MouseButton::Right => Button::Right,
            _ => return None,
        };
        let was_held = self.held.contains(&button);
        self.held.retain(|held| *held != button);
        if pressed && self.is_on_picture() {
            self.held.push(button);
            return Some(Mouse::Pressed(button));
        }
        was_held.then_some(Mouse::Released(button))
    }

    fn scroll(&mut self, delta: MouseScrollDelta) -> Option<Mouse> {
        self.scrolled -= match delta {
            MouseScrollDelta::LineDelta(_, notches) => f64::from(notches),
            MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
        };
        let notches = self.scrolled as i32;
        self.scrolled = self.scrolled.fract();
        (notches != 0).then_some(Mouse::Scrolled(notches))
    }
}

#[cfg(test)]
mod tests {
    use embedded_graphics::geometry::Size;
    use winit::event::DeviceId;

    use super::*;
    use crate::{host::window::layout::Fit, pc::video::Adapter};

    fn layout() -> Layout {
        Layout::new(Size::new(1480, 960), Adapter::Cga.size(), Fit::Fill)
    }

    fn pointer_at(x: f64, y: f64) -> (Pointer, Vec<Mouse>) {
        let mut pointer = Pointer::default();
        let moved =
            WindowEvent::CursorMoved { device_id: DeviceId::dummy(), position: (x, y).into() };
        let reported = pointer.handle(&moved, layout());
        (pointer, reported)
    }

    #[test]
    fn a_click_beside_the_picture_is_no_click() {
        let (mut pointer, reported) = pointer_at(99.9, 10.0);
        assert_eq!(reported, []);
        assert_eq!(pointer.click(MouseButton::Left, true), None);
        assert_eq!(pointer.click(MouseButton::Left, false), None);
    }

    #[test]
    fn losing_the_focus_cancels_a_drag() {
        let (mut pointer, reported) = pointer_at(104.5, 10.0);
        assert_eq!(reported, [Mouse::Moved(Point::new(2, 2))]);
        assert_eq!(pointer.click(MouseButton::Left, true), Some(Mouse::Pressed(Button::Left)));
        let cancelled = pointer.handle(&WindowEvent::Focused(false), layout());
        assert_eq!(cancelled, [Mouse::Left, Mouse::Released(Button::Left)]);
    }

    #[test]
    fn a_touchpad_adds_up_to_notches() {
        let mut pointer = Pointer::default();
        let nudge = MouseScrollDelta::PixelDelta((0.0, -25.0).into());
        assert_eq!([(); 2].map(|()| pointer.scroll(nudge)), [None, Some(Mouse::Scrolled(1))]);
    }
}
