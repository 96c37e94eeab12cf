//! Gives fields the more exact types that the annotations know of.

use super::annotations::{OpenEnum, Payload, Scalar};
use super::{
    Annotations, Body, Field, ID_TYPES, ITEM_KIND, ITEM_PAYLOAD, Model, Presence, Problems, Type,
    Variant, ours,
};
use crate::schema::shape::Shape;

const FILE: &str = "fields.toml";

pub(super) fn refine(model: &mut Model, annotations: &Annotations, problems: &mut Problems) {
    let fields = &annotations.fields;
    move_tags(model, problems);
    for (path, scalar) in &fields.unlisted {
        if add_unlisted_field(model, path, scalar).is_none() {
            problems.retire(FILE, path);
        }
    }
    for (name, annotation) in &annotations.enums {
        add_open_enum(model, name, annotation, problems);
    }
    for (name, patterns) in &fields.ids {
        if ID_TYPES.contains(&name.as_str()) {
            model.annotate(patterns, (FILE, problems), |field| {
                field.retype(&Shape::String, &ours(name))
            });
        } else {
            problems.retire(FILE, name);
        }
    }
    for (pattern, name) in &fields.retype {
        let exists = model.types.contains_key(name);
        model.annotate([pattern], (FILE, problems), |field| {
            exists && field.retype(&Shape::Any, name)
        });
    }
    model.annotate(&fields.three_state, (FILE, problems), |field| {
        let optional = field.presence == Presence::Optional;
        if optional {
            field.presence = Presence::ThreeState;
        }
        optional
    });
    model.annotate(&fields.boxed, (FILE, problems), |field| {
        field.is_boxed = matches!(field.shape.non_null(), Shape::Ref(_));
        field.is_boxed
    });
    for name in &fields.unboxed {
        match model.types.get_mut(name) {
            Some(found) => found.unboxed = true,
            None => problems.retire(FILE, name),
        }
    }
    let attached = fields
        .payload
        .as_ref()
        .is_some_and(|payload| attach_payloads(model, payload, problems));
    if !attached {
        model.types.remove(ITEM_PAYLOAD);
    }
}

impl Field {
    fn retype(&mut self, from: &Shape, to: &str) -> bool {
        let applies = self.shape.leaf() == from;
        if applies {
            self.shape = self.shape.with_leaf(Shape::Ref(to.to_owned()));
        }
        applies
    }
}

/// Returns `None` if `path` names no struct, or a field that the contract lists.
fn add_unlisted_field(model: &mut Model, path: &str, scalar: &Scalar) -> Option<()> {
    let (owner, key) = path.split_once('.')?;
    let owner = model.types.get_mut(owner)?;
    let Body::Struct(object) = &mut owner.body else {
        return None;
    };
    let index = object
        .fields
        .binary_search_by_key(&key, |it| &it.key)
        .err()?;
    let shape = match scalar {
        Scalar::Boolean => Shape::Boolean,
        Scalar::Integer => Shape::Integer,
        Scalar::String => Shape::String,
    };
    (object.fields).insert(index, Field::new(key, shape, owner.releases.clone()));
    Some(())
}

/// Turns the tag of each union's members from a field into a constant of the struct.
fn move_tags(model: &mut Model, problems: &mut Problems) {
    let mut members = Vec::new();
    for (union, found) in &model.types {
        if let Body::Union { tag, variants } = &found.body {
            for variant in variants {
                let selector = (tag.clone(), variant.key.clone());
                members.push((union.clone(), variant.shape.to_string(), selector));
            }
        }
    }
    for (union, member, selector) in members {
        match model.types.get_mut(&member).map(|found| &mut found.body) {
            Some(Body::Struct(object)) if object.tag.as_ref().is_none_or(|it| *it == selector) => {
                object.fields.retain(|field| field.key != selector.0);
                object.tag = Some(selector);
            }
            _ => {
                problems.unresolved.insert(format!(
                    "`{member}`, a member of the union `{union}`, is not an object with the same \
                     tag in every release. Teach xtask/src/model/fields.rs to lower it."
                ));
            }
        }
    }
}

fn add_open_enum(model: &mut Model, name: &str, annotation: &OpenEnum, problems: &mut Problems) {
    const FILE: &str = "enums.toml";

    let mut values = annotation.values.clone();
    if name == ITEM_KIND
        && let Some(Body::Payloads(payloads)) = model.types.get(ITEM_PAYLOAD).map(|it| &it.body)
    {
        let kinds = payloads.iter().map(|payload| payload.key.clone());
        values.extend(kinds.filter(|kind| !annotation.values.contains(kind)));
    }
    let key = model.enum_key(name);
    let published = (key == name).then(|| model.types.remove(name)).flatten();
    if let Some(Body::OpenEnum(variants)) = published.as_ref().map(|it| &it.body) {
        let theirs = variants.iter().map(|variant| variant.key.clone());
        values = values
            .iter()
            .cloned()
            .chain(theirs.filter(|it| !values.contains(it)))
            .collect();
    }
    for value in annotation.notes.keys().filter(|&it| !values.contains(it)) {
        problems.retire(FILE, &format!("{name}.notes.{value}"));
    }
    let variants = values.iter().map(|value| Variant {
        doc: annotation.notes.get(value).cloned(),
        ..Variant::new(value, Shape::String)
    });
    let mut made = Type::new(Body::OpenEnum(variants.collect()));
    made.doc = Some(annotation.doc.clone());
    made.releases = published.map_or_default(|it| it.releases);

    model.add(key.clone(), made, (FILE, problems));
    model.annotate(&annotation.fields, (FILE, problems), |field| {
        field.retype(&Shape::String, &key) || field.shape.reference() == Some(&key)
    });
}

/// Returns whether the annotation applies.
fn attach_payloads(model: &mut Model, payload: &Payload, problems: &mut Problems) -> bool {
    let owner = payload.field.split('.').next().unwrap_or_default();
    let fields = model.types.get(owner).map_or_default(Type::fields);
    let holds_kind = |key: &String| {
        let kind = Shape::Ref(model.enum_key(ITEM_KIND));
        fields.iter().any(|it| it.key == *key && it.shape == kind)
    };
    let selectable = model.types.contains_key(ITEM_PAYLOAD)
        && !payload.selected_by.is_empty()
        && payload.selected_by.iter().all(holds_kind);

    let mut attached = false;
    model.annotate([&payload.field], (FILE, problems), |field| {
        attached = selectable && field.presence == Presence::Optional && field.shape == Shape::Any;
        if attached {
            field.shape = Shape::Ref(ITEM_PAYLOAD.to_owned());
            field.presence = Presence::Payload(payload.selected_by.clone());
        }
        attached
    });
    attached
}
