//! CCHESS is conference chess as in 1987. The library offers only [`run`].

mod ansi;
mod app;
mod chess;
mod cli;
mod conference;
mod engine;
mod formats;
mod hayes;
mod host;
mod kriegspiel;
mod link;
mod machine;
mod pc;
mod play;
mod settings;
mod transfer;

pub use cli::run;

/// This is for this project's own tests, benchmarks and fuzz targets. It promises nothing.
#[doc(hidden)]
#[allow(unused_imports)]
pub mod internals {
    macro_rules! expose {
        ($($module:ident),*) => {
            $(pub mod $module {
                pub use crate::$module::*;
            })*
        };
    }

    expose!(
        ansi, app, chess, cli, conference, engine, formats, hayes, host, kriegspiel, link, machine,
        pc, play, settings, transfer
    );
}
