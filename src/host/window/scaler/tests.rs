use embedded_graphics::prelude::*;

use super::*;
use crate::{
    host::window::layout::Fit,
    pc::{
        monitor::{FrameChange, Monitor},
        video::Adapter,
    },
};

fn frame(adapter: Adapter, mut value_at: impl FnMut(u32, u32) -> u8) -> Frame {
    let size = adapter.size();
    let pixels = (0..size.width * size.height).map(|at| value_at(at % size.width, at / size.width));
    Frame { size, pixels: pixels.collect(), colors: Monitor::default_for(adapter).colors(adapter) }
}

fn noise(adapter: Adapter, random: &mut fastrand::Rng) -> Frame {
    frame(adapter, |_, _| random.u8(..if adapter.has_color() { 16 } else { 2 }))
}

fn scale(frame: &Frame, layout: Layout) -> Vec<u32> {
    let mut window = vec![0xDEAD; (layout.window.width * layout.window.height) as usize];
    Scaler::new(layout).draw(frame, &mut window, 0..layout.window.height as usize);
    window
}

#[test]
fn taps_stay_within_the_source_at_any_size() {
    for from in [200, 348, 350, 640, 720] {
        for to in (1..3000).chain([7680, 16384]) {
            assert!(Tap::all(from, to).all(|tap| u32::from(tap.last()) < from), "{from} to {to}");
        }
    }
}

#[test]
fn exact_pixels_show_just_what_the_pointer_maps_to() {
    for adapter in Adapter::ALL {
        let frame = noise(adapter, &mut fastrand::Rng::with_seed(1));
        let layout = Layout::new(Size::new(1501, 1103), frame.size, Fit::ExactPixels);
        for (at, shown) in (0..).zip(scale(&frame, layout)) {
            let [red, green, blue] =
                layout.pixel_under(Point::new(at % 1501, at / 1501)).map_or([0; 3], |at| {
                    let at = at.y as u32 * frame.size.width + at.x as u32;
                    frame.colors[usize::from(frame.pixels[at as usize])]
                });
            assert_eq!(shown.to_be_bytes(), [0, red, green, blue], "{adapter:?} at {at}");
        }
    }
}

#[test]
fn stripes_all_give_the_same_light_at_an_awkward_scale() {
    let frame = frame(Adapter::Cga, |x, _| (x % 2) as u8);
    let window = scale(&frame, Layout::new(Size::new(1500, 1125), frame.size, Fit::Fill));
    let light = |pixel: &u32| (f64::from(pixel & 0xFF) / 255.0).powi(2);
    for stripe in window[..1500].split(|pixel| *pixel == 0).filter(|stripe| !stripe.is_empty()) {
        let width: f64 = stripe.iter().map(light).sum();
        assert!((width / (1500.0 / 640.0) - 1.0).abs() < 0.04, "{stripe:x?}");
    }
}

#[test]
fn redrawing_the_changed_rows_equals_redrawing_all() {
    let mut random = fastrand::Rng::with_seed(2);
    for adapter in Adapter::ALL.repeat(8) {
        let old = noise(adapter, &mut random);
        let mut new = old.clone();
        for _ in 0..random.u8(0..3) {
            new.pixels[random.usize(..old.pixels.len())] ^= 1;
        }
        let window = Size::new(random.u32(1..1400), random.u32(1..1000));
        let layout = Layout::new(window, old.size, Fit::Fill);
        let (scaler, mut shown) = (Scaler::new(layout), scale(&old, layout));
        let differs = old.clone().apply(FrameChange::Whole(new.clone()));
        scaler.draw(&new, &mut shown, scaler.changed_rows(&differs).into_iter().flatten());
        assert!(shown == scale(&new, layout), "{layout:?}");
    }
}

#[test]
fn the_rows_between_two_changes_are_left_alone() {
    let mut old = frame(Adapter::Cga, |_, _| 0);
    let new = frame(Adapter::Cga, |x, y| u8::from(x == 5 && [0, 1, 190].contains(&y)));
    let scaler = Scaler::new(Layout::new(Size::new(800, 600), old.size, Fit::Fill));
    assert_eq!(scaler.changed_rows(&old.apply(FrameChange::Whole(new))), [0..6, 570..573]);
}

#[test]
fn skipping_the_parts_that_repeat_changes_no_pixel() {
    let mut random = fastrand::Rng::with_seed(3);
    for adapter in Adapter::ALL.repeat(3) {
        let frame =
            frame(adapter, |x, y| u8::from((x + y) % 4 < 2 && x < 300 || random.u8(..) == 0));
        let window = Size::new(random.u32(300..1400), random.u32(200..1000));
        let layout = Layout::new(window, frame.size, Fit::Fill);
        let (scaler, shown) = (Scaler::new(layout), scale(&frame, layout));
        let blue = |x: u16, y: u16| {
            let at = usize::from(y) * frame.size.width as usize + usize::from(x);
            frame.colors[usize::from(frame.pixels[at])][2]
        };
        for at in layout.picture.points() {
            let offset = at - layout.picture.top_left;
            let (column, row) = (scaler.columns[offset.x as usize], scaler.rows[offset.y as usize]);
            let across = |y| mix(blue(column.first, y), blue(column.last(), y), column.lifts());
            let expected = mix(across(row.first), across(row.last()), row.lifts());
            assert_eq!(shown[(at.y * window.width as i32 + at.x) as usize] as u8, expected, "{at}");
        }
    }
}
