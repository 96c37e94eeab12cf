//! Runs a scenario on the program that `DOTCRAFT_BIN` names.

use std::{
    io::Write,
    panic::{AssertUnwindSafe, resume_unwind},
    sync::{Arc, LazyLock, Mutex, mpsc},
    time::Duration,
};

use dotcraft_testkit::{Release, TestServer};
use futures_util::FutureExt;
use tokio::sync::oneshot;

use super::{Scenario, Server, Wire, World, parse_setup};
use crate::conformance::Audit;

const SCENARIO_TIMEOUT: Duration = Duration::from_secs(600);

/// Whether scenarios run on `DOTCRAFT_BIN`.
pub(crate) fn is_requested() -> bool {
    static IS_REQUESTED: LazyLock<bool> =
        LazyLock::new(|| std::env::var_os("DOTCRAFT_BIN").is_some_and(|it| !it.is_empty()));
    *IS_REQUESTED
}

/// Prints the outcome of the current test with the totals so far. The test harness cannot mark a
/// running test as skipped, so this bypasses its capture of the output.
pub(crate) fn report_outcome(outcome: Result<(), &str>) {
    static COUNTS: Mutex<[usize; 2]> = Mutex::new([0; 2]);
    let mut counts = COUNTS.lock().unwrap();
    counts[usize::from(outcome.is_err())] += 1;
    let thread = std::thread::current();
    let name = thread.name().unwrap_or_default();
    let totals = format!("[{} passed, {} skipped]", counts[0], counts[1]);
    let line = match outcome {
        Ok(()) => format!("{totals} passed on DOTCRAFT_BIN: {name}\n"),
        Err(reason) => format!("{totals} skipped {name}: {reason}\n"),
    };
    let _ = std::io::stderr().write_all(line.as_bytes());
}

/// Resolves after `SCENARIO_TIMEOUT` in real time, also if the clock is paused.
async fn wait_for_timeout() {
    let (_cancel, cancelled) = mpsc::channel::<()>();
    let (expire, expired) = oneshot::channel();
    std::thread::spawn(move || expire.send(cancelled.recv_timeout(SCENARIO_TIMEOUT)));
    let _ = expired.await;
}

/// A scenario that the fake plays only in memory has the paused clock here too.
pub(super) fn play(scenario: &Scenario<'_>) {
    let (releases, wires): (Vec<_>, Vec<_>) =
        scenario.setups.iter().map(|it| parse_setup(it)).unzip();
    let is_paused = wires.iter().all(|wire| *wire == Wire::Memory);
    let wire = if is_paused {
        Wire::Memory
    } else {
        Wire::WebSocket
    };
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .start_paused(is_paused)
        .build()
        .unwrap();
    let outcome = runtime.block_on(try_play(scenario, &releases, wire));
    report_outcome(outcome.as_ref().copied().map_err(String::as_str));
}

/// An error is the reason for which the scenario was skipped.
async fn try_play(scenario: &Scenario<'_>, releases: &[Release], wire: Wire) -> Result<(), String> {
    // The scenarios assert the items of direct calls, which is what the fake sends.
    let server = TestServer::builder().code_mode(false).start().await;
    let server = Arc::new(server.unwrap_or_else(|error| panic!("{error}")));
    let release = Some(&server.release());
    let is_too_new = release > releases.iter().max() && !scenario.applies_to_later_releases;
    if release < releases.iter().min() || is_too_new {
        return Err(format!("it is not for {}", server.version()));
    }

    let world = World {
        audit: Audit::of_real_server(&server),
        fake: Server::new(server.clone()),
        wire,
    };
    let (audit, skip_reason) = (world.audit.clone(), world.fake.skip_reason.clone());
    let wait_for_skip = async || {
        let mut skip_reason = skip_reason.subscribe();
        tokio::select! {
            reason = skip_reason.wait_for(Option::is_some) => reason.unwrap().clone().unwrap(),
            problem = server.wait_for_unsupported_step() => problem,
        }
    };
    let run = AssertUnwindSafe((scenario.start)(world)).catch_unwind();
    let outcome = tokio::select! {
        _ = wait_for_skip() => Ok(()),
        () = wait_for_timeout() => panic!("the scenario hangs"),
        outcome = run => outcome,
    };
    if let Some(reason) = tokio::task::unconstrained(wait_for_skip()).now_or_never() {
        // The scripts that never ran are no failure.
        let _ = server.verify();
        return Err(reason);
    }
    outcome.unwrap_or_else(|panic| resume_unwind(panic));
    server.verify().unwrap();
    audit.assert_clean();
    (server.connection_attempts() > 0).ok_or_else(|| "it uses a server of its own".to_owned())
}
