//! Random instances of a schema, which know what would count as losing a part of them.

use std::fmt;

use dotcraft_wire::Timestamp;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::source::{Source, type_name};

/// Below this depth, only what is required is generated.
const MAX_DEPTH: usize = 5;

/// Known and unknown values of enums, and text that needs escaping.
const STRINGS: &[&str] = &[
    "",
    "active",
    "completed",
    "text",
    "agentMessage",
    "fromTheFuture",
    "an id that is too long to be stored inline",
    "\"\\\n\u{0}\u{2028} 你好 🦀",
];

const TIMESTAMPS: &[&str] = &[
    "2026-01-01T00:00:00+00:00",
    "2026-07-31T23:59:59.1234567+08:00",
    "0001-01-01T00:00:00+00:00",
    "1999-12-31T12:00:00.5Z",
];

/// The optional fields, or all fields of a type, in which the server tells null from absent.
const THREE_STATE: &[&str] = &[
    "McpOAuthConfig.clientSecret",
    "McpServerConfig.disabledTools",
    "McpServerConfig.enabledTools",
    "McpServerConfig.oauth",
    "McpServerConfig.tools",
    "ThreadGoalSetParams.tokenBudget",
    "WorkspaceConfigUpdateParams",
];

pub(crate) enum Instance {
    /// It must come back exactly.
    Json(Value),
    /// It may come back with or without a fraction of zero.
    Number(f64),
    /// It may come back with another offset.
    Instant(&'static str),
    /// A member that is null, and may come back absent.
    Nothing,
    Array(Vec<Instance>),
    Object(Vec<(String, Instance)>),
}

impl Instance {
    /// Says where `output` differs in meaning.
    pub(crate) fn compare(&self, output: &Value) -> Result<(), String> {
        let same = match (self, output) {
            (Self::Json(json), _) => json == output,
            (Self::Number(number), _) => output.as_f64() == Some(*number),
            (Self::Instant(text), Value::String(output)) => {
                output.parse().ok() == Some(text.parse::<Timestamp>().unwrap())
            }
            (Self::Nothing, Value::Null) => true,
            (Self::Array(items), Value::Array(outputs)) if items.len() == outputs.len() => {
                let mut pairs = items.iter().zip(outputs);
                return pairs.try_for_each(|(item, output)| item.compare(output));
            }
            (Self::Object(members), Value::Object(outputs)) => {
                for (key, member) in members {
                    match (member, outputs.get(key)) {
                        (_, Some(output)) => member
                            .compare(output)
                            .map_err(|it| format!("{key}: {it}"))?,
                        (Self::Nothing, None) => {}
                        (_, None) => return Err(format!("{key} was dropped")),
                    }
                }
                outputs
                    .keys()
                    .all(|key| members.iter().any(|it| it.0 == *key))
            }
            _ => false,
        };
        same.ok_or_else(|| format!("{self} became {output}"))
    }
}

/// JSON text, with the members in their random order.
impl fmt::Display for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Json(json) => write!(f, "{json}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Instant(text) => write!(f, "{text:?}"),
            Self::Nothing => write!(f, "null"),
            Self::Array(items) => {
                let items: Vec<_> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(","))
            }
            Self::Object(members) => {
                let member = |(key, value): &(String, Self)| format!("{}:{value}", json!(key));
                write!(
                    f,
                    "{{{}}}",
                    Vec::from_iter(members.iter().map(member)).join(",")
                )
            }
        }
    }
}

pub(crate) struct Generator<'a> {
    source: &'a Source,
    /// All releases merged.
    merged: &'a Source,
    rng: Rng,
}

impl<'a> Generator<'a> {
    pub(crate) fn new(source: &'a Source, merged: &'a Source, seed: u64) -> Self {
        let rng = Rng::with_seed(seed);
        Self {
            source,
            merged,
            rng,
        }
    }

    pub(crate) fn named(&mut self, name: &str, depth: usize) -> Instance {
        let mut schema = &self.source.definitions[name];
        if let Some(forms) = schema["anyOf"].as_array() {
            schema = self.pick(forms);
        }
        if schema["type"] != "object" && schema.get("oneOf").is_none() {
            return self.value(schema, depth);
        }
        if let Some(members) = schema["oneOf"].as_array() {
            let tag = schema["discriminator"]["propertyName"].as_str().unwrap();
            let member = self.pick(members);
            return match self.rng.u8(..5) {
                0 => Instance::Json(json!({ "a": self.any(depth), tag: "fromTheFuture" })),
                _ => self.value(member, depth),
            };
        }
        // The schema says only that a payload is JSON; the manifest says which.
        if name == "SessionItem" && self.rng.u8(..4) > 0 {
            let kind = self.rng.choice(self.source.item_payloads.keys()).unwrap();
            return self.item(kind, depth);
        }
        let members = self.members(name, schema, depth);
        self.shuffled(members)
    }

    pub(crate) fn item(&mut self, kind: &str, depth: usize) -> Instance {
        let source = self.source;
        let mut members = self.members("SessionItem", &source.definitions["SessionItem"], depth);
        members.retain(|(key, _)| !["type", "payloadKind", "payload"].contains(&key.as_str()));
        let mut add = |key: &str, value| members.push((key.to_owned(), value));
        add(
            "payload",
            self.named(&source.item_payloads[kind], depth + 1),
        );
        if self.rng.bool() {
            add("type", Instance::Json(kind.into()));
        } else {
            add("type", Instance::Json((*self.pick(STRINGS)).into()));
            add("payloadKind", Instance::Json(kind.into()));
        }
        self.shuffled(members)
    }

    fn members(&mut self, name: &str, schema: &Value, depth: usize) -> Vec<(String, Instance)> {
        // Sorted, because `preserve_order` must not change what the seed gives.
        let mut properties = Vec::from_iter(schema["properties"].as_object().unwrap());
        properties.sort_by_key(|&(key, _)| key);

        let mut members = Vec::new();
        for (key, property) in properties {
            // An integer that another release makes a float is an `f64` in every release.
            let forms = self.merged.definitions[name]["properties"][key]["anyOf"].as_array();
            let float = forms.and_then(|it| it.iter().find(|form| form["type"] == "number"));
            let property = float.unwrap_or(property);
            let value = match (requires(schema, key), self.rng.u8(..6)) {
                (true, _) => self.value(property, depth + 1),
                (false, 0) => Instance::Json(Value::Null),
                (false, 1..4) if depth < MAX_DEPTH => self.value(property, depth + 1),
                (false, _) => continue,
            };
            members.push(match value {
                Instance::Json(Value::Null) if !self.null_matters(name, key) => {
                    (key.clone(), Instance::Nothing)
                }
                value => (key.clone(), value),
            });
        }
        for index in 0..self.count(depth) {
            members.push((format!("unknown{index}"), Instance::Json(self.any(depth))));
        }
        members
    }

    fn null_matters(&self, name: &str, key: &str) -> bool {
        let field = format!("{name}.{key}");
        requires(&self.merged.definitions[name], key)
            || THREE_STATE.iter().any(|&it| it == field || it == name)
    }

    fn value(&mut self, schema: &Value, depth: usize) -> Instance {
        if let Some(reference) = schema.get("$ref") {
            return self.named(type_name(reference), depth);
        }
        if let Some(choices) = schema["anyOf"].as_array() {
            let choice = self.pick(choices);
            return self.value(choice, depth);
        }
        Instance::Json(match schema["type"].as_str() {
            None => self.any(depth),
            Some("null") => Value::Null,
            Some("boolean") => self.rng.bool().into(),
            Some("integer") => (*self.pick(&[0, -1, 42, (1_i64 << 53) - 1])).into(),
            Some("number") if self.rng.bool() => return Instance::Number(3.0),
            Some("number") => return Instance::Number(self.rng.f64() * 100.0),
            Some("string") if schema["const"].is_string() => schema["const"].clone(),
            Some("string") if schema["format"] == "date-time" => {
                return Instance::Instant(TIMESTAMPS[self.rng.usize(..TIMESTAMPS.len())]);
            }
            Some("string") => (*self.pick(STRINGS)).into(),
            Some("array") => {
                let items = (0..self.count(depth)).map(|_| self.value(&schema["items"], depth + 1));
                return Instance::Array(items.collect());
            }
            Some("object") => {
                let values = &schema["additionalProperties"];
                let entries = (0..self.count(depth))
                    .map(|index| (format!("key{index}"), self.value(values, depth + 1)));
                return Instance::Object(entries.collect());
            }
            Some(other) => panic!("no generator for the type {other}"),
        })
    }

    fn any(&mut self, depth: usize) -> Value {
        match self.rng.u8(..7) {
            0 => Value::Null,
            1 => self.rng.bool().into(),
            2 => self.rng.u64(..).into(),
            3 => (-self.rng.f64()).into(),
            4 => (*self.pick(STRINGS)).into(),
            5 => (0..self.count(depth))
                .map(|_| self.any(depth + 1))
                .collect(),
            _ => (0..self.count(depth))
                .map(|index| (format!("key{index}"), self.any(depth + 1)))
                .collect(),
        }
    }

    fn count(&mut self, depth: usize) -> u8 {
        if depth < MAX_DEPTH {
            self.rng.u8(..3)
        } else {
            0
        }
    }

    fn pick<'b, T>(&mut self, choices: &'b [T]) -> &'b T {
        self.rng.choice(choices).unwrap()
    }

    fn shuffled(&mut self, mut members: Vec<(String, Instance)>) -> Instance {
        self.rng.shuffle(&mut members);
        Instance::Object(members)
    }
}

fn requires(schema: &Value, key: &str) -> bool {
    let required = schema["required"].as_array();
    required.is_some_and(|keys| keys.iter().any(|it| it == key))
}
