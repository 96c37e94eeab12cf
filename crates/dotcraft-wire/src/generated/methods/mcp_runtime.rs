// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! The MCP runtime.

methods! {
    /// `config/mcpServer/reload`: Reads the MCP configuration again. The response does not mean
    /// that the servers are ready.
    ///
    /// A request from the client. Capability: `mcpRuntime`.
    ConfigMcpServerReload = "config/mcpServer/reload":
        ClientRequest(RpcEmpty) -> McpServerReloadResult;

    /// `mcpServer/elicitation/request`: Passes on an MCP server's request for input from the user.
    ///
    /// A request from the server. Capability: `mcpElicitation`.
    McpServerElicitationRequest = "mcpServer/elicitation/request":
        ServerRequest(McpServerElicitationRequestParams) -> McpServerElicitationResponse;

    /// `mcpServer/oauth/login`: Begins signing in to an MCP server, and gives the page for the user
    /// to open.
    ///
    /// A request from the client. Capability: `mcpRuntime`.
    McpServerOauthLogin = "mcpServer/oauth/login":
        ClientRequest(McpServerOAuthLoginParams) -> McpServerOAuthLoginResult;

    /// `mcpServer/oauthLogin/completed`: A sign-in ended. Only the connection that began it is
    /// told.
    ///
    /// A notification from the server. Capability: `mcpRuntime`.
    McpServerOauthLoginCompleted = "mcpServer/oauthLogin/completed":
        ServerNotification(McpServerOAuthLoginCompletedNotification), in Notification;

    /// `mcpServer/resource/read`: Reads a resource of an MCP server.
    ///
    /// A request from the client. Capability: `mcpRuntime`.
    McpServerResourceRead = "mcpServer/resource/read":
        ClientRequest(McpServerResourceReadParams) -> McpServerResourceReadResult;

    /// `mcpServer/startupStatus/updated`: An MCP server is starting, ready or has failed.
    ///
    /// A notification from the server. Capability: `mcpRuntime`.
    McpServerStartupStatusUpdated = "mcpServer/startupStatus/updated":
        ServerNotification(McpServerStartupStatusUpdatedNotification), in Notification;

    /// `mcpServer/tool/call`: Calls an MCP tool under a thread's policies, without a turn.
    ///
    /// A request from the client. Capability: `mcpRuntime`.
    McpServerToolCall = "mcpServer/tool/call":
        ClientRequest(McpServerToolCallParams) -> McpServerToolCallResult;

    /// `mcpServerStatus/list`: Reads a page of MCP servers, with their state and tools.
    ///
    /// A request from the client. Capability: `mcpRuntime`.
    McpServerStatusList = "mcpServerStatus/list":
        ClientRequest(McpServerStatusListParams) -> McpServerStatusListResult;
}
