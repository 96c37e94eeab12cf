// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Files, terminals and programs on the host of the server, the client or a remote tool.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::dropped::MissingFields;
use crate::{
    ApprovalType, CommandSource, SystemNoticeInitiator, SystemNoticeReason, ThreadId, Timestamp,
    TurnId,
};

/// Releases: 0.15.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AcpEnvVariable {
    pub name: Option<String>,
    /// Hidden from `Debug`.
    pub value: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AcpEnvVariable {
    pub fn new(..);
    optional name: String = "name", with_name;
    optional value: String = "value", with_value, secret;
} }

readers! { AcpEnvVariable {
    content name -> &str;
} }

/// The params of `ext/acp/fs/readTextFile`, `ext/acp/fs/read_text_file`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AcpFsReadTextFileParams {
    /// The most lines to read.
    pub limit: Option<i64>,
    /// Releases: 0.15.0 and later.
    pub line: Option<i64>,
    /// The line to start at. Releases: 0.5.9 to 0.14.4.
    pub offset: Option<i64>,
    pub path: Option<String>,
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AcpFsReadTextFileParams {
    pub fn new(..);
    optional limit: i64 = "limit", with_limit;
    optional line: i64 = "line", with_line;
    optional offset: i64 = "offset", with_offset;
    optional path: String = "path", with_path;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The result of `ext/acp/fs/readTextFile`, `ext/acp/fs/read_text_file`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AcpFsReadTextFileResult {
    pub content: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AcpFsReadTextFileResult {
    pub fn new(..);
    optional content: String = "content", with_content;
} }

/// The params of `ext/acp/fs/writeTextFile`, `ext/acp/fs/write_text_file`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AcpFsWriteTextFileParams {
    pub content: Option<String>,
    pub path: Option<String>,
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AcpFsWriteTextFileParams {
    pub fn new(..);
    optional content: String = "content", with_content;
    optional path: String = "path", with_path;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The result of `ext/acp/fs/writeTextFile`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AcpFsWriteTextFileResult {
    pub success: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AcpFsWriteTextFileResult {
    pub fn new(..);
    optional success: bool = "success", with_success;
} }

readers! { AcpFsWriteTextFileResult {
    flag success -> bool;
} }

/// The params of `ext/acp/terminal/create`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AcpTerminalCreateParams {
    /// Releases: 0.15.0 and later.
    pub args: Option<Vec<String>>,
    pub command: Option<String>,
    /// The working directory, on the editor's machine.
    pub cwd: Option<String>,
    /// It was [retyped](crate#retyped-fields): `array<AcpEnvVariable>` in 0.15.0 and later. Hidden
    /// from `Debug`.
    pub env: Option<BTreeMap<String, String>>,
    /// Releases: 0.15.0 and later.
    pub output_byte_limit: Option<i64>,
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AcpTerminalCreateParams {
    pub fn new(..);
    optional args: Vec<String> = "args", with_args;
    optional command: String = "command", with_command;
    optional cwd: String = "cwd", with_cwd;
    optional env: BTreeMap<String, String> = "env" as Retyped, with_env, secret;
    optional output_byte_limit: i64 = "outputByteLimit", with_output_byte_limit;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

readers! { AcpTerminalCreateParams {
    content args -> &[String];
} }

/// The result of `ext/acp/terminal/create`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AcpTerminalCreateResult {
    pub terminal_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AcpTerminalCreateResult {
    pub fn new(..);
    optional terminal_id: String = "terminalId", with_terminal_id;
} }

/// Releases: 0.15.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AcpTerminalExitStatus {
    pub exit_code: Option<i64>,
    pub signal: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AcpTerminalExitStatus {
    pub fn new(..);
    optional exit_code: i64 = "exitCode", with_exit_code;
    optional signal: String = "signal", with_signal;
} }

/// The params of `ext/acp/terminal/getOutput`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AcpTerminalGetOutputParams {
    pub terminal_id: Option<String>,
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AcpTerminalGetOutputParams {
    pub fn new(..);
    optional terminal_id: String = "terminalId", with_terminal_id;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The params of `ext/acp/terminal/kill`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AcpTerminalKillParams {
    pub terminal_id: Option<String>,
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AcpTerminalKillParams {
    pub fn new(..);
    optional terminal_id: String = "terminalId", with_terminal_id;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The params of `ext/acp/terminal/output`.
///
/// Releases: 0.15.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AcpTerminalOutputParams {
    pub terminal_id: Option<String>,
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AcpTerminalOutputParams {
    pub fn new(..);
    optional terminal_id: String = "terminalId", with_terminal_id;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The result of `ext/acp/terminal/getOutput`, `ext/acp/terminal/output`,
/// `ext/acp/terminal/waitForExit`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AcpTerminalOutputResult {
    /// Releases: 0.5.9 to 0.14.4.
    pub exit_code: Option<i64>,
    /// Releases: 0.15.0 and later.
    pub exit_status: Option<AcpTerminalExitStatus>,
    pub output: Option<String>,
    /// Releases: 0.15.0 and later.
    pub truncated: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AcpTerminalOutputResult {
    pub fn new(..);
    optional exit_code: i64 = "exitCode", with_exit_code;
    optional exit_status: AcpTerminalExitStatus = "exitStatus", with_exit_status;
    optional output: String = "output", with_output;
    optional truncated: bool = "truncated", with_truncated;
} }

readers! { AcpTerminalOutputResult {
    flag truncated -> bool;
} }

/// The params of `ext/acp/terminal/release`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AcpTerminalReleaseParams {
    pub terminal_id: Option<String>,
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AcpTerminalReleaseParams {
    pub fn new(..);
    optional terminal_id: String = "terminalId", with_terminal_id;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The params of `ext/acp/terminal/waitForExit`, `ext/acp/terminal/wait_for_exit`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AcpTerminalWaitForExitParams {
    pub terminal_id: Option<String>,
    pub thread_id: Option<ThreadId>,
    /// Releases: 0.5.9 to 0.14.4.
    pub timeout: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AcpTerminalWaitForExitParams {
    pub fn new(..);
    optional terminal_id: String = "terminalId", with_terminal_id;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional timeout: i64 = "timeout", with_timeout;
} }

/// The result of `ext/acp/terminal/wait_for_exit`.
///
/// Releases: 0.15.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AcpTerminalWaitForExitResult {
    pub exit_code: Option<i64>,
    pub signal: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AcpTerminalWaitForExitResult {
    pub fn new(..);
    optional exit_code: i64 = "exitCode", with_exit_code;
    optional signal: String = "signal", with_signal;
} }

/// A command of the agent, with its state and latest output.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct BackgroundTerminalSnapshot {
    /// Why it went to the background, such as `runInBackground`.
    pub background_reason: Option<String>,
    /// Ties together everything about one tool call.
    pub call_id: Option<String>,
    pub command: Option<String>,
    /// Absent until it has ended.
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub completed_at: Option<Timestamp>,
    pub exit_code: Option<i64>,
    /// Releases: 0.12.1 and later.
    pub is_background: Option<bool>,
    /// The length of all of the output, in UTF-16 units.
    pub original_output_chars: Option<i64>,
    /// At most the last MiB.
    pub output: Option<String>,
    /// A file on the server's machine with all of the output.
    pub output_path: Option<String>,
    /// Identifies the terminal in the other `terminal/*` methods.
    pub session_id: Option<String>,
    pub source: Option<CommandSource>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub started_at: Option<Timestamp>,
    pub status: Option<TerminalStatus>,
    pub thread_id: Option<ThreadId>,
    /// Whether `output` is only a part.
    pub truncated: Option<bool>,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: Option<TurnId>,
    pub wall_time_ms: Option<i64>,
    pub working_directory: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { BackgroundTerminalSnapshot {
    pub fn new(..);
    optional background_reason: String = "backgroundReason", with_background_reason;
    optional call_id: String = "callId", with_call_id;
    optional command: String = "command", with_command;
    optional completed_at: Timestamp = "completedAt" as Saturating, with_completed_at;
    optional exit_code: i64 = "exitCode", with_exit_code;
    optional is_background: bool = "isBackground", with_is_background;
    optional original_output_chars: i64 = "originalOutputChars", with_original_output_chars;
    optional output: String = "output", with_output;
    optional output_path: String = "outputPath", with_output_path;
    optional session_id: String = "sessionId", with_session_id;
    optional source: CommandSource = "source", with_source;
    optional started_at: Timestamp = "startedAt" as Saturating, with_started_at;
    optional status: TerminalStatus = "status", with_status;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional truncated: bool = "truncated", with_truncated;
    optional turn_id: TurnId = "turnId", with_turn_id;
    optional wall_time_ms: i64 = "wallTimeMs", with_wall_time_ms;
    optional working_directory: String = "workingDirectory", with_working_directory;
} }

readers! { BackgroundTerminalSnapshot {
    flag is_background -> bool;
    flag truncated -> bool;
} }

/// The params of `command/exec`.
///
/// Releases: 0.8.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct CommandExecParams {
    /// The program and its arguments. No shell reads them.
    pub command: Vec<String>,
    /// An absolute path. Absent means the workspace's root.
    pub cwd: Option<String>,
    /// Changes to the server's environment. Null removes a variable. Hidden from `Debug`.
    pub env: Option<BTreeMap<String, Option<String>>>,
    /// For each of stdout and stderr. Absent means 1 MiB.
    pub output_bytes_cap: Option<i64>,
    /// Absent means 10 seconds.
    pub timeout_ms: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { CommandExecParams {
    pub fn new(..);
    required command: Vec<String> = "command", essential;
    optional cwd: String = "cwd", with_cwd;
    optional env: BTreeMap<String, Option<String>> = "env", with_env, secret;
    optional output_bytes_cap: i64 = "outputBytesCap", with_output_bytes_cap;
    optional timeout_ms: i64 = "timeoutMs", with_timeout_ms;
} }

/// The result of `command/exec`.
///
/// Releases: 0.8.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct CommandExecResult {
    /// 124 if the time ran out.
    pub exit_code: i64,
    pub stderr: String,
    pub stdout: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { CommandExecResult {
    pub(crate) fn built(..);
    required exit_code: i64 = "exitCode", essential;
    required stderr: String = "stderr", droppable;
    required stdout: String = "stdout", droppable;
    remembers lacking;
} }

/// The params of `fs/changed`.
///
/// Releases: 0.8.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct FsChangedNotification {
    pub changed_paths: Vec<String>,
    pub watch_id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { FsChangedNotification {
    pub fn new(..);
    required changed_paths: Vec<String> = "changedPaths", droppable;
    required watch_id: String = "watchId", essential;
    remembers lacking;
} }

/// The params of `fs/copy`.
///
/// Releases: 0.8.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct FsCopyParams {
    /// An absolute path, in a folder that exists.
    pub destination_path: String,
    /// An absolute path.
    pub source_path: String,
    /// Must be true to copy a folder.
    pub recursive: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { FsCopyParams {
    pub(crate) fn built(..);
    required destination_path: String = "destinationPath", essential;
    required source_path: String = "sourcePath", essential;
    optional recursive: bool = "recursive", with_recursive;
} }

readers! { FsCopyParams {
    flag recursive -> bool;
} }

/// The params of `fs/createDirectory`.
///
/// Releases: 0.8.2 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct FsCreateDirectoryParams {
    /// An absolute path, which may be outside the workspace.
    pub path: String,
    /// Whether to create missing parents. Absent means **true**.
    pub recursive: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { FsCreateDirectoryParams {
    pub fn new(..);
    required path: String = "path", essential;
    optional recursive: bool = "recursive", with_recursive;
} }

/// The params of `fs/getMetadata`.
///
/// Releases: 0.8.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct FsGetMetadataParams {
    /// An absolute path, which may be outside the workspace.
    pub path: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { FsGetMetadataParams {
    pub fn new(..);
    required path: String = "path", essential;
} }

/// The result of `fs/getMetadata`.
///
/// Releases: 0.8.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct FsGetMetadataResult {
    /// In milliseconds since the Unix epoch, or 0 if unknown.
    pub created_at_ms: i64,
    pub is_directory: bool,
    pub is_file: bool,
    /// Whether the path itself is a link. The other fields describe what it points to.
    pub is_symlink: bool,
    /// In milliseconds since the Unix epoch, or 0 if unknown.
    pub modified_at_ms: i64,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { FsGetMetadataResult {
    pub(crate) fn built(..);
    required created_at_ms: i64 = "createdAtMs", droppable;
    required is_directory: bool = "isDirectory", droppable;
    required is_file: bool = "isFile", droppable;
    required is_symlink: bool = "isSymlink", droppable;
    required modified_at_ms: i64 = "modifiedAtMs", droppable;
    remembers lacking;
} }

/// A file or a folder within a folder.
///
/// Releases: 0.8.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct FsReadDirectoryEntry {
    pub file_name: String,
    pub is_directory: bool,
    pub is_file: bool,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { FsReadDirectoryEntry {
    pub(crate) fn built(..);
    required file_name: String = "fileName", droppable;
    required is_directory: bool = "isDirectory", droppable;
    required is_file: bool = "isFile", droppable;
    remembers lacking;
} }

/// The params of `fs/readDirectory`.
///
/// Releases: 0.8.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct FsReadDirectoryParams {
    /// An absolute path, which may be outside the workspace.
    pub path: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { FsReadDirectoryParams {
    pub fn new(..);
    required path: String = "path", essential;
} }

/// The result of `fs/readDirectory`.
///
/// Releases: 0.8.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct FsReadDirectoryResult {
    pub entries: Vec<FsReadDirectoryEntry>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { FsReadDirectoryResult {
    pub fn new(..);
    required entries: Vec<FsReadDirectoryEntry> = "entries" as List, essential;
} }

/// The params of `fs/readFile`.
///
/// Releases: 0.8.2 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct FsReadFileParams {
    /// An absolute path, which may be outside the workspace.
    pub path: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { FsReadFileParams {
    pub fn new(..);
    required path: String = "path", essential;
} }

/// The result of `fs/readFile`.
///
/// Releases: 0.8.2 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct FsReadFileResult {
    pub data_base64: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { FsReadFileResult {
    pub fn new(..);
    required data_base64: String = "dataBase64", essential;
} }

/// The params of `fs/remove`.
///
/// Releases: 0.8.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct FsRemoveParams {
    /// An absolute path, which may be outside the workspace.
    pub path: String,
    /// Whether a path that does not exist counts as a success. Absent means **true**.
    pub force: Option<bool>,
    /// Whether a folder is deleted with its content. Absent means **true**.
    pub recursive: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { FsRemoveParams {
    pub fn new(..);
    required path: String = "path", essential;
    optional force: bool = "force", with_force;
    optional recursive: bool = "recursive", with_recursive;
} }

/// The params of `fs/unwatch`.
///
/// Releases: 0.8.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct FsUnwatchParams {
    pub watch_id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { FsUnwatchParams {
    pub fn new(..);
    required watch_id: String = "watchId", essential;
} }

/// The params of `fs/watch`.
///
/// Releases: 0.8.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct FsWatchParams {
    /// An absolute path, which may be outside the workspace.
    pub path: String,
    /// Of the client's choosing, and not in use on this connection.
    pub watch_id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { FsWatchParams {
    pub(crate) fn built(..);
    required path: String = "path", essential;
    required watch_id: String = "watchId", essential;
} }

/// The result of `fs/watch`.
///
/// Releases: 0.8.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct FsWatchResult {
    /// The path in its canonical form.
    pub path: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { FsWatchResult {
    pub fn new(..);
    required path: String = "path", droppable;
    remembers lacking;
} }

/// The params of `fs/writeFile`.
///
/// Releases: 0.8.2 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct FsWriteFileParams {
    pub data_base64: String,
    /// An absolute path, which may be outside the workspace.
    pub path: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { FsWriteFileParams {
    pub(crate) fn built(..);
    required data_base64: String = "dataBase64", essential;
    required path: String = "path", essential;
} }

/// Keeps one thread's use of the browser apart from another's.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct NodeReplBrowserSessionParams {
    pub evaluation_id: Option<String>,
    /// Releases: 0.14.4.
    pub is_subagent: Option<bool>,
    pub protocol_version: Option<i64>,
    pub session_id: Option<String>,
    pub thread_id: Option<ThreadId>,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: Option<TurnId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { NodeReplBrowserSessionParams {
    pub fn new(..);
    optional evaluation_id: String = "evaluationId", with_evaluation_id;
    optional is_subagent: bool = "isSubagent", with_is_subagent;
    optional protocol_version: i64 = "protocolVersion", with_protocol_version;
    optional session_id: String = "sessionId", with_session_id;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional turn_id: TurnId = "turnId", with_turn_id;
} }

readers! { NodeReplBrowserSessionParams {
    flag is_subagent -> bool;
} }

/// The params of `ext/nodeRepl/cancel`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct NodeReplCancelParams {
    pub evaluation_id: Option<String>,
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { NodeReplCancelParams {
    pub fn new(..);
    optional evaluation_id: String = "evaluationId", with_evaluation_id;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The params of `ext/nodeRepl/evaluate`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct NodeReplEvaluateParams {
    pub browser_session: Option<NodeReplBrowserSessionParams>,
    pub code: Option<String>,
    /// Names this run in a cancellation or a request for approval.
    pub evaluation_id: Option<String>,
    pub thread_id: Option<ThreadId>,
    pub timeout_ms: Option<i64>,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: Option<TurnId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { NodeReplEvaluateParams {
    pub fn new(..);
    optional browser_session: NodeReplBrowserSessionParams = "browserSession", with_browser_session;
    optional code: String = "code", with_code;
    optional evaluation_id: String = "evaluationId", with_evaluation_id;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional timeout_ms: i64 = "timeoutMs", with_timeout_ms;
    optional turn_id: TurnId = "turnId", with_turn_id;
} }

/// The result of `ext/nodeRepl/evaluate`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct NodeReplEvaluateResult {
    pub error: Option<String>,
    pub images: Option<Vec<NodeReplImageResult>>,
    pub logs: Option<Vec<String>>,
    /// The value of the last expression.
    pub result_text: Option<String>,
    /// Releases: 0.9.6 to 0.14.4.
    pub surface: Option<String>,
    pub text: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { NodeReplEvaluateResult {
    pub fn new(..);
    optional error: String = "error", with_error;
    optional images: Vec<NodeReplImageResult> = "images" as List, with_images;
    optional logs: Vec<String> = "logs", with_logs;
    optional result_text: String = "resultText", with_result_text;
    optional surface: String = "surface", with_surface;
    optional text: String = "text", with_text;
} }

readers! { NodeReplEvaluateResult {
    content images -> &[NodeReplImageResult];
    content logs -> &[String];
} }

/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct NodeReplImageResult {
    pub data_base64: Option<String>,
    pub media_type: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { NodeReplImageResult {
    pub fn new(..);
    optional data_base64: String = "dataBase64", with_data_base64;
    optional media_type: String = "mediaType", with_media_type;
} }

/// The params of `ext/nodeRepl/requestApproval`.
///
/// Releases: 0.7.5 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct NodeReplRequestApprovalParams {
    /// Must be `computerUse`. Needed to build one, though not to decode one.
    pub approval_type: Option<ApprovalType>,
    /// The run of JavaScript that asks, which must be under way. Needed to build one, though not to
    /// decode one.
    pub evaluation_id: Option<String>,
    /// Needed to build one, though not to decode one.
    pub operation: Option<String>,
    /// The application to be operated. Needed to build one, though not to decode one.
    pub target: Option<String>,
    pub target_label: Option<String>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { NodeReplRequestApprovalParams {
    pub(crate) fn built(.., thread_id: ThreadId, evaluation_id: String, approval_type: ApprovalType, operation: String, target: String);
    optional approval_type: ApprovalType = "approvalType", with_approval_type;
    optional evaluation_id: String = "evaluationId", with_evaluation_id;
    optional operation: String = "operation", with_operation;
    optional target: String = "target", with_target;
    optional target_label: String = "targetLabel", with_target_label;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The result of `ext/nodeRepl/requestApproval`.
///
/// Releases: 0.7.5 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct NodeReplRequestApprovalResult {
    pub approved: bool,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { NodeReplRequestApprovalResult {
    pub fn new(..);
    required approved: bool = "approved", essential;
} }

/// The params of `ext/nodeRepl/turnEnded`.
///
/// Releases: 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct NodeReplTurnEndedParams {
    pub thread_id: Option<ThreadId>,
    pub dispose_session: Option<bool>,
    pub is_subagent: Option<bool>,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: Option<TurnId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { NodeReplTurnEndedParams {
    pub fn new(..);
    required thread_id: Option<ThreadId> = "threadId", droppable;
    optional dispose_session: bool = "disposeSession", with_dispose_session;
    optional is_subagent: bool = "isSubagent", with_is_subagent;
    optional turn_id: TurnId = "turnId", with_turn_id;
    remembers lacking;
} }

readers! { NodeReplTurnEndedParams {
    flag dispose_session -> bool;
    flag is_subagent -> bool;
} }

open_enum! {
    /// Who is using a remote workspace.
    pub enum RemoteLeaseOwner {
        ThisServer = "self",
        AnotherServer = "other",
    }
}

open_enum! {
    /// Whether a thread still holds its remote workspace.
    pub enum RemoteRouteStatus {
        Connected = "connected",
        /// It does not. Its tools do not fall back to the server's machine.
        LeaseLost = "leaseLost",
    }
}

/// The machine that runs a thread's tools.
///
/// Releases: 0.6.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct RemoteToolEnvironmentInfo {
    pub host_name: String,
    pub operating_system: String,
    pub user_name: String,
    /// The workspace's root, on that machine.
    pub workspace_path: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { RemoteToolEnvironmentInfo {
    pub(crate) fn built(..);
    required host_name: String = "hostName", droppable;
    required operating_system: String = "operatingSystem", droppable;
    required user_name: String = "userName", droppable;
    required workspace_path: String = "workspacePath", droppable;
    remembers lacking;
} }

/// The params of `remoteToolHost/connect`.
///
/// Releases: 0.6.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct RemoteToolHostConnectParams {
    pub host_id: String,
    pub thread_id: ThreadId,
    pub workspace_id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { RemoteToolHostConnectParams {
    pub(crate) fn built(..);
    required host_id: String = "hostId", essential;
    required thread_id: ThreadId = "threadId", essential;
    required workspace_id: String = "workspaceId", essential;
} }

/// The result of `remoteToolHost/connect`.
///
/// Releases: 0.6.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct RemoteToolHostConnectResult {
    /// The tools that now run on the other machine.
    pub matched_tools: Vec<String>,
    pub route: RemoteToolRouteInfo,
    /// The tools that cannot be used while the thread is connected.
    pub unavailable_tools: Vec<String>,
    pub already_connected: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { RemoteToolHostConnectResult {
    pub(crate) fn built(..);
    required matched_tools: Vec<String> = "matchedTools", droppable;
    required route: RemoteToolRouteInfo = "route", essential;
    required unavailable_tools: Vec<String> = "unavailableTools", droppable;
    optional already_connected: bool = "alreadyConnected", with_already_connected;
    remembers lacking;
} }

readers! { RemoteToolHostConnectResult {
    flag already_connected -> bool;
} }

/// The params of `remoteToolHost/disconnect`.
///
/// Releases: 0.6.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct RemoteToolHostDisconnectParams {
    pub thread_id: ThreadId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { RemoteToolHostDisconnectParams {
    pub fn new(..);
    required thread_id: ThreadId = "threadId", essential;
} }

/// The result of `remoteToolHost/disconnect`.
///
/// Releases: 0.6.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct RemoteToolHostDisconnectResult {
    pub disconnected: bool,
    pub previous_route: Option<RemoteToolRouteInfo>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { RemoteToolHostDisconnectResult {
    pub fn new(..);
    required disconnected: bool = "disconnected", essential;
    optional previous_route: RemoteToolRouteInfo = "previousRoute", with_previous_route;
} }

/// A paired machine that can run tools.
///
/// Releases: 0.6.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct RemoteToolHostInfo {
    pub display_name: String,
    pub host_id: String,
    pub online: bool,
    pub workspaces: Vec<RemoteToolHostWorkspaceInfo>,
    /// Why it cannot be used.
    pub error_code: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { RemoteToolHostInfo {
    pub(crate) fn built(..);
    required display_name: String = "displayName", droppable;
    required host_id: String = "hostId", essential;
    required online: bool = "online", droppable;
    required workspaces: Vec<RemoteToolHostWorkspaceInfo> = "workspaces" as List, droppable;
    optional error_code: String = "errorCode", with_error_code;
    remembers lacking;
} }

/// The params of `remoteToolHost/list`.
///
/// Releases: 0.6.3 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct RemoteToolHostListParams {
    /// Adds this thread's route to the result.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { RemoteToolHostListParams {
    pub fn new(..);
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The result of `remoteToolHost/list`.
///
/// Releases: 0.6.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct RemoteToolHostListResult {
    pub hosts: Vec<RemoteToolHostInfo>,
    pub route: Option<RemoteToolRouteInfo>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { RemoteToolHostListResult {
    pub fn new(..);
    required hosts: Vec<RemoteToolHostInfo> = "hosts" as List, essential;
    optional route: RemoteToolRouteInfo = "route", with_route;
} }

/// The params of `remoteToolHost/route/changed`.
///
/// Releases: 0.6.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct RemoteToolHostRouteChangedNotification {
    pub reason: SystemNoticeReason,
    pub thread_id: ThreadId,
    /// Releases: 0.6.5 and later.
    pub initiator: Option<SystemNoticeInitiator>,
    /// Absent after a disconnection.
    pub route: Option<RemoteToolRouteInfo>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { RemoteToolHostRouteChangedNotification {
    pub(crate) fn built(..);
    required reason: SystemNoticeReason = "reason", droppable;
    required thread_id: ThreadId = "threadId", essential;
    optional initiator: SystemNoticeInitiator = "initiator", with_initiator;
    optional route: RemoteToolRouteInfo = "route", with_route;
    remembers lacking;
} }

/// A workspace that a paired machine offers.
///
/// Releases: 0.6.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct RemoteToolHostWorkspaceInfo {
    /// Whether no other server is using it.
    pub available: bool,
    pub display_name: String,
    pub workspace_id: String,
    pub busy_owner: Option<RemoteLeaseOwner>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub lease_expires_at: Option<Timestamp>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { RemoteToolHostWorkspaceInfo {
    pub(crate) fn built(..);
    required available: bool = "available", essential;
    required display_name: String = "displayName", droppable;
    required workspace_id: String = "workspaceId", essential;
    optional busy_owner: RemoteLeaseOwner = "busyOwner", with_busy_owner;
    optional lease_expires_at: Timestamp = "leaseExpiresAt" as Saturating, with_lease_expires_at;
    remembers lacking;
} }

/// The remote workspace in which a thread's tools run.
///
/// Releases: 0.6.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct RemoteToolRouteInfo {
    pub host_id: String,
    pub status: RemoteRouteStatus,
    pub thread_id: ThreadId,
    pub workspace_id: String,
    pub environment: Option<RemoteToolEnvironmentInfo>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { RemoteToolRouteInfo {
    pub(crate) fn built(..);
    required host_id: String = "hostId", essential;
    required status: RemoteRouteStatus = "status", essential;
    required thread_id: ThreadId = "threadId", essential;
    required workspace_id: String = "workspaceId", essential;
    optional environment: RemoteToolEnvironmentInfo = "environment", with_environment;
} }

/// The params of `terminal/clean`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TerminalCleanParams {
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TerminalCleanParams {
    pub fn new(.., thread_id: ThreadId);
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The result of `terminal/clean`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TerminalCleanResult {
    pub terminals: Option<Vec<BackgroundTerminalSnapshot>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TerminalCleanResult {
    pub fn new(..);
    optional terminals: Vec<BackgroundTerminalSnapshot> = "terminals" as List, with_terminals;
} }

readers! { TerminalCleanResult {
    content terminals -> &[BackgroundTerminalSnapshot];
} }

/// The params of `terminal/backgrounded`, `terminal/cleaned`, `terminal/completed`,
/// `terminal/outputDelta`, `terminal/stalled`, `terminal/started`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TerminalLifecycleNotification {
    /// In `terminal/outputDelta`: the new output, which can end in the middle of a line.
    pub delta: Option<String>,
    pub terminal: Option<BackgroundTerminalSnapshot>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TerminalLifecycleNotification {
    pub fn new(..);
    optional delta: String = "delta", with_delta;
    optional terminal: BackgroundTerminalSnapshot = "terminal", with_terminal;
} }

/// The params of `terminal/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TerminalListParams {
    /// Lists only running background terminals, without their output. Releases: 0.26.1 and later.
    pub activity_only: Option<bool>,
    /// Lists only this thread's terminals.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TerminalListParams {
    pub fn new(..);
    optional activity_only: bool = "activityOnly", with_activity_only;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

readers! { TerminalListParams {
    flag activity_only -> bool;
} }

/// The result of `terminal/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TerminalListResult {
    pub terminals: Option<Vec<BackgroundTerminalSnapshot>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TerminalListResult {
    pub fn new(..);
    optional terminals: Vec<BackgroundTerminalSnapshot> = "terminals" as List, with_terminals;
} }

readers! { TerminalListResult {
    content terminals -> &[BackgroundTerminalSnapshot];
} }

/// The params of `terminal/read`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TerminalReadParams {
    /// The most output to return. A terminal keeps only its last MiB.
    pub max_output_chars: Option<i64>,
    /// Needed to build one, though not to decode one.
    pub session_id: Option<String>,
    /// How long to wait for news from the command. Absent means not at all.
    pub wait_ms: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TerminalReadParams {
    pub fn new(.., session_id: String);
    optional max_output_chars: i64 = "maxOutputChars", with_max_output_chars;
    optional session_id: String = "sessionId", with_session_id;
    optional wait_ms: i64 = "waitMs", with_wait_ms;
} }

/// The result of `terminal/read`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TerminalReadResult {
    pub terminal: Option<BackgroundTerminalSnapshot>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TerminalReadResult {
    pub fn new(..);
    optional terminal: BackgroundTerminalSnapshot = "terminal", with_terminal;
} }

open_enum! {
    /// Whether a terminal's process is running, or how it ended.
    pub enum TerminalStatus {
        Running = "running",
        Completed = "completed",
        Failed = "failed",
        Killed = "killed",
        TimedOut = "timedOut",
        Lost = "lost",
    }
}

/// The params of `terminal/stop`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TerminalStopParams {
    /// Needed to build one, though not to decode one.
    pub session_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TerminalStopParams {
    pub fn new(.., session_id: String);
    optional session_id: String = "sessionId", with_session_id;
} }

/// The result of `terminal/stop`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TerminalStopResult {
    pub terminal: Option<BackgroundTerminalSnapshot>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TerminalStopResult {
    pub fn new(..);
    optional terminal: BackgroundTerminalSnapshot = "terminal", with_terminal;
} }

/// The params of `terminal/write`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TerminalWriteParams {
    /// Needed to build one, though not to decode one. Hidden from `Debug`.
    pub input: Option<String>,
    /// The most output to return. A terminal keeps only its last MiB.
    pub max_output_chars: Option<i64>,
    /// Needed to build one, though not to decode one.
    pub session_id: Option<String>,
    /// How long to wait for output afterwards. Absent means one second.
    pub yield_time_ms: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TerminalWriteParams {
    pub(crate) fn built(.., session_id: String, input: String);
    optional input: String = "input", with_input, secret;
    optional max_output_chars: i64 = "maxOutputChars", with_max_output_chars;
    optional session_id: String = "sessionId", with_session_id;
    optional yield_time_ms: i64 = "yieldTimeMs", with_yield_time_ms;
} }

/// The result of `terminal/write`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TerminalWriteResult {
    pub terminal: Option<BackgroundTerminalSnapshot>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TerminalWriteResult {
    pub fn new(..);
    optional terminal: BackgroundTerminalSnapshot = "terminal", with_terminal;
} }
