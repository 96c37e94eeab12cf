//! Approvals that have a handler.

use std::time::Duration;

use dotcraft_client::{ErrorKind, Handlers, RunEvent, Tool};
use dotcraft_testkit::{Approval, Gate, On, Release, Turn};
use dotcraft_wire::{
    ApprovalDecision::{self, Accept, AcceptForSession, Cancel, Decline},
    ApprovalRequestParams,
    methods::ItemApprovalRequest,
};
use serde_json::json;

use super::{Inbox, accept, asks_approval};
use crate::world::builder;

async fn panics(_: ApprovalRequestParams) -> ApprovalDecision {
    panic!("a fault in the handler")
}

scenarios! {
    async fn a_handler_sees_the_request_and_decides(world: World) {
        let builder = builder().on_approval(|request| async move {
            if request.operation == "cargo test" { Accept } else { Decline }
        });
        world.fake.script(asks_approval().ask_approval(Approval::shell("rm x")).say_answer());

        let result = world.thread_on(builder).await.run("Go.").await.unwrap();

        assert_eq!(result.text(), "accept\n\ndecline");
    }

    async fn the_decision_cancel_ends_the_turn(world: World) {
        world.fake.script(asks_approval());
        let thread = world.thread_on(builder().on_approval(|_| async { Cancel })).await;

        assert_eq!(thread.run("Go.").await.unwrap_err().kind(), ErrorKind::TurnCancelled);
    }

    async fn a_threads_handler_comes_before_the_clients_and_serves_no_other(world: World) {
        world.fake.script_by_default(asks_approval());
        let plain = world.thread_on(builder().on_approval(|_| async { Accept })).await;
        let threads = plain.client().threads();
        let special = threads.start().on_approval(|_| async { AcceptForSession }).await.unwrap();

        assert_eq!(special.run("Go.").await.unwrap().text(), "acceptForSession");
        assert_eq!(plain.run("Go.").await.unwrap().text(), "accept");
    }

    async fn a_threads_handler_lasts_through_its_run_and_goes_with_its_last_handle(world: World) {
        let gate = Gate::new();
        world.fake.script(Turn::new().wait(&gate).ask_approval(Approval::shell("ls")));
        let client = world.client().await;
        let (alive, dropped) = tokio::sync::oneshot::channel::<()>();
        let start = client.threads().start().on_approval(move |_| {
            let _held = &alive;
            async { Accept }
        });
        drop(start.await.unwrap().run("Go.").start().await.unwrap());

        gate.open();

        dropped.await.unwrap_err();
        assert_eq!(world.decisions(), [Accept]);
    }

    async fn a_responder_is_answered_later_from_another_task(world: World) {
        world.fake.script(asks_approval());
        let thread = world.thread().await;
        let mut inbox = Inbox::<ItemApprovalRequest>::of(&thread);
        let run = thread.run("Go.").start().await.unwrap();

        let approval = inbox.next().await;

        assert_eq!(Some(approval.params.turn_id.clone()), run.turn_id());
        std::thread::spawn(|| accept(approval)).join().unwrap();
        assert_eq!(run.await.unwrap().text(), "accept");
    }

    async fn a_handler_can_use_its_client(world: World) {
        world.fake.script(asks_approval());
        let thread = world.thread().await;
        let threads = thread.client().threads();
        let handlers = Handlers::new().on_approval(move |_| {
            let start = threads.start();
            async move { start.await?.run("Is it safe?").await.map(|_| Accept) }
        });
        thread.add_handlers(handlers).unwrap();

        assert_eq!(thread.run("Go.").await.unwrap().text(), "accept");
    }

    async fn a_handler_that_fails_panics_or_drops_its_responder_declines_once(world: World) {
        world.fake.script_by_default(asks_approval());
        let thread = world.thread().await;
        let faulty = [
            Handlers::new().on_approval(|_| async { Err::<ApprovalDecision, _>("no terminal") }),
            Handlers::new().on_approval(panics),
            Handlers::new().on_incoming::<ItemApprovalRequest>(|_| panic!("a fault")),
            Handlers::new().on_incoming::<ItemApprovalRequest>(drop),
            Handlers::new().on_raw_incoming("item/approval/request", drop),
        ];

        for handlers in faulty {
            thread.add_handlers(handlers).unwrap();
            assert_eq!(thread.run("Go.").await.unwrap().text(), "decline");
        }

        thread.refresh().await.unwrap();
        assert_eq!(world.decisions(), [const { Decline }; 5]);
    }

    async fn an_approval_that_does_not_decode_is_declined_and_fails_its_run(world: World) {
        let spoil = |message: &mut serde_json::Value| message["params"]["target"] = json!(7);
        world.fake.fault(On::request::<ItemApprovalRequest>().edit(spoil));
        world.fake.script(asks_approval());
        let thread = world.thread_on(builder().on_approval(|_| async { Accept })).await;

        let error = thread.run("Go.").await.unwrap_err();

        assert_eq!(error.kind(), ErrorKind::Decode);
        assert!(format!("{error:#}").contains("target"), "{error}");
        let reply = world.fake.wait_for_reply::<ItemApprovalRequest>().await;
        assert_eq!(reply.unwrap().decision, Decline);
    }
}

scenarios! {
    on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]

    async fn ten_minutes_to_approve_hold_up_nothing_else(world: World) {
        world.fake.require("a call that is injected while another waits, which no model can make");
        let gate = Gate::new();
        let meanwhile = Turn::new().wait(&gate).call_tool("ping", json!({})).say_answer();
        world.fake.disable_timeouts().script_fn(|agent| async move {
            let asks = agent.ask_approval(Approval::shell("ls"));
            let (decision, ()) = tokio::join!(asks, meanwhile.play(&agent));
            agent.say(decision.to_string()).await;
        });
        let ping = Tool::new("ping", "Pings.", |(): (), _| async { Ok("pong") });
        let client = world.client().await;
        let thread = client.threads().start().tool(ping).await.unwrap();
        let mut inbox = Inbox::of(&thread);
        let mut run = thread.run("Go.").stream().await.unwrap();
        let approval = inbox.next().await;

        tokio::time::sleep(Duration::from_secs(600)).await;
        gate.open();

        let called = world.fake.wait_for_reply::<dotcraft_wire::methods::ItemToolCall>().await;
        assert!(called.unwrap().success);
        let other = client.threads().start().await.unwrap();
        assert_eq!(other.run("hi").await.unwrap().text(), "You said: hi");
        // 0.5.9 itself holds back the events of the thread that it asks about.
        while world.since(Release::V0_9_9)
            && !matches!(run.try_next().await.unwrap().unwrap(), RunEvent::AgentMessageDelta(_))
        {}
        accept(approval);
        assert_eq!(run.await.unwrap().text(), "pong\n\naccept");
    }
}
