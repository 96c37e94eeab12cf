//! Measures the SDK beside two reference clients. See `docs/performance.md`.
//!
//! One program plays three parts: it prints the tables, and starts itself as each measured client,
//! which starts itself as the server.

mod clients;
mod contract;
mod job;
mod link;
mod measure;
mod server;
mod tables;
mod tally;
mod text;

use std::{env, path::PathBuf};

use anyhow::Result;
use clap::{Args, Parser, Subcommand};

use crate::job::Job;

#[derive(Parser)]
#[command(bin_name = "cargo xtask bench", args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    part: Option<Part>,
    #[command(flatten)]
    options: Options,
}

#[derive(Args)]
struct Options {
    /// Measure only the rows whose table or label holds this text
    filter: Option<String>,
    /// How many timed rounds a median is taken of
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
    /// The `xtask` program to time
    #[arg(long, env = "DOTCRAFT_BENCH_XTASK", hide = true)]
    xtask: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Part {
    /// Does the job in `DOTCRAFT_BENCH_JOB` once, and prints the sample. Profile this.
    #[command(hide = true)]
    Client,
    /// Serves the job in `DOTCRAFT_BENCH_JOB`, under the name by which `dotcraftctl` starts a server.
    #[command(hide = true)]
    AppServer,
}

fn main() -> Result<()> {
    let Cli { part, options } = Cli::parse();
    let job = || anyhow::Ok(serde_json::from_str::<Job>(&env::var(Job::VARIABLE)?)?);
    match part {
        None => tables::print(&options),
        Some(Part::AppServer) => server::serve(job()?),
        Some(Part::Client) => {
            println!("{}", serde_json::to_string(&clients::run(job()?)?)?);
            Ok(())
        }
    }
}
