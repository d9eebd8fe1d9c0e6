//! This is the fuzz target for a guest's typing, which `scripts/fuzz-guest` builds and runs. Built
//! as a plain example, it checks the files that it is given.

#![cfg_attr(fuzzing, no_main)]

#[path = "../tests/text/stranger.rs"]
mod stranger;

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    for path in std::env::args_os().skip(1) {
        stranger::check(&std::fs::read(path)?);
    }
    Ok(())
}

#[cfg(fuzzing)]
#[allow(unsafe_code)]
#[unsafe(export_name = "LLVMFuzzerTestOneInput")]
unsafe extern "C" fn test_one_input(bytes: *const u8, length: usize) -> i32 {
    // SAFETY: libFuzzer lends that many bytes for the call, and its pointer is never null.
    stranger::check(unsafe { std::slice::from_raw_parts(bytes, length) });
    0
}
