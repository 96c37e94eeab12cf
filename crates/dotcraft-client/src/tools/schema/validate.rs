//! Validates arguments that were declared with the [original](super::original) schema.
//!
//! The server checks types and member names, but not inside a union or behind a `$ref`. This
//! applies the same checks everywhere, since a tool that takes a `Value` has no other.

use serde_json::{Map, Value};

use super::{
    arguments::{Findings, Path},
    json::has_type,
    shape::{Definitions, Kind, Object, Shape},
};

/// Validates `arguments`, and converts whole floats where `shape` has an integer.
///
/// # Errors
///
/// If a value has the wrong type, or an object has a missing or an unknown member.
pub(super) fn validate(
    shape: &Shape,
    definitions: &Definitions,
    arguments: &mut Value,
) -> Result<Findings, String> {
    let mut validator = Validator {
        definitions,
        findings: Findings::default(),
    };
    validator.validate(shape, arguments, &Path::Root)?;
    Ok(validator.findings)
}

struct Validator<'a> {
    definitions: &'a Definitions,
    findings: Findings,
}

impl Validator<'_> {
    fn validate(&mut self, shape: &Shape, value: &mut Value, path: &Path) -> Result<(), String> {
        let shape = shape.resolve(self.definitions);
        if !self.accepts_type(shape, value) {
            return Err(format!("{path}: expected {}", self.describe_type(shape)));
        }
        match (&shape.kind, &mut *value) {
            (Kind::Scalar(scalar, choices), _) => {
                self.findings
                    .check_scalar(shape, (*scalar, choices), value, path);
            }
            (Kind::Array(item), Value::Array(items)) => {
                for (index, value) in items.iter_mut().enumerate() {
                    self.validate(item, value, &Path::Item(path, index))?;
                }
            }
            (Kind::Tuple(tuple), Value::Array(items)) => {
                for (index, ((name, item), value)) in tuple.fields.iter().zip(items).enumerate() {
                    if !(value.is_null() && tuple.nullable.contains(name)) {
                        self.validate(item, value, &Path::Item(path, index))?;
                    }
                }
            }
            (Kind::Object(object), Value::Object(members)) => {
                self.validate_members(object, members, path)?;
            }
            (Kind::Either(members), _) => {
                let members = members.iter().map(|it| it.resolve(self.definitions));
                let candidates = members.filter(|it| accepts_member(it, value));
                // An ambiguous value is left to serde. A nested union can refer back to this one.
                if let [member] = Vec::from_iter(candidates)[..]
                    && !matches!(member.kind, Kind::Either(_))
                {
                    self.validate(member, value, path)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn validate_members(
        &mut self,
        object: &Object,
        members: &mut Map<String, Value>,
        path: &Path,
    ) -> Result<(), String> {
        if let Some(name) = object.required.iter().find(|it| !members.contains_key(*it)) {
            return Err(format!("{path}: missing field `{name}`"));
        }
        for (name, value) in members.iter_mut() {
            match object.fields.get(name).or(object.rest.as_ref()) {
                Some(_) if value.is_null() && object.nullable.contains(name) => {}
                Some(shape) => self.validate(shape, value, &Path::Member(path, name))?,
                None if object.fields.is_empty() => {}
                None => return Err(format!("{path}: unknown field `{name}`")),
            }
        }
        for name in &object.null_if_absent {
            members.entry(name).or_insert(Value::Null);
        }
        Ok(())
    }

    /// Returns true if the resolved `shape` allows values of the JSON type of `value`.
    fn accepts_type(&self, shape: &Shape, value: &Value) -> bool {
        match &shape.kind {
            Kind::Either(members) => {
                let mut members = members.iter().map(|it| it.resolve(self.definitions));
                members.any(|member| accepts_member(member, value))
            }
            _ => accepts_member(shape, value),
        }
    }

    fn describe_type(&self, shape: &Shape) -> String {
        let describe = |shape: &Shape| match &shape.resolve(self.definitions).kind {
            Kind::Scalar(scalar, _) => format!("a value of type {}", scalar.name()),
            Kind::Object(object) if !object.unit_variants.is_empty() => {
                let names = Value::from_iter(object.unit_variants.iter().cloned());
                format!("an object or one of {names}")
            }
            Kind::Object(_) => "an object".to_owned(),
            Kind::Array(_) | Kind::Tuple(_) => "an array".to_owned(),
            _ => "null".to_owned(),
        };
        match &shape.kind {
            Kind::Either(members) if members.is_empty() => "no value".to_owned(),
            Kind::Either(members) => Vec::from_iter(members.iter().map(describe)).join(" or "),
            _ => describe(shape),
        }
    }
}

/// Like [`Validator::accepts_type`], but a union accepts every value.
fn accepts_member(shape: &Shape, value: &Value) -> bool {
    match (&shape.kind, value) {
        (Kind::Scalar(scalar, _), _) => has_type(value, scalar.name()),
        (Kind::Object(object), Value::String(name)) => object.unit_variants.contains(name),
        (Kind::Object(_), _) => value.is_object(),
        (Kind::Array(_) | Kind::Tuple(_), _) => value.is_array(),
        (Kind::Null, _) => value.is_null(),
        (Kind::Any | Kind::Either(_) | Kind::Recursive(_), _) => true,
    }
}
