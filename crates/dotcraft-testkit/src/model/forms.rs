//! Whether an answer fits the form of an elicitation. `pattern` and `format` are not checked.

use serde_json::Value;

use crate::rejection::utf16_len;

pub(super) fn fits_form(form: &Value, content: &Value) -> bool {
    let Some(content) = content.as_object() else {
        return false;
    };
    let is_given = |name: &Value| name.as_str().is_some_and(|it| content.contains_key(it));
    list(&form["required"]).all(is_given)
        && (content.iter()).all(|(name, value)| fits_field(&form["properties"][name], value))
}

fn list(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

fn fits_field(field: &Value, value: &Value) -> bool {
    let within = |size: f64, least: &str, most: &str| {
        field[least].as_f64().is_none_or(|least| size >= least)
            && field[most].as_f64().is_none_or(|most| size <= most)
    };
    match (field["type"].as_str(), value) {
        (Some("boolean"), Value::Bool(_)) => true,
        (Some("string"), Value::String(text)) => {
            within(utf16_len(text) as f64, "minLength", "maxLength") && is_offered(field, value)
        }
        (Some(kind @ ("number" | "integer")), Value::Number(number)) => {
            let in_range = |number| within(number, "minimum", "maximum");
            (kind == "number" || number.is_i64()) && number.as_f64().is_some_and(in_range)
        }
        (Some("array"), Value::Array(chosen)) => {
            within(chosen.len() as f64, "minItems", "maxItems")
                && chosen.iter().enumerate().all(|(n, choice)| {
                    choice.is_string()
                        && is_offered(&field["items"], choice)
                        && !chosen[..n].contains(choice)
                })
        }
        _ => false,
    }
}

/// Whether `value` is among a field's choices, if it has any.
fn is_offered(field: &Value, value: &Value) -> bool {
    let titled = list(&field["oneOf"]).chain(list(&field["anyOf"]));
    let choices = list(&field["enum"]).chain(titled.map(|choice| &choice["const"]));
    let mut choices = choices.peekable();
    choices.peek().is_none() || choices.any(|choice| choice == value)
}
