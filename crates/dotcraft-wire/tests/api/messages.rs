use std::assert_matches;

use dotcraft_wire::*;
use serde_json::Value;

use crate::{decode, encode, item};

#[track_caller]
fn notification(method: &str, params: &str) -> Notification {
    let mut deserializer = serde_json::Deserializer::from_str(params);
    let notification = Notification::decode(method, &mut deserializer).unwrap();
    assert_eq!(notification.method(), method);
    assert_eq!(
        decode::<Value>(&encode(&notification.params())),
        decode::<Value>(params)
    );
    notification
}

/// An extension's marker, which happens to have the name of a method with a variant.
struct LooseDeleted;

impl Method for LooseDeleted {
    const NAME: &'static str = "thread/deleted";
    type Params = Value;
}
impl ServerNotification for LooseDeleted {}

#[test]
fn a_core_notification_gets_its_variant() {
    let deleted = notification("thread/deleted", r#"{"threadId":"t","new":1}"#);
    assert_matches!(&deleted, Notification::ThreadDeleted(it) if it.thread_id == "t");
    assert_eq!(
        methods::ThreadDeleted::extract(&deleted)
            .unwrap()
            .unwrap()
            .thread_id,
        "t"
    );
    assert_eq!(LooseDeleted::extract(&deleted).unwrap().unwrap()["new"], 1);
    assert!(methods::ThreadArchived::extract(&deleted).is_none());
}

#[test]
fn any_other_notification_is_other_whatever_the_features() {
    for method in ["thread/goal/cleared", "acme/tick", "item/tool/call"] {
        let other = notification(method, r#"{"threadId": "t"}"#);
        assert_eq!(other.thread_id(), None);
        assert_matches!(other, Notification::Other(it) if it.params().get().contains(": "));
    }
}

#[test]
fn other_decodes_on_request_and_only_as_its_own_method() {
    let message = |params| OtherMessage::new("thread/deleted", decode(params));
    let good = message(r#"{"threadId":"t"}"#);
    assert!(good.decode::<methods::ThreadArchived>().is_none());
    assert!(good.decode::<methods::ThreadDeleted>().unwrap().is_ok());
    assert!(
        methods::ThreadDeleted::extract(&Notification::Other(good))
            .unwrap()
            .is_ok()
    );
    assert!(
        message("{}")
            .decode::<methods::ThreadDeleted>()
            .unwrap()
            .is_err()
    );
}

#[test]
fn ids_are_found_wherever_a_notification_has_them() {
    let turn = r#"{"turn":{"id":"turn_001","threadId":"t","status":"running",
        "startedAt":"2026-01-01T00:00:00Z"}}"#;
    let item = format!(r#"{{"threadId":"t","item":{}}}"#, item(r#""type":"error""#));
    let delta = r#"{"threadId":"t","turnId":"turn_001","delta":"x"}"#;
    for found in [
        notification("turn/started", turn),
        notification("item/started", &item),
        notification("item/reasoning/delta", delta),
    ] {
        assert_eq!(found.thread_id().unwrap(), "t");
        assert_eq!(found.turn_id().unwrap(), "turn_001");
    }
    assert_eq!(
        notification("plan/updated", r#"{"threadId":"t"}"#).turn_id(),
        None
    );
}

#[test]
fn a_server_request_gets_its_variant_or_other() {
    let params = serde_json::json!({ "uri": "ui://a" });
    let known = Callback::decode("item/resource/read", &params).unwrap();
    assert_matches!(known, Callback::ItemResourceRead(it) if it.uri.is_some());
    let other = Callback::decode("ext/acp/fs/readTextFile", &params).unwrap();
    assert_matches!(other, Callback::Other(_));
    assert!(Callback::decode("item/tool/call", &params).is_err());
}

#[test]
fn the_method_table_is_complete_without_the_features() {
    let info = MethodInfo::find("cron/list").unwrap();
    assert_eq!(
        (info.kind, info.direction),
        (MethodKind::Request, Direction::ClientToServer)
    );
    assert_eq!(
        (info.capability, info.feature),
        (Some("cronManagement"), "automations")
    );
    assert!(info.releases.starts_with(&["0.5.9"]) && !info.releases.contains(&"0.12.0"));
    assert_eq!(MethodInfo::find("cron/"), None);
}

#[test]
fn a_notification_encodes_as_its_method_and_params() {
    let params = serde_json::json!({ "threadId": "t", "delta": "Hi", "addedLater": 1 });
    for method in ["item/agentMessage/delta", "acme/said"] {
        let notification = Notification::decode(method, &params).unwrap();
        let expected = serde_json::json!({ "method": method, "params": params });
        assert_eq!(serde_json::json!(notification), expected);
    }
}
