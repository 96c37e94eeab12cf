// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Search, timelines, read marks and recovery of threads.

methods! {
    /// `thread/readState/changed`: A thread became read or unread.
    ///
    /// A notification from the server. Capability: `threadManagement`. Releases: 0.9.9 and later.
    ThreadReadStateChanged = "thread/readState/changed":
        ServerNotification(ThreadReadStateChangedNotification);

    /// `thread/readState/update`: Marks a thread as read or unread.
    ///
    /// A request from the client. Capability: `threadManagement`. Releases: 0.9.9 and later.
    ThreadReadStateUpdate = "thread/readState/update":
        ClientRequest(ThreadReadStateUpdateParams) -> ThreadReadStateUpdateResult;

    /// `thread/recovery/export`: Writes a snapshot of an idle thread to a file on the server's
    /// machine.
    ///
    /// A request from the client. Capability: `threadManagement`.
    ThreadRecoveryExport = "thread/recovery/export":
        ClientRequest(ThreadRecoveryExportParams) -> ThreadRecoveryExportResult;

    /// `thread/recovery/restore`: Recreates a thread that no longer exists from its snapshot.
    ///
    /// A request from the client. Capability: `threadManagement`.
    ThreadRecoveryRestore = "thread/recovery/restore":
        ClientRequest(ThreadRecoveryRestoreParams) -> ThreadRecoveryRestoreResult;

    /// `thread/search`: Finds the workspace's threads whose messages contain a text.
    ///
    /// A request from the client. Capability: `threadManagement`. Releases: 0.7.6 and later.
    ThreadSearch = "thread/search":
        ClientRequest(ThreadSearchParams) -> ThreadSearchResult;

    /// `thread/searchOccurrences`: Finds the places in one thread's messages that contain a text.
    ///
    /// A request from the client. Capability: `threadManagement`. Releases: 0.10.0 and later.
    ThreadSearchOccurrences = "thread/searchOccurrences":
        ClientRequest(ThreadSearchOccurrencesParams) -> ThreadSearchOccurrencesResult;

    /// `thread/timeline/list`: Reads a page of a thread's items, with the start and end of each
    /// turn among them.
    ///
    /// A request from the client. Capability: `threadManagement`. Releases: 0.12.0 and later.
    ThreadTimelineList = "thread/timeline/list":
        ClientRequest(ThreadTimelineListParams) -> ThreadTimelineListResult;
}
