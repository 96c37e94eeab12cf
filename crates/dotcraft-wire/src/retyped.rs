//! Fields whose JSON type a later release changed. A value that fails to deserialize to the field's
//! type is stored in the struct's `extra`, under the member's name.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// Returns the value of the field, or its absent value after moving `json` to `extra`.
#[allow(dead_code, reason = "unused if no enabled type has a retyped field")]
pub(crate) fn decode_member<T: DeserializeOwned + Default>(
    key: &str,
    json: Value,
    extra: &mut Map<String, Value>,
) -> T {
    T::deserialize(&json).unwrap_or_else(|_| {
        extra.insert(key.to_owned(), json);
        T::default()
    })
}

/// Runs `$encode_field`, unless the member is retyped and `extra` has a value to encode instead.
macro_rules! unless_in_extra {
    ($extra:expr, $key:literal as Retyped, $encode_field:block) => {
        if !$extra.contains_key($key) $encode_field
    };
    ($_extra:expr, $_key:literal $(as $_reader:ident)?, $encode_field:block) => {
        $encode_field
    };
}

/// The type whose [`Shape`](crate::Shape) a member has. A retyped member can be any JSON.
macro_rules! shape_type {
    ($_type:ty as Retyped) => {
        serde_json::Value
    };
    ($type:ty $(as $_reader:ident)?) => {
        $type
    };
}
