//! Prepares a schema to be declared as it was written, which works from DotCraft 0.24.0.
//!
//! The server and its provider adapters still misread some constructs. A schema that has one is
//! declared in the [subset](super::subset) instead:
//!
//! | Construct | Problem |
//! |---|---|
//! | A union or `$ref` at the root | Providers require an object with `properties`. |
//! | `properties` beside a union or `$ref`; `patternProperties` | The server rejects the other members. |
//! | `items` as a list, or beside `prefixItems` | The server checks every item against `items`. |
//! | `nullable` | The server rejects `null`. |
//! | A `$ref` outside `$defs` | The Anthropic adapter removes its target. |

use std::collections::HashSet;

use serde_json::{Map, Value, json};

use super::{
    error::MAX_DEPTH,
    json::{is_deeper_than, resolve_reference},
};

type Node = Map<String, Value>;

const COMPOSITIONS: [&str; 3] = ["allOf", "anyOf", "oneOf"];
const MAX_JSON_DEPTH: usize = 2 * MAX_DEPTH;
/// Limits the work of copying descriptions, in bytes copied and nodes visited.
const MAX_COPY_COST: usize = 1 << 20;

/// The declaration for `source`, or `None` if it must be declared in the subset.
///
/// `wrapper` is the name of the only argument, and whether that is required, if `source` describes
/// that argument instead of all of them.
pub(super) fn prepare_input(source: &Value, wrapper: Option<(&str, bool)>) -> Option<Value> {
    let mut root = copy_root(source)?;
    if let Some((name, is_required)) = wrapper {
        let definitions = root.remove("$defs").map(|it| ("$defs".to_owned(), it));
        let properties = json!({ name: root });
        root = Node::from_iter(definitions);
        root.insert("properties".into(), properties);
        root.extend(is_required.then(|| ("required".to_owned(), json!([name]))));
    }
    let is_object = *root.entry("type").or_insert("object".into()) == "object";
    if !is_object || !root.contains_key("properties") || root.contains_key("enum") {
        return None;
    }
    let mut adapter = Adapter {
        source,
        is_root_moved: wrapper.is_some(),
        remaining_cost: MAX_COPY_COST,
    };
    adapter.adapt_node(&mut root)?;
    Some(root.into())
}

/// The declaration for the output schema `source`, which the server only shows to the model.
pub(in crate::tools) fn prepare_output(source: &Value) -> Value {
    copy_root(source).unwrap_or_default().into()
}

fn copy_root(source: &Value) -> Option<Node> {
    let root = source.as_object();
    let mut root = root
        .filter(|_| !is_deeper_than(source, MAX_JSON_DEPTH))?
        .clone();
    root.remove("$schema");
    Some(root)
}

/// Each method returns `None` if the schema must be declared in the subset.
struct Adapter<'a> {
    source: &'a Value,
    is_root_moved: bool,
    remaining_cost: usize,
}

impl<'a> Adapter<'a> {
    fn adapt_node(&mut self, node: &mut Node) -> Option<()> {
        if !self.is_supported(node) {
            return None;
        }
        let required = node.get("required").and_then(Value::as_array);
        let required = HashSet::<Value>::from_iter(required.into_iter().flatten().cloned());
        for (keyword, value) in node {
            match (keyword.as_str(), value) {
                ("properties", Value::Object(properties)) => {
                    for (name, property) in properties {
                        self.copy_nested_descriptions(property)?;
                        self.adapt_child(
                            property,
                            !required.contains(&Value::from(name.as_str())),
                        )?;
                    }
                }
                ("$defs", Value::Object(children)) => {
                    let mut children = children.values_mut();
                    children.try_for_each(|child| self.adapt_child(child, false))?;
                }
                ("allOf" | "anyOf" | "oneOf" | "prefixItems", Value::Array(children)) => {
                    let mut children = children.iter_mut();
                    children.try_for_each(|child| self.adapt_child(child, false))?;
                }
                ("items" | "additionalProperties", child) => self.adapt_child(child, false)?,
                _ => {}
            }
        }
        Some(())
    }

    fn adapt_child(&mut self, child: &mut Value, is_optional: bool) -> Option<()> {
        let Value::Object(node) = child else {
            return Some(());
        };
        self.adapt_node(node)?;
        if !is_optional {
            expand_nullable_scalar(node);
        }
        Some(())
    }

    fn is_supported(&self, node: &Node) -> bool {
        let has = |keyword| node.contains_key(keyword);
        let is_supported_target = |target: &str| match target.strip_prefix("#/$defs/") {
            Some(name) => !name.contains('/'),
            None => target == "#" && !self.is_root_moved,
        };
        let is_composed = has("$ref") || COMPOSITIONS.into_iter().any(has);
        let has_tuple_items = |items: &Value| items.is_array() || has("prefixItems");
        let is_misread = has("properties") && is_composed
            || node.get("items").is_some_and(has_tuple_items)
            || ["nullable", "patternProperties", "unevaluatedProperties"]
                .into_iter()
                .any(has);
        !is_misread
            && node
                .get("$ref")
                .and_then(Value::as_str)
                .is_none_or(is_supported_target)
    }

    /// Appends the descriptions of a property's type and variants to its own. Code mode shows the
    /// model only the descriptions of properties.
    fn copy_nested_descriptions(&mut self, property: &mut Value) -> Option<()> {
        let mut lines = Vec::new();
        self.collect_descriptions(property, &mut lines)?;
        if !lines.is_empty() {
            lines.splice(..0, property["description"].as_str().map(str::to_owned));
            property["description"] = lines.join("\n").into();
        }
        Some(())
    }

    fn collect_descriptions<'n>(
        &mut self,
        property: &'n Value,
        lines: &mut Vec<String>,
    ) -> Option<()>
    where
        'a: 'n,
    {
        let (mut pending, mut targets) = (vec![(property, None)], HashSet::new());
        while let Some((node, role)) = pending.pop() {
            let description = node["description"].as_str().zip(role);
            let line = description.map(|(text, role)| format_line(node, text, role));
            let cost = 1 + line.as_ref().map_or(0, String::len);
            self.remaining_cost = self.remaining_cost.checked_sub(cost)?;
            lines.extend(line);

            let target = node["$ref"].as_str().filter(|it| targets.insert(*it));
            let target = target.and_then(|it| resolve_reference(self.source, it));
            let types = target.into_iter().chain(node.get("items"));
            let types = types.chain(node.get("additionalProperties"));
            let lists = COMPOSITIONS.into_iter().chain(["prefixItems"]);
            let variants = lists.filter_map(|it| node[it].as_array()).flatten();
            let variants = variants.map(|it| (it, Some(Role::Variant)));
            pending.extend(types.map(|it| (it, Some(Role::Type))).chain(variants).rev());
        }
        Some(())
    }
}

#[derive(Clone, Copy)]
enum Role {
    Type,
    Variant,
}

fn format_line(node: &Value, description: &str, role: Role) -> String {
    let properties = node["properties"].as_object();
    let tag = || properties?.values().find_map(|it| it.get("const"));
    let only_member = || {
        node["required"]
            .get(0)
            .filter(|_| properties.is_some_and(|it| it.len() == 1))
    };
    match (role, node.get("const").or_else(tag).or_else(only_member)) {
        (Role::Type, _) => description.to_owned(),
        (Role::Variant, Some(name)) => format!("- {name}: {description}"),
        (Role::Variant, None) => format!("- {description}"),
    }
}

/// Rewrites `"type": ["string", "null"]` to an `anyOf`. The server removes `null` from such a list
/// before the model sees it, which loses nothing only if the value can be omitted.
fn expand_nullable_scalar(node: &mut Node) {
    let is_container = |name: &Value| name == "array" || name == "object";
    if let Some(Value::Array(names)) = node.get("type")
        && names.contains(&"null".into())
        && !names.iter().any(is_container)
        && !node.contains_key("anyOf")
        && !node.contains_key("oneOf")
    {
        let alternatives = names.iter().map(|name| json!({ "type": name })).collect();
        node.insert("anyOf".into(), alternatives);
        node.remove("type");
    }
}
