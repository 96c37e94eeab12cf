//! Chooses the Rust names.

use std::collections::{BTreeMap, BTreeSet};

use heck::{ToSnakeCase, ToUpperCamelCase};

use super::{Body, Field, ID_TYPES, Model, OURS, Problems, Variant};

const FILE: &str = "names.toml";

/// What the crate's root and the generated modules have in scope beside the generated types.
const OWN_NAMES: &str = "A BTreeMap Callback ClientNotification ClientRequest D Debug Deserialize \
    Direction ErrorCode ErrorData MissingFields Map Member Members Method MethodInfo MethodKind MethodVisitor \
    Missing Notification Other OtherMessage Params Patch Request Rest Retyped S Salvaged Serialize ServerError \
    ServerNotification ServerRequest Shape Timestamp UnknownValue V Value";

/// A glob import of ours would shadow these.
const PRELUDE: &str = "AsMut AsRef AsyncFn AsyncFnMut AsyncFnOnce Box Clone Copy Default \
    DoubleEndedIterator Drop Eq Err ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator \
    Future Into IntoFuture IntoIterator Iterator None Ok Option Ord PartialEq PartialOrd Result \
    Send Sized Some String Sync ToOwned ToString TryFrom TryInto Unpin Vec";

pub(super) fn assign(
    model: &mut Model,
    renames: &BTreeMap<String, String>,
    problems: &mut Problems,
) {
    let mut namer = Namer {
        renames,
        unused: renames.keys().collect(),
        problems,
    };

    // Older things are named first, so that it is the newcomer that gives way. Markers and types
    // are in different modules, but a shared name is ambiguous in code that imports all of both.
    let mut reserved = scope_with(OWN_NAMES.split(' ').chain(ID_TYPES), OWN_CODE);
    reserved.extend(scope_with(PRELUDE.split(' '), "Rust's prelude"));
    let mut scopes = [reserved.clone(), reserved];
    let types = model.types.iter_mut().map(|(name, it)| {
        let natural = name.trim_end_matches(OURS).to_owned();
        (
            it.releases.first(),
            Role::Type,
            name,
            natural,
            &mut it.ident,
        )
    });
    let markers = model.methods.iter_mut().map(|(name, it)| {
        (
            it.releases.first(),
            Role::Method,
            name,
            pascal_case(name),
            &mut it.marker,
        )
    });
    let mut subjects = Vec::from_iter(types.chain(markers));
    subjects.sort_by_key(|subject| subject.0);
    for (_, role, name, natural, ident) in subjects {
        let [types, markers] = &mut scopes;
        let (own, other) = match role {
            Role::Method => (markers, types),
            _ => (types, markers),
        };
        *ident = namer.claim(own, other, (role, name), natural);
    }

    for (name, found) in &mut model.types {
        let natural = name.trim_end_matches(OURS);
        match &mut found.body {
            Body::Struct(object) => name_fields(&mut object.fields),
            Body::Union { variants, .. } | Body::Either(variants) | Body::OpenEnum(variants) => {
                namer.variants(natural, variants);
            }
            // The variants of the payload and of the kind must have the same names.
            Body::Payloads(variants) => namer.variants(super::ITEM_KIND, variants),
            Body::Any => {}
        }
    }

    for name in namer.unused {
        namer.problems.retire(FILE, name);
    }
}

/// For each Rust name in use, what uses it.
type Scope = BTreeMap<String, String>;

const OWN_CODE: &str = "the crate's own code";

fn scope_with<'a>(taken: impl IntoIterator<Item = &'a str>, owner: &str) -> Scope {
    let taken = taken.into_iter();
    taken.map(|it| (it.to_owned(), owner.to_owned())).collect()
}

/// What is being named, and the word that it appends to a name that is taken.
#[derive(Clone, Copy, Debug)]
enum Role {
    Method,
    Type,
    Value,
}

struct Namer<'a> {
    renames: &'a BTreeMap<String, String>,
    unused: BTreeSet<&'a String>,
    problems: &'a mut Problems,
}

impl Namer<'_> {
    /// Takes a name in `scope`. Only an annotation can choose one that is also in `avoided`.
    fn claim(
        &mut self,
        scope: &mut Scope,
        avoided: &Scope,
        (role, subject): (Role, &String),
        natural: String,
    ) -> String {
        self.unused.remove(subject);
        let ident = match self.renames.get(subject) {
            Some(chosen) => {
                if let Some(problem) = find_name_conflict(chosen, &[scope]) {
                    let problem =
                        format!("`{subject}` cannot be named `{chosen}`, which {problem}");
                    self.problems.ask(&problem, FILE, "give it another name");
                }
                chosen.clone()
            }
            None => self.generate_name(&[scope, avoided], (role, subject), natural),
        };
        scope.insert(ident.clone(), format!("`{subject}`"));
        ident
    }

    fn generate_name(
        &mut self,
        scopes: &[&Scope],
        (role, subject): (Role, &String),
        natural: String,
    ) -> String {
        let Some(problem) = find_name_conflict(&natural, scopes) else {
            return natural;
        };
        let mut ident = pascal_case(&natural);
        if !is_type_name(&ident) {
            ident = format!("{role:?}{ident}");
        }
        while find_name_conflict(&ident, scopes).is_some() {
            ident += &format!("{role:?}");
        }
        let decision = format!("`{subject}` is named `{ident}`, as `{natural}` {problem}");
        self.problems.decide(&decision, FILE);
        ident
    }

    fn variants(&mut self, owner: &str, variants: &mut [Variant]) {
        let mut scope = scope_with(["Unknown"], OWN_CODE);
        for variant in variants {
            let subject = format!("{owner}.{}", variant.key);
            variant.ident = self.claim(
                &mut scope,
                &Scope::new(),
                (Role::Value, &subject),
                pascal_case(&variant.key),
            );
        }
    }
}

/// Why `ident` cannot be used.
fn find_name_conflict(ident: &str, scopes: &[&Scope]) -> Option<String> {
    if !is_type_name(ident) {
        return Some("is not a Rust type name".to_owned());
    }
    let owner = scopes.iter().find_map(|scope| scope.get(ident))?;
    Some(format!("is taken by {owner}"))
}

/// A field never needs an annotation. The oldest field that wants a name gets it, so that a new
/// release renames none.
fn name_fields(fields: &mut [Field]) {
    let mut fields = Vec::from_iter(fields);
    fields.sort_by_key(|field| (field.releases.first().cloned(), field.key.starts_with('_')));
    let mut taken = BTreeSet::from(["build", "extra", "lacking"].map(str::to_owned));
    for field in fields {
        let mut name = match field.key.as_str() {
            "type" if !taken.contains("kind") => "kind".to_owned(),
            key => ascii_words(key).to_snake_case(),
        };
        if !name.starts_with(|first: char| first.is_ascii_lowercase()) {
            name = format!("field_{name}").to_snake_case();
        }
        while !taken.insert(name.clone()) {
            name += "_field";
        }
        field.ident = escape_keyword(name);
    }
}

/// Appends `_` to a Rust keyword.
pub(crate) fn escape_keyword(name: String) -> String {
    // `syn` does not know the keyword that the 2024 edition added.
    if name == "gen" || syn::parse_str::<syn::Ident>(&name).is_err() {
        name + "_"
    } else {
        name
    }
}

pub(super) fn pascal_case(text: &str) -> String {
    ascii_words(text).to_upper_camel_case()
}

fn ascii_words(text: &str) -> String {
    text.replace(|it: char| !it.is_ascii_alphanumeric(), " ")
}

fn is_type_name(name: &str) -> bool {
    name != "Self"
        && name.starts_with(|first: char| first.is_ascii_uppercase())
        && name.chars().all(|it| it.is_ascii_alphanumeric())
}
