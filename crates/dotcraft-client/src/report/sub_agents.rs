//! The sub-agents of a report.

use std::fmt;

use dotcraft_wire::{ThreadId, TokenUsageInfo, TurnStatus};
use serde::Serialize;

use super::excerpt::Excerpt;
use crate::{run_result::SubAgentResult, transcript::Redactor};

/// A sub-agent that worked for the run, and the outcome of its last turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SubAgent {
    /// Its path, such as `/root/tests`, or its thread id if the server reports no path.
    pub path: String,
    /// The name that the server displays for it.
    pub nickname: Option<String>,
    /// Its thread.
    pub thread_id: ThreadId,
    /// The status of its last turn.
    pub status: TurnStatus,
    /// The final answer of its last turn.
    pub final_answer: String,
    /// Why its last turn failed or was cancelled.
    pub failure: Option<String>,
    /// The tokens and cost of its turns, without those of its own sub-agents.
    pub usage: Option<TokenUsageInfo>,
}

pub(super) fn get_path(sub_agent: &SubAgentResult) -> &str {
    sub_agent
        .path()
        .unwrap_or(sub_agent.result().thread_id().as_str())
}

impl SubAgent {
    pub(super) fn new(sub_agent: &SubAgentResult, redactor: &Redactor) -> Self {
        let result = sub_agent.result();
        Self {
            path: get_path(sub_agent).to_owned(),
            nickname: sub_agent.nickname().map(|it| redactor.redact(it)),
            thread_id: result.thread_id().clone(),
            status: result.status().clone(),
            final_answer: redactor.redact(result.final_answer()),
            failure: result.failure().map(|it| redactor.redact(it)),
            usage: result.usage().cloned(),
        }
    }
}

impl fmt::Display for SubAgent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outcome = self.failure.as_ref().unwrap_or(&self.final_answer);
        let [path, status, outcome] = [&self.path, self.status.as_str(), outcome].map(Excerpt);
        write!(f, "{path} ({status}): {outcome}")
    }
}
