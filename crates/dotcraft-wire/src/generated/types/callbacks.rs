// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Approvals, questions and client tools.

use serde_json::{Map, Value};

use crate::dropped::MissingFields;
use crate::{
    ApprovalDecision, ApprovalShellDetails, ApprovalType, DynamicToolContentItem, ItemId, ThreadId,
    Timestamp, TurnId, UserInputQuestion,
};

/// An action that waits for the client's decision.
///
/// The params of `item/approval/request`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ApprovalRequestParams {
    pub approval_type: ApprovalType,
    /// The item, whose id is unique only within its turn.
    pub item_id: ItemId,
    /// For a file, `read`, `write`, `edit` or `list`. For a shell, the command itself.
    pub operation: String,
    /// Stays the same when the request is sent again after a resume, unlike the JSON-RPC id.
    pub request_id: String,
    /// What an approval for the session applies to: later requests with the same key.
    pub scope_key: String,
    /// What the action applies to: a file's path, or the folder that a command runs in.
    pub target: String,
    pub thread_id: ThreadId,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: TurnId,
    /// Ties together everything about one tool call. Releases: 0.12.0 and later.
    pub call_id: Option<String>,
    /// When the server stops waiting for an answer. Absent from 0.8.1 on, where it waits without a
    /// limit. Releases: 0.5.9 to 0.8.0.
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub expires_at: Option<Timestamp>,
    /// Why approval is needed, for people to read.
    pub reason: Option<String>,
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

object! { ApprovalRequestParams {
    pub(crate) fn built(..);
    required approval_type: ApprovalType = "approvalType", essential;
    required item_id: ItemId = "itemId", essential;
    required operation: String = "operation", essential;
    required request_id: String = "requestId", essential;
    required scope_key: String = "scopeKey", droppable;
    required target: String = "target", essential;
    required thread_id: ThreadId = "threadId", essential;
    required turn_id: TurnId = "turnId", essential;
    optional call_id: String = "callId", with_call_id;
    optional expires_at: Timestamp = "expiresAt" as Saturating, with_expires_at;
    optional reason: String = "reason", with_reason;
    optional shell: ApprovalShellDetails = "shell", with_shell;
    optional target_label: String = "targetLabel", with_target_label;
    remembers lacking;
} }

/// The client's decision on a request for approval.
///
/// The result of `item/approval/request`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ApprovalResponseResult {
    pub decision: ApprovalDecision,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ApprovalResponseResult {
    pub fn new(..);
    required decision: ApprovalDecision = "decision", essential;
} }

/// A call to a tool that the client has declared.
///
/// The params of `item/tool/call`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct DynamicToolCallParams {
    /// Already checked against the tool's input schema.
    pub arguments: Value,
    /// Ties together everything about one tool call.
    pub call_id: String,
    pub thread_id: ThreadId,
    /// The tool's name, without its namespace.
    pub tool: String,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: TurnId,
    /// Absent for a tool that was declared outside a namespace.
    pub namespace: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { DynamicToolCallParams {
    pub(crate) fn built(..);
    required arguments: Value = "arguments", essential;
    required call_id: String = "callId", essential;
    required thread_id: ThreadId = "threadId", essential;
    required tool: String = "tool", essential;
    required turn_id: TurnId = "turnId", essential;
    optional namespace: String = "namespace", with_namespace;
} }

/// What a client's tool answers.
///
/// The result of `item/tool/call`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct DynamicToolCallResult {
    /// Whether the tool did its job. A failure goes to the model, and the turn goes on.
    pub success: bool,
    /// What the model gets. A success needs at least one text that is not blank.
    pub content_items: Option<Vec<DynamicToolContentItem>>,
    /// Needed for a failure, together with the message.
    pub error_code: Option<String>,
    pub error_message: Option<String>,
    /// The result as JSON, for programs. The model never sees it.
    pub structured_content: Option<Value>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { DynamicToolCallResult {
    pub fn new(..);
    required success: bool = "success", essential;
    optional content_items: Vec<DynamicToolContentItem> = "contentItems" as List, with_content_items;
    optional error_code: String = "errorCode", with_error_code;
    optional error_message: String = "errorMessage", with_error_message;
    optional structured_content: Value = "structuredContent", with_structured_content;
} }

readers! { DynamicToolCallResult {
    content content_items -> &[DynamicToolContentItem];
    content error_message -> &str;
} }

/// Names an elicitation that needs no answer any more.
///
/// The params of `serverRequest/resolved`.
///
/// Releases: 0.11.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ServerRequestResolvedNotification {
    /// The JSON-RPC id that the request had on this connection.
    pub request_id: i64,
    pub thread_id: ThreadId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ServerRequestResolvedNotification {
    pub fn new(..);
    required request_id: i64 = "requestId", essential;
    required thread_id: ThreadId = "threadId", essential;
} }

/// The content of a user interface resource.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UiResourceContent {
    /// The media type, such as `image/png`.
    pub mime_type: Option<String>,
    pub text: Option<String>,
    pub uri: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UiResourceContent {
    pub fn new(..);
    optional mime_type: String = "mimeType", with_mime_type;
    optional text: String = "text", with_text;
    optional uri: String = "uri", with_uri;
} }

/// The user interface resource that the server asks for.
///
/// The params of `item/resource/read`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UiResourceReadParams {
    /// The tool's namespace. Absent for a tool outside one.
    pub namespace: Option<String>,
    pub thread_id: Option<ThreadId>,
    pub uri: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UiResourceReadParams {
    pub fn new(..);
    optional namespace: String = "namespace", with_namespace;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional uri: String = "uri", with_uri;
} }

/// The client's answer with a user interface resource.
///
/// The result of `item/resource/read`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UiResourceReadResult {
    pub contents: Option<Vec<UiResourceContent>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UiResourceReadResult {
    pub fn new(..);
    optional contents: Vec<UiResourceContent> = "contents" as List, with_contents;
} }

readers! { UiResourceReadResult {
    content contents -> &[UiResourceContent];
} }

/// One to three questions for the user.
///
/// The params of `item/tool/requestUserInput`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UserInputRequestParams {
    /// The item, whose id is unique only within its turn.
    pub item_id: ItemId,
    pub questions: Vec<UserInputQuestion>,
    /// Stays the same when the request is sent again after a resume, unlike the JSON-RPC id.
    pub request_id: String,
    pub thread_id: ThreadId,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: TurnId,
    /// Whether the turn waits for the answers. If so, dismissing the questions should interrupt the
    /// turn. Releases: 0.6.1 and later.
    pub is_blocking: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UserInputRequestParams {
    pub(crate) fn built(..);
    required item_id: ItemId = "itemId", essential;
    required questions: Vec<UserInputQuestion> = "questions" as List, essential;
    required request_id: String = "requestId", essential;
    required thread_id: ThreadId = "threadId", essential;
    required turn_id: TurnId = "turnId", essential;
    optional is_blocking: bool = "isBlocking", with_is_blocking;
} }

readers! { UserInputRequestParams {
    flag is_blocking -> bool;
} }
