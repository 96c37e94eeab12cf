//! Whether a call of a tool that declares an `approval` needs one. Often it does not.

use dotcraft_wire::*;
use serde_json::Value;

use super::{config::is_absolute, tool_results::ToolFailure};
use crate::{Approval, rejection::non_blank, state::Thread};

/// An approval to ask for, and how the call fails if it is refused.
pub(crate) struct Guard {
    pub(crate) approval: Approval,
    pub(crate) refusal: ToolFailure,
}

/// The names on the way to `path`, with `.` and `..` resolved. No file is looked at.
fn resolve_path<'a>(directory: &'a str, path: &'a str) -> Vec<&'a str> {
    let start = if is_absolute(path) { "" } else { directory };
    let mut names = Vec::new();
    for name in [start, path]
        .into_iter()
        .flat_map(|it| it.split(['/', '\\']))
    {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()),
            name => names.push(name),
        }
    }
    names
}

impl Thread {
    /// Whether `path` is inside one of the workspace roots.
    pub(crate) fn contains_path(&self, path: &str) -> bool {
        let (path, roots) = (
            resolve_path(&self.header.cwd, path),
            &self.header.runtime_workspace_roots,
        );
        roots
            .iter()
            .any(|root| path.starts_with(&resolve_path("", root)))
    }

    pub(super) fn find_guard(
        &self,
        function: &RuntimeDynamicToolFunction,
        arguments: &Value,
    ) -> Result<Option<Guard>, (ToolFailure, String)> {
        let Some(needed) = &function.approval else {
            return Ok(None);
        };
        let argument = |name: &str| {
            let text = arguments[name].as_str();
            let missing = || {
                (
                    ToolFailure::InputInvalid,
                    format!("The approval needs '{name}'."),
                )
            };
            text.filter(|text| !text.trim().is_empty())
                .ok_or_else(missing)
        };
        let schema = function.input_schema.as_ref().unwrap_or_default();
        let mut required = schema["required"].as_array().into_iter().flatten();
        let target = match argument(&needed.target_argument) {
            Err(_) if !required.any(|name| *name == needed.target_argument) => return Ok(None),
            target => target?,
        };
        let operation = match non_blank(&needed.operation) {
            Some(operation) => operation,
            None => argument(needed.operation_argument.as_deref().unwrap_or_default())?,
        };

        let guard = |kind: &str, refusal| {
            let approval = Approval::new(kind, operation, target);
            Some(Guard { approval, refusal })
        };
        let kind = needed.kind.as_str().to_ascii_lowercase();
        let (leaves_directory, refusal) = match kind.as_str() {
            "file" => (false, ToolFailure::AccessDenied),
            "shell" => (
                operation.contains("../") || operation.contains("..\\"),
                ToolFailure::ApprovalRejected,
            ),
            _ => return Ok(guard("remoteResource", ToolFailure::ApprovalRejected)),
        };
        if self.contains_path(target) && !leaves_directory {
            return Ok(None);
        }
        if self.config().require_approval_outside_workspace == Some(false) {
            let message = "The call reaches outside the workspace.".to_owned();
            return Err((ToolFailure::AccessDenied, message));
        }
        Ok(guard(&kind, refusal))
    }
}
