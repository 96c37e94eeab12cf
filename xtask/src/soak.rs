//! Builds the simulation with optimisation, and runs it.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

pub(crate) fn run(root: &Path, arguments: &[OsString]) -> Result<()> {
    let ran = Command::new(env!("CARGO"))
        .args(["run", "--profile", "soak"])
        .args(["--package", "dotcraft-tests", "--bin", "soak", "--"])
        .args(arguments)
        .current_dir(root)
        .status()?;
    ensure!(ran.success(), "the soak did not pass");
    Ok(())
}
