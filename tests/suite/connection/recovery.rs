//! What threads get back on a new connection.

use std::assert_matches;

use dotcraft_client::{Client, ErrorKind, Thread, ThreadEvent, thread::Subscription};
use dotcraft_testkit::{Gate, On, ThreadSeed, Turn};
use dotcraft_wire::{
    Notification, ThreadStatus,
    methods::{ThreadRead, ThreadResume},
};
use futures_util::{FutureExt, StreamExt};
use serde_json::json;

use super::{cut, eager, echo, lookup_tool, restore, serve_echo, settle};
use crate::world::{World, builder};

async fn equipped(client: &Client) -> Thread {
    let thread = client.threads().start().tool(lookup_tool());
    thread.context("page", "Settings").await.unwrap()
}

/// How many tools and entries of context are bound, and how many feeds are open.
fn on_server(world: &World, thread: &Thread) -> (usize, usize, usize) {
    let (fake, id) = (&world.fake, thread.id());
    (
        fake.bound_tools(id).len(),
        fake.bound_context(id).len(),
        fake.feed_count(id),
    )
}

async fn reconnect(world: &World, client: &Client) {
    cut(&world.fake, client).await;
    restore(&world.fake, client).await;
}

/// The gaps and the text up to the end of the next turn.
async fn outline(subscription: &mut Subscription) -> String {
    let mut outline = String::new();
    loop {
        match subscription.try_next().await.unwrap().unwrap() {
            ThreadEvent::Gap => outline.push_str("[gap]"),
            ThreadEvent::CurrentState(_) => outline.push_str("[state]"),
            ThreadEvent::Notification(Notification::TurnCompleted(_)) => return outline,
            ThreadEvent::Notification(Notification::ItemAgentMessageDelta(delta)) => {
                outline.push_str(delta.text());
            }
            _ => {}
        }
    }
}

scenarios! { on [v0_5_memory v0_5_websocket v0_9_memory v0_12_memory v0_12_websocket v0_14_memory v0_28_memory]
    async fn a_thread_gets_back_its_feed_tools_and_context(world: World) {
        let thread = equipped(&world.connect(eager()).await).await;

        for _ in 0..2 {
            reconnect(&world, thread.client()).await;

            assert_eq!(on_server(&world, &thread), (1, 1, 1));
            assert_eq!(world.fake.bound_context(thread.id())["page"], "Settings");
            world.fake.script(Turn::new().call_tool("lookup", json!({})).say_answer());
            assert_eq!(thread.run("Look.").await.unwrap().text(), "found");
        }
    }

    async fn without_rebinding_a_thread_gets_back_its_feed_alone(world: World) {
        let thread = equipped(&world.connect(eager().rebind(false)).await).await;

        reconnect(&world, thread.client()).await;
        thread.run("Hello.").await.unwrap();

        assert_eq!(on_server(&world, &thread), (0, 0, 1));
    }

    async fn a_subscription_is_told_of_the_gap_and_goes_on(world: World) {
        let thread = world.connect(eager()).await.threads().start().await.unwrap();
        let mut subscription = thread.subscribe().await.unwrap();
        let (away, back) = (Gate::new(), Gate::new());
        world.fake.script(Turn::new().stream("one ").disconnect().stream("lost ").wait(&away).wait(&back).say("two"));
        world.fake.refuse_connections();

        thread.run("Count.").await.unwrap_err();
        away.reached().await;
        away.open();
        world.fake.accept_connections();
        thread.refresh().await.unwrap();
        back.open();

        let expected = if world.subscribes() { "one [gap]two" } else { "one [gap][state]two" };
        assert_eq!(outline(&mut subscription).await, expected);
    }

    async fn a_history_stream_goes_on_from_its_cursor(world: World) {
        let id = world.fake.seed(ThreadSeed::new("me").turn("a", "b").turn("c", "d")).await;
        let client = world.connect(eager()).await;
        let mut items = client.threads().items(id).limit(1).stream();
        items.next().await.unwrap().unwrap();

        reconnect(&world, &client).await;

        assert_eq!(items.map(Result::unwrap).count().await, 3);
        assert_eq!(super::count_received(&world.fake, "thread/items/list"), 4);
    }
}

scenarios! { on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]
    async fn what_changed_meanwhile_shows_and_a_lost_thread_does_not_harm_the_others(world: World) {
        let client = world.client().await;
        let [renamed, archived, deleted] = [equipped(&client).await, equipped(&client).await, equipped(&client).await];
        let unattached = client.threads().get(world.fake.seed(ThreadSeed::new("me")).await).await.unwrap();
        let (mut paused, lost) = (archived.subscribe().await.unwrap(), deleted.subscribe().await.unwrap());

        cut(&world.fake, &client).await;
        world.fake.accept_connections();
        let other = world.client().await.threads();
        for thread in [&renamed, &unattached] {
            other.get(thread.id()).await.unwrap().rename("New name").await.unwrap();
        }
        other.get(archived.id()).await.unwrap().archive().await.unwrap();
        other.get(deleted.id()).await.unwrap().delete().await.unwrap();
        restore(&world.fake, &client).await;

        for thread in [&renamed, &unattached] {
            assert_eq!(thread.snapshot().display_name.as_deref(), Some("New name"));
        }
        assert_eq!(archived.snapshot().status, ThreadStatus::Archived);
        assert_eq!(on_server(&world, &renamed), (1, 1, 1));
        assert_eq!(on_server(&world, &unattached), (0, 0, 0));
        assert_matches!(paused.try_next().await, Ok(Some(ThreadEvent::Gap)));
        let last = lost.collect::<Vec<_>>().await.pop().unwrap();
        assert_eq!(last.unwrap_err().kind(), ErrorKind::NotFound);
    }

    async fn what_was_given_up_does_not_come_back(world: World) {
        let client = world.client().await;
        let [cleared, unsubscribed, dropped] = [equipped(&client).await, equipped(&client).await, equipped(&client).await];
        client.threads().resume(cleared.id()).clear_tools().clear_context().await.unwrap();
        let dropped_id = dropped.id().clone();

        cut(&world.fake, &client).await;
        unsubscribed.unsubscribe().await.unwrap();
        drop(dropped);
        restore(&world.fake, &client).await;

        assert_eq!(on_server(&world, &cleared), (0, 0, 1));
        assert_eq!(on_server(&world, &unsubscribed), (1, 1, 0));
        assert!(world.fake.received::<ThreadResume>().iter().all(|it| it.thread_id != dropped_id));
    }

    async fn a_recovery_that_is_cut_short_is_made_again(world: World) {
        let thread = equipped(&world.client().await).await;
        let cuts = world.fake.fault(On::response::<ThreadResume>().times(2).disconnect());

        reconnect(&world, thread.client()).await;

        assert_eq!((cuts.hits(), on_server(&world, &thread)), (2, (1, 1, 1)));
    }

    async fn a_handle_dropped_while_others_still_recover_gives_up_its_feed(world: World) {
        let (client, gate) = (world.client().await, Gate::new());
        let thread = client.threads().start().await.unwrap();
        let _slow = client.threads().get(world.fake.seed(ThreadSeed::new("me")).await).await.unwrap();
        let id = thread.id().clone();
        world.fake.fault(On::request::<ThreadRead>().hold(&gate));

        world.fake.disconnect_all();
        gate.reached().await;
        settle().await;
        assert_eq!(world.fake.feed_count(&id), 1);
        drop(thread);
        settle().await;
        gate.open();
        restore(&world.fake, &client).await;

        settle().await;
        assert_eq!(world.fake.feed_count(&id), 0);
    }

    async fn a_thread_that_is_slow_to_load_does_not_fail_the_calls_of_others(world: World) {
        serve_echo(&world.fake);
        let (thread, gate) = (equipped(&world.client().await).await, Gate::new());
        world.fake.fault(On::request::<ThreadResume>().hold(&gate));

        world.fake.disconnect_all();
        gate.reached().await;
        assert_eq!(echo(thread.client(), 1).await.unwrap(), 1);

        world.fake.script(Turn::new().call_tool("lookup", json!({})).say_answer());
        let (result, ()) = tokio::join!(thread.run("Look."), settle().map(|()| gate.open()));
        assert_eq!(result.unwrap().text(), "found");
    }

    async fn a_future_that_is_no_longer_polled_does_not_keep_the_client_down(world: World) {
        serve_echo(&world.fake);
        let client = world.connect(builder()).await;
        let thread = client.threads().start().await.unwrap();
        let mut neglected = client.threads().resume(thread.id()).into_future();
        assert!((&mut neglected).now_or_never().is_none());

        cut(&world.fake, &client).await;
        world.fake.accept_connections();

        assert_eq!(echo(&client, 1).await.unwrap(), 1);
    }
}
