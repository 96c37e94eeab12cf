//! Merges the releases into one set of methods and types. Where they disagree, the oldest form
//! stays, so that no Rust type changes, unless an annotation decides otherwise.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use semver::Version;

use super::annotations::Resolution;
use super::conflict::{Conflict, FILE, Offer};
use super::{
    Body, Field, ITEM_PAYLOAD, Method, Model, Presence, Problems, Retyping, Struct, Type, Variant,
    ours, reachable,
};
use crate::schema::ranges::describe_releases;
use crate::schema::release::{
    Contract, Definition, History, Property, Signature, by_name, distinct, join, properties,
    versions,
};
use crate::schema::shape::Shape;

pub(super) fn merge(
    contract: &Contract,
    resolutions: &BTreeMap<String, Resolution>,
    problems: &mut Problems,
) -> Model {
    // Merging one type into another changes the fields of both, which can uncover further
    // conflicts. So the pass is repeated until it learns nothing new.
    let mut absorbed = BTreeMap::new();
    let releases = Vec::from_iter(contract.keys().cloned());
    let definitions = by_name(contract.iter().map(|(v, it)| (v, &it.types)));
    loop {
        let mut pass = Pass {
            releases: &releases,
            definitions: &definitions,
            resolutions,
            absorbed: absorbed.clone(),
            unused: resolutions.keys().collect(),
            made: Vec::new(),
            problems: Problems::default(),
        };
        let model = pass.run(contract);
        if pass.absorbed == absorbed {
            *problems = pass.problems;
            for place in pass.unused {
                problems.retire(FILE, place);
            }
            return model;
        }
        absorbed = pass.absorbed;
    }
}

struct Pass<'a> {
    releases: &'a [Version],
    definitions: &'a BTreeMap<&'a str, History<'a, &'a Definition>>,
    resolutions: &'a BTreeMap<String, Resolution>,
    /// For each type, the types whose fields it takes over.
    absorbed: BTreeMap<String, BTreeSet<String>>,
    unused: BTreeSet<&'a String>,
    /// The enums that `either` asked for.
    made: Vec<(String, Type)>,
    problems: Problems,
}

/// Which resolutions a place can take, beside `follow`.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Field,
    /// It must stay one named type.
    TypeName,
}

/// How much a release promises about a field, from most to least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Promise {
    Required,
    Nullable,
    Optional,
}

impl Promise {
    fn of(definition: &Definition, key: &str) -> Self {
        let Definition::Object(properties) = definition else {
            return Self::Optional;
        };
        match properties.get(key).filter(|it| it.required) {
            Some(property) if matches!(property.shape, Shape::Nullable(_)) => Self::Nullable,
            Some(_) => Self::Required,
            None => Self::Optional,
        }
    }
}

impl<'a> Pass<'a> {
    fn run(&mut self, contract: &'a Contract) -> Model {
        let mut model = Model {
            releases: self.releases.to_vec(),
            ..Model::default()
        };
        for (name, history) in by_name(contract.iter().map(|(v, it)| (v, &it.methods))) {
            let method = self.method(name, history);
            model.methods.insert(name.to_owned(), method);
        }
        for &name in self.definitions.keys() {
            model.types.insert(name.to_owned(), self.named_type(name));
        }
        let payloads = by_name(contract.iter().map(|(v, it)| (v, &it.item_payloads)));
        if !payloads.is_empty() {
            let body = Body::Payloads(self.variants("ItemPayload", payloads));
            self.made.push((ITEM_PAYLOAD.to_owned(), Type::new(body)));
        }

        for (key, made) in std::mem::take(&mut self.made) {
            model.add(key, made, (FILE, &mut self.problems));
        }
        for (into, others) in &self.absorbed {
            for name in others {
                if let Some(other) = model.types.get_mut(name) {
                    other.merged_into = Some(into.clone());
                }
            }
        }
        model
    }

    fn method(&mut self, name: &str, history: History<'a, &'a Signature>) -> Method {
        let releases = versions(&history);
        let history = self.agreeing(name, history, |it| it.role());
        let mut signature = history[history.len() - 1].1.clone();
        let params = history.iter().map(|&(v, it)| (v, &it.params));
        signature.params = self.type_name(&format!("{name} params"), params.collect());
        if signature.result.is_some() {
            let results = history
                .iter()
                .filter_map(|&(v, it)| Some((v, it.result.as_ref()?)));
            signature.result = Some(self.type_name(&format!("{name} result"), results.collect()));
        }
        Method {
            marker: String::new(),
            doc: None,
            domain: 0,
            releases,
            signature,
            secrets: BTreeSet::new(),
            required_params: Vec::new(),
            flag: None,
        }
    }

    fn named_type(&mut self, name: &str) -> Type {
        let sources = reachable([name], |name| {
            let others = self.absorbed.get(name).into_iter().flatten();
            others.map(String::as_str).collect()
        });
        let mut history: History<_> = sources
            .into_iter()
            .flat_map(|name| self.definitions[name].clone())
            .collect();
        history.sort_by_key(|&(version, _)| version);
        let history = self.agreeing(name, history, |it| it.form());

        let body = match history[0].1 {
            Definition::Object(_) => {
                let fields = properties(&history)
                    .into_iter()
                    .map(|(key, property)| self.field(name, key, &property, &history));
                Body::Struct(Struct {
                    fields: fields.collect(),
                    ..Struct::default()
                })
            }
            Definition::Union(union) => {
                let members = by_name(history.iter().filter_map(|&(v, it)| match it {
                    Definition::Union(union) => Some((v, &union.members)),
                    _ => None,
                }));
                Body::Union {
                    tag: union.tag.clone(),
                    variants: self.variants(name, members),
                }
            }
            Definition::Enum(_) => {
                let mut seen = BTreeSet::new();
                let values = history.iter().flat_map(|(_, it)| match it {
                    Definition::Enum(values) => values.as_slice(),
                    _ => &[],
                });
                let values = values.filter(|&value| seen.insert(value));
                Body::OpenEnum(values.map(|it| Variant::new(it, Shape::String)).collect())
            }
            Definition::Any => Body::Any,
        };
        Type {
            releases: versions(&history),
            ..Type::new(body)
        }
    }

    fn field(
        &mut self,
        owner: &str,
        key: &str,
        history: &[(&'a Version, &Property)],
        definitions: &[(&'a Version, &Definition)],
    ) -> Field {
        let shapes = history.iter().map(|&(version, it)| {
            let shape = it.shape.non_null();
            match shape.leaf() {
                Shape::Const(_) => (version, shape.with_leaf(Shape::String)),
                _ => (version, shape.clone()),
            }
        });
        let (mut shape, retyping) =
            self.shape(&format!("{owner}.{key}"), shapes.collect(), Place::Field);

        let (promise, dropped_in) = self.promise(owner, key, definitions);
        if promise == Promise::Nullable {
            shape = shape.nullable();
        }
        Field {
            presence: match promise {
                Promise::Required | Promise::Nullable => Presence::Essential,
                Promise::Optional => Presence::Optional,
            },
            dropped_in,
            retyping,
            ..Field::new(key, shape, versions(history))
        }
    }

    /// What the first release promises, or the one that an annotation follows. With it comes the
    /// first release that promises less.
    fn promise(
        &mut self,
        owner: &str,
        key: &str,
        history: &[(&Version, &Definition)],
    ) -> (Promise, Option<Version>) {
        // A merged type can have several definitions in one release.
        let mut weakest = Promise::Required;
        let promises = history.chunk_by(|a, b| a.0 == b.0).map(|release| {
            let promises = release.iter().map(|(_, it)| Promise::of(it, key));
            weakest = promises.fold(weakest, Promise::max);
            (release[0].0, weakest)
        });
        let choices = distinct(promises);
        let mut promise = choices[0].0;
        if choices.len() > 1 {
            let resolution = self.resolution(&format!("{owner}.{key} presence"));
            promise = *followed(resolution, &choices).unwrap_or(&promise);
        }
        let weaker = choices.iter().find(|(other, _)| *other > promise);
        (promise, weaker.map(|(_, releases)| releases[0].clone()))
    }

    fn variants(
        &mut self,
        owner: &str,
        members: BTreeMap<&str, History<'a, &String>>,
    ) -> Vec<Variant> {
        let variants = members.into_iter().map(|(key, history)| {
            let name = self.type_name(&format!("{owner}.{key}"), history);
            Variant::new(key, Shape::Ref(name))
        });
        variants.collect()
    }

    fn type_name(&mut self, place: &str, history: History<'a, &String>) -> String {
        let shapes = history.iter().map(|&(v, it)| (v, Shape::Ref(it.clone())));
        let (shape, _) = self.shape(place, shapes.collect(), Place::TypeName);
        shape.to_string()
    }

    /// One shape for a place. Without an annotation it is the oldest.
    fn shape(
        &mut self,
        place: &str,
        history: History<'a, Shape>,
        kind: Place,
    ) -> (Shape, Option<Retyping>) {
        let mut choices = distinct(history);
        let newest = choices[choices.len() - 1].0.clone();
        if choices.len() == 1 {
            return (newest, None);
        }
        let only_renamed = choices.iter().all(|(shape, _)| {
            shape.reference().is_some() && shape.with_leaf(newest.leaf().clone()) == newest
        });
        let names: BTreeSet<_> = choices
            .iter()
            .filter_map(|(shape, _)| shape.reference().map(str::to_owned))
            .collect();

        let resolution = self.resolution(place);
        if let Some(shape) = followed(resolution, &choices) {
            return (shape.clone(), None);
        }
        match resolution {
            Some(Resolution::MergeInto(name)) if only_renamed && names.contains(name) => {
                let others = names.into_iter().filter(|other| other != name);
                self.absorbed
                    .entry(name.clone())
                    .or_default()
                    .extend(others);
                return (newest.with_leaf(Shape::Ref(name.clone())), None);
            }
            Some(Resolution::Either(name)) if kind == Place::Field => {
                choices.sort();
                let variants = choices.into_iter().map(|(shape, releases)| Variant {
                    doc: Some(format!(
                        "As in {}.",
                        describe_releases(self.releases, releases)
                    )),
                    ..Variant::new(&shape.to_string(), shape)
                });
                let mut made = Type::new(Body::Either(variants.collect()));
                made.doc = Some(format!("`{place}`, whose type depends on the release."));
                self.made.push((ours(name), made));
                return (Shape::Ref(ours(name)), None);
            }
            Some(_) => {}
            None => {
                if let Some(shape) = self.keep_oldest(place, &choices, only_renamed) {
                    return (shape, None);
                }
            }
        }

        let mut offers = Vec::new();
        if only_renamed {
            offers.extend(newest.reference().map(Offer::MergeInto));
        }
        if kind == Place::Field {
            offers.push(Offer::Either(super::names::pascal_case(place)));
        }
        let conflict = self.describe_conflict(place, &choices, &offers);
        let (oldest, _) = choices.remove(0);
        if kind == Place::TypeName || resolution.is_some() {
            self.report_conflict(place, conflict);
            return (oldest, None);
        }
        let retyping = Retyping {
            release: choices[0].1[0].clone(),
            description: join(choices.into_iter().map(|(shape, releases)| {
                format!(
                    "`{shape}` in {}",
                    describe_releases(self.releases, releases)
                )
            })),
            conflict,
        };
        (oldest, Some(retyping))
    }

    /// The oldest shape, if it takes the JSON of the later ones or can be given their fields.
    fn keep_oldest(
        &mut self,
        place: &str,
        choices: &[(Shape, Vec<&Version>)],
        only_renamed: bool,
    ) -> Option<Shape> {
        let [(oldest, _), later @ ..] = choices else {
            return None;
        };
        let definition = |shape: &Shape| Some(self.definitions[shape.reference()?][0].1);
        let as_json = |shape: &Shape| match definition(shape) {
            Some(Definition::Enum(_)) => shape.with_leaf(Shape::String),
            Some(Definition::Any) => shape.with_leaf(Shape::Any),
            _ => shape.clone(),
        };
        let form = |shape| definition(shape).map(Definition::form);
        let fits = later
            .iter()
            .all(|(it, _)| as_json(oldest).accepts(&as_json(it)));
        let merges = only_renamed && later.iter().all(|(it, _)| form(it) == form(oldest));
        if !fits && !merges {
            return None;
        }

        let mut decision = format!("`{place}` stays {oldest}");
        let others = later.iter().map(|(shape, _)| shape);
        // The empty type stands for nothing in many methods, and must not gain the fields of one.
        let is_empty = matches!(definition(oldest), Some(Definition::Object(it)) if it.is_empty());
        if merges && !is_empty {
            let absorbed = self.absorbed.entry(oldest.leaf().to_string()).or_default();
            absorbed.extend(others.clone().map(|it| it.leaf().to_string()));
            decision += &format!(", which gains what {} has", join(others));
        } else {
            decision += &format!(", though it became {}", join(others));
        }
        self.problems.decide(&decision, FILE);
        Some(oldest.clone())
    }

    /// The part of a history that agrees on something for which there is no middle way.
    fn agreeing<T: Copy, K: PartialEq + Display>(
        &mut self,
        place: &str,
        mut history: History<'a, T>,
        aspect: impl Fn(T) -> K,
    ) -> History<'a, T> {
        let choices = distinct(history.iter().map(|&(version, it)| (version, aspect(it))));
        if let [(oldest, _), _, ..] = choices.as_slice() {
            let kept = followed(self.resolution(place), &choices).unwrap_or_else(|| {
                self.report_conflict(place, self.describe_conflict(place, &choices, &[]));
                oldest
            });
            history.retain(|&(_, it)| aspect(it) == *kept);
        }
        history
    }

    fn resolution(&mut self, place: &str) -> Option<&'a Resolution> {
        let (key, resolution) = self.resolutions.get_key_value(place)?;
        self.unused.remove(key);
        Some(resolution)
    }

    fn describe_conflict<T: Display>(
        &self,
        place: &str,
        choices: &[(T, Vec<&Version>)],
        offers: &[Offer],
    ) -> String {
        let conflict = Conflict {
            all_releases: self.releases,
            place,
            choices,
            annotated: self.resolutions.contains_key(place),
        };
        conflict.describe(offers)
    }

    /// A conflict stops an import only if `place` has an annotation that does not resolve it.
    fn report_conflict(&mut self, place: &str, conflict: String) {
        match self.resolutions.contains_key(place) {
            true => self.problems.unresolved.insert(conflict),
            false => self.problems.conflicts.insert(conflict),
        };
    }
}

/// The choice of the release that `resolution` says to follow.
fn followed<'a, T>(
    resolution: Option<&Resolution>,
    choices: &'a [(T, Vec<&Version>)],
) -> Option<&'a T> {
    let Some(Resolution::Follow(version)) = resolution else {
        return None;
    };
    let found = choices.iter().find(|(_, it)| it.contains(&version));
    found.map(|(choice, _)| choice)
}
