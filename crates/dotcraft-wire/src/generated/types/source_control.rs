// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Git worktrees and reviews, Perforce and commit messages.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::dropped::MissingFields;
use crate::{
    HistoryMode, RuntimeAdditionalContextEntry, RuntimeDynamicToolDeclaration, SessionIdentity,
    SessionThread, ThreadConfiguration, ThreadForkPoint, ThreadId, ThreadMcpServerConfig,
    ThreadWorktreeDirtyHandoffInfo, ThreadWorktreeInfo,
};

open_enum! {
    /// Where a thread moves to.
    pub enum HandoffMode {
        /// Into a worktree. The default.
        Worktree = "worktree",
        /// Back into the workspace's own checkout.
        Local = "local",
    }
}

/// The settings of a connection to Perforce. In an update, an absent field stays as it is.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PerforceConnection {
    /// Whether to go offline when Perforce cannot be reached. In an update, absent leaves it
    /// unchanged.
    pub auto_offline: Option<bool>,
    pub charset: Option<String>,
    /// The Perforce workspace, as in `P4CLIENT`.
    pub client: Option<String>,
    /// False keeps the server from working with changelists. In an update, absent leaves it
    /// unchanged.
    pub online: Option<bool>,
    pub p4_config_name: Option<String>,
    pub p4_executable_path: Option<String>,
    /// The server's address, as in `P4PORT`.
    pub port: Option<String>,
    /// The default is 30.
    pub timeout_seconds: Option<i64>,
    pub user: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PerforceConnection {
    pub fn new(..);
    optional auto_offline: bool = "autoOffline", with_auto_offline;
    optional charset: String = "charset", with_charset;
    optional client: String = "client", with_client;
    optional online: bool = "online", with_online;
    optional p4_config_name: String = "p4ConfigName", with_p4_config_name;
    optional p4_executable_path: String = "p4ExecutablePath", with_p4_executable_path;
    optional port: String = "port", with_port;
    optional timeout_seconds: i64 = "timeoutSeconds", with_timeout_seconds;
    optional user: String = "user", with_user;
} }

open_enum! {
    /// Where the settings of a Perforce connection come from.
    pub enum PerforceConnectionMode {
        /// A `P4CONFIG` file. The default.
        P4config = "p4config",
        /// The given port, client and user.
        Manual = "manual",
    }
}

open_enum! {
    /// How a file in a Git review changed.
    pub enum ReviewFileKind {
        Added = "added",
        Modified = "modified",
        Deleted = "deleted",
        Renamed = "renamed",
        Untracked = "untracked",
    }
}

open_enum! {
    /// What a Git review compares.
    pub enum ReviewSource {
        Uncommitted = "uncommitted",
        Unstaged = "unstaged",
        Staged = "staged",
        /// The working tree against the merge base of `HEAD` and the base branch.
        Branch = "branch",
    }
}

open_enum! {
    /// Whether a directory has a Git review. Only `Ok` comes with data.
    pub enum ReviewStatus {
        Ok = "ok",
        ProviderNotGit = "providerNotGit",
        NotRepository = "notRepository",
        GitUnavailable = "gitUnavailable",
        NoBase = "noBase",
    }
}

/// What can be done with the workspace's version control system.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlCapabilities {
    pub git_commit: Option<bool>,
    /// Releases: 0.18.0 and later.
    pub git_review: Option<bool>,
    pub perforce_binding: Option<bool>,
    pub perforce_changelist: Option<bool>,
    pub perforce_shelve: Option<bool>,
    pub perforce_submit: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlCapabilities {
    pub fn new(..);
    optional git_commit: bool = "gitCommit", with_git_commit;
    optional git_review: bool = "gitReview", with_git_review;
    optional perforce_binding: bool = "perforceBinding", with_perforce_binding;
    optional perforce_changelist: bool = "perforceChangelist", with_perforce_changelist;
    optional perforce_shelve: bool = "perforceShelve", with_perforce_shelve;
    optional perforce_submit: bool = "perforceSubmit", with_perforce_submit;
} }

readers! { SourceControlCapabilities {
    flag git_commit -> bool;
    flag git_review -> bool;
    flag perforce_binding -> bool;
    flag perforce_changelist -> bool;
    flag perforce_shelve -> bool;
    flag perforce_submit -> bool;
} }

/// The params of `sourceControl/changelist/create`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlChangelistCreateParams {
    pub description: Option<String>,
    /// Whether the thread's work goes to the new changelist. Set it, since servers differ on the
    /// default.
    pub set_as_target: Option<bool>,
    /// Absent means the workspace itself, and no thread's target changes.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlChangelistCreateParams {
    pub fn new(..);
    optional description: String = "description", with_description;
    optional set_as_target: bool = "setAsTarget", with_set_as_target;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

readers! { SourceControlChangelistCreateParams {
    content description -> &str;
} }

/// The result of `sourceControl/changelist/create`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlChangelistCreateResult {
    pub changelist: Option<SourceControlChangelistEntry>,
    pub target: Option<SourceControlThreadTarget>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlChangelistCreateResult {
    pub fn new(..);
    optional changelist: SourceControlChangelistEntry = "changelist", with_changelist;
    optional target: SourceControlThreadTarget = "target", with_target;
} }

/// A pending Perforce changelist.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlChangelistEntry {
    pub client: Option<String>,
    pub description: Option<String>,
    /// Its number, or `default`.
    pub id: Option<String>,
    pub is_default: Option<bool>,
    pub status: Option<String>,
    pub user: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlChangelistEntry {
    pub fn new(..);
    optional client: String = "client", with_client;
    optional description: String = "description", with_description;
    optional id: String = "id", with_id;
    optional is_default: bool = "isDefault", with_is_default;
    optional status: String = "status", with_status;
    optional user: String = "user", with_user;
} }

readers! { SourceControlChangelistEntry {
    content description -> &str;
    content id -> &str;
    flag is_default -> bool;
} }

/// The params of `sourceControl/changelist/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlChangelistListParams {
    /// Absent means the workspace itself.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlChangelistListParams {
    pub fn new(..);
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The result of `sourceControl/changelist/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlChangelistListResult {
    pub changelists: Option<Vec<SourceControlChangelistEntry>>,
    pub target: Option<SourceControlThreadTarget>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlChangelistListResult {
    pub fn new(..);
    optional changelists: Vec<SourceControlChangelistEntry> = "changelists" as List, with_changelists;
    optional target: SourceControlThreadTarget = "target", with_target;
} }

readers! { SourceControlChangelistListResult {
    content changelists -> &[SourceControlChangelistEntry];
} }

/// The params of `sourceControl/changelist/prepare`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlChangelistPrepareParams {
    pub description: Option<String>,
    /// Relative to the workspace. Needed to build one, though not to decode one.
    pub paths: Option<Vec<String>>,
    /// A changelist's number, or `default` to create one. Absent means the thread's target.
    pub target: Option<String>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlChangelistPrepareParams {
    pub fn new(.., thread_id: ThreadId, paths: Vec<String>);
    optional description: String = "description", with_description;
    optional paths: Vec<String> = "paths", with_paths;
    optional target: String = "target", with_target;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

readers! { SourceControlChangelistPrepareParams {
    content description -> &str;
    content paths -> &[String];
} }

/// The result of `sourceControl/changelist/prepare`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlChangelistPrepareResult {
    pub changelist: Option<String>,
    pub code: Option<String>,
    pub created: Option<bool>,
    pub errors: Option<Vec<SourceControlDiagnosticItem>>,
    pub moved_paths: Option<Vec<String>>,
    pub skipped_paths: Option<Vec<String>>,
    pub status: Option<String>,
    pub warnings: Option<Vec<SourceControlDiagnosticItem>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlChangelistPrepareResult {
    pub fn new(..);
    optional changelist: String = "changelist", with_changelist;
    optional code: String = "code", with_code;
    optional created: bool = "created", with_created;
    optional errors: Vec<SourceControlDiagnosticItem> = "errors" as List, with_errors;
    optional moved_paths: Vec<String> = "movedPaths", with_moved_paths;
    optional skipped_paths: Vec<String> = "skippedPaths", with_skipped_paths;
    optional status: String = "status", with_status;
    optional warnings: Vec<SourceControlDiagnosticItem> = "warnings" as List, with_warnings;
} }

readers! { SourceControlChangelistPrepareResult {
    flag created -> bool;
    content errors -> &[SourceControlDiagnosticItem];
    content moved_paths -> &[String];
    content skipped_paths -> &[String];
    content warnings -> &[SourceControlDiagnosticItem];
} }

/// A warning or an error from Perforce.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlDiagnosticItem {
    pub code: Option<String>,
    /// An English text to show if the client has no words of its own for it.
    pub fallback_text: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlDiagnosticItem {
    pub fn new(..);
    optional code: String = "code", with_code;
    optional fallback_text: String = "fallbackText", with_fallback_text;
} }

/// The params of `sourceControl/get`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlGetParams {
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlGetParams {
    pub fn new(..);
} }

open_enum! {
    /// A version control system.
    pub enum SourceControlProvider {
        None = "none",
        /// The default.
        Git = "git",
        Perforce = "perforce",
    }
}

/// Releases: 0.18.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlReviewBase {
    pub merge_base_sha: String,
    pub ref_: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { SourceControlReviewBase {
    pub(crate) fn built(..);
    required merge_base_sha: String = "mergeBaseSha", droppable;
    required ref_: String = "ref", droppable;
    remembers lacking;
} }

/// The params of `sourceControl/review/changed`.
///
/// Releases: 0.18.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlReviewChangedNotification {
    pub watch_id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlReviewChangedNotification {
    pub fn new(..);
    required watch_id: String = "watchId", essential;
} }

/// The params of `sourceControl/review/diff`.
///
/// Releases: 0.18.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlReviewDiffParams {
    pub paths: Vec<String>,
    pub source: ReviewSource,
    pub thread_id: ThreadId,
    pub root: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlReviewDiffParams {
    pub(crate) fn built(..);
    required paths: Vec<String> = "paths", essential;
    required source: ReviewSource = "source", essential;
    required thread_id: ThreadId = "threadId", essential;
    optional root: String = "root", with_root;
} }

/// The result of `sourceControl/review/diff`.
///
/// Releases: 0.18.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlReviewDiffResult {
    pub status: ReviewStatus,
    pub files: Option<Vec<SourceControlReviewFileDiff>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlReviewDiffResult {
    pub fn new(..);
    required status: ReviewStatus = "status", essential;
    optional files: Vec<SourceControlReviewFileDiff> = "files" as List, with_files;
} }

readers! { SourceControlReviewDiffResult {
    content files -> &[SourceControlReviewFileDiff];
} }

/// Releases: 0.18.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlReviewFile {
    pub additions: i64,
    pub binary: bool,
    pub deletions: i64,
    pub kind: ReviewFileKind,
    pub path: String,
    pub previous_path: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { SourceControlReviewFile {
    pub(crate) fn built(..);
    required additions: i64 = "additions", droppable;
    required binary: bool = "binary", droppable;
    required deletions: i64 = "deletions", droppable;
    required kind: ReviewFileKind = "kind", droppable;
    required path: String = "path", droppable;
    required previous_path: Option<String> = "previousPath", droppable;
    remembers lacking;
} }

/// Releases: 0.18.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlReviewFileDiff {
    pub diff: String,
    pub path: String,
    pub truncated: bool,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { SourceControlReviewFileDiff {
    pub(crate) fn built(..);
    required diff: String = "diff", essential;
    required path: String = "path", droppable;
    required truncated: bool = "truncated", droppable;
    remembers lacking;
} }

/// Releases: 0.18.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlReviewHead {
    pub branch: Option<String>,
    pub sha: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { SourceControlReviewHead {
    pub(crate) fn built(..);
    required branch: Option<String> = "branch", droppable;
    required sha: Option<String> = "sha", droppable;
    remembers lacking;
} }

/// The params of `sourceControl/review/summary`.
///
/// Releases: 0.18.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlReviewSummaryParams {
    pub source: ReviewSource,
    pub thread_id: ThreadId,
    pub root: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlReviewSummaryParams {
    pub(crate) fn built(..);
    required source: ReviewSource = "source", essential;
    required thread_id: ThreadId = "threadId", essential;
    optional root: String = "root", with_root;
} }

/// The result of `sourceControl/review/summary`.
///
/// Releases: 0.18.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlReviewSummaryResult {
    pub status: ReviewStatus,
    pub base: Option<SourceControlReviewBase>,
    pub files: Option<Vec<SourceControlReviewFile>>,
    pub head: Option<SourceControlReviewHead>,
    pub repository_root: Option<String>,
    pub source: Option<ReviewSource>,
    pub totals: Option<SourceControlReviewTotals>,
    pub untracked_omitted: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlReviewSummaryResult {
    pub fn new(..);
    required status: ReviewStatus = "status", essential;
    optional base: SourceControlReviewBase = "base", with_base;
    optional files: Vec<SourceControlReviewFile> = "files" as List, with_files;
    optional head: SourceControlReviewHead = "head", with_head;
    optional repository_root: String = "repositoryRoot", with_repository_root;
    optional source: ReviewSource = "source", with_source;
    optional totals: SourceControlReviewTotals = "totals", with_totals;
    optional untracked_omitted: i64 = "untrackedOmitted", with_untracked_omitted;
} }

readers! { SourceControlReviewSummaryResult {
    content files -> &[SourceControlReviewFile];
} }

/// Releases: 0.18.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlReviewTotals {
    pub additions: i64,
    pub deletions: i64,
    pub files: i64,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { SourceControlReviewTotals {
    pub(crate) fn built(..);
    required additions: i64 = "additions", droppable;
    required deletions: i64 = "deletions", droppable;
    required files: i64 = "files", droppable;
    remembers lacking;
} }

/// The params of `sourceControl/review/unwatch`.
///
/// Releases: 0.18.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlReviewUnwatchParams {
    pub watch_id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlReviewUnwatchParams {
    pub fn new(..);
    required watch_id: String = "watchId", essential;
} }

/// The params of `sourceControl/review/watch`.
///
/// Releases: 0.18.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlReviewWatchParams {
    pub thread_id: ThreadId,
    pub watch_id: String,
    pub root: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlReviewWatchParams {
    pub(crate) fn built(..);
    required thread_id: ThreadId = "threadId", essential;
    required watch_id: String = "watchId", essential;
    optional root: String = "root", with_root;
} }

/// The result of `sourceControl/review/watch`.
///
/// Releases: 0.18.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlReviewWatchResult {
    pub status: ReviewStatus,
    pub repository_root: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlReviewWatchResult {
    pub fn new(..);
    required status: ReviewStatus = "status", essential;
    optional repository_root: String = "repositoryRoot", with_repository_root;
} }

/// The workspace's version control settings.
///
/// The result of `sourceControl/get`, `sourceControl/update`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlSnapshot {
    pub capabilities: Option<SourceControlCapabilities>,
    pub connection_mode: Option<PerforceConnectionMode>,
    pub effective_provider: Option<SourceControlProvider>,
    pub perforce: Option<PerforceConnection>,
    pub provider: Option<SourceControlProvider>,
    /// Follows from the settings. Only `sourceControl/test` tries the connection.
    pub status: Option<SourceControlStatus>,
    /// The workspace's root, on the server's machine.
    pub workspace_path: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlSnapshot {
    pub fn new(..);
    optional capabilities: SourceControlCapabilities = "capabilities", with_capabilities;
    optional connection_mode: PerforceConnectionMode = "connectionMode", with_connection_mode;
    optional effective_provider: SourceControlProvider = "effectiveProvider", with_effective_provider;
    optional perforce: PerforceConnection = "perforce", with_perforce;
    optional provider: SourceControlProvider = "provider", with_provider;
    optional status: SourceControlStatus = "status", with_status;
    optional workspace_path: String = "workspacePath", with_workspace_path;
} }

open_enum! {
    /// The state of a workspace's connection to source control.
    pub enum SourceControlStatus {
        NotConfigured = "notConfigured",
        NotTested = "notTested",
        Connected = "connected",
        LoginRequired = "loginRequired",
        Offline = "offline",
        Error = "error",
    }
}

#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlTestAuthentication {
    pub expires_message: Option<String>,
    pub login_required: Option<bool>,
    pub ticket_status: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlTestAuthentication {
    pub fn new(..);
    optional expires_message: String = "expiresMessage", with_expires_message;
    optional login_required: bool = "loginRequired", with_login_required;
    optional ticket_status: String = "ticketStatus", with_ticket_status;
} }

readers! { SourceControlTestAuthentication {
    flag login_required -> bool;
} }

#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlTestDiagnostics {
    pub error_code: Option<String>,
    pub p4_version: Option<String>,
    pub timeout_seconds: Option<i64>,
    pub warning_count: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlTestDiagnostics {
    pub fn new(..);
    optional error_code: String = "errorCode", with_error_code;
    optional p4_version: String = "p4Version", with_p4_version;
    optional timeout_seconds: i64 = "timeoutSeconds", with_timeout_seconds;
    optional warning_count: i64 = "warningCount", with_warning_count;
} }

#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlTestIdentity {
    pub charset: Option<String>,
    pub client: Option<String>,
    pub connection_mode: Option<PerforceConnectionMode>,
    pub server_address: Option<String>,
    pub user: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlTestIdentity {
    pub fn new(..);
    optional charset: String = "charset", with_charset;
    optional client: String = "client", with_client;
    optional connection_mode: PerforceConnectionMode = "connectionMode", with_connection_mode;
    optional server_address: String = "serverAddress", with_server_address;
    optional user: String = "user", with_user;
} }

/// The params of `sourceControl/test`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlTestParams {
    pub connection_mode: Option<PerforceConnectionMode>,
    /// Used for one login, and not stored. Hidden from `Debug`.
    pub password: Option<String>,
    pub perforce: Option<PerforceConnection>,
    /// Must be `perforce`. Needed to build one, though not to decode one.
    pub provider: Option<SourceControlProvider>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlTestParams {
    pub fn new(.., provider: SourceControlProvider);
    optional connection_mode: PerforceConnectionMode = "connectionMode", with_connection_mode;
    optional password: String = "password", with_password, secret;
    optional perforce: PerforceConnection = "perforce", with_perforce;
    optional provider: SourceControlProvider = "provider", with_provider;
} }

/// The result of `sourceControl/test`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlTestResult {
    pub authentication: Option<SourceControlTestAuthentication>,
    pub code: Option<String>,
    pub diagnostics: Option<SourceControlTestDiagnostics>,
    pub errors: Option<Vec<SourceControlDiagnosticItem>>,
    /// An English text to show if the client has no words of its own for it.
    pub fallback_text: Option<String>,
    pub identity: Option<SourceControlTestIdentity>,
    pub status: Option<SourceControlStatus>,
    pub summary: Option<String>,
    pub warnings: Option<Vec<SourceControlDiagnosticItem>>,
    pub workspace: Option<SourceControlTestWorkspace>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlTestResult {
    pub fn new(..);
    optional authentication: SourceControlTestAuthentication = "authentication", with_authentication;
    optional code: String = "code", with_code;
    optional diagnostics: SourceControlTestDiagnostics = "diagnostics", with_diagnostics;
    optional errors: Vec<SourceControlDiagnosticItem> = "errors" as List, with_errors;
    optional fallback_text: String = "fallbackText", with_fallback_text;
    optional identity: SourceControlTestIdentity = "identity", with_identity;
    optional status: SourceControlStatus = "status", with_status;
    optional summary: String = "summary", with_summary;
    optional warnings: Vec<SourceControlDiagnosticItem> = "warnings" as List, with_warnings;
    optional workspace: SourceControlTestWorkspace = "workspace", with_workspace;
} }

readers! { SourceControlTestResult {
    content errors -> &[SourceControlDiagnosticItem];
    content warnings -> &[SourceControlDiagnosticItem];
} }

#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlTestWorkspace {
    pub alt_roots: Option<Vec<String>>,
    pub client_root: Option<String>,
    /// Whether the Perforce client's view covers the workspace. Absent says nothing about the
    /// mapping.
    pub mapping_ok: Option<bool>,
    /// The workspace's root, on the server's machine.
    pub workspace_path: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlTestWorkspace {
    pub fn new(..);
    optional alt_roots: Vec<String> = "altRoots", with_alt_roots;
    optional client_root: String = "clientRoot", with_client_root;
    optional mapping_ok: bool = "mappingOk", with_mapping_ok;
    optional workspace_path: String = "workspacePath", with_workspace_path;
} }

readers! { SourceControlTestWorkspace {
    content alt_roots -> &[String];
} }

/// The Perforce changelist that a thread's work goes to.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlThreadTarget {
    /// Its number, or `default`.
    pub changelist: Option<String>,
    pub provider: Option<SourceControlProvider>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlThreadTarget {
    pub fn new(..);
    optional changelist: String = "changelist", with_changelist;
    optional provider: SourceControlProvider = "provider", with_provider;
} }

/// The params of `sourceControl/threadTarget/get`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlThreadTargetParams {
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlThreadTargetParams {
    pub fn new(.., thread_id: ThreadId);
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The result of `sourceControl/threadTarget/get`, `sourceControl/threadTarget/update`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlThreadTargetResult {
    pub target: Option<SourceControlThreadTarget>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlThreadTargetResult {
    pub fn new(..);
    optional target: SourceControlThreadTarget = "target", with_target;
} }

/// The params of `sourceControl/threadTarget/update`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlThreadTargetUpdateParams {
    /// Absent goes back to the default changelist.
    pub target: Option<SourceControlThreadTarget>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlThreadTargetUpdateParams {
    pub fn new(.., thread_id: ThreadId);
    optional target: SourceControlThreadTarget = "target", with_target;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The params of `sourceControl/update`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SourceControlUpdateParams {
    pub connection_mode: Option<PerforceConnectionMode>,
    pub perforce: Option<PerforceConnection>,
    /// Needed to build one, though not to decode one.
    pub provider: Option<SourceControlProvider>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SourceControlUpdateParams {
    pub fn new(.., provider: SourceControlProvider);
    optional connection_mode: PerforceConnectionMode = "connectionMode", with_connection_mode;
    optional perforce: PerforceConnection = "perforce", with_perforce;
    optional provider: SourceControlProvider = "provider", with_provider;
} }

/// The params of `thread/worktree/handoff`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadWorktreeHandoffParams {
    /// The branch or commit to start from. Absent means `HEAD`.
    pub base_ref: Option<String>,
    /// A branch that does not exist yet. Absent lets the server name one.
    pub branch_name: Option<String>,
    /// Whether uncommitted changes go along. Absent means **true**.
    pub copy_dirty_changes: Option<bool>,
    pub mode: Option<HandoffMode>,
    /// Of the client's choosing. The notifications of progress repeat it. Releases: 0.9.2 and
    /// later.
    pub operation_id: Option<String>,
    /// A folder under the workspace's `.craft/worktrees`. Absent lets the server choose.
    pub path: Option<String>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadWorktreeHandoffParams {
    pub fn new(.., thread_id: ThreadId);
    optional base_ref: String = "baseRef", with_base_ref;
    optional branch_name: String = "branchName", with_branch_name;
    optional copy_dirty_changes: bool = "copyDirtyChanges", with_copy_dirty_changes;
    optional mode: HandoffMode = "mode", with_mode;
    optional operation_id: String = "operationId", with_operation_id;
    optional path: String = "path", with_path;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The params of `thread/worktree/handoffProgress`.
///
/// Releases: 0.9.2 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadWorktreeHandoffProgressNotification {
    pub operation_id: Option<String>,
    pub status: Option<WorktreeStepStatus>,
    pub step: Option<WorktreeStep>,
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadWorktreeHandoffProgressNotification {
    pub fn new(..);
    optional operation_id: String = "operationId", with_operation_id;
    optional status: WorktreeStepStatus = "status", with_status;
    optional step: WorktreeStep = "step", with_step;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The result of `thread/worktree/handoff`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadWorktreeHandoffResponse {
    pub dirty_handoff: Option<ThreadWorktreeDirtyHandoffInfo>,
    pub mode: Option<HandoffMode>,
    pub thread: Option<SessionThread>,
    pub worktree: Option<ThreadWorktreeInfo>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadWorktreeHandoffResponse {
    pub fn new(..);
    optional dirty_handoff: ThreadWorktreeDirtyHandoffInfo = "dirtyHandoff", with_dirty_handoff;
    optional mode: HandoffMode = "mode", with_mode;
    optional thread: SessionThread = "thread", with_thread;
    optional worktree: ThreadWorktreeInfo = "worktree", with_worktree;
} }

/// The state of a Git worktree.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadWorktreeStatus {
    /// How many commits it has beyond the one that it started from.
    pub ahead_count: Option<i64>,
    /// Releases: 0.17.0 and later.
    pub branch_exists: Option<bool>,
    pub branch_name: Option<String>,
    pub exists: Option<bool>,
    pub has_commits_ahead_of_base: Option<bool>,
    pub has_uncommitted_changes: Option<bool>,
    pub head: Option<String>,
    pub is_git_worktree: Option<bool>,
    pub path: Option<String>,
    /// Absent if no thread uses it.
    pub thread_id: Option<ThreadId>,
    pub worktree: Option<ThreadWorktreeInfo>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadWorktreeStatus {
    pub fn new(..);
    optional ahead_count: i64 = "aheadCount", with_ahead_count;
    optional branch_exists: bool = "branchExists", with_branch_exists;
    optional branch_name: String = "branchName", with_branch_name;
    optional exists: bool = "exists", with_exists;
    optional has_commits_ahead_of_base: bool = "hasCommitsAheadOfBase", with_has_commits_ahead_of_base;
    optional has_uncommitted_changes: bool = "hasUncommittedChanges", with_has_uncommitted_changes;
    optional head: String = "head", with_head;
    optional is_git_worktree: bool = "isGitWorktree", with_is_git_worktree;
    optional path: String = "path", with_path;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional worktree: ThreadWorktreeInfo = "worktree", with_worktree;
} }

readers! { ThreadWorktreeStatus {
    flag branch_exists -> bool;
    flag exists -> bool;
    flag has_commits_ahead_of_base -> bool;
    flag has_uncommitted_changes -> bool;
    flag is_git_worktree -> bool;
} }

/// The params of `workspace/commitMessage/suggest`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorkspaceCommitMessageSuggestParams {
    /// The most of the diff that the model gets.
    pub max_diff_chars: Option<i64>,
    /// At least one, relative to the workspace. Needed to build one, though not to decode one.
    pub paths: Option<Vec<String>>,
    pub provider: Option<SourceControlProvider>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorkspaceCommitMessageSuggestParams {
    pub fn new(.., thread_id: ThreadId, paths: Vec<String>);
    optional max_diff_chars: i64 = "maxDiffChars", with_max_diff_chars;
    optional paths: Vec<String> = "paths", with_paths;
    optional provider: SourceControlProvider = "provider", with_provider;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

readers! { WorkspaceCommitMessageSuggestParams {
    content paths -> &[String];
} }

/// The result of `workspace/commitMessage/suggest`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorkspaceCommitMessageSuggestResult {
    pub message: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorkspaceCommitMessageSuggestResult {
    pub fn new(..);
    optional message: String = "message", with_message;
} }

/// The params of `worktree/cancelCreate`.
///
/// Releases: 0.9.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorktreeCancelCreateParams {
    pub operation_id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorktreeCancelCreateParams {
    pub fn new(..);
    required operation_id: String = "operationId", essential;
} }

/// The params of `worktree/createAndFork`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorktreeCreateAndForkParams {
    /// Text for the model, by key, for as long as this connection lasts.
    pub additional_context: Option<BTreeMap<String, RuntimeAdditionalContextEntry>>,
    /// MCP servers that the thread gets beside its configured ones. They are lost when the thread
    /// unloads. Releases: 0.15.0 and later.
    pub additional_mcp_servers: Option<Vec<ThreadMcpServerConfig>>,
    /// The branch or commit to start from. Absent means `HEAD`.
    pub base_ref: Option<String>,
    /// A branch that does not exist yet. Absent lets the server name one.
    pub branch_name: Option<String>,
    pub config: Option<ThreadConfiguration>,
    /// Whether uncommitted changes go along. Absent means **true**.
    pub copy_dirty_changes: Option<bool>,
    pub display_name: Option<String>,
    pub dynamic_tools: Option<Vec<RuntimeDynamicToolDeclaration>>,
    /// The absolute path of a file in `.craft/environments` with setup and cleanup scripts.
    /// Releases: 0.9.3 and later.
    pub environment_path: Option<String>,
    pub fork_point: Option<ThreadForkPoint>,
    pub identity: Option<SessionIdentity>,
    /// Of the client's choosing. It is needed to get progress and output, and to cancel. Releases:
    /// 0.9.3 and later.
    pub operation_id: Option<String>,
    /// A folder under the workspace's `.craft/worktrees`. Absent lets the server choose.
    pub path: Option<String>,
    /// Needed to build one, though not to decode one.
    pub source_thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorktreeCreateAndForkParams {
    pub fn new(.., source_thread_id: ThreadId);
    optional additional_context: BTreeMap<String, RuntimeAdditionalContextEntry> = "additionalContext", with_additional_context;
    optional additional_mcp_servers: Vec<ThreadMcpServerConfig> = "additionalMcpServers" as List, with_additional_mcp_servers;
    optional base_ref: String = "baseRef", with_base_ref;
    optional branch_name: String = "branchName", with_branch_name;
    optional config: ThreadConfiguration = "config", with_config;
    optional copy_dirty_changes: bool = "copyDirtyChanges", with_copy_dirty_changes;
    optional display_name: String = "displayName", with_display_name;
    optional dynamic_tools: Vec<RuntimeDynamicToolDeclaration> = "dynamicTools" as List, with_dynamic_tools;
    optional environment_path: String = "environmentPath", with_environment_path;
    optional fork_point: ThreadForkPoint = "forkPoint", with_fork_point;
    optional identity: SessionIdentity = "identity", with_identity;
    optional operation_id: String = "operationId", with_operation_id;
    optional path: String = "path", with_path;
    optional source_thread_id: ThreadId = "sourceThreadId", with_source_thread_id;
} }

readers! { WorktreeCreateAndForkParams {
    content additional_mcp_servers -> &[ThreadMcpServerConfig];
    content display_name -> &str;
    content dynamic_tools -> &[RuntimeDynamicToolDeclaration];
} }

/// The result of `worktree/createAndFork`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorktreeCreateAndForkResult {
    /// Releases: 0.9.3 and later.
    pub setup: Option<WorktreeSetupResult>,
    pub thread: Option<SessionThread>,
    pub worktree: Option<ThreadWorktreeInfo>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorktreeCreateAndForkResult {
    pub fn new(..);
    optional setup: WorktreeSetupResult = "setup", with_setup;
    optional thread: SessionThread = "thread", with_thread;
    optional worktree: ThreadWorktreeInfo = "worktree", with_worktree;
} }

/// The params of `worktree/createAndStart`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorktreeCreateAndStartParams {
    /// Text for the model, by key, for as long as this connection lasts.
    pub additional_context: Option<BTreeMap<String, RuntimeAdditionalContextEntry>>,
    /// MCP servers that the thread gets beside its configured ones. They are lost when the thread
    /// unloads. Releases: 0.15.0 and later.
    pub additional_mcp_servers: Option<Vec<ThreadMcpServerConfig>>,
    /// The branch or commit to start from. Absent means `HEAD`.
    pub base_ref: Option<String>,
    /// A branch that does not exist yet. Absent lets the server name one.
    pub branch_name: Option<String>,
    pub config: Option<ThreadConfiguration>,
    /// Whether uncommitted changes go along. Absent means **true**.
    pub copy_dirty_changes: Option<bool>,
    /// The working directory, on the server's machine. Releases: 0.13.2 and later.
    pub cwd: Option<String>,
    pub display_name: Option<String>,
    pub dynamic_tools: Option<Vec<RuntimeDynamicToolDeclaration>>,
    /// The absolute path of a file in `.craft/environments` with setup and cleanup scripts.
    /// Releases: 0.9.3 and later.
    pub environment_path: Option<String>,
    pub history_mode: Option<HistoryMode>,
    /// Needed to build one, though not to decode one.
    pub identity: Option<SessionIdentity>,
    /// Of the client's choosing. It is needed to get progress and output, and to cancel. Releases:
    /// 0.9.3 and later.
    pub operation_id: Option<String>,
    /// A folder under the workspace's `.craft/worktrees`. Absent lets the server choose.
    pub path: Option<String>,
    /// The folders that the agent works in. An empty list means none, which is not the same as
    /// leaving it out. Releases: 0.13.2 and later.
    pub runtime_workspace_roots: Option<Vec<String>>,
    /// The thread that started this one for the user. That does not make it a subagent. Releases:
    /// 0.18.2 and later.
    pub spawned_from_thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorktreeCreateAndStartParams {
    pub fn new(.., identity: SessionIdentity);
    optional additional_context: BTreeMap<String, RuntimeAdditionalContextEntry> = "additionalContext", with_additional_context;
    optional additional_mcp_servers: Vec<ThreadMcpServerConfig> = "additionalMcpServers" as List, with_additional_mcp_servers;
    optional base_ref: String = "baseRef", with_base_ref;
    optional branch_name: String = "branchName", with_branch_name;
    optional config: ThreadConfiguration = "config", with_config;
    optional copy_dirty_changes: bool = "copyDirtyChanges", with_copy_dirty_changes;
    optional cwd: String = "cwd", with_cwd;
    optional display_name: String = "displayName", with_display_name;
    optional dynamic_tools: Vec<RuntimeDynamicToolDeclaration> = "dynamicTools" as List, with_dynamic_tools;
    optional environment_path: String = "environmentPath", with_environment_path;
    optional history_mode: HistoryMode = "historyMode", with_history_mode;
    optional identity: SessionIdentity = "identity", with_identity;
    optional operation_id: String = "operationId", with_operation_id;
    optional path: String = "path", with_path;
    optional runtime_workspace_roots: Vec<String> = "runtimeWorkspaceRoots", with_runtime_workspace_roots;
    optional spawned_from_thread_id: ThreadId = "spawnedFromThreadId", with_spawned_from_thread_id;
} }

readers! { WorktreeCreateAndStartParams {
    content additional_mcp_servers -> &[ThreadMcpServerConfig];
    content display_name -> &str;
    content dynamic_tools -> &[RuntimeDynamicToolDeclaration];
} }

/// The result of `worktree/createAndStart`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorktreeCreateAndStartResult {
    /// Releases: 0.9.3 and later.
    pub setup: Option<WorktreeSetupResult>,
    pub thread: Option<SessionThread>,
    pub worktree: Option<ThreadWorktreeInfo>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorktreeCreateAndStartResult {
    pub fn new(..);
    optional setup: WorktreeSetupResult = "setup", with_setup;
    optional thread: SessionThread = "thread", with_thread;
    optional worktree: ThreadWorktreeInfo = "worktree", with_worktree;
} }

/// The params of `worktree/createProgress`.
///
/// Releases: 0.9.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorktreeCreateProgressNotification {
    pub operation_id: String,
    pub status: WorktreeStepStatus,
    pub step: WorktreeStep,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { WorktreeCreateProgressNotification {
    pub(crate) fn built(..);
    required operation_id: String = "operationId", essential;
    required status: WorktreeStepStatus = "status", essential;
    required step: WorktreeStep = "step", droppable;
    remembers lacking;
} }

/// The params of `worktree/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorktreeListParams {
    /// Releases: 0.5.9 to 0.9.1.
    pub identity: Option<SessionIdentity>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorktreeListParams {
    pub fn new(..);
    optional identity: SessionIdentity = "identity", with_identity;
} }

/// The result of `worktree/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorktreeListResult {
    pub data: Option<Vec<ThreadWorktreeStatus>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorktreeListResult {
    pub fn new(..);
    optional data: Vec<ThreadWorktreeStatus> = "data" as List, with_data;
} }

readers! { WorktreeListResult {
    content data -> &[ThreadWorktreeStatus];
} }

/// The params of `worktree/remove`.
///
/// Releases: 0.9.2 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorktreeRemoveParams {
    /// Whether to remove it even with uncommitted changes or new commits.
    pub discard_changes: Option<bool>,
    /// Needed to build one, though not to decode one.
    pub path: Option<String>,
    /// Whether to leave out its cleanup script. Releases: 0.9.3 and later.
    pub skip_cleanup: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorktreeRemoveParams {
    pub fn new(.., path: String);
    optional discard_changes: bool = "discardChanges", with_discard_changes;
    optional path: String = "path", with_path;
    optional skip_cleanup: bool = "skipCleanup", with_skip_cleanup;
} }

readers! { WorktreeRemoveParams {
    flag discard_changes -> bool;
    flag skip_cleanup -> bool;
} }

/// The result of `worktree/remove`.
///
/// Releases: 0.9.2 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorktreeRemoveResult {
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorktreeRemoveResult {
    pub fn new(..);
} }

/// The params of `worktree/restore`.
///
/// Releases: 0.17.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorktreeRestoreParams {
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorktreeRestoreParams {
    pub fn new(.., thread_id: ThreadId);
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The result of `worktree/restore`.
///
/// Releases: 0.17.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorktreeRestoreResult {
    pub status: Option<ThreadWorktreeStatus>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorktreeRestoreResult {
    pub fn new(..);
    optional status: ThreadWorktreeStatus = "status", with_status;
} }

/// The params of `worktree/runSetup`.
///
/// Releases: 0.9.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorktreeRunSetupParams {
    pub thread_id: ThreadId,
    /// Of the client's choosing. It is needed to get progress and output, and to cancel.
    pub operation_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorktreeRunSetupParams {
    pub fn new(..);
    required thread_id: ThreadId = "threadId", essential;
    optional operation_id: String = "operationId", with_operation_id;
} }

/// The result of `worktree/runSetup`.
///
/// Releases: 0.9.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorktreeRunSetupResult {
    pub setup: WorktreeSetupResult,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorktreeRunSetupResult {
    pub fn new(..);
    required setup: WorktreeSetupResult = "setup", essential;
} }

/// The params of `worktree/setEnvironment`.
///
/// Releases: 0.9.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorktreeSetEnvironmentParams {
    /// The absolute path of a file in `.craft/environments`, or `None` for no scripts.
    pub environment_path: Option<String>,
    /// The worktree's folder.
    pub path: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { WorktreeSetEnvironmentParams {
    pub(crate) fn built(..);
    required environment_path: Option<String> = "environmentPath", droppable;
    required path: String = "path", essential;
    remembers lacking;
} }

/// The result of `worktree/setEnvironment`.
///
/// Releases: 0.9.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorktreeSetEnvironmentResult {
    pub worktree: ThreadWorktreeInfo,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { WorktreeSetEnvironmentResult {
    pub fn new(..);
    required worktree: ThreadWorktreeInfo = "worktree", droppable;
    remembers lacking;
} }

/// The params of `worktree/setupOutput`.
///
/// Releases: 0.9.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorktreeSetupOutputNotification {
    pub delta: String,
    pub operation_id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorktreeSetupOutputNotification {
    pub(crate) fn built(..);
    required delta: String = "delta", essential;
    required operation_id: String = "operationId", essential;
} }

/// How a worktree's setup script ended.
///
/// Releases: 0.9.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorktreeSetupResult {
    /// The end of its output.
    pub output_tail: String,
    pub status: WorktreeSetupStatus,
    pub exit_code: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { WorktreeSetupResult {
    pub(crate) fn built(..);
    required output_tail: String = "outputTail", droppable;
    required status: WorktreeSetupStatus = "status", essential;
    optional exit_code: i64 = "exitCode", with_exit_code;
    remembers lacking;
} }

open_enum! {
    /// How a worktree's setup script ended.
    pub enum WorktreeSetupStatus {
        Succeeded = "succeeded",
        /// It failed or was cancelled. The worktree stays.
        Failed = "failed",
        /// There is no script for the server's platform.
        Skipped = "skipped",
    }
}

/// The params of `worktree/status`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorktreeStatusParams {
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorktreeStatusParams {
    pub fn new(.., thread_id: ThreadId);
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The result of `worktree/status`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorktreeStatusResult {
    pub status: Option<ThreadWorktreeStatus>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorktreeStatusResult {
    pub fn new(..);
    optional status: ThreadWorktreeStatus = "status", with_status;
} }

open_enum! {
    /// A step in creating a worktree or moving a thread.
    pub enum WorktreeStep {
        CleanupEnvironment = "cleanupEnvironment",
        CreateWorktree = "createWorktree",
        ReuseWorktree = "reuseWorktree",
        CopyFiles = "copyFiles",
        SetupEnvironment = "setupEnvironment",
        StashSourceChanges = "stashSourceChanges",
        StashTargetChanges = "stashTargetChanges",
        DetachWorktreeBranch = "detachWorktreeBranch",
        CheckoutLocalBranch = "checkoutLocalBranch",
        ApplyChanges = "applyChanges",
        MoveThread = "moveThread",
        Rollback = "rollback",
    }
}

open_enum! {
    /// How far a step of a worktree operation has come.
    pub enum WorktreeStepStatus {
        Started = "started",
        Completed = "completed",
        Skipped = "skipped",
        Failed = "failed",
    }
}
