//! Removes the answers to secret questions from text that the agent has copied them into.

use std::{collections::BTreeSet, fmt};

use dotcraft_transport::decode;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::secrets::REDACTED;

#[derive(Default)]
pub(crate) struct Redactor {
    /// Each line of each secret answer, since a diff puts a prefix between the lines.
    secrets: BTreeSet<String>,
}

impl fmt::Debug for Redactor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Redactor").finish_non_exhaustive()
    }
}

impl Redactor {
    /// Returns whether any of `answers` is new.
    pub(crate) fn add_answers<'a>(&mut self, answers: impl IntoIterator<Item = &'a str>) -> bool {
        let previous_count = self.secrets.len();
        let lines = answers.into_iter().flat_map(str::lines).map(str::trim);
        self.secrets
            .extend(lines.filter(|it| !it.is_empty()).map(str::to_owned));
        self.secrets.len() > previous_count
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.secrets.is_empty()
    }

    /// Returns `text` with one marker for each secret, or for several that overlap. It keeps the
    /// markers that `text` already has.
    pub(crate) fn redact(&self, text: &str) -> String {
        let patterns = self.secrets.iter().map(String::as_str).chain([REDACTED]);
        let matches = patterns.flat_map(|it| text.match_indices(it));
        let mut ranges = Vec::from_iter(matches.map(|(start, it)| (start, start + it.len())));
        ranges.sort_unstable();
        let (mut redacted, mut offset) = (String::with_capacity(text.len()), 0);
        for (start, end) in ranges {
            if start >= offset {
                redacted.extend([&text[offset..start], REDACTED]);
            }
            offset = offset.max(end);
        }
        redacted + &text[offset..]
    }

    /// Returns the length of the longest prefix of unfinished `text` that cannot end inside a
    /// secret, however `text` continues. The parts between such lengths can be redacted separately.
    pub(crate) fn get_stable_len(&self, text: &str) -> usize {
        let mut len = text.len();
        let find_split_secret = |len: usize| {
            self.secrets.iter().find_map(|secret| {
                let may_start_at = |&start: &usize| {
                    let rest = &text.as_bytes()[start..];
                    rest.iter().zip(secret.as_bytes()).all(|(a, b)| a == b)
                };
                (len.saturating_sub(secret.len() - 1)..len).find(may_start_at)
            })
        };
        while let Some(start) = find_split_secret(len) {
            len = start;
        }
        len
    }

    /// Returns `value` with its free text redacted, or `None` if that fails to deserialize.
    pub(crate) fn redact_wire<T: Clone + Serialize + DeserializeOwned>(
        &self,
        value: &T,
    ) -> Option<T> {
        if self.is_empty() {
            return Some(value.clone());
        }
        let mut json = serde_json::to_value(value).ok()?;
        self.redact_json(&mut json);
        decode(json.to_string().as_bytes()).ok()
    }

    /// Redacts the strings of a wire type, except for ids, timestamps and discriminators, which a
    /// short secret would corrupt.
    pub(crate) fn redact_json(&self, json: &mut Value) {
        if !self.is_empty() {
            self.redact_strings(json, false);
        }
    }

    fn redact_strings(&self, json: &mut Value, is_free_form: bool) {
        match json {
            Value::String(text) => *text = self.redact(text),
            Value::Array(values) => values
                .iter_mut()
                .for_each(|it| self.redact_strings(it, is_free_form)),
            Value::Object(members) => {
                for (name, value) in members {
                    let is_structural = ["id", "type", "kind", "payloadKind", "status"]
                        .contains(&name.as_str())
                        || name.ends_with("Id")
                        || name.ends_with("At");
                    if is_free_form || !(is_structural && value.is_string()) {
                        let has_free_form =
                            matches!(name.as_str(), "arguments" | "structuredContent");
                        self.redact_strings(value, is_free_form || has_free_form);
                    }
                }
            }
            _ => {}
        }
    }
}
