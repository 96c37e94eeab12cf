//! Reads the timestamps that lie past the end of [`Timestamp`]'s range.

use serde::{Deserialize, Deserializer, de};

use crate::Timestamp;
use crate::object::Text;

/// Decodes like `T`, except that the last hours of the year 9999 read as [`Timestamp::MAX`].
///
/// .NET's greatest time, a common way to say "never", is one of them, and must not make its message
/// unreadable.
pub(crate) struct Saturating<T>(pub(crate) T);

impl<'de> Deserialize<'de> for Saturating<Timestamp> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Text(text) = Text::deserialize(deserializer)?;
        let is_only_too_late = || {
            let rest = text.strip_prefix("9999-12-");
            rest.is_some_and(|rest| format!("9998-12-{rest}").parse::<Timestamp>().is_ok())
        };
        match text.parse() {
            Ok(instant) => Ok(Self(instant)),
            Err(_) if is_only_too_late() => Ok(Self(Timestamp::MAX)),
            Err(error) => Err(de::Error::custom(error)),
        }
    }
}

macro_rules! saturate_options_of {
    ($($inner:ty),*) => {$(
        impl<'de> Deserialize<'de> for Saturating<Option<$inner>> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let instant = Option::<Saturating<$inner>>::deserialize(deserializer)?;
                Ok(Self(instant.map(|Saturating(instant)| instant)))
            }
        }
    )*};
}

saturate_options_of!(Timestamp, Option<Timestamp>);
