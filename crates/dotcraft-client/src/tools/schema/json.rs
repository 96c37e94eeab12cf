//! Queries on JSON values.

use percent_encoding::percent_decode_str;
use serde_json::Value;

/// Returns true if `value` is of the JSON Schema type `type_name`.
pub(super) fn has_type(value: &Value, type_name: &str) -> bool {
    let actual = get_type_name(value);
    actual == type_name || (actual, type_name) == ("integer", "number")
}

/// The narrowest JSON Schema type of `value`. `2.0` is an integer.
pub(super) fn get_type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.as_f64().is_some_and(|it| it.fract() == 0.0) => "integer",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

/// Returns true if `value` has more than `max_depth` levels of arrays and objects.
pub(super) fn is_deeper_than(value: &Value, max_depth: usize) -> bool {
    let is_too_deep = |child| is_deeper_than(child, max_depth - 1);
    match value {
        Value::Array(items) => max_depth == 0 || items.iter().any(is_too_deep),
        Value::Object(members) => max_depth == 0 || members.values().any(is_too_deep),
        _ => false,
    }
}

/// The node of `document` that the `$ref` value `target` refers to.
pub(super) fn resolve_reference<'a>(document: &'a Value, target: &str) -> Option<&'a Value> {
    document.pointer(&percent_decode_str(target.strip_prefix('#')?).decode_utf8_lossy())
}
