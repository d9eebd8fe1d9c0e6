//! The console draws the application when its picture is needed, and turns
//! pixels into the spots that it drew.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use crate::{
    app::{
        App,
        ui::{Input, Painted, Painter, Spot, Stage},
    },
    chess::Square,
    pc::{
        Pc,
        input::{Button, Key, Mouse},
        monitor::{Frame, Monitor},
        video::Video,
    },
};

#[derive(Default)]
pub struct Console {
    /// This is `None` once the application may have changed.
    painted: Option<Painted>,
    /// The cursor was hidden here, where it would give a Kriegspiel move away.
    hidden_at: Option<Point>,
    /// The host was last given this picture.
    taken: Option<(Video, Monitor)>,
}

impl Console {
    pub fn invalidate(&mut self) {
        self.painted = None;
    }

    pub fn painted(&mut self, app: &App, pc: &mut Pc) -> &Painted {
        self.painted.get_or_insert_with(|| {
            let mut painter = Painter::new(pc.video_mut(app.cx.adapter));
            app.draw(&mut painter);
            let painted = painter.finish();
            if self.hidden_at.is_none() {
                pc.draw_mouse_cursor();
            }
            painted
        })
    }

    pub fn frame(&mut self, app: &App, pc: &mut Pc) -> Frame {
        self.painted(app, pc);
        Frame::new(pc.video(), &app.cx.monitor)
    }

    pub fn take_frame(&mut self, app: &App, pc: &mut Pc) -> Option<Frame> {
        self.painted(app, pc);
        let same =
            |(video, monitor): &(Video, Monitor)| video == pc.video() && *monitor == app.cx.monitor;
        if self.taken.as_ref().is_some_and(same) {
            return None;
        }
        self.taken = Some((pc.video().clone(), app.cx.monitor.clone()));
        Some(self.frame(app, pc))
    }

    pub fn key(&mut self, key: Key, app: &mut App) {
        app.input(&Input::Key(key));
        self.invalidate();
    }

    /// A script's Y and N answer any question, also one that takes no bare letter from a person.
    pub fn script_key(&mut self, key: Key, app: &mut App) {
        match key.typed().map(|letter| letter.to_ascii_lowercase()) {
            Some(letter @ ('y' | 'n')) if app.takes_answer() => {
                app.input(&Input::Answer(letter == 'y'));
                self.invalidate();
            }
            _ => self.key(key, app),
        }
    }

    pub fn hide_cursor(&mut self, pc: &Pc) {
        self.hidden_at = pc.mouse().position;
    }

    /// A click shows a hidden cursor again, and so does a move too long to tell where it began.
    fn reveal_cursor(&mut self, action: Mouse, app: &App) {
        let Some(hidden_at) = self.hidden_at else { return };
        let board = Stage::new(app.cx.adapter).board;
        let surroundings = Rectangle::with_center(hidden_at, board.size);
        match action {
            Mouse::Moved(at) if !surroundings.contains(at) => self.hidden_at = None,
            Mouse::Pressed(_) => self.hidden_at = None,
            _ => {}
        }
    }

    pub fn mouse(&mut self, action: Mouse, app: &mut App, pc: &mut Pc) {
        let spot_at = |painted: &Painted, at: Option<Point>| {
            at.map_or(Spot::Nothing, |at| painted.spot_at(at))
        };
        self.reveal_cursor(action, app);
        let was_at = pc.mouse().position;
        let was_over = spot_at(self.painted(app, pc), was_at);
        let input = match action {
            Mouse::Moved(at) => {
                pc.mouse_mut().position = Some(at);
                let over = self.painted(app, pc).spot_at(at);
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
        app.cx.pointer = pc.mouse().position;
        if let Some(input) = input {
            app.input(&input);
        }
        self.invalidate();
    }

    pub fn click(
        &mut self,
        at: Point,
        button: Option<Button>,
        app: &mut App,
        pc: &mut Pc,
    ) -> Result<(), String> {
        let (adapter, size) = (app.cx.adapter.name(), app.cx.adapter.size());
        if !(0..size.width as i32).contains(&at.x) || !(0..size.height as i32).contains(&at.y) {
            return Err(format!("{}, {} is off the {adapter} screen, which is {size}", at.x, at.y));
        }
        self.mouse(Mouse::Moved(at), app, pc);
        if let Some(button) = button {
            self.mouse(Mouse::Pressed(button), app, pc);
            self.mouse(Mouse::Released(button), app, pc);
        }
        Ok(())
    }

    pub fn click_square(
        &mut self,
        square: Square,
        app: &mut App,
        pc: &mut Pc,
    ) -> Result<(), String> {
        let middle = self.painted(app, pc).middle_of(square);
        self.click(middle.ok_or("no board is on the screen")?, Some(Button::Left), app, pc)
    }
}
