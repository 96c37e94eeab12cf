// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Interactive views: MCP apps, visualizations and generated interfaces.

use serde_json::{Map, Value};

use crate::dropped::MissingFields;
use crate::{ItemId, ThreadId, TurnId};

/// The saved state of one generated interface.
///
/// Releases: 0.8.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct GenerativeUiBlockState {
    /// Which of the message's generated interfaces it is, counting from 0.
    pub block_index: i64,
    /// The item, whose id is unique only within its turn.
    pub item_id: ItemId,
    pub state: Value,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: TurnId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { GenerativeUiBlockState {
    pub(crate) fn built(..);
    required block_index: i64 = "blockIndex", droppable;
    required item_id: ItemId = "itemId", essential;
    required state: Value = "state", droppable;
    required turn_id: TurnId = "turnId", essential;
    remembers lacking;
} }

/// The params of `generativeUi/state/read`.
///
/// Releases: 0.8.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct GenerativeUiStateReadParams {
    pub thread_id: ThreadId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { GenerativeUiStateReadParams {
    pub fn new(..);
    required thread_id: ThreadId = "threadId", essential;
} }

/// The result of `generativeUi/state/read`.
///
/// Releases: 0.8.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct GenerativeUiStateReadResult {
    pub states: Vec<GenerativeUiBlockState>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { GenerativeUiStateReadResult {
    pub fn new(..);
    required states: Vec<GenerativeUiBlockState> = "states" as List, essential;
} }

/// The params of `generativeUi/state/update`.
///
/// Releases: 0.8.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct GenerativeUiStateUpdateParams {
    /// Which of the message's generated interfaces it is, counting from 0.
    pub block_index: i64,
    /// The item, whose id is unique only within its turn.
    pub item_id: ItemId,
    pub thread_id: ThreadId,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: TurnId,
    /// At most 16 KiB. Absent removes the saved state.
    pub state: Option<Value>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { GenerativeUiStateUpdateParams {
    pub(crate) fn built(..);
    required block_index: i64 = "blockIndex", essential;
    required item_id: ItemId = "itemId", essential;
    required thread_id: ThreadId = "threadId", essential;
    required turn_id: TurnId = "turnId", essential;
    optional state: Value = "state", with_state;
} }

/// The params of `generativeUi/state/updated`.
///
/// Releases: 0.8.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct GenerativeUiStateUpdatedNotification {
    /// Which of the message's generated interfaces it is, counting from 0.
    pub block_index: i64,
    /// The item, whose id is unique only within its turn.
    pub item_id: ItemId,
    pub state: Value,
    pub thread_id: ThreadId,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: TurnId,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { GenerativeUiStateUpdatedNotification {
    pub(crate) fn built(..);
    required block_index: i64 = "blockIndex", droppable;
    required item_id: ItemId = "itemId", essential;
    required state: Value = "state", droppable;
    required thread_id: ThreadId = "threadId", essential;
    required turn_id: TurnId = "turnId", essential;
    remembers lacking;
} }

/// Replaced by `VisualizationViewCloseParams`, which has its fields.
///
/// Releases: 0.5.9 to 0.8.3.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct InlineVisualizationViewCloseParams {
    /// Comes from opening the view, and works only on that connection.
    pub view_handle: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { InlineVisualizationViewCloseParams {
    pub fn new(..);
    optional view_handle: String = "viewHandle", with_view_handle;
} }

readers! { InlineVisualizationViewCloseParams {
    content view_handle -> &str;
} }

/// Replaced by `VisualizationViewCloseResult`, which has its fields.
///
/// Releases: 0.5.9 to 0.8.3.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct InlineVisualizationViewCloseResult {
    pub closed: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { InlineVisualizationViewCloseResult {
    pub fn new(..);
    optional closed: bool = "closed", with_closed;
} }

readers! { InlineVisualizationViewCloseResult {
    flag closed -> bool;
} }

/// Replaced by `VisualizationViewMessageParams`, which has its fields.
///
/// Releases: 0.5.9 to 0.8.3.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct InlineVisualizationViewMessageParams {
    pub prompt: Option<String>,
    /// Comes from opening the view, and works only on that connection.
    pub view_handle: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { InlineVisualizationViewMessageParams {
    pub fn new(..);
    optional prompt: String = "prompt", with_prompt;
    optional view_handle: String = "viewHandle", with_view_handle;
} }

readers! { InlineVisualizationViewMessageParams {
    content view_handle -> &str;
} }

/// Replaced by `VisualizationViewMessageResult`, which has its fields.
///
/// Releases: 0.5.9 to 0.8.3.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct InlineVisualizationViewMessageResult {
    /// The `id` of an input in the thread's queue.
    pub queued_input_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { InlineVisualizationViewMessageResult {
    pub fn new(..);
    optional queued_input_id: String = "queuedInputId", with_queued_input_id;
} }

/// Replaced by `VisualizationViewOpenParams`, which has its fields.
///
/// Releases: 0.5.9 to 0.8.3.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct InlineVisualizationViewOpenParams {
    pub file: Option<String>,
    /// The item, whose id is unique only within its turn.
    pub item_id: Option<ItemId>,
    pub thread_id: Option<ThreadId>,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: Option<TurnId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { InlineVisualizationViewOpenParams {
    pub fn new(..);
    optional file: String = "file", with_file;
    optional item_id: ItemId = "itemId", with_item_id;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional turn_id: TurnId = "turnId", with_turn_id;
} }

/// Replaced by `VisualizationViewOpenResult`, which has its fields.
///
/// Releases: 0.5.9 to 0.8.3.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct InlineVisualizationViewOpenResult {
    pub fragment: Option<String>,
    /// The media type, such as `image/png`.
    pub mime_type: Option<String>,
    /// Comes from opening the view, and works only on that connection.
    pub view_handle: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { InlineVisualizationViewOpenResult {
    pub fn new(..);
    optional fragment: String = "fragment", with_fragment;
    optional mime_type: String = "mimeType", with_mime_type;
    optional view_handle: String = "viewHandle", with_view_handle;
} }

readers! { InlineVisualizationViewOpenResult {
    content view_handle -> &str;
} }

/// The params of `item/widget-state/set`.
///
/// Releases: 0.5.9 to 0.8.3.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ItemWidgetStateSetParams {
    /// Ties together everything about one tool call. Needed to build one, though not to decode one.
    pub call_id: Option<String>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Absent removes the saved state.
    pub widget_state: Option<Value>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ItemWidgetStateSetParams {
    pub(crate) fn built(.., thread_id: ThreadId, call_id: String);
    optional call_id: String = "callId", with_call_id;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional widget_state: Value = "widgetState", with_widget_state;
} }

/// The result of `item/widget-state/set`.
///
/// Releases: 0.5.9 to 0.8.3.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ItemWidgetStateSetResult {
    pub cleared: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ItemWidgetStateSetResult {
    pub fn new(..);
    optional cleared: bool = "cleared", with_cleared;
} }

readers! { ItemWidgetStateSetResult {
    flag cleared -> bool;
} }

open_enum! {
    /// What a message from an MCP app holds.
    pub enum McpAppContentKind {
        Text = "text",
    }
}

/// The content of a message from an MCP app.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpAppMessageContent {
    /// Not blank, and at most 16 KiB. Needed to build one, though not to decode one.
    pub text: Option<String>,
    /// Needed to build one, though not to decode one.
    #[cfg_attr(feature = "schemars", schemars(rename = "type"))]
    pub kind: Option<McpAppContentKind>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpAppMessageContent {
    pub(crate) fn built(.., kind: McpAppContentKind, text: String);
    optional text: String = "text", with_text;
    optional kind: McpAppContentKind = "type", with_kind;
} }

open_enum! {
    /// Whom a message from an MCP app speaks for.
    pub enum McpAppMessageRole {
        User = "user",
    }
}

/// The page of an MCP app.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpAppResource {
    pub html: Option<String>,
    /// The media type, such as `image/png`.
    pub mime_type: Option<String>,
    pub ui: Option<McpAppResourceMetadata>,
    pub uri: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpAppResource {
    pub fn new(..);
    optional html: String = "html", with_html;
    optional mime_type: String = "mimeType", with_mime_type;
    optional ui: McpAppResourceMetadata = "ui", with_ui;
    optional uri: String = "uri", with_uri;
} }

/// The domains that an MCP app's page may reach.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpAppResourceCsp {
    pub base_uri_domains: Option<Vec<String>>,
    pub connect_domains: Option<Vec<String>>,
    pub frame_domains: Option<Vec<String>>,
    pub resource_domains: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpAppResourceCsp {
    pub fn new(..);
    optional base_uri_domains: Vec<String> = "baseUriDomains", with_base_uri_domains;
    optional connect_domains: Vec<String> = "connectDomains", with_connect_domains;
    optional frame_domains: Vec<String> = "frameDomains", with_frame_domains;
    optional resource_domains: Vec<String> = "resourceDomains", with_resource_domains;
} }

readers! { McpAppResourceCsp {
    content base_uri_domains -> &[String];
    content connect_domains -> &[String];
    content frame_domains -> &[String];
    content resource_domains -> &[String];
} }

/// How an MCP app wants its page to be hosted.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpAppResourceMetadata {
    pub csp: Option<McpAppResourceCsp>,
    /// Absent means that the app has no preference.
    pub prefers_border: Option<bool>,
    pub requested_domain: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpAppResourceMetadata {
    pub fn new(..);
    optional csp: McpAppResourceCsp = "csp", with_csp;
    optional prefers_border: bool = "prefersBorder", with_prefers_border;
    optional requested_domain: String = "requestedDomain", with_requested_domain;
} }

/// A tool that an MCP app's view may call.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpAppTool {
    pub description: Option<String>,
    /// A JSON Schema of the tool's arguments.
    pub input_schema: Option<Value>,
    pub name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpAppTool {
    pub fn new(..);
    optional description: String = "description", with_description;
    optional input_schema: Value = "inputSchema", with_input_schema;
    optional name: String = "name", with_name;
} }

readers! { McpAppTool {
    content description -> &str;
    content name -> &str;
} }

/// The result of `mcpApp/view/tool/call`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpAppToolResult {
    /// Metadata that MCP passes along unread.
    #[cfg_attr(feature = "schemars", schemars(rename = "_meta"))]
    pub meta: Option<Value>,
    pub content: Option<Value>,
    pub error_code: Option<String>,
    pub error_message: Option<String>,
    pub is_error: Option<bool>,
    /// The result as JSON, for programs.
    pub structured_content: Option<Value>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpAppToolResult {
    pub fn new(..);
    optional meta: Value = "_meta", with_meta;
    optional content: Value = "content", with_content;
    optional error_code: String = "errorCode", with_error_code;
    optional error_message: String = "errorMessage", with_error_message;
    optional is_error: bool = "isError", with_is_error;
    optional structured_content: Value = "structuredContent", with_structured_content;
} }

readers! { McpAppToolResult {
    content error_message -> &str;
    flag is_error -> bool;
} }

/// The params of `mcpApp/view/close`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpAppViewCloseParams {
    /// Comes from opening the view, and works only on that connection. Needed to build one, though
    /// not to decode one.
    pub view_handle: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpAppViewCloseParams {
    pub fn new(.., view_handle: String);
    optional view_handle: String = "viewHandle", with_view_handle;
} }

readers! { McpAppViewCloseParams {
    content view_handle -> &str;
} }

/// The result of `mcpApp/view/close`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpAppViewCloseResult {
    pub closed: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpAppViewCloseResult {
    pub fn new(..);
    optional closed: bool = "closed", with_closed;
} }

readers! { McpAppViewCloseResult {
    flag closed -> bool;
} }

/// The params of `mcpApp/view/message`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpAppViewMessageParams {
    /// Needed to build one, though not to decode one.
    pub content: Option<McpAppMessageContent>,
    /// Needed to build one, though not to decode one.
    pub role: Option<McpAppMessageRole>,
    /// Comes from opening the view, and works only on that connection. Needed to build one, though
    /// not to decode one.
    pub view_handle: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpAppViewMessageParams {
    pub(crate) fn built(.., view_handle: String, role: McpAppMessageRole, content: McpAppMessageContent);
    optional content: McpAppMessageContent = "content", with_content;
    optional role: McpAppMessageRole = "role", with_role;
    optional view_handle: String = "viewHandle", with_view_handle;
} }

readers! { McpAppViewMessageParams {
    content view_handle -> &str;
} }

/// The result of `mcpApp/view/message`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpAppViewMessageResult {
    /// The `id` of an input in the thread's queue.
    pub queued_input_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpAppViewMessageResult {
    pub fn new(..);
    optional queued_input_id: String = "queuedInputId", with_queued_input_id;
} }

/// The params of `mcpApp/view/modelContext/update`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpAppViewModelContextUpdateParams {
    /// An array of MCP text and image blocks, of at most 16 KiB in all. Without it and
    /// `structured_content`, the context is cleared.
    pub content: Option<Value>,
    /// The result as JSON, for programs.
    pub structured_content: Option<Value>,
    /// Comes from opening the view, and works only on that connection. Needed to build one, though
    /// not to decode one.
    pub view_handle: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpAppViewModelContextUpdateParams {
    pub fn new(.., view_handle: String);
    optional content: Value = "content", with_content;
    optional structured_content: Value = "structuredContent", with_structured_content;
    optional view_handle: String = "viewHandle", with_view_handle;
} }

readers! { McpAppViewModelContextUpdateParams {
    content view_handle -> &str;
} }

/// The result of `mcpApp/view/modelContext/update`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpAppViewModelContextUpdateResult {
    pub cleared: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpAppViewModelContextUpdateResult {
    pub fn new(..);
    optional cleared: bool = "cleared", with_cleared;
} }

readers! { McpAppViewModelContextUpdateResult {
    flag cleared -> bool;
} }

/// The params of `mcpApp/view/openLink`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpAppViewOpenLinkParams {
    /// HTTPS, `mailto`, or HTTP on loopback. Needed to build one, though not to decode one.
    pub url: Option<String>,
    /// Comes from opening the view, and works only on that connection. Needed to build one, though
    /// not to decode one.
    pub view_handle: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpAppViewOpenLinkParams {
    pub(crate) fn built(.., view_handle: String, url: String);
    optional url: String = "url", with_url;
    optional view_handle: String = "viewHandle", with_view_handle;
} }

readers! { McpAppViewOpenLinkParams {
    content view_handle -> &str;
} }

/// The result of `mcpApp/view/openLink`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpAppViewOpenLinkResult {
    pub url: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpAppViewOpenLinkResult {
    pub fn new(..);
    optional url: String = "url", with_url;
} }

/// The params of `mcpApp/view/open`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpAppViewOpenParams {
    /// The item, whose id is unique only within its turn. Needed to build one, though not to decode
    /// one.
    pub item_id: Option<ItemId>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// The turn, whose id is unique only within its thread. Needed to build one, though not to
    /// decode one.
    pub turn_id: Option<TurnId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpAppViewOpenParams {
    pub(crate) fn built(.., thread_id: ThreadId, turn_id: TurnId, item_id: ItemId);
    optional item_id: ItemId = "itemId", with_item_id;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional turn_id: TurnId = "turnId", with_turn_id;
} }

/// The result of `mcpApp/view/open`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpAppViewOpenResult {
    pub resource: Option<McpAppResource>,
    /// The arguments of the call that the view shows.
    pub tool_input: Option<Value>,
    pub tool_result: Option<McpAppToolResult>,
    /// Comes from opening the view, and works only on that connection.
    pub view_handle: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpAppViewOpenResult {
    pub fn new(..);
    optional resource: McpAppResource = "resource", with_resource;
    optional tool_input: Value = "toolInput", with_tool_input;
    optional tool_result: McpAppToolResult = "toolResult", with_tool_result;
    optional view_handle: String = "viewHandle", with_view_handle;
} }

readers! { McpAppViewOpenResult {
    content view_handle -> &str;
} }

/// The params of `mcpApp/view/resource/read`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpAppViewResourceReadParams {
    /// Needed to build one, though not to decode one.
    pub uri: Option<String>,
    /// Comes from opening the view, and works only on that connection. Needed to build one, though
    /// not to decode one.
    pub view_handle: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpAppViewResourceReadParams {
    pub(crate) fn built(.., view_handle: String, uri: String);
    optional uri: String = "uri", with_uri;
    optional view_handle: String = "viewHandle", with_view_handle;
} }

readers! { McpAppViewResourceReadParams {
    content view_handle -> &str;
} }

/// The result of `mcpApp/view/resource/read`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpAppViewResourceReadResult {
    pub contents: Option<Value>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpAppViewResourceReadResult {
    pub fn new(..);
    optional contents: Value = "contents", with_contents;
} }

open_enum! {
    /// Why the view of an MCP app can no longer be used.
    pub enum McpAppViewStatus {
        Offline = "offline",
        Revoked = "revoked",
        Closed = "closed",
    }
}

/// The params of `mcpApp/view/status/updated`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpAppViewStatusUpdatedParams {
    pub code: Option<String>,
    /// An English text to show if the client has no words of its own for it.
    pub fallback_text: Option<String>,
    pub status: Option<McpAppViewStatus>,
    /// Comes from opening the view, and works only on that connection.
    pub view_handle: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpAppViewStatusUpdatedParams {
    pub fn new(..);
    optional code: String = "code", with_code;
    optional fallback_text: String = "fallbackText", with_fallback_text;
    optional status: McpAppViewStatus = "status", with_status;
    optional view_handle: String = "viewHandle", with_view_handle;
} }

readers! { McpAppViewStatusUpdatedParams {
    content view_handle -> &str;
} }

/// The params of `mcpApp/view/tool/call`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpAppViewToolCallParams {
    pub arguments: Option<Value>,
    /// Needed to build one, though not to decode one.
    pub tool: Option<String>,
    /// Comes from opening the view, and works only on that connection. Needed to build one, though
    /// not to decode one.
    pub view_handle: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpAppViewToolCallParams {
    pub(crate) fn built(.., view_handle: String, tool: String);
    optional arguments: Value = "arguments", with_arguments;
    optional tool: String = "tool", with_tool;
    optional view_handle: String = "viewHandle", with_view_handle;
} }

readers! { McpAppViewToolCallParams {
    content view_handle -> &str;
} }

/// The params of `mcpApp/view/tools/list`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpAppViewToolsListParams {
    /// Comes from opening the view, and works only on that connection. Needed to build one, though
    /// not to decode one.
    pub view_handle: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpAppViewToolsListParams {
    pub fn new(.., view_handle: String);
    optional view_handle: String = "viewHandle", with_view_handle;
} }

readers! { McpAppViewToolsListParams {
    content view_handle -> &str;
} }

/// The result of `mcpApp/view/tools/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct McpAppViewToolsListResult {
    pub tools: Option<Vec<McpAppTool>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { McpAppViewToolsListResult {
    pub fn new(..);
    optional tools: Vec<McpAppTool> = "tools" as List, with_tools;
} }

readers! { McpAppViewToolsListResult {
    content tools -> &[McpAppTool];
} }

/// The params of `visualization/view/close`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct VisualizationViewCloseParams {
    /// Comes from opening the view, and works only on that connection. Needed to build one, though
    /// not to decode one.
    pub view_handle: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { VisualizationViewCloseParams {
    pub fn new(.., view_handle: String);
    optional view_handle: String = "viewHandle", with_view_handle;
} }

readers! { VisualizationViewCloseParams {
    content view_handle -> &str;
} }

/// The result of `visualization/view/close`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct VisualizationViewCloseResult {
    pub closed: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { VisualizationViewCloseResult {
    pub fn new(..);
    optional closed: bool = "closed", with_closed;
} }

readers! { VisualizationViewCloseResult {
    flag closed -> bool;
} }

/// The params of `visualization/view/message`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct VisualizationViewMessageParams {
    /// JSON of at most 32 KiB, which is added to the message. Releases: 0.8.4 and later.
    pub context: Option<Value>,
    /// Needed to build one, though not to decode one.
    pub prompt: Option<String>,
    /// Comes from opening the view, and works only on that connection. Needed to build one, though
    /// not to decode one.
    pub view_handle: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { VisualizationViewMessageParams {
    pub(crate) fn built(.., view_handle: String, prompt: String);
    optional context: Value = "context", with_context;
    optional prompt: String = "prompt", with_prompt;
    optional view_handle: String = "viewHandle", with_view_handle;
} }

readers! { VisualizationViewMessageParams {
    content view_handle -> &str;
} }

/// The result of `visualization/view/message`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct VisualizationViewMessageResult {
    /// The `id` of an input in the thread's queue.
    pub queued_input_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { VisualizationViewMessageResult {
    pub fn new(..);
    optional queued_input_id: String = "queuedInputId", with_queued_input_id;
} }

/// The params of `visualization/view/open`.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct VisualizationViewOpenParams {
    /// The same as `path`, for servers that know it by this name. Releases: 0.5.9 to 0.8.3.
    pub file: Option<String>,
    /// The agent message that refers to the visualization. Needed to build one, though not to
    /// decode one.
    pub item_id: Option<ItemId>,
    /// The file, as the message names it. The server needs this or `file`, whichever it knows.
    /// Releases: 0.8.4 and later.
    pub path: Option<String>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// The turn, whose id is unique only within its thread. Needed to build one, though not to
    /// decode one.
    pub turn_id: Option<TurnId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { VisualizationViewOpenParams {
    pub(crate) fn built(.., thread_id: ThreadId, turn_id: TurnId, item_id: ItemId);
    optional file: String = "file", with_file;
    optional item_id: ItemId = "itemId", with_item_id;
    optional path: String = "path", with_path;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional turn_id: TurnId = "turnId", with_turn_id;
} }

/// The result of `visualization/view/open`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct VisualizationViewOpenResult {
    /// The HTML to show.
    pub fragment: Option<String>,
    /// The media type, such as `image/png`.
    pub mime_type: Option<String>,
    /// Comes from opening the view, and works only on that connection.
    pub view_handle: Option<String>,
    /// Releases: 0.8.4 and later.
    pub widget_state: Option<VisualizationWidgetState>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { VisualizationViewOpenResult {
    pub fn new(..);
    optional fragment: String = "fragment", with_fragment;
    optional mime_type: String = "mimeType", with_mime_type;
    optional view_handle: String = "viewHandle", with_view_handle;
    optional widget_state: VisualizationWidgetState = "widgetState", with_widget_state;
} }

readers! { VisualizationViewOpenResult {
    content view_handle -> &str;
} }

/// The params of `visualization/view/widgetState/update`.
///
/// Releases: 0.8.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct VisualizationViewWidgetStateUpdateParams {
    /// The part that the model is told of.
    pub model_content: Option<Value>,
    /// The part that only the view gets.
    pub private_content: Option<Value>,
    /// Comes from opening the view, and works only on that connection. Needed to build one, though
    /// not to decode one.
    pub view_handle: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { VisualizationViewWidgetStateUpdateParams {
    pub fn new(.., view_handle: String);
    optional model_content: Value = "modelContent", with_model_content;
    optional private_content: Value = "privateContent", with_private_content;
    optional view_handle: String = "viewHandle", with_view_handle;
} }

readers! { VisualizationViewWidgetStateUpdateParams {
    content view_handle -> &str;
} }

/// The saved state of a visualization's controls.
///
/// Releases: 0.8.4 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct VisualizationWidgetState {
    /// The part that the model is told of.
    pub model_content: Option<Value>,
    /// The part that only the view gets.
    pub private_content: Option<Value>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { VisualizationWidgetState {
    pub fn new(..);
    optional model_content: Value = "modelContent", with_model_content;
    optional private_content: Value = "privateContent", with_private_content;
} }

/// The params of `visualization/widgetState/updated`.
///
/// Releases: 0.8.4 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct VisualizationWidgetStateUpdatedNotification {
    pub path: String,
    pub thread_id: ThreadId,
    /// `None` if it was removed.
    pub widget_state: Option<VisualizationWidgetState>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { VisualizationWidgetStateUpdatedNotification {
    pub(crate) fn built(..);
    required path: String = "path", droppable;
    required thread_id: ThreadId = "threadId", essential;
    required widget_state: Option<VisualizationWidgetState> = "widgetState", droppable;
    remembers lacking;
} }
