//! These errors say why there is no window, in one line with its cure.

use std::{
    fmt::Display,
    panic::{self, AssertUnwindSafe},
};

const HEADLESS: &str = "or use --headless --script FILE";

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WindowError {
    #[error("there is no display to open a window on; start from a desktop, {HEADLESS}")]
    NoDisplay,
    #[error(
        "the window needs the library {0}; install it (on Debian: apt install libx11-xcb1 \
         libxcursor1 libxi6 libxkbcommon-x11-0 libwayland-client0)"
    )]
    MissingLibrary(String),
    #[error("cannot open a window ({0}); check DISPLAY and WAYLAND_DISPLAY, {HEADLESS}")]
    Refused(String),
    #[error("cannot present on a GPU ({0}); install its driver, or use --presenter software")]
    NoGpu(String),
    #[error("cannot draw in the window ({0}); check that the desktop still runs, in 24-bit color")]
    CannotDraw(String),
    #[error("the connection to the display was lost; start again to go on")]
    Lost,
}

/// A call into winit or wgpu has failed, and this has the library's own words on one line.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct LibraryFault(pub String);

impl WindowError {
    pub(super) fn opening(LibraryFault(reason): LibraryFault) -> Self {
        let library = reason
            .split(|letter: char| !letter.is_ascii_alphanumeric() && !".-".contains(letter))
            .find(|word| word.starts_with("lib") && word.contains(".so"));
        match library {
            Some(library) => Self::MissingLibrary(library.to_owned()),
            None if reason.contains("XKBNotFound") => Self::MissingLibrary("libxkbcommon".into()),
            None if reason.contains("xlib's shared libraries") => {
                Self::MissingLibrary("libX11, libX11-xcb, libXcursor or libXi".into())
            }
            None if reason.contains("DISPLAY is set") => Self::NoDisplay,
            None => Self::Refused(reason),
        }
    }
}

/// Returns the outcome of a call into winit or wgpu, with any failure as a line of text. Both panic
/// where the host lacks something, such as a library or an X extension.
pub(super) fn attempt<T, E: Display>(
    call: impl FnOnce() -> Result<T, E>,
) -> Result<T, LibraryFault> {
    let report = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(call));
    panic::set_hook(report);
    let reason = match outcome {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => error.to_string(),
        Err(panic) => match panic.downcast_ref::<&str>() {
            Some(text) => (*text).to_owned(),
            None => panic.downcast_ref::<String>().cloned().unwrap_or_default(),
        },
    };
    // winit starts with a place in its own source: "os error at FILE:LINE: ".
    let located = reason.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    let words: Vec<_> = located.map_or(&*reason, |(_, rest)| rest).split_whitespace().collect();
    Err(LibraryFault(words.join(" ").trim_end_matches('.').to_owned()))
}
