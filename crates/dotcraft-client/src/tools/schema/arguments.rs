//! The checks of a call's arguments that are the same in both dialects.

use std::fmt;

use serde_json::Value;

use super::{
    json::has_type,
    shape::{Choices, Scalar, Shape},
};

/// From this magnitude on, a float can differ from the integer that was written.
const MAX_EXACT_FLOAT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// What a pass over the arguments has found. It is used only if they fail to deserialize, since a
/// type can accept more than its schema states.
#[derive(Default)]
pub(super) struct Findings {
    /// The message for the first value that does not match its shape.
    pub(super) mismatch: Option<String>,
    /// Whether a whole float, such as `2.0`, was left as a float.
    pub(super) has_whole_floats: bool,
}

impl Findings {
    pub(super) fn add_mismatch(&mut self, path: &Path, expected: impl fmt::Display) {
        self.mismatch
            .get_or_insert_with(|| format!("{path}: expected {expected}"));
    }

    /// Checks `value` against a scalar `shape`, and converts a whole float if that is an integer.
    pub(super) fn check_scalar(
        &mut self,
        shape: &Shape,
        (scalar, choices): (Scalar, &Choices),
        value: &mut Value,
        path: &Path,
    ) {
        // To JSON Schema and the server, `500.0` is an integer. To serde it is not.
        let integer = as_whole_float(value).map(Value::from);
        let is_choice = choices.contains_key(value)
            || integer.as_ref().is_some_and(|it| choices.contains_key(it));
        match integer {
            Some(integer) if scalar == Scalar::Integer => *value = integer,
            integer => self.has_whole_floats |= integer.is_some(),
        }
        let get_bound = |name| Some((shape.keywords.get(name)?.as_f64()?, value.as_f64()?));
        if !has_type(value, scalar.name()) {
            self.add_mismatch(path, format_args!("a value of type {}", scalar.name()));
        } else if !choices.is_empty() && !is_choice {
            let list = fmt::from_fn(|f| write!(f, "{}", Value::from_iter(choices.keys().cloned())));
            self.add_mismatch(path, format_args!("one of {list}"));
        } else if let Some((min, _)) = get_bound("minimum").filter(|(min, it)| it < min) {
            self.add_mismatch(path, format_args!("at least {min}"));
        } else if let Some((max, _)) = get_bound("maximum").filter(|(max, it)| it > max) {
            self.add_mismatch(path, format_args!("at most {max}"));
        }
    }
}

fn as_whole_float(value: &Value) -> Option<i64> {
    let float = value.as_f64().filter(|_| value.is_f64())?;
    (float.fract() == 0.0 && float.abs() < MAX_EXACT_FLOAT).then_some(float as i64)
}

/// Converts every whole float in `value` to an integer.
pub(super) fn convert_whole_floats(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(convert_whole_floats),
        Value::Object(members) => members.values_mut().for_each(convert_whole_floats),
        _ => {
            if let Some(integer) = as_whole_float(value) {
                *value = integer.into();
            }
        }
    }
}

/// The location of a value in the arguments.
pub(super) enum Path<'a> {
    Root,
    Member(&'a Self, &'a str),
    Item(&'a Self, usize),
}

impl Path<'_> {
    /// The number of arrays and objects that contain the value.
    pub(super) fn depth(&self) -> usize {
        match self {
            Self::Root => 0,
            Self::Member(parent, _) | Self::Item(parent, _) => parent.depth() + 1,
        }
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => f.write_str("the arguments"),
            Self::Member(Self::Root, name) => f.write_str(name),
            Self::Member(parent, name) => write!(f, "{parent}.{name}"),
            Self::Item(parent, index) => write!(f, "{parent}[{index}]"),
        }
    }
}
