// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! External apps and their bindings to threads.

use serde_json::{Map, Value};

use crate::{
    AppBindingCapabilityChange, AppBindingState, AppBindingToolCapability, ChannelTarget,
    InputPart, PluginDiagnostic, QueuedTurnInput, SenderContext, SocialChannelTarget,
    ThreadAppBindingSummary, ThreadId, Timestamp,
};

/// The link that lets an app or a chat work with one thread.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppBinding {
    pub app_id: Option<String>,
    /// The revision of the app's tools that is approved.
    pub approved_capability_revision: Option<i64>,
    pub approved_tools: Option<Vec<AppBindingToolCapability>>,
    /// Counts the changes to who holds the binding. A request with an outdated one is refused.
    pub authority_revision: Option<i64>,
    /// An app's or a chat's binding to a thread.
    pub binding_id: Option<String>,
    /// The revision of the app's tools that waits for confirmation, if one does.
    pub candidate_capability_revision: Option<i64>,
    /// Releases: 0.7.10 to 0.14.4.
    pub channel_target: Option<ChannelTarget>,
    pub failure_reason: Option<String>,
    /// What the app has changed since its tools were approved.
    pub pending_changes: Option<Vec<AppBindingCapabilityChange>>,
    /// Releases: 0.5.9 to 0.7.9.
    pub social_target: Option<SocialChannelTarget>,
    pub state: Option<AppBindingState>,
    pub thread_id: Option<ThreadId>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub updated_at: Option<Timestamp>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppBinding {
    pub fn new(..);
    optional app_id: String = "appId", with_app_id;
    optional approved_capability_revision: i64 = "approvedCapabilityRevision", with_approved_capability_revision;
    optional approved_tools: Vec<AppBindingToolCapability> = "approvedTools" as List, with_approved_tools;
    optional authority_revision: i64 = "authorityRevision", with_authority_revision;
    optional binding_id: String = "bindingId", with_binding_id;
    optional candidate_capability_revision: i64 = "candidateCapabilityRevision", with_candidate_capability_revision;
    optional channel_target: ChannelTarget = "channelTarget", with_channel_target;
    optional failure_reason: String = "failureReason", with_failure_reason;
    optional pending_changes: Vec<AppBindingCapabilityChange> = "pendingChanges" as List, with_pending_changes;
    optional social_target: SocialChannelTarget = "socialTarget", with_social_target;
    optional state: AppBindingState = "state", with_state;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional updated_at: Timestamp = "updatedAt" as Saturating, with_updated_at;
} }

readers! { AppBinding {
    content app_id -> &str;
    content approved_tools -> &[AppBindingToolCapability];
    content pending_changes -> &[AppBindingCapabilityChange];
} }

/// The params of `app/binding/activate`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppBindingActivateParams {
    /// The token that DotCraft presents to the endpoint. Needed to build one, though not to decode
    /// one. Hidden from `Debug`.
    pub bearer: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub bearer_expires_at: Option<Timestamp>,
    /// Needed to build one, though not to decode one.
    pub binding_request_id: Option<String>,
    /// The app's MCP server: an HTTPS address, or HTTP on loopback. Needed to build one, though not
    /// to decode one.
    pub endpoint: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppBindingActivateParams {
    pub(crate) fn built(.., binding_request_id: String, endpoint: String, bearer: String);
    optional bearer: String = "bearer", with_bearer, secret;
    optional bearer_expires_at: Timestamp = "bearerExpiresAt" as Saturating, with_bearer_expires_at;
    optional binding_request_id: String = "bindingRequestId", with_binding_request_id;
    optional endpoint: String = "endpoint", with_endpoint;
} }

/// The params of `app/binding/rebind`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppBindingRebindParams {
    /// Counts the changes to who holds the binding. A request with an outdated one is refused.
    /// Needed to build one, though not to decode one.
    pub authority_revision: Option<i64>,
    /// The token that DotCraft presents to the endpoint. Needed to build one, though not to decode
    /// one. Hidden from `Debug`.
    pub bearer: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub bearer_expires_at: Option<Timestamp>,
    /// An app's or a chat's binding to a thread. Needed to build one, though not to decode one.
    pub binding_id: Option<String>,
    /// The app's MCP server: an HTTPS address, or HTTP on loopback. Needed to build one, though not
    /// to decode one.
    pub endpoint: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppBindingRebindParams {
    pub(crate) fn built(.., binding_id: String, endpoint: String, bearer: String, authority_revision: i64);
    optional authority_revision: i64 = "authorityRevision", with_authority_revision;
    optional bearer: String = "bearer", with_bearer, secret;
    optional bearer_expires_at: Timestamp = "bearerExpiresAt" as Saturating, with_bearer_expires_at;
    optional binding_id: String = "bindingId", with_binding_id;
    optional endpoint: String = "endpoint", with_endpoint;
} }

/// A thread's wish to bind an app or a chat, until it is answered or expires.
///
/// The result of `app/channelBinding/request/get`, `app/socialBinding/request/get`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppBindingRequest {
    pub app_id: Option<String>,
    /// An app's or a chat's binding to a thread.
    pub binding_id: Option<String>,
    pub binding_request_id: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub expires_at: Option<Timestamp>,
    pub state: Option<AppBindingState>,
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppBindingRequest {
    pub fn new(..);
    optional app_id: String = "appId", with_app_id;
    optional binding_id: String = "bindingId", with_binding_id;
    optional binding_request_id: String = "bindingRequestId", with_binding_request_id;
    optional expires_at: Timestamp = "expiresAt" as Saturating, with_expires_at;
    optional state: AppBindingState = "state", with_state;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

readers! { AppBindingRequest {
    content app_id -> &str;
} }

/// The params of `app/binding/request/get`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppBindingRequestGetParams {
    /// Needed to build one, though not to decode one.
    pub binding_request_id: Option<String>,
    /// Needed unless the connection is authenticated as the app. Hidden from `Debug`.
    pub request_token: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppBindingRequestGetParams {
    pub fn new(.., binding_request_id: String);
    optional binding_request_id: String = "bindingRequestId", with_binding_request_id;
    optional request_token: String = "requestToken", with_request_token, secret;
} }

/// The result of `app/binding/request/get`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppBindingRequestGetResult {
    pub app_id: Option<String>,
    /// An app's or a chat's binding to a thread.
    pub binding_id: Option<String>,
    pub binding_kind: Option<String>,
    pub binding_request_id: Option<String>,
    /// Releases: 0.7.10 to 0.14.4.
    pub channel_intent: Option<ChannelBindingIntent>,
    pub developer_name: Option<String>,
    pub display_name: Option<String>,
    pub dynamic_tool_catalog: Option<AppDynamicToolCatalogDescriptor>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub expires_at: Option<Timestamp>,
    pub reason: Option<String>,
    pub requested_scopes: Option<Vec<String>>,
    pub requested_tools: Option<Vec<String>>,
    pub scope_catalog: Option<Vec<AppScopeDescriptor>>,
    /// Releases: 0.5.9 to 0.7.9.
    pub social_intent: Option<SocialBindingIntent>,
    pub source: Option<String>,
    pub state: Option<AppBindingState>,
    pub thread_id: Option<ThreadId>,
    pub thread_title: Option<String>,
    pub tool_catalog: Option<Vec<AppToolCatalogEntry>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppBindingRequestGetResult {
    pub fn new(..);
    optional app_id: String = "appId", with_app_id;
    optional binding_id: String = "bindingId", with_binding_id;
    optional binding_kind: String = "bindingKind", with_binding_kind;
    optional binding_request_id: String = "bindingRequestId", with_binding_request_id;
    optional channel_intent: ChannelBindingIntent = "channelIntent", with_channel_intent;
    optional developer_name: String = "developerName", with_developer_name;
    optional display_name: String = "displayName", with_display_name;
    optional dynamic_tool_catalog: AppDynamicToolCatalogDescriptor = "dynamicToolCatalog", with_dynamic_tool_catalog;
    optional expires_at: Timestamp = "expiresAt" as Saturating, with_expires_at;
    optional reason: String = "reason", with_reason;
    optional requested_scopes: Vec<String> = "requestedScopes", with_requested_scopes;
    optional requested_tools: Vec<String> = "requestedTools", with_requested_tools;
    optional scope_catalog: Vec<AppScopeDescriptor> = "scopeCatalog" as List, with_scope_catalog;
    optional social_intent: SocialBindingIntent = "socialIntent", with_social_intent;
    optional source: String = "source", with_source;
    optional state: AppBindingState = "state", with_state;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional thread_title: String = "threadTitle", with_thread_title;
    optional tool_catalog: Vec<AppToolCatalogEntry> = "toolCatalog" as List, with_tool_catalog;
} }

readers! { AppBindingRequestGetResult {
    content app_id -> &str;
    content display_name -> &str;
    content requested_scopes -> &[String];
    content requested_tools -> &[String];
    content scope_catalog -> &[AppScopeDescriptor];
    content tool_catalog -> &[AppToolCatalogEntry];
} }

/// The params of `app/binding/requested`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppBindingRequestedNotification {
    pub app_id: Option<String>,
    /// An app's or a chat's binding to a thread.
    pub binding_id: Option<String>,
    pub binding_request_id: Option<String>,
    /// The channel: the kind of front end, or the name of a chat adapter.
    pub channel_name: Option<String>,
    /// For a chat: what the user enters there. Hidden from `Debug`.
    pub code: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub expires_at: Option<Timestamp>,
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppBindingRequestedNotification {
    pub fn new(..);
    optional app_id: String = "appId", with_app_id;
    optional binding_id: String = "bindingId", with_binding_id;
    optional binding_request_id: String = "bindingRequestId", with_binding_request_id;
    optional channel_name: String = "channelName", with_channel_name;
    optional code: String = "code", with_code, secret;
    optional expires_at: Timestamp = "expiresAt" as Saturating, with_expires_at;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

readers! { AppBindingRequestedNotification {
    content app_id -> &str;
} }

/// The result of `app/bindings/list`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppBindingsListResult {
    pub bindings: Option<Vec<AppBinding>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppBindingsListResult {
    pub fn new(..);
    optional bindings: Vec<AppBinding> = "bindings" as List, with_bindings;
} }

readers! { AppBindingsListResult {
    content bindings -> &[AppBinding];
} }

open_enum! {
    /// The answer to an app that has changed what it offers.
    pub enum AppCapabilityDecision {
        Accept = "accept",
        Reject = "reject",
    }
}

/// The params of `app/channelBinding/resolve`.
///
/// Releases: 0.7.10 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppChannelBindingResolveParams {
    pub account_id: Option<String>,
    /// Must be the adapter's own channel. Needed to build one, though not to decode one.
    pub channel_name: Option<String>,
    /// Needed to build one, though not to decode one.
    pub conversation_id: Option<String>,
    /// Needed to build one, though not to decode one.
    pub conversation_kind: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppChannelBindingResolveParams {
    pub(crate) fn built(.., channel_name: String, conversation_kind: String, conversation_id: String);
    optional account_id: String = "accountId", with_account_id;
    optional channel_name: String = "channelName", with_channel_name;
    optional conversation_id: String = "conversationId", with_conversation_id;
    optional conversation_kind: String = "conversationKind", with_conversation_kind;
} }

/// The result of `app/channelBinding/resolve`.
///
/// Releases: 0.7.10 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppChannelBindingResolveResult {
    /// Absent if the chat is not bound.
    pub binding: Option<AppBinding>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppChannelBindingResolveResult {
    pub fn new(..);
    optional binding: AppBinding = "binding", with_binding;
} }

/// The params of `app/connection/authenticate`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppConnectionAuthenticateParams {
    /// Needed to build one, though not to decode one.
    pub app_id: Option<String>,
    /// Needed to build one, though not to decode one. Hidden from `Debug`.
    pub credential: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppConnectionAuthenticateParams {
    pub(crate) fn built(.., app_id: String, credential: String);
    optional app_id: String = "appId", with_app_id;
    optional credential: String = "credential", with_credential, secret;
} }

readers! { AppConnectionAuthenticateParams {
    content app_id -> &str;
} }

/// The result of `app/connection/authenticate`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppConnectionAuthenticateResult {
    pub principal: Option<AppPrincipal>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppConnectionAuthenticateResult {
    pub fn new(..);
    optional principal: AppPrincipal = "principal", with_principal;
} }

/// The params of `app/connection/changed`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppConnectionChangedNotification {
    pub app_id: Option<String>,
    pub state: Option<AppConnectionState>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppConnectionChangedNotification {
    pub fn new(..);
    optional app_id: String = "appId", with_app_id;
    optional state: AppConnectionState = "state", with_state;
} }

readers! { AppConnectionChangedNotification {
    content app_id -> &str;
} }

/// The params of `app/connection/connect`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppConnectionConnectParams {
    pub account_label: Option<String>,
    /// Needed to build one, though not to decode one.
    pub connection_request_id: Option<String>,
    /// Proves that the caller was handed this request. Needed to build one, though not to decode
    /// one. Hidden from `Debug`.
    pub request_token: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppConnectionConnectParams {
    pub(crate) fn built(.., connection_request_id: String, request_token: String);
    optional account_label: String = "accountLabel", with_account_label;
    optional connection_request_id: String = "connectionRequestId", with_connection_request_id;
    optional request_token: String = "requestToken", with_request_token, secret;
} }

/// The result of `app/connection/connect`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppConnectionConnectResult {
    /// The secret for `app/connection/authenticate`, which the app has to keep. Hidden from
    /// `Debug`.
    pub credential: Option<String>,
    pub principal: Option<AppPrincipal>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppConnectionConnectResult {
    pub fn new(..);
    optional credential: String = "credential", with_credential, secret;
    optional principal: AppPrincipal = "principal", with_principal;
} }

/// The result of `app/connection/refresh`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppConnectionRefreshResult {
    /// The new secret. The old one no longer works. Hidden from `Debug`.
    pub credential: Option<String>,
    pub principal: Option<AppPrincipal>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppConnectionRefreshResult {
    pub fn new(..);
    optional credential: String = "credential", with_credential, secret;
    optional principal: AppPrincipal = "principal", with_principal;
} }

/// The params of `app/connection/request/get`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppConnectionRequestGetParams {
    /// Needed to build one, though not to decode one.
    pub connection_request_id: Option<String>,
    /// Proves that the caller was handed this request. Needed to build one, though not to decode
    /// one. Hidden from `Debug`.
    pub request_token: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppConnectionRequestGetParams {
    pub(crate) fn built(.., connection_request_id: String, request_token: String);
    optional connection_request_id: String = "connectionRequestId", with_connection_request_id;
    optional request_token: String = "requestToken", with_request_token, secret;
} }

/// The result of `app/connection/request/get`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppConnectionRequestGetResult {
    pub app_id: Option<String>,
    pub connection_request_id: Option<String>,
    pub developer_name: Option<String>,
    pub display_name: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub expires_at: Option<Timestamp>,
    /// The DotCraft user that the app connects for.
    pub user_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppConnectionRequestGetResult {
    pub fn new(..);
    optional app_id: String = "appId", with_app_id;
    optional connection_request_id: String = "connectionRequestId", with_connection_request_id;
    optional developer_name: String = "developerName", with_developer_name;
    optional display_name: String = "displayName", with_display_name;
    optional expires_at: Timestamp = "expiresAt" as Saturating, with_expires_at;
    optional user_id: String = "userId", with_user_id;
} }

readers! { AppConnectionRequestGetResult {
    content app_id -> &str;
    content display_name -> &str;
} }

/// The params of `app/connection/revoke`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppConnectionRevokeParams {
    /// Needed unless the connection is authenticated as an app, which then means itself.
    pub app_id: Option<String>,
    pub reason: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppConnectionRevokeParams {
    pub fn new(..);
    optional app_id: String = "appId", with_app_id;
    optional reason: String = "reason", with_reason;
} }

readers! { AppConnectionRevokeParams {
    content app_id -> &str;
} }

/// The result of `app/connection/revoke`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppConnectionRevokeResult {
    pub state: Option<AppConnectionState>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppConnectionRevokeResult {
    pub fn new(..);
    optional state: AppConnectionState = "state", with_state;
} }

/// The params of `app/connection/start`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppConnectionStartParams {
    /// Needed to build one, though not to decode one.
    pub app_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppConnectionStartParams {
    pub fn new(.., app_id: String);
    optional app_id: String = "appId", with_app_id;
} }

readers! { AppConnectionStartParams {
    content app_id -> &str;
} }

/// The result of `app/connection/start`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppConnectionStartResult {
    pub connection_request_id: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub expires_at: Option<Timestamp>,
    pub handoff: Option<AppHandoff>,
    /// Proves that the caller was handed this request. Hidden from `Debug`.
    pub request_token: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppConnectionStartResult {
    pub fn new(..);
    optional connection_request_id: String = "connectionRequestId", with_connection_request_id;
    optional expires_at: Timestamp = "expiresAt" as Saturating, with_expires_at;
    optional handoff: AppHandoff = "handoff", with_handoff;
    optional request_token: String = "requestToken", with_request_token, secret;
} }

open_enum! {
    /// Whether an app is connected to the workspace.
    pub enum AppConnectionState {
        NotConnected = "notConnected",
        Connecting = "connecting",
        Connected = "connected",
        Revoked = "revoked",
    }
}

/// The params of `app/connection/status`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppConnectionStatusParams {
    /// Needed unless the connection is authenticated as an app, which then means itself.
    pub app_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppConnectionStatusParams {
    pub fn new(..);
    optional app_id: String = "appId", with_app_id;
} }

readers! { AppConnectionStatusParams {
    content app_id -> &str;
} }

/// The result of `app/connection/status`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppConnectionStatusResult {
    pub app_id: Option<String>,
    pub principal: Option<AppPrincipal>,
    pub state: Option<AppConnectionState>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppConnectionStatusResult {
    pub fn new(..);
    optional app_id: String = "appId", with_app_id;
    optional principal: AppPrincipal = "principal", with_principal;
    optional state: AppConnectionState = "state", with_state;
} }

readers! { AppConnectionStatusResult {
    content app_id -> &str;
} }

/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppDynamicToolCatalogDescriptor {
    pub description: Option<String>,
    pub enabled: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppDynamicToolCatalogDescriptor {
    pub fn new(..);
    optional description: String = "description", with_description;
    optional enabled: bool = "enabled", with_enabled;
} }

readers! { AppDynamicToolCatalogDescriptor {
    content description -> &str;
    flag enabled -> bool;
} }

/// What the client passes to an app so that it can answer a request.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppHandoff {
    /// Hidden from `Debug`.
    pub bind_code: Option<String>,
    pub instructions: Option<String>,
    pub mode: Option<AppHandoffMode>,
    /// The link to open. It contains the request's token. Hidden from `Debug`.
    pub uri: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppHandoff {
    pub fn new(..);
    optional bind_code: String = "bindCode", with_bind_code, secret;
    optional instructions: String = "instructions", with_instructions;
    optional mode: AppHandoffMode = "mode", with_mode;
    optional uri: String = "uri", with_uri, secret;
} }

open_enum! {
    /// How a request is passed to an app.
    pub enum AppHandoffMode {
        CustomProtocol = "customProtocol",
        DesktopService = "desktopService",
    }
}

/// A way in which an app takes requests.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppHandoffModeDescriptor {
    pub mode: Option<AppHandoffMode>,
    pub service_id: Option<String>,
    pub uri_template: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppHandoffModeDescriptor {
    pub fn new(..);
    optional mode: AppHandoffMode = "mode", with_mode;
    optional service_id: String = "serviceId", with_service_id;
    optional uri_template: String = "uriTemplate", with_uri_template;
} }

/// An external app that a plugin declares.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppInfo {
    pub account_label: Option<String>,
    pub app_id: Option<String>,
    /// Its binding to the thread that the request named.
    pub binding_summary: Option<ThreadAppBindingSummary>,
    pub catalog_visible: Option<bool>,
    pub category: Option<String>,
    pub connection_state: Option<AppConnectionState>,
    pub description: Option<String>,
    pub developer_name: Option<String>,
    pub diagnostics: Option<Vec<PluginDiagnostic>>,
    pub display_name: Option<String>,
    pub download_url: Option<String>,
    /// Whether its plugin is enabled.
    pub enabled: Option<bool>,
    pub handoff_modes: Option<Vec<AppHandoffModeDescriptor>>,
    pub icon: Option<String>,
    /// Whether its plugin is installed. `native_app` is about the app's own program.
    pub installed: Option<bool>,
    pub managed: Option<bool>,
    pub native_app: Option<AppNativeApplication>,
    /// The channel name of the threads that the app starts. Releases: 0.14.3 to 0.14.4.
    pub origin_channel: Option<String>,
    pub plugin_id: Option<String>,
    pub release_page: Option<String>,
    pub requires_external_connection: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppInfo {
    pub fn new(..);
    optional account_label: String = "accountLabel", with_account_label;
    optional app_id: String = "appId", with_app_id;
    optional binding_summary: ThreadAppBindingSummary = "bindingSummary", with_binding_summary;
    optional catalog_visible: bool = "catalogVisible", with_catalog_visible;
    optional category: String = "category", with_category;
    optional connection_state: AppConnectionState = "connectionState", with_connection_state;
    optional description: String = "description", with_description;
    optional developer_name: String = "developerName", with_developer_name;
    optional diagnostics: Vec<PluginDiagnostic> = "diagnostics" as List, with_diagnostics;
    optional display_name: String = "displayName", with_display_name;
    optional download_url: String = "downloadUrl", with_download_url;
    optional enabled: bool = "enabled", with_enabled;
    optional handoff_modes: Vec<AppHandoffModeDescriptor> = "handoffModes" as List, with_handoff_modes;
    optional icon: String = "icon", with_icon;
    optional installed: bool = "installed", with_installed;
    optional managed: bool = "managed", with_managed;
    optional native_app: AppNativeApplication = "nativeApp", with_native_app;
    optional origin_channel: String = "originChannel", with_origin_channel;
    optional plugin_id: String = "pluginId", with_plugin_id;
    optional release_page: String = "releasePage", with_release_page;
    optional requires_external_connection: bool = "requiresExternalConnection", with_requires_external_connection;
} }

readers! { AppInfo {
    content app_id -> &str;
    flag catalog_visible -> bool;
    content description -> &str;
    content diagnostics -> &[PluginDiagnostic];
    content display_name -> &str;
    flag enabled -> bool;
    content handoff_modes -> &[AppHandoffModeDescriptor];
    flag installed -> bool;
    flag managed -> bool;
    flag requires_external_connection -> bool;
} }

open_enum! {
    /// Whether an app's input may start a turn.
    pub enum AppInputStartPolicy {
        /// The default.
        QueueOnly = "queueOnly",
        RunWhenIdle = "runWhenIdle",
    }
}

open_enum! {
    /// Whether an app's own program is installed.
    pub enum AppInstallStatus {
        Installed = "installed",
        Missing = "missing",
        Undetermined = "unknown",
    }
}

/// The params of `app/list`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppListParams {
    pub force_refresh: Option<bool>,
    /// Whether to list apps whose plugin is not installed. Absent means **true**.
    pub include_catalog: Option<bool>,
    /// Absent means **true**.
    pub include_disabled: Option<bool>,
    pub surface: Option<String>,
    /// Adds each app's binding to this thread.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppListParams {
    pub fn new(..);
    optional force_refresh: bool = "forceRefresh", with_force_refresh;
    optional include_catalog: bool = "includeCatalog", with_include_catalog;
    optional include_disabled: bool = "includeDisabled", with_include_disabled;
    optional surface: String = "surface", with_surface;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

readers! { AppListParams {
    flag force_refresh -> bool;
} }

/// The result of `app/list`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppListResult {
    pub apps: Option<Vec<AppInfo>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppListResult {
    pub fn new(..);
    optional apps: Vec<AppInfo> = "apps" as List, with_apps;
} }

readers! { AppListResult {
    content apps -> &[AppInfo];
} }

/// The params of `app/list/updated`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppListUpdatedNotification {
    pub app_ids: Option<Vec<String>>,
    pub plugin_id: Option<String>,
    pub reason: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppListUpdatedNotification {
    pub fn new(..);
    optional app_ids: Vec<String> = "appIds", with_app_ids;
    optional plugin_id: String = "pluginId", with_plugin_id;
    optional reason: String = "reason", with_reason;
} }

readers! { AppListUpdatedNotification {
    content app_ids -> &[String];
} }

/// The program that has to be installed for an app.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppNativeApplication {
    pub display_name: Option<String>,
    pub install_url: Option<String>,
    /// The URL scheme that opens it.
    pub protocol: Option<String>,
    pub status: Option<AppInstallStatus>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppNativeApplication {
    pub fn new(..);
    optional display_name: String = "displayName", with_display_name;
    optional install_url: String = "installUrl", with_install_url;
    optional protocol: String = "protocol", with_protocol;
    optional status: AppInstallStatus = "status", with_status;
} }

readers! { AppNativeApplication {
    content display_name -> &str;
} }

/// The identity that a connected app acts under.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppPrincipal {
    pub app_id: Option<String>,
    /// When its credential stops working, unless it is refreshed.
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub expires_at: Option<Timestamp>,
    pub principal_id: Option<String>,
    /// The DotCraft user that the app connects for.
    pub user_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppPrincipal {
    pub fn new(..);
    optional app_id: String = "appId", with_app_id;
    optional expires_at: Timestamp = "expiresAt" as Saturating, with_expires_at;
    optional principal_id: String = "principalId", with_principal_id;
    optional user_id: String = "userId", with_user_id;
} }

readers! { AppPrincipal {
    content app_id -> &str;
} }

open_enum! {
    /// The most that an app's tool or scope can do.
    pub enum AppRisk {
        Read = "read",
        /// Changes the app's own data.
        Mutate = "mutate",
        /// Writes to systems beyond the app.
        ExternalWrite = "externalWrite",
    }
}

/// A permission that an app can be given.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppScopeDescriptor {
    pub default_selected: Option<bool>,
    pub description: Option<String>,
    pub display_name: Option<String>,
    pub id: Option<String>,
    pub risk: Option<AppRisk>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppScopeDescriptor {
    pub fn new(..);
    optional default_selected: bool = "defaultSelected", with_default_selected;
    optional description: String = "description", with_description;
    optional display_name: String = "displayName", with_display_name;
    optional id: String = "id", with_id;
    optional risk: AppRisk = "risk", with_risk;
} }

readers! { AppScopeDescriptor {
    flag default_selected -> bool;
    content description -> &str;
    content display_name -> &str;
    content id -> &str;
} }

/// The params of `app/socialBinding/resolve`.
///
/// Releases: 0.5.9 to 0.7.9.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppSocialBindingResolveParams {
    pub account_id: Option<String>,
    /// Must be the adapter's own channel. Needed to build one, though not to decode one.
    pub channel_name: Option<String>,
    /// Needed to build one, though not to decode one.
    pub conversation_id: Option<String>,
    /// Needed to build one, though not to decode one.
    pub conversation_kind: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppSocialBindingResolveParams {
    pub(crate) fn built(.., channel_name: String, conversation_kind: String, conversation_id: String);
    optional account_id: String = "accountId", with_account_id;
    optional channel_name: String = "channelName", with_channel_name;
    optional conversation_id: String = "conversationId", with_conversation_id;
    optional conversation_kind: String = "conversationKind", with_conversation_kind;
} }

/// The result of `app/socialBinding/resolve`.
///
/// Releases: 0.5.9 to 0.7.9.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppSocialBindingResolveResult {
    /// Absent if the chat is not bound.
    pub binding: Option<AppBinding>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppSocialBindingResolveResult {
    pub fn new(..);
    optional binding: AppBinding = "binding", with_binding;
} }

/// An HTTP endpoint at which an app serves clients directly.
///
/// The result of `app/surface/publish`, `app/surface/resolve`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppSurface {
    pub app_id: Option<String>,
    /// The token to present to the endpoint. Hidden from `Debug`.
    pub bearer: Option<String>,
    pub endpoint: Option<String>,
    /// When it lapses, unless the app publishes it again.
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub expires_at: Option<Timestamp>,
    pub surface_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppSurface {
    pub fn new(..);
    optional app_id: String = "appId", with_app_id;
    optional bearer: String = "bearer", with_bearer, secret;
    optional endpoint: String = "endpoint", with_endpoint;
    optional expires_at: Timestamp = "expiresAt" as Saturating, with_expires_at;
    optional surface_id: String = "surfaceId", with_surface_id;
} }

readers! { AppSurface {
    content app_id -> &str;
} }

/// The params of `app/surface/publish`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppSurfacePublishParams {
    /// The token that clients present to the endpoint. Needed to build one, though not to decode
    /// one. Hidden from `Debug`.
    pub bearer: Option<String>,
    /// An HTTP or HTTPS address on loopback. Needed to build one, though not to decode one.
    pub endpoint: Option<String>,
    /// Needed to build one, though not to decode one.
    pub surface_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppSurfacePublishParams {
    pub(crate) fn built(.., surface_id: String, endpoint: String, bearer: String);
    optional bearer: String = "bearer", with_bearer, secret;
    optional endpoint: String = "endpoint", with_endpoint;
    optional surface_id: String = "surfaceId", with_surface_id;
} }

/// The params of `app/surface/resolve`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppSurfaceResolveParams {
    /// Needed to build one, though not to decode one.
    pub app_id: Option<String>,
    /// Needed to build one, though not to decode one.
    pub surface_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppSurfaceResolveParams {
    pub(crate) fn built(.., app_id: String, surface_id: String);
    optional app_id: String = "appId", with_app_id;
    optional surface_id: String = "surfaceId", with_surface_id;
} }

readers! { AppSurfaceResolveParams {
    content app_id -> &str;
} }

/// The params of `app/threadInput/enqueue`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppThreadInputEnqueueParams {
    /// An app's or a chat's binding to a thread. Needed to build one, though not to decode one.
    pub binding_id: Option<String>,
    /// The text to show. Absent means one made from the input.
    pub display_text: Option<String>,
    /// At least one part. Needed to build one, though not to decode one.
    pub input: Option<Vec<InputPart>>,
    /// Who wrote the input, in a chat with several people.
    pub sender: Option<SenderContext>,
    pub start_policy: Option<AppInputStartPolicy>,
    /// A name to show for what produced the input.
    pub trigger_label: Option<String>,
    /// The id of what produced the input.
    pub trigger_ref_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppThreadInputEnqueueParams {
    pub fn new(.., binding_id: String, input: Vec<InputPart>);
    optional binding_id: String = "bindingId", with_binding_id;
    optional display_text: String = "displayText", with_display_text;
    optional input: Vec<InputPart> = "input" as List, with_input;
    optional sender: SenderContext = "sender", with_sender;
    optional start_policy: AppInputStartPolicy = "startPolicy", with_start_policy;
    optional trigger_label: String = "triggerLabel", with_trigger_label;
    optional trigger_ref_id: String = "triggerRefId", with_trigger_ref_id;
} }

readers! { AppThreadInputEnqueueParams {
    content input -> &[InputPart];
} }

/// The result of `app/threadInput/enqueue`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppThreadInputEnqueueResult {
    pub queued_input: Option<QueuedTurnInput>,
    /// The thread's whole queue, in order.
    pub queued_inputs: Option<Vec<QueuedTurnInput>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppThreadInputEnqueueResult {
    pub fn new(..);
    optional queued_input: QueuedTurnInput = "queuedInput", with_queued_input;
    optional queued_inputs: Vec<QueuedTurnInput> = "queuedInputs" as List, with_queued_inputs;
} }

readers! { AppThreadInputEnqueueResult {
    content queued_inputs -> &[QueuedTurnInput];
} }

/// A tool that an app declares.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppToolCatalogEntry {
    pub default_exposure: Option<AppToolExposure>,
    pub description: Option<String>,
    pub name: Option<String>,
    pub risk: Option<AppRisk>,
    /// The permission that it needs.
    pub scope: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppToolCatalogEntry {
    pub fn new(..);
    optional default_exposure: AppToolExposure = "defaultExposure", with_default_exposure;
    optional description: String = "description", with_description;
    optional name: String = "name", with_name;
    optional risk: AppRisk = "risk", with_risk;
    optional scope: String = "scope", with_scope;
} }

readers! { AppToolCatalogEntry {
    content description -> &str;
    content name -> &str;
} }

open_enum! {
    /// When the model gets the definition of an app's tool.
    pub enum AppToolExposure {
        /// From the start.
        Direct = "direct",
        /// When it searches for it.
        Deferred = "deferred",
    }
}

/// The params of `app/view`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppViewParams {
    /// Needed to build one, though not to decode one.
    pub app_id: Option<String>,
    /// Adds the app's binding to this thread.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppViewParams {
    pub fn new(.., app_id: String);
    optional app_id: String = "appId", with_app_id;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

readers! { AppViewParams {
    content app_id -> &str;
} }

/// The result of `app/view`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AppViewResult {
    pub app: Option<AppInfo>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AppViewResult {
    pub fn new(..);
    optional app: AppInfo = "app", with_app;
} }

/// The params of `app/channelBinding/accept`.
///
/// Releases: 0.7.10 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelBindingAcceptParams {
    /// What the user entered in the chat. Needed to build one, though not to decode one. Hidden
    /// from `Debug`.
    pub code: Option<String>,
    /// Needed to build one, though not to decode one.
    pub target: Option<ChannelTarget>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelBindingAcceptParams {
    pub fn new(.., code: String, target: ChannelTarget);
    optional code: String = "code", with_code, secret;
    optional target: ChannelTarget = "target", with_target;
} }

/// Releases: 0.7.10 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelBindingIntent {
    /// The channel: the kind of front end, or the name of a chat adapter.
    pub channel_name: Option<String>,
    pub display_hint: Option<String>,
    pub target_selection: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelBindingIntent {
    pub fn new(..);
    optional channel_name: String = "channelName", with_channel_name;
    optional display_hint: String = "displayHint", with_display_hint;
    optional target_selection: String = "targetSelection", with_target_selection;
} }

/// The params of `app/channelBinding/rebind`.
///
/// Releases: 0.7.10 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelBindingRebindParams {
    /// Counts the changes to who holds the binding. A request with an outdated one is refused.
    /// Needed to build one, though not to decode one.
    pub authority_revision: Option<i64>,
    /// An app's or a chat's binding to a thread. Needed to build one, though not to decode one.
    pub binding_id: Option<String>,
    /// Needed to build one, though not to decode one.
    pub target: Option<ChannelTarget>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelBindingRebindParams {
    pub fn new(.., binding_id: String, authority_revision: i64, target: ChannelTarget);
    optional authority_revision: i64 = "authorityRevision", with_authority_revision;
    optional binding_id: String = "bindingId", with_binding_id;
    optional target: ChannelTarget = "target", with_target;
} }

/// The params of `app/channelBinding/request/get`.
///
/// Releases: 0.7.10 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ChannelBindingRequestGetParams {
    /// What the user entered in the chat. Needed to build one, though not to decode one. Hidden
    /// from `Debug`.
    pub code: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ChannelBindingRequestGetParams {
    pub fn new(.., code: String);
    optional code: String = "code", with_code, secret;
} }

/// The params of `app/socialBinding/accept`.
///
/// Releases: 0.5.9 to 0.7.9.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SocialBindingAcceptParams {
    /// What the user entered in the chat. Needed to build one, though not to decode one. Hidden
    /// from `Debug`.
    pub code: Option<String>,
    /// Needed to build one, though not to decode one.
    pub target: Option<SocialChannelTarget>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SocialBindingAcceptParams {
    pub fn new(.., code: String, target: SocialChannelTarget);
    optional code: String = "code", with_code, secret;
    optional target: SocialChannelTarget = "target", with_target;
} }

/// Releases: 0.5.9 to 0.7.9.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SocialBindingIntent {
    /// The channel: the kind of front end, or the name of a chat adapter.
    pub channel_name: Option<String>,
    pub display_hint: Option<String>,
    pub target_selection: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SocialBindingIntent {
    pub fn new(..);
    optional channel_name: String = "channelName", with_channel_name;
    optional display_hint: String = "displayHint", with_display_hint;
    optional target_selection: String = "targetSelection", with_target_selection;
} }

/// The params of `app/socialBinding/rebind`.
///
/// Releases: 0.5.9 to 0.7.9.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SocialBindingRebindParams {
    /// Counts the changes to who holds the binding. A request with an outdated one is refused.
    /// Needed to build one, though not to decode one.
    pub authority_revision: Option<i64>,
    /// An app's or a chat's binding to a thread. Needed to build one, though not to decode one.
    pub binding_id: Option<String>,
    /// Needed to build one, though not to decode one.
    pub target: Option<SocialChannelTarget>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SocialBindingRebindParams {
    pub fn new(.., binding_id: String, authority_revision: i64, target: SocialChannelTarget);
    optional authority_revision: i64 = "authorityRevision", with_authority_revision;
    optional binding_id: String = "bindingId", with_binding_id;
    optional target: SocialChannelTarget = "target", with_target;
} }

/// The params of `app/socialBinding/request/get`.
///
/// Releases: 0.5.9 to 0.7.9.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SocialBindingRequestGetParams {
    /// What the user entered in the chat. Needed to build one, though not to decode one. Hidden
    /// from `Debug`.
    pub code: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SocialBindingRequestGetParams {
    pub fn new(.., code: String);
    optional code: String = "code", with_code, secret;
} }

/// The params of `thread/appBindings/confirmCapabilities`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadAppBindingConfirmCapabilitiesParams {
    /// An app's or a chat's binding to a thread. Needed to build one, though not to decode one.
    pub binding_id: Option<String>,
    /// The binding's `candidate_capability_revision`. Needed to build one, though not to decode
    /// one.
    pub candidate_revision: Option<i64>,
    /// Needed to build one, though not to decode one.
    pub decision: Option<AppCapabilityDecision>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadAppBindingConfirmCapabilitiesParams {
    pub(crate) fn built(.., thread_id: ThreadId, binding_id: String, candidate_revision: i64, decision: AppCapabilityDecision);
    optional binding_id: String = "bindingId", with_binding_id;
    optional candidate_revision: i64 = "candidateRevision", with_candidate_revision;
    optional decision: AppCapabilityDecision = "decision", with_decision;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The params of `thread/appBindings/enable`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadAppBindingEnableParams {
    /// Needed to build one, though not to decode one.
    pub app_id: Option<String>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadAppBindingEnableParams {
    pub(crate) fn built(.., thread_id: ThreadId, app_id: String);
    optional app_id: String = "appId", with_app_id;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

readers! { ThreadAppBindingEnableParams {
    content app_id -> &str;
} }

/// The result of `thread/appBindings/enable`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadAppBindingEnableResult {
    /// An app's or a chat's binding to a thread.
    pub binding_id: Option<String>,
    pub binding_request_id: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub expires_at: Option<Timestamp>,
    pub handoff: Option<AppHandoff>,
    pub state: Option<AppBindingState>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadAppBindingEnableResult {
    pub fn new(..);
    optional binding_id: String = "bindingId", with_binding_id;
    optional binding_request_id: String = "bindingRequestId", with_binding_request_id;
    optional expires_at: Timestamp = "expiresAt" as Saturating, with_expires_at;
    optional handoff: AppHandoff = "handoff", with_handoff;
    optional state: AppBindingState = "state", with_state;
} }

/// The params of `thread/appBindings/revoke`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadAppBindingRevokeParams {
    /// An app's or a chat's binding to a thread. Needed to build one, though not to decode one.
    pub binding_id: Option<String>,
    pub reason: Option<String>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadAppBindingRevokeParams {
    pub(crate) fn built(.., thread_id: ThreadId, binding_id: String);
    optional binding_id: String = "bindingId", with_binding_id;
    optional reason: String = "reason", with_reason;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The params of `thread/appBindings/changed`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadAppBindingsChangedNotification {
    pub app_id: Option<String>,
    /// Counts the changes to who holds the binding. A request with an outdated one is refused.
    pub authority_revision: Option<i64>,
    /// An app's or a chat's binding to a thread.
    pub binding_id: Option<String>,
    pub change_kind: Option<String>,
    pub failure_reason: Option<String>,
    pub previous_state: Option<AppBindingState>,
    pub state: Option<AppBindingState>,
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadAppBindingsChangedNotification {
    pub fn new(..);
    optional app_id: String = "appId", with_app_id;
    optional authority_revision: i64 = "authorityRevision", with_authority_revision;
    optional binding_id: String = "bindingId", with_binding_id;
    optional change_kind: String = "changeKind", with_change_kind;
    optional failure_reason: String = "failureReason", with_failure_reason;
    optional previous_state: AppBindingState = "previousState", with_previous_state;
    optional state: AppBindingState = "state", with_state;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

readers! { ThreadAppBindingsChangedNotification {
    content app_id -> &str;
} }

/// The params of `thread/appBindings/list`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadAppBindingsListParams {
    pub include_revoked: Option<bool>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadAppBindingsListParams {
    pub fn new(.., thread_id: ThreadId);
    optional include_revoked: bool = "includeRevoked", with_include_revoked;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

readers! { ThreadAppBindingsListParams {
    flag include_revoked -> bool;
} }

/// The result of `thread/appBindings/list`.
///
/// Releases: 0.5.9 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadAppBindingsListResult {
    pub bindings: Option<Vec<AppBinding>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadAppBindingsListResult {
    pub fn new(..);
    optional bindings: Vec<AppBinding> = "bindings" as List, with_bindings;
} }

readers! { ThreadAppBindingsListResult {
    content bindings -> &[AppBinding];
} }

/// The params of `thread/channelBindings/request/create`.
///
/// Releases: 0.7.10 to 0.14.4.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadChannelBindingRequestCreateParams {
    /// The channel: the kind of front end, or the name of a chat adapter. Needed to build one,
    /// though not to decode one.
    pub channel_name: Option<String>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadChannelBindingRequestCreateParams {
    pub(crate) fn built(.., thread_id: ThreadId, channel_name: String);
    optional channel_name: String = "channelName", with_channel_name;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The result of `thread/channelBindings/request/create`.
///
/// Releases: 0.7.10 to 0.14.4.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadChannelBindingRequestCreateResult {
    /// An app's or a chat's binding to a thread.
    pub binding_id: Option<String>,
    pub binding_request_id: Option<String>,
    /// The channel: the kind of front end, or the name of a chat adapter.
    pub channel_name: Option<String>,
    /// What the user enters in the chat. Hidden from `Debug`.
    pub code: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub expires_at: Option<Timestamp>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadChannelBindingRequestCreateResult {
    pub fn new(..);
    optional binding_id: String = "bindingId", with_binding_id;
    optional binding_request_id: String = "bindingRequestId", with_binding_request_id;
    optional channel_name: String = "channelName", with_channel_name;
    optional code: String = "code", with_code, secret;
    optional expires_at: Timestamp = "expiresAt" as Saturating, with_expires_at;
} }

/// The params of `thread/socialBindings/request/create`.
///
/// Releases: 0.5.9 to 0.7.9.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadSocialBindingRequestCreateParams {
    /// The channel: the kind of front end, or the name of a chat adapter. Needed to build one,
    /// though not to decode one.
    pub channel_name: Option<String>,
    /// Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadSocialBindingRequestCreateParams {
    pub(crate) fn built(.., thread_id: ThreadId, channel_name: String);
    optional channel_name: String = "channelName", with_channel_name;
    optional thread_id: ThreadId = "threadId", with_thread_id;
} }

/// The result of `thread/socialBindings/request/create`.
///
/// Releases: 0.5.9 to 0.7.9.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ThreadSocialBindingRequestCreateResult {
    /// An app's or a chat's binding to a thread.
    pub binding_id: Option<String>,
    pub binding_request_id: Option<String>,
    /// The channel: the kind of front end, or the name of a chat adapter.
    pub channel_name: Option<String>,
    /// What the user enters in the chat. Hidden from `Debug`.
    pub code: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub expires_at: Option<Timestamp>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ThreadSocialBindingRequestCreateResult {
    pub fn new(..);
    optional binding_id: String = "bindingId", with_binding_id;
    optional binding_request_id: String = "bindingRequestId", with_binding_request_id;
    optional channel_name: String = "channelName", with_channel_name;
    optional code: String = "code", with_code, secret;
    optional expires_at: Timestamp = "expiresAt" as Saturating, with_expires_at;
} }
