//! Writes a [`Shape`] in the subset of JSON Schema that every release accepts.
//!
//! In that subset each value has one type, or one type and `null`; an array has one schema for
//! all its items; an object with `properties` has no other members; and there are no references.
//! Other values are encoded, and [`restore`](super::restore) decodes them.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::{
    error::{MAX_DEPTH, Result, SchemaError},
    json::has_type,
    shape::{Definitions, Kind, Notes, Object, Shape, format_choice, format_names, join_notes},
};

/// The keyword and value that mark a string as JSON text.
pub(super) const MEDIA_TYPE: &str = "contentMediaType";
pub(super) const JSON: &str = "application/json";

pub(super) struct SubsetWriter<'a> {
    definitions: &'a Definitions,
    /// The path at which each recursive type was expanded. Its other uses refer to that path.
    expanded: BTreeMap<String, String>,
    depth: usize,
}

impl<'a> SubsetWriter<'a> {
    pub(super) fn new(definitions: &'a Definitions) -> Self {
        Self {
            definitions,
            expanded: BTreeMap::new(),
            depth: 0,
        }
    }

    /// Records that `shape`, if it is recursive, is expanded at the root.
    pub(super) fn set_root(&mut self, shape: &Shape) {
        if let Kind::Recursive(target) = &shape.kind {
            self.expanded.insert(target.clone(), "$".to_owned());
        }
    }

    /// `path` is the location of the value in the arguments, such as `$.stops[].city`.
    pub(super) fn write(&mut self, shape: &Shape, path: &str) -> Result<Value> {
        if self.depth == MAX_DEPTH {
            return Err(SchemaError::too_deep(path));
        }
        self.depth += 1;
        let node = self.write_node(shape, path);
        self.depth -= 1;
        node
    }

    fn write_node(&mut self, shape: &Shape, path: &str) -> Result<Value> {
        let mut node = shape.keywords.clone();
        let mut notes = shape.notes.clone();
        let type_name = match &shape.kind {
            Kind::Any => {
                notes.insert("Any JSON value, written as JSON text in this string.".to_owned());
                node = Map::from_iter([(MEDIA_TYPE.to_owned(), JSON.into())]);
                "string"
            }
            Kind::Null => {
                node = Map::from_iter([("enum".to_owned(), json!([true]))]);
                "boolean"
            }
            Kind::Scalar(scalar, choices) => {
                if !choices.is_empty() {
                    node.insert("enum".into(), choices.keys().cloned().collect());
                }
                let described = choices.iter().filter(|(_, notes)| !notes.is_empty());
                notes.extend(described.map(format_choice));
                scalar.name()
            }
            Kind::Array(items) => {
                node.insert("items".into(), self.write(items, &format!("{path}[]"))?);
                "array"
            }
            Kind::Tuple(object) | Kind::Object(object) => {
                self.write_object(object, &mut node, path)?;
                "object"
            }
            Kind::Either(members) if members.is_empty() => {
                let problem = "allows no value; give it a type or at least one variant";
                return Err(SchemaError::new(path, problem));
            }
            Kind::Either(members) => {
                let labels = format_names(members.iter().map(Shape::label));
                notes.insert(format!("Give exactly one of {labels}."));
                let members = members.iter().map(|member| (member.label(), member));
                let properties = self.write_properties(members, path)?;
                node.insert("properties".into(), properties.into());
                "object"
            }
            Kind::Recursive(target) if !self.expanded.contains_key(target) => {
                self.expanded.insert(target.clone(), path.to_owned());
                return self.write(&self.definitions[target].clone().with_notes(notes), path);
            }
            Kind::Recursive(target) => {
                notes.insert(match self.expanded[target].strip_prefix("$.") {
                    Some(first) => format!("Has the same form as `{first}`."),
                    None => "Has the same form as the tool's arguments.".to_owned(),
                });
                if is_text_when_repeated(shape.resolve(self.definitions)) {
                    notes.insert("Write it as JSON text in this string.".to_owned());
                    node = Map::from_iter([(MEDIA_TYPE.to_owned(), JSON.into())]);
                    "string"
                } else {
                    // The server does not check the members of an object without `properties`.
                    "object"
                }
            }
        };
        Ok(finish_node(node, type_name, &notes))
    }

    fn write_object(
        &mut self,
        object: &Object,
        node: &mut Map<String, Value>,
        path: &str,
    ) -> Result<()> {
        let fields = object.fields.iter().map(|(name, it)| (name.as_str(), it));
        let fields = fields.filter(|(name, it)| !it.is_never() || object.required.contains(*name));
        let mut properties = self.write_properties(fields, path)?;
        // Models send `null` for optional fields, which the server rejects without this type.
        for name in &object.nullable {
            if let Some(property) = properties.get_mut(name) {
                property["type"] = json!([property["type"], "null"]);
            }
        }

        if let Some(rest) = &object.rest {
            let values = match rest.kind {
                Kind::Any if rest.notes.is_empty() => true.into(),
                Kind::Any => json!({ "description": join_notes(&rest.notes, "\n") }),
                _ => self.write(rest, &format!("{path}.*"))?,
            };
            node.remove("properties");
            node.remove("additionalProperties");
            match object.rest_name() {
                None => _ = node.insert("additionalProperties".into(), values),
                Some(name) => {
                    let mut map = json!({
                        "type": "object",
                        "description": "Any further members, under names of your choice.",
                        "additionalProperties": values,
                    });
                    if let Some(names) = node.remove("propertyNames") {
                        map["propertyNames"] = names;
                    }
                    properties.insert(name, map);
                }
            }
        }
        if !object.fields.is_empty() || node.contains_key("properties") {
            let mut required = object.required.iter();
            if let Some(name) = required.find(|name| !properties.contains_key(*name)) {
                let problem = format!(
                    "requires `{name}`; add it to `properties` or remove it from `required`"
                );
                return Err(SchemaError::new(path, problem));
            }
            node.insert("properties".into(), properties.into());
        }
        if !object.required.is_empty() {
            node.insert("required".into(), object.required.iter().cloned().collect());
        }
        Ok(())
    }

    fn write_properties<'s>(
        &mut self,
        members: impl Iterator<Item = (&'s str, &'s Shape)>,
        path: &str,
    ) -> Result<Map<String, Value>> {
        let write = |(name, shape): (&str, _)| {
            let property = self.write(shape, &format!("{path}.{name}"))?;
            Ok((name.to_owned(), property))
        };
        members.map(write).collect()
    }
}

fn finish_node(mut node: Map<String, Value>, type_name: &str, notes: &Notes) -> Value {
    // The model would copy a default that the server rejects.
    if node
        .get("default")
        .is_some_and(|it| !has_type(it, type_name))
    {
        node.remove("default");
    }
    if !notes.is_empty() {
        node.insert("description".into(), join_notes(notes, "\n").into());
    }
    node.insert("type".into(), type_name.into());
    node.into()
}

/// Returns true if later uses of the recursive type `definition` are JSON text. An object can omit
/// `properties`, but an array must have `items`.
pub(super) fn is_text_when_repeated(definition: &Shape) -> bool {
    matches!(definition.kind, Kind::Any | Kind::Array(_))
}
