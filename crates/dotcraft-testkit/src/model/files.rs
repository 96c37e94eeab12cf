//! The files that the agent writes, which exist only in memory, and their diffs.

use dotcraft_wire::{methods::TurnDiffUpdated, *};
use serde_json::json;
use similar::{ChangeTag, TextDiff};

use super::built_in_calls::ToolOutput;
use crate::state::{Audience, Invocation, ServerState};

/// The id of `content` as a Git blob, or zeros for a file that does not exist.
fn compute_blob_id(content: Option<&str>) -> String {
    match content {
        Some(text) => sha1_smol::Sha1::from(format!("blob {}\0{text}", text.len()))
            .digest()
            .to_string(),
        None => "0".repeat(40),
    }
}

fn format_git_diff(path: &str, old: Option<&str>, new: &str) -> String {
    let (mode, old_path) = match old {
        Some(_) => ("", format!("a/{path}")),
        None => ("new file mode 100644\n", "/dev/null".to_owned()),
    };
    let (old_id, new_id) = (compute_blob_id(old), compute_blob_id(Some(new)));
    let diff = TextDiff::from_lines(old.unwrap_or_default(), new);
    let hunks = diff
        .unified_diff()
        .header(&old_path, &format!("b/{path}"))
        .to_string();
    format!("diff --git a/{path} b/{path}\n{mode}index {old_id}..{new_id}\n{hunks}")
}

impl ServerState {
    /// Gives a file that the agent has not written the content that an edit of it presupposes.
    pub(crate) fn read_or_create_file(&mut self, path: &str, content: &str) -> String {
        self.files
            .entry(path.to_owned())
            .or_insert_with(|| content.to_owned())
            .clone()
    }

    /// Replaces a file's content, completes the call with `summary`, and publishes the turn's diff.
    pub(crate) fn write_file(
        &mut self,
        invocation: &Invocation,
        path: &str,
        content: &str,
        summary: String,
    ) -> Option<()> {
        let run = &invocation.run;
        self.running(run)?;
        let old = self.files.insert(path.to_owned(), content.to_owned());
        let mut output = ToolOutput {
            is_local: true,
            ..ToolOutput::new(summary)
        };
        if !self.rules().reports_diffs {
            return self.close_built_in_call(invocation, output);
        }
        let diff = TextDiff::from_lines(old.as_deref().unwrap_or_default(), content);
        let count_lines = |tag| {
            diff.iter_all_changes()
                .filter(|change| change.tag() == tag)
                .count()
        };
        let change = json!({
            "path": path,
            "kind": if old.is_some() { "update" } else { "add" },
            "diff": format_git_diff(path, old.as_deref(), content),
            "additions": count_lines(ChangeTag::Insert),
            "deletions": count_lines(ChangeTag::Delete),
        });
        output.structured_content =
            Some(json!({ "kind": "fileChange", "changes": [change], "writeState": "applied" }));
        self.close_built_in_call(invocation, output)?;

        let originals = &mut self.running_mut(run)?.1.work.original_files;
        originals.entry(path.to_owned()).or_insert(old);
        let originals = self.running(run)?.1.work.original_files.iter();
        let turn_diff: String = originals
            .filter(|(path, old)| old.as_ref() != Some(&self.files[*path]))
            .map(|(path, old)| format_git_diff(path, old.as_deref(), &self.files[path]))
            .collect();
        let params = TurnDiffUpdatedNotification::builder()
            .thread_id(&run.thread)
            .turn_id(&run.turn)
            .diff(turn_diff)
            .build();
        self.publish::<TurnDiffUpdated>(&run.thread, Audience::Everyone, &params);
        Some(())
    }
}
