// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Plugins, marketplaces, skills and slash commands.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::dropped::MissingFields;
use crate::{McpTransport, SenderContext, SessionThread, ThreadId};

open_enum! {
    /// Who defines a slash command.
    pub enum CommandCategory {
        Builtin = "builtin",
        Custom = "custom",
    }
}

/// A follow-up that the user can pick after a slash command.
///
/// Releases: 0.9.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct CommandChoice {
    /// The whole command to pass to `command/execute`.
    pub command: Option<String>,
    pub label: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { CommandChoice {
    pub fn new(..);
    optional command: String = "command", with_command;
    optional label: String = "label", with_label;
} }

/// The params of `command/execute`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct CommandExecuteParams {
    pub arguments: Option<Vec<String>>,
    /// Such as `/stop`, with or without its arguments. Needed to build one, though not to decode
    /// one.
    pub command: Option<String>,
    /// Who typed it. Some commands need the role `admin`.
    pub sender: Option<SenderContext>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { CommandExecuteParams {
    pub(crate) fn built(.., thread_id: ThreadId, command: String);
    optional arguments: Vec<String> = "arguments", with_arguments;
    optional command: String = "command", with_command;
    optional sender: SenderContext = "sender", with_sender;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

readers! { CommandExecuteParams {
    content arguments -> &[String];
} }

/// The result of `command/execute`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct CommandExecuteResult {
    /// Releases: 0.5.9 to 0.8.9.
    pub archived_thread_ids: Option<Vec<ThreadId>>,
    /// Releases: 0.9.0 and later.
    pub choices: Option<Vec<CommandChoice>>,
    /// Releases: 0.5.9 to 0.8.9.
    pub created_lazily: Option<bool>,
    /// A prompt that the command stands for. The client starts the turn with it.
    pub expanded_prompt: Option<String>,
    pub handled: Option<bool>,
    pub is_markdown: Option<bool>,
    /// The reply to show.
    pub message: Option<String>,
    /// Releases: 0.5.9 to 0.8.9.
    pub session_reset: Option<bool>,
    /// The thread to go on in, if the command changed it, as `/new` does.
    pub thread: Option<SessionThread>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { CommandExecuteResult {
    pub fn new(..);
    optional archived_thread_ids: Vec<ThreadId> = "archivedThreadIds" as List, with_archived_thread_ids;
    optional choices: Vec<CommandChoice> = "choices" as List, with_choices;
    optional created_lazily: bool = "createdLazily", with_created_lazily;
    optional expanded_prompt: String = "expandedPrompt", with_expanded_prompt;
    optional handled: bool = "handled", with_handled;
    optional is_markdown: bool = "isMarkdown", with_is_markdown;
    optional message: String = "message", with_message;
    optional session_reset: bool = "sessionReset", with_session_reset;
    optional thread: SessionThread = "thread", with_thread;
} }

readers! { CommandExecuteResult {
    content archived_thread_ids -> &[ThreadId];
    content choices -> &[CommandChoice];
    flag created_lazily -> bool;
    flag handled -> bool;
    flag is_markdown -> bool;
    flag session_reset -> bool;
} }

/// A slash command.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct CommandInfo {
    pub aliases: Option<Vec<String>>,
    pub category: Option<CommandCategory>,
    pub description: Option<String>,
    /// The key under which a user interface looks up a translated description.
    pub description_key: Option<String>,
    pub fallback_description: Option<String>,
    /// With its slash.
    pub name: Option<String>,
    pub requires_admin: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { CommandInfo {
    pub fn new(..);
    optional aliases: Vec<String> = "aliases", with_aliases;
    optional category: CommandCategory = "category", with_category;
    optional description: String = "description", with_description;
    optional description_key: String = "descriptionKey", with_description_key;
    optional fallback_description: String = "fallbackDescription", with_fallback_description;
    optional name: String = "name", with_name;
    optional requires_admin: bool = "requiresAdmin", with_requires_admin;
} }

readers! { CommandInfo {
    content aliases -> &[String];
    content description -> &str;
    content name -> &str;
    flag requires_admin -> bool;
} }

/// The params of `command/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct CommandListParams {
    /// Absent means **true**.
    pub include_builtins: Option<bool>,
    pub language: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { CommandListParams {
    pub fn new(..);
    optional include_builtins: bool = "includeBuiltins", with_include_builtins;
    optional language: String = "language", with_language;
} }

/// The result of `command/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct CommandListResult {
    pub commands: Option<Vec<CommandInfo>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { CommandListResult {
    pub fn new(..);
    optional commands: Vec<CommandInfo> = "commands" as List, with_commands;
} }

readers! { CommandListResult {
    content commands -> &[CommandInfo];
} }

/// The .NET code that a plugin runs inside the server.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct DotNetExtensionInfo {
    /// Releases: 0.6.5 and later.
    pub description: Option<String>,
    /// Releases: 0.6.5 and later.
    pub display_name: Option<String>,
    pub entry_assembly: Option<String>,
    pub entry_type: Option<String>,
    pub exported_api_assemblies: Option<Vec<String>>,
    /// The oldest release of DotCraft that runs it.
    pub min_host_version: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { DotNetExtensionInfo {
    pub fn new(..);
    optional description: String = "description", with_description;
    optional display_name: String = "displayName", with_display_name;
    optional entry_assembly: String = "entryAssembly", with_entry_assembly;
    optional entry_type: String = "entryType", with_entry_type;
    optional exported_api_assemblies: Vec<String> = "exportedApiAssemblies", with_exported_api_assemblies;
    optional min_host_version: String = "minHostVersion", with_min_host_version;
} }

readers! { DotNetExtensionInfo {
    content description -> &str;
    content display_name -> &str;
    content exported_api_assemblies -> &[String];
} }

/// The state of a plugin's .NET code.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct DotNetExtensionRuntimeInfo {
    /// Why it is not running.
    pub blockers: Option<Vec<PluginRuntimeBlocker>>,
    /// Tells one loading of the code from another, for diagnosis.
    pub generation_id: Option<String>,
    /// How many earlier loadings still take up memory.
    pub leaked_generations: Option<i64>,
    pub restart_recommended: Option<bool>,
    pub state: Option<PluginRuntimeState>,
    pub trust_status: Option<PluginTrust>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { DotNetExtensionRuntimeInfo {
    pub fn new(..);
    optional blockers: Vec<PluginRuntimeBlocker> = "blockers" as List, with_blockers;
    optional generation_id: String = "generationId", with_generation_id;
    optional leaked_generations: i64 = "leakedGenerations", with_leaked_generations;
    optional restart_recommended: bool = "restartRecommended", with_restart_recommended;
    optional state: PluginRuntimeState = "state", with_state;
    optional trust_status: PluginTrust = "trustStatus", with_trust_status;
} }

readers! { DotNetExtensionRuntimeInfo {
    content blockers -> &[PluginRuntimeBlocker];
    flag restart_recommended -> bool;
} }

/// The params of `marketplace/add`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct MarketplaceAddParams {
    /// Where its list of plugins is. Absent means `.craft/plugins/marketplace.json`.
    pub marketplace_path: Option<String>,
    /// For a repository: the branch, tag or commit.
    pub ref_: Option<String>,
    /// A repository, by URL or in short form, or a folder on the server's machine. Needed to build
    /// one, though not to decode one.
    pub source: Option<String>,
    /// For a repository: the only paths to check out.
    pub sparse_paths: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { MarketplaceAddParams {
    pub fn new(.., source: String);
    optional marketplace_path: String = "marketplacePath", with_marketplace_path;
    optional ref_: String = "ref", with_ref;
    optional source: String = "source", with_source;
    optional sparse_paths: Vec<String> = "sparsePaths", with_sparse_paths;
} }

readers! { MarketplaceAddParams {
    content sparse_paths -> &[String];
} }

/// The result of `marketplace/add`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct MarketplaceAddResult {
    /// Whether it was there already, in which case nothing was fetched.
    pub already_added: Option<bool>,
    pub marketplace: Option<MarketplaceInfo>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { MarketplaceAddResult {
    pub fn new(..);
    optional already_added: bool = "alreadyAdded", with_already_added;
    optional marketplace: MarketplaceInfo = "marketplace", with_marketplace;
} }

readers! { MarketplaceAddResult {
    flag already_added -> bool;
} }

/// Why one marketplace could not be refreshed.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct MarketplaceFailure {
    pub code: Option<String>,
    pub message: Option<String>,
    pub name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { MarketplaceFailure {
    pub fn new(..);
    optional code: String = "code", with_code;
    optional message: String = "message", with_message;
    optional name: String = "name", with_name;
} }

readers! { MarketplaceFailure {
    content name -> &str;
} }

/// A source of plugins.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct MarketplaceInfo {
    pub display_name: Option<String>,
    pub last_updated: Option<String>,
    /// Releases: 0.9.1 and later.
    pub marketplace_path: Option<String>,
    pub name: Option<String>,
    pub plugin_ids: Option<Vec<String>>,
    pub ref_: Option<String>,
    /// False for the one that comes with DotCraft.
    pub removable: Option<bool>,
    pub revision: Option<String>,
    /// Its folder on the server's machine.
    pub root: Option<String>,
    pub source: Option<String>,
    pub source_type: Option<MarketplaceKind>,
    pub sparse_paths: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { MarketplaceInfo {
    pub fn new(..);
    optional display_name: String = "displayName", with_display_name;
    optional last_updated: String = "lastUpdated", with_last_updated;
    optional marketplace_path: String = "marketplacePath", with_marketplace_path;
    optional name: String = "name", with_name;
    optional plugin_ids: Vec<String> = "pluginIds", with_plugin_ids;
    optional ref_: String = "ref", with_ref;
    optional removable: bool = "removable", with_removable;
    optional revision: String = "revision", with_revision;
    optional root: String = "root", with_root;
    optional source: String = "source", with_source;
    optional source_type: MarketplaceKind = "sourceType", with_source_type;
    optional sparse_paths: Vec<String> = "sparsePaths", with_sparse_paths;
} }

readers! { MarketplaceInfo {
    content display_name -> &str;
    content name -> &str;
    content plugin_ids -> &[String];
    flag removable -> bool;
    content sparse_paths -> &[String];
} }

open_enum! {
    /// What a marketplace is fetched from.
    pub enum MarketplaceKind {
        Git = "git",
        Local = "local",
        Archive = "archive",
    }
}

/// The params of `marketplace/refresh`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct MarketplaceRefreshParams {
    /// Absent means all.
    pub name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { MarketplaceRefreshParams {
    pub fn new(..);
    optional name: String = "name", with_name;
} }

readers! { MarketplaceRefreshParams {
    content name -> &str;
} }

/// The result of `marketplace/refresh`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct MarketplaceRefreshResult {
    pub errors: Option<Vec<MarketplaceFailure>>,
    pub marketplaces: Option<Vec<MarketplaceInfo>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { MarketplaceRefreshResult {
    pub fn new(..);
    optional errors: Vec<MarketplaceFailure> = "errors" as List, with_errors;
    optional marketplaces: Vec<MarketplaceInfo> = "marketplaces" as List, with_marketplaces;
} }

readers! { MarketplaceRefreshResult {
    content errors -> &[MarketplaceFailure];
    content marketplaces -> &[MarketplaceInfo];
} }

/// The params of `marketplace/remove`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct MarketplaceRemoveParams {
    /// Needed to build one, though not to decode one.
    pub name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { MarketplaceRemoveParams {
    pub fn new(.., name: String);
    optional name: String = "name", with_name;
} }

readers! { MarketplaceRemoveParams {
    content name -> &str;
} }

/// The result of `marketplace/remove`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct MarketplaceRemoveResult {
    pub name: Option<String>,
    /// The fetched copy that was deleted, if there was one.
    pub removed_root: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { MarketplaceRemoveResult {
    pub fn new(..);
    optional name: String = "name", with_name;
    optional removed_root: String = "removedRoot", with_removed_root;
} }

readers! { MarketplaceRemoveResult {
    content name -> &str;
} }

/// An external app that a plugin declares.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginAppInfo {
    pub app_id: Option<String>,
    pub category: Option<String>,
    pub description: Option<String>,
    pub developer_name: Option<String>,
    pub display_name: Option<String>,
    pub icon: Option<String>,
    pub native_application: Option<PluginAppNativeApplication>,
    pub release_page: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginAppInfo {
    pub fn new(..);
    optional app_id: String = "appId", with_app_id;
    optional category: String = "category", with_category;
    optional description: String = "description", with_description;
    optional developer_name: String = "developerName", with_developer_name;
    optional display_name: String = "displayName", with_display_name;
    optional icon: String = "icon", with_icon;
    optional native_application: PluginAppNativeApplication = "nativeApplication", with_native_application;
    optional release_page: String = "releasePage", with_release_page;
} }

readers! { PluginAppInfo {
    content app_id -> &str;
    content description -> &str;
    content display_name -> &str;
} }

/// The program that has to be installed for an app.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginAppNativeApplication {
    pub display_name: Option<String>,
    pub install_url: Option<String>,
    /// The URL scheme that opens it.
    pub protocol: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginAppNativeApplication {
    pub fn new(..);
    optional display_name: String = "displayName", with_display_name;
    optional install_url: String = "installUrl", with_install_url;
    optional protocol: String = "protocol", with_protocol;
} }

readers! { PluginAppNativeApplication {
    content display_name -> &str;
} }

open_enum! {
    /// The state of a plugin that another one needs. Only `active` satisfies the need.
    pub enum PluginAvailability {
        Missing = "missing",
        VersionUnsatisfied = "versionUnsatisfied",
        Disabled = "disabled",
        Unavailable = "unavailable",
        Stopped = "stopped",
        Blocked = "blocked",
        Activating = "activating",
        Active = "active",
        Deactivating = "deactivating",
        Faulted = "faulted",
        Reclaiming = "reclaiming",
    }
}

/// Releases: 0.14.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginChannelCapabilitySummary {
    pub capability_set_may_vary_by_environment: bool,
    pub has_channel_tools: bool,
    pub requires_interactive_setup: bool,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { PluginChannelCapabilitySummary + placeholder {
    pub(crate) fn built(..);
    required capability_set_may_vary_by_environment: bool = "capabilitySetMayVaryByEnvironment", droppable;
    required has_channel_tools: bool = "hasChannelTools", droppable;
    required requires_interactive_setup: bool = "requiresInteractiveSetup", droppable;
    remembers lacking;
} }

/// The chat channel that a plugin provides.
///
/// Releases: 0.14.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginChannelInfo {
    pub capability_summary: PluginChannelCapabilitySummary,
    pub channel_contract_version: String,
    /// The channel: the kind of front end, or the name of a chat adapter.
    pub channel_name: String,
    pub config_descriptors: Vec<Value>,
    pub config_groups: Vec<Value>,
    pub display_name: String,
    pub min_host_version: String,
    pub module_id: String,
    pub package_name: String,
    pub requires_interactive_setup: bool,
    pub supported_channel_protocol_versions: Vec<String>,
    pub supported_transports: Vec<String>,
    pub variant: String,
    pub compatibility_error: Option<String>,
    pub interface: Option<Value>,
    pub localized_display_name: Option<BTreeMap<String, String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { PluginChannelInfo {
    pub(crate) fn built(..);
    required capability_summary: PluginChannelCapabilitySummary = "capabilitySummary", droppable;
    required channel_contract_version: String = "channelContractVersion", droppable;
    required channel_name: String = "channelName", droppable;
    required config_descriptors: Vec<Value> = "configDescriptors", droppable;
    required config_groups: Vec<Value> = "configGroups", droppable;
    required display_name: String = "displayName", droppable;
    required min_host_version: String = "minHostVersion", droppable;
    required module_id: String = "moduleId", droppable;
    required package_name: String = "packageName", droppable;
    required requires_interactive_setup: bool = "requiresInteractiveSetup", droppable;
    required supported_channel_protocol_versions: Vec<String> = "supportedChannelProtocolVersions", droppable;
    required supported_transports: Vec<String> = "supportedTransports", droppable;
    required variant: String = "variant", droppable;
    optional compatibility_error: String = "compatibilityError", with_compatibility_error;
    optional interface: Value = "interface", with_interface;
    optional localized_display_name: BTreeMap<String, String> = "localizedDisplayName", with_localized_display_name;
    remembers lacking;
} }

/// Describes one of a plugin's settings.
///
/// Releases: 0.6.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginConfigField {
    pub key: String,
    #[cfg_attr(feature = "schemars", schemars(rename = "type"))]
    pub kind: String,
    pub default_value: Option<Value>,
    /// Releases: 0.10.5 and later.
    pub description: Option<String>,
    pub max: Option<f64>,
    pub min: Option<f64>,
    pub options: Option<Vec<String>>,
    /// Releases: 0.10.5 and later.
    pub title: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { PluginConfigField {
    pub(crate) fn built(..);
    required key: String = "key", droppable;
    required kind: String = "type", droppable;
    optional default_value: Value = "defaultValue", with_default_value;
    optional description: String = "description", with_description;
    optional max: f64 = "max", with_max;
    optional min: f64 = "min", with_min;
    optional options: Vec<String> = "options", with_options;
    optional title: String = "title", with_title;
    remembers lacking;
} }

readers! { PluginConfigField {
    content description -> &str;
    content options -> &[String];
    content title -> &str;
} }

/// The params of `plugin/config/get`.
///
/// Releases: 0.6.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginConfigGetParams {
    pub id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginConfigGetParams {
    pub fn new(..);
    required id: String = "id", essential;
} }

/// The params of `plugin/config/mutate`.
///
/// Releases: 0.6.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginConfigMutateParams {
    pub id: String,
    pub operations: Vec<PluginConfigMutationOperation>,
    pub scope: PluginConfigScope,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginConfigMutateParams {
    pub(crate) fn built(..);
    required id: String = "id", essential;
    required operations: Vec<PluginConfigMutationOperation> = "operations" as List, essential;
    required scope: PluginConfigScope = "scope", essential;
} }

/// A change to one of a plugin's settings.
///
/// Releases: 0.6.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginConfigMutationOperation {
    pub key: String,
    pub op: PluginConfigOp,
    /// Needed for `set`. Hidden from `Debug`.
    pub value: Option<Value>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginConfigMutationOperation {
    pub(crate) fn built(..);
    required key: String = "key", essential;
    required op: PluginConfigOp = "op", essential;
    optional value: Value = "value", with_value, secret;
} }

open_enum! {
    /// What to do with a plugin's setting.
    pub enum PluginConfigOp {
        Set = "set",
        /// Removes the scope's own value.
        Unset = "unset",
    }
}

/// Releases: 0.6.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginConfigSchema {
    pub fields: Vec<PluginConfigField>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { PluginConfigSchema + placeholder {
    pub fn new(..);
    required fields: Vec<PluginConfigField> = "fields" as List, droppable;
    remembers lacking;
} }

open_enum! {
    /// Whose settings of a plugin are meant.
    pub enum PluginConfigScope {
        Personal = "personal",
        Workspace = "workspace",
    }
}

/// A plugin's settings.
///
/// The result of `plugin/config/get`, `plugin/config/mutate`.
///
/// Releases: 0.6.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginConfigSnapshot {
    /// Those that the user has set. Hidden from `Debug`.
    pub personal: Value,
    pub schema: PluginConfigSchema,
    /// Those in effect. Hidden from `Debug`.
    pub value: Value,
    /// Those that the workspace has set. Hidden from `Debug`.
    pub workspace: Value,
    pub writable_scopes: Vec<PluginConfigScope>,
    /// Releases: 0.14.0 and later. Hidden from `Debug`.
    pub configured_secrets: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { PluginConfigSnapshot {
    pub(crate) fn built(..);
    required personal: Value = "personal", droppable, secret;
    required schema: PluginConfigSchema = "schema", droppable;
    required value: Value = "value", droppable, secret;
    required workspace: Value = "workspace", droppable, secret;
    required writable_scopes: Vec<PluginConfigScope> = "writableScopes" as List, droppable;
    optional configured_secrets: Vec<String> = "configuredSecrets", with_configured_secrets, secret;
    remembers lacking;
} }

readers! { PluginConfigSnapshot {
    content configured_secrets -> &[String];
} }

/// Another plugin that a plugin needs.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginDependencyInfo {
    pub availability: Option<PluginAvailability>,
    pub id: Option<String>,
    /// Absent if it is missing or has no version.
    pub observed_version: Option<String>,
    pub required_version: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginDependencyInfo {
    pub fn new(..);
    optional availability: PluginAvailability = "availability", with_availability;
    optional id: String = "id", with_id;
    optional observed_version: String = "observedVersion", with_observed_version;
    optional required_version: String = "requiredVersion", with_required_version;
} }

readers! { PluginDependencyInfo {
    content id -> &str;
} }

/// Releases: 0.5.9.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginDesktopExtensionInfo {
    pub connect_origins: Option<Vec<String>>,
    pub description: Option<String>,
    pub display_name: Option<String>,
    pub entry: Option<String>,
    pub id: Option<String>,
    pub required_app_ids: Option<Vec<String>>,
    pub styles: Option<Vec<String>>,
    pub surface_write_scopes: Option<Vec<String>>,
    pub surfaces: Option<Vec<PluginDesktopExtensionSurface>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginDesktopExtensionInfo {
    pub fn new(..);
    optional connect_origins: Vec<String> = "connectOrigins", with_connect_origins;
    optional description: String = "description", with_description;
    optional display_name: String = "displayName", with_display_name;
    optional entry: String = "entry", with_entry;
    optional id: String = "id", with_id;
    optional required_app_ids: Vec<String> = "requiredAppIds", with_required_app_ids;
    optional styles: Vec<String> = "styles", with_styles;
    optional surface_write_scopes: Vec<String> = "surfaceWriteScopes", with_surface_write_scopes;
    optional surfaces: Vec<PluginDesktopExtensionSurface> = "surfaces" as List, with_surfaces;
} }

readers! { PluginDesktopExtensionInfo {
    content connect_origins -> &[String];
    content description -> &str;
    content display_name -> &str;
    content id -> &str;
    content required_app_ids -> &[String];
    content styles -> &[String];
    content surface_write_scopes -> &[String];
    content surfaces -> &[PluginDesktopExtensionSurface];
} }

/// Releases: 0.5.9.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginDesktopExtensionSurface {
    pub action_id: Option<String>,
    pub description: Option<String>,
    pub icon: Option<String>,
    pub label: Option<String>,
    pub localized_label: Option<BTreeMap<String, String>>,
    pub order: Option<i64>,
    pub placement: Option<String>,
    pub renderer_id: Option<String>,
    pub settings_id: Option<String>,
    pub slot: Option<String>,
    pub title: Option<String>,
    #[cfg_attr(feature = "schemars", schemars(rename = "type"))]
    pub kind: Option<String>,
    pub view_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginDesktopExtensionSurface {
    pub fn new(..);
    optional action_id: String = "actionId", with_action_id;
    optional description: String = "description", with_description;
    optional icon: String = "icon", with_icon;
    optional label: String = "label", with_label;
    optional localized_label: BTreeMap<String, String> = "localizedLabel", with_localized_label;
    optional order: i64 = "order", with_order;
    optional placement: String = "placement", with_placement;
    optional renderer_id: String = "rendererId", with_renderer_id;
    optional settings_id: String = "settingsId", with_settings_id;
    optional slot: String = "slot", with_slot;
    optional title: String = "title", with_title;
    optional kind: String = "type", with_kind;
    optional view_id: String = "viewId", with_view_id;
} }

readers! { PluginDesktopExtensionSurface {
    content description -> &str;
    content title -> &str;
} }

/// A plugin's module for the desktop app.
///
/// Releases: 0.6.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginDesktopInfo {
    pub description: Option<String>,
    pub entry: Option<String>,
    /// Changes when the module does.
    pub revision: Option<String>,
    pub styles: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginDesktopInfo {
    pub fn new(..);
    optional description: String = "description", with_description;
    optional entry: String = "entry", with_entry;
    optional revision: String = "revision", with_revision;
    optional styles: Vec<String> = "styles", with_styles;
} }

readers! { PluginDesktopInfo {
    content description -> &str;
    content styles -> &[String];
} }

/// The params of `plugin/desktop/read`.
///
/// Releases: 0.7.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginDesktopReadParams {
    pub id: String,
    /// In bytes. 0 begins the download, and a negative number abandons it.
    pub offset: i64,
    /// As in the plugin's `desktop`.
    pub revision: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginDesktopReadParams {
    pub(crate) fn built(..);
    required id: String = "id", essential;
    required offset: i64 = "offset", essential;
    required revision: String = "revision", essential;
} }

/// The result of `plugin/desktop/read`.
///
/// Releases: 0.7.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginDesktopReadResult {
    /// A chunk of at most 1 MiB.
    pub data_base64: String,
    pub total_bytes: i64,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginDesktopReadResult {
    pub fn new(..);
    required data_base64: String = "dataBase64", essential;
    required total_bytes: i64 = "totalBytes", essential;
} }

/// A problem with a plugin.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginDiagnostic {
    pub code: Option<String>,
    pub message: Option<String>,
    /// The values for a translation of the message.
    pub parameters: Option<Map<String, Value>>,
    pub path: Option<String>,
    pub plugin_id: Option<String>,
    pub severity: Option<PluginSeverity>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginDiagnostic {
    pub fn new(..);
    optional code: String = "code", with_code;
    optional message: String = "message", with_message;
    optional parameters: Map<String, Value> = "parameters", with_parameters;
    optional path: String = "path", with_path;
    optional plugin_id: String = "pluginId", with_plugin_id;
    optional severity: PluginSeverity = "severity", with_severity;
} }

/// Replaced by `DotNetExtensionInfo`, which has its fields.
///
/// Releases: 0.5.9 to 0.11.1.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginDotnetInfo {
    /// Releases: 0.6.5 to 0.11.1.
    pub description: Option<String>,
    /// Releases: 0.6.5 to 0.11.1.
    pub display_name: Option<String>,
    pub entry_assembly: Option<String>,
    pub entry_type: Option<String>,
    pub exported_api_assemblies: Option<Vec<String>>,
    pub min_host_version: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginDotnetInfo {
    pub fn new(..);
    optional description: String = "description", with_description;
    optional display_name: String = "displayName", with_display_name;
    optional entry_assembly: String = "entryAssembly", with_entry_assembly;
    optional entry_type: String = "entryType", with_entry_type;
    optional exported_api_assemblies: Vec<String> = "exportedApiAssemblies", with_exported_api_assemblies;
    optional min_host_version: String = "minHostVersion", with_min_host_version;
} }

readers! { PluginDotnetInfo {
    content description -> &str;
    content display_name -> &str;
    content exported_api_assemblies -> &[String];
} }

/// Replaced by `DotNetExtensionRuntimeInfo`, which has its fields.
///
/// Releases: 0.5.9 to 0.11.1.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginDotnetRuntimeInfo {
    pub blockers: Option<Vec<PluginRuntimeBlocker>>,
    pub generation_id: Option<String>,
    pub leaked_generations: Option<i64>,
    pub restart_recommended: Option<bool>,
    pub state: Option<String>,
    pub trust_status: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginDotnetRuntimeInfo {
    pub fn new(..);
    optional blockers: Vec<PluginRuntimeBlocker> = "blockers" as List, with_blockers;
    optional generation_id: String = "generationId", with_generation_id;
    optional leaked_generations: i64 = "leakedGenerations", with_leaked_generations;
    optional restart_recommended: bool = "restartRecommended", with_restart_recommended;
    optional state: String = "state", with_state;
    optional trust_status: String = "trustStatus", with_trust_status;
} }

readers! { PluginDotnetRuntimeInfo {
    content blockers -> &[PluginRuntimeBlocker];
    flag restart_recommended -> bool;
} }

/// A tool of a plugin's .NET code.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginFunctionInfo {
    pub description: Option<String>,
    pub name: Option<String>,
    /// The tool's namespace. Absent for a tool outside one.
    pub namespace: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginFunctionInfo {
    pub fn new(..);
    optional description: String = "description", with_description;
    optional name: String = "name", with_name;
    optional namespace: String = "namespace", with_namespace;
} }

readers! { PluginFunctionInfo {
    content description -> &str;
    content name -> &str;
} }

/// A hook that a plugin declares.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginHookInfo {
    pub event_name: Option<String>,
    /// As in `hooks/list`.
    pub key: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginHookInfo {
    pub fn new(..);
    optional event_name: String = "eventName", with_event_name;
    optional key: String = "key", with_key;
} }

/// A package of skills, tools, hooks and apps.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginInfo {
    /// Releases: 0.5.9 to 0.14.4.
    pub apps: Option<Vec<PluginAppInfo>>,
    /// Releases: 0.14.0 and later.
    pub channel: Option<PluginChannelInfo>,
    pub dependencies: Option<Vec<PluginDependencyInfo>>,
    pub description: Option<String>,
    /// Releases: 0.6.0 and later.
    pub desktop: Option<PluginDesktopInfo>,
    /// Releases: 0.5.9.
    pub desktop_extensions: Option<Vec<PluginDesktopExtensionInfo>>,
    pub diagnostics: Option<Vec<PluginDiagnostic>>,
    pub display_name: Option<String>,
    pub dotnet: Option<DotNetExtensionInfo>,
    pub dotnet_runtime: Option<DotNetExtensionRuntimeInfo>,
    /// What the configuration says. Its .NET code can still be blocked.
    pub enabled: Option<bool>,
    /// The tools of its .NET code, while that is running.
    pub functions: Option<Vec<PluginFunctionInfo>>,
    pub hooks: Option<Vec<PluginHookInfo>>,
    pub id: Option<String>,
    /// Whether it is in a catalog, and not installed.
    pub installable: Option<bool>,
    pub installed: Option<bool>,
    /// What to show for it in a catalog.
    pub interface: Option<PluginInterface>,
    /// Releases: 0.13.0 and later.
    pub key: Option<String>,
    pub lsp_servers: Option<Vec<PluginLspServerInfo>>,
    /// The marketplace that offers the plugin.
    pub marketplace_name: Option<String>,
    pub mcp_servers: Option<Vec<PluginMcpServerInfo>>,
    pub removable: Option<bool>,
    pub root_path: Option<String>,
    pub skills: Option<Vec<PluginSkillInfo>>,
    pub source: Option<String>,
    pub version: Option<String>,
    pub workflows: Option<Vec<PluginWorkflowInfo>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginInfo {
    pub fn new(..);
    optional apps: Vec<PluginAppInfo> = "apps" as List, with_apps;
    optional channel: PluginChannelInfo = "channel", with_channel;
    optional dependencies: Vec<PluginDependencyInfo> = "dependencies" as List, with_dependencies;
    optional description: String = "description", with_description;
    optional desktop: PluginDesktopInfo = "desktop", with_desktop;
    optional desktop_extensions: Vec<PluginDesktopExtensionInfo> = "desktopExtensions" as List, with_desktop_extensions;
    optional diagnostics: Vec<PluginDiagnostic> = "diagnostics" as List, with_diagnostics;
    optional display_name: String = "displayName", with_display_name;
    optional dotnet: DotNetExtensionInfo = "dotnet", with_dotnet;
    optional dotnet_runtime: DotNetExtensionRuntimeInfo = "dotnetRuntime", with_dotnet_runtime;
    optional enabled: bool = "enabled", with_enabled;
    optional functions: Vec<PluginFunctionInfo> = "functions" as List, with_functions;
    optional hooks: Vec<PluginHookInfo> = "hooks" as List, with_hooks;
    optional id: String = "id", with_id;
    optional installable: bool = "installable", with_installable;
    optional installed: bool = "installed", with_installed;
    optional interface: PluginInterface = "interface", with_interface;
    optional key: String = "key", with_key;
    optional lsp_servers: Vec<PluginLspServerInfo> = "lspServers" as List, with_lsp_servers;
    optional marketplace_name: String = "marketplaceName", with_marketplace_name;
    optional mcp_servers: Vec<PluginMcpServerInfo> = "mcpServers" as List, with_mcp_servers;
    optional removable: bool = "removable", with_removable;
    optional root_path: String = "rootPath", with_root_path;
    optional skills: Vec<PluginSkillInfo> = "skills" as List, with_skills;
    optional source: String = "source", with_source;
    optional version: String = "version", with_version;
    optional workflows: Vec<PluginWorkflowInfo> = "workflows" as List, with_workflows;
} }

readers! { PluginInfo {
    content apps -> &[PluginAppInfo];
    content dependencies -> &[PluginDependencyInfo];
    content description -> &str;
    content desktop_extensions -> &[PluginDesktopExtensionInfo];
    content diagnostics -> &[PluginDiagnostic];
    content display_name -> &str;
    flag enabled -> bool;
    content functions -> &[PluginFunctionInfo];
    content hooks -> &[PluginHookInfo];
    content id -> &str;
    flag installable -> bool;
    flag installed -> bool;
    content lsp_servers -> &[PluginLspServerInfo];
    content mcp_servers -> &[PluginMcpServerInfo];
    flag removable -> bool;
    content skills -> &[PluginSkillInfo];
    content workflows -> &[PluginWorkflowInfo];
} }

/// The params of `plugin/installLocal`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginInstallLocalParams {
    /// The absolute path of the folder that has `.craft-plugin/plugin.json`. Needed to build one,
    /// though not to decode one.
    pub path: Option<String>,
    /// Releases: 0.7.8 to 0.8.2.
    pub scope: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginInstallLocalParams {
    pub fn new(.., path: String);
    optional path: String = "path", with_path;
    optional scope: String = "scope", with_scope;
} }

/// The params of `plugin/install`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginInstallParams {
    /// Needed to build one, though not to decode one.
    pub id: Option<String>,
    /// The marketplace that offers the plugin. Releases: 0.13.0 and later.
    pub marketplace_name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginInstallParams {
    pub fn new(.., id: String);
    optional id: String = "id", with_id;
    optional marketplace_name: String = "marketplaceName", with_marketplace_name;
} }

readers! { PluginInstallParams {
    content id -> &str;
} }

/// What a catalog shows for a plugin.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginInterface {
    /// Releases: 0.5.9 to 0.6.0.
    pub brand_color: Option<String>,
    pub capabilities: Option<Vec<String>>,
    pub category: Option<String>,
    pub composer_icon_data_url: Option<String>,
    pub default_prompt: Option<String>,
    pub developer_name: Option<String>,
    pub display_name: Option<String>,
    pub logo_data_url: Option<String>,
    pub long_description: Option<String>,
    pub privacy_policy_url: Option<String>,
    pub short_description: Option<String>,
    pub terms_of_service_url: Option<String>,
    pub website_url: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginInterface {
    pub fn new(..);
    optional brand_color: String = "brandColor", with_brand_color;
    optional capabilities: Vec<String> = "capabilities", with_capabilities;
    optional category: String = "category", with_category;
    optional composer_icon_data_url: String = "composerIconDataUrl", with_composer_icon_data_url;
    optional default_prompt: String = "defaultPrompt", with_default_prompt;
    optional developer_name: String = "developerName", with_developer_name;
    optional display_name: String = "displayName", with_display_name;
    optional logo_data_url: String = "logoDataUrl", with_logo_data_url;
    optional long_description: String = "longDescription", with_long_description;
    optional privacy_policy_url: String = "privacyPolicyUrl", with_privacy_policy_url;
    optional short_description: String = "shortDescription", with_short_description;
    optional terms_of_service_url: String = "termsOfServiceUrl", with_terms_of_service_url;
    optional website_url: String = "websiteUrl", with_website_url;
} }

readers! { PluginInterface {
    content capabilities -> &[String];
    content display_name -> &str;
} }

/// The params of `plugin/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginListParams {
    /// Absent means **true**.
    pub include_disabled: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginListParams {
    pub fn new(..);
    optional include_disabled: bool = "includeDisabled", with_include_disabled;
} }

/// The result of `plugin/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginListResult {
    pub diagnostics: Option<Vec<PluginDiagnostic>>,
    pub marketplaces: Option<Vec<MarketplaceInfo>>,
    pub plugins: Option<Vec<PluginInfo>>,
    /// Grows with each change. Of two answers, the one with the higher number is the newer.
    pub snapshot_revision: Option<i64>,
    /// The workspace's root, on the server's machine. Releases: 0.7.4 and later.
    pub workspace_path: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginListResult {
    pub fn new(..);
    optional diagnostics: Vec<PluginDiagnostic> = "diagnostics" as List, with_diagnostics;
    optional marketplaces: Vec<MarketplaceInfo> = "marketplaces" as List, with_marketplaces;
    optional plugins: Vec<PluginInfo> = "plugins" as List, with_plugins;
    optional snapshot_revision: i64 = "snapshotRevision", with_snapshot_revision;
    optional workspace_path: String = "workspacePath", with_workspace_path;
} }

readers! { PluginListResult {
    content diagnostics -> &[PluginDiagnostic];
    content marketplaces -> &[MarketplaceInfo];
    content plugins -> &[PluginInfo];
} }

/// A language server that a plugin declares.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginLspServerInfo {
    pub active: Option<bool>,
    pub enabled: Option<bool>,
    pub extensions: Option<Vec<String>>,
    pub name: Option<String>,
    pub runtime_name: Option<String>,
    pub shadowed_by: Option<String>,
    pub transport: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginLspServerInfo {
    pub fn new(..);
    optional active: bool = "active", with_active;
    optional enabled: bool = "enabled", with_enabled;
    optional extensions: Vec<String> = "extensions", with_extensions;
    optional name: String = "name", with_name;
    optional runtime_name: String = "runtimeName", with_runtime_name;
    optional shadowed_by: String = "shadowedBy", with_shadowed_by;
    optional transport: String = "transport", with_transport;
} }

readers! { PluginLspServerInfo {
    flag active -> bool;
    flag enabled -> bool;
    content extensions -> &[String];
    content name -> &str;
} }

/// An MCP server that a plugin declares.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginMcpServerInfo {
    /// Whether it is in use: installed, enabled and not shadowed.
    pub active: Option<bool>,
    pub enabled: Option<bool>,
    pub name: Option<String>,
    /// The name that the MCP methods take.
    pub runtime_name: Option<String>,
    /// `workspace` or `plugin`, if a server of the same name from there is used in its place.
    pub shadowed_by: Option<String>,
    pub transport: Option<McpTransport>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginMcpServerInfo {
    pub fn new(..);
    optional active: bool = "active", with_active;
    optional enabled: bool = "enabled", with_enabled;
    optional name: String = "name", with_name;
    optional runtime_name: String = "runtimeName", with_runtime_name;
    optional shadowed_by: String = "shadowedBy", with_shadowed_by;
    optional transport: McpTransport = "transport", with_transport;
} }

readers! { PluginMcpServerInfo {
    flag active -> bool;
    flag enabled -> bool;
    content name -> &str;
} }

/// What came of a change to a plugin. Check `outcome`, since a change can fail without a JSON-RPC
/// error.
///
/// The result of `plugin/install`, `plugin/installLocal`, `plugin/remove`, `plugin/setEnabled`,
/// `plugin/setTrusted`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginOperationResult {
    /// The other plugins whose state changed with it.
    pub affected_plugins: Option<Vec<PluginRuntimeProjection>>,
    pub diagnostics: Option<Vec<PluginDiagnostic>>,
    pub outcome: Option<PluginOutcome>,
    /// Absent if nothing is left of it.
    pub plugin: Option<PluginInfo>,
    /// Grows with each change. Of two answers, the one with the higher number is the newer.
    pub snapshot_revision: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginOperationResult {
    pub fn new(..);
    optional affected_plugins: Vec<PluginRuntimeProjection> = "affectedPlugins" as List, with_affected_plugins;
    optional diagnostics: Vec<PluginDiagnostic> = "diagnostics" as List, with_diagnostics;
    optional outcome: PluginOutcome = "outcome", with_outcome;
    optional plugin: PluginInfo = "plugin", with_plugin;
    optional snapshot_revision: i64 = "snapshotRevision", with_snapshot_revision;
} }

readers! { PluginOperationResult {
    content affected_plugins -> &[PluginRuntimeProjection];
    content diagnostics -> &[PluginDiagnostic];
} }

open_enum! {
    /// What came of a change to a plugin.
    pub enum PluginOutcome {
        /// The change was made. The plugin's code can still be blocked or faulted.
        Applied = "applied",
        /// It was so already.
        NoChange = "noChange",
        /// Nothing changed, and the diagnostics say why.
        NotApplied = "notApplied",
    }
}

/// The params of `plugin/remove`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginRemoveParams {
    /// Needed to build one, though not to decode one.
    pub id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginRemoveParams {
    pub fn new(.., id: String);
    optional id: String = "id", with_id;
} }

readers! { PluginRemoveParams {
    content id -> &str;
} }

/// A reason why a plugin's .NET code is not running.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginRuntimeBlocker {
    pub code: Option<String>,
    pub message: Option<String>,
    pub parameters: Option<Map<String, Value>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginRuntimeBlocker {
    pub fn new(..);
    optional code: String = "code", with_code;
    optional message: String = "message", with_message;
    optional parameters: Map<String, Value> = "parameters", with_parameters;
} }

/// The state of a plugin, in short.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginRuntimeProjection {
    pub dotnet_runtime: Option<DotNetExtensionRuntimeInfo>,
    pub enabled: Option<bool>,
    pub id: Option<String>,
    pub installed: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginRuntimeProjection {
    pub fn new(..);
    optional dotnet_runtime: DotNetExtensionRuntimeInfo = "dotnetRuntime", with_dotnet_runtime;
    optional enabled: bool = "enabled", with_enabled;
    optional id: String = "id", with_id;
    optional installed: bool = "installed", with_installed;
} }

readers! { PluginRuntimeProjection {
    flag enabled -> bool;
    content id -> &str;
    flag installed -> bool;
} }

open_enum! {
    /// The state of a plugin's .NET code.
    pub enum PluginRuntimeState {
        Stopped = "stopped",
        /// It was not started, for the reasons in `blockers`.
        Blocked = "blocked",
        Activating = "activating",
        Active = "active",
        Deactivating = "deactivating",
        /// Starting it failed.
        Faulted = "faulted",
        /// It has stopped, and its memory is still being freed.
        Reclaiming = "reclaiming",
    }
}

/// The params of `plugin/setEnabled`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginSetEnabledParams {
    pub enabled: bool,
    pub id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginSetEnabledParams {
    pub fn new(..);
    required enabled: bool = "enabled", essential;
    required id: String = "id", essential;
} }

/// The params of `plugin/setTrusted`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginSetTrustedParams {
    pub id: String,
    pub trusted: bool,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginSetTrustedParams {
    pub fn new(..);
    required id: String = "id", essential;
    required trusted: bool = "trusted", essential;
} }

open_enum! {
    /// How serious a problem with a plugin is.
    pub enum PluginSeverity {
        Info = "info",
        Warning = "warning",
        Error = "error",
    }
}

/// A skill that a plugin declares.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginSkillInfo {
    pub description: Option<String>,
    pub display_name: Option<String>,
    pub enabled: Option<bool>,
    /// Releases: 0.6.6 and later.
    pub icon_large_data_url: Option<String>,
    /// Releases: 0.6.6 and later.
    pub icon_small_data_url: Option<String>,
    pub name: Option<String>,
    pub short_description: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginSkillInfo {
    pub fn new(..);
    optional description: String = "description", with_description;
    optional display_name: String = "displayName", with_display_name;
    optional enabled: bool = "enabled", with_enabled;
    optional icon_large_data_url: String = "iconLargeDataUrl", with_icon_large_data_url;
    optional icon_small_data_url: String = "iconSmallDataUrl", with_icon_small_data_url;
    optional name: String = "name", with_name;
    optional short_description: String = "shortDescription", with_short_description;
} }

readers! { PluginSkillInfo {
    content description -> &str;
    content display_name -> &str;
    flag enabled -> bool;
    content name -> &str;
} }

/// The params of `plugin/skill/read`.
///
/// Releases: 0.6.6 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginSkillReadParams {
    pub id: String,
    pub name: String,
    /// The marketplace that offers the plugin. Releases: 0.13.0 and later.
    pub marketplace_name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginSkillReadParams {
    pub(crate) fn built(..);
    required id: String = "id", essential;
    required name: String = "name", essential;
    optional marketplace_name: String = "marketplaceName", with_marketplace_name;
} }

/// The result of `plugin/skill/read`.
///
/// Releases: 0.6.6 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginSkillReadResult {
    pub content: String,
    pub id: String,
    pub name: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginSkillReadResult {
    pub(crate) fn built(..);
    required content: String = "content", essential;
    required id: String = "id", essential;
    required name: String = "name", essential;
} }

/// The params of `plugin/snapshot/updated`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginSnapshotUpdatedNotification {
    /// Those that changed. Empty if only marketplaces or diagnostics did.
    pub plugin_ids: Option<Vec<String>>,
    /// Grows with each change. Of two answers, the one with the higher number is the newer.
    pub snapshot_revision: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginSnapshotUpdatedNotification {
    pub fn new(..);
    optional plugin_ids: Vec<String> = "pluginIds", with_plugin_ids;
    optional snapshot_revision: i64 = "snapshotRevision", with_snapshot_revision;
} }

readers! { PluginSnapshotUpdatedNotification {
    content plugin_ids -> &[String];
} }

open_enum! {
    /// Whether the user has agreed to run a plugin's .NET code.
    pub enum PluginTrust {
        Untrusted = "untrusted",
        Trusted = "trusted",
        /// The code changed after it was trusted.
        Modified = "modified",
    }
}

/// The params of `plugin/view`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginViewParams {
    /// Needed to build one, though not to decode one.
    pub id: Option<String>,
    /// The marketplace that offers the plugin. Releases: 0.13.0 and later.
    pub marketplace_name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginViewParams {
    pub fn new(.., id: String);
    optional id: String = "id", with_id;
    optional marketplace_name: String = "marketplaceName", with_marketplace_name;
} }

readers! { PluginViewParams {
    content id -> &str;
} }

/// The result of `plugin/view`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginViewResult {
    pub plugin: Option<PluginInfo>,
    /// Grows with each change. Of two answers, the one with the higher number is the newer.
    pub snapshot_revision: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginViewResult {
    pub fn new(..);
    optional plugin: PluginInfo = "plugin", with_plugin;
    optional snapshot_revision: i64 = "snapshotRevision", with_snapshot_revision;
} }

/// A workflow that a plugin declares.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct PluginWorkflowInfo {
    pub command: Option<String>,
    pub description: Option<String>,
    pub name: Option<String>,
    pub when_to_use: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { PluginWorkflowInfo {
    pub fn new(..);
    optional command: String = "command", with_command;
    optional description: String = "description", with_description;
    optional name: String = "name", with_name;
    optional when_to_use: String = "whenToUse", with_when_to_use;
} }

readers! { PluginWorkflowInfo {
    content description -> &str;
    content name -> &str;
} }

/// Instructions for a kind of task, which the agent loads when it needs them.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SkillInfo {
    /// Whether what the skill requires is there. Absent from servers that do not check a skill's
    /// requirements. Releases: 0.5.9 to 0.6.8.
    pub available: Option<bool>,
    /// A prompt to suggest for trying it.
    pub default_prompt: Option<String>,
    pub description: Option<String>,
    pub display_name: Option<String>,
    pub enabled: Option<bool>,
    /// Whether the workspace uses a changed version of it. Releases: 0.5.9 to 0.9.4.
    pub has_variant: Option<bool>,
    pub icon_large_data_url: Option<String>,
    pub icon_small_data_url: Option<String>,
    /// Its front matter.
    pub metadata: Option<BTreeMap<String, String>>,
    /// Identifies the skill in the other `skills/*` methods.
    pub name: Option<String>,
    /// Its `SKILL.md`, on the server's machine.
    pub path: Option<String>,
    /// Releases: 0.22.1.
    pub plugin_built_in: Option<bool>,
    pub plugin_display_name: Option<String>,
    pub plugin_id: Option<String>,
    pub short_description: Option<String>,
    pub source: Option<SkillSource>,
    /// Releases: 0.5.9 to 0.6.8.
    pub unavailable_reason: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SkillInfo {
    pub fn new(..);
    optional available: bool = "available", with_available;
    optional default_prompt: String = "defaultPrompt", with_default_prompt;
    optional description: String = "description", with_description;
    optional display_name: String = "displayName", with_display_name;
    optional enabled: bool = "enabled", with_enabled;
    optional has_variant: bool = "hasVariant", with_has_variant;
    optional icon_large_data_url: String = "iconLargeDataUrl", with_icon_large_data_url;
    optional icon_small_data_url: String = "iconSmallDataUrl", with_icon_small_data_url;
    optional metadata: BTreeMap<String, String> = "metadata", with_metadata;
    optional name: String = "name", with_name;
    optional path: String = "path", with_path;
    optional plugin_built_in: bool = "pluginBuiltIn", with_plugin_built_in;
    optional plugin_display_name: String = "pluginDisplayName", with_plugin_display_name;
    optional plugin_id: String = "pluginId", with_plugin_id;
    optional short_description: String = "shortDescription", with_short_description;
    optional source: SkillSource = "source", with_source;
    optional unavailable_reason: String = "unavailableReason", with_unavailable_reason;
} }

readers! { SkillInfo {
    content description -> &str;
    content display_name -> &str;
    flag enabled -> bool;
    flag has_variant -> bool;
    content name -> &str;
    flag plugin_built_in -> bool;
} }

open_enum! {
    /// Where a skill is installed.
    pub enum SkillSource {
        Workspace = "workspace",
        Plugin = "plugin",
        Builtin = "builtin",
        User = "user",
    }
}

/// The params of `skills/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SkillsListParams {
    /// Whether to list skills whose requirements are not met. Absent means **true**. Releases:
    /// 0.5.9 to 0.6.8.
    pub include_unavailable: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SkillsListParams {
    pub fn new(..);
    optional include_unavailable: bool = "includeUnavailable", with_include_unavailable;
} }

/// The result of `skills/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SkillsListResult {
    pub skills: Option<Vec<SkillInfo>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SkillsListResult {
    pub fn new(..);
    optional skills: Vec<SkillInfo> = "skills" as List, with_skills;
} }

readers! { SkillsListResult {
    content skills -> &[SkillInfo];
} }

/// The params of `skills/read`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SkillsReadParams {
    /// Needed to build one, though not to decode one.
    pub name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SkillsReadParams {
    pub fn new(.., name: String);
    optional name: String = "name", with_name;
} }

readers! { SkillsReadParams {
    content name -> &str;
} }

/// The result of `skills/read`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SkillsReadResult {
    pub content: Option<String>,
    /// The front matter.
    pub metadata: Option<BTreeMap<String, String>>,
    pub name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SkillsReadResult {
    pub fn new(..);
    optional content: String = "content", with_content;
    optional metadata: BTreeMap<String, String> = "metadata", with_metadata;
    optional name: String = "name", with_name;
} }

readers! { SkillsReadResult {
    content name -> &str;
} }

/// The params of `skills/restoreOriginal`.
///
/// Releases: 0.5.9 to 0.9.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SkillsRestoreOriginalParams {
    /// Needed to build one, though not to decode one.
    pub name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SkillsRestoreOriginalParams {
    pub fn new(.., name: String);
    optional name: String = "name", with_name;
} }

readers! { SkillsRestoreOriginalParams {
    content name -> &str;
} }

/// The result of `skills/restoreOriginal`.
///
/// Releases: 0.5.9 to 0.9.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SkillsRestoreOriginalResult {
    pub name: Option<String>,
    /// False if the original was in use already.
    pub restored: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SkillsRestoreOriginalResult {
    pub fn new(..);
    optional name: String = "name", with_name;
    optional restored: bool = "restored", with_restored;
} }

readers! { SkillsRestoreOriginalResult {
    content name -> &str;
    flag restored -> bool;
} }

/// The params of `skills/setEnabled`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SkillsSetEnabledParams {
    /// The server takes a missing value for false. Needed to build one, though not to decode one.
    pub enabled: Option<bool>,
    /// Needed to build one, though not to decode one.
    pub name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SkillsSetEnabledParams {
    pub fn new(.., name: String, enabled: bool);
    optional enabled: bool = "enabled", with_enabled;
    optional name: String = "name", with_name;
} }

readers! { SkillsSetEnabledParams {
    flag enabled -> bool;
    content name -> &str;
} }

/// The result of `skills/setEnabled`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SkillsSetEnabledResult {
    pub skill: Option<SkillInfo>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SkillsSetEnabledResult {
    pub fn new(..);
    optional skill: SkillInfo = "skill", with_skill;
} }

/// The params of `skills/uninstall`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SkillsUninstallParams {
    /// Needed to build one, though not to decode one.
    pub name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SkillsUninstallParams {
    pub fn new(.., name: String);
    optional name: String = "name", with_name;
} }

readers! { SkillsUninstallParams {
    content name -> &str;
} }

/// The result of `skills/uninstall`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SkillsUninstallResult {
    pub name: Option<String>,
    pub removed_source_path: Option<String>,
    /// Releases: 0.5.9 to 0.9.4.
    pub removed_variant_count: Option<i64>,
    pub source: Option<SkillSource>,
    pub uninstalled: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SkillsUninstallResult {
    pub fn new(..);
    optional name: String = "name", with_name;
    optional removed_source_path: String = "removedSourcePath", with_removed_source_path;
    optional removed_variant_count: i64 = "removedVariantCount", with_removed_variant_count;
    optional source: SkillSource = "source", with_source;
    optional uninstalled: bool = "uninstalled", with_uninstalled;
} }

readers! { SkillsUninstallResult {
    content name -> &str;
    flag uninstalled -> bool;
} }

/// The params of `skills/view`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SkillsViewParams {
    /// Needed to build one, though not to decode one.
    pub name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SkillsViewParams {
    pub fn new(.., name: String);
    optional name: String = "name", with_name;
} }

readers! { SkillsViewParams {
    content name -> &str;
} }

/// The result of `skills/view`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SkillsViewResult {
    pub content: Option<String>,
    pub name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SkillsViewResult {
    pub fn new(..);
    optional content: String = "content", with_content;
    optional name: String = "name", with_name;
} }

readers! { SkillsViewResult {
    content name -> &str;
} }
