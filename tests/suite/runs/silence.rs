//! Turns that go quiet, or whose end is never announced.

use std::time::Duration;

use dotcraft_client::ErrorKind;
use dotcraft_testkit::{Approval, On, Turn};
use dotcraft_wire::{
    ApprovalDecision, TurnStatus,
    methods::{ThreadTurnsList, TurnCompleted, TurnFailed},
};
use tokio::time::{Instant, sleep};

use crate::world::builder;

const MINUTE: Duration = Duration::from_secs(60);

scenarios! {
    on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]

    async fn an_end_that_is_never_announced_is_read_from_the_stored_turn(world: World) {
        world.fake.fault(On::notification::<TurnCompleted>().discard());
        world.fake.fault(On::notification::<TurnFailed>().discard());
        world.fake.script(Turn::new().say("One.").say("Two."));
        world.fake.script(Turn::new().stream("Thr").fail("Down."));
        let thread = world.thread().await;

        let result = thread.run("Go.").await.unwrap();
        let error = thread.run("Go.").await.unwrap_err();

        assert_eq!((result.text(), result.items().len()), ("One.\n\nTwo.", 3));
        assert_eq!((error.kind(), error.partial_text()), (ErrorKind::TurnFailed, "Thr"));
        assert!(error.to_string().contains("Down."), "{error}");
    }

    async fn a_turn_may_be_silent_for_an_hour(world: World) {
        world.fake.script(Turn::new().then(|_| sleep(60 * MINUTE)).say("Done."));

        assert_eq!(world.thread().await.run("Go.").await.unwrap().text(), "Done.");
    }

    async fn an_idle_timeout_counts_from_the_last_event_and_leaves_the_turn(world: World) {
        let (thread, begun) = (world.thread().await, Instant::now());
        let rest = Turn::new().then(|_| sleep(MINUTE)).stream(", so good").hang();
        let run = world.half_way(thread.run("Go.").idle_timeout(2 * MINUTE), rest).await;

        let error = run.await.unwrap_err();

        assert_eq!((error.kind(), error.partial_text()), (ErrorKind::TimedOut, "So far, so good"));
        assert_eq!(begun.elapsed().as_secs(), 180);
        assert_eq!(world.statuses(&thread), [TurnStatus::Running]);
    }

    async fn an_idle_timeout_prefers_a_stored_end_to_an_error(world: World) {
        world.fake.fault(On::notification::<TurnCompleted>().discard());
        let run = world.thread().await.run("hi").idle_timeout(Duration::from_secs(2));

        assert_eq!(run.await.unwrap().text(), "You said: hi");
    }

    async fn the_idle_timer_pauses_while_a_handler_works(world: World) {
        world.fake.disable_timeouts().expect::<ThreadTurnsList>().never();
        world.fake.script(Turn::new().ask_approval(Approval::shell("ls")).say_answer());
        let builder = builder().on_approval(|_| async {
            sleep(10 * MINUTE).await;
            ApprovalDecision::Accept
        });
        let thread = world.connect(builder).await.threads().start().await.unwrap();

        let result = thread.run("Go.").idle_timeout(Duration::from_secs(7)).await.unwrap();

        assert_eq!(result.text(), "accept");
    }
}

scenarios! {
    on [v0_9_memory v0_12_memory v0_14_memory v0_28_memory]

    async fn an_ephemeral_turn_outlasts_silence_and_a_lost_end_is_an_error(world: World) {
        world.fake.fault(On::notification::<TurnCompleted>().discard());
        world.fake.script(Turn::new().then(|_| sleep(5 * MINUTE)).say("Done."));
        let thread = world.client().await.threads().start().ephemeral().await.unwrap();

        assert_eq!(thread.run("Go.").await.unwrap_err().partial_text(), "Done.");
    }
}
