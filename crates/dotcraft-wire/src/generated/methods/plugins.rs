// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Plugins, marketplaces, skills and slash commands.

methods! {
    /// `command/execute`: Runs a slash command in a thread.
    ///
    /// A request from the client. Capability: `commandManagement`.
    CommandExecute = "command/execute":
        ClientRequest(CommandExecuteParams) -> CommandExecuteResult;

    /// `command/list`: Lists the slash commands.
    ///
    /// A request from the client. Capability: `commandManagement`.
    CommandList = "command/list":
        ClientRequest(CommandListParams) -> CommandListResult;

    /// `marketplace/add`: Adds a repository or a folder as a source of plugins, without installing
    /// any.
    ///
    /// A request from the client. Capability: `pluginMarketplaces`.
    MarketplaceAdd = "marketplace/add":
        ClientRequest(MarketplaceAddParams) -> MarketplaceAddResult;

    /// `marketplace/refresh`: Fetches one marketplace again, or all of them.
    ///
    /// A request from the client. Capability: `pluginMarketplaces`.
    MarketplaceRefresh = "marketplace/refresh":
        ClientRequest(MarketplaceRefreshParams) -> MarketplaceRefreshResult;

    /// `marketplace/remove`: Removes a marketplace, and keeps the plugins that were installed from
    /// it.
    ///
    /// A request from the client. Capability: `pluginMarketplaces`.
    MarketplaceRemove = "marketplace/remove":
        ClientRequest(MarketplaceRemoveParams) -> MarketplaceRemoveResult;

    /// `plugin/config/get`: Reads a plugin's settings and their schema.
    ///
    /// A request from the client. Capability: `pluginConfiguration`. Releases: 0.6.0 and later.
    PluginConfigGet = "plugin/config/get":
        ClientRequest(PluginConfigGetParams) -> PluginConfigSnapshot;

    /// `plugin/config/mutate`: Changes several of a plugin's settings, all or none.
    ///
    /// A request from the client. Capability: `pluginConfiguration`. Releases: 0.6.0 and later.
    PluginConfigMutate = "plugin/config/mutate":
        ClientRequest(PluginConfigMutateParams) -> PluginConfigSnapshot;

    /// `plugin/desktop/read`: Downloads one chunk of a plugin's module for the desktop app, a zip
    /// file.
    ///
    /// A request from the client. Capability: `desktopPluginArtifacts`. Releases: 0.7.4 and later.
    PluginDesktopRead = "plugin/desktop/read":
        ClientRequest(PluginDesktopReadParams) -> PluginDesktopReadResult;

    /// `plugin/install`: Installs a plugin from the catalog, without its dependencies and without
    /// trusting its code.
    ///
    /// A request from the client. Capability: `pluginManagement`.
    PluginInstall = "plugin/install":
        ClientRequest(PluginInstallParams) -> PluginOperationResult;

    /// `plugin/installLocal`: Installs a copy of a plugin from a folder on the server's machine.
    ///
    /// A request from the client. Capability: `pluginManagement`.
    PluginInstallLocal = "plugin/installLocal":
        ClientRequest(PluginInstallLocalParams) -> PluginOperationResult;

    /// `plugin/list`: Lists the plugins that are installed or can be.
    ///
    /// A request from the client. Capability: `pluginManagement`.
    PluginList = "plugin/list":
        ClientRequest(PluginListParams) -> PluginListResult;

    /// `plugin/remove`: Uninstalls a plugin and deletes its files.
    ///
    /// A request from the client. Capability: `pluginManagement`.
    PluginRemove = "plugin/remove":
        ClientRequest(PluginRemoveParams) -> PluginOperationResult;

    /// `plugin/setEnabled`: Turns an installed plugin on or off for the workspace.
    ///
    /// A request from the client. Capability: `pluginManagement`.
    PluginSetEnabled = "plugin/setEnabled":
        ClientRequest(PluginSetEnabledParams) -> PluginOperationResult;

    /// `plugin/setTrusted`: Allows or forbids a plugin's .NET code to run inside the server, with
    /// all of the server's rights.
    ///
    /// A request from the client. Capability: `pluginManagement`.
    PluginSetTrusted = "plugin/setTrusted":
        ClientRequest(PluginSetTrustedParams) -> PluginOperationResult;

    /// `plugin/skill/read`: Reads the Markdown of a plugin's skill, even if the plugin is not
    /// installed.
    ///
    /// A request from the client. Capability: `pluginManagement`. Releases: 0.6.6 and later.
    PluginSkillRead = "plugin/skill/read":
        ClientRequest(PluginSkillReadParams) -> PluginSkillReadResult;

    /// `plugin/snapshot/updated`: Plugins or marketplaces changed, so an earlier list is out of
    /// date.
    ///
    /// A notification from the server. Capability: `pluginManagement`.
    PluginSnapshotUpdated = "plugin/snapshot/updated":
        ServerNotification(PluginSnapshotUpdatedNotification);

    /// `plugin/view`: Reads one plugin's description and state.
    ///
    /// A request from the client. Capability: `pluginManagement`.
    PluginView = "plugin/view":
        ClientRequest(PluginViewParams) -> PluginViewResult;

    /// `skills/list`: Lists the skills, enabled or not.
    ///
    /// A request from the client. Capability: `skillsManagement`.
    SkillsList = "skills/list":
        ClientRequest(SkillsListParams) -> SkillsListResult;

    /// `skills/read`: Reads a skill's `SKILL.md` as it is stored, with its front matter.
    ///
    /// A request from the client. Capability: `skillsManagement`.
    SkillsRead = "skills/read":
        ClientRequest(SkillsReadParams) -> SkillsReadResult;

    /// `skills/restoreOriginal`: Goes back from the workspace's variant of a skill to the original.
    ///
    /// A request from the client. Capability: `skillVariants`. Releases: 0.5.9 to 0.9.4.
    SkillsRestoreOriginal = "skills/restoreOriginal":
        ClientRequest(SkillsRestoreOriginalParams) -> SkillsRestoreOriginalResult;

    /// `skills/setEnabled`: Turns a skill on or off, and leaves it installed.
    ///
    /// A request from the client. Capability: `skillsManagement`.
    SkillsSetEnabled = "skills/setEnabled":
        ClientRequest(SkillsSetEnabledParams) -> SkillsSetEnabledResult;

    /// `skills/uninstall`: Deletes a skill of the user or the workspace.
    ///
    /// A request from the client. Capability: `skillsManagement`.
    SkillsUninstall = "skills/uninstall":
        ClientRequest(SkillsUninstallParams) -> SkillsUninstallResult;

    /// `skills/view`: Reads a skill's instructions as the agent gets them.
    ///
    /// A request from the client. Capability: `skillsManagement`.
    SkillsView = "skills/view":
        ClientRequest(SkillsViewParams) -> SkillsViewResult;
}
