//! Merges the variants of an enum, and adds to the description what the merged schema cannot
//! express: the members of each variant, and its doc comment.

use std::{
    collections::{HashMap, HashSet},
    mem,
};

use serde_json::Value;

use super::shape::{Kind, Notes, Object, Scalar, Shape, format_names, join_notes};

pub(super) fn merge(mut variants: Vec<Shape>) -> Shape {
    if variants.iter().filter(|it| it.kind != Kind::Null).count() < 2 {
        return Shape::union(variants);
    }
    for variant in &mut variants {
        if let Some(Value::String(title)) = variant.keywords.remove("title") {
            variant.notes.shift_insert(0, title);
        }
        if let Some(notes) = get_constant_notes(&mut variant.kind) {
            notes.append(&mut variant.notes);
        }
    }

    let objects = Vec::from_iter(variants.iter().filter_map(as_struct));
    let unit_names = Vec::from_iter(variants.iter().flat_map(list_unit_names));
    let tag = find_tag(&objects);
    if tag.is_none() && is_externally_tagged(&objects, &unit_names) {
        let names = objects.iter().map(|it| it.required[0].as_str());
        let rule = format!(
            "Give exactly one of {}.",
            format_names(names.chain(unit_names))
        );
        let mut members = Vec::from_iter(variants.into_iter().map(into_members));
        if let Some(first) = members.iter_mut().find(|it| it.label() == "object") {
            first.notes.shift_insert(0, rule);
        }
        return Shape::union(members);
    }
    if objects.len() >= 2 {
        let forms = compare_fields(&objects);
        let describe = |object: &&Object| describe_members(object, tag.as_deref(), &forms);
        let descriptions = Vec::from_iter(objects.iter().map(describe));
        let objects = variants.iter_mut().filter(|it| as_struct(it).is_some());
        for (variant, description) in objects.zip(descriptions) {
            move_description(variant, tag.as_deref(), description);
        }
    }
    Shape::union(variants)
}

/// The object of a shape that names at least one member.
fn as_struct(shape: &Shape) -> Option<&Object> {
    match &shape.kind {
        Kind::Object(it) if !it.fields.is_empty() || !it.required.is_empty() => Some(it),
        _ => None,
    }
}

fn list_unit_names(variant: &Shape) -> impl Iterator<Item = &str> {
    let choices = match &variant.kind {
        Kind::Scalar(Scalar::String, choices) => Some(choices.keys()),
        _ => None,
    };
    choices.into_iter().flatten().filter_map(Value::as_str)
}

/// The description of the only value that `kind` allows.
fn get_constant_notes(kind: &mut Kind) -> Option<&mut Notes> {
    match kind {
        Kind::Scalar(_, choices) if choices.len() == 1 => choices.values_mut().next(),
        _ => None,
    }
}

/// Finds the member that is a constant in every variant.
fn find_tag(objects: &[&Object]) -> Option<String> {
    let is_constant = |it: &Shape| matches!(&it.kind, Kind::Scalar(_, all) if all.len() == 1);
    let is_tag = |name: &&String| {
        let mut fields = objects.iter().map(|object| object.fields.get(*name));
        fields.all(|field| field.is_some_and(is_constant))
    };
    objects.first()?.required.iter().find(is_tag).cloned()
}

/// Returns true if each of `objects` has one member, whose name is not in `unit_names`.
fn is_externally_tagged(objects: &[&Object], unit_names: &[&str]) -> bool {
    let unit_set = HashSet::<&str>::from_iter(unit_names.iter().copied());
    let has_one_member = |object: &&Object| {
        object.fields.len() == 1
            && object.fields.keys().eq(&object.required)
            && !unit_set.contains(object.required[0].as_str())
    };
    !objects.is_empty()
        && objects.len() + unit_names.len() >= 2
        && objects.iter().all(has_one_member)
}

/// Moves the variant's description to its only member, or converts unit variants to members.
pub(super) fn into_members(mut variant: Shape) -> Shape {
    match &mut variant.kind {
        Kind::Scalar(Scalar::String, choices) if !choices.is_empty() => {
            let mut object = Object::default();
            for (value, notes) in choices.drain(..) {
                let name = value.as_str().unwrap_or_default().to_owned();
                object.unit_variants.insert(name.clone());
                let marker = Shape::new(Kind::Null).with_notes(notes);
                object.fields.insert(name, marker);
            }
            variant.kind = Kind::Object(Box::new(object));
        }
        Kind::Object(object) => {
            if let Some(field) = object.fields.values_mut().next() {
                variant.notes.append(&mut field.notes);
                field.notes = mem::take(&mut variant.notes);
            }
        }
        _ => {}
    }
    variant
}

/// How the fields of one name differ between variants.
#[derive(Default)]
struct FieldForms<'a> {
    labels: HashSet<&'a str>,
    first_struct: Option<&'a Object>,
    has_different_structs: bool,
}

fn compare_fields<'a>(objects: &[&'a Object]) -> HashMap<&'a str, FieldForms<'a>> {
    let mut all_forms = HashMap::<_, FieldForms>::new();
    for (name, shape) in objects.iter().flat_map(|object| &object.fields) {
        let forms = all_forms.entry(name.as_str()).or_default();
        forms.labels.insert(shape.label());
        if let Some(object) = as_struct(shape) {
            forms.has_different_structs |= *forms.first_struct.get_or_insert(object) != object;
        }
    }
    all_forms
}

/// Lists the required and the optional members of a variant, except for `tag`.
fn describe_members(
    object: &Object,
    tag: Option<&str>,
    forms: &HashMap<&str, FieldForms>,
) -> Vec<String> {
    let format_sentence = |verb: &str, names: Vec<&String>| {
        let names = names.into_iter().filter(|name| Some(name.as_str()) != tag);
        let members = Vec::from_iter(names.map(|name| match object.fields.get(name) {
            Some(shape) => format_member(name, shape, &forms[name.as_str()]),
            None => format!("`{name}`"),
        }));
        (!members.is_empty()).then(|| format!("{verb} {}.", members.join(", ")))
    };
    let is_optional = |name: &&String| !object.required.contains(*name);
    let required = format_sentence("Needs", object.required.iter().collect());
    let optional = format_sentence(
        "May have",
        object.fields.keys().filter(is_optional).collect(),
    );
    required.into_iter().chain(optional).collect()
}

/// Formats the member `name`, with its `shape` in this variant if that differs between variants.
fn format_member(name: &str, shape: &Shape, forms: &FieldForms) -> String {
    let text = match forms.labels.len() > 1 && !forms.labels.contains("any") {
        true => format!("`{name}.{}`", shape.label()),
        false => format!("`{name}`"),
    };
    match as_struct(shape).filter(|_| forms.has_different_structs) {
        Some(inner) => format!("{text} (with {})", format_names(inner.fields.keys())),
        None => text,
    }
}

/// Moves a variant's description and `members` to its value of `tag`, or else joins them to one line.
fn move_description(variant: &mut Shape, tag: Option<&str>, members: Vec<String>) {
    let mut notes = mem::take(&mut variant.notes);
    notes.extend(members);
    let tag_field = match (&mut variant.kind, tag) {
        (Kind::Object(object), Some(tag)) => object.fields.get_mut(tag),
        _ => None,
    };
    match tag_field.and_then(|field| get_constant_notes(&mut field.kind)) {
        Some(tag_notes) => tag_notes.extend(notes),
        None => variant.notes = [format!("One form: {}", join_notes(&notes, " "))].into(),
    }
}
