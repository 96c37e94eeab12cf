//! The measured clients. The async ones run as under `#[tokio::main]`.

mod blocking;
mod fake;
mod floor;
mod jsonrpsee;
mod readers;
mod sdk;
mod typed;

use anyhow::Result;
use dotcraft_client::wire::{InputPart, SessionItem, TurnSteerParams};
use futures_util::{FutureExt, future::BoxFuture};
use tokio::{runtime::Runtime, task::JoinHandle};

use crate::{
    job::{Contender, Job, Reading, Work},
    server::thread_id,
    tally::{Sample, Stopwatch, Tally},
};

const PROMPT: &str = "Fix the failing test.";

pub(crate) fn run(job: Job) -> Result<Sample> {
    match (job.client, job.work) {
        (Contender::Floor, _) => floor::run(job),
        (Contender::Jsonrpsee, _) => run_in_runtime(job, jsonrpsee::run(job).boxed()),
        (Contender::Sdk, Work::Fake(work)) => Runtime::new()?.block_on(fake::run(job, work)),
        (Contender::Sdk, Work::Reply(Reading::Blocking)) => blocking::run(job),
        (Contender::Sdk, _) => run_in_runtime(job, sdk::run(job).boxed()),
    }
}

fn run_in_runtime(job: Job, work: BoxFuture<'static, Result<Sample>>) -> Result<Sample> {
    let runtime = Runtime::new()?;
    match job.is_spawned {
        true => runtime.block_on(runtime.spawn(work))?,
        false => runtime.block_on(work),
    }
}

fn prompt() -> InputPart {
    InputPart::new("text").with_text(PROMPT)
}

/// The params of the small call.
fn steering() -> TurnSteerParams {
    TurnSteerParams::builder()
        .expected_turn_id("turn_001")
        .input([prompt()])
        .thread_id(thread_id(0))
        .build()
}

/// What an application would show of an item.
fn text_of(item: &SessionItem) -> &str {
    let message = item.agent_message().map(|message| &*message.text);
    let result = || item.tool_result().map(|result| &*result.result);
    message.or_else(result).unwrap_or_default()
}

/// Shares the job's calls out among tasks. A lone caller stays on the main thread.
async fn call_concurrently<F>(
    job: Job,
    in_flight: usize,
    caller: impl Fn(usize, Tally) -> F,
) -> Result<Sample>
where
    F: Future<Output = Result<Tally>> + Send + 'static,
{
    let (clock, total) = (Stopwatch::start(), Tally::new(job));
    let caller = || caller(job.size / in_flight, total.clone());
    if in_flight == 1 {
        let mut total = Tally::new(job);
        total.merge(&caller().await?);
        return Ok(clock.stop(total));
    }
    let tasks = (0..in_flight).map(|_| tokio::spawn(caller())).collect();
    Ok(clock.stop(join(total, tasks).await?))
}

async fn join(mut total: Tally, tasks: Vec<JoinHandle<Result<Tally>>>) -> Result<Tally> {
    for task in tasks {
        total.merge(&task.await??);
    }
    Ok(total)
}
