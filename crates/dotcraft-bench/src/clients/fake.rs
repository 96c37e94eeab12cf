//! The SDK against the fake server in memory. Both sides are timed.

use std::{fs, future::ready, sync::atomic::Ordering, time::Duration};

use anyhow::{Result, ensure};
use dotcraft_client::{Backoff, Client, ThreadEvent, Tool, hub::Hub, wire::methods::ItemToolCall};
use dotcraft_testkit::{FakeHub, FakeServer, Reply, ThreadSeed, ToolCall, Turn};
use serde_json::{json, to_value};

use super::{
    PROMPT, sdk,
    typed::{FIELDS, Report, Wide},
};
use crate::{
    job::{FakeWork, Job},
    tally::{Sample, Stopwatch, Tally},
    text::Prose,
};

/// How often work is done that is too short to be timed once.
const REPEATS: u32 = 20;

pub(super) async fn run(Job { size, .. }: Job, work: FakeWork) -> Result<Sample> {
    let fake = FakeServer::default();
    let client = connect(&fake).await?;
    let thread = client.threads().start().tool(sdk::read_file(1)).await?;
    let mut prose = Prose::new();
    let text = prose.text(200);

    let (mut clock, mut tally) = (Stopwatch::start(), Tally::default());
    match work {
        FakeWork::Starts => {
            for _ in 0..size {
                let fake = FakeServer::default();
                let thread = connect(&fake).await?.threads().start().await?;
                tally.add(thread.run(PROMPT).await?.text());
            }
        }
        FakeWork::Turns => {
            for _ in 0..size {
                tally.add(thread.run(PROMPT).await?.text());
            }
        }
        FakeWork::Threads => {
            for thread in sdk::threads(&client, size, &mut Tally::default()).await? {
                tally.add(thread.run(PROMPT).await?.text());
            }
        }
        FakeWork::Deltas => {
            let reply = Reply::chunks((0..size).map(|_| prose.delta()));
            fake.script_fn(|agent| async move { agent.say(reply).await });
            sdk::stream(thread.run(PROMPT).stream().await?, &mut tally).await?;
        }
        FakeWork::Items => {
            fake.script_fn(move |agent| async move {
                for _ in 0..size {
                    agent.say(Reply::whole(&text)).await;
                }
            });
            sdk::items(&thread, &mut tally).await?;
        }
        FakeWork::ToolCalls => {
            fake.script_fn(move |agent| async move {
                for _ in 0..size {
                    let arguments = json!({ "path": "src/config.rs" });
                    agent.call_tool(ToolCall::new("read_file", arguments)).await;
                }
            });
            sdk::items(&thread, &mut tally).await?;
        }
        FakeWork::Listing => {
            for _ in 0..size {
                fake.seed(ThreadSeed::new("me"));
            }
            for thread in client
                .threads()
                .list()
                .user_id("me")
                .limit(100)
                .all()
                .await?
            {
                tally.add(thread.id.as_str());
            }
        }
        FakeWork::Reconnection => {
            let mut subscriptions = Vec::new();
            for thread in sdk::threads(&client, size, &mut tally).await? {
                subscriptions.push(thread.subscribe().await?);
            }
            clock = Stopwatch::start();
            fake.disconnect_all();
            for events in &mut subscriptions {
                while !matches!(events.try_next().await?, Some(ThreadEvent::Gap) | None) {}
            }
            return Ok(clock.stop(tally));
        }
        FakeWork::History => {
            let thread = fake.seed(history(size, &text));
            sdk::history(&client.threads().get(thread).await?, &mut tally).await?;
        }
        FakeWork::View => {
            let thread = fake.seed(history(size, &text));
            let thread = client.threads().get(thread).await?;
            // The server loads the thread for the first, which is not the client's doing.
            thread.view().await?;
            clock = Stopwatch::start();
            for _ in 0..REPEATS {
                let view = thread.view().await?;
                view.transcript()
                    .entries()
                    .for_each(|it| tally.add(it.text()));
            }
            return Ok(clock.stop(tally).per(REPEATS));
        }
        FakeWork::ListView | FakeWork::ListChanges => {
            let threads = sdk::threads(&client, size, &mut tally).await?;
            clock = Stopwatch::start();
            let mut list = client.threads().watch().await?;
            ensure!(list.threads().len() > size, "threads are missing");
            if work == FakeWork::ListChanges {
                clock = Stopwatch::start();
                for thread in &threads {
                    thread.rename("Renamed").await?;
                    while !list.changed().await?.threads.contains(thread.id()) {}
                }
            }
            return Ok(clock.stop(tally));
        }
        FakeWork::Schema => {
            FIELDS.store(size, Ordering::Relaxed);
            let tool = Tool::new("Report", "Takes a report.", |Wide(_), _| ready(Ok("Done.")));
            client.threads().start().tool(tool).await?;
        }
        FakeWork::Arguments => {
            let count = |report: Report, _| ready(Ok(report.findings.len().to_string()));
            let tool = Tool::new("Report", "Takes a report.", count);
            let thread = client.threads().start().tool(tool).await?;
            let call = ToolCall::new("Report", to_value(Report::of(size))?).in_declared_form();
            fake.script_fn(|agent| async move {
                agent.call_tool(call).await;
            });
            clock = Stopwatch::start();
            thread.run(PROMPT).await?;
            let replies = fake.replies::<ItemToolCall>();
            ensure!(
                matches!(&replies[..], [Ok(it)] if it.success),
                "the call failed"
            );
        }
        FakeWork::Output | FakeWork::TypedTurns => {
            let (turns, findings) = match work {
                FakeWork::Output => (1, size),
                _ => (size, 1),
            };
            fake.script_by_default(Turn::new().submit(to_value(Report::of(findings))?));
            clock = Stopwatch::start();
            for _ in 0..turns {
                let report = thread.run(PROMPT).output::<Report>().await?.into_value();
                ensure!(report.findings.len() == findings, "findings are missing");
            }
        }
        FakeWork::KeyedTurns => {
            for key in 0..size {
                tally.add(thread.run(PROMPT).key(key.to_string()).await?.text());
            }
        }
        FakeWork::KeySearch => {
            let thread = fake.seed(history(size, &text));
            let thread = client.threads().resume(thread).await?;
            clock = Stopwatch::start();
            tally.add(thread.run(PROMPT).key("new").await?.text());
        }
        FakeWork::HubList => {
            let home = tempfile::tempdir()?;
            let _running = FakeHub::start(&home, &fake).await?;
            let hub = Hub::new().home(home.path());
            for number in 0..size {
                let workspace = home.path().join(number.to_string());
                fs::create_dir_all(workspace.join(".craft"))?;
                hub.ensure(&workspace, "bench", "1").await?;
            }
            clock = Stopwatch::start();
            for _ in 0..REPEATS {
                ensure!(hub.list().await?.len() == size, "servers are missing");
            }
            return Ok(clock.stop(tally).per(REPEATS));
        }
    }
    Ok(clock.stop(tally))
}

fn history(items: usize, reply: &str) -> ThreadSeed {
    (0..items / 2).fold(ThreadSeed::new("me"), |seed, _| seed.turn(PROMPT, reply))
}

async fn connect(fake: &FakeServer) -> Result<Client> {
    let fake = fake.clone();
    let builder = Client::builder("bench").reconnect(Backoff::new(Duration::ZERO, Duration::ZERO));
    Ok(builder
        .connect_with(move || ready(Ok(fake.connect())))
        .await?)
}
