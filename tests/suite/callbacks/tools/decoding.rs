//! `null`, numbers, nesting and size in a tool's arguments and schema.

// The fields are read through `Debug` only.
#![expect(dead_code)]

use std::fmt::Debug;

use dotcraft_client::{ErrorKind, Tool};
use dotcraft_testkit::ToolCall;
use dotcraft_wire::ToolApprovalDescriptor;
use schemars::JsonSchema;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{failure, text};

#[derive(Debug, Deserialize, JsonSchema)]
struct Filter {
    note: Option<String>,
    tags: Option<Vec<String>>,
    page: Option<Page>,
    order: Option<Order>,
    amount: Option<Amount>,
    data: Option<Value>,
    #[serde(default = "default_limit")]
    limit: Option<u8>,
}

fn default_limit() -> Option<u8> {
    Some(10)
}

#[derive(Debug, Deserialize, JsonSchema)]
struct Page {
    after: Option<Box<Page>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
enum Order {
    Newest,
    Oldest,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
enum Amount {
    Int(i64),
    Float(f64),
    Text(String),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(tag = "unit")]
enum Length {
    Pixels { size: u32 },
    Meters { size: f64 },
}

#[derive(Debug, Deserialize, JsonSchema)]
enum Command {
    Stop,
    Move { steps: u8 },
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
enum Step {
    Command(Command),
    Delay(u32),
}

#[derive(Debug, Deserialize, JsonSchema)]
struct Tree(Vec<Tree>);

#[derive(Debug, Deserialize, JsonSchema)]
struct Access {
    path: String,
    operation: Option<String>,
}

fn debug_tool<A: Debug + DeserializeOwned + JsonSchema>() -> Tool {
    Tool::new("echo", "Echoes.", |arguments: A, _| {
        std::future::ready(Ok(format!("{arguments:?}")))
    })
}

fn schema_tool(schema: Value) -> Tool {
    Tool::with_schema("echo", "Echoes.", schema, async |_: Value, _| Ok(()))
}

/// Nests `layer_count` JSON texts in each other, each with `depth` levels of arrays.
fn nest_json_text(layer_count: usize, depth: usize) -> String {
    (0..layer_count).fold("[]".to_owned(), |inner, _| {
        let escaped = inner.replace('\\', r"\u005c").replace('"', r"\u0022");
        format!("{}\"{escaped}\"{}", "[".repeat(depth), "]".repeat(depth))
    })
}

scenarios! {
    on [v0_5_memory v0_23_memory v0_28_memory]

    async fn null_for_an_option_field_is_none(world: World) {
        let (thread, _) = world.declare(debug_tool::<Filter>()).await;
        let names = ["note", "tags", "page", "order", "amount", "data", "limit"];

        let all_null = world.call(&thread, ("echo", Value::from_iter(names.map(|name| (name, Value::Null))))).await;
        let nested = world.call(&thread, ("echo", json!({ "page": { "after": null } }))).await;

        let expected = "Filter { note: None, tags: None, page: None, order: None, amount: None, data: None, limit: None }";
        assert_eq!(text(&all_null), expected);
        assert!(text(&nested).contains("page: Some(Page { after: None })") && text(&nested).contains("limit: Some(10)"));
    }

    async fn null_for_optional_arguments_is_none(world: World) {
        let (thread, _) = world.declare(debug_tool::<Option<u8>>()).await;

        assert_eq!(text(&world.call(&thread, ("echo", json!({ "value": null }))).await), "None");
    }

    async fn an_optional_argument_of_an_approval_stays_a_plain_string(world: World) {
        let approval = ToolApprovalDescriptor::builder().kind("file").target_argument("path").build();
        let tool = debug_tool::<Access>().approval(approval.with_operation_argument("operation"));

        assert_eq!(world.declare(tool).await.1["properties"]["operation"], json!({ "type": "string" }));
    }

    async fn a_whole_float_stays_a_float_unless_the_type_needs_an_integer(world: World) {
        let cases = [
            (debug_tool::<Amount>(), json!({ "value": 2.0 }), "Float(2.0)"),
            (debug_tool::<Amount>(), json!({ "value": 2 }), "Int(2)"),
            (debug_tool::<f64>(), json!({ "value": -0.0 }), "-0.0"),
            (debug_tool::<Length>(), json!({ "unit": "Pixels", "size": 2.0 }), "Pixels { size: 2 }"),
        ];
        for (tool, arguments, expected) in cases {
            let (thread, _) = world.declare(tool).await;
            let result = world.call(&thread, ToolCall::new("echo", arguments).in_declared_form()).await;
            assert_eq!(text(&result), expected);
        }
    }

    async fn a_typed_output_keeps_a_whole_float(world: World) {
        world.fake.script(dotcraft_testkit::Turn::new().submit(json!(2.0)));

        let output = world.thread().await.run("Go.").output::<Amount>().await.unwrap();

        assert_eq!(format!("{:?}", output.value()), "Float(2.0)");
    }

    async fn the_declared_form_covers_nested_enums_and_the_unit_type(world: World) {
        let steps = json!({ "value": ["Stop", { "Move": { "steps": 1 } }, 5] });
        let cases = [
            (debug_tool::<Vec<Step>>(), steps, "[Command(Stop), Command(Move { steps: 1 }), Delay(5)]"),
            (debug_tool::<()>(), Value::Null, "()"),
            (debug_tool::<Option<Access>>(), Value::Null, "None"),
        ];
        for (tool, arguments, expected) in cases {
            let (thread, _) = world.declare(tool).await;
            let result = world.call(&thread, ToolCall::new("echo", arguments).in_declared_form()).await;
            assert_eq!(text(&result), expected);
        }
        world.fake.script(dotcraft_testkit::Turn::new().submit(Value::Null));
        world.thread().await.run("Go.").output::<()>().reminders(0).await.unwrap();
    }

    async fn a_referenced_enum_counts_toward_the_size_limit_at_each_use(world: World) {
        let names = Vec::from_iter((0..600).map(|index| format!("variant_{index}")));
        let reference = |target: &str, count| Value::from_iter((0..count).map(|index| (format!("f{index}"), json!({ "$ref": target }))));
        let definitions = json!({ "Name": { "enum": names }, "Row": { "properties": reference("#/$defs/Name", 50) } });
        let tool = schema_tool(json!({ "properties": reference("#/$defs/Row", 50), "$defs": definitions }));

        let error = world.start().await.tool(tool).await.unwrap_err();

        assert_eq!(error.kind(), ErrorKind::InvalidInput, "{error}");
        assert!(error.to_string().contains("4 MiB"), "{error}");
    }
}

scenarios! {
    on [v0_14_memory ..]

    async fn json_text_in_json_text_counts_toward_one_depth_limit(world: World) {
        let (thread, _) = world.declare(debug_tool::<Tree>()).await;
        let call = async |nested: String| world.call(&thread, ("echo", json!({ "value": [nested] }))).await;

        assert!(call(nest_json_text(3, 40)).await.success);
        for layer_count in [2, 25] {
            let result = call(nest_json_text(layer_count, 120)).await;
            let (code, message) = failure(&result);
            assert!(code == "InvalidArguments" && message.contains("128 levels"), "{result:?}");
        }
    }

    async fn schemas_with_thousands_of_fields_or_variants_are_declared(world: World) {
        let names = || (0..19_000).map(|index| format!("f{index}"));
        let fields = Value::from_iter(names().map(|name| (name, json!({ "type": "string" }))));
        let unit = |name| json!({ "const": name, "description": name });
        let tagged = |name| json!({ "properties": { "tag": { "const": name }, "n": { "description": name } }, "required": ["tag"] });
        let external = |name: String| json!({ "properties": { &name: { "type": "string" } }, "required": [name] });
        let schemas = [
            json!({ "properties": fields, "required": Vec::from_iter(names()) }),
            json!({ "oneOf": Vec::from_iter(names().take(6_000).map(unit)) }),
            json!({ "oneOf": Vec::from_iter(names().take(2_000).map(tagged)) }),
            json!({ "oneOf": Vec::from_iter(names().take(2_000).map(external)) }),
        ];
        for schema in schemas {
            let tool = schema_tool(schema);
            assert!(world.declare(tool).await.1.to_string().contains("f1999"));
        }
    }
}
