//! Reads the recordings of the real server, with their `note` and `model` entries.

use std::{env, fs, path::Path, time::Duration};

use dotcraft_testkit::Release;
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

/// One scenario on one release.
pub(super) struct Recording {
    pub(super) release: Release,
    /// The file's name without its extension, such as `turn-text`.
    pub(super) scenario: String,
    pub(super) entries: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entry {
    /// The line number, from 1.
    #[serde(skip)]
    pub(super) line: usize,
    pub(super) connection: u64,
    elapsed_ms: u64,
    pub(super) event: Event,
    /// As it was on the wire, since the server depends on the order of some members.
    pub(super) message: Option<Box<RawValue>>,
    /// The length of a frame that was not JSON.
    #[serde(default)]
    pub(super) junk_bytes: usize,
    /// `server` if the server closed the connection.
    pub(super) by: Option<String>,
    /// The `#marker` of the input that selected a `model` entry.
    pub(super) script: Option<String>,
    /// The text of a `note` entry.
    #[serde(default)]
    text: String,
    #[serde(default)]
    pub(super) reply: Value,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Event {
    Opened,
    Closed,
    Sent,
    Received,
    Model,
    Note,
}

impl Entry {
    pub(super) fn elapsed(&self) -> Duration {
        Duration::from_millis(self.elapsed_ms)
    }

    /// The message, or null if the entry has none.
    pub(super) fn parse_message(&self) -> Value {
        let text = self.message.as_deref().unwrap_or(RawValue::NULL).get();
        serde_json::from_str(text).unwrap()
    }
}

impl Recording {
    /// Such as `0.28.0/turn-text`.
    pub(super) fn name(&self) -> String {
        format!("{}/{}", self.release, self.scenario)
    }

    fn read(release: Release, path: &Path) -> Self {
        let text = fs::read_to_string(path).unwrap();
        // The first line has the format's version.
        let entries = text.lines().zip(1..).skip(1).map(|(json, line)| {
            let entry = serde_json::from_str(json);
            let entry = entry.unwrap_or_else(|error| panic!("{}:{line}: {error}", path.display()));
            Entry { line, ..entry }
        });
        Self {
            release,
            scenario: path.file_stem().unwrap().to_str().unwrap().to_owned(),
            // What follows the exit of an MCP server's process needs a real one.
            entries: entries
                .take_while(|entry| !entry.text.starts_with("The MCP server's process exits"))
                .collect(),
        }
    }
}

/// Reads the recordings whose [name](Recording::name) `is_selected`. Returns `None` if
/// `DOTCRAFT_SHARED` is not set.
pub(super) fn read_recordings(is_selected: impl Fn(&str) -> bool) -> Option<Vec<Recording>> {
    let root = Path::new(&env::var_os("DOTCRAFT_SHARED")?).join("protocol/recordings");
    let mut recordings = Vec::new();
    for release in Release::ALL {
        for file in fs::read_dir(root.join(release.version())).unwrap() {
            let file = file.unwrap();
            let file_name = file.file_name();
            let scenario = file_name.to_str().unwrap().strip_suffix(".jsonl");
            if scenario.is_some_and(|scenario| is_selected(&format!("{release}/{scenario}"))) {
                recordings.push(Recording::read(release, &file.path()));
            }
        }
    }
    recordings.sort_by_key(|it| (it.scenario.clone(), it.release));
    Some(recordings)
}
