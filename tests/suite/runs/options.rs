//! The options of a run, and its handle.

use dotcraft_client::{
    Client, Delivery, Error, ErrorKind, Handlers, IfBusy, Incoming, ModelSettings, Run, RunEvent,
    RunHandle, RunResult, Thread, Tool,
    callbacks::RawIncoming,
    notifications::{Notifications, RawNotification},
    thread::Subscription,
};
use dotcraft_testkit::Turn;
use dotcraft_wire::{
    ApprovalPolicy, SenderContext, ThreadMode, TurnStatus,
    methods::{ItemApprovalRequest, ThreadList, ThreadStart, TurnEnqueue, TurnStart},
};

use super::events_of;

scenarios! {
    async fn the_sender_goes_with_input_that_starts_or_is_queued(world: World) {
        let (thread, sender) = (world.thread().await, SenderContext::builder().sender_id("u7").sender_name("Ada").sender_role("admin").build());
        thread.run("one").sender(sender.clone()).await.unwrap();
        let _busy = world.occupy(&thread).await;
        thread.run("two").sender(sender.clone()).or_enqueue().await.unwrap();

        assert_eq!(world.fake.wait_for::<TurnStart>().await.sender.as_ref(), Some(&sender));
        assert_eq!(world.fake.wait_for::<TurnEnqueue>().await.sender, Some(sender));
    }

    async fn raw_events_are_the_notifications_of_the_turn(world: World) {
        let thread = world.thread().await;
        let mut run = thread.run("a b").collect_raw_events().stream().await.unwrap();
        let events = events_of(&mut run).await;
        let streamed: Vec<_> = events.into_iter().filter_map(RunEvent::into_notification).collect();

        assert_eq!(run.await.unwrap().raw_events(), streamed);
        let buffered = thread.run("a b").collect_raw_events().await.unwrap();
        assert_eq!((buffered.raw_events().len(), streamed.len()), (10, 10));
    }

    async fn a_failed_or_cancelled_turn_can_be_a_result(world: World) {
        let thread = world.thread().await;
        world.fake.script(Turn::new().stream("Tw").fail("Down."));

        let failed = thread.run("Go.").allow_failure().await.unwrap();
        let run = world.half_way(thread.run("Go.").allow_failure(), Turn::new().hang()).await;
        run.handle().interrupt();
        let cancelled = run.await.unwrap();

        assert_eq!((failed.status(), failed.failure()), (&TurnStatus::Failed, Some("Down.")));
        assert_eq!((failed.text(), cancelled.text()), ("Tw", "So far"));
        assert_eq!(cancelled.status(), &TurnStatus::Cancelled);
    }

    async fn every_clone_of_a_handle_gets_the_result(world: World) {
        let (handle, gate) = world.occupy(&world.thread().await).await;
        let elsewhere = tokio::spawn(handle.clone().into_future());
        assert!(!handle.is_finished());

        gate.open();

        let result = elsewhere.await.unwrap().unwrap();
        assert!(handle.is_finished());
        assert_eq!(handle.turn_id().as_ref(), Some(result.turn_id()));
        assert_eq!((result.text(), handle.await.unwrap().text()), ("First.", "First."));
    }
}

scenarios! {
    on [v0_12_memory v0_12_stdio v0_12_websocket v0_14_memory v0_28_memory]

    async fn a_turn_carries_its_model_and_mode(world: World) {
        let run = world.thread().await.run("Go.").mode(ThreadMode::Plan);
        run.model(ModelSettings::new().provider("acme").model("m2")).await.unwrap();

        let sent = world.fake.wait_for::<TurnStart>().await;
        assert_eq!([sent.provider_id.unwrap(), sent.model.unwrap()], ["acme", "m2"]);
        assert_eq!(sent.mode, Some(ThreadMode::Plan));
    }

    async fn an_effort_for_one_run_turns_reasoning_on(world: World) {
        use dotcraft_wire::{ReasoningConfig, ReasoningEffort};
        let reasoning = ReasoningConfig::default().with_effort(ReasoningEffort::High);

        world.thread().await.run("Go.").model(ModelSettings::new().reasoning(reasoning)).await.unwrap();

        assert_eq!(world.fake.wait_for::<TurnStart>().await.reasoning.unwrap().enabled, Some(true));
    }

    async fn a_model_is_refused_for_input_that_a_queue_would_strip_it_from(world: World) {
        world.fake.expect::<TurnStart>().never();
        let run = world.thread().await.run("Go.").model(ModelSettings::new().model("m2"));

        assert_eq!(run.or_enqueue().await.unwrap_err().kind(), ErrorKind::Unsupported);
    }
}

scenarios! {
    on [v0_5_memory v0_5_stdio v0_5_websocket]

    async fn what_0_5_would_ignore_or_misread_is_refused_unsent(world: World) {
        world.fake.expect::<ThreadStart>().times(1);
        world.fake.expect::<TurnStart>().never();
        let thread = world.thread().await;
        let threads = thread.client().threads();

        let errors = [
            threads.start().ephemeral().await.unwrap_err(),
            threads.start().approval_policy(ApprovalPolicy::Deny).await.unwrap_err(),
            thread.run("Go.").model(ModelSettings::new().model("m2")).await.unwrap_err(),
            thread.run("Go.").mode(ThreadMode::Plan).await.unwrap_err(),
            thread.run("Go.").if_busy(IfBusy::Steer).await.unwrap_err(),
        ];

        for error in errors {
            assert_eq!(error.kind(), ErrorKind::Unsupported);
            assert_eq!(error.delivery(), Delivery::NotSent);
        }
    }
}

scenarios! {
    on [v0_9_memory]

    async fn a_turns_model_and_mode_are_refused_where_they_would_be_ignored(world: World) {
        world.fake.expect::<TurnStart>().never();
        let thread = world.thread().await;

        let model = thread.run("Go.").model(ModelSettings::new().model("m2")).await;
        let mode = thread.run("Go.").mode(ThreadMode::Plan).await;

        assert_eq!([model, mode].map(|it| it.unwrap_err().kind()), [ErrorKind::Unsupported; 2]);
    }
}

/// Checked by the compiler: handles can be shared between threads, and futures sent to them.
const _: fn(Client, Thread, RunHandle, Run) = |client, thread, handle, mut run| {
    fn shared<T: Send + Sync + 'static>() {}
    fn sent(_: impl Future + Send) {}

    shared::<(Client, Thread, RunHandle, Run, RunResult, RunEvent, Error)>();
    shared::<(Subscription, Notifications<RawNotification>)>();
    shared::<(Handlers, Tool, Incoming<ItemApprovalRequest>, RawIncoming)>();
    sent(client.threads().start().into_future());
    sent(
        client.call::<ThreadList>(dotcraft_wire::ThreadListParams::new(
            dotcraft_wire::SessionIdentity::builder()
                .channel_name("sdk")
                .user_id("me")
                .build(),
        )),
    );
    sent(client.call_raw("ping", ()));
    sent(thread.run("").into_future());
    sent(thread.run("").stream());
    sent(thread.run("").start());
    sent(thread.run("").or_enqueue());
    sent(thread.rejoin("turn").stream());
    sent(handle.steer(""));
    sent(handle.result());
    sent(run.try_next());
    sent(run.result());
};
