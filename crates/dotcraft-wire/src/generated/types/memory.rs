// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Long-term memory and its consolidation.

use serde_json::{Map, Value};

use crate::{ThreadId, Timestamp, TokenUsageInfo, TurnId};

open_enum! {
    /// What a consolidation does to a memory file.
    pub enum DreamChange {
        Added = "added",
        Updated = "updated",
        Deleted = "deleted",
    }
}

open_enum! {
    /// What has been done with the result of a consolidation.
    pub enum DreamReviewStatus {
        Pending = "pending",
        Applied = "applied",
        Discarded = "discarded",
        Archived = "archived",
    }
}

open_enum! {
    /// How far a consolidation of memory has come.
    pub enum DreamStatus {
        Running = "running",
        Succeeded = "succeeded",
        Skipped = "skipped",
        Failed = "failed",
        Canceled = "canceled",
    }
}

open_enum! {
    /// What started a consolidation of memory.
    pub enum DreamTrigger {
        Manual = "manual",
        Scheduled = "scheduled",
    }
}

/// The params of `dreams/create`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct DreamsCreateParams {
    pub instructions: Option<String>,
    pub model: Option<String>,
    /// The memory store. Absent means the workspace's. Releases: 0.8.6 and later.
    pub scope: Option<String>,
    /// Only these threads are drawn on. Absent lets the server choose the threads.
    pub thread_ids: Option<Vec<ThreadId>>,
    /// Releases: 0.5.9 to 0.8.5.
    pub thread_lookback_count: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { DreamsCreateParams {
    pub fn new(..);
    optional instructions: String = "instructions", with_instructions;
    optional model: String = "model", with_model;
    optional scope: String = "scope", with_scope;
    optional thread_ids: Vec<ThreadId> = "threadIds" as List, with_thread_ids;
    optional thread_lookback_count: i64 = "threadLookbackCount", with_thread_lookback_count;
} }

/// A memory file before and after a consolidation.
///
/// Releases: 0.8.6 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct DreamsFileChange {
    /// The text before. Absent for a new file.
    pub baseline: Option<String>,
    /// The text after. Absent for a deleted file.
    pub candidate: Option<String>,
    pub change: Option<DreamChange>,
    pub name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { DreamsFileChange {
    pub fn new(..);
    optional baseline: String = "baseline", with_baseline;
    optional candidate: String = "candidate", with_candidate;
    optional change: DreamChange = "change", with_change;
    optional name: String = "name", with_name;
} }

readers! { DreamsFileChange {
    content name -> &str;
} }

/// The result of `dreams/get`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct DreamsGetResult {
    /// Releases: 0.5.9 to 0.8.5.
    pub active_dream_store_id: Option<String>,
    /// Releases: 0.8.6 and later.
    pub files: Option<Vec<DreamsFileChange>>,
    /// Releases: 0.5.9 to 0.8.5.
    pub preview: Option<DreamsRunPreview>,
    pub run: Option<DreamsRunState>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { DreamsGetResult {
    pub fn new(..);
    optional active_dream_store_id: String = "activeDreamStoreId", with_active_dream_store_id;
    optional files: Vec<DreamsFileChange> = "files" as List, with_files;
    optional preview: DreamsRunPreview = "preview", with_preview;
    optional run: DreamsRunState = "run", with_run;
} }

readers! { DreamsGetResult {
    content files -> &[DreamsFileChange];
} }

/// The params of `dreams/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct DreamsListParams {
    pub include_archived: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { DreamsListParams {
    pub fn new(..);
    optional include_archived: bool = "includeArchived", with_include_archived;
} }

readers! { DreamsListParams {
    flag include_archived -> bool;
} }

/// The result of `dreams/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct DreamsListResult {
    pub runs: Option<Vec<DreamsRunState>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { DreamsListResult {
    pub fn new(..);
    optional runs: Vec<DreamsRunState> = "runs" as List, with_runs;
} }

readers! { DreamsListResult {
    content runs -> &[DreamsRunState];
} }

/// The names of the memory files that a consolidation changes.
///
/// Releases: 0.8.6 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct DreamsRunChanges {
    pub added: Option<Vec<String>>,
    pub deleted: Option<Vec<String>>,
    pub index_changed: Option<bool>,
    pub updated: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { DreamsRunChanges {
    pub fn new(..);
    optional added: Vec<String> = "added", with_added;
    optional deleted: Vec<String> = "deleted", with_deleted;
    optional index_changed: bool = "indexChanged", with_index_changed;
    optional updated: Vec<String> = "updated", with_updated;
} }

readers! { DreamsRunChanges {
    content added -> &[String];
    content deleted -> &[String];
    flag index_changed -> bool;
    content updated -> &[String];
} }

/// The params of `dreams/apply`, `dreams/archive`, `dreams/cancel`, `dreams/discard`, `dreams/get`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct DreamsRunIdParams {
    /// Needed to build one, though not to decode one.
    pub run_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { DreamsRunIdParams {
    pub fn new(.., run_id: String);
    optional run_id: String = "runId", with_run_id;
} }

/// The params of `dreams/run`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct DreamsRunParams {
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { DreamsRunParams {
    pub fn new(..);
} }

/// The memory in use, beside what a consolidation would make of it.
///
/// Releases: 0.5.9 to 0.8.5.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct DreamsRunPreview {
    pub active_index_markdown: Option<String>,
    pub active_store_id: Option<String>,
    pub active_topic_paths: Option<Vec<String>>,
    pub output_index_markdown: Option<String>,
    pub output_store_id: Option<String>,
    pub output_topic_paths: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { DreamsRunPreview {
    pub fn new(..);
    optional active_index_markdown: String = "activeIndexMarkdown", with_active_index_markdown;
    optional active_store_id: String = "activeStoreId", with_active_store_id;
    optional active_topic_paths: Vec<String> = "activeTopicPaths", with_active_topic_paths;
    optional output_index_markdown: String = "outputIndexMarkdown", with_output_index_markdown;
    optional output_store_id: String = "outputStoreId", with_output_store_id;
    optional output_topic_paths: Vec<String> = "outputTopicPaths", with_output_topic_paths;
} }

readers! { DreamsRunPreview {
    content active_topic_paths -> &[String];
    content output_topic_paths -> &[String];
} }

/// The result of `dreams/apply`, `dreams/archive`, `dreams/cancel`, `dreams/create`,
/// `dreams/discard`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct DreamsRunResult {
    /// Releases: 0.5.9 to 0.8.5.
    pub active_dream_store_id: Option<String>,
    /// Releases: 0.5.9 to 0.8.5.
    pub preview: Option<DreamsRunPreview>,
    pub run: Option<DreamsRunState>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { DreamsRunResult {
    pub fn new(..);
    optional active_dream_store_id: String = "activeDreamStoreId", with_active_dream_store_id;
    optional preview: DreamsRunPreview = "preview", with_preview;
    optional run: DreamsRunState = "run", with_run;
} }

/// One consolidation of memory, which DotCraft calls a dream.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct DreamsRunState {
    /// Releases: 0.17.0 and later.
    pub archived: Option<bool>,
    /// Whether its result was applied without a review. Releases: 0.5.9 to 0.16.2.
    pub auto_applied: Option<bool>,
    /// How many threads it could draw on.
    pub candidate_thread_count: Option<i64>,
    /// Releases: 0.8.6 and later.
    pub changes: Option<DreamsRunChanges>,
    /// Releases: 0.5.9 to 0.8.5.
    pub dream_written: Option<bool>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub ended_at: Option<Timestamp>,
    /// Such as `storeChanged`, if the memory changed before the result was applied.
    pub error_type: Option<String>,
    pub evidence_read_count: Option<i64>,
    pub evidence_search_count: Option<i64>,
    /// The threads that it drew on.
    pub evidence_thread_ids: Option<Vec<ThreadId>>,
    /// Releases: 0.5.9 to 0.7.4.
    pub history_written: Option<bool>,
    pub id: Option<String>,
    pub input_manifest_path: Option<String>,
    pub message: Option<String>,
    /// Releases: 0.5.9 to 0.8.5.
    pub output_store_id: Option<String>,
    /// Releases: 0.5.9 to 0.8.5.
    pub processed_thread_count: Option<i64>,
    /// Releases: 0.5.9 to 0.16.2.
    pub review_status: Option<DreamReviewStatus>,
    /// The memory store. Absent for the workspace's. Releases: 0.8.6 and later.
    pub scope: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub started_at: Option<Timestamp>,
    pub status: Option<DreamStatus>,
    /// Releases: 0.8.6 and later.
    pub summary: Option<String>,
    /// The internal thread that does the work.
    pub thread_id: Option<ThreadId>,
    /// Releases: 0.5.9 to 0.8.5.
    pub topic_files_deleted: Option<i64>,
    /// Releases: 0.5.9 to 0.8.5.
    pub topic_files_written: Option<i64>,
    pub trigger: Option<DreamTrigger>,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: Option<TurnId>,
    /// Releases: 0.5.9 to 0.8.5.
    pub turn_ids: Option<Vec<TurnId>>,
    pub usage: Option<TokenUsageInfo>,
    /// Releases: 0.5.9 to 0.8.5.
    pub written_paths: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { DreamsRunState {
    pub fn new(..);
    optional archived: bool = "archived", with_archived;
    optional auto_applied: bool = "autoApplied", with_auto_applied;
    optional candidate_thread_count: i64 = "candidateThreadCount", with_candidate_thread_count;
    optional changes: DreamsRunChanges = "changes", with_changes;
    optional dream_written: bool = "dreamWritten", with_dream_written;
    optional ended_at: Timestamp = "endedAt" as Saturating, with_ended_at;
    optional error_type: String = "errorType", with_error_type;
    optional evidence_read_count: i64 = "evidenceReadCount", with_evidence_read_count;
    optional evidence_search_count: i64 = "evidenceSearchCount", with_evidence_search_count;
    optional evidence_thread_ids: Vec<ThreadId> = "evidenceThreadIds" as List, with_evidence_thread_ids;
    optional history_written: bool = "historyWritten", with_history_written;
    optional id: String = "id", with_id;
    optional input_manifest_path: String = "inputManifestPath", with_input_manifest_path;
    optional message: String = "message", with_message;
    optional output_store_id: String = "outputStoreId", with_output_store_id;
    optional processed_thread_count: i64 = "processedThreadCount", with_processed_thread_count;
    optional review_status: DreamReviewStatus = "reviewStatus", with_review_status;
    optional scope: String = "scope", with_scope;
    optional started_at: Timestamp = "startedAt" as Saturating, with_started_at;
    optional status: DreamStatus = "status", with_status;
    optional summary: String = "summary", with_summary;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional topic_files_deleted: i64 = "topicFilesDeleted", with_topic_files_deleted;
    optional topic_files_written: i64 = "topicFilesWritten", with_topic_files_written;
    optional trigger: DreamTrigger = "trigger", with_trigger;
    optional turn_id: TurnId = "turnId", with_turn_id;
    optional turn_ids: Vec<TurnId> = "turnIds" as List, with_turn_ids;
    optional usage: TokenUsageInfo = "usage", with_usage;
    optional written_paths: Vec<String> = "writtenPaths", with_written_paths;
} }

readers! { DreamsRunState {
    flag archived -> bool;
    flag auto_applied -> bool;
    flag dream_written -> bool;
    content evidence_thread_ids -> &[ThreadId];
    flag history_written -> bool;
    content id -> &str;
    content turn_ids -> &[TurnId];
    content written_paths -> &[String];
} }

/// The params of `dreams/status`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct DreamsStatusParams {
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { DreamsStatusParams {
    pub fn new(..);
} }

/// The result of `dreams/run`, `dreams/status`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct DreamsStatusResult {
    /// Releases: 0.5.9 to 0.8.5.
    pub active_dream_store_id: Option<String>,
    /// Whether results are applied without a review. Releases: 0.5.9 to 0.16.2.
    pub auto_apply: Option<bool>,
    pub enabled: Option<bool>,
    /// Releases: 0.5.9 to 0.7.4.
    pub history_tail_chars: Option<i64>,
    pub interval: Option<String>,
    /// Absent if there has been none.
    pub last_run: Option<DreamsRunState>,
    /// Releases: 0.5.9 to 0.8.5.
    pub min_completed_turns_since_last_run: Option<i64>,
    /// Releases: 0.8.6 and later.
    pub min_sessions_since_last_run: Option<i64>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub next_run_at: Option<Timestamp>,
    pub running: Option<bool>,
    /// Releases: 0.5.9 to 0.8.5.
    pub thread_lookback_count: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { DreamsStatusResult {
    pub fn new(..);
    optional active_dream_store_id: String = "activeDreamStoreId", with_active_dream_store_id;
    optional auto_apply: bool = "autoApply", with_auto_apply;
    optional enabled: bool = "enabled", with_enabled;
    optional history_tail_chars: i64 = "historyTailChars", with_history_tail_chars;
    optional interval: String = "interval", with_interval;
    optional last_run: DreamsRunState = "lastRun", with_last_run;
    optional min_completed_turns_since_last_run: i64 = "minCompletedTurnsSinceLastRun", with_min_completed_turns_since_last_run;
    optional min_sessions_since_last_run: i64 = "minSessionsSinceLastRun", with_min_sessions_since_last_run;
    optional next_run_at: Timestamp = "nextRunAt" as Saturating, with_next_run_at;
    optional running: bool = "running", with_running;
    optional thread_lookback_count: i64 = "threadLookbackCount", with_thread_lookback_count;
} }

readers! { DreamsStatusResult {
    flag auto_apply -> bool;
    flag enabled -> bool;
    flag running -> bool;
} }

/// The result of `memory/listStores`.
///
/// Releases: 0.13.2 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct MemoryListStoresResult {
    pub stores: Option<Vec<MemoryStoreInfo>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { MemoryListStoresResult {
    pub fn new(..);
    optional stores: Vec<MemoryStoreInfo> = "stores" as List, with_stores;
} }

readers! { MemoryListStoresResult {
    content stores -> &[MemoryStoreInfo];
} }

/// The result of `memory/reset`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct MemoryResetResult {
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { MemoryResetResult {
    pub fn new(..);
} }

/// A folder of long-term memory.
///
/// Releases: 0.13.2 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct MemoryStoreInfo {
    pub display_name: Option<String>,
    /// Set for an attached store.
    pub id: Option<String>,
    pub kind: Option<MemoryStoreKind>,
    /// On the server's machine. It may not exist yet.
    pub path: Option<String>,
    /// Set for a store of the kind `scope`.
    pub scope: Option<String>,
    pub writable: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { MemoryStoreInfo {
    pub fn new(..);
    optional display_name: String = "displayName", with_display_name;
    optional id: String = "id", with_id;
    optional kind: MemoryStoreKind = "kind", with_kind;
    optional path: String = "path", with_path;
    optional scope: String = "scope", with_scope;
    optional writable: bool = "writable", with_writable;
} }

readers! { MemoryStoreInfo {
    content display_name -> &str;
    content id -> &str;
    flag writable -> bool;
} }

open_enum! {
    /// Whose memories a store holds.
    pub enum MemoryStoreKind {
        Personal = "personal",
        Workspace = "workspace",
        /// Those of an agent profile or an automation.
        Scope = "scope",
        /// A store from elsewhere, which is read-only.
        Attached = "attached",
    }
}
