//! The pictures in the docs are golden ones, stretched as a monitor shows them.

use std::{env, path::Path};

use image::RgbImage;

/// Each golden picture is followed by its file in `docs`.
const COPIES: [(&str, &str); 8] = [
    ("game-Hercules", "screenshot.png"),
    ("start-Hercules", "start.png"),
    ("lobby-Hercules", "lobby.png"),
    ("watching-Hercules", "watching.png"),
    ("games-Hercules", "games.png"),
    ("replay-EGA", "replay.png"),
    ("kriegspiel-Hercules", "kriegspiel.png"),
    ("transfer-CGA", "transfer.png"),
];

/// Fails if the docs have a copy of this picture that is out of date.
pub fn check_copy(name: &str, golden: &RgbImage) {
    let Some((_, file)) = COPIES.iter().find(|(known, _)| *known == name) else { return };
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(file);
    // Whole multiples keep the dots even, and come near to 4:3.
    let down = (golden.width() * 3 + golden.height()) / (golden.height() * 2);
    let stretched = RgbImage::from_fn(golden.width() * 2, golden.height() * down, |x, y| {
        golden[(x / 2, y / down)]
    });
    let is_current = || image::open(&path).is_ok_and(|copy| copy.into_rgb8() == stretched);
    if env::var_os("UPDATE_GOLDEN").is_some() && !is_current() {
        stretched.save(&path).unwrap();
    }
    assert!(is_current(), "{} is out of date", path.display());
}
