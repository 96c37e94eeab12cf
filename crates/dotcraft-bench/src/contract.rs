//! Made-up contracts of any size, in the form that DotCraft publishes.

#[path = "../../../xtask/tests/commands/publish.rs"]
mod publish;

use std::{ops::Range, path::Path};

use anyhow::Result;
use serde_json::{Map, Value, json};

/// Writes a release of this many methods, each with two types. From one `age` to the next, a tenth
/// of the methods is replaced and a third of the results gain a field.
pub(crate) fn publish(dir: &Path, methods: usize, age: usize) -> Result<()> {
    let first = age * methods / 10;
    let numbers = first..first + methods;
    let manifest = json!({
        "formatVersion": 1,
        "methods": Vec::from_iter(numbers.clone().map(method)),
    });
    let types = definitions(numbers, age).into();
    Ok(publish::publish(dir, &manifest, &types)?)
}

fn method(number: usize) -> Value {
    json!({
        "name": format!("note{number}/read"),
        "kind": "request",
        "direction": "clientToServer",
        "paramsType": format!("core.Query{number}"),
        "resultType": format!("core.Note{number}"),
    })
}

fn definitions(numbers: Range<usize>, age: usize) -> Map<String, Value> {
    let nullable = |schema| json!({ "anyOf": [schema, { "type": "null" }] });
    let reference = |name| json!({ "$ref": format!("#/$defs/{name}") });
    let object = |name, properties| {
        let schema = json!({
            "type": "object",
            "properties": properties,
            "required": ["id"],
            "additionalProperties": true,
        });
        (name, schema)
    };
    let (string, integer) = (json!({ "type": "string" }), json!({ "type": "integer" }));

    let mut definitions = Map::from_iter([object("Author".into(), json!({ "id": string }))]);
    for number in numbers {
        let query = json!({ "id": string, "cursor": nullable(&string), "limit": integer });
        let mut note = json!({
            "id": string,
            "title": nullable(&string),
            "tags": { "type": "array", "items": string },
            "author": reference("Author".to_owned()),
            "query": reference(format!("Query{number}")),
        });
        if number % 3 < age {
            note["revision"] = integer.clone();
        }
        definitions.extend([
            object(format!("Query{number}"), query),
            object(format!("Note{number}"), note),
        ]);
    }
    definitions
}
