//! Runs whose input waits in the queue.

use std::assert_matches;

use dotcraft_client::{ErrorKind, IfBusy, RunEvent, Submitted};
use dotcraft_testkit::{Gate, On, Plan, Turn};
use dotcraft_wire::{
    TurnStatus,
    methods::{TurnEnqueue, TurnInterrupt, TurnQueueRemove},
};
use futures_util::future::join_all;

use super::events_of;

scenarios! {
    async fn or_enqueue_runs_the_turn_of_a_free_thread(world: World) {
        world.fake.expect::<TurnEnqueue>().never();

        let submitted = world.thread().await.run("hi").or_enqueue().await.unwrap();

        assert_matches!(submitted, Submitted::Finished(it) if it.text() == "You said: hi");
    }

    async fn a_queued_result_has_no_turn_yet_and_can_be_awaited_through_to_it(world: World) {
        let thread = world.thread().await;
        let (_, gate) = world.occupy(&thread).await;

        let Submitted::Queued(queued) = thread.run("next").or_enqueue().await.unwrap() else {
            panic!("the thread was busy");
        };

        assert_eq!(queued.turn_id(), None);
        assert_eq!(thread.queue().list().await.unwrap(), [queued.queued_input().unwrap()]);
        gate.open();
        let result = queued.result().await.unwrap();
        assert_eq!(result.text(), "You said: next");
        assert_eq!(queued.turn_id().as_ref(), Some(result.turn_id()));
    }

    async fn simultaneous_inputs_each_get_their_own_turn(world: World) {
        let thread = world.thread().await;
        let run = |n: usize| thread.run(format!("#{n}")).if_busy(IfBusy::Enqueue).into_future();

        let results = join_all((0..12).map(run)).await;

        for (n, result) in results.into_iter().enumerate() {
            assert_eq!(result.unwrap().text(), format!("You said: #{n}"));
        }
        assert_eq!(world.fake.turn_count(thread.id()), 12);
    }

    async fn queued_input_streams_its_own_turn_once_whenever_the_busy_one_ends(world: World) {
        for ends_first in [false, true] {
            let (thread, ends, sent) = (world.thread().await, Gate::new(), Gate::new());
            let busy = Turn::new().wait(&ends).update_plan(Plan::new("Theirs")).say("First.");
            world.fake.script(busy).fault(On::request::<TurnEnqueue>().hold(&sent));
            let first = thread.run("first").start().await.unwrap();
            let run = tokio::spawn(thread.run("next").if_busy(IfBusy::Enqueue).stream());
            sent.reached().await;
            if ends_first {
                ends.open();
                first.await.unwrap();
            }
            sent.open();
            let mut run = run.await.unwrap().unwrap();
            ends.open();

            let events = events_of(&mut run).await;

            assert!(matches!(events[0], RunEvent::TurnStarted(_)), "{:?}", events[0]);
            assert_eq!(events.len(), 9);
            assert_eq!(run.await.unwrap().text(), "You said: next");
            assert_eq!(world.fake.turn_count(thread.id()), 2);
            assert_eq!(thread.queue().list().await.unwrap(), []);
        }
    }

    async fn input_queued_during_maintenance_runs_after_it(world: World) {
        let thread = world.thread().await;
        world.fake.set_compacting(thread.id(), true);
        let queued = thread.run("next").if_busy(IfBusy::Enqueue).start().await.unwrap();

        world.fake.set_compacting(thread.id(), false);

        assert_eq!(queued.await.unwrap().text(), "You said: next");
    }

    async fn interrupting_a_queued_run_withdraws_its_input_and_spares_the_busy_turn(world: World) {
        world.fake.expect::<TurnInterrupt>().never();
        let thread = world.thread().await;
        let _busy = world.occupy(&thread).await;
        let queued = thread.run("next").if_busy(IfBusy::Enqueue).start().await.unwrap();

        queued.interrupt();

        assert_eq!(queued.await.unwrap_err().kind(), ErrorKind::TurnCancelled);
        assert_eq!(thread.queue().list().await.unwrap(), []);
    }

    async fn input_that_starts_just_as_it_is_withdrawn_has_its_turn_interrupted(world: World) {
        let (thread, sent) = (world.thread().await, Gate::new());
        let (first, gate) = world.occupy(&thread).await;
        world.fake.script(Turn::new().hang()).fault(On::request::<TurnQueueRemove>().hold(&sent));
        let queued = thread.run("next").if_busy(IfBusy::Enqueue).start().await.unwrap();
        queued.interrupt();
        sent.reached().await;

        gate.open();
        first.await.unwrap();
        sent.open();

        assert_eq!(queued.await.unwrap_err().kind(), ErrorKind::TurnCancelled);
        assert_eq!(world.statuses(&thread), [TurnStatus::Completed, TurnStatus::Cancelled]);
    }
}

scenarios! {
    on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]

    async fn an_awaited_input_that_is_removed_is_an_error(world: World) {
        let thread = world.thread().await;
        let _busy = world.occupy(&thread).await;
        let queued = thread.run("next").if_busy(IfBusy::Enqueue).start().await.unwrap();
        let other = world.client().await.threads().get(thread.id()).await.unwrap();

        other.queue().remove(&queued.queued_input().unwrap().id).await.unwrap();

        assert_eq!(queued.await.unwrap_err().kind(), ErrorKind::QueuedInputRemoved);
    }

    async fn an_awaited_input_whose_queue_stops_is_an_error_and_leaves_the_queue(world: World) {
        for cancelled in [true, false] {
            let (thread, gate) = (world.thread().await, Gate::new());
            world.fake.script(Turn::new().wait(&gate).fail("Down."));
            let first = thread.run("first").start().await.unwrap();
            let queued = thread.run("next").if_busy(IfBusy::Enqueue).start().await.unwrap();

            if cancelled { first.interrupt() } else { gate.open() }

            assert_eq!(queued.await.unwrap_err().kind(), ErrorKind::QueuePaused);
            assert_eq!(thread.queue().list().await.unwrap(), []);
        }
    }

    async fn an_input_may_wait_in_the_queue_for_an_hour(world: World) {
        let thread = world.thread().await;
        let (_, gate) = world.occupy(&thread).await;
        let queued = thread.run("next").if_busy(IfBusy::Enqueue).start().await.unwrap();

        tokio::time::sleep(std::time::Duration::from_secs(3600)).await;
        gate.open();

        assert_eq!(queued.await.unwrap().text(), "You said: next");
    }
}
