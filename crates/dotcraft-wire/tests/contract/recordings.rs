//! The messages that real servers sent, in `protocol/recordings` of `DOTCRAFT_SHARED`.
#![cfg(feature = "full")]

use std::collections::HashMap;
use std::fs;

use dotcraft_wire::{Callback, Notification, ServerError, methods};
use serde_json::Value;

use crate::examples::{Recoders, normalize};
use crate::log::capture_log;
use crate::{Recode, recode, source};

/// Checks each received message of a recording, and returns their number.
fn check_recording(name: &str, text: &str) -> usize {
    let mut result_recoders = HashMap::<_, Option<Recode>>::new();
    let mut message_count = 0;
    for (line, line_number) in text.lines().zip(1..) {
        let entry: Value = serde_json::from_str(line).unwrap();
        let message = &entry["message"];
        let method = message["method"].as_str();
        let recoders = method.and_then(|it| methods::visit(it, Recoders));
        let request_key = format!("{} {}", entry["connection"], message["id"]);
        if entry["event"] == "sent" && method.is_some() {
            result_recoders.insert(request_key, recoders.and_then(|(_, result)| result));
            continue;
        } else if entry["event"] != "received" {
            continue;
        }

        let location = format!("{name}:{line_number}");
        let (recode, body): (Recode, _) = match method {
            Some(_) => (recoders.expect(&location).0, &message["params"]),
            None if message["error"].is_object() => (recode::<ServerError>, &message["error"]),
            None => (
                result_recoders[&request_key].expect(&location),
                &message["result"],
            ),
        };
        let expected = normalize(body);
        let actual = recode(&body.to_string()).expect(&location);
        assert_eq!(normalize(&actual), expected, "{location}");

        if let Some(method) = method {
            let encoded = match message["id"] {
                Value::Null => Notification::decode(method, body).and_then(serde_json::to_value),
                _ => Callback::decode(method, body).and_then(serde_json::to_value),
            };
            assert_eq!(
                normalize(&encoded.expect(&location)["params"]),
                expected,
                "{location}"
            );
        }
        message_count += 1;
    }
    message_count
}

#[test]
fn every_recorded_server_message_round_trips_without_a_warning() {
    let Some(directory) = source::protocol_dir() else {
        return println!("skipped: DOTCRAFT_SHARED is not set");
    };
    let log = capture_log();
    let mut message_count = 0;
    let releases = source::list_directory(&directory.join("recordings"));
    for (release, directory) in releases.iter().filter(|(_, it)| it.is_dir()) {
        for (name, path) in source::list_directory(directory) {
            if name.ends_with(".jsonl") {
                let text = fs::read_to_string(path).unwrap();
                message_count += check_recording(&format!("{release}/{name}"), &text);
            }
        }
    }
    println!("{message_count} messages");
    assert!(message_count > 0);
    assert_eq!(Vec::from_iter(log.try_iter()), [""; 0]);
}
