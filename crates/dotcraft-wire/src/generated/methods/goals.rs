// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Goals that a thread works towards over many turns.

methods! {
    /// `thread/goal/clear`: Removes a thread's goal.
    ///
    /// A request from the client. Capability: `threadGoals`.
    ThreadGoalClear = "thread/goal/clear":
        ClientRequest(ThreadGoalClearParams) -> ThreadGoalClearResult;

    /// `thread/goal/cleared`: A thread's goal was removed.
    ///
    /// A notification from the server. Capability: `threadManagement`.
    ThreadGoalCleared = "thread/goal/cleared":
        ServerNotification(ThreadGoalClearedNotification);

    /// `thread/goal/get`: Reads a thread's goal, if it has one.
    ///
    /// A request from the client. Capability: `threadGoals`.
    ThreadGoalGet = "thread/goal/get":
        ClientRequest(ThreadGoalGetParams) -> ThreadGoalGetResult;

    /// `thread/goal/set`: Gives a thread a goal, or changes the one that it has.
    ///
    /// A request from the client. Capability: `threadGoals`.
    ThreadGoalSet = "thread/goal/set":
        ClientRequest(ThreadGoalSetParams) -> ThreadGoalSetResult;

    /// `thread/goal/updated`: A thread's goal changed, or what it has cost.
    ///
    /// A notification from the server. Capability: `threadManagement`.
    ThreadGoalUpdated = "thread/goal/updated":
        ServerNotification(ThreadGoalUpdatedNotification);
}
