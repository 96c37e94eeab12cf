//! The table of version-dependent server behaviours, each with the first tag that has it.

use super::version::Version;

/// Declares [`Capability`]. A row is `Name since [major, minor, patch];`, and can end with the
/// text that `docs/releases.md` shows for it:
///
/// - `enables`: the API that fails with `Unsupported` on an earlier release.
/// - `removes`: the API that fails with `Unsupported` from this release on.
/// - `before`: what a user can observe on an earlier release.
macro_rules! capabilities {
    ($(
        $(#[doc = $doc:literal])*
        $name:ident since $tag:expr $(, $column:ident $text:literal)*;
    )+) => {
        /// A behaviour that every server has from one release on.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[allow(dead_code, reason = "some rows are only read by the table in the manual")]
        pub(crate) enum Capability {
            $($(#[doc = $doc])* $name,)+
        }

        impl Capability {
            /// The first release that has the capability.
            pub(super) fn first_version(self) -> Version {
                match self {
                    $(Self::$name => Version::new($tag),)+
                }
            }

            /// The capability, column and text of each entry in the manual.
            #[cfg(test)]
            pub(super) const MANUAL_ENTRIES: &[(Self, &str, &str)] =
                &[$($((Self::$name, stringify!($column), $text),)*)+];
        }
    };
}

capabilities! {
    // Connections

    /// The server queues 128 requests per connection, instead of running 32 for all connections.
    RequestQueue since [0, 10, 2];
    /// Starting or resuming a thread attaches the connection to its events.
    AttachedFeeds since [0, 10, 3],
        before "There is no `CurrentState`, so a late subscriber misses the start of a message.";
    /// A WebSocket message to the server may have 16 MiB, instead of 4 MiB.
    LargeMessages since [0, 13, 0];

    // Threads and history

    EphemeralThreads since [0, 8, 4], enables "Starting an ephemeral thread";
    /// A page has at most 100 items, instead of 500.
    SmallItemPages since [0, 9, 5];
    /// `thread/turns/list` accepts `itemsView` and `summaryTools`.
    TurnSummaries since [0, 9, 9], enables "A summary of each turn's items in `turns()`";
    /// `model/list` accepts `refresh`.
    ModelRefresh since [0, 10, 0];
    /// `thread/items/list` reads a running turn from memory. Stored history lags behind the turn.
    RunningTurnReads since [0, 10, 3];

    // Input

    TurnSteer since [0, 6, 1], enables "`RunHandle::steer`";
    /// `clientUserMessageId` is stored and echoed.
    ClientMessageIds since [0, 6, 7],
        enables "`RunBuilder::key`; `IfBusy::Steer`",
        before "Input whose response was lost cannot be found again.";
    ContextInput since [0, 6, 7], enables "`Input::context`";
    /// Empty input continues the thread from its history.
    EmptyInput since [0, 7, 2], enables "A run without input";
    DirectTarget since [0, 9, 0], enables "A sender's `direct_target`";
    QueueStart since [0, 9, 2], enables "`Queue::start`";
    /// `commandRef` input is silently dropped.
    NoCommandInput since [0, 10, 3], removes "`Input::command`";
    TurnMode since [0, 11, 1], enables "A mode for one run";
    /// `turn/start` accepts `providerId`, `model`, `reasoning` and `speed`.
    TurnModel since [0, 12, 0], enables "A model for one run";
    /// `turn/start` on a busy thread adds the input to the running turn.
    BusyTurnJoin since [0, 12, 0],
        before "A start on a busy thread is always refused, and never joins the turn.";
    TurnApprovalPolicy since [0, 13, 0], enables "An approval policy for one run";
    /// `turn/startOrEnqueue` accepts `clientUserMessageId`.
    StartOrEnqueueMessageIds since [0, 18, 0];

    // Configuration

    DeveloperInstructions since [0, 6, 2], enables "`developer_instructions` in a configuration";
    /// The refusing policy is `deny` instead of `interrupt`. The other value is read as `default`.
    DenyPolicy since [0, 7, 0],
        enables "`ApprovalPolicy::Deny`", removes "`ApprovalPolicy::Interrupt`";
    MaxEffort since [0, 7, 8], enables "`ReasoningEffort::Max`";
    NoContextWindow since [0, 7, 8], removes "`context_window` in a configuration";
    NoSkillsPreload since [0, 8, 7], removes "`preload` in a skills policy";
    NoSkillsAllowManage since [0, 9, 5], removes "`allow_manage` in a skills policy";
    UltrafastSpeed since [0, 13, 0], enables "`Speed::Ultrafast`";
    CodeModeExclusions since [0, 13, 0], enables "`code_mode_excluded_namespaces` in a configuration";
    AutoCompactWindow since [0, 17, 0], enables "`auto_compact_window` in a configuration";
    PersistentEffort since [0, 19, 0], enables "`ReasoningEffort::Persistent`";
    SharedMemory since [0, 22, 0], enables "`shared_memory` in a configuration";
    GoalsSetting since [0, 27, 1], enables "Turning `goals` off in a configuration";

    // Prompts

    /// Prompts do not expire, and an error response to one does not resolve it.
    PersistentPrompts since [0, 8, 1],
        removes "`approval_timeout_seconds` in a configuration",
        before "An approval has a [timeout](limits.md#prompts-and-tools). Any client that was \
            asked and then disconnects declines it for everyone, even one that only watched. Once the \
            connection that began a turn is lost, that turn's approvals are declined.";

    // Tools

    /// A tool's name can start with a digit. `mcp`, `mcp__…` and some namespaces are reserved.
    ReservedToolNames since [0, 24, 0];
    /// A tool call goes to every follower, survives a disconnect, and is replayed after a resume.
    ToolCallBroadcast since [0, 24, 0];
    /// A tool's `inputSchema` can have unions, references and values without a type.
    OriginalToolSchemas since [0, 24, 0],
        before "The model sends some [argument types](tools.md#argument-types) in an encoded form.";
    ToolOutputSchemas since [0, 24, 0],
        before "A script in [code mode](tools.md#code-mode) gets every tool result as a string.";

    // Background work

    /// The end of a sub-agent's turn is input for its parent, and wakes that if it is idle.
    TaskNotices since [0, 9, 0],
        before "A sub-agent wakes no turn, so a run does not wait for one that outlives its turn.";
    /// Plugins can run background tasks, which `backgroundTask/list` lists.
    PluginTasks since [0, 16, 2];

    // MCP

    McpOauth since [0, 8, 6], enables "`oauth` for an MCP server in a configuration";
    /// An elicitation names its thread, and goes to the followers of that thread.
    ThreadElicitations since [0, 11, 0], enables "An elicitation handler for one thread";
    AdditionalMcpServers since [0, 15, 0], enables "`mcp_server` on a start, resume or fork";
    McpLoginScopes since [0, 16, 0], enables "`scopes` for an MCP login";
    /// `mcpServerStatus/list` accepts `serverName`, and waits for the listed servers to start.
    McpStatusFilter since [0, 19, 3];
}
