//! The application's own tools.

use dotcraft_testkit::{FakeServer, Gate, Release, ToolCall, Turn};
use dotcraft_wire::ThreadId;
use serde_json::{Value, json};

use crate::client::*;

/// A declaration as JSON text, with `type` first.
fn declare(kind: &str, members: Value) -> String {
    format!(r#"{{"type":"{kind}",{}"#, &members.to_string()[1..])
}

pub(crate) fn function(members: Value) -> String {
    let schema = json!({ "type": "object", "properties": { "path": { "type": "string" }, "n": { "type": "integer" } } });
    declare(
        "function",
        merged(
            json!({ "name": "look", "description": "Looks", "inputSchema": schema }),
            members,
        ),
    )
}

fn namespace(tools: &str) -> String {
    format!(r#"{{"type":"namespace","name":"ns","description":"Group","tools":[{tools}]}}"#)
}

pub(crate) fn resume(thread: &ThreadId, tools: &str) -> String {
    format!(r#"{{"threadId":"{thread}","dynamicTools":[{tools}]}}"#)
}

pub(crate) fn text(text: &str) -> Value {
    json!({ "success": true, "contentItems": [{ "type": "text", "text": text }] })
}

/// A turn whose tool call the client has received.
async fn calling(release: Release) -> (FakeServer, Client, ThreadId, Value) {
    let (fake, mut client, thread) = setup(release).await;
    client
        .ok(
            "thread/resume",
            resume(&thread, &namespace(&function(json!({})))),
        )
        .await;
    fake.script(
        Turn::new()
            .call(ToolCall::new("look", json!({ "n": 1 })).namespace("ns"))
            .say_answer(),
    );
    client.start(&thread, "go").await;
    let call = client.next("item/tool/call").await;
    (fake, client, thread, call)
}

/// The error code of a turn's first tool call.
pub(crate) fn error_code(turn: &Value) -> Value {
    let mut items = turn["items"].as_array().unwrap().iter();
    let result =
        items.find(|item| item["type"] == "dynamicToolCall" || item["type"] == "toolResult");
    result.unwrap()["payload"]["errorCode"].clone()
}

#[tokio::test(start_paused = true)]
async fn a_tool_result_reaches_the_script_and_the_item() {
    for release in Release::ALL {
        let (_fake, mut client, _, call) = calling(release).await;
        assert_eq!(
            (&call["params"]["namespace"], &call["params"]["arguments"]),
            (&json!("ns"), &json!({ "n": 1 }))
        );
        client.answer(&call, text("Seen")).await;
        let turn = client.completed().await;
        assert_eq!(payloads(&turn, "dynamicToolCall")[0]["status"], "completed");
        assert_eq!(reply_text(&turn), json!(["Seen"]));
    }
}

#[tokio::test(start_paused = true)]
async fn an_invalid_result_fails_the_item_and_the_turn_goes_on() {
    let with = |item: Value| json!({ "success": true, "contentItems": [{ "type": "text", "text": "a" }, item] });
    let invalid = [
        json!({}),
        json!({ "success": true, "structuredContent": { "a": 1 } }),
        text(" "),
        json!({ "success": false, "errorCode": "Oops" }),
        with(json!({ "type": "text", "text": "a", "mediaType": "text/plain" })),
        with(json!({ "type": "image", "mediaType": "image/png" })),
        with(
            json!({ "type": "image", "mediaType": "image/png", "dataBase64": "AA==", "text": "a" }),
        ),
        with(json!({ "type": "image", "mediaType": "text/plain", "dataBase64": "AA==" })),
        with(json!({ "type": "image", "mediaType": "image/png", "url": "file:///a.png" })),
        with(
            json!({ "type": "image", "mediaType": "image/png", "url": "https://a.invalid", "dataBase64": "AA==" }),
        ),
    ];
    for result in invalid {
        let (_fake, mut client, _, call) = calling(V0_14_4).await;
        client.answer(&call, result.clone()).await;
        assert_eq!(
            error_code(&client.completed().await),
            "DynamicToolResultInvalid",
            "{result}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_call_fails_by_error_timeout_or_cancellation() {
    let (_fake, mut client, _, call) = calling(V0_14_4).await;
    client.answer_with_error(&call).await;
    assert_eq!(
        error_code(&client.completed().await),
        "DynamicToolProtocolError"
    );

    let (_fake, mut client, ..) = calling(V0_5_9).await;
    assert_eq!(error_code(&client.completed().await), "DynamicToolTimeout");

    let (_fake, mut client, thread, _) = calling(V0_14_4).await;
    client.interrupt(&thread).await;
    assert_eq!(
        error_code(&client.next("turn/cancelled").await["params"]["turn"]),
        "DynamicToolCancelled"
    );
}

#[tokio::test(start_paused = true)]
async fn a_binding_dies_with_its_connection() {
    let (fake, client, thread, _) = calling(V0_14_4).await;
    drop(client);
    fake.idle(&thread).await;
    assert_eq!(
        error_code(&json!(fake.turns(&thread)[0])),
        "DynamicToolDisconnected"
    );
    assert!(fake.bound_tools(&thread).is_empty());
}

#[tokio::test(start_paused = true)]
async fn omitted_keeps_and_only_the_owner_clears() {
    let (fake, mut owner, thread) = setup(V0_14_4).await;
    let mut other = Client::connect(&fake).await;
    owner
        .ok("thread/resume", resume(&thread, &function(json!({}))))
        .await;
    owner.follow(&thread).await;
    other.ok("thread/resume", resume(&thread, "")).await;
    assert_eq!(fake.bound_tools(&thread).len(), 1);

    owner.ok("thread/resume", resume(&thread, "")).await;
    fake.script(Turn::new().call_tool("look", json!({})));
    assert_eq!(
        error_code(&owner.run(&thread, "go").await),
        "tool_not_found"
    );
}

#[tokio::test(start_paused = true)]
async fn a_declared_approval_is_asked_for_only_where_the_server_asks() {
    let (refused, denied) = (Some("tool_approval_rejected"), Some("tool_access_denied"));
    // The kind, the operation, the target, whether that is required, and the failure.
    let cases = [
        ("remoteResource", "read", "a", true, refused),
        (
            "remoteResource",
            "read",
            " ",
            true,
            Some("tool_input_invalid"),
        ),
        ("remoteResource", "read", " ", false, None),
        ("file", "write", "src/../a.rs", true, None),
        ("file", "write", "/workspace/a.rs", true, None),
        ("file", "write", "../a.rs", true, denied),
        ("file", "write", "/workspace2/a.rs", true, denied),
        ("shell", "rm -r build", ".", true, None),
        ("shell", "rm -r ../build", ".", true, refused),
        ("shell", "ls", "/etc", true, refused),
    ];
    for (kind, operation, target, is_required, failure) in cases {
        let (fake, mut client, thread) = setup(V0_14_4).await;
        let required = Vec::from_iter(is_required.then_some("path"));
        let tool = function(json!({
            "inputSchema": { "type": "object", "properties": { "path": { "type": "string" } }, "required": required },
            "approval": { "kind": kind, "targetArgument": "path", "operation": operation },
        }));
        client.ok("thread/resume", resume(&thread, &tool)).await;
        fake.script(Turn::new().call_tool("look", json!({ "path": target })));
        client.start(&thread, "go").await;
        if failure.is_none() {
            let call = client.next("item/tool/call").await;
            client.answer(&call, text("Seen")).await;
        } else if [refused, denied].contains(&failure) {
            let request = client.next("item/approval/request").await;
            assert_eq!(request["params"]["target"], target);
            client
                .answer(&request, json!({ "decision": "decline" }))
                .await;
        }
        assert_eq!(
            error_code(&client.completed().await),
            json!(failure),
            "{kind} {target}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_bad_declaration_is_refused_and_the_binding_kept() {
    let plain = function(json!({}));
    let tag_last = r#"{"name":"look","description":"Looks","inputSchema":{},"type":"function"}"#;
    let approval = |members| {
        function(
            json!({ "approval": merged(json!({ "kind": "file", "targetArgument": "path" }), members) }),
        )
    };
    let bad = [
        declare("macro", json!({ "name": "a", "description": "b" })),
        function(json!({ "name": "look.up" })),
        function(json!({ "name": "" })),
        format!("{plain},{plain}"),
        format!("{0},{0}", namespace(&plain)),
        function(json!({ "description": " " })),
        namespace(""),
        namespace(&namespace(&plain)),
        function(json!({ "inputSchema": true })),
        function(json!({ "deferLoading": true })),
        approval(json!({})),
        approval(json!({ "operation": "read", "operationArgument": "path" })),
        approval(json!({ "operationArgument": "n" })),
        approval(json!({ "operation": "read", "kind": "magic" })),
    ];
    for release in Release::ALL {
        let (fake, mut client, thread) = setup(release).await;
        let longest = namespace(&function(
            json!({ "name": "n".repeat(60), "deferLoading": true }),
        ));
        client
            .ok(
                "thread/resume",
                resume(&thread, &format!("{plain},{longest}")),
            )
            .await;
        for tools in &bad {
            assert_eq!(
                client
                    .refused("thread/resume", resume(&thread, tools))
                    .await,
                -32602,
                "{tools}"
            );
        }
        for (method, tools) in [
            ("thread/fork", tag_last),
            ("thread/resume", &namespace(tag_last)),
        ] {
            assert_eq!(client.refused(method, resume(&thread, tools)).await, -32603);
        }
        assert_eq!(fake.bound_tools(&thread).len(), 2);
    }
}

#[tokio::test(start_paused = true)]
async fn additional_context_is_checked_bound_and_cleared() {
    let (fake, mut client, thread) = setup(V0_14_4).await;
    let context = |key: &str, kind: &str, size| json!({ "threadId": thread, "additionalContext": { key: { "kind": kind, "value": "v".repeat(size) } } });
    client
        .ok("thread/resume", context("a.b-c_1", "application", 16 << 10))
        .await;
    let long_key = "k".repeat(129);
    for (key, kind, size) in [
        ("a b", "application", 1),
        (&long_key, "application", 1),
        ("a", "user", 1),
        ("a", "application", 0),
        ("a", "application", 16_385),
    ] {
        assert_eq!(
            client
                .refused("thread/resume", context(key, kind, size))
                .await,
            -32602
        );
    }
    assert!(fake.bound_context(&thread).contains_key("a.b-c_1"));
    client
        .ok(
            "thread/resume",
            json!({ "threadId": thread, "additionalContext": {} }),
        )
        .await;
    assert!(fake.bound_context(&thread).is_empty());
}

#[tokio::test(start_paused = true)]
async fn names_are_checked_as_the_release_does() {
    use Release::{V0_23_0, V0_28_0};
    let create_function = |name: &str| function(json!({ "name": name }));
    for (tools, accepting_releases) in [
        (create_function("3d"), [false, false, true]),
        (create_function("mcp__x"), [true, true, false]),
        (
            namespace(&create_function("look")).replace("\"ns\"", "\"web\""),
            [true, true, false],
        ),
        (
            namespace(&create_function(&"n".repeat(61))),
            [false, true, false],
        ),
    ] {
        for (release, is_accepted) in [V0_12_0, V0_23_0, V0_28_0]
            .into_iter()
            .zip(accepting_releases)
        {
            let (_fake, mut client, thread) = setup(release).await;
            let response = client.call("thread/resume", resume(&thread, &tools)).await;
            assert_eq!(
                response["error"].is_null(),
                is_accepted,
                "{release} {tools}"
            );
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_failed_item_has_the_clients_error_code() {
    for release in Release::ALL {
        let (_fake, mut client, _, call) = calling(release).await;
        let failure = json!({ "success": false, "errorCode": "Oops", "errorMessage": "No." });
        client.answer(&call, failure).await;
        let turn = client.completed().await;
        assert_eq!(
            (error_code(&turn), reply_text(&turn)),
            (json!("Oops"), json!(["No."]))
        );
    }
}

#[tokio::test(start_paused = true)]
async fn binding_again_takes_the_tools_from_a_running_turn_and_not_from_the_next() {
    for release in Release::ALL
        .into_iter()
        .filter(|release| *release < Release::V0_28_0)
    {
        let (fake, mut client, thread) = setup(release).await;
        let (bind, gate) = (resume(&thread, &function(json!({}))), Gate::new());
        fake.script_by_default(Turn::new().wait(&gate).call_tool("look", json!({})));
        client.ok("thread/resume", &bind).await;
        client.start(&thread, "go").await;
        client.ok("thread/resume", &bind).await;
        gate.open();
        assert_eq!(
            error_code(&client.completed().await),
            "dynamic_tool_disconnected"
        );

        client.start(&thread, "again").await;
        client.next("item/tool/call").await;
    }
}

#[tokio::test(start_paused = true)]
async fn archiving_and_a_restart_drop_the_binding_and_0_14_keeps_the_declarations() {
    for (release, code) in [
        (V0_12_0, "tool_not_found"),
        (V0_14_4, "dynamic_tool_disconnected"),
    ] {
        for restarts in [false, true] {
            let (fake, mut client, thread) = setup(release).await;
            client
                .ok("thread/resume", resume(&thread, &function(json!({}))))
                .await;
            if restarts {
                fake.restart();
                client = Client::connect(&fake).await;
            } else {
                client
                    .ok("thread/archive", json!({ "threadId": thread }))
                    .await;
                client
                    .ok("thread/unarchive", json!({ "threadId": thread }))
                    .await;
            }
            client.follow(&thread).await;
            fake.script(Turn::new().call_tool("look", json!({})));

            assert_eq!(error_code(&client.run(&thread, "go").await), code);
            assert!(fake.bound_tools(&thread).is_empty());
        }
    }
}

#[tokio::test(start_paused = true)]
async fn a_submitted_value_is_sent_as_the_result_argument_in_its_declared_form() {
    let (fake, mut client, thread) = setup(V0_14_4).await;
    let place = json!({ "type": "object", "properties": { "0": { "type": "string" }, "1": { "type": "integer" } } });
    let fields =
        json!({ "place": place, "number": { "type": "integer" }, "note": { "type": "string" } });
    let schema = json!({ "type": "object", "properties": { "result": { "type": "object", "properties": fields } } });
    let submit = function(json!({ "name": "submit_result", "inputSchema": schema }));
    client.ok("thread/resume", resume(&thread, &submit)).await;
    fake.script(Turn::new().submit(json!({ "place": ["a.rs", 7], "number": 3, "note": null })));
    client.start(&thread, "go").await;

    let call = client.next("item/tool/call").await;
    let declared = json!({ "place": { "0": "a.rs", "1": 7 }, "number": 3 });
    assert_eq!(call["params"]["arguments"], json!({ "result": declared }));
}
