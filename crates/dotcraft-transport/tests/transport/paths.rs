//! An error names the value that fails to deserialize.

use std::collections::BTreeMap;

use dotcraft_transport::{Response, decode};
use serde::Deserialize;
use serde_json::value::RawValue;

#[derive(Debug, Deserialize)]
#[expect(dead_code, reason = "only the errors are looked at")]
struct Turn {
    id: String,
    #[serde(default)]
    counts: BTreeMap<String, u8>,
    #[serde(default)]
    turns: Vec<Turn>,
}

const CASES: [(&str, &str); 11] = [
    (r#"{"id":77}"#, "id"),
    (r#"{"id":null,"turns":[]}"#, "id"),
    (r#"{"id":{"a":1}}"#, "id"),
    (r#"{"id":["a"]}"#, "id"),
    (r#"{"turns":[]}"#, "."),
    (
        r#"{"id":"a","turns":[{"id":"b"},{"turns":[]}]}"#,
        "turns[1]",
    ),
    (
        r#"{"id":"a","turns":[{"id":"b","turns":[true]}]}"#,
        "turns[0].turns[0]",
    ),
    (
        r#"{"id":"é你","counts":{"\u0061":1,"\u0062":256}}"#,
        "counts.b",
    ),
    (r#"{"id":"\uD83D","turns":"none"}"#, "turns"),
    (
        "{\r\n \"id\": \"a\",\n \"turns\": [\n  {\n   \"id\":\n[]\n  }\n ]\n}",
        "turns[0].id",
    ),
    (
        "{\"id\": \"a\", \"turns\": [ {} , {\"id\": \"b\"} ]}",
        "turns[0]",
    ),
];

#[test]
fn in_a_text() {
    for (json, path) in CASES {
        let error = decode::<Turn>(json.as_bytes()).unwrap_err();
        assert_eq!(error.path(), path, "{json}");
    }
}

#[test]
fn in_a_response_from_its_result_on() {
    for (json, path) in CASES {
        let response = Response::success(&RawValue::from_string(json.into()).unwrap()).unwrap();
        let error = response.decode::<Turn>().unwrap_err();
        assert_eq!(error.path(), path, "{json}");
    }
}
