use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A field of an update in which an absent member and `null` mean different things.
///
/// The field's `with_` setter gives [`Patch::Set`]. To remove the setting, assign [`Patch::Clear`].
///
/// ```
/// use dotcraft_wire::{McpOAuthConfig, Patch};
///
/// let mut oauth = McpOAuthConfig::new();
/// oauth.client_secret = Patch::Clear;
/// assert_eq!(serde_json::json!(oauth).to_string(), r#"{"clientSecret":null}"#);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Patch<T> {
    /// The member is left out, and the server keeps what it has.
    #[default]
    Keep,
    /// The member is `null`, and the server removes what it has.
    Clear,
    /// The server takes this value.
    Set(T),
}

impl<T> Patch<T> {
    /// Whether the member is left out.
    pub fn is_keep(&self) -> bool {
        matches!(self, Self::Keep)
    }

    /// The new value, if there is one.
    pub fn value(&self) -> Option<&T> {
        match self {
            Self::Set(value) => Some(value),
            Self::Keep | Self::Clear => None,
        }
    }
}

impl<T> From<T> for Patch<T> {
    fn from(value: T) -> Self {
        Self::Set(value)
    }
}

/// Only the containing struct can leave a member out, so a field of this type in a struct of your
/// own needs `#[serde(default, skip_serializing_if = "Patch::is_keep")]`.
impl<T: Serialize> Serialize for Patch<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value().serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Patch<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Option::deserialize(deserializer)?.map_or(Self::Clear, Self::Set))
    }
}

#[cfg(feature = "schemars")]
impl<T: schemars::JsonSchema> schemars::JsonSchema for Patch<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        Option::<T>::schema_name()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Option::<T>::json_schema(generator)
    }
}
