//! Requests that the server refuses, and the code of each.

use dotcraft_testkit::{FakeServer, Release, Turn};
use serde_json::{Value, json};

use crate::client::*;

#[tokio::test(start_paused = true)]
async fn the_handshake_has_an_order() {
    let fake = FakeServer::default();
    let mut client = Client::over(fake.connect());
    let hello = json!({ "clientInfo": { "name": "test", "version": "1" } });
    assert_eq!(client.refused("model/list", "{}").await, -32002);
    assert_eq!(client.refused("initialize", "{}").await, -32602);
    let binding = json!({ "capabilities": { "appBindingVersion": 2 } });
    assert_eq!(
        client
            .refused("initialize", merged(hello.clone(), binding))
            .await,
        -32076
    );
    client.ok("initialize", &hello).await;
    assert_eq!(client.refused("model/list", "{}").await, -32600);
    assert_eq!(client.refused("initialize", &hello).await, -32003);
    client.send(json!({ "method": "initialized" })).await;
    client.ok("model/list", "null").await;
}

#[tokio::test(start_paused = true)]
async fn junk_gets_a_parse_error_and_the_rest_is_ignored() {
    let (_fake, mut client, _) = setup(V0_14_4).await;
    let deep = "[".repeat(100_000);
    for text in [
        "{",
        r#"[{"id":1,"method":"model/list"}]"#,
        &deep,
        " ",
        r#"{"method":"what"}"#,
        r#"{"id":9,"result":{}}"#,
    ] {
        client.send_text(text.to_owned()).await;
    }
    let error = json!({ "jsonrpc": "2.0", "id": null, "error": { "code": -32700, "message": "Parse error" } });
    assert_eq!(client.drain().await, vec![error; 3]);
    client.ok("model/list", "{}").await;
}

#[tokio::test(start_paused = true)]
async fn methods_of_other_releases_are_not_found() {
    for (release, methods) in [
        (V0_5_9, ["turn/steer", "turn/queue/start"]),
        (V0_9_9, ["thread/pause", "turn/startOrEnqueue"]),
        (V0_12_0, ["thread/subscribe", "turn/startOrEnqueue"]),
        (V0_14_4, ["thread/subscribe", "thread/pause"]),
    ] {
        let (_fake, mut client, thread) = setup(release).await;
        for method in methods {
            assert_eq!(
                client.refused(method, json!({ "threadId": thread })).await,
                -32601
            );
        }
    }
}

#[tokio::test(start_paused = true)]
async fn an_error_has_its_name_and_cause_in_data() {
    let (_fake, mut client, _) = setup(V0_14_4).await;
    let data = &client
        .call("thread/read", json!({ "threadId": "nope" }))
        .await["error"]["data"];
    assert_eq!(data["code"], "ThreadNotFound");
    assert!(data["detail"].as_str().unwrap().contains("nope"));
}

#[tokio::test(start_paused = true)]
async fn all_releases_refuse_the_same_mistakes() {
    let image = |url: &str| json!({ "input": [{ "type": "image", "url": url }] });
    let cases = [
        ("thread/start", json!({}), -32602),
        ("thread/list", json!({}), -32602),
        (
            "thread/list",
            json!({ "identity": identity(), "limit": 101 }),
            -32602,
        ),
        (
            "thread/list",
            json!({ "identity": identity(), "cursor": "x" }),
            -32602,
        ),
        ("thread/read", json!({ "includeTurns": false }), -32602),
        ("thread/read", json!({ "turnLimit": 1 }), -32602),
        ("thread/read", json!({ "cursor": "x" }), -32602),
        ("thread/resume", json!({ "threadId": "nope" }), -32010),
        (
            "thread/fork",
            json!({ "forkPoint": { "turnId": "turn_009" } }),
            -32602,
        ),
        ("thread/rename", json!({ "displayName": " " }), -32602),
        ("turn/start", json!({ "threadId": "nope" }), -32010),
        ("turn/start", json!({ "input": null }), -32602),
        ("turn/start", json!({ "messages": [{}] }), -32602),
        ("turn/start", json!({ "messages": "hello" }), -32602),
        (
            "turn/start",
            json!({ "runtimeWorkspaceRoots": ["src"] }),
            -32602,
        ),
        ("turn/start", image("data:image/png;base64,"), -32602),
        (
            "turn/enqueue",
            json!({ "input": [{ "type": "text", "text": "" }] }),
            -32603,
        ),
        (
            "thread/resume",
            json!({ "runtimeWorkspaceRoots": ["./src"] }),
            -32602,
        ),
        (
            "thread/config/update",
            json!({ "config": { "runtimeWorkspaceRoots": [""] } }),
            -32602,
        ),
        ("thread/fork", json!({ "excludeTurns": true }), -32602),
        ("thread/rollback", json!({ "numTurns": 2 }), -32603),
        ("mcpServerStatus/list", json!({ "cursor": "1" }), -32602),
        (
            "turn/start",
            json!({ "sender": { "senderId": "me" } }),
            -32602,
        ),
        ("turn/start", image("https://example.invalid/a.png"), -32602),
        ("turn/start", image("data:text/plain;base64,AA=="), -32602),
        ("turn/start", image("data:image/png;base64,!"), -32602),
        ("turn/enqueue", json!({ "input": [] }), -32602),
        ("turn/interrupt", json!({ "turnId": "turn_009" }), -32013),
        ("turn/interrupt", json!({ "turnId": "turn_001" }), -32014),
    ];
    for release in Release::ALL {
        let (fake, mut client, thread) = setup(release).await;
        client
            .ok(
                "turn/start",
                merged(input(&thread, ""), image("data:image/png;base64,AA==")),
            )
            .await;
        client.completed().await;
        for (method, params, code) in cases.clone() {
            assert_eq!(
                client
                    .refused(method, merged(input(&thread, "go"), params.clone()))
                    .await,
                code,
                "{params}"
            );
        }
        let remote = client
            .call(
                "turn/start",
                merged(input(&thread, ""), image("http://example.invalid")),
            )
            .await;
        assert_eq!(
            remote["error"]["data"]["code"],
            "RemoteImageUrlNotSupported"
        );
        assert_eq!(fake.turn_count(&thread), 1);
    }
}

#[tokio::test(start_paused = true)]
async fn each_release_refuses_mistakes_of_its_own() {
    let cases: [(Release, &str, Value); _] = [
        (V0_5_9, "turn/start", json!({ "input": [] })),
        (
            V0_5_9,
            "turn/start",
            json!({ "input": [{ "type": "commandRef", "name": "new" }] }),
        ),
        (
            V0_5_9,
            "thread/config/update",
            json!({ "config": { "approvalTimeoutSeconds": 0 } }),
        ),
        (V0_14_4, "turn/start", json!({ "providerId": "other" })),
        (
            V0_9_9,
            "turn/start",
            json!({ "input": [{ "type": "commandRef", "name": "cron" }] }),
        ),
        (
            V0_9_9,
            "turn/start",
            json!({ "input": [{ "type": "contextRef", "context": { "id": "1", "kind": "pastedText", "text": "A log" } }] }),
        ),
        (V0_9_9, "turn/steer", json!({ "expectedTurnId": " " })),
        (
            V0_9_9,
            "thread/config/update",
            json!({ "config": { "developerInstructions": "🦀".repeat(16_385) } }),
        ),
        (
            V0_9_9,
            "thread/turns/list",
            json!({ "itemsView": "summary", "summaryTools": vec![json!({ "name": "a" }); 33] }),
        ),
        (V0_12_0, "turn/start", json!({ "mode": "ask" })),
        (V0_12_0, "turn/start", json!({ "model": " " })),
        (V0_12_0, "turn/start", json!({ "speed": "ultrafast" })),
        (
            V0_12_0,
            "turn/start",
            json!({ "reasoning": { "effort": "endless" } }),
        ),
        (V0_12_0, "thread/fork", json!({ "sideChat": true })),
        (
            V0_12_0,
            "thread/resume",
            json!({ "chat": { "kind": "direct", "membership": "shared" } }),
        ),
        (
            V0_14_4,
            "turn/start",
            json!({ "approvalPolicy": "interrupt" }),
        ),
        (V0_14_4, "turn/startOrEnqueue", json!({ "input": [] })),
        (
            V0_14_4,
            "thread/start",
            json!({ "identity": identity(), "historyMode": "other" }),
        ),
        (V0_14_4, "thread/turns/list", json!({ "summaryTools": [] })),
        (V0_14_4, "thread/turns/list", json!({ "itemsView": "full" })),
    ];
    for (release, method, params) in cases {
        let (_fake, mut client, thread) = setup(release).await;
        assert_eq!(
            client
                .refused(method, merged(input(&thread, "go"), params))
                .await,
            -32602
        );
    }
}

#[tokio::test(start_paused = true)]
async fn empty_input_continues_an_idle_thread_and_joins_no_turn() {
    let (fake, mut client, thread) = setup(V0_14_4).await;
    fake.script(Turn::new().hang());
    let empty = json!({ "threadId": thread, "input": [] });
    client.ok("turn/start", &empty).await;
    assert_eq!(
        client.next("turn/started").await["params"]["turn"]["items"],
        json!([])
    );
    assert_eq!(client.refused("turn/start", &empty).await, -32602);
}

#[tokio::test(start_paused = true)]
async fn an_archived_thread_can_be_read_and_not_used() {
    for release in Release::ALL {
        let (_fake, mut client, thread) = setup(release).await;
        client
            .ok("thread/archive", json!({ "threadId": thread }))
            .await;
        for method in ["thread/resume", "turn/start", "turn/enqueue"] {
            let code = if method == "turn/start" && release >= V0_12_0 {
                -32603
            } else {
                -32011
            };
            assert_eq!(client.refused(method, input(&thread, "go")).await, code);
        }
        assert_eq!(
            client
                .ok("thread/read", json!({ "threadId": thread }))
                .await["thread"]["status"],
            "archived"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn threads_without_stored_history_have_their_own_rules() {
    let (_fake, mut client, _) = setup(V0_14_4).await;
    let ephemeral = client.start_thread(json!({ "ephemeral": true })).await;
    for method in ["thread/turns/list", "thread/items/list"] {
        assert_eq!(
            client
                .refused(method, json!({ "threadId": ephemeral }))
                .await,
            -32096
        );
    }
    let held_by_client = client
        .start_thread(json!({ "historyMode": "client" }))
        .await;
    assert_eq!(
        client
            .refused("turn/start", input(&held_by_client, "go"))
            .await,
        -32602
    );
    client
        .ok(
            "turn/start",
            merged(input(&held_by_client, "go"), json!({ "messages": [{}] })),
        )
        .await;
}

#[tokio::test(start_paused = true)]
async fn an_unknown_queue_entry_has_the_code_of_its_release() {
    for (release, code) in Release::ALL
        .into_iter()
        .zip([-32010, -32600, -32600, -32600, -32600, -32600])
    {
        let (_fake, mut client, thread) = setup(release).await;
        let params = json!({ "threadId": thread, "queuedInputId": "nope" });
        assert_eq!(client.refused("turn/queue/remove", params).await, code);
    }
}

#[tokio::test(start_paused = true)]
async fn reasoning_that_the_model_does_not_offer_is_refused() {
    let (fake, mut client, _) = setup(V0_14_4).await;
    let abilities = json!({ "supportsDisable": false, "supportedEfforts": [{ "effort": "low" }] });
    fake.set_models([
        serde_json::from_value(json!({ "id": "m", "reasoning": abilities })).unwrap(),
    ]);
    let config = |enabled, effort| json!({ "model": "m", "reasoning": { "enabled": enabled, "effort": effort } });
    let thread = client
        .start_thread(json!({ "config": config(true, "low") }))
        .await;

    for config in [config(true, "high"), config(false, "low")] {
        let start = merged(input(&thread, "go"), config.clone());
        assert_eq!(client.refused("turn/start", start).await, -32602);
        let params = json!({ "identity": identity(), "threadId": thread, "config": config });
        for method in ["thread/start", "thread/fork", "thread/config/update"] {
            assert_eq!(client.refused(method, &params).await, -32602);
        }
    }
}
