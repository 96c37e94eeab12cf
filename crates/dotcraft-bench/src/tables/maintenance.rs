//! What maintainers and new users wait for: `xtask` and Cargo.

use std::{fs, path::Path, process::Command};

use anyhow::Result;
use tempfile::TempDir;

use super::{Bench, duration, growth};
use crate::{contract, measure::time, tally::Sample};

const WORKSPACE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
/// A quarter of the real contract, so that the largest size takes seconds.
const METHODS: usize = 100;

/// A workspace without annotations, beside the directories `old` and `new` of two releases.
struct Scratch<'a> {
    xtask: &'a Path,
    root: TempDir,
}

impl<'a> Scratch<'a> {
    fn new(xtask: &'a Path, methods: usize) -> Result<Self> {
        let root = tempfile::tempdir()?;
        let annotations = root.path().join("schema/annotations");
        fs::create_dir_all(&annotations)?;
        for file in fs::read_dir(Path::new(WORKSPACE).join("schema/annotations"))? {
            fs::write(annotations.join(file?.file_name()), "")?;
        }
        let wire = Path::new("crates/dotcraft-wire");
        fs::create_dir_all(root.path().join(wire))?;
        let manifest = wire.join("Cargo.toml");
        fs::copy(
            Path::new(WORKSPACE).join(&manifest),
            root.path().join(manifest),
        )?;
        contract::publish(&root.path().join("old"), methods, 0)?;
        contract::publish(&root.path().join("new"), methods, 1)?;
        Ok(Self { xtask, root })
    }

    /// Runs the commands in order, and times the last.
    fn time_last(&self, commands: &[&str]) -> Result<Sample> {
        commands.iter().try_fold(Sample::default(), |_, command| {
            let mut xtask = Command::new(self.xtask);
            xtask.current_dir(&self.root).args(["--root", "."]);
            time(xtask.args(command.split(' ')))
        })
    }
}

pub(super) fn xtask(bench: &mut Bench<'_>) -> Result<()> {
    let Some(xtask) = &bench.options.xtask else {
        return Ok(());
    };
    bench.table("Growth of xtask", growth::COLUMNS);
    let imports = [
        "schema import old --release 1.0.0",
        "schema import new --release 2.0.0",
    ];
    for (label, commands) in [
        ("Method of `schema diff`", &["schema diff old new"][..]),
        ("Method of `schema import`, with its `codegen`", &imports),
    ] {
        growth::row(bench, label, METHODS, |meter, methods| {
            meter.median_of(|| Scratch::new(xtask, methods)?.time_last(commands))
        })?;
    }

    bench.table("The real contract", &["`cargo xtask`", "Time"]);
    bench.row("`codegen --check`", |Bench { meter, .. }| {
        let check = || time(Command::new(xtask).args(["codegen", "--check"]));
        Ok(vec![duration(meter.median_of(check)?.seconds)])
    })
}

pub(super) fn cold_build(bench: &mut Bench<'_>) -> Result<()> {
    bench.table(
        "Cold build",
        &["A new crate that depends on", "`cargo build`"],
    );
    for (label, package, settings) in [
        ("`dotcraft-wire`", "dotcraft-wire", ""),
        ("`dotcraft-client`", "dotcraft-client", ""),
        (
            "`dotcraft-client` with `full-wire`",
            "dotcraft-client",
            r#"features = ["full-wire"]"#,
        ),
    ] {
        bench.row(label, |_| {
            let directory = tempfile::tempdir()?;
            let path = format!("{WORKSPACE}/crates/{package}");
            let manifest = format!(
                "[package]\nname = 'app'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n\
                 [dependencies.{package}]\npath = {path:?}\n{settings}"
            );
            fs::write(directory.path().join("Cargo.toml"), manifest)?;
            fs::write(directory.path().join("lib.rs"), "")?;
            let cargo = |action| {
                let mut cargo = Command::new("cargo");
                cargo
                    .env("CARGO_TARGET_DIR", "target")
                    .current_dir(&directory);
                time(cargo.arg(action))
            };
            cargo("fetch")?;
            Ok(vec![duration(cargo("build")?.seconds)])
        })?;
    }
    Ok(())
}
