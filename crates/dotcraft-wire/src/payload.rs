//! Decodes an item's payload to the type that the item's kind selects.

use serde::de::MapAccess;
use serde_json::Value;

use crate::lenient_decode::to_value;
use crate::{ItemKind, ItemPayload};

/// Declares the payload enum, and an accessor on the item for each kind.
macro_rules! item_payloads {
    (
        $item:ident.$field:ident;
        $($(#[$doc:meta])* $variant:ident($held:ty) => $accessor:ident -> $payload:ident,)*
    ) => {
        /// The content of an item. The item's `payload_kind` selects the variant, or its `kind` if
        /// it has none.
        #[derive(Clone, PartialEq)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(untagged))]
        #[non_exhaustive]
        pub enum ItemPayload {
            $($(#[$doc])* $variant($held),)*
            /// A payload of a kind that this version of the crate does not know, or one that fails
            /// to deserialize to the type of its kind. It encodes as it arrived.
            Unknown(serde_json::Value),
        }

        impl ItemPayload {
            /// The kind of item that carries this payload. `None` for [`Self::Unknown`].
            pub fn kind(&self) -> Option<ItemKind> {
                match self {
                    $(Self::$variant(_) => Some(ItemKind::$variant),)*
                    Self::Unknown(_) => None,
                }
            }

            pub(crate) fn next_value<'de, A: serde::de::MapAccess<'de>>(
                kind: &ItemKind,
                map: &mut A,
            ) -> Result<Self, A::Error> {
                Ok(match kind {
                    $(ItemKind::$variant => {
                        let $crate::lenient_decode::Salvaged::<$held>(payload) = map.next_value()?;
                        payload.map_or_else(Self::Unknown, Self::$variant)
                    })*
                    _ => Self::Unknown(map.next_value()?),
                })
            }

            pub(crate) fn from_value(kind: &ItemKind, json: serde_json::Value) -> Self {
                match kind {
                    $(ItemKind::$variant => {
                        $crate::lenient_decode::from_value(json).map_or_else(Self::Unknown, Self::$variant)
                    })*
                    _ => Self::Unknown(json),
                }
            }
        }

        serialize_content!(ItemPayload: $($variant)* Unknown);

        shaped! {
            for ItemPayload => $crate::Shape::Payload(|kind| match ItemKind::from(kind) {
                $(ItemKind::$variant => Some(<$held as $crate::shape::Shaped>::shape()),)*
                _ => None,
            });
        }

        impl std::fmt::Debug for ItemPayload {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self {
                    $(Self::$variant(payload) => payload.fmt(f),)*
                    Self::Unknown(json) => $crate::redact::debug_unknown(f, json),
                }
            }
        }

        impl $item {$(
            #[doc = concat!("The payload, if it is [`ItemPayload::", stringify!($variant), "`].")]
            pub fn $accessor(&self) -> Option<&$payload> {
                match &self.$field {
                    Some(ItemPayload::$variant(payload)) => Some(payload),
                    _ => None,
                }
            }
        )*}
    };
}

/// The payload of an item whose other members are still being read.
pub(crate) enum Pending {
    Absent,
    /// It came before any member that names its kind.
    Buffered(Value),
    /// It was decoded as this kind, which a later member can still overrule.
    Decoded(ItemKind, ItemPayload),
}

impl Pending {
    pub(crate) fn read<'de, A: MapAccess<'de>>(
        kind: Option<&ItemKind>,
        map: &mut A,
    ) -> Result<Self, A::Error> {
        Ok(match kind {
            Some(kind) => Self::Decoded(kind.clone(), ItemPayload::next_value(kind, map)?),
            None => Self::Buffered(map.next_value()?),
        })
    }

    pub(crate) fn finish(self, kind: Option<&ItemKind>) -> Option<ItemPayload> {
        let json = match self {
            Self::Absent
            | Self::Buffered(Value::Null)
            | Self::Decoded(_, ItemPayload::Unknown(Value::Null)) => return None,
            Self::Decoded(assumed, payload) if Some(&assumed) == kind => return Some(payload),
            Self::Decoded(_, payload) => to_value(&payload),
            Self::Buffered(json) => json,
        };
        Some(ItemPayload::from_value(kind?, json))
    }
}
