//! What recordings, logs, errors and `Debug` output show, and what they do not.

use std::collections::HashMap;

use dotcraft_testkit::{FakeServer, On, Question, Turn};
use dotcraft_transport::record::{self, Entry, Recorder};
use dotcraft_wire::{
    Notification, ThreadResumeParams, ThreadStartParams,
    methods::{ThreadResume, ThreadStart},
};
use serde_json::{Value, json};

use super::{Written, cut, eager, lookup_tool, restore};

const SECRET: &str = "hunter2";

fn messages(recording: &Written) -> Vec<Value> {
    let text = recording.text();
    let entries = record::read(text.as_bytes()).map(|(_, entry)| entry.unwrap());
    let json = entries.filter_map(|entry| match entry {
        Entry::Message { json, .. } => Some(json.get().parse().unwrap()),
        _ => None,
    });
    json.collect()
}

#[tokio::test]
async fn a_token_or_a_secret_in_params_shows_nowhere() {
    let ((logs, _logging), recording) = (Written::logs(), Written::default());
    let fake = FakeServer::default();
    let listener = fake.listen_on("127.0.0.1:0", Some(SECRET)).await.unwrap();
    let builder = eager()
        .token(SECRET)
        .record(Recorder::new(recording.clone()));
    let mut shown = format!("{builder:?}");
    let client = builder.connect(listener.url_with_token()).await.unwrap();

    let calls = [
        ("provider/test", json!({"apiKey": SECRET})),
        (
            "mcp/test",
            json!({"server": {"name": "n", "env": {"A": SECRET}, "args": [SECRET]}}),
        ),
        (
            "config/value/write",
            json!({"keyPath": "k", "value": SECRET}),
        ),
        ("provider/auth/input", json!({"value": SECRET})),
        ("terminal/write", json!({"sessionId": "s", "input": SECRET})),
    ];
    for (method, params) in &calls {
        fake.fault(On::received().method(*method).disconnect());
        let error = client.call_raw(method, params).await.unwrap_err();
        shown += &format!("{error} {error:?} {client:?}");
    }
    fake.stub_raw("config/read", |_| {
        Ok(json!({"config": {"Proxy": SECRET}, "origins": {}}))
    });
    client.call_raw("config/read", json!({})).await.unwrap();
    let wrong = eager().connect(format!("{}?token=not-{SECRET}", listener.url()));
    shown += &format!("{:?}", wrong.await.unwrap_err());

    for text in [shown, logs.text(), recording.text()] {
        let leaks: Vec<_> = text.lines().filter(|line| line.contains(SECRET)).collect();
        assert!(
            text.contains("terminal/write") && leaks.is_empty(),
            "{leaks:#?}"
        );
    }
}

scenarios! { on [v0_5_websocket v0_12_memory v0_14_memory v0_28_memory]
    async fn a_recording_spans_connections_still_decodes_and_keeps_the_conversation(world: World) {
        let recording = Written::default();
        let builder = eager().record(Recorder::new(recording.clone())).on_user_input(|_| async {
            let answers = json!({"answers": {"pin": {"answers": [SECRET]}}});
            serde_json::from_value::<dotcraft_wire::UserInputResponseResult>(answers).unwrap()
        });
        let client = world.connect(builder).await;
        let thread = client.threads().start().tool(lookup_tool()).context("page", "Settings").await.unwrap();
        cut(&world.fake, &client).await;
        restore(&world.fake, &client).await;
        let turn = Turn::new().call_tool("lookup", json!({"value": 42})).report_usage(12, 3);
        world.fake.script(turn.ask(Question::new("pin", "Your PIN?").secret()).say("Done."));
        let result = thread.run("Look.").await.unwrap();

        assert!(!recording.text().contains(SECRET), "{}", recording.text());
        let mut params = HashMap::new();
        for message in messages(&recording) {
            let Some(method) = message["method"].as_str() else { continue };
            if message.get("id").is_none() {
                Notification::decode(method, &message["params"]).unwrap();
            }
            params.insert(method.to_owned(), message["params"].clone());
        }
        let started: ThreadStartParams = serde_json::from_value(params["thread/start"].clone()).unwrap();
        let resumed: ThreadResumeParams = serde_json::from_value(params["thread/resume"].clone()).unwrap();
        assert_eq!(world.fake.received::<ThreadStart>(), [started]);
        assert_eq!(world.fake.received::<ThreadResume>(), [resumed]);
        assert_eq!(params["item/tool/call"]["arguments"], json!({"value": 42}));
        let stored = &params["turn/completed"]["turn"];
        assert_eq!(stored["tokenUsage"], json!(result.usage()));
        assert_eq!(stored["items"].as_array().unwrap().last(), Some(&json!(result.items().last())));
    }
}
