//! The SDK, in a program that is not async.

use anyhow::{Result, ensure};
use dotcraft_client::{
    Client, RunEvent,
    blocking::{Wait, WaitEach, block_on},
};

use super::PROMPT;
use crate::{
    job::Job,
    tally::{Sample, Stopwatch, Tally},
};

pub(super) fn run(job: Job) -> Result<Sample> {
    let server = job.command("app-server")?;
    let client = Client::builder("bench").spawn(server).wait()?;
    let thread = client.threads().start().wait()?;

    let (clock, mut tally) = (Stopwatch::start(), Tally::new(job));
    let mut run = thread.run(PROMPT).stream().wait()?;
    for event in run.wait_each() {
        if let RunEvent::AgentMessageDelta(delta) = event? {
            tally.add(delta.text());
        }
    }
    ensure!(
        tally.spells(run.wait()?.text()),
        "the deltas are not the reply"
    );
    let sample = clock.stop(tally);
    block_on(client.close())?;
    Ok(sample)
}
