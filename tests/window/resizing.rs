//! The window always answers, however it is resized.

use std::{
    env,
    process::Stdio,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use cchess::internals::{
    host::window::{Fit, Gpu, GpuFault, Layout},
    pc::monitor::Frame,
};
use embedded_graphics::geometry::Size;
use winit::{
    dpi::PhysicalSize, event_loop::EventLoop, platform::x11::EventLoopBuilderExtX11, window::Window,
};
use x11rb::protocol::xproto::{ConfigureWindowAux, ConnectionExt};

use crate::{
    desk::{Desk, launch},
    picture::{await_picture_in, await_presenter, start},
    support::eventually,
};

#[test]
fn the_gpu_presenter_answers_through_a_minute_of_resizing() {
    resize_for_a_minute("gpu");
}

#[test]
fn the_software_presenter_answers_through_a_minute_of_resizing() {
    resize_for_a_minute("software");
}

fn resize_for_a_minute(presenter: &str) {
    let desk = Desk::start();
    let _openbox = launch(desk.command("openbox").stdout(Stdio::null()).stderr(Stdio::null()));
    eventually("the window manager", || {
        desk.command("xdotool").arg("get_desktop").output().ok()?.status.success().then_some(())
    });
    let mut program = start(&desk, &["--presenter", presenter]);
    let window: u32 = eventually("the window in its frame", || {
        let active = desk.command("xdotool").arg("getactivewindow").output().ok()?;
        String::from_utf8_lossy(&active.stdout).trim().parse().ok()
    });
    let resize = |size: Size| {
        let change = ConfigureWindowAux::new().width(size.width).height(size.height);
        desk.x.configure_window(window, &change).unwrap().check().unwrap();
    };

    let mut random = fastrand::Rng::with_seed(1987);
    let began = Instant::now();
    while began.elapsed() < Duration::from_secs(60) {
        for _ in 0..random.u32(1..100) {
            resize(Size::new(random.u32(480..700), random.u32(360..560)));
            thread::sleep(Duration::from_millis(random.u64(1..30)));
        }
        // It fails if the program has stopped answering.
        program.run("key Alt-V");
        program.status();
        // The next drag begins at about the time when the GPU comes back.
        thread::sleep(Duration::from_millis(random.u64(400..900)));
    }

    let size = Size::new(800, 600);
    resize(size);
    await_picture_in(window, &desk, &mut program, size, Fit::Fill);
    await_presenter(&program, presenter);
    program.play("e4");
    await_picture_in(window, &desk, &mut program, size, Fit::Fill);
    assert_eq!(program.status().moves, ["e2e4"]);
}

/// A resize during a frame is a matter of luck in the tests above. Here it is certain.
#[test]
fn a_frame_for_the_wrong_size_stalls_the_gpu_but_does_not_hang_it() {
    // winit finds the display in the environment, so the test runs a second copy of itself.
    if env::var_os("CCHESS_ON_OWN_DISPLAY").is_none() {
        let desk = Desk::start();
        let mut command = desk.command(env::current_exe().unwrap());
        command.arg(thread::current().name().unwrap()).env("CCHESS_ON_OWN_DISPLAY", "1");
        let mut copy = launch(command.stdout(Stdio::piped()));
        eventually("the frame to end", || copy.0.try_wait().unwrap());
        let report = std::io::read_to_string(copy.0.stdout.take().unwrap()).unwrap();
        return assert!(report.contains("ok. 1 passed"), "{report}");
    }
    let event_loop = EventLoop::builder().with_any_thread(true).build().unwrap();
    let attributes = Window::default_attributes().with_inner_size(PhysicalSize::new(640, 480));
    #[expect(deprecated, reason = "the test needs a window, but none of its events")]
    let window = Arc::new(event_loop.create_window(attributes).unwrap());
    let frame = Frame { size: Size::new(4, 3), pixels: vec![0; 12], colors: vec![[0; 3]] };
    let layout = |width| Layout::new(Size::new(width, 480), frame.size, Fit::Fill);

    let mut gpu = Gpu::new(&window).unwrap();
    assert_eq!(gpu.present(&frame, layout(700)), Err(GpuFault::Stalled));
    drop(gpu);
    assert_eq!(Gpu::new(&window).unwrap().present(&frame, layout(640)), Ok(()));
}
