//! Input with a key runs once.

use std::time::Duration;

use dotcraft_client::{ErrorKind, IfBusy, Thread};
use dotcraft_testkit::{Gate, On, Turn};
use dotcraft_wire::{
    ApprovalPolicy,
    methods::{ThreadItemsList, TurnEnqueue, TurnStart},
};
use futures_util::future::try_join_all;
use serde_json::json;

use crate::{
    threads::{assert_refused, assert_unsupported},
    world::World,
};

/// The thread as another process has it.
async fn restarted(world: &World, thread: &Thread) -> Thread {
    world
        .client()
        .await
        .threads()
        .resume(thread.id())
        .await
        .unwrap()
}

scenarios! { on [v0_9_memory v0_12_memory v0_12_stdio v0_12_websocket v0_14_memory v0_28_memory]
    async fn a_key_that_has_run_gives_its_stored_outcome(world: World) {
        let thread = world.thread().await;
        world.fake.script(Turn::new().say("Done.")).script(Turn::new().fail("Down."));
        thread.run("One.").key("one").await.unwrap();
        thread.run("Two.").key("two").await.unwrap_err();
        thread.run("No key.").await.unwrap();

        for thread in [restarted(&world, &thread).await, thread.clone()] {
            assert_eq!(thread.run("One.").key("one").await.unwrap().text(), "Done.");
            assert_eq!(thread.run("Two.").key("two").await.unwrap_err().kind(), ErrorKind::TurnFailed);
        }
        assert_eq!(world.openers(thread.id()), ["One.", "Two.", "No key."]);
    }

    async fn a_stored_value_of_another_type_is_an_error_and_runs_nothing(world: World) {
        let thread = world.thread().await;
        world.fake.script(Turn::new().submit(json!(7)));
        thread.run("Count.").key("job").output::<u32>().await.unwrap();

        let error = thread.run("Count.").key("job").output::<Vec<u32>>().await.unwrap_err();

        assert_eq!(error.kind(), ErrorKind::Decode, "{error}");
        assert_eq!(world.fake.turn_count(thread.id()), 1);
    }

    async fn a_key_that_runs_or_is_queued_is_followed(world: World) {
        let (thread, gate) = (world.thread().await, Gate::new());
        world.fake.script(Turn::new().wait(&gate).echo());
        thread.run("Running.").key("a").start().await.unwrap();
        thread.run("Queued.").key("b").if_busy(IfBusy::Enqueue).start().await.unwrap();
        let thread = restarted(&world, &thread).await;

        let running = thread.run("Running.").key("a").start().await.unwrap();
        let queued = thread.run("Queued.").key("b").start().await.unwrap();
        gate.open();

        assert_eq!(running.await.unwrap().text(), "You said: Running.");
        assert_eq!(queued.await.unwrap().text(), "You said: Queued.");
        assert_eq!(world.fake.turn_count(thread.id()), 2);
    }

    async fn simultaneous_runs_with_one_key_share_a_turn(world: World) {
        let thread = world.thread().await;

        let results = try_join_all((0..4).map(|_| thread.run("Go.").key("job"))).await.unwrap();

        assert!(results.iter().all(|it| it.text() == "You said: Go."));
        assert_eq!(world.fake.turn_count(thread.id()), 1);
    }

    async fn only_the_first_new_key_reads_the_history(world: World) {
        let thread = world.thread().await;
        thread.run("Fresh.").key("fresh").await.unwrap();
        assert_eq!(world.fake.received::<ThreadItemsList>().len(), 0);
        let thread = restarted(&world, &thread).await;

        for job in 0..5 {
            thread.run("Go.").key(job.to_string()).await.unwrap();
        }

        assert_eq!(world.fake.received::<ThreadItemsList>().len(), 1);
        assert_eq!(world.fake.turn_count(thread.id()), 6);
    }
}

scenarios! { on [v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn a_retry_waits_for_the_request_that_timed_out(world: World) {
        let (thread, gate) = (world.thread().await, Gate::new());
        world.fake.fault(On::request::<TurnStart>().hold(&gate));
        assert_eq!(thread.run("Go.").key("job").await.unwrap_err().kind(), ErrorKind::TimedOut);

        let retry = tokio::spawn(thread.run("Go.").key("job"));
        tokio::time::sleep(Duration::from_secs(20)).await;
        gate.open();

        assert_eq!(retry.await.unwrap().unwrap().text(), "You said: Go.");
        assert_eq!(world.fake.turn_count(thread.id()), 1);
    }

    async fn the_search_for_a_key_goes_on_after_a_reconnection(world: World) {
        let thread = restarted(&world, &world.thread().await).await;
        world.fake.fault(On::request::<ThreadItemsList>().then_disconnect());

        assert_eq!(thread.run("Go.").key("job").await.unwrap().text(), "You said: Go.");
    }

    async fn a_key_that_was_left_in_a_stopped_queue_is_started(world: World) {
        let (thread, gate) = (world.thread().await, Gate::new());
        world.fake.script(Turn::new().wait(&gate).fail("Down."));
        let first = thread.run("First.").start().await.unwrap();
        drop(thread.run("Left.").key("job").if_busy(IfBusy::Enqueue).start().await.unwrap());
        gate.open();
        first.await.unwrap_err();

        let result = restarted(&world, &thread).await.run("Left.").key("job").await.unwrap();

        assert_eq!(result.text(), "You said: Left.");
        assert_eq!(world.fake.received::<TurnEnqueue>().len(), 1);
    }

    async fn a_key_that_the_server_would_trim_is_refused(world: World) {
        let thread = world.thread().await;

        assert_refused(thread.run("Go.").key("").await, ErrorKind::InvalidInput, "blank");
        assert_refused(thread.run("Go.").key(" ").await, ErrorKind::InvalidInput, "blank");
        assert_refused(thread.run("Go.").key(" job").await, ErrorKind::InvalidInput, "whitespace");
        assert_refused(thread.run("Go.").key("job\n").await, ErrorKind::InvalidInput, "whitespace");
    }

    async fn a_key_that_was_used_for_other_input_is_a_conflict(world: World) {
        let (thread, gate) = (world.thread().await, Gate::new());
        thread.run("Finished.").key("finished").await.unwrap();
        world.fake.script(Turn::new().wait(&gate));
        thread.run("Running.").key("running").start().await.unwrap();
        thread.run("Queued.").key("queued").if_busy(IfBusy::Enqueue).start().await.unwrap();

        for thread in [restarted(&world, &thread).await, thread.clone()] {
            for key in ["finished", "running", "queued"] {
                let cause = format!("key {key:?} was already used for different input");
                assert_refused(thread.run("Other.").key(key).start().await, ErrorKind::InvalidInput, &cause);
            }
        }
    }
}

scenarios! { on [v0_14_memory ..]
    async fn a_stored_result_does_not_depend_on_the_threads_present_policy(world: World) {
        let thread = world.thread().await;
        let run = || thread.run("Go.").key("job").approval_policy(ApprovalPolicy::Deny);
        let first = run().await.unwrap();
        thread.update_configuration(|it| it.approval_policy = Some(ApprovalPolicy::AutoApprove)).await.unwrap();

        let again = run().await.unwrap();

        assert_eq!(again.turn_id(), first.turn_id());
        assert_eq!((first.is_stored(), again.is_stored()), (false, true));
    }
}

scenarios! { on [v0_5_memory]
    async fn a_server_that_would_ignore_the_key_is_not_sent_it(world: World) {
        assert_unsupported(world.thread().await.run("Go.").key("job").await, "a key");
    }
}
