//! What a client holds on the heap over time. Counting allocations would slow the other tests, so
//! these are a program of their own.

mod limits;

use std::{collections::BTreeMap, time::Duration};

use allocation_counter::{AllocationInfo, measure};
use dotcraft_client::{
    Backoff, Client, ClientBuilder, Delivery, ErrorKind, IfBusy, Prompt, Tool,
    wire::UserInputResponseResult,
};
use dotcraft_testkit::{FakeServer, Gate, On, Question, Release, Reply, Turn};
use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::runtime::{Builder, Runtime};

/// These tests run on the real clock, so a timeout must only end one that hangs.
const HANG_TIMEOUT: Duration = Duration::from_secs(1800);

/// A client on this thread, whose allocations are counted, and a fake on another.
struct Scale {
    client: Client,
    fake: FakeServer,
    runtime: Runtime,
    server: Runtime,
}

impl Scale {
    fn new(release: Release) -> Self {
        Self::with_client(release, Client::builder("scale"))
    }

    fn with_client(release: Release, builder: ClientBuilder) -> Self {
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        let server = Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()
            .unwrap();
        let fake = FakeServer::new(release);
        fake.stub_raw("test/echo", Ok);
        let url = server.block_on(fake.listen()).unwrap();
        let at_once = Backoff::new(Duration::ZERO, Duration::ZERO);
        let builder = builder.reconnect(at_once).timeout(HANG_TIMEOUT);
        // A debug build on a busy machine can take longer to decode a frame than a ping may take.
        let builder = builder.websocket(|options| options.ping_interval = Duration::MAX);
        Self {
            client: runtime.block_on(builder.connect(url)).unwrap(),
            fake,
            runtime,
            server,
        }
    }

    /// Uses the fake on its own thread.
    fn on_server(&self, act: impl FnOnce(FakeServer) + Send + 'static) {
        let fake = self.fake.clone();
        self.server
            .block_on(self.server.spawn(async move { act(fake) }))
            .unwrap();
    }

    fn weigh(&self, work: impl Future<Output = ()>) -> AllocationInfo {
        measure(|| {
            self.runtime.block_on(async {
                work.await;
                // What was begun in the background ends within two round trips.
                for _ in 0..2 {
                    self.client.call_raw("test/echo", json!({})).await.unwrap();
                }
            });
        })
    }

    /// How many more allocations are alive after a round than after the one before.
    fn leak(&self, round: impl Fn(&Self) -> AllocationInfo) -> i64 {
        round(self);
        round(self).count_current
    }
}

#[test]
fn calls_that_time_out_and_are_answered_late_leak_nothing() {
    let leak = Scale::new(Release::V0_12_0).leak(|scale| {
        let gate = Gate::new();
        let held = On::sent().method("test/echo").times(1000).hold(&gate);
        scale.on_server(move |fake| drop(fake.fault(held)));
        let hasty = scale.client.with_timeout(Duration::ZERO);
        scale.weigh(async {
            while gate.arrivals() < 1000 {
                let calls = (0..20).map(|_| hasty.call_raw("test/echo", json!({})));
                let mut expected = gate.arrivals();
                for error in join_all(calls).await.into_iter().map(Result::unwrap_err) {
                    assert_eq!(error.kind(), ErrorKind::TimedOut);
                    expected += usize::from(error.delivery() != Delivery::NotSent);
                }
                gate.reached_by(expected.min(1000)).await;
            }
            gate.open();
        })
    });

    assert!(leak < 20, "{leak} allocations are left of 1,000 calls");
}

#[test]
fn threads_runs_and_connections_that_come_and_go_leak_nothing() {
    for release in [Release::V0_5_9, Release::V0_12_0] {
        let scale = Scale::new(release);
        let turn = Turn::new()
            .call_tool("lookup", json!({}))
            .disconnect()
            .say("Done.");
        scale.fake.script_by_default(turn);
        let lookup = async |_: Value, _| Ok("found");
        let tool = Tool::with_schema("lookup", "Looks up.", json!({"type": "object"}), lookup);

        let leak = scale.leak(|scale| {
            scale.weigh(async {
                for round in 0..50 {
                    let thread = scale
                        .client
                        .threads()
                        .start()
                        .tool(tool.clone())
                        .await
                        .unwrap();
                    let _subscription = thread.subscribe().await.unwrap();
                    match round % 2 {
                        0 => drop(thread.run("Go.").auto_rejoin().await),
                        _ => drop(thread.run("Go.").await),
                    }
                    thread.refresh().await.unwrap();
                }
            })
        });

        assert!(scale.fake.connection_attempts() > 100);
        assert!(
            leak < 20,
            "{leak} allocations are left of 50 threads on {release:?}"
        );
    }
}

#[test]
fn a_stalled_stream_grows_by_little_more_than_its_text() {
    let scale = Scale::new(Release::V0_12_0);
    let thread = scale
        .runtime
        .block_on(scale.client.threads().start().into_future())
        .unwrap();
    let peak = |deltas: usize| {
        scale
            .fake
            .script(Turn::new().say(Reply::chunks(vec!["x"; deltas])));
        let stalled = scale.weigh(async {
            let run = thread.run("Go.").stream().await.unwrap();
            assert_eq!(run.handle().await.unwrap().text().len(), deltas);
        });
        stalled.bytes_max
    };

    let (few, many) = (peak(10_000), peak(40_000));

    // Each delta that was kept apart would take hundreds of bytes.
    assert!(many < few + 30_000 * 20, "{few} bytes, then {many}");
}

/// The allocations of a view that shows `count` prompts, which are then answered in a random order.
fn measure_open_prompts(count: usize) -> AllocationInfo {
    let scale = Scale::new(Release::default());
    scale.fake.script_fn(move |agent| async move {
        join_all((0..count).map(|_| agent.ask(Question::new("q", "Why?")))).await;
    });
    scale.weigh(async {
        let thread = scale.client.threads().start().await.unwrap();
        let mut view = thread.view().await.unwrap();
        let run = thread.run("Go.").start().await.unwrap();
        while view.prompts().count() < count {
            view.changed().await.unwrap();
        }
        let mut prompts: Vec<_> = view.prompts().cloned().collect();
        fastrand::Rng::with_seed(1).shuffle(&mut prompts);
        for prompt in prompts {
            let Prompt::Question(question) = prompt else {
                panic!("expected a question");
            };
            question.answer(UserInputResponseResult::new(BTreeMap::new()));
            while !view.changed().await.unwrap().prompts {}
        }
        run.await.unwrap();
    })
}

#[test]
fn the_allocations_of_a_view_are_linear_in_its_open_prompts() {
    let [few, many] = [200, 1000].map(|count| measure_open_prompts(count).bytes_total);

    assert!(many < few * 6, "{few} bytes, then {many}");
}

/// What it takes to put `count` inputs behind a running turn and see them all through.
fn cost_of_queueing(count: usize, as_runs: bool) -> AllocationInfo {
    let scale = Scale::new(Release::default());
    let (threads, gate) = (scale.client.threads(), Gate::new());
    let thread = scale.runtime.block_on(threads.start().into_future());
    let thread = thread.unwrap();
    scale.fake.script(Turn::new().wait(&gate));
    scale.weigh(async {
        let mut runs = vec![thread.run("First.").start().await.unwrap()];
        for n in 1..=count {
            if as_runs || n == count {
                let run = thread.run("Next.").if_busy(IfBusy::Enqueue);
                runs.push(run.start().await.unwrap());
            } else {
                thread.enqueue("Next.").await.unwrap();
            }
        }
        gate.open();
        for run in runs {
            run.await.unwrap();
        }
    })
}

fn assert_runs_cost_little_more_than_enqueues(count: usize) {
    let plain = cost_of_queueing(count, false);
    let runs = cost_of_queueing(count, true);

    println!("enqueues: {plain:?}\nruns: {runs:?}");
    let (allocations, bytes) = (100 * count as u64, 8192 * count as u64);
    assert!(runs.count_total < plain.count_total * 11 / 10 + allocations);
    assert!(runs.bytes_max < plain.bytes_max * 2 + bytes);
}

#[test]
fn two_hundred_queued_runs_cost_little_more_than_as_many_enqueues() {
    assert_runs_cost_little_more_than_enqueues(200);
}

#[test]
#[ignore = "takes minutes: the server sends the whole queue at each change, 1.5 million entries"]
fn a_thousand_queued_runs_cost_little_more_than_as_many_enqueues() {
    assert_runs_cost_little_more_than_enqueues(1000);
}
