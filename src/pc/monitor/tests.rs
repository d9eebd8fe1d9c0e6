use std::collections::HashSet;

use embedded_graphics::prelude::*;

use super::*;
use crate::pc::video::Ink;

const VERSION_1: &str = include_str!("../../../tests/fixtures/palette-v1.toml");

fn colors(name: &str, adapter: Adapter) -> Vec<Rgb> {
    Monitor::named(name).unwrap().colors(adapter)
}

#[test]
fn every_offered_monitor_tells_all_of_its_adapters_values_apart() {
    for (adapter, offered, values) in
        [(Adapter::Cga, 18, 2), (Adapter::Hercules, 3, 2), (Adapter::Ega, 4, 16)]
    {
        let names = Monitor::names_for(adapter);
        assert_eq!(names.len(), offered);
        assert_eq!(Monitor::named(names[0]), Some(Monitor::default_for(adapter)));
        for name in names {
            assert_eq!(
                colors(name, adapter).iter().collect::<HashSet<_>>().len(),
                values,
                "{name}"
            );
        }
    }
}

#[test]
fn phosphors_have_their_six_bit_values() {
    let widen = |six_bit: Rgb| six_bit.map(|value| value << 2 | value >> 4);
    assert_eq!(colors("green", Adapter::Hercules), [[0; 3], widen([0x03, 0x3C, 0x0E])]);
    assert_eq!(colors("green", Adapter::Ega)[15], widen([0x0D, 0x3F, 0x17]));
    assert_eq!(colors("amber", Adapter::Cga), [[0; 3], widen([0x3F, 0x2B, 0x06])]);
    assert_eq!(colors("amber", Adapter::Ega)[15], widen([0x3F, 0x38, 0x0D]));
}

#[test]
fn names_are_read_loosely() {
    assert_eq!(colors("Paper White", Adapter::Cga), colors("paper-white", Adapter::Cga));
    assert_eq!(colors("light_grey", Adapter::Cga)[1], [0xAA; 3]);
    assert_eq!(colors("cga-green", Adapter::Cga)[1], [0, 0xAA, 0]);
    assert_eq!(Monitor::named("mauve"), None);
}

#[test]
fn a_version_1_file_reads_however_it_was_saved() {
    let monitor = Monitor::parse(VERSION_1).unwrap();
    assert_eq!(monitor.colors(Adapter::Cga), [[0x10, 0x18, 0x20], [0x80, 0xC0, 0xFF]]);
    for saved in [
        format!("\u{FEFF}{VERSION_1}"),
        VERSION_1.replace('\n', "\r\n") + "\x1A",
        VERSION_1.replace('\n', "\r"),
        VERSION_1.replace('#', "").to_lowercase(),
    ] {
        assert_eq!(Monitor::parse(&saved).as_ref(), Ok(&monitor), "{saved:?}");
    }
}

#[test]
fn a_bad_file_is_told_what_is_wrong() {
    for (text, complaint) in [
        ("\nnormal = \"#FFAE1\"", "line 2: \"#FFAE1\" is not a color"),
        ("normal = \"+FFAE1\"", "is not a color"),
        ("normal = \"ééé\"", "is not a color"),
        ("nromal = \"#FFAE18\"", "line 1: unknown field `nromal`"),
        ("colors = [\"#000000\"]", "16 colors"),
        ("", "normal = "),
        ("normal = \"#000000\"", "nothing would show"),
        ("version = 2\nglow = 3", "of version 2"),
        (&"#".repeat(MAX_PALETTE_BYTES + 1), "at most"),
    ] {
        let error = Monitor::parse(text).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn a_png_holds_the_scan_out_in_the_monitors_colors() {
    let mut video = Video::new(Adapter::Ega);
    let Ok(()) = Pixel(Point::new(639, 1), Ink::BROWN).draw(&mut video);
    let png = Frame::new(&video, &Monitor::default_for(Adapter::Ega)).png();
    let picture = image::load_from_memory(&png).unwrap().into_rgb8();
    let lit: Vec<_> = picture.enumerate_pixels().filter(|(.., color)| color.0 != [0; 3]).collect();
    assert_eq!(picture.dimensions(), (640, 350));
    assert_eq!(lit, [(639, 1, &image::Rgb([0xAA, 0x55, 0]))]);
}

#[test]
fn the_changed_rows_bring_a_frame_up_to_date() {
    for adapter in Adapter::ALL {
        let (earlier, monitor) = (Video::new(adapter), Monitor::default_for(adapter));
        let mut video = earlier.clone();
        for (x, y, ink) in [(0, 0, Ink::BROWN), (639, 7, Ink(8)), (300, 199, Ink::WHITE)] {
            let Ok(()) = Pixel(Point::new(x, y), ink).draw(&mut video);
        }
        let mut frame = Frame::new(&earlier, &monitor);
        let differs = frame.apply(FrameChange::Rows(video.scan_out_changes(&earlier).unwrap()));
        assert!(frame == Frame::new(&video, &monitor), "{adapter:?}");
        assert_eq!(Vec::from_iter((0..differs.len()).filter(|y| differs[*y])), [0, 7, 199]);
    }
}
