//! Attaches our descriptions.

use super::annotations::Docs;
use super::{Model, Problems};

const FILE: &str = "docs.toml";

pub(super) fn attach(model: &mut Model, docs: &Docs, problems: &mut Problems) {
    for (name, doc) in &docs.methods {
        match model.methods.get_mut(name) {
            Some(method) => method.doc = Some(doc.clone()),
            None => problems.retire(FILE, name),
        }
    }

    let mut field_docs = Vec::new();
    for (key, doc) in &docs.fields {
        field_docs.push((format!("*.{key}"), doc));
    }
    for (name, entries) in &docs.types {
        let Some(found) = model.types.get_mut(name) else {
            problems.retire(FILE, name);
            continue;
        };
        for (key, doc) in entries {
            match key.as_str() {
                "_" => found.doc = Some(doc.clone()),
                _ => field_docs.push((format!("{name}.{key}"), doc)),
            }
        }
    }
    for (pattern, doc) in field_docs {
        model.annotate([&pattern], (FILE, problems), |field| {
            field.doc = Some(doc.clone());
            true
        });
    }
}
