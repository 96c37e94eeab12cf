//! From DotCraft 0.24.0: argument schemas as they were written, and output schemas.

use dotcraft_client::{Json, Tool, ToolOutput, Typed};
use dotcraft_wire::methods::ThreadStart;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{constant, failure, text};

#[derive(Deserialize, Serialize, JsonSchema)]
struct Request {
    /// What to do.
    action: Action,
    limits: Vec<Option<u8>>,
}

/// An action on a ticket.
#[derive(Deserialize, Serialize, JsonSchema)]
enum Action {
    /// Ends the work.
    Close,
    /// Gives it an owner.
    Assign { to: String },
}

fn schema_tool(schema: &Value) -> Tool {
    Tool::with_schema("echo", "Echoes.", schema.clone(), async |it: Value, _| {
        Ok(it)
    })
}

fn create_schema() -> Value {
    let point = json!({ "type": "object", "properties": { "x": { "type": "integer" } }, "required": ["x"] });
    json!({
        "type": "object",
        "properties": {
            "id": { "anyOf": [{ "type": "string" }, { "$ref": "#/$defs/Point" }] },
            "pair": { "type": "array", "prefixItems": [{ "type": "string" }, {}] },
            "data": {},
            "next": { "$ref": "#" },
        },
        "$defs": { "Point": point },
    })
}

scenarios! { on [v0_28_memory]
    async fn unions_references_and_tuples_are_declared_and_sent_as_they_are(world: World) {
        let (thread, declared) = world.declare(schema_tool(&create_schema())).await;
        let arguments = json!({ "id": { "x": 7 }, "pair": ["a", "[1]"], "data": "{}", "next": { "id": "b" } });

        let result = world.call(&thread, ("echo", arguments.clone())).await;

        assert_eq!(declared, create_schema());
        assert_eq!(result.structured_content, Some(arguments));
    }

    async fn the_client_checks_the_arguments_that_the_server_does_not(world: World) {
        let (thread, _) = world.declare(schema_tool(&create_schema())).await;
        let cases = [
            (json!({ "id": 7 }), "id: expected a value of type string or an object"),
            (json!({ "id": { "x": "7" } }), "id.x: expected a value of type integer"),
            (json!({ "id": {} }), "id: missing field `x`"),
            (json!({ "next": { "nxet": {} } }), "next: unknown field `nxet`"),
            (json!({ "pair": [1, 2] }), "pair[0]: expected a value of type string"),
        ];
        for (arguments, expected) in cases {
            let result = world.call(&thread, ("echo", arguments)).await;
            assert!(failure(&result).1.contains(expected), "{result:?}");
        }
    }

    async fn doc_comments_and_null_reach_the_model_in_code_mode_and_through_adapters(world: World) {
        let (thread, declared) = world.declare(Tool::new("echo", "Echoes.", async |it: Request, _| Ok(Json(it)))).await;

        let result = world.call(&thread, ("echo", json!({ "action": "Close", "limits": [null, 2.0] }))).await;

        let description = "What to do.\nAn action on a ticket.\n- \"Close\": Ends the work.\n- \"Assign\": Gives it an owner.";
        assert_eq!(declared["properties"]["action"], json!({ "$ref": "#/$defs/Action", "description": description }));
        assert_eq!(declared["properties"]["limits"]["items"]["anyOf"], json!([{ "type": "integer" }, { "type": "null" }]));
        assert_eq!(text(&result), r#"{"action":"Close","limits":[null,2]}"#);
    }

    async fn a_schema_that_would_be_misread_is_declared_in_the_subset(world: World) {
        let object = |name: &str| json!({ "type": "object", "properties": { name: { "type": "string" } } });
        let with_field = |field: Value| json!({ "properties": { "a": field, "any": {} }, "definitions": { "B": object("b") } });
        let schemas = [
            json!({ "oneOf": [object("b"), { "properties": { "any": {} } }] }),
            with_field(json!({ "properties": { "c": {} }, "allOf": [object("b")] })),
            with_field(json!({ "type": "object", "patternProperties": { "^b": {} }, "additionalProperties": false })),
            with_field(json!({ "items": [{ "type": "string" }, {}] })),
            with_field(json!({ "type": "string", "nullable": true })),
            with_field(json!({ "$ref": "#/definitions/B" })),
        ];
        for schema in schemas {
            let (thread, declared) = world.declare(schema_tool(&schema)).await;

            let result = world.call(&thread, ("echo", json!({ "any": "[1]" }))).await;

            assert_eq!(declared["properties"]["any"]["contentMediaType"], "application/json", "{schema}");
            assert_eq!(text(&result), r#"{"any":[1]}"#);
        }
    }
}

scenarios! { on [v0_23_memory v0_28_memory]
    async fn a_tool_that_returns_a_value_declares_an_output_schema(world: World) {
        let typed = Tool::new("typed", "Returns.", async |(), _| Ok(Typed(Action::Close)));
        let json = Tool::new("json", "Returns.", async |(), _| Ok(Json([1])));
        let plain = constant("plain", ToolOutput::text("7"));

        let thread = world.start().await.tool(typed).tool(json).tool(plain).await.unwrap();

        let start = json!(world.fake.received::<ThreadStart>().pop());
        let [typed, json, plain] = [0, 1, 2].map(|index| start["dynamicTools"][index].get("outputSchema"));
        if world.since(dotcraft_testkit::Release::V0_28_0) {
            assert_eq!(typed.unwrap()["oneOf"][0]["const"], "Close");
            assert_eq!((json, plain), (Some(&json!({})), None));
        } else {
            assert_eq!([typed, json, plain], [None; 3]);
        }
        let result = world.call(&thread, ("typed", json!({}))).await;
        assert_eq!(result.structured_content, Some(json!("Close")));
    }
}
