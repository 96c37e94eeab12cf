//! The readers of shared views, as in a web service.

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use dotcraft_client::{
    Client,
    view::{Patches, ThreadOperation},
};
use serde_json::json;

use super::{PROMPT, join};
use crate::{
    job::Job,
    server::GO,
    tally::{Sample, Stopwatch, Tally},
};

pub(super) async fn run(
    client: &Client,
    job: Job,
    thread_count: usize,
    reader_count: usize,
) -> Result<Sample> {
    let (mut runs, mut tasks) = (Vec::new(), Vec::new());
    for thread_index in 0..thread_count {
        let thread = client.threads().start().await?;
        let view = thread.shared_view().await?;
        runs.push(thread.run(PROMPT).start().await?);
        for reader_index in 0..reader_count {
            let mut patches = view.patches(None);
            patches
                .try_next()
                .await?
                .context("the view has no snapshot")?;
            // One reader of each thread records delays, so that they do not distort the memory.
            let mut tally = match reader_index == thread_index % reader_count {
                true => Tally::new(job),
                false => Tally::default(),
            };
            tasks.push(tokio::spawn(async move {
                read_turn(patches, &mut tally).await.map(|()| tally)
            }));
        }
    }
    let clock = Stopwatch::start();
    client.notify_raw(GO, json!({})).await?;
    let sample = clock.stop(join(Tally::new(job), tasks).await?);
    ensure!(sample.events > 0, "no reader received an `append`");
    Ok(sample)
}

/// Serializes each patch until the turn ends, and adds the appended text to `tally`.
pub(super) async fn read_turn(
    mut patches: Patches<ThreadOperation>,
    tally: &mut Tally,
) -> Result<()> {
    loop {
        let patch = patches.try_next().await?.context("the view has closed")?;
        black_box(serde_json::to_string(&patch)?);
        for operation in patch.operations {
            match operation {
                ThreadOperation::Append { text, .. } => tally.add(&text),
                ThreadOperation::PutTurn { turn, .. } if turn.status.is_terminal() => {
                    return Ok(());
                }
                _ => {}
            }
        }
    }
}
