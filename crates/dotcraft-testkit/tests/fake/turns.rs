//! What a scripted turn sends.

use dotcraft_testkit::{FakeServer, Gate, Plan, Release, Reply, Turn};
use dotcraft_wire::{MessagePhase, ProviderErrorKind, SystemEventKind, TodoStatus, TurnStatus};
use serde_json::{Value, json};

use crate::client::*;

fn deltas(messages: &[Value], method: &str) -> Value {
    messages
        .iter()
        .filter(|it| it["method"] == method)
        .map(|it| it["params"]["delta"].clone())
        .collect()
}

#[tokio::test(start_paused = true)]
async fn without_a_script_a_turn_quotes_its_input() {
    let (_fake, mut client, thread) = setup(V0_14_4).await;
    client.request("turn/start", input(&thread, "hi")).await;
    let messages = client.drain().await;
    let delta = "item/agentMessage/delta";
    let user = [
        "response",
        "turn/started",
        "thread/renamed",
        "item/started",
        "item/completed",
    ];
    let agent = [
        "item/started",
        delta,
        delta,
        delta,
        "item/completed",
        "turn/completed",
    ];
    assert_eq!(methods(&messages), [&user[..], &agent[..]].concat());
    assert_eq!(
        reply_text(&messages.last().unwrap()["params"]["turn"]),
        json!(["You said: hi"])
    );
}

#[tokio::test(start_paused = true)]
async fn deltas_are_exact_and_phases_come_with_0_12() {
    for release in Release::ALL {
        let (fake, mut client, thread) = setup(release).await;
        let answer = Reply::chunks(["a", "", " ", "\n好"]).phase(MessagePhase::FinalAnswer);
        fake.script(Turn::new().say(Reply::whole("aside").side()).say(answer));
        let turn = client.run(&thread, "go").await;
        assert_eq!(
            deltas(&client.drain().await, "item/agentMessage/delta"),
            json!(["a", " ", "\n好"])
        );
        let expected = match release {
            V0_5_9 => json!([{ "text": "aside" }, { "text": "a \n好" }]),
            V0_9_9 => json!([{ "text": "aside", "deliveryMode": "async" }, { "text": "a \n好" }]),
            _ => {
                json!([{ "text": "aside", "deliveryMode": "async" }, { "text": "a \n好", "phase": "final_answer" }])
            }
        };
        assert_eq!(payloads(&turn, "agentMessage"), expected);
    }
}

#[tokio::test(start_paused = true)]
async fn scripts_are_used_in_order_and_then_the_default() {
    let (fake, mut client, thread) = setup(V0_14_4).await;
    fake.script_by_default(Turn::new().say("later"))
        .script(Turn::new().say("first"))
        .script(Turn::new());
    for expected in [
        json!(["first"]),
        json!([]),
        json!(["later"]),
        json!(["later"]),
    ] {
        assert_eq!(reply_text(&client.run(&thread, "go").await), expected);
    }
    assert_eq!(fake.turn_count(&thread), 4);
}

#[tokio::test(start_paused = true)]
async fn reasoning_plans_and_usage_are_reported() {
    for release in Release::ALL {
        let (fake, mut client, thread) = setup(release).await;
        let plan = Plan::new("Fix").todo("Test", TodoStatus::InProgress);
        let retry = |agent: dotcraft_testkit::Agent| async move {
            agent.system_event(SystemEventKind::StreamError, "Again")
        };
        fake.script(
            Turn::new()
                .reason("Let me")
                .update_plan(plan)
                .report_usage(10, 2)
                .report_usage(5, 1)
                .then(retry),
        );
        let turn = client.run(&thread, "go").await;
        assert_eq!(
            ["inputTokens", "outputTokens", "totalTokens", "llmCallCount"]
                .map(|name| turn["tokenUsage"][name].as_i64()),
            [15, 3, 18, 2].map(Some)
        );
        assert_eq!(
            client.next("plan/updated").await["params"]["todos"][0]["status"],
            "in_progress"
        );
        assert_eq!(
            client.next("system/event").await["params"]["turnId"],
            "turn_001"
        );
        assert_eq!(
            deltas(&client.drain().await, "item/reasoning/delta"),
            json!(["Let ", "me"])
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_failure_keeps_the_partial_text_and_adds_an_error_item() {
    for release in Release::ALL {
        let (fake, mut client, thread) = setup(release).await;
        fake.script_fn(|agent| async move {
            agent.stream("Half").await;
            agent.fail_at_provider(ProviderErrorKind::RateLimitExceeded, "Slow down");
            agent.say("Too late").await;
        });
        client.start(&thread, "go").await;
        let end = &client.next("turn/failed").await["params"];
        assert_eq!(end["error"], "Slow down");
        assert_eq!(end["turn"]["providerError"].is_string(), release >= V0_9_9);
        assert_eq!(
            each(&end["turn"]["items"], "/type"),
            json!(["userMessage", "agentMessage", "error"])
        );
        assert_eq!(reply_text(&end["turn"]), json!(["Half"]));
        assert_eq!(count(&client.drain().await, "turn/completed"), 0);
    }
}

#[tokio::test(start_paused = true)]
async fn an_interrupt_completes_the_open_text_and_stops_the_script() {
    for release in Release::ALL {
        let (fake, mut client, thread) = setup(release).await;
        let gate = Gate::new();
        fake.script(Turn::new().stream("Half").wait(&gate).say("never"));
        client.start(&thread, "go").await;
        gate.reached().await;
        client.drain().await;
        client.interrupt(&thread).await;
        gate.open();
        let messages = client.drain().await;
        assert_eq!(methods(&messages), ["item/completed", "turn/cancelled"]);
        assert_eq!(messages[0]["params"]["item"]["payload"]["text"], "Half");
    }
}

#[tokio::test(start_paused = true)]
async fn a_long_stream_can_be_interrupted() {
    let (fake, mut client, thread) = setup(V0_14_4).await;
    fake.script(Turn::new().say(Reply::chunks(std::iter::repeat_n("x", 100_000))));
    client.start(&thread, "go").await;
    client.interrupt(&thread).await;
    let text = reply_text(&client.next("turn/cancelled").await["params"]["turn"]);
    assert!((1..10_000).contains(&text[0].as_str().unwrap().len()));
}

#[tokio::test(start_paused = true)]
async fn capabilities_and_opt_outs_choose_what_a_client_sees() {
    for release in Release::ALL {
        let (fake, mut plain, thread) = setup(release).await;
        let declared = json!({
            "toolExecutionLifecycle": true,
            "commandExecutionStreaming": true,
            "streamingSupport": false,
            "optOutNotificationMethods": ["turn/started", "no/such/method"],
        });
        let mut special = Client::over(fake.connect()).greet_with(declared).await;
        special.follow(&thread).await;
        fake.script(
            Turn::new()
                .run_tool("Read", json!({ "path": "a" }), "text")
                .run_command("ls", "a\nb\n"),
        );

        special.start(&thread, "go").await;
        assert_eq!(
            payloads(&plain.completed().await, "toolExecution"),
            json!([])
        );
        assert_eq!(
            payloads(&special.completed().await, "toolExecution")[0]["toolName"],
            "Read"
        );
        let (plain, special) = (plain.drain().await, special.drain().await);
        assert_eq!(
            deltas(&plain, "item/toolCall/argumentsDelta"),
            json!([r#"{"path"#, r#"":"a"}"#, r#"{"comman"#, r#"d":"ls"}"#])
        );
        assert_eq!(deltas(&special, "item/toolCall/argumentsDelta"), json!([]));
        assert_eq!(
            deltas(&plain, "item/commandExecution/outputDelta"),
            json!([])
        );
        assert_eq!(
            deltas(&special, "item/commandExecution/outputDelta"),
            json!(["a\n", "b\n"])
        );
        assert_eq!(
            (
                count(&plain, "turn/started"),
                count(&special, "turn/started")
            ),
            (1, 0)
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_turn_outlives_its_connection() {
    let (fake, mut client, thread) = setup(V0_14_4).await;
    fake.script(Turn::new().disconnect().say("Done"));
    client.start(&thread, "go").await;
    assert_eq!(count(&client.until_closed().await, "turn/completed"), 0);
    fake.idle(&thread).await;
    assert_eq!(fake.turns(&thread)[0].status, TurnStatus::Completed);
}

#[tokio::test(start_paused = true)]
async fn parts_that_the_release_lacks_are_dropped_in_silence() {
    let parts = json!([
        { "type": "commandRef", "name": "review", "argsText": "all" },
        { "type": "contextRef", "context": { "id": "1", "kind": "pastedText", "path": "/p", "fileName": "p", "preview": "" } },
        { "type": "hologram" },
        { "type": "text", "text": "" },
        { "type": "fileRef", "path": "a.rs" },
    ]);
    for (release, text) in [
        (V0_5_9, "/review all@a.rs"),
        (V0_9_9, "/review all@a.rs"),
        (V0_14_4, "@a.rs"),
    ] {
        let (_fake, mut client, thread) = setup(release).await;
        client
            .ok("turn/start", json!({ "threadId": thread, "input": parts }))
            .await;
        assert_eq!(
            payloads(&client.completed().await, "userMessage")[0]["text"],
            text
        );
    }
}

#[tokio::test]
async fn members_come_in_the_order_of_the_real_server() {
    use futures_util::{SinkExt, StreamExt};

    let fake = FakeServer::default();
    let mut transport = fake.connect();
    let hello =
        r#"{"params":{"clientInfo":{"name":"a","version":"1"}},"method":"initialize","id":"x"}"#;
    transport.send(hello.into()).await.unwrap();
    assert!(
        transport
            .next()
            .await
            .unwrap()
            .unwrap()
            .starts_with(br#"{"jsonrpc":"2.0","id":"x","result":{"#)
    );
    drop(fake.connections()[0].request_raw("a/b", json!({})));
    assert_eq!(
        transport.next().await.unwrap().unwrap(),
        r#"{"jsonrpc":"2.0","id":1,"method":"a/b","params":{}}"#
    );
}

#[tokio::test(start_paused = true)]
async fn strings_are_escaped_as_dotnet_escapes_them() {
    use futures_util::StreamExt;

    let fake = FakeServer::default();
    let mut transport = fake.connect();
    fake.connections()[0].notify_raw("a", json!("<é>&+'`\"\\/\n\u{1b}🦀"));
    let text = r"\u003C\u00E9\u003E\u0026\u002B\u0027\u0060\u0022\\/\n\u001B\uD83E\uDD80";
    assert_eq!(
        transport.next().await.unwrap().unwrap(),
        format!(r#"{{"jsonrpc":"2.0","method":"a","params":"{text}"}}"#)
    );
}

#[tokio::test(start_paused = true)]
async fn a_pause_takes_its_time_on_the_paused_clock() {
    let (fake, mut client, thread) = setup(V0_14_4).await;
    let (began, pause) = (
        tokio::time::Instant::now(),
        std::time::Duration::from_secs(90),
    );
    fake.script(Turn::new().pause(pause));
    client.run(&thread, "go").await;
    assert_eq!(began.elapsed(), pause);
}
