//! Validates one payload against its type.

use std::collections::BTreeMap;

use dotcraft_client::wire::{Member, Shape};
use serde_json::{Map, Number, Value};

use super::path::{Path, Segment};
use crate::summary::format_excerpt;

/// What a recording has in place of each string of a secret.
const REDACTED: &str = "[redacted]";

/// The start of the message for an unknown value of an enum.
pub(super) const UNKNOWN_VALUE: &str = "unknown value";

/// How many kinds of drift are remembered for the report.
pub(super) const MAX_DRIFT: usize = 100_000;

/// How many faults of one message are reported.
const MAX_FAULTS: usize = 1000;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Finding {
    pub(super) path: String,
    pub(super) message: String,
}

#[derive(Default)]
pub(super) struct Findings {
    pub(super) faults: Vec<Finding>,
    /// With the number of occurrences of each.
    pub(super) drift: BTreeMap<Finding, usize>,
}

impl Findings {
    /// Checks the `params` or `result` of a message. One that is left out counts as empty.
    pub(super) fn from_member(message: &Value, member: &str, expected: Shape) -> Self {
        let empty = Value::Object(Map::new());
        let json = message
            .get(member)
            .filter(|it| !it.is_null())
            .unwrap_or(&empty);
        let path = &Path::ROOT.join(Segment::Member(member));
        let mut findings = Self::default();
        findings.check_value(json, expected, path);
        findings
    }

    /// A lower rank is a closer match.
    pub(super) fn rank(&self) -> (usize, usize) {
        (self.faults.len(), self.drift.values().sum())
    }

    pub(super) fn report_fault(&mut self, path: &Path<'_>, message: &str) {
        let message = match self.faults.len() {
            ..MAX_FAULTS => format_excerpt(message),
            MAX_FAULTS => {
                format!("more faults follow, past the limit of {MAX_FAULTS} for a message")
            }
            _ => return,
        };
        let path = path.format_exact();
        self.faults.push(Finding { path, message });
    }

    pub(super) fn report_drift(&mut self, path: &Path<'_>, message: &str) {
        let (path, message) = (path.format_pattern(), format_excerpt(message));
        self.add_drift(Finding { path, message }, 1);
    }

    fn add_drift(&mut self, finding: Finding, count: usize) {
        // One past the limit is enough for the report to end.
        if self.drift.len() <= MAX_DRIFT {
            *self.drift.entry(finding).or_default() += count;
        }
    }

    fn check_value(&mut self, json: &Value, shape: Shape, path: &Path<'_>) {
        match (shape, json) {
            (Shape::Scalar(decode), _) => match decode(json) {
                Ok(()) if is_too_precise(json) && decode(&0.5.into()).is_ok() => {
                    self.report_fault(path, "the value is lost: a float cannot hold it");
                }
                Ok(()) => {}
                // The recorder, not the sender, wrote this value.
                Err(_) if json == REDACTED => {}
                Err(error) => self.report_fault(path, &error.to_string()),
            },
            (Shape::Enum(known), Value::String(value)) if known.contains(&&**value) => {}
            (Shape::Enum(_), Value::String(value)) => self.report_unknown_value(value, path),
            (Shape::Enum(_), _) => self.report_type_mismatch(json, "a string", path),
            (Shape::Nullable(_), Value::Null) => {}
            (Shape::Nullable(inner), _) => self.check_value(json, inner(), path),
            (Shape::Array(element), Value::Array(elements)) => {
                for (index, json) in elements.iter().enumerate() {
                    self.check_value(json, element(), &path.join(Segment::Index(index)));
                }
            }
            (Shape::Array(_), _) => self.report_type_mismatch(json, "an array", path),
            (Shape::Map(value), Value::Object(entries)) => {
                for (key, json) in entries {
                    self.check_value(json, value(), &path.join(Segment::Key(key)));
                }
            }
            (Shape::Object(known), Value::Object(members)) => {
                self.check_object(members, known, path)
            }
            (Shape::Tagged(tag, variants), Value::Object(members)) => {
                let tag_path = &path.join(Segment::Member(tag));
                match members.get(tag).and_then(Value::as_str) {
                    Some(tag) => match variants.iter().find(|variant| variant.name == tag) {
                        Some(variant) => self.check_value(json, (variant.shape)(), path),
                        None => self.report_unknown_value(tag, tag_path),
                    },
                    None => self.report_type_mismatch(&json[tag], "a string", tag_path),
                }
            }
            (Shape::Map(_) | Shape::Object(_) | Shape::Tagged(..), _) => {
                self.report_type_mismatch(json, "an object", path)
            }
            (Shape::Either(shapes), _) => {
                let attempts = shapes.iter().map(|shape| {
                    let mut attempt = Self::default();
                    attempt.check_value(json, shape(), path);
                    attempt
                });
                let best = attempts.min_by_key(Self::rank).unwrap_or_default();
                let remaining_count = (MAX_FAULTS + 1).saturating_sub(self.faults.len());
                self.faults
                    .extend(best.faults.into_iter().take(remaining_count));
                for (finding, count) in best.drift {
                    self.add_drift(finding, count);
                }
            }
            _ => {}
        }
    }

    fn check_object(&mut self, members: &Map<String, Value>, known: &[Member], path: &Path<'_>) {
        for (name, json) in members {
            let path = &path.join(Segment::Member(name));
            match known.iter().find(|member| member.name == name) {
                None => self.report_drift(path, "unknown field"),
                Some(member) if json.is_null() && !member.is_required => {}
                Some(member) => match (member.shape)() {
                    Shape::Payload(shape_of) => {
                        let kind = ["payloadKind", "type"]
                            .iter()
                            .find_map(|it| members.get(*it)?.as_str());
                        self.check_value(json, kind.and_then(shape_of).unwrap_or(Shape::Any), path);
                    }
                    shape => self.check_value(json, shape, path),
                },
            }
        }
        for member in known
            .iter()
            .filter(|it| it.is_required && !members.contains_key(it.name))
        {
            if !matches!((member.shape)(), Shape::Nullable(_)) {
                self.report_fault(
                    &path.join(Segment::Member(member.name)),
                    "a required field is missing",
                );
            }
        }
    }

    fn report_unknown_value(&mut self, value: &str, path: &Path<'_>) {
        if value != REDACTED {
            self.report_drift(path, &format!("{UNKNOWN_VALUE} {value:?}"));
        }
    }

    fn report_type_mismatch(&mut self, json: &Value, expected: &str, path: &Path<'_>) {
        let found = match json {
            Value::Null => "null",
            Value::Bool(_) => "a boolean",
            Value::Number(_) => "a number",
            Value::String(_) => "a string",
            Value::Array(_) => "an array",
            Value::Object(_) => "an object",
        };
        self.report_fault(path, &format!("expected {expected}, found {found}"));
    }
}

/// Whether `json` is an integer with more digits than a float keeps.
fn is_too_precise(json: &Value) -> bool {
    let integer = json.as_number().and_then(Number::as_i128);
    integer.is_some_and(|integer| integer as f64 as i128 != integer)
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde_json::json;

    use super::*;

    fn count_faults(json: Value, shape: Shape) -> usize {
        Findings::from_member(&json!({ "result": json }), "result", shape)
            .faults
            .len()
    }

    #[test]
    fn a_number_is_lost_only_where_a_float_cannot_hold_it() {
        let float = Shape::Scalar(|json| f64::deserialize(json).map(drop));
        let integer = Shape::Scalar(|json| i64::deserialize(json).map(drop));
        assert_eq!(count_faults(json!(9007199254740992_i64), float), 0);
        assert_eq!(count_faults(json!(9007199254740993_i64), float), 1);
        assert_eq!(count_faults(json!(9007199254740993_i64), integer), 0);
    }
}
