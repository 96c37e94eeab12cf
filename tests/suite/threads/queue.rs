//! The queue of a thread, and stopping its turn.

use dotcraft_client::{ErrorKind, RunHandle, Thread};
use dotcraft_testkit::{Gate, Release, Turn};
use dotcraft_wire::{QueuedInputStatus, SenderContext, TurnId, TurnStatus};

use super::{assert_unsupported, texts};
use crate::world::World;

/// A thread whose turn waits at the gate and then does `rest`.
async fn busy(world: &World, gate: &Gate) -> (Thread, RunHandle, TurnId) {
    world.fake.script(Turn::new().wait(gate));
    let thread = world.thread().await;
    let run = thread.run("first").allow_failure().start().await.unwrap();
    gate.reached().await;
    let turn = world.fake.turns(thread.id()).remove(0).id;
    (thread, run, turn)
}

/// The user messages of the thread, once it has nothing left to do.
async fn inputs(world: &World, thread: &Thread) -> Vec<String> {
    world.fake.idle(thread.id()).await;
    let items = thread.items().ascending().all().await.unwrap();
    let messages = items.iter().filter_map(|row| row.item.user_message());
    messages.map(|message| message.text.clone()).collect()
}

scenarios! {
    async fn queued_inputs_run_in_the_order_that_they_are_left_in(world: World) {
        let gate = Gate::new();
        let (thread, _run, _) = busy(&world, &gate).await;
        let mut ids = Vec::new();
        for text in ["a", "b", "c"] {
            ids.push(thread.enqueue(text).await.unwrap().id);
        }

        thread.queue().remove(&ids[1]).await.unwrap();
        let incomplete = thread.queue().reorder([&ids[2]]).await.unwrap_err();
        thread.queue().reorder([&ids[2], &ids[0]]).await.unwrap();
        gate.open();

        assert_eq!(incomplete.kind(), ErrorKind::Server);
        assert_eq!(inputs(&world, &thread).await, ["first", "c", "a"]);
        assert_eq!(world.fake.turn_count(thread.id()), 3);
    }

    async fn a_promoted_input_joins_the_running_turn(world: World) {
        let gate = Gate::new();
        let (thread, run) = world.start_blocked_turn(&gate, Turn::new().wait_for_guidance()).await;
        let turn = run.turn_id().unwrap();
        let (queue, id) = (thread.queue(), thread.enqueue("hint").await.unwrap().id);

        let promoted = queue.promote(&id, &turn).await.unwrap();
        let demoted = queue.demote(&id, &turn).await.unwrap();
        queue.promote(&id, "turn_other").await.unwrap_err();
        queue.promote(&id, &turn).await.unwrap();
        gate.open();
        run.result().await.unwrap();

        assert_eq!(promoted[0].status, QueuedInputStatus::GuidancePending);
        assert_eq!(demoted[0].status, QueuedInputStatus::Queued);
        assert_eq!(inputs(&world, &thread).await, ["first", "hint"]);
        assert_eq!(world.fake.turn_count(thread.id()), 1);
    }

    async fn an_interrupt_cancels_the_turn_and_leaves_the_queue(world: World) {
        let (thread, run, turn) = busy(&world, &Gate::new()).await;
        thread.enqueue("later").await.unwrap();
        let other = world.client().await.threads().get(thread.id()).await.unwrap();

        other.interrupt(&turn).await.unwrap();

        assert_eq!(*run.result().await.unwrap().status(), TurnStatus::Cancelled);
        assert_eq!(texts(thread.queue().list().await), ["later"]);
        other.interrupt(&turn).await.expect("a turn that has ended is no error");
        assert_eq!(other.interrupt("turn_other").await.unwrap_err().kind(), ErrorKind::NotFound);
    }

    async fn starting_a_queued_input_needs_0_9(world: World) {
        let thread = world.thread().await;
        thread.enqueue("a").await.unwrap();
        let second = thread.enqueue("b").await.unwrap();

        let started = thread.queue().start(Some(&second.id)).await;

        if !world.since(Release::V0_9_9) {
            // No flag says whether a server has it, so the client asks.
            world.allow_method("turn/queue/start");
            return assert_eq!(started.unwrap_err().kind(), ErrorKind::Unsupported);
        }
        assert!(thread.rejoin(started.unwrap()).await.unwrap().text().contains('b'));
        assert_eq!(inputs(&world, &thread).await, ["b", "a"]);
    }

    async fn a_sender_is_passed_on_whole_or_not_at_all(world: World) {
        let thread = world.thread().await;
        let sender = SenderContext::builder().sender_id("u1").sender_name("Ada").sender_role("admin").build();
        let direct = sender.clone().with_direct_target("chat-7");

        let queued = thread.queue().push("a", Some(sender.clone())).await.unwrap();
        let with_target = thread.queue().push("b", Some(direct.clone())).await;

        assert_eq!(queued.sender, Some(sender));
        let has_direct_target = world.since(Release::V0_9_9);
        if !has_direct_target {
            assert_unsupported(with_target, "directTarget");
            assert_unsupported(thread.run("c").sender(direct).await, "directTarget");
        } else {
            assert_eq!(with_target.unwrap().sender, Some(direct));
        }
    }
}
