//! The payloads that errors of some kinds carry, and their accessors.
//!
//! These types are defined above [`Error`], so an error stores its [`Detail`] type-erased.

use dotcraft_wire::{
    McpServerRuntimeStatus, ModelListResult, SessionTurn, ThreadId, TokenUsageInfo, TurnId,
};

use crate::{Error, RunResult, mcp::McpToolOutput, run_result::join_replies, usage::sum_usage};

/// A run that has failed before its job ended.
pub(crate) struct UnfinishedRun {
    pub(crate) thread_id: ThreadId,
    pub(crate) turn_id: Option<TurnId>,
    pub(crate) text: String,
    pub(crate) ended_turns: Option<RunResult>,
    /// It includes the turns that are still running.
    pub(crate) usage: Option<TokenUsageInfo>,
}

pub(crate) enum Detail {
    Unfinished(Box<UnfinishedRun>),
    Finished(RunResult),
    Catalog(Box<ModelListResult>),
    McpTool(McpToolOutput),
    McpServer(Box<McpServerRuntimeStatus>),
}

impl Error {
    /// The thread of a failed run.
    pub fn thread_id(&self) -> Option<&ThreadId> {
        match self.detail()? {
            Detail::Unfinished(run) => Some(&run.thread_id),
            Detail::Finished(result) => Some(result.thread_id()),
            _ => None,
        }
    }

    /// The turn that took a failed run's input, if that is known. Pass it to
    /// [`Thread::rejoin`](crate::Thread::rejoin). For [`ErrorKind::Joined`](crate::ErrorKind::Joined), the turn that was joined.
    pub fn turn_id(&self) -> Option<&TurnId> {
        match self.detail()? {
            Detail::Unfinished(run) => run.turn_id.as_ref(),
            Detail::Finished(result) => Some(result.turn_id()),
            _ => None,
        }
    }

    /// The reply text that had streamed when a run failed; empty for any other error.
    pub fn partial_text(&self) -> &str {
        match self.detail() {
            Some(Detail::Unfinished(run)) => &run.text,
            Some(Detail::Finished(result)) => result.text(),
            _ => "",
        }
    }

    /// The last turn of a run that has failed with no turn running: the failed or cancelled one, if any.
    pub fn turn(&self) -> Option<&SessionTurn> {
        match self.detail()? {
            Detail::Finished(result) => Some(result.turn()),
            _ => None,
        }
    }

    /// Whether this [`TurnCancelled`](crate::ErrorKind::TurnCancelled) comes from a restart of the
    /// server, and not from a stop. See [`RunResult::is_server_restart`].
    pub fn is_server_restart(&self) -> bool {
        self.result().is_some_and(RunResult::is_server_restart)
    }

    /// The turns of a failed run that have ended, with their items.
    pub fn result(&self) -> Option<&RunResult> {
        match self.detail()? {
            Detail::Finished(result) => Some(result),
            Detail::Unfinished(run) => run.ended_turns.as_ref(),
            _ => None,
        }
    }

    /// The tokens that a failed run has used, in all its turns and sub-agents. The server reports
    /// the cost only of turns that have ended.
    pub fn usage(&self) -> Option<&TokenUsageInfo> {
        match self.detail()? {
            Detail::Unfinished(run) => run.usage.as_ref(),
            _ => self.result()?.usage(),
        }
    }

    /// The error of a run that has the turns of `earlier`, and then failed with `self`. If `self`
    /// has no turn, it names the last of `earlier`.
    pub(crate) fn preceded_by(self, earlier: &RunResult) -> Self {
        let ended = (self.result()).map_or_else(|| earlier.clone(), |it| it.preceded_by(earlier));
        if let Some(Detail::Finished(_)) = self.detail() {
            return self.with_result(ended);
        }
        let run = UnfinishedRun {
            thread_id: earlier.thread_id().clone(),
            turn_id: Some(self.turn_id().unwrap_or(earlier.turn_id()).clone()),
            text: join_replies([earlier.text(), self.partial_text()]),
            ended_turns: Some(ended),
            usage: sum_usage(earlier.usage().into_iter().chain(self.usage())),
        };
        self.with_unfinished_run(run)
    }

    /// The response behind [`ErrorKind::ModelCatalog`](crate::ErrorKind::ModelCatalog), with the provider's error code.
    pub fn model_catalog(&self) -> Option<&ModelListResult> {
        match self.detail()? {
            Detail::Catalog(catalog) => Some(catalog),
            _ => None,
        }
    }

    /// The output behind [`ErrorKind::McpToolFailed`](crate::ErrorKind::McpToolFailed).
    pub fn mcp_tool_output(&self) -> Option<&McpToolOutput> {
        match self.detail()? {
            Detail::McpTool(output) => Some(output),
            _ => None,
        }
    }

    /// The status behind [`ErrorKind::McpServerUnavailable`](crate::ErrorKind::McpServerUnavailable).
    pub fn mcp_server_status(&self) -> Option<&McpServerRuntimeStatus> {
        match self.detail()? {
            Detail::McpServer(status) => Some(status),
            _ => None,
        }
    }

    fn detail(&self) -> Option<&Detail> {
        self.payload()
    }

    pub(crate) fn with_detail(self, detail: Detail) -> Self {
        self.with_payload(detail)
    }

    pub(crate) fn with_result(self, result: RunResult) -> Self {
        self.with_detail(Detail::Finished(result))
    }

    pub(crate) fn with_unfinished_run(self, run: UnfinishedRun) -> Self {
        self.with_detail(Detail::Unfinished(Box::new(run)))
    }

    /// Attaches the progress of a run that has failed before any turn of it ended.
    pub(crate) fn of_run(self, thread_id: ThreadId, turn_id: Option<TurnId>, text: String) -> Self {
        self.with_unfinished_run(UnfinishedRun {
            thread_id,
            turn_id,
            text,
            ended_turns: None,
            usage: None,
        })
    }
}
