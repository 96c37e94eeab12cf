//! Constructors, builders and the methods that read optional fields.

use dotcraft_wire::*;
use serde_json::json;

use crate::{decode, round_trip};

#[test]
fn a_builder_takes_its_fields_in_any_order() {
    let one = SessionIdentity::builder().user_id("me").channel_name("sdk");
    let other = SessionIdentity::builder().channel_name("sdk").user_id("me");
    for identity in [one.build(), other.build()] {
        assert_eq!(
            json!(identity),
            json!({ "channelName": "sdk", "userId": "me" })
        );
    }
}

#[test]
fn a_builder_shows_no_value() {
    let builder = ClientInfo::builder().name("sesame");
    assert_eq!(format!("{builder:?}"), "ClientInfoBuilder { .. }");
}

#[test]
fn what_the_server_needs_is_sent_though_the_contract_calls_it_optional() {
    let rollback = ThreadRollbackParams::new("t", 2);
    assert_eq!(json!(rollback), json!({ "threadId": "t", "numTurns": 2 }));
    let rename = ThreadRenameParams::builder()
        .display_name("n")
        .thread_id("t");
    assert_eq!(
        json!(rename.build()),
        json!({ "threadId": "t", "displayName": "n" })
    );
}

#[test]
fn a_request_without_it_still_decodes() {
    assert_eq!(round_trip::<ThreadRollbackParams>("{}").thread_id, None);
}

#[test]
fn the_table_has_the_needs_of_the_contract_and_of_the_server() {
    let needs = |method| MethodInfo::find(method).unwrap().required_params;
    assert_eq!(needs("turn/start"), ["input", "threadId"]);
    assert_eq!(needs("mcp/upsert"), ["server", "server.name"]);
    // The server does without `enabled`, though the constructor does not.
    assert_eq!(needs("skills/setEnabled"), ["name"]);
}

#[test]
fn the_table_has_the_flag_that_announces_a_method() {
    let flag = |method| MethodInfo::find(method).unwrap().flag;
    assert_eq!(flag("skills/list"), Some("skillsManagement"));
    assert_eq!(flag("thread/goal/set"), Some("threadGoals"));
    assert_eq!(flag("initialize"), None);
}

#[test]
fn absent_lists_flags_and_names_read_as_empty() {
    let nothing: ModelListResult = decode("{}");
    assert!(nothing.models().is_empty() && !nothing.success());
    assert_eq!(nothing.error_message(), "");

    let list: ModelListResult = decode(r#"{"success":true,"models":[{"id":"small"}]}"#);
    assert!(list.success());
    assert_eq!(list.models()[0].id(), "small");
}
