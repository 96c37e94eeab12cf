//! The behaviour of the crate's API, with default features.

mod building;
mod debug;
mod dropped;
mod errors;
mod layout;
mod log;
mod messages;
mod objects;
mod payloads;
mod retyped;
mod strings;
mod unions;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Decodes from text, so that the members arrive in the order in which the test wrote them.
#[track_caller]
fn decode<T: DeserializeOwned>(json: &str) -> T {
    serde_json::from_str(json).unwrap()
}

#[track_caller]
fn encode(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap()
}

/// Decodes `json`, and checks that it encodes to the same.
#[track_caller]
fn round_trip<T: DeserializeOwned + Serialize>(json: &str) -> T {
    let decoded = decode(json);
    assert_eq!(decode::<Value>(&encode(&decoded)), decode::<Value>(json));
    decoded
}

#[track_caller]
fn error_of<T: DeserializeOwned + std::fmt::Debug>(json: &str) -> String {
    serde_json::from_str::<T>(json).unwrap_err().to_string()
}

fn allocations(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

/// An item with the given members after those that every item has.
fn item(members: &str) -> String {
    let common = r#""id":"item_001","turnId":"turn_001","status":"completed""#;
    format!(r#"{{{common},"createdAt":"2026-01-01T00:00:00Z",{members}}}"#)
}
