//! The crate's features: in its manifest, and as a table for its documentation.

use anyhow::{Context, Result};

use crate::model::Model;
use crate::schema::release::join;

const MARKER: &str = "# `cargo xtask codegen` writes everything below this line.\n";

pub(super) fn manifest(model: &Model, current: &str) -> Result<String> {
    let (kept, _) = current.split_once(MARKER).with_context(|| {
        format!(
            "{} must end with its [features] table, and that must have the line: {MARKER}",
            super::MANIFEST
        )
    })?;
    let all: String = model
        .features
        .keys()
        .map(|it| format!("    {it:?},\n"))
        .collect();
    let mut manifest = format!("{kept}{MARKER}default = [\"core\"]\nfull = [\n{all}]\n");
    for (feature, needed) in &model.features {
        let needed = join(needed.iter().map(|it| format!("{it:?}")));
        manifest += &format!("{feature} = [{needed}]\n");
    }
    Ok(manifest)
}

pub(super) fn table(model: &Model) -> String {
    let mut table = "| Feature | Methods | Covers | Also enables |\n|---|--:|---|---|\n".to_owned();
    let mut features = Vec::from_iter(&model.features);
    features.sort_by_key(|(feature, _)| *feature != "core");
    for (feature, needed) in features {
        let is_member = |index: usize| model.domains[index].feature().as_ref() == Some(feature);
        let methods = model.methods.values().filter(|it| is_member(it.domain));
        let docs: Vec<_> = (0..model.domains.len())
            .filter(|&index| is_member(index))
            .map(|index| model.domains[index].doc.as_str())
            .collect();
        table += &format!(
            "| `{feature}` | {} | {} | {} |\n",
            methods.count(),
            docs.join(" "),
            join(needed.iter().map(|it| format!("`{it}`"))),
        );
    }
    table
}
