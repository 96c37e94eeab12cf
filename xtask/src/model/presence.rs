//! Decides which required fields a message can lack and still decode.

use std::collections::BTreeSet;

use super::{Body, Model, Presence, Problems, Tier, conflict, format_problem};
use crate::schema::shape::Shape;

pub(super) fn settle(model: &mut Model, essential: &[String], problems: &mut Problems) {
    // A server's update cannot take a field from what only clients send.
    let received = BTreeSet::from_iter(model.sent_by_server().into_iter().map(str::to_owned));
    for (owner, field) in model.fields_mut() {
        let may_be_absent =
            received.contains(owner) || field.dropped_in.is_some() || field.retyping.is_some();
        if field.is_required() && (may_be_absent || is_nullable(&field.shape)) {
            field.presence = Presence::Droppable;
        }
    }
    model.annotate(essential, ("fields.toml", problems), |field| {
        let applies = field.is_required() && !is_nullable(&field.shape);
        if applies {
            field.presence = Presence::Essential;
        }
        applies
    });
    while spread_essentials(model) {}
    loosen_dropped_essentials(model, problems);
    resolve_retyped_fields(model, problems);
}

/// A retyped field has no value in the newer releases, which an essential field cannot express.
fn resolve_retyped_fields(model: &mut Model, problems: &mut Problems) {
    for (owner, field) in model.fields_mut() {
        let is_essential = field.presence == Presence::Essential;
        if let Some(retyping) = field.retyping.take_if(|_| is_essential) {
            problems.conflicts.insert(retyping.conflict);
        } else if let Some(retyping) = &field.retyping {
            let decision = format!(
                "`{owner}.{}` keeps its type, and `extra` holds {}",
                field.key, retyping.description
            );
            problems.decide(&decision, conflict::FILE);
            if field.is_required() {
                field.dropped_in.get_or_insert(retyping.release.clone());
            }
        }
    }
}

/// Servers leave nulls out, so such a field is never essential.
fn is_nullable(shape: &Shape) -> bool {
    matches!(shape, Shape::Nullable(_))
}

/// Makes a field essential if nothing can stand in for its type, and returns whether there was one.
fn spread_essentials(model: &mut Model) -> bool {
    let without_placeholder: BTreeSet<_> = (model.types.iter())
        .filter(|(_, found)| match &found.body {
            Body::Struct(it) => it
                .fields
                .iter()
                .any(|it| it.presence == Presence::Essential),
            Body::Union { .. } | Body::Either(_) | Body::Payloads(_) => true,
            Body::OpenEnum(_) | Body::Any => false,
        })
        .map(|(name, _)| Shape::Ref(name.clone()))
        .collect();
    let mut spread = false;
    for (_, field) in model.fields_mut() {
        if field.presence == Presence::Droppable && without_placeholder.contains(&field.shape) {
            field.presence = Presence::Essential;
            spread = true;
        }
    }
    spread
}

/// Makes a dropped essential field an `Option`. That is a breaking change, so types in the default
/// features need an annotation.
fn loosen_dropped_essentials(model: &mut Model, problems: &mut Problems) {
    let is_default = |name: &&String| model.domain_of(name).tier != Tier::Feature;
    let defaults: BTreeSet<_> = model.types.keys().filter(is_default).cloned().collect();
    for (owner, field) in model.fields_mut() {
        let (Presence::Essential, Some(release)) = (&field.presence, &field.dropped_in) else {
            continue;
        };
        let place = format!("{owner}.{}", field.key);
        let problem = format!("`{place}` is essential, but {release} does not promise it");
        if defaults.contains(owner) {
            let remedy = format!(
                "make it an `Option` with this line, unless fields.toml should not call it \
                 essential:\n      \"{place} presence\" = {{ follow = \"{release}\" }}  # {}",
                conflict::CHANGES,
            );
            let problem = format_problem(&format!("conflict: {problem}"), conflict::FILE, &remedy);
            problems.conflicts.insert(problem);
        } else {
            problems.decide(&format!("{problem}, so it is an `Option`"), "fields.toml");
            field.presence = Presence::Optional;
        }
        field.dropped_in = None;
    }
}
