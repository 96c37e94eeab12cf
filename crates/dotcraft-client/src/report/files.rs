//! The changed files of a report.

use std::fmt;

use dotcraft_wire::{SessionItem, ToolCallPayload, ToolResultPayload};
use indexmap::{IndexMap, map::Entry};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{
    excerpt::Excerpt,
    source::{Source, collect_in_order},
};
use crate::transcript::Redactor;

/// All writes to one file.
///
/// Servers before 0.7.4 report no diffs, so only `path` is certain to be known.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct FileChange {
    /// Relative to the workspace if the file is inside it, and otherwise absolute. Before 0.7.4, the
    /// path that the agent gave.
    pub path: String,
    /// Whether the file existed before the first write.
    pub kind: Option<FileChangeKind>,
    /// The number of added lines, summed over the writes.
    pub additions: Option<u64>,
    /// The number of deleted lines, summed over the writes.
    pub deletions: Option<u64>,
    /// The Git diff of each write, concatenated in order, which `git apply` accepts. `None` if the
    /// server omitted one, as it does above 128 KiB.
    pub diff: Option<String>,
}

/// Whether a changed file is new.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum FileChangeKind {
    /// The file was created.
    Add,
    /// The file existed.
    Update,
}

/// The `structuredContent` of a file tool's result, which the contract does not describe.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WriteOutcome {
    #[serde(default)]
    changes: Vec<RecordedWrite>,
    write_state: Option<String>,
}

#[derive(Deserialize)]
struct RecordedWrite {
    path: String,
    kind: Option<String>,
    additions: Option<u64>,
    deletions: Option<u64>,
    diff: Option<String>,
}

impl From<RecordedWrite> for FileChange {
    fn from(write: RecordedWrite) -> Self {
        Self {
            path: write.path,
            kind: match write.kind.as_deref() {
                Some("add") => Some(FileChangeKind::Add),
                Some("update") => Some(FileChangeKind::Update),
                _ => None,
            },
            additions: write.additions,
            deletions: write.deletions,
            diff: write.diff,
        }
    }
}

impl FileChange {
    /// Returns the change that the arguments of `call` show, if it is a call of a file tool.
    fn from_call(call: &ToolCallPayload) -> Option<Self> {
        let kind = match (&call.namespace, &*call.tool_name) {
            (None, "WriteFile") => None,
            (None, "EditFile") => Some(FileChangeKind::Update),
            _ => return None,
        };
        Some(Self {
            path: call.arguments.as_ref()?.get("path")?.as_str()?.to_owned(),
            kind,
            additions: None,
            deletions: None,
            diff: None,
        })
    }

    fn append(&mut self, later: Self) {
        let sum = |first: Option<u64>, second: Option<u64>| Some(first?.saturating_add(second?));
        self.additions = sum(self.additions, later.additions);
        self.deletions = sum(self.deletions, later.deletions);
        self.diff = (self.diff.take().zip(later.diff)).map(|(first, second)| first + &second);
    }
}

pub(super) fn list_changes(sources: &[Source<'_>], redactor: &Redactor) -> Vec<FileChange> {
    let writes = collect_in_order(sources, |source| {
        let calls = source.items.iter().filter_map(SessionItem::tool_call);
        let calls = FxHashMap::from_iter(calls.map(|call| (&call.call_id, call)));
        let results = source
            .items
            .iter()
            .filter_map(|it| Some((it, it.tool_result()?)));
        let writes = results.flat_map(|(item, result)| {
            let writes = extract_writes(result, calls.get(&result.call_id).copied());
            writes.into_iter().map(move |write| (item, write))
        });
        writes.collect()
    });
    let mut changes = IndexMap::<String, FileChange>::new();
    for write in writes {
        match changes.entry(write.path.clone()) {
            Entry::Occupied(change) => change.into_mut().append(write),
            Entry::Vacant(slot) => _ = slot.insert(write),
        }
    }
    let redact = |change: FileChange| FileChange {
        path: redactor.redact(&change.path),
        diff: change.diff.as_deref().map(|diff| redactor.redact(diff)),
        ..change
    };
    changes.into_values().map(redact).collect()
}

fn extract_writes(result: &ToolResultPayload, call: Option<&ToolCallPayload>) -> Vec<FileChange> {
    let content = result.structured_content.as_ref();
    let content = content.filter(|it| it["kind"] == "fileChange");
    let may_have_written = match content.and_then(|it| WriteOutcome::deserialize(it).ok()) {
        Some(outcome) if !outcome.changes.is_empty() => {
            return outcome.changes.into_iter().map(FileChange::from).collect();
        }
        // The server failed to compute the diff, or failed partway through the write.
        Some(outcome) => matches!(outcome.write_state.as_deref(), Some("applied" | "unknown")),
        // Before 0.7.4, a failed write is a successful result whose text starts with "Error".
        None => result.success && result.result.starts_with("Successfully"),
    };
    Vec::from_iter(
        call.filter(|_| may_have_written)
            .and_then(FileChange::from_call),
    )
}

impl fmt::Display for FileChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Excerpt(&self.path).fmt(f)?;
        let line_counts = self.additions.zip(self.deletions);
        line_counts.map_or(Ok(()), |(added, deleted)| {
            write!(f, " (+{added} -{deleted})")
        })
    }
}
