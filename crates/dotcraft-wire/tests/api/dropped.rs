//! Messages that lack a required member.

use std::assert_matches;

use dotcraft_wire::*;
use serde_json::{Value, json};

use crate::log::capture_log;
use crate::{decode, encode, error_of, item, round_trip};

const PARENT: &str = r#"{"depth":1,"parentThreadId":"p","rootThreadId":"p"}"#;

fn approval_without(member: &str) -> String {
    let mut approval = json!({
        "threadId": "t", "turnId": "u", "itemId": "i", "requestId": "r",
        "approvalType": "shell", "operation": "ls", "target": ".", "scopeKey": "k",
    });
    approval.as_object_mut().unwrap().remove(member).unwrap();
    approval.to_string()
}

#[test]
fn a_sub_agent_of_0_14_decodes_and_gains_no_member() {
    let source: SubAgentThreadSource = round_trip(PARENT);
    assert!(!source.supports_close && source.lacks("supportsClose"));
    assert!(!source.lacks("depth"));
}

#[test]
fn a_thread_needs_only_its_id_and_status() {
    let thread: SessionThread = round_trip(r#"{"id":"t","status":"active"}"#);
    assert_eq!(thread.history_mode, "");
    assert_eq!(thread.created_at, Timestamp::UNIX_EPOCH);
    assert!(thread.queued_inputs.is_empty() && thread.lacks("source"));
    assert_eq!(encode(&thread.source), "{}");
}

#[test]
fn null_is_as_good_as_absent() {
    let info: ServerInfo = decode(r#"{"name":"n","version":"1","protocolVersion":null}"#);
    assert!(info.lacks("protocolVersion"));
}

#[test]
fn an_empty_value_that_was_sent_is_sent_again() {
    let info: ServerInfo = round_trip(r#"{"name":"","version":"1"}"#);
    assert!(!info.lacks("name"));
}

#[test]
fn a_value_that_is_given_afterwards_is_encoded() {
    let mut approval: ApprovalRequestParams = round_trip(&approval_without("scopeKey"));
    approval.scope_key = "mine".into();
    assert!(!approval.lacks("scopeKey"));
    assert_eq!(json!(approval)["scopeKey"], "mine");
}

#[test]
fn values_are_equal_if_their_fields_are() {
    let lacking: ServerInfo = decode(r#"{"name":"n","version":"1"}"#);
    let empty = decode(r#"{"name":"n","version":"1","protocolVersion":""}"#);
    assert_eq!(lacking, empty);
}

#[test]
fn what_an_approval_is_for_is_essential() {
    for member in [
        "threadId",
        "turnId",
        "requestId",
        "approvalType",
        "operation",
        "target",
    ] {
        let error = error_of::<ApprovalRequestParams>(&approval_without(member));
        assert!(
            error.contains(&format!("missing field `{member}`")),
            "{error}"
        );
    }
}

#[test]
fn what_only_clients_send_stays_strict() {
    assert!(error_of::<ClientInfo>(r#"{"name":"n"}"#).contains("missing field `version`"));
}

#[test]
fn a_payload_stays_typed_whether_its_kind_comes_first_or_last() {
    let (kind, payload) = (r#""type":"error""#, r#""payload":{"message":"No."}"#);
    for members in [format!("{kind},{payload}"), format!("{payload},{kind}")] {
        let item: SessionItem = round_trip(&item(&members));
        assert!(item.error().unwrap().lacks("fatal"));
    }
}

#[test]
fn a_payload_that_does_not_fit_gains_no_member_either() {
    let json = item(r#""type":"error","payload":{"message":7,"code":null}"#);
    let item: SessionItem = round_trip(&json);
    assert_matches!(item.payload, Some(ItemPayload::Unknown(Value::Object(_))));
}

#[test]
fn the_log_names_a_dropped_field_once_unless_a_known_release_dropped_it() {
    let lines = capture_log();
    decode::<SubAgentThreadSource>(PARENT);
    for _ in 0..3 {
        decode::<UserInputOption>(r#"{"label":"Yes"}"#);
    }
    let about_it = lines
        .try_iter()
        .filter(|it| it.contains("UserInputOption") || it.contains("`supports"));
    assert_eq!(
        Vec::from_iter(about_it),
        ["a `UserInputOption` arrived without `description`, which reads as an empty value"]
    );
}
