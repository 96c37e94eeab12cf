//! The subset of JSON Schema that contracts use. Anything outside it is read as any JSON.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::release::{Definition, Property, Union};

/// Keywords that describe values or rule some out, and so change no Rust type.
const REMARKS: &str = "$comment default deprecated description examples exclusiveMaximum \
    exclusiveMinimum maxItems maxLength maxProperties maximum minItems minLength minProperties \
    minimum multipleOf pattern readOnly title uniqueItems writeOnly";

/// The type of a field. Of two shapes that accept the same JSON, the narrower sorts first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    Boolean,
    Integer,
    Number,
    DateTime,
    Const(String),
    String,
    Ref(String),
    Array(Box<Shape>),
    Map(Box<Shape>),
    Nullable(Box<Shape>),
    Any,
}

impl Shape {
    pub(super) fn parse(schema: &Value) -> Result<Self> {
        if schema == true {
            return Ok(Self::Any);
        }
        let mut keywords = Keywords::of(schema)?;
        let shape = if let Some(target) = keywords.take("$ref") {
            Self::Ref(type_name(&target)?)
        } else if let Some(choices) = keywords.take("anyOf") {
            let null = json!({ "type": "null" });
            match choices.as_array().map(Vec::as_slice) {
                Some([inner, other] | [other, inner]) if *other == null => {
                    Self::parse(inner)?.nullable()
                }
                _ => bail!("`anyOf` of anything but a type and null"),
            }
        } else if let Some(json_type) = keywords.take("type") {
            Self::of_type(&json_type, &mut keywords)?
        } else {
            Self::Any
        };
        keywords.finish()?;
        Ok(shape)
    }

    fn of_type(json_type: &Value, keywords: &mut Keywords) -> Result<Self> {
        let mut content = |keyword| {
            let schema = keywords.take(keyword).unwrap_or(Value::Bool(true));
            Self::parse(&schema).map(Box::new)
        };
        Ok(match json_type.as_str() {
            Some("boolean") => Self::Boolean,
            Some("array") => Self::Array(content("items")?),
            Some("object") => Self::Map(content("additionalProperties")?),
            Some("integer") => Self::Integer,
            Some("number") => Self::Number,
            Some("string") => {
                // A field's own list of values has no name that an enum could take.
                keywords.take("enum");
                match (keywords.take("format"), keywords.take("const")) {
                    (None, None) => Self::String,
                    (None, Some(Value::String(text))) => Self::Const(text),
                    (Some(format), None) if format == "date-time" => Self::DateTime,
                    (Some(format), _) => bail!("the string format {format}"),
                    (None, Some(value)) => bail!("the constant {value}"),
                }
            }
            _ => bail!("the type {json_type}"),
        })
    }

    /// The shape as JSON Schema, with `reference` giving the schema of a named type.
    pub(crate) fn to_json(&self, reference: &dyn Fn(&str) -> Value) -> Value {
        match self {
            Self::Any => json!({}),
            Self::Boolean => json!({ "type": "boolean" }),
            Self::Integer => json!({ "type": "integer" }),
            Self::Number => json!({ "type": "number" }),
            Self::String => json!({ "type": "string" }),
            Self::DateTime => json!({ "type": "string", "format": "date-time" }),
            Self::Const(text) => json!({ "type": "string", "const": text }),
            Self::Ref(name) => reference(name),
            Self::Array(item) => json!({ "type": "array", "items": item.to_json(reference) }),
            Self::Map(value) => {
                json!({ "type": "object", "additionalProperties": value.to_json(reference) })
            }
            Self::Nullable(inner) => {
                json!({ "anyOf": [inner.to_json(reference), { "type": "null" }] })
            }
        }
    }

    pub(crate) fn nullable(self) -> Self {
        match self {
            Self::Any | Self::Nullable(_) => self,
            _ => Self::Nullable(Box::new(self)),
        }
    }

    pub(crate) fn non_null(&self) -> &Self {
        match self {
            Self::Nullable(inner) => inner,
            _ => self,
        }
    }

    /// What is inside all arrays, maps and nulls.
    pub(crate) fn leaf(&self) -> &Self {
        match self {
            Self::Array(inner) | Self::Map(inner) | Self::Nullable(inner) => inner.leaf(),
            _ => self,
        }
    }

    pub(crate) fn with_leaf(&self, leaf: Self) -> Self {
        match self {
            Self::Array(inner) => Self::Array(Box::new(inner.with_leaf(leaf))),
            Self::Map(inner) => Self::Map(Box::new(inner.with_leaf(leaf))),
            Self::Nullable(inner) => inner.with_leaf(leaf).nullable(),
            _ => leaf,
        }
    }

    /// Whether all JSON of the shape `other` has this shape too.
    pub(crate) fn accepts(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Any, _) | (Self::Number, Self::Integer) | (Self::String, Self::DateTime) => true,
            (Self::Array(ours), Self::Array(theirs)) | (Self::Map(ours), Self::Map(theirs)) => {
                ours.accepts(theirs)
            }
            (Self::Nullable(ours), theirs) => ours.accepts(theirs.non_null()),
            _ => self == other,
        }
    }

    pub(crate) fn reference(&self) -> Option<&str> {
        match self.leaf() {
            Self::Ref(name) => Some(name),
            _ => None,
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any => f.write_str("json"),
            Self::Boolean => f.write_str("boolean"),
            Self::Integer => f.write_str("integer"),
            Self::Number => f.write_str("number"),
            Self::String => f.write_str("string"),
            Self::DateTime => f.write_str("date-time"),
            Self::Const(text) => write!(f, "{text:?}"),
            Self::Ref(name) => f.write_str(name),
            Self::Array(item) => write!(f, "array<{item}>"),
            Self::Map(value) => write!(f, "map<{value}>"),
            Self::Nullable(inner) => write!(f, "{inner} or null"),
        }
    }
}

impl Definition {
    /// Adds a line to `notes` for each part that it takes for any JSON.
    pub(crate) fn parse(name: &str, schema: &Value, notes: &mut Vec<String>) -> Self {
        Self::try_parse(name, schema, notes).unwrap_or_else(|construct| {
            notes.push(as_any_json(name, construct));
            Self::Any
        })
    }

    fn try_parse(name: &str, schema: &Value, notes: &mut Vec<String>) -> Result<Self> {
        let mut keywords = Keywords::of(schema)?;
        let definition = if let Some(members) = keywords.take("oneOf") {
            Self::Union(parse_union(&members, &mut keywords)?)
        } else {
            match keywords.take("type") {
                None => Self::Any,
                Some(it) if it == "object" => {
                    Self::Object(parse_object(name, &mut keywords, notes)?)
                }
                Some(it) if it == "string" && schema["enum"].is_array() => {
                    Self::Enum(keywords.take_as("enum")?)
                }
                Some(other) => bail!("a named type of the type {other}"),
            }
        };
        keywords.finish()?;
        Ok(definition)
    }
}

pub(super) fn as_any_json(place: &str, construct: impl fmt::Display) -> String {
    format!("`{place}` became any JSON, as it has an unknown construct: {construct:#}")
}

fn parse_object(
    owner: &str,
    keywords: &mut Keywords,
    notes: &mut Vec<String>,
) -> Result<BTreeMap<String, Property>> {
    // Unknown members are kept in any case.
    if let Some(others) = keywords.take("additionalProperties") {
        ensure!(
            others.is_boolean() || others == json!({}),
            "`additionalProperties` with a type, on a named type"
        );
    }
    let required: Vec<String> = keywords.take_as("required")?;
    let schemas: Map<String, Value> = keywords.take_as("properties")?;
    if let Some(name) = required.iter().find(|&name| !schemas.contains_key(name)) {
        bail!("`{name}` is required, but is not among the properties");
    }
    let properties = schemas.into_iter().map(|(name, schema)| {
        let shape = Shape::parse(&schema).unwrap_or_else(|construct| {
            notes.push(as_any_json(&format!("{owner}.{name}"), construct));
            Shape::Any
        });
        let required = required.contains(&name);
        (name, Property { shape, required })
    });
    Ok(properties.collect())
}

fn parse_union(listed: &Value, keywords: &mut Keywords) -> Result<Union> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Discriminator {
        property_name: String,
        mapping: BTreeMap<String, Value>,
    }

    let discriminator: Discriminator = keywords
        .take_as::<Option<_>>("discriminator")?
        .context("`oneOf` without a `discriminator`")?;
    let members = discriminator
        .mapping
        .iter()
        .map(|(tag, target)| Ok((tag.clone(), type_name(target)?)))
        .collect::<Result<BTreeMap<_, _>>>()?;
    for member in listed.as_array().into_iter().flatten() {
        let shape = Shape::parse(member)?;
        ensure!(
            matches!(&shape, Shape::Ref(name) if members.values().any(|known| known == name)),
            "the member {shape} has no tag in the discriminator's mapping"
        );
    }
    ensure!(!members.is_empty(), "a union without members");
    let tag = discriminator.property_name;
    Ok(Union { tag, members })
}

pub(crate) fn type_name(reference: &Value) -> Result<String> {
    let (_, name) = reference
        .as_str()
        .and_then(|reference| reference.split_once("#/$defs/"))
        .with_context(|| format!("{reference} does not point into `$defs`"))?;
    Ok(name.to_owned())
}

/// The manifest calls a type `module.Name`, and the bundle calls it `Name`.
pub(super) fn without_module(id: &str) -> String {
    id.rsplit_once('.').map_or(id, |(_, name)| name).to_owned()
}

/// The keywords of a schema that have not been understood yet.
struct Keywords(Map<String, Value>);

impl Keywords {
    fn of(schema: &Value) -> Result<Self> {
        let keywords = schema.as_object().cloned();
        let mut keywords = keywords.with_context(|| format!("the schema {schema}"))?;
        keywords.retain(|keyword, _| {
            !keyword.starts_with("x-") && REMARKS.split(' ').all(|remark| remark != keyword)
        });
        Ok(Self(keywords))
    }

    fn take(&mut self, keyword: &str) -> Option<Value> {
        self.0.remove(keyword)
    }

    fn take_as<T: Default + serde::de::DeserializeOwned>(&mut self, keyword: &str) -> Result<T> {
        let value = self.take(keyword).map(serde_json::from_value).transpose();
        Ok(value
            .with_context(|| format!("the value of `{keyword}`"))?
            .unwrap_or_default())
    }

    fn finish(self) -> Result<()> {
        match self.0.keys().min() {
            Some(keyword) => bail!("the keyword `{keyword}`"),
            None => Ok(()),
        }
    }
}
