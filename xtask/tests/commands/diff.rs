use serde_json::json;

use crate::fixture::*;

fn diff(old: &Contract, new: &Contract) -> String {
    let dirs = [old.publish(), new.publish()];
    let [old, new] = dirs.each_ref().map(|dir| dir.path().to_str().unwrap());
    Workspace::new().run(&["schema", "diff", old, new]).unwrap()
}

#[test]
fn equal_contracts_have_no_changes() {
    assert_eq!(diff(&Contract::new(), &Contract::new()), "No changes.\n");
}

#[test]
fn breaking_changes_come_first() {
    let old = Contract::new().request("note/delete", "Query", "Note");
    let new = Contract::new()
        .request("note/copy", "Query", "Note")
        .field("Note", "text", integer())
        .field("Note", "author", string());
    let expected = "\
Breaking changes (2):
  - method note/delete was removed
  - field Note.text changed from string to integer

Compatible changes (2):
  - method note/copy was added
  - field Note.author was added
";
    assert_eq!(diff(&old, &new), expected);
}

#[test]
fn whether_a_change_breaks_depends_on_who_writes_the_type() {
    let new = Contract::new()
        .object(
            "Query",
            json!({ "id": nullable(string()), "scope": string() }),
            &["scope"],
        )
        .object(
            "Note",
            json!({ "text": nullable(string()), "size": integer() }),
            &["size"],
        );
    let expected = "\
Breaking changes (3):
  - field Note.text changed from string to string or null
  - field Note.text became optional
  - field Query.scope was added, and is required

Compatible changes (3):
  - field Note.size was added, and is required
  - field Query.id changed from string to string or null
  - field Query.id became optional
";
    assert_eq!(diff(&Contract::new(), &new), expected);
}
