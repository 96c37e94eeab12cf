//! Combines schemas that all apply to one value, such as a struct and its flattened fields.

use std::mem;

use super::{
    error::Result,
    shape::{Choices, Kind, Object, Scalar, Shape},
    variants,
};

/// Expands the recursive type with the given `$ref`, and intersects it with a shape.
type Expand<'a> = dyn FnMut(&str, Shape) -> Result<Shape> + 'a;

/// The shape that allows the values that both `left` and `right` allow.
pub(super) fn intersect(mut left: Shape, mut right: Shape, expand: &mut Expand) -> Result<Shape> {
    let mut notes = mem::take(&mut left.notes);
    notes.append(&mut right.notes);
    if let Kind::Either(_) = right.kind {
        mem::swap(&mut left, &mut right);
    }
    let mut shape = match (left.kind, right.kind) {
        (Kind::Either(members), kind) => {
            let other = Shape { kind, ..right };
            let members = members
                .into_iter()
                .map(|member| intersect(member, other.clone(), expand));
            return Ok(Shape::union(members.collect::<Result<Vec<_>>>()?).with_notes(notes));
        }
        (left, right) => intersect_kinds(left, right, expand)?,
    };
    shape
        .keywords
        .extend(right.keywords.into_iter().chain(left.keywords));
    notes.append(&mut shape.notes);
    Ok(Shape { notes, ..shape })
}

fn intersect_kinds(left: Kind, right: Kind, expand: &mut Expand) -> Result<Shape> {
    Ok(match (left, right) {
        (Kind::Any, kind) | (kind, Kind::Any) => Shape::new(kind),
        (left, right) if left == right => Shape::new(left),
        (Kind::Recursive(target), kind) | (kind, Kind::Recursive(target)) => match kind {
            Kind::Object(ref it) if **it != Object::default() => expand(&target, Shape::new(kind))?,
            Kind::Null => Shape::new(Kind::Null),
            _ => Shape::new(Kind::Recursive(target)),
        },
        (Kind::Scalar(left, left_choices), Kind::Scalar(right, right_choices)) => {
            intersect_scalars((left, left_choices), (right, right_choices))
        }
        (Kind::Array(left), Kind::Array(right)) => {
            Shape::new(Kind::Array(Box::new(intersect(*left, *right, expand)?)))
        }
        (Kind::Tuple(tuple), Kind::Array(_) | Kind::Tuple(_))
        | (Kind::Array(_), Kind::Tuple(tuple)) => Shape::new(Kind::Tuple(tuple)),
        (Kind::Object(mut left), Kind::Object(right)) => {
            intersect_objects(&mut left, *right, expand)?;
            Shape::new(Kind::Object(left))
        }
        // A flattened enum of unit variants.
        (object @ Kind::Object(_), Kind::Scalar(Scalar::String, names)) if !names.is_empty() => {
            let members = variants::into_members(Shape::new(Kind::Scalar(Scalar::String, names)));
            intersect(Shape::new(object), members, expand)?
        }
        _ => Shape::never(),
    })
}

fn intersect_objects(left: &mut Object, right: Object, expand: &mut Expand) -> Result<()> {
    left.required.extend(right.required);
    left.nullable.extend(right.nullable);
    left.rest = left.rest.take().or(right.rest);
    for (name, shape) in right.fields {
        match left.fields.get_mut(&name) {
            Some(field) => *field = intersect(mem::replace(field, Shape::never()), shape, expand)?,
            None => _ = left.fields.insert(name, shape),
        }
    }
    // Serde reads a flattened unit variant from a member that is `null`, not from a string.
    left.unit_variants = Default::default();
    Ok(())
}

fn intersect_scalars(mut left: (Scalar, Choices), mut right: (Scalar, Choices)) -> Shape {
    let scalar = match (left.0, right.0) {
        (Scalar::Integer, Scalar::Number) | (Scalar::Number, Scalar::Integer) => Scalar::Integer,
        (left, right) if left == right => left,
        _ => return Shape::never(),
    };
    if right.1.is_empty() {
        mem::swap(&mut left, &mut right);
    }
    let (allowed, mut choices) = (left.1, right.1);
    if !allowed.is_empty() {
        choices.retain(|value, _| allowed.contains_key(value));
        if choices.is_empty() {
            return Shape::never();
        }
    }
    Shape::new(Kind::Scalar(scalar, choices))
}
