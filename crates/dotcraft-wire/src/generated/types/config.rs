// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Workspace settings, hooks, tools and imports from other agents.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::dropped::MissingFields;
use crate::{
    ApprovalPolicy, ContextWindowMode, Patch, ReasoningConfig, SessionIdentity, Speed, ThreadId,
    ThreadMode, Timestamp,
};

/// The params of `config/batchWrite`.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ConfigBatchWriteParams {
    pub edits: Vec<ConfigEdit>,
    /// The write fails unless the file still has this version.
    pub expected_version: Option<String>,
    /// The `file` of a layer from `config/read`. Absent means the workspace's, or the user's for
    /// `Providers`.
    pub file_path: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ConfigBatchWriteParams {
    pub fn new(..);
    required edits: Vec<ConfigEdit> = "edits" as List, essential;
    optional expected_version: String = "expectedVersion", with_expected_version;
    optional file_path: String = "filePath", with_file_path;
} }

/// The params of `config/changed`.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ConfigChangedParams {
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub changed_at: Option<Timestamp>,
    /// What changed: key paths, or areas such as `skills` and `mcp`.
    pub regions: Option<Vec<String>>,
    /// The method or operation that made the change.
    pub source: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ConfigChangedParams {
    pub fn new(..);
    optional changed_at: Timestamp = "changedAt" as Saturating, with_changed_at;
    optional regions: Vec<String> = "regions", with_regions;
    optional source: String = "source", with_source;
} }

readers! { ConfigChangedParams {
    content regions -> &[String];
} }

/// A change to one setting.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ConfigEdit {
    /// The setting's names as in the file, joined by dots, such as `Tools.CodeMode.Mode`. A name
    /// with a dot in it goes in double quotes.
    pub key_path: String,
    pub merge_strategy: ConfigMergeStrategy,
    /// Null removes the setting, and `"***"` keeps a stored secret. Hidden from `Debug`.
    pub value: Value,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ConfigEdit {
    pub(crate) fn built(..);
    required key_path: String = "keyPath", essential;
    required merge_strategy: ConfigMergeStrategy = "mergeStrategy", essential;
    required value: Value = "value", essential, secret;
} }

/// One configuration file, with its content.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ConfigLayer {
    /// Hidden from `Debug`.
    pub config: Value,
    pub name: ConfigLayerName,
    /// A hash of the content, to use as `expected_version`.
    pub version: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ConfigLayer {
    pub(crate) fn built(..);
    required config: Value = "config", droppable, secret;
    required name: ConfigLayerName = "name", droppable;
    required version: String = "version", essential;
    remembers lacking;
} }

open_enum! {
    /// Whose file a layer of configuration is.
    pub enum ConfigLayerKind {
        User = "user",
        /// It overrides the user's.
        Workspace = "workspace",
    }
}

/// Names a configuration file and its version.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ConfigLayerMetadata {
    pub name: ConfigLayerName,
    pub version: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ConfigLayerMetadata {
    pub fn new(..);
    required name: ConfigLayerName = "name", droppable;
    required version: String = "version", essential;
    remembers lacking;
} }

/// Names a configuration file.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ConfigLayerName {
    pub file: String,
    #[cfg_attr(feature = "schemars", schemars(rename = "type"))]
    pub kind: ConfigLayerKind,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ConfigLayerName + placeholder {
    pub(crate) fn built(..);
    required file: String = "file", droppable;
    required kind: ConfigLayerKind = "type", droppable;
    remembers lacking;
} }

open_enum! {
    /// How a written value meets the stored one.
    pub enum ConfigMergeStrategy {
        Replace = "replace",
        /// Objects are merged, at any depth.
        Upsert = "upsert",
    }
}

/// Why a value that was written is not in effect.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ConfigOverriddenMetadata {
    /// Hidden from `Debug`.
    pub effective_value: Value,
    pub message: String,
    pub overriding_layer: ConfigLayerMetadata,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ConfigOverriddenMetadata {
    pub(crate) fn built(..);
    required effective_value: Value = "effectiveValue", droppable, secret;
    required message: String = "message", droppable;
    required overriding_layer: ConfigLayerMetadata = "overridingLayer", essential;
    remembers lacking;
} }

/// The params of `config/read`.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ConfigReadParams {
    pub include_layers: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ConfigReadParams {
    pub fn new(..);
    optional include_layers: bool = "includeLayers", with_include_layers;
} }

readers! { ConfigReadParams {
    flag include_layers -> bool;
} }

/// The result of `config/read`.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ConfigReadResult {
    /// The defaults, overlaid by the user's file and then the workspace's. Secrets read as `"***"`.
    /// Hidden from `Debug`.
    pub config: Value,
    /// By key path, the file that set the value. Defaults have no entry.
    pub origins: BTreeMap<String, ConfigLayerMetadata>,
    /// Only if they were asked for.
    pub layers: Option<Vec<ConfigLayer>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ConfigReadResult {
    pub(crate) fn built(..);
    required config: Value = "config", essential, secret;
    required origins: BTreeMap<String, ConfigLayerMetadata> = "origins", essential;
    optional layers: Vec<ConfigLayer> = "layers" as List, with_layers;
} }

readers! { ConfigReadResult {
    content layers -> &[ConfigLayer];
} }

open_enum! {
    /// When a change to a setting takes effect.
    pub enum ConfigReload {
        /// At once.
        Hot = "hot",
        SubsystemRestart = "subsystemRestart",
        ProcessRestart = "processRestart",
    }
}

/// Describes one setting.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ConfigSchemaField {
    pub key: String,
    #[cfg_attr(feature = "schemars", schemars(rename = "type"))]
    pub kind: String,
    pub default_value: Option<Value>,
    pub display_name: Option<String>,
    pub hint: Option<String>,
    pub max: Option<i64>,
    pub min: Option<i64>,
    /// The values that it can have, if they are limited.
    pub options: Option<Vec<String>>,
    pub reload: Option<ConfigReload>,
    /// Whether it is masked when read.
    pub sensitive: Option<bool>,
    /// The part of the server that has to restart for a change.
    pub subsystem_key: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ConfigSchemaField {
    pub(crate) fn built(..);
    required key: String = "key", droppable;
    required kind: String = "type", droppable;
    optional default_value: Value = "defaultValue", with_default_value;
    optional display_name: String = "displayName", with_display_name;
    optional hint: String = "hint", with_hint;
    optional max: i64 = "max", with_max;
    optional min: i64 = "min", with_min;
    optional options: Vec<String> = "options", with_options;
    optional reload: ConfigReload = "reload", with_reload;
    optional sensitive: bool = "sensitive", with_sensitive;
    optional subsystem_key: String = "subsystemKey", with_subsystem_key;
    remembers lacking;
} }

readers! { ConfigSchemaField {
    content display_name -> &str;
    content options -> &[String];
    flag sensitive -> bool;
} }

/// The params of `config/schema`.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ConfigSchemaParams {
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ConfigSchemaParams {
    pub fn new(..);
} }

/// The result of `config/schema`.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ConfigSchemaResult {
    pub sections: Option<Vec<ConfigSchemaSection>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ConfigSchemaResult {
    pub fn new(..);
    optional sections: Vec<ConfigSchemaSection> = "sections" as List, with_sections;
} }

readers! { ConfigSchemaResult {
    content sections -> &[ConfigSchemaSection];
} }

/// Describes a group of settings.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ConfigSchemaSection {
    pub fields: Vec<ConfigSchemaField>,
    pub section: String,
    pub item_fields: Option<Vec<ConfigSchemaField>>,
    pub order: Option<i64>,
    pub path: Option<Vec<String>>,
    pub root_key: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ConfigSchemaSection {
    pub fn new(..);
    required fields: Vec<ConfigSchemaField> = "fields" as List, droppable;
    required section: String = "section", droppable;
    optional item_fields: Vec<ConfigSchemaField> = "itemFields" as List, with_item_fields;
    optional order: i64 = "order", with_order;
    optional path: Vec<String> = "path", with_path;
    optional root_key: String = "rootKey", with_root_key;
    remembers lacking;
} }

readers! { ConfigSchemaSection {
    content item_fields -> &[ConfigSchemaField];
    content path -> &[String];
} }

/// The params of `config/value/write`.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ConfigValueWriteParams {
    /// The setting's names as in the file, joined by dots, such as `Tools.CodeMode.Mode`. A name
    /// with a dot in it goes in double quotes.
    pub key_path: String,
    pub merge_strategy: ConfigMergeStrategy,
    /// Null removes the setting, and `"***"` keeps a stored secret. Hidden from `Debug`.
    pub value: Value,
    /// The write fails unless the file still has this version.
    pub expected_version: Option<String>,
    /// The `file` of a layer from `config/read`. Absent means the workspace's, or the user's for
    /// `Providers`.
    pub file_path: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ConfigValueWriteParams {
    pub(crate) fn built(..);
    required key_path: String = "keyPath", essential;
    required merge_strategy: ConfigMergeStrategy = "mergeStrategy", essential;
    required value: Value = "value", essential, secret;
    optional expected_version: String = "expectedVersion", with_expected_version;
    optional file_path: String = "filePath", with_file_path;
} }

/// The result of `config/batchWrite`, `config/value/write`.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ConfigWriteResult {
    pub file_path: String,
    pub status: ConfigWriteStatus,
    /// The file's version after the write.
    pub version: String,
    pub overridden_metadata: Option<ConfigOverriddenMetadata>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ConfigWriteResult {
    pub(crate) fn built(..);
    required file_path: String = "filePath", droppable;
    required status: ConfigWriteStatus = "status", essential;
    required version: String = "version", essential;
    optional overridden_metadata: ConfigOverriddenMetadata = "overriddenMetadata", with_overridden_metadata;
    remembers lacking;
} }

open_enum! {
    /// Whether a written value is the one in effect.
    pub enum ConfigWriteStatus {
        Ok = "ok",
        /// It is stored, but another layer overrides it.
        OkOverridden = "okOverridden",
    }
}

/// A file of hooks that could not be used.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct HookErrorInfo {
    pub message: Option<String>,
    pub path: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { HookErrorInfo {
    pub fn new(..);
    optional message: String = "message", with_message;
    optional path: String = "path", with_path;
} }

open_enum! {
    /// The moment at which a hook runs.
    pub enum HookEvent {
        SessionStart = "SessionStart",
        UserPromptSubmit = "UserPromptSubmit",
        PrePrompt = "PrePrompt",
        PreToolUse = "PreToolUse",
        PermissionRequest = "PermissionRequest",
        PostToolUse = "PostToolUse",
        PostToolUseFailure = "PostToolUseFailure",
        PreCompact = "PreCompact",
        PostCompact = "PostCompact",
        SubagentStart = "SubagentStart",
        SubagentStop = "SubagentStop",
        /// The agent has finished its reply.
        Stop = "Stop",
        StopFailure = "StopFailure",
    }
}

open_enum! {
    /// Whether the agent waits for a hook.
    pub enum HookExecutionMode {
        Sync = "sync",
        Async = "async",
    }
}

/// A command that the server runs at a certain moment, such as before a tool call.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct HookMetadata {
    /// Whether its output can start a further turn.
    pub async_rewake: Option<bool>,
    pub command: Option<String>,
    /// Narrows the calls that it runs for, such as `Bash(git commit:*)`.
    pub condition: Option<String>,
    /// Changes when the hook does. Pass it as `trusted_hash` to trust the hook.
    pub current_hash: Option<String>,
    /// Its place in the order in which hooks run.
    pub display_order: Option<i64>,
    /// Whether it will run, which also needs trust.
    pub enabled: Option<bool>,
    pub event_name: Option<HookEvent>,
    pub execution_mode: Option<HookExecutionMode>,
    pub handler_type: Option<String>,
    pub is_managed: Option<bool>,
    /// Identifies it in `hooks/setState`.
    pub key: Option<String>,
    /// The tools that it runs for. Absent or empty means all.
    pub matcher: Option<String>,
    /// Releases: 0.15.0 and later.
    pub mcp_server: Option<String>,
    /// Releases: 0.15.0 and later.
    pub mcp_tool: Option<String>,
    pub once: Option<bool>,
    pub plugin_id: Option<String>,
    /// What goes before its output in that further turn.
    pub rewake_message: Option<String>,
    pub rewake_summary: Option<String>,
    pub shell: Option<String>,
    /// Releases: 0.15.0 and later.
    pub skip_if_dormant: Option<bool>,
    pub source: Option<HookSource>,
    pub source_path: Option<String>,
    /// What to show while it runs.
    pub status_message: Option<String>,
    pub timeout_sec: Option<i64>,
    pub trust_status: Option<HookTrust>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { HookMetadata {
    pub fn new(..);
    optional async_rewake: bool = "asyncRewake", with_async_rewake;
    optional command: String = "command", with_command;
    optional condition: String = "condition", with_condition;
    optional current_hash: String = "currentHash", with_current_hash;
    optional display_order: i64 = "displayOrder", with_display_order;
    optional enabled: bool = "enabled", with_enabled;
    optional event_name: HookEvent = "eventName", with_event_name;
    optional execution_mode: HookExecutionMode = "executionMode", with_execution_mode;
    optional handler_type: String = "handlerType", with_handler_type;
    optional is_managed: bool = "isManaged", with_is_managed;
    optional key: String = "key", with_key;
    optional matcher: String = "matcher", with_matcher;
    optional mcp_server: String = "mcpServer", with_mcp_server;
    optional mcp_tool: String = "mcpTool", with_mcp_tool;
    optional once: bool = "once", with_once;
    optional plugin_id: String = "pluginId", with_plugin_id;
    optional rewake_message: String = "rewakeMessage", with_rewake_message;
    optional rewake_summary: String = "rewakeSummary", with_rewake_summary;
    optional shell: String = "shell", with_shell;
    optional skip_if_dormant: bool = "skipIfDormant", with_skip_if_dormant;
    optional source: HookSource = "source", with_source;
    optional source_path: String = "sourcePath", with_source_path;
    optional status_message: String = "statusMessage", with_status_message;
    optional timeout_sec: i64 = "timeoutSec", with_timeout_sec;
    optional trust_status: HookTrust = "trustStatus", with_trust_status;
} }

readers! { HookMetadata {
    flag async_rewake -> bool;
    flag enabled -> bool;
    flag is_managed -> bool;
    flag once -> bool;
    flag skip_if_dormant -> bool;
} }

open_enum! {
    /// Where a hook is declared.
    pub enum HookSource {
        User = "user",
        Workspace = "workspace",
        Plugin = "plugin",
        Managed = "managed",
        Unclassified = "unknown",
    }
}

open_enum! {
    /// Whether the user has agreed to run a hook.
    pub enum HookTrust {
        Trusted = "trusted",
        Untrusted = "untrusted",
        /// It changed after it was trusted, and does not run until it is trusted again.
        Modified = "modified",
        Managed = "managed",
    }
}

/// The params of `hooks/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct HooksListParams {
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { HooksListParams {
    pub fn new(..);
} }

/// The result of `hooks/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct HooksListResult {
    pub errors: Option<Vec<HookErrorInfo>>,
    pub hooks: Option<Vec<HookMetadata>>,
    pub warnings: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { HooksListResult {
    pub fn new(..);
    optional errors: Vec<HookErrorInfo> = "errors" as List, with_errors;
    optional hooks: Vec<HookMetadata> = "hooks" as List, with_hooks;
    optional warnings: Vec<String> = "warnings", with_warnings;
} }

readers! { HooksListResult {
    content errors -> &[HookErrorInfo];
    content hooks -> &[HookMetadata];
    content warnings -> &[String];
} }

/// The params of `hooks/setState`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct HooksSetStateParams {
    /// Absent leaves it unchanged. Give this, `trusted_hash` or both.
    pub enabled: Option<bool>,
    /// Needed to build one, though not to decode one.
    pub key: Option<String>,
    /// The hook's `current_hash`, to trust it as it is now.
    pub trusted_hash: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { HooksSetStateParams {
    pub fn new(.., key: String);
    optional enabled: bool = "enabled", with_enabled;
    optional key: String = "key", with_key;
    optional trusted_hash: String = "trustedHash", with_trusted_hash;
} }

/// The result of `hooks/setState`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct HooksSetStateResult {
    pub errors: Option<Vec<HookErrorInfo>>,
    pub hooks: Option<Vec<HookMetadata>>,
    pub warnings: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { HooksSetStateResult {
    pub fn new(..);
    optional errors: Vec<HookErrorInfo> = "errors" as List, with_errors;
    optional hooks: Vec<HookMetadata> = "hooks" as List, with_hooks;
    optional warnings: Vec<String> = "warnings", with_warnings;
} }

readers! { HooksSetStateResult {
    content errors -> &[HookErrorInfo];
    content hooks -> &[HookMetadata];
    content warnings -> &[String];
} }

/// The params of `hooks/trustPlugin`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct HooksTrustPluginParams {
    /// Needed to build one, though not to decode one.
    pub plugin_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { HooksTrustPluginParams {
    pub fn new(.., plugin_id: String);
    optional plugin_id: String = "pluginId", with_plugin_id;
} }

/// The result of `hooks/trustPlugin`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct HooksTrustPluginResult {
    pub errors: Option<Vec<HookErrorInfo>>,
    pub hooks: Option<Vec<HookMetadata>>,
    pub warnings: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { HooksTrustPluginResult {
    pub fn new(..);
    optional errors: Vec<HookErrorInfo> = "errors" as List, with_errors;
    optional hooks: Vec<HookMetadata> = "hooks" as List, with_hooks;
    optional warnings: Vec<String> = "warnings", with_warnings;
} }

readers! { HooksTrustPluginResult {
    content errors -> &[HookErrorInfo];
    content hooks -> &[HookMetadata];
    content warnings -> &[String];
} }

/// A setting or a session of another agent that could be imported.
///
/// Releases: 0.7.8 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImportCandidate {
    pub category: String,
    /// For a session: the folder that it worked in.
    pub cwd: String,
    /// An English text to show if the client has no words of its own for it.
    pub fallback_text: String,
    /// Changes when the original does.
    pub fingerprint: String,
    pub reason: String,
    pub scope: ImportScope,
    pub source: ImportSource,
    /// Identifies it within the other agent.
    pub source_id: String,
    pub source_path: String,
    pub state: ImportCandidateState,
    pub target_path: String,
    pub title: String,
    pub turn_count: i64,
    #[cfg_attr(feature = "schemars", schemars(with = "crate::json_schema::DateTime"))]
    pub updated_at: Timestamp,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ImportCandidate {
    pub(crate) fn built(..);
    required category: String = "category", droppable;
    required cwd: String = "cwd", droppable;
    required fallback_text: String = "fallbackText", droppable;
    required fingerprint: String = "fingerprint", droppable;
    required reason: String = "reason", droppable;
    required scope: ImportScope = "scope", droppable;
    required source: ImportSource = "source", droppable;
    required source_id: String = "sourceId", droppable;
    required source_path: String = "sourcePath", droppable;
    required state: ImportCandidateState = "state", droppable;
    required target_path: String = "targetPath", droppable;
    required title: String = "title", droppable;
    required turn_count: i64 = "turnCount", droppable;
    required updated_at: Timestamp = "updatedAt" as Saturating, droppable;
    remembers lacking;
} }

open_enum! {
    /// How something that could be imported compares with what DotCraft has.
    pub enum ImportCandidateState {
        New = "new",
        Changed = "changed",
        Current = "current",
        Deferred = "deferred",
        Unsupported = "unsupported",
    }
}

open_enum! {
    /// A sort of configuration that can be imported.
    pub enum ImportCategory {
        Skills = "skills",
        Instructions = "instructions",
        Commands = "commands",
        Hooks = "hooks",
        Mcp = "mcp",
        /// Only for the user, not for a workspace.
        Plugins = "plugins",
    }
}

/// The params of `import/completed`.
///
/// Releases: 0.7.8 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImportCompletedNotification {
    /// Absent until it has ended.
    #[cfg_attr(feature = "schemars", schemars(with = "crate::json_schema::DateTime"))]
    pub completed_at: Timestamp,
    pub import_id: String,
    pub outcomes: Vec<ImportOutcome>,
    #[cfg_attr(feature = "schemars", schemars(with = "crate::json_schema::DateTime"))]
    pub started_at: Timestamp,
    pub trigger: ImportTrigger,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ImportCompletedNotification {
    pub(crate) fn built(..);
    required completed_at: Timestamp = "completedAt" as Saturating, droppable;
    required import_id: String = "importId", essential;
    required outcomes: Vec<ImportOutcome> = "outcomes" as List, droppable;
    required started_at: Timestamp = "startedAt" as Saturating, droppable;
    required trigger: ImportTrigger = "trigger", droppable;
    remembers lacking;
} }

/// The params of `import/detect`.
///
/// Releases: 0.7.8 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImportDetectParams {
    /// Absent means all.
    pub sources: Option<Vec<ImportSource>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ImportDetectParams {
    pub fn new(..);
    optional sources: Vec<ImportSource> = "sources" as List, with_sources;
} }

/// The result of `import/detect`.
///
/// Releases: 0.7.8 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImportDetectResult {
    pub sources: Vec<ImportSourceDetection>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ImportDetectResult {
    pub fn new(..);
    required sources: Vec<ImportSourceDetection> = "sources" as List, droppable;
    remembers lacking;
} }

/// The result of `import/history/list`.
///
/// Releases: 0.7.8 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImportHistoryResult {
    /// The outcomes that the user has to follow up.
    pub attention: Vec<ImportOutcome>,
    pub imports: Vec<ImportCompletedNotification>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ImportHistoryResult {
    pub fn new(..);
    required attention: Vec<ImportOutcome> = "attention" as List, droppable;
    required imports: Vec<ImportCompletedNotification> = "imports" as List, droppable;
    remembers lacking;
} }

/// Names something that `import/detect` found.
///
/// Releases: 0.7.8 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImportItemReference {
    /// As detected. The import notices if the original has changed since.
    pub fingerprint: String,
    pub source: ImportSource,
    pub source_id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ImportItemReference {
    pub(crate) fn built(..);
    required fingerprint: String = "fingerprint", essential;
    required source: ImportSource = "source", essential;
    required source_id: String = "sourceId", essential;
} }

/// What became of one thing in an import.
///
/// Releases: 0.7.8 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImportOutcome {
    pub category: String,
    pub scope: ImportScope,
    pub source: ImportSource,
    pub source_id: String,
    pub status: ImportStatus,
    pub target_path: String,
    pub error: Option<String>,
    pub error_code: Option<String>,
    /// For a session: the thread that it became.
    pub thread_id: Option<ThreadId>,
    pub title: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ImportOutcome {
    pub(crate) fn built(..);
    required category: String = "category", droppable;
    required scope: ImportScope = "scope", droppable;
    required source: ImportSource = "source", droppable;
    required source_id: String = "sourceId", droppable;
    required status: ImportStatus = "status", essential;
    required target_path: String = "targetPath", droppable;
    optional error: String = "error", with_error;
    optional error_code: String = "errorCode", with_error_code;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional title: String = "title", with_title;
    remembers lacking;
} }

readers! { ImportOutcome {
    content title -> &str;
} }

/// The params of `import/progress`.
///
/// Releases: 0.7.8 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImportProgressNotification {
    pub completed: i64,
    pub import_id: String,
    pub source: ImportSource,
    pub total: i64,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ImportProgressNotification {
    pub(crate) fn built(..);
    required completed: i64 = "completed", droppable;
    required import_id: String = "importId", essential;
    required source: ImportSource = "source", droppable;
    required total: i64 = "total", droppable;
    remembers lacking;
} }

/// The params of `import/run`.
///
/// Releases: 0.7.8 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImportRunParams {
    pub items: Vec<ImportItemReference>,
    pub selection: ImportSelection,
    pub sources: Vec<ImportSource>,
    pub offered: Option<ImportSelection>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ImportRunParams {
    pub fn new(..);
    required items: Vec<ImportItemReference> = "items" as List, essential;
    required selection: ImportSelection = "selection", essential;
    required sources: Vec<ImportSource> = "sources" as List, essential;
    optional offered: ImportSelection = "offered", with_offered;
} }

/// The result of `import/run`.
///
/// Releases: 0.7.8 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImportRunResult {
    pub import_id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ImportRunResult {
    pub fn new(..);
    required import_id: String = "importId", essential;
} }

open_enum! {
    /// Whom an imported thing belongs to.
    pub enum ImportScope {
        User = "user",
        Workspace = "workspace",
    }
}

/// The sorts of things to import.
///
/// Releases: 0.7.8 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImportSelection {
    /// Everything, including sorts that later releases add.
    pub all: bool,
    pub sessions: bool,
    /// The sorts to import from the user's own configuration.
    pub user: Vec<ImportCategory>,
    /// The sorts to import from the workspace's configuration.
    pub workspace: Vec<ImportCategory>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ImportSelection {
    pub(crate) fn built(..);
    required all: bool = "all", droppable;
    required sessions: bool = "sessions", droppable;
    required user: Vec<ImportCategory> = "user" as List, droppable;
    required workspace: Vec<ImportCategory> = "workspace" as List, droppable;
    remembers lacking;
} }

/// Releases: 0.7.4 to 0.7.7.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImportSessionCandidate {
    /// The working directory, on the server's machine.
    pub cwd: String,
    pub source: ImportSource,
    pub source_id: String,
    pub source_path: String,
    pub state: ImportCandidateState,
    pub title: String,
    pub turn_count: i64,
    #[cfg_attr(feature = "schemars", schemars(with = "crate::json_schema::DateTime"))]
    pub updated_at: Timestamp,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ImportSessionCandidate {
    pub(crate) fn built(..);
    required cwd: String = "cwd", droppable;
    required source: ImportSource = "source", droppable;
    required source_id: String = "sourceId", droppable;
    required source_path: String = "sourcePath", droppable;
    required state: ImportCandidateState = "state", droppable;
    required title: String = "title", droppable;
    required turn_count: i64 = "turnCount", droppable;
    required updated_at: Timestamp = "updatedAt" as Saturating, droppable;
    remembers lacking;
} }

/// Releases: 0.7.4 to 0.7.7.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImportSessionOutcome {
    pub source: ImportSource,
    pub source_id: String,
    pub status: ImportStatus,
    pub error: Option<String>,
    pub error_code: Option<String>,
    pub thread_id: Option<ThreadId>,
    pub title: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ImportSessionOutcome {
    pub(crate) fn built(..);
    required source: ImportSource = "source", droppable;
    required source_id: String = "sourceId", droppable;
    required status: ImportStatus = "status", essential;
    optional error: String = "error", with_error;
    optional error_code: String = "errorCode", with_error_code;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional title: String = "title", with_title;
    remembers lacking;
} }

readers! { ImportSessionOutcome {
    content title -> &str;
} }

/// The params of `import/sessions/completed`.
///
/// Releases: 0.7.4 to 0.7.7.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImportSessionsCompletedNotification {
    /// Absent until it has ended.
    #[cfg_attr(feature = "schemars", schemars(with = "crate::json_schema::DateTime"))]
    pub completed_at: Timestamp,
    pub import_id: String,
    pub outcomes: Vec<ImportSessionOutcome>,
    #[cfg_attr(feature = "schemars", schemars(with = "crate::json_schema::DateTime"))]
    pub started_at: Timestamp,
    pub trigger: ImportTrigger,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ImportSessionsCompletedNotification {
    pub(crate) fn built(..);
    required completed_at: Timestamp = "completedAt" as Saturating, droppable;
    required import_id: String = "importId", essential;
    required outcomes: Vec<ImportSessionOutcome> = "outcomes" as List, droppable;
    required started_at: Timestamp = "startedAt" as Saturating, droppable;
    required trigger: ImportTrigger = "trigger", droppable;
    remembers lacking;
} }

/// The params of `import/sessions/detect`.
///
/// Releases: 0.7.4 to 0.7.7.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImportSessionsDetectParams {
    pub sources: Option<Vec<ImportSource>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ImportSessionsDetectParams {
    pub fn new(..);
    optional sources: Vec<ImportSource> = "sources" as List, with_sources;
} }

/// The result of `import/sessions/detect`.
///
/// Releases: 0.7.4 to 0.7.7.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImportSessionsDetectResult {
    pub sources: Vec<ImportSourceDetection>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ImportSessionsDetectResult {
    pub fn new(..);
    required sources: Vec<ImportSourceDetection> = "sources" as List, droppable;
    remembers lacking;
} }

/// The params of `import/sessions/progress`.
///
/// Releases: 0.7.4 to 0.7.7.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImportSessionsProgressNotification {
    pub completed: i64,
    pub import_id: String,
    pub source: ImportSource,
    pub total: i64,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ImportSessionsProgressNotification {
    pub(crate) fn built(..);
    required completed: i64 = "completed", droppable;
    required import_id: String = "importId", essential;
    required source: ImportSource = "source", droppable;
    required total: i64 = "total", droppable;
    remembers lacking;
} }

/// The params of `import/sessions/run`.
///
/// Releases: 0.7.4 to 0.7.7.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImportSessionsRunParams {
    pub sources: Vec<ImportSource>,
    pub session_ids: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ImportSessionsRunParams {
    pub fn new(..);
    required sources: Vec<ImportSource> = "sources" as List, essential;
    optional session_ids: Vec<String> = "sessionIds", with_session_ids;
} }

/// The result of `import/sessions/run`.
///
/// Releases: 0.7.4 to 0.7.7.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImportSessionsRunResult {
    pub import_id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ImportSessionsRunResult {
    pub fn new(..);
    required import_id: String = "importId", essential;
} }

/// What is kept in sync with other coding agents.
///
/// Releases: 0.7.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImportSettings {
    pub sources: Vec<ImportSource>,
    pub sync_enabled: bool,
    pub sync_interval_minutes: i64,
    pub workspace_opt_out: bool,
    /// Releases: 0.7.8 and later.
    pub has_imported: Option<bool>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub last_sync_at: Option<Timestamp>,
    /// Releases: 0.7.8 and later.
    pub selection: Option<ImportSelection>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ImportSettings + placeholder {
    pub(crate) fn built(..);
    required sources: Vec<ImportSource> = "sources" as List, droppable;
    required sync_enabled: bool = "syncEnabled", droppable;
    required sync_interval_minutes: i64 = "syncIntervalMinutes", droppable;
    required workspace_opt_out: bool = "workspaceOptOut", droppable;
    optional has_imported: bool = "hasImported", with_has_imported;
    optional last_sync_at: Timestamp = "lastSyncAt" as Saturating, with_last_sync_at;
    optional selection: ImportSelection = "selection", with_selection;
    remembers lacking;
} }

readers! { ImportSettings {
    flag has_imported -> bool;
} }

/// The result of `import/settings/get`, `import/settings/set`.
///
/// Releases: 0.7.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImportSettingsResult {
    pub settings: ImportSettings,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ImportSettingsResult {
    pub fn new(..);
    required settings: ImportSettings = "settings", droppable;
    remembers lacking;
} }

/// The params of `import/settings/set`.
///
/// Releases: 0.7.4 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImportSettingsSetParams {
    /// Absent leaves it unchanged. Releases: 0.7.8 and later.
    pub selection: Option<ImportSelection>,
    /// Absent leaves them unchanged.
    pub sources: Option<Vec<ImportSource>>,
    /// Absent leaves it unchanged.
    pub sync_enabled: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ImportSettingsSetParams {
    pub fn new(..);
    optional selection: ImportSelection = "selection", with_selection;
    optional sources: Vec<ImportSource> = "sources" as List, with_sources;
    optional sync_enabled: bool = "syncEnabled", with_sync_enabled;
} }

open_enum! {
    /// Another coding agent that DotCraft can import from.
    pub enum ImportSource {
        ClaudeCode = "claude-code",
        Codex = "codex",
        Cursor = "cursor",
    }
}

/// What was found of one other coding agent.
///
/// Releases: 0.7.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImportSourceDetection {
    pub available: bool,
    pub importable_count: i64,
    pub source: ImportSource,
    /// Releases: 0.7.8 and later.
    pub items: Option<Vec<ImportCandidate>>,
    /// Releases: 0.7.4 to 0.7.7.
    pub sessions: Option<Vec<ImportSessionCandidate>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ImportSourceDetection {
    pub fn new(..);
    required available: bool = "available", essential;
    required importable_count: i64 = "importableCount", droppable;
    required source: ImportSource = "source", droppable;
    optional items: Vec<ImportCandidate> = "items" as List, with_items;
    optional sessions: Vec<ImportSessionCandidate> = "sessions" as List, with_sessions;
    remembers lacking;
} }

readers! { ImportSourceDetection {
    content items -> &[ImportCandidate];
    content sessions -> &[ImportSessionCandidate];
} }

open_enum! {
    /// What an import did with one thing.
    pub enum ImportStatus {
        Imported = "imported",
        Appended = "appended",
        /// The user has something left to do.
        Attention = "attention",
        Existing = "existing",
        Unsupported = "unsupported",
        Deferred = "deferred",
        Skipped = "skipped",
        Failed = "failed",
    }
}

open_enum! {
    /// What started an import.
    pub enum ImportTrigger {
        Manual = "manual",
        Sync = "sync",
    }
}

/// A model, with the options to use it with.
///
/// Releases: 0.5.9 to 0.9.10.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ModelPreference {
    /// Releases: 0.5.9 to 0.7.7.
    pub context_window: Option<ModelPreferenceContextWindow>,
    pub model: Option<String>,
    pub reasoning: Option<ReasoningConfig>,
    pub speed: Option<Speed>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ModelPreference {
    pub fn new(..);
    optional context_window: ModelPreferenceContextWindow = "contextWindow", with_context_window;
    optional model: String = "model", with_model;
    optional reasoning: ReasoningConfig = "reasoning", with_reasoning;
    optional speed: Speed = "speed", with_speed;
} }

/// Releases: 0.5.9 to 0.7.7.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ModelPreferenceContextWindow {
    pub mode: Option<ContextWindowMode>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ModelPreferenceContextWindow {
    pub fn new(..);
    optional mode: ContextWindowMode = "mode", with_mode;
} }

/// A tool that is built into the server.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ToolInfo {
    pub description: Option<String>,
    /// Releases: 0.5.9 to 0.8.5.
    pub icon: Option<String>,
    pub name: Option<String>,
    /// Whether it can be used in plan mode, perhaps with limits.
    pub plan_mode: Option<bool>,
    pub source: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ToolInfo {
    pub fn new(..);
    optional description: String = "description", with_description;
    optional icon: String = "icon", with_icon;
    optional name: String = "name", with_name;
    optional plan_mode: bool = "planMode", with_plan_mode;
    optional source: String = "source", with_source;
} }

readers! { ToolInfo {
    content description -> &str;
    content name -> &str;
    flag plan_mode -> bool;
} }

/// The params of `tool/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ToolListParams {
    pub mode: Option<ThreadMode>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ToolListParams {
    pub fn new(..);
    optional mode: ThreadMode = "mode", with_mode;
} }

/// The result of `tool/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ToolListResult {
    pub tools: Option<Vec<ToolInfo>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ToolListResult {
    pub fn new(..);
    optional tools: Vec<ToolInfo> = "tools" as List, with_tools;
} }

readers! { ToolListResult {
    content tools -> &[ToolInfo];
} }

/// Releases: 0.5.9 to 0.9.8.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WelcomeSuggestionItem {
    pub prompt: Option<String>,
    pub reason: Option<String>,
    pub title: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WelcomeSuggestionItem {
    pub fn new(..);
    optional prompt: String = "prompt", with_prompt;
    optional reason: String = "reason", with_reason;
    optional title: String = "title", with_title;
} }

readers! { WelcomeSuggestionItem {
    content title -> &str;
} }

/// The params of `welcome/suggestions`.
///
/// Releases: 0.5.9 to 0.9.8.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WelcomeSuggestionsParams {
    pub identity: Option<SessionIdentity>,
    pub max_items: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WelcomeSuggestionsParams {
    pub fn new(..);
    optional identity: SessionIdentity = "identity", with_identity;
    optional max_items: i64 = "maxItems", with_max_items;
} }

/// The result of `welcome/suggestions`.
///
/// Releases: 0.5.9 to 0.9.8.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WelcomeSuggestionsResult {
    pub fingerprint: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub generated_at: Option<Timestamp>,
    pub items: Option<Vec<WelcomeSuggestionItem>>,
    pub source: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WelcomeSuggestionsResult {
    pub fn new(..);
    optional fingerprint: String = "fingerprint", with_fingerprint;
    optional generated_at: Timestamp = "generatedAt" as Saturating, with_generated_at;
    optional items: Vec<WelcomeSuggestionItem> = "items" as List, with_items;
    optional source: String = "source", with_source;
} }

readers! { WelcomeSuggestionsResult {
    content items -> &[WelcomeSuggestionItem];
} }

/// The params of `workspace/configChanged`.
///
/// Releases: 0.5.9 to 0.8.2.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorkspaceConfigChangedParams {
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub changed_at: Option<Timestamp>,
    /// What changed: key paths, or areas such as `skills` and `mcp`.
    pub regions: Option<Vec<String>>,
    /// The method or operation that made the change.
    pub source: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorkspaceConfigChangedParams {
    pub fn new(..);
    optional changed_at: Timestamp = "changedAt" as Saturating, with_changed_at;
    optional regions: Vec<String> = "regions", with_regions;
    optional source: String = "source", with_source;
} }

readers! { WorkspaceConfigChangedParams {
    content regions -> &[String];
} }

/// The params of `workspace/config/schema`.
///
/// Releases: 0.5.9 to 0.8.2.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorkspaceConfigSchemaParams {
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorkspaceConfigSchemaParams {
    pub fn new(..);
} }

/// The result of `workspace/config/schema`.
///
/// Releases: 0.5.9 to 0.8.2.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorkspaceConfigSchemaResult {
    pub sections: Option<Vec<ConfigSchemaSection>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorkspaceConfigSchemaResult {
    pub fn new(..);
    optional sections: Vec<ConfigSchemaSection> = "sections" as List, with_sections;
} }

readers! { WorkspaceConfigSchemaResult {
    content sections -> &[ConfigSchemaSection];
} }

/// The params of `workspace/config/update`.
///
/// Releases: 0.5.9 to 0.8.2.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorkspaceConfigUpdateParams {
    #[cfg_attr(
        feature = "schemars",
        schemars(default, skip_serializing_if = "Patch::is_keep")
    )]
    pub default_approval_policy: Patch<ApprovalPolicy>,
    #[cfg_attr(
        feature = "schemars",
        schemars(default, skip_serializing_if = "Patch::is_keep")
    )]
    pub dreams_auto_apply: Patch<bool>,
    #[cfg_attr(
        feature = "schemars",
        schemars(default, skip_serializing_if = "Patch::is_keep")
    )]
    pub dreams_enabled: Patch<bool>,
    #[cfg_attr(
        feature = "schemars",
        schemars(default, skip_serializing_if = "Patch::is_keep")
    )]
    pub dreams_interval: Patch<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(default, skip_serializing_if = "Patch::is_keep")
    )]
    pub dreams_thread_lookback_count: Patch<i64>,
    /// Releases: 0.5.9 to 0.7.4.
    #[cfg_attr(
        feature = "schemars",
        schemars(default, skip_serializing_if = "Patch::is_keep")
    )]
    pub memory_auto_consolidate_enabled: Patch<bool>,
    /// Releases: 0.7.5 to 0.8.2.
    #[cfg_attr(
        feature = "schemars",
        schemars(default, skip_serializing_if = "Patch::is_keep")
    )]
    pub memory_enabled: Patch<bool>,
    /// Releases: 0.7.7 to 0.8.2.
    #[cfg_attr(
        feature = "schemars",
        schemars(default, skip_serializing_if = "Patch::is_keep")
    )]
    pub prompt_suggestions_enabled: Patch<bool>,
    /// The model provider, as the workspace's configuration names it.
    #[cfg_attr(
        feature = "schemars",
        schemars(default, skip_serializing_if = "Patch::is_keep")
    )]
    pub provider_id: Patch<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(default, skip_serializing_if = "Patch::is_keep")
    )]
    pub provider_preferences: Patch<BTreeMap<String, ModelPreference>>,
    /// Releases: 0.6.8 to 0.8.2.
    #[cfg_attr(
        feature = "schemars",
        schemars(default, skip_serializing_if = "Patch::is_keep")
    )]
    pub skills_include_shared_skills: Patch<bool>,
    #[cfg_attr(
        feature = "schemars",
        schemars(default, skip_serializing_if = "Patch::is_keep")
    )]
    pub skills_self_learning_enabled: Patch<bool>,
    /// Releases: 0.8.0 to 0.8.2.
    #[cfg_attr(
        feature = "schemars",
        schemars(default, skip_serializing_if = "Patch::is_keep")
    )]
    pub tools_code_mode_mode: Patch<String>,
    /// Releases: 0.8.0 to 0.8.2.
    #[cfg_attr(
        feature = "schemars",
        schemars(default, skip_serializing_if = "Patch::is_keep")
    )]
    pub tools_image_generation_enabled: Patch<bool>,
    /// Releases: 0.8.0 to 0.8.2.
    #[cfg_attr(
        feature = "schemars",
        schemars(default, skip_serializing_if = "Patch::is_keep")
    )]
    pub tools_image_generation_provider: Patch<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(default, skip_serializing_if = "Patch::is_keep")
    )]
    pub tools_lsp_enabled: Patch<bool>,
    #[cfg_attr(
        feature = "schemars",
        schemars(default, skip_serializing_if = "Patch::is_keep")
    )]
    pub welcome_suggestions_enabled: Patch<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorkspaceConfigUpdateParams {
    pub fn new(..);
    optional default_approval_policy: ApprovalPolicy = "defaultApprovalPolicy", with_default_approval_policy;
    optional dreams_auto_apply: bool = "dreamsAutoApply", with_dreams_auto_apply;
    optional dreams_enabled: bool = "dreamsEnabled", with_dreams_enabled;
    optional dreams_interval: String = "dreamsInterval", with_dreams_interval;
    optional dreams_thread_lookback_count: i64 = "dreamsThreadLookbackCount", with_dreams_thread_lookback_count;
    optional memory_auto_consolidate_enabled: bool = "memoryAutoConsolidateEnabled", with_memory_auto_consolidate_enabled;
    optional memory_enabled: bool = "memoryEnabled", with_memory_enabled;
    optional prompt_suggestions_enabled: bool = "promptSuggestionsEnabled", with_prompt_suggestions_enabled;
    optional provider_id: String = "providerId", with_provider_id;
    optional provider_preferences: BTreeMap<String, ModelPreference> = "providerPreferences", with_provider_preferences;
    optional skills_include_shared_skills: bool = "skillsIncludeSharedSkills", with_skills_include_shared_skills;
    optional skills_self_learning_enabled: bool = "skillsSelfLearningEnabled", with_skills_self_learning_enabled;
    optional tools_code_mode_mode: String = "toolsCodeModeMode", with_tools_code_mode_mode;
    optional tools_image_generation_enabled: bool = "toolsImageGenerationEnabled", with_tools_image_generation_enabled;
    optional tools_image_generation_provider: String = "toolsImageGenerationProvider", with_tools_image_generation_provider;
    optional tools_lsp_enabled: bool = "toolsLspEnabled", with_tools_lsp_enabled;
    optional welcome_suggestions_enabled: bool = "welcomeSuggestionsEnabled", with_welcome_suggestions_enabled;
} }

/// The result of `workspace/config/update`.
///
/// Releases: 0.5.9 to 0.8.2.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WorkspaceConfigUpdateResult {
    pub default_approval_policy: Option<ApprovalPolicy>,
    /// Absent says nothing about the setting in effect.
    pub dreams_auto_apply: Option<bool>,
    /// Absent says nothing about the setting in effect.
    pub dreams_enabled: Option<bool>,
    pub dreams_interval: Option<String>,
    pub dreams_thread_lookback_count: Option<i64>,
    /// Absent says nothing about the setting in effect. Releases: 0.5.9 to 0.7.4.
    pub memory_auto_consolidate_enabled: Option<bool>,
    /// Releases: 0.7.5 to 0.8.2.
    pub memory_enabled: Option<bool>,
    /// Releases: 0.7.7 to 0.8.2.
    pub prompt_suggestions_enabled: Option<bool>,
    /// The model provider, as the workspace's configuration names it.
    pub provider_id: Option<String>,
    pub provider_preferences: Option<BTreeMap<String, ModelPreference>>,
    /// Releases: 0.6.8 to 0.8.2.
    pub skills_include_shared_skills: Option<bool>,
    /// Absent says nothing about the setting in effect.
    pub skills_self_learning_enabled: Option<bool>,
    /// Releases: 0.8.0 to 0.8.2.
    pub tools_code_mode_mode: Option<String>,
    /// Releases: 0.8.0 to 0.8.2.
    pub tools_image_generation_enabled: Option<bool>,
    /// Releases: 0.8.0 to 0.8.2.
    pub tools_image_generation_provider: Option<String>,
    /// Absent says nothing about the setting in effect.
    pub tools_lsp_enabled: Option<bool>,
    /// Absent says nothing about the setting in effect.
    pub welcome_suggestions_enabled: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { WorkspaceConfigUpdateResult {
    pub fn new(..);
    optional default_approval_policy: ApprovalPolicy = "defaultApprovalPolicy", with_default_approval_policy;
    optional dreams_auto_apply: bool = "dreamsAutoApply", with_dreams_auto_apply;
    optional dreams_enabled: bool = "dreamsEnabled", with_dreams_enabled;
    optional dreams_interval: String = "dreamsInterval", with_dreams_interval;
    optional dreams_thread_lookback_count: i64 = "dreamsThreadLookbackCount", with_dreams_thread_lookback_count;
    optional memory_auto_consolidate_enabled: bool = "memoryAutoConsolidateEnabled", with_memory_auto_consolidate_enabled;
    optional memory_enabled: bool = "memoryEnabled", with_memory_enabled;
    optional prompt_suggestions_enabled: bool = "promptSuggestionsEnabled", with_prompt_suggestions_enabled;
    optional provider_id: String = "providerId", with_provider_id;
    optional provider_preferences: BTreeMap<String, ModelPreference> = "providerPreferences", with_provider_preferences;
    optional skills_include_shared_skills: bool = "skillsIncludeSharedSkills", with_skills_include_shared_skills;
    optional skills_self_learning_enabled: bool = "skillsSelfLearningEnabled", with_skills_self_learning_enabled;
    optional tools_code_mode_mode: String = "toolsCodeModeMode", with_tools_code_mode_mode;
    optional tools_image_generation_enabled: bool = "toolsImageGenerationEnabled", with_tools_image_generation_enabled;
    optional tools_image_generation_provider: String = "toolsImageGenerationProvider", with_tools_image_generation_provider;
    optional tools_lsp_enabled: bool = "toolsLspEnabled", with_tools_lsp_enabled;
    optional welcome_suggestions_enabled: bool = "welcomeSuggestionsEnabled", with_welcome_suggestions_enabled;
} }
