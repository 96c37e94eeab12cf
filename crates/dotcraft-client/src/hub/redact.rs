//! Removes secrets from the Hub's responses, which have the token of every workspace.

use dotcraft_transport::{is_secret_name, log_tail, redact_tokens};
use serde_json::Value;

/// The maximum length, in bytes, of the Hub's text in an error.
pub(super) const MAX_QUOTE: usize = 4 << 10;
const REDACTED: &str = "[redacted]";

/// Returns the tail of `text` for an error message, without `hub_token` or any other secret.
pub(super) fn quote(text: &str, hub_token: Option<&str>) -> String {
    let without_token = hub_token.map(|token| text.replace(token, REDACTED));
    log_tail(
        without_token.as_deref().unwrap_or(text).as_bytes(),
        MAX_QUOTE,
    )
}

/// Removes `hub_token` and other secrets from every string in `json`.
pub(super) fn redact_json(json: &mut Value, hub_token: &str) {
    match json {
        Value::String(text) => *text = redact_tokens(&text.replace(hub_token, REDACTED)).into(),
        Value::Array(items) => items.iter_mut().for_each(|it| redact_json(it, hub_token)),
        Value::Object(members) => {
            for (name, value) in members {
                match value {
                    Value::Null | Value::Bool(_) => {}
                    // A path must stay usable, even if it contains `token=`.
                    Value::String(_) if name.ends_with("Path") => {}
                    _ if is_secret_name(name) => *value = REDACTED.into(),
                    _ => redact_json(value, hub_token),
                }
            }
        }
        _ => {}
    }
}
