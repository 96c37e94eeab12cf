//! A new release changes no Rust type that code relies on, unless an annotation says so.

use serde_json::{Value, json};

use crate::fixture::*;

const TYPES: &str = "crates/dotcraft-wire/src/generated/types/notes.rs";
const METHODS: &str = "crates/dotcraft-wire/src/generated/methods/notes.rs";

/// `first` as release 1.0.0, with its methods in the domain `notes` of the given tier.
fn workspace(first: Contract, tier: &str) -> Workspace {
    let workspace = Workspace::with(&[first]);
    let domain = format!("[[domain]]\nname = 'notes'\ntier = '{tier}'\nmethods = ['note/*']");
    workspace.annotate("domains", &domain);
    workspace
}

/// Imports `next` as 2.0.0 and generates. Returns what the import said.
fn upgrade(workspace: &Workspace, next: &Contract) -> String {
    let said = workspace.import(next, "2.0.0").unwrap();
    workspace.run(&["codegen"]).unwrap();
    said
}

fn named_enum(values: &[&str]) -> Value {
    json!({ "type": "string", "enum": values })
}

fn loosened() -> [Contract; 3] {
    [
        Contract::new().object("Note", json!({}), &[]),
        Contract::new().object("Note", json!({ "text": string() }), &[]),
        Contract::new().field("Note", "text", nullable(string())),
    ]
}

#[test]
fn a_required_field_keeps_its_type_when_a_release_loosens_it() {
    for next in loosened() {
        let workspace = workspace(Contract::new(), "core");
        upgrade(&workspace, &next);
        let expected = ["pub text: String,", r#""text", dropped;"#];
        assert_mentions(&workspace.read(TYPES), &expected);
    }
}

#[test]
fn loosening_an_essential_field_of_a_default_type_keeps_it_until_annotated() {
    for next in loosened() {
        let workspace = workspace(Contract::new(), "core");
        workspace.annotate("fields", "essential = ['*.text']");
        workspace.import(&next, "2.0.0").unwrap();
        assert_mentions(&workspace.read(TYPES), &["pub text: String,"]);
        let error = workspace.run(&["codegen"]).unwrap_err();
        let line = error.lines().find(|line| line.contains("# changes"));
        workspace.annotate("conflicts", line.expect(&error));
        workspace.annotate("fields", "");
        upgrade(&workspace, &next);
        assert_mentions(&workspace.read(TYPES), &["pub text: Option<String>,"]);
    }
}

#[test]
fn loosening_an_essential_field_of_a_management_type_needs_no_annotation() {
    for next in loosened() {
        let workspace = workspace(Contract::new(), "feature");
        workspace.annotate("fields", "essential = ['*.text']");
        assert_mentions(&upgrade(&workspace, &next), &["`Note.text` is essential"]);
        assert_mentions(&workspace.read(TYPES), &["pub text: Option<String>,"]);
    }
}

#[test]
fn a_retyped_field_keeps_its_type_without_an_annotation() {
    let with_fields = |schema: fn() -> Value| {
        let fields = json!({ "text": schema(), "title": schema() });
        Contract::new().object("Note", fields, &["text"])
    };
    let workspace = workspace(with_fields(string), "core");
    assert_mentions(
        &upgrade(&workspace, &with_fields(integer)),
        &["`Note.text` keeps its type, and `extra` holds `integer` in 2.0.0 and later"],
    );
    assert_mentions(
        &workspace.read(TYPES),
        &[
            r#"required text: String = "text" as Retyped, dropped;"#,
            r#"optional title: String = "title" as Retyped, with_title;"#,
        ],
    );
}

#[test]
fn a_conflict_keeps_the_rust_api_and_fails_codegen_until_it_is_resolved() {
    let retyped = Contract::new().field("Note", "text", integer());
    let reversed =
        Contract::new().method("note/read", ["request", "serverToClient", "Query", "Note"]);
    for (next, resolution) in [
        (&retyped, r#""Note.text" = { either = "NoteText" }"#),
        (&retyped, r#""Note.text" = { follow = "2.0.0" }"#),
        (&reversed, r#""note/read" = { follow = "2.0.0" }"#),
    ] {
        let workspace = workspace(Contract::new(), "core");
        workspace.annotate("fields", "essential = ['Note.text']");
        let output = workspace.import(next, "2.0.0").unwrap();
        assert_mentions(&output, &["cannot decode", "conflicts.toml", resolution]);
        assert_mentions(
            &workspace.read(TYPES),
            &[r#"text: String = "text", essential;"#],
        );
        assert_mentions(&workspace.read(METHODS), &["ClientRequest(Query)"]);

        assert_mentions(
            &workspace.run(&["codegen", "--check"]).unwrap_err(),
            &[resolution],
        );
        workspace.annotate("conflicts", resolution);
        workspace.run(&["codegen"]).unwrap();
    }
}

#[test]
fn a_field_is_essential_if_its_type_has_an_essential_field() {
    let contract = Contract::new()
        .object("Page", json!({ "note": reference("Note") }), &["note"])
        .request("note/list", "Query", "Page");
    for (essential, need) in [("[]", "droppable"), ("['Note.text']", "essential")] {
        let workspace = workspace(contract.clone(), "core");
        workspace.annotate("fields", &format!("essential = {essential}"));
        workspace.run(&["codegen"]).unwrap();
        assert_mentions(&workspace.read(TYPES), &[&format!("\"note\", {need};")]);
    }
}

#[test]
fn a_named_enum_is_open_and_has_the_values_of_all_releases() {
    let with = |values| {
        let contract = Contract::new().define("Mood", named_enum(values));
        contract.field("Note", "mood", reference("Mood"))
    };
    let workspace = workspace(with(&["calm", "sad"]), "core");
    let said = upgrade(&workspace, &with(&["calm", "unknown", "2x"]));
    assert_mentions(
        &said,
        &["value Mood.sad was removed", "value Mood.2x was added"],
    );
    assert_mentions(
        &workspace.read(TYPES),
        &[
            "open_enum! {",
            r#"Sad = "sad","#,
            r#"UnknownValue = "unknown","#,
            r#"Value2x = "2x","#,
            "pub mood: Option<Mood>,",
        ],
    );
}

#[test]
fn our_enum_gains_the_values_of_the_contracts_namesake() {
    let workspace = workspace(Contract::new(), "core");
    workspace.annotate(
        "enums",
        "[Mood]\ndoc = 'Ours.'\nfields = ['Note.text']\nvalues = ['calm']",
    );
    let next = Contract::new()
        .define("Mood", named_enum(&["glad", "calm"]))
        .field("Note", "text", reference("Mood"));
    upgrade(&workspace, &next);
    let expected = ["pub text: Mood,", r#"Calm = "calm","#, r#"Glad = "glad","#];
    assert_mentions(&workspace.read(TYPES), &expected);
}

#[test]
fn a_field_keeps_its_type_when_a_release_narrows_it() {
    let first = Contract::new().field("Note", "body", json!({}));
    let next = (first.clone())
        .define("Mood", named_enum(&["calm"]))
        .field("Note", "text", reference("Mood"))
        .field("Note", "body", reference("Query"))
        .field(
            "Query",
            "id",
            json!({ "type": "string", "minLength": 1, "enum": ["a"] }),
        );
    let workspace = workspace(first, "core");
    assert_mentions(&upgrade(&workspace, &next), &["`Note.text` stays string"]);
    let expected = [
        "pub text: String,",
        "pub body: Option<Value>,",
        "pub id: String,",
    ];
    assert_mentions(&workspace.read(TYPES), &expected);
}

#[test]
fn an_unknown_construct_becomes_any_json_and_the_import_says_so() {
    for (schema, what) in [
        (json!({ "allOf": [string()] }), "`allOf`"),
        (json!({ "anyOf": [string(), integer()] }), "`anyOf`"),
        (
            json!({ "type": "string", "format": "duration" }),
            "duration",
        ),
        (json!({ "oneOf": [reference("Note")] }), "`oneOf`"),
        (json!({ "$ref": "Other.schema.json" }), "Other.schema.json"),
    ] {
        let next = Contract::new()
            .field("Note", "body", schema.clone())
            .define("Odd", schema)
            .request("note/odd", "Query", "Odd");
        let workspace = workspace(Contract::new(), "core");
        let expected = ["`Note.body` became any JSON", "`Odd` became any JSON", what];
        assert_mentions(&upgrade(&workspace, &next), &expected);
        let expected = [
            "pub body: Option<Value>,",
            "pub type Odd = serde_json::Value;",
        ];
        assert_mentions(&workspace.read(TYPES), &expected);
    }
}

#[test]
fn a_method_of_an_unknown_kind_is_left_out_and_the_import_says_so() {
    let next = Contract::new().method("note/watch", ["stream", "clientToServer", "Query", "Note"]);
    let workspace = workspace(Contract::new(), "core");
    assert_mentions(
        &upgrade(&workspace, &next),
        &[r#""note/watch" was left out"#, "`stream`"],
    );
    assert!(!workspace.read(METHODS).contains("note/watch"));
}

#[test]
fn a_renamed_type_keeps_its_rust_name() {
    let fields = json!({ "text": string(), "title": string() });
    let mut next =
        Contract::new()
            .object("Memo", fields, &["text"])
            .request("note/read", "Query", "Memo");
    next.types.as_object_mut().unwrap().remove("Note");

    let workspace = workspace(Contract::new(), "core");
    assert_mentions(
        &upgrade(&workspace, &next),
        &["`note/read result` stays Note"],
    );
    assert_mentions(&workspace.read(METHODS), &["ClientRequest(Query) -> Note"]);
    let types = workspace.read(TYPES);
    let (_, note) = types.split_once("object! { Note {").unwrap();
    assert_mentions(note, &["required text: String", "optional title: String"]);
}

#[test]
fn the_empty_type_does_not_gain_the_fields_of_its_replacement() {
    let first = Contract::new().object("Empty", json!({}), &[]);
    let listing = |params| first.clone().request("note/list", params, "Note");
    let workspace = workspace(listing("Empty"), "core");
    let said = upgrade(&workspace, &listing("Query"));
    assert_mentions(&said, &["stays Empty, though it became Query"]);
    assert_mentions(
        &workspace.read(TYPES),
        &["object! { Empty {\n    pub fn new(..);\n} }"],
    );
}

#[test]
fn a_renamed_namesake_of_a_hand_written_type_does_not_take_its_place() {
    let first = Contract::new().field(
        "Note",
        "at",
        json!({ "type": "string", "format": "date-time" }),
    );
    let next = (first.clone())
        .object("Timestamp", json!({}), &[])
        .object("ThreadId", json!({}), &[])
        .field("Note", "clock", reference("Timestamp"));
    let workspace = workspace(first, "core");
    workspace.annotate("fields", "ids.ThreadId = ['Query.id']");
    workspace.annotate("names", "Timestamp = 'Clock'\nThreadId = 'ThreadKey'");
    workspace.import(&next, "2.0.0").unwrap();
    workspace.run(&["codegen"]).unwrap();
    assert_mentions(
        &workspace.read(TYPES),
        &[
            "pub at: Option<Timestamp>,",
            "pub clock: Option<Clock>,",
            "pub id: ThreadId,",
        ],
    );
}

#[test]
fn a_newcomer_whose_name_is_taken_gets_a_suffix() {
    let next = Contract::new()
        .object("NoteRead", json!({}), &[])
        .object("Sync", json!({}), &[])
        .request("note.read", "Query", "Note")
        .request("query", "Query", "Note");
    let workspace = workspace(Contract::new(), "core");
    assert_mentions(
        &upgrade(&workspace, &next),
        &[
            "`NoteRead` is named `NoteReadType`",
            "`Sync` is named `SyncType`",
            "`note.read` is named `NoteReadMethod`",
            "`query` is named `QueryMethod`",
        ],
    );
    assert_mentions(&workspace.read(METHODS), &[r#" NoteRead = "note/read""#]);
}
