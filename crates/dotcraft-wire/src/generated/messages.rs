// Generated from schema/ by `cargo xtask codegen`. Do not edit.

use crate::{
    ApprovalRequestParams, DynamicToolCallParams, ItemDeltaNotification, ItemNotification,
    McpServerElicitationRequestParams, McpServerOAuthLoginCompletedNotification,
    McpServerStartupStatusUpdatedNotification, PlanUpdatedNotification,
    ServerRequestResolvedNotification, SubAgentProgressNotification, SystemEventNotification,
    SystemJobResultNotification, TerminalInteractionNotification, ThreadArchivedNotification,
    ThreadDeletedNotification, ThreadId, ThreadNotification, ThreadQueueUpdatedNotification,
    ThreadRenamedNotification, ThreadRolledBackNotification, ThreadRuntimeChangedParams,
    ThreadSettingsUpdatedNotification, ThreadStatusChangedNotification,
    ThreadTokenUsageUpdatedNotification, ThreadUnarchivedNotification,
    ToolExecutionProgressNotification, TurnDiffUpdatedNotification, TurnId, TurnNotification,
    UiResourceReadParams, UsageDeltaNotification, UserInputRequestParams,
};

messages! {
    /// A notification from the server.
    ///
    /// The methods of the `core` feature have variants, and all others arrive in [`Self::Other`],
    /// whichever features are enabled.
    pub enum Notification {
        /// `item/agentMessage/delta`: More text of an agent message has arrived.
        ItemAgentMessageDelta(ItemDeltaNotification),
        /// `item/approval/resolved`: An approval was decided, by any client or by the server. The
        /// item is the `approvalResponse`.
        ItemApprovalResolved(Box<ItemNotification>),
        /// `item/commandExecution/outputDelta`: A running command has written more output.
        ItemCommandExecutionOutputDelta(ItemDeltaNotification),
        /// `item/commandExecution/terminalInteraction`: Input was written to a running command.
        ItemCommandExecutionTerminalInteraction(Box<TerminalInteractionNotification>),
        /// `item/completed`: An item is final. Its payload replaces whatever the deltas added up
        /// to.
        ItemCompleted(Box<ItemNotification>),
        /// `item/reasoning/delta`: More text of the model's reasoning has arrived.
        ItemReasoningDelta(ItemDeltaNotification),
        /// `item/started`: An item was added to a turn.
        ItemStarted(Box<ItemNotification>),
        /// `item/tool/requestUserInput/resolved`: Questions for the user were settled. The item is
        /// the `userInputResponse`.
        ItemToolRequestUserInputResolved(Box<ItemNotification>),
        /// `item/toolCall/argumentsDelta`: A fragment of a tool call's JSON arguments has arrived,
        /// for a preview.
        ItemToolCallArgumentsDelta(ItemDeltaNotification),
        /// `item/toolExecution/progress`: A running tool reports how far it has come.
        ItemToolExecutionProgress(Box<ToolExecutionProgressNotification>),
        /// `item/usage/delta`: The agent used more tokens.
        ItemUsageDelta(Box<UsageDeltaNotification>),
        /// `mcpServer/oauthLogin/completed`: A sign-in ended. Only the connection that began it is
        /// told.
        McpServerOauthLoginCompleted(Box<McpServerOAuthLoginCompletedNotification>),
        /// `mcpServer/startupStatus/updated`: An MCP server is starting, ready or has failed.
        McpServerStartupStatusUpdated(Box<McpServerStartupStatusUpdatedNotification>),
        /// `plan/updated`: A thread's plan changed. It names no turn, and goes to every connection.
        PlanUpdated(Box<PlanUpdatedNotification>),
        /// `serverRequest/resolved`: An MCP server's request for input no longer needs an answer.
        ServerRequestResolved(Box<ServerRequestResolvedNotification>),
        /// `subagent/progress`: A turn's subagents report what they are doing.
        SubagentProgress(Box<SubAgentProgressNotification>),
        /// `system/event`: Something happened around a turn, such as a compaction or a retry.
        SystemEvent(Box<SystemEventNotification>),
        /// `system/jobResult`: A background job ended.
        SystemJobResult(Box<SystemJobResultNotification>),
        /// `thread/archived`: A thread was archived.
        ThreadArchived(Box<ThreadArchivedNotification>),
        /// `thread/deleted`: A thread was deleted.
        ThreadDeleted(Box<ThreadDeletedNotification>),
        /// `thread/queue/updated`: A thread's queue changed. It carries the whole queue.
        ThreadQueueUpdated(Box<ThreadQueueUpdatedNotification>),
        /// `thread/renamed`: A thread's display name changed.
        ThreadRenamed(Box<ThreadRenamedNotification>),
        /// `thread/resumed`: A thread was resumed. Not every server sends this, so do not wait for
        /// it.
        ThreadResumed(Box<ThreadNotification>),
        /// `thread/rolledBack`: A thread's last turns were dropped.
        ThreadRolledBack(Box<ThreadRolledBackNotification>),
        /// `thread/runtimeChanged`: What a thread is busy with changed, as in
        /// `thread/status/changed`.
        ThreadRuntimeChanged(Box<ThreadRuntimeChangedParams>),
        /// `thread/settings/updated`: A thread's mode changed.
        ThreadSettingsUpdated(Box<ThreadSettingsUpdatedNotification>),
        /// `thread/started`: A thread was created. It goes to every connection, and can come twice.
        ThreadStarted(Box<ThreadNotification>),
        /// `thread/status/changed`: What a thread is busy with changed.
        ThreadStatusChanged(Box<ThreadStatusChangedNotification>),
        /// `thread/statusChanged`: A thread became active, paused or archived.
        ThreadLifecycleChanged(Box<ThreadStatusChangedNotification>),
        /// `thread/tokenUsage/updated`: A thread's token totals changed.
        ThreadTokenUsageUpdated(Box<ThreadTokenUsageUpdatedNotification>),
        /// `thread/unarchived`: An archived thread became active again.
        ThreadUnarchived(Box<ThreadUnarchivedNotification>),
        /// `thread/updated`: A thread's settings changed.
        ThreadUpdated(Box<ThreadNotification>),
        /// `turn/cancelled`: A turn ended because it was interrupted or an approval was cancelled.
        TurnCancelled(Box<TurnNotification>),
        /// `turn/completed`: A turn ended normally. It carries all of the turn's items.
        TurnCompleted(Box<TurnNotification>),
        /// `turn/diff/updated`: A turn has changed files, and this is its whole diff so far.
        TurnDiffUpdated(Box<TurnDiffUpdatedNotification>),
        /// `turn/failed`: A turn ended with an error.
        TurnFailed(Box<TurnNotification>),
        /// `turn/started`: A turn began. Its items already hold the user's message.
        TurnStarted(Box<TurnNotification>),
    }
}

messages! {
    /// A request from the server, which the client must answer.
    ///
    /// The methods of the `core` feature have variants, and all others arrive in [`Self::Other`],
    /// whichever features are enabled.
    pub enum Callback {
        /// `item/approval/request`: Asks whether a tool may go ahead. The turn waits for the
        /// answer.
        ItemApprovalRequest(Box<ApprovalRequestParams>),
        /// `item/resource/read`: Asks the client for a user interface resource of one of its tools.
        ItemResourceRead(Box<UiResourceReadParams>),
        /// `item/tool/call`: Calls a tool that the client has declared.
        ItemToolCall(Box<DynamicToolCallParams>),
        /// `item/tool/requestUserInput`: Puts the agent's questions to the user.
        ItemToolRequestUserInput(Box<UserInputRequestParams>),
        /// `mcpServer/elicitation/request`: Passes on an MCP server's request for input from the
        /// user.
        McpServerElicitationRequest(Box<McpServerElicitationRequestParams>),
    }
}

impl Notification {
    /// The thread that the notification is about, if it names one. `None` for [`Self::Other`].
    pub fn thread_id(&self) -> Option<&ThreadId> {
        match self {
            Self::ItemAgentMessageDelta(params) => Some(&params.thread_id),
            Self::ItemApprovalResolved(params) => Some(&params.thread_id),
            Self::ItemCommandExecutionOutputDelta(params) => Some(&params.thread_id),
            Self::ItemCommandExecutionTerminalInteraction(params) => Some(&params.thread_id),
            Self::ItemCompleted(params) => Some(&params.thread_id),
            Self::ItemReasoningDelta(params) => Some(&params.thread_id),
            Self::ItemStarted(params) => Some(&params.thread_id),
            Self::ItemToolRequestUserInputResolved(params) => Some(&params.thread_id),
            Self::ItemToolCallArgumentsDelta(params) => Some(&params.thread_id),
            Self::ItemToolExecutionProgress(params) => Some(&params.thread_id),
            Self::ItemUsageDelta(params) => params.thread_id.as_ref(),
            Self::McpServerOauthLoginCompleted(params) => params.thread_id.as_ref(),
            Self::McpServerStartupStatusUpdated(params) => params.thread_id.as_ref(),
            Self::PlanUpdated(params) => params.thread_id.as_ref(),
            Self::ServerRequestResolved(params) => Some(&params.thread_id),
            Self::SubagentProgress(params) => params.thread_id.as_ref(),
            Self::SystemEvent(params) => params.thread_id.as_ref(),
            Self::SystemJobResult(params) => params.thread_id.as_ref(),
            Self::ThreadArchived(params) => Some(&params.thread_id),
            Self::ThreadDeleted(params) => Some(&params.thread_id),
            Self::ThreadQueueUpdated(params) => params.thread_id.as_ref(),
            Self::ThreadRenamed(params) => params.thread_id.as_ref(),
            Self::ThreadResumed(params) => Some(&params.thread.id),
            Self::ThreadRolledBack(params) => Some(&params.thread_id),
            Self::ThreadRuntimeChanged(params) => params.thread_id.as_ref(),
            Self::ThreadSettingsUpdated(params) => Some(&params.thread_id),
            Self::ThreadStarted(params) => Some(&params.thread.id),
            Self::ThreadStatusChanged(params) => params.thread_id.as_ref(),
            Self::ThreadLifecycleChanged(params) => params.thread_id.as_ref(),
            Self::ThreadTokenUsageUpdated(params) => params.thread_id.as_ref(),
            Self::ThreadUnarchived(params) => Some(&params.thread_id),
            Self::ThreadUpdated(params) => Some(&params.thread.id),
            Self::TurnCancelled(params) => Some(&params.turn.thread_id),
            Self::TurnCompleted(params) => Some(&params.turn.thread_id),
            Self::TurnDiffUpdated(params) => Some(&params.thread_id),
            Self::TurnFailed(params) => Some(&params.turn.thread_id),
            Self::TurnStarted(params) => Some(&params.turn.thread_id),
            _ => None,
        }
    }

    /// The turn that the notification is about, if it names one. `None` for [`Self::Other`].
    pub fn turn_id(&self) -> Option<&TurnId> {
        match self {
            Self::ItemAgentMessageDelta(params) => params.turn_id.as_ref(),
            Self::ItemApprovalResolved(params) => {
                params.turn_id.as_ref().or(Some(&params.item.turn_id))
            }
            Self::ItemCommandExecutionOutputDelta(params) => params.turn_id.as_ref(),
            Self::ItemCommandExecutionTerminalInteraction(params) => Some(&params.turn_id),
            Self::ItemCompleted(params) => params.turn_id.as_ref().or(Some(&params.item.turn_id)),
            Self::ItemReasoningDelta(params) => params.turn_id.as_ref(),
            Self::ItemStarted(params) => params.turn_id.as_ref().or(Some(&params.item.turn_id)),
            Self::ItemToolRequestUserInputResolved(params) => {
                params.turn_id.as_ref().or(Some(&params.item.turn_id))
            }
            Self::ItemToolCallArgumentsDelta(params) => params.turn_id.as_ref(),
            Self::ItemToolExecutionProgress(params) => Some(&params.turn_id),
            Self::ItemUsageDelta(params) => params.turn_id.as_ref(),
            Self::SubagentProgress(params) => params.turn_id.as_ref(),
            Self::SystemEvent(params) => params.turn_id.as_ref(),
            Self::ThreadTokenUsageUpdated(params) => params.turn_id.as_ref(),
            Self::TurnCancelled(params) => Some(&params.turn.id),
            Self::TurnCompleted(params) => Some(&params.turn.id),
            Self::TurnDiffUpdated(params) => Some(&params.turn_id),
            Self::TurnFailed(params) => Some(&params.turn.id),
            Self::TurnStarted(params) => Some(&params.turn.id),
            _ => None,
        }
    }
}
