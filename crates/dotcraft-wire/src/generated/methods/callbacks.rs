// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Approvals, questions and client tools.

methods! {
    /// `item/approval/request`: Asks whether a tool may go ahead. The turn waits for the answer.
    ///
    /// A request from the server. Capability: `approvalSupport`.
    ItemApprovalRequest = "item/approval/request":
        ServerRequest(ApprovalRequestParams) -> ApprovalResponseResult;

    /// `item/resource/read`: Asks the client for a user interface resource of one of its tools.
    ///
    /// A request from the server.
    ItemResourceRead = "item/resource/read":
        ServerRequest(UiResourceReadParams) -> UiResourceReadResult;

    /// `item/tool/call`: Calls a tool that the client has declared.
    ///
    /// A request from the server.
    ItemToolCall = "item/tool/call":
        ServerRequest(DynamicToolCallParams) -> DynamicToolCallResult;

    /// `item/tool/requestUserInput`: Puts the agent's questions to the user.
    ///
    /// A request from the server. Capability: `requestUserInputSupport`.
    ItemToolRequestUserInput = "item/tool/requestUserInput":
        ServerRequest(UserInputRequestParams) -> UserInputResponseResult;

    /// `serverRequest/resolved`: An MCP server's request for input no longer needs an answer.
    ///
    /// A notification from the server. Releases: 0.11.0 and later.
    ServerRequestResolved = "serverRequest/resolved":
        ServerNotification(ServerRequestResolvedNotification), in Notification;
}
