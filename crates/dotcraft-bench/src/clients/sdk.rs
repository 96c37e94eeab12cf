//! The SDK, through the API that applications use.

use std::{env, future::ready, sync::Arc};

use anyhow::{Context, Result, bail, ensure};
use dotcraft_client::{
    Client, Handlers, IfBusy, Run, RunEvent, Thread, ThreadEvent, Tool, ToolOutput,
    transcript::TranscriptTurn,
    transport::record::Recorder,
    wire::{
        ApprovalDecision, Notification,
        methods::{ItemAgentMessageDelta, TurnSteer},
    },
};
use dotcraft_testkit::Gate;
use serde::Deserialize;
use serde_json::json;
use tokio::sync::Barrier;

use super::{PROMPT, call_concurrently, join, readers, steering, text_of};
use crate::{
    job::{Job, Reading, Wire, Work},
    server::{GO, Process},
    tally::{Sample, Stopwatch, Tally},
};

pub(super) async fn run(job: Job) -> Result<Sample> {
    let mut builder = Client::builder("bench").on_approval(|_| ready(ApprovalDecision::Accept));
    if job.work == Work::Reply(Reading::Recorded) {
        builder = builder.record(Recorder::create(env::var(Job::RECORDING)?)?);
    }
    let mut server = None;
    let client = match job.wire {
        Wire::Stdio => builder.spawn(job.command("app-server")?).await?,
        Wire::WebSocket => {
            let address = server.insert(Process::spawn(job)?).address()?;
            builder.connect(format!("ws://{address}/ws")).await?
        }
    };
    let sample = work(&client, job).await;
    client.close().await;
    sample
}

async fn work(client: &Client, job: Job) -> Result<Sample> {
    match job.work {
        Work::Calls { in_flight } => {
            let caller = |count, tally| calls(client.clone(), count, tally);
            return call_concurrently(job, in_flight, caller).await;
        }
        Work::Runs { threads } => return runs(client, job, threads).await,
        Work::Readers {
            thread_count,
            reader_count,
        } => return readers::run(client, job, thread_count, reader_count).await,
        _ => {}
    }
    let together = match job.work {
        Work::ToolCalls { at_once: true } => job.size,
        _ => 1,
    };
    let thread = client.threads().start().tool(read_file(together)).await?;
    let (clock, mut tally) = (Stopwatch::start(), Tally::new(job));
    match job.work {
        Work::Reply(reading) => reply(&thread, reading, &mut tally).await?,
        Work::Paced { .. } => reply(&thread, Reading::Streamed, &mut tally).await?,
        Work::Turns { .. } => {
            for _ in 0..job.size {
                read_deltas(&mut thread.run(PROMPT).stream().await?, &mut tally).await?;
            }
        }
        Work::SubAgents => {
            let result = thread.run(PROMPT).await?;
            ensure!(
                result.sub_agents().len() == job.size,
                "sub-agents are missing"
            );
        }
        Work::Report => {
            let report = thread.run(PROMPT).await?.report();
            ensure!(report.commands.len() == job.size, "commands are missing");
            tally.add(&serde_json::to_string(&report)?);
        }
        Work::Queue { as_runs } => queue(&thread, job.size, as_runs, &mut tally).await?,
        Work::Message => reply(&thread, Reading::Buffered, &mut tally).await?,
        Work::Pages | Work::History => history(&thread, &mut tally).await?,
        Work::ToolCalls { .. } | Work::Approvals | Work::Items => {
            items(&thread, &mut tally).await?
        }
        Work::Threads => drop(threads(client, job.size, &mut tally).await?),
        other => bail!("{other:?} is not for this client"),
    }
    Ok(clock.stop(tally))
}

/// Answers once this many calls are open.
pub(super) fn read_file(together: usize) -> Tool {
    #[derive(Deserialize)]
    struct Arguments {
        path: String,
    }
    let schema = json!({ "type": "object", "properties": { "path": { "type": "string" } } });
    let barrier = Arc::new(Barrier::new(together));
    Tool::with_schema(
        "read_file",
        "Reads a file.",
        schema,
        move |Arguments { path }, _| {
            let barrier = barrier.clone();
            async move {
                barrier.wait().await;
                Ok(ToolOutput::text(path))
            }
        },
    )
}

async fn calls(client: Client, count: usize, mut tally: Tally) -> Result<Tally> {
    let params = steering();
    for _ in 0..count {
        let steered = client.call::<TurnSteer>(params.clone()).await?;
        tally.add(steered.turn_id.as_str());
    }
    Ok(tally)
}

pub(super) async fn threads(
    client: &Client,
    count: usize,
    tally: &mut Tally,
) -> Result<Vec<Thread>> {
    let mut threads = Vec::new();
    for _ in 0..count {
        let thread = client.threads().start().await?;
        tally.add(thread.id().as_str());
        threads.push(thread);
    }
    Ok(threads)
}

async fn runs(client: &Client, job: Job, count: usize) -> Result<Sample> {
    let threads = threads(client, count, &mut Tally::default()).await?;
    let mut tasks = Vec::new();
    for thread in &threads {
        let run = thread.run(PROMPT).stream().await?;
        tasks.push(tokio::spawn(async move {
            let mut tally = Tally::new(job);
            stream(run, &mut tally).await.map(|()| tally)
        }));
    }
    let clock = Stopwatch::start();
    client.notify_raw(GO, json!({})).await?;
    Ok(clock.stop(join(Tally::new(job), tasks).await?))
}

async fn read_deltas(run: &mut Run, tally: &mut Tally) -> Result<()> {
    while let Some(event) = run.try_next().await? {
        if let RunEvent::AgentMessageDelta(delta) = event {
            tally.add(delta.text());
        }
    }
    Ok(())
}

pub(super) async fn stream(mut run: Run, tally: &mut Tally) -> Result<()> {
    read_deltas(&mut run, tally).await?;
    ensure!(
        tally.spells(run.await?.text()),
        "the deltas are not the reply"
    );
    Ok(())
}

async fn reply(thread: &Thread, reading: Reading, tally: &mut Tally) -> Result<()> {
    let run = thread.run(PROMPT);
    match reading {
        Reading::Streamed | Reading::Recorded | Reading::Replayed => {
            stream(run.stream().await?, tally).await?
        }
        Reading::Buffered => tally.add(run.await?.text()),
        Reading::Late => {
            let run = run.stream().await?;
            run.handle().await?;
            stream(run, tally).await?;
        }
        Reading::Subscribed => {
            let mut events = thread.subscribe().await?;
            run.start().await?;
            while let Some(ThreadEvent::Notification(event)) = events.try_next().await? {
                match event {
                    Notification::ItemAgentMessageDelta(delta) => tally.add(delta.text()),
                    Notification::TurnCompleted(_) => break,
                    _ => {}
                }
            }
        }
        Reading::Viewed => {
            let mut view = thread.view().await?;
            run.start().await?;
            let has_ended = |turn: &TranscriptTurn| turn.header().status.is_terminal();
            while !view.transcript().turns().any(has_ended) {
                view.changed().await?;
            }
            let reply = view.transcript().entries().next_back();
            tally.add(reply.context("no reply")?.text());
        }
        Reading::Patched => {
            let patches = thread.shared_view().await?.patches(None);
            run.start().await?;
            readers::read_turn(patches, tally).await?;
        }
        Reading::Blocking => bail!("blocking is not for this client"),
        Reading::Typed => {
            let mut deltas = thread.client().notifications::<ItemAgentMessageDelta>();
            let (run, client) = (run.start().await?, thread.client().clone());
            // Nothing in this stream says that the turn is over.
            tokio::spawn(async move {
                let _ = run.await;
                client.close().await;
            });
            while let Some(delta) = deltas.try_next().await? {
                tally.add(delta.text());
            }
        }
        Reading::Raw => {
            let mut events = thread.client().raw_notifications();
            run.start().await?;
            while let Some(event) = events.try_next().await? {
                match &*event.method {
                    "item/agentMessage/delta" => {
                        tally.add(event.params["delta"].as_str().context("no text")?);
                    }
                    "turn/completed" => break,
                    _ => {}
                }
            }
        }
    }
    Ok(())
}

/// Puts inputs behind a turn that waits for an approval, and sees them all through.
async fn queue(thread: &Thread, count: usize, as_runs: bool, tally: &mut Tally) -> Result<()> {
    let gate = Gate::new();
    let approval = gate.clone();
    thread.add_handlers(Handlers::new().on_approval(move |_| {
        let approval = approval.clone();
        async move {
            approval.pass().await;
            ApprovalDecision::Accept
        }
    }))?;
    let mut runs = vec![thread.run(PROMPT).start().await?];
    for number in 1..=count {
        // The last is a run either way, to tell when all are through.
        if as_runs || number == count {
            runs.push(thread.run(PROMPT).if_busy(IfBusy::Enqueue).start().await?);
        } else {
            thread.enqueue(PROMPT).await?;
        }
    }
    gate.open();
    for run in runs {
        tally.add(run.await?.text());
    }
    Ok(())
}

pub(super) async fn history(thread: &Thread, tally: &mut Tally) -> Result<()> {
    let mut rows = thread.items().stream();
    while let Some(row) = rows.try_next().await? {
        tally.add(text_of(&row.item));
    }
    Ok(())
}

pub(super) async fn items(thread: &Thread, tally: &mut Tally) -> Result<()> {
    let mut run = thread.run(PROMPT).stream().await?;
    while let Some(event) = run.try_next().await? {
        if let RunEvent::ItemCompleted(completed) = event {
            tally.add(text_of(&completed.item));
        }
    }
    Ok(())
}
