//! The differences between two releases.
//!
//! A change is breaking if a client written for the older release can fail on the newer one. That
//! depends on who writes a type: a new required field breaks clients that send it, and a field that
//! stops being required breaks clients that read it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::release::{Definition, Direction, Property, Release, Signature};
use super::shape::Shape;
use crate::report::format_bullets;

#[derive(Default)]
pub(crate) struct Changes {
    breaking: Vec<String>,
    compatible: Vec<String>,
}

/// What a client does with a type.
#[derive(Clone, Copy)]
struct Usage {
    writes: bool,
    reads: bool,
}

pub(crate) fn between(old: &Release, new: &Release) -> Changes {
    let mut changes = Changes::default();
    for (name, old, new) in changes.pair("method ", &old.methods, &new.methods) {
        changes.method(name, old, new);
    }
    changes.named_types("item kind ", &old.item_payloads, &new.item_payloads);

    let written = types_sent(old, Direction::ClientToServer);
    let read = types_sent(old, Direction::ServerToClient);
    for (name, old, new) in changes.pair("type ", &old.types, &new.types) {
        let usage = Usage {
            writes: written.contains(name),
            reads: read.contains(name),
        };
        match (old, new) {
            (Definition::Object(old), Definition::Object(new)) => {
                changes.object(name, old, new, usage);
            }
            (Definition::Union(old), Definition::Union(new)) if old.tag == new.tag => {
                changes.named_types(&format!("variant {name}."), &old.members, &new.members);
            }
            (Definition::Enum(old), Definition::Enum(new)) => {
                let keys = |values: &[String]| values.iter().map(|it| (it.clone(), ())).collect();
                changes.pair(&format!("value {name}."), &keys(old), &keys(new));
            }
            _ => changes.changed(true, &format!("type {name}"), old.form(), new.form()),
        }
    }
    changes
}

impl Changes {
    fn push(&mut self, breaking: bool, change: String) {
        if breaking {
            self.breaking.push(change);
        } else {
            self.compatible.push(change);
        }
    }

    fn changed<T: PartialEq + fmt::Display>(&mut self, breaking: bool, what: &str, old: T, new: T) {
        if old != new {
            self.push(breaking, format!("{what} changed from {old} to {new}"));
        }
    }

    /// Records what was removed and added, and returns what both maps have.
    fn pair<'a, T>(
        &mut self,
        what: &str,
        old: &'a BTreeMap<String, T>,
        new: &'a BTreeMap<String, T>,
    ) -> Vec<(&'a str, &'a T, &'a T)> {
        for name in new.keys().filter(|&name| !old.contains_key(name)) {
            self.push(false, format!("{what}{name} was added"));
        }
        let mut both = Vec::new();
        for (name, before) in old {
            match new.get(name) {
                Some(after) => both.push((name.as_str(), before, after)),
                None => self.push(true, format!("{what}{name} was removed")),
            }
        }
        both
    }

    fn named_types(
        &mut self,
        what: &str,
        old: &BTreeMap<String, String>,
        new: &BTreeMap<String, String>,
    ) {
        for (name, old, new) in self.pair(what, old, new) {
            self.changed(true, &format!("{what}{name}"), old, new);
        }
    }

    fn method(&mut self, name: &str, old: &Signature, new: &Signature) {
        let or_none = |text: &Option<String>| text.clone().unwrap_or_else(|| "none".to_owned());
        let what = |part| format!("method {name}: {part}");
        self.changed(true, &what("role"), old.role(), new.role());
        self.changed(true, &what("params"), &old.params, &new.params);
        self.changed(
            true,
            &what("result"),
            or_none(&old.result),
            or_none(&new.result),
        );
        self.changed(
            new.capability.is_some(),
            &what("capability"),
            or_none(&old.capability),
            or_none(&new.capability),
        );
    }

    fn object(
        &mut self,
        name: &str,
        old: &BTreeMap<String, Property>,
        new: &BTreeMap<String, Property>,
        usage: Usage,
    ) {
        for field in BTreeSet::from_iter(old.keys().chain(new.keys())) {
            let what = format!("field {name}.{field}");
            match (old.get(field), new.get(field)) {
                (Some(old), Some(new)) => self.field(&what, old, new, usage),
                (None, Some(new)) if new.required => {
                    self.push(usage.writes, format!("{what} was added, and is required"));
                }
                (None, _) => self.push(false, format!("{what} was added")),
                (Some(_), None) => self.push(true, format!("{what} was removed")),
            }
        }
    }

    fn field(&mut self, what: &str, old: &Property, new: &Property, usage: Usage) {
        let breaking = if old.shape.non_null() != new.shape.non_null() {
            true
        } else if matches!(new.shape, Shape::Nullable(_)) {
            usage.reads
        } else {
            usage.writes
        };
        self.changed(breaking, what, &old.shape, &new.shape);
        match (old.required, new.required) {
            (false, true) => self.push(usage.writes, format!("{what} became required")),
            (true, false) => self.push(usage.reads, format!("{what} became optional")),
            _ => {}
        }
    }
}

/// Every type that travels in one direction.
fn types_sent(release: &Release, direction: Direction) -> BTreeSet<&str> {
    let mut pending = Vec::new();
    for signature in release.methods.values() {
        if signature.direction == direction {
            pending.push(signature.params.as_str());
        } else {
            pending.extend(signature.result.as_deref());
        }
    }
    if direction == Direction::ServerToClient {
        pending.extend(release.item_payloads.values().map(String::as_str));
    }
    crate::model::reachable(pending, |name| release.types[name].references())
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sections = [
            ("Breaking", &self.breaking),
            ("Compatible", &self.compatible),
        ];
        let sections: Vec<_> = sections
            .iter()
            .filter(|(_, changes)| !changes.is_empty())
            .map(|(title, changes)| {
                format!(
                    "{title} changes ({}):\n{}",
                    changes.len(),
                    format_bullets(*changes)
                )
            })
            .collect();
        if sections.is_empty() {
            f.write_str("No changes.")
        } else {
            f.write_str(&sections.join("\n\n"))
        }
    }
}
