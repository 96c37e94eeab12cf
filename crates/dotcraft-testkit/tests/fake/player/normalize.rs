//! Removes from a message what differs between two runs of one server: times and prose. A null
//! member counts as absent.
//!
//! Generated ids are left to [`Bindings`](dotcraft_testkit::matching::Bindings), which also checks that they
//! are used consistently.

use dotcraft_testkit::matching::remove_null_members;
use serde_json::{Map, Value, json};

/// The members whose text the server writes for a person or a model to read.
const PROSE: [&str; 8] = [
    "error",
    "errorMessage",
    "lastError",
    "message",
    "reason",
    "result",
    "resultPreview",
    "description",
];

/// The ids that count how often the process has rebuilt its tools or started an MCP server.
const COUNTERS: [&str; 5] = [
    "bindingRevision",
    "snapshotRevision",
    "runtimeBindingId",
    "generation",
    "mcpGeneration",
];

pub(super) fn normalize_message(mut message: Value) -> Value {
    if let Some(error) = message.get_mut("error") {
        *error = json!({ "code": error["code"], "data": { "code": error["data"]["code"] } });
    }
    if let Some(Value::Object(streamed)) = message.pointer_mut("/result/currentState/toolArguments")
    {
        streamed
            .values_mut()
            .for_each(|json| *json = "<arguments>".into());
    }
    // Where the provider splits a call's arguments is its own choice. The item has them whole.
    if message["method"] == "item/toolCall/argumentsDelta" {
        message["params"]["delta"] = "<arguments>".into();
    }
    remove_null_members(&mut message);
    normalize_value(&mut message);
    message
}

fn normalize_value(value: &mut Value) {
    match value {
        Value::Array(elements) => elements.iter_mut().for_each(normalize_value),
        Value::Object(members) => {
            normalize_repeated_prose(members);
            for (name, value) in members {
                match value {
                    Value::String(_) | Value::Number(_) if name.ends_with("At") => {
                        *value = "<time>".into()
                    }
                    Value::Number(_) if name.ends_with("Ms") || name == "timeUsedSeconds" => {
                        *value = "<duration>".into()
                    }
                    Value::String(_) if name == "revision" || name == "itemsRevision" => {
                        *value = "<revision>".into()
                    }
                    _ if COUNTERS.contains(&name.as_str()) => *value = "<id>".into(),
                    Value::String(_) if PROSE.contains(&name.as_str()) => *value = "<prose>".into(),
                    _ => normalize_value(value),
                }
            }
        }
        _ => {}
    }
}

/// A tool's item repeats its `result` or `errorMessage` as content.
fn normalize_repeated_prose(members: &mut Map<String, Value>) {
    let prose = members.get("result").or(members.get("errorMessage"));
    if let Some(prose) = prose.and_then(Value::as_str).map(str::to_owned)
        && let Some(text) = members
            .get_mut("contentItems")
            .and_then(|items| items.pointer_mut("/0/text"))
        && text.as_str().is_some_and(|text| text.ends_with(&prose))
    {
        *text = "<prose>".into();
    }
}
