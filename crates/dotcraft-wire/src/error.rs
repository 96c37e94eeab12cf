//! The `error` member of a response.

use std::fmt;

use serde::de::Error as _;
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use crate::ErrorCode;
use crate::object::{require, write_extra, write_optional};
use crate::redact::{Field, debug_object};

/// The server's answer to a request that it did not carry out.
///
/// `message` is often generic; `Display` adds the cause from [`ErrorData::detail`].
///
/// ```
/// use dotcraft_wire::{ErrorCode, ServerError};
///
/// let error = ServerError::new(ErrorCode::INVALID_PARAMS, "Invalid params")
///     .with_data(serde_json::json!({ "detail": "'name' is required." }));
/// assert_eq!(error.to_string(), "Invalid params: 'name' is required. (code -32602)");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct ServerError {
    /// The class of the error. [`ErrorData::code`] tells apart errors that share one.
    pub code: ErrorCode,
    /// A short description in English.
    pub message: String,
    /// The particulars. Some errors have none. They are boxed to keep a `Result` with this error small.
    pub data: Option<Box<ErrorData>>,
}

impl ServerError {
    /// Creates an error without data.
    pub fn new(code: impl Into<ErrorCode>, message: impl Into<String>) -> Self {
        Self {
            code: code.into(),
            message: message.into(),
            data: None,
        }
    }

    /// Sets `data`, from an [`ErrorData`] or from any JSON value.
    #[must_use]
    pub fn with_data(mut self, data: impl Into<ErrorData>) -> Self {
        self.data = Some(Box::new(data.into()));
        self
    }

    /// The cause, if the server gave one.
    pub fn detail(&self) -> Option<&str> {
        self.data.as_ref()?.detail.as_deref()
    }
}

impl fmt::Display for ServerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        if let Some(detail) = self.detail().filter(|text| !self.message.contains(text)) {
            write!(f, ": {detail}")?;
        }
        write!(f, " (code {})", self.code)
    }
}

impl std::error::Error for ServerError {}

impl Serialize for ServerError {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("code", &self.code)?;
        map.serialize_entry("message", &self.message)?;
        write_optional(&mut map, "data", &self.data)?;
        map.end()
    }
}

/// Only `code` is needed, so that an odd error is still reported as the server's.
impl<'de> Deserialize<'de> for ServerError {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut members = Map::deserialize(deserializer)?;
        let code = require::<_, D::Error>(members.remove("code"), "code")?;
        let message = members.remove("message").unwrap_or_default();
        let data = members.remove("data").filter(|it| !it.is_null());
        Ok(Self {
            code: ErrorCode::deserialize(code).map_err(D::Error::custom)?,
            message: Option::deserialize(message)
                .map_err(D::Error::custom)?
                .unwrap_or_default(),
            data: data.map(|json| Box::new(json.into())),
        })
    }
}

/// The `data` of a [`ServerError`].
///
/// Any JSON converts to it. A member of an unexpected type stays in `extra`. Data that is not an
/// object becomes `detail` if it is a string, and `extra["data"]` otherwise.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(
    feature = "schemars",
    derive(schemars::JsonSchema),
    schemars(rename_all = "camelCase")
)]
#[non_exhaustive]
pub struct ErrorData {
    /// The name of the error, such as `TurnInProgress`.
    pub code: Option<String>,
    /// The key under which a user interface looks up a translated message.
    pub message_key: Option<String>,
    /// What to show if there is no translation.
    pub fallback_text: Option<String>,
    /// The values for the translated message's placeholders.
    pub params: Option<Value>,
    /// The cause, in free text.
    pub detail: Option<String>,
    /// All other members, such as `configWriteErrorCode`.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

impl From<Value> for ErrorData {
    fn from(json: Value) -> Self {
        let members = match json {
            Value::Object(members) => members,
            Value::Null => Map::new(),
            Value::String(_) => Map::from_iter([("detail".to_owned(), json)]),
            _ => Map::from_iter([("data".to_owned(), json)]),
        };
        let mut data = Self::default();
        for (key, value) in members {
            match (key.as_str(), value) {
                ("code" | "messageKey" | "fallbackText" | "detail" | "params", Value::Null) => {}
                ("code", Value::String(text)) => data.code = Some(text),
                ("messageKey", Value::String(text)) => data.message_key = Some(text),
                ("fallbackText", Value::String(text)) => data.fallback_text = Some(text),
                ("detail", Value::String(text)) => data.detail = Some(text),
                ("params", params) => data.params = Some(params),
                (_, value) => {
                    data.extra.insert(key, value);
                }
            }
        }
        data
    }
}

impl Serialize for ErrorData {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        write_optional(&mut map, "code", &self.code)?;
        write_optional(&mut map, "messageKey", &self.message_key)?;
        write_optional(&mut map, "fallbackText", &self.fallback_text)?;
        write_optional(&mut map, "params", &self.params)?;
        write_optional(&mut map, "detail", &self.detail)?;
        write_extra(map, &self.extra)
    }
}

impl<'de> Deserialize<'de> for ErrorData {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Value::deserialize(deserializer).map(Self::from)
    }
}

impl fmt::Debug for ErrorData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fields = [
            Field::optional("code", &self.code),
            Field::optional("message_key", &self.message_key),
            Field::optional("fallback_text", &self.fallback_text),
            Field::optional("params", &self.params),
            Field::optional("detail", &self.detail),
        ];
        debug_object(f, "ErrorData", &fields, &self.extra)
    }
}
