//! Compares a contract's two descriptions of its types: the manifest's, and the schema bundle's.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::Value;

use super::shape::{Shape, type_name, without_module};

/// The manifest's names for the types that are not named types.
const PRIMITIVES: &[&str] = &["boolean", "date-time", "integer", "number", "string"];

#[derive(Deserialize)]
pub(super) struct ManifestType {
    name: String,
    /// The path of its per-type schema file.
    pub(super) schema: Option<String>,
    #[serde(default)]
    fields: Vec<ManifestField>,
    #[serde(default)]
    variants: Vec<ManifestVariant>,
}

#[derive(Deserialize)]
struct ManifestField {
    name: String,
    r#type: String,
    required: bool,
    nullable: bool,
}

#[derive(Deserialize)]
struct ManifestVariant {
    discriminator: String,
    r#type: String,
}

/// Returns one line for each type, field or variant on which `manifest` and `bundle` disagree.
pub(super) fn find_disagreements(
    manifest: &[ManifestType],
    bundle: &BTreeMap<String, Value>,
) -> Vec<String> {
    let mut found = Vec::new();
    let listed = manifest.iter().map(|it| &it.name);
    compare_names("", listed, bundle.keys(), &mut found);
    for entry in manifest {
        if let Some(schema) = bundle.get(&entry.name) {
            compare_fields(entry, schema, &mut found);
            compare_variants(entry, schema, &mut found);
        }
    }
    found
}

fn compare_names<'a>(
    prefix: &str,
    manifest: impl Iterator<Item = &'a String>,
    bundle: impl Iterator<Item = &'a String>,
    found: &mut Vec<String>,
) {
    let (manifest, bundle) = (BTreeSet::from_iter(manifest), BTreeSet::from_iter(bundle));
    for name in manifest.symmetric_difference(&bundle) {
        let side = match manifest.contains(name) {
            true => "manifest",
            false => "bundle",
        };
        found.push(format!("`{prefix}{name}` is only in the {side}"));
    }
}

fn compare_fields(entry: &ManifestType, schema: &Value, found: &mut Vec<String>) {
    let (owner, properties) = (&entry.name, &schema["properties"]);
    let listed = entry.fields.iter().map(|it| &it.name);
    let defined = properties.as_object().into_iter().flat_map(|it| it.keys());
    compare_names(&format!("{owner}."), listed, defined, found);

    let required = schema["required"].as_array().map_or_default(Vec::as_slice);
    for field in &entry.fields {
        let Some(property) = properties.get(&field.name) else {
            continue;
        };
        let mut compare = |manifest: &str, bundle: &str| {
            if manifest != bundle {
                let name = &field.name;
                found.push(format!(
                    "`{owner}.{name}` is {manifest} in the manifest, but {bundle} in the bundle"
                ));
            }
        };
        let presence = |is_required| if is_required { "required" } else { "optional" };
        let is_required = required.iter().any(|it| *it == *field.name);
        compare(presence(field.required), presence(is_required));

        // A construct that is unknown on either side cannot be compared.
        if let (Some(listed), Ok(defined)) = (parse_type(&field.r#type), Shape::parse(property)) {
            let listed = match field.nullable {
                true => listed.nullable(),
                false => listed,
            };
            let defined = match defined.leaf() {
                Shape::Const(_) => defined.with_leaf(Shape::String),
                _ => defined,
            };
            compare(&listed.to_string(), &defined.to_string());
        }
    }
}

fn compare_variants(entry: &ManifestType, schema: &Value, found: &mut Vec<String>) {
    let listed: BTreeMap<_, _> = (entry.variants.iter())
        .map(|it| (&it.discriminator, Some(without_module(&it.r#type))))
        .collect();
    let mapping = schema["discriminator"]["mapping"].as_object().into_iter();
    let defined: BTreeMap<_, _> = (mapping.flatten())
        .map(|(tag, target)| (tag, type_name(target).ok()))
        .collect();
    if listed != defined {
        found.push(format!("`{}` has different variants in each", entry.name));
    }
}

/// Parses the manifest's notation, such as `array<core.SessionItem>` or `map<string?>`, to a shape
/// that displays like the bundle's.
fn parse_type(notation: &str) -> Option<Shape> {
    if let Some(inner) = notation.strip_suffix('?') {
        parse_type(inner).map(Shape::nullable)
    } else if let Some(item) = notation.strip_circumfix("array<", '>') {
        Some(Shape::Array(Box::new(parse_type(item)?)))
    } else if let Some(value) = notation.strip_circumfix("map<", '>') {
        Some(Shape::Map(Box::new(parse_type(value)?)))
    } else if notation == "json" {
        Some(Shape::Any)
    } else {
        let is_known = notation.contains('.') || PRIMITIVES.contains(&notation);
        is_known.then(|| Shape::Ref(without_module(notation)))
    }
}
