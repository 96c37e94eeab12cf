//! What one release says, reduced to the facts that matter to a client.

use std::collections::BTreeMap;

use semver::Version;
use serde::{Deserialize, Serialize};

use super::shape::Shape;

/// Every imported release. Merging starts from this map, so the order of imports cannot matter.
pub(crate) type Contract = BTreeMap<Version, Release>;

#[derive(Default)]
pub(crate) struct Release {
    pub(crate) sha256: String,
    pub(crate) methods: BTreeMap<String, Signature>,
    pub(crate) types: BTreeMap<String, Definition>,
    /// The payload's type for each kind of item.
    pub(crate) item_payloads: BTreeMap<String, String>,
    /// Irregularities of the published files, and how each was handled.
    pub(crate) notes: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Signature {
    pub(crate) kind: Kind,
    pub(crate) direction: Direction,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) capability: Option<String>,
    #[serde(alias = "paramsType")]
    pub(crate) params: String,
    /// `None` for a notification.
    #[serde(alias = "resultType", skip_serializing_if = "Option::is_none")]
    pub(crate) result: Option<String>,
}

impl Signature {
    pub(crate) fn types(&self) -> impl Iterator<Item = &String> {
        [&self.params].into_iter().chain(&self.result)
    }

    pub(crate) fn types_mut(&mut self) -> impl Iterator<Item = &mut String> {
        [&mut self.params].into_iter().chain(&mut self.result)
    }

    pub(crate) fn role(&self) -> &'static str {
        match (self.kind, self.direction) {
            (Kind::Request, Direction::ClientToServer) => "request from the client",
            (Kind::Request, Direction::ServerToClient) => "request from the server",
            (Kind::Notification, Direction::ClientToServer) => "notification from the client",
            (Kind::Notification, Direction::ServerToClient) => "notification from the server",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Kind {
    Request,
    Notification,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Direction {
    ClientToServer,
    ServerToClient,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Definition {
    Object(BTreeMap<String, Property>),
    Union(Union),
    /// A string, with the values that the release knows.
    Enum(Vec<String>),
    Any,
}

impl Definition {
    pub(crate) fn form(&self) -> String {
        match self {
            Self::Object(_) => "an object".to_owned(),
            Self::Union(union) => format!("a union tagged by `{}`", union.tag),
            Self::Enum(_) => "an enum".to_owned(),
            Self::Any => "any JSON".to_owned(),
        }
    }

    /// The names of the types that it refers to.
    pub(crate) fn references(&self) -> Vec<&str> {
        match self {
            Self::Object(properties) => properties
                .values()
                .filter_map(|property| property.shape.reference())
                .collect(),
            Self::Union(union) => union.members.values().map(String::as_str).collect(),
            Self::Enum(_) | Self::Any => Vec::new(),
        }
    }
}

#[derive(Clone, PartialEq)]
pub(crate) struct Property {
    pub(crate) shape: Shape,
    pub(crate) required: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Union {
    pub(crate) tag: String,
    /// The member's type for each value of the tag.
    pub(crate) members: BTreeMap<String, String>,
}

/// Something, as each of the releases that have it states it.
pub(crate) type History<'a, T> = Vec<(&'a Version, T)>;

/// Turns a map in each release into a history for each key.
pub(crate) fn by_name<'a, T>(
    maps: impl IntoIterator<Item = (&'a Version, &'a BTreeMap<String, T>)>,
) -> BTreeMap<&'a str, History<'a, &'a T>> {
    let mut histories = BTreeMap::<_, History<_>>::new();
    for (version, map) in maps {
        for (name, value) in map {
            histories.entry(&**name).or_default().push((version, value));
        }
    }
    histories
}

/// The different values in a history, oldest first, each with its releases.
pub(crate) fn distinct<'a, T: PartialEq>(
    history: impl IntoIterator<Item = (&'a Version, T)>,
) -> Vec<(T, Vec<&'a Version>)> {
    let mut groups: Vec<(T, Vec<&Version>)> = Vec::new();
    for (version, value) in history {
        match groups.iter_mut().find(|(known, _)| *known == value) {
            Some((_, versions)) => versions.push(version),
            None => groups.push((value, vec![version])),
        }
    }
    groups
}

/// The releases of a history, oldest first and each once.
pub(crate) fn versions<T>(history: &[(&Version, T)]) -> Vec<Version> {
    let mut versions: Vec<_> = history
        .iter()
        .map(|&(version, _)| version.clone())
        .collect();
    versions.sort();
    versions.dedup();
    versions
}

pub(crate) fn join<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(", ")
}

/// The histories of the properties of those definitions that are objects.
pub(crate) fn properties<'a>(
    history: &[(&'a Version, &'a Definition)],
) -> BTreeMap<&'a str, History<'a, &'a Property>> {
    by_name(
        history
            .iter()
            .filter_map(|&(version, definition)| match definition {
                Definition::Object(properties) => Some((version, properties)),
                _ => None,
            }),
    )
}
