//! Reads a JSON Schema into a [`Shape`].

use std::collections::BTreeSet;

use indexmap::IndexSet;
use serde_json::{Map, Value, json};

use super::{
    error::{MAX_DEPTH, Result, SchemaError},
    intersect::intersect,
    json::{get_type_name, has_type, resolve_reference},
    shape::{Definitions, Kind, Notes, Object, Scalar, Shape},
    subset::SubsetWriter,
    variants,
};

type Keywords = Map<String, Value>;

/// The limits on a schema with its references expanded, so a type counts once for each use.
const MAX_NODES: usize = 20_000;
const MAX_BYTES: usize = 4 << 20;
/// Bounds the recursion. One level of the arguments can take a field, an `anyOf` and a `$ref`.
const MAX_NESTING: usize = 3 * MAX_DEPTH;

/// Keywords that are part of the shape, or have no meaning once references are expanded.
const INTERPRETED: &[&str] = &[
    "$defs",
    "$id",
    "$ref",
    "$schema",
    "additionalProperties",
    "allOf",
    "anyOf",
    "const",
    "definitions",
    "description",
    "discriminator",
    "enum",
    "items",
    "nullable",
    "oneOf",
    "patternProperties",
    "prefixItems",
    "properties",
    "propertyNames",
    "required",
    "type",
    "unevaluatedProperties",
];

pub(super) fn read(document: &Value) -> Result<(Shape, Definitions)> {
    let mut reader = Reader {
        document,
        open: Vec::new(),
        recursive: BTreeSet::new(),
        definitions: Definitions::new(),
        node_count: 0,
        byte_count: 0,
        depth: 0,
    };
    let mut root = reader.read_reference("#", "$")?;
    let mut definitions = reader.definitions;
    for (target, shape) in &definitions {
        let mut chain = std::iter::successors(Some(shape), |shape| match &shape.kind {
            Kind::Recursive(next) => definitions.get(next),
            _ => None,
        });
        if chain.nth(definitions.len()).is_some() {
            let problem = "refers only to itself; give it a type";
            return Err(SchemaError::new(&format_path(target), problem));
        }
    }
    let shapes = definitions.values_mut().chain([&mut root]);
    shapes.for_each(Shape::relax_nullable_fields);
    Ok((root, definitions))
}

struct Reader<'a> {
    document: &'a Value,
    /// The references that are being read.
    open: Vec<String>,
    /// The references that occur inside their own target.
    recursive: BTreeSet<String>,
    definitions: Definitions,
    node_count: usize,
    byte_count: usize,
    depth: usize,
}

impl Reader<'_> {
    /// Reads the target of a `$ref` in place, unless it is recursive.
    fn read_reference(&mut self, target: &str, path: &str) -> Result<Shape> {
        if self.open.iter().any(|open| open == target) {
            self.recursive.insert(target.to_owned());
        } else if !self.recursive.contains(target) {
            self.open.push(target.to_owned());
            let shape = self.expand(target, path)?;
            self.open.pop();
            if !self.recursive.contains(target) {
                return Ok(shape);
            }
            self.definitions.insert(target.to_owned(), shape);
        }
        Ok(Shape::new(Kind::Recursive(target.to_owned())))
    }

    fn expand(&mut self, target: &str, path: &str) -> Result<Shape> {
        let node = resolve_reference(self.document, target).ok_or_else(|| {
            let problem = format!("refers to `{target}`, which is missing; add it under `$defs`");
            SchemaError::new(path, problem)
        })?;
        self.read_node(node, None, &format_path(target))
    }

    /// `implied` is the `type` of the schema that has this one as an alternative.
    fn read_node(&mut self, node: &Value, implied: Option<&Value>, path: &str) -> Result<Shape> {
        self.count_node(node)?;
        self.descend(path, |reader| match node {
            Value::Object(node) => reader.read_composition(node, implied, path),
            Value::Bool(true) => reader.read_composition(&Map::new(), implied, path),
            Value::Bool(false) => Ok(Shape::never()),
            _ => Err(SchemaError::new(
                path,
                r#"is not a schema; write one such as {"type": "string"}"#,
            )),
        })
    }

    fn count_node(&mut self, node: &Value) -> Result<()> {
        self.node_count += 1;
        self.byte_count += node.as_object().map_or(0, measure_own_keywords);
        let limit = match self {
            Self { node_count, .. } if *node_count > MAX_NODES => format!("{MAX_NODES} parts"),
            Self { byte_count, .. } if *byte_count > MAX_BYTES => {
                format!("{} MiB", MAX_BYTES >> 20)
            }
            _ => return Ok(()),
        };
        let problem = format!("has more than {limit} with its references expanded; split the tool");
        Err(SchemaError::new("$", problem))
    }

    fn descend(
        &mut self,
        path: &str,
        read: impl FnOnce(&mut Self) -> Result<Shape>,
    ) -> Result<Shape> {
        if self.depth == MAX_NESTING {
            return Err(SchemaError::too_deep(path));
        }
        self.depth += 1;
        let shape = read(self);
        self.depth -= 1;
        shape
    }

    /// A schema's own keywords, together with the schemas that it includes.
    fn read_composition(
        &mut self,
        node: &Keywords,
        implied: Option<&Value>,
        path: &str,
    ) -> Result<Shape> {
        let declared = node.get("type").or(implied);
        let mut shape = self.read_own_keywords(node, declared, path)?;
        if let Some(target) = read_keyword(node, "$ref", Value::as_str, "a string", path)? {
            let included = self.read_reference(target, path)?;
            shape = self.intersect(shape, included, path)?;
        }
        for name in ["allOf", "anyOf", "oneOf"] {
            let Some(list) = read_keyword(node, name, Value::as_array, "a list of schemas", path)?
            else {
                continue;
            };
            let mut parts = self.read_list(list, declared, &format!("{path}.{name}"))?;
            if name != "allOf" {
                parts = vec![variants::merge(parts)];
            }
            for part in parts {
                shape = self.intersect(shape, part, path)?;
            }
        }
        if node.get("nullable") == Some(&Value::Bool(true)) {
            shape = Shape::union([shape, Shape::new(Kind::Null)]);
        }
        let description = read_keyword(node, "description", Value::as_str, "a string", path)?;
        Ok(shape.with_notes(description.map(str::to_owned)))
    }

    fn read_list(
        &mut self,
        list: &[Value],
        implied: Option<&Value>,
        path: &str,
    ) -> Result<Vec<Shape>> {
        let read = |(index, node)| self.read_node(node, implied, &format!("{path}[{index}]"));
        list.iter().enumerate().map(read).collect()
    }

    fn read_own_keywords(
        &mut self,
        node: &Keywords,
        declared: Option<&Value>,
        path: &str,
    ) -> Result<Shape> {
        let values = read_keyword(node, "enum", Value::as_array, "a list of values", path)?;
        let values = node
            .get("const")
            .map(std::slice::from_ref)
            .or(values.map(Vec::as_slice));
        let has = |names: &[&str]| names.iter().any(|name| node.contains_key(*name));
        let types: IndexSet<_> = match (declared, values) {
            (Some(Value::Array(names)), _) => names.iter().map(Value::as_str).collect(),
            (Some(name), _) => [name.as_str()].into(),
            (None, Some(values)) => values.iter().map(|it| Some(get_type_name(it))).collect(),
            _ if has(&["properties", "required", "additionalProperties"]) => {
                [Some("object")].into()
            }
            _ if has(&["items", "prefixItems"]) => [Some("array")].into(),
            _ => {
                return Ok(Shape {
                    keywords: copy_uninterpreted(node),
                    ..Shape::new(Kind::Any)
                });
            }
        };

        let mut shapes = Vec::new();
        for name in types.into_iter().map(Option::unwrap_or_default) {
            let mut keywords = copy_uninterpreted(node);
            let allowed = values.into_iter().flatten().filter(|it| has_type(it, name));
            let allowed: Vec<_> = allowed.cloned().collect();
            let kind = match (name, Scalar::ALL.into_iter().find(|it| it.name() == name)) {
                (_, Some(scalar)) => {
                    let choices = allowed.iter().map(|it| (it.clone(), Notes::new()));
                    Kind::Scalar(scalar, choices.collect())
                }
                ("null", _) => Kind::Null,
                ("array", _) => self.read_array(node, &mut keywords, path)?,
                ("object", _) => self.read_object(node, &mut keywords, path)?,
                _ => {
                    let problem = "must be `object`, `array`, `string`, `number`, `integer`, \
                                   `boolean`, `null`, or a list of these";
                    return Err(SchemaError::new(&format!("{path}.type"), problem));
                }
            };
            if values.is_none() || !allowed.is_empty() {
                if values.is_some() && matches!(kind, Kind::Array(_) | Kind::Object(_)) {
                    keywords.insert("enum".into(), allowed.into());
                }
                shapes.push(Shape {
                    keywords,
                    ..Shape::new(kind)
                });
            }
        }
        Ok(Shape::union(shapes))
    }

    fn read_array(&mut self, node: &Keywords, keywords: &mut Keywords, path: &str) -> Result<Kind> {
        // Before draft 2020-12, a tuple was a list under `items`.
        let name = if node.contains_key("prefixItems") {
            "prefixItems"
        } else {
            "items"
        };
        let path = format!("{path}.{name}");
        let items = match node.get(name) {
            Some(Value::Array(list)) => self.read_list(list, None, &path)?,
            Some(items) => vec![self.read_node(items, None, &path)?],
            None => Vec::new(),
        };
        if items.iter().all(|item| *item == items[0]) {
            let item = items.into_iter().next().unwrap_or(Shape::new(Kind::Any));
            return Ok(Kind::Array(Box::new(item)));
        }
        keywords.remove("maxItems");
        let length = keywords.remove("minItems").and_then(|it| it.as_u64());
        let indexes = || (0_u64..).map(|index| index.to_string());
        let required = indexes().zip(0..length.unwrap_or(0)).take(items.len());
        Ok(Kind::Tuple(Box::new(Object {
            required: required.map(|(name, _)| name).collect(),
            fields: indexes().zip(items).collect(),
            ..Object::default()
        })))
    }

    fn read_object(
        &mut self,
        node: &Keywords,
        keywords: &mut Keywords,
        path: &str,
    ) -> Result<Kind> {
        let names = |list: &Value| {
            let name =
                |it: &Value| Some(it.as_str().filter(|it| !it.trim().is_empty())?.to_owned());
            list.as_array()?
                .iter()
                .map(name)
                .collect::<Option<IndexSet<_>>>()
        };
        let expected = "a list of names, on the object that has those properties";
        let mut object = Box::<Object>::default();
        object.required =
            read_keyword(node, "required", names, expected, path)?.unwrap_or_default();

        let expected = "an object of schemas";
        let properties = read_keyword(node, "properties", Value::as_object, expected, path)?;
        for (name, schema) in properties.into_iter().flatten() {
            let mut shape = self.read_node(schema, None, &format!("{path}.properties.{name}"))?;
            if !object.required.contains(name) && (shape.remove_null() || shape.kind == Kind::Any) {
                object.nullable.insert(name.clone());
            }
            object.fields.insert(name.clone(), shape);
        }
        if properties.is_some_and(Map::is_empty) {
            keywords.insert("properties".into(), json!({}));
        }

        let mut rest = Vec::new();
        for name in ["additionalProperties", "unevaluatedProperties"] {
            match node.get(name) {
                Some(Value::Bool(false)) => {
                    _ = keywords.insert("additionalProperties".into(), false.into())
                }
                Some(schema) => {
                    rest.push(self.read_node(schema, None, &format!("{path}.{name}"))?)
                }
                None => {}
            }
        }
        let patterns = read_keyword(node, "patternProperties", Value::as_object, expected, path)?;
        if let Some(patterns) = patterns.filter(|_| rest.is_empty()) {
            let pattern = Vec::from_iter(patterns.keys().map(String::as_str)).join("|");
            keywords.insert("propertyNames".into(), json!({ "pattern": pattern }));
        }
        for (pattern, schema) in patterns.into_iter().flatten() {
            rest.push(self.read_node(
                schema,
                None,
                &format!("{path}.patternProperties.{pattern}"),
            )?);
        }
        if let Some(schema) = node.get("propertyNames") {
            let path = format!("{path}.propertyNames");
            let names = self.read_node(schema, Some(&json!("string")), &path)?;
            if let Kind::Scalar(..) = names.kind {
                let names = SubsetWriter::new(&Definitions::new()).write(&names, &path)?;
                keywords.insert("propertyNames".into(), names);
            }
        }
        object.rest = (!rest.is_empty()).then(|| Shape::union(rest));
        Ok(Kind::Object(object))
    }

    fn intersect(&mut self, left: Shape, right: Shape, path: &str) -> Result<Shape> {
        intersect(left, right, &mut |target, shape| {
            self.descend(path, |reader| {
                let expanded = reader.expand(target, path)?;
                reader.intersect(shape, expanded, path)
            })
        })
    }
}

/// Reads the optional keyword `name`. The error says that it must be `expected`.
fn read_keyword<'a, T>(
    node: &'a Keywords,
    name: &str,
    read: impl FnOnce(&'a Value) -> Option<T>,
    expected: &str,
    path: &str,
) -> Result<Option<T>> {
    let malformed = || SchemaError::new(&format!("{path}.{name}"), format!("must be {expected}"));
    let value = node.get(name).filter(|value| !value.is_null());
    value
        .map(|value| read(value).ok_or_else(malformed))
        .transpose()
}

fn copy_uninterpreted(node: &Keywords) -> Keywords {
    let kept = node
        .iter()
        .filter(|(name, _)| !INTERPRETED.contains(&name.as_str()));
    kept.map(|(name, value)| (name.clone(), value.clone()))
        .collect()
}

/// The size in bytes of the JSON of `node`, without the schemas that are read as separate nodes.
fn measure_own_keywords(node: &Keywords) -> usize {
    let measure = |(name, value): (&String, &Value)| match (name.as_str(), value) {
        ("properties" | "patternProperties", Value::Object(schemas)) => {
            schemas.keys().map(String::len).sum()
        }
        ("const" | "description" | "enum" | "required" | "type", _) => value.to_string().len(),
        _ if INTERPRETED.contains(&name.as_str()) => 0,
        _ => name.len() + value.to_string().len(),
    };
    node.iter().map(measure).sum()
}

fn format_path(target: &str) -> String {
    target.replacen('#', "$", 1).replace('/', ".")
}
