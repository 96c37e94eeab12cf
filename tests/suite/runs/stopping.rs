//! Dropping a run leaves its turn alone. Cancelling it, or its deadline, interrupts the turn.

use std::time::Duration;

use dotcraft_client::{CancellationToken, Delivery, ErrorKind};
use dotcraft_testkit::{Gate, On, Turn};
use dotcraft_wire::{
    TurnStatus,
    methods::{ThreadUnsubscribe, TurnCompleted, TurnInterrupt, TurnStart},
};
use tokio::time::Instant;

scenarios! {
    async fn dropping_a_stream_or_a_future_leaves_the_turn_running(world: World) {
        world.fake.expect::<TurnInterrupt>().never();
        let thread = world.thread().await;
        for streamed in [true, false] {
            let gate = Gate::new();
            world.fake.script(Turn::new().wait(&gate));
            if streamed {
                drop(thread.run("Go.").stream().await.unwrap());
            } else {
                tokio::select! {
                    end = thread.run("Go.").into_future() => panic!("{end:?}"),
                    () = gate.reached() => {}
                }
            }
            thread.refresh().await.unwrap();
            gate.open();
            world.fake.idle(thread.id()).await;
        }

        assert_eq!(world.statuses(&thread), [TurnStatus::Completed, TurnStatus::Completed]);
    }

    async fn a_dropped_run_lets_go_of_its_thread_when_the_turn_ends(world: World) {
        let thread = world.thread().await;
        let _client = thread.client().clone();
        let (handle, gate) = world.occupy(&thread).await;
        let id = thread.id().clone();
        drop((handle, thread));

        gate.open();

        world.fake.wait_for::<ThreadUnsubscribe>().await;
        assert_eq!(world.fake.turns(&id)[0].status, TurnStatus::Completed);
    }

    async fn cancelling_interrupts_the_turn_and_frees_the_thread(world: World) {
        let (thread, token) = (world.thread().await, CancellationToken::new());
        let run = thread.run("Go.").cancel_on(token.clone());
        let run = world.half_way(run, Turn::new().hang()).await;

        token.cancel();
        let error = run.await.unwrap_err();

        assert_eq!((error.kind(), error.partial_text()), (ErrorKind::TurnCancelled, "So far"));
        assert_eq!(error.turn().unwrap().status, TurnStatus::Cancelled);
        assert_eq!(thread.run("again").await.unwrap().text(), "You said: again");
    }

    async fn a_token_stays_in_force_after_its_run_is_dropped(world: World) {
        let (thread, token) = (world.thread().await, CancellationToken::new());
        drop(world.half_way(thread.run("Go.").cancel_on(token.clone()), Turn::new().hang()).await);

        token.cancel();

        world.fake.idle(thread.id()).await;
        assert_eq!(world.statuses(&thread), [TurnStatus::Cancelled]);
    }

    async fn interrupting_one_run_leaves_a_shared_token_alone(world: World) {
        let (thread, token) = (world.thread().await, CancellationToken::new());
        let run = thread.run("Go.").cancel_on(token.clone());
        let run = world.half_way(run, Turn::new().hang()).await;

        run.handle().interrupt();

        assert_eq!(run.await.unwrap_err().kind(), ErrorKind::TurnCancelled);
        assert!(!token.is_cancelled());
    }

    async fn another_clients_interrupt_cancels_the_run(world: World) {
        let thread = world.thread().await;
        let run = world.half_way(thread.run("Go."), Turn::new().hang()).await;
        let other = world.client().await.threads().get(thread.id()).await.unwrap();

        other.interrupt(run.handle().turn_id().unwrap()).await.unwrap();

        let error = run.await.unwrap_err();
        assert_eq!((error.kind(), error.partial_text()), (ErrorKind::TurnCancelled, "So far"));
    }

    async fn a_run_that_is_over_before_it_begins_sends_nothing(world: World) {
        world.fake.expect::<TurnStart>().never();
        let (thread, token) = (world.thread().await, CancellationToken::new());
        token.cancel();

        let cancelled = thread.run("Go.").cancel_on(token).await.unwrap_err();
        let late = thread.run("Go.").deadline(Instant::now()).await.unwrap_err();

        assert_eq!(cancelled.kind(), ErrorKind::TurnCancelled);
        assert_eq!(late.kind(), ErrorKind::TimedOut);
        assert_eq!([cancelled.delivery(), late.delivery()], [Delivery::NotSent; 2]);
    }

    async fn a_turn_cancelled_before_its_id_is_known_is_interrupted_once_it_is(world: World) {
        let (thread, token, gate) = (world.thread().await, CancellationToken::new(), Gate::new());
        world.fake.script(Turn::new().hang()).fault(On::response::<TurnStart>().hold(&gate));
        let run = tokio::spawn(thread.run("Go.").cancel_on(token.clone()).into_future());
        gate.reached().await;

        token.cancel();
        thread.refresh().await.unwrap();
        gate.open();

        assert_eq!(run.await.unwrap().unwrap_err().kind(), ErrorKind::TurnCancelled);
        assert_eq!(world.statuses(&thread), [TurnStatus::Cancelled]);
    }

    async fn a_turn_that_finishes_before_the_interrupt_lands_keeps_its_result(world: World) {
        let (handle, gate) = world.occupy(&world.thread().await).await;
        let refused = Gate::new();
        world.fake.fault(On::notification::<TurnCompleted>().hold(&refused));
        world.fake.fault(On::response::<TurnInterrupt>().then_open(&refused));
        gate.open();
        refused.reached().await;

        handle.interrupt();

        assert_eq!(handle.await.unwrap().text(), "First.");
    }
}

scenarios! {
    on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]

    async fn a_deadline_interrupts_the_turn(world: World) {
        let (thread, begun) = (world.thread().await, Instant::now());
        let run = thread.run("Go.").timeout(Duration::from_secs(100)).allow_failure();

        let error = world.half_way(run, Turn::new().hang()).await.await.unwrap_err();

        assert_eq!((error.kind(), error.partial_text()), (ErrorKind::TimedOut, "So far"));
        assert_eq!(begun.elapsed().as_secs(), 100);
        assert_eq!(world.statuses(&thread), [TurnStatus::Cancelled]);
    }

    async fn limits_too_long_to_represent_are_no_limits(world: World) {
        let run = world.thread().await.run("hi").timeout(Duration::MAX);

        assert_eq!(run.idle_timeout(Duration::MAX).await.unwrap().text(), "You said: hi");
    }

    async fn a_stopped_run_does_not_wait_for_a_slow_start_yet_interrupts_it(world: World) {
        let (thread, gate) = (world.thread().await, Gate::new());
        world.fake.script(Turn::new().hang()).fault(On::request::<TurnStart>().hold(&gate));

        let error = thread.run("Go.").timeout(Duration::from_secs(1)).await.unwrap_err();
        gate.open();

        assert_eq!((error.kind(), error.delivery()), (ErrorKind::TimedOut, Delivery::Unknown));
        world.fake.wait_for::<TurnInterrupt>().await;
        assert_eq!(world.statuses(&thread), [TurnStatus::Cancelled]);
    }

    async fn a_stopped_run_ends_even_if_the_server_ignores_the_interrupt(world: World) {
        world.fake.fault(On::request::<TurnInterrupt>().discard());
        let run = world.half_way(world.thread().await.run("Go."), Turn::new().hang()).await;

        run.handle().interrupt();

        let error = run.await.unwrap_err();
        assert_eq!((error.kind(), error.partial_text()), (ErrorKind::TurnCancelled, "So far"));
    }
}
