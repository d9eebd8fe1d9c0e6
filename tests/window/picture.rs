//! What the presenters show.

use cchess::internals::{
    host::window::{Fit, Layout, Scaler},
    pc::monitor::Frame,
};
use embedded_graphics::geometry::Size;

use crate::{
    desk::{CCHESS, Desk},
    support::{Program, eventually},
};

/// The scan-out, as the script's `shot` saves it.
fn shot(desk: &Desk, program: &mut Program) -> Frame {
    let path = desk.home.path().join("shot.png");
    program.run(&format!("shot {}", path.display()));
    program.status();
    let png = image::open(path).unwrap().into_rgb8();
    let mut colors: Vec<_> = png.pixels().map(|color| color.0).collect();
    colors.sort_unstable();
    colors.dedup();
    let pixels = png.pixels().map(|color| colors.binary_search(&color.0).unwrap() as u8).collect();
    Frame { size: png.dimensions().into(), pixels, colors }
}

fn await_picture(desk: &Desk, program: &mut Program, size: Size, fit: Fit) {
    await_picture_in(desk.window(), desk, program, size, fit);
}

pub fn await_picture_in(window: u32, desk: &Desk, program: &mut Program, size: Size, fit: Fit) {
    eventually(&format!("the scan-out at {size}, {fit:?}"), || {
        let frame = shot(desk, program);
        let mut expected = vec![0; (size.width * size.height) as usize];
        let scaler = Scaler::new(Layout::new(size, frame.size, fit));
        scaler.draw(&frame, &mut expected, 0..size.height as usize);
        (desk.picture(window).pixels == expected).then_some(())
    });
}

/// Software, which would take over unseen from a GPU that failed, is known by its buffer.
pub fn await_presenter(program: &Program, presenter: &str) {
    eventually(&format!("the {presenter} presenter"), || {
        let maps = std::fs::read_to_string(format!("/proc/{}/maps", program.process.0.id()));
        (maps.unwrap().contains("softbuffer") == (presenter == "software")).then_some(())
    });
}

pub fn start(desk: &Desk, arguments: &[&str]) -> Program {
    desk.run("xdotool", &["mousemove", "1599", "1079"]);
    Program::spawn(desk.command(CCHESS).args(["--play", "hotseat"]).args(arguments))
}

#[test]
fn both_presenters_show_the_same_picture_at_every_size() {
    for (presenter, adapter) in
        ["software", "gpu"].map(|p| ["/C", "/H", "/E"].map(|a| (p, a))).concat()
    {
        let desk = Desk::start();
        let mut program = start(&desk, &["--presenter", presenter, adapter]);
        await_picture(&desk, &mut program, Size::new(1280, 960), Fit::Fill);
        for (width, height, mv) in [(1013, 701, "e4"), (640, 555, "e5")] {
            let words = [desk.window(), width, height].map(|number| number.to_string());
            desk.run("xdotool", &["windowsize", &words[0], &words[1], &words[2]]);
            await_picture(&desk, &mut program, Size::new(width, height), Fit::Fill);
            await_presenter(&program, presenter);
            await_picture(&desk, &mut program, Size::new(width, height), Fit::Fill);
            program.play(mv);
            await_picture(&desk, &mut program, Size::new(width, height), Fit::Fill);
            await_presenter(&program, presenter);
        }
    }
}

#[test]
fn exact_pixels_are_kept_in_the_settings() {
    let desk = Desk::start();
    std::fs::write(desk.home.path().join("CCHESS.DFT"), "exact_pixels = true").unwrap();
    await_picture(&desk, &mut start(&desk, &["/C"]), Size::new(1280, 960), Fit::ExactPixels);
}

#[test]
fn the_window_opens_at_the_size_at_which_it_was_left() {
    let desk = Desk::start();
    let mut program = start(&desk, &[]);
    await_picture(&desk, &mut program, Size::new(1280, 960), Fit::Fill);
    desk.run("xdotool", &["windowsize", &desk.window().to_string(), "900", "700"]);
    await_picture(&desk, &mut program, Size::new(900, 700), Fit::Fill);
    program.run("quit");
    assert_eq!(program.finish(), Some(0));
    await_picture(&desk, &mut start(&desk, &[]), Size::new(900, 700), Fit::Fill);
}

#[test]
fn the_window_fits_the_desktop_at_any_scale_factor() {
    for (factor, width, height) in [("1.25", 1200, 900), ("2", 1280, 960)] {
        let desk = Desk::start();
        let mut program =
            Program::spawn(desk.command(CCHESS).env("WINIT_X11_SCALE_FACTOR", factor));
        await_picture(&desk, &mut program, Size::new(width, height), Fit::Fill);
    }
}

#[test]
fn a_window_that_was_hidden_is_painted_again() {
    let desk = Desk::start();
    let mut program = start(&desk, &[]);
    await_picture(&desk, &mut program, Size::new(1280, 960), Fit::Fill);
    let window = desk.window().to_string();
    desk.run("xdotool", &["windowunmap", "--sync", &window, "windowmap", "--sync", &window]);
    await_picture(&desk, &mut program, Size::new(1280, 960), Fit::Fill);
}
