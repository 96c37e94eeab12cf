//! Declares a tool's JSON Schema to the server, and decodes the arguments of its calls.
//!
//! A schema is read into a [`Shape`], whose only unions are of different JSON types. It is then
//! declared in one of two dialects:
//!
//! | [`Dialect`] | Declared by | Arguments are prepared by |
//! |---|---|---|
//! | `Subset` | [`subset`] | [`restore`] |
//! | `Original` | [`original`] | [`validate`] |

mod arguments;
mod error;
mod intersect;
mod json;
mod original;
mod read;
mod restore;
mod shape;
mod subset;
mod validate;
mod variants;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub(super) use self::{error::SchemaError, original::prepare_output};
use self::{
    shape::{Definitions, Kind, Object, Shape},
    subset::SubsetWriter,
};

/// The name of the only argument of a tool whose argument type has no fields.
const WRAPPER_FIELD: &str = "value";

/// The form in which a schema is declared, and in which the model sends arguments.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Dialect {
    /// The subset of JSON Schema that every release accepts.
    Subset,
    /// The schema as it was written, or the subset if the server would misread that.
    Original,
}

/// The schema of a tool's arguments.
#[derive(Debug)]
pub(super) struct Schema {
    subset: Value,
    original: Option<Value>,
    root: Shape,
    definitions: Definitions,
    /// Whether `root` has the tool's arguments in its [`WRAPPER_FIELD`].
    is_wrapped: bool,
}

impl Schema {
    /// The schema of the argument type `A`.
    pub(super) fn of<A: JsonSchema>() -> Result<Self, SchemaError> {
        let mut source = schemars::schema_for!(A);
        if source
            .get("title")
            .is_some_and(|it| *it == *A::schema_name())
        {
            source.remove("title");
        }
        Self::new(source.as_value(), true)
    }

    /// A schema that the application wrote. Its root can be an object without `properties`.
    pub(super) fn from_json(source: &Value) -> Result<Self, SchemaError> {
        Self::new(source, false)
    }

    fn new(source: &Value, needs_properties: bool) -> Result<Self, SchemaError> {
        let (mut shape, definitions) = read::read(source)?;
        let is_nullable = shape.remove_null();
        let mut root = shape.resolve(&definitions).clone();
        let is_wrapped = !convert_to_root(&mut root, is_nullable, needs_properties);

        let mut writer = SubsetWriter::new(&definitions);
        let is_required = !is_nullable && !matches!(root.kind, Kind::Object(_));
        if is_wrapped {
            let is_recursive = matches!(shape.kind, Kind::Recursive(_));
            let name_if = |condition: bool| condition.then(|| WRAPPER_FIELD.to_owned());
            root = Shape::object(Object {
                fields: [(
                    WRAPPER_FIELD.into(),
                    if is_recursive { shape } else { root },
                )]
                .into(),
                required: name_if(is_required).into_iter().collect(),
                nullable: name_if(is_nullable).into_iter().collect(),
                ..Object::default()
            });
        } else {
            writer.set_root(&shape);
        }
        let wrapper = is_wrapped.then_some((WRAPPER_FIELD, is_required));
        Ok(Self {
            subset: writer.write(&root, "$")?,
            original: original::prepare_input(source, wrapper),
            root,
            definitions,
            is_wrapped,
        })
    }

    /// The `inputSchema` of the declaration.
    pub(super) fn declare(&self, dialect: Dialect) -> Value {
        self.get_original(dialect).unwrap_or(&self.subset).clone()
    }

    fn get_original(&self, dialect: Dialect) -> Option<&Value> {
        (self.original.as_ref()).filter(|_| dialect == Dialect::Original)
    }

    /// The schema of the argument `name` with the type `string`, as an approval requires. `None`
    /// unless it is a string that reaches the tool as the server saw it.
    pub(super) fn declare_plain_string(&self, name: &str) -> Option<Value> {
        let mut property = self.subset["properties"].get(name)?.clone();
        let is_string = property["type"] == "string" || property["type"][0] == "string";
        property["type"] = "string".into();
        (is_string && property[subset::MEDIA_TYPE] != subset::JSON).then_some(property)
    }

    pub(super) fn is_required(&self, name: &str) -> bool {
        matches!(&self.root.kind, Kind::Object(object) if object.required.contains(name))
    }

    /// Decodes the arguments of a call. The error is a message for the model.
    pub(super) fn decode<A: DeserializeOwned>(
        &self,
        mut arguments: Value,
        dialect: Dialect,
    ) -> Result<A, String> {
        if arguments.is_null() {
            arguments = json!({});
        }
        let is_empty = arguments.as_object().is_some_and(|it| it.is_empty());
        let findings = match self.get_original(dialect) {
            Some(_) => validate::validate(&self.root, &self.definitions, &mut arguments)?,
            None => restore::restore(&self.root, &self.definitions, &mut arguments)?,
        };
        if self.is_wrapped
            && let Some(argument) = arguments.get_mut(WRAPPER_FIELD)
        {
            arguments = argument.take();
        }
        // A field can be a float in one variant and an integer in another, so floats go first.
        if findings.has_whole_floats {
            if let Ok(decoded) = A::deserialize(&arguments) {
                return Ok(decoded);
            }
            arguments::convert_whole_floats(&mut arguments);
        }
        serde_path_to_error::deserialize(arguments).or_else(|error| {
            // To serde, `()` and `None` are `null`. `()` also ignores any arguments.
            let unit = (is_empty || size_of::<A>() == 0).then(|| A::deserialize(Value::Null));
            // Serde loses the path inside a flattened field or a tagged enum.
            let message = || findings.mismatch.unwrap_or_else(|| error.to_string());
            unit.and_then(Result::ok).ok_or_else(message)
        })
    }
}

/// Adapts `shape` to be the root of the arguments. Returns false if it must be wrapped instead.
fn convert_to_root(shape: &mut Shape, is_nullable: bool, needs_properties: bool) -> bool {
    match &mut shape.kind {
        Kind::Any => {
            shape.kind = Kind::Object(Box::new(Object {
                rest: needs_properties.then(|| Shape::new(Kind::Any)),
                ..Object::default()
            }));
            !needs_properties
        }
        Kind::Either(members) if members.is_empty() && is_nullable => {
            shape.kind = Kind::Object(Box::default());
            shape.keywords.insert("properties".into(), json!({}));
            true
        }
        Kind::Object(object) if object.fields.is_empty() && needs_properties => {
            shape.keywords.insert("properties".into(), json!({}));
            object.rest.is_none()
        }
        Kind::Object(object) => {
            if is_nullable {
                object.required.clear();
            }
            true
        }
        _ => false,
    }
}
