//! This build script has the linker put the functions that are really run side by side.

use std::env;

const LINK_ORDER: &str = "packaging/link-order.ld";

fn main() {
    println!("cargo::rerun-if-changed={LINK_ORDER}");
    let is_set_to = |name: &str, value: &str| env::var(name).is_ok_and(|set| set == value);
    // It takes the linker several seconds, which a development build would feel.
    if is_set_to("CARGO_CFG_TARGET_OS", "linux") && is_set_to("PROFILE", "release") {
        println!("cargo::rustc-link-arg-bins=-T{}/{LINK_ORDER}", env!("CARGO_MANIFEST_DIR"));
    }
}
