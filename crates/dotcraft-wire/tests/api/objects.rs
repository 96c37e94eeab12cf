use dotcraft_wire::*;

use crate::{allocations, decode, encode, error_of, round_trip};

#[test]
fn a_constructor_takes_the_required_fields_and_leaves_out_the_rest() {
    let params = ThreadTurnsListParams::new("thread_1");
    assert_eq!(encode(&params), r#"{"threadId":"thread_1"}"#);
    assert_eq!(
        encode(
            &params
                .with_limit(5)
                .with_sort_direction(SortDirection::Ascending)
        ),
        r#"{"threadId":"thread_1","limit":5,"sortDirection":"ascending"}"#
    );
}

#[test]
fn unknown_members_survive_at_every_depth() {
    let config: ThreadConfiguration = round_trip(
        r#"{"a":null,"reasoning":{"b":[1.5,{"c":18446744073709551615}]},
            "mcpServers":[{"oauth":{"d\u0041":""}}]}"#,
    );
    assert!(config.extra["a"].is_null());
    assert_eq!(config.reasoning.unwrap().extra["b"][0], 1.5);
}

#[test]
fn an_escaped_member_name_is_still_known() {
    let params: ThreadReadParams = decode(r#"{"thread\u0049d":"t"}"#);
    assert_eq!(params, ThreadReadParams::new("t"));
}

#[test]
fn null_in_an_optional_field_reads_as_absent() {
    let page: McpServerStatusListResult = decode(r#"{"data":null,"nextCursor":null}"#);
    assert_eq!(page, McpServerStatusListResult::default());
}

#[test]
fn an_empty_collection_is_not_dropped() {
    round_trip::<ThreadResumeParams>(
        r#"{"threadId":"t","dynamicTools":[],"additionalContext":{},"runtimeWorkspaceRoots":[]}"#,
    );
}

#[test]
fn a_required_nullable_field_encodes_as_it_arrived() {
    for json in [
        r#"{"revision":"1"}"#,
        r#"{"firstUnread":null,"revision":"1"}"#,
    ] {
        let state: ThreadReadState = round_trip(json);
        assert_eq!(state.first_unread, None);
    }
}

#[test]
fn a_three_state_field_keeps_absent_and_null_apart() {
    let secret = |json| round_trip::<McpOAuthConfig>(json).client_secret;
    assert_eq!(secret("{}"), Patch::Keep);
    assert_eq!(secret(r#"{"clientSecret":null}"#), Patch::Clear);
    assert_eq!(secret(r#"{"clientSecret":""}"#), Patch::Set(String::new()));
}

#[test]
fn a_missing_required_member_is_named() {
    assert!(error_of::<ThreadReadParams>("{}").contains("missing field `threadId`"));
    let call = r#"{"callId":"c","threadId":"t","tool":"x","turnId":"u"}"#;
    assert!(error_of::<DynamicToolCallParams>(call).contains("missing field `arguments`"));
}

#[test]
fn an_array_is_not_taken_for_an_object() {
    assert!(error_of::<ThreadReadParams>(r#"["t"]"#).contains("expected an object"));
}

#[test]
fn a_context_window_decodes_in_the_form_of_either_generation() {
    let window = |json| round_trip::<ModelCatalogItem>(json).context_window.unwrap();
    assert_eq!(
        window(r#"{"contextWindow":8}"#),
        ModelContextWindow::Tokens(8)
    );
    let limits = ModelContextWindowCapability::new().with_max_window(8);
    assert_eq!(
        window(r#"{"contextWindow":{"maxWindow":8}}"#),
        limits.into()
    );
    assert!(error_of::<ModelCatalogItem>(r#"{"contextWindow":"8"}"#).contains("expected i64 or"));
}

#[test]
fn a_timestamp_is_an_instant_whatever_its_offset() {
    let model: ModelCatalogItem = decode(r#"{"createdAt":"2026-01-01T08:00:00.1234567+08:00"}"#);
    assert_eq!(
        encode(&model),
        r#"{"createdAt":"2026-01-01T00:00:00.1234567Z"}"#
    );
}

#[test]
fn the_greatest_time_that_a_server_can_write_reads_as_the_greatest_timestamp() {
    let model: ModelCatalogItem = decode(r#"{"createdAt":"9999-12-31T23:59:59.9999999+00:00"}"#);
    assert_eq!(model.created_at, Some(Timestamp::MAX));
    let error = error_of::<ModelCatalogItem>(r#"{"createdAt":"9999-12-32T00:00:00Z"}"#);
    assert!(error.contains("day"), "{error}");
}

#[test]
fn a_delta_allocates_only_its_text() {
    let json = r#"{"threadId":"thread_20260101_abcdef","turnId":"turn_001","itemId":"item_001",
        "deltaKind":"agentMessage","delta":"Hello"}"#;
    assert_eq!(
        allocations(|| drop(decode::<ItemDeltaNotification>(json))),
        1
    );
}

#[cfg(feature = "schemars")]
#[test]
fn json_schemas_describe_the_wire_form() {
    let schema = schemars::schema_for!(SessionItem).to_value();
    assert_eq!(schema["properties"]["createdAt"]["format"], "date-time");
    assert_eq!(schema["$defs"]["ItemKind"]["type"], "string");
    assert!(
        schema["required"]
            .as_array()
            .unwrap()
            .contains(&"type".into())
    );

    let schema = schemars::schema_for!(RuntimeDynamicToolDeclaration).to_value();
    let function = &schema["$defs"]["RuntimeDynamicToolFunction"];
    assert_eq!(function["properties"]["type"]["const"], "function");

    let schema = schemars::schema_for!(McpOAuthConfig).to_value();
    assert!(schema["required"].is_null());
}
