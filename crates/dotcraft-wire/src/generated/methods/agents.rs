// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Agent profiles, subagents and teams.

methods! {
    /// `agent/profiles/builderDraft/read`: Reads the draft of the profile that a builder thread is
    /// working on.
    ///
    /// A request from the client. Capability: `agentProfileManagement`.
    AgentProfilesBuilderDraftRead = "agent/profiles/builderDraft/read":
        ClientRequest(AgentProfileBuilderDraftReadParams) -> AgentProfileBuilderDraftResult;

    /// `agent/profiles/builderDraft/update`: Replaces a builder thread's draft, without saving the
    /// profile.
    ///
    /// A request from the client. Capability: `agentProfileManagement`.
    AgentProfilesBuilderDraftUpdate = "agent/profiles/builderDraft/update":
        ClientRequest(AgentProfileBuilderDraftUpdateParams) -> AgentProfileBuilderDraftResult;

    /// `agent/profiles/export/plan`: Lists the skills and plugins that an export of a profile could
    /// include.
    ///
    /// A request from the client. Capability: `agentProfileManagement`. Releases: 0.8.3 and later.
    AgentProfilesExportPlan = "agent/profiles/export/plan":
        ClientRequest(AgentExportPlanParams) -> AgentExportPlanResult;

    /// `agent/profiles/export/read`: Downloads one chunk of a profile's export, a zip file.
    ///
    /// A request from the client. Capability: `agentProfileManagement`. Releases: 0.8.3 and later.
    AgentProfilesExportRead = "agent/profiles/export/read":
        ClientRequest(AgentExportReadParams) -> AgentExportReadResult;

    /// `agent/profiles/import/commit`: Creates a profile from an uploaded file, and installs the
    /// chosen skills and plugins.
    ///
    /// A request from the client. Capability: `agentProfileManagement`. Releases: 0.8.3 and later.
    AgentProfilesImportCommit = "agent/profiles/import/commit":
        ClientRequest(AgentImportCommitParams) -> AgentProfileUpsertResult;

    /// `agent/profiles/import/discard`: Throws an uploaded file away without importing it.
    ///
    /// A request from the client. Capability: `agentProfileManagement`. Releases: 0.8.3 and later.
    AgentProfilesImportDiscard = "agent/profiles/import/discard":
        ClientRequest(AgentImportDiscardParams) -> RpcEmpty;

    /// `agent/profiles/import/upload`: Uploads one chunk of a profile to import, and gives a
    /// preview after the last.
    ///
    /// A request from the client. Capability: `agentProfileManagement`. Releases: 0.8.3 and later.
    AgentProfilesImportUpload = "agent/profiles/import/upload":
        ClientRequest(AgentImportUploadParams) -> AgentImportUploadResult;

    /// `agent/profiles/list`: Lists the agent profiles of all sources, or of one.
    ///
    /// A request from the client. Capability: `agentProfileManagement`.
    AgentProfilesList = "agent/profiles/list":
        ClientRequest(AgentProfileListParams) -> AgentProfileListResult;

    /// `agent/profiles/read`: Reads an agent profile, with its Markdown and the thread settings
    /// that it stands for.
    ///
    /// A request from the client. Capability: `agentProfileManagement`.
    AgentProfilesRead = "agent/profiles/read":
        ClientRequest(AgentProfileReadParams) -> AgentProfileReadResult;

    /// `agent/profiles/refreshThread`: Gives a thread the current settings of its agent profile.
    ///
    /// A request from the client. Capability: `agentProfileManagement`.
    AgentProfilesRefreshThread = "agent/profiles/refreshThread":
        ClientRequest(AgentProfileRefreshThreadParams) -> AgentProfileRefreshThreadResult;

    /// `agent/profiles/remove`: Deletes an agent profile of the user or the workspace.
    ///
    /// A request from the client. Capability: `agentProfileManagement`.
    AgentProfilesRemove = "agent/profiles/remove":
        ClientRequest(AgentProfileRemoveParams) -> AgentProfileRemoveResult;

    /// `agent/profiles/upsert`: Saves an agent profile, replacing one of the same name and source.
    ///
    /// A request from the client. Capability: `agentProfileManagement`.
    AgentProfilesUpsert = "agent/profiles/upsert":
        ClientRequest(AgentProfileUpsertParams) -> AgentProfileUpsertResult;

    /// `agent/profiles/validate`: Checks the Markdown of an agent profile without saving it.
    ///
    /// A request from the client. Capability: `agentProfileManagement`.
    AgentProfilesValidate = "agent/profiles/validate":
        ClientRequest(AgentProfileValidateParams) -> AgentProfileValidateResult;

    /// `subagent/board/changed`: The message board that a thread shares with its subagents has a
    /// new post or channel.
    ///
    /// A notification from the server. Releases: 0.9.8 and later.
    SubagentBoardChanged = "subagent/board/changed":
        ServerNotification(SubAgentBoardChangedNotification);

    /// `subagent/board/topic/read`: Reads the posts of one topic on the subagents' message board.
    ///
    /// A request from the client. Capability: `subAgentSessions`. Releases: 0.9.8 and later.
    SubagentBoardTopicRead = "subagent/board/topic/read":
        ClientRequest(SubAgentBoardTopicReadParams) -> SubAgentBoardTopicReadResult;

    /// `subagent/board/topics/list`: Reads a page of the topics on the subagents' message board.
    ///
    /// A request from the client. Capability: `subAgentSessions`. Releases: 0.9.8 and later.
    SubagentBoardTopicsList = "subagent/board/topics/list":
        ClientRequest(SubAgentBoardTopicsListParams) -> SubAgentBoardTopicsListResult;

    /// `subagent/close`: Stops a subagent, and archives its thread and those below it.
    ///
    /// A request from the client. Capability: `subAgentSessions`.
    SubagentClose = "subagent/close":
        ClientRequest(SubAgentTargetParams) -> SubAgentControlResult;

    /// `subagent/followupTask`: Gives a subagent another task.
    ///
    /// A request from the client. Capability: `subAgentSessions`.
    SubagentFollowupTask = "subagent/followupTask":
        ClientRequest(SubAgentTargetMessageParams) -> SubAgentControlResult;

    /// `subagent/graph/changed`: A subagent was started, or its link to its parent changed.
    ///
    /// A notification from the server. Releases: 0.8.3 and later.
    SubagentGraphChanged = "subagent/graph/changed":
        ServerNotification(SubAgentGraphChangedNotification);

    /// `subagent/graphChanged`: A subagent was started, or its link to its parent changed, as in
    /// `subagent/graph/changed`.
    ///
    /// A notification from the server. Releases: 0.5.9 to 0.8.2.
    LegacySubagentGraphChanged = "subagent/graphChanged":
        ServerNotification(SubAgentGraphChangedNotification);

    /// `subagent/profiles/list`: Lists the profiles that subagents can be started with, and their
    /// common settings.
    ///
    /// A request from the client. Capability: `subAgentManagement`. Releases: 0.5.9 to 0.14.0.
    SubagentProfilesList = "subagent/profiles/list":
        ClientRequest(RpcEmpty) -> SubAgentProfileListResult;

    /// `subagent/profiles/remove`: Deletes a subagent profile, or the changes made to a built-in
    /// one.
    ///
    /// A request from the client. Capability: `subAgentManagement`. Releases: 0.5.9 to 0.14.0.
    SubagentProfilesRemove = "subagent/profiles/remove":
        ClientRequest(SubAgentProfileRemoveParams) -> SubAgentProfileRemoveResult;

    /// `subagent/profiles/setEnabled`: Turns a subagent profile on or off.
    ///
    /// A request from the client. Capability: `subAgentManagement`. Releases: 0.5.9 to 0.14.0.
    SubagentProfilesSetEnabled = "subagent/profiles/setEnabled":
        ClientRequest(SubAgentProfileSetEnabledParams) -> SubAgentProfileSetEnabledResult;

    /// `subagent/profiles/upsert`: Saves a subagent profile, or overrides a built-in one.
    ///
    /// A request from the client. Capability: `subAgentManagement`. Releases: 0.5.9 to 0.14.0.
    SubagentProfilesUpsert = "subagent/profiles/upsert":
        ClientRequest(SubAgentProfileUpsertParams) -> SubAgentProfileUpsertResult;

    /// `subagent/sendMessage`: Leaves a message for a subagent without starting a turn.
    ///
    /// A request from the client. Capability: `subAgentSessions`. Releases: 0.5.9 to 0.9.5.
    SubagentSendMessage = "subagent/sendMessage":
        ClientRequest(SubAgentTargetMessageParams) -> SubAgentControlResult;

    /// `subagent/settings/update`: Changes the given settings for all subagents, and keeps the
    /// others.
    ///
    /// A request from the client. Capability: `subAgentManagement`. Releases: 0.5.9 to 0.14.0.
    SubagentSettingsUpdate = "subagent/settings/update":
        ClientRequest(SubAgentSettingsUpdateParams) -> SubAgentSettingsUpdateResult;

    /// `teams/member/openThread`: Finds the thread in which a team member works on a mission or a
    /// task.
    ///
    /// A request from the client. Capability: `extensions.teams`. Releases: 0.5.9 to 0.6.1.
    TeamsMemberOpenThread = "teams/member/openThread":
        ClientRequest(TeamsMemberOpenThreadParams) -> TeamsMemberOpenThreadResult;

    /// `teams/mission/archive`: Archives a mission that is done or cancelled, with its threads.
    ///
    /// A request from the client. Capability: `extensions.teams`. Releases: 0.5.9 to 0.6.1.
    TeamsMissionArchive = "teams/mission/archive":
        ClientRequest(TeamsMissionArchiveParams) -> TeamsTeamViewResult;

    /// `teams/mission/cancel`: Cancels a mission and its unfinished tasks.
    ///
    /// A request from the client. Capability: `extensions.teams`. Releases: 0.5.9 to 0.6.1.
    TeamsMissionCancel = "teams/mission/cancel":
        ClientRequest(TeamsMissionCancelParams) -> TeamsTeamViewResult;

    /// `teams/mission/create`: Gives the team a new mission, which its leader begins to plan.
    ///
    /// A request from the client. Capability: `extensions.teams`. Releases: 0.5.9 to 0.6.1.
    TeamsMissionCreate = "teams/mission/create":
        ClientRequest(TeamsMissionCreateParams) -> TeamsMissionCreateResult;

    /// `teams/team/changed`: The team's state changed.
    ///
    /// A notification from the server. Capability: `extensions.teams`. Releases: 0.5.9 to 0.6.1.
    TeamsTeamChanged = "teams/team/changed":
        ServerNotification(TeamsTeamChangedNotification);

    /// `teams/team/view`: Reads the team's members, missions, tasks and messages.
    ///
    /// A request from the client. Capability: `extensions.teams`. Releases: 0.5.9 to 0.6.1.
    TeamsTeamView = "teams/team/view":
        ClientRequest(RpcEmpty) -> TeamsTeamViewResult;
}
