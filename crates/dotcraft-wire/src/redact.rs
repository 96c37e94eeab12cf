//! `Debug` output that leaves out whatever is, or could be, a secret.

use std::fmt::{self, Debug, Formatter};

use serde_json::{Map, Value};

use crate::Patch;

/// Stands in for a value.
pub(crate) struct Redacted;

impl Debug for Redacted {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("<redacted>")
    }
}

/// JSON that the contract does not describe, so that any value in it could be a secret. Only the
/// names of an object's members are shown.
pub(crate) struct Outline<'a>(pub(crate) Option<&'a Map<String, Value>>);

impl Debug for Outline<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(members) => f
                .debug_map()
                .entries(members.keys().map(|key| (key, Redacted)))
                .finish(),
            None => Redacted.fmt(f),
        }
    }
}

/// The type of a field that can be left out.
pub(crate) trait Optional {
    fn is_absent(&self) -> bool;

    fn present(&self) -> Option<&dyn Debug>;
}

impl<T: Debug> Optional for Option<T> {
    fn is_absent(&self) -> bool {
        self.is_none()
    }

    fn present(&self) -> Option<&dyn Debug> {
        self.as_ref().map(|value| value as _)
    }
}

impl<T: Debug> Optional for Patch<T> {
    fn is_absent(&self) -> bool {
        self.is_keep()
    }

    fn present(&self) -> Option<&dyn Debug> {
        (!self.is_keep()).then_some(self as _)
    }
}

pub(crate) struct Field<'a> {
    name: &'static str,
    value: Option<&'a dyn Debug>,
}

impl<'a> Field<'a> {
    pub(crate) fn required(name: &'static str, value: &'a dyn Debug) -> Self {
        let value = Some(value);
        Self { name, value }
    }

    pub(crate) fn optional(name: &'static str, value: &'a dyn Optional) -> Self {
        let value = value.present();
        Self { name, value }
    }

    pub(crate) fn secret(self) -> Self {
        let value = self.value.map(|_| &Redacted as _);
        Self { value, ..self }
    }
}

/// Writes a struct without its absent fields.
pub(crate) fn debug_object(
    f: &mut Formatter<'_>,
    name: &str,
    fields: &[Field<'_>],
    extra: &Map<String, Value>,
) -> fmt::Result {
    let mut output = f.debug_struct(name);
    for field in fields {
        if let Some(value) = field.value {
            output.field(field.name, value);
        }
    }
    if !extra.is_empty() {
        output.field("extra", &Outline(Some(extra)));
    }
    output.finish()
}

/// Writes the `Unknown` variant of an enum of objects.
pub(crate) fn debug_unknown(f: &mut Formatter<'_>, json: &Value) -> fmt::Result {
    f.debug_tuple("Unknown")
        .field(&Outline(json.as_object()))
        .finish()
}
