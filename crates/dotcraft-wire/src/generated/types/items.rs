// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Items and their deltas.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::dropped::MissingFields;
use crate::{ItemId, McpOriginKind, ThreadId, Timestamp, ToolContentKind, TurnId};

open_enum! {
    /// How an agent message is delivered, if not as the turn's ordinary reply.
    pub enum AgentDeliveryMode {
        Async = "async",
    }
}

/// Text from the agent to the user.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AgentMessagePayload {
    /// The whole text once the item is completed.
    pub text: String,
    /// Set on a side message that is not part of the reply. Releases: 0.6.1 and later.
    pub delivery_mode: Option<AgentDeliveryMode>,
    /// Absent if unknown, and sometimes known only once the item is completed. Releases: 0.12.0 and
    /// later.
    pub phase: Option<MessagePhase>,
    /// Questions that do not block the turn. Answer them with ordinary input. Releases: 0.16.0 and
    /// later.
    pub questions: Option<Vec<AsyncUserInputQuestion>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AgentMessagePayload + salvage {
    pub fn new(..);
    required text: String = "text", essential;
    optional delivery_mode: AgentDeliveryMode = "deliveryMode", with_delivery_mode;
    optional phase: MessagePhase = "phase", with_phase;
    optional questions: Vec<AsyncUserInputQuestion> = "questions" as List, with_questions;
} }

readers! { AgentMessagePayload {
    content questions -> &[AsyncUserInputQuestion];
} }

open_enum! {
    /// The answer to a request for approval.
    pub enum ApprovalDecision {
        /// Allows it once.
        Accept = "accept",
        /// Allows everything with the same scope key for the life of the thread.
        AcceptForSession = "acceptForSession",
        /// Allows it, and stores that permanently.
        AcceptAlways = "acceptAlways",
        /// Refuses it. The turn goes on.
        Decline = "decline",
        /// Refuses it and ends the turn.
        Cancel = "cancel",
    }
}

/// The record of a request for approval.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ApprovalRequestPayload {
    pub approval_type: ApprovalType,
    /// For a file, `read`, `write`, `edit` or `list`. For a shell, the command itself.
    pub operation: String,
    /// Why approval is needed, for people to read.
    pub reason: String,
    /// Ties the request to its response.
    pub request_id: String,
    /// What an approval for the session applies to: later requests with the same key.
    pub scope_key: String,
    /// What the action applies to: a file's path, or the folder that a command runs in.
    pub target: String,
    /// Ties together everything about one tool call. Releases: 0.12.0 and later.
    pub call_id: Option<String>,
    /// When the server stops waiting for an answer. Absent from 0.8.1 on, where it waits without a
    /// limit. Releases: 0.5.9 to 0.8.0.
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub expires_at: Option<Timestamp>,
    /// Releases: 0.7.0 and later.
    pub shell: Option<ApprovalShellDetails>,
    /// A name to show for the target. Releases: 0.7.5 and later.
    pub target_label: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ApprovalRequestPayload + salvage {
    pub(crate) fn built(..);
    required approval_type: ApprovalType = "approvalType", essential;
    required operation: String = "operation", essential;
    required reason: String = "reason", droppable;
    required request_id: String = "requestId", essential;
    required scope_key: String = "scopeKey", droppable;
    required target: String = "target", essential;
    optional call_id: String = "callId", with_call_id;
    optional expires_at: Timestamp = "expiresAt" as Saturating, with_expires_at;
    optional shell: ApprovalShellDetails = "shell", with_shell;
    optional target_label: String = "targetLabel", with_target_label;
    remembers lacking;
} }

/// The record of how a request for approval was decided.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ApprovalResponsePayload {
    pub approved: bool,
    pub decision: ApprovalDecision,
    /// The request that it answers.
    pub request_id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ApprovalResponsePayload + salvage {
    pub(crate) fn built(..);
    required approved: bool = "approved", essential;
    required decision: ApprovalDecision = "decision", essential;
    required request_id: String = "requestId", essential;
} }

/// Why a shell command needs approval, and what a lasting approval would cover.
///
/// Releases: 0.7.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ApprovalShellDetails {
    pub reasons: Vec<String>,
    /// The command beginnings, each as a list of words, that would be allowed from then on.
    pub remembered_prefixes: Vec<Vec<String>>,
    /// Whether just this command would be allowed from then on.
    pub remembers_exact_command: bool,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ApprovalShellDetails + salvage {
    pub fn new(..);
    required reasons: Vec<String> = "reasons", droppable;
    required remembered_prefixes: Vec<Vec<String>> = "rememberedPrefixes", droppable;
    required remembers_exact_command: bool = "remembersExactCommand", droppable;
    remembers lacking;
} }

open_enum! {
    /// The sort of action that needs approval. Tools can add their own.
    pub enum ApprovalType {
        Shell = "shell",
        File = "file",
        RemoteResource = "remoteResource",
        ComputerUse = "computerUse",
        ChannelMessage = "channelMessage",
        Mcp = "mcp",
    }
}

/// A question that the agent asks without waiting for the answer.
///
/// Releases: 0.16.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AsyncUserInputQuestion {
    pub title: String,
    pub options: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { AsyncUserInputQuestion + salvage {
    pub fn new(..);
    required title: String = "title", droppable;
    optional options: Vec<String> = "options", with_options;
    remembers lacking;
} }

readers! { AsyncUserInputQuestion {
    content options -> &[String];
} }

/// A shell command and its output. A command that goes on in the background can complete after its
/// turn has.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct CommandExecutionPayload {
    /// The output so far.
    pub aggregated_output: String,
    /// The command line.
    pub command: String,
    pub source: CommandSource,
    pub status: ToolStatus,
    pub working_directory: String,
    /// Why the command was moved to the background.
    pub background_reason: Option<String>,
    /// Ties together everything about one tool call.
    pub call_id: Option<String>,
    pub duration_ms: Option<i64>,
    pub exit_code: Option<i64>,
    /// The length of the output before it was truncated.
    pub original_output_chars: Option<i64>,
    /// A file on the server's machine with the output.
    pub output_path: Option<String>,
    /// The terminal that the command runs in.
    pub session_id: Option<String>,
    /// Whether `aggregated_output` is only part of the output.
    pub truncated: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { CommandExecutionPayload + salvage {
    pub(crate) fn built(..);
    required aggregated_output: String = "aggregatedOutput", droppable;
    required command: String = "command", droppable;
    required source: CommandSource = "source", droppable;
    required status: ToolStatus = "status", essential;
    required working_directory: String = "workingDirectory", droppable;
    optional background_reason: String = "backgroundReason", with_background_reason;
    optional call_id: String = "callId", with_call_id;
    optional duration_ms: i64 = "durationMs", with_duration_ms;
    optional exit_code: i64 = "exitCode", with_exit_code;
    optional original_output_chars: i64 = "originalOutputChars", with_original_output_chars;
    optional output_path: String = "outputPath", with_output_path;
    optional session_id: String = "sessionId", with_session_id;
    optional truncated: bool = "truncated", with_truncated;
    remembers lacking;
} }

readers! { CommandExecutionPayload {
    flag truncated -> bool;
} }

open_enum! {
    /// Where a command ran.
    pub enum CommandSource {
        Host = "host",
    }
}

open_enum! {
    /// What set off a compaction.
    pub enum CompactionTrigger {
        Auto = "auto",
        Reactive = "reactive",
        Manual = "manual",
        /// The notice is not about a compaction.
        NotApplicable = "",
    }
}

/// The model on one side of a change of models.
///
/// Releases: 0.14.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ContextHandoffEndpoint {
    pub model: String,
    /// The model provider, as the workspace's configuration names it.
    pub provider_id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ContextHandoffEndpoint + salvage {
    pub(crate) fn built(..);
    required model: String = "model", droppable;
    required provider_id: String = "providerId", droppable;
    remembers lacking;
} }

/// An image that comes with a piece of context.
///
/// Releases: 0.6.7 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ContextImage {
    pub file_name: String,
    /// The media type, such as `image/png`.
    pub mime_type: String,
    pub temp_path: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ContextImage + salvage {
    pub(crate) fn built(..);
    required file_name: String = "fileName", droppable;
    required mime_type: String = "mimeType", droppable;
    required temp_path: String = "tempPath", droppable;
    remembers lacking;
} }

/// How full a thread's context window is. All sizes are in tokens.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ContextUsageSnapshot {
    /// The size at which the server compacts the context by itself.
    pub auto_compact_threshold: Option<i64>,
    /// The window that the thread would have without `auto_compact_window`. Releases: 0.17.0 and
    /// later.
    pub auto_context_window: Option<i64>,
    /// The size that can be used, which is less than the model's window by what the server
    /// reserves.
    pub context_window: Option<i64>,
    /// The size at which the server sends `compactError`.
    pub error_threshold: Option<i64>,
    /// Whether the size was estimated, and not counted by the provider.
    pub is_estimate: Option<bool>,
    /// The free share of the context window, from 0 to 1 despite the name.
    pub percent_left: Option<f64>,
    pub source: Option<ContextUsageSource>,
    /// The size now.
    pub tokens: Option<i64>,
    /// The size at which the server sends `compactWarning`.
    pub warning_threshold: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ContextUsageSnapshot {
    pub fn new(..);
    optional auto_compact_threshold: i64 = "autoCompactThreshold", with_auto_compact_threshold;
    optional auto_context_window: i64 = "autoContextWindow", with_auto_context_window;
    optional context_window: i64 = "contextWindow", with_context_window;
    optional error_threshold: i64 = "errorThreshold", with_error_threshold;
    optional is_estimate: bool = "isEstimate", with_is_estimate;
    optional percent_left: f64 = "percentLeft", with_percent_left;
    optional source: ContextUsageSource = "source", with_source;
    optional tokens: i64 = "tokens", with_tokens;
    optional warning_threshold: i64 = "warningThreshold", with_warning_threshold;
} }

readers! { ContextUsageSnapshot {
    flag is_estimate -> bool;
} }

open_enum! {
    /// Where a count of context tokens comes from.
    pub enum ContextUsageSource {
        ProviderContext = "provider_context",
        Estimate = "estimate",
        HistoryEstimate = "history_estimate",
        CompactedEstimate = "compacted_estimate",
        ProviderCompactedEstimate = "provider_compacted_estimate",
        ReactiveEstimate = "reactive_estimate",
    }
}

open_enum! {
    /// What a delta extends. Command output has none, so tell deltas apart by their method.
    pub enum DeltaKind {
        AgentMessage = "agentMessage",
        ReasoningContent = "reasoningContent",
        ToolCallArguments = "toolCallArguments",
    }
}

/// A call to a client's tool, with its result.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct DynamicToolCallPayload {
    /// Ties together everything about one tool call.
    pub call_id: String,
    /// The tool's name as the model's provider sees it, with the namespace folded in.
    pub provider_flat_name: String,
    pub status: ToolStatus,
    /// The tool's name, without its namespace.
    pub tool_name: String,
    /// The arguments that the model gave.
    pub arguments: Option<Value>,
    /// The revision of what ran the tool, at the time of the call.
    pub binding_revision: Option<i64>,
    /// What the model got.
    pub content_items: Option<Vec<DynamicToolContentItem>>,
    pub duration_ms: Option<i64>,
    /// The server's category for the failure, which need not be the code that the client sent.
    pub error_code: Option<String>,
    pub error_message: Option<String>,
    /// The tool's namespace. Absent for a tool outside one.
    pub namespace: Option<String>,
    /// How a user interface should show the call.
    pub presentation: Option<ToolPresentationPayload>,
    /// Identifies what ran the tool, such as one client's connection.
    pub runtime_binding_id: Option<String>,
    /// The revision of the thread's set of tools at the time of the call.
    pub snapshot_revision: Option<i64>,
    pub source: Option<ToolSourceProvenancePayload>,
    /// The result as JSON, for programs.
    pub structured_content: Option<Value>,
    /// Whether the call succeeded. Absent until it has ended.
    pub success: Option<bool>,
    pub tool_definition_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { DynamicToolCallPayload + salvage {
    pub(crate) fn built(..);
    required call_id: String = "callId", droppable;
    required provider_flat_name: String = "providerFlatName", droppable;
    required status: ToolStatus = "status", essential;
    required tool_name: String = "toolName", droppable;
    optional arguments: Value = "arguments", with_arguments;
    optional binding_revision: i64 = "bindingRevision", with_binding_revision;
    optional content_items: Vec<DynamicToolContentItem> = "contentItems" as List, with_content_items;
    optional duration_ms: i64 = "durationMs", with_duration_ms;
    optional error_code: String = "errorCode", with_error_code;
    optional error_message: String = "errorMessage", with_error_message;
    optional namespace: String = "namespace", with_namespace;
    optional presentation: ToolPresentationPayload = "presentation", with_presentation;
    optional runtime_binding_id: String = "runtimeBindingId", with_runtime_binding_id;
    optional snapshot_revision: i64 = "snapshotRevision", with_snapshot_revision;
    optional source: ToolSourceProvenancePayload = "source", with_source;
    optional structured_content: Value = "structuredContent", with_structured_content;
    optional success: bool = "success", with_success;
    optional tool_definition_id: String = "toolDefinitionId", with_tool_definition_id;
    remembers lacking;
} }

readers! { DynamicToolCallPayload {
    content content_items -> &[DynamicToolContentItem];
    content error_message -> &str;
} }

/// A text or an image in a tool's result.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct DynamicToolContentItem {
    #[cfg_attr(feature = "schemars", schemars(rename = "type"))]
    pub kind: ToolContentKind,
    /// An image's bytes. An image has either this or `url`.
    pub data_base64: Option<String>,
    /// Replaces the image's data in a page of history. `thread/image/read` fetches it. Releases:
    /// 0.24.1 and later.
    pub image_ref: Option<Box<ThreadImageRef>>,
    /// An image's type, such as `image/png`.
    pub media_type: Option<String>,
    pub text: Option<String>,
    /// An image's http or https address.
    pub url: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { DynamicToolContentItem + salvage {
    pub fn new(..);
    required kind: ToolContentKind = "type", essential;
    optional data_base64: String = "dataBase64", with_data_base64;
    optional image_ref: Box<ThreadImageRef> = "imageRef", with_image_ref;
    optional media_type: String = "mediaType", with_media_type;
    optional text: String = "text", with_text;
    optional url: String = "url", with_url;
} }

/// An error in a turn.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ErrorPayload {
    /// Such as `agent_error` or `timeout`.
    pub code: String,
    /// Whether it ends the turn.
    pub fatal: bool,
    pub message: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ErrorPayload + salvage {
    pub(crate) fn built(..);
    required code: String = "code", droppable;
    required fatal: bool = "fatal", droppable;
    required message: String = "message", droppable;
    remembers lacking;
} }

/// An image that the model generates.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ImageGenerationPayload {
    /// Ties together everything about one tool call.
    pub call_id: String,
    /// The image's type, such as `image/png`.
    pub media_type: String,
    pub status: ToolStatus,
    /// Releases: 0.6.4 and later.
    pub error_code: Option<String>,
    pub error_message: Option<String>,
    /// Releases: 0.8.0 and later.
    pub generation_id: Option<String>,
    /// Replaces the image's data in a page of history. `thread/image/read` fetches it. Releases:
    /// 0.24.1 and later.
    pub image_ref: Option<Box<ThreadImageRef>>,
    /// Releases: 0.8.0 and later.
    pub imagegen_request_id: Option<String>,
    /// The image, in base64.
    pub result: Option<String>,
    /// The prompt as the provider rewrote it.
    pub revised_prompt: Option<String>,
    /// Releases: 0.6.4 and later.
    pub save_error_code: Option<String>,
    /// Releases: 0.6.4 and later.
    pub save_status: Option<String>,
    /// Releases: 0.6.4 and later.
    pub saved_host_id: Option<String>,
    /// Where the server stored the image.
    pub saved_path: Option<String>,
    /// Releases: 0.6.4 and later.
    pub saved_workspace_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ImageGenerationPayload + salvage {
    pub(crate) fn built(..);
    required call_id: String = "callId", droppable;
    required media_type: String = "mediaType", droppable;
    required status: ToolStatus = "status", essential;
    optional error_code: String = "errorCode", with_error_code;
    optional error_message: String = "errorMessage", with_error_message;
    optional generation_id: String = "generationId", with_generation_id;
    optional image_ref: Box<ThreadImageRef> = "imageRef", with_image_ref;
    optional imagegen_request_id: String = "imagegenRequestId", with_imagegen_request_id;
    optional result: String = "result", with_result;
    optional revised_prompt: String = "revisedPrompt", with_revised_prompt;
    optional save_error_code: String = "saveErrorCode", with_save_error_code;
    optional save_status: String = "saveStatus", with_save_status;
    optional saved_host_id: String = "savedHostId", with_saved_host_id;
    optional saved_path: String = "savedPath", with_saved_path;
    optional saved_workspace_id: String = "savedWorkspaceId", with_saved_workspace_id;
    remembers lacking;
} }

readers! { ImageGenerationPayload {
    content error_message -> &str;
} }

/// Material attached to an input, such as pasted text or a quotation from a reply.
///
/// Releases: 0.6.7 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct InputContext {
    pub id: String,
    pub kind: InputContextKind,
    pub character_count: Option<i64>,
    pub comment: Option<String>,
    /// Releases: 0.6.7 to 0.9.9.
    pub end_line: Option<i64>,
    pub file_name: Option<String>,
    pub image: Option<ContextImage>,
    /// The item, whose id is unique only within its turn.
    pub item_id: Option<ItemId>,
    pub path: Option<String>,
    pub preview: Option<String>,
    pub selected_text: Option<String>,
    pub selection_kind: Option<String>,
    /// Releases: 0.6.7 to 0.9.9.
    pub side: Option<String>,
    /// Releases: 0.6.7 to 0.9.9.
    pub start_line: Option<i64>,
    pub text: Option<String>,
    pub thread_id: Option<ThreadId>,
    pub title: Option<String>,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: Option<TurnId>,
    pub url: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { InputContext + salvage {
    pub(crate) fn built(..);
    required id: String = "id", essential;
    required kind: InputContextKind = "kind", essential;
    optional character_count: i64 = "characterCount", with_character_count;
    optional comment: String = "comment", with_comment;
    optional end_line: i64 = "endLine", with_end_line;
    optional file_name: String = "fileName", with_file_name;
    optional image: ContextImage = "image", with_image;
    optional item_id: ItemId = "itemId", with_item_id;
    optional path: String = "path", with_path;
    optional preview: String = "preview", with_preview;
    optional selected_text: String = "selectedText", with_selected_text;
    optional selection_kind: String = "selectionKind", with_selection_kind;
    optional side: String = "side", with_side;
    optional start_line: i64 = "startLine", with_start_line;
    optional text: String = "text", with_text;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional title: String = "title", with_title;
    optional turn_id: TurnId = "turnId", with_turn_id;
    optional url: String = "url", with_url;
} }

readers! { InputContext {
    content title -> &str;
} }

open_enum! {
    /// What a piece of attached context is.
    pub enum InputContextKind {
        PastedText = "pastedText",
        PageReference = "pageReference",
        ResponseAnnotation = "responseAnnotation",
        VisualizationChanges = "visualizationChanges",
        ThreadReferences = "threadReferences",
        /// Gone by 0.12.
        DiffAnnotation = "diffAnnotation",
    }
}

open_enum! {
    /// What a part of a turn's input is.
    pub enum InputKind {
        Text = "text",
        FileRef = "fileRef",
        Image = "image",
        LocalImage = "localImage",
        SkillRef = "skillRef",
        /// 0.5 only.
        CommandRef = "commandRef",
        /// Not in 0.5.
        ContextRef = "contextRef",
    }
}

/// One part of a turn's input. Its kind says which fields count.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct InputPart {
    #[cfg_attr(feature = "schemars", schemars(rename = "type"))]
    pub kind: InputKind,
    /// For `commandRef`: the command's arguments. Releases: 0.5.9 to 0.10.2.
    pub args_text: Option<String>,
    /// For `contextRef`: the material. Releases: 0.6.7 and later.
    pub context: Option<Box<InputContext>>,
    /// For `fileRef`: the path to show.
    pub display_path: Option<String>,
    /// For an image: the name of its file.
    pub file_name: Option<String>,
    /// Replaces the image's data in a page of history. `thread/image/read` fetches it. Releases:
    /// 0.28.0 and later.
    pub image_ref: Option<Box<ThreadImageRef>>,
    /// The media type, such as `image/png`.
    pub mime_type: Option<String>,
    /// For `skillRef` and `commandRef`: the skill or command.
    pub name: Option<String>,
    /// For `fileRef` and `localImage`: a path on the server's machine.
    pub path: Option<String>,
    /// For `commandRef`: the command as it was typed. Releases: 0.5.9 to 0.10.2.
    pub raw_text: Option<String>,
    /// For `text`: taken literally, so `/command` and `@file` mean nothing special.
    pub text: Option<String>,
    /// For `image`: a `data:` URL. The server refuses http and https.
    pub url: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { InputPart + salvage {
    pub fn new(..);
    required kind: InputKind = "type", essential;
    optional args_text: String = "argsText", with_args_text;
    optional context: Box<InputContext> = "context", with_context;
    optional display_path: String = "displayPath", with_display_path;
    optional file_name: String = "fileName", with_file_name;
    optional image_ref: Box<ThreadImageRef> = "imageRef", with_image_ref;
    optional mime_type: String = "mimeType", with_mime_type;
    optional name: String = "name", with_name;
    optional path: String = "path", with_path;
    optional raw_text: String = "rawText", with_raw_text;
    optional text: String = "text", with_text;
    optional url: String = "url", with_url;
} }

readers! { InputPart {
    content name -> &str;
} }

/// The next piece of an item that is streaming.
///
/// The params of `item/agentMessage/delta`, `item/commandExecution/outputDelta`,
/// `item/reasoning/delta`, `item/toolCall/argumentsDelta`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ItemDeltaNotification {
    /// The text to append.
    pub delta: String,
    pub thread_id: ThreadId,
    /// For a tool's arguments, usually only in the first piece.
    pub call_id: Option<String>,
    pub delta_kind: Option<DeltaKind>,
    /// The item, whose id is unique only within its turn.
    pub item_id: Option<ItemId>,
    /// For a tool's arguments, usually only in the first piece.
    pub tool_name: Option<String>,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: Option<TurnId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ItemDeltaNotification {
    pub(crate) fn built(..);
    required delta: String = "delta", essential;
    required thread_id: ThreadId = "threadId", essential;
    optional call_id: String = "callId", with_call_id;
    optional delta_kind: DeltaKind = "deltaKind", with_delta_kind;
    optional item_id: ItemId = "itemId", with_item_id;
    optional tool_name: String = "toolName", with_tool_name;
    optional turn_id: TurnId = "turnId", with_turn_id;
} }

open_enum! {
    /// What an item is.
    pub enum ItemKind {
        AgentMessage = "agentMessage",
        ApprovalRequest = "approvalRequest",
        ApprovalResponse = "approvalResponse",
        CommandExecution = "commandExecution",
        DynamicToolCall = "dynamicToolCall",
        Error = "error",
        ImageGeneration = "imageGeneration",
        McpToolCall = "mcpToolCall",
        ReasoningContent = "reasoningContent",
        Sleep = "sleep",
        SystemNotice = "systemNotice",
        ToolCall = "toolCall",
        ToolExecution = "toolExecution",
        ToolResult = "toolResult",
        UserInputRequest = "userInputRequest",
        UserInputResponse = "userInputResponse",
        UserMessage = "userMessage",
        WebSearch = "webSearch",
    }
}

/// An item, at the moment that it starts, completes or settles a prompt.
///
/// The params of `item/approval/resolved`, `item/completed`, `item/started`,
/// `item/tool/requestUserInput/resolved`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ItemNotification {
    pub item: SessionItem,
    pub thread_id: ThreadId,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: Option<TurnId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ItemNotification {
    pub fn new(..);
    required item: SessionItem = "item", essential;
    required thread_id: ThreadId = "threadId", essential;
    optional turn_id: TurnId = "turnId", with_turn_id;
} }

item_payloads! {
    SessionItem.payload;

    /// Text from the agent to the user.
    AgentMessage(AgentMessagePayload) => agent_message -> AgentMessagePayload,
    /// The record of a request for approval.
    ApprovalRequest(Box<ApprovalRequestPayload>) => approval_request -> ApprovalRequestPayload,
    /// The record of how a request for approval was decided.
    ApprovalResponse(Box<ApprovalResponsePayload>) => approval_response -> ApprovalResponsePayload,
    /// A shell command and its output.
    CommandExecution(Box<CommandExecutionPayload>) => command_execution -> CommandExecutionPayload,
    /// A call to a client's tool, with its result.
    DynamicToolCall(Box<DynamicToolCallPayload>) => dynamic_tool_call -> DynamicToolCallPayload,
    /// An error in a turn.
    Error(Box<ErrorPayload>) => error -> ErrorPayload,
    /// An image that the model generates.
    ImageGeneration(Box<ImageGenerationPayload>) => image_generation -> ImageGenerationPayload,
    /// A call to an MCP tool, with its result.
    McpToolCall(Box<McpToolCallPayload>) => mcp_tool_call -> McpToolCallPayload,
    /// The model's reasoning, as far as it shows it.
    ReasoningContent(ReasoningContentPayload) => reasoning_content -> ReasoningContentPayload,
    /// A pause that the agent requested.
    Sleep(Box<SleepPayload>) => sleep -> SleepPayload,
    /// A mark in a thread's history, such as a compaction or a fork.
    SystemNotice(Box<SystemNoticePayload>) => system_notice -> SystemNoticePayload,
    /// The model's call to a tool.
    ToolCall(Box<ToolCallPayload>) => tool_call -> ToolCallPayload,
    /// The progress and outcome of a running tool.
    ToolExecution(Box<ToolExecutionPayload>) => tool_execution -> ToolExecutionPayload,
    /// The result of the `toolCall` item with the same call id.
    ToolResult(Box<ToolResultPayload>) => tool_result -> ToolResultPayload,
    /// The record of the agent's questions.
    UserInputRequest(Box<UserInputRequestPayload>) => user_input_request -> UserInputRequestPayload,
    /// The record of the user's answers.
    UserInputResponse(Box<UserInputResponsePayload>) => user_input_response -> UserInputResponsePayload,
    /// The input of a turn.
    UserMessage(Box<UserMessagePayload>) => user_message -> UserMessagePayload,
    /// A web search, with its results.
    WebSearch(Box<WebSearchPayload>) => web_search -> WebSearchPayload,
}

from_variants! { ItemPayload {
    AgentMessage(AgentMessagePayload),
    ApprovalRequest(ApprovalRequestPayload),
    ApprovalResponse(ApprovalResponsePayload),
    CommandExecution(CommandExecutionPayload),
    DynamicToolCall(DynamicToolCallPayload),
    Error(ErrorPayload),
    ImageGeneration(ImageGenerationPayload),
    McpToolCall(McpToolCallPayload),
    ReasoningContent(ReasoningContentPayload),
    Sleep(SleepPayload),
    SystemNotice(SystemNoticePayload),
    ToolCall(ToolCallPayload),
    ToolExecution(ToolExecutionPayload),
    ToolResult(ToolResultPayload),
    UserInputRequest(UserInputRequestPayload),
    UserInputResponse(UserInputResponsePayload),
    UserMessage(UserMessagePayload),
    WebSearch(WebSearchPayload),
} }

open_enum! {
    /// How much of an item has arrived. This is not an outcome: the item of a failed tool is
    /// `completed`, and its payload says `failed`.
    pub enum ItemStatus {
        Started = "started",
        Streaming = "streaming",
        Completed = "completed",
    }
}

/// Whether an item can be shown as an MCP app.
///
/// Releases: 0.5.9 to 0.9.1.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpAppViewHint {
    pub available: bool,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpAppViewHint {
    pub fn new(..);
    required available: bool = "available", essential;
} }

/// A call to an MCP tool, with its result.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpToolCallPayload {
    /// Ties together everything about one tool call.
    pub call_id: String,
    pub origin: McpOriginKind,
    /// The tool's name as the model's provider sees it, with the namespace folded in.
    pub provider_flat_name: String,
    /// The server's runtime name.
    pub server: String,
    /// The tool's name on its MCP server.
    pub source_tool_id: String,
    pub status: ToolStatus,
    /// The tool's name, without its namespace.
    pub tool_name: String,
    /// Metadata that MCP passes along unread.
    #[cfg_attr(feature = "schemars", schemars(rename = "_meta"))]
    pub meta: Option<Value>,
    /// The arguments that the model gave.
    pub arguments: Option<Value>,
    /// The revision of what ran the tool, at the time of the call.
    pub binding_revision: Option<i64>,
    /// The array of contents, as the MCP server sent it.
    pub content: Option<Value>,
    pub duration_ms: Option<i64>,
    pub error_code: Option<String>,
    pub error_message: Option<String>,
    /// Whether the MCP server marked its result as an error.
    pub is_error: Option<bool>,
    /// The `ui://` resource with which the result can be shown as an MCP app.
    pub mcp_app_resource_uri: Option<String>,
    pub mcp_generation: Option<i64>,
    /// What the model got of the result.
    pub model_content_items: Option<Vec<DynamicToolContentItem>>,
    /// The tool's namespace. Absent for a tool outside one.
    pub namespace: Option<String>,
    /// How a user interface should show the call.
    pub presentation: Option<ToolPresentationPayload>,
    /// Identifies what ran the tool, such as one client's connection.
    pub runtime_binding_id: Option<String>,
    /// The revision of the thread's set of tools at the time of the call.
    pub snapshot_revision: Option<i64>,
    pub source: Option<ToolSourceProvenancePayload>,
    /// The result as JSON, for programs.
    pub structured_content: Option<Value>,
    /// Absent until the call has ended.
    pub success: Option<bool>,
    pub tool_definition_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { McpToolCallPayload + salvage {
    pub(crate) fn built(..);
    required call_id: String = "callId", droppable;
    required origin: McpOriginKind = "origin", droppable;
    required provider_flat_name: String = "providerFlatName", droppable;
    required server: String = "server", droppable;
    required source_tool_id: String = "sourceToolId", droppable;
    required status: ToolStatus = "status", essential;
    required tool_name: String = "toolName", droppable;
    optional meta: Value = "_meta", with_meta;
    optional arguments: Value = "arguments", with_arguments;
    optional binding_revision: i64 = "bindingRevision", with_binding_revision;
    optional content: Value = "content", with_content;
    optional duration_ms: i64 = "durationMs", with_duration_ms;
    optional error_code: String = "errorCode", with_error_code;
    optional error_message: String = "errorMessage", with_error_message;
    optional is_error: bool = "isError", with_is_error;
    optional mcp_app_resource_uri: String = "mcpAppResourceUri", with_mcp_app_resource_uri;
    optional mcp_generation: i64 = "mcpGeneration", with_mcp_generation;
    optional model_content_items: Vec<DynamicToolContentItem> = "modelContentItems" as List, with_model_content_items;
    optional namespace: String = "namespace", with_namespace;
    optional presentation: ToolPresentationPayload = "presentation", with_presentation;
    optional runtime_binding_id: String = "runtimeBindingId", with_runtime_binding_id;
    optional snapshot_revision: i64 = "snapshotRevision", with_snapshot_revision;
    optional source: ToolSourceProvenancePayload = "source", with_source;
    optional structured_content: Value = "structuredContent", with_structured_content;
    optional success: bool = "success", with_success;
    optional tool_definition_id: String = "toolDefinitionId", with_tool_definition_id;
    remembers lacking;
} }

readers! { McpToolCallPayload {
    content error_message -> &str;
    flag is_error -> bool;
    content model_content_items -> &[DynamicToolContentItem];
} }

open_enum! {
    /// The part that an agent message plays in the reply.
    pub enum MessagePhase {
        Commentary = "commentary",
        PartialAnswer = "partial_answer",
        FinalAnswer = "final_answer",
    }
}

/// The model's reasoning, as far as it shows it.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ReasoningContentPayload {
    /// The whole text once the item is completed.
    pub text: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ReasoningContentPayload + salvage {
    pub fn new(..);
    required text: String = "text", essential;
} }

/// One thing that happened in a turn: a message, a tool call, a prompt, an error.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SessionItem {
    #[cfg_attr(feature = "schemars", schemars(with = "crate::json_schema::DateTime"))]
    pub created_at: Timestamp,
    /// Unique only within its turn.
    pub id: ItemId,
    /// How much of the item has arrived, which says nothing about success.
    pub status: ItemStatus,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: TurnId,
    #[cfg_attr(feature = "schemars", schemars(rename = "type"))]
    pub kind: ItemKind,
    /// Absent until it has ended.
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub completed_at: Option<Timestamp>,
    /// Releases: 0.12.0 and later.
    pub invocation_origin: Option<String>,
    /// Releases: 0.12.0 and later.
    pub invocation_source_id: Option<String>,
    /// Releases: 0.5.9 to 0.9.1.
    pub mcp_app: Option<McpAppViewHint>,
    /// The kind of the payload. If it is absent, `kind` says.
    pub payload_kind: Option<ItemKind>,
    /// The content. The accessors, such as [`Self::agent_message`], give it as one kind.
    pub payload: Option<ItemPayload>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { SessionItem {
    pub(crate) fn built(..);
    required created_at: Timestamp = "createdAt" as Saturating, droppable;
    required id: ItemId = "id", essential;
    required status: ItemStatus = "status", essential;
    required turn_id: TurnId = "turnId", essential;
    required kind: ItemKind = "type", essential;
    optional completed_at: Timestamp = "completedAt" as Saturating, with_completed_at;
    optional invocation_origin: String = "invocationOrigin", with_invocation_origin;
    optional invocation_source_id: String = "invocationSourceId", with_invocation_source_id;
    optional mcp_app: McpAppViewHint = "mcpApp", with_mcp_app;
    optional payload_kind: ItemKind = "payloadKind", with_payload_kind;
    payload payload = "payload", with_payload, by [payload_kind or kind];
    remembers lacking;
} }

/// A pause that the agent requested.
///
/// Releases: 0.6.1 to 0.9.5.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SleepPayload {
    pub duration_ms: i64,
    pub status: String,
    pub actual_duration_ms: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { SleepPayload + salvage {
    pub fn new(..);
    required duration_ms: i64 = "durationMs", droppable;
    required status: String = "status", essential;
    optional actual_duration_ms: i64 = "actualDurationMs", with_actual_duration_ms;
    remembers lacking;
} }

open_enum! {
    /// Who caused a change of a remote route or a channel.
    pub enum SystemNoticeInitiator {
        Client = "client",
        Agent = "agent",
        System = "system",
    }
}

open_enum! {
    /// What a notice in a thread's history marks.
    pub enum SystemNoticeKind {
        Compacted = "compacted",
        Forked = "forked",
        /// 0.5 only.
        MemoryConsolidated = "memoryConsolidated",
        RemoteRoute = "remoteRoute",
        Channel = "channel",
        /// The thread went on with another provider or model.
        ContextHandoff = "contextHandoff",
    }
}

/// A mark in a thread's history, such as a compaction or a fork.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SystemNoticePayload {
    /// For a compaction: how many tool results were dropped from the context.
    pub cleared_tool_results: i64,
    pub kind: SystemNoticeKind,
    /// For a compaction: how it was done.
    pub mode: String,
    /// For a compaction: the free share of the context window afterwards, from 0 to 1.
    pub percent_left_after: f64,
    /// For a compaction: the size of the context afterwards.
    pub tokens_after: i64,
    /// For a compaction: the size of the context before.
    pub tokens_before: i64,
    /// Has a meaning only for a compaction.
    pub trigger: CompactionTrigger,
    /// The channel: the kind of front end, or the name of a chat adapter. Releases: 0.7.10 and
    /// later.
    pub channel_name: Option<String>,
    /// An English text to show if the client has no words of its own for it. Releases: 0.14.0 and
    /// later.
    pub fallback_text: Option<String>,
    /// For a change of models: the one before. Releases: 0.14.0 and later.
    pub from: Option<ContextHandoffEndpoint>,
    /// Releases: 0.6.5 and later.
    pub host_id: Option<String>,
    /// Releases: 0.6.5 and later.
    pub host_name: Option<String>,
    /// Releases: 0.6.5 and later.
    pub initiator: Option<SystemNoticeInitiator>,
    /// Releases: 0.6.5 and later.
    pub reason: Option<SystemNoticeReason>,
    /// For a fork: the thread that was copied.
    pub source_thread_id: Option<ThreadId>,
    /// Releases: 0.7.10 and later.
    pub target_name: Option<String>,
    /// For a change of models: the one after. Releases: 0.14.0 and later.
    pub to: Option<ContextHandoffEndpoint>,
    /// Releases: 0.6.5 and later.
    pub workspace_id: Option<String>,
    /// Releases: 0.6.5 and later.
    pub workspace_name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { SystemNoticePayload + salvage {
    pub(crate) fn built(..);
    required cleared_tool_results: i64 = "clearedToolResults", droppable;
    required kind: SystemNoticeKind = "kind", droppable;
    required mode: String = "mode", droppable;
    required percent_left_after: f64 = "percentLeftAfter", droppable;
    required tokens_after: i64 = "tokensAfter", droppable;
    required tokens_before: i64 = "tokensBefore", droppable;
    required trigger: CompactionTrigger = "trigger", droppable;
    optional channel_name: String = "channelName", with_channel_name;
    optional fallback_text: String = "fallbackText", with_fallback_text;
    optional from: ContextHandoffEndpoint = "from", with_from;
    optional host_id: String = "hostId", with_host_id;
    optional host_name: String = "hostName", with_host_name;
    optional initiator: SystemNoticeInitiator = "initiator", with_initiator;
    optional reason: SystemNoticeReason = "reason", with_reason;
    optional source_thread_id: ThreadId = "sourceThreadId", with_source_thread_id;
    optional target_name: String = "targetName", with_target_name;
    optional to: ContextHandoffEndpoint = "to", with_to;
    optional workspace_id: String = "workspaceId", with_workspace_id;
    optional workspace_name: String = "workspaceName", with_workspace_name;
    remembers lacking;
} }

open_enum! {
    /// What happened to a remote route or a channel.
    pub enum SystemNoticeReason {
        Connected = "connected",
        Disconnected = "disconnected",
        LeaseLost = "leaseLost",
        Bound = "bound",
        Unbound = "unbound",
    }
}

/// Input that was written to a running command.
///
/// The params of `item/commandExecution/terminalInteraction`.
///
/// Releases: 0.8.7 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TerminalInteractionNotification {
    /// The item, whose id is unique only within its turn.
    pub item_id: ItemId,
    /// The terminal that the command runs in.
    pub session_id: String,
    /// What was written. Empty if the agent only looked for more output. Hidden from `Debug`.
    pub stdin: String,
    pub thread_id: ThreadId,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: TurnId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { TerminalInteractionNotification {
    pub(crate) fn built(..);
    required item_id: ItemId = "itemId", essential;
    required session_id: String = "sessionId", droppable;
    required stdin: String = "stdin", droppable, secret;
    required thread_id: ThreadId = "threadId", essential;
    required turn_id: TurnId = "turnId", essential;
    remembers lacking;
} }

/// The coordinates of an image for `thread/image/read`.
///
/// Releases: 0.24.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadImageRef {
    pub index: i64,
    /// The item, whose id is unique only within its turn.
    pub item_id: ItemId,
    pub media_type: String,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: TurnId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ThreadImageRef + salvage {
    pub(crate) fn built(..);
    required index: i64 = "index", droppable;
    required item_id: ItemId = "itemId", essential;
    required media_type: String = "mediaType", droppable;
    required turn_id: TurnId = "turnId", essential;
    remembers lacking;
} }

/// The model's call to a tool. Its result is the `toolResult` item with the same call id.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ToolCallPayload {
    /// Ties together everything about one tool call.
    pub call_id: String,
    /// The tool's name as the model's provider sees it, with the namespace folded in.
    pub provider_flat_name: String,
    /// The tool's name, without its namespace.
    pub tool_name: String,
    /// Absent while they are still streaming. A call without arguments has `{}`.
    pub arguments: Option<Value>,
    /// The revision of what ran the tool, at the time of the call.
    pub binding_revision: Option<i64>,
    /// The tool's namespace. Absent for a tool outside one.
    pub namespace: Option<String>,
    /// How a user interface should show the call.
    pub presentation: Option<ToolPresentationPayload>,
    /// Identifies what ran the tool, such as one client's connection.
    pub runtime_binding_id: Option<String>,
    /// The revision of the thread's set of tools at the time of the call.
    pub snapshot_revision: Option<i64>,
    pub source: Option<ToolSourceProvenancePayload>,
    pub tool_definition_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ToolCallPayload + salvage {
    pub(crate) fn built(..);
    required call_id: String = "callId", droppable;
    required provider_flat_name: String = "providerFlatName", droppable;
    required tool_name: String = "toolName", droppable;
    optional arguments: Value = "arguments", with_arguments;
    optional binding_revision: i64 = "bindingRevision", with_binding_revision;
    optional namespace: String = "namespace", with_namespace;
    optional presentation: ToolPresentationPayload = "presentation", with_presentation;
    optional runtime_binding_id: String = "runtimeBindingId", with_runtime_binding_id;
    optional snapshot_revision: i64 = "snapshotRevision", with_snapshot_revision;
    optional source: ToolSourceProvenancePayload = "source", with_source;
    optional tool_definition_id: String = "toolDefinitionId", with_tool_definition_id;
    remembers lacking;
} }

/// The progress and outcome of a running tool.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ToolExecutionPayload {
    /// Ties together everything about one tool call.
    pub call_id: String,
    pub status: ToolStatus,
    /// The tool's name, without its namespace.
    pub tool_name: String,
    pub duration_ms: Option<i64>,
    pub error_message: Option<String>,
    /// The beginning of the result. The `toolResult` item has all of it.
    pub result_preview: Option<String>,
    /// Absent until the tool has ended.
    pub success: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ToolExecutionPayload + salvage {
    pub(crate) fn built(..);
    required call_id: String = "callId", droppable;
    required status: ToolStatus = "status", essential;
    required tool_name: String = "toolName", droppable;
    optional duration_ms: i64 = "durationMs", with_duration_ms;
    optional error_message: String = "errorMessage", with_error_message;
    optional result_preview: String = "resultPreview", with_result_preview;
    optional success: bool = "success", with_success;
    remembers lacking;
} }

readers! { ToolExecutionPayload {
    content error_message -> &str;
} }

/// How far a running tool has come.
///
/// The params of `item/toolExecution/progress`.
///
/// Releases: 0.6.5 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ToolExecutionProgressNotification {
    /// Ties together everything about one tool call.
    pub call_id: String,
    /// The item, whose id is unique only within its turn.
    pub item_id: ItemId,
    /// In a form that depends on the tool.
    pub progress: Value,
    pub thread_id: ThreadId,
    /// The tool's name, without its namespace.
    pub tool_name: String,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: TurnId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ToolExecutionProgressNotification {
    pub(crate) fn built(..);
    required call_id: String = "callId", droppable;
    required item_id: ItemId = "itemId", essential;
    required progress: Value = "progress", droppable;
    required thread_id: ThreadId = "threadId", essential;
    required tool_name: String = "toolName", droppable;
    required turn_id: TurnId = "turnId", essential;
    remembers lacking;
} }

/// Names the way in which a user interface should show a tool call.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ToolPresentationPayload {
    pub presentation_id: String,
    pub options: Option<Value>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ToolPresentationPayload + salvage {
    pub fn new(..);
    required presentation_id: String = "presentationId", droppable;
    optional options: Value = "options", with_options;
    remembers lacking;
} }

/// The result of the `toolCall` item with the same call id.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ToolResultPayload {
    /// Ties together everything about one tool call.
    pub call_id: String,
    /// The tool's name as the model's provider sees it, with the namespace folded in.
    pub provider_flat_name: String,
    /// The result as text.
    pub result: String,
    pub success: bool,
    /// The tool's name, without its namespace.
    pub tool_name: String,
    /// Metadata that MCP passes along unread.
    #[cfg_attr(feature = "schemars", schemars(rename = "_meta"))]
    pub meta: Option<Value>,
    /// The revision of what ran the tool, at the time of the call.
    pub binding_revision: Option<i64>,
    /// What the model got.
    pub content_items: Option<Vec<DynamicToolContentItem>>,
    pub duration_ms: Option<i64>,
    /// The category of a failure, such as `tool_not_found`.
    pub error_code: Option<String>,
    pub error_message: Option<String>,
    /// The tool's namespace. Absent for a tool outside one.
    pub namespace: Option<String>,
    /// How a user interface should show the call.
    pub presentation: Option<ToolPresentationPayload>,
    /// Identifies what ran the tool, such as one client's connection.
    pub runtime_binding_id: Option<String>,
    /// The revision of the thread's set of tools at the time of the call.
    pub snapshot_revision: Option<i64>,
    pub source: Option<ToolSourceProvenancePayload>,
    /// The result as JSON, for programs.
    pub structured_content: Option<Value>,
    pub tool_definition_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ToolResultPayload + salvage {
    pub(crate) fn built(..);
    required call_id: String = "callId", droppable;
    required provider_flat_name: String = "providerFlatName", droppable;
    required result: String = "result", droppable;
    required success: bool = "success", essential;
    required tool_name: String = "toolName", droppable;
    optional meta: Value = "_meta", with_meta;
    optional binding_revision: i64 = "bindingRevision", with_binding_revision;
    optional content_items: Vec<DynamicToolContentItem> = "contentItems" as List, with_content_items;
    optional duration_ms: i64 = "durationMs", with_duration_ms;
    optional error_code: String = "errorCode", with_error_code;
    optional error_message: String = "errorMessage", with_error_message;
    optional namespace: String = "namespace", with_namespace;
    optional presentation: ToolPresentationPayload = "presentation", with_presentation;
    optional runtime_binding_id: String = "runtimeBindingId", with_runtime_binding_id;
    optional snapshot_revision: i64 = "snapshotRevision", with_snapshot_revision;
    optional source: ToolSourceProvenancePayload = "source", with_source;
    optional structured_content: Value = "structuredContent", with_structured_content;
    optional tool_definition_id: String = "toolDefinitionId", with_tool_definition_id;
    remembers lacking;
} }

readers! { ToolResultPayload {
    content content_items -> &[DynamicToolContentItem];
    content error_message -> &str;
} }

/// Where a tool comes from.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ToolSourceProvenancePayload {
    pub kind: String,
    pub source_id: String,
    pub function_id: Option<String>,
    pub origin: Option<String>,
    pub plugin_id: Option<String>,
    pub source_tool_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ToolSourceProvenancePayload + salvage {
    pub(crate) fn built(..);
    required kind: String = "kind", droppable;
    required source_id: String = "sourceId", droppable;
    optional function_id: String = "functionId", with_function_id;
    optional origin: String = "origin", with_origin;
    optional plugin_id: String = "pluginId", with_plugin_id;
    optional source_tool_id: String = "sourceToolId", with_source_tool_id;
    remembers lacking;
} }

open_enum! {
    /// The progress or outcome of a tool or a command.
    pub enum ToolStatus {
        InProgress = "inProgress",
        Completed = "completed",
        Failed = "failed",
        Cancelled = "cancelled",
        /// Commands only.
        Killed = "killed",
        /// Commands only.
        Lost = "lost",
        /// The command continues as a background terminal.
        Backgrounded = "backgrounded",
    }
}

open_enum! {
    /// What produced an input that no person typed.
    pub enum TriggerKind {
        Goal = "goal",
        Automation = "automation",
        App = "app",
        Team = "team",
        SubagentFollowupTask = "subagentFollowupTask",
        SubagentMailbox = "subagentMailbox",
        SubagentInput = "subagentInput",
        /// 0.5 only.
        Heartbeat = "heartbeat",
        /// 0.5 only.
        Cron = "cron",
        McpApp = "mcpApp",
        Visualization = "visualization",
        SideChat = "sideChat",
        Terminal = "terminal",
        Subagent = "subagent",
        Workflow = "workflow",
        Thread = "thread",
        Kickoff = "kickoff",
    }
}

/// Tokens that the main agent used since the last such notification. Subagents are not counted.
///
/// The params of `item/usage/delta`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UsageDeltaNotification {
    /// Input tokens that were written to the provider's cache.
    pub cache_write_input_tokens: Option<i64>,
    /// Input tokens that were read from the provider's cache.
    pub cached_input_tokens: Option<i64>,
    /// The input of the latest request to the model, which tells how full the context is. It is not
    /// a sum.
    pub context_input_tokens: Option<i64>,
    /// How full the context window is.
    pub context_usage: Option<ContextUsageSnapshot>,
    /// Input tokens that were neither read from the cache nor written to it.
    pub fresh_input_tokens: Option<i64>,
    /// Tokens that went to the model, cached ones included.
    pub input_tokens: Option<i64>,
    /// 1 if this begins a new request to the model.
    pub llm_call_delta: Option<i64>,
    pub output_tokens: Option<i64>,
    /// Output tokens that went into reasoning.
    pub reasoning_output_tokens: Option<i64>,
    /// Releases: 0.9.2 and later.
    pub request_timing: Option<UsageRequestTiming>,
    pub thread_id: Option<ThreadId>,
    /// Another name for `context_input_tokens`, and so **not** a sum.
    pub total_input_tokens: Option<i64>,
    /// Another name for `turn_output_tokens`.
    pub total_output_tokens: Option<i64>,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: Option<TurnId>,
    /// The sum over the turn so far.
    pub turn_input_tokens: Option<i64>,
    /// How many requests have gone to the model in the turn so far.
    pub turn_llm_calls: Option<i64>,
    /// The sum over the turn so far.
    pub turn_output_tokens: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UsageDeltaNotification {
    pub fn new(..);
    optional cache_write_input_tokens: i64 = "cacheWriteInputTokens", with_cache_write_input_tokens;
    optional cached_input_tokens: i64 = "cachedInputTokens", with_cached_input_tokens;
    optional context_input_tokens: i64 = "contextInputTokens", with_context_input_tokens;
    optional context_usage: ContextUsageSnapshot = "contextUsage", with_context_usage;
    optional fresh_input_tokens: i64 = "freshInputTokens", with_fresh_input_tokens;
    optional input_tokens: i64 = "inputTokens", with_input_tokens;
    optional llm_call_delta: i64 = "llmCallDelta", with_llm_call_delta;
    optional output_tokens: i64 = "outputTokens", with_output_tokens;
    optional reasoning_output_tokens: i64 = "reasoningOutputTokens", with_reasoning_output_tokens;
    optional request_timing: UsageRequestTiming = "requestTiming", with_request_timing;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional total_input_tokens: i64 = "totalInputTokens", with_total_input_tokens;
    optional total_output_tokens: i64 = "totalOutputTokens", with_total_output_tokens;
    optional turn_id: TurnId = "turnId", with_turn_id;
    optional turn_input_tokens: i64 = "turnInputTokens", with_turn_input_tokens;
    optional turn_llm_calls: i64 = "turnLlmCalls", with_turn_llm_calls;
    optional turn_output_tokens: i64 = "turnOutputTokens", with_turn_output_tokens;
} }

/// How long a request to the model took.
///
/// Releases: 0.9.2 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UsageRequestTiming {
    /// From sending the request to the first output.
    pub first_output_latency_ms: f64,
    /// From the first output to this report.
    pub generation_ms: f64,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { UsageRequestTiming {
    pub(crate) fn built(..);
    required first_output_latency_ms: f64 = "firstOutputLatencyMs", droppable;
    required generation_ms: f64 = "generationMs", droppable;
    remembers lacking;
} }

open_enum! {
    /// How a user message reached its turn. Absent means `normal`.
    pub enum UserDeliveryMode {
        Normal = "normal",
        Queued = "queued",
        Guidance = "guidance",
        SubagentMailbox = "subagentMailbox",
    }
}

/// The user's answer to one question.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UserInputAnswer {
    /// The labels of the chosen options, or what the user typed. Hidden from `Debug`.
    pub answers: Vec<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UserInputAnswer + salvage {
    pub fn new(..);
    required answers: Vec<String> = "answers", essential, secret;
} }

/// An answer that the user can choose.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UserInputOption {
    pub description: String,
    /// The text to show, which is also what the answer repeats.
    pub label: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { UserInputOption + salvage {
    pub(crate) fn built(..);
    required description: String = "description", droppable;
    required label: String = "label", essential;
    remembers lacking;
} }

/// A question from the agent.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UserInputQuestion {
    /// A short title.
    pub header: String,
    /// The key of its answer.
    pub id: String,
    /// Whether the user can type an answer that is not among the options.
    pub is_other: bool,
    /// Whether the answer should be hidden while it is typed.
    pub is_secret: bool,
    pub options: Vec<UserInputOption>,
    pub question: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { UserInputQuestion + salvage {
    pub(crate) fn built(..);
    required header: String = "header", droppable;
    required id: String = "id", essential;
    required is_other: bool = "isOther", droppable;
    required is_secret: bool = "isSecret", essential;
    required options: Vec<UserInputOption> = "options" as List, droppable;
    required question: String = "question", essential;
    remembers lacking;
} }

/// The record of the agent's questions.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UserInputRequestPayload {
    pub questions: Vec<UserInputQuestion>,
    /// Ties the questions to their answers.
    pub request_id: String,
    /// Whether the turn waits for the answers. Releases: 0.6.1 and later.
    pub is_blocking: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UserInputRequestPayload + salvage {
    pub fn new(..);
    required questions: Vec<UserInputQuestion> = "questions" as List, essential;
    required request_id: String = "requestId", essential;
    optional is_blocking: bool = "isBlocking", with_is_blocking;
} }

readers! { UserInputRequestPayload {
    flag is_blocking -> bool;
} }

/// The record of the user's answers.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UserInputResponsePayload {
    /// The request that it answers.
    pub request_id: String,
    pub response: UserInputResponseResult,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UserInputResponsePayload + salvage {
    pub fn new(..);
    required request_id: String = "requestId", essential;
    required response: UserInputResponseResult = "response", essential;
} }

/// The user's answers.
///
/// The result of `item/tool/requestUserInput`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UserInputResponseResult {
    /// By the id of their question. Empty if the user gave none. Hidden from `Debug`.
    pub answers: BTreeMap<String, UserInputAnswer>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UserInputResponseResult + salvage {
    pub fn new(..);
    required answers: BTreeMap<String, UserInputAnswer> = "answers", essential, secret;
} }

/// An image that came with a user message.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UserMessageImage {
    /// Where it is, on the server's machine.
    pub path: String,
    pub file_name: Option<String>,
    /// The media type, such as `image/png`.
    pub mime_type: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { UserMessageImage + salvage {
    pub fn new(..);
    required path: String = "path", droppable;
    optional file_name: String = "fileName", with_file_name;
    optional mime_type: String = "mimeType", with_mime_type;
    remembers lacking;
} }

/// The input of a turn.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UserMessagePayload {
    /// The input as text for display. `native_input_parts` has it exactly.
    pub text: String,
    /// The place within the channel, such as one chat.
    pub channel_context: Option<String>,
    /// The channel: the kind of front end, or the name of a chat adapter.
    pub channel_name: Option<String>,
    /// An id of the client's choosing, which the server repeats on the queued input and the user
    /// message. It does not make a request idempotent. Releases: 0.6.7 and later.
    pub client_user_message_id: Option<String>,
    /// The app binding through which the reply is delivered. Releases: 0.5.9 to 0.8.9.
    pub delivery_binding_id: Option<String>,
    pub delivery_mode: Option<UserDeliveryMode>,
    /// The group chat that it came from.
    pub group_id: Option<String>,
    pub images: Option<Vec<UserMessageImage>>,
    /// The input as the model gets it, with references expanded.
    pub materialized_input_parts: Option<Vec<InputPart>>,
    /// The input as the client sent it.
    pub native_input_parts: Option<Vec<InputPart>>,
    /// The queued input that it came from.
    pub queued_input_id: Option<String>,
    /// The sender's id within the channel.
    pub sender_id: Option<String>,
    pub sender_name: Option<String>,
    pub sender_role: Option<String>,
    /// Whether the input sets the thread's goal.
    pub sent_as_goal: Option<bool>,
    /// What produced the input. Absent if a person did.
    pub trigger_kind: Option<TriggerKind>,
    /// A name to show for what produced the input.
    pub trigger_label: Option<String>,
    /// The id of what produced the input.
    pub trigger_ref_id: Option<String>,
    /// The state that whatever produced the input reported. Releases: 0.8.9 and later.
    pub trigger_status: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UserMessagePayload + salvage {
    pub fn new(..);
    required text: String = "text", essential;
    optional channel_context: String = "channelContext", with_channel_context;
    optional channel_name: String = "channelName", with_channel_name;
    optional client_user_message_id: String = "clientUserMessageId", with_client_user_message_id;
    optional delivery_binding_id: String = "deliveryBindingId", with_delivery_binding_id;
    optional delivery_mode: UserDeliveryMode = "deliveryMode", with_delivery_mode;
    optional group_id: String = "groupId", with_group_id;
    optional images: Vec<UserMessageImage> = "images" as List, with_images;
    optional materialized_input_parts: Vec<InputPart> = "materializedInputParts" as List, with_materialized_input_parts;
    optional native_input_parts: Vec<InputPart> = "nativeInputParts" as List, with_native_input_parts;
    optional queued_input_id: String = "queuedInputId", with_queued_input_id;
    optional sender_id: String = "senderId", with_sender_id;
    optional sender_name: String = "senderName", with_sender_name;
    optional sender_role: String = "senderRole", with_sender_role;
    optional sent_as_goal: bool = "sentAsGoal", with_sent_as_goal;
    optional trigger_kind: TriggerKind = "triggerKind", with_trigger_kind;
    optional trigger_label: String = "triggerLabel", with_trigger_label;
    optional trigger_ref_id: String = "triggerRefId", with_trigger_ref_id;
    optional trigger_status: String = "triggerStatus", with_trigger_status;
} }

readers! { UserMessagePayload {
    content images -> &[UserMessageImage];
    content materialized_input_parts -> &[InputPart];
    content native_input_parts -> &[InputPart];
    flag sent_as_goal -> bool;
} }

/// What the model did on the web.
///
/// Releases: 0.9.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WebSearchAction {
    #[cfg_attr(feature = "schemars", schemars(rename = "type"))]
    pub kind: WebSearchActionKind,
    /// For `findInPage`: what was looked for.
    pub pattern: Option<String>,
    pub queries: Option<Vec<String>>,
    pub query: Option<String>,
    pub url: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { WebSearchAction + salvage {
    pub fn new(..);
    required kind: WebSearchActionKind = "type", droppable;
    optional pattern: String = "pattern", with_pattern;
    optional queries: Vec<String> = "queries", with_queries;
    optional query: String = "query", with_query;
    optional url: String = "url", with_url;
    remembers lacking;
} }

readers! { WebSearchAction {
    content queries -> &[String];
} }

open_enum! {
    /// A step of a web search.
    pub enum WebSearchActionKind {
        Search = "search",
        OpenPage = "openPage",
        FindInPage = "findInPage",
        Other = "other",
    }
}

/// A web search, with its results.
///
/// Releases: 0.9.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct WebSearchPayload {
    pub action: Option<WebSearchAction>,
    /// Ties together everything about one tool call.
    pub call_id: String,
    /// A summary to show. Empty until the item is completed.
    pub query: String,
    /// As the search service gave them.
    pub results: Option<Vec<Value>>,
    pub status: ToolStatus,
    pub arguments: Option<Value>,
    pub error_message: Option<String>,
    /// The text that the model got. It has citation marks in it, and is not meant for display.
    pub output: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { WebSearchPayload + salvage {
    pub(crate) fn built(..);
    required action: Option<WebSearchAction> = "action", droppable;
    required call_id: String = "callId", droppable;
    required query: String = "query", droppable;
    required results: Option<Vec<Value>> = "results", droppable;
    required status: ToolStatus = "status", essential;
    optional arguments: Value = "arguments", with_arguments;
    optional error_message: String = "errorMessage", with_error_message;
    optional output: String = "output", with_output;
    remembers lacking;
} }

readers! { WebSearchPayload {
    content results -> &[Value];
    content error_message -> &str;
} }
