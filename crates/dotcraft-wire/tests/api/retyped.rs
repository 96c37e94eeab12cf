//! Fields whose JSON type a release changed.
#![cfg(feature = "host")]

use std::collections::BTreeMap;

use dotcraft_wire::AcpTerminalCreateParams;
use serde_json::json;

use crate::{encode, round_trip};

#[test]
fn the_first_type_decodes_to_the_field() {
    let params: AcpTerminalCreateParams = round_trip(r#"{"env":{"A":"1"}}"#);
    assert_eq!(params.env.unwrap()["A"], "1");
    assert!(params.extra.is_empty());
}

#[test]
fn a_later_type_is_stored_in_extra_and_encoded_instead_of_the_field() {
    let json = r#"{"env":[{"name":"A","value":"1"}]}"#;
    let params: AcpTerminalCreateParams = round_trip(json);
    assert_eq!(params.env, None);
    assert_eq!(params.extra["env"], json!([{ "name": "A", "value": "1" }]));
    assert_eq!(encode(&params.with_env(BTreeMap::new())), json);
}
