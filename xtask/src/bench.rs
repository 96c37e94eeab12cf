//! Builds the benchmarks and the program that they time, and runs them.

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub(crate) fn run(root: &Path, arguments: &[OsString]) -> Result<()> {
    // Built together, the two share one build of the SDK.
    let built = Command::new(env!("CARGO"))
        .args(["build", "--profile", "bench"])
        .args(["--package", "dotcraft-bench", "--package", "dotcraft-ctl"])
        .current_dir(root)
        .status()?;
    ensure!(built.success(), "the benchmarks do not build");

    let xtask = env::current_exe()?;
    let target = xtask.ancestors().nth(2).context("no target directory")?;
    let ran = Command::new(target.join("release").join("dotcraft-bench"))
        .env("DOTCRAFT_BENCH_XTASK", &xtask)
        .args(arguments)
        .status()
        .context("cannot start the benchmarks")?;
    ensure!(ran.success(), "the benchmarks did not finish");
    Ok(())
}
