//! Each refused import names the place and the remedy, and changes nothing.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::fixture::*;
use crate::publish::{BUNDLE, MANIFEST, list_types};

/// Imports `dir` on top of `Contract::new()`.
#[track_caller]
fn assert_refused(dir: &TempDir, parts: &[&str]) -> Workspace {
    let workspace = Workspace::with(&[Contract::new()]);
    let before = workspace.snapshot();
    assert_mentions(&workspace.import_dir(dir, "2.0.0").unwrap_err(), parts);
    assert_eq!(workspace.snapshot(), before);
    workspace
}

#[test]
fn a_changed_or_added_file_fails_the_hash() {
    for file in [BUNDLE, "schemas/core/Extra.schema.json"] {
        let dir = Contract::new().publish();
        write(&dir.path().join(file), "{}");
        assert_refused(&dir, &["contract.sha256 says", "unmodified checkout"]);
    }
}

#[test]
fn a_missing_file_is_named() {
    for file in [MANIFEST, BUNDLE, "contract.sha256"] {
        let dir = Contract::new().publish();
        fs::remove_file(dir.path().join(file)).unwrap();
        assert_refused(
            &dir,
            &[&format!("{file} is missing"), "unmodified checkout"],
        );
    }
}

#[test]
fn a_manifest_in_another_format_is_named() {
    let mut future = Contract::new();
    future.manifest["formatVersion"] = json!(2);
    assert_refused(
        &future.publish(),
        &[MANIFEST, "formatVersion 2", "published.rs"],
    );
}

#[test]
fn a_type_that_is_used_and_not_defined_is_named() {
    let contract = Contract::new().field("Note", "author", reference("Person"));
    assert_refused(
        &contract.publish(),
        &["`Note` uses the type `Person`", "report it"],
    );
}

#[test]
fn a_bundle_that_disagrees_with_its_manifest_is_refused_with_or_without_a_valid_hash() {
    let mut without_note = Contract::new().request("note/read", "Query", "Query");
    without_note.types.as_object_mut().unwrap().remove("Note");
    let with_text = |schema| Contract::new().field("Note", "text", schema);
    for (contract, problem) in [
        (without_note, "`Note` is only in the manifest"),
        (
            Contract::new().object("Memo", json!({}), &[]),
            "`Memo` is only in the bundle",
        ),
        (
            Contract::new().field("Note", "title", string()),
            "`Note.title` is only in the bundle",
        ),
        (
            with_text(integer()),
            "is string in the manifest, but integer in the bundle",
        ),
        (
            with_text(nullable(string())),
            "but string or null in the bundle",
        ),
        (
            Contract::new().object("Note", json!({ "text": string() }), &[]),
            "but optional in the bundle",
        ),
    ] {
        for per_type_file in [None, Some("schemas/core/Missing.schema.json")] {
            let mut contract = contract.clone();
            contract.manifest["types"] = list_types(&Contract::new().types);
            contract.manifest["types"][0]["schema"] = json!(per_type_file);
            assert_refused(&contract.publish(), &["disagree", problem]);
        }
    }
}

#[test]
fn a_resolution_that_does_not_fit_is_refused() {
    let workspace = Workspace::with(&[Contract::new()]);
    workspace.annotate("conflicts", r#""Note.text" = { merge-into = "Query" }"#);
    let error = workspace.import(&Contract::new().field("Note", "text", integer()), "2.0.0");
    assert_mentions(
        &error.unwrap_err(),
        &["`Note.text`", "does not settle that"],
    );
}

#[test]
fn an_annotation_cannot_choose_a_name_that_is_taken() {
    let workspace = Workspace::with(&[Contract::new()]);
    workspace.annotate("names", "Query = 'Timestamp'");
    let error = workspace.import(&Contract::new(), "2.0.0").unwrap_err();
    assert_mentions(
        &error,
        &["`Query` cannot be named `Timestamp`", "names.toml"],
    );
}

#[test]
fn a_damaged_store_is_not_overwritten() {
    let workspace = Workspace::with(&[Contract::new()]);
    workspace.remove("schema/contract/types/misc.json");
    let error = workspace.import(&Contract::new(), "2.0.0").unwrap_err();
    assert_mentions(
        &error,
        &["schema/contract is damaged", "Restore it from Git"],
    );
}
