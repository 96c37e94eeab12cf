//! The server's validator of a tool's `inputSchema`, and of arguments against it.
//!
//! It reads `type`, `properties`, `required`, `items` and, from 0.24.0, `additionalProperties`.
//! A violation is a sentence that begins with its path.

use serde_json::{Map, Value, json};

use crate::release::Rules;

type Validation = Result<(), String>;

fn require(condition: bool, path: &str, violation: &str) -> Validation {
    condition.ok_or_else(|| format!("{path} {violation}"))
}

/// The names in a schema's `type`. One that is not a string reads as empty.
fn list_types(schema: &Value) -> Vec<&str> {
    let names = match &schema["type"] {
        Value::Null if has_any(schema, &["properties", "required"]) => return vec!["object"],
        Value::Null => &[],
        Value::Array(names) => names.as_slice(),
        name => std::slice::from_ref(name),
    };
    names
        .iter()
        .map(|name| name.as_str().unwrap_or_default())
        .collect()
}

fn list_required(schema: &Value) -> impl Iterator<Item = &str> {
    let names = schema["required"].as_array().into_iter().flatten();
    names.map(|name| name.as_str().unwrap_or_default())
}

fn has_any(schema: &Value, keywords: &[&str]) -> bool {
    keywords.iter().any(|keyword| schema.get(keyword).is_some())
}

/// The root schema as the server validates and stores it.
pub(super) fn normalize_schema(schema: &Value, rules: &Rules) -> Value {
    let mut schema = schema.clone();
    if let Some(root) = schema.as_object_mut().filter(|_| rules.completes_schemas) {
        root.entry("type").or_insert(json!("object"));
        complete_node(&mut schema);
    }
    schema
}

/// Adds the keywords that the validator needs. It never reads unions or `$defs`.
fn complete_node(node: &mut Value) {
    if node.is_boolean() {
        *node = json!({});
    }
    if !node.is_object() {
        return;
    }
    if !has_any(node, &["type", "$ref", "anyOf", "oneOf", "allOf"])
        && let Some(name) = infer_type(node)
    {
        node["type"] = json!(name);
    }
    let has_type = |name| !node["type"].is_null() && list_types(node).contains(&name);
    let (is_object, is_array) = (has_type("object"), has_type("array"));
    if is_object && node["properties"].is_null() {
        node["properties"] = json!({});
        if node["additionalProperties"].is_null() {
            node["additionalProperties"] = json!(true);
        }
    }
    if is_array && node["items"].is_null() {
        node["items"] = json!({});
    }
    for (keyword, child) in node.as_object_mut().into_iter().flatten() {
        match (keyword.as_str(), child) {
            ("properties", Value::Object(children)) => {
                children.values_mut().for_each(complete_node)
            }
            ("items", child) | ("additionalProperties", child @ Value::Object(_)) => {
                complete_node(child)
            }
            _ => {}
        }
    }
}

fn infer_type(node: &Value) -> Option<&'static str> {
    const BOUNDS: &[&str] = &[
        "minimum",
        "maximum",
        "exclusiveMinimum",
        "exclusiveMaximum",
        "multipleOf",
    ];
    let is_string_enum = match node.get("const") {
        Some(constant) => constant.is_string(),
        None => node["enum"]
            .as_array()
            .is_some_and(|values| values.iter().all(Value::is_string)),
    };
    if has_any(node, &["properties", "required", "additionalProperties"]) {
        Some("object")
    } else if has_any(node, &["items", "prefixItems"]) {
        Some("array")
    } else if is_string_enum || has_any(node, &["format"]) {
        Some("string")
    } else {
        has_any(node, BOUNDS).then_some("number")
    }
}

/// `schema` has been through [`normalize_schema`].
pub(super) fn check_schema(schema: &Value, rules: &Rules) -> Validation {
    let is_lenient = rules.completes_schemas;
    require(
        !is_lenient || schema["type"] == "object",
        "$",
        "must describe an object",
    )?;
    Validator { is_lenient }.check_schema(schema, "$")
}

/// `schema` is as it was declared, and has passed [`check_schema`].
pub(super) fn check_arguments(schema: &Value, arguments: &Value, rules: &Rules) -> Validation {
    require(arguments.is_object(), "$", "must be an object")?;
    let validator = Validator {
        is_lenient: rules.completes_schemas,
    };
    validator.check_value(&normalize_schema(schema, rules), arguments, "$")
}

/// Checks a value by the rules before 0.24.0, which are the stricter ones.
pub(super) fn check_value(schema: &Value, value: &Value, path: &str) -> Validation {
    Validator { is_lenient: false }.check_value(schema, value, path)
}

struct Validator {
    /// A node needs no `type`, and `additionalProperties` is obeyed.
    is_lenient: bool,
}

impl Validator {
    /// The schema of the members that `properties` does not name, if they are allowed.
    fn find_additional_schema<'a>(&self, schema: &'a Value) -> Option<&'a Value> {
        let additional = &schema["additionalProperties"];
        (self.is_lenient && (additional.is_object() || additional == true)).then_some(additional)
    }

    fn check_schema(&self, schema: &Value, path: &str) -> Validation {
        require(schema.is_object(), path, "must be an object")?;
        let types = list_types(schema);
        let has_valid_type = if schema["type"].is_null() {
            self.is_lenient
        } else {
            !types.is_empty()
        };
        require(has_valid_type, path, "has no 'type'")?;
        types.into_iter().try_for_each(|name| match name {
            "object" => self.check_object_schema(schema, path),
            "array" => {
                require(!schema["items"].is_null(), path, "has no 'items'")?;
                self.check_schema(&schema["items"], &format!("{path}.items"))
            }
            "string" | "number" | "integer" | "boolean" | "null" => Ok(()),
            _ => Err(format!("{path} has the unsupported type '{name}'")),
        })
    }

    fn check_object_schema(&self, schema: &Value, path: &str) -> Validation {
        let properties = schema["properties"].as_object();
        let is_map = properties.is_some() || schema["properties"].is_null();
        require(is_map, path, "has 'properties' that are not an object")?;
        let is_list = matches!(schema["required"], Value::Null | Value::Array(_));
        require(is_list, path, "has a 'required' that is not an array")?;
        let is_open = self.find_additional_schema(schema).is_some();
        for name in list_required(schema) {
            let is_known = is_open || properties.is_none_or(|it| it.contains_key(name));
            require(
                is_known && !name.trim().is_empty(),
                path,
                &format!("requires the unknown '{name}'"),
            )?;
        }
        for (name, property) in properties.into_iter().flatten() {
            self.check_schema(property, &format!("{path}.properties.{name}"))?;
        }
        Ok(())
    }

    fn check_value(&self, schema: &Value, value: &Value, path: &str) -> Validation {
        let types = list_types(schema);
        if types.is_empty() && self.is_lenient {
            return Ok(());
        }
        if !types.iter().any(|name| has_type(value, name)) {
            return Err(format!("{path} must be of type {}", types.join(" or ")));
        }
        match value {
            Value::Array(items) => (items.iter().enumerate()).try_for_each(|(index, item)| {
                self.check_value(&schema["items"], item, &format!("{path}[{index}]"))
            }),
            Value::Object(members) => self.check_members(schema, members, path),
            _ => Ok(()),
        }
    }

    fn check_members(
        &self,
        schema: &Value,
        members: &Map<String, Value>,
        path: &str,
    ) -> Validation {
        if let Some(name) = list_required(schema).find(|name| !members.contains_key(*name)) {
            return Err(format!("{path}.{name} is required"));
        }
        let Some(properties) = schema["properties"].as_object() else {
            return Ok(());
        };
        members.iter().try_for_each(|(name, member)| {
            let path = format!("{path}.{name}");
            match properties.get(name).or(self.find_additional_schema(schema)) {
                Some(property) => self.check_value(property, member, &path),
                None => Err(format!("{path} is not declared")),
            }
        })
    }
}

/// The range of .NET's `decimal`, through which a number with a point may pass as an integer.
const MAX_DECIMAL: f64 = 7.9e28;

fn has_type(value: &Value, name: &str) -> bool {
    match (name, value) {
        ("integer", Value::Number(number)) => number
            .as_f64()
            .is_some_and(|it| it.fract() == 0.0 && it.abs() < MAX_DECIMAL),
        ("object", Value::Object(_))
        | ("array", Value::Array(_))
        | ("string", Value::String(_))
        | ("number", Value::Number(_))
        | ("boolean", Value::Bool(_))
        | ("null", Value::Null) => true,
        _ => false,
    }
}
