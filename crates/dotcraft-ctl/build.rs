//! Strips the release binary. The workspace's profile does not travel with a package, and Cargo
//! warns of a profile in a member's own manifest.

use std::env;

fn main() {
    let is = |name, value| env::var(name).is_ok_and(|it| it == value);
    println!("cargo::rerun-if-changed=build.rs");
    // The linkers of macOS and of MSVC do not take this option.
    let takes_it = is("CARGO_CFG_TARGET_OS", "linux") || is("CARGO_CFG_TARGET_ENV", "gnu");
    if takes_it && is("PROFILE", "release") && is("DEBUG", "false") {
        println!("cargo::rustc-link-arg-bins=-Wl,--strip-all");
    }
}
