// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Background tasks that plugins contribute.

methods! {
    /// `backgroundTask/changed`: A thread's background work changed. List its tasks again.
    ///
    /// A notification from the server. Capability: `backgroundTasks`. Releases: 0.16.2 and later.
    BackgroundTaskChanged = "backgroundTask/changed":
        ServerNotification(BackgroundTaskChangedNotification);

    /// `backgroundTask/list`: Lists the background tasks that plugins run for a thread.
    ///
    /// A request from the client. Capability: `backgroundTasks`. Releases: 0.16.2 and later.
    BackgroundTaskList = "backgroundTask/list":
        ClientRequest(BackgroundTaskListParams) -> BackgroundTaskListResult;

    /// `backgroundTask/stop`: Stops a plugin's background task. The result can still be `stopping`.
    ///
    /// A request from the client. Capability: `backgroundTasks`. Releases: 0.16.2 and later.
    BackgroundTaskStop = "backgroundTask/stop":
        ClientRequest(BackgroundTaskStopParams) -> BackgroundTaskStopResult;
}
