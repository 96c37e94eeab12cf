//! What every generated struct has beyond its derives: a constructor, setters, `Debug`, `Serialize`
//! and `Deserialize`.
//!
//! Decoding is not derived because `#[serde(flatten)]` buffers unknown members in serde's private
//! format, which costs time on every message and cannot hold every JSON number. Encoding is not
//! derived because it must leave out the members that a struct arrived without.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, Visitor};
use serde::ser::{Serialize, SerializeMap};
use serde_json::{Map, Value};

use crate::redact::Optional;

/// Implements a struct from the list of its members.
///
/// The first line names the constructor, with the optional fields that it takes after the required
/// ones. `tag` is the member that selects the struct within a union. `payload` is the member whose
/// type the listed fields select. `as` names a wrapper that decodes the member, or is `Retyped`.
/// The macros named
/// after a `+` receive the same list.
macro_rules! object {
    ($name:ident $(+ $also:ident)* { $($members:tt)* }) => {
        object!(@each [object_methods $($also)*] ($name { $($members)* }));
    };
    (@each [$($macro:ident)*] $input:tt) => { $($macro! $input;)* };
}

/// `?` without its error conversion. It is expanded several times per field, and compiles faster.
macro_rules! tri {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

macro_rules! object_methods {
    ($name:ident {
        $visibility:vis fn $constructor:ident(.. $(, $demanded:ident: $demanded_type:ty)*);
        $(tag $tag_key:literal = $tag:literal;)?
        $(required $required:ident: $required_type:ty = $required_key:literal
            $(as $required_reader:ident)?, $need:ident $(, $required_secret:ident)?;)*
        $(optional $optional:ident: $optional_type:ty = $optional_key:literal
            $(as $optional_reader:ident)?, $setter:ident $(, $optional_secret:ident)?;)*
        $(payload $payload:ident = $payload_key:literal, $payload_setter:ident,
            by [$($selector:ident)or+];)?
        $(remembers $lacking:ident;)?
    }) => {
        impl $name {
            /// Creates a value from what it cannot do without. All other fields are absent.
            #[allow(unused_mut, clippy::let_and_return)]
            #[allow(clippy::new_without_default, clippy::too_many_arguments)]
            $visibility fn $constructor(
                $($required: impl Into<$required_type>,)*
                $($demanded: impl Into<$demanded_type>,)*
            ) -> Self {
                let mut object = Self {
                    $($required: $required.into(),)*
                    $($optional: Default::default(),)*
                    $($payload: None,)?
                    extra: serde_json::Map::new(),
                    $($lacking: Default::default(),)?
                };
                $(object.$demanded = Some($demanded.into());)*
                object
            }

            $(
                #[doc = concat!("Sets `", stringify!($optional), "`.")]
                #[must_use]
                pub fn $setter(mut self, value: impl Into<$optional_type>) -> Self {
                    self.$optional = From::<$optional_type>::from(value.into());
                    self
                }
            )*

            $(
                #[doc = concat!("Sets `", stringify!($payload), "`, and leaves the item's kind as it is.")]
                #[must_use]
                pub fn $payload_setter(mut self, value: impl Into<$crate::ItemPayload>) -> Self {
                    self.$payload = Some(value.into());
                    self
                }
            )?

            lacks! { $($lacking)? [$($need $required $required_key)*] }
        }

        shaped! {
            for $name => $crate::Shape::Object(const { &[
                $($crate::Member::new::<String>($tag_key, false),)?
                $($crate::Member::new::<shape_type!($required_type $(as $required_reader)?)>($required_key, required!(is_promised $need)),)*
                $($crate::Member::new::<shape_type!($optional_type $(as $optional_reader)?)>($optional_key, false),)*
                $($crate::Member::new::<$crate::ItemPayload>($payload_key, false),)?
            ] });
        }

        impl std::fmt::Debug for $name {
            // Inline, like a derived one, so that only a program that uses it compiles it.
            #[inline]
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let fields = [
                    $($crate::redact::Field::required(stringify!($required), &self.$required)
                        $(.$required_secret())?,)*
                    $($crate::redact::Field::optional(stringify!($optional), &self.$optional)
                        $(.$optional_secret())?,)*
                    $($crate::redact::Field::optional(stringify!($payload), &self.$payload),)?
                ];
                $crate::redact::debug_object(f, stringify!($name), &fields, &self.extra)
            }
        }

        impl serde::Serialize for $name {
            #[allow(unused_imports, unused_mut)]
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeMap;

                let mut map = tri!(serializer.serialize_map(None));
                $(map.serialize_entry($tag_key, $tag)?;)?
                $(if !required!(is_lacking $need self.$required, $required_key) {
                    unless_in_extra!(self.extra, $required_key $(as $required_reader)?, {
                        tri!(map.serialize_entry($required_key, &self.$required))
                    });
                })*
                $(unless_in_extra!(self.extra, $optional_key $(as $optional_reader)?, {
                    tri!($crate::object::write_optional(&mut map, $optional_key, &self.$optional))
                });)*
                $($crate::object::write_optional(&mut map, $payload_key, &self.$payload)?;)?
                $crate::object::write_extra(map, &self.extra)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                struct Members;

                impl<'de> serde::de::Visitor<'de> for Members {
                    type Value = $name;

                    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        f.write_str(concat!("an object (", stringify!($name), ")"))
                    }

                    #[allow(unused_mut, clippy::match_single_binding)]
                    fn visit_map<A>(self, mut map: A) -> Result<$name, A::Error>
                    where
                        A: serde::de::MapAccess<'de>,
                    {
                        $(let mut $required: required!(slot $need $required_type) = None;)*
                        $(let mut $optional = Default::default();)*
                        $(let mut $payload = $crate::payload::Pending::Absent;)?
                        let mut extra = serde_json::Map::new();

                        while let Some($crate::object::Text(key)) = tri!(map.next_key()) {
                            match &*key {
                                $($tag_key => $crate::object::check_tag(map.next_value()?, $tag)?,)?
                                $($required_key => {
                                    $required = Some(next_value!(map, extra, $required_key $(as $required_reader)?));
                                })*
                                $($optional_key => {
                                    $optional = next_value!(map, extra, $optional_key $(as $optional_reader)?);
                                })*
                                $($payload_key => {
                                    let kind = None$(.or(Option::as_ref(&$selector)))+;
                                    $payload = $crate::payload::Pending::read(kind, &mut map)?;
                                })?
                                _ => {
                                    extra.insert(key.into_owned(), tri!(map.next_value()));
                                }
                            }
                        }

                        let mut _lacking = $crate::dropped::MissingFields::default();
                        Ok($name {
                            $($payload: $payload.finish(None$(.or(Option::as_ref(&$selector)))+),)?
                            $($required: required!(take $need $required, _lacking, $name, $required_key),)*
                            $($optional,)*
                            extra,
                            $($lacking: _lacking,)?
                        })
                    }
                }

                deserializer.deserialize_map(Members)
            }
        }
    };
}

/// Gives optional fields a method that reads them without an `Option`.
macro_rules! readers {
    ($name:ident { $($kind:ident $field:ident -> $output:ty;)* }) => {
        impl $name {
            $(readers!(@$kind $field $output);)*
        }
    };
    (@flag $field:ident $output:ty) => {
        #[doc = concat!("`", stringify!($field), "`, or false if it is absent.")]
        #[inline]
        pub fn $field(&self) -> $output {
            self.$field.unwrap_or_default()
        }
    };
    (@content $field:ident $output:ty) => {
        #[doc = concat!("`", stringify!($field), "`, or an empty one if it is absent.")]
        #[inline]
        pub fn $field(&self) -> $output {
            self.$field.as_deref().unwrap_or_default()
        }
    };
}

macro_rules! lacks {
    ([$($_members:tt)*]) => {};
    ($_lacking:ident [$($need:ident $field:ident $key:literal)*]) => {
        /// Whether the required member of this name on the wire was absent, so that its field holds
        /// a [placeholder](crate#dropped-fields).
        #[inline]
        pub fn lacks(&self, member: &str) -> bool {
            match member {
                $($key => required!(is_lacking $need self.$field, $key),)*
                _ => false,
            }
        }
    };
}

macro_rules! next_value {
    ($map:ident, $_extra:ident, $_key:literal) => {
        tri!($map.next_value())
    };
    ($map:ident, $extra:ident, $key:literal as Retyped) => {
        $crate::retyped::decode_member($key, $map.next_value()?, &mut $extra)
    };
    ($map:ident, $_extra:ident, $_key:literal as Saturating) => {
        tri!($map.next_value::<$crate::time::Saturating<_>>()).0
    };
    ($map:ident, $_extra:ident, $_key:literal as List) => {
        tri!($map.next_value::<$crate::list::List<_>>()).0
    };
}

/// A JSON string, borrowed from the input where the deserializer allows it.
pub(crate) struct Text<'de>(pub(crate) Cow<'de, str>);

impl<'de> Deserialize<'de> for Text<'de> {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct TextVisitor;

        impl<'de> Visitor<'de> for TextVisitor {
            type Value = Text<'de>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string")
            }

            #[inline]
            fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Text<'de>, E> {
                Ok(Text(Cow::Borrowed(text)))
            }

            fn visit_str<E>(self, text: &str) -> Result<Text<'de>, E> {
                Ok(Text(Cow::Owned(text.to_owned())))
            }

            fn visit_string<E>(self, text: String) -> Result<Text<'de>, E> {
                Ok(Text(Cow::Owned(text)))
            }
        }

        deserializer.deserialize_str(TextVisitor)
    }
}

pub(crate) fn check_tag<E: de::Error>(Text(found): Text<'_>, tag: &str) -> Result<(), E> {
    if found == tag {
        Ok(())
    } else {
        Err(E::invalid_value(de::Unexpected::Str(&found), &tag))
    }
}

#[inline]
pub(crate) fn require<T, E: de::Error>(value: Option<T>, key: &'static str) -> Result<T, E> {
    value.ok_or_else(|| E::missing_field(key))
}

#[inline]
pub(crate) fn write_optional<M: SerializeMap>(
    map: &mut M,
    key: &str,
    field: &(impl Optional + Serialize),
) -> Result<(), M::Error> {
    if field.is_absent() {
        Ok(())
    } else {
        map.serialize_entry(key, field)
    }
}

/// Ends an object with its unknown members.
pub(crate) fn write_extra<M: SerializeMap>(
    mut map: M,
    extra: &Map<String, Value>,
) -> Result<M::Ok, M::Error> {
    for (key, value) in extra {
        map.serialize_entry(key, value)?;
    }
    map.end()
}
