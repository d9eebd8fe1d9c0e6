//! The video card and the mouse: draws the application when its picture is needed, and turns
//! pixels into the spots that it drew.

use embedded_graphics::prelude::*;

use crate::{
    app::{
        App,
        ui::{Input, Painted, Painter, Spot},
    },
    chess::Square,
    pc::{
        input::{Button, Key, Mouse},
        monitor::{Frame, Monitor},
        mouse::MouseDriver,
        video::Video,
    },
};

pub struct Console {
    video: Video,
    /// `None` once the application may have changed.
    painted: Option<Painted>,
    mouse: MouseDriver,
    /// What the host was last given.
    taken: Option<(Video, Monitor)>,
}

impl Console {
    pub fn new(app: &App) -> Self {
        Self {
            video: Video::new(app.cx.adapter),
            painted: None,
            mouse: MouseDriver::default(),
            taken: None,
        }
    }

    pub fn invalidate(&mut self) {
        self.painted = None;
    }

    pub fn painted(&mut self, app: &App) -> &Painted {
        self.painted.get_or_insert_with(|| {
            if self.video.adapter() != app.cx.adapter {
                self.video = Video::new(app.cx.adapter);
            }
            let mut painter = Painter::new(&mut self.video);
            app.draw(&mut painter);
            let painted = painter.finish();
            self.mouse.compose(&mut self.video);
            painted
        })
    }

    pub fn frame(&mut self, app: &App) -> Frame {
        self.painted(app);
        Frame::new(&self.video, &app.cx.monitor)
    }

    pub fn take_frame(&mut self, app: &App) -> Option<Frame> {
        self.painted(app);
        let same = |(video, monitor): &(Video, Monitor)| {
            *video == self.video && *monitor == app.cx.monitor
        };
        if self.taken.as_ref().is_some_and(same) {
            return None;
        }
        self.taken = Some((self.video.clone(), app.cx.monitor.clone()));
        Some(self.frame(app))
    }

    pub fn key(&mut self, key: Key, app: &mut App) {
        app.input(&Input::Key(key));
        self.invalidate();
    }

    pub fn mouse(&mut self, action: Mouse, app: &mut App) {
        let spot_at = |painted: &Painted, at: Option<Point>| {
            at.map_or(Spot::Nothing, |at| painted.spot_at(at))
        };
        let was_at = self.mouse.position;
        let was_over = spot_at(self.painted(app), was_at);
        let input = match action {
            Mouse::Moved(at) => {
                self.mouse.position = Some(at);
                let over = self.painted(app).spot_at(at);
                (over != was_over).then_some(Input::Hover(over))
            }
            Mouse::Left => {
                self.mouse.position = None;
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
        app.cx.pointer = self.mouse.position;
        input.inspect(|input| app.input(input));
        self.invalidate();
    }

    pub fn click(
        &mut self,
        at: Point,
        button: Option<Button>,
        app: &mut App,
    ) -> Result<(), String> {
        let (adapter, size) = (app.cx.adapter.name(), app.cx.adapter.size());
        if !(0..size.width as i32).contains(&at.x) || !(0..size.height as i32).contains(&at.y) {
            return Err(format!("{}, {} is off the {adapter} screen, which is {size}", at.x, at.y));
        }
        let presses =
            button.into_iter().flat_map(|button| [Mouse::Pressed(button), Mouse::Released(button)]);
        [Mouse::Moved(at)].into_iter().chain(presses).for_each(|action| self.mouse(action, app));
        Ok(())
    }

    pub fn click_square(&mut self, square: Square, app: &mut App) -> Result<(), String> {
        let middle = self.painted(app).middle_of(square);
        self.click(middle.ok_or("no board is on the screen")?, Some(Button::Left), app)
    }
}
