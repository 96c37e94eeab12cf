//! Arguments of any ordinary type get through the server's check, and decode to what was meant.

// The fields are read through `Debug` only.
#![expect(dead_code)]

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Debug,
    ops::Range,
    time::Duration,
};

use dotcraft_client::Tool;
use dotcraft_testkit::ToolCall;
use fastrand::Rng;
use schemars::{JsonSchema, schema_for};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

use super::text;

const SAMPLES: u64 = 25;

/// How urgent it is.
#[derive(Debug, Deserialize, JsonSchema, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    /// Can wait.
    Low,
    Normal,
    /// Wakes someone up.
    High,
}

#[derive(Debug, Deserialize, JsonSchema)]
enum External<T> {
    /// Does nothing.
    Idle,
    Stop,
    /// Sets the value.
    Set(T),
    /// Moves by two amounts.
    Move(i8, T),
    /// Gives a new name.
    Rename {
        /// The name from now on.
        to: String,
        also: Option<T>,
    },
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(tag = "action", rename_all = "snake_case")]
enum Internal<T> {
    /// Lists everything.
    List,
    /// Reads a part.
    Read {
        /// Where to begin.
        at: u32,
        data: T,
    },
    /// Writes at a label.
    Write {
        /// The label to write at.
        at: String,
        force: Option<bool>,
    },
    /// Plants a tree.
    Plant(Tree),
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(tag = "kind", content = "with")]
enum Adjacent<T> {
    /// Has no content.
    Empty,
    /// Has one thing.
    One(T),
    Named {
        /// What it is called.
        name: String,
    },
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
enum Untagged {
    /// A number.
    Id(u32),
    /// A name.
    Name(String),
    Many(Vec<Untagged>),
    /// A place.
    Point {
        x: f64,
        y: f64,
    },
    /// A postal address.
    Address {
        street: String,
    },
}

/// A heading with what is under it.
#[derive(Debug, Deserialize, JsonSchema)]
struct Tree {
    /// The heading.
    label: (String, u8),
    children: Vec<Tree>,
    next: Option<Box<Tree>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(tag = "op", content = "of")]
enum Expr {
    Number(i32),
    Not(Box<Expr>),
    Sum(Vec<Expr>),
}

#[derive(Debug, Deserialize, JsonSchema)]
struct Nest(Vec<Nest>);

#[derive(Debug, Deserialize, JsonSchema)]
struct Flat<T> {
    /// Identifies the request.
    id: Option<u8>,
    #[serde(flatten)]
    inner: T,
}

#[derive(Debug, Deserialize, JsonSchema)]
struct Holder<T> {
    /// What is held.
    result: T,
}

#[derive(Debug, Deserialize, JsonSchema)]
struct Empty {}

macro_rules! each_type {
    ($check:ident: $($type:ty),* $(,)?) => {
        vec![$($check::<$type>(), $check::<Holder<$type>>(),)*]
    };
}

struct Case {
    name: &'static str,
    /// The schema that the type has of itself.
    schema: Value,
    tool: Tool,
    decode: fn(&Value) -> String,
}

fn case<A: Debug + DeserializeOwned + JsonSchema>() -> Case {
    Case {
        name: std::any::type_name::<A>(),
        schema: schema_for!(A).into(),
        tool: Tool::new("echo", "Echoes.", |it: A, _| {
            std::future::ready(Ok(format!("{it:?}")))
        }),
        decode: |json| format!("{:?}", A::deserialize(json).unwrap()),
    }
}

fn cases() -> Vec<Case> {
    let mut cases = each_type![case:
        (), Empty, String, u64, Option<f64>, Vec<Option<u8>>, [u8; 2], (String, Option<bool>, Value),
        Priority, Option<Priority>, Duration, Range<u8>, Result<u8, String>, BTreeSet<Priority>,
        BTreeMap<String, Value>, BTreeMap<u8, (bool, u8)>, BTreeMap<String, Option<Priority>>,
        External<Option<u8>>, External<Value>, External<()>, Vec<External<Priority>>,
        Internal<Value>, Option<Internal<Priority>>, Adjacent<Option<String>>, Adjacent<Tree>,
        Untagged, Tree, Expr, Nest,
        Flat<Internal<u8>>, Flat<External<u8>>, Flat<Option<Adjacent<u8>>>, Flat<Tree>, Flat<Priority>,
        Flat<BTreeMap<String, Value>>, Flat<BTreeMap<String, (u8, bool)>>,
    ];
    cases.extend([
        case::<Holder<Value>>(),
        case::<Holder<Vec<Value>>>(),
        case::<Holder<Option<Value>>>(),
    ]);
    cases
}

/// A random value that is valid for `node`, a part of the type's own `schema`.
fn sample(node: &Value, schema: &Value, rng: &mut Rng, depth: usize) -> Value {
    let mut value = own_sample(node, schema, rng, depth);
    let target = node["$ref"]
        .as_str()
        .and_then(|it| schema.pointer(&it[1..]));
    let variants = ["oneOf", "anyOf"].map(|name| node[name].as_array());
    let variants = variants.into_iter().flatten().map(|list| match depth {
        0..8 => &list[rng.usize(..list.len())],
        _ => list
            .iter()
            .find(|it| it["type"] == "null")
            .unwrap_or(&list[0]),
    });
    for part in Vec::from_iter(variants.chain(target)) {
        if value.is_some() && *part == json!({}) {
            continue;
        }
        match (&mut value, sample(part, schema, rng, depth + 1)) {
            (Some(Value::Object(members)), Value::Object(more)) => members.extend(more),
            // A flattened variant without data, which the type's own schema gets wrong.
            (Some(Value::Object(members)), Value::String(variant)) => {
                _ = members.insert(variant, Value::Null)
            }
            (value, other) => *value = Some(other),
        }
    }
    value.unwrap_or_else(|| {
        let any = [
            json!(null),
            json!("7"),
            json!("{"),
            json!(1.5),
            json!([1, { "a": null }]),
        ];
        rng.choice(any).unwrap()
    })
}

fn own_sample(node: &Value, schema: &Value, rng: &mut Rng, depth: usize) -> Option<Value> {
    if let Some(values) = node["enum"].as_array() {
        return rng.choice(values).cloned();
    }
    let kind = node["type"]
        .as_array()
        .map_or(&node["type"], |all| &all[rng.usize(..all.len())]);
    let count = node["minItems"]
        .as_u64()
        .unwrap_or(rng.u64(..3) * u64::from(depth < 8));
    let wanted = rng.u64(..);
    let part = |node, rng: &mut Rng| sample(node, schema, rng, depth + 1);
    Some(match kind.as_str()? {
        _ if node.get("const").is_some() => node["const"].clone(),
        "null" => Value::Null,
        "boolean" => rng.bool().into(),
        "integer" => rng.u8(..100).into(),
        "number" => (f64::from(rng.i8(..)) + 0.5).into(),
        "string" => rng.choice(["", "42", "null", "[a", "\"茶\""]).into(),
        "array" => match node["prefixItems"].as_array() {
            Some(items) => items.iter().map(|it| part(it, rng)).collect(),
            None => (0..count).map(|_| part(&node["items"], rng)).collect(),
        },
        _ => {
            let mut members = Map::new();
            let required = node["required"].as_array().cloned().unwrap_or_default();
            for (index, (name, it)) in node["properties"]
                .as_object()
                .into_iter()
                .flatten()
                .enumerate()
            {
                if required.contains(&json!(name)) || wanted >> index & 1 == 1 {
                    members.insert(name.clone(), part(it, rng));
                }
            }
            let patterned = node["patternProperties"]
                .as_object()
                .and_then(|it| it.values().next());
            if let Some(values) = patterned
                .or(node.get("additionalProperties"))
                .filter(|it| **it != false)
            {
                members.extend((0..count).map(|key| (key.to_string(), part(values, rng))));
            }
            members.into()
        }
    })
}

/// Every value that has the key `name`, at any depth.
fn find<'a>(json: &'a Value, name: &str, found: &mut Vec<&'a Value>) {
    found.extend(json.get(name));
    let members = json.as_object().into_iter().flat_map(Map::values);
    members
        .chain(json.as_array().into_iter().flatten())
        .for_each(|it| find(it, name, found));
}

fn strings<'a>(json: &'a Value, name: &str) -> Vec<&'a str> {
    let mut found = Vec::new();
    find(json, name, &mut found);
    found.into_iter().map(|it| it.as_str().unwrap()).collect()
}

scenarios! {
    on [v0_5_memory v0_14_memory]

    async fn a_schema_is_within_the_strictest_rules_and_keeps_every_description(world: World) {
        for Case { name, schema, tool, .. } in cases() {
            let (_, declared) = world.declare(tool).await;

            assert!(declared["type"] == "object" && declared["properties"].is_object(), "{name}");
            let mut types = Vec::new();
            find(&declared, "type", &mut types);
            assert!(types.iter().all(|it| *it != "null" && (it.is_string() || it[1] == "null")), "{name}");
            for keyword in ["$ref", "$defs", "oneOf", "anyOf", "allOf", "prefixItems"] {
                assert!(!declared.to_string().contains(keyword), "{name}: {declared}");
            }
            let kept = strings(&declared, "description").concat();
            for description in strings(&schema, "description") {
                // A field of type `()` is not declared at all.
                assert!(kept.contains(description) || name.ends_with("Holder<()>"), "{name}: {description}");
            }
        }
    }
}

scenarios! {
    on [v0_5_memory v0_28_memory]

    async fn arguments_that_fit_the_type_pass_the_check_and_decode(world: World) {
        // On a real server, each call costs a request to the model.
        let sample_count = if crate::world::is_real_server() { 2 } else { SAMPLES };
        for Case { name, schema, tool, decode } in cases() {
            let (thread, declared) = world.declare(tool).await;
            let is_wrapped = declared["properties"].get("value").is_some();
            let calls = Vec::from_iter((0..sample_count).map(|seed| {
                let value = sample(&schema, &schema, &mut Rng::with_seed(seed), 0);
                let arguments = match &value {
                    _ if is_wrapped => json!({ "value": value }),
                    Value::Null => return (json!({}), decode(&value)),
                    value => value.clone(),
                };
                (arguments, decode(&value))
            }));

            let as_a_model_would = calls.iter().map(|it| ToolCall::new("echo", it.0.clone()).in_declared_form());
            let results = world.call_each(&thread, as_a_model_would).await;

            for ((arguments, meant), result) in calls.iter().zip(&results) {
                assert!(result.success, "{name}: {arguments}: {result:?}\n{declared:#}");
                assert_eq!(text(result), meant, "{name}: {arguments}");
            }
        }
    }
}
