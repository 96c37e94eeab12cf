//! A run sees its own turn, and sees it once.

use dotcraft_client::{RunEvent, ThreadEvent};
use dotcraft_testkit::{Gate, On, Turn};
use dotcraft_wire::{
    ItemDeltaNotification, Notification, TurnNotification,
    methods::{ItemAgentMessageDelta, ThreadUnsubscribe, TurnCompleted, TurnStart},
};
use serde_json::json;

use super::events_of;
use crate::world::streamed_text;

scenarios! {
    async fn threads_with_the_same_turn_and_item_ids_are_kept_apart(world: World) {
        let (client, gate) = (world.client().await, Gate::new());
        let mut runs = Vec::new();
        for name in ["a", "b"] {
            world.fake.script(Turn::new().stream(name).wait(&gate).stream(name));
            let thread = client.threads().start().await.unwrap();
            runs.push((thread.run("Go.").stream().await.unwrap(), name.repeat(2)));
        }
        assert_eq!(runs[0].0.handle().turn_id(), runs[1].0.handle().turn_id());

        gate.open();

        for (mut run, text) in runs {
            assert_eq!(streamed_text(&mut run).await.unwrap(), text);
            assert_eq!(run.await.unwrap().text(), text);
        }
    }

    async fn the_late_tail_and_end_of_an_earlier_turn_are_not_the_runs(world: World) {
        let thread = world.thread().await;
        let earlier = thread.run("one").await.unwrap();
        let repeat_the_past = || {
            let delta = ItemDeltaNotification::builder().thread_id(thread.id()).delta("stale").build()
                .with_turn_id(earlier.turn_id())
                .with_item_id(&earlier.items()[1].id);
            world.fake.frontend().notify::<ItemAgentMessageDelta>(delta);
            world.fake.frontend().notify::<TurnCompleted>(TurnNotification::new(earlier.turn().clone()));
        };
        let (sent, spoke) = (Gate::new(), Gate::new());
        world.fake.fault(On::request::<TurnStart>().hold(&sent));
        world.fake.script(Turn::new().stream("fresh").wait(&spoke).stream(" text"));
        let run = tokio::spawn(thread.run("two").stream());

        for gate in [sent, spoke] {
            gate.reached().await;
            repeat_the_past();
            gate.open();
        }

        let mut run = run.await.unwrap().unwrap();
        assert_eq!(streamed_text(&mut run).await.unwrap(), "fresh text");
        assert_eq!(run.await.unwrap().text(), "fresh text");
    }

    async fn a_thread_broadcast_that_does_not_decode_leaves_the_run_alone(world: World) {
        world.fake.script_fn(|agent| async move {
            let params = json!({ "threadId": agent.thread_id(), "displayName": 7 });
            agent.connections()[0].notify_raw("thread/renamed", params);
            agent.say("Fine.").await;
        });

        assert_eq!(world.thread().await.run("Go.").await.unwrap().text(), "Fine.");
    }

    async fn handles_share_one_feed_which_the_last_releases(world: World) {
        let first = world.thread().await;
        let (client, id) = (first.client().clone(), first.id().clone());
        let second = client.threads().resume(&id).await.unwrap();
        let third = client.threads().resume(&id).await.unwrap();
        let unread = first.subscribe().await.unwrap();
        let mut subscription = second.subscribe().await.unwrap();
        drop((first, unread));
        world.fake.script(Turn::new().say("once"));

        let events = events_of(&mut third.run("Go.").stream().await.unwrap()).await;

        let is_delta = |event: &&RunEvent| matches!(event, RunEvent::AgentMessageDelta(_));
        assert_eq!(events.iter().filter(is_delta).count(), 1);
        let mut deltas = 0;
        loop {
            match subscription.try_next().await.unwrap().unwrap() {
                ThreadEvent::Notification(Notification::ItemAgentMessageDelta(_)) => deltas += 1,
                ThreadEvent::Notification(Notification::TurnCompleted(_)) => break,
                _ => {}
            }
        }
        assert_eq!((deltas, world.fake.received::<ThreadUnsubscribe>().len()), (1, 0));
        drop((second, third, subscription));
        world.fake.wait_for::<ThreadUnsubscribe>().await;
        assert_eq!(world.fake.feed_count(&id), 0);
    }
}
