//! A thread's events outside any run.

use std::assert_matches;

use dotcraft_client::{ErrorKind, Thread, ThreadEvent, thread::Subscription};
use dotcraft_testkit::{Gate, Turn};
use dotcraft_wire::{Notification, TurnStatus, methods::ThreadUnsubscribe};
use futures_util::TryStreamExt;

use super::assert_unsupported;
use crate::world::World;

/// The reply text until the next turn completes, beginning with that of a current state.
async fn reply(events: &mut Subscription) -> String {
    let mut text = String::new();
    loop {
        match events
            .try_next()
            .await
            .unwrap()
            .expect("the subscription has ended")
        {
            ThreadEvent::CurrentState(state) => {
                let items = state.active_items.iter().flatten();
                text.extend(
                    items
                        .filter_map(|it| it.agent_message())
                        .map(|it| &*it.text),
                );
            }
            ThreadEvent::Notification(Notification::ItemAgentMessageDelta(delta)) => {
                text.push_str(delta.text())
            }
            ThreadEvent::Notification(Notification::TurnCompleted(_)) => return text,
            _ => {}
        }
    }
}

/// A handle on another connection, which has no feed yet.
async fn elsewhere(world: &World, thread: &Thread) -> Thread {
    world
        .client()
        .await
        .threads()
        .get(thread.id())
        .await
        .unwrap()
}

/// A thread whose turn has streamed "Half" and adds " done." once the gate opens.
async fn half_way(world: &World, gate: &Gate) -> Thread {
    world
        .fake
        .script(Turn::new().stream("Half").wait(gate).stream(" done."));
    let thread = world.thread().await;
    drop(thread.run("Go.").start().await.unwrap());
    gate.reached().await;
    thread
}

scenarios! {
    async fn each_subscription_gets_every_turn_once_whoever_runs_it(world: World) {
        let thread = world.thread().await;
        let (mut first, mut second) = (thread.subscribe().await.unwrap(), thread.subscribe().await.unwrap());
        world.fake.script(Turn::new().say("Mine.")).script(Turn::new().say("Theirs."));

        thread.run("One.").await.unwrap();
        elsewhere(&world, &thread).await.run("Two.").await.unwrap();

        for events in [&mut first, &mut second] {
            assert_eq!([reply(events).await, reply(events).await], ["Mine.", "Theirs."]);
        }
    }

    async fn a_subscription_gets_nothing_of_other_threads(world: World) {
        let thread = world.thread().await;
        let other = thread.client().threads().start().await.unwrap();
        let mut events = thread.subscribe().await.unwrap();
        world.fake.script(Turn::new().say("Other.")).script(Turn::new().say("This."));

        other.run("One.").await.unwrap();
        thread.run("Two.").await.unwrap();

        assert_eq!(reply(&mut events).await, "This.");
    }

    async fn only_a_subscription_that_catches_up_has_the_text_from_before_it(world: World) {
        let gate = Gate::new();
        let thread = half_way(&world, &gate).await;
        let mut plain = elsewhere(&world, &thread).await.subscribe().await.unwrap();
        let mut caught_up = elsewhere(&world, &thread).await.subscribe().catch_up().await.unwrap();
        let resumed = world.client().await.threads().resume(thread.id()).await.unwrap();
        let mut with_feed = resumed.subscribe().catch_up().await.unwrap();

        gate.open();

        assert_eq!(reply(&mut plain).await, " done.");
        assert_eq!(reply(&mut caught_up).await, "Half done.");
        assert_eq!(reply(&mut with_feed).await, "Half done.");
    }

    async fn catching_up_beside_another_subscription_repeats_nothing_to_that(world: World) {
        let gate = Gate::new();
        let watcher = elsewhere(&world, &half_way(&world, &gate).await).await;
        let mut earlier = watcher.subscribe().await.unwrap();

        let later = watcher.subscribe().catch_up().await;
        gate.open();

        assert_eq!(reply(&mut earlier).await, " done.");
        match world.subscribes() {
            true => assert_unsupported(later, "replaying"),
            false => assert_eq!(reply(&mut later.unwrap()).await, "Half done."),
        }
    }

    async fn unsubscribing_ends_the_streams_and_the_feed_but_not_the_handle(world: World) {
        let thread = world.thread().await;
        let events = thread.subscribe().await.unwrap();

        thread.unsubscribe().await.unwrap();
        thread.unsubscribe().await.unwrap();

        events.try_collect::<Vec<_>>().await.unwrap();
        assert_eq!(world.fake.feed_count(thread.id()), 0);
        world.fake.script(Turn::new().say("Still here.")).script(Turn::new().say("Again."));
        assert_eq!(thread.run("Hello?").await.unwrap().text(), "Still here.");
        let mut events = thread.subscribe().await.unwrap();
        thread.run("Hello?").await.unwrap();
        assert_eq!(reply(&mut events).await, "Again.");
    }

    async fn unsubscribing_spares_a_run_and_another_handle(world: World) {
        let (gate, thread) = (Gate::new(), world.thread().await);
        world.fake.script(Turn::new().wait(&gate).say("Done.")).script(Turn::new().say("More."));
        let run = thread.run("Go.").start().await.unwrap();
        thread.unsubscribe().await.unwrap();
        gate.open();
        assert_eq!(run.result().await.unwrap().text(), "Done.");

        let other = thread.client().threads().get(thread.id()).await.unwrap();
        let mut events = other.subscribe().await.unwrap();
        thread.unsubscribe().await.unwrap();
        elsewhere(&world, &thread).await.run("Go on.").await.unwrap();
        assert_eq!(reply(&mut events).await, "More.");
    }

    async fn dropping_the_last_handle_closes_the_feed(world: World) {
        let client = world.client().await;
        let id = client.threads().start().await.unwrap().id().clone();

        world.fake.wait_for::<ThreadUnsubscribe>().await;

        assert_eq!(world.fake.feed_count(&id), 0);
    }

    async fn a_subscription_ends_with_the_deletion_of_its_thread(world: World) {
        let thread = world.thread().await;
        let events = thread.subscribe().await.unwrap();

        elsewhere(&world, &thread).await.delete().await.unwrap();

        let last = events.try_collect::<Vec<_>>().await.unwrap().pop();
        assert_matches!(last, Some(ThreadEvent::Notification(Notification::ThreadDeleted(_))));
        assert_eq!(thread.subscribe().await.unwrap_err().kind(), ErrorKind::NotFound);
    }

    async fn the_snapshot_follows_what_the_server_announces(world: World) {
        let (gate, thread) = (Gate::new(), world.thread().await);
        let other = elsewhere(&world, &thread).await;
        // A response comes after everything that was announced before its request.
        let snapshot = async || thread.turns().page().await.map(|_| thread.snapshot()).unwrap();
        world.fake.script(Turn::new().wait(&gate));

        let run = other.run("Go.").start().await.unwrap();
        gate.reached().await;
        assert_eq!(snapshot().await.runtime.running, Some(true));
        gate.open();
        assert_eq!(*run.result().await.unwrap().status(), TurnStatus::Completed);

        other.enqueue("Later.").await.unwrap();
        other.update_configuration(|config| config.model = Some("other".into())).await.unwrap();
        other.rename("Renamed").await.unwrap();
        other.archive().await.unwrap();
        let (snapshot, mut stored) = (snapshot().await, world.fake.thread(thread.id()).unwrap());
        if world.subscribes() {
            // The broadcasts of these releases lack both fields.
            stored.context_usage = None;
            stored.runtime.queue_paused = None;
        }
        if crate::world::is_real_server() {
            // `stored` is a response to `thread/read`, which adds this field.
            stored.read_state = snapshot.read_state.clone();
        }
        assert_eq!(*snapshot, stored);
    }
}
