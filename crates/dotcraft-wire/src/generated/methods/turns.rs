// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Turns, their queue and their progress.

methods! {
    /// `plan/updated`: A thread's plan changed. It names no turn, and goes to every connection.
    ///
    /// A notification from the server.
    PlanUpdated = "plan/updated":
        ServerNotification(PlanUpdatedNotification), in Notification;

    /// `subagent/progress`: A turn's subagents report what they are doing.
    ///
    /// A notification from the server.
    SubagentProgress = "subagent/progress":
        ServerNotification(SubAgentProgressNotification), in Notification;

    /// `system/event`: Something happened around a turn, such as a compaction or a retry.
    ///
    /// A notification from the server.
    SystemEvent = "system/event":
        ServerNotification(SystemEventNotification), in Notification;

    /// `system/jobResult`: A background job ended.
    ///
    /// A notification from the server.
    SystemJobResult = "system/jobResult":
        ServerNotification(SystemJobResultNotification), in Notification;

    /// `turn/cancelled`: A turn ended because it was interrupted or an approval was cancelled.
    ///
    /// A notification from the server.
    TurnCancelled = "turn/cancelled":
        ServerNotification(TurnNotification), in Notification;

    /// `turn/completed`: A turn ended normally. It carries all of the turn's items.
    ///
    /// A notification from the server.
    TurnCompleted = "turn/completed":
        ServerNotification(TurnNotification), in Notification;

    /// `turn/diff/updated`: A turn has changed files, and this is its whole diff so far.
    ///
    /// A notification from the server. Releases: 0.7.4 and later.
    TurnDiffUpdated = "turn/diff/updated":
        ServerNotification(TurnDiffUpdatedNotification), in Notification;

    /// `turn/enqueue`: Adds input to a thread's queue. On an idle thread this starts nothing.
    ///
    /// A request from the client. Capability: `threadManagement`.
    TurnEnqueue = "turn/enqueue":
        ClientRequest(TurnEnqueueParams) -> TurnEnqueueResult;

    /// `turn/failed`: A turn ended with an error.
    ///
    /// A notification from the server.
    TurnFailed = "turn/failed":
        ServerNotification(TurnNotification), in Notification;

    /// `turn/interrupt`: Asks a turn to stop. The turn's last notification says when it has.
    ///
    /// A request from the client. Capability: `threadManagement`.
    TurnInterrupt = "turn/interrupt":
        ClientRequest(TurnInterruptParams) -> RpcEmpty;

    /// `turn/notify`: Reports to a thread's agent how another thread went.
    ///
    /// A request from the client. Capability: `threadManagement`. Releases: 0.13.2 and later.
    TurnNotify = "turn/notify":
        ClientRequest(TurnNotifyParams) -> TurnNotifyResult;

    /// `turn/queue/remove`: Takes an input out of the queue.
    ///
    /// A request from the client.
    TurnQueueRemove = "turn/queue/remove":
        ClientRequest(TurnQueueRemoveParams) -> TurnQueueRemoveResponse;

    /// `turn/queue/reorder`: Puts the queue in a new order.
    ///
    /// A request from the client.
    TurnQueueReorder = "turn/queue/reorder":
        ClientRequest(TurnQueueReorderParams) -> TurnQueueReorderResponse;

    /// `turn/queue/start`: Starts a turn from a queued input, and so resumes a queue that a
    /// cancellation has paused.
    ///
    /// A request from the client. Releases: 0.9.2 and later.
    TurnQueueStart = "turn/queue/start":
        ClientRequest(TurnQueueStartParams) -> TurnQueueStartResponse;

    /// `turn/queue/update`: Offers a queued input to the running turn as guidance, or takes the
    /// offer back.
    ///
    /// A request from the client.
    TurnQueueUpdate = "turn/queue/update":
        ClientRequest(TurnQueueUpdateParams) -> TurnQueueUpdateResult;

    /// `turn/start`: Starts a turn and returns at once. If one is running, releases before 0.12.0
    /// refuse, and later ones add the input to it.
    ///
    /// A request from the client. Capability: `threadManagement`.
    TurnStart = "turn/start":
        ClientRequest(TurnStartParams) -> TurnStartResult;

    /// `turn/startOrEnqueue`: Starts a turn if the thread is idle, and otherwise queues the input.
    ///
    /// A request from the client. Capability: `threadManagement`. Releases: 0.13.2 and later.
    TurnStartOrEnqueue = "turn/startOrEnqueue":
        ClientRequest(TurnStartOrEnqueueParams) -> TurnStartOrEnqueueResult;

    /// `turn/started`: A turn began. Its items already hold the user's message.
    ///
    /// A notification from the server.
    TurnStarted = "turn/started":
        ServerNotification(TurnNotification), in Notification;

    /// `turn/steer`: Adds input to the running turn.
    ///
    /// A request from the client. Capability: `threadManagement`. Releases: 0.6.1 and later.
    TurnSteer = "turn/steer":
        ClientRequest(TurnSteerParams) -> TurnSteerResult;
}
