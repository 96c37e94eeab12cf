use std::fs;

use serde_json::json;

use crate::fixture::*;
use crate::publish::{BUNDLE, MANIFEST};

const TYPES: &str = "schema/contract/types/misc.json";

/// Differs from `Contract::new()` in most ways that need no annotation.
fn newer() -> Contract {
    let union = json!({
        "oneOf": [reference("Tag")],
        "discriminator": { "propertyName": "type", "mapping": { "tag": "#/$defs/Tag" } },
    });
    Contract::new()
        .object(
            "Query",
            json!({ "id": nullable(string()), "limit": integer() }),
            &["limit"],
        )
        .object(
            "Tag",
            json!({ "type": { "type": "string", "const": "tag" } }),
            &["type"],
        )
        .define("Mark", union)
        .without("note/read")
        .request("note/find", "Query", "Mark")
}

#[test]
fn the_merge_is_a_union_that_requires_only_what_every_release_requires() {
    let workspace = Workspace::with(&[Contract::new(), newer()]);
    let types = &workspace.json(TYPES)["$defs"];
    assert_eq!(types["Note"]["required"], json!(["text"]));
    assert_eq!(types["Query"]["required"], json!([]));
    assert_eq!(
        types["Query"]["properties"]["limit"],
        json!({ "type": "integer", "x-releases": "2.0.0..", "x-required-in": "2.0.0.." })
    );
    assert_eq!(types["Tag"]["x-releases"], "2.0.0..");

    let methods = workspace.json("schema/contract/methods.json");
    assert_eq!(methods["note/read"][0]["releases"], "1.0.0..2.0.0");
    assert_eq!(
        methods["note/find"][0]["result"],
        "types/misc.json#/$defs/Mark"
    );
}

#[test]
fn an_import_prints_what_changed_since_the_release_before() {
    let workspace = Workspace::with(&[Contract::new()]);
    assert_mentions(
        &workspace.import(&newer(), "2.0.0").unwrap(),
        &[
            "Compared with 1.0.0",
            "method note/read was removed",
            "type Mark was added",
        ],
    );
}

#[test]
fn importing_again_changes_nothing() {
    let workspace = Workspace::with(&[Contract::new(), newer()]);
    let before = workspace.snapshot();
    for (contract, release) in [(Contract::new(), "1.0.0"), (newer(), " v2.0.0")] {
        assert_mentions(
            &workspace.import(&contract, release).unwrap(),
            &["nothing changed"],
        );
    }
    assert_eq!(workspace.snapshot(), before);
}

#[test]
fn the_order_of_imports_does_not_matter() {
    let releases = [
        (Contract::new(), "0.9.0"),
        (newer(), "0.10.0"),
        (Contract::new(), "0.11.0"),
    ];
    let [first, second, third] = [[0, 1, 2], [2, 1, 0], [1, 2, 0]].map(|order| {
        let workspace = Workspace::new();
        for (contract, release) in order.map(|index| &releases[index]) {
            workspace.import(contract, release).unwrap();
        }
        workspace.snapshot()
    });
    assert_eq!(first, second);
    assert_eq!(first, third);
}

#[test]
fn importing_a_release_again_replaces_it() {
    let corrected = Contract::new().field("Note", "title", string());
    let workspace = Workspace::with(&[Contract::new(), newer()]);
    let output = workspace.import(&corrected, "2.0.0").unwrap();
    assert_mentions(
        &output,
        &["imported as 2.0.0 before", "note/find was removed"],
    );
    assert_eq!(
        workspace.snapshot(),
        Workspace::with(&[Contract::new(), corrected]).snapshot()
    );
}

#[test]
fn a_windows_checkout_imports_like_any_other() {
    let dir = Contract::new().publish();
    for path in [MANIFEST, BUNDLE, "contract.sha256"].map(|file| dir.path().join(file)) {
        let text = fs::read_to_string(&path).unwrap().replace('\n', "\r\n");
        write(&path, &format!("\u{feff}{text}"));
    }
    write(&dir.path().join("schemas/desktop.ini"), "");

    let workspace = Workspace::new();
    workspace.import_dir(&dir, "1.0.0").unwrap();
    assert_eq!(
        workspace.snapshot(),
        Workspace::with(&[Contract::new()]).snapshot()
    );
}

#[test]
fn annotations_survive_an_import_and_choose_the_file_of_a_type() {
    let domains = "# Ours.\r\n[[domain]]\r\nname = 'notes'\r\nmethods = ['note/*']\r\n";
    let workspace = Workspace::new();
    workspace.annotate("domains", domains);
    workspace.import(&Contract::new(), "1.0.0").unwrap();
    assert_eq!(workspace.read("schema/annotations/domains.toml"), domains);
    assert!(workspace.json("schema/contract/types/notes.json")["$defs"]["Note"].is_object());
}

#[test]
fn an_annotation_for_a_release_still_to_come_only_warns() {
    let workspace = Workspace::new();
    workspace.annotate("names", "'note/find' = 'Search'");
    let output = workspace.import(&Contract::new(), "1.0.0").unwrap();
    assert_mentions(&output, &["names.toml: `note/find` applies to nothing"]);
}
