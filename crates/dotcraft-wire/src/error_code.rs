use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The number in a JSON-RPC error. The constants can be used as patterns.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "schemars",
    derive(schemars::JsonSchema),
    schemars(transparent)
)]
pub struct ErrorCode(pub i64);

impl From<i64> for ErrorCode {
    fn from(code: i64) -> Self {
        Self(code)
    }
}

impl From<ErrorCode> for i64 {
    fn from(code: ErrorCode) -> Self {
        code.0
    }
}

impl Serialize for ErrorCode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ErrorCode {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        i64::deserialize(deserializer).map(Self)
    }
}

impl fmt::Display for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({})", self.name().unwrap_or("ErrorCode"), self.0)
    }
}

macro_rules! error_codes {
    ($($(#[$doc:meta])* $name:ident = $code:literal,)*) => {
        impl ErrorCode {
            $($(#[$doc])* pub const $name: Self = Self($code);)*

            /// The name of the constant for this code, if there is one.
            pub fn name(self) -> Option<&'static str> {
                match self {
                    $(Self::$name => Some(stringify!($name)),)*
                    _ => None,
                }
            }
        }
    };
}

error_codes! {
    /// The message was not valid JSON.
    PARSE_ERROR = -32700,
    /// The request is not allowed in the current state.
    INVALID_REQUEST = -32600,
    /// The server does not have the method, or its feature is turned off.
    METHOD_NOT_FOUND = -32601,
    /// The params have the wrong shape, exceed a limit or hold a bad cursor.
    INVALID_PARAMS = -32602,
    /// The server failed, or met a conflict of state that has no code of its own.
    INTERNAL_ERROR = -32603,
    /// The request was turned away before it ran, so sending it again is safe.
    SERVER_OVERLOADED = -32001,
    /// The handshake has not been completed.
    NOT_INITIALIZED = -32002,
    /// The handshake was made twice on one connection.
    ALREADY_INITIALIZED = -32003,
    /// No such thread. Servers up to 0.9 also use it for other unknown ids.
    THREAD_NOT_FOUND = -32010,
    /// The thread is archived, or (0.5) paused.
    THREAD_NOT_ACTIVE = -32011,
    /// The thread is busy.
    TURN_IN_PROGRESS = -32012,
    /// The thread has no such turn.
    TURN_NOT_FOUND = -32013,
    /// The turn has already ended.
    TURN_NOT_RUNNING = -32014,
    /// An approval was not answered in time (0.5).
    APPROVAL_TIMEOUT = -32020,
    /// The server does not know the channel adapter.
    CHANNEL_REJECTED = -32030,
    /// No such scheduled job.
    CRON_JOB_NOT_FOUND = -32031,
    /// No such skill.
    SKILL_NOT_FOUND = -32040,
    /// No such automation, or (0.5) task.
    AUTOMATION_NOT_FOUND = -32051,
    /// The automation cannot do this now, or (0.5) the task has the wrong status.
    AUTOMATION_UNAVAILABLE = -32052,
    /// An automation task has this id already (0.5).
    TASK_ALREADY_EXISTS = -32054,
    /// The automation cannot be bound to this thread.
    AUTOMATION_INVALID_THREAD_BINDING = -32055,
    /// The automation changed after it was read.
    AUTOMATION_VERSION_CONFLICT = -32056,
    /// No such command.
    COMMAND_NOT_FOUND = -32060,
    /// The sender may not run the command.
    COMMAND_PERMISSION_DENIED = -32061,
    /// The service behind the command is not running.
    COMMAND_SERVICE_UNAVAILABLE = -32062,
    /// No such MCP server.
    MCP_SERVER_NOT_FOUND = -32070,
    /// The MCP server's configuration is invalid.
    MCP_SERVER_VALIDATION_FAILED = -32072,
    /// The trial connection to the MCP server failed.
    MCP_SERVER_TEST_FAILED = -32073,
    /// Another MCP server has this name.
    MCP_SERVER_NAME_CONFLICT = -32074,
    /// The MCP server's configuration cannot be changed.
    MCP_SERVER_READ_ONLY = -32075,
    /// The client's version of app binding is not accepted.
    APP_BINDING_UPGRADE_REQUIRED = -32076,
    /// The app is not authorized.
    APP_PRINCIPAL_UNAUTHORIZED = -32077,
    /// The request conflicts with the binding's state.
    APP_BINDING_CONFLICT = -32078,
    /// A policy forbids the binding.
    APP_BINDING_POLICY_DENIED = -32079,
    /// No such external channel.
    EXTERNAL_CHANNEL_NOT_FOUND = -32080,
    /// The external channel's configuration is invalid.
    EXTERNAL_CHANNEL_VALIDATION_FAILED = -32081,
    /// Another channel has this name.
    EXTERNAL_CHANNEL_NAME_CONFLICT = -32082,
    /// No such subagent profile.
    SUB_AGENT_PROFILE_NOT_FOUND = -32083,
    /// The subagent profile is invalid.
    SUB_AGENT_PROFILE_VALIDATION_FAILED = -32084,
    /// The subagent profile cannot be changed.
    SUB_AGENT_PROFILE_PROTECTED = -32085,
    /// No such agent profile.
    AGENT_PROFILE_NOT_FOUND = -32086,
    /// The agent profile is invalid.
    AGENT_PROFILE_VALIDATION_FAILED = -32087,
    /// The agent profile cannot be changed.
    AGENT_PROFILE_PROTECTED = -32088,
    /// The place where the agent profile is kept cannot be used.
    AGENT_PROFILE_SOURCE_UNAVAILABLE = -32089,
    /// The thread's changes cannot be moved to or from the worktree.
    WORKTREE_HANDOFF_CONFLICT = -32090,
    /// The request conflicts with an existing agent profile.
    AGENT_PROFILE_CONFLICT = -32091,
    /// The app's surface cannot be reached.
    APP_SURFACE_UNAVAILABLE = -32092,
    /// The marketplace's source is invalid.
    MARKETPLACE_SOURCE_INVALID = -32093,
    /// The marketplace could not be downloaded.
    MARKETPLACE_FETCH_FAILED = -32094,
    /// The thread's history cannot be read.
    THREAD_HISTORY_UNAVAILABLE = -32095,
    /// The operation is not supported.
    UNSUPPORTED = -32096,
    /// A recovery package cannot be restored; the data's `code` says why.
    THREAD_RECOVERY_FAILED = -32097,
    /// A workflow run is unknown or in the wrong state; the data's `code` says which.
    WORKFLOW_RUN_ERROR = -32098,
    /// A plugin's configuration cannot be read or changed.
    PLUGIN_CONFIGURATION_ERROR = -32099,
    /// The remote tool host cannot be reached.
    REMOTE_TOOL_HOST_UNAVAILABLE = -32100,
    /// The remote workspace is in use.
    REMOTE_TOOL_WORKSPACE_BUSY = -32101,
    /// An import cannot run.
    IMPORT_ERROR = -32102,
    /// A file operation failed; the data's `code` says why.
    FILE_SYSTEM_ERROR = -32103,
    /// A program could not be started; the data's `code` says why.
    COMMAND_EXEC_ERROR = -32104,
    /// The store changed after it was read.
    STORE_CHANGED = -32105,
    /// A worktree could not be set up or cleaned up, or its creation was cancelled.
    WORKTREE_SETUP_FAILED = -32106,
    /// The worktree is in use.
    WORKTREE_IN_USE = -32107,
    /// A Git command of a review failed or timed out.
    GIT_REVIEW_ERROR = -32108,
    /// The provider failed to transcribe the audio.
    TRANSCRIPTION_ERROR = -32109,
}
