// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Interactive views: MCP apps, visualizations and generated interfaces.

methods! {
    /// `generativeUi/state/read`: Reads the saved state of all generated interfaces in a thread.
    ///
    /// A request from the client. Capability: `generativeUi`. Releases: 0.8.4 and later.
    GenerativeUiStateRead = "generativeUi/state/read":
        ClientRequest(GenerativeUiStateReadParams) -> GenerativeUiStateReadResult;

    /// `generativeUi/state/update`: Saves or removes the state of one generated interface, which
    /// the model never sees.
    ///
    /// A request from the client. Capability: `generativeUi`. Releases: 0.8.4 and later.
    GenerativeUiStateUpdate = "generativeUi/state/update":
        ClientRequest(GenerativeUiStateUpdateParams) -> RpcEmpty;

    /// `generativeUi/state/updated`: Another connection changed the state of a generated interface.
    ///
    /// A notification from the server. Capability: `generativeUi`. Releases: 0.8.4 and later.
    GenerativeUiStateUpdated = "generativeUi/state/updated":
        ServerNotification(GenerativeUiStateUpdatedNotification);

    /// `item/widget-state/set`: Saves or removes the state of a tool call's interactive view.
    ///
    /// A request from the client. Releases: 0.5.9 to 0.8.3.
    ItemWidgetStateSet = "item/widget-state/set":
        ClientRequest(ItemWidgetStateSetParams) -> ItemWidgetStateSetResult;

    /// `mcpApp/view/close`: Closes the view of an MCP app.
    ///
    /// A request from the client. Capability: `mcpApps`.
    McpAppViewClose = "mcpApp/view/close":
        ClientRequest(McpAppViewCloseParams) -> McpAppViewCloseResult;

    /// `mcpApp/view/message`: Sends text from an MCP app's view to its thread, as the input of a
    /// turn.
    ///
    /// A request from the client. Capability: `mcpApps`.
    McpAppViewMessage = "mcpApp/view/message":
        ClientRequest(McpAppViewMessageParams) -> McpAppViewMessageResult;

    /// `mcpApp/view/modelContext/update`: Sets what an MCP app's view tells the model with the next
    /// turn.
    ///
    /// A request from the client. Capability: `mcpApps`.
    McpAppViewModelContextUpdate = "mcpApp/view/modelContext/update":
        ClientRequest(McpAppViewModelContextUpdateParams) -> McpAppViewModelContextUpdateResult;

    /// `mcpApp/view/open`: Opens the interactive view of a finished MCP tool call, and gives its
    /// HTML.
    ///
    /// A request from the client. Capability: `mcpApps`.
    McpAppViewOpen = "mcpApp/view/open":
        ClientRequest(McpAppViewOpenParams) -> McpAppViewOpenResult;

    /// `mcpApp/view/openLink`: Checks a link that an MCP app wants opened, and gives the address
    /// for the client to open.
    ///
    /// A request from the client. Capability: `mcpApps`.
    McpAppViewOpenLink = "mcpApp/view/openLink":
        ClientRequest(McpAppViewOpenLinkParams) -> McpAppViewOpenLinkResult;

    /// `mcpApp/view/resource/read`: Reads a resource of the MCP server behind a view.
    ///
    /// A request from the client. Capability: `mcpApps`.
    McpAppViewResourceRead = "mcpApp/view/resource/read":
        ClientRequest(McpAppViewResourceReadParams) -> McpAppViewResourceReadResult;

    /// `mcpApp/view/status/updated`: The view of an MCP app can no longer be used.
    ///
    /// A notification from the server. Capability: `mcpApps`.
    McpAppViewStatusUpdated = "mcpApp/view/status/updated":
        ServerNotification(McpAppViewStatusUpdatedParams);

    /// `mcpApp/view/tool/call`: Calls an MCP tool for a view, without a turn.
    ///
    /// A request from the client. Capability: `mcpApps`.
    McpAppViewToolCall = "mcpApp/view/tool/call":
        ClientRequest(McpAppViewToolCallParams) -> McpAppToolResult;

    /// `mcpApp/view/tools/list`: Lists the MCP tools that a view may call.
    ///
    /// A request from the client. Capability: `mcpApps`.
    McpAppViewToolsList = "mcpApp/view/tools/list":
        ClientRequest(McpAppViewToolsListParams) -> McpAppViewToolsListResult;

    /// `visualization/view/close`: Closes the view of a visualization.
    ///
    /// A request from the client. Capability: `visualizations`.
    VisualizationViewClose = "visualization/view/close":
        ClientRequest(VisualizationViewCloseParams) -> VisualizationViewCloseResult;

    /// `visualization/view/message`: Sends text from a visualization to its thread, as the input of
    /// a turn.
    ///
    /// A request from the client. Capability: `visualizations`.
    VisualizationViewMessage = "visualization/view/message":
        ClientRequest(VisualizationViewMessageParams) -> VisualizationViewMessageResult;

    /// `visualization/view/open`: Opens a visualization that an agent message refers to, and gives
    /// its HTML.
    ///
    /// A request from the client. Capability: `visualizations`.
    VisualizationViewOpen = "visualization/view/open":
        ClientRequest(VisualizationViewOpenParams) -> VisualizationViewOpenResult;

    /// `visualization/view/widgetState/update`: Saves the state of a visualization's controls.
    ///
    /// A request from the client. Capability: `visualizations`. Releases: 0.8.4 and later.
    VisualizationViewWidgetStateUpdate = "visualization/view/widgetState/update":
        ClientRequest(VisualizationViewWidgetStateUpdateParams) -> RpcEmpty;

    /// `visualization/widgetState/updated`: Another connection saved the state of a visualization's
    /// controls.
    ///
    /// A notification from the server. Capability: `visualizations`. Releases: 0.8.4 and later.
    VisualizationWidgetStateUpdated = "visualization/widgetState/updated":
        ServerNotification(VisualizationWidgetStateUpdatedNotification);
}
