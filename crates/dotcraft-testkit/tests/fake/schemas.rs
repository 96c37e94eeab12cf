//! The server's checks of a tool's schema, and of the arguments of a call.

use dotcraft_testkit::{Release, Turn};
use serde_json::{Value, json};

use crate::{client::*, tools::*};

fn with_property(schema: Value) -> String {
    function(json!({ "inputSchema": { "type": "object", "properties": { "a": schema } } }))
}

#[tokio::test(start_paused = true)]
async fn a_schema_outside_the_servers_subset_is_refused_with_its_path() {
    let cases = [
        (json!(true), "$.properties.a must"),
        (
            json!({ "oneOf": [{ "type": "string" }] }),
            "$.properties.a has no 'type'",
        ),
        (
            json!({ "$ref": "#/$defs/A" }),
            "$.properties.a has no 'type'",
        ),
        (json!({ "type": [] }), "$.properties.a has no 'type'"),
        (json!({ "type": "date" }), "'date'"),
        (
            json!({ "type": "array", "prefixItems": [] }),
            "has no 'items'",
        ),
        (
            json!({ "type": "array", "items": {} }),
            "$.properties.a.items has no",
        ),
        (
            json!({ "type": "object", "properties": [] }),
            "'properties'",
        ),
        (json!({ "type": "object", "required": "b" }), "'required'"),
        (
            json!({ "type": "object", "properties": {}, "required": ["b"] }),
            "unknown 'b'",
        ),
    ];
    for release in Release::ALL
        .into_iter()
        .filter(|release| *release < Release::V0_28_0)
    {
        let (_fake, mut client, thread) = setup(release).await;
        for (schema, words) in cases.clone() {
            let tools = resume(&thread, &with_property(schema));
            let error = client.call("thread/resume", tools).await["error"].take();
            assert_eq!(error["code"], -32602, "{words}");
            assert!(
                error["data"]["detail"].as_str().unwrap().contains(words),
                "{error}"
            );
        }
        let unread = json!({ "type": "object", "required": ["b"], "additionalProperties": true, "anyOf": 7 });
        client
            .ok("thread/resume", resume(&thread, &with_property(unread)))
            .await;
    }
}

#[tokio::test(start_paused = true)]
async fn a_list_of_types_and_null_are_accepted() {
    for release in Release::ALL {
        let (_fake, mut client, thread) = setup(release).await;
        for kind in [json!(["string", "null"]), json!("null")] {
            let tools = resume(&thread, &with_property(json!({ "type": kind })));
            client.ok("thread/resume", tools).await;
        }
    }
}

#[tokio::test(start_paused = true)]
async fn only_arguments_that_fit_reach_the_client() {
    let schema = json!({ "type": "object", "required": ["id"], "additionalProperties": true, "properties": {
        "id": { "type": "integer", "minimum": 0 },
        "note": { "type": ["string", "null"], "enum": ["x"] },
        "tags": { "type": "array", "items": { "type": "string" } },
        "map": { "type": "object" },
    } });
    let cases = [
        (
            json!({ "id": 500.0, "note": null, "map": { "any": [1] } }),
            None,
        ),
        (json!({ "id": -1, "note": "y", "tags": ["a"] }), None),
        (json!({}), Some("$.id is required")),
        (json!({ "id": 1.5 }), Some("$.id must")),
        (json!({ "id": null }), Some("$.id must")),
        (json!({ "id": 1, "note": 2 }), Some("$.note must")),
        (json!({ "id": 1, "tags": ["a", 2] }), Some("$.tags[1] must")),
        (
            json!({ "id": 1, "more": true }),
            Some("$.more is not declared"),
        ),
        (json!("id"), Some("$ must")),
    ];
    let (fake, mut client, thread) = setup(V0_14_4).await;
    let tool = function(json!({ "inputSchema": schema }));
    client.ok("thread/resume", resume(&thread, &tool)).await;
    for (arguments, breach) in cases {
        fake.script(Turn::new().call_tool("look", arguments).say_answer());
        client.start(&thread, "go").await;
        if breach.is_none() {
            let call = client.next("item/tool/call").await;
            client.answer(&call, text("Seen")).await;
        }
        let turn = client.completed().await;
        assert_eq!(
            error_code(&turn),
            json!(breach.map(|_| "tool_input_invalid"))
        );
        let reply = reply_text(&turn).to_string();
        assert!(reply.contains(breach.unwrap_or("Seen")), "{reply}");
    }
}
