//! Maintenance commands of the workspace. See `docs/maintaining.md`.
//!
//! This crate depends on no other crate of the workspace, so that it still builds when the
//! generated code does not.

mod bench;
mod codegen;
mod imports;
mod model;
mod report;
mod schema;
mod schema_import;
mod soak;
mod tree;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use semver::Version;

use crate::schema::source::parse_release;
use crate::schema::{changes, published};

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
struct Cli {
    /// The workspace to work on
    #[arg(long, global = true, default_value_os_t = workspace_root())]
    root: PathBuf,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Work with DotCraft's published contracts
    #[command(subcommand)]
    Schema(SchemaCommand),
    /// Generate dotcraft-wire from schema/
    Codegen {
        /// Write nothing, and fail if any generated file is out of date
        #[arg(long)]
        check: bool,
    },
    /// Fail on import cycles in the client and the testkit, and on source files over 500 lines
    Imports,
    /// Measure the SDK, and print the tables of docs/performance.md
    #[command(disable_help_flag = true)]
    Bench {
        /// A filter and options, which `--help` lists
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Check the client's promises in many random scenarios
    #[command(disable_help_flag = true)]
    Soak {
        /// Options, which `--help` lists
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
}

#[derive(Subcommand)]
enum SchemaCommand {
    /// Merge published contracts into schema/, and generate dotcraft-wire
    Import {
        /// A checkout of DotCraft, or a directory that holds appserver.manifest.json
        #[arg(required = true)]
        sources: Vec<PathBuf>,
        /// The release, such as 0.28.0 [default: the checkout's tag, or the directory's name]
        #[arg(long, value_parser = parse_release)]
        release: Option<Version>,
    },
    /// List the changes between two published contracts, breaking ones first
    Diff {
        /// The checkout or directory of the older contract
        old_dir: PathBuf,
        /// The checkout or directory of the newer contract
        new_dir: PathBuf,
    },
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(Cli { root, command }: Cli) -> Result<()> {
    match command {
        Command::Schema(SchemaCommand::Import { sources, release }) => {
            schema_import::run(&root, &sources, release)
        }
        Command::Imports => imports::run(&root),
        Command::Schema(SchemaCommand::Diff { old_dir, new_dir }) => print_diff(&old_dir, &new_dir),
        Command::Bench { arguments } => bench::run(&root, &arguments),
        Command::Soak { arguments } => soak::run(&root, &arguments),
        Command::Codegen { check } => codegen::run(&root, check),
    }
}

fn print_diff(old_source: &Path, new_source: &Path) -> Result<()> {
    let (old, new) = (published::read(old_source)?, published::read(new_source)?);
    println!("{}", changes::between(&old, &new));
    report::print_section("Notes on the newer contract", &new.notes);
    Ok(())
}

/// The workspace whose `cargo xtask` ran us. Cargo does not rebuild in a copy of a workspace, so a
/// path from compile time would be the original's.
fn workspace_root() -> PathBuf {
    let xtask = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    xtask.parent().unwrap_or(Path::new(".")).to_owned()
}
