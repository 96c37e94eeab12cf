//! Plays a plan, and checks each guarantee at the time when it must hold.

use std::{sync::Arc, time::Duration};

use tokio::{
    runtime::{Builder, Handle},
    task::JoinSet,
    time::{Instant, sleep, sleep_until},
};

use super::{
    Runtime, agent,
    app::App,
    checks::{self, Check, Record, Violation},
    fixture::Fixture,
    journal::Entry,
    link,
    plan::{Action, MAX_DELAY, Plan},
};

/// How long a client gets to converge once the faults have ended. It is more than the longest
/// delay before a reconnection plus the silence after which a run looks for itself.
const CONVERGENCE_TIMEOUT: Duration = Duration::from_secs(120);

/// How long a client watches for input that a disconnect has taken.
const LATE_RESPONSE_TIMEOUT: Duration = Duration::from_secs(300);

pub(super) fn play(plan: &Plan, runtime: Runtime) -> (Vec<Entry>, Result<(), Violation>) {
    // The client draws its jitter and message ids from this thread's generator.
    fastrand::seed(plan.seed);
    let tokio = match runtime {
        Runtime::Paused => Builder::new_current_thread()
            .enable_time()
            .start_paused(true)
            .build(),
        Runtime::Threaded => Builder::new_multi_thread()
            .enable_time()
            .worker_threads(3)
            .build(),
    };
    let tokio = tokio.expect("a runtime starts");
    let fixture = Arc::new(tokio.block_on(async { Fixture::new(plan.clone(), runtime) }));
    let check_result = tokio.block_on(run_scenario(&fixture));
    let journal = std::mem::take(&mut *fixture.journal.lock());
    drop(tokio);
    let served = fixture.fake.verify();
    let served = served.map_err(|report| Violation::new("the_fake_server_verifies", report));
    (journal, check_result.and(served))
}

async fn run_scenario(fixture: &Arc<Fixture>) -> Result<(), Violation> {
    fixture.fake.script_by_default(agent::turn(fixture));
    let mut apps = Vec::new();
    for client in 0..fixture.plan.clients.len() {
        apps.push(Arc::new(App::connect(fixture, client).await));
    }
    let (began, idle_tasks) = (Instant::now(), count_alive_tasks());

    let mut steps = JoinSet::new();
    for step in &fixture.plan.steps {
        sleep_until(began + fixture.scaled(step.at)).await;
        match step.action {
            Action::Fault(fault) => link::inject_fault(fixture, step.client, fault),
            _ => drop(steps.spawn(apps[step.client].clone().take(step.clone()))),
        }
    }
    fixture.sleep(2 * MAX_DELAY).await;

    fixture.faults_ended.cancel();
    fixture.sleep(MAX_DELAY).await;
    wait_until(|| check(fixture, checks::POST_FAULT_CHECKS)).await?;

    fixture.turns_ending.cancel();
    wait_until(|| check(fixture, checks::POST_TURN_CHECKS)).await?;

    fixture.stop_watching.cancel();
    wait_until(|| {
        while let Some(ended) = steps.try_join_next() {
            ended.map_err(|panic| Violation::new("nothing_panics", panic))?;
        }
        let hanging = || format!("{} steps hang before they begin", steps.len());
        steps
            .is_empty()
            .ok_or_else(|| Violation::new("every_wait_ends", hanging()))
    })
    .await?;

    apps.iter().for_each(|app| app.drop_handles());
    let awaits_lost_input = Record::new(fixture, &fixture.journal.lock()).awaits_lost_input();
    if awaits_lost_input {
        fixture.sleep(LATE_RESPONSE_TIMEOUT).await;
    }
    // The real clock is not worth that wait.
    if !awaits_lost_input || fixture.runtime == Runtime::Paused {
        wait_until(|| checks::nothing_is_left(fixture, count_alive_tasks(), idle_tasks)).await?;
    }
    drop(apps);
    wait_until(|| checks::nothing_is_left(fixture, count_alive_tasks(), 0)).await?;

    check(fixture, checks::POST_RUN_CHECKS)
}

fn check(fixture: &Fixture, checks: &[Check]) -> Result<(), Violation> {
    let journal = fixture.journal.lock();
    let record = Record::new(fixture, &journal);
    checks.iter().try_for_each(|check| check.on(&record))
}

async fn wait_until(mut holds: impl FnMut() -> Result<(), Violation>) -> Result<(), Violation> {
    let (began, mut pause) = (Instant::now(), Duration::from_millis(10));
    loop {
        sleep(pause).await;
        match holds() {
            Err(_) if began.elapsed() < CONVERGENCE_TIMEOUT => pause *= 2,
            check_result => return check_result,
        }
    }
}

fn count_alive_tasks() -> usize {
    Handle::current().metrics().num_alive_tasks()
}
