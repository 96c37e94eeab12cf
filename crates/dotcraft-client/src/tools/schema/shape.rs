//! The values that a schema allows, with the alternatives of each JSON type merged into one.

use std::{collections::BTreeMap, mem};

use indexmap::{IndexMap, IndexSet, map::Entry};
use serde_json::{Map, Value};

/// The recursive types of a schema, by their `$ref`.
pub(super) type Definitions = BTreeMap<String, Shape>;
/// The lines of a description, without duplicates.
pub(super) type Notes = IndexSet<String>;
/// The values of an enum, each with its description.
pub(super) type Choices = IndexMap<Value, Notes>;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Shape {
    pub(super) kind: Kind,
    pub(super) notes: Notes,
    /// Keywords that the server does not check, such as `minimum`.
    pub(super) keywords: Map<String, Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Any,
    Null,
    /// Without choices, any value of the type.
    Scalar(Scalar, Choices),
    Array(Box<Shape>),
    /// An array whose items have different shapes. The fields are named by index.
    Tuple(Box<Object>),
    Object(Box<Object>),
    /// A key of the [`Definitions`].
    Recursive(String),
    /// Shapes with distinct [labels](Shape::label). If there are none, no value is valid.
    Either(Vec<Shape>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scalar {
    Boolean,
    Integer,
    Number,
    String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Object {
    pub(super) fields: IndexMap<String, Shape>,
    pub(super) required: IndexSet<String>,
    /// The fields that accept `null` in addition to their shape.
    pub(super) nullable: IndexSet<String>,
    /// The nullable fields that the source schema requires. If omitted, they are set to `null`.
    pub(super) null_if_absent: Vec<String>,
    /// The fields that represent a unit variant: their name as a string, instead of the object.
    pub(super) unit_variants: IndexSet<String>,
    /// The shape of members that are not fields, as in a map.
    pub(super) rest: Option<Shape>,
}

impl Shape {
    pub(super) fn new(kind: Kind) -> Self {
        Self {
            kind,
            notes: Notes::new(),
            keywords: Map::new(),
        }
    }

    pub(super) fn object(object: Object) -> Self {
        Self::new(Kind::Object(Box::new(object)))
    }

    pub(super) fn never() -> Self {
        Self::new(Kind::Either(Vec::new()))
    }

    pub(super) fn is_never(&self) -> bool {
        matches!(&self.kind, Kind::Either(members) if members.is_empty())
    }

    /// The name of the shape among the members of an [`Either`](Kind::Either).
    pub(super) fn label(&self) -> &str {
        match &self.kind {
            Kind::Any | Kind::Either(_) => "any",
            Kind::Null => "null",
            Kind::Scalar(Scalar::Integer, _) => Scalar::Number.name(),
            Kind::Scalar(scalar, _) => scalar.name(),
            Kind::Array(_) => "array",
            Kind::Tuple(_) => "tuple",
            Kind::Object(_) => "object",
            Kind::Recursive(target) => target.rsplit_once('/').map_or("root", |(_, name)| name),
        }
    }

    /// Follows references. The reader rejects a cycle that has only references.
    pub(super) fn resolve<'a>(&'a self, definitions: &'a Definitions) -> &'a Self {
        match &self.kind {
            Kind::Recursive(target) => definitions[target].resolve(definitions),
            _ => self,
        }
    }

    /// Inserts `notes` before the shape's own.
    pub(super) fn with_notes(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        let mut notes = Notes::from_iter(notes);
        if !notes.is_empty() {
            notes.append(&mut self.notes);
            self.notes = notes;
        }
        self
    }

    /// The shape that allows every value that one of `shapes` allows.
    pub(super) fn union(shapes: impl IntoIterator<Item = Self>) -> Self {
        let (mut notes, mut members) = (Notes::new(), IndexMap::<String, Self>::new());
        for shape in shapes {
            let alternatives = match shape.kind {
                Kind::Either(alternatives) => {
                    notes.extend(shape.notes);
                    alternatives
                }
                _ => vec![shape],
            };
            for shape in alternatives {
                match members.entry(shape.label().to_owned()) {
                    Entry::Occupied(member) => member.into_mut().widen(shape),
                    Entry::Vacant(entry) => _ = entry.insert(shape),
                }
            }
        }
        let mut members = Vec::from_iter(members.into_values());
        if let Some(index) = members.iter().position(|it| it.kind == Kind::Any) {
            let mut any = members.remove(index);
            any.keywords.clear();
            members.drain(..).for_each(|it| any.widen(it));
            members.push(any);
        }
        match <[Self; 1]>::try_from(members) {
            Ok([only]) => only,
            Err(members) => Self::new(Kind::Either(members)),
        }
        .with_notes(notes)
    }

    /// Merges `other`, which has the same label unless `self` allows any value.
    fn widen(&mut self, other: Self) {
        if self.kind == Kind::Any && other.kind != Kind::Any {
            return self.notes.extend(other.into_all_notes());
        }
        self.notes.extend(other.notes);
        self.keywords
            .retain(|name, value| other.keywords.get(name) == Some(value));
        match (&mut self.kind, other.kind) {
            (Kind::Scalar(scalar, choices), Kind::Scalar(other, other_choices)) => {
                if *scalar != other {
                    *scalar = Scalar::Number;
                }
                let allows_any = choices.is_empty() || other_choices.is_empty();
                for (value, notes) in other_choices {
                    choices.entry(value).or_default().extend(notes);
                }
                if allows_any {
                    self.notes.extend(choices.iter().map(format_choice));
                    *choices = Choices::new();
                }
            }
            (Kind::Array(items), Kind::Array(other)) => items.allow(*other),
            (Kind::Object(object), Kind::Object(other))
            | (Kind::Tuple(object), Kind::Tuple(other)) => object.widen(*other),
            (kind, other) if *kind == other => {}
            (kind, _) => *kind = Kind::Any,
        }
    }

    fn allow(&mut self, other: Self) {
        *self = Self::union([mem::replace(self, Self::never()), other]);
    }

    /// The descriptions of the shape and its children, for a shape that is merged into `Any`.
    fn into_all_notes(self) -> Notes {
        let mut notes = self.notes;
        match self.kind {
            Kind::Scalar(_, choices) => notes.extend(choices.iter().map(format_choice)),
            Kind::Array(items) => notes.extend(items.into_all_notes()),
            Kind::Tuple(object) | Kind::Object(object) => {
                let fields = object.fields.into_iter();
                notes.extend(fields.map(|(name, it)| format_bullet(&name, &it.into_all_notes())));
                notes.extend(object.rest.into_iter().flat_map(Self::into_all_notes));
            }
            Kind::Either(members) => {
                notes.extend(members.into_iter().flat_map(Self::into_all_notes));
            }
            Kind::Any | Kind::Null | Kind::Recursive(_) => {}
        }
        notes
    }

    /// Removes `null` from the allowed values. Returns true if it was one of them.
    pub(super) fn remove_null(&mut self) -> bool {
        match &mut self.kind {
            Kind::Null => *self = Self::never().with_notes(mem::take(&mut self.notes)),
            Kind::Either(members) => {
                let Some(index) = members.iter().position(|it| it.kind == Kind::Null) else {
                    return false;
                };
                let null_notes = members.remove(index).notes.into_iter();
                *self = Self::union(mem::take(members)).with_notes(mem::take(&mut self.notes));
                self.notes
                    .extend(null_notes.map(|note| format!("If omitted: {note}")));
            }
            _ => return false,
        }
        true
    }

    /// Makes each required, nullable field optional. Call this after the last merge: before it,
    /// the absence of a field can also select another variant.
    pub(super) fn relax_nullable_fields(&mut self) {
        match &mut self.kind {
            Kind::Array(items) => items.relax_nullable_fields(),
            Kind::Either(members) => members.iter_mut().for_each(Self::relax_nullable_fields),
            Kind::Tuple(object) | Kind::Object(object) => object.relax_nullable_fields(),
            Kind::Any | Kind::Null | Kind::Scalar(..) | Kind::Recursive(_) => {}
        }
    }
}

impl Scalar {
    pub(super) const ALL: [Self; 4] = [Self::Boolean, Self::Integer, Self::Number, Self::String];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Boolean => "boolean",
            Self::Integer => "integer",
            Self::Number => "number",
            Self::String => "string",
        }
    }
}

impl Object {
    /// The name of the member that holds the [`rest`](Self::rest), if there are also fields.
    pub(super) fn rest_name(&self) -> Option<String> {
        (self.rest.is_some() && !self.fields.is_empty()).then(|| {
            let mut name = "other".to_owned();
            while self.fields.contains_key(&name) {
                name.push('_');
            }
            name
        })
    }

    fn widen(&mut self, other: Self) {
        let required = self.required.intersection(&other.required);
        self.required = required.cloned().collect();
        self.nullable.extend(other.nullable);
        for (name, shape) in other.fields {
            match self.fields.entry(name) {
                Entry::Occupied(field) => field.into_mut().allow(shape),
                Entry::Vacant(entry) => {
                    let unit_variant = other.unit_variants.get(entry.key());
                    self.unit_variants.extend(unit_variant.cloned());
                    entry.insert(shape);
                }
            }
        }
        match (&mut self.rest, other.rest) {
            (Some(rest), Some(other)) => rest.allow(other),
            (rest @ None, other) => *rest = other,
            (Some(_), None) => {}
        }
    }

    fn relax_nullable_fields(&mut self) {
        self.required.retain(|name| {
            let is_nullable = self.fields.get_mut(name).is_some_and(Shape::remove_null);
            if is_nullable {
                self.nullable.insert(name.clone());
                self.null_if_absent.push(name.clone());
            }
            !is_nullable
        });
        let children = self.fields.values_mut().chain(&mut self.rest);
        children.for_each(Shape::relax_nullable_fields);
    }
}

/// Formats `names` in backquotes, separated by commas.
pub(super) fn format_names(names: impl IntoIterator<Item: AsRef<str>>) -> String {
    Vec::from_iter(names.into_iter().map(|name| format!("`{}`", name.as_ref()))).join(", ")
}

/// Formats one of the [`Choices`] as a line of a description.
pub(super) fn format_choice((value, notes): (&Value, &Notes)) -> String {
    match value {
        Value::String(name) => format_bullet(name, notes),
        value => format_bullet(&value.to_string(), notes),
    }
}

pub(super) fn join_notes(notes: &Notes, separator: &str) -> String {
    Vec::from_iter(notes.iter().map(String::as_str)).join(separator)
}

fn format_bullet(name: &str, notes: &Notes) -> String {
    match notes.is_empty() {
        true => format!("- `{name}`"),
        false => format!("- `{name}`: {}", join_notes(notes, " ")),
    }
}
