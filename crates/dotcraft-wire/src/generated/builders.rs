// Generated from schema/ by `cargo xtask codegen`. Do not edit.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::*;

#[cfg(feature = "agents")]
builder! { AgentExportPackageBuilder for AgentExportPackage {
    bytes: i64,
    display_name: String,
    dotnet: bool,
    kind: AgentPackageKind,
    name: String,
    reasons: Vec<String>,
} }

#[cfg(feature = "agents")]
builder! { AgentExportPlanParamsBuilder for AgentExportPlanParams {
    id: String,
    source: AgentProfileSource,
} }

#[cfg(feature = "agents")]
builder! { AgentExportReadParamsBuilder for AgentExportReadParams {
    id: String,
    offset: i64,
    packages: Vec<AgentPackageRef>,
    source: AgentProfileSource,
} }

#[cfg(feature = "agents")]
builder! { AgentImportCommitParamsBuilder for AgentImportCommitParams {
    import_id: String,
    name: String,
    packages: Vec<AgentPackageRef>,
    source: AgentProfileSource,
} }

#[cfg(feature = "agents")]
builder! { AgentImportPackageBuilder for AgentImportPackage {
    display_name: String,
    dotnet: bool,
    kind: AgentPackageKind,
    name: String,
    state: AgentPackageState,
} }

#[cfg(feature = "agents")]
builder! { AgentImportPreviewBuilder for AgentImportPreview {
    import_id: String,
    kind: String,
    name: String,
    name_taken: bool,
    packages: Vec<AgentImportPackage>,
    problems: Vec<String>,
    unresolved: AgentImportUnresolved,
} }

#[cfg(feature = "agents")]
builder! { AgentImportUnresolvedBuilder for AgentImportUnresolved {
    mcp_servers: Vec<String>,
    plugins: Vec<String>,
    skills: Vec<String>,
} }

#[cfg(feature = "agents")]
builder! { AgentImportUploadParamsBuilder for AgentImportUploadParams {
    data_base64: String,
    file_name: String,
    offset: i64,
    total_bytes: i64,
} }

#[cfg(feature = "agents")]
builder! { AgentPackageRefBuilder for AgentPackageRef {
    kind: AgentPackageKind,
    name: String,
} }

#[cfg(feature = "agents")]
builder! { AgentProfileBuilderDraftUpdateParamsBuilder for AgentProfileBuilderDraftUpdateParams {
    thread_id: ThreadId,
    raw_content: String,
} }

#[cfg(feature = "agents")]
builder! { AgentProfileRemoveParamsBuilder for AgentProfileRemoveParams {
    id: String,
    source: AgentProfileSource,
} }

#[cfg(feature = "agents")]
builder! { AgentProfileUpsertParamsBuilder for AgentProfileUpsertParams {
    id: String,
    source: AgentProfileSource,
    raw_content: String,
} }

#[cfg(feature = "apps")]
builder! { AppBindingActivateParamsBuilder for AppBindingActivateParams {
    binding_request_id: String,
    endpoint: String,
    bearer: String,
} }

#[cfg(feature = "apps")]
builder! { AppBindingRebindParamsBuilder for AppBindingRebindParams {
    binding_id: String,
    endpoint: String,
    bearer: String,
    authority_revision: i64,
} }

#[cfg(feature = "apps")]
builder! { AppChannelBindingResolveParamsBuilder for AppChannelBindingResolveParams {
    channel_name: String,
    conversation_kind: String,
    conversation_id: String,
} }

#[cfg(feature = "apps")]
builder! { AppConnectionAuthenticateParamsBuilder for AppConnectionAuthenticateParams {
    app_id: String,
    credential: String,
} }

#[cfg(feature = "apps")]
builder! { AppConnectionConnectParamsBuilder for AppConnectionConnectParams {
    connection_request_id: String,
    request_token: String,
} }

#[cfg(feature = "apps")]
builder! { AppConnectionRequestGetParamsBuilder for AppConnectionRequestGetParams {
    connection_request_id: String,
    request_token: String,
} }

#[cfg(feature = "apps")]
builder! { AppSocialBindingResolveParamsBuilder for AppSocialBindingResolveParams {
    channel_name: String,
    conversation_kind: String,
    conversation_id: String,
} }

#[cfg(feature = "apps")]
builder! { AppSurfacePublishParamsBuilder for AppSurfacePublishParams {
    surface_id: String,
    endpoint: String,
    bearer: String,
} }

#[cfg(feature = "apps")]
builder! { AppSurfaceResolveParamsBuilder for AppSurfaceResolveParams {
    app_id: String,
    surface_id: String,
} }

#[cfg(feature = "core")]
builder! { ApprovalRequestParamsBuilder for ApprovalRequestParams {
    approval_type: ApprovalType,
    item_id: ItemId,
    operation: String,
    request_id: String,
    scope_key: String,
    target: String,
    thread_id: ThreadId,
    turn_id: TurnId,
} }

#[cfg(feature = "core")]
builder! { ApprovalRequestPayloadBuilder for ApprovalRequestPayload {
    approval_type: ApprovalType,
    operation: String,
    reason: String,
    request_id: String,
    scope_key: String,
    target: String,
} }

#[cfg(feature = "core")]
builder! { ApprovalResponsePayloadBuilder for ApprovalResponsePayload {
    approved: bool,
    decision: ApprovalDecision,
    request_id: String,
} }

#[cfg(feature = "automations")]
builder! { AutomationDefinitionBuilder for AutomationDefinition {
    approval_policy: AutomationApprovalPolicy,
    created_at: Timestamp,
    execution_mode: AutomationExecutionMode,
    id: String,
    name: String,
    notification_policy: AutomationNotificationPolicy,
    prompt: String,
    schedule: AutomationSchedule,
    status: AutomationStatus,
    updated_at: Timestamp,
    version: i64,
    workspace_mode: AutomationWorkspaceMode,
} }

#[cfg(feature = "automations")]
builder! { AutomationInputBuilder for AutomationInput {
    approval_policy: AutomationApprovalPolicy,
    execution_mode: AutomationExecutionMode,
    name: String,
    prompt: String,
    schedule: AutomationSchedule,
    status: AutomationStatus,
} }

#[cfg(feature = "automations")]
builder! { AutomationOriginBuilder for AutomationOrigin {
    channel: String,
    user_id: String,
} }

#[cfg(feature = "automations")]
builder! { AutomationPresetBuilder for AutomationPreset {
    id: String,
    name: String,
    prompt: String,
} }

#[cfg(feature = "automations")]
builder! { AutomationRunBuilder for AutomationRun {
    automation_id: String,
    created_at: Timestamp,
    definition_version: i64,
    delivery_status: AutomationDeliveryStatus,
    id: String,
    status: AutomationRunStatus,
} }

#[cfg(feature = "automations")]
builder! { AutomationTemplateSaveParamsBuilder for AutomationTemplateSaveParams {
    title: String,
    workflow_markdown: String,
} }

#[cfg(feature = "background-tasks")]
builder! { BackgroundTaskStopParamsBuilder for BackgroundTaskStopParams {
    task_id: String,
    thread_id: ThreadId,
} }

#[cfg(feature = "background-tasks")]
builder! { BackgroundTaskSummaryBuilder for BackgroundTaskSummary {
    display_name: String,
    kind: String,
    label: String,
    owner_thread_id: ThreadId,
    status: BackgroundTaskStatus,
    task_id: String,
} }

#[cfg(feature = "core")]
builder! { ChannelChatBuilder for ChannelChat {
    kind: ChatKind,
    membership: ChatMembership,
} }

#[cfg(feature = "channels")]
builder! { ChannelConfigOptionAvailabilityParamsBuilder for ChannelConfigOptionAvailabilityParams {
    key: String,
    name: String,
} }

#[cfg(feature = "channels")]
builder! { ChannelConfigOptionAvailabilityResultBuilder for ChannelConfigOptionAvailabilityResult {
    available: Option<Vec<String>>,
    key: String,
    name: String,
} }

#[cfg(feature = "channels")]
builder! { ChannelSetEnabledParamsBuilder for ChannelSetEnabledParams {
    enabled: bool,
    name: String,
    plugin_id: String,
} }

#[cfg(feature = "channels")]
builder! { ChannelSetupArtifactBuilder for ChannelSetupArtifact {
    data: String,
    mime_type: String,
    revision: String,
} }

#[cfg(feature = "core")]
builder! { ChannelTargetBuilder for ChannelTarget {
    channel_name: String,
    conversation_kind: String,
    conversation_id: String,
    delivery_target: String,
} }

#[cfg(feature = "core")]
builder! { ChannelToolApprovalDescriptorBuilder for ChannelToolApprovalDescriptor {
    kind: ToolApprovalKind,
    target_argument: String,
} }

#[cfg(feature = "core")]
builder! { ChannelToolDescriptorBuilder for ChannelToolDescriptor {
    description: String,
    input_schema: Value,
    name: String,
    requires_chat_context: bool,
} }

#[cfg(feature = "core")]
builder! { ClientInfoBuilder for ClientInfo {
    name: String,
    version: String,
} }

#[cfg(feature = "host")]
builder! { CommandExecResultBuilder for CommandExecResult {
    exit_code: i64,
    stderr: String,
    stdout: String,
} }

#[cfg(feature = "plugins")]
builder! { CommandExecuteParamsBuilder for CommandExecuteParams {
    thread_id: ThreadId,
    command: String,
} }

#[cfg(feature = "core")]
builder! { CommandExecutionPayloadBuilder for CommandExecutionPayload {
    aggregated_output: String,
    command: String,
    source: CommandSource,
    status: ToolStatus,
    working_directory: String,
} }

#[cfg(feature = "config")]
builder! { ConfigEditBuilder for ConfigEdit {
    key_path: String,
    merge_strategy: ConfigMergeStrategy,
    value: Value,
} }

#[cfg(feature = "config")]
builder! { ConfigLayerBuilder for ConfigLayer {
    config: Value,
    name: ConfigLayerName,
    version: String,
} }

#[cfg(feature = "config")]
builder! { ConfigLayerNameBuilder for ConfigLayerName {
    file: String,
    kind: ConfigLayerKind,
} }

#[cfg(feature = "config")]
builder! { ConfigOverriddenMetadataBuilder for ConfigOverriddenMetadata {
    effective_value: Value,
    message: String,
    overriding_layer: ConfigLayerMetadata,
} }

#[cfg(feature = "config")]
builder! { ConfigReadResultBuilder for ConfigReadResult {
    config: Value,
    origins: BTreeMap<String, ConfigLayerMetadata>,
} }

#[cfg(feature = "config")]
builder! { ConfigSchemaFieldBuilder for ConfigSchemaField {
    key: String,
    kind: String,
} }

#[cfg(feature = "config")]
builder! { ConfigValueWriteParamsBuilder for ConfigValueWriteParams {
    key_path: String,
    merge_strategy: ConfigMergeStrategy,
    value: Value,
} }

#[cfg(feature = "config")]
builder! { ConfigWriteResultBuilder for ConfigWriteResult {
    file_path: String,
    status: ConfigWriteStatus,
    version: String,
} }

#[cfg(feature = "core")]
builder! { ContextHandoffEndpointBuilder for ContextHandoffEndpoint {
    model: String,
    provider_id: String,
} }

#[cfg(feature = "core")]
builder! { ContextImageBuilder for ContextImage {
    file_name: String,
    mime_type: String,
    temp_path: String,
} }

#[cfg(feature = "core")]
builder! { DynamicToolCallParamsBuilder for DynamicToolCallParams {
    arguments: Value,
    call_id: String,
    thread_id: ThreadId,
    tool: String,
    turn_id: TurnId,
} }

#[cfg(feature = "core")]
builder! { DynamicToolCallPayloadBuilder for DynamicToolCallPayload {
    call_id: String,
    provider_flat_name: String,
    status: ToolStatus,
    tool_name: String,
} }

#[cfg(feature = "core")]
builder! { DynamicWorkflowCapabilitiesBuilder for DynamicWorkflowCapabilities {
    list: bool,
    notifications: bool,
    pause: bool,
    read: bool,
    resume: bool,
    stop: bool,
    version: i64,
} }

#[cfg(feature = "core")]
builder! { ErrorPayloadBuilder for ErrorPayload {
    code: String,
    fatal: bool,
    message: String,
} }

#[cfg(feature = "channels")]
builder! { ExternalChannelConfigOptionAvailabilityParamsBuilder for ExternalChannelConfigOptionAvailabilityParams {
    name: String,
    key: String,
} }

#[cfg(feature = "channels")]
builder! { ExternalChannelConfigOptionAvailabilityResultBuilder for ExternalChannelConfigOptionAvailabilityResult {
    available: Option<Vec<String>>,
    key: String,
    name: String,
} }

#[cfg(feature = "host")]
builder! { FsCopyParamsBuilder for FsCopyParams {
    destination_path: String,
    source_path: String,
} }

#[cfg(feature = "host")]
builder! { FsGetMetadataResultBuilder for FsGetMetadataResult {
    created_at_ms: i64,
    is_directory: bool,
    is_file: bool,
    is_symlink: bool,
    modified_at_ms: i64,
} }

#[cfg(feature = "host")]
builder! { FsReadDirectoryEntryBuilder for FsReadDirectoryEntry {
    file_name: String,
    is_directory: bool,
    is_file: bool,
} }

#[cfg(feature = "host")]
builder! { FsWatchParamsBuilder for FsWatchParams {
    path: String,
    watch_id: String,
} }

#[cfg(feature = "host")]
builder! { FsWriteFileParamsBuilder for FsWriteFileParams {
    data_base64: String,
    path: String,
} }

#[cfg(feature = "ui")]
builder! { GenerativeUiBlockStateBuilder for GenerativeUiBlockState {
    block_index: i64,
    item_id: ItemId,
    state: Value,
    turn_id: TurnId,
} }

#[cfg(feature = "ui")]
builder! { GenerativeUiStateUpdateParamsBuilder for GenerativeUiStateUpdateParams {
    block_index: i64,
    item_id: ItemId,
    thread_id: ThreadId,
    turn_id: TurnId,
} }

#[cfg(feature = "ui")]
builder! { GenerativeUiStateUpdatedNotificationBuilder for GenerativeUiStateUpdatedNotification {
    block_index: i64,
    item_id: ItemId,
    state: Value,
    thread_id: ThreadId,
    turn_id: TurnId,
} }

#[cfg(feature = "core")]
builder! { ImageGenerationPayloadBuilder for ImageGenerationPayload {
    call_id: String,
    media_type: String,
    status: ToolStatus,
} }

#[cfg(feature = "config")]
builder! { ImportCandidateBuilder for ImportCandidate {
    category: String,
    cwd: String,
    fallback_text: String,
    fingerprint: String,
    reason: String,
    scope: ImportScope,
    source: ImportSource,
    source_id: String,
    source_path: String,
    state: ImportCandidateState,
    target_path: String,
    title: String,
    turn_count: i64,
    updated_at: Timestamp,
} }

#[cfg(feature = "config")]
builder! { ImportCompletedNotificationBuilder for ImportCompletedNotification {
    completed_at: Timestamp,
    import_id: String,
    outcomes: Vec<ImportOutcome>,
    started_at: Timestamp,
    trigger: ImportTrigger,
} }

#[cfg(feature = "config")]
builder! { ImportItemReferenceBuilder for ImportItemReference {
    fingerprint: String,
    source: ImportSource,
    source_id: String,
} }

#[cfg(feature = "config")]
builder! { ImportOutcomeBuilder for ImportOutcome {
    category: String,
    scope: ImportScope,
    source: ImportSource,
    source_id: String,
    status: ImportStatus,
    target_path: String,
} }

#[cfg(feature = "config")]
builder! { ImportProgressNotificationBuilder for ImportProgressNotification {
    completed: i64,
    import_id: String,
    source: ImportSource,
    total: i64,
} }

#[cfg(feature = "config")]
builder! { ImportSelectionBuilder for ImportSelection {
    all: bool,
    sessions: bool,
    user: Vec<ImportCategory>,
    workspace: Vec<ImportCategory>,
} }

#[cfg(feature = "config")]
builder! { ImportSessionCandidateBuilder for ImportSessionCandidate {
    cwd: String,
    source: ImportSource,
    source_id: String,
    source_path: String,
    state: ImportCandidateState,
    title: String,
    turn_count: i64,
    updated_at: Timestamp,
} }

#[cfg(feature = "config")]
builder! { ImportSessionOutcomeBuilder for ImportSessionOutcome {
    source: ImportSource,
    source_id: String,
    status: ImportStatus,
} }

#[cfg(feature = "config")]
builder! { ImportSessionsCompletedNotificationBuilder for ImportSessionsCompletedNotification {
    completed_at: Timestamp,
    import_id: String,
    outcomes: Vec<ImportSessionOutcome>,
    started_at: Timestamp,
    trigger: ImportTrigger,
} }

#[cfg(feature = "config")]
builder! { ImportSessionsProgressNotificationBuilder for ImportSessionsProgressNotification {
    completed: i64,
    import_id: String,
    source: ImportSource,
    total: i64,
} }

#[cfg(feature = "config")]
builder! { ImportSettingsBuilder for ImportSettings {
    sources: Vec<ImportSource>,
    sync_enabled: bool,
    sync_interval_minutes: i64,
    workspace_opt_out: bool,
} }

#[cfg(feature = "core")]
builder! { InputContextBuilder for InputContext {
    id: String,
    kind: InputContextKind,
} }

#[cfg(feature = "core")]
builder! { ItemDeltaNotificationBuilder for ItemDeltaNotification {
    delta: String,
    thread_id: ThreadId,
} }

#[cfg(feature = "ui")]
builder! { ItemWidgetStateSetParamsBuilder for ItemWidgetStateSetParams {
    thread_id: ThreadId,
    call_id: String,
} }

#[cfg(feature = "ui")]
builder! { McpAppMessageContentBuilder for McpAppMessageContent {
    kind: McpAppContentKind,
    text: String,
} }

#[cfg(feature = "ui")]
builder! { McpAppViewMessageParamsBuilder for McpAppViewMessageParams {
    view_handle: String,
    role: McpAppMessageRole,
    content: McpAppMessageContent,
} }

#[cfg(feature = "ui")]
builder! { McpAppViewOpenLinkParamsBuilder for McpAppViewOpenLinkParams {
    view_handle: String,
    url: String,
} }

#[cfg(feature = "ui")]
builder! { McpAppViewOpenParamsBuilder for McpAppViewOpenParams {
    thread_id: ThreadId,
    turn_id: TurnId,
    item_id: ItemId,
} }

#[cfg(feature = "ui")]
builder! { McpAppViewResourceReadParamsBuilder for McpAppViewResourceReadParams {
    view_handle: String,
    uri: String,
} }

#[cfg(feature = "ui")]
builder! { McpAppViewToolCallParamsBuilder for McpAppViewToolCallParams {
    view_handle: String,
    tool: String,
} }

#[cfg(feature = "core")]
builder! { McpServerResourceReadParamsBuilder for McpServerResourceReadParams {
    server: String,
    uri: String,
} }

#[cfg(feature = "core")]
builder! { McpServerToolCallParamsBuilder for McpServerToolCallParams {
    thread_id: ThreadId,
    server: String,
    tool: String,
} }

#[cfg(feature = "core")]
builder! { McpToolCallPayloadBuilder for McpToolCallPayload {
    call_id: String,
    origin: McpOriginKind,
    provider_flat_name: String,
    server: String,
    source_tool_id: String,
    status: ToolStatus,
    tool_name: String,
} }

#[cfg(feature = "host")]
builder! { NodeReplRequestApprovalParamsBuilder for NodeReplRequestApprovalParams {
    thread_id: ThreadId,
    evaluation_id: String,
    approval_type: ApprovalType,
    operation: String,
    target: String,
} }

#[cfg(feature = "plugins")]
builder! { PluginChannelCapabilitySummaryBuilder for PluginChannelCapabilitySummary {
    capability_set_may_vary_by_environment: bool,
    has_channel_tools: bool,
    requires_interactive_setup: bool,
} }

#[cfg(feature = "plugins")]
builder! { PluginChannelInfoBuilder for PluginChannelInfo {
    capability_summary: PluginChannelCapabilitySummary,
    channel_contract_version: String,
    channel_name: String,
    config_descriptors: Vec<Value>,
    config_groups: Vec<Value>,
    display_name: String,
    min_host_version: String,
    module_id: String,
    package_name: String,
    requires_interactive_setup: bool,
    supported_channel_protocol_versions: Vec<String>,
    supported_transports: Vec<String>,
    variant: String,
} }

#[cfg(feature = "plugins")]
builder! { PluginConfigFieldBuilder for PluginConfigField {
    key: String,
    kind: String,
} }

#[cfg(feature = "plugins")]
builder! { PluginConfigMutateParamsBuilder for PluginConfigMutateParams {
    id: String,
    operations: Vec<PluginConfigMutationOperation>,
    scope: PluginConfigScope,
} }

#[cfg(feature = "plugins")]
builder! { PluginConfigMutationOperationBuilder for PluginConfigMutationOperation {
    key: String,
    op: PluginConfigOp,
} }

#[cfg(feature = "plugins")]
builder! { PluginConfigSnapshotBuilder for PluginConfigSnapshot {
    personal: Value,
    schema: PluginConfigSchema,
    value: Value,
    workspace: Value,
    writable_scopes: Vec<PluginConfigScope>,
} }

#[cfg(feature = "plugins")]
builder! { PluginDesktopReadParamsBuilder for PluginDesktopReadParams {
    id: String,
    offset: i64,
    revision: String,
} }

#[cfg(feature = "plugins")]
builder! { PluginSkillReadParamsBuilder for PluginSkillReadParams {
    id: String,
    name: String,
} }

#[cfg(feature = "plugins")]
builder! { PluginSkillReadResultBuilder for PluginSkillReadResult {
    content: String,
    id: String,
    name: String,
} }

#[cfg(feature = "providers")]
builder! { ProviderAuthChoiceBuilder for ProviderAuthChoice {
    id: String,
    label: String,
} }

#[cfg(feature = "providers")]
builder! { ProviderAuthInputParamsBuilder for ProviderAuthInputParams {
    login_id: String,
    prompt_id: String,
    value: String,
} }

#[cfg(feature = "providers")]
builder! { ProviderAuthLoginStateBuilder for ProviderAuthLoginState {
    login_id: String,
    provider_id: String,
    revision: i64,
    status: ProviderLoginStatus,
} }

#[cfg(feature = "providers")]
builder! { ProviderAuthPromptBuilder for ProviderAuthPrompt {
    kind: ProviderPromptKind,
    message: String,
} }

#[cfg(feature = "providers")]
builder! { ProviderAuthUsageBalanceBuilder for ProviderAuthUsageBalance {
    currency: String,
    granted: String,
    topped_up: String,
    total: String,
} }

#[cfg(feature = "providers")]
builder! { ProviderAuthUsageCreditsBuilder for ProviderAuthUsageCredits {
    has_credits: bool,
    unlimited: bool,
} }

#[cfg(feature = "providers")]
builder! { ProviderAuthUsageWindowBuilder for ProviderAuthUsageWindow {
    reset_at: Timestamp,
    used_percent: i64,
    window_seconds: i64,
} }

#[cfg(feature = "providers")]
builder! { ProviderAuthenticationMethodInfoBuilder for ProviderAuthenticationMethodInfo {
    display_name: String,
    id: String,
    kind: ProviderAuthKind,
} }

#[cfg(feature = "providers")]
builder! { ProviderBackendInfoBuilder for ProviderBackendInfo {
    authentication_methods: Vec<ProviderAuthenticationMethodInfo>,
    default_protocol: ProviderProtocol,
    display_name: String,
    id: String,
    protocols: Vec<ProviderProtocol>,
} }

#[cfg(feature = "providers")]
builder! { ProviderCreateParamsBuilder for ProviderCreateParams {
    id: String,
    protocol: ProviderProtocol,
} }

#[cfg(feature = "providers")]
builder! { ProviderRoutingInfoBuilder for ProviderRoutingInfo {
    display_name: String,
    id: String,
} }

#[cfg(feature = "core")]
builder! { QueuedTurnInputBuilder for QueuedTurnInput {
    created_at: Timestamp,
    display_text: String,
    id: String,
    materialized_input_parts: Vec<InputPart>,
    native_input_parts: Vec<InputPart>,
    status: QueuedInputStatus,
    thread_id: ThreadId,
} }

#[cfg(feature = "host")]
builder! { RemoteToolEnvironmentInfoBuilder for RemoteToolEnvironmentInfo {
    host_name: String,
    operating_system: String,
    user_name: String,
    workspace_path: String,
} }

#[cfg(feature = "host")]
builder! { RemoteToolHostConnectParamsBuilder for RemoteToolHostConnectParams {
    host_id: String,
    thread_id: ThreadId,
    workspace_id: String,
} }

#[cfg(feature = "host")]
builder! { RemoteToolHostConnectResultBuilder for RemoteToolHostConnectResult {
    matched_tools: Vec<String>,
    route: RemoteToolRouteInfo,
    unavailable_tools: Vec<String>,
} }

#[cfg(feature = "host")]
builder! { RemoteToolHostInfoBuilder for RemoteToolHostInfo {
    display_name: String,
    host_id: String,
    online: bool,
    workspaces: Vec<RemoteToolHostWorkspaceInfo>,
} }

#[cfg(feature = "host")]
builder! { RemoteToolHostRouteChangedNotificationBuilder for RemoteToolHostRouteChangedNotification {
    reason: SystemNoticeReason,
    thread_id: ThreadId,
} }

#[cfg(feature = "host")]
builder! { RemoteToolHostWorkspaceInfoBuilder for RemoteToolHostWorkspaceInfo {
    available: bool,
    display_name: String,
    workspace_id: String,
} }

#[cfg(feature = "host")]
builder! { RemoteToolRouteInfoBuilder for RemoteToolRouteInfo {
    host_id: String,
    status: RemoteRouteStatus,
    thread_id: ThreadId,
    workspace_id: String,
} }

#[cfg(feature = "core")]
builder! { RuntimeAdditionalContextEntryBuilder for RuntimeAdditionalContextEntry {
    kind: AdditionalContextKind,
    value: String,
} }

#[cfg(feature = "core")]
builder! { RuntimeDynamicToolFunctionBuilder for RuntimeDynamicToolFunction {
    description: String,
    name: String,
    input_schema: Value,
} }

#[cfg(feature = "core")]
builder! { RuntimeDynamicToolNamespaceBuilder for RuntimeDynamicToolNamespace {
    description: String,
    name: String,
    tools: Vec<RuntimeDynamicToolDeclaration>,
} }

#[cfg(feature = "core")]
builder! { SenderContextBuilder for SenderContext {
    sender_id: String,
    sender_name: String,
    sender_role: String,
} }

#[cfg(feature = "core")]
builder! { ServerInfoBuilder for ServerInfo {
    name: String,
    protocol_version: String,
    version: String,
} }

#[cfg(feature = "core")]
builder! { SessionIdentityBuilder for SessionIdentity {
    channel_name: String,
    user_id: String,
} }

#[cfg(feature = "core")]
builder! { SessionItemBuilder for SessionItem {
    created_at: Timestamp,
    id: ItemId,
    status: ItemStatus,
    turn_id: TurnId,
    kind: ItemKind,
} }

#[cfg(feature = "core")]
builder! { SessionPlanBuilder for SessionPlan {
    content: String,
    overview: String,
    title: String,
    todos: Vec<SessionPlanTodo>,
} }

#[cfg(feature = "core")]
builder! { SessionPlanTodoBuilder for SessionPlanTodo {
    content: String,
    id: String,
    priority: TodoPriority,
    status: TodoStatus,
} }

#[cfg(feature = "core")]
builder! { SessionThreadBuilder for SessionThread {
    created_at: Timestamp,
    cwd: String,
    effective_workspace_path: String,
    ephemeral: bool,
    history_mode: HistoryMode,
    id: ThreadId,
    last_active_at: Timestamp,
    metadata: BTreeMap<String, String>,
    origin_channel: String,
    queued_inputs: Vec<QueuedTurnInput>,
    runtime: ThreadRuntimeState,
    runtime_workspace_roots: Vec<String>,
    session_id: String,
    source: ThreadSource,
    status: ThreadStatus,
    workspace_path: String,
    worktree: Option<Box<ThreadWorktreeInfo>>,
} }

#[cfg(feature = "core")]
builder! { SessionTurnBuilder for SessionTurn {
    id: TurnId,
    started_at: Timestamp,
    status: TurnStatus,
    thread_id: ThreadId,
} }

#[cfg(feature = "core")]
builder! { SocialChannelTargetBuilder for SocialChannelTarget {
    channel_name: String,
    conversation_kind: String,
    conversation_id: String,
    delivery_target: String,
} }

#[cfg(feature = "source-control")]
builder! { SourceControlReviewBaseBuilder for SourceControlReviewBase {
    merge_base_sha: String,
    ref_: String,
} }

#[cfg(feature = "source-control")]
builder! { SourceControlReviewDiffParamsBuilder for SourceControlReviewDiffParams {
    paths: Vec<String>,
    source: ReviewSource,
    thread_id: ThreadId,
} }

#[cfg(feature = "source-control")]
builder! { SourceControlReviewFileBuilder for SourceControlReviewFile {
    additions: i64,
    binary: bool,
    deletions: i64,
    kind: ReviewFileKind,
    path: String,
    previous_path: Option<String>,
} }

#[cfg(feature = "source-control")]
builder! { SourceControlReviewFileDiffBuilder for SourceControlReviewFileDiff {
    diff: String,
    path: String,
    truncated: bool,
} }

#[cfg(feature = "source-control")]
builder! { SourceControlReviewHeadBuilder for SourceControlReviewHead {
    branch: Option<String>,
    sha: Option<String>,
} }

#[cfg(feature = "source-control")]
builder! { SourceControlReviewSummaryParamsBuilder for SourceControlReviewSummaryParams {
    source: ReviewSource,
    thread_id: ThreadId,
} }

#[cfg(feature = "source-control")]
builder! { SourceControlReviewTotalsBuilder for SourceControlReviewTotals {
    additions: i64,
    deletions: i64,
    files: i64,
} }

#[cfg(feature = "source-control")]
builder! { SourceControlReviewWatchParamsBuilder for SourceControlReviewWatchParams {
    thread_id: ThreadId,
    watch_id: String,
} }

#[cfg(feature = "agents")]
builder! { SubAgentBoardTopicReadParamsBuilder for SubAgentBoardTopicReadParams {
    thread_id: ThreadId,
    topic_id: String,
} }

#[cfg(feature = "agents")]
builder! { SubAgentTargetMessageParamsBuilder for SubAgentTargetMessageParams {
    parent_thread_id: ThreadId,
    target: String,
    message: String,
} }

#[cfg(feature = "agents")]
builder! { SubAgentTargetParamsBuilder for SubAgentTargetParams {
    parent_thread_id: ThreadId,
    target: String,
} }

#[cfg(feature = "core")]
builder! { SubAgentThreadSourceBuilder for SubAgentThreadSource {
    depth: i64,
    parent_thread_id: ThreadId,
    root_thread_id: ThreadId,
    supports_close: bool,
    supports_followup_task: bool,
    supports_resume: bool,
    supports_send_input: bool,
    supports_send_message: bool,
} }

#[cfg(feature = "core")]
builder! { SystemNoticePayloadBuilder for SystemNoticePayload {
    cleared_tool_results: i64,
    kind: SystemNoticeKind,
    mode: String,
    percent_left_after: f64,
    tokens_after: i64,
    tokens_before: i64,
    trigger: CompactionTrigger,
} }

#[cfg(feature = "agents")]
builder! { TeamsMissionCreateParamsBuilder for TeamsMissionCreateParams {
    title: String,
    prompt: String,
} }

#[cfg(feature = "core")]
builder! { TerminalInteractionNotificationBuilder for TerminalInteractionNotification {
    item_id: ItemId,
    session_id: String,
    stdin: String,
    thread_id: ThreadId,
    turn_id: TurnId,
} }

#[cfg(feature = "host")]
builder! { TerminalWriteParamsBuilder for TerminalWriteParams {
    session_id: String,
    input: String,
} }

#[cfg(feature = "apps")]
builder! { ThreadAppBindingConfirmCapabilitiesParamsBuilder for ThreadAppBindingConfirmCapabilitiesParams {
    thread_id: ThreadId,
    binding_id: String,
    candidate_revision: i64,
    decision: AppCapabilityDecision,
} }

#[cfg(feature = "apps")]
builder! { ThreadAppBindingEnableParamsBuilder for ThreadAppBindingEnableParams {
    thread_id: ThreadId,
    app_id: String,
} }

#[cfg(feature = "apps")]
builder! { ThreadAppBindingRevokeParamsBuilder for ThreadAppBindingRevokeParams {
    thread_id: ThreadId,
    binding_id: String,
} }

#[cfg(feature = "apps")]
builder! { ThreadChannelBindingRequestCreateParamsBuilder for ThreadChannelBindingRequestCreateParams {
    thread_id: ThreadId,
    channel_name: String,
} }

#[cfg(feature = "core")]
builder! { ThreadGoalBuilder for ThreadGoal {
    created_at: i64,
    objective: String,
    status: GoalStatus,
    thread_id: ThreadId,
    time_used_seconds: i64,
    tokens_used: i64,
    updated_at: i64,
} }

#[cfg(feature = "core")]
builder! { ThreadImageReadParamsBuilder for ThreadImageReadParams {
    item_id: ItemId,
    thread_id: ThreadId,
    turn_id: TurnId,
} }

#[cfg(feature = "core")]
builder! { ThreadImageReadResultBuilder for ThreadImageReadResult {
    data_base64: String,
    media_type: String,
} }

#[cfg(feature = "core")]
builder! { ThreadImageRefBuilder for ThreadImageRef {
    index: i64,
    item_id: ItemId,
    media_type: String,
    turn_id: TurnId,
} }

#[cfg(feature = "core")]
builder! { ThreadItemsReadParamsBuilder for ThreadItemsReadParams {
    thread_id: ThreadId,
    turn_id: TurnId,
} }

#[cfg(feature = "core")]
builder! { ThreadModeSetParamsBuilder for ThreadModeSetParams {
    thread_id: ThreadId,
    mode: ThreadMode,
} }

#[cfg(feature = "core")]
builder! { ThreadOriginAppBuilder for ThreadOriginApp {
    app_id: String,
    display_name: String,
} }

#[cfg(feature = "core")]
builder! { ThreadOriginPresentationBuilder for ThreadOriginPresentation {
    display_name: String,
    source_id: String,
} }

#[cfg(feature = "core")]
builder! { ThreadPendingRequestStateBuilder for ThreadPendingRequestState {
    is_blocking: bool,
    item_id: ItemId,
    method: PendingRequestMethod,
    request_id: String,
    turn_id: TurnId,
} }

#[cfg(feature = "history")]
builder! { ThreadReadStateUpdateParamsBuilder for ThreadReadStateUpdateParams {
    expected_revision: String,
    operation: ThreadReadStateOperation,
    thread_id: ThreadId,
} }

#[cfg(feature = "history")]
builder! { ThreadRecoveryExportResultBuilder for ThreadRecoveryExportResult {
    byte_length: i64,
    format_version: i64,
    package_path: String,
    sha256: String,
    terminal_turn_id: TurnId,
    thread_id: ThreadId,
} }

#[cfg(feature = "history")]
builder! { ThreadRecoveryRestoreParamsBuilder for ThreadRecoveryRestoreParams {
    expected_thread_id: ThreadId,
    package_path: String,
} }

#[cfg(feature = "core")]
builder! { ThreadRenameParamsBuilder for ThreadRenameParams {
    thread_id: ThreadId,
    display_name: String,
} }

#[cfg(feature = "history")]
builder! { ThreadSearchOccurrenceBuilder for ThreadSearchOccurrence {
    item_id: ItemId,
    snippet: String,
    snippet_match_range: ThreadSearchTextRange,
    turn_cursor: String,
    turn_id: TurnId,
} }

#[cfg(feature = "history")]
builder! { ThreadSearchOccurrencesParamsBuilder for ThreadSearchOccurrencesParams {
    search_term: String,
    thread_id: ThreadId,
} }

#[cfg(feature = "history")]
builder! { ThreadSearchTextRangeBuilder for ThreadSearchTextRange {
    end: i64,
    start: i64,
} }

#[cfg(feature = "core")]
builder! { ThreadSettingsUpdatedNotificationBuilder for ThreadSettingsUpdatedNotification {
    mode: ThreadMode,
    thread_id: ThreadId,
} }

#[cfg(feature = "apps")]
builder! { ThreadSocialBindingRequestCreateParamsBuilder for ThreadSocialBindingRequestCreateParams {
    thread_id: ThreadId,
    channel_name: String,
} }

#[cfg(feature = "core")]
builder! { ThreadSummaryBuilder for ThreadSummary {
    id: ThreadId,
    status: ThreadStatus,
} }

#[cfg(feature = "history")]
builder! { ThreadTimelineEntryBuilder for ThreadTimelineEntry {
    kind: TimelineEntryKind,
    position: i64,
    turn_id: TurnId,
} }

#[cfg(feature = "core")]
builder! { ThreadToolProgressStateBuilder for ThreadToolProgressState {
    call_id: String,
    progress: Value,
    tool_name: String,
} }

#[cfg(feature = "core")]
builder! { ToolApprovalDescriptorBuilder for ToolApprovalDescriptor {
    kind: ToolApprovalKind,
    target_argument: String,
} }

#[cfg(feature = "core")]
builder! { ToolCallPayloadBuilder for ToolCallPayload {
    call_id: String,
    provider_flat_name: String,
    tool_name: String,
} }

#[cfg(feature = "core")]
builder! { ToolExecutionPayloadBuilder for ToolExecutionPayload {
    call_id: String,
    status: ToolStatus,
    tool_name: String,
} }

#[cfg(feature = "core")]
builder! { ToolExecutionProgressNotificationBuilder for ToolExecutionProgressNotification {
    call_id: String,
    item_id: ItemId,
    progress: Value,
    thread_id: ThreadId,
    tool_name: String,
    turn_id: TurnId,
} }

#[cfg(feature = "core")]
builder! { ToolResultPayloadBuilder for ToolResultPayload {
    call_id: String,
    provider_flat_name: String,
    result: String,
    success: bool,
    tool_name: String,
} }

#[cfg(feature = "core")]
builder! { ToolSourceProvenancePayloadBuilder for ToolSourceProvenancePayload {
    kind: String,
    source_id: String,
} }

#[cfg(feature = "transcription")]
builder! { TranscriptionCreateParamsBuilder for TranscriptionCreateParams {
    data: String,
    mime_type: String,
    provider_id: String,
} }

#[cfg(feature = "transcription")]
builder! { TranscriptionStreamAppendNotificationBuilder for TranscriptionStreamAppendNotification {
    data: String,
    stream_id: String,
} }

#[cfg(feature = "transcription")]
builder! { TranscriptionStreamUpdatedNotificationBuilder for TranscriptionStreamUpdatedNotification {
    stream_id: String,
    text: String,
} }

#[cfg(feature = "core")]
builder! { TurnDiffUpdatedNotificationBuilder for TurnDiffUpdatedNotification {
    diff: String,
    thread_id: ThreadId,
    turn_id: TurnId,
} }

#[cfg(feature = "core")]
builder! { TurnInterruptParamsBuilder for TurnInterruptParams {
    thread_id: ThreadId,
    turn_id: TurnId,
} }

#[cfg(feature = "core")]
builder! { TurnNotifyParamsBuilder for TurnNotifyParams {
    label: String,
    notification_id: String,
    ref_id: String,
    status: TurnNotifyStatus,
    summary: String,
    thread_id: ThreadId,
} }

#[cfg(feature = "core")]
builder! { TurnQueueRemoveParamsBuilder for TurnQueueRemoveParams {
    thread_id: ThreadId,
    queued_input_id: String,
} }

#[cfg(feature = "core")]
builder! { TurnQueueUpdateParamsBuilder for TurnQueueUpdateParams {
    thread_id: ThreadId,
    expected_turn_id: TurnId,
    queued_input_id: String,
    status: QueuedInputStatus,
} }

#[cfg(feature = "core")]
builder! { TurnSteerParamsBuilder for TurnSteerParams {
    expected_turn_id: TurnId,
    input: Vec<InputPart>,
    thread_id: ThreadId,
} }

#[cfg(feature = "core")]
builder! { UsageRequestTimingBuilder for UsageRequestTiming {
    first_output_latency_ms: f64,
    generation_ms: f64,
} }

#[cfg(feature = "usage")]
builder! { UsageThreadParamsBuilder for UsageThreadParams {
    thread_id: ThreadId,
    workspace_path: String,
} }

#[cfg(feature = "core")]
builder! { UserInputOptionBuilder for UserInputOption {
    description: String,
    label: String,
} }

#[cfg(feature = "core")]
builder! { UserInputQuestionBuilder for UserInputQuestion {
    header: String,
    id: String,
    is_other: bool,
    is_secret: bool,
    options: Vec<UserInputOption>,
    question: String,
} }

#[cfg(feature = "core")]
builder! { UserInputRequestParamsBuilder for UserInputRequestParams {
    item_id: ItemId,
    questions: Vec<UserInputQuestion>,
    request_id: String,
    thread_id: ThreadId,
    turn_id: TurnId,
} }

#[cfg(feature = "ui")]
builder! { VisualizationViewMessageParamsBuilder for VisualizationViewMessageParams {
    view_handle: String,
    prompt: String,
} }

#[cfg(feature = "ui")]
builder! { VisualizationViewOpenParamsBuilder for VisualizationViewOpenParams {
    thread_id: ThreadId,
    turn_id: TurnId,
    item_id: ItemId,
} }

#[cfg(feature = "ui")]
builder! { VisualizationWidgetStateUpdatedNotificationBuilder for VisualizationWidgetStateUpdatedNotification {
    path: String,
    thread_id: ThreadId,
    widget_state: Option<VisualizationWidgetState>,
} }

#[cfg(feature = "core")]
builder! { WebSearchPayloadBuilder for WebSearchPayload {
    action: Option<WebSearchAction>,
    call_id: String,
    query: String,
    results: Option<Vec<Value>>,
    status: ToolStatus,
} }

#[cfg(feature = "automations")]
builder! { WorkflowAgentViewBuilder for WorkflowAgentView {
    input_tokens: i64,
    label: String,
    operation_id: String,
    output_tokens: i64,
    replayed: bool,
    requested_at: Timestamp,
    status: WorkflowAgentStatus,
    tool_call_count: i64,
} }

#[cfg(feature = "automations")]
builder! { WorkflowPhaseViewBuilder for WorkflowPhaseView {
    agents: Vec<WorkflowAgentView>,
    name: String,
    status: String,
} }

#[cfg(feature = "automations")]
builder! { WorkflowRunControlsBuilder for WorkflowRunControls {
    can_pause: bool,
    can_resume: bool,
    can_stop: bool,
} }

#[cfg(feature = "automations")]
builder! { WorkflowRunParamsBuilder for WorkflowRunParams {
    run_id: String,
    thread_id: ThreadId,
} }

#[cfg(feature = "automations")]
builder! { WorkflowRunResumeParamsBuilder for WorkflowRunResumeParams {
    run_id: String,
    thread_id: ThreadId,
} }

#[cfg(feature = "automations")]
builder! { WorkflowRunSummaryBuilder for WorkflowRunSummary {
    controls: WorkflowRunControls,
    created_at: Timestamp,
    description: String,
    name: String,
    run_id: String,
    status: WorkflowRunStatus,
    thread_id: ThreadId,
    totals: WorkflowRunTotals,
} }

#[cfg(feature = "automations")]
builder! { WorkflowRunTotalsBuilder for WorkflowRunTotals {
    agent_count: i64,
    completed_count: i64,
    failed_count: i64,
    input_tokens: i64,
    output_tokens: i64,
    queued_count: i64,
    replayed_count: i64,
    running_count: i64,
    stopped_count: i64,
    tool_call_count: i64,
} }

#[cfg(feature = "automations")]
builder! { WorkflowRunUpdatedNotificationBuilder for WorkflowRunUpdatedNotification {
    reason: WorkflowChange,
    run_id: String,
    thread_id: ThreadId,
} }

#[cfg(feature = "automations")]
builder! { WorkflowRunViewBuilder for WorkflowRunView {
    controls: WorkflowRunControls,
    created_at: Timestamp,
    description: String,
    name: String,
    phases: Vec<WorkflowPhaseView>,
    run_id: String,
    status: WorkflowRunStatus,
    thread_id: ThreadId,
    totals: WorkflowRunTotals,
    unphased_agents: Vec<WorkflowAgentView>,
} }

#[cfg(feature = "source-control")]
builder! { WorktreeCreateProgressNotificationBuilder for WorktreeCreateProgressNotification {
    operation_id: String,
    status: WorktreeStepStatus,
    step: WorktreeStep,
} }

#[cfg(feature = "source-control")]
builder! { WorktreeSetEnvironmentParamsBuilder for WorktreeSetEnvironmentParams {
    environment_path: Option<String>,
    path: String,
} }

#[cfg(feature = "source-control")]
builder! { WorktreeSetupOutputNotificationBuilder for WorktreeSetupOutputNotification {
    delta: String,
    operation_id: String,
} }

#[cfg(feature = "source-control")]
builder! { WorktreeSetupResultBuilder for WorktreeSetupResult {
    output_tail: String,
    status: WorktreeSetupStatus,
} }

field_names! {
    action, additions, agent_count, agents, aggregated_output, all, app_id, approval_policy,
    approval_type, approved, arguments, authentication_methods, authority_revision, automation_id,
    available, bearer, binary, binding_id, binding_request_id, block_index, branch, byte_length,
    bytes, call_id, can_pause, can_resume, can_stop, candidate_revision,
    capability_set_may_vary_by_environment, capability_summary, category, channel,
    channel_contract_version, channel_name, cleared_tool_results, code, command, completed,
    completed_at, completed_count, config, config_descriptors, config_groups, connection_request_id,
    content, controls, conversation_id, conversation_kind, created_at, created_at_ms, credential,
    currency, cwd, data, data_base64, decision, default_protocol, definition_version, deletions,
    delivery_status, delivery_target, delta, depth, description, destination_path, diff,
    display_name, display_text, dotnet, effective_value, effective_workspace_path, enabled, end,
    endpoint, environment_path, ephemeral, evaluation_id, execution_mode, exit_code,
    expected_revision, expected_thread_id, expected_turn_id, failed_count, fallback_text, fatal,
    file, file_name, file_path, files, fingerprint, first_output_latency_ms, format_version,
    generation_ms, granted, has_channel_tools, has_credits, header, history_mode, host_id,
    host_name, id, import_id, index, input, input_schema, input_tokens, is_blocking, is_directory,
    is_file, is_other, is_secret, is_symlink, item_id, key, key_path, kind, label, last_active_at,
    list, login_id, matched_tools, materialized_input_parts, mcp_servers, media_type, membership,
    merge_base_sha, merge_strategy, message, metadata, method, mime_type, min_host_version, mode,
    model, modified_at_ms, module_id, name, name_taken, native_input_parts, notification_id,
    notification_policy, notifications, objective, offset, online, op, operating_system, operation,
    operation_id, operations, options, origin, origin_channel, origins, outcomes, output_tail,
    output_tokens, overriding_layer, overview, owner_thread_id, package_name, package_path,
    packages, parent_thread_id, path, paths, pause, percent_left_after, personal, phases, plugin_id,
    plugins, position, previous_path, priority, problems, progress, prompt, prompt_id, protocol,
    protocol_version, protocols, provider_flat_name, provider_id, query, question, questions,
    queued_count, queued_input_id, queued_inputs, raw_content, read, reason, reasons, ref_, ref_id,
    replayed, replayed_count, request_id, request_token, requested_at, requires_chat_context,
    requires_interactive_setup, reset_at, result, results, resume, revision, role, root_thread_id,
    route, run_id, running_count, runtime, runtime_workspace_roots, schedule, schema, scope,
    scope_key, search_term, sender_id, sender_name, sender_role, server, session_id, sessions, sha,
    sha256, skills, snippet, snippet_match_range, source, source_id, source_path, source_tool_id,
    sources, start, started_at, state, status, stderr, stdin, stdout, step, stop, stopped_count,
    stream_id, success, summary, supported_channel_protocol_versions, supported_transports,
    supports_close, supports_followup_task, supports_resume, supports_send_input,
    supports_send_message, surface_id, sync_enabled, sync_interval_minutes, target, target_argument,
    target_path, task_id, temp_path, terminal_turn_id, text, thread_id, time_used_seconds, title,
    todos, tokens_after, tokens_before, tokens_used, tool, tool_call_count, tool_name, tools,
    topic_id, topped_up, total, total_bytes, totals, trigger, truncated, turn_count, turn_cursor,
    turn_id, unavailable_tools, unlimited, unphased_agents, unresolved, updated_at, uri, url,
    used_percent, user, user_id, user_name, value, variant, version, view_handle, watch_id,
    widget_state, window_seconds, workflow_markdown, working_directory, workspace, workspace_id,
    workspace_mode, workspace_opt_out, workspace_path, workspaces, worktree, writable_scopes
}
