// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Chat channels and their adapters.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::dropped::MissingFields;
use crate::{ThreadId, ToolContentKind, TurnId};

/// Replaced by `ExtChannelConfigOptionAvailabilityParams`, which has its fields.
///
/// Releases: 0.19.1 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelAdapterConfigOptionAvailabilityParams {
    pub key: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelAdapterConfigOptionAvailabilityParams {
    pub fn new(..);
    optional key: String = "key", with_key;
} }

/// Replaced by `ExtChannelConfigOptionAvailabilityResult`, which has its fields.
///
/// Releases: 0.19.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelAdapterConfigOptionAvailabilityResult {
    pub available: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ChannelAdapterConfigOptionAvailabilityResult {
    pub fn new(..);
    required available: Option<Vec<String>> = "available", droppable;
    remembers lacking;
} }

readers! { ChannelAdapterConfigOptionAvailabilityResult {
    content available -> &[String];
} }

open_enum! {
    /// The sort of a channel.
    pub enum ChannelCategory {
        Builtin = "builtin",
        Social = "social",
        System = "system",
        External = "external",
    }
}

/// The params of `channel/configOptionAvailability`.
///
/// Releases: 0.14.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelConfigOptionAvailabilityParams {
    pub key: String,
    pub name: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelConfigOptionAvailabilityParams {
    pub(crate) fn built(..);
    required key: String = "key", essential;
    required name: String = "name", essential;
} }

/// The result of `channel/configOptionAvailability`.
///
/// Releases: 0.14.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelConfigOptionAvailabilityResult {
    /// The values that can be chosen. `None` if the adapter cannot tell.
    pub available: Option<Vec<String>>,
    pub key: String,
    pub name: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ChannelConfigOptionAvailabilityResult {
    pub(crate) fn built(..);
    required available: Option<Vec<String>> = "available", droppable;
    required key: String = "key", droppable;
    required name: String = "name", droppable;
    remembers lacking;
} }

/// An earlier message of a chat.
///
/// Releases: 0.11.0 to 0.19.0.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelHistoryMessage {
    pub from_bot: Option<bool>,
    pub message_id: Option<String>,
    /// The sender's id within the channel.
    pub sender_id: Option<String>,
    pub sender_name: Option<String>,
    pub sent_at: Option<String>,
    pub text: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelHistoryMessage {
    pub fn new(..);
    optional from_bot: bool = "fromBot", with_from_bot;
    optional message_id: String = "messageId", with_message_id;
    optional sender_id: String = "senderId", with_sender_id;
    optional sender_name: String = "senderName", with_sender_name;
    optional sent_at: String = "sentAt", with_sent_at;
    optional text: String = "text", with_text;
} }

readers! { ChannelHistoryMessage {
    flag from_bot -> bool;
} }

/// A channel that threads can come from.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelInfo {
    pub category: Option<ChannelCategory>,
    /// As in a thread's `origin_channel`.
    pub name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelInfo {
    pub fn new(..);
    optional category: ChannelCategory = "category", with_category;
    optional name: String = "name", with_name;
} }

readers! { ChannelInfo {
    content name -> &str;
} }

/// The result of `channel/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelListResult {
    pub channels: Option<Vec<ChannelInfo>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelListResult {
    pub fn new(..);
    optional channels: Vec<ChannelInfo> = "channels" as List, with_channels;
} }

readers! { ChannelListResult {
    content channels -> &[ChannelInfo];
} }

/// The params of `channel/logs`.
///
/// Releases: 0.14.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelLogsParams {
    pub name: String,
    /// How many lines to read from the end. Absent means all that are kept.
    pub tail: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelLogsParams {
    pub fn new(..);
    required name: String = "name", essential;
    optional tail: i64 = "tail", with_tail;
} }

/// The result of `channel/logs`.
///
/// Releases: 0.14.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelLogsResult {
    pub lines: Vec<String>,
    pub name: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ChannelLogsResult {
    pub fn new(..);
    required lines: Vec<String> = "lines", droppable;
    required name: String = "name", droppable;
    remembers lacking;
} }

/// Where the content of a file or an image is. Its kind says which field counts.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelMediaSource {
    pub artifact_id: Option<String>,
    pub data_base64: Option<String>,
    /// A path on the server's machine.
    pub host_path: Option<String>,
    pub kind: Option<ChannelMediaSourceKind>,
    pub url: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelMediaSource {
    pub fn new(..);
    optional artifact_id: String = "artifactId", with_artifact_id;
    optional data_base64: String = "dataBase64", with_data_base64;
    optional host_path: String = "hostPath", with_host_path;
    optional kind: ChannelMediaSourceKind = "kind", with_kind;
    optional url: String = "url", with_url;
} }

open_enum! {
    /// Which field of a media source counts.
    pub enum ChannelMediaSourceKind {
        HostPath = "hostPath",
        Url = "url",
        DataBase64 = "dataBase64",
        ArtifactId = "artifactId",
    }
}

open_enum! {
    /// What a message to a chat holds.
    pub enum ChannelMessageKind {
        Text = "text",
        File = "file",
        Audio = "audio",
        Image = "image",
        Video = "video",
    }
}

/// A message to post in a chat.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelOutboundMessage {
    pub caption: Option<String>,
    pub file_name: Option<String>,
    pub kind: Option<ChannelMessageKind>,
    pub media_type: Option<String>,
    /// For anything but text: the content.
    pub source: Option<ChannelMediaSource>,
    pub text: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelOutboundMessage {
    pub fn new(..);
    optional caption: String = "caption", with_caption;
    optional file_name: String = "fileName", with_file_name;
    optional kind: ChannelMessageKind = "kind", with_kind;
    optional media_type: String = "mediaType", with_media_type;
    optional source: ChannelMediaSource = "source", with_source;
    optional text: String = "text", with_text;
} }

open_enum! {
    /// Why a message could not be delivered to a chat.
    pub enum ChannelSendErrorCode {
        UnsupportedDeliveryKind = "UnsupportedDeliveryKind",
        UnsupportedTarget = "UnsupportedTarget",
        UnsupportedMediaSource = "UnsupportedMediaSource",
        MediaTooLarge = "MediaTooLarge",
        MediaTypeNotAllowed = "MediaTypeNotAllowed",
        MediaArtifactNotFound = "MediaArtifactNotFound",
        MediaResolutionFailed = "MediaResolutionFailed",
        AdapterDeliveryFailed = "AdapterDeliveryFailed",
        AdapterProtocolViolation = "AdapterProtocolViolation",
    }
}

/// Replaced by `ExtChannelSendParams`, which has its fields.
///
/// Releases: 0.19.1 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelSendParams {
    pub delivery_id: Option<String>,
    pub message: Option<ChannelOutboundMessage>,
    pub metadata: Option<Value>,
    pub target: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelSendParams {
    pub fn new(..);
    optional delivery_id: String = "deliveryId", with_delivery_id;
    optional message: ChannelOutboundMessage = "message", with_message;
    optional metadata: Value = "metadata", with_metadata;
    optional target: String = "target", with_target;
} }

/// Replaced by `ExtChannelSendResult`, which has its fields.
///
/// Releases: 0.19.1 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelSendResult {
    pub delivered: Option<bool>,
    pub error_code: Option<String>,
    pub error_message: Option<String>,
    pub remote_media_id: Option<String>,
    pub remote_message_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelSendResult {
    pub fn new(..);
    optional delivered: bool = "delivered", with_delivered;
    optional error_code: String = "errorCode", with_error_code;
    optional error_message: String = "errorMessage", with_error_message;
    optional remote_media_id: String = "remoteMediaId", with_remote_media_id;
    optional remote_message_id: String = "remoteMessageId", with_remote_message_id;
} }

readers! { ChannelSendResult {
    flag delivered -> bool;
    content error_message -> &str;
} }

/// The params of `channel/setEnabled`.
///
/// Releases: 0.14.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelSetEnabledParams {
    pub enabled: bool,
    pub name: String,
    /// The plugin that serves the channel. Disabling does nothing if another one is selected.
    pub plugin_id: String,
    /// With `enabled` false, selects the plugin without starting it.
    pub select: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelSetEnabledParams {
    pub(crate) fn built(..);
    required enabled: bool = "enabled", essential;
    required name: String = "name", essential;
    required plugin_id: String = "pluginId", essential;
    optional select: bool = "select", with_select;
} }

readers! { ChannelSetEnabledParams {
    flag select -> bool;
} }

/// The QR code of a sign-in to a chat platform.
///
/// Releases: 0.14.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelSetupArtifact {
    /// The image, in base64.
    pub data: String,
    /// The media type, such as `image/png`.
    pub mime_type: String,
    pub revision: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ChannelSetupArtifact {
    pub(crate) fn built(..);
    required data: String = "data", essential;
    required mime_type: String = "mimeType", droppable;
    required revision: String = "revision", essential;
    remembers lacking;
} }

/// The params of `channel/setup/read`.
///
/// Releases: 0.14.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelSetupReadParams {
    pub plugin_id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelSetupReadParams {
    pub fn new(..);
    required plugin_id: String = "pluginId", essential;
} }

/// The result of `channel/setup/read`.
///
/// Releases: 0.14.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelSetupReadResult {
    /// `None` unless a sign-in is under way.
    pub artifact: Option<ChannelSetupArtifact>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ChannelSetupReadResult {
    pub fn new(..);
    required artifact: Option<ChannelSetupArtifact> = "artifact", droppable;
    remembers lacking;
} }

open_enum! {
    /// Whether a channel's adapter is running.
    pub enum ChannelState {
        Stopped = "stopped",
        Starting = "starting",
        Running = "running",
        /// The server has given up starting it.
        Failed = "failed",
    }
}

/// The state of a chat channel.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelStatusInfo {
    pub category: Option<ChannelCategory>,
    /// What the configuration says. `runtime_state` tells whether it works.
    pub enabled: Option<bool>,
    /// Such as `externalChannelStartFailed`.
    pub failure_code: Option<String>,
    pub name: Option<String>,
    /// Releases: 0.14.0 and later.
    pub plugin_id: Option<String>,
    pub running: Option<bool>,
    pub runtime_state: Option<ChannelState>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelStatusInfo {
    pub fn new(..);
    optional category: ChannelCategory = "category", with_category;
    optional enabled: bool = "enabled", with_enabled;
    optional failure_code: String = "failureCode", with_failure_code;
    optional name: String = "name", with_name;
    optional plugin_id: String = "pluginId", with_plugin_id;
    optional running: bool = "running", with_running;
    optional runtime_state: ChannelState = "runtimeState", with_runtime_state;
} }

readers! { ChannelStatusInfo {
    flag enabled -> bool;
    content name -> &str;
    flag running -> bool;
} }

/// The result of `channel/status`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelStatusResult {
    pub channels: Option<Vec<ChannelStatusInfo>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelStatusResult {
    pub fn new(..);
    optional channels: Vec<ChannelStatusInfo> = "channels" as List, with_channels;
} }

readers! { ChannelStatusResult {
    content channels -> &[ChannelStatusInfo];
} }

/// Releases: 0.19.1 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelToolCallContext {
    /// The place within the channel, such as one chat.
    pub channel_context: Option<String>,
    /// The channel: the kind of front end, or the name of a chat adapter.
    pub channel_name: Option<String>,
    /// The group chat that it came from.
    pub group_id: Option<String>,
    /// The sender's id within the channel.
    pub sender_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelToolCallContext {
    pub fn new(..);
    optional channel_context: String = "channelContext", with_channel_context;
    optional channel_name: String = "channelName", with_channel_name;
    optional group_id: String = "groupId", with_group_id;
    optional sender_id: String = "senderId", with_sender_id;
} }

/// Replaced by `ExtChannelToolCallParams`, which has its fields.
///
/// Releases: 0.19.1 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelToolCallParams {
    pub arguments: Option<Value>,
    /// Ties together everything about one tool call.
    pub call_id: Option<String>,
    pub context: Option<ChannelToolCallContext>,
    pub thread_id: Option<ThreadId>,
    pub tool: Option<String>,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: Option<TurnId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelToolCallParams {
    pub fn new(..);
    optional arguments: Value = "arguments", with_arguments;
    optional call_id: String = "callId", with_call_id;
    optional context: ChannelToolCallContext = "context", with_context;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional tool: String = "tool", with_tool;
    optional turn_id: TurnId = "turnId", with_turn_id;
} }

/// Replaced by `ExtChannelToolCallResult`, which has its fields.
///
/// Releases: 0.19.1 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelToolCallResult {
    pub content_items: Option<Vec<ChannelToolContentItem>>,
    pub error_code: Option<String>,
    pub error_message: Option<String>,
    pub structured_result: Option<Value>,
    pub success: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelToolCallResult {
    pub fn new(..);
    optional content_items: Vec<ChannelToolContentItem> = "contentItems" as List, with_content_items;
    optional error_code: String = "errorCode", with_error_code;
    optional error_message: String = "errorMessage", with_error_message;
    optional structured_result: Value = "structuredResult", with_structured_result;
    optional success: bool = "success", with_success;
} }

readers! { ChannelToolCallResult {
    content content_items -> &[ChannelToolContentItem];
    content error_message -> &str;
    flag success -> bool;
} }

/// Releases: 0.19.1 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelToolContentItem {
    pub data_base64: Option<String>,
    pub media_type: Option<String>,
    pub text: Option<String>,
    #[cfg_attr(feature = "schemars", schemars(rename = "type"))]
    pub kind: Option<ToolContentKind>,
    pub url: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelToolContentItem {
    pub fn new(..);
    optional data_base64: String = "dataBase64", with_data_base64;
    optional media_type: String = "mediaType", with_media_type;
    optional text: String = "text", with_text;
    optional kind: ToolContentKind = "type", with_kind;
    optional url: String = "url", with_url;
} }

open_enum! {
    /// How the server and a channel's adapter are connected.
    pub enum ChannelTransport {
        /// The server starts it, and talks over its stdio.
        Subprocess = "subprocess",
        /// It is started elsewhere, and connects.
        Websocket = "websocket",
        /// The server starts it, and it connects.
        ManagedWebsocket = "managedWebsocket",
    }
}

/// The params of `ext/channel/configOptionAvailability`.
///
/// Releases: 0.9.3 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ExtChannelConfigOptionAvailabilityParams {
    pub key: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ExtChannelConfigOptionAvailabilityParams {
    pub fn new(..);
    optional key: String = "key", with_key;
} }

/// The result of `ext/channel/configOptionAvailability`.
///
/// Releases: 0.9.3 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ExtChannelConfigOptionAvailabilityResult {
    /// The values that can be chosen. `None` if the adapter cannot tell.
    pub available: Option<Vec<String>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ExtChannelConfigOptionAvailabilityResult {
    pub fn new(..);
    required available: Option<Vec<String>> = "available", droppable;
    remembers lacking;
} }

/// The params of `ext/channel/history`.
///
/// Releases: 0.11.0 to 0.19.0.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ExtChannelHistoryParams {
    pub before: Option<String>,
    pub limit: Option<i64>,
    /// The chat, in the adapter's own notation.
    pub target: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ExtChannelHistoryParams {
    pub fn new(..);
    optional before: String = "before", with_before;
    optional limit: i64 = "limit", with_limit;
    optional target: String = "target", with_target;
} }

/// The result of `ext/channel/history`.
///
/// Releases: 0.11.0 to 0.19.0.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ExtChannelHistoryResult {
    pub before: Option<String>,
    pub error_code: Option<String>,
    pub error_message: Option<String>,
    pub messages: Option<Vec<ChannelHistoryMessage>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ExtChannelHistoryResult {
    pub fn new(..);
    optional before: String = "before", with_before;
    optional error_code: String = "errorCode", with_error_code;
    optional error_message: String = "errorMessage", with_error_message;
    optional messages: Vec<ChannelHistoryMessage> = "messages" as List, with_messages;
} }

readers! { ExtChannelHistoryResult {
    content error_message -> &str;
    content messages -> &[ChannelHistoryMessage];
} }

/// The params of `ext/channel/send`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ExtChannelSendParams {
    /// Stays the same when a delivery is repeated. The adapter should then not post again.
    /// Releases: 0.9.0 and later.
    pub delivery_id: Option<String>,
    pub message: Option<ChannelOutboundMessage>,
    pub metadata: Option<Value>,
    /// The chat, in the adapter's own notation.
    pub target: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ExtChannelSendParams {
    pub fn new(..);
    optional delivery_id: String = "deliveryId", with_delivery_id;
    optional message: ChannelOutboundMessage = "message", with_message;
    optional metadata: Value = "metadata", with_metadata;
    optional target: String = "target", with_target;
} }

/// The result of `ext/channel/send`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ExtChannelSendResult {
    pub delivered: Option<bool>,
    pub error_code: Option<ChannelSendErrorCode>,
    pub error_message: Option<String>,
    pub remote_media_id: Option<String>,
    pub remote_message_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ExtChannelSendResult {
    pub fn new(..);
    optional delivered: bool = "delivered", with_delivered;
    optional error_code: ChannelSendErrorCode = "errorCode", with_error_code;
    optional error_message: String = "errorMessage", with_error_message;
    optional remote_media_id: String = "remoteMediaId", with_remote_media_id;
    optional remote_message_id: String = "remoteMessageId", with_remote_message_id;
} }

readers! { ExtChannelSendResult {
    flag delivered -> bool;
    content error_message -> &str;
} }

/// The chat and the sender that a call to a channel's tool is made for.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ExtChannelToolCallContext {
    /// The place within the channel, such as one chat.
    pub channel_context: Option<String>,
    /// The channel: the kind of front end, or the name of a chat adapter.
    pub channel_name: Option<String>,
    /// The group chat that it came from.
    pub group_id: Option<String>,
    /// The sender's id within the channel.
    pub sender_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ExtChannelToolCallContext {
    pub fn new(..);
    optional channel_context: String = "channelContext", with_channel_context;
    optional channel_name: String = "channelName", with_channel_name;
    optional group_id: String = "groupId", with_group_id;
    optional sender_id: String = "senderId", with_sender_id;
} }

/// The params of `ext/channel/toolCall`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ExtChannelToolCallParams {
    pub arguments: Option<Value>,
    /// Ties together everything about one tool call.
    pub call_id: Option<String>,
    pub context: Option<ExtChannelToolCallContext>,
    pub thread_id: Option<ThreadId>,
    pub tool: Option<String>,
    /// The turn, whose id is unique only within its thread.
    pub turn_id: Option<TurnId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ExtChannelToolCallParams {
    pub fn new(..);
    optional arguments: Value = "arguments", with_arguments;
    optional call_id: String = "callId", with_call_id;
    optional context: ExtChannelToolCallContext = "context", with_context;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional tool: String = "tool", with_tool;
    optional turn_id: TurnId = "turnId", with_turn_id;
} }

/// The result of `ext/channel/toolCall`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ExtChannelToolCallResult {
    pub content_items: Option<Vec<ExtChannelToolContentItem>>,
    pub error_code: Option<String>,
    pub error_message: Option<String>,
    pub structured_result: Option<Value>,
    pub success: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ExtChannelToolCallResult {
    pub fn new(..);
    optional content_items: Vec<ExtChannelToolContentItem> = "contentItems" as List, with_content_items;
    optional error_code: String = "errorCode", with_error_code;
    optional error_message: String = "errorMessage", with_error_message;
    optional structured_result: Value = "structuredResult", with_structured_result;
    optional success: bool = "success", with_success;
} }

readers! { ExtChannelToolCallResult {
    content content_items -> &[ExtChannelToolContentItem];
    content error_message -> &str;
    flag success -> bool;
} }

/// A text or an image in the result of a channel's tool.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ExtChannelToolContentItem {
    pub data_base64: Option<String>,
    pub media_type: Option<String>,
    pub text: Option<String>,
    #[cfg_attr(feature = "schemars", schemars(rename = "type"))]
    pub kind: Option<ToolContentKind>,
    pub url: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ExtChannelToolContentItem {
    pub fn new(..);
    optional data_base64: String = "dataBase64", with_data_base64;
    optional media_type: String = "mediaType", with_media_type;
    optional text: String = "text", with_text;
    optional kind: ToolContentKind = "type", with_kind;
    optional url: String = "url", with_url;
} }

/// A chat channel whose adapter is a program of its own.
///
/// Releases: 0.5.9 to 0.13.2.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ExternalChannelConfig {
    /// Hidden from `Debug`.
    pub args: Option<Vec<String>>,
    /// An adapter that comes with DotCraft, in place of `command`.
    pub builtin_module: Option<String>,
    /// The program to start. If the server starts the adapter, it needs this or `builtin_module`.
    pub command: Option<String>,
    /// Absent means **true**.
    pub enabled: Option<bool>,
    /// Hidden from `Debug`.
    pub env: Option<BTreeMap<String, String>>,
    /// Compared without regard to case. Needed to build one, though not to decode one.
    pub name: Option<String>,
    pub transport: Option<ChannelTransport>,
    pub working_directory: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ExternalChannelConfig {
    pub fn new(.., name: String);
    optional args: Vec<String> = "args", with_args, secret;
    optional builtin_module: String = "builtinModule", with_builtin_module;
    optional command: String = "command", with_command;
    optional enabled: bool = "enabled", with_enabled;
    optional env: BTreeMap<String, String> = "env", with_env, secret;
    optional name: String = "name", with_name;
    optional transport: ChannelTransport = "transport", with_transport;
    optional working_directory: String = "workingDirectory", with_working_directory;
} }

readers! { ExternalChannelConfig {
    content args -> &[String];
    content name -> &str;
} }

/// The params of `externalChannel/configOptionAvailability`.
///
/// Releases: 0.9.3 to 0.13.2.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ExternalChannelConfigOptionAvailabilityParams {
    /// Needed to build one, though not to decode one.
    pub key: Option<String>,
    /// Needed to build one, though not to decode one.
    pub name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ExternalChannelConfigOptionAvailabilityParams {
    pub(crate) fn built(.., name: String, key: String);
    optional key: String = "key", with_key;
    optional name: String = "name", with_name;
} }

readers! { ExternalChannelConfigOptionAvailabilityParams {
    content name -> &str;
} }

/// The result of `externalChannel/configOptionAvailability`.
///
/// Releases: 0.9.3 to 0.13.2.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ExternalChannelConfigOptionAvailabilityResult {
    /// The values that can be chosen. `None` if the adapter cannot tell.
    pub available: Option<Vec<String>>,
    pub key: String,
    pub name: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ExternalChannelConfigOptionAvailabilityResult {
    pub(crate) fn built(..);
    required available: Option<Vec<String>> = "available", droppable;
    required key: String = "key", droppable;
    required name: String = "name", droppable;
    remembers lacking;
} }

/// The params of `externalChannel/get`.
///
/// Releases: 0.5.9 to 0.13.2.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ExternalChannelGetParams {
    /// Needed to build one, though not to decode one.
    pub name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ExternalChannelGetParams {
    pub fn new(.., name: String);
    optional name: String = "name", with_name;
} }

readers! { ExternalChannelGetParams {
    content name -> &str;
} }

/// The result of `externalChannel/get`.
///
/// Releases: 0.5.9 to 0.13.2.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ExternalChannelGetResult {
    pub channel: Option<ExternalChannelConfig>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ExternalChannelGetResult {
    pub fn new(..);
    optional channel: ExternalChannelConfig = "channel", with_channel;
} }

/// The result of `externalChannel/list`.
///
/// Releases: 0.5.9 to 0.13.2.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ExternalChannelListResult {
    pub channels: Option<Vec<ExternalChannelConfig>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ExternalChannelListResult {
    pub fn new(..);
    optional channels: Vec<ExternalChannelConfig> = "channels" as List, with_channels;
} }

readers! { ExternalChannelListResult {
    content channels -> &[ExternalChannelConfig];
} }

/// The params of `externalChannel/logs`.
///
/// Releases: 0.5.9 to 0.13.2.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ExternalChannelLogsParams {
    /// Needed to build one, though not to decode one.
    pub name: Option<String>,
    /// How many lines to read from the end. Absent means all that are kept.
    pub tail: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ExternalChannelLogsParams {
    pub fn new(.., name: String);
    optional name: String = "name", with_name;
    optional tail: i64 = "tail", with_tail;
} }

readers! { ExternalChannelLogsParams {
    content name -> &str;
} }

/// The result of `externalChannel/logs`.
///
/// Releases: 0.5.9 to 0.13.2.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ExternalChannelLogsResult {
    pub lines: Option<Vec<String>>,
    pub name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ExternalChannelLogsResult {
    pub fn new(..);
    optional lines: Vec<String> = "lines", with_lines;
    optional name: String = "name", with_name;
} }

readers! { ExternalChannelLogsResult {
    content lines -> &[String];
    content name -> &str;
} }

/// The params of `externalChannel/remove`.
///
/// Releases: 0.5.9 to 0.13.2.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ExternalChannelRemoveParams {
    /// Needed to build one, though not to decode one.
    pub name: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ExternalChannelRemoveParams {
    pub fn new(.., name: String);
    optional name: String = "name", with_name;
} }

readers! { ExternalChannelRemoveParams {
    content name -> &str;
} }

/// The result of `externalChannel/remove`.
///
/// Releases: 0.5.9 to 0.13.2.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ExternalChannelRemoveResult {
    pub removed: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ExternalChannelRemoveResult {
    pub fn new(..);
    optional removed: bool = "removed", with_removed;
} }

readers! { ExternalChannelRemoveResult {
    flag removed -> bool;
} }

/// The params of `externalChannel/upsert`.
///
/// Releases: 0.5.9 to 0.13.2.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ExternalChannelUpsertParams {
    /// Needed to build one, though not to decode one.
    pub channel: Option<ExternalChannelConfig>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ExternalChannelUpsertParams {
    pub fn new(.., channel: ExternalChannelConfig);
    optional channel: ExternalChannelConfig = "channel", with_channel;
} }

/// The result of `externalChannel/upsert`.
///
/// Releases: 0.5.9 to 0.13.2.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ExternalChannelUpsertResult {
    pub channel: Option<ExternalChannelConfig>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ExternalChannelUpsertResult {
    pub fn new(..);
    optional channel: ExternalChannelConfig = "channel", with_channel;
} }
