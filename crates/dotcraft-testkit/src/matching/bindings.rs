//! Compares a recorded message with a live one, and maps the values that differ between runs.

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;

/// A message or a member that differs. The side that lacks it is `None`.
#[derive(Debug)]
pub struct Mismatch {
    /// Such as `params.turn.items[1].status`. It is empty for a whole message.
    pub path: String,
    /// The recorded value.
    pub expected: Option<Value>,
    /// The live value.
    pub actual: Option<Value>,
}

impl Mismatch {
    /// A recorded message that has no live counterpart.
    pub fn from_missing(message: Value) -> Self {
        Self {
            path: String::new(),
            expected: Some(message),
            actual: None,
        }
    }

    /// A live message that has no recorded counterpart.
    pub fn from_unexpected(message: Value) -> Self {
        Self {
            path: String::new(),
            expected: None,
            actual: Some(message),
        }
    }
}

/// The live value for each generated value of a recording. The mapping is one to one.
#[derive(Debug)]
pub struct Bindings {
    live_by_recorded: BTreeMap<String, String>,
    live_values: HashSet<String>,
    /// The recorded values that the latest comparison has bound.
    latest: Vec<String>,
    is_generated: fn(member: &str, recorded: &str) -> bool,
}

impl Bindings {
    /// `is_generated` selects the string members whose value may differ between runs.
    pub fn new(is_generated: fn(member: &str, recorded: &str) -> bool) -> Self {
        Self {
            live_by_recorded: BTreeMap::new(),
            live_values: HashSet::new(),
            latest: Vec::new(),
            is_generated,
        }
    }

    /// Binds `recorded` to `live`.
    pub fn insert(&mut self, recorded: &str, live: &str) {
        match self
            .live_by_recorded
            .insert(recorded.to_owned(), live.to_owned())
        {
            Some(replaced) => _ = self.live_values.remove(&replaced),
            None => self.latest.push(recorded.to_owned()),
        }
        self.live_values.insert(live.to_owned());
    }

    /// Removes the bindings that the latest comparison has added.
    pub fn undo_comparison(&mut self) {
        for recorded in self.latest.drain(..) {
            if let Some(live) = self.live_by_recorded.remove(&recorded) {
                self.live_values.remove(&live);
            }
        }
    }

    /// Replaces each recorded value that occurs anywhere in `text` with its live value.
    pub fn translate(&self, text: &str) -> String {
        // In reverse order, so that a value is replaced before one that is its prefix.
        let bindings = self.live_by_recorded.iter().rev();
        bindings.fold(text.to_owned(), |text, (recorded, live)| {
            match text.contains(recorded) {
                true => text.replace(recorded, live),
                false => text,
            }
        })
    }

    /// Replaces the recorded values of the generated members of `message` with their live values.
    /// Returns true if it replaced any.
    pub fn translate_members(&self, message: &mut Value) -> bool {
        let mut is_changed = false;
        match message {
            Value::Array(elements) => {
                for element in elements {
                    is_changed |= self.translate_members(element);
                }
            }
            Value::Object(members) => {
                for (name, value) in members {
                    is_changed |= self.translate_members(value);
                    if let Value::String(recorded) = value
                        && (self.is_generated)(name, recorded)
                        && let Some(live) = self.live_by_recorded.get(recorded)
                    {
                        is_changed |= live != recorded;
                        recorded.clone_from(live);
                    }
                }
            }
            _ => {}
        }
        is_changed
    }

    /// Whether two values are bound to each other, or both are unbound.
    pub fn can_bind(&self, recorded: &str, live: &str) -> bool {
        match self.live_by_recorded.get(recorded) {
            Some(bound) => bound == live,
            None => !self.live_values.contains(live),
        }
    }

    /// Returns the differences between two messages, and binds the generated values that occur for
    /// the first time.
    pub fn compare(&mut self, expected: &Value, actual: &Value) -> Vec<Mismatch> {
        let mut mismatches = Vec::new();
        self.latest.clear();
        self.compare_at("", Some(expected), Some(actual), &mut mismatches);
        // A text, such as a path, may contain an id that a later member has bound.
        mismatches.retain(|mismatch| match (&mismatch.expected, &mismatch.actual) {
            (Some(Value::String(recorded)), Some(Value::String(live))) => {
                self.translate(recorded) != *live
            }
            _ => true,
        });
        mismatches
    }

    fn compare_at(
        &mut self,
        path: &str,
        expected: Option<&Value>,
        actual: Option<&Value>,
        mismatches: &mut Vec<Mismatch>,
    ) {
        match expected.zip(actual) {
            Some((Value::Object(expected), Value::Object(actual))) => {
                let mut members = BTreeMap::<&str, [Option<&Value>; 2]>::new();
                // A member's name may be an id too.
                let names: Vec<_> = expected
                    .keys()
                    .map(|name| {
                        let live = self.live_by_recorded.get(name);
                        live.filter(|_| !actual.contains_key(name))
                            .unwrap_or(name)
                            .clone()
                    })
                    .collect();
                for (name, value) in names.iter().zip(expected.values()) {
                    members.entry(name).or_default()[0] = Some(value);
                }
                for (name, value) in actual {
                    members.entry(name).or_default()[1] = Some(value);
                }
                for (name, [expected, actual]) in members {
                    let path = format!("{path}{}{name}", if path.is_empty() { "" } else { "." });
                    self.compare_at(&path, expected, actual, mismatches);
                }
            }
            Some((Value::Array(expected), Value::Array(actual))) => {
                for index in 0..expected.len().max(actual.len()) {
                    let path = format!("{path}[{index}]");
                    self.compare_at(&path, expected.get(index), actual.get(index), mismatches);
                }
            }
            Some((Value::String(recorded), Value::String(live)))
                if self.match_strings(path, recorded, live) => {}
            // An integer equals a float of the same value. Two integers are compared exactly.
            Some((Value::Number(expected), Value::Number(actual)))
                if (expected.is_f64() || actual.is_f64())
                    && expected.as_f64() == actual.as_f64() => {}
            Some((expected, actual)) if !expected.is_string() && expected == actual => {}
            _ => mismatches.push(Mismatch {
                path: path.to_owned(),
                expected: expected.cloned(),
                actual: actual.cloned(),
            }),
        }
    }

    fn match_strings(&mut self, path: &str, recorded: &str, live: &str) -> bool {
        let member = path.rsplit('.').next().unwrap_or(path);
        if !(self.is_generated)(member, recorded) {
            return recorded == live;
        }
        // Two cursors may be equal in one run and not in another.
        let is_match = member.ends_with("Cursor") || self.can_bind(recorded, live);
        if is_match {
            self.insert(recorded, live);
        }
        is_match
    }
}
