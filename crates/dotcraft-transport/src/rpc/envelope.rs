//! The members of a message, read in one pass in whatever order they come.

use std::{borrow::Cow, fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeSeed, IgnoredAny, MapAccess, Visitor},
};
use serde_json::value::RawValue;

use super::Handler;
use crate::{check_footprint, json::Text};

/// What has been read of a message. After a syntax error, it holds the members before the error.
pub(super) struct Envelope<'a, H: Handler> {
    pub(super) id: Option<&'a RawValue>,
    pub(super) method: Option<Cow<'a, str>>,
    pub(super) params: Params<'a, H::Notification>,
    pub(super) result: ResultMember,
    pub(super) error: Option<&'a RawValue>,
    /// Whether a method or params were met, even malformed ones.
    pub(super) is_call: bool,
    /// The frame, if its params are to be decoded.
    decodes: Option<&'a [u8]>,
}

pub(super) enum Params<'a, N> {
    /// Absent or null.
    Empty,
    Raw(&'a RawValue),
    Decoded(N),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ResultMember {
    Absent,
    Null,
    Present,
}

impl<'a, H: Handler> Envelope<'a, H> {
    /// If it `decodes` a frame, params that follow the method of what seems a notification are
    /// decoded in the same pass, unless they would take too much memory.
    pub(super) fn new(decodes: Option<&'a [u8]>) -> Self {
        Self {
            id: None,
            method: None,
            params: Params::Empty,
            result: ResultMember::Absent,
            error: None,
            is_call: false,
            decodes,
        }
    }

    /// Reads `json`, but of a successful response no more than it takes to find its call.
    pub(super) fn read(&mut self, json: &'a str) -> serde_json::Result<()> {
        let mut parser = serde_json::Deserializer::from_str(json);
        let outcome = parser.deserialize_map(&mut *self);
        if self.is_success() {
            return Ok(());
        }
        outcome.and_then(|()| parser.end())
    }

    fn may_decode(&self) -> bool {
        self.decodes.is_some_and(|it| check_footprint(it).is_ok())
    }

    pub(super) fn is_success(&self) -> bool {
        self.result == ResultMember::Present && self.id.is_some() && !self.is_call
    }
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Key {
    Id,
    Method,
    Params,
    Result,
    Error,
    #[serde(other)]
    Other,
}

impl<'a, H: Handler> Visitor<'a> for &mut Envelope<'a, H> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON-RPC message")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        while !self.is_success()
            && let Some(key) = map.next_key()?
        {
            // Set before the value is read, in case that fails.
            self.is_call |= matches!(key, Key::Method | Key::Params);
            match key {
                Key::Id => self.id = map.next_value()?,
                Key::Method if self.method.is_none() => {
                    self.method = map.next_value::<Option<Text<'a>>>()?.map(|text| text.0);
                }
                Key::Params => {
                    self.params = Params::Empty;
                    match &self.method {
                        Some(method) if self.id.is_none() && self.may_decode() => {
                            let seed =
                                InPlace(Notification::<H>(method, PhantomData), &mut self.params);
                            map.next_value_seed(Nullable(seed))?;
                        }
                        _ => {
                            let params: Option<_> = map.next_value()?;
                            self.params = params.map_or(Params::Empty, Params::Raw);
                        }
                    }
                }
                Key::Result => {
                    let present = if self.id.is_some() && !self.is_call {
                        map.next_value_seed(Nullable(Unread))?.is_some()
                    } else {
                        map.next_value::<Option<IgnoredAny>>()?.is_some()
                    };
                    self.result = match present {
                        true => ResultMember::Present,
                        false => ResultMember::Null,
                    };
                }
                Key::Error => self.error = map.next_value()?,
                Key::Method | Key::Other => {
                    map.next_value::<IgnoredAny>()?;
                }
            }
            self.is_call = self.method.is_some() || !matches!(self.params, Params::Empty);
        }
        Ok(())
    }
}

/// Decodes the params of a method with [`Handler::decode`].
struct Notification<'m, H>(&'m str, PhantomData<H>);

impl<'de, H: Handler> DeserializeSeed<'de> for Notification<'_, H> {
    type Value = H::Notification;

    fn deserialize<D: Deserializer<'de>>(self, params: D) -> Result<Self::Value, D::Error> {
        H::decode(self.0, params)
    }
}

/// Stores decoded params at once, since every layer that returned them would copy them.
struct InPlace<'p, 'a, S, N>(S, &'p mut Params<'a, N>);

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for InPlace<'_, '_, S, S::Value> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, params: D) -> Result<(), D::Error> {
        *self.1 = Params::Decoded(self.0.deserialize(params)?);
        Ok(())
    }
}

/// Leaves a value in the input, after which the parser is of no more use.
struct Unread;

impl<'de> DeserializeSeed<'de> for Unread {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, _: D) -> Result<(), D::Error> {
        Ok(())
    }
}

/// What `Option` is to a type, for a seed.
struct Nullable<S>(S);

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Nullable<S> {
    type Value = Option<S::Value>;

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<Self::Value, D::Error> {
        value.deserialize_option(self)
    }
}

impl<'de, S: DeserializeSeed<'de>> Visitor<'de> for Nullable<S> {
    type Value = Option<S::Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value or null")
    }

    fn visit_none<E: de::Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, value: D) -> Result<Self::Value, D::Error> {
        self.0.deserialize(value).map(Some)
    }
}
