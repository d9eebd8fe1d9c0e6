#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cchess_fuzz::line::check_transfer(bytes));
