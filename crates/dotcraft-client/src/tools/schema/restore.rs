//! Converts arguments from the encodings of the [subset](super::subset) to the form that the
//! tool's own schema describes.

use std::mem;

use dotcraft_transport::{MAX_STRUCTURE, footprint};
use serde_json::{Map, Value};

use super::{
    arguments::{Findings, Path},
    json::is_deeper_than,
    shape::{Definitions, Kind, Object, Shape, format_names},
    subset::is_text_when_repeated,
};

/// The maximum nesting of the arguments, including the JSON text in them. It is serde_json's limit
/// for one document, and bounds the recursion of decoding and dropping the value.
const MAX_VALUE_DEPTH: usize = 128;

/// Restores `arguments` in place. A value that does not match its shape is left unchanged.
///
/// # Errors
///
/// If an encoded value is malformed or exceeds a limit.
pub(super) fn restore(
    shape: &Shape,
    definitions: &Definitions,
    arguments: &mut Value,
) -> Result<Findings, String> {
    let mut restorer = Restorer {
        definitions,
        findings: Findings::default(),
        parsed_bytes: 0,
    };
    restorer.restore(shape, arguments, &Path::Root)?;
    Ok(restorer.findings)
}

struct Restorer<'a> {
    definitions: &'a Definitions,
    findings: Findings,
    /// The memory of values parsed from JSON text, which the limit on the message did not count.
    parsed_bytes: usize,
}

impl Restorer<'_> {
    fn restore(&mut self, shape: &Shape, value: &mut Value, path: &Path) -> Result<(), String> {
        match (&shape.kind, &mut *value) {
            (Kind::Any, _) => self.parse_text(value, path)?,
            (Kind::Null, Value::Null | Value::Bool(true)) => *value = Value::Null,
            (Kind::Null, _) => self.findings.add_mismatch(path, "true"),
            (Kind::Scalar(scalar, choices), _) => {
                self.findings
                    .check_scalar(shape, (*scalar, choices), value, path);
            }
            (Kind::Array(item), Value::Array(items)) => {
                for (index, value) in items.iter_mut().enumerate() {
                    self.restore(item, value, &Path::Item(path, index))?;
                }
            }
            (Kind::Array(_), _) => self.findings.add_mismatch(path, "an array"),
            (Kind::Object(object), Value::Object(members)) => {
                self.restore_members(object, members, path)?;
                if let Some(name) = find_unit_variant(object, members) {
                    *value = name.into();
                }
            }
            (Kind::Tuple(tuple), Value::Object(members)) => {
                self.restore_members(tuple, members, path)?;
                let indexes = members
                    .keys()
                    .filter_map(|it| tuple.fields.get_index_of(it));
                let names = (tuple.fields.keys()).take(indexes.max().map_or(0, |last| last + 1));
                let items = names.map(|name| members.remove(name).unwrap_or_default());
                *value = items.collect();
            }
            (Kind::Object(_) | Kind::Tuple(_), _) => self.findings.add_mismatch(path, "an object"),
            (Kind::Recursive(_), _) => {
                let definition = shape.resolve(self.definitions);
                if is_text_when_repeated(definition) && definition.kind != Kind::Any {
                    self.parse_text(value, path)?;
                }
                self.restore(definition, value, path)?;
            }
            (Kind::Either(members), _) => {
                let wrapper = value.as_object().filter(|it| it.len() == 1);
                let is_selected = |it: &&Shape| wrapper.is_some_and(|w| w.contains_key(it.label()));
                if let Some(member) = members.iter().find(is_selected) {
                    *value = value[member.label()].take();
                    self.restore(member, value, &Path::Member(path, member.label()))?;
                } else {
                    let labels = format_names(members.iter().map(Shape::label));
                    let expected = format_args!("an object with exactly one of {labels}");
                    self.findings.add_mismatch(path, expected);
                }
            }
        }
        Ok(())
    }

    fn restore_members(
        &mut self,
        object: &Object,
        members: &mut Map<String, Value>,
        path: &Path,
    ) -> Result<(), String> {
        // Models send `false` for the unit variants that they do not select.
        let is_marker = |name: &str| {
            object
                .fields
                .get(name)
                .is_some_and(|it| it.kind == Kind::Null)
        };
        members.retain(|name, value| !(*value == false && is_marker(name)));
        for (name, value) in members.iter_mut() {
            if let Some(shape) = object.fields.get(name)
                && (!value.is_null() || object.required.contains(name))
            {
                self.restore(shape, value, &Path::Member(path, name))?;
            }
        }
        for name in &object.null_if_absent {
            members.entry(name).or_insert(Value::Null);
        }
        match (&object.rest, object.rest_name()) {
            (Some(rest), Some(name)) => self.flatten_rest(object, rest, &name, members, path),
            (Some(rest), None) => self.restore_entries(rest, members, path),
            (None, _) => Ok(()),
        }
    }

    fn restore_entries(
        &mut self,
        shape: &Shape,
        map: &mut Map<String, Value>,
        path: &Path,
    ) -> Result<(), String> {
        // In a map, a value of any type is declared as plain JSON.
        if shape.kind == Kind::Any {
            return Ok(());
        }
        map.iter_mut()
            .try_for_each(|(key, value)| self.restore(shape, value, &Path::Member(path, key)))
    }

    /// Moves the entries of the member `name` into `members`.
    fn flatten_rest(
        &mut self,
        object: &Object,
        rest: &Shape,
        name: &str,
        members: &mut Map<String, Value>,
        path: &Path,
    ) -> Result<(), String> {
        let Some(Value::Object(entries)) = members.get_mut(name) else {
            return Ok(());
        };
        let (mut entries, path) = (mem::take(entries), Path::Member(path, name));
        // Such a field would bypass the server's type check, and an approval of that argument.
        if let Some(key) = entries.keys().find(|key| object.fields.contains_key(*key)) {
            return Err(format!(
                "{path}: `{key}` belongs beside `{name}`, not in it"
            ));
        }
        self.restore_entries(rest, &mut entries, &path)?;
        members.remove(name);
        members.extend(entries);
        Ok(())
    }

    /// Replaces JSON text with its value. Text that lacks the quotes of a string stays a string.
    fn parse_text(&mut self, value: &mut Value, path: &Path) -> Result<(), String> {
        let Value::String(text) = value else {
            return Ok(());
        };
        self.parsed_bytes += footprint(text.as_bytes()) - text.len();
        if self.parsed_bytes > MAX_STRUCTURE {
            let limit = MAX_STRUCTURE >> 20;
            return Err(format!(
                "{path}: the decoded JSON text would exceed the limit of {limit} MiB"
            ));
        }
        match serde_json::from_str(text) {
            Ok(parsed) if is_deeper_than(&parsed, MAX_VALUE_DEPTH.saturating_sub(path.depth())) => {
                return Err(format!(
                    "{path}: with its JSON text, the value has more than {MAX_VALUE_DEPTH} levels"
                ));
            }
            Ok(parsed) => *value = parsed,
            Err(error) if text.trim_start().starts_with(['{', '[', '"']) => {
                return Err(format!(
                    "{path}: the string is not valid JSON text: {error}"
                ));
            }
            Err(_) => {}
        }
        Ok(())
    }
}

/// The name of the unit variant that `members` selects, if any.
fn find_unit_variant(object: &Object, members: &Map<String, Value>) -> Option<String> {
    let (name, value) = members.iter().next().filter(|_| members.len() == 1)?;
    (value.is_null() && object.unit_variants.contains(name)).then(|| name.clone())
}
