//! The messages of DotCraft's own conformance fixture.
#![cfg(feature = "core")]

use std::collections::HashMap;
use std::fs;

use dotcraft_wire::{Method, MethodVisitor, Request, Timestamp, methods};
use serde_json::Value;

use crate::{Recode, recode, source};

/// How to recode a method's params and, for a request, its result.
pub(crate) struct Recoders;

impl MethodVisitor for Recoders {
    type Output = (Recode, Option<Recode>);

    fn request<M: Request>(self) -> Self::Output {
        (recode::<M::Params>, Some(recode::<M::Result>))
    }

    fn notification<M: Method>(self) -> Self::Output {
        (recode::<M::Params>, None)
    }
}

/// Spells each instant and each whole number in one way, and drops the nulls, which mean the same as absent members.
pub(crate) fn normalize(json: &Value) -> Value {
    match json {
        Value::String(text) => match text.parse::<Timestamp>() {
            Ok(instant) => instant.to_string().into(),
            Err(_) => json.clone(),
        },
        Value::Number(number) => match number.as_f64() {
            Some(float) if number.is_f64() && float as i64 as f64 == float => (float as i64).into(),
            _ => json.clone(),
        },
        Value::Array(items) => items.iter().map(normalize).collect(),
        Value::Object(members) => {
            let present = members.iter().filter(|(_, value)| !value.is_null());
            present
                .map(|(key, value)| (key, normalize(value)))
                .collect()
        }
        _ => json.clone(),
    }
}

#[test]
fn every_example_message_round_trips_as_its_type() {
    let Some(dir) = source::protocol_dir() else {
        return println!("skipped: DOTCRAFT_SHARED is not set");
    };
    let lines = fs::read_to_string(dir.join("examples.jsonl")).unwrap();
    assert!(!lines.is_empty());

    let mut results = HashMap::new();
    for line in lines.lines() {
        let message: Value = serde_json::from_str(line).unwrap();
        let id = message["id"].to_string();
        let (recode, body) = match message["method"].as_str() {
            Some(method) => {
                let (params, result) = methods::visit(method, Recoders).expect(method);
                assert_eq!(result.is_some(), !message["id"].is_null(), "{line}");
                results.insert(id, result);
                (params, &message["params"])
            }
            None => (results[&id].unwrap(), &message["result"]),
        };
        let output = recode(&body.to_string()).expect(line);
        assert_eq!(normalize(&output), normalize(body));
    }
}
