//! Deltas that arrive in one read, and so travel through the client together.

use std::assert_matches;

use dotcraft_client::{ThreadEvent, thread::Subscription};
use dotcraft_wire::Notification;
use fastrand::Rng;
use futures_util::{StreamExt, TryStreamExt};
use serde_json::{Value, json};

use super::raw::{self, RawServer, delta, notification, response};
use crate::world::{builder, streamed_text};

type Message = (String, Value);

fn message(notification: &Notification) -> Message {
    (notification.method().into(), json!(notification.params()))
}

async fn next_message(subscription: &mut Subscription) -> Message {
    match subscription.try_next().await.unwrap().unwrap() {
        ThreadEvent::Notification(notification) => message(&notification),
        other => panic!("{other:?}"),
    }
}

/// Messages of the threads `a` and `b`, each like the one before but for its text and, now and then,
/// for one other thing.
fn near_repeats(seed: u64) -> Vec<Message> {
    let mut random = Rng::with_seed(seed);
    let mut method = "item/agentMessage/delta";
    let mut params = json!({"threadId": "a", "turnId": "u"});
    let mut next = || {
        let choice = random.choice(["a", "b"]).unwrap();
        match random.u8(..24) {
            0 => {
                let methods = [
                    "item/agentMessage/delta",
                    "item/reasoning/delta",
                    "item/commandExecution/outputDelta",
                    "item/toolCall/argumentsDelta",
                    "item/hologram/delta",
                ];
                method = random.choice(methods).unwrap();
            }
            1..=3 => params["threadId"] = choice.into(),
            4..=9 => {
                let names = ["itemId", "deltaKind", "callId", "toolName", "mood"];
                let name = random.choice(names).unwrap();
                if params.as_object_mut().unwrap().remove(name).is_none() || random.bool() {
                    params[name] = choice.into();
                }
            }
            _ => {}
        }
        params["delta"] = random.choice(["", "x", "测试", "🚀\n\""]).into();
        (method.to_owned(), params.clone())
    };
    (0..1500).map(|_| next()).collect()
}

fn of_thread(messages: &[Message], thread: &str) -> Vec<Message> {
    let named = |(_, params): &&Message| params["threadId"] == thread;
    messages.iter().filter(named).cloned().collect()
}

scenarios! { on [v0_5_stdio v0_12_websocket ..]
    async fn a_burst_reaches_every_listener_as_it_was_sent(world: World) {
        let (client, mut server) = RawServer::connect(&world, builder()).await;
        let a = server.start_thread(&client, "a").await;
        let b = server.start_thread(&client, "b").await;
        // Before the run, which can begin on the response and so ahead of its `turn/started`.
        let mut everything = client.raw_notifications();
        let mut run = server.start_run_with(&a, a.run("Go.").collect_raw_events()).await;
        let mut subscription = b.subscribe().await.unwrap();
        let sent = near_repeats(7);

        server.send_together(sent.iter().map(|(method, params)| notification(method, params))).await;
        server.complete("a").await;

        let events: Vec<_> = (&mut run).try_collect().await.unwrap();
        let streamed = Vec::from_iter(events.into_iter().filter_map(|it| it.into_notification()));
        let between_start_and_end = streamed[1..streamed.len() - 1].iter().map(message);
        assert_eq!(Vec::from_iter(between_start_and_end), of_thread(&sent, "a"));
        assert_eq!(run.await.unwrap().raw_events(), streamed);
        for expected in of_thread(&sent, "b") {
            assert_eq!(next_message(&mut subscription).await, expected);
        }
        assert_eq!(everything.next().await.unwrap().unwrap().method, "turn/started");
        let raw = everything.take(sent.len()).map_ok(|it| (it.method, it.params));
        assert_eq!(raw.try_collect::<Vec<_>>().await.unwrap(), sent);
    }

    async fn deltas_of_another_turn_are_not_packed_with_the_runs(world: World) {
        let (mut run, mut server) = RawServer::running(&world, builder()).await;
        let stale = delta("t", "stale").replace(r#""u""#, r#""earlier""#);

        server.send_together([delta("t", "one "), stale, delta("t", "two")]).await;
        server.complete("t").await;

        assert_eq!(streamed_text(&mut run).await.unwrap(), "one two");
    }

    async fn deltas_just_before_a_message_that_does_not_decode_are_in_its_error(world: World) {
        let (run, mut server) = RawServer::running(&world, builder()).await;
        let mismatch = notification("item/completed", json!({"threadId": "t", "item": 7}));

        server.send_together([delta("t", "one "), delta("t", "two"), mismatch]).await;

        assert_eq!(run.await.unwrap_err().partial_text(), "one two");
    }
}

scenarios! { on [v0_12_stdio v0_12_websocket ..]
    async fn deltas_that_a_current_state_includes_do_not_follow_it(world: World) {
        let (client, mut server) = RawServer::connect(&world, builder()).await;
        let thread = server.start_thread(&client, "t").await;
        let state = json!({"itemCount": 1, "pendingRequests": []});
        let resumed = json!({"thread": raw::thread("t"), "currentState": state});

        let (subscription, ()) = tokio::join!(thread.subscribe().catch_up(), async {
            let answer = response(&server.expect("thread/resume").await, resumed);
            server.send_together([delta("t", "before"), answer, delta("t", "after")]).await;
        });

        let mut subscription = subscription.unwrap();
        let first = subscription.try_next().await.unwrap();
        assert_matches!(first, Some(ThreadEvent::CurrentState(_)));
        assert_eq!(next_message(&mut subscription).await.1["delta"], "after");
    }
}
