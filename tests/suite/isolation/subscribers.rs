//! `tracing` subscribers that call back into the client, or panic.

use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
        mpsc,
    },
    thread,
    time::Duration,
};

use dotcraft_client::{ErrorKind, Thread};
use dotcraft_testkit::{Approval, On, Turn};
use dotcraft_wire::{ApprovalDecision, methods::ThreadResume};
use serde_json::json;
use tokio::time::sleep;
use tracing::{
    Dispatch, Event, Metadata, Subscriber,
    span::{Attributes, Id, Record},
    subscriber::{DefaultGuard, NoSubscriber, set_default},
};

use crate::world::World;

const SECOND: Duration = Duration::from_secs(1);

/// Calls a function from every method of `Subscriber`, with that method's name.
struct CallbackSubscriber<F>(F);

impl<F: Fn(&str) + 'static> Subscriber for CallbackSubscriber<F> {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        !metadata.target().starts_with("dotcraft_testkit")
    }

    fn new_span(&self, _: &Attributes<'_>) -> Id {
        self.0("new_span");
        Id::from_u64(1)
    }

    fn record(&self, _: &Id, _: &Record<'_>) {
        self.0("record");
    }

    fn record_follows_from(&self, _: &Id, _: &Id) {}

    fn event(&self, _: &Event<'_>) {
        self.0("event");
    }

    fn enter(&self, _: &Id) {
        self.0("enter");
    }

    fn exit(&self, _: &Id) {
        self.0("exit");
    }

    fn clone_span(&self, id: &Id) -> Id {
        self.0("clone_span");
        id.clone()
    }

    fn try_close(&self, _: Id) -> bool {
        self.0("try_close");
        false
    }
}

fn install_subscriber(callback: impl Fn(&str) + Send + Sync + 'static) -> DefaultGuard {
    // With a single subscriber, a thread that has none can disable a call site for all threads.
    static SECOND_DISPATCH: OnceLock<Dispatch> = OnceLock::new();
    SECOND_DISPATCH.get_or_init(|| Dispatch::new(NoSubscriber::new()));
    set_default(CallbackSubscriber(callback))
}

async fn start_accepting_thread(world: &World) -> Thread {
    let start = world.client().await.threads().start();
    let start = start.on_approval(|_| async { ApprovalDecision::Accept });
    start.await.unwrap()
}

/// Makes the client log: an undecodable notification, a reconnection and a failed resume.
async fn trigger_log_events(world: &World, thread: &Thread) {
    let params = json!({"threadId": thread.id(), "item": 7});
    world
        .fake
        .connection()
        .await
        .notify_raw("item/started", params);
    sleep(SECOND).await;
    world.fake.fault(On::request::<ThreadResume>().discard());
    world.fake.disconnect_all();
    sleep(3600 * SECOND).await;
}

async fn run_with_approval(world: &World, thread: &Thread) -> dotcraft_client::Result<String> {
    let turn = Turn::new().ask_approval(Approval::shell("make"));
    world.fake.script(turn.say_answer());
    Ok(thread.run("Go.").await?.text().to_owned())
}

scenarios! { on [v0_5_memory v0_12_memory ..]
    async fn a_subscriber_can_take_a_snapshot(world: World) {
        let thread = start_accepting_thread(&world).await;
        let (call_count, is_deadlocked) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicBool::new(false)));
        let captured = (thread.clone(), call_count.clone(), is_deadlocked.clone());
        let _guard = install_subscriber(move |_| {
            let (thread, call_count, is_deadlocked) = captured.clone();
            call_count.fetch_add(1, SeqCst);
            if !is_deadlocked.load(SeqCst) {
                // On another OS thread, so that a deadlock fails the test and does not hang it.
                let (sender, receiver) = mpsc::channel();
                thread::spawn(move || sender.send(thread.snapshot()));
                is_deadlocked.store(receiver.recv_timeout(30 * SECOND).is_err(), SeqCst);
            }
        });

        assert_eq!(run_with_approval(&world, &thread).await.unwrap(), "accept");
        trigger_log_events(&world, &thread).await;

        assert!(call_count.load(SeqCst) > 0 && !is_deadlocked.load(SeqCst));
    }

    async fn a_subscriber_that_panics_on_events_does_not_end_the_client(world: World) {
        let thread = start_accepting_thread(&world).await;
        let _guard = install_subscriber(|method| assert_ne!(method, "event"));

        trigger_log_events(&world, &thread).await;

        assert_eq!(run_with_approval(&world, &thread).await.unwrap(), "accept");
    }

    async fn a_subscriber_that_panics_on_existing_spans_fails_no_call(world: World) {
        let thread = start_accepting_thread(&world).await;
        let span_methods = ["enter", "exit", "record", "clone_span", "try_close"];
        for methods in span_methods.map(|it| vec![it]).into_iter().chain([span_methods.to_vec()]) {
            let _guard = install_subscriber(move |method| assert!(!methods.contains(&method)));

            thread.refresh().await.unwrap();
            assert_eq!(run_with_approval(&world, &thread).await.unwrap(), "accept");
        }
    }

    async fn a_subscriber_that_panics_on_a_span_fails_only_that_call(world: World) {
        let thread = start_accepting_thread(&world).await;
        let guard = install_subscriber(|method| assert_ne!(method, "new_span"));

        let error = thread.client().threads().resume(thread.id()).await.unwrap_err();
        drop(guard);

        assert_eq!(error.kind(), ErrorKind::Middleware);
        assert_eq!(run_with_approval(&world, &thread).await.unwrap(), "accept");
    }
}
