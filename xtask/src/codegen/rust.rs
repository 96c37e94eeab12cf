//! Small pieces of Rust source, and formatting.

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use semver::Version;

use crate::model::{Domain, Model};
use crate::schema::ranges::describe_releases;
use crate::schema::shape::Shape;
use crate::tree::{Tree, read_text};

/// Wraps `text` into comment lines that start with `prefix`, such as `///` after some indentation.
pub(super) fn doc_comment(prefix: &str, text: &str) -> String {
    let options = textwrap::Options::new(100 - prefix.len() - 1)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    let lines = textwrap::wrap(text.trim(), options).into_iter();
    lines
        .filter(|_| !text.is_empty())
        .map(|line| format!("{prefix} {line}").trim_end().to_owned() + "\n")
        .collect()
}

/// Joins the paragraphs that exist.
pub(super) fn paragraphs(parts: impl IntoIterator<Item = Option<String>>) -> String {
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    parts.join("\n\n")
}

/// Names the releases that have something, unless all do.
pub(super) fn releases(model: &Model, having: &[Version]) -> Option<String> {
    (!having.is_empty() && having != model.releases)
        .then(|| format!("Releases: {}.", describe_releases(&model.releases, having)))
}

pub(super) fn cfg(domain: &Domain) -> String {
    let attribute = |feature| format!("#[cfg(feature = {feature:?})]\n");
    domain.feature().map_or_default(attribute)
}

/// The Rust type of an enum variant's content. The types of fields come from typify.
pub(super) fn rust_type(model: &Model, shape: &Shape) -> String {
    match shape {
        Shape::Any => "serde_json::Value".to_owned(),
        Shape::Boolean => "bool".to_owned(),
        Shape::Integer => "i64".to_owned(),
        Shape::Number => "f64".to_owned(),
        Shape::String | Shape::Const(_) => "String".to_owned(),
        Shape::DateTime => "Timestamp".to_owned(),
        Shape::Ref(name) => model.ident(name).to_owned(),
        Shape::Array(item) => format!("Vec<{}>", rust_type(model, item)),
        Shape::Map(value) => format!("BTreeMap<String, {}>", rust_type(model, value)),
        Shape::Nullable(inner) => format!("Option<{}>", rust_type(model, inner)),
    }
}

/// How the enums of messages and payloads hold a type. It is an annotation's choice and not a
/// matter of size, so that a new field never changes a variant.
pub(super) fn boxed_by_default(model: &Model, name: &str) -> String {
    let found = &model.types[name];
    if found.unboxed {
        found.ident.clone()
    } else {
        format!("Box<{}>", found.ident)
    }
}

/// Formats the files of a module tree, by path, whose root is `mod.rs`. They go through one process,
/// since starting `rustfmt` takes longer than formatting most files.
pub(super) fn format_modules(files: BTreeMap<String, String>) -> Result<BTreeMap<String, String>> {
    let directory = tempfile::tempdir()?;
    let mut tree = Tree {
        files,
        ..Tree::default()
    };
    tree.write(directory.path())?;
    let output = Command::new("rustfmt")
        .args(["--edition", "2024", "--config", "newline_style=Unix"])
        .arg(directory.path().join("mod.rs"))
        .output()
        .context("cannot run rustfmt; install it with `rustup component add rustfmt`")?;
    ensure!(
        output.status.success(),
        "rustfmt refused generated code:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    for (path, text) in &mut tree.files {
        *text = read_text(&directory.path().join(path))?;
    }
    Ok(tree.files)
}
