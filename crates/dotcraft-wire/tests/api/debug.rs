use std::fmt::Debug;

use dotcraft_wire::*;
use serde::de::DeserializeOwned;

use crate::{decode, item};

/// Checks that `Debug` hides each `hunter2` in `json`, and still shows `visible`.
#[track_caller]
fn assert_hidden<T: DeserializeOwned + Debug>(json: &str, visible: &str) {
    let value: T = decode(json);
    let text = format!("{value:?} {value:#?}");
    assert!(
        !text.contains("hunter2") && text.contains(visible),
        "{text}"
    );
}

#[test]
fn secrets_in_a_thread_configuration_are_hidden() {
    assert_hidden::<ThreadConfiguration>(
        r#"{"mcpServers":[{"name":"tickets","url":"https://h/?key=hunter2",
            "arguments":["--key","hunter2"],"headers":{"Authorization":"hunter2"},
            "environmentVariables":{"KEY":"hunter2"},"oauth":{"clientSecret":"hunter2"}}]}"#,
        "tickets",
    );
}

#[cfg(feature = "providers")]
#[test]
fn a_providers_address_is_hidden() {
    let json = r#"{"id":"proxy","endPoint":"https://me:hunter2@127.0.0.1/v1"}"#;
    assert_hidden::<ProviderUpdateParams>(json, "proxy");
}

#[test]
fn what_the_user_typed_in_answer_is_hidden() {
    let payload = r#"{"requestId":"r1","response":{"answers":{"q":{"answers":["hunter2"]}}}}"#;
    let members = format!(r#""type":"userInputResponse","payload":{payload}"#);
    assert_hidden::<SessionItem>(&item(&members), "r1");
    assert_hidden::<McpServerElicitationResponse>(
        r#"{"action":"accept","content":{"pin":"hunter2"}}"#,
        "Accept",
    );
}

#[test]
fn unknown_json_shows_only_its_member_names() {
    assert_hidden::<RpcEmpty>(r#"{"novel":"hunter2"}"#, "novel");
    assert_hidden::<RuntimeDynamicToolDeclaration>(r#"{"type":"x","novel":"hunter2"}"#, "novel");
    assert_hidden::<SessionItem>(
        &item(r#""type":"x","payload":{"novel":"hunter2"}"#),
        "novel",
    );
    assert_hidden::<ServerError>(r#"{"code":1,"data":{"novel":"hunter2"}}"#, "novel");
}

#[test]
fn undecoded_params_are_hidden() {
    let message = OtherMessage::new("provider/create", decode(r#"{"apiKey":"hunter2"}"#));
    assert_eq!(
        format!("{message:?}"),
        r#"OtherMessage { method: "provider/create", params: <redacted> }"#
    );
}

#[test]
fn absent_fields_are_left_out() {
    assert_eq!(
        format!("{:?}", ThreadTurnsListParams::new("t").with_limit(5)),
        r#"ThreadTurnsListParams { thread_id: ThreadId("t"), limit: 5 }"#
    );
}

#[test]
fn secrets_are_listed_by_name_or_by_method() {
    assert!(SECRET_FIELDS.contains(&"apiKey") && !SECRET_FIELDS.contains(&"config"));
    assert!(
        MethodInfo::find("config/read")
            .unwrap()
            .secrets
            .contains(&"config")
    );
}

#[cfg(feature = "apps")]
#[test]
fn the_code_that_binds_a_chat_to_a_thread_is_hidden() {
    let json = r#"{"bindingId":"b1","bindingRequestId":"r1","channelName":"chat","code":"hunter2",
        "expiresAt":"2026-01-01T00:00:00Z"}"#;
    assert_hidden::<ThreadChannelBindingRequestCreateResult>(json, "r1");
    assert_hidden::<ThreadSocialBindingRequestCreateResult>(json, "r1");
}
