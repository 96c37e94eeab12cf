//! The enums of the server's notifications and requests.

use std::collections::BTreeSet;

use super::methods::summary;
use super::rust::{boxed_by_default, doc_comment};
use crate::model::{Method, Model, Tier};
use crate::schema::release::{Direction, Kind, join};
use crate::schema::shape::Shape;

const NOTIFICATION_DOC: &str = "A notification from the server.

The methods of the `core` feature have variants, and all others arrive in [`Self::Other`], whichever \
    features are enabled.";

const CALLBACK_DOC: &str = "A request from the server, which the client must answer.

The methods of the `core` feature have variants, and all others arrive in [`Self::Other`], whichever \
    features are enabled.";

pub(super) fn enums(model: &Model) -> String {
    let notifications = core_messages(model, Kind::Notification);
    let callbacks = core_messages(model, Kind::Request);
    let both = notifications.iter().chain(&callbacks);
    let mut imports: BTreeSet<_> = both
        .map(|(_, it)| model.ident(&it.signature.params))
        .collect();
    imports.extend(["ThreadId", "TurnId"]);

    let thread_paths: &[&[&str]] = &[&["threadId"], &["turn", "threadId"], &["thread", "id"]];
    let turn_paths: &[&[&str]] = &[&["turnId"], &["turn", "id"], &["item", "turnId"]];
    format!(
        "use crate::{{{}}};\n\n{}\n{}\nimpl Notification {{\n{}\n{}}}\n",
        join(imports),
        declaration(model, "Notification", NOTIFICATION_DOC, &notifications),
        declaration(model, "Callback", CALLBACK_DOC, &callbacks),
        id_getter(model, &notifications, ("thread", "ThreadId"), thread_paths),
        id_getter(model, &notifications, ("turn", "TurnId"), turn_paths),
    )
}

fn core_messages(model: &Model, kind: Kind) -> Vec<(&String, &Method)> {
    let wanted = |(_, method): &(_, &Method)| {
        (method.signature.kind, method.signature.direction) == (kind, Direction::ServerToClient)
            && model.domains[method.domain].tier == Tier::Core
    };
    model.methods.iter().filter(wanted).collect()
}

fn declaration(model: &Model, ident: &str, doc: &str, methods: &[(&String, &Method)]) -> String {
    let variants: String = methods
        .iter()
        .map(|(name, method)| {
            let doc = doc_comment("        ///", &summary(name, method));
            let held = boxed_by_default(model, &method.signature.params);
            format!("{doc}        {}({held}),\n", method.marker)
        })
        .collect();
    let doc = doc_comment("    ///", doc);
    format!("messages! {{\n{doc}    pub enum {ident} {{\n{variants}    }}\n}}\n")
}

/// A method that gives the first id that it finds along `paths` in a notification's params.
fn id_getter(
    model: &Model,
    methods: &[(&String, &Method)],
    (subject, id_type): (&str, &str),
    paths: &[&[&str]],
) -> String {
    let mut arms = String::new();
    for (_, method) in methods {
        let params = &method.signature.params;
        let mut accesses = paths
            .iter()
            .filter_map(|it| access(model, params, it, id_type));
        let Some(mut lookup) = accesses.next() else {
            continue;
        };
        for fallback in accesses {
            if !lookup.starts_with("Some(") || lookup.contains('?') {
                lookup = if fallback.contains('?') {
                    format!("{lookup}.or_else(|| {fallback})")
                } else {
                    format!("{lookup}.or({fallback})")
                };
            }
        }
        arms += &format!("Self::{}(params) => {lookup},\n", method.marker);
    }
    format!(
        "/// The {subject} that the notification is about, if it names one. `None` for [`Self::Other`].
        pub fn {subject}_id(&self) -> Option<&{id_type}> {{
            match self {{
                {arms}_ => None,
            }}
        }}
        "
    )
}

/// An expression of the type `Option<&Id>`, if `path` leads from `params` to a field that holds one.
fn access<'a>(model: &'a Model, params: &'a str, path: &[&str], id_type: &str) -> Option<String> {
    let mut expression = "params".to_owned();
    let mut current = params;
    let mut optional = false;
    for key in path {
        let field = model
            .types
            .get(current)?
            .fields()
            .iter()
            .find(|it| it.key == *key)?;
        let Shape::Ref(next) = field.shape.non_null() else {
            return None;
        };
        expression += if optional { "?." } else { "." };
        expression += &field.ident;
        optional = !field.is_required() || field.shape != *field.shape.non_null();
        if optional {
            expression += ".as_ref()";
        }
        current = next;
    }
    (model.ident(current) == id_type).then(|| {
        if optional {
            expression
        } else {
            format!("Some(&{expression})")
        }
    })
}
