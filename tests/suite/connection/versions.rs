//! Servers that say more, or other things, than this release knows.

use dotcraft_client::{ErrorKind, RunEvent};
use dotcraft_wire::methods::TurnCompleted;
use futures_util::TryStreamExt;
use serde_json::{Value, json};

use super::raw::{self, RawServer, delta, item, notification, turn};
use crate::world::builder;

scenarios! { on [v0_5_stdio v0_5_websocket v0_12_stdio v0_12_websocket ..]
    async fn what_is_unknown_is_kept_and_the_run_completes(world: World) {
        let (run, mut server) = RawServer::running(&world, builder()).await;
        let handle = run.handle();
        let mut strange = item("hologram", json!({"depth": 3}));
        strange["status"] = "shimmering".into();
        let mut message = item("agentMessage", json!({"text": "Done.", "phase": "musing", "mood": "calm"}));
        message["completedAt"] = Value::Null;
        let mut end = turn("t", "completed", json!([strange, message]));
        end["turn"]["tokenUsage"] = Value::Null;
        end["turn"]["carbon"] = json!({"grams": 2});

        server.notify("item/hologram/spin", json!({"threadId": "t", "turnId": "u", "rpm": 33})).await;
        server.notify("item/completed", json!({"threadId": "t", "turnId": "u", "item": strange})).await;
        server.notify("turn/completed", end).await;

        let events: Vec<_> = run.try_collect().await.unwrap();
        let [_, RunEvent::Raw(unknown), RunEvent::ItemCompleted(completed), _] = &events[..] else {
            panic!("{events:?}");
        };
        assert_eq!(unknown.method(), "item/hologram/spin");
        assert_eq!(json!(unknown.params())["rpm"], 33);
        assert_eq!(json!(completed.item), strange);
        let result = handle.await.unwrap();
        assert_eq!(result.text(), "Done.");
        assert_eq!(json!(result.turn())["carbon"], json!({"grams": 2}));
        assert_eq!(json!(result.items()[1])["payload"], message["payload"]);
    }

    async fn a_result_that_does_not_decode_fails_its_call_alone(world: World) {
        let (run, mut server) = RawServer::running(&world, builder()).await;
        let threads = run.handle().thread().client().threads();
        let mut broken = raw::thread("t");
        broken["runtimeWorkspaceRoots"] = json!(["/w", 7]);

        let answer = server.answer("thread/read", json!({"thread": broken}));
        let error = tokio::join!(threads.read("t"), answer).0.unwrap_err();
        server.complete("t").await;

        assert_eq!(error.kind(), ErrorKind::Decode);
        for part in ["thread/read", "thread.runtimeWorkspaceRoots[1]"] {
            assert!(format!("{error:#}").contains(part), "{error}");
        }
        run.await.unwrap();
    }

    async fn an_event_that_does_not_decode_fails_its_run_alone(world: World) {
        let (run, mut server) = RawServer::running(&world, builder()).await;
        let client = run.handle().thread().client().clone();
        let other = server.start_thread(&client, "other").await;
        let other = server.start_run(&other).await;
        let mut ends = client.notifications::<TurnCompleted>();

        server.notify("turn/completed", turn("t", "completed", json!(7))).await;
        server.send(delta("other", "intact")).await;
        server.complete("other").await;

        for error in [run.await.unwrap_err(), ends.try_next().await.unwrap_err()] {
            assert_eq!(error.kind(), ErrorKind::Decode);
            for part in ["turn/completed", "turn.items"] {
                assert!(format!("{error:#}").contains(part), "{error}");
            }
        }
        assert_eq!(other.await.unwrap().text(), "intact");
        assert_eq!(ends.try_next().await.unwrap().unwrap().turn.thread_id.as_str(), "other");
    }

    async fn numbers_read_the_same_whatever_the_features_of_serde_json(world: World) {
        let (run, mut server) = RawServer::running(&world, builder()).await;
        let numbers = r#"{"z":0.5,"m":-7,"a":18446744073709551615}"#;
        // The first payload comes before the members that select its type, and the second after.
        let common = r#""turnId":"u","status":"completed","createdAt":"2026-01-01T00:00:00Z""#;
        let payload = format!(r#""payload":{{"callId":"c","toolName":"n","providerFlatName":"n","arguments":{numbers},"later":1.5}}"#);
        let end = format!(
            r#"{{"turn":{{"id":"u","threadId":"t","status":"completed","startedAt":"2026-01-01T00:00:00Z",
            "tokenUsage":{{"inputTokens":12,"outputTokens":3}},"later":{numbers},"items":[
            {{{payload},"id":"a",{common},"type":"toolCall"}},{{"type":"toolCall","id":"b",{common},{payload}}},
            {{"type":"hologram","id":"c",{common},"payload":2.5}}]}}}}"#
        );

        server.send(notification("turn/completed", end.replace('\n', ""))).await;

        let result = run.await.unwrap();
        let (turn, numbers) = (json!(result.turn()), json!({"a": u64::MAX, "m": -7, "z": 0.5}));
        assert_eq!(turn["later"], numbers);
        assert_eq!(turn["tokenUsage"]["inputTokens"], 12);
        assert_eq!(turn["items"][2]["payload"], 2.5);
        for call in &result.items()[..2] {
            let call = json!(call.tool_call().expect("the payload has its type"));
            assert_eq!((&call["arguments"], &call["later"]), (&numbers, &json!(1.5)));
        }
    }
}

#[cfg(feature = "serde-json-features")]
#[test]
fn the_features_of_serde_json_are_in_force() {
    let text = r#"{"z":0.10000000000000000000001,"a":1}"#;
    assert_eq!(text.parse::<Value>().unwrap().to_string(), text);
}
