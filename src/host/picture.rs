//! Pictures of the screen as PNG files.

use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};

use crate::pc::monitor::Frame;

/// The scan-out at the adapter's own size, in the monitor's colours.
pub fn write_png(frame: &Frame) -> Vec<u8> {
    let rgb: Vec<u8> =
        frame.pixels.iter().flat_map(|value| frame.colors[usize::from(*value)]).collect();
    let mut png = Vec::new();
    PngEncoder::new(&mut png)
        .write_image(&rgb, frame.size.width, frame.size.height, ExtendedColorType::Rgb8)
        .expect("writing to memory cannot fail");
    png
}
