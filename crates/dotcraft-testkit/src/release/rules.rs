//! The table of behaviours: a row for each, which names the releases in which it changed.
//!
//! It follows recordings of the real server, and then DotCraft's source. It is kept apart from what
//! the client knows, so that a mistake in one shows against the other.

use std::{sync::LazyLock, time::Duration};

use self::{Overload::*, Saved::*};
use super::Release;
use crate::rejection::Rejection;

/// How many unfinished requests the server takes.
pub(crate) enum Overload {
    AcrossConnections(usize),
    PerConnection(usize),
}

/// The items of a running turn that the stored history has.
pub(crate) enum Saved {
    UpToLastInput,
    Finished,
}

type Words = &'static [&'static str];

const EFFORTS: Words = &["none", "low", "medium", "high", "extraHigh", "ultra"];
const WITH_MAX: Words = &["none", "low", "medium", "high", "extraHigh", "ultra", "max"];
const BUILT_IN_TOOLS: Words = &[
    "CreateGoal",
    "CreatePlan",
    "EditFile",
    "Exec",
    "FindFiles",
    "GetGoal",
    "GrepFiles",
    "ListAgents",
    "ReadFile",
    "RequestUserInput",
    "SendMessage",
    "SkillView",
    "SpawnAgent",
    "TodoWrite",
    "UpdateGoal",
    "WebFetch",
    "WebSearch",
    "Workflow",
    "WriteFile",
    "WriteStdin",
];
const SPEEDS: Words = &["standard", "fast"];
const WITH_ULTRAFAST: Words = &["standard", "fast", "ultrafast"];

/// The value of a row for `$release`. A row is `[from V0_9_9]` or `[before V0_9_9]` for a `bool`,
/// and otherwise the oldest release's value and then each change: `[500, V0_9_9 => 100]`.
macro_rules! row {
    ($release:ident, [from $first:ident]) => { $release >= Release::$first };
    ($release:ident, [before $first:ident]) => { $release < Release::$first };
    ($release:ident, [$value:expr]) => { $value };
    ($release:ident, [$value:expr, $next:ident => $($rest:tt)+]) => {
        if $release < Release::$next { $value } else { row!($release, [$($rest)+]) }
    };
}

macro_rules! table {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $row:tt;)+) => {
        /// How one release behaves.
        #[cfg_attr(not(feature = "websocket"), expect(dead_code, reason = "some rows are for the listener"))]
        pub(crate) struct Rules {
            $($(#[$doc])* pub(crate) $name: $type,)+
        }

        static TABLE: LazyLock<[Rules; Release::ALL.len()]> = LazyLock::new(|| {
            Release::ALL.map(|release| Rules { $($name: row!(release, $row),)+ })
        });
    };
}

impl Rules {
    pub(crate) fn has_built_in_tool(&self, name: &str) -> bool {
        BUILT_IN_TOOLS.contains(&name) || self.other_built_in_tools.contains(&name)
    }
}

table! {
    version: &'static str = ["0.5.9", V0_9_9 => "0.9.9", V0_12_0 => "0.12.0", V0_14_4 => "0.14.4",
        V0_23_0 => "0.23.0", V0_28_0 => "0.28.0"];

    // Connections

    overload: Overload = [AcrossConnections(32), V0_12_0 => PerConnection(128)];
    /// The only `appBindingVersion` that `initialize` takes.
    app_binding_version: i64 = [2, V0_9_9 => 1];
    /// A turn's `originChannel` follows from the client's name, and its default user is `local`.
    names_origin: bool = [from V0_9_9];
    /// It has the optional fields that were added between 0.5.9 and 0.9.9, and lacks those removed.
    fields_of_0_9: bool = [from V0_9_9];
    /// It has the optional fields that were added between 0.9.9 and 0.12.0.
    fields_of_0_12: bool = [from V0_12_0];
    /// A WebSocket upgrade may carry the token in an `Authorization: Bearer` header.
    bearer_token: bool = [from V0_23_0];
    /// The largest WebSocket message that the server reads.
    max_websocket_message: usize = [4 << 20, V0_14_4 => 16 << 20];

    // Feeds

    /// Starting, forking or resuming a thread opens its feed.
    attaches: bool = [from V0_12_0];
    /// A caller without a feed gets its turn's events anyway.
    streams_inline: bool = [before V0_12_0];
    /// How many events `replayRecent` repeats.
    replay_depth: usize = [32, V0_12_0 => 0];
    /// On a feed, a turn's first events come before the `turn/start` response.
    events_overtake_response: bool = [before V0_12_0];
    /// Only feed holders hear of ephemeral and internal threads.
    hides_private_threads: bool = [from V0_12_0];

    // Threads

    ephemeral_start: bool = [from V0_9_9];
    /// A `historyMode` that it does not know is refused, and not read as `server`.
    checks_history_mode: bool = [from V0_12_0];
    instruction_sources: bool = [from V0_9_9];
    /// The broadcast of a thread's `runtime` has `queuePaused`.
    broadcasts_queue_paused: bool = [from V0_12_0];
    composition: bool = [from V0_23_0];
    read_states: bool = [from V0_9_9];
    /// The client that deletes a thread gets `thread/deleted` too.
    notifies_deleting_client: bool = [from V0_9_9];
    /// A client may name a workspace other than the server's.
    honours_workspace_path: bool = [before V0_12_0];
    /// `thread/list` cursors are offsets, which shift under activity.
    lists_by_offset: bool = [before V0_12_0];
    archiving_interrupts: bool = [from V0_14_4];
    /// The error for a turn on an archived thread.
    archived_thread_error: fn(String) -> Rejection =
        [Rejection::thread_not_active, V0_12_0 => Rejection::internal];
    /// `thread/delete` of a deleted thread is `ThreadNotFound`, and not an internal error.
    repeated_delete_is_not_found: bool = [from V0_14_4];
    additional_mcp_servers: bool = [from V0_23_0];

    // History

    max_item_page: usize = [500, V0_9_9 => 100];
    /// A page has references for images, and an `itemsRevision`.
    defers_images: bool = [from V0_28_0];
    items_view: bool = [from V0_9_9];
    saved: Saved = [UpToLastInput, V0_9_9 => Finished];
    /// A page of items that names the running turn is read from memory.
    reads_turn_live: bool = [from V0_12_0];

    // Configuration

    /// The word for the policy that refuses. The other one is read as `default`.
    refusing_policy: &'static str = ["interrupt", V0_9_9 => "deny"];
    efforts: Words = [EFFORTS, V0_9_9 => WITH_MAX];
    /// The error for a provider that the server lacks.
    unknown_provider_error: fn(String) -> Rejection =
        [Rejection::internal, V0_28_0 => Rejection::provider_not_configured];
    /// `thread/mode/set` refuses an unknown mode.
    checks_mode: bool = [from V0_12_0];
    /// `thread/mode/set` sends `thread/updated`.
    announces_mode: bool = [from V0_9_9];
    speeds: Words = [SPEEDS, V0_14_4 => WITH_ULTRAFAST];
    /// It has `developerInstructions` in place of `contextWindow`.
    developer_instructions: bool = [from V0_9_9];
    /// It has `autoCompactWindow` and `sharedMemory`.
    memory_settings: bool = [from V0_23_0];
    goals_setting: bool = [from V0_28_0];
    code_mode_namespaces: bool = [from V0_14_4];

    // Turns

    /// `turn/start` on a busy thread steers the running turn.
    joins_busy_turn: bool = [from V0_12_0];
    /// Empty input on an idle thread continues from its history.
    continues_without_input: bool = [from V0_9_9];
    /// The model and mode of a `turn/start` are kept by the thread, and not ignored.
    turn_settings: bool = [from V0_12_0];
    /// So is its `approvalPolicy`.
    turn_policy: bool = [from V0_14_4];
    /// `clientUserMessageId` is stored and echoed. No release compares it.
    message_ids: bool = [from V0_9_9];
    start_or_enqueue_message_id: bool = [from V0_23_0];
    /// A turn has `turnTrigger`, `rootThreadId` and `rootTurnId`.
    turn_triggers: bool = [from V0_23_0];
    command_ref: bool = [before V0_12_0];
    context_ref: bool = [from V0_9_9];
    side_messages: bool = [from V0_9_9];
    /// A step of a plan has an `activeForm`.
    active_forms: bool = [false, V0_14_4 => true, V0_23_0 => false];
    /// The queue stands still while the latest turn is a cancelled one.
    cancellation_pauses_queue: bool = [from V0_9_9];
    missing_queued_input: fn(String) -> Rejection =
        [Rejection::thread_not_found, V0_9_9 => Rejection::invalid_request];

    // Prompts

    approvals_expire: bool = [before V0_9_9];
    /// A stream that carried an approval carries nothing more until the reply.
    approval_stalls_stream: bool = [before V0_9_9];
    /// A prompt is settled by any client that cannot answer it, answers badly, or goes away.
    any_client_settles_prompt: bool = [before V0_9_9];
    /// Once the connection that started a turn is gone, the turn's approvals are declined.
    approvals_need_starter: bool = [before V0_9_9];
    /// A running turn follows changes to the approval policy.
    live_approval_policy: bool = [from V0_9_9];
    /// An elicitation goes to the capable followers of its thread, and its end is announced.
    /// Otherwise it goes to the newest connection, whatever that has declared.
    shares_elicitations: bool = [from V0_12_0];
    /// A sub-agent's elicitation can go to the followers of its parent.
    elicits_from_parent: bool = [from V0_14_4];
    /// An approval has the `callId` of the tool call that needs it.
    approvals_name_call: bool = [from V0_12_0];
    shell_approval_details: bool = [from V0_9_9];
    /// A question that does not block still makes its turn `waitingInput`.
    waits_on_optional_input: bool = [true, V0_12_0 => false, V0_14_4 => true];

    // Tools

    tool_timeout: Option<Duration> = [Some(Duration::from_secs(120)), V0_9_9 => None];
    /// A call goes to every connection that follows the thread or has declared tools for it, and
    /// is replayed after a resume. The declarations belong to the thread, not to a connection.
    broadcasts_tool_calls: bool = [from V0_28_0];
    /// Declarations survive a restart and archiving, even where no call can reach a client.
    stores_declarations: bool = [from V0_14_4];
    /// A schema is completed instead of refused, and `additionalProperties` is obeyed.
    completes_schemas: bool = [from V0_28_0];
    /// A name may start with a digit, but `mcp` names and some namespaces are refused.
    reserves_tool_names: bool = [from V0_28_0];
    /// A name over 64 bytes is refused when it is declared.
    limits_tool_names: bool = [true, V0_14_4 => false, V0_28_0 => true];
    /// A call's arguments are streamed, and its item starts without them.
    streams_dynamic_arguments: bool = [before V0_14_4];
    /// A successful result needs no text, and may have audio.
    lenient_tool_results: bool = [from V0_28_0];
    /// The built-in tools besides [`BUILT_IN_TOOLS`].
    other_built_in_tools: Words = [
        &["CloseAgent", "Cron", "FollowupTask", "SkillManage", "UpdateTodos", "WaitAgent"],
        V0_9_9 => &["CodeMode", "CodeModeWait", "SearchTools", "SendUserMessageAsync", "TaskStop"],
        V0_23_0 => &["CodeMode", "CodeModeWait", "RequestUserInputAsync", "SearchTools", "TaskStop"]
    ];
    /// The presentation of `Exec` and `TodoWrite` has an `operation`.
    names_every_operation: bool = [from V0_9_9];
    reports_execution_target: bool = [from V0_9_9];
    /// A file change has a diff, and so has the turn.
    reports_diffs: bool = [from V0_9_9];
    /// The items of a call from a code-mode script have an `invocationOrigin`.
    marks_nested_calls: bool = [from V0_12_0];

    // Usage

    /// It sends `thread/tokenUsage/updated`, and the timing of each model request.
    thread_usage_events: bool = [from V0_9_9];
    /// An ended turn's usage has `model`, `reasoningEffort` and `costUsd`.
    usage_names_model: bool = [from V0_23_0];
    auto_context_window: bool = [from V0_23_0];
    truncates_stored_output: bool = [from V0_28_0];

    // Background work

    /// The end of a sub-agent's turn or of a background command is input for the owning thread.
    notifies_of_tasks: bool = [from V0_9_9];
    reports_background_work: bool = [from V0_14_4];
    /// It sends `backgroundTask/changed`.
    announces_task_changes: bool = [from V0_23_0];
    graph_changed_method: &'static str = ["subagent/graphChanged", V0_9_9 => "subagent/graph/changed"];
    /// The default of `forkTurns` is `all`.
    sub_agents_inherit_history: bool = [before V0_23_0];
    records_tool_surface: bool = [false, V0_9_9 => true, V0_23_0 => false];
    marks_background_terminals: bool = [from V0_14_4];
    goal_turns_have_input: bool = [before V0_23_0];
    /// A sub-agent's source has the five `supports…` flags.
    sub_agent_flags: bool = [before V0_14_4];

    // MCP

    /// Each thread starts its servers in the background, and a request waits for those it names.
    starts_mcp_lazily: bool = [from V0_23_0];
    archiving_stops_mcp: bool = [from V0_12_0];
    mcp_updates_name_thread: bool = [from V0_12_0];
    /// A status has `serverCapabilities`, and its `serverInfo` is null.
    mcp_server_capabilities: bool = [from V0_12_0];
    obeys_login_scopes: bool = [from V0_23_0];
    /// The error for a resource of an unknown server.
    missing_mcp_server: fn(String) -> Rejection = [Rejection::thread_not_found, V0_12_0 => Rejection::invalid_request];
}

impl Release {
    pub(crate) fn rules(self) -> &'static Rules {
        &TABLE[self as usize]
    }
}
