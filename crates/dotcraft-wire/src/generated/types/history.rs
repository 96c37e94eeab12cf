// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Search, timelines, read marks and recovery of threads.

use serde_json::{Map, Value};

use crate::dropped::MissingFields;
use crate::{
    ItemId, ProviderErrorKind, SessionItem, SortDirection, ThreadId, ThreadReadState,
    ThreadSummary, Timestamp, TurnId, TurnStatus,
};

open_enum! {
    /// How to mark a thread.
    pub enum ReadMark {
        Read = "read",
        /// Unread from its start.
        Unread = "unread",
    }
}

/// The params of `thread/readState/changed`.
///
/// Releases: 0.9.9 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadReadStateChangedNotification {
    pub read_state: ThreadReadState,
    pub thread_id: ThreadId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadReadStateChangedNotification {
    pub fn new(..);
    required read_state: ThreadReadState = "readState", essential;
    required thread_id: ThreadId = "threadId", essential;
} }

/// Releases: 0.9.9 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadReadStateOperation {
    #[cfg_attr(feature = "schemars", schemars(rename = "type"))]
    pub kind: ReadMark,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadReadStateOperation {
    pub fn new(..);
    required kind: ReadMark = "type", essential;
} }

/// The params of `thread/readState/update`.
///
/// Releases: 0.9.9 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadReadStateUpdateParams {
    /// The `revision` that was read. If it is outdated, the request fails, and the error has the
    /// current state.
    pub expected_revision: String,
    pub operation: ThreadReadStateOperation,
    pub thread_id: ThreadId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadReadStateUpdateParams {
    pub(crate) fn built(..);
    required expected_revision: String = "expectedRevision", essential;
    required operation: ThreadReadStateOperation = "operation", essential;
    required thread_id: ThreadId = "threadId", essential;
} }

/// The result of `thread/readState/update`.
///
/// Releases: 0.9.9 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadReadStateUpdateResult {
    pub read_state: ThreadReadState,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadReadStateUpdateResult {
    pub fn new(..);
    required read_state: ThreadReadState = "readState", essential;
} }

/// The params of `thread/recovery/export`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadRecoveryExportParams {
    pub thread_id: ThreadId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadRecoveryExportParams {
    pub fn new(..);
    required thread_id: ThreadId = "threadId", essential;
} }

/// The result of `thread/recovery/export`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadRecoveryExportResult {
    pub byte_length: i64,
    pub format_version: i64,
    /// The snapshot, on the server's machine.
    pub package_path: String,
    pub sha256: String,
    /// The last turn in it.
    pub terminal_turn_id: TurnId,
    pub thread_id: ThreadId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ThreadRecoveryExportResult {
    pub(crate) fn built(..);
    required byte_length: i64 = "byteLength", droppable;
    required format_version: i64 = "formatVersion", droppable;
    required package_path: String = "packagePath", droppable;
    required sha256: String = "sha256", droppable;
    required terminal_turn_id: TurnId = "terminalTurnId", droppable;
    required thread_id: ThreadId = "threadId", essential;
    remembers lacking;
} }

/// The params of `thread/recovery/restore`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadRecoveryRestoreParams {
    /// The thread that the snapshot must be of.
    pub expected_thread_id: ThreadId,
    /// A file directly in the workspace's `.craft/recovery-staging`.
    pub package_path: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadRecoveryRestoreParams {
    pub(crate) fn built(..);
    required expected_thread_id: ThreadId = "expectedThreadId", essential;
    required package_path: String = "packagePath", essential;
} }

/// The result of `thread/recovery/restore`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadRecoveryRestoreResult {
    pub thread_id: ThreadId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadRecoveryRestoreResult {
    pub fn new(..);
    required thread_id: ThreadId = "threadId", essential;
} }

/// A thread that a search found.
///
/// Releases: 0.7.6 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadSearchMatch {
    /// The text around the first match.
    pub snippet: String,
    pub thread: ThreadSummary,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ThreadSearchMatch {
    pub fn new(..);
    required snippet: String = "snippet", droppable;
    required thread: ThreadSummary = "thread", essential;
    remembers lacking;
} }

/// A place in a thread that a search found.
///
/// Releases: 0.10.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadSearchOccurrence {
    /// The item, whose id is unique only within its turn.
    pub item_id: ItemId,
    pub snippet: String,
    /// Where in the snippet the match is.
    pub snippet_match_range: ThreadSearchTextRange,
    /// A cursor for `thread/turns/list` that starts at this turn.
    pub turn_cursor: String,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: TurnId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ThreadSearchOccurrence {
    pub(crate) fn built(..);
    required item_id: ItemId = "itemId", essential;
    required snippet: String = "snippet", droppable;
    required snippet_match_range: ThreadSearchTextRange = "snippetMatchRange", droppable;
    required turn_cursor: String = "turnCursor", droppable;
    required turn_id: TurnId = "turnId", essential;
    remembers lacking;
} }

/// The params of `thread/searchOccurrences`.
///
/// Releases: 0.10.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadSearchOccurrencesParams {
    pub search_term: String,
    pub thread_id: ThreadId,
    /// The `next_cursor` of the previous page.
    pub cursor: Option<String>,
    /// The page's size: 20 if absent, and at most 100.
    pub limit: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadSearchOccurrencesParams {
    pub(crate) fn built(..);
    required search_term: String = "searchTerm", essential;
    required thread_id: ThreadId = "threadId", essential;
    optional cursor: String = "cursor", with_cursor;
    optional limit: i64 = "limit", with_limit;
} }

/// The result of `thread/searchOccurrences`.
///
/// Releases: 0.10.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadSearchOccurrencesResult {
    pub data: Vec<ThreadSearchOccurrence>,
    /// Where the next page starts. Absent on the last page; an empty page can still have one.
    pub next_cursor: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadSearchOccurrencesResult {
    pub fn new(..);
    required data: Vec<ThreadSearchOccurrence> = "data" as List, essential;
    optional next_cursor: String = "nextCursor", with_next_cursor;
} }

/// The params of `thread/search`.
///
/// Releases: 0.7.6 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadSearchParams {
    /// Taken literally, ignoring case.
    pub search_term: String,
    /// True searches only the archived threads, and otherwise only the others.
    pub archived: Option<bool>,
    /// The `next_cursor` of the previous page.
    pub cursor: Option<String>,
    /// Releases: 0.17.0 and later.
    pub include_attached_threads: Option<bool>,
    /// The page's size: 50 if absent, and at most 100.
    pub limit: Option<i64>,
    pub sort_direction: Option<SortDirection>,
    pub sort_key: Option<ThreadSortKey>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadSearchParams {
    pub fn new(..);
    required search_term: String = "searchTerm", essential;
    optional archived: bool = "archived", with_archived;
    optional cursor: String = "cursor", with_cursor;
    optional include_attached_threads: bool = "includeAttachedThreads", with_include_attached_threads;
    optional limit: i64 = "limit", with_limit;
    optional sort_direction: SortDirection = "sortDirection", with_sort_direction;
    optional sort_key: ThreadSortKey = "sortKey", with_sort_key;
} }

readers! { ThreadSearchParams {
    flag archived -> bool;
    flag include_attached_threads -> bool;
} }

/// The result of `thread/search`.
///
/// Releases: 0.7.6 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadSearchResult {
    pub data: Vec<ThreadSearchMatch>,
    /// Where the next page starts. Absent on the last page; an empty page can still have one.
    pub next_cursor: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadSearchResult {
    pub fn new(..);
    required data: Vec<ThreadSearchMatch> = "data" as List, essential;
    optional next_cursor: String = "nextCursor", with_next_cursor;
} }

/// Releases: 0.10.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadSearchTextRange {
    pub end: i64,
    pub start: i64,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ThreadSearchTextRange + placeholder {
    pub(crate) fn built(..);
    required end: i64 = "end", droppable;
    required start: i64 = "start", droppable;
    remembers lacking;
} }

open_enum! {
    /// The time by which search results are ordered.
    pub enum ThreadSortKey {
        /// The default.
        CreatedAt = "createdAt",
        LastActiveAt = "lastActiveAt",
    }
}

/// An item, or the start or end of a turn.
///
/// Releases: 0.12.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadTimelineEntry {
    pub kind: TimelineEntryKind,
    /// Its place in the thread's history. Entries can share one.
    pub position: i64,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: TurnId,
    /// Absent until it has ended.
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub completed_at: Option<Timestamp>,
    pub error: Option<String>,
    pub item: Option<SessionItem>,
    pub provider_error: Option<ProviderErrorKind>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub started_at: Option<Timestamp>,
    /// For the end of a turn: how it ended.
    pub status: Option<TurnStatus>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ThreadTimelineEntry {
    pub(crate) fn built(..);
    required kind: TimelineEntryKind = "kind", droppable;
    required position: i64 = "position", droppable;
    required turn_id: TurnId = "turnId", essential;
    optional completed_at: Timestamp = "completedAt" as Saturating, with_completed_at;
    optional error: String = "error", with_error;
    optional item: SessionItem = "item", with_item;
    optional provider_error: ProviderErrorKind = "providerError", with_provider_error;
    optional started_at: Timestamp = "startedAt" as Saturating, with_started_at;
    optional status: TurnStatus = "status", with_status;
    remembers lacking;
} }

/// The params of `thread/timeline/list`.
///
/// Releases: 0.12.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadTimelineListParams {
    pub thread_id: ThreadId,
    /// The `next_cursor` of the previous page.
    pub cursor: Option<String>,
    /// The page's size: 100 if absent, and at most 500.
    pub limit: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadTimelineListParams {
    pub fn new(..);
    required thread_id: ThreadId = "threadId", essential;
    optional cursor: String = "cursor", with_cursor;
    optional limit: i64 = "limit", with_limit;
} }

/// The result of `thread/timeline/list`.
///
/// Releases: 0.12.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadTimelineListResult {
    /// Oldest first. The first page is the latest, and each next one is earlier.
    pub data: Vec<ThreadTimelineEntry>,
    /// Where the next page starts. Absent on the last page; an empty page can still have one.
    pub next_cursor: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadTimelineListResult {
    pub fn new(..);
    required data: Vec<ThreadTimelineEntry> = "data" as List, essential;
    optional next_cursor: String = "nextCursor", with_next_cursor;
} }

open_enum! {
    /// What an entry of a thread's timeline records.
    pub enum TimelineEntryKind {
        Item = "item",
        TurnStarted = "turnStarted",
        /// The turn ended, with any status.
        TurnCompleted = "turnCompleted",
    }
}
