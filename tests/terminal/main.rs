//! The CRT side and the keys of the manual's section V.

mod ansi;
