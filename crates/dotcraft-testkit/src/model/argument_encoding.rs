//! Encodes serde's JSON for a value in the form that a model would send for it.
//!
//! Before DotCraft 0.24.0 a schema cannot have unions, tuples or references. The client declares
//! them in other forms, which it explains in descriptions. This module reads those as a model does.

use serde_json::{Map, Value, json};

use super::schema::check_value;

const JSON_TYPES: [&str; 7] = [
    "null", "boolean", "number", "string", "array", "tuple", "object",
];
const SAME_FORM: &str = "Has the same form as ";

/// A value that `schema` has no form for is left unchanged, for the server or the client to reject.
pub(crate) fn encode_arguments(arguments: &Value, schema: &Value) -> Value {
    match arguments {
        Value::Null => json!({}),
        _ => Encoder { root: schema }.encode(arguments, schema),
    }
}

struct Encoder<'a> {
    root: &'a Value,
}

fn get_description(node: &Value) -> &str {
    node["description"].as_str().unwrap_or_default()
}

fn has_type(node: &Value, name: &str) -> bool {
    let list = node["type"].as_array();
    node["type"] == name || list.is_some_and(|names| names.iter().any(|it| it == name))
}

fn has_property(node: &Value, name: &str) -> bool {
    node["properties"].get(name).is_some()
}

fn is_json_text(node: &Value) -> bool {
    node["contentMediaType"] == "application/json"
}

/// Returns true for an object that takes one member, which is named for the type of the value.
fn is_union(node: &Value) -> bool {
    get_description(node).contains("Give exactly one of")
        && JSON_TYPES.iter().any(|name| has_property(node, name))
}

/// Returns true if `node` has a value that stands for `null`.
fn encodes_null(node: &Value) -> bool {
    node["enum"] == json!([true])
        || is_json_text(node)
        || is_union(node) && has_property(node, "null")
}

impl<'a> Encoder<'a> {
    /// The node at which a recursive type was expanded, if `node` refers to one.
    fn find_expansion(&self, node: &Value) -> Option<&'a Value> {
        let (_, reference) = get_description(node).split_once(SAME_FORM)?;
        let path = reference
            .strip_prefix('`')
            .and_then(|it| it.split('`').next());
        let path = path.unwrap_or_default().replace("[]", ".[]");
        let expansion = (path.split_terminator('.')).fold(self.root, |node, step| match step {
            "[]" => &node["items"],
            name => &node["properties"][name],
        });
        // A reference to another reference is not followed, since it could be a cycle.
        (!get_description(expansion).contains(SAME_FORM)).then_some(expansion)
    }

    fn encode(&self, value: &Value, node: &Value) -> Value {
        let encoded = match self.find_expansion(node) {
            Some(expansion) => self.encode(value, expansion),
            None if is_json_text(node) => value.clone(),
            None => self
                .encode_union(value, node)
                .unwrap_or_else(|| self.encode_by_type(value, node)),
        };
        match is_json_text(node) {
            true => encoded.to_string().into(),
            false => encoded,
        }
    }

    /// Encodes `value` as the first member of the union `node` that accepts it.
    fn encode_union(&self, value: &Value, node: &Value) -> Option<Value> {
        let members = node["properties"].as_object().filter(|_| is_union(node))?;
        let type_names: &[&str] = match value {
            Value::Null => &["null"],
            Value::Bool(_) => &["boolean"],
            Value::Number(_) => &["number"],
            // A unit variant is an object if its enum has variants with data.
            Value::String(_) => &["string", "object"],
            Value::Array(_) => &["array", "tuple"],
            Value::Object(_) => &["object"],
        };
        let recursive_types = members.keys().map(String::as_str);
        let recursive_types = recursive_types.filter(|name| !JSON_TYPES.contains(name));
        let names = type_names.iter().copied().chain(recursive_types);
        let candidates = Vec::from_iter(names.filter_map(|name| {
            let member = members.get(name)?;
            let encoded = self.encode(value, member);
            let expansion = self
                .find_expansion(member)
                .filter(|_| !is_json_text(member));
            check_value(expansion.unwrap_or(member), &encoded, "$").ok()?;
            let is_listed = member["enum"]
                .as_array()
                .is_none_or(|all| all.contains(&encoded));
            Some((is_listed, json!({ name: encoded })))
        }));
        let listed = candidates.iter().find(|(is_listed, _)| *is_listed);
        Some(listed.or(candidates.first())?.1.clone())
    }

    fn encode_by_type(&self, value: &Value, node: &Value) -> Value {
        match value {
            Value::Null if node["enum"] == json!([true]) => true.into(),
            Value::String(variant) if has_property(node, variant) => json!({ variant: true }),
            Value::Array(items) if has_property(node, "0") => {
                let indexes = (0..).map(|index: usize| index.to_string());
                self.encode_members(&indexes.zip(items.clone()).collect(), node)
            }
            Value::Array(items) if has_type(node, "array") => {
                let encode = |item| self.encode(item, &node["items"]);
                items.iter().map(encode).collect()
            }
            Value::Object(members) if has_type(node, "object") => {
                self.encode_members(members, node)
            }
            _ => value.clone(),
        }
    }

    fn encode_members(&self, members: &Map<String, Value>, node: &Value) -> Value {
        let (properties, rest) = (&node["properties"], &node["additionalProperties"]);
        let flattened = &properties["other"];
        let has_flattened_map = get_description(flattened).starts_with("Any further members");
        let is_closed = !properties.is_null() && (rest.is_null() || *rest == false);
        let (mut fields, mut map_entries) = (Map::new(), Map::new());
        for (name, value) in members {
            let (target, schema) = match properties.get(name) {
                Some(field) if value.is_null() && !encodes_null(field) => {
                    if field["type"].is_null() || has_type(field, "null") {
                        fields.insert(name.clone(), Value::Null);
                    }
                    continue;
                }
                Some(field) => (&mut fields, field),
                None if has_flattened_map => (&mut map_entries, &flattened["additionalProperties"]),
                // A field of type `()` is not declared.
                None if value.is_null() && is_closed => continue,
                None => (&mut fields, rest),
            };
            target.insert(name.clone(), self.encode(value, schema));
        }
        if !map_entries.is_empty() {
            fields.insert("other".to_owned(), map_entries.into());
        }
        fields.into()
    }
}
