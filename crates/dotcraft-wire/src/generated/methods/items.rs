// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Items and their deltas.

methods! {
    /// `item/agentMessage/delta`: More text of an agent message has arrived.
    ///
    /// A notification from the server.
    ItemAgentMessageDelta = "item/agentMessage/delta":
        ServerNotification(ItemDeltaNotification), in Notification;

    /// `item/approval/resolved`: An approval was decided, by any client or by the server. The item
    /// is the `approvalResponse`.
    ///
    /// A notification from the server.
    ItemApprovalResolved = "item/approval/resolved":
        ServerNotification(ItemNotification), in Notification;

    /// `item/commandExecution/outputDelta`: A running command has written more output.
    ///
    /// A notification from the server.
    ItemCommandExecutionOutputDelta = "item/commandExecution/outputDelta":
        ServerNotification(ItemDeltaNotification), in Notification;

    /// `item/commandExecution/terminalInteraction`: Input was written to a running command.
    ///
    /// A notification from the server. Capability: `commandExecutionStreaming`. Releases: 0.8.7 and
    /// later.
    ItemCommandExecutionTerminalInteraction = "item/commandExecution/terminalInteraction":
        ServerNotification(TerminalInteractionNotification), in Notification;

    /// `item/completed`: An item is final. Its payload replaces whatever the deltas added up to.
    ///
    /// A notification from the server.
    ItemCompleted = "item/completed":
        ServerNotification(ItemNotification), in Notification;

    /// `item/reasoning/delta`: More text of the model's reasoning has arrived.
    ///
    /// A notification from the server.
    ItemReasoningDelta = "item/reasoning/delta":
        ServerNotification(ItemDeltaNotification), in Notification;

    /// `item/started`: An item was added to a turn.
    ///
    /// A notification from the server.
    ItemStarted = "item/started":
        ServerNotification(ItemNotification), in Notification;

    /// `item/tool/requestUserInput/resolved`: Questions for the user were settled. The item is the
    /// `userInputResponse`.
    ///
    /// A notification from the server.
    ItemToolRequestUserInputResolved = "item/tool/requestUserInput/resolved":
        ServerNotification(ItemNotification), in Notification;

    /// `item/toolCall/argumentsDelta`: A fragment of a tool call's JSON arguments has arrived, for
    /// a preview.
    ///
    /// A notification from the server.
    ItemToolCallArgumentsDelta = "item/toolCall/argumentsDelta":
        ServerNotification(ItemDeltaNotification), in Notification;

    /// `item/toolExecution/progress`: A running tool reports how far it has come.
    ///
    /// A notification from the server. Capability: `toolExecutionLifecycle`. Releases: 0.6.5 and
    /// later.
    ItemToolExecutionProgress = "item/toolExecution/progress":
        ServerNotification(ToolExecutionProgressNotification), in Notification;

    /// `item/usage/delta`: The agent used more tokens.
    ///
    /// A notification from the server.
    ItemUsageDelta = "item/usage/delta":
        ServerNotification(UsageDeltaNotification), in Notification;
}
