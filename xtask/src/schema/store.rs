//! `schema/contract/`: the union of all releases as JSON Schema, marked so that each release can be
//! taken out again. `schema/README.md` describes the format.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use semver::Version;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::published::Bundle;
use super::ranges::Ranges;
use super::release::{
    Contract, Definition, History, Release, Signature, Union, by_name, distinct, properties,
    versions,
};
use super::shape::type_name;
use crate::model::Model;
use crate::tree::{Tree, list_files, read_json};

const DIR: &str = "schema/contract";

const RELEASES: &str = "x-releases";
const REQUIRED_IN: &str = "x-required-in";

/// One form of a method or of an item's payload, with the releases that have that form.
#[derive(Serialize, Deserialize)]
struct Form<T> {
    releases: Ranges,
    #[serde(flatten)]
    content: T,
}

/// The forms of each method or kind of item, by its name.
type Forms<T> = BTreeMap<String, Vec<Form<T>>>;

#[derive(Serialize, Deserialize)]
struct Payload {
    payload: String,
}

pub(crate) fn load(root: &Path) -> Result<Contract> {
    if list_files(root, DIR)?.is_empty() {
        return Ok(Contract::new());
    }
    load_from(&root.join(DIR)).with_context(|| {
        format!("{DIR} is damaged. Restore it from Git: only `cargo xtask` should write to it")
    })
}

fn load_from(dir: &Path) -> Result<Contract> {
    let hashes: BTreeMap<Version, String> = read_json(&dir.join("releases.json"))?;
    let methods: Forms<Signature> = read_json(&dir.join("methods.json"))?;
    let payloads: Forms<Payload> = read_json(&dir.join("items.json"))?;

    let mut contract = Contract::new();
    for (version, sha256) in hashes {
        let mut release = Release {
            sha256,
            ..Release::default()
        };
        for (kind, Payload { payload }) in select_forms(&payloads, &version) {
            let name = type_name(&payload.as_str().into())?;
            release.item_payloads.insert(kind.clone(), name);
        }
        for (name, signature) in select_forms(&methods, &version) {
            let mut signature = signature.clone();
            for target in signature.types_mut() {
                *target = type_name(&target.as_str().into())?;
            }
            release.methods.insert(name.clone(), signature);
        }
        contract.insert(version, release);
    }
    for file in list_files(dir, "types")? {
        if file.ends_with(".json") {
            for (name, schema) in read_json::<Bundle>(&dir.join(file))?.definitions {
                load_type(&name, &schema, &mut contract)?;
            }
        }
    }
    for release in contract.values() {
        super::published::check_references(release)?;
    }
    Ok(contract)
}

fn select_forms<'a, T>(
    forms: &'a Forms<T>,
    version: &'a Version,
) -> impl Iterator<Item = (&'a String, &'a T)> {
    forms.iter().filter_map(|(name, forms)| {
        let form = forms.iter().find(|it| it.releases.contains(version))?;
        Some((name, &form.content))
    })
}

/// Adds a type to each release that has it. It is parsed only at the releases where it changes.
fn load_type(name: &str, schema: &Value, contract: &mut Contract) -> Result<()> {
    let mut bounds = BTreeSet::new();
    collect_bounds(schema, &mut bounds).with_context(|| format!("in `{name}`"))?;
    let (mut definition, mut notes) = (None, Vec::new());
    for (version, release) in contract {
        if bounds.contains(version) {
            let schema = type_in_release(schema, version);
            definition = schema.map(|it| Definition::parse(name, &it, &mut notes));
        }
        if let Some(definition) = &definition {
            release.types.insert(name.to_owned(), definition.clone());
        }
    }
    ensure!(notes.is_empty(), "{}", notes.join("; "));
    Ok(())
}

fn collect_bounds(schema: &Value, bounds: &mut BTreeSet<Version>) -> Result<()> {
    for ranges in [RELEASES, REQUIRED_IN].iter().flat_map(|it| schema.get(it)) {
        bounds.extend(Ranges::deserialize(ranges)?.into_bounds());
    }
    let choices = schema["anyOf"].as_array().into_iter().flatten();
    let properties = schema["properties"].as_object().into_iter();
    let mut children = choices.chain(properties.flat_map(Map::values));
    children.try_for_each(|child| collect_bounds(child, bounds))
}

fn includes_release(ranges: &Value, version: &Version) -> bool {
    Ranges::deserialize(ranges).is_ok_and(|it| it.contains(version))
}

/// The schema, or that one of its alternatives, that belongs to a release.
fn in_release<'a>(schema: &'a Value, version: &Version) -> Option<&'a Value> {
    if (schema.get(RELEASES)).is_some_and(|it| !includes_release(it, version)) {
        return None;
    }
    match schema["anyOf"].as_array() {
        Some(choices) if choices.iter().all(|it| it.get(RELEASES).is_some()) => {
            choices.iter().find_map(|it| in_release(it, version))
        }
        _ => Some(schema),
    }
}

fn type_in_release(schema: &Value, version: &Version) -> Option<Value> {
    let mut schema = in_release(schema, version)?.clone();
    if let Some(merged) = schema["properties"].as_object() {
        let mut required = Vec::new();
        let mut properties = Map::new();
        for (name, merged) in merged {
            if let Some(property) = in_release(merged, version) {
                properties.insert(name.clone(), property.clone());
            }
            let name = json!(name);
            let always_required = schema["required"].as_array();
            if always_required.is_some_and(|it| it.contains(&name))
                || includes_release(&merged[REQUIRED_IN], version)
            {
                required.push(name);
            }
        }
        schema["properties"] = properties.into();
        schema["required"] = required.into();
    }
    Some(schema)
}

/// `model` says which domain's file each type goes in.
pub(crate) fn render(contract: &Contract, model: &Model) -> Tree {
    let pointer = |name: &str| format!("{}.json#/$defs/{name}", model.domain_of(name).name);
    let from_top = |name: &str| format!("types/{}", pointer(name));
    let mut tree = Tree {
        owned_dirs: vec![DIR],
        ..Tree::default()
    };
    let mut add = |path: &str, json: Value, depth| {
        let text = layout(&json, depth, "") + "\n";
        tree.files.insert(format!("{DIR}/{path}"), text);
    };

    let all = &model.releases;
    // Written by hand, because a JSON map would sort 0.10.0 before 0.9.0.
    let hashes =
        (contract.iter()).map(|(version, it)| format!("  \"{version}\": {}", json!(it.sha256)));
    let hashes = format!("{{\n{}\n}}\n", Vec::from_iter(hashes).join(",\n"));

    let payloads = by_name(contract.iter().map(|(v, it)| (v, &it.item_payloads)));
    let payloads = group_forms(all, payloads, |name| Payload {
        payload: from_top(name),
    });
    add("items.json", json!(payloads), 1);

    let methods = by_name(contract.iter().map(|(v, it)| (v, &it.methods)));
    let methods = group_forms(all, methods, |signature| {
        let mut signature = signature.clone();
        signature.types_mut().for_each(|it| *it = from_top(it));
        signature
    });
    add("methods.json", json!(methods), 3);

    let mut files = BTreeMap::<&str, Map<String, Value>>::new();
    for (name, history) in by_name(contract.iter().map(|(v, it)| (v, &it.types))) {
        let file = files.entry(&model.domain_of(name).name).or_default();
        file.insert(name.to_owned(), type_schema(all, history, &pointer));
    }
    for (domain, definitions) in files {
        let draft = "https://json-schema.org/draft/2020-12/schema";
        let bundle = json!({ "$schema": draft, "$defs": definitions });
        add(&format!("types/{domain}.json"), bundle, 4);
    }
    tree.files.insert(format!("{DIR}/releases.json"), hashes);
    tree
}

fn group_forms<T: PartialEq, U>(
    all: &[Version],
    histories: BTreeMap<&str, History<&T>>,
    convert: impl Fn(&T) -> U,
) -> Forms<U> {
    let to_form = |(content, releases): (&T, Vec<&Version>)| Form {
        releases: Ranges::new(all, releases),
        content: convert(content),
    };
    let group = |history: History<&T>| distinct(history).into_iter().map(to_form).collect();
    let histories = histories.into_iter();
    histories
        .map(|(name, history)| (name.to_owned(), group(history)))
        .collect()
}

fn type_schema(
    all: &[Version],
    history: History<&Definition>,
    pointer: &dyn Fn(&str) -> String,
) -> Value {
    let (objects, others): (Vec<_>, Vec<_>) = history
        .into_iter()
        .partition(|(_, definition)| matches!(definition, Definition::Object(_)));
    let mut choices = Vec::new();
    if !objects.is_empty() {
        choices.push(marked(
            object_schema(all, &objects, pointer),
            Ranges::new(all, &versions(&objects)),
        ));
    }
    for (definition, releases) in distinct(others) {
        let schema = match definition {
            Definition::Union(union) => union_schema(union, pointer),
            Definition::Enum(values) => json!({ "type": "string", "enum": values }),
            Definition::Object(_) | Definition::Any => json!({}),
        };
        choices.push(marked(schema, Ranges::new(all, releases)));
    }
    any_of(choices)
}

fn object_schema(
    all: &[Version],
    history: &[(&Version, &Definition)],
    pointer: &dyn Fn(&str) -> String,
) -> Value {
    let mut schemas = Map::new();
    let mut required = Vec::new();
    for (name, property) in properties(history) {
        let shapes = distinct(property.iter().map(|&(version, it)| (version, &it.shape)));
        let choices = shapes.into_iter().map(|(shape, releases)| {
            let schema = shape.to_json(&|name| json!({ "$ref": pointer(name) }));
            if releases.len() == history.len() {
                schema
            } else {
                marked(schema, Ranges::new(all, releases))
            }
        });
        let mut schema = any_of(choices.collect());

        let requiring: Vec<_> = property.into_iter().filter(|(_, it)| it.required).collect();
        if requiring.len() == history.len() {
            required.push(name);
        } else if !requiring.is_empty() {
            schema[REQUIRED_IN] = json!(Ranges::new(all, &versions(&requiring)));
        }
        schemas.insert(name.to_owned(), schema);
    }
    json!({ "type": "object", "properties": schemas, "required": required })
}

fn union_schema(union: &Union, pointer: &dyn Fn(&str) -> String) -> Value {
    let members = union.members.iter();
    let mapping: BTreeMap<_, _> = members.map(|(tag, name)| (tag, pointer(name))).collect();
    let listed: Vec<_> = mapping.values().map(|it| json!({ "$ref": it })).collect();
    json!({ "oneOf": listed, "discriminator": { "propertyName": union.tag, "mapping": mapping } })
}

fn marked(mut schema: Value, releases: Ranges) -> Value {
    schema[RELEASES] = json!(releases);
    schema
}

fn any_of(choices: Vec<Value>) -> Value {
    match <[Value; 1]>::try_from(choices) {
        Ok([only]) => only,
        Err(choices) => json!({ "anyOf": choices }),
    }
}

/// JSON with sorted keys, broken into lines only `depth` levels down, so that a field is one line
/// of a diff.
fn layout(json: &Value, depth: usize, indent: &str) -> String {
    let inner = format!("{indent}  ");
    let child = |value| layout(value, depth.saturating_sub(1), &inner);
    let (open, parts, close): (_, Vec<_>, _) = match json {
        Value::Array(items) => ('[', items.iter().map(child).collect(), ']'),
        Value::Object(members) => {
            let sorted = BTreeMap::from_iter(members).into_iter();
            let parts = sorted.map(|(key, value)| format!("{}: {}", json!(key), child(value)));
            ('{', parts.collect(), '}')
        }
        scalar => return scalar.to_string(),
    };
    if depth == 0 || parts.is_empty() || json[0].is_string() {
        format!("{open}{}{close}", parts.join(", "))
    } else {
        let lines = parts.join(&format!(",\n{inner}"));
        format!("{open}\n{inner}{lines}\n{indent}{close}")
    }
}
