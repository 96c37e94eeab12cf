//! Stalls, and what keeps a worker's code short.

use std::time::Duration;

use dotcraft_client::{ErrorKind, Tool};
use dotcraft_testkit::{Approval, Gate, Turn};
use dotcraft_wire::{
    ApprovalDecision, SessionIdentity, ThreadStartParams, TurnStatus,
    methods::{ThreadFork, ThreadResume, ThreadStart},
};
use serde_json::json;

use crate::connection::{cut, lookup_tool, restore};

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn a_stall_interrupts_the_turn_if_the_run_says_so(world: World) {
        let thread = world.thread().await;
        world.fake.script(Turn::new().stream("So far").hang());

        let run = thread.run("Go.").idle_timeout(Duration::from_secs(60)).interrupt_on_stall();
        let error = run.await.unwrap_err();

        assert!(error.is_stall() && !error.stop_unconfirmed(), "{error}");
        assert_eq!(error.partial_text(), "So far");
        assert_eq!(world.fake.turns(thread.id())[0].status, TurnStatus::Cancelled);
    }

    async fn a_stall_interrupts_the_turn_of_a_run_that_has_lost_its_connection(world: World) {
        let thread = world.thread().await;
        world.fake.script(Turn::new().stream("So far").hang());
        let run = thread.run("Go.").idle_timeout(Duration::from_secs(60)).interrupt_on_stall();
        let run = run.start().await.unwrap();

        cut(&world.fake, thread.client()).await;
        assert_eq!(run.await.unwrap_err().kind(), ErrorKind::Disconnected);
        restore(&world.fake, thread.client()).await;

        let status = || world.fake.turns(thread.id())[0].status.clone();
        assert_eq!(status(), TurnStatus::Running);
        tokio::time::sleep(Duration::from_secs(120)).await;
        assert_eq!(status(), TurnStatus::Cancelled);
    }

    async fn a_handle_has_the_text_so_far(world: World) {
        let (thread, gate) = (world.thread().await, Gate::new());
        world.fake.script(Turn::new().say("One.").stream("Tw").wait(&gate).say("o."));
        let run = thread.run("Go.").start().await.unwrap();
        gate.reached().await;
        thread.refresh().await.unwrap();

        assert_eq!(run.text_so_far(), "One.\n\nTw");
        gate.open();
        run.result().await.unwrap();
        assert_eq!(run.text_so_far(), "One.\n\nTwo.");
    }

    async fn builders_can_be_spawned_and_a_cursor_can_be_absent(world: World) {
        let thread = tokio::spawn(world.client().await.threads().start()).await.unwrap().unwrap();
        let _events = tokio::spawn(thread.subscribe()).await.unwrap().unwrap();
        for input in ["One.", "Two."] {
            tokio::spawn(thread.run(input)).await.unwrap().unwrap();
        }

        let first = thread.turns().limit(1).cursor(None).page().await.unwrap();
        let second = thread.turns().limit(1).cursor(first.next_cursor).page().await.unwrap();

        assert_eq!([first.data[0].id.as_str(), second.data[0].id.as_str()], ["turn_002", "turn_001"]);
    }

    async fn any_param_of_start_resume_and_fork_can_be_set(world: World) {
        let threads = world.client().await.threads();

        let thread = threads.start().params(|it| it.display_name = Some("Raw".into())).await.unwrap();
        threads.resume(thread.id()).params(|it| it.cwd = Some("/elsewhere".into())).await.unwrap();
        thread.fork().params(|it| it.display_name = Some("Copy".into())).await.unwrap();

        assert_eq!(thread.snapshot().display_name.as_deref(), Some("Raw"));
        assert_eq!(world.fake.received::<ThreadResume>()[0].cwd.as_deref(), Some("/elsewhere"));
        assert_eq!(world.fake.received::<ThreadFork>()[0].display_name.as_deref(), Some("Copy"));
    }

    async fn a_thread_that_another_call_made_takes_tools_and_handlers(world: World) {
        let client = world.client().await;
        let identity = SessionIdentity::builder().channel_name("sdk").user_id("me").build();
        let made = client.call::<ThreadStart>(ThreadStartParams::new(identity)).await.unwrap().thread;
        let resume = client.threads().resume(made.id).tool(lookup_tool());
        let thread = resume.on_approval(|_| async { ApprovalDecision::Accept }).await.unwrap();
        thread.add_tool(Tool::new("more", "Does more.", |(), _| async { Ok("more") })).await.unwrap();
        let calls = Turn::new().call_tool("lookup", json!({})).say_answer().call_tool("more", json!({}));
        world.fake.script(calls.say_answer().ask_approval(Approval::shell("make")).say_answer());

        assert_eq!(thread.run("Go.").await.unwrap().text(), "found\n\nmore\n\naccept");
    }
}
