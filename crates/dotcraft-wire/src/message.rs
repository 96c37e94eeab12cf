//! What [`Notification`] and [`Callback`](crate::Callback) have in common.

use std::fmt;

use serde_json::value::RawValue;

use crate::redact::Redacted;
use crate::{Method, Notification};

/// Declares an enum with a variant for each of the given markers, and `Other`.
macro_rules! messages {
    (
        $(#[$doc:meta])*
        pub enum $name:ident { $($(#[$variant_doc:meta])* $variant:ident($held:ty),)* }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        #[allow(clippy::large_enum_variant)]
        pub enum $name {
            $($(#[$variant_doc])* $variant($held),)*
            /// Any other method: one of a management domain, of an extension or of a newer server.
            Other($crate::OtherMessage),
        }

        impl $name {
            /// Decodes `params` in one pass, to the type that `method` selects.
            ///
            /// The deserializer must be one of `serde_json`'s, because `Other` keeps raw JSON. The
            /// [crate's page](crate) has an example.
            ///
            /// # Errors
            ///
            /// If the params fail to deserialize to the method's type, or lack an essential field.
            pub fn decode<'de, D>(method: &str, params: D) -> Result<Self, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                use serde::Deserialize;
                match method {
                    $(<$crate::methods::$variant as $crate::Method>::NAME => {
                        Deserialize::deserialize(params).map(Self::$variant)
                    })*
                    _ => {
                        let params = Deserialize::deserialize(params)?;
                        Ok(Self::Other($crate::OtherMessage::new(method, params)))
                    }
                }
            }

            /// The method's name on the wire.
            pub fn method(&self) -> &str {
                match self {
                    $(Self::$variant(_) => <$crate::methods::$variant as $crate::Method>::NAME,)*
                    Self::Other(message) => message.method(),
                }
            }

            /// The params for encoding, unknown members included.
            pub fn params(&self) -> impl serde::Serialize + '_ {
                struct Params<'a>(&'a $name);

                impl serde::Serialize for Params<'_> {
                    fn serialize<S>(&self, serializer: S) -> Result<S::Ok, S::Error>
                    where
                        S: serde::Serializer,
                    {
                        match self.0 {
                            $($name::$variant(params) => params.serialize(serializer),)*
                            $name::Other(message) => message.params().serialize(serializer),
                        }
                    }
                }

                Params(self)
            }
        }

        /// Encodes as `{"method": …, "params": …}`.
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;

                let mut message = serializer.serialize_struct(stringify!($name), 2)?;
                message.serialize_field("method", self.method())?;
                message.serialize_field("params", &self.params())?;
                message.end()
            }
        }
    };
}

/// A message whose method has no variant of its own, with its params still undecoded.
///
/// `Debug` shows only the method, since the params can hold secrets. Two messages are equal if
/// their methods and the text of their params are.
#[derive(Clone)]
pub struct OtherMessage {
    method: String,
    params: Box<RawValue>,
}

impl OtherMessage {
    /// Pairs a method with its params.
    pub fn new(method: impl Into<String>, params: Box<RawValue>) -> Self {
        let method = method.into();
        Self { method, params }
    }

    /// The method's name on the wire.
    pub fn method(&self) -> &str {
        &self.method
    }

    /// The params as they arrived.
    pub fn params(&self) -> &RawValue {
        &self.params
    }

    /// Decodes the params, or gives `None` if the message's method is not `M`.
    ///
    /// ```
    /// use dotcraft_wire::{OtherMessage, methods::ThreadDeleted};
    /// use serde_json::value::RawValue;
    ///
    /// let params = RawValue::from_string(r#"{"threadId": "thread_1"}"#.into())?;
    /// let message = OtherMessage::new("thread/deleted", params);
    /// assert_eq!(message.decode::<ThreadDeleted>().unwrap()?.thread_id, "thread_1");
    /// # Ok::<(), serde_json::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the params fail to deserialize to the type of `M`.
    pub fn decode<M: Method>(&self) -> Option<Result<M::Params, serde_json::Error>> {
        (self.method == M::NAME).then(|| serde_json::from_str(self.params.get()))
    }
}

impl PartialEq for OtherMessage {
    fn eq(&self, other: &Self) -> bool {
        self.method == other.method && self.params.get() == other.params.get()
    }
}

impl fmt::Debug for OtherMessage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OtherMessage")
            .field("method", &self.method)
            .field("params", &Redacted)
            .finish()
    }
}

impl Notification {
    pub(crate) fn decode_as<M: Method + ?Sized>(
        &self,
    ) -> Option<Result<M::Params, serde_json::Error>> {
        (self.method() == M::NAME).then(|| match self {
            Self::Other(message) => serde_json::from_str(message.params.get()),
            // A user's marker can give a known method params of another type. By way of text,
            // since going through a `Value` would compile every codec a second time.
            typed => serde_json::from_str(&serde_json::to_string(&typed.params())?),
        })
    }
}
