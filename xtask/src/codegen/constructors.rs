//! Chooses between `new` and a builder, and writes the builders.

use std::collections::BTreeSet;

use anyhow::Result;

use super::rust::cfg;
use crate::model::{Body, Field, Model, Struct};
use crate::schema::release::join;
use crate::schema::shape::Shape;

/// What a caller can pass for an argument, which takes anything that converts into its type.
#[derive(PartialEq)]
enum Takes<'a> {
    Text,
    Number,
    /// Text, numbers, flags, lists and maps alike.
    Json,
    Only(&'a Shape),
}

impl<'a> Takes<'a> {
    fn of(model: &Model, field: &'a Field) -> Self {
        match field.shape.non_null() {
            Shape::String | Shape::Const(_) => Self::Text,
            Shape::Integer | Shape::Number => Self::Number,
            Shape::Any => Self::Json,
            shape @ Shape::Ref(name) => match model.types.get(name).map(|it| &it.body) {
                // The types that the model lacks are the ids.
                Some(Body::OpenEnum(_)) | None => Self::Text,
                Some(Body::Any | Body::Either(_)) => Self::Json,
                Some(_) => Self::Only(shape),
            },
            shape => Self::Only(shape),
        }
    }

    fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Json, it) | (it, Self::Json) => {
                !matches!(it, Self::Only(Shape::Ref(_) | Shape::DateTime))
            }
            _ => self == other,
        }
    }
}

/// Whether two arguments of a `new` could be swapped and still compile.
pub(super) fn needs_builder(model: &Model, object: &Struct) -> bool {
    let arguments = object.arguments().into_iter();
    let takes: Vec<_> = arguments.map(|field| Takes::of(model, field)).collect();
    (0..takes.len()).any(|index| takes[..index].iter().any(|it| it.overlaps(&takes[index])))
}

/// The module of all builders. `content` gives the Rust type that a field of a type is set to.
pub(super) fn builders(
    model: &Model,
    content: impl Fn(&str, &Field) -> Result<String>,
) -> Result<String> {
    let mut builders = String::new();
    let mut names = BTreeSet::new();
    for (name, found) in &model.types {
        let Body::Struct(object) = &found.body else {
            continue;
        };
        if needs_builder(model, object) {
            let (feature, ident) = (cfg(model.domain_of(name)), &found.ident);
            builders += &format!("{feature}builder! {{ {ident}Builder for {ident} {{\n");
            for field in object.arguments() {
                builders += &format!("    {}: {},\n", field.ident, content(name, field)?);
                names.insert(&field.ident);
            }
            builders += "} }\n\n";
        }
    }
    Ok(format!(
        "use std::collections::BTreeMap;

        use serde_json::{{Map, Value}};

        use crate::*;

        {builders}field_names! {{\n{}\n}}
        ",
        textwrap::indent(&textwrap::fill(&join(names), 96), "    "),
    ))
}
