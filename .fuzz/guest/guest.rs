#![no_main]

#[path = "../../tests/text/stranger.rs"]
mod stranger;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| stranger::check(bytes));
