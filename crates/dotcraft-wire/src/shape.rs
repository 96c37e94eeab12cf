//! What the contract says of a payload, as data.
//!
//! The functions that give a shape are generic or inline, so only a program that asks for shapes
//! compiles them.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::Timestamp;
use crate::time::Saturating;

/// The JSON that a type stands for, to tell what the contract knows from what decoding merely keeps.
///
/// [`Method::params_shape`](crate::Method::params_shape) and
/// [`Request::result_shape`](crate::Request::result_shape) give one. Inner shapes are functions,
/// since a type can contain itself.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Shape {
    /// Any JSON.
    Any,
    /// A boolean, number, string or timestamp, with the function that tries to decode it.
    Scalar(fn(&Value) -> Result<(), serde_json::Error>),
    /// A string, with the values that are known.
    Enum(&'static [&'static str]),
    /// `null` or the inner shape. As a required member, it may also be left out.
    Nullable(fn() -> Shape),
    /// An array, with the shape of its elements.
    Array(fn() -> Shape),
    /// An object with any names, with the shape of its values.
    Map(fn() -> Shape),
    /// An object, with the members that are known.
    Object(&'static [Member]),
    /// One of several objects, told apart by the member of this name. Each variant's `name` is its
    /// tag.
    Tagged(&'static str, &'static [Member]),
    /// The first of these that deserializes.
    Either(&'static [fn() -> Shape]),
    /// An item's payload. The function gives the shape for the item's `payloadKind`, or else its
    /// `type`, if that kind is known.
    Payload(fn(&str) -> Option<Shape>),
}

/// A member of an object.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Member {
    /// Its name on the wire.
    pub name: &'static str,
    /// If not, it may be left out or be `null`.
    pub is_required: bool,
    /// The shape of its value.
    pub shape: fn() -> Shape,
}

impl Member {
    pub(crate) const fn new<T: Shaped>(name: &'static str, is_required: bool) -> Self {
        Self {
            name,
            is_required,
            shape: T::shape,
        }
    }
}

pub(crate) trait Shaped {
    fn shape() -> Shape;
}

macro_rules! shaped {
    ($($(<$inner:ident>)? for $type:ty => $shape:expr;)*) => {$(
        impl$(<$inner: Shaped>)? $crate::shape::Shaped for $type {
            #[inline]
            fn shape() -> $crate::Shape {
                $shape
            }
        }
    )*};
}

shaped! {
    for Value => Shape::Any;
    for bool => scalar::<bool>();
    for i64 => scalar::<i64>();
    for f64 => scalar::<f64>();
    for String => scalar::<String>();
    for Timestamp => scalar::<Saturating<Timestamp>>();
    for Map<String, Value> => Shape::Map(Value::shape);
    <T> for BTreeMap<String, T> => Shape::Map(T::shape);
    <T> for Vec<T> => Shape::Array(T::shape);
    <T> for Option<T> => Shape::Nullable(T::shape);
    <T> for Box<T> => T::shape();
}

fn scalar<T: for<'de> Deserialize<'de>>() -> Shape {
    Shape::Scalar(|json| T::deserialize(json).map(drop))
}
