//! Someone at a Hercules window, who knows only what the pixels show.

use cchess::internals::{
    app::window::{
        art::{Look, draw_piece, square_size},
        widgets::Stage,
    },
    chess::{Board, Color, Role, Square},
    pc::video::{Adapter, Ink, Video},
};
use embedded_graphics::{
    mono_font::MonoTextStyle,
    prelude::*,
    primitives::Rectangle,
    text::{Baseline, Text},
};

use crate::{
    desk::{Desk, Picture},
    support::eventually,
};

const ADAPTER: Adapter = Adapter::Hercules;

pub struct User<'a> {
    pub desk: &'a Desk,
    pub window: u32,
    /// The side at the bottom of the board.
    pub side: Color,
}

/// Pixels from a corner, and whether each is lit.
type Shape = Vec<(Point, bool)>;

impl<'a> User<'a> {
    pub fn at(desk: &'a Desk) -> Self {
        let user = Self { window: desk.window(), desk, side: Color::White };
        user.xdotool(&format!("mousemove 1599 1079 windowfocus --sync {}", user.window));
        user.see("CCHESS");
        user
    }

    pub fn xdotool(&self, words: &str) -> String {
        self.desk.run("xdotool", &words.split(' ').collect::<Vec<_>>())
    }

    pub fn press(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    pub fn enter(&self, text: &str) {
        self.desk.run("xdotool", &["type", "--", text]);
        self.press("Return");
    }

    pub fn resize(&self, width: usize, height: usize) {
        self.xdotool(&format!("windowsize {} {width} {height}", self.window));
        eventually("the new size", || {
            (self.desk.picture(self.window).width == width).then_some(())
        });
    }

    pub fn point_at(&self, pixel: Point) {
        let Point { x, y } = in_window(&self.desk.picture(self.window), pixel);
        self.xdotool(&format!("mousemove --window {} {x} {y}", self.window));
    }

    /// Then takes the cursor off the picture, so that it hides nothing.
    pub fn click(&self, pixel: Point) {
        self.point_at(pixel);
        self.xdotool("click 1 mousemove 1599 1079");
    }

    pub fn drag(&self, from: Point, to: Point) {
        self.point_at(from);
        self.xdotool("mousedown 1");
        self.point_at(to);
        self.xdotool("mouseup 1 mousemove 1599 1079");
    }

    pub fn place_of(&self, square: Square) -> Rectangle {
        let seen = self.side.fold_wb(square.flip_vertical(), square.flip_horizontal());
        let steps = Size::new(seen.file().into(), seen.rank().into());
        let size = square_size(ADAPTER);
        Rectangle::new(Stage::new(ADAPTER, true).board.top_left + size.component_mul(steps), size)
    }

    /// Waits for this text, plain or inverse, and says where its middle is.
    pub fn see(&self, text: &str) -> Point {
        let style = MonoTextStyle::new(&ibm437::IBM437_9X14_REGULAR, Ink::WHITE);
        let drawn = Text::with_baseline(text, Point::zero(), style, Baseline::Top);
        let (area, mut video) = (drawn.bounding_box(), Video::new(ADAPTER));
        let Ok(_) = drawn.draw(&mut video);
        let in_polarity = |lit: Ink| {
            // The last rows are left out, since a text cursor may be there.
            let points = area.points().filter(|at| at.y < 11);
            points.map(|at| (at, video.pixel(at) == Some(lit))).collect()
        };
        self.see_one_of(text, &[Ink(1), Ink(0)].map(in_polarity)) + area.size / 2
    }

    /// Waits for one of the shapes, and says where its corner is.
    pub fn see_one_of(&self, what: &str, shapes: &[Shape]) -> Point {
        self.wait_for(what, |glass| {
            let mut corners = Rectangle::new(Point::zero(), ADAPTER.size()).points();
            corners.find(|corner| shapes.iter().any(|shape| glass.shows(shape, *corner)))
        })
    }

    pub fn see_board(&self, expected: &Board) {
        let pieces = Role::ALL.into_iter().flat_map(|role| Color::ALL.map(|side| role.of(side)));
        let shapes: Vec<_> = pieces
            .map(|piece| (piece, shape_of(|on| draw_piece(on, Point::zero(), piece, Look::Real))))
            .collect();
        self.wait_for(&expected.to_string(), |glass| {
            let piece_at = |square| {
                let corner = self.place_of(square).top_left;
                shapes.iter().find(|(_, shape)| glass.shows(shape, corner)).map(|(piece, _)| *piece)
            };
            Square::ALL.iter().all(|at| piece_at(*at) == expected.piece_at(*at)).then_some(())
        });
    }

    fn wait_for<T>(&self, what: &str, look: impl Fn(&Glass) -> Option<T>) -> T {
        eventually(what, || look(&Glass::read(&self.desk.picture(self.window))))
    }
}

impl Drop for User<'_> {
    /// Leaves a picture of the desktop when a test fails.
    fn drop(&mut self) {
        if std::thread::panicking() {
            let Picture { width, pixels } = self.desk.picture(self.desk.root);
            let rgb = pixels.iter().flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1));
            let size = (width as u32, (pixels.len() / width) as u32);
            let name = self.desk.home.path().file_name().unwrap().display();
            let path = format!("{}/desk{name}.png", env!("CARGO_TARGET_TMPDIR"));
            image::RgbImage::from_raw(size.0, size.1, rgb.collect()).unwrap().save(&path).ok();
            eprintln!("the desktop is in {path}");
        }
    }
}

/// The pixels that `draw` sets near the corner, whatever was under them.
pub fn shape_of(draw: impl Fn(&mut Video)) -> Shape {
    let [on_black, on_white] = [Ink::BLACK, Ink::WHITE].map(|paper| {
        let mut video = Video::new(ADAPTER);
        let Ok(()) = video.clear(paper);
        draw(&mut video);
        video
    });
    let area = Rectangle::new(Point::zero(), square_size(ADAPTER));
    let set = area.points().filter(|at| on_black.pixel(*at) == on_white.pixel(*at));
    set.map(|at| (at, on_black.pixel(at) != Some(Ink::BLACK))).collect()
}

/// Where the middle of the adapter's pixel should be: in the largest 4:3 area, centered.
pub fn in_window(picture: &Picture, pixel: Point) -> Point {
    let (width, height) = (picture.width as f64, (picture.pixels.len() / picture.width) as f64);
    let unit = (width / 4.0).min(height / 3.0);
    let along = |pixel: i32, pixels: u32, length: f64, window: f64| {
        ((window - length) / 2.0 + (f64::from(pixel) + 0.5) * length / f64::from(pixels)) as i32
    };
    Point::new(
        along(pixel.x, ADAPTER.size().width, 4.0 * unit, width),
        along(pixel.y, ADAPTER.size().height, 3.0 * unit, height),
    )
}

/// Which of the adapter's pixels are lit.
struct Glass(Vec<bool>);

impl Glass {
    fn read(picture: &Picture) -> Self {
        // Amber's red is 255, and a pixel that is half lit has 1/√2 of that.
        let is_lit = |pixel| {
            let at = in_window(picture, pixel);
            picture.pixels[at.y as usize * picture.width + at.x as usize] >> 16 > 180
        };
        Self(Rectangle::new(Point::zero(), ADAPTER.size()).points().map(is_lit).collect())
    }

    fn shows(&self, shape: &Shape, corner: Point) -> bool {
        let width = ADAPTER.size().width as i32;
        shape.iter().all(|(at, lit)| {
            self.0.get(((corner.y + at.y) * width + corner.x + at.x) as usize) == Some(lit)
        })
    }
}
