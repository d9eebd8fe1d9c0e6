//! Keys, the pointer and the clipboard.

use std::{io::Write, process::Stdio};

use cchess::internals::pc::mouse::MouseDriver;
use embedded_graphics::geometry::Point;

use crate::{
    desk::{CCHESS, Desk, launch},
    support::{Program, Pty, eventually},
    user::{User, shape_of},
};

/// A program on a line that carries every character, where typing is talk.
fn on_a_line(desk: &Desk, pty: &Pty) -> Program {
    Program::spawn(desk.command(CCHESS).args(["--port", &pty.path, "115200", "NONE", "DATA8"]))
}

#[test]
fn keys_follow_a_german_layout() {
    let (desk, pty) = (Desk::start(), Pty::new());
    desk.run("setxkbmap", &["de"]);
    let mut program = on_a_line(&desk, &pty);
    let user = User::at(&desk);
    // By key code: a US keyboard's Y, semicolon, AltGr-Q, dead acute, E, Alt-V and Shift-1.
    user.press("29 47 108+24 21 26 64+55 50+10 36");
    program.until_shown("(ANN) zö@é!");
}

#[test]
fn keys_held_across_a_change_of_focus_neither_stick_nor_type() {
    let (desk, mut pty) = (Desk::start(), Pty::new());
    let _program = on_a_line(&desk, &pty);
    let user = User::at(&desk);
    let (away, back) = (desk.root, user.window);
    user.xdotool(&format!("key a keydown alt windowfocus --sync {away} keyup alt"));
    user.xdotool(&format!("keydown q windowfocus --sync {back} keyup q"));
    user.enter("bc");
    pty.expect("(ANN) abc\r");
}

#[test]
fn the_clipboard_works_both_ways() {
    let desk = Desk::start();
    let mut program = Program::spawn(desk.command(CCHESS).args(["--play", "hotseat"]));
    let user = User::at(&desk);
    let pasted = || {
        let output = desk.command("xclip").args(["-o", "-selection", "clipboard"]).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    let mut xclip = desk.command("xclip");
    xclip.args(["-quiet", "-selection", "clipboard"]).stdin(Stdio::piped()).stderr(Stdio::null());
    let mut owner = launch(&mut xclip);
    owner.0.stdin.take().unwrap().write_all(b"g1f3").unwrap();
    eventually("xclip to own the clipboard", || (pasted() == "g1f3").then_some(()));

    user.press("ctrl+v");
    user.see("g1f3");
    user.press("Return alt+y");
    program.until(|status| status.moves == ["g1f3"]);
    eventually("the game on the clipboard", || pasted().contains("1. Nf3").then_some(()));
}

#[test]
fn the_cursor_is_on_the_pixel_under_the_pointer_at_any_size() {
    let desk = Desk::start();
    let _program = Program::spawn(&mut desk.command(CCHESS));
    let user = User::at(&desk);
    let driver = MouseDriver { position: Some(Point::zero()) };
    let arrow = [shape_of(|video| driver.compose(video))];
    for (width, height, pixel) in
        [(1280, 960, (0, 0)), (1578, 900, (697, 327)), (1100, 1033, (233, 97))]
    {
        user.resize(width, height);
        user.see("CCHESS");
        user.point_at(pixel.into());
        eventually("the cursor", || {
            (user.see_one_of("a cursor", &arrow) == pixel.into()).then_some(())
        });
        user.xdotool("mousemove 1599 1079");
    }
}
