//! The audit accepts what real servers have sent, so that it fails no scenario on one by mistake.

use std::{collections::HashMap, env, fs, path::Path};

use dotcraft_testkit::{MessageKind, Release};
use serde_json::Value;

use super::Audit;

/// The recordings with the kinds of traffic that scenarios cause.
const PREFIXES: [&str; 6] = [
    "approval-",
    "background-",
    "question-",
    "thread-",
    "tool-",
    "turn-",
];

#[test]
fn the_recorded_messages_of_real_servers_pass_the_audit() {
    let Some(shared) = env::var_os("DOTCRAFT_SHARED") else {
        return eprintln!("skipped: DOTCRAFT_SHARED is not set");
    };
    let (audit, mut message_count) = (Audit::allow_known_deviations(), 0);
    for version in Release::ALL.map(Release::version) {
        for file in
            fs::read_dir(Path::new(&shared).join("protocol/recordings").join(version)).unwrap()
        {
            let file = file.unwrap();
            if PREFIXES
                .iter()
                .any(|it| file.file_name().to_str().unwrap().starts_with(it))
            {
                message_count +=
                    examine_recording(&audit, &fs::read_to_string(file.path()).unwrap(), version);
            }
        }
    }
    assert!(message_count > 1000, "{message_count}");
    audit.assert_clean();
}

/// Returns the number of the server's messages.
fn examine_recording(audit: &Audit, recording: &str, version: &str) -> usize {
    let (mut request_methods, mut message_count) = (HashMap::new(), 0);
    for line in recording.lines() {
        let entry: Value = serde_json::from_str(line).unwrap();
        let message = &entry["message"];
        let key = format!("{} {}", entry["connection"], message["id"]);
        let (method, kind) = match (entry["event"].as_str(), message["method"].as_str()) {
            (Some("sent"), Some(method)) => {
                request_methods.insert(key, method.to_owned());
                continue;
            }
            (Some("received"), Some(method)) if message["id"].is_null() => {
                (method, MessageKind::Notification)
            }
            (Some("received"), Some(method)) => (method, MessageKind::Request),
            (Some("received"), None) => (request_methods[&key].as_str(), MessageKind::Response),
            _ => continue,
        };
        audit.examine_json(message, method, kind, false, version);
        message_count += 1;
    }
    message_count
}
