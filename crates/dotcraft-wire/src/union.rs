//! Enums whose variant is chosen by a tag member, or by the JSON type of the value.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serializer};
use serde_json::{Map, Value};

use crate::lenient_decode::visited_map;

/// Implements `From` for the content of each variant, boxed or not.
macro_rules! from_variants {
    ($name:ident { $($variant:ident($content:ty),)* }) => {$(
        impl From<$content> for $name {
            fn from(content: $content) -> Self {
                Self::$variant(content.into())
            }
        }
    )*};
}

/// Implements `Serialize` for an enum that encodes as the content of its variant.
macro_rules! serialize_content {
    ($name:ident: $($variant:ident)*) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self {
                    $(Self::$variant(content) => content.serialize(serializer),)*
                }
            }
        }
    };
}

/// Declares an enum of structs that a tag member tells apart. Each struct writes its own tag.
macro_rules! tagged_union {
    (
        $(#[$doc:meta])*
        pub enum $name:ident by $tag_key:literal {
            $($(#[$variant_doc:meta])* $variant:ident($held:ty) = $tag:literal,)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, PartialEq)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(untagged))]
        #[non_exhaustive]
        #[allow(clippy::large_enum_variant)]
        pub enum $name {
            $($(#[$variant_doc])* $variant($held),)*
            /// JSON without a tag that this version of the crate knows. It encodes as it arrived.
            Unknown(serde_json::Value),
        }

        shaped! {
            for $name => $crate::Shape::Tagged($tag_key, const {
                &[$($crate::Member::new::<$held>($tag, false)),*]
            });
        }

        impl $crate::union::Union for $name {
            const TAG_KEY: &str = $tag_key;

            fn unknown(json: serde_json::Value) -> Self {
                Self::Unknown(json)
            }

            fn decode<'de, D>(tag: &str, members: D) -> Result<Self, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                match tag {
                    $($tag => serde::Deserialize::deserialize(members).map(Self::$variant),)*
                    _ => $crate::union::decode_unknown($tag_key, tag, members).map(Self::Unknown),
                }
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_any($crate::union::ByTag(std::marker::PhantomData))
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self {
                    $(Self::$variant(member) => member.serialize(serializer),)*
                    Self::Unknown(json) => $crate::union::encode_unknown($tag_key, json, serializer),
                }
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self {
                    $(Self::$variant(member) => member.fmt(f),)*
                    Self::Unknown(json) => $crate::redact::debug_unknown(f, json),
                }
            }
        }

        impl $crate::lenient_decode::Salvage for $name {}
    };
}

/// Declares an enum for a field whose JSON type differs between releases.
macro_rules! either {
    (
        $(#[$doc:meta])*
        pub enum $name:ident { $($(#[$variant_doc:meta])* $variant:ident($held:ty),)* }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(untagged))]
        #[non_exhaustive]
        #[allow(clippy::large_enum_variant)]
        pub enum $name {
            $($(#[$variant_doc])* $variant($held),)*
        }

        serialize_content!($name: $($variant)*);
        shaped!(for $name => $crate::Shape::Either(&[$(<$held as $crate::shape::Shaped>::shape),*]););

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let json = serde_json::Value::deserialize(deserializer)?;
                $(if let Ok(content) = serde::Deserialize::deserialize(&json) {
                    return Ok(Self::$variant(content));
                })*
                let expected = [$(stringify!($held)),*].join(" or ");
                Err(serde::de::Error::custom(format_args!("invalid type, expected {expected}")))
            }
        }

        impl $crate::lenient_decode::Salvage for $name {}
    };
}

pub(crate) trait Union: Sized {
    const TAG_KEY: &str;

    fn unknown(json: Value) -> Self;

    /// `members` may or may not still hold the tag.
    fn decode<'de, D: Deserializer<'de>>(tag: &str, members: D) -> Result<Self, D::Error>;
}

/// Decodes in one pass if the tag comes first, and buffers the object otherwise.
pub(crate) struct ByTag<U>(pub(crate) PhantomData<U>);

macro_rules! visit_untagged {
    ($($method:ident($type:ty))*) => {$(
        fn $method<E>(self, scalar: $type) -> Result<U, E> {
            Ok(U::unknown(scalar.into()))
        }
    )*};
}

impl<'de, U: Union> Visitor<'de> for ByTag<U> {
    type Value = U;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an object with a `{}` member", U::TAG_KEY)
    }

    visit_untagged! {
        visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64) visit_str(&str)
    }

    fn visit_unit<E>(self) -> Result<U, E> {
        Ok(U::unknown(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, seq: A) -> Result<U, A::Error> {
        Value::deserialize(SeqAccessDeserializer::new(seq)).map(U::unknown)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<U, A::Error> {
        let mut members = Map::new();
        while let Some((key, value)) = map.next_entry::<String, Value>()? {
            match value.as_str() {
                Some(tag) if members.is_empty() && key == U::TAG_KEY => {
                    return U::decode(tag, MapAccessDeserializer::new(map));
                }
                _ => members.insert(key, value),
            };
        }
        match members.get(U::TAG_KEY).and_then(Value::as_str) {
            Some(tag) => U::decode(tag, &members).map_err(de::Error::custom),
            None => Ok(U::unknown(visited_map(members))),
        }
    }
}

pub(crate) fn decode_unknown<'de, D: Deserializer<'de>>(
    tag_key: &str,
    tag: &str,
    members: D,
) -> Result<Value, D::Error> {
    let mut members = Map::deserialize(members)?;
    members.insert(tag_key.to_owned(), tag.into());
    Ok(members.into())
}

/// Writes the tag first, which the server requires and a sorted map would not do.
pub(crate) fn encode_unknown<S: Serializer>(
    tag_key: &str,
    json: &Value,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let Value::Object(members) = json else {
        return serde::Serialize::serialize(json, serializer);
    };
    let others = members.iter().filter(|(key, _)| *key != tag_key);
    serializer.collect_map(members.get_key_value(tag_key).into_iter().chain(others))
}
