//! Plays many scenarios of the simulation, or shows one. `cargo xtask soak` builds and runs this.

use std::{
    collections::BTreeMap,
    process::ExitCode,
    sync::atomic::{AtomicU64, Ordering},
    thread,
    time::{Duration, Instant},
};

use clap::Parser;
use dotcraft_tests::simulation::{Report, Runtime};
use parking_lot::Mutex;

/// Checks the client's guarantees in random scenarios
#[derive(Parser)]
#[command(bin_name = "cargo xtask soak")]
struct Options {
    /// How many seeds to play
    #[arg(long, default_value_t = 100_000)]
    seeds: u64,
    /// Play for this long instead
    #[arg(long, conflicts_with = "seeds")]
    minutes: Option<u32>,
    /// The first seed
    #[arg(long, default_value_t = 0)]
    from: u64,
    /// Give each scenario several threads and the real clock
    #[arg(long)]
    threaded: bool,
    /// Play each seed twice, and fail if the traces differ
    #[arg(long, conflicts_with = "threaded")]
    twice: bool,
    /// How many scenarios to play at once [default: one for each core, or 16 with --threaded]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    /// Print the whole trace of this seed, made as short as it can be if it fails
    #[arg(long, value_name = "SEED", conflicts_with_all = ["seeds", "minutes", "from", "jobs"])]
    replay: Option<u64>,
}

fn main() -> ExitCode {
    let options = Options::parse();
    let runtime = match options.threaded {
        true => Runtime::Threaded,
        false => Runtime::Paused,
    };
    let passed = match options.replay {
        Some(seed) => {
            let report = Report::from_seed(seed, runtime).shrink();
            println!("{report:#}");
            report.failed_check().is_none()
        }
        None => soak(&options, runtime),
    };
    ExitCode::from(u8::from(!passed))
}

fn soak(options: &Options, runtime: Runtime) -> bool {
    let (began, taken) = (Instant::now(), AtomicU64::new(0));
    let next_seed = || {
        let goes_on = |count| match options.minutes {
            Some(minutes) => began.elapsed() < Duration::from_secs(60) * minutes,
            None => count < options.seeds,
        };
        let take = |count| goes_on(count).then_some(count + 1);
        let count = taken.try_update(Ordering::Relaxed, Ordering::Relaxed, take);
        count.ok().map(|count| options.from.wrapping_add(count))
    };
    let jobs = options.jobs.map(usize::from).unwrap_or(match runtime {
        Runtime::Paused => thread::available_parallelism().map_or(1, usize::from),
        // These mostly sleep.
        Runtime::Threaded => 16,
    });

    let failures = Mutex::new(BTreeMap::<_, Vec<u64>>::new());
    let play = |seed| {
        let report = Report::from_seed(seed, runtime);
        let differs = || format!("{report:#}") != format!("{:#}", Report::from_seed(seed, runtime));
        let check = match report.failed_check() {
            Some(check) => check,
            None if options.twice && differs() => "a_seed_replays_exactly",
            None => return,
        };
        let is_first = {
            let mut failures = failures.lock();
            let seeds = failures.entry(check).or_default();
            seeds.push(seed);
            seeds.len() == 1
        };
        // A failure on several threads may never recur, so its trace is printed at once.
        if runtime == Runtime::Threaded && is_first {
            println!("{report:#}\n");
        } else {
            println!("{}", report.summary());
        }
    };
    thread::scope(|scope| {
        for _ in 0..jobs {
            scope.spawn(|| std::iter::from_fn(next_seed).for_each(play));
        }
    });

    let failures = failures.into_inner();
    for (check, seeds) in &failures {
        let some = &seeds[..seeds.len().min(8)];
        println!("{check}: {} seeds, such as {some:?}", seeds.len());
    }
    let failed: usize = failures.values().map(Vec::len).sum();
    let (played, from, took) = (taken.into_inner(), options.from, began.elapsed());
    println!("{played} seeds from {from} in {took:.0?}: {failed} failed");
    failed == 0
}
