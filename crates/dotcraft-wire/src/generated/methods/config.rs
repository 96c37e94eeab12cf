// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Workspace settings, hooks, tools and imports from other agents.

methods! {
    /// `config/batchWrite`: Writes several settings to one configuration file, all or none.
    ///
    /// A request from the client. Capability: `workspaceConfigManagement`. Releases: 0.8.3 and
    /// later.
    ConfigBatchWrite = "config/batchWrite":
        ClientRequest(ConfigBatchWriteParams) -> ConfigWriteResult;

    /// `config/changed`: The configuration changed, or something kept with it, such as skills or
    /// plugins.
    ///
    /// A notification from the server. Capability: `configChange`. Releases: 0.8.3 and later.
    ConfigChanged = "config/changed":
        ServerNotification(ConfigChangedParams);

    /// `config/read`: Reads the configuration in effect, with secrets masked, and tells which file
    /// each value is from.
    ///
    /// A request from the client. Capability: `workspaceConfigManagement`. Releases: 0.8.3 and
    /// later.
    ConfigRead = "config/read":
        ClientRequest(ConfigReadParams) -> ConfigReadResult;

    /// `config/schema`: Describes the settings that exist, with their types and when a change takes
    /// effect.
    ///
    /// A request from the client. Capability: `workspaceConfigManagement`. Releases: 0.8.3 and
    /// later.
    ConfigSchema = "config/schema":
        ClientRequest(ConfigSchemaParams) -> ConfigSchemaResult;

    /// `config/value/write`: Writes or removes one setting in a configuration file.
    ///
    /// A request from the client. Capability: `workspaceConfigManagement`. Releases: 0.8.3 and
    /// later.
    ConfigValueWrite = "config/value/write":
        ClientRequest(ConfigValueWriteParams) -> ConfigWriteResult;

    /// `hooks/list`: Lists the hooks of the user, the workspace and the enabled plugins.
    ///
    /// A request from the client. Capability: `hooksManagement`.
    HooksList = "hooks/list":
        ClientRequest(HooksListParams) -> HooksListResult;

    /// `hooks/setState`: Enables, disables or trusts one hook for the user.
    ///
    /// A request from the client. Capability: `hooksManagement`.
    HooksSetState = "hooks/setState":
        ClientRequest(HooksSetStateParams) -> HooksSetStateResult;

    /// `hooks/trustPlugin`: Trusts all hooks of a plugin as they are now.
    ///
    /// A request from the client. Capability: `hooksManagement`.
    HooksTrustPlugin = "hooks/trustPlugin":
        ClientRequest(HooksTrustPluginParams) -> HooksTrustPluginResult;

    /// `import/completed`: An import from other agents ended.
    ///
    /// A notification from the server. Capability: `extensions.agentImport`. Releases: 0.7.8 and
    /// later.
    ImportCompleted = "import/completed":
        ServerNotification(ImportCompletedNotification);

    /// `import/detect`: Finds the settings and sessions of other coding agents that could be
    /// imported.
    ///
    /// A request from the client. Capability: `extensions.agentImport`. Releases: 0.7.8 and later.
    ImportDetect = "import/detect":
        ClientRequest(ImportDetectParams) -> ImportDetectResult;

    /// `import/history/list`: Lists recent imports, and what they have left for the user to do.
    ///
    /// A request from the client. Capability: `extensions.agentImport`. Releases: 0.7.8 and later.
    ImportHistoryList = "import/history/list":
        ClientRequest(RpcEmpty) -> ImportHistoryResult;

    /// `import/progress`: An import from another agent has come further.
    ///
    /// A notification from the server. Capability: `extensions.agentImport`. Releases: 0.7.8 and
    /// later.
    ImportProgress = "import/progress":
        ServerNotification(ImportProgressNotification);

    /// `import/run`: Starts importing chosen settings and sessions from other coding agents.
    ///
    /// A request from the client. Capability: `extensions.agentImport`. Releases: 0.7.8 and later.
    ImportRun = "import/run":
        ClientRequest(ImportRunParams) -> ImportRunResult;

    /// `import/sessions/completed`: An import of other agents' sessions ended.
    ///
    /// A notification from the server. Capability: `extensions.sessionImport`. Releases: 0.7.4 to
    /// 0.7.7.
    ImportSessionsCompleted = "import/sessions/completed":
        ServerNotification(ImportSessionsCompletedNotification);

    /// `import/sessions/detect`: Finds the sessions of other agents that can be imported.
    ///
    /// A request from the client. Capability: `extensions.sessionImport`. Releases: 0.7.4 to 0.7.7.
    ImportSessionsDetect = "import/sessions/detect":
        ClientRequest(ImportSessionsDetectParams) -> ImportSessionsDetectResult;

    /// `import/sessions/progress`: An import of other agents' sessions made progress.
    ///
    /// A notification from the server. Capability: `extensions.sessionImport`. Releases: 0.7.4 to
    /// 0.7.7.
    ImportSessionsProgress = "import/sessions/progress":
        ServerNotification(ImportSessionsProgressNotification);

    /// `import/sessions/run`: Starts importing sessions of other agents.
    ///
    /// A request from the client. Capability: `extensions.sessionImport`. Releases: 0.7.4 to 0.7.7.
    ImportSessionsRun = "import/sessions/run":
        ClientRequest(ImportSessionsRunParams) -> ImportSessionsRunResult;

    /// `import/settings/get`: Reads what is kept in sync with other coding agents.
    ///
    /// A request from the client. Capability: `extensions.agentImport`. Releases: 0.7.4 and later.
    ImportSettingsGet = "import/settings/get":
        ClientRequest(RpcEmpty) -> ImportSettingsResult;

    /// `import/settings/set`: Changes what is kept in sync with other coding agents.
    ///
    /// A request from the client. Capability: `extensions.agentImport`. Releases: 0.7.4 and later.
    ImportSettingsSet = "import/settings/set":
        ClientRequest(ImportSettingsSetParams) -> ImportSettingsResult;

    /// `tool/list`: Lists the tools that are built into the server.
    ///
    /// A request from the client. Capability: `toolCatalog`.
    ToolList = "tool/list":
        ClientRequest(ToolListParams) -> ToolListResult;

    /// `welcome/suggestions`: Suggests prompts with which to begin a new thread.
    ///
    /// A request from the client. Releases: 0.5.9 to 0.9.8.
    WelcomeSuggestions = "welcome/suggestions":
        ClientRequest(WelcomeSuggestionsParams) -> WelcomeSuggestionsResult;

    /// `workspace/config/schema`: Describes the settings that exist, as `config/schema` does.
    ///
    /// A request from the client. Capability: `workspaceConfigManagement`. Releases: 0.5.9 to
    /// 0.8.2.
    WorkspaceConfigSchema = "workspace/config/schema":
        ClientRequest(WorkspaceConfigSchemaParams) -> WorkspaceConfigSchemaResult;

    /// `workspace/config/update`: Changes the given settings of the workspace, and keeps the
    /// others.
    ///
    /// A request from the client. Capability: `workspaceConfigManagement`. Releases: 0.5.9 to
    /// 0.8.2.
    WorkspaceConfigUpdate = "workspace/config/update":
        ClientRequest(WorkspaceConfigUpdateParams) -> WorkspaceConfigUpdateResult;

    /// `workspace/configChanged`: The configuration changed, as in `config/changed`.
    ///
    /// A notification from the server. Capability: `configChange`. Releases: 0.5.9 to 0.8.2.
    WorkspaceConfigChanged = "workspace/configChanged":
        ServerNotification(WorkspaceConfigChangedParams);
}
