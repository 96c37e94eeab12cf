//! Removes secrets from JSON text, and leaves every other byte as it is.
//!
//! It works on the text because a `Value` would reorder members, round numbers and limit nesting.

use std::borrow::Cow;

use memchr::memchr2;
use rustc_hash::FxHashSet;

use crate::{
    lines::on_one_line,
    redact::{REDACTED, is_secret_name, normalize_name, redact_text},
};

/// Member names, normalized.
#[derive(Clone, Default)]
pub(super) struct Names(FxHashSet<Vec<u8>>);

impl Names {
    pub(super) fn add(&mut self, name: &str) {
        self.0.insert(normalize_name(name).collect());
    }
}

#[derive(Default)]
pub(super) struct Secrets {
    pub(super) names: Names,
    /// A buffer for the name that is being looked up.
    normalized: Vec<u8>,
}

impl Secrets {
    /// Appends `json`, which must be valid, to `out` on one line.
    ///
    /// Under a secret member, at any depth, strings become `"[redacted]"` and numbers `0`, so the
    /// message keeps its shape and still decodes.
    pub(super) fn write_redacted(
        &mut self,
        json: &str,
        method_names: Option<&Names>,
        out: &mut Vec<u8>,
    ) {
        let bytes = json.as_bytes();
        let mut depth = 0_usize;
        // The depth of the secret member whose value is being read.
        let mut secret_depth = None;
        let mut copied = 0;
        let mut index = 0;

        while let Some(&byte) = bytes.get(index) {
            let mut end = index + 1;
            let mut replacement = None;
            match byte {
                b'{' | b'[' => depth += 1,
                b',' | b'}' | b']' => {
                    secret_depth.take_if(|secret_depth| *secret_depth == depth);
                    depth -= usize::from(byte != b',');
                }
                b'"' => {
                    end = find_string_end(bytes, index);
                    let string = &json[index..end];
                    if bytes[end..].trim_ascii_start().starts_with(b":") {
                        let name = unquote(string);
                        if secret_depth.is_none()
                            && (is_secret_name(&name) || self.is_registered(&name, method_names))
                        {
                            secret_depth = Some(depth);
                        }
                    } else if secret_depth.is_some() {
                        replacement = Some(format!("\"{REDACTED}\""));
                    } else if let Cow::Owned(text) = redact_text(&unquote(string), |name| {
                        self.is_registered(name, method_names)
                    }) {
                        replacement = Some(serde_json::Value::String(text).to_string());
                    }
                }
                b'-' | b'0'..=b'9' if secret_depth.is_some() => {
                    let in_number = |byte: &&u8| b"0123456789+-.eE".contains(byte);
                    end = index + bytes[index..].iter().take_while(in_number).count();
                    replacement = Some("0".to_owned());
                }
                _ => {}
            }
            if let Some(replacement) = replacement {
                out.extend(on_one_line(&bytes[copied..index]));
                out.extend_from_slice(replacement.as_bytes());
                copied = end;
            }
            index = end;
        }
        out.extend(on_one_line(&bytes[copied..]));
    }

    /// Returns true if `name` was registered for all methods, or is in `method_names`.
    fn is_registered(&mut self, name: &str, method_names: Option<&Names>) -> bool {
        self.normalized.clear();
        self.normalized.extend(normalize_name(name));
        let contains = |names: &Names| names.0.contains(&self.normalized);
        contains(&self.names) || method_names.is_some_and(contains)
    }
}

/// Returns the index after the string whose opening quote is at `start`.
fn find_string_end(json: &[u8], start: usize) -> usize {
    let mut index = start + 1;
    while let Some(offset) = json
        .get(index..)
        .and_then(|rest| memchr2(b'"', b'\\', rest))
    {
        index += offset + 1;
        if json[index - 1] == b'"' {
            return index;
        }
        index += 1;
    }
    json.len()
}

fn unquote(string: &str) -> Cow<'_, str> {
    if string.contains('\\') {
        Cow::Owned(crate::decode(string.as_bytes()).unwrap_or_default())
    } else {
        Cow::Borrowed(string.trim_matches('"'))
    }
}
