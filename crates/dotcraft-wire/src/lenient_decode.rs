//! Decoding that falls back to plain JSON instead of failing.
//!
//! A streaming deserializer cannot go back, and buffering every item payload in case one fails to
//! deserialize would nearly double the cost of all of them. So a payload is decoded straight to its type,
//! and if a part fails, the parts decoded so far are turned back into JSON.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{Error as PlainError, MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{DeserializeOwned, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use crate::list::push_element;
use crate::time::Saturating;
use crate::{Patch, Timestamp};

/// A `T`, or the JSON that is not one.
pub(crate) struct Salvaged<T>(pub(crate) Result<T, Value>);

/// The provided methods are right for any type. Types that expect an array or an object override
/// one to avoid the detour through [`Value`].
pub(crate) trait Salvage: Serialize + DeserializeOwned {
    fn from_scalar<'de>(scalar: impl IntoDeserializer<'de, PlainError>) -> Option<Self> {
        Self::deserialize(scalar.into_deserializer()).ok()
    }

    fn from_seq<'de, A: SeqAccess<'de>>(seq: A) -> Result<Result<Self, Value>, A::Error> {
        Value::deserialize(SeqAccessDeserializer::new(seq)).map(from_value)
    }

    fn from_map<'de, A: MapAccess<'de>>(map: A) -> Result<Result<Self, Value>, A::Error> {
        Value::deserialize(MapAccessDeserializer::new(map)).map(from_value)
    }
}

pub(crate) fn from_value<T: DeserializeOwned>(value: Value) -> Result<T, Value> {
    T::deserialize(&value).map_err(|_| value)
}

/// Whatever was decoded from JSON encodes again, so this never gives up a value.
pub(crate) fn to_value(decoded: &impl Serialize) -> Value {
    serde_json::to_value(decoded).unwrap_or_default()
}

/// The JSON that a visitor was given as a map. Under `serde_json`'s `arbitrary_precision`, that can
/// be a number in the guise of a map with one member, which only `Value` sees through.
pub(crate) fn visited_map(members: Map<String, Value>) -> Value {
    match members.len() {
        1 => Value::deserialize(&members).unwrap_or_else(|_| members.into()),
        _ => members.into(),
    }
}

/// Implements [`Salvage`] for a struct, from the same list of members as `object!`.
macro_rules! salvage {
    ($name:ident {
        $_visibility:vis fn $_constructor:ident $_demanded:tt;
        $(required $required:ident: $required_type:ty = $required_key:literal
            $(as $_required_reader:ident)?, $need:ident $(, $_required_option:ident)?;)*
        $(optional $optional:ident: $optional_type:ty = $optional_key:literal
            $(as $_optional_reader:ident)? $(, $_optional_option:ident)+;)*
        $(remembers $lacking:ident;)?
    }) => {
        impl $crate::lenient_decode::Salvage for $name {
            #[allow(unused_imports, unused_mut, unreachable_patterns, irrefutable_let_patterns)]
            #[allow(clippy::match_single_binding)]
            fn from_map<'de, A: serde::de::MapAccess<'de>>(
                mut map: A,
            ) -> Result<Result<Self, serde_json::Value>, A::Error> {
                use $crate::lenient_decode::{Rest, Salvaged};

                $(let mut $required: required!(slot $need $required_type) = None;)*
                $(let mut $optional = None;)*
                let mut rest = Rest::default();
                while let Some($crate::object::Text(key)) = map.next_key()? {
                    match &*key {
                        $($required_key => $required = rest.sift($required_key, tri!(map.next_value())),)*
                        $($optional_key => $optional = rest.sift($optional_key, tri!(map.next_value())),)*
                        _ => {
                            rest.members.insert(key.into_owned(), map.next_value()?);
                        }
                    }
                }

                let mut _lacking = $crate::dropped::MissingFields::default();
                Ok(match (rest.has_mismatch, $($required,)*) {
                    (false, $(required!(filled $need $required),)*) => Ok(Self {
                        $($required: required!(value $need $required, _lacking, $name, $required_key),)*
                        $($optional: $optional.unwrap_or_default(),)*
                        extra: rest.members,
                        $($lacking: _lacking,)?
                    }),
                    (_, $($required,)*) => {
                        $(rest.restore($required_key, &$required);)*
                        $(rest.restore($optional_key, &$optional);)*
                        Err($crate::lenient_decode::visited_map(rest.members))
                    }
                })
            }
        }
    };
    // Structs with a tag or a payload are rare inside a payload, and take the detour.
    ($name:ident $_members:tt) => {
        impl $crate::lenient_decode::Salvage for $name {}
    };
}

/// The members of an object that did not go into a field.
#[derive(Default)]
pub(crate) struct Rest {
    pub(crate) members: Map<String, Value>,
    pub(crate) has_mismatch: bool,
}

impl Rest {
    pub(crate) fn sift<T>(&mut self, key: &str, Salvaged(member): Salvaged<T>) -> Option<T> {
        member
            .map_err(|json| {
                self.has_mismatch = true;
                self.members.insert(key.to_owned(), json);
            })
            .ok()
    }

    pub(crate) fn restore(&mut self, key: &str, field: &Option<impl Serialize>) {
        if let Some(decoded) = field {
            self.members.entry(key).or_insert_with(|| to_value(decoded));
        }
    }
}

impl<'de, T: Salvage> Deserialize<'de> for Salvaged<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_any(AnyJson(PhantomData))
            .map(Salvaged)
    }
}

struct AnyJson<T>(PhantomData<T>);

macro_rules! visit_scalars {
    ($($method:ident($type:ty))*) => {$(
        fn $method<E>(self, scalar: $type) -> Result<Self::Value, E> {
            Ok(T::from_scalar(scalar).ok_or_else(|| to_value(&scalar)))
        }
    )*};
}

impl<'de, T: Salvage> Visitor<'de> for AnyJson<T> {
    type Value = Result<T, Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    visit_scalars! {
        visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_i128(i128) visit_u128(u128)
        visit_f64(f64) visit_str(&str)
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(from_value(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, seq: A) -> Result<Self::Value, A::Error> {
        T::from_seq(seq)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        T::from_map(map)
    }
}

impl Salvage for bool {}
impl Salvage for i64 {}
impl Salvage for f64 {}
impl Salvage for String {}
impl Salvage for Map<String, Value> {}

impl Salvage for Timestamp {
    fn from_scalar<'de>(scalar: impl IntoDeserializer<'de, PlainError>) -> Option<Self> {
        let instant = Saturating::<Self>::deserialize(scalar.into_deserializer());
        instant.ok().map(|Saturating(instant)| instant)
    }
}

impl Salvage for Value {
    fn from_seq<'de, A: SeqAccess<'de>>(seq: A) -> Result<Result<Self, Value>, A::Error> {
        Self::deserialize(SeqAccessDeserializer::new(seq)).map(Ok)
    }

    fn from_map<'de, A: MapAccess<'de>>(map: A) -> Result<Result<Self, Value>, A::Error> {
        Self::deserialize(MapAccessDeserializer::new(map)).map(Ok)
    }
}

macro_rules! salvage_through {
    ($($wrapper:ident)*) => {$(
        impl<T: Salvage> Salvage for $wrapper<T> {
            fn from_scalar<'de>(scalar: impl IntoDeserializer<'de, PlainError>) -> Option<Self> {
                T::from_scalar(scalar).map(Self::from)
            }

            fn from_seq<'de, A: SeqAccess<'de>>(seq: A) -> Result<Result<Self, Value>, A::Error> {
                Ok(T::from_seq(seq)?.map(Self::from))
            }

            fn from_map<'de, A: MapAccess<'de>>(map: A) -> Result<Result<Self, Value>, A::Error> {
                Ok(T::from_map(map)?.map(Self::from))
            }
        }
    )*};
}

salvage_through!(Box Option Patch);

impl<T: Salvage> Salvage for Vec<T> {
    fn from_seq<'de, A: SeqAccess<'de>>(mut seq: A) -> Result<Result<Self, Value>, A::Error> {
        let mut elements = Vec::new();
        while let Some(Salvaged(element)) = seq.next_element()? {
            match element {
                Ok(element) => push_element(&mut elements, element),
                Err(mismatch) => {
                    let before = elements.iter().map(to_value);
                    let after = Vec::<Value>::deserialize(SeqAccessDeserializer::new(seq))?;
                    return Ok(Err(before.chain([mismatch]).chain(after).collect()));
                }
            }
        }
        Ok(Ok(elements))
    }
}

impl<T: Salvage> Salvage for BTreeMap<String, T> {}
