//! Requests that take effect after their caller has given up.

use std::time::Duration;

use dotcraft_client::{CancellationToken, Delivery, ErrorKind, IfBusy};
use dotcraft_testkit::{Gate, On, Turn};
use dotcraft_wire::{
    TurnStatus,
    methods::{
        ThreadStart, ThreadUnsubscribe, TurnEnqueue, TurnInterrupt, TurnQueueRemove, TurnStart,
    },
};
use tokio::time::{sleep, timeout};

use super::settle;

const SECOND: Duration = Duration::from_secs(1);

scenarios! {
    on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]

    async fn a_stopped_run_interrupts_a_turn_that_starts_after_the_calls_limit(world: World) {
        let (thread, gate) = (world.thread().await, Gate::new());
        world.fake.script(Turn::new().hang()).fault(On::request::<TurnStart>().hold(&gate));
        thread.run("Go.").timeout(SECOND).await.unwrap_err();

        sleep(60 * SECOND).await;
        gate.open();

        world.fake.wait_for::<TurnInterrupt>().await;
        assert_eq!(world.fake.turns(thread.id())[0].status, TurnStatus::Cancelled);
    }

    async fn a_token_takes_back_input_that_is_queued_after_the_calls_limit(world: World) {
        let (thread, gate, token) = (world.thread().await, Gate::new(), CancellationToken::new());
        world.fake.script(Turn::new().hang()).fault(On::request::<TurnEnqueue>().hold(&gate));
        let _busy = thread.run("First.").start().await.unwrap();
        let run = thread.run("Go.").if_busy(IfBusy::Enqueue).cancel_on(token.clone());
        let error = run.await.unwrap_err();
        assert_eq!((error.kind(), error.delivery()), (ErrorKind::TimedOut, Delivery::Unknown));

        token.cancel();
        gate.open();

        world.fake.wait_for::<TurnQueueRemove>().await;
        assert_eq!(thread.queue().list().await.unwrap(), []);
    }

    async fn a_start_that_is_never_answered_does_not_hold_up_the_next_run(world: World) {
        let thread = world.thread().await;
        world.fake.fault(On::request::<TurnStart>().discard());
        assert_eq!(thread.run("lost").await.unwrap_err().kind(), ErrorKind::TimedOut);

        let next = thread.run("again").timeout(SECOND).await;

        assert_eq!(next.unwrap().text(), "You said: again");
    }

    async fn a_thread_that_starts_for_no_one_is_let_go(world: World) {
        let client = world.client().await;
        for (count, limit) in [(1, SECOND), (2, Duration::MAX)] {
            let gate = Gate::new();
            world.fake.fault(On::request::<ThreadStart>().hold(&gate));
            let start = client.with_timeout(limit).threads().start();
            assert!(!matches!(timeout(2 * SECOND, start).await, Ok(Ok(_))));

            gate.open();
            settle().await;

            assert_eq!(world.fake.received::<ThreadUnsubscribe>().len(), count);
        }
    }

    async fn get_or_create_finds_the_thread_of_an_attempt_that_was_given_up(world: World) {
        let client = world.client().await;
        for (user, limit) in [("timed out", SECOND), ("dropped", Duration::MAX)] {
            let gate = Gate::new();
            world.fake.fault(On::request::<ThreadStart>().hold(&gate));
            let first = client.with_timeout(limit).threads().get_or_create().user_id(user);
            assert!(!matches!(timeout(2 * SECOND, first).await, Ok(Ok(_))));

            let second = tokio::spawn(client.threads().get_or_create().user_id(user).into_future());
            settle().await;
            gate.open();
            second.await.unwrap().unwrap();
            settle().await;

            assert_eq!(client.threads().list().user_id(user).all().await.unwrap().len(), 1);
        }
    }
}
