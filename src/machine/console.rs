//! The console draws the window when its picture is needed, and turns
//! pixels into the spots that it drew.

use std::time::Duration;

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::script::ScriptFault;
use crate::{
    app::{
        core::Core,
        window::{
            ScreenNotice, Window,
            widgets::{Input, Painted, Painter, Spot},
        },
    },
    chess::Square,
    pc::{
        Pc,
        input::{Button, Key, Mouse},
        monitor::{Frame, FrameChange, Monitor},
        text,
        video::Video,
    },
};

pub struct Console {
    window: Window,
    /// This is `None` once the picture may have changed.
    painted: Option<Painted>,
    /// Video memory holds the picture as it should be, except that the clocks may have run on.
    is_current_but_for_clocks: bool,
    /// The cursor was hidden here, where it would give a Kriegspiel move away.
    hidden_at: Option<Point>,
    /// The host was last given this picture.
    taken: Option<(Video, Monitor)>,
}

impl Console {
    pub fn new(core: &mut Core) -> Self {
        Self {
            window: Window::new(core),
            painted: None,
            is_current_but_for_clocks: false,
            hidden_at: None,
            taken: None,
        }
    }

    pub fn window(&self) -> &Window {
        &self.window
    }

    /// The picture is drawn afresh when it is next needed.
    pub fn window_mut(&mut self) -> &mut Window {
        (self.painted, self.is_current_but_for_clocks) = (None, false);
        &mut self.window
    }

    pub fn is_current_but_for_clocks(&self) -> bool {
        self.is_current_but_for_clocks
    }

    pub fn note_only_time_has_passed(&mut self) {
        self.is_current_but_for_clocks = true;
    }

    pub fn painted(&mut self, core: &Core, pc: &mut Pc) -> &Painted {
        self.is_current_but_for_clocks = true;
        self.painted.get_or_insert_with(|| {
            let adapter = self.window.display().adapter();
            let mut painter = Painter::new(pc.video_mut(adapter), self.window.stage(core));
            self.window.draw(&mut painter, core);
            let painted = painter.finish();
            if let Some(text) = pc.video_mut(adapter).text_mut() {
                text.advance(core.view().now);
            }
            if self.hidden_at.is_none() {
                pc.draw_mouse_cursor();
            }
            painted
        })
    }

    pub fn frame(&mut self, core: &Core, pc: &mut Pc) -> Frame {
        self.painted(core, pc);
        Frame::new(pc.video(), self.window.display().monitor())
    }

    pub fn save_picture(&mut self, core: &mut Core, pc: &mut Pc) {
        let picture = self.frame(core, pc).png();
        let saved = core.view().home().write_new("CCHESS", "PNG", &picture);
        self.window_mut().report(saved.map(ScreenNotice::PictureSaved).map_err(Into::into), core);
    }

    pub fn take_frame(&mut self, core: &Core, pc: &mut Pc) -> Option<FrameChange> {
        if self.painted.is_none()
            && self.is_current_but_for_clocks
            && self.window.can_redraw_clocks(core)
        {
            self.redraw_clocks(core, pc);
        } else {
            self.painted(core, pc);
        }
        let (video, monitor) = (pc.video(), self.window.display().monitor());
        let rows = match &self.taken {
            Some((earlier, on)) if on == monitor && earlier == video => return None,
            Some((earlier, on)) if on == monitor => video.scan_out_changes(earlier),
            _ => None,
        };
        self.taken = Some((video.clone(), monitor.clone()));
        Some(rows.map_or_else(|| FrameChange::Whole(Frame::new(video, monitor)), FrameChange::Rows))
    }

    /// A clock's tick would otherwise draw the whole screen, which is half of what an idle game costs.
    fn redraw_clocks(&self, core: &Core, pc: &mut Pc) {
        let video = pc.video_mut(self.window.display().adapter());
        self.window.redraw_clocks(&mut Painter::over(video, self.window.stage(core)), core);
        if self.hidden_at.is_none() {
            pc.draw_mouse_cursor();
        }
    }

    /// Returns when a picture that the host shows next changes by itself.
    pub fn next_blink(&self, now: Duration) -> Option<Duration> {
        let (video, _) = self.taken.as_ref()?;
        video.text()?.blinks().then(|| text::next_blink(now))
    }

    pub fn input(&mut self, input: &Input, core: &mut Core) {
        self.window_mut().input(input, core);
    }

    pub fn paste(&mut self, text: String, core: &mut Core, pc: &mut Pc) {
        let has_cursor = self.painted(core, pc).has_cursor();
        self.window_mut().paste(text, has_cursor, core);
    }

    /// A script's Y and N answer any question, also one that takes no bare letter from a person.
    pub fn script_key(&mut self, key: Key, core: &mut Core) {
        match key.typed().map(|letter| letter.to_ascii_lowercase()) {
            Some(letter @ ('y' | 'n')) if self.window.takes_answer(core) => {
                self.input(&Input::Answer(letter == 'y'), core);
            }
            _ => self.input(&Input::Key(key), core),
        }
    }

    pub fn hide_cursor(&mut self, pc: &Pc) {
        self.hidden_at = pc.mouse().position;
    }

    /// A click shows a hidden cursor again, and so does a move too long to tell where it began.
    fn reveal_cursor(&mut self, action: Mouse, core: &Core) {
        let Some(hidden_at) = self.hidden_at else { return };
        let board = self.window.stage(core).board;
        let surroundings = Rectangle::with_center(hidden_at, board.size);
        match action {
            Mouse::Moved(at) if !surroundings.contains(at) => self.hidden_at = None,
            Mouse::Pressed(_) => self.hidden_at = None,
            _ => {}
        }
    }

    pub fn mouse(&mut self, action: Mouse, core: &mut Core, pc: &mut Pc) {
        let spot_at = |painted: &Painted, at: Option<Point>| {
            at.map_or(Spot::Nothing, |at| painted.spot_at(at))
        };
        self.reveal_cursor(action, core);
        let was_at = pc.mouse().position;
        let was_over = spot_at(self.painted(core, pc), was_at);
        let input = match action {
            Mouse::Moved(at) => {
                pc.mouse_mut().position = Some(at);
                let over = self.painted(core, pc).spot_at(at);
                (over != was_over).then_some(Input::Hover(over))
            }
            Mouse::Left => {
                pc.mouse_mut().position = None;
                None
            }
            Mouse::Pressed(Button::Left) => Some(match was_over {
                Spot::Key(key) => Input::Key(key),
                spot => Input::Press(spot),
            }),
            Mouse::Released(Button::Left) => Some(Input::Release(was_over)),
            Mouse::Pressed(Button::Right) => Some(Input::RightClick(was_over)),
            Mouse::Released(Button::Right) => None,
            Mouse::Scrolled(notches) => Some(Input::Scroll(notches)),
        };
        self.window_mut().move_pointer(pc.mouse().position);
        if let Some(input) = input {
            self.input(&input, core);
        }
    }

    pub fn click(
        &mut self,
        at: Point,
        button: Option<Button>,
        core: &mut Core,
        pc: &mut Pc,
    ) -> Result<(), ScriptFault> {
        self.painted(core, pc);
        let (adapter, size) = (pc.video().adapter(), pc.video().size());
        if !(0..size.width as i32).contains(&at.x) || !(0..size.height as i32).contains(&at.y) {
            return Err(ScriptFault::OffScreen { at, adapter, size });
        }
        self.mouse(Mouse::Moved(at), core, pc);
        if let Some(button) = button {
            self.mouse(Mouse::Pressed(button), core, pc);
            self.mouse(Mouse::Released(button), core, pc);
        }
        Ok(())
    }

    pub fn click_square(
        &mut self,
        square: Square,
        core: &mut Core,
        pc: &mut Pc,
    ) -> Result<(), ScriptFault> {
        let middle = self.painted(core, pc).middle_of(square);
        self.click(middle.ok_or(ScriptFault::NoBoard)?, Some(Button::Left), core, pc)
    }
}
