// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Agent profiles, subagents and teams.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::dropped::MissingFields;
use crate::{
    AgentProfileSource, ModelPreferenceContextWindow, QueuedTurnInput, ReasoningConfig,
    ReasoningEffort, Speed, ThreadConfiguration, ThreadId, Timestamp,
};

/// A skill or a plugin that an export can include.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentExportPackage {
    /// Its size when unpacked.
    pub bytes: i64,
    pub display_name: String,
    /// Whether it has .NET code.
    pub dotnet: bool,
    pub kind: AgentPackageKind,
    pub name: String,
    /// Why the profile needs it. Empty if it does not.
    pub reasons: Vec<String>,
    /// The marketplace that offers the plugin.
    pub marketplace_name: Option<String>,
    pub version: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { AgentExportPackage {
    pub(crate) fn built(..);
    required bytes: i64 = "bytes", droppable;
    required display_name: String = "displayName", droppable;
    required dotnet: bool = "dotnet", droppable;
    required kind: AgentPackageKind = "kind", droppable;
    required name: String = "name", droppable;
    required reasons: Vec<String> = "reasons", droppable;
    optional marketplace_name: String = "marketplaceName", with_marketplace_name;
    optional version: String = "version", with_version;
    remembers lacking;
} }

/// The params of `agent/profiles/export/plan`.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentExportPlanParams {
    pub id: String,
    pub source: AgentProfileSource,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentExportPlanParams {
    pub(crate) fn built(..);
    required id: String = "id", essential;
    required source: AgentProfileSource = "source", essential;
} }

/// The result of `agent/profiles/export/plan`.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentExportPlanResult {
    pub file_name: String,
    /// The largest that the export may be.
    pub maximum_bytes: i64,
    pub packages: Vec<AgentExportPackage>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { AgentExportPlanResult {
    pub fn new(..);
    required file_name: String = "fileName", droppable;
    required maximum_bytes: i64 = "maximumBytes", droppable;
    required packages: Vec<AgentExportPackage> = "packages" as List, droppable;
    remembers lacking;
} }

/// The params of `agent/profiles/export/read`.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentExportReadParams {
    pub id: String,
    /// In bytes. 0 builds the file, and a negative number throws it away.
    pub offset: i64,
    /// The skills and plugins to include.
    pub packages: Vec<AgentPackageRef>,
    pub source: AgentProfileSource,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentExportReadParams {
    pub(crate) fn built(..);
    required id: String = "id", essential;
    required offset: i64 = "offset", essential;
    required packages: Vec<AgentPackageRef> = "packages" as List, essential;
    required source: AgentProfileSource = "source", essential;
} }

/// The result of `agent/profiles/export/read`.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentExportReadResult {
    /// A chunk of at most 1 MiB.
    pub data_base64: String,
    pub total_bytes: i64,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentExportReadResult {
    pub fn new(..);
    required data_base64: String = "dataBase64", essential;
    required total_bytes: i64 = "totalBytes", essential;
} }

/// The params of `agent/profiles/import/commit`.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentImportCommitParams {
    pub import_id: String,
    /// The name to save the profile under, which must be free.
    pub name: String,
    /// The skills and plugins to install.
    pub packages: Vec<AgentPackageRef>,
    /// Where to save the profile: `user` or `workspace`.
    pub source: AgentProfileSource,
    pub description: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentImportCommitParams {
    pub(crate) fn built(..);
    required import_id: String = "importId", essential;
    required name: String = "name", essential;
    required packages: Vec<AgentPackageRef> = "packages" as List, essential;
    required source: AgentProfileSource = "source", essential;
    optional description: String = "description", with_description;
} }

readers! { AgentImportCommitParams {
    content description -> &str;
} }

/// The params of `agent/profiles/import/discard`.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentImportDiscardParams {
    pub import_id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentImportDiscardParams {
    pub fn new(..);
    required import_id: String = "importId", essential;
} }

/// A skill or a plugin that an imported profile lists.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentImportPackage {
    pub display_name: String,
    /// Whether it has .NET code, which is installed untrusted.
    pub dotnet: bool,
    pub kind: AgentPackageKind,
    pub name: String,
    pub state: AgentPackageState,
    pub installed_version: Option<String>,
    /// The marketplace that offers the plugin.
    pub marketplace_name: Option<String>,
    /// Why it is unavailable.
    pub reason: Option<String>,
    pub version: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { AgentImportPackage {
    pub(crate) fn built(..);
    required display_name: String = "displayName", droppable;
    required dotnet: bool = "dotnet", droppable;
    required kind: AgentPackageKind = "kind", droppable;
    required name: String = "name", droppable;
    required state: AgentPackageState = "state", droppable;
    optional installed_version: String = "installedVersion", with_installed_version;
    optional marketplace_name: String = "marketplaceName", with_marketplace_name;
    optional reason: String = "reason", with_reason;
    optional version: String = "version", with_version;
    remembers lacking;
} }

/// What importing an uploaded file would do.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentImportPreview {
    pub import_id: String,
    pub kind: String,
    pub name: String,
    /// Whether the user or the workspace has a profile of that name.
    pub name_taken: bool,
    pub packages: Vec<AgentImportPackage>,
    /// What is wrong with the profile.
    pub problems: Vec<String>,
    pub unresolved: AgentImportUnresolved,
    pub description: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { AgentImportPreview {
    pub(crate) fn built(..);
    required import_id: String = "importId", essential;
    required kind: String = "kind", droppable;
    required name: String = "name", droppable;
    required name_taken: bool = "nameTaken", droppable;
    required packages: Vec<AgentImportPackage> = "packages" as List, droppable;
    required problems: Vec<String> = "problems", droppable;
    required unresolved: AgentImportUnresolved = "unresolved", droppable;
    optional description: String = "description", with_description;
    remembers lacking;
} }

readers! { AgentImportPreview {
    content description -> &str;
} }

/// What a profile names, but neither the server nor the imported file has.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentImportUnresolved {
    pub mcp_servers: Vec<String>,
    pub plugins: Vec<String>,
    pub skills: Vec<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { AgentImportUnresolved + placeholder {
    pub(crate) fn built(..);
    required mcp_servers: Vec<String> = "mcpServers", droppable;
    required plugins: Vec<String> = "plugins", droppable;
    required skills: Vec<String> = "skills", droppable;
    remembers lacking;
} }

/// The params of `agent/profiles/import/upload`.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentImportUploadParams {
    /// A chunk of at most 1 MiB.
    pub data_base64: String,
    pub file_name: String,
    /// Where the chunk starts in the file, in bytes.
    pub offset: i64,
    pub total_bytes: i64,
    /// Absent for the first chunk, whose result gives it.
    pub import_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentImportUploadParams {
    pub(crate) fn built(..);
    required data_base64: String = "dataBase64", essential;
    required file_name: String = "fileName", essential;
    required offset: i64 = "offset", essential;
    required total_bytes: i64 = "totalBytes", essential;
    optional import_id: String = "importId", with_import_id;
} }

/// The result of `agent/profiles/import/upload`.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentImportUploadResult {
    pub import_id: String,
    pub received_bytes: i64,
    /// Present after the last chunk.
    pub preview: Option<AgentImportPreview>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { AgentImportUploadResult {
    pub fn new(..);
    required import_id: String = "importId", essential;
    required received_bytes: i64 = "receivedBytes", droppable;
    optional preview: AgentImportPreview = "preview", with_preview;
    remembers lacking;
} }

open_enum! {
    /// What travels with an exported agent profile.
    pub enum AgentPackageKind {
        Skill = "skill",
        Plugin = "plugin",
    }
}

/// Names a skill or a plugin.
///
/// Releases: 0.8.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentPackageRef {
    pub kind: AgentPackageKind,
    pub name: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentPackageRef {
    pub(crate) fn built(..);
    required kind: AgentPackageKind = "kind", essential;
    required name: String = "name", essential;
} }

open_enum! {
    /// Whether a skill or plugin of an import can be installed, and from where.
    pub enum AgentPackageState {
        /// One of that name is there already, and stays.
        Installed = "installed",
        /// From the imported file.
        Bundled = "bundled",
        /// From a marketplace that is configured.
        Marketplace = "marketplace",
        /// From a marketplace that is added first.
        AddMarketplace = "addMarketplace",
        Unavailable = "unavailable",
    }
}

/// The record that the server keeps of a profile's use.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentProfileAudit {
    pub code: Option<String>,
    pub event: Option<String>,
    pub fields: Option<BTreeMap<String, String>>,
    pub profile_id: Option<String>,
    pub source: Option<AgentProfileSource>,
    pub status: Option<String>,
    pub thread_id: Option<ThreadId>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub timestamp: Option<Timestamp>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentProfileAudit {
    pub fn new(..);
    optional code: String = "code", with_code;
    optional event: String = "event", with_event;
    optional fields: BTreeMap<String, String> = "fields", with_fields;
    optional profile_id: String = "profileId", with_profile_id;
    optional source: AgentProfileSource = "source", with_source;
    optional status: String = "status", with_status;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional timestamp: Timestamp = "timestamp" as Saturating, with_timestamp;
} }

/// The params of `agent/profiles/builderDraft/read`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentProfileBuilderDraftReadParams {
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentProfileBuilderDraftReadParams {
    pub fn new(.., thread_id: ThreadId);
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The result of `agent/profiles/builderDraft/read`, `agent/profiles/builderDraft/update`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentProfileBuilderDraftResult {
    /// The profile as Markdown, with its front matter.
    pub raw_content: Option<String>,
    pub target_id: Option<String>,
    pub target_source: Option<AgentProfileSource>,
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentProfileBuilderDraftResult {
    pub fn new(..);
    optional raw_content: String = "rawContent", with_raw_content;
    optional target_id: String = "targetId", with_target_id;
    optional target_source: AgentProfileSource = "targetSource", with_target_source;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The params of `agent/profiles/builderDraft/update`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentProfileBuilderDraftUpdateParams {
    /// The profile as Markdown, with its front matter. Needed to build one, though not to decode
    /// one.
    pub raw_content: Option<String>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentProfileBuilderDraftUpdateParams {
    pub(crate) fn built(.., thread_id: ThreadId, raw_content: String);
    optional raw_content: String = "rawContent", with_raw_content;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// A problem with an agent profile.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentProfileDiagnostic {
    pub code: Option<String>,
    pub message: Option<String>,
    pub severity: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentProfileDiagnostic {
    pub fn new(..);
    optional code: String = "code", with_code;
    optional message: String = "message", with_message;
    optional severity: String = "severity", with_severity;
} }

/// A named set of instructions, tools and model settings for threads.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentProfileEntry {
    /// Releases: 0.5.9 to 0.6.3.
    pub avatar: Option<i64>,
    /// The thread settings that it stands for. Lists leave this out.
    pub compiled_config: Option<ThreadConfiguration>,
    pub description: Option<String>,
    pub diagnostics: Option<Vec<AgentProfileDiagnostic>>,
    /// Changes when the profile does.
    pub fingerprint: Option<String>,
    /// The profile's name.
    pub id: Option<String>,
    pub is_built_in: Option<bool>,
    pub locked_fields: Option<Vec<String>>,
    pub name: Option<String>,
    pub path: Option<String>,
    pub plugin_id: Option<String>,
    /// Absent if the profile leaves the choice of model to the thread.
    pub provider_preference: Option<AgentProfileProviderPreference>,
    /// The profile as Markdown, with its front matter. Lists leave this out.
    pub raw_content: Option<String>,
    pub read_only: Option<bool>,
    pub restricted_fields: Option<Vec<String>>,
    /// Whether a profile of the same name from another source is used in its place.
    pub shadowed: Option<bool>,
    pub shadowed_by: Option<String>,
    pub source: Option<AgentProfileSource>,
    /// The sources that have a profile of this name.
    pub source_stack: Option<Vec<AgentProfileSource>>,
    /// The threads that still have the settings of an earlier version.
    pub stale_thread_ids: Option<Vec<ThreadId>>,
    pub trust_restricted: Option<bool>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub updated_at: Option<Timestamp>,
    pub valid: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentProfileEntry {
    pub fn new(..);
    optional avatar: i64 = "avatar", with_avatar;
    optional compiled_config: ThreadConfiguration = "compiledConfig", with_compiled_config;
    optional description: String = "description", with_description;
    optional diagnostics: Vec<AgentProfileDiagnostic> = "diagnostics" as List, with_diagnostics;
    optional fingerprint: String = "fingerprint", with_fingerprint;
    optional id: String = "id", with_id;
    optional is_built_in: bool = "isBuiltIn", with_is_built_in;
    optional locked_fields: Vec<String> = "lockedFields", with_locked_fields;
    optional name: String = "name", with_name;
    optional path: String = "path", with_path;
    optional plugin_id: String = "pluginId", with_plugin_id;
    optional provider_preference: AgentProfileProviderPreference = "providerPreference", with_provider_preference;
    optional raw_content: String = "rawContent", with_raw_content;
    optional read_only: bool = "readOnly", with_read_only;
    optional restricted_fields: Vec<String> = "restrictedFields", with_restricted_fields;
    optional shadowed: bool = "shadowed", with_shadowed;
    optional shadowed_by: String = "shadowedBy", with_shadowed_by;
    optional source: AgentProfileSource = "source", with_source;
    optional source_stack: Vec<AgentProfileSource> = "sourceStack" as List, with_source_stack;
    optional stale_thread_ids: Vec<ThreadId> = "staleThreadIds" as List, with_stale_thread_ids;
    optional trust_restricted: bool = "trustRestricted", with_trust_restricted;
    optional updated_at: Timestamp = "updatedAt" as Saturating, with_updated_at;
    optional valid: bool = "valid", with_valid;
} }

readers! { AgentProfileEntry {
    content description -> &str;
    content diagnostics -> &[AgentProfileDiagnostic];
    content id -> &str;
    flag is_built_in -> bool;
    content locked_fields -> &[String];
    content name -> &str;
    flag read_only -> bool;
    content restricted_fields -> &[String];
    flag shadowed -> bool;
    content source_stack -> &[AgentProfileSource];
    content stale_thread_ids -> &[ThreadId];
    flag trust_restricted -> bool;
    flag valid -> bool;
} }

/// The params of `agent/profiles/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentProfileListParams {
    /// Absent means **true**.
    pub include_invalid: Option<bool>,
    /// Lists only this source's profiles.
    pub source: Option<AgentProfileSource>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentProfileListParams {
    pub fn new(..);
    optional include_invalid: bool = "includeInvalid", with_include_invalid;
    optional source: AgentProfileSource = "source", with_source;
} }

/// The result of `agent/profiles/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentProfileListResult {
    pub profiles: Option<Vec<AgentProfileEntry>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentProfileListResult {
    pub fn new(..);
    optional profiles: Vec<AgentProfileEntry> = "profiles" as List, with_profiles;
} }

readers! { AgentProfileListResult {
    content profiles -> &[AgentProfileEntry];
} }

/// The model that a profile asks for.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentProfileProviderPreference {
    /// Releases: 0.5.9 to 0.7.7.
    pub context_window: Option<ModelPreferenceContextWindow>,
    pub model: Option<String>,
    /// The model provider, as the workspace's configuration names it.
    pub provider_id: Option<String>,
    pub reasoning: Option<AgentProfileReasoningPreference>,
    pub speed: Option<Speed>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentProfileProviderPreference {
    pub fn new(..);
    optional context_window: ModelPreferenceContextWindow = "contextWindow", with_context_window;
    optional model: String = "model", with_model;
    optional provider_id: String = "providerId", with_provider_id;
    optional reasoning: AgentProfileReasoningPreference = "reasoning", with_reasoning;
    optional speed: Speed = "speed", with_speed;
} }

/// The params of `agent/profiles/read`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentProfileReadParams {
    /// Needed to build one, though not to decode one.
    pub id: Option<String>,
    /// Absent means the profile of that name that is in effect.
    pub source: Option<AgentProfileSource>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentProfileReadParams {
    pub fn new(.., id: String);
    optional id: String = "id", with_id;
    optional source: AgentProfileSource = "source", with_source;
} }

readers! { AgentProfileReadParams {
    content id -> &str;
} }

/// The result of `agent/profiles/read`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentProfileReadResult {
    pub profile: Option<AgentProfileEntry>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentProfileReadResult {
    pub fn new(..);
    optional profile: AgentProfileEntry = "profile", with_profile;
} }

/// The reasoning that a profile asks for.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentProfileReasoningPreference {
    pub effort: Option<ReasoningEffort>,
    /// Absent says nothing about reasoning.
    pub enabled: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentProfileReasoningPreference {
    pub fn new(..);
    optional effort: ReasoningEffort = "effort", with_effort;
    optional enabled: bool = "enabled", with_enabled;
} }

/// The params of `agent/profiles/refreshThread`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentProfileRefreshThreadParams {
    /// Absent means the profile that the thread has.
    pub profile_id: Option<String>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentProfileRefreshThreadParams {
    pub fn new(.., thread_id: ThreadId);
    optional profile_id: String = "profileId", with_profile_id;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The result of `agent/profiles/refreshThread`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentProfileRefreshThreadResult {
    pub audit: Option<AgentProfileAudit>,
    pub config: Option<ThreadConfiguration>,
    pub profile: Option<AgentProfileEntry>,
    pub thread_id: Option<ThreadId>,
    /// Whether the profile differed from what the thread had.
    pub was_stale: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentProfileRefreshThreadResult {
    pub fn new(..);
    optional audit: AgentProfileAudit = "audit", with_audit;
    optional config: ThreadConfiguration = "config", with_config;
    optional profile: AgentProfileEntry = "profile", with_profile;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional was_stale: bool = "wasStale", with_was_stale;
} }

readers! { AgentProfileRefreshThreadResult {
    flag was_stale -> bool;
} }

/// The params of `agent/profiles/remove`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentProfileRemoveParams {
    /// Needed to build one, though not to decode one.
    pub id: Option<String>,
    /// Needed to build one, though not to decode one.
    pub source: Option<AgentProfileSource>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentProfileRemoveParams {
    pub(crate) fn built(.., id: String, source: AgentProfileSource);
    optional id: String = "id", with_id;
    optional source: AgentProfileSource = "source", with_source;
} }

readers! { AgentProfileRemoveParams {
    content id -> &str;
} }

/// The result of `agent/profiles/remove`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentProfileRemoveResult {
    pub removed: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentProfileRemoveResult {
    pub fn new(..);
    optional removed: bool = "removed", with_removed;
} }

readers! { AgentProfileRemoveResult {
    flag removed -> bool;
} }

/// The name and description found in a profile.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentProfileSummary {
    pub description: Option<String>,
    pub id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentProfileSummary {
    pub fn new(..);
    optional description: String = "description", with_description;
    optional id: String = "id", with_id;
} }

readers! { AgentProfileSummary {
    content description -> &str;
    content id -> &str;
} }

/// The params of `agent/profiles/upsert`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentProfileUpsertParams {
    /// Must equal the `name` in the front matter. Needed to build one, though not to decode one.
    pub id: Option<String>,
    /// Renames the profile that has this name. Releases: 0.6.4 and later.
    pub previous_name: Option<String>,
    /// The profile as Markdown, with its front matter. Needed to build one, though not to decode
    /// one.
    pub raw_content: Option<String>,
    /// `user` or `workspace`. Needed to build one, though not to decode one.
    pub source: Option<AgentProfileSource>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentProfileUpsertParams {
    pub(crate) fn built(.., id: String, source: AgentProfileSource, raw_content: String);
    optional id: String = "id", with_id;
    optional previous_name: String = "previousName", with_previous_name;
    optional raw_content: String = "rawContent", with_raw_content;
    optional source: AgentProfileSource = "source", with_source;
} }

readers! { AgentProfileUpsertParams {
    content id -> &str;
} }

/// The result of `agent/profiles/import/commit`, `agent/profiles/upsert`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentProfileUpsertResult {
    pub profile: Option<AgentProfileEntry>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentProfileUpsertResult {
    pub fn new(..);
    optional profile: AgentProfileEntry = "profile", with_profile;
} }

/// The params of `agent/profiles/validate`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentProfileValidateParams {
    /// The profile as Markdown, with its front matter. Needed to build one, though not to decode
    /// one.
    pub raw_content: Option<String>,
    pub source: Option<AgentProfileSource>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentProfileValidateParams {
    pub fn new(.., raw_content: String);
    optional raw_content: String = "rawContent", with_raw_content;
    optional source: AgentProfileSource = "source", with_source;
} }

/// The result of `agent/profiles/validate`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentProfileValidateResult {
    pub compiled_config: Option<ThreadConfiguration>,
    pub diagnostics: Option<Vec<AgentProfileDiagnostic>>,
    pub locked_fields: Option<Vec<String>>,
    pub provider_preference: Option<AgentProfileProviderPreference>,
    pub restricted_fields: Option<Vec<String>>,
    pub summary: Option<AgentProfileSummary>,
    pub valid: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentProfileValidateResult {
    pub fn new(..);
    optional compiled_config: ThreadConfiguration = "compiledConfig", with_compiled_config;
    optional diagnostics: Vec<AgentProfileDiagnostic> = "diagnostics" as List, with_diagnostics;
    optional locked_fields: Vec<String> = "lockedFields", with_locked_fields;
    optional provider_preference: AgentProfileProviderPreference = "providerPreference", with_provider_preference;
    optional restricted_fields: Vec<String> = "restrictedFields", with_restricted_fields;
    optional summary: AgentProfileSummary = "summary", with_summary;
    optional valid: bool = "valid", with_valid;
} }

readers! { AgentProfileValidateResult {
    content diagnostics -> &[AgentProfileDiagnostic];
    content locked_fields -> &[String];
    content restricted_fields -> &[String];
    flag valid -> bool;
} }

/// Something that a team member has produced.
///
/// Releases: 0.5.9 to 0.6.1.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ArtifactRefRecord {
    pub alias: Option<String>,
    pub artifact_id: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub created_at: Option<Timestamp>,
    pub format: Option<String>,
    pub kind: Option<String>,
    pub member_id: Option<String>,
    pub metadata: Option<Value>,
    pub source_message_id: Option<String>,
    pub source_task_id: Option<String>,
    pub summary: Option<String>,
    pub task_id: Option<String>,
    pub title: Option<String>,
    pub uri: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ArtifactRefRecord {
    pub fn new(..);
    optional alias: String = "alias", with_alias;
    optional artifact_id: String = "artifactId", with_artifact_id;
    optional created_at: Timestamp = "createdAt" as Saturating, with_created_at;
    optional format: String = "format", with_format;
    optional kind: String = "kind", with_kind;
    optional member_id: String = "memberId", with_member_id;
    optional metadata: Value = "metadata", with_metadata;
    optional source_message_id: String = "sourceMessageId", with_source_message_id;
    optional source_task_id: String = "sourceTaskId", with_source_task_id;
    optional summary: String = "summary", with_summary;
    optional task_id: String = "taskId", with_task_id;
    optional title: String = "title", with_title;
    optional uri: String = "uri", with_uri;
} }

readers! { ArtifactRefRecord {
    content title -> &str;
} }

open_enum! {
    /// How a task reaches a subagent that is busy.
    pub enum FollowupDelivery {
        /// After its turn. The default.
        Queue = "queue",
        /// Into its turn. A subagent that is an external program refuses this.
        Steer = "steer",
    }
}

/// A summary of a team member's messages.
///
/// Releases: 0.5.9 to 0.6.1.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct MailboxDigestRecord {
    pub content: Option<String>,
    pub digest_id: Option<String>,
    pub member_id: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub updated_at: Option<Timestamp>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { MailboxDigestRecord {
    pub fn new(..);
    optional content: String = "content", with_content;
    optional digest_id: String = "digestId", with_digest_id;
    optional member_id: String = "memberId", with_member_id;
    optional updated_at: Timestamp = "updatedAt" as Saturating, with_updated_at;
} }

/// A job for the whole team, which its leader splits into tasks.
///
/// Releases: 0.5.9 to 0.6.1.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct MissionRecord {
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub archived_at: Option<Timestamp>,
    /// Absent until it has ended.
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub completed_at: Option<Timestamp>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub completion_notified_at: Option<Timestamp>,
    pub completion_queued_input_id: Option<String>,
    pub completion_summary: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub created_at: Option<Timestamp>,
    pub final_response: Option<String>,
    pub leader_continuation_queued_input_id: Option<String>,
    pub leader_thread_id: Option<ThreadId>,
    pub mission_id: Option<String>,
    pub origin_thread_id: Option<ThreadId>,
    pub plan: Option<String>,
    pub prompt: Option<String>,
    pub scratchpad_path: Option<String>,
    pub status: Option<MissionStatus>,
    pub title: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub updated_at: Option<Timestamp>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { MissionRecord {
    pub fn new(..);
    optional archived_at: Timestamp = "archivedAt" as Saturating, with_archived_at;
    optional completed_at: Timestamp = "completedAt" as Saturating, with_completed_at;
    optional completion_notified_at: Timestamp = "completionNotifiedAt" as Saturating, with_completion_notified_at;
    optional completion_queued_input_id: String = "completionQueuedInputId", with_completion_queued_input_id;
    optional completion_summary: String = "completionSummary", with_completion_summary;
    optional created_at: Timestamp = "createdAt" as Saturating, with_created_at;
    optional final_response: String = "finalResponse", with_final_response;
    optional leader_continuation_queued_input_id: String = "leaderContinuationQueuedInputId", with_leader_continuation_queued_input_id;
    optional leader_thread_id: ThreadId = "leaderThreadId", with_leader_thread_id;
    optional mission_id: String = "missionId", with_mission_id;
    optional origin_thread_id: ThreadId = "originThreadId", with_origin_thread_id;
    optional plan: String = "plan", with_plan;
    optional prompt: String = "prompt", with_prompt;
    optional scratchpad_path: String = "scratchpadPath", with_scratchpad_path;
    optional status: MissionStatus = "status", with_status;
    optional title: String = "title", with_title;
    optional updated_at: Timestamp = "updatedAt" as Saturating, with_updated_at;
} }

readers! { MissionRecord {
    content title -> &str;
} }

open_enum! {
    /// How far a team's mission has come.
    pub enum MissionStatus {
        Planning = "planning",
        Active = "active",
        AwaitingLeaderReview = "awaitingLeaderReview",
        Done = "done",
        Cancelled = "cancelled",
    }
}

/// The thread in which one member works on a mission.
///
/// Releases: 0.5.9 to 0.6.1.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct MissionThreadView {
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub archived_at: Option<Timestamp>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub created_at: Option<Timestamp>,
    pub current_task_id: Option<String>,
    pub member_id: Option<String>,
    pub mission_id: Option<String>,
    pub queued_input_count: Option<i64>,
    /// The `id` of an input in the thread's queue.
    pub queued_input_id: Option<String>,
    pub running: Option<bool>,
    pub status: Option<String>,
    pub thread_id: Option<ThreadId>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub updated_at: Option<Timestamp>,
    pub waiting_on_approval: Option<bool>,
    pub waiting_on_input: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { MissionThreadView {
    pub fn new(..);
    optional archived_at: Timestamp = "archivedAt" as Saturating, with_archived_at;
    optional created_at: Timestamp = "createdAt" as Saturating, with_created_at;
    optional current_task_id: String = "currentTaskId", with_current_task_id;
    optional member_id: String = "memberId", with_member_id;
    optional mission_id: String = "missionId", with_mission_id;
    optional queued_input_count: i64 = "queuedInputCount", with_queued_input_count;
    optional queued_input_id: String = "queuedInputId", with_queued_input_id;
    optional running: bool = "running", with_running;
    optional status: String = "status", with_status;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional updated_at: Timestamp = "updatedAt" as Saturating, with_updated_at;
    optional waiting_on_approval: bool = "waitingOnApproval", with_waiting_on_approval;
    optional waiting_on_input: bool = "waitingOnInput", with_waiting_on_input;
} }

readers! { MissionThreadView {
    flag running -> bool;
    flag waiting_on_approval -> bool;
    flag waiting_on_input -> bool;
} }

/// The params of `subagent/board/changed`.
///
/// Releases: 0.9.8 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentBoardChangedNotification {
    pub root_thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentBoardChangedNotification {
    pub fn new(..);
    optional root_thread_id: ThreadId = "rootThreadId", with_root_thread_id;
} }

/// A section of the message board that a thread shares with its subagents.
///
/// Releases: 0.9.8 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentBoardChannel {
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub created_at: Option<Timestamp>,
    /// The path of the agent that created it.
    pub created_by: Option<String>,
    pub description: Option<String>,
    pub name: Option<String>,
    pub topic_count: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentBoardChannel {
    pub fn new(..);
    optional created_at: Timestamp = "createdAt" as Saturating, with_created_at;
    optional created_by: String = "createdBy", with_created_by;
    optional description: String = "description", with_description;
    optional name: String = "name", with_name;
    optional topic_count: i64 = "topicCount", with_topic_count;
} }

readers! { SubAgentBoardChannel {
    content description -> &str;
    content name -> &str;
} }

/// A message on the subagents' board.
///
/// Releases: 0.9.8 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentBoardPost {
    pub author: Option<String>,
    /// The section of the board.
    pub channel_name: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub created_at: Option<Timestamp>,
    pub message_id: Option<String>,
    pub notified: Option<Vec<String>>,
    pub text: Option<String>,
    pub topic_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentBoardPost {
    pub fn new(..);
    optional author: String = "author", with_author;
    optional channel_name: String = "channelName", with_channel_name;
    optional created_at: Timestamp = "createdAt" as Saturating, with_created_at;
    optional message_id: String = "messageId", with_message_id;
    optional notified: Vec<String> = "notified", with_notified;
    optional text: String = "text", with_text;
    optional topic_id: String = "topicId", with_topic_id;
} }

readers! { SubAgentBoardPost {
    content notified -> &[String];
} }

/// A post on the subagents' board, with a count of its replies.
///
/// Releases: 0.9.8 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentBoardTopic {
    /// The section of the board.
    pub channel_name: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub last_activity_at: Option<Timestamp>,
    pub reply_count: Option<i64>,
    pub root_post: Option<SubAgentBoardPost>,
    pub topic_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentBoardTopic {
    pub fn new(..);
    optional channel_name: String = "channelName", with_channel_name;
    optional last_activity_at: Timestamp = "lastActivityAt" as Saturating, with_last_activity_at;
    optional reply_count: i64 = "replyCount", with_reply_count;
    optional root_post: SubAgentBoardPost = "rootPost", with_root_post;
    optional topic_id: String = "topicId", with_topic_id;
} }

/// The params of `subagent/board/topic/read`.
///
/// Releases: 0.9.8 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentBoardTopicReadParams {
    /// Any of the threads that share the board. Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Needed to build one, though not to decode one.
    pub topic_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentBoardTopicReadParams {
    pub(crate) fn built(.., thread_id: ThreadId, topic_id: String);
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional topic_id: String = "topicId", with_topic_id;
} }

/// The result of `subagent/board/topic/read`.
///
/// Releases: 0.9.8 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentBoardTopicReadResult {
    pub has_more: Option<bool>,
    pub posts: Option<Vec<SubAgentBoardPost>>,
    pub topic: Option<SubAgentBoardTopic>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentBoardTopicReadResult {
    pub fn new(..);
    optional has_more: bool = "hasMore", with_has_more;
    optional posts: Vec<SubAgentBoardPost> = "posts" as List, with_posts;
    optional topic: SubAgentBoardTopic = "topic", with_topic;
} }

readers! { SubAgentBoardTopicReadResult {
    flag has_more -> bool;
    content posts -> &[SubAgentBoardPost];
} }

/// The params of `subagent/board/topics/list`.
///
/// Releases: 0.9.8 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentBoardTopicsListParams {
    /// Lists only the topics of this section of the board.
    pub channel_name: Option<String>,
    /// The `next_cursor` of the previous page.
    pub cursor: Option<String>,
    /// The page's size: 50 if absent, and at most 100.
    pub limit: Option<i64>,
    /// Any of the threads that share the board. Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentBoardTopicsListParams {
    pub fn new(.., thread_id: ThreadId);
    optional channel_name: String = "channelName", with_channel_name;
    optional cursor: String = "cursor", with_cursor;
    optional limit: i64 = "limit", with_limit;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The result of `subagent/board/topics/list`.
///
/// Releases: 0.9.8 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentBoardTopicsListResult {
    /// All sections of the board, whatever the filter.
    pub channels: Option<Vec<SubAgentBoardChannel>>,
    pub data: Option<Vec<SubAgentBoardTopic>>,
    /// Where the next page starts. Absent on the last page; an empty page can still have one.
    pub next_cursor: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentBoardTopicsListResult {
    pub fn new(..);
    optional channels: Vec<SubAgentBoardChannel> = "channels" as List, with_channels;
    optional data: Vec<SubAgentBoardTopic> = "data" as List, with_data;
    optional next_cursor: String = "nextCursor", with_next_cursor;
} }

readers! { SubAgentBoardTopicsListResult {
    content channels -> &[SubAgentBoardChannel];
    content data -> &[SubAgentBoardTopic];
} }

/// The result of `subagent/close`, `subagent/followupTask`, `subagent/sendMessage`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentControlResult {
    pub agent_nickname: Option<String>,
    /// The subagent's address, such as `/root/researcher`.
    pub agent_path: Option<String>,
    pub agent_role: Option<String>,
    pub message: Option<String>,
    /// Releases: 0.5.9 to 0.14.0.
    pub profile_name: Option<String>,
    /// Releases: 0.5.9 to 0.14.0.
    pub runtime_type: Option<String>,
    pub status: Option<SubAgentControlStatus>,
    /// Releases: 0.5.9 to 0.14.0.
    pub supports_close: Option<bool>,
    /// Releases: 0.5.9 to 0.14.0.
    pub supports_followup_task: Option<bool>,
    /// Releases: 0.5.9 to 0.14.0.
    pub supports_send_message: Option<bool>,
    /// The last part of the subagent's path.
    pub task_name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentControlResult {
    pub fn new(..);
    optional agent_nickname: String = "agentNickname", with_agent_nickname;
    optional agent_path: String = "agentPath", with_agent_path;
    optional agent_role: String = "agentRole", with_agent_role;
    optional message: String = "message", with_message;
    optional profile_name: String = "profileName", with_profile_name;
    optional runtime_type: String = "runtimeType", with_runtime_type;
    optional status: SubAgentControlStatus = "status", with_status;
    optional supports_close: bool = "supportsClose", with_supports_close;
    optional supports_followup_task: bool = "supportsFollowupTask", with_supports_followup_task;
    optional supports_send_message: bool = "supportsSendMessage", with_supports_send_message;
    optional task_name: String = "taskName", with_task_name;
} }

readers! { SubAgentControlResult {
    flag supports_close -> bool;
    flag supports_followup_task -> bool;
    flag supports_send_message -> bool;
} }

open_enum! {
    /// What came of a request to a subagent.
    pub enum SubAgentControlStatus {
        Sent = "sent",
        Running = "running",
        Queued = "queued",
        GuidancePending = "guidancePending",
        Closed = "closed",
    }
}

/// The params of `subagent/graph/changed`, `subagent/graphChanged`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentGraphChangedNotification {
    pub child_thread_id: Option<ThreadId>,
    pub parent_thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentGraphChangedNotification {
    pub fn new(..);
    optional child_thread_id: ThreadId = "childThreadId", with_child_thread_id;
    optional parent_thread_id: ThreadId = "parentThreadId", with_parent_thread_id;
} }

/// A model, with the options to use it with.
///
/// Releases: 0.5.9 to 0.14.0.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentModelPreference {
    /// Releases: 0.5.9 to 0.7.7.
    pub context_window: Option<ModelPreferenceContextWindow>,
    pub model: Option<String>,
    /// The provider that the subagent runs on. Absent means its parent's. Releases: 0.10.0 to
    /// 0.14.0.
    pub provider_id: Option<String>,
    pub reasoning: Option<ReasoningConfig>,
    pub speed: Option<Speed>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentModelPreference {
    pub fn new(..);
    optional context_window: ModelPreferenceContextWindow = "contextWindow", with_context_window;
    optional model: String = "model", with_model;
    optional provider_id: String = "providerId", with_provider_id;
    optional reasoning: ReasoningConfig = "reasoning", with_reasoning;
    optional speed: Speed = "speed", with_speed;
} }

/// Whether a subagent profile can be used.
///
/// Releases: 0.5.9 to 0.14.0.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentProfileDiagnostic {
    /// Whether its program was found.
    pub binary_resolved: Option<bool>,
    pub enabled: Option<bool>,
    /// Whether the agent is not told of it.
    pub hidden_from_prompt: Option<bool>,
    pub hidden_reason: Option<String>,
    pub warnings: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentProfileDiagnostic {
    pub fn new(..);
    optional binary_resolved: bool = "binaryResolved", with_binary_resolved;
    optional enabled: bool = "enabled", with_enabled;
    optional hidden_from_prompt: bool = "hiddenFromPrompt", with_hidden_from_prompt;
    optional hidden_reason: String = "hiddenReason", with_hidden_reason;
    optional warnings: Vec<String> = "warnings", with_warnings;
} }

readers! { SubAgentProfileDiagnostic {
    flag binary_resolved -> bool;
    flag enabled -> bool;
    flag hidden_from_prompt -> bool;
    content warnings -> &[String];
} }

/// A way of running subagents.
///
/// Releases: 0.5.9 to 0.14.0.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentProfileEntry {
    /// For a built-in profile: its definition without any changes.
    pub built_in_defaults: Option<SubAgentProfileWrite>,
    pub definition: Option<SubAgentProfileWrite>,
    pub diagnostic: Option<SubAgentProfileDiagnostic>,
    pub enabled: Option<bool>,
    /// Whether the configuration has a definition for it, which `subagent/profiles/remove` can
    /// delete.
    pub has_workspace_override: Option<bool>,
    pub is_built_in: Option<bool>,
    pub is_default: Option<bool>,
    pub is_template: Option<bool>,
    pub name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentProfileEntry {
    pub fn new(..);
    optional built_in_defaults: SubAgentProfileWrite = "builtInDefaults", with_built_in_defaults;
    optional definition: SubAgentProfileWrite = "definition", with_definition;
    optional diagnostic: SubAgentProfileDiagnostic = "diagnostic", with_diagnostic;
    optional enabled: bool = "enabled", with_enabled;
    optional has_workspace_override: bool = "hasWorkspaceOverride", with_has_workspace_override;
    optional is_built_in: bool = "isBuiltIn", with_is_built_in;
    optional is_default: bool = "isDefault", with_is_default;
    optional is_template: bool = "isTemplate", with_is_template;
    optional name: String = "name", with_name;
} }

readers! { SubAgentProfileEntry {
    flag enabled -> bool;
    flag has_workspace_override -> bool;
    flag is_built_in -> bool;
    flag is_default -> bool;
    flag is_template -> bool;
    content name -> &str;
} }

/// The result of `subagent/profiles/list`.
///
/// Releases: 0.5.9 to 0.14.0.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentProfileListResult {
    pub default_name: Option<String>,
    pub profiles: Option<Vec<SubAgentProfileEntry>>,
    pub settings: Option<SubAgentSettings>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentProfileListResult {
    pub fn new(..);
    optional default_name: String = "defaultName", with_default_name;
    optional profiles: Vec<SubAgentProfileEntry> = "profiles" as List, with_profiles;
    optional settings: SubAgentSettings = "settings", with_settings;
} }

readers! { SubAgentProfileListResult {
    content profiles -> &[SubAgentProfileEntry];
} }

/// The params of `subagent/profiles/remove`.
///
/// Releases: 0.5.9 to 0.14.0.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentProfileRemoveParams {
    /// Needed to build one, though not to decode one.
    pub name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentProfileRemoveParams {
    pub fn new(.., name: String);
    optional name: String = "name", with_name;
} }

readers! { SubAgentProfileRemoveParams {
    content name -> &str;
} }

/// The result of `subagent/profiles/remove`.
///
/// Releases: 0.5.9 to 0.14.0.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentProfileRemoveResult {
    pub removed: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentProfileRemoveResult {
    pub fn new(..);
    optional removed: bool = "removed", with_removed;
} }

readers! { SubAgentProfileRemoveResult {
    flag removed -> bool;
} }

/// The params of `subagent/profiles/setEnabled`.
///
/// Releases: 0.5.9 to 0.14.0.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentProfileSetEnabledParams {
    /// The server takes a missing value for false. Needed to build one, though not to decode one.
    pub enabled: Option<bool>,
    /// Needed to build one, though not to decode one.
    pub name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentProfileSetEnabledParams {
    pub fn new(.., name: String, enabled: bool);
    optional enabled: bool = "enabled", with_enabled;
    optional name: String = "name", with_name;
} }

readers! { SubAgentProfileSetEnabledParams {
    flag enabled -> bool;
    content name -> &str;
} }

/// The result of `subagent/profiles/setEnabled`.
///
/// Releases: 0.5.9 to 0.14.0.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentProfileSetEnabledResult {
    pub profile: Option<SubAgentProfileEntry>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentProfileSetEnabledResult {
    pub fn new(..);
    optional profile: SubAgentProfileEntry = "profile", with_profile;
} }

/// The params of `subagent/profiles/upsert`.
///
/// Releases: 0.5.9 to 0.14.0.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentProfileUpsertParams {
    /// Needed to build one, though not to decode one.
    pub definition: Option<SubAgentProfileWrite>,
    /// Needed to build one, though not to decode one.
    pub name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentProfileUpsertParams {
    pub fn new(.., name: String, definition: SubAgentProfileWrite);
    optional definition: SubAgentProfileWrite = "definition", with_definition;
    optional name: String = "name", with_name;
} }

readers! { SubAgentProfileUpsertParams {
    content name -> &str;
} }

/// The result of `subagent/profiles/upsert`.
///
/// Releases: 0.5.9 to 0.14.0.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentProfileUpsertResult {
    pub profile: Option<SubAgentProfileEntry>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentProfileUpsertResult {
    pub fn new(..);
    optional profile: SubAgentProfileEntry = "profile", with_profile;
} }

/// The definition of a subagent profile.
///
/// Releases: 0.5.9 to 0.14.0.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentProfileWrite {
    /// Hidden from `Debug`.
    pub args: Option<Vec<String>>,
    /// The external program to run.
    pub bin: Option<String>,
    pub delete_output_file_after_read: Option<bool>,
    /// Hidden from `Debug`.
    pub env: Option<BTreeMap<String, String>>,
    pub env_passthrough: Option<Vec<String>>,
    pub input_arg_template: Option<String>,
    pub input_env_key: Option<String>,
    pub input_format: Option<String>,
    pub input_mode: Option<String>,
    pub max_output_bytes: Option<i64>,
    pub output_file_arg_template: Option<String>,
    pub output_format: Option<String>,
    pub output_input_tokens_json_path: Option<String>,
    pub output_json_path: Option<String>,
    pub output_output_tokens_json_path: Option<String>,
    pub output_total_tokens_json_path: Option<String>,
    /// Further arguments for each of the modes `interactive`, `auto-approve` and `restricted`.
    pub permission_mode_mapping: Option<BTreeMap<String, String>>,
    pub read_output_file: Option<bool>,
    /// The arguments that continue a session, with `{sessionId}` for its id.
    pub resume_arg_template: Option<String>,
    pub resume_session_id_json_path: Option<String>,
    pub resume_session_id_regex: Option<String>,
    pub runtime: Option<SubAgentRuntime>,
    pub sanitization_rules: Option<Value>,
    pub supports_model_selection: Option<bool>,
    /// Needs `resume_arg_template`, and a JSON path or a regular expression that finds the
    /// session's id.
    pub supports_resume: Option<bool>,
    pub supports_streaming: Option<bool>,
    pub timeout: Option<i64>,
    pub trust_level: Option<SubAgentTrust>,
    pub working_directory_mode: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentProfileWrite {
    pub fn new(..);
    optional args: Vec<String> = "args", with_args, secret;
    optional bin: String = "bin", with_bin;
    optional delete_output_file_after_read: bool = "deleteOutputFileAfterRead", with_delete_output_file_after_read;
    optional env: BTreeMap<String, String> = "env", with_env, secret;
    optional env_passthrough: Vec<String> = "envPassthrough", with_env_passthrough;
    optional input_arg_template: String = "inputArgTemplate", with_input_arg_template;
    optional input_env_key: String = "inputEnvKey", with_input_env_key;
    optional input_format: String = "inputFormat", with_input_format;
    optional input_mode: String = "inputMode", with_input_mode;
    optional max_output_bytes: i64 = "maxOutputBytes", with_max_output_bytes;
    optional output_file_arg_template: String = "outputFileArgTemplate", with_output_file_arg_template;
    optional output_format: String = "outputFormat", with_output_format;
    optional output_input_tokens_json_path: String = "outputInputTokensJsonPath", with_output_input_tokens_json_path;
    optional output_json_path: String = "outputJsonPath", with_output_json_path;
    optional output_output_tokens_json_path: String = "outputOutputTokensJsonPath", with_output_output_tokens_json_path;
    optional output_total_tokens_json_path: String = "outputTotalTokensJsonPath", with_output_total_tokens_json_path;
    optional permission_mode_mapping: BTreeMap<String, String> = "permissionModeMapping", with_permission_mode_mapping;
    optional read_output_file: bool = "readOutputFile", with_read_output_file;
    optional resume_arg_template: String = "resumeArgTemplate", with_resume_arg_template;
    optional resume_session_id_json_path: String = "resumeSessionIdJsonPath", with_resume_session_id_json_path;
    optional resume_session_id_regex: String = "resumeSessionIdRegex", with_resume_session_id_regex;
    optional runtime: SubAgentRuntime = "runtime", with_runtime;
    optional sanitization_rules: Value = "sanitizationRules", with_sanitization_rules;
    optional supports_model_selection: bool = "supportsModelSelection", with_supports_model_selection;
    optional supports_resume: bool = "supportsResume", with_supports_resume;
    optional supports_streaming: bool = "supportsStreaming", with_supports_streaming;
    optional timeout: i64 = "timeout", with_timeout;
    optional trust_level: SubAgentTrust = "trustLevel", with_trust_level;
    optional working_directory_mode: String = "workingDirectoryMode", with_working_directory_mode;
} }

readers! { SubAgentProfileWrite {
    content args -> &[String];
    flag delete_output_file_after_read -> bool;
    content env_passthrough -> &[String];
    flag read_output_file -> bool;
    flag supports_model_selection -> bool;
    flag supports_resume -> bool;
    flag supports_streaming -> bool;
} }

open_enum! {
    /// What runs a subagent.
    pub enum SubAgentRuntime {
        /// DotCraft itself.
        Native = "native",
        /// An external program, started anew for each task.
        CliOneshot = "cli-oneshot",
    }
}

/// The settings for all subagents.
///
/// Releases: 0.5.9 to 0.14.0.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentSettings {
    /// Releases: 0.5.9 to 0.8.9.
    pub default_wait_timeout_ms: Option<i64>,
    /// Whether an external program may continue its earlier session.
    pub external_cli_session_resume_enabled: Option<bool>,
    /// Releases: 0.5.9 to 0.8.9.
    pub max_wait_timeout_ms: Option<i64>,
    /// Releases: 0.5.9 to 0.8.9.
    pub min_wait_timeout_ms: Option<i64>,
    /// The subagents' model, by the id of their parent's provider. Without an entry they use the
    /// parent's.
    pub provider_preferences: Option<BTreeMap<String, SubAgentModelPreference>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentSettings {
    pub fn new(..);
    optional default_wait_timeout_ms: i64 = "defaultWaitTimeoutMs", with_default_wait_timeout_ms;
    optional external_cli_session_resume_enabled: bool = "externalCliSessionResumeEnabled", with_external_cli_session_resume_enabled;
    optional max_wait_timeout_ms: i64 = "maxWaitTimeoutMs", with_max_wait_timeout_ms;
    optional min_wait_timeout_ms: i64 = "minWaitTimeoutMs", with_min_wait_timeout_ms;
    optional provider_preferences: BTreeMap<String, SubAgentModelPreference> = "providerPreferences", with_provider_preferences;
} }

readers! { SubAgentSettings {
    flag external_cli_session_resume_enabled -> bool;
} }

/// The params of `subagent/settings/update`.
///
/// Releases: 0.5.9 to 0.14.0.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentSettingsUpdateParams {
    /// Releases: 0.5.9 to 0.8.9.
    pub default_wait_timeout_ms: Option<i64>,
    /// Absent leaves it unchanged.
    pub external_cli_session_resume_enabled: Option<bool>,
    /// Releases: 0.5.9 to 0.8.9.
    pub max_wait_timeout_ms: Option<i64>,
    /// Releases: 0.5.9 to 0.8.9.
    pub min_wait_timeout_ms: Option<i64>,
    /// Replaces all entries. Absent leaves them unchanged.
    pub provider_preferences: Option<BTreeMap<String, SubAgentModelPreference>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentSettingsUpdateParams {
    pub fn new(..);
    optional default_wait_timeout_ms: i64 = "defaultWaitTimeoutMs", with_default_wait_timeout_ms;
    optional external_cli_session_resume_enabled: bool = "externalCliSessionResumeEnabled", with_external_cli_session_resume_enabled;
    optional max_wait_timeout_ms: i64 = "maxWaitTimeoutMs", with_max_wait_timeout_ms;
    optional min_wait_timeout_ms: i64 = "minWaitTimeoutMs", with_min_wait_timeout_ms;
    optional provider_preferences: BTreeMap<String, SubAgentModelPreference> = "providerPreferences", with_provider_preferences;
} }

/// The result of `subagent/settings/update`.
///
/// Releases: 0.5.9 to 0.14.0.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentSettingsUpdateResult {
    pub settings: Option<SubAgentSettings>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentSettingsUpdateResult {
    pub fn new(..);
    optional settings: SubAgentSettings = "settings", with_settings;
} }

/// The params of `subagent/followupTask`, `subagent/sendMessage`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentTargetMessageParams {
    pub delivery_mode: Option<FollowupDelivery>,
    /// Needed to build one, though not to decode one.
    pub message: Option<String>,
    /// Needed to build one, though not to decode one.
    pub parent_thread_id: Option<ThreadId>,
    /// The subagent's path: from `/root`, or relative to the parent. Needed to build one, though
    /// not to decode one.
    pub target: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentTargetMessageParams {
    pub(crate) fn built(.., parent_thread_id: ThreadId, target: String, message: String);
    optional delivery_mode: FollowupDelivery = "deliveryMode", with_delivery_mode;
    optional message: String = "message", with_message;
    optional parent_thread_id: ThreadId = "parentThreadId", with_parent_thread_id;
    optional target: String = "target", with_target;
} }

/// The params of `subagent/close`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SubAgentTargetParams {
    /// Needed to build one, though not to decode one.
    pub parent_thread_id: Option<ThreadId>,
    /// The subagent's path: from `/root`, or relative to the parent. Needed to build one, though
    /// not to decode one.
    pub target: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SubAgentTargetParams {
    pub(crate) fn built(.., parent_thread_id: ThreadId, target: String);
    optional parent_thread_id: ThreadId = "parentThreadId", with_parent_thread_id;
    optional target: String = "target", with_target;
} }

open_enum! {
    /// How far a subagent's runtime is trusted.
    pub enum SubAgentTrust {
        Trusted = "trusted",
        Prompt = "prompt",
        Restricted = "restricted",
    }
}

open_enum! {
    /// What changed in a team.
    pub enum TeamChange {
        MissionCreated = "missionCreated",
        MissionCancelled = "missionCancelled",
        MissionArchived = "missionArchived",
    }
}

/// Releases: 0.5.9 to 0.6.1.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TeamMemberAgentProfileDiagnostic {
    pub code: Option<String>,
    pub message: Option<String>,
    pub severity: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TeamMemberAgentProfileDiagnostic {
    pub fn new(..);
    optional code: String = "code", with_code;
    optional message: String = "message", with_message;
    optional severity: String = "severity", with_severity;
} }

/// Releases: 0.5.9 to 0.6.1.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TeamMemberAgentProfileView {
    pub active_id: Option<String>,
    pub diagnostics: Option<Vec<TeamMemberAgentProfileDiagnostic>>,
    pub fallback_used: Option<bool>,
    pub fingerprint: Option<String>,
    pub missing: Option<bool>,
    pub requested_id: Option<String>,
    pub source: Option<AgentProfileSource>,
    pub valid: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TeamMemberAgentProfileView {
    pub fn new(..);
    optional active_id: String = "activeId", with_active_id;
    optional diagnostics: Vec<TeamMemberAgentProfileDiagnostic> = "diagnostics" as List, with_diagnostics;
    optional fallback_used: bool = "fallbackUsed", with_fallback_used;
    optional fingerprint: String = "fingerprint", with_fingerprint;
    optional missing: bool = "missing", with_missing;
    optional requested_id: String = "requestedId", with_requested_id;
    optional source: AgentProfileSource = "source", with_source;
    optional valid: bool = "valid", with_valid;
} }

readers! { TeamMemberAgentProfileView {
    content diagnostics -> &[TeamMemberAgentProfileDiagnostic];
    flag fallback_used -> bool;
    flag missing -> bool;
    flag valid -> bool;
} }

/// An agent of the team, and what it is doing.
///
/// Releases: 0.5.9 to 0.6.1.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TeamMemberView {
    pub agent_profile: Option<TeamMemberAgentProfileView>,
    pub agent_profile_id: Option<String>,
    pub avatar_accent: Option<String>,
    pub current_task_id: Option<String>,
    pub description: Option<String>,
    pub desk_x: Option<f64>,
    pub desk_y: Option<f64>,
    pub display_name: Option<String>,
    pub member_id: Option<String>,
    pub queued_input_count: Option<i64>,
    pub role: Option<String>,
    pub running: Option<bool>,
    pub status: Option<String>,
    pub waiting_on_approval: Option<bool>,
    pub waiting_on_input: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TeamMemberView {
    pub fn new(..);
    optional agent_profile: TeamMemberAgentProfileView = "agentProfile", with_agent_profile;
    optional agent_profile_id: String = "agentProfileId", with_agent_profile_id;
    optional avatar_accent: String = "avatarAccent", with_avatar_accent;
    optional current_task_id: String = "currentTaskId", with_current_task_id;
    optional description: String = "description", with_description;
    optional desk_x: f64 = "deskX", with_desk_x;
    optional desk_y: f64 = "deskY", with_desk_y;
    optional display_name: String = "displayName", with_display_name;
    optional member_id: String = "memberId", with_member_id;
    optional queued_input_count: i64 = "queuedInputCount", with_queued_input_count;
    optional role: String = "role", with_role;
    optional running: bool = "running", with_running;
    optional status: String = "status", with_status;
    optional waiting_on_approval: bool = "waitingOnApproval", with_waiting_on_approval;
    optional waiting_on_input: bool = "waitingOnInput", with_waiting_on_input;
} }

readers! { TeamMemberView {
    content description -> &str;
    content display_name -> &str;
    flag running -> bool;
    flag waiting_on_approval -> bool;
    flag waiting_on_input -> bool;
} }

open_enum! {
    /// The purpose of a message between team members.
    pub enum TeamMessageKind {
        Info = "info",
        Request = "request",
        Handoff = "handoff",
        Revision = "revision",
        Decision = "decision",
        Blocker = "blocker",
        Synthesis = "synthesis",
    }
}

/// A message from one team member to another.
///
/// Releases: 0.5.9 to 0.6.1.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TeamMessageRecord {
    pub artifact_ids: Option<Vec<String>>,
    pub content: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub created_at: Option<Timestamp>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub delivered_at: Option<Timestamp>,
    pub delivered_queued_input_id: Option<String>,
    pub from_member_id: Option<String>,
    pub kind: Option<TeamMessageKind>,
    pub message_id: Option<String>,
    pub metadata: Option<Value>,
    pub mission_id: Option<String>,
    pub requires_action: Option<bool>,
    pub status: Option<TeamMessageStatus>,
    pub task_id: Option<String>,
    pub to_member_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TeamMessageRecord {
    pub fn new(..);
    optional artifact_ids: Vec<String> = "artifactIds", with_artifact_ids;
    optional content: String = "content", with_content;
    optional created_at: Timestamp = "createdAt" as Saturating, with_created_at;
    optional delivered_at: Timestamp = "deliveredAt" as Saturating, with_delivered_at;
    optional delivered_queued_input_id: String = "deliveredQueuedInputId", with_delivered_queued_input_id;
    optional from_member_id: String = "fromMemberId", with_from_member_id;
    optional kind: TeamMessageKind = "kind", with_kind;
    optional message_id: String = "messageId", with_message_id;
    optional metadata: Value = "metadata", with_metadata;
    optional mission_id: String = "missionId", with_mission_id;
    optional requires_action: bool = "requiresAction", with_requires_action;
    optional status: TeamMessageStatus = "status", with_status;
    optional task_id: String = "taskId", with_task_id;
    optional to_member_id: String = "toMemberId", with_to_member_id;
} }

readers! { TeamMessageRecord {
    content artifact_ids -> &[String];
    flag requires_action -> bool;
} }

open_enum! {
    /// Whether a message has reached its team member.
    pub enum TeamMessageStatus {
        Recorded = "recorded",
        DeliveredToTurn = "deliveredToTurn",
    }
}

/// Releases: 0.5.9 to 0.6.1.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TeamRecord {
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub created_at: Option<Timestamp>,
    pub team_id: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub updated_at: Option<Timestamp>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TeamRecord {
    pub fn new(..);
    optional created_at: Timestamp = "createdAt" as Saturating, with_created_at;
    optional team_id: String = "teamId", with_team_id;
    optional updated_at: Timestamp = "updatedAt" as Saturating, with_updated_at;
} }

/// A part of a mission, assigned to one member.
///
/// Releases: 0.5.9 to 0.6.1.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TeamTaskRecord {
    pub alias: Option<String>,
    pub assignee_member_id: Option<String>,
    pub blocked_on_task_ids: Option<Vec<String>>,
    pub blocked_reason: Option<String>,
    pub completion_recovery_attempts: Option<i64>,
    pub completion_recovery_pending: Option<bool>,
    pub completion_recovery_queued_input_id: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub created_at: Option<Timestamp>,
    pub depends_on_task_ids: Option<Vec<String>>,
    pub digest: Option<String>,
    pub kind: Option<String>,
    pub latest_update: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub leader_notified_at: Option<Timestamp>,
    pub metadata: Option<Value>,
    pub mission_id: Option<String>,
    pub output_summary: Option<String>,
    pub prompt: Option<String>,
    /// The `id` of an input in the thread's queue.
    pub queued_input_id: Option<String>,
    pub required_for_mission: Option<bool>,
    pub requires_leader_synthesis: Option<bool>,
    pub status: Option<TeamTaskStatus>,
    pub synthesis_message_id: Option<String>,
    pub task_id: Option<String>,
    pub title: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub updated_at: Option<Timestamp>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TeamTaskRecord {
    pub fn new(..);
    optional alias: String = "alias", with_alias;
    optional assignee_member_id: String = "assigneeMemberId", with_assignee_member_id;
    optional blocked_on_task_ids: Vec<String> = "blockedOnTaskIds", with_blocked_on_task_ids;
    optional blocked_reason: String = "blockedReason", with_blocked_reason;
    optional completion_recovery_attempts: i64 = "completionRecoveryAttempts", with_completion_recovery_attempts;
    optional completion_recovery_pending: bool = "completionRecoveryPending", with_completion_recovery_pending;
    optional completion_recovery_queued_input_id: String = "completionRecoveryQueuedInputId", with_completion_recovery_queued_input_id;
    optional created_at: Timestamp = "createdAt" as Saturating, with_created_at;
    optional depends_on_task_ids: Vec<String> = "dependsOnTaskIds", with_depends_on_task_ids;
    optional digest: String = "digest", with_digest;
    optional kind: String = "kind", with_kind;
    optional latest_update: String = "latestUpdate", with_latest_update;
    optional leader_notified_at: Timestamp = "leaderNotifiedAt" as Saturating, with_leader_notified_at;
    optional metadata: Value = "metadata", with_metadata;
    optional mission_id: String = "missionId", with_mission_id;
    optional output_summary: String = "outputSummary", with_output_summary;
    optional prompt: String = "prompt", with_prompt;
    optional queued_input_id: String = "queuedInputId", with_queued_input_id;
    optional required_for_mission: bool = "requiredForMission", with_required_for_mission;
    optional requires_leader_synthesis: bool = "requiresLeaderSynthesis", with_requires_leader_synthesis;
    optional status: TeamTaskStatus = "status", with_status;
    optional synthesis_message_id: String = "synthesisMessageId", with_synthesis_message_id;
    optional task_id: String = "taskId", with_task_id;
    optional title: String = "title", with_title;
    optional updated_at: Timestamp = "updatedAt" as Saturating, with_updated_at;
} }

readers! { TeamTaskRecord {
    content blocked_on_task_ids -> &[String];
    flag completion_recovery_pending -> bool;
    content depends_on_task_ids -> &[String];
    flag required_for_mission -> bool;
    flag requires_leader_synthesis -> bool;
    content title -> &str;
} }

open_enum! {
    /// How far a task of a mission has come.
    pub enum TeamTaskStatus {
        Pending = "pending",
        WaitingDependencies = "waitingDependencies",
        Ready = "ready",
        Running = "running",
        Blocked = "blocked",
        Review = "review",
        Done = "done",
        Failed = "failed",
        Cancelled = "cancelled",
    }
}

/// The params of `teams/member/openThread`.
///
/// Releases: 0.5.9 to 0.6.1.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TeamsMemberOpenThreadParams {
    pub member_id: Option<String>,
    pub mission_id: Option<String>,
    /// Means the member that has this task. Without it, both `mission_id` and `member_id` are
    /// needed.
    pub task_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TeamsMemberOpenThreadParams {
    pub fn new(..);
    optional member_id: String = "memberId", with_member_id;
    optional mission_id: String = "missionId", with_mission_id;
    optional task_id: String = "taskId", with_task_id;
} }

/// The result of `teams/member/openThread`.
///
/// Releases: 0.5.9 to 0.6.1.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TeamsMemberOpenThreadResult {
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TeamsMemberOpenThreadResult {
    pub fn new(..);
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The params of `teams/mission/archive`.
///
/// Releases: 0.5.9 to 0.6.1.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TeamsMissionArchiveParams {
    /// Needed to build one, though not to decode one.
    pub mission_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TeamsMissionArchiveParams {
    pub fn new(.., mission_id: String);
    optional mission_id: String = "missionId", with_mission_id;
} }

/// The params of `teams/mission/cancel`.
///
/// Releases: 0.5.9 to 0.6.1.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TeamsMissionCancelParams {
    /// Needed to build one, though not to decode one.
    pub mission_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TeamsMissionCancelParams {
    pub fn new(.., mission_id: String);
    optional mission_id: String = "missionId", with_mission_id;
} }

/// The params of `teams/mission/create`.
///
/// Releases: 0.5.9 to 0.6.1.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TeamsMissionCreateParams {
    /// Needed to build one, though not to decode one.
    pub prompt: Option<String>,
    /// Needed to build one, though not to decode one.
    pub title: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TeamsMissionCreateParams {
    pub(crate) fn built(.., title: String, prompt: String);
    optional prompt: String = "prompt", with_prompt;
    optional title: String = "title", with_title;
} }

readers! { TeamsMissionCreateParams {
    content title -> &str;
} }

/// The result of `teams/mission/create`.
///
/// Releases: 0.5.9 to 0.6.1.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TeamsMissionCreateResult {
    pub mission: Option<MissionRecord>,
    pub queued_input: Option<QueuedTurnInput>,
    pub team: Option<TeamsTeamViewResult>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TeamsMissionCreateResult {
    pub fn new(..);
    optional mission: MissionRecord = "mission", with_mission;
    optional queued_input: QueuedTurnInput = "queuedInput", with_queued_input;
    optional team: TeamsTeamViewResult = "team", with_team;
} }

/// The params of `teams/team/changed`.
///
/// Releases: 0.5.9 to 0.6.1.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TeamsTeamChangedNotification {
    pub mission_id: Option<String>,
    pub reason: Option<TeamChange>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TeamsTeamChangedNotification {
    pub fn new(..);
    optional mission_id: String = "missionId", with_mission_id;
    optional reason: TeamChange = "reason", with_reason;
} }

/// Releases: 0.5.9 to 0.6.1.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TeamsTeamStats {
    /// Input tokens that were read from the provider's cache.
    pub cached_input_tokens: Option<i64>,
    pub completed_tasks: Option<i64>,
    /// Tokens that went to the model, cached ones included.
    pub input_tokens: Option<i64>,
    pub output_tokens: Option<i64>,
    /// The thread's whole queue, in order.
    pub queued_inputs: Option<i64>,
    pub running_members: Option<i64>,
    pub total_tasks: Option<i64>,
    pub total_tokens: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TeamsTeamStats {
    pub fn new(..);
    optional cached_input_tokens: i64 = "cachedInputTokens", with_cached_input_tokens;
    optional completed_tasks: i64 = "completedTasks", with_completed_tasks;
    optional input_tokens: i64 = "inputTokens", with_input_tokens;
    optional output_tokens: i64 = "outputTokens", with_output_tokens;
    optional queued_inputs: i64 = "queuedInputs", with_queued_inputs;
    optional running_members: i64 = "runningMembers", with_running_members;
    optional total_tasks: i64 = "totalTasks", with_total_tasks;
    optional total_tokens: i64 = "totalTokens", with_total_tokens;
} }

/// The result of `teams/mission/archive`, `teams/mission/cancel`, `teams/team/view`.
///
/// Releases: 0.5.9 to 0.6.1.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TeamsTeamViewResult {
    pub archived_missions: Option<Vec<MissionRecord>>,
    pub artifacts: Option<Vec<ArtifactRefRecord>>,
    pub mailbox_digests: Option<Vec<MailboxDigestRecord>>,
    pub members: Option<Vec<TeamMemberView>>,
    pub messages: Option<Vec<TeamMessageRecord>>,
    pub mission_threads: Option<Vec<MissionThreadView>>,
    pub missions: Option<Vec<MissionRecord>>,
    pub stats: Option<TeamsTeamStats>,
    pub tasks: Option<Vec<TeamTaskRecord>>,
    pub team: Option<TeamRecord>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TeamsTeamViewResult {
    pub fn new(..);
    optional archived_missions: Vec<MissionRecord> = "archivedMissions" as List, with_archived_missions;
    optional artifacts: Vec<ArtifactRefRecord> = "artifacts" as List, with_artifacts;
    optional mailbox_digests: Vec<MailboxDigestRecord> = "mailboxDigests" as List, with_mailbox_digests;
    optional members: Vec<TeamMemberView> = "members" as List, with_members;
    optional messages: Vec<TeamMessageRecord> = "messages" as List, with_messages;
    optional mission_threads: Vec<MissionThreadView> = "missionThreads" as List, with_mission_threads;
    optional missions: Vec<MissionRecord> = "missions" as List, with_missions;
    optional stats: TeamsTeamStats = "stats", with_stats;
    optional tasks: Vec<TeamTaskRecord> = "tasks" as List, with_tasks;
    optional team: TeamRecord = "team", with_team;
} }

readers! { TeamsTeamViewResult {
    content archived_missions -> &[MissionRecord];
    content artifacts -> &[ArtifactRefRecord];
    content mailbox_digests -> &[MailboxDigestRecord];
    content members -> &[TeamMemberView];
    content messages -> &[TeamMessageRecord];
    content mission_threads -> &[MissionThreadView];
    content missions -> &[MissionRecord];
    content tasks -> &[TeamTaskRecord];
} }
