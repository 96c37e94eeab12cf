//! What `schemars` cannot derive by itself.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::json;

/// Stands in for [`Timestamp`](crate::Timestamp), which has no schema.
pub(crate) struct DateTime;

impl JsonSchema for DateTime {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Timestamp".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "date-time" })
    }
}

/// Adds the tag, which is not a field, to the schema of a union's member.
pub(crate) fn with_tag(key: &'static str, value: &'static str) -> impl FnMut(&mut Schema) {
    move |schema| {
        let keywords = schema.ensure_object();
        keywords.entry("properties").or_insert(json!({}))[key] =
            json!({ "type": "string", "const": value });
        if let Some(required) = keywords
            .entry("required")
            .or_insert(json!([]))
            .as_array_mut()
        {
            required.push(key.into());
        }
    }
}
