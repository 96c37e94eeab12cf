//! Lowers the contract and its annotations to a model of the Rust to be written.
//!
//! Everything that could keep the generated code from compiling is found here, so that an import
//! can refuse it before it changes `schema/`.

mod annotations;
mod conflict;
mod docs;
mod domains;
mod fields;
mod merge;
mod names;
mod presence;
mod reading;
mod requests;
mod secrets;

use std::collections::{BTreeMap, BTreeSet};

use semver::Version;

pub(crate) use self::annotations::{Annotations, Domain, Tier};
pub(crate) use self::names::escape_keyword;
use crate::schema::release::{Contract, Direction, Signature};
use crate::schema::shape::Shape;

const ID_TYPES: [&str; 3] = ["ThreadId", "TurnId", "ItemId"];
/// The open enum that lists the kinds of item.
const ITEM_KIND: &str = "ItemKind";
const OURS: &str = " (ours)";
pub(crate) const ITEM_PAYLOAD: &str = "ItemPayload (ours)";

/// What a [`Shape::Ref`] calls a type that is hand-written or made by an annotation. A release can
/// add a type of the same name, and must not take its place.
pub(crate) fn ours(name: &str) -> String {
    format!("{name}{OURS}")
}

#[derive(Default)]
pub(crate) struct Model {
    pub(crate) releases: Vec<Version>,
    pub(crate) domains: Vec<Domain>,
    pub(crate) methods: BTreeMap<String, Method>,
    /// By their names in the contract or from [`ours`], which is what [`Shape::Ref`] holds.
    pub(crate) types: BTreeMap<String, Type>,
    /// For each feature, the features whose types it uses.
    pub(crate) features: BTreeMap<String, BTreeSet<String>>,
    /// Member names that are taken for a secret wherever they occur.
    pub(crate) secret_fields: BTreeSet<String>,
    /// By the name of a type, the methods whose params it is.
    pub(crate) params_of: BTreeMap<String, Vec<String>>,
    /// By the name of a type, the methods whose result it is.
    pub(crate) result_of: BTreeMap<String, Vec<String>>,
}

pub(crate) struct Method {
    pub(crate) marker: String,
    pub(crate) doc: Option<String>,
    pub(crate) domain: usize,
    pub(crate) releases: Vec<Version>,
    pub(crate) signature: Signature,
    pub(crate) secrets: BTreeSet<String>,
    /// The members without which the server refuses it, as paths such as `server.name`.
    pub(crate) required_params: Vec<String>,
    /// The flag of the server's capabilities that announces it.
    pub(crate) flag: Option<String>,
}

pub(crate) struct Type {
    pub(crate) ident: String,
    pub(crate) doc: Option<String>,
    pub(crate) domain: usize,
    /// Empty for a type that an annotation made.
    pub(crate) releases: Vec<Version>,
    /// Whether enums hold it without a `Box`.
    pub(crate) unboxed: bool,
    /// The type that took over its fields and its place.
    pub(crate) merged_into: Option<String>,
    pub(crate) body: Body,
}

pub(crate) enum Body {
    Struct(Struct),
    Union {
        tag: String,
        variants: Vec<Variant>,
    },
    Either(Vec<Variant>),
    Payloads(Vec<Variant>),
    OpenEnum(Vec<Variant>),
    /// Another name for any JSON.
    Any,
}

#[derive(Default)]
pub(crate) struct Struct {
    /// The member and value that select it within a union.
    pub(crate) tag: Option<(String, String)>,
    pub(crate) fields: Vec<Field>,
    /// The keys of optional fields that its constructor takes all the same, in order.
    pub(crate) demanded: Vec<String>,
}

pub(crate) struct Field {
    pub(crate) key: String,
    pub(crate) ident: String,
    pub(crate) doc: Option<String>,
    pub(crate) releases: Vec<Version>,
    pub(crate) shape: Shape,
    pub(crate) presence: Presence,
    /// The first release that stopped promising a required field.
    pub(crate) dropped_in: Option<Version>,
    pub(crate) retyping: Option<Retyping>,
    pub(crate) secret: bool,
    /// Whether the type that it refers to is held in a `Box`.
    pub(crate) is_boxed: bool,
    /// Whether it has a method that reads an absent value as false or empty.
    pub(crate) reads_plainly: bool,
}

/// A change of a field's JSON type that no annotation resolves. The field keeps its first type, and
/// a value of another type is stored with the unknown members.
pub(crate) struct Retyping {
    /// The first release with another type.
    release: Version,
    /// Each later type with its releases.
    pub(crate) description: String,
    /// What to report if the field is essential, and so cannot be left without a value.
    conflict: String,
}

#[derive(PartialEq)]
pub(crate) enum Presence {
    /// A message without it does not decode.
    Essential,
    /// Required, but a message without it decodes with a placeholder.
    Droppable,
    Optional,
    /// Absent and null differ.
    ThreeState,
    /// Optional, and its type is chosen by the first of these fields that is present.
    Payload(Vec<String>),
}

pub(crate) struct Variant {
    /// Its tag, kind or value on the wire.
    pub(crate) key: String,
    pub(crate) ident: String,
    pub(crate) doc: Option<String>,
    pub(crate) shape: Shape,
}

#[derive(Default)]
pub(crate) struct Problems {
    /// What needs an annotation, or has a wrong one.
    pub(crate) unresolved: BTreeSet<String>,
    /// Disagreements for which the oldest form was kept, so that newer messages fail to decode.
    pub(crate) conflicts: BTreeSet<String>,
    /// Annotations that apply to nothing.
    pub(crate) obsolete: BTreeSet<String>,
    /// What an annotation could have decided, and did not have to.
    pub(crate) decided: BTreeSet<String>,
}

impl Problems {
    fn ask(&mut self, problem: &str, file: &str, remedy: &str) {
        self.unresolved
            .insert(format_problem(problem, file, remedy));
    }

    fn decide(&mut self, decision: &str, file: &str) {
        let dir = annotations::DIR;
        self.decided
            .insert(format!("{decision} ({dir}/{file} can change that)"));
    }

    fn retire(&mut self, file: &str, annotation: &str) {
        let dir = annotations::DIR;
        self.obsolete.insert(format!(
            "{dir}/{file}: `{annotation}` applies to nothing; remove or correct it"
        ));
    }
}

fn format_problem(problem: &str, file: &str, remedy: &str) -> String {
    format!("{problem}. In {}/{file}, {remedy}", annotations::DIR)
}

impl Model {
    pub(crate) fn lower(contract: &Contract, annotations: &Annotations) -> (Self, Problems) {
        let mut problems = Problems::default();
        let mut model = merge::merge(contract, &annotations.conflicts, &mut problems);
        fields::refine(&mut model, annotations, &mut problems);
        secrets::mark(&mut model, &annotations.fields.secrets, &mut problems);
        names::assign(&mut model, &annotations.names, &mut problems);
        docs::attach(&mut model, &annotations.docs, &mut problems);
        domains::assign(&mut model, &annotations.domains, &mut problems);
        presence::settle(&mut model, &annotations.fields.essential, &mut problems);
        reading::mark(&mut model, &annotations.reading, &mut problems);
        requests::apply(&mut model, &annotations.requests, &mut problems);
        model.index_methods();
        (model, problems)
    }

    fn index_methods(&mut self) {
        for (name, method) in &self.methods {
            let indexes = [&mut self.params_of, &mut self.result_of];
            for (index, used) in indexes.into_iter().zip(method.signature.types()) {
                index.entry(used.clone()).or_default().push(name.clone());
            }
        }
    }

    pub(crate) fn domain_of(&self, type_name: &str) -> &Domain {
        &self.domains[self.types[type_name].domain]
    }

    /// The Rust name of a type of the model, or of a hand-written one.
    pub(crate) fn ident<'a>(&'a self, name: &'a str) -> &'a str {
        let found = self.types.get(name);
        found.map_or(name.trim_end_matches(OURS), |found| &found.ident)
    }

    /// Adds a type that an annotation in `file` asks for, under its key from [`ours`].
    fn add(&mut self, key: String, made: Type, (file, problems): (&str, &mut Problems)) {
        if self.types.contains_key(&key) {
            let problem = format!("annotations make two types named `{key}`");
            problems.ask(&problem, file, "give one of them another name");
        }
        self.types.insert(key, made);
    }

    /// The given types, and all types of the model inside them.
    pub(crate) fn closure<'a>(
        &'a self,
        roots: impl IntoIterator<Item = &'a str>,
    ) -> BTreeSet<&'a str> {
        let known = |name: &&str| self.types.contains_key(*name);
        reachable(roots.into_iter().filter(known), |name| {
            let shapes = self.types[name].shapes().into_iter();
            shapes.filter_map(Shape::reference).filter(known).collect()
        })
    }

    /// Every type that a server can send.
    pub(crate) fn sent_by_server(&self) -> BTreeSet<&str> {
        let signatures = self.methods.values().map(|method| &method.signature);
        self.closure(signatures.filter_map(|it| match it.direction {
            Direction::ServerToClient => Some(it.params.as_str()),
            Direction::ClientToServer => it.result.as_deref(),
        }))
    }

    /// The key of the open enum `name`, which is the contract's own if that has one.
    fn enum_key(&self, name: &str) -> String {
        match self.types.get(name).map(|found| &found.body) {
            Some(Body::OpenEnum(_)) => name.to_owned(),
            _ => ours(name),
        }
    }

    /// Every field, with the name of its struct.
    fn fields_mut(&mut self) -> impl Iterator<Item = (&str, &mut Field)> {
        self.types.iter_mut().flat_map(|(name, found)| {
            let fields = match &mut found.body {
                Body::Struct(object) => object.fields.as_mut_slice(),
                _ => &mut [],
            };
            fields.iter_mut().map(|field| (name.as_str(), field))
        })
    }

    /// Calls `apply` on each field that a pattern such as `*.threadId` or `SessionTurn.*` names,
    /// and reports the patterns for which it never returned `true`.
    fn annotate<'a>(
        &mut self,
        patterns: impl IntoIterator<Item = &'a String>,
        (file, problems): (&str, &mut Problems),
        mut apply: impl FnMut(&mut Field) -> bool,
    ) {
        for pattern in patterns {
            let (owner, key) = pattern.split_once('.').unwrap_or((pattern, ""));
            let mut applied = false;
            for (name, field) in self.fields_mut() {
                if matches_pattern(owner, name) && matches_pattern(key, &field.key) {
                    applied |= apply(field);
                }
            }
            if !applied {
                problems.retire(file, pattern);
            }
        }
    }
}

impl Type {
    fn new(body: Body) -> Self {
        Self {
            ident: String::new(),
            doc: None,
            domain: 0,
            releases: Vec::new(),
            unboxed: false,
            merged_into: None,
            body,
        }
    }

    /// The first sentence of its description.
    pub(crate) fn summary(&self) -> Option<String> {
        let sentence = self.doc.as_ref()?.split_inclusive(". ").next()?;
        Some(sentence.trim_end().to_owned())
    }

    /// Empty unless it is a struct.
    pub(crate) fn fields(&self) -> &[Field] {
        match &self.body {
            Body::Struct(object) => &object.fields,
            _ => &[],
        }
    }

    /// The shapes of its fields or variants.
    pub(crate) fn shapes(&self) -> Vec<&Shape> {
        match &self.body {
            Body::Struct(object) => object.fields.iter().map(|it| &it.shape).collect(),
            Body::Union { variants, .. }
            | Body::Either(variants)
            | Body::Payloads(variants)
            | Body::OpenEnum(variants) => variants.iter().map(|it| &it.shape).collect(),
            Body::Any => Vec::new(),
        }
    }
}

impl Struct {
    /// The fields that its constructor takes, in order.
    pub(crate) fn arguments(&self) -> Vec<&Field> {
        let required = self.fields.iter().filter(|field| field.is_required());
        let demanded = self.demanded.iter().filter_map(|key| self.field(key));
        required.chain(demanded).collect()
    }

    pub(crate) fn field(&self, key: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.key == key)
    }
}

impl Field {
    /// An optional field.
    fn new(key: &str, shape: Shape, releases: Vec<Version>) -> Self {
        Self {
            key: key.to_owned(),
            ident: String::new(),
            doc: None,
            releases,
            shape,
            presence: Presence::Optional,
            dropped_in: None,
            retyping: None,
            secret: false,
            is_boxed: false,
            reads_plainly: false,
        }
    }

    /// Whether its Rust type is the type of its content, without an `Option` or a `Patch`.
    pub(crate) fn is_required(&self) -> bool {
        matches!(self.presence, Presence::Essential | Presence::Droppable)
    }
}

impl Variant {
    fn new(key: &str, shape: Shape) -> Self {
        Self {
            key: key.to_owned(),
            ident: String::new(),
            doc: None,
            shape,
        }
    }
}

impl Domain {
    /// `None` if it is always compiled.
    pub(crate) fn feature(&self) -> Option<String> {
        match self.tier {
            Tier::Always => None,
            Tier::Core => Some("core".to_owned()),
            Tier::Feature => Some(self.name.replace('_', "-")),
        }
    }
}

/// Whether `text` fits a pattern in which one `*` stands for anything.
fn matches_pattern(pattern: &str, text: &str) -> bool {
    match pattern.split_once('*') {
        Some((start, end)) => text
            .strip_prefix(start)
            .is_some_and(|rest| rest.ends_with(end)),
        None => pattern == text,
    }
}

/// The roots, and everything that following `edges` leads to.
pub(crate) fn reachable<'a>(
    roots: impl IntoIterator<Item = &'a str>,
    edges: impl Fn(&'a str) -> Vec<&'a str>,
) -> BTreeSet<&'a str> {
    let mut pending = Vec::from_iter(roots);
    let mut found = BTreeSet::new();
    while let Some(name) = pending.pop() {
        if found.insert(name) {
            pending.extend(edges(name));
        }
    }
    found
}
