// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Threads and their history.

methods! {
    /// `subagent/children/list`: Lists the subagents that a thread has started.
    ///
    /// A request from the client. Capability: `subAgentSessions`.
    SubagentChildrenList = "subagent/children/list":
        ClientRequest(SubAgentChildrenListParams) -> SubAgentChildrenListResult;

    /// `thread/archive`: Archives a thread. It can then be read, but not run.
    ///
    /// A request from the client. Capability: `threadManagement`.
    ThreadArchive = "thread/archive":
        ClientRequest(ThreadArchiveParams) -> RpcEmpty;

    /// `thread/archived`: A thread was archived.
    ///
    /// A notification from the server. Capability: `threadManagement`. Releases: 0.8.3 and later.
    ThreadArchived = "thread/archived":
        ServerNotification(ThreadArchivedNotification), in Notification;

    /// `thread/compact/start`: Shrinks a thread's context by summarizing its history.
    ///
    /// A request from the client. Capability: `manualCompaction`.
    ThreadCompactStart = "thread/compact/start":
        ClientRequest(ThreadCompactStartParams) -> ThreadCompactStartResponse;

    /// `thread/config/update`: Replaces a thread's whole configuration: a field that is left out
    /// goes back to its default.
    ///
    /// A request from the client. Capability: `configOverride`.
    ThreadConfigUpdate = "thread/config/update":
        ClientRequest(ThreadConfigUpdateParams) -> RpcEmpty;

    /// `thread/contextUsage/read`: Tells what fills a thread's context window.
    ///
    /// A request from the client. Capability: `threadManagement`. Releases: 0.9.6 and later.
    ThreadContextUsageRead = "thread/contextUsage/read":
        ClientRequest(ThreadContextUsageReadParams) -> ThreadContextUsageReadResult;

    /// `thread/delete`: Deletes a thread for good.
    ///
    /// A request from the client. Capability: `threadManagement`.
    ThreadDelete = "thread/delete":
        ClientRequest(ThreadDeleteParams) -> RpcEmpty;

    /// `thread/deleted`: A thread was deleted.
    ///
    /// A notification from the server.
    ThreadDeleted = "thread/deleted":
        ServerNotification(ThreadDeletedNotification), in Notification;

    /// `thread/fork`: Starts a thread from a copy of another's history.
    ///
    /// A request from the client. Capability: `threadFork`.
    ThreadFork = "thread/fork":
        ClientRequest(ThreadForkParams) -> ThreadForkResult;

    /// `thread/image/read`: Reads an image that a page of history has only as an `imageRef`.
    ///
    /// A request from the client. Capability: `threadManagement`. Releases: 0.24.1 and later.
    ThreadImageRead = "thread/image/read":
        ClientRequest(ThreadImageReadParams) -> ThreadImageReadResult;

    /// `thread/items/list`: Reads a page of a thread's items.
    ///
    /// A request from the client. Capability: `threadManagement`.
    ThreadItemsList = "thread/items/list":
        ClientRequest(ThreadItemsListParams) -> ThreadItemsListResult;

    /// `thread/items/read`: Reads chosen items of one turn.
    ///
    /// A request from the client. Capability: `threadManagement`. Releases: 0.10.0 and later.
    ThreadItemsRead = "thread/items/read":
        ClientRequest(ThreadItemsReadParams) -> ThreadItemsReadResult;

    /// `thread/list`: Lists threads, most recently active first.
    ///
    /// A request from the client. Capability: `threadManagement`.
    ThreadList = "thread/list":
        ClientRequest(ThreadListParams) -> ThreadListResult;

    /// `thread/maintenance/interrupt`: Stops a thread's upkeep, such as a compaction.
    ///
    /// A request from the client. Capability: `threadMaintenanceInterrupt`.
    ThreadMaintenanceInterrupt = "thread/maintenance/interrupt":
        ClientRequest(ThreadMaintenanceInterruptParams) -> RpcEmpty;

    /// `thread/memory/consolidate/start`: Moves what a thread has learned into long-term memory.
    ///
    /// A request from the client. Capability: `manualMemoryConsolidation`. Releases: 0.5.9 to
    /// 0.7.4.
    ThreadMemoryConsolidateStart = "thread/memory/consolidate/start":
        ClientRequest(ThreadMemoryConsolidateStartParams) -> ThreadMemoryConsolidateStartResponse;

    /// `thread/mode/set`: Switches between acting and planning, from the next turn on.
    ///
    /// A request from the client. Capability: `modeSwitch`.
    ThreadModeSet = "thread/mode/set":
        ClientRequest(ThreadModeSetParams) -> RpcEmpty;

    /// `thread/pause`: Pauses a thread until it is resumed.
    ///
    /// A request from the client. Capability: `threadManagement`. Releases: 0.5.9 to 0.8.2.
    ThreadPause = "thread/pause":
        ClientRequest(ThreadPauseParams) -> RpcEmpty;

    /// `thread/queue/updated`: A thread's queue changed. It carries the whole queue.
    ///
    /// A notification from the server. Capability: `threadManagement`.
    ThreadQueueUpdated = "thread/queue/updated":
        ServerNotification(ThreadQueueUpdatedNotification), in Notification;

    /// `thread/read`: Reads a thread without its turns, and without loading it.
    ///
    /// A request from the client. Capability: `threadManagement`.
    ThreadRead = "thread/read":
        ClientRequest(ThreadReadParams) -> ThreadReadResult;

    /// `thread/rename`: Changes a thread's display name.
    ///
    /// A request from the client. Capability: `threadManagement`.
    ThreadRename = "thread/rename":
        ClientRequest(ThreadRenameParams) -> RpcEmpty;

    /// `thread/renamed`: A thread's display name changed.
    ///
    /// A notification from the server. Capability: `threadManagement`.
    ThreadRenamed = "thread/renamed":
        ServerNotification(ThreadRenamedNotification), in Notification;

    /// `thread/resume`: Loads a thread and binds the client's tools to it. From 0.10.3 on, the
    /// connection then gets the thread's events too.
    ///
    /// A request from the client. Capability: `threadManagement`.
    ThreadResume = "thread/resume":
        ClientRequest(ThreadResumeParams) -> ThreadResumeResult;

    /// `thread/resumed`: A thread was resumed. Not every server sends this, so do not wait for it.
    ///
    /// A notification from the server.
    ThreadResumed = "thread/resumed":
        ServerNotification(ThreadNotification), in Notification;

    /// `thread/rollback`: Drops a thread's last turns, and leaves the files as they are.
    ///
    /// A request from the client. Capability: `threadManagement`.
    ThreadRollback = "thread/rollback":
        ClientRequest(ThreadRollbackParams) -> ThreadRollbackResponse;

    /// `thread/rolledBack`: A thread's last turns were dropped.
    ///
    /// A notification from the server. Capability: `threadManagement`. Releases: 0.9.9 and later.
    ThreadRolledBack = "thread/rolledBack":
        ServerNotification(ThreadRolledBackNotification), in Notification;

    /// `thread/runtimeChanged`: What a thread is busy with changed, as in `thread/status/changed`.
    ///
    /// A notification from the server. Capability: `threadManagement`. Releases: 0.5.9 to 0.8.2.
    ThreadRuntimeChanged = "thread/runtimeChanged":
        ServerNotification(ThreadRuntimeChangedParams), in Notification;

    /// `thread/settings/updated`: A thread's mode changed.
    ///
    /// A notification from the server. Releases: 0.11.1 and later.
    ThreadSettingsUpdated = "thread/settings/updated":
        ServerNotification(ThreadSettingsUpdatedNotification), in Notification;

    /// `thread/start`: Creates a thread. From 0.10.3 on, the connection then gets the thread's
    /// events too.
    ///
    /// A request from the client. Capability: `threadManagement`.
    ThreadStart = "thread/start":
        ClientRequest(ThreadStartParams) -> ThreadStartResult;

    /// `thread/started`: A thread was created. It goes to every connection, and can come twice.
    ///
    /// A notification from the server.
    ThreadStarted = "thread/started":
        ServerNotification(ThreadNotification), in Notification;

    /// `thread/status/changed`: What a thread is busy with changed.
    ///
    /// A notification from the server. Capability: `threadManagement`. Releases: 0.8.3 and later.
    ThreadStatusChanged = "thread/status/changed":
        ServerNotification(ThreadStatusChangedNotification), in Notification;

    /// `thread/statusChanged`: A thread became active, paused or archived.
    ///
    /// A notification from the server. Capability: `threadManagement`. Releases: 0.5.9 to 0.8.2.
    ThreadLifecycleChanged = "thread/statusChanged":
        ServerNotification(ThreadStatusChangedNotification), in Notification;

    /// `thread/subscribe`: Makes the server send a thread's events to this connection.
    ///
    /// A request from the client. Capability: `threadSubscriptions`. Releases: 0.5.9 to 0.10.2.
    ThreadSubscribe = "thread/subscribe":
        ClientRequest(ThreadSubscribeParams) -> RpcEmpty;

    /// `thread/tokenUsage/updated`: A thread's token totals changed.
    ///
    /// A notification from the server. Releases: 0.9.0 and later.
    ThreadTokenUsageUpdated = "thread/tokenUsage/updated":
        ServerNotification(ThreadTokenUsageUpdatedNotification), in Notification;

    /// `thread/turns/list`: Reads a page of a thread's turns.
    ///
    /// A request from the client. Capability: `threadManagement`.
    ThreadTurnsList = "thread/turns/list":
        ClientRequest(ThreadTurnsListParams) -> ThreadTurnsListResult;

    /// `thread/unarchive`: Makes an archived thread active again.
    ///
    /// A request from the client. Capability: `threadManagement`.
    ThreadUnarchive = "thread/unarchive":
        ClientRequest(ThreadUnarchiveParams) -> RpcEmpty;

    /// `thread/unarchived`: An archived thread became active again.
    ///
    /// A notification from the server. Capability: `threadManagement`. Releases: 0.8.3 and later.
    ThreadUnarchived = "thread/unarchived":
        ServerNotification(ThreadUnarchivedNotification), in Notification;

    /// `thread/unsubscribe`: Makes the server stop sending a thread's events to this connection. A
    /// running turn goes on.
    ///
    /// A request from the client. Capability: `threadManagement`.
    ThreadUnsubscribe = "thread/unsubscribe":
        ClientRequest(ThreadUnsubscribeParams) -> RpcEmpty;

    /// `thread/updated`: A thread's settings changed.
    ///
    /// A notification from the server.
    ThreadUpdated = "thread/updated":
        ServerNotification(ThreadNotification), in Notification;
}
