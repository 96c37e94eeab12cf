//! Reads a release's contract from `schema/`, and from the files that DotCraft publishes.

use std::{
    collections::HashMap,
    env, fs,
    path::Path,
    sync::{LazyLock, Mutex},
};

use serde_json::{Map, Value};

use super::contract::{Call, Contract, ParsedContract, Signature, type_name, visit};

/// The stored contract, and then the published one if `DOTCRAFT_CONTRACTS` is set.
pub(super) fn contracts(release: &str) -> &'static [Contract] {
    static CACHE: LazyLock<Mutex<HashMap<String, &[Contract]>>> = LazyLock::new(Mutex::default);
    let mut cache = CACHE.lock().unwrap();
    cache.entry(release.to_owned()).or_insert_with(|| {
        let stored = Contract::new(format!("our {release}"), read_stored(release));
        let published = env::var_os("DOTCRAFT_CONTRACTS").map(|directory| {
            let parsed = read_published(&Path::new(&directory).join(release));
            Contract::new(format!("the published {release}"), parsed)
        });
        Vec::from_iter([stored].into_iter().chain(published)).leak()
    })
}

/// Whether `ranges`, such as `0.5.9..0.10.3, 0.12.0..`, includes `release`.
fn includes_release(ranges: &str, release: &str) -> bool {
    let parse = |version: &str| -> Vec<u32> {
        version
            .split(['.', '-'])
            .map_while(|it| it.parse().ok())
            .collect()
    };
    ranges.split(", ").any(|range| {
        let (start, end) = range.split_once("..").unwrap();
        parse(start) <= parse(release) && (end.is_empty() || parse(release) < parse(end))
    })
}

fn read_stored(release: &str) -> ParsedContract {
    // Embedded, so that the suite's binary runs without the repository.
    let mut stored: Value =
        serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/contract.json"))).unwrap();
    let lists = |ranges: &Value| {
        ranges
            .as_str()
            .is_some_and(|it| includes_release(it, release))
    };
    let is_present = |schema: &Value| schema.get("x-releases").is_none_or(lists);

    let mut types = Map::new();
    for file in stored["types"].as_array_mut().unwrap() {
        types.append(file["$defs"].as_object_mut().unwrap());
    }
    types.retain(|_, schema| is_present(schema));
    let mut narrow = |schema: &mut Map<String, Value>| {
        if let Some(Value::Array(choices)) = schema.get_mut("anyOf") {
            choices.retain(is_present);
        }
        if let Some(Value::Object(fields)) = schema.get_mut("properties") {
            fields.retain(|_, field| is_present(field));
            let required = fields.iter().filter(|(_, it)| lists(&it["x-required-in"]));
            let mut required: Vec<Value> = required.map(|(name, _)| name.clone().into()).collect();
            let always = schema.entry("required").or_insert(Value::Array(Vec::new()));
            always.as_array_mut().unwrap().append(&mut required);
        }
    };
    types.values_mut().for_each(|it| visit(it, &mut narrow));

    let methods = stored["methods"].take();
    let methods = methods
        .as_object()
        .unwrap()
        .iter()
        .flat_map(|(name, forms)| {
            let forms = forms.as_array().unwrap().iter();
            forms
                .filter(|form| lists(&form["releases"]))
                .map(|form| method(name, form, "params", "result"))
        });
    let items = stored["items"].take();
    let payloads = items
        .as_object()
        .unwrap()
        .iter()
        .filter_map(|(kind, forms)| {
            let form = forms.as_array()?.iter().find(|it| lists(&it["releases"]))?;
            Some((kind.clone(), type_name(&form["payload"])))
        });
    ParsedContract {
        methods: methods.collect(),
        types,
        payloads: payloads.collect(),
    }
}

fn read_published(root: &Path) -> ParsedContract {
    let manifest = read(&root.join("appserver.manifest.json"));
    let types = read(&root.join("schemas/appserver.schema.json"))["$defs"].take();
    let rows = |table: &str| manifest[table].as_array().unwrap().iter();

    let methods = rows("methods").map(|row| {
        method(
            row["name"].as_str().unwrap(),
            row,
            "paramsType",
            "resultType",
        )
    });
    let payloads = rows("itemPayloads").map(|row| {
        (
            row["kind"].as_str().unwrap().to_owned(),
            type_name(&row["type"]),
        )
    });
    ParsedContract {
        methods: methods.collect(),
        types: serde_json::from_value(types).unwrap(),
        payloads: payloads.collect(),
    }
}

fn method(name: &str, row: &Value, params: &str, result: &str) -> (Call, Signature) {
    let call = Call {
        method: name.to_owned(),
        is_request: row["kind"] == "request",
        by_client: row["direction"] == "clientToServer",
    };
    let signature = Signature {
        params: type_name(&row[params]),
        result: row.get(result).map(type_name),
    };
    (call, signature)
}

fn read(path: &Path) -> Value {
    let bytes = fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    serde_json::from_slice(&bytes).unwrap()
}
