// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! The methods by topic. Each page opens with an example.
//!
//! The examples import all of `dotcraft_wire`. Their `client` is a `dotcraft_client::Client`,
//! and `thread_id` is the id of one of its threads.

/// The handshake.
///
/// Every connection begins with a handshake, in which the client and the server say who they are
/// and what they can do. The capabilities then hold until the connection closes. `dotcraft-client` does
/// the handshake when it connects.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// let info = ClientInfo::builder().name("my-app").version("1.0.0").build();
/// let capabilities = ClientCapabilities::new().with_approval_support(true);
/// let params = InitializeParams::new(info).with_capabilities(capabilities);
///
/// fn can_fork(answer: &InitializeResult) -> bool {
///     answer.capabilities.thread_fork()
/// }
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "core")]
pub mod handshake {
    #[doc(inline)]
    pub use crate::methods::{Initialize, Initialized};
}

/// Items and their deltas.
///
/// An item is one thing that happens in a turn: a message, a tool call, a command or an error. Each
/// item starts, may grow by deltas, and completes with its final payload.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// fn show(text: &mut String, notification: &Notification) {
///     match notification {
///         Notification::ItemAgentMessageDelta(delta) => text.push_str(delta.text()),
///         // The final payload replaces what the deltas added up to.
///         Notification::ItemCompleted(completed) => {
///             if let Some(message) = completed.item.agent_message() {
///                 text.clone_from(&message.text);
///             }
///         }
///         _ => {}
///     }
/// }
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "core")]
pub mod items {
    #[doc(inline)]
    pub use crate::methods::{
        ItemAgentMessageDelta, ItemApprovalResolved, ItemCommandExecutionOutputDelta,
        ItemCommandExecutionTerminalInteraction, ItemCompleted, ItemReasoningDelta, ItemStarted,
        ItemToolCallArgumentsDelta, ItemToolExecutionProgress, ItemToolRequestUserInputResolved,
        ItemUsageDelta,
    };
}

/// Turns, their queue and their progress.
///
/// A turn is one input to the agent and all the work that follows from it. A thread runs one turn
/// at a time, and further input can join that turn or wait in the thread's queue.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// let input = [InputPart::new(InputKind::Text).with_text("Run the tests.")];
/// let started = client.call::<methods::TurnStart>(TurnStartParams::new(input, &thread_id)).await?;
///
/// // Stop it early. `turn/cancelled` then says that it has ended.
/// let params = TurnInterruptParams::builder().thread_id(&thread_id).turn_id(started.turn.id);
/// client.call::<methods::TurnInterrupt>(params.build()).await?;
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "core")]
pub mod turns {
    #[doc(inline)]
    pub use crate::methods::{
        PlanUpdated, SubagentProgress, SystemEvent, SystemJobResult, TurnCancelled, TurnCompleted,
        TurnDiffUpdated, TurnEnqueue, TurnFailed, TurnInterrupt, TurnNotify, TurnQueueRemove,
        TurnQueueReorder, TurnQueueStart, TurnQueueUpdate, TurnStart, TurnStartOrEnqueue,
        TurnStarted, TurnSteer,
    };
}

/// Approvals, questions and client tools.
///
/// The server sends requests of its own when it needs the client: to approve an action, to put
/// questions to the user, or to run one of the client's tools. The client answers each with a
/// result.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// fn answer(request: &ApprovalRequestParams) -> ApprovalResponseResult {
///     ApprovalResponseResult::new(match (&request.approval_type, request.operation.as_str()) {
///         (ApprovalType::File, "read" | "list") => ApprovalDecision::Accept,
///         _ => ApprovalDecision::Decline,
///     })
/// }
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "core")]
pub mod callbacks {
    #[doc(inline)]
    pub use crate::methods::{
        ItemApprovalRequest, ItemResourceRead, ItemToolCall, ItemToolRequestUserInput,
        ServerRequestResolved,
    };
}

/// Threads and their history.
///
/// A thread is a conversation with the agent, together with its settings. The server stores it, so
/// a client can list it, resume it later and read its history in pages.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// let identity = SessionIdentity::builder().channel_name("sdk").user_id("me").build();
/// let params = ThreadStartParams::new(identity.clone()).with_display_name("Release notes");
/// client.call::<methods::ThreadStart>(params).await?;
///
/// let page = client.call::<methods::ThreadList>(ThreadListParams::new(identity)).await?;
/// for thread in &page.data {
///     println!("{}: {}", thread.id, thread.display_name());
/// }
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "core")]
pub mod threads {
    #[doc(inline)]
    pub use crate::methods::{
        SubagentChildrenList, ThreadArchive, ThreadArchived, ThreadCompactStart,
        ThreadConfigUpdate, ThreadContextUsageRead, ThreadDelete, ThreadDeleted, ThreadFork,
        ThreadImageRead, ThreadItemsList, ThreadItemsRead, ThreadLifecycleChanged, ThreadList,
        ThreadMaintenanceInterrupt, ThreadMemoryConsolidateStart, ThreadModeSet, ThreadPause,
        ThreadQueueUpdated, ThreadRead, ThreadRename, ThreadRenamed, ThreadResume, ThreadResumed,
        ThreadRollback, ThreadRolledBack, ThreadRuntimeChanged, ThreadSettingsUpdated, ThreadStart,
        ThreadStarted, ThreadStatusChanged, ThreadSubscribe, ThreadTokenUsageUpdated,
        ThreadTurnsList, ThreadUnarchive, ThreadUnarchived, ThreadUnsubscribe, ThreadUpdated,
    };
}

/// The model catalog.
///
/// The models that a provider offers, with the reasoning efforts and speeds of each. Use the list
/// to offer only choices that work.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// let list = client.call::<methods::ModelList>(ModelListParams::new()).await?;
/// if !list.success() {
///     eprintln!("The provider did not answer: {}", list.error_message());
/// }
/// for model in list.models() {
///     println!("{}", model.id());
/// }
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "core")]
pub mod models {
    #[doc(inline)]
    pub use crate::methods::ModelList;
}

/// The MCP runtime.
///
/// The MCP servers that DotCraft is connected to, and what they offer. A client can see their
/// state, read their resources, call their tools and sign in to them.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// let params = McpServerStatusListParams::new().with_thread_id(&thread_id);
/// for server in client.call::<methods::McpServerStatusList>(params).await?.data() {
///     println!("{}: {:?}", server.name(), server.startup_state);
/// }
///
/// let params = McpServerToolCallParams::builder().thread_id(&thread_id).server("docs").tool("index");
/// let result = client.call::<methods::McpServerToolCall>(params.build()).await?;
/// println!("Failed: {}", result.is_error());
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "core")]
pub mod mcp_runtime {
    #[doc(inline)]
    pub use crate::methods::{
        ConfigMcpServerReload, McpServerElicitationRequest, McpServerOauthLogin,
        McpServerOauthLoginCompleted, McpServerResourceRead, McpServerStartupStatusUpdated,
        McpServerStatusList, McpServerToolCall,
    };
}

/// Goals that a thread works towards over many turns.
///
/// A goal is an objective that a thread works towards over many turns. The server counts the tokens
/// and time that it takes, and can hold it to a budget.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// let params = ThreadGoalSetParams::new(&thread_id)
///     .with_objective("Make the tests pass.")
///     .with_token_budget(200_000);
/// client.call::<methods::ThreadGoalSet>(params).await?;
///
/// let read = client.call::<methods::ThreadGoalGet>(ThreadGoalGetParams::new(&thread_id)).await?;
/// if let Some(goal) = read.goal {
///     println!("{} after {} tokens", goal.status, goal.tokens_used);
/// }
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "goals")]
pub mod goals {
    #[doc(inline)]
    pub use crate::methods::{
        ThreadGoalClear, ThreadGoalCleared, ThreadGoalGet, ThreadGoalSet, ThreadGoalUpdated,
    };
}

/// Search, timelines, read marks and recovery of threads.
///
/// Ways to find things in stored threads, and to keep track of what has been read. A thread can
/// also be exported as a snapshot and restored from it.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// let found = client.call::<methods::ThreadSearch>(ThreadSearchParams::new("timeout")).await?;
/// for hit in &found.data {
///     println!("{}: {}", hit.thread.display_name(), hit.snippet);
/// }
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "history")]
pub mod history {
    #[doc(inline)]
    pub use crate::methods::{
        ThreadReadStateChanged, ThreadReadStateUpdate, ThreadRecoveryExport, ThreadRecoveryRestore,
        ThreadSearch, ThreadSearchOccurrences, ThreadTimelineList,
    };
}

/// Git worktrees and reviews, Perforce and commit messages.
///
/// A thread can work in a Git worktree of its own, so that its changes stay apart from the user's
/// checkout. This domain also has the workspace's Perforce settings and changelists, and
/// suggestions for commit messages.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// let params = WorktreeStatusParams::new(&thread_id);
/// let worktree = client.call::<methods::WorktreeStatus>(params).await?;
/// if worktree.status.is_some_and(|status| status.has_uncommitted_changes()) {
///     let params = WorkspaceCommitMessageSuggestParams::new(&thread_id, ["src/lib.rs".to_owned()]);
///     let suggestion = client.call::<methods::WorkspaceCommitMessageSuggest>(params).await?;
///     println!("{:?}", suggestion.message);
/// }
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "source-control")]
pub mod source_control {
    #[doc(inline)]
    pub use crate::methods::{
        SourceControlChangelistCreate, SourceControlChangelistList, SourceControlChangelistPrepare,
        SourceControlGet, SourceControlReviewChanged, SourceControlReviewDiff,
        SourceControlReviewSummary, SourceControlReviewUnwatch, SourceControlReviewWatch,
        SourceControlTest, SourceControlThreadTargetGet, SourceControlThreadTargetUpdate,
        SourceControlUpdate, ThreadWorktreeHandoff, ThreadWorktreeHandoffProgress,
        WorkspaceCommitMessageSuggest, WorktreeCancelCreate, WorktreeCreateAndFork,
        WorktreeCreateAndStart, WorktreeCreateProgress, WorktreeList, WorktreeRemove,
        WorktreeRestore, WorktreeRunSetup, WorktreeSetEnvironment, WorktreeSetupOutput,
        WorktreeStatus,
    };
}

/// Model providers and signing in to them.
///
/// A provider is a configured source of models, such as an account with OpenAI or Anthropic. These
/// methods list and test providers, and sign in to them. A server without `provider/create` takes
/// new providers through `config/value/write`.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// let list = client.call::<methods::ProviderList>(ProviderListParams::new()).await?;
/// for provider in list.providers() {
///     let params = ProviderTestParams::new().with_provider_id(provider.id());
///     let test = client.call::<methods::ProviderTest>(params).await?;
///     if !test.success() {
///         println!("{}: {}", provider.display_name(), test.error_message());
///     }
/// }
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "providers")]
pub mod providers {
    #[doc(inline)]
    pub use crate::methods::{
        AuthOpenaiAuthorizeUrl, AuthOpenaiLogin, AuthOpenaiLogout, AuthOpenaiStatus,
        AuthOpenaiUsage, AuthOpenaiUsageChanged, AuthOpenaiUsageUpdated, ProviderAuthCancel,
        ProviderAuthInput, ProviderAuthLogin, ProviderAuthLogout, ProviderAuthState,
        ProviderAuthStatus, ProviderAuthUpdated, ProviderAuthUsage, ProviderAuthUsageUpdated,
        ProviderBackendList, ProviderCreate, ProviderDelete, ProviderList, ProviderRoutingList,
        ProviderTest, ProviderUpdate,
    };
}

/// Workspace settings, hooks, tools and imports from other agents.
///
/// The server's settings come from the user's file and the workspace's, which overrides it. These
/// methods read and change them, and manage hooks and imports from other coding agents.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// let params = ConfigValueWriteParams::builder()
///     .key_path("Memory.Enabled")
///     .value(false)
///     .merge_strategy(ConfigMergeStrategy::Replace)
///     .build();
/// let written = client.call::<methods::ConfigValueWrite>(params).await?;
/// if written.status == ConfigWriteStatus::OkOverridden {
///     println!("Saved in {}, but another file overrides it.", written.file_path);
/// }
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "config")]
pub mod config {
    #[doc(inline)]
    pub use crate::methods::{
        ConfigBatchWrite, ConfigChanged, ConfigRead, ConfigSchema, ConfigValueWrite, HooksList,
        HooksSetState, HooksTrustPlugin, ImportCompleted, ImportDetect, ImportHistoryList,
        ImportProgress, ImportRun, ImportSessionsCompleted, ImportSessionsDetect,
        ImportSessionsProgress, ImportSessionsRun, ImportSettingsGet, ImportSettingsSet, ToolList,
        WelcomeSuggestions, WorkspaceConfigChanged, WorkspaceConfigSchema, WorkspaceConfigUpdate,
    };
}

/// Adding, testing and removing MCP servers.
///
/// The MCP servers in the user's and the workspace's configuration. Use these methods to add, try
/// and remove servers, and the MCP runtime to work with those that are running.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// let enabled = true;
/// let server = McpServerConfig::new("docs", enabled).with_command("docs-mcp");
/// let test = client.call::<methods::McpTest>(McpTestParams::new(server.clone())).await?;
/// if test.success() {
///     let params = McpUpsertParams::new(server).with_scope(McpConfigScope::Workspace);
///     client.call::<methods::McpUpsert>(params).await?;
/// }
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "mcp-config")]
pub mod mcp_config {
    #[doc(inline)]
    pub use crate::methods::{McpGet, McpList, McpRemove, McpTest, McpUpsert};
}

/// Plugins, marketplaces, skills and slash commands.
///
/// A skill is a set of instructions that the agent loads when a task calls for it. A plugin bundles
/// skills with tools, hooks and apps, and comes from a marketplace or a directory. Slash commands are
/// listed and run here too.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// let list = client.call::<methods::SkillsList>(SkillsListParams::new()).await?;
/// for skill in list.skills().iter().filter(|skill| !skill.enabled()) {
///     let params = SkillsSetEnabledParams::new(skill.name(), true);
///     client.call::<methods::SkillsSetEnabled>(params).await?;
/// }
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "plugins")]
pub mod plugins {
    #[doc(inline)]
    pub use crate::methods::{
        CommandExecute, CommandList, MarketplaceAdd, MarketplaceRefresh, MarketplaceRemove,
        PluginConfigGet, PluginConfigMutate, PluginDesktopRead, PluginInstall, PluginInstallLocal,
        PluginList, PluginRemove, PluginSetEnabled, PluginSetTrusted, PluginSkillRead,
        PluginSnapshotUpdated, PluginView, SkillsList, SkillsRead, SkillsRestoreOriginal,
        SkillsSetEnabled, SkillsUninstall, SkillsView,
    };
}

/// Agent profiles, subagents and teams.
///
/// An agent profile is a named set of instructions, tools and model settings to start threads with.
/// A subagent is a thread that another thread has started for a part of its work. These methods
/// manage both, and teams of agents on servers that have them.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// let list = client.call::<methods::AgentProfilesList>(AgentProfileListParams::new()).await?;
/// for profile in list.profiles().iter().filter(|profile| profile.valid()) {
///     println!("{}: {}", profile.id(), profile.description());
/// }
///
/// let params = SubAgentChildrenListParams::new(&thread_id);
/// let children = client.call::<methods::SubagentChildrenList>(params).await?;
/// println!("The thread has {} subagents.", children.data().len());
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "agents")]
pub mod agents {
    #[doc(inline)]
    pub use crate::methods::{
        AgentProfilesBuilderDraftRead, AgentProfilesBuilderDraftUpdate, AgentProfilesExportPlan,
        AgentProfilesExportRead, AgentProfilesImportCommit, AgentProfilesImportDiscard,
        AgentProfilesImportUpload, AgentProfilesList, AgentProfilesRead,
        AgentProfilesRefreshThread, AgentProfilesRemove, AgentProfilesUpsert,
        AgentProfilesValidate, LegacySubagentGraphChanged, SubagentBoardChanged,
        SubagentBoardTopicRead, SubagentBoardTopicsList, SubagentClose, SubagentFollowupTask,
        SubagentGraphChanged, SubagentProfilesList, SubagentProfilesRemove,
        SubagentProfilesSetEnabled, SubagentProfilesUpsert, SubagentSendMessage,
        SubagentSettingsUpdate, TeamsMemberOpenThread, TeamsMissionArchive, TeamsMissionCancel,
        TeamsMissionCreate, TeamsTeamChanged, TeamsTeamView,
    };
}

/// Automations, scheduled jobs and workflows.
///
/// An automation is a prompt that the agent runs on a schedule, with nobody watching. A workflow is
/// a script that directs several agents; the model starts it, and a client can follow, pause and
/// resume it.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// let hourly = AutomationSchedule::new(ScheduleKind::Every).with_every_ms(3_600_000);
/// let input = AutomationInput::builder()
///     .name("Triage")
///     .prompt("Label the new issues.")
///     .schedule(hourly)
///     .status(AutomationStatus::Active)
///     .execution_mode(AutomationExecutionMode::Independent)
///     .approval_policy(AutomationApprovalPolicy::WorkspaceScope)
///     .build();
/// let created = client.call::<methods::AutomationCreate>(AutomationCreateParams::new(input)).await?;
///
/// // Try it now.
/// let params = AutomationIdParams::new(created.automation.id);
/// let started = client.call::<methods::AutomationRun>(params).await?;
/// println!("The run is {}.", started.run.status);
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "automations")]
pub mod automations {
    #[doc(inline)]
    pub use crate::methods::{
        AutomationCreate, AutomationDelete, AutomationList, AutomationPresetsList, AutomationRead,
        AutomationRun, AutomationRunUpdated, AutomationRunsList, AutomationRunsRead,
        AutomationTaskCreate, AutomationTaskDelete, AutomationTaskDiscardWorktree,
        AutomationTaskList, AutomationTaskRead, AutomationTaskRun, AutomationTaskUpdateBinding,
        AutomationTaskUpdated, AutomationTemplateDelete, AutomationTemplateList,
        AutomationTemplateSave, AutomationUpdate, AutomationUpdated, CronEnable, CronList,
        CronRemove, CronRun, CronStateChanged, HeartbeatTrigger, WorkflowRunList, WorkflowRunPause,
        WorkflowRunRead, WorkflowRunResume, WorkflowRunStop, WorkflowRunUpdated,
    };
}

/// Background tasks that plugins contribute.
///
/// Shell commands, sub-agents and workflows are not listed here. They have their own methods.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// let params = BackgroundTaskListParams::new(thread_id);
/// for task in client.call::<methods::BackgroundTaskList>(params).await?.tasks {
///     println!("{}: {}", task.label, task.status);
/// }
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "background-tasks")]
pub mod background_tasks {
    #[doc(inline)]
    pub use crate::methods::{BackgroundTaskChanged, BackgroundTaskList, BackgroundTaskStop};
}

/// External apps and their bindings to threads.
///
/// An external app first connects to the workspace, and is then bound to single threads, which get
/// its tools. A chat on a messaging platform can be bound to a thread in a similar way. Some
/// methods are for the user's client, and others for the app or the channel adapter.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// let list = client.call::<methods::AppList>(AppListParams::new()).await?;
/// for app in list.apps() {
///     if app.connection_state == Some(AppConnectionState::Connected) {
///         let params = ThreadAppBindingEnableParams::builder().thread_id(&thread_id).app_id(app.app_id());
///         let binding = client.call::<methods::ThreadAppBindingsEnable>(params.build()).await?;
///         println!("{}: {:?}", app.display_name(), binding.state);
///     }
/// }
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "apps")]
pub mod apps {
    #[doc(inline)]
    pub use crate::methods::{
        AppBindingActivate, AppBindingRebind, AppBindingRequestGet, AppBindingRequested,
        AppBindingsList, AppChannelBindingAccept, AppChannelBindingRebind,
        AppChannelBindingRequestGet, AppChannelBindingResolve, AppConnectionAuthenticate,
        AppConnectionChanged, AppConnectionConnect, AppConnectionRefresh, AppConnectionRequestGet,
        AppConnectionRevoke, AppConnectionStart, AppConnectionStatus, AppList, AppListUpdated,
        AppSocialBindingAccept, AppSocialBindingRebind, AppSocialBindingRequestGet,
        AppSocialBindingResolve, AppSurfacePublish, AppSurfaceResolve, AppThreadInputEnqueue,
        AppView, ThreadAppBindingsChanged, ThreadAppBindingsConfirmCapabilities,
        ThreadAppBindingsEnable, ThreadAppBindingsList, ThreadAppBindingsRevoke,
        ThreadChannelBindingsRequestCreate, ThreadSocialBindingsRequestCreate,
    };
}

/// Chat channels and their adapters.
///
/// A channel connects the agent to a chat platform, such as Telegram, through an adapter. These
/// methods show and manage channels, and the `ext/channel/*` requests are those that an adapter
/// answers.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// let status = client.call::<methods::ChannelStatus>(RpcEmpty::new()).await?;
/// for channel in status.channels() {
///     if channel.runtime_state == Some(ChannelState::Failed) {
///         let params = ChannelLogsParams::new(channel.name()).with_tail(50);
///         let logs = client.call::<methods::ChannelLogs>(params).await?;
///         println!("{}", logs.lines.join("\n"));
///     }
/// }
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "channels")]
pub mod channels {
    #[doc(inline)]
    pub use crate::methods::{
        ChannelConfigOptionAvailability, ChannelList, ChannelLogs, ChannelSetEnabled,
        ChannelSetupRead, ChannelStatus, ExtChannelConfigOptionAvailability, ExtChannelHeartbeat,
        ExtChannelHistory, ExtChannelSend, ExtChannelToolCall,
        ExternalChannelConfigOptionAvailability, ExternalChannelGet, ExternalChannelList,
        ExternalChannelLogs, ExternalChannelRemove, ExternalChannelUpsert,
    };
}

/// Files, terminals and programs on the host of the server, the client or a remote tool.
///
/// Access to the server's machine for a client that runs elsewhere: its files, its programs and the
/// agent's terminals. File and program requests act with the rights of the server's user, and ask
/// for no approval. This domain also routes a thread's tools to a paired machine, and has the
/// requests that an editor answers.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// let params = CommandExecParams::new(["git", "status"].map(String::from)).with_cwd("/work/app");
/// let output = client.call::<methods::CommandExec>(params).await?;
/// println!("{} (exit code {})", output.stdout, output.exit_code);
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "host")]
pub mod host {
    #[doc(inline)]
    pub use crate::methods::{
        AcpFsReadTextFile, AcpFsWriteTextFile, AcpTerminalWaitForExit, CommandExec,
        ExtAcpFsReadTextFile, ExtAcpFsWriteTextFile, ExtAcpTerminalCreate, ExtAcpTerminalGetOutput,
        ExtAcpTerminalKill, ExtAcpTerminalOutput, ExtAcpTerminalRelease, ExtAcpTerminalWaitForExit,
        ExtNodeReplCancel, ExtNodeReplEvaluate, ExtNodeReplRequestApproval, ExtNodeReplTurnEnded,
        FsChanged, FsCopy, FsCreateDirectory, FsGetMetadata, FsReadDirectory, FsReadFile, FsRemove,
        FsUnwatch, FsWatch, FsWriteFile, RemoteToolHostConnect, RemoteToolHostDisconnect,
        RemoteToolHostList, RemoteToolHostRouteChanged, TerminalBackgrounded, TerminalClean,
        TerminalCleaned, TerminalCompleted, TerminalList, TerminalOutputDelta, TerminalRead,
        TerminalStalled, TerminalStarted, TerminalStop, TerminalWrite,
    };
}

/// Long-term memory and its consolidation.
///
/// The agent keeps long-term memory in files. From time to time a background run, called a dream,
/// consolidates them, and its result can be reviewed before it is used.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// let list = client.call::<methods::DreamsList>(DreamsListParams::new()).await?;
/// for run in list.runs() {
///     if run.review_status == Some(DreamReviewStatus::Pending) {
///         let dream = client.call::<methods::DreamsGet>(DreamsRunIdParams::new(run.id())).await?;
///         println!("{} would change {} files.", run.id(), dream.files().len());
///     }
/// }
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "memory")]
pub mod memory {
    #[doc(inline)]
    pub use crate::methods::{
        DreamsApply, DreamsArchive, DreamsCancel, DreamsCreate, DreamsDiscard, DreamsGet,
        DreamsList, DreamsRun, DreamsStatus, MemoryListStores, MemoryReset,
    };
}

/// Interactive views: MCP apps, visualizations and generated interfaces.
///
/// Some results come with an interactive view: an MCP app, a visualization or a generated
/// interface. The client shows the view, and passes its messages and state to the server. It has to
/// declare each kind in the handshake.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// let params = McpAppViewOpenParams::builder()
///     .thread_id(&thread_id)
///     .turn_id("turn_001")
///     .item_id("item_003")
///     .build();
/// let view = client.call::<methods::McpAppViewOpen>(params).await?;
/// // Show `view.resource` until the user closes it.
/// let params = McpAppViewCloseParams::new(view.view_handle());
/// client.call::<methods::McpAppViewClose>(params).await?;
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "ui")]
pub mod ui {
    #[doc(inline)]
    pub use crate::methods::{
        GenerativeUiStateRead, GenerativeUiStateUpdate, GenerativeUiStateUpdated,
        ItemWidgetStateSet, McpAppViewClose, McpAppViewMessage, McpAppViewModelContextUpdate,
        McpAppViewOpen, McpAppViewOpenLink, McpAppViewResourceRead, McpAppViewStatusUpdated,
        McpAppViewToolCall, McpAppViewToolsList, VisualizationViewClose, VisualizationViewMessage,
        VisualizationViewOpen, VisualizationViewWidgetStateUpdate, VisualizationWidgetStateUpdated,
    };
}

/// Speech to text.
///
/// Transcribe a complete recording in one request, or stream audio and receive the text as it changes.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// # let wav_base64 = String::new();
/// let params = TranscriptionCreateParams::builder()
///     .data(wav_base64)
///     .mime_type("audio/wav")
///     .provider_id("openai")
///     .build();
/// println!("{}", client.call::<methods::TranscriptionCreate>(params).await?.text);
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "transcription")]
pub mod transcription {
    #[doc(inline)]
    pub use crate::methods::{
        TranscriptionCreate, TranscriptionStreamAppend, TranscriptionStreamCancel,
        TranscriptionStreamFinish, TranscriptionStreamStart, TranscriptionStreamStopRequested,
        TranscriptionStreamUpdated,
    };
}

/// Usage statistics.
///
/// Statistics on tokens, cost and tool calls, in total, by day and by thread. Ranges are whole days
/// in the client's time zone.
///
/// ```rust
/// # use dotcraft_wire::*;
/// # struct Client;
/// # impl Client {
/// #     async fn call<M: ClientRequest>(&self, _: M::Params) -> Result<M::Result, ServerError> {
/// #         std::future::pending().await
/// #     }
/// # }
/// # async fn example(client: Client, thread_id: ThreadId) -> Result<(), ServerError> {
/// let params = UsageHistoryParams::new(UsageMetric::Tokens).with_group_by(UsageDimension::Model);
/// for day in client.call::<methods::UsageHistory>(params).await?.days() {
///     println!("{:?}: {:?}", day.date, day.total);
/// }
/// # Ok(())
/// # }
/// ```
#[cfg(feature = "usage")]
pub mod usage {
    #[doc(inline)]
    pub use crate::methods::{
        ProfileInsights, UsageHistory, UsageSummary, UsageThread, UsageThreads, UsageTimeseries,
    };
}
