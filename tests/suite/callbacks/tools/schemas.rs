//! What is declared, what is refused, and what the model reads when its arguments are wrong.

use std::collections::BTreeMap;

use dotcraft_client::{ErrorKind, Json, Namespace, Tool};
use dotcraft_wire::{ToolApprovalDescriptor, methods::ThreadStart};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{constant, failure, order_tool, text};

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(tag = "action", rename_all = "snake_case")]
enum Edit {
    /// Removes a line.
    Delete { line: u32 },
    /// Adds a line.
    Insert {
        line: u32,
        data: Value,
        style: Option<Style>,
    },
}

#[derive(Deserialize, Serialize, JsonSchema)]
enum Style {
    /// Heavy type.
    Bold,
    Plain,
}

#[derive(Deserialize, Serialize, JsonSchema)]
struct Submission<T> {
    result: T,
}

#[derive(Deserialize, Serialize, JsonSchema)]
struct Save {
    path: Option<String>,
    #[serde(flatten)]
    labels: BTreeMap<String, String>,
}

fn echo<A: DeserializeOwned + Serialize + JsonSchema + Send + 'static>() -> Tool {
    Tool::new("echo", "Echoes.", |it: A, _| async { Ok(Json(it)) })
}

fn handwritten(schema: Value) -> Tool {
    Tool::with_schema("echo", "Echoes.", schema, |it: Value, _| async { Ok(it) })
}

fn with_field(schema: Value) -> Tool {
    handwritten(json!({ "type": "object", "properties": { "a": schema } }))
}

scenarios! {
    on [v0_5_memory v0_14_memory ..]

    async fn an_enum_with_data_is_one_object_whose_tag_explains_the_variants(world: World) {
        let (_, declared) = world.declare(echo::<Edit>()).await;

        let action = "- `delete`: Removes a line. Needs `line`.\n\
                      - `insert`: Adds a line. Needs `line`, `data`. May have `style`.";
        let data = "Any JSON value, written as JSON text in this string.";
        assert_eq!(declared, json!({
            "type": "object",
            "required": ["action", "line"],
            "properties": {
                "action": { "type": "string", "enum": ["delete", "insert"], "description": action },
                "line": { "type": "integer", "format": "uint32", "minimum": 0 },
                "data": { "type": "string", "contentMediaType": "application/json", "description": data },
                "style": { "type": ["string", "null"], "enum": ["Plain", "Bold"], "description": "- `Bold`: Heavy type." },
            },
        }));
    }

    async fn a_mistake_inside_an_enum_names_its_field(world: World) {
        world.skip_since(dotcraft_testkit::Release::V0_23_0);
        let (thread, _) = world.declare(echo::<Submission<Vec<Edit>>>()).await;
        let insert = |data, style| json!({ "action": "insert", "line": 1, "data": data, "style": style });
        let cases = [
            (json!({ "action": "delete", "line": -1 }), "result[0].line: expected at least 0"),
            (json!({ "action": "move", "line": 1 }), r#"result[0].action: expected one of ["delete","insert"]"#),
            (json!({ "action": "insert", "line": 1 }), "result[0]: missing field `data`"),
            (insert("1", "Thin"), "result[0].style: expected one of"),
            (insert(r#"{"a":"#, "Bold"), "result[0].data: the string is not valid JSON text"),
        ];

        for (edit, expected) in cases {
            let result = world.call(&thread, ("echo", json!({ "result": [edit] }))).await;
            assert!(failure(&result).1.contains(expected), "{result:?}");
        }
    }

    async fn plain_words_count_as_a_json_string(world: World) {
        let (thread, _) = world.declare(echo::<Submission<Value>>()).await;

        let result = world.call(&thread, ("echo", json!({ "result": "all good" }))).await;

        assert_eq!(text(&result), r#"{"result":"all good"}"#);
    }

    async fn a_bare_value_is_the_argument_named_value(world: World) {
        let cases = [
            (echo::<String>(), json!("tea"), r#""tea""#),
            (echo::<u64>(), json!(500.0), "500"),
            (echo::<Value>(), json!({ "a": [null] }), r#"{"a":[null]}"#),
        ];
        for (tool, value, expected) in cases {
            let (thread, _) = world.declare(tool).await;
            assert_eq!(text(&world.call(&thread, ("echo", json!({ "value": value }))).await), expected);
        }
    }

    async fn a_float_that_may_have_been_rounded_is_no_integer(world: World) {
        let (thread, _) = world.declare(echo::<u64>()).await;

        let result = world.call(&thread, ("echo", json!({ "value": 9_007_199_254_740_993.0 }))).await;

        assert!(!result.success, "{result:?}");
    }

    async fn further_members_cannot_stand_in_for_a_field(world: World) {
        world.skip_since(dotcraft_testkit::Release::V0_23_0);
        let (thread, _) = world.declare(echo::<Save>()).await;

        let result = world.call(&thread, ("echo", json!({ "other": { "path": "b" } }))).await;

        assert!(failure(&result).1.contains("`path` belongs beside `other`"), "{result:?}");
    }

    async fn a_handwritten_schema_that_the_server_takes_is_declared_as_it_is(world: World) {
        let tags = json!({ "type": "array", "items": { "type": "string", "enum": ["a", "b"] }, "maxItems": 2 });
        let size = json!({ "type": "integer", "description": "In cm.", "default": 3, "x-unit": "cm" });
        let full = json!({
            "type": "object",
            "title": "Box",
            "properties": { "tags": tags, "size": size, "rest": { "type": "object" } },
            "required": ["size"],
            "additionalProperties": false,
        });

        for schema in [full, json!({ "type": "object" }), json!({ "type": "object", "properties": {} })] {
            assert_eq!(world.declare(handwritten(schema.clone())).await.1, schema);
        }
    }

    async fn any_other_handwritten_schema_still_describes_what_the_tool_gets(world: World) {
        let (thread, _) = world.declare(handwritten(json!({
            "properties": {
                "note": { "type": ["string", "null"] },
                "id": { "allOf": [{ "$ref": "#/definitions/An%20id" }], "description": "Which." },
                "pair": { "type": "array", "items": [{ "type": "string" }, {}], "minItems": 2 },
            },
            "required": ["note"],
            "definitions": { "An id": { "anyOf": [{ "type": "string" }, { "type": "integer" }] } },
        }))).await;
        let arguments = json!({ "id": { "number": 7 }, "pair": { "0": "a", "1": "[1]" } });

        let result = world.call(&thread, ("echo", arguments)).await;

        assert_eq!(result.structured_content, Some(json!({ "note": null, "id": 7, "pair": ["a", [1]] })));
    }

    async fn a_schema_at_the_limit_of_nesting_is_declared(world: World) {
        let levels = (0..27).map(|level| {
            let next = json!({ "$ref": format!("#/$defs/{}", level + 1) });
            (level.to_string(), json!({ "properties": { "a": { "anyOf": [next, { "type": "null" }] } } }))
        });
        let all = Value::from_iter(levels.chain([("27".to_owned(), json!({ "type": "string" }))]));

        let (_, declared) = world.declare(handwritten(json!({ "$ref": "#/$defs/0", "$defs": all }))).await;

        assert_eq!(declared.pointer(&"/properties/a".repeat(27)), Some(&json!({ "type": ["string", "null"] })));
    }

    async fn what_cannot_work_is_refused_before_anything_is_sent(world: World) {
        world.skip_since(dotcraft_testkit::Release::V0_23_0);
        let nested = |levels| (0..levels).fold(json!({}), |it, _| json!({ "properties": { "a": it } }));
        let doubling = Value::from_iter((0..20).map(|level| {
            let next = json!({ "$ref": format!("#/$defs/{}", level + 1) });
            (level.to_string(), json!({ "properties": { "a": next, "b": next } }))
        }).chain([("20".to_owned(), json!({}))]));
        let approval = |target| ToolApprovalDescriptor::builder().kind("file").target_argument(target).build();
        let tools = [
            (with_field(json!({ "type": "text" })), "`$.properties.a.type` in its schema must be `object`,"),
            (with_field(json!("string")), "`$.properties.a` in its schema is not a schema; write"),
            (with_field(json!({ "$ref": "#/$defs/A" })), "`$.properties.a` in its schema refers to `#/$defs/A`"),
            (with_field(json!({ "$ref": "#/properties/a" })), "refers only to itself"),
            (with_field(json!({ "type": "object", "required": true })), "`$.properties.a.required` in its schema must be a list"),
            (with_field(json!({ "properties": { "b": {} }, "required": ["c"] })), "`$.a` in its schema requires `c`; add"),
            (with_field(json!({ "items": { "enum": [] } })), "`$.a[]` in its schema allows no value"),
            (with_field(nested(27)), "more than 28 levels"),
            (with_field(nested(100)), "more than 28 levels"),
            (handwritten(json!({ "$ref": "#/$defs/0", "$defs": doubling })), "more than 20000 parts"),
            (constant("look-up", ""), "only ASCII letters"),
            (constant("2fa", ""), "start with a digit"),
            (constant(&"a".repeat(65), ""), "more than 64 bytes"),
            (constant("first", ""), "given twice"),
            (Tool::new("mute", " ", |(), _| async { Ok(()) }), "description is blank"),
            (order_tool().defer_loading(), "only in a `Namespace`"),
            (order_tool().approval(approval("item")), "exactly one of `operation`"),
            (order_tool().approval(approval("address").with_operation("write")), "names `address`"),
            (echo::<Save>().approval(approval("path").with_operation("write")), "without `path` would need no approval"),
            (echo::<Submission<Value>>().approval(approval("result").with_operation("write")), "names `result`"),
        ];
        let namespaces = [
            (Namespace::new("empty", "Has nothing."), "`empty`: it is empty"),
            (Namespace::new("n".repeat(58), "Long.").tool(order_tool()), "more than 64 bytes"),
        ];
        let client = world.client().await;
        let start = || client.threads().start().tool(constant("first", ""));

        let tools = tools.map(|(tool, expected)| (start().tool(tool), expected));
        let namespaces = namespaces.map(|(namespace, expected)| (start().namespace(namespace), expected));
        for (start, expected) in tools.into_iter().chain(namespaces) {
            let error = start.await.unwrap_err();
            assert_eq!(error.kind(), ErrorKind::InvalidInput, "{error}");
            assert!(error.to_string().contains(expected), "{error}");
        }
        assert!(world.fake.received::<ThreadStart>().is_empty());
    }
}
