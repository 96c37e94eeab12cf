use serde_json::json;

use crate::fixture::*;

const TYPES: &str = "crates/dotcraft-wire/src/generated/types/misc.rs";
const METHODS: &str = "crates/dotcraft-wire/src/generated/methods/misc.rs";
const BUILDERS: &str = "crates/dotcraft-wire/src/generated/builders.rs";
const CARGO_TOML: &str = "crates/dotcraft-wire/Cargo.toml";

fn generated(contracts: &[Contract]) -> Workspace {
    let workspace = Workspace::with(contracts);
    workspace.run(&["codegen"]).unwrap();
    workspace
}

#[test]
fn generating_is_deterministic() {
    let workspace = generated(&[Contract::new()]);
    assert_eq!(
        workspace.snapshot(),
        generated(&[Contract::new()]).snapshot()
    );
    assert_mentions(&workspace.run(&["codegen"]).unwrap(), &["0 changed"]);
}

#[test]
fn check_reports_edited_missing_and_stale_files_and_writes_nothing() {
    let stale = "crates/dotcraft-wire/src/generated/types/gone.rs";
    let workspace = generated(&[Contract::new()]);
    workspace.run(&["codegen", "--check"]).unwrap();
    let clean = workspace.snapshot();

    workspace.write(TYPES, "");
    workspace.remove(METHODS);
    workspace.write(stale, "");
    let drifted = workspace.snapshot();
    assert_mentions(
        &workspace.run(&["codegen", "--check"]).unwrap_err(),
        &[
            "types/misc.rs differs",
            "methods/misc.rs is missing",
            "gone.rs is stale",
        ],
    );
    assert_eq!(workspace.snapshot(), drifted);

    workspace.run(&["codegen"]).unwrap();
    assert_eq!(workspace.snapshot(), clean);
}

#[test]
fn check_accepts_a_checkout_with_crlf() {
    let workspace = generated(&[Contract::new()]);
    for (path, text) in workspace.snapshot() {
        workspace.write(&path, &text.replace('\n', "\r\n"));
    }
    workspace.run(&["codegen", "--check"]).unwrap();
}

#[test]
fn a_method_without_a_domain_goes_to_misc_which_enables_what_it_uses() {
    let workspace = Workspace::with(&[Contract::new().request("memo/read", "Query", "Note")]);
    workspace.annotate(
        "domains",
        "[[domain]]\nname = 'my_notes'\nmethods = ['note/*']",
    );
    workspace.run(&["codegen"]).unwrap();
    assert_mentions(&workspace.read(METHODS), &["MemoRead = \"memo/read\""]);
    assert_mentions(
        &workspace.read(CARGO_TOML),
        &["misc = [\"my-notes\"]", "my-notes = []"],
    );
}

#[test]
fn a_removed_method_stays_and_says_which_releases_have_it() {
    let workspace = generated(&[Contract::new(), Contract::new().without("note/read")]);
    let doc = "A request from the client. Releases: 1.0.0.";
    assert_mentions(
        &workspace.read(METHODS),
        &[doc, "ClientRequest(Query) -> Note"],
    );
}

#[test]
fn awkward_field_names_need_no_annotation() {
    let keys = [
        "self",
        "gen",
        "match",
        "extra",
        "2fa",
        "_meta",
        "meta",
        "type",
        "content-type",
    ];
    let contract = keys
        .iter()
        .fold(Contract::new(), |it, key| it.field("Note", key, string()));
    assert_mentions(
        &generated(&[contract]).read(TYPES),
        &[
            r#"self_: String = "self", with_self;"#,
            r#"gen_: String = "gen""#,
            r#"match_: String = "match""#,
            r#"extra_field: String = "extra""#,
            r#"field_2fa: String = "2fa""#,
            r#"meta_field: String = "_meta""#,
            r#" meta: String = "meta""#,
            r#"kind: String = "type""#,
            r#"content_type: String = "content-type""#,
        ],
    );
}

#[test]
fn a_new_field_never_takes_the_name_of_an_old_one() {
    let old = Contract::new().field("Note", "type", string());
    let new = old.clone().field("Note", "kind", string());
    assert_mentions(
        &generated(&[old, new]).read(TYPES),
        &[
            r#" kind: String = "type""#,
            r#"kind_field: String = "kind""#,
        ],
    );
}

#[test]
fn a_new_field_that_looks_like_a_secret_is_redacted() {
    let contract = Contract::new()
        .field("Note", "refreshToken", string())
        .field("Note", "secretValue", string())
        .field("Note", "inputTokens", integer())
        .field("Note", "tokenEnvVar", string());
    assert_mentions(
        &generated(&[contract]).read(TYPES),
        &[
            "with_refresh_token, secret;",
            "with_secret_value, secret;",
            "with_input_tokens;",
            "with_token_env_var;",
        ],
    );
}

#[test]
fn a_merged_type_has_the_fields_of_both() {
    let renamed = Contract::new()
        .object("Memo", json!({ "body": string() }), &["body"])
        .request("note/read", "Query", "Memo");
    let workspace = Workspace::with(&[Contract::new()]);
    workspace.annotate(
        "conflicts",
        r#""note/read result" = { merge-into = "Memo" }"#,
    );
    workspace.import(&renamed, "2.0.0").unwrap();
    workspace.run(&["codegen"]).unwrap();
    assert_mentions(
        &workspace.read(TYPES),
        &["optional body: String", "required text: String"],
    );
}

#[test]
fn a_type_that_contains_itself_is_boxed() {
    let contract = Contract::new().field("Note", "parent", nullable(reference("Note")));
    assert_mentions(
        &generated(&[contract]).read(TYPES),
        &["pub parent: Option<Box<Note>>"],
    );
}

#[test]
fn an_annotation_that_applies_to_nothing_fails() {
    for (file, toml, subject) in [
        (
            "conflicts",
            "'Note.text' = { either = 'Text' }",
            "Note.text",
        ),
        ("docs", "[types.Note]\ntitle = 'Gone.'", "Note.title"),
        ("docs", "[methods]\n'note/write' = 'Gone.'", "note/write"),
        (
            "domains",
            "[[domain]]\nname = 'memos'\nmethods = ['memo/*']",
            "memo/*",
        ),
        (
            "enums",
            "[Color]\ndoc = ''\nfields = ['*.color']",
            "*.color",
        ),
        ("fields", "three-state = ['Note.text']", "Note.text"),
        ("fields", "unlisted.'Note.text' = 'string'", "Note.text"),
        ("fields", "secrets.harmless = ['Note.text']", "Note.text"),
        ("reading", "text = ['Note.text']", "Note.text"),
        ("requests", "required.'note/read' = ['gone']", "Query.gone"),
        ("requests", "flags.'note/read' = 'gone'", "note/read"),
        ("names", "Memo = 'Other'", "Memo"),
    ] {
        let workspace = Workspace::with(&[Contract::new()]);
        workspace.annotate(file, toml);
        let before = workspace.snapshot();
        let expected = format!("{file}.toml: `{subject}` applies to nothing");
        assert_mentions(&workspace.run(&["codegen"]).unwrap_err(), &[&expected]);
        assert_eq!(workspace.snapshot(), before);
    }
}

#[test]
fn a_misspelled_annotation_is_an_error_with_its_line() {
    let workspace = Workspace::with(&[Contract::new()]);
    workspace.annotate("fields", "\nthreestate = []");
    let error = workspace.run(&["codegen"]).unwrap_err();
    assert_mentions(&error, &["fields.toml", "line 2", "three-state"]);
}

#[test]
fn a_field_without_a_description_has_no_comment() {
    let types = generated(&[Contract::new()]).read(TYPES);
    assert_mentions(&types, &["pub struct Note {\n    pub text: String,\n"]);
}

#[test]
fn arguments_that_could_be_swapped_are_named() {
    let list = json!({ "type": "array", "items": string() });
    for (second, is_named) in [
        (string(), true),
        (nullable(string()), true),
        (json!({}), true),
        (integer(), false),
        (list, false),
        (reference("Note"), false),
    ] {
        let fields = json!({ "id": string(), "other": second });
        let workspace =
            Workspace::with(&[Contract::new().object("Query", fields, &["id", "other"])]);
        workspace.annotate("fields", "ids.ThreadId = ['Query.id']");
        workspace.run(&["codegen"]).unwrap();
        let has_new = workspace.read(TYPES).contains("Query {\n    pub fn new");
        let has_builder = workspace.read(BUILDERS).contains("QueryBuilder for Query");
        assert_eq!((has_builder, has_new), (is_named, !is_named), "{second}");
    }
}

#[test]
fn a_param_that_the_server_needs_is_an_argument_and_stays_optional() {
    let workspace =
        Workspace::with(&[Contract::new().object("Query", json!({ "limit": integer() }), &[])]);
    workspace.annotate("requests", "required.'note/read' = ['limit']");
    workspace.run(&["codegen"]).unwrap();
    let types = workspace.read(TYPES);
    assert_mentions(
        &types,
        &["pub fn new(.., limit: i64);", "pub limit: Option<i64>,"],
    );
    assert!(!types.contains("Default"));
}

#[test]
fn lists_and_flags_read_plainly_unless_absence_means_something_else() {
    let flag = json!({ "type": "boolean" });
    let contract = Contract::new()
        .field(
            "Note",
            "tags",
            json!({ "type": "array", "items": string() }),
        )
        .field("Note", "pinned", flag.clone())
        .field("Note", "visible", flag.clone())
        .field("Note", "new", flag);
    let workspace = Workspace::with(&[contract]);
    workspace.annotate("reading", "except = ['Note.visible']");
    workspace.run(&["codegen"]).unwrap();
    assert_mentions(
        &workspace.read(TYPES),
        &["readers! { Note {\n    flag pinned -> bool;\n    content tags -> &[String];\n} }"],
    );
}

#[test]
fn the_default_root_is_the_workspace_that_cargo_ran_it_from() {
    let workspace = Workspace::new();
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_xtask"))
        .args(["codegen", "--check"])
        .env("CARGO_MANIFEST_DIR", workspace.path().join("xtask"))
        .output()
        .unwrap();
    assert_mentions(
        &String::from_utf8_lossy(&output.stderr),
        &["schema/ holds no release"],
    );
}
