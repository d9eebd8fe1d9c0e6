//! This module sets the modes of the terminal on standard input, if it is one.

/// This puts the modes back as they were when it is dropped.
pub struct SavedModes {
    #[cfg(unix)]
    modes: Option<rustix::termios::Termios>,
}

impl SavedModes {
    pub fn save() -> Self {
        Self {
            #[cfg(unix)]
            modes: rustix::termios::tcgetattr(std::io::stdin()).ok(),
        }
    }

    /// Has every byte pass at once and unchanged, in both directions.
    pub fn make_raw(&self) {
        #[cfg(unix)]
        if let Some(mut raw) = self.modes.clone() {
            raw.make_raw();
            apply(&raw);
        }
    }
}

impl Drop for SavedModes {
    fn drop(&mut self) {
        #[cfg(unix)]
        if let Some(modes) = &self.modes {
            apply(modes);
        }
    }
}

#[cfg(unix)]
fn apply(modes: &rustix::termios::Termios) {
    use rustix::termios::{OptionalActions, tcsetattr};
    if let Err(error) = tcsetattr(std::io::stdin(), OptionalActions::Now, modes) {
        log::debug!("tty: the modes are not set: {error}");
    }
}
