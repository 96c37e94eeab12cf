// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Adding, testing and removing MCP servers.

methods! {
    /// `mcp/get`: Reads the configuration of an MCP server.
    ///
    /// A request from the client. Capability: `mcpManagement`.
    McpGet = "mcp/get":
        ClientRequest(McpGetParams) -> McpGetResult;

    /// `mcp/list`: Lists the configured MCP servers, including those of plugins.
    ///
    /// A request from the client. Capability: `mcpManagement`.
    McpList = "mcp/list":
        ClientRequest(RpcEmpty) -> McpListResult;

    /// `mcp/remove`: Takes an MCP server out of the configuration.
    ///
    /// A request from the client. Capability: `mcpManagement`.
    McpRemove = "mcp/remove":
        ClientRequest(McpRemoveParams) -> McpRemoveResult;

    /// `mcp/test`: Tries to connect to an MCP server without saving its configuration.
    ///
    /// A request from the client. Capability: `mcpStatus`.
    McpTest = "mcp/test":
        ClientRequest(McpTestParams) -> McpTestResult;

    /// `mcp/upsert`: Adds an MCP server to the configuration, or replaces the one of that name.
    ///
    /// A request from the client. Capability: `mcpManagement`.
    McpUpsert = "mcp/upsert":
        ClientRequest(McpUpsertParams) -> McpUpsertResult;
}
