//! Chooses the fields that get a method to read them without an `Option`.

use super::annotations::Reading;
use super::{Body, Field, Model, Presence, Problems};
use crate::schema::shape::Shape;

const FILE: &str = "reading.toml";

/// Methods that structs have already, by a macro, a trait or `helpers.rs`.
const TAKEN: &[&str] = &[
    "builder", "clone", "default", "eq", "into", "lacks", "new", "text",
];

pub(super) fn mark(model: &mut Model, annotation: &Reading, problems: &mut Problems) {
    for (_, field) in model.fields_mut() {
        let is_plain = matches!(field.shape.non_null(), Shape::Array(_) | Shape::Boolean);
        field.reads_plainly = is_plain && can_have_reader(field);
    }
    model.annotate(&annotation.text, (FILE, problems), |field| {
        let applies = *field.shape.non_null() == Shape::String && can_have_reader(field);
        field.reads_plainly |= applies;
        applies
    });
    // An item has a method for each kind of payload, which a field could be named like.
    for found in model.types.values_mut() {
        if let Body::Struct(object) = &mut found.body
            && object
                .fields
                .iter()
                .any(|it| matches!(it.presence, Presence::Payload(_)))
        {
            object
                .fields
                .iter_mut()
                .for_each(|it| it.reads_plainly = false);
        }
    }
    model.annotate(&annotation.except, (FILE, problems), |field| {
        field.reads_plainly = false;
        is_option(field)
    });
}

fn is_option(field: &Field) -> bool {
    field.presence == Presence::Optional || matches!(field.shape, Shape::Nullable(_))
}

fn can_have_reader(field: &Field) -> bool {
    let name = field.ident.as_str();
    is_option(field) && !TAKEN.contains(&name) && !name.starts_with("with_")
}
