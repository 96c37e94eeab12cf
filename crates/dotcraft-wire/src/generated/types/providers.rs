// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Model providers and signing in to them.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::dropped::MissingFields;
use crate::{ModelCatalogItem, ModelListErrorCode, ProviderProtocol, Timestamp};

/// The params of `auth/openai/authorizeUrl`.
///
/// Releases: 0.5.9 to 0.9.0.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AuthOpenAiAuthorizeUrlNotification {
    pub callback_port: Option<i64>,
    /// Hidden from `Debug`.
    pub url: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AuthOpenAiAuthorizeUrlNotification {
    pub fn new(..);
    optional callback_port: i64 = "callbackPort", with_callback_port;
    optional url: String = "url", with_url, secret;
} }

/// The params of `auth/openai/login`.
///
/// Releases: 0.5.9 to 0.9.0.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AuthOpenAiLoginParams {
    /// Whether the server opens the page on its own machine. Absent means **true**.
    pub open_browser: Option<bool>,
    /// Absent means `openai`.
    pub provider_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AuthOpenAiLoginParams {
    pub fn new(..);
    optional open_browser: bool = "openBrowser", with_open_browser;
    optional provider_id: String = "providerId", with_provider_id;
} }

/// The params of `auth/openai/logout`.
///
/// Releases: 0.5.9 to 0.9.0.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AuthOpenAiLogoutParams {
    /// The model provider, as the workspace's configuration names it.
    pub provider_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AuthOpenAiLogoutParams {
    pub fn new(..);
    optional provider_id: String = "providerId", with_provider_id;
} }

/// Releases: 0.7.5 to 0.9.0.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AuthOpenAiStatusParams {
    pub include_token: Option<bool>,
    pub refresh_token: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AuthOpenAiStatusParams {
    pub fn new(..);
    optional include_token: bool = "includeToken", with_include_token;
    optional refresh_token: bool = "refreshToken", with_refresh_token;
} }

readers! { AuthOpenAiStatusParams {
    flag include_token -> bool;
    flag refresh_token -> bool;
} }

/// The result of `auth/openai/login`, `auth/openai/logout`, `auth/openai/status`.
///
/// Releases: 0.5.9 to 0.9.0.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AuthOpenAiStatusResult {
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub access_token_expires_at: Option<Timestamp>,
    pub account_id: Option<String>,
    /// Releases: 0.7.5 to 0.9.0. Hidden from `Debug`.
    pub auth_token: Option<String>,
    pub email: Option<String>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub last_refresh: Option<Timestamp>,
    pub logged_in: Option<bool>,
    pub plan_type: Option<String>,
    /// The model provider, as the workspace's configuration names it.
    pub provider_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AuthOpenAiStatusResult {
    pub fn new(..);
    optional access_token_expires_at: Timestamp = "accessTokenExpiresAt" as Saturating, with_access_token_expires_at;
    optional account_id: String = "accountId", with_account_id;
    optional auth_token: String = "authToken", with_auth_token, secret;
    optional email: String = "email", with_email;
    optional last_refresh: Timestamp = "lastRefresh" as Saturating, with_last_refresh;
    optional logged_in: bool = "loggedIn", with_logged_in;
    optional plan_type: String = "planType", with_plan_type;
    optional provider_id: String = "providerId", with_provider_id;
} }

readers! { AuthOpenAiStatusResult {
    flag logged_in -> bool;
} }

/// The credits of an account.
///
/// Releases: 0.5.9 to 0.9.0.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AuthOpenAiUsageCredits {
    pub balance: Option<String>,
    pub has_credits: Option<bool>,
    pub unlimited: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AuthOpenAiUsageCredits {
    pub fn new(..);
    optional balance: String = "balance", with_balance;
    optional has_credits: bool = "hasCredits", with_has_credits;
    optional unlimited: bool = "unlimited", with_unlimited;
} }

readers! { AuthOpenAiUsageCredits {
    flag has_credits -> bool;
    flag unlimited -> bool;
} }

/// The params of `auth/openai/usage/updated`, `auth/openai/usageChanged`. The result of
/// `auth/openai/usage`.
///
/// Releases: 0.5.9 to 0.9.0.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AuthOpenAiUsageResult {
    pub available: Option<bool>,
    pub credits: Option<AuthOpenAiUsageCredits>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub fetched_at: Option<Timestamp>,
    pub limit_reached_kind: Option<String>,
    pub plan_type: Option<String>,
    pub primary: Option<AuthOpenAiUsageWindow>,
    pub secondary: Option<AuthOpenAiUsageWindow>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AuthOpenAiUsageResult {
    pub fn new(..);
    optional available: bool = "available", with_available;
    optional credits: AuthOpenAiUsageCredits = "credits", with_credits;
    optional fetched_at: Timestamp = "fetchedAt" as Saturating, with_fetched_at;
    optional limit_reached_kind: String = "limitReachedKind", with_limit_reached_kind;
    optional plan_type: String = "planType", with_plan_type;
    optional primary: AuthOpenAiUsageWindow = "primary", with_primary;
    optional secondary: AuthOpenAiUsageWindow = "secondary", with_secondary;
} }

readers! { AuthOpenAiUsageResult {
    flag available -> bool;
} }

/// A limit on use within a span of time.
///
/// Releases: 0.5.9 to 0.9.0.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct AuthOpenAiUsageWindow {
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub reset_at: Option<Timestamp>,
    /// From 0 to 100.
    pub used_percent: Option<i64>,
    pub window_seconds: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { AuthOpenAiUsageWindow {
    pub fn new(..);
    optional reset_at: Timestamp = "resetAt" as Saturating, with_reset_at;
    optional used_percent: i64 = "usedPercent", with_used_percent;
    optional window_seconds: i64 = "windowSeconds", with_window_seconds;
} }

/// Releases: 0.26.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ModelServiceInfo {
    pub display_name: Option<String>,
    pub endpoint: Option<String>,
    pub id: Option<String>,
    pub status: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ModelServiceInfo {
    pub fn new(..);
    optional display_name: String = "displayName", with_display_name;
    optional endpoint: String = "endpoint", with_endpoint;
    optional id: String = "id", with_id;
    optional status: String = "status", with_status;
} }

readers! { ModelServiceInfo {
    content display_name -> &str;
    content id -> &str;
} }

/// An answer that the user can pick during a sign-in.
///
/// Releases: 0.9.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderAuthChoice {
    pub id: String,
    pub label: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ProviderAuthChoice {
    pub(crate) fn built(..);
    required id: String = "id", essential;
    required label: String = "label", droppable;
    remembers lacking;
} }

/// Something to show the user during a sign-in.
///
/// Releases: 0.9.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderAuthEvent {
    pub kind: ProviderAuthEventKind,
    pub message: Option<String>,
    /// Hidden from `Debug`.
    pub url: Option<String>,
    /// What the user enters on the page. Hidden from `Debug`.
    pub user_code: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ProviderAuthEvent {
    pub fn new(..);
    required kind: ProviderAuthEventKind = "kind", droppable;
    optional message: String = "message", with_message;
    optional url: String = "url", with_url, secret;
    optional user_code: String = "userCode", with_user_code, secret;
    remembers lacking;
} }

open_enum! {
    /// What a sign-in tells the user.
    pub enum ProviderAuthEventKind {
        /// A page for the client to open.
        AuthUrl = "auth_url",
        /// A page, and a code to enter on it.
        DeviceCode = "device_code",
        Progress = "progress",
        Info = "info",
    }
}

/// The params of `provider/auth/input`.
///
/// Releases: 0.9.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderAuthInputParams {
    pub login_id: String,
    pub prompt_id: String,
    /// Hidden from `Debug`.
    pub value: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ProviderAuthInputParams {
    pub(crate) fn built(..);
    required login_id: String = "loginId", essential;
    required prompt_id: String = "promptId", essential;
    required value: String = "value", essential, secret;
} }

/// The params of `provider/auth/logout`, `provider/auth/usage`.
///
/// Releases: 0.9.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderAuthInstanceParams {
    /// The model provider, as the workspace's configuration names it.
    pub provider_id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ProviderAuthInstanceParams {
    pub fn new(..);
    required provider_id: String = "providerId", essential;
} }

open_enum! {
    /// How a method of authentication gets its credentials.
    pub enum ProviderAuthKind {
        ApiKey = "apiKey",
        Oauth = "oauth",
        Cli = "cli",
        /// From the server's surroundings, without a login.
        Ambient = "ambient",
    }
}

/// The params of `provider/auth/login`.
///
/// Releases: 0.9.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderAuthLoginParams {
    /// The model provider, as the workspace's configuration names it.
    pub provider_id: String,
    /// The id of one of the provider's ways to sign in. Absent means the configured one.
    pub method: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ProviderAuthLoginParams {
    pub fn new(..);
    required provider_id: String = "providerId", essential;
    optional method: String = "method", with_method;
} }

/// How far a sign-in has come.
///
/// The params of `provider/auth/updated`. The result of `provider/auth/login`,
/// `provider/auth/state`.
///
/// Releases: 0.9.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderAuthLoginState {
    pub login_id: String,
    /// The model provider, as the workspace's configuration names it.
    pub provider_id: String,
    /// Grows with each change. Ignore a state with a lower one than you have seen.
    pub revision: i64,
    pub status: ProviderLoginStatus,
    /// The account, once the user is signed in.
    pub authentication: Option<ProviderAuthStatusResult>,
    pub error_code: Option<String>,
    pub error_message: Option<String>,
    pub event: Option<ProviderAuthEvent>,
    pub prompt: Option<ProviderAuthPrompt>,
    /// Names the prompt in `provider/auth/input`.
    pub prompt_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ProviderAuthLoginState {
    pub(crate) fn built(..);
    required login_id: String = "loginId", essential;
    required provider_id: String = "providerId", droppable;
    required revision: i64 = "revision", essential;
    required status: ProviderLoginStatus = "status", essential;
    optional authentication: ProviderAuthStatusResult = "authentication", with_authentication;
    optional error_code: String = "errorCode", with_error_code;
    optional error_message: String = "errorMessage", with_error_message;
    optional event: ProviderAuthEvent = "event", with_event;
    optional prompt: ProviderAuthPrompt = "prompt", with_prompt;
    optional prompt_id: String = "promptId", with_prompt_id;
    remembers lacking;
} }

readers! { ProviderAuthLoginState {
    content error_message -> &str;
} }

/// The params of `provider/auth/cancel`, `provider/auth/state`.
///
/// Releases: 0.9.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderAuthOperationParams {
    pub login_id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ProviderAuthOperationParams {
    pub fn new(..);
    required login_id: String = "loginId", essential;
} }

/// A question that a sign-in waits on.
///
/// Releases: 0.9.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderAuthPrompt {
    pub kind: ProviderPromptKind,
    pub message: String,
    pub choices: Option<Vec<ProviderAuthChoice>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ProviderAuthPrompt {
    pub(crate) fn built(..);
    required kind: ProviderPromptKind = "kind", droppable;
    required message: String = "message", droppable;
    optional choices: Vec<ProviderAuthChoice> = "choices" as List, with_choices;
    remembers lacking;
} }

readers! { ProviderAuthPrompt {
    content choices -> &[ProviderAuthChoice];
} }

/// The params of `provider/auth/status`.
///
/// Releases: 0.9.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderAuthStatusParams {
    /// The model provider, as the workspace's configuration names it.
    pub provider_id: String,
    /// Whether to return the access token, if the provider has one. Releases: 0.9.1 to 0.24.1.
    pub include_token: Option<bool>,
    /// Whether to renew the credentials first. Releases: 0.9.1 to 0.24.1.
    pub refresh_token: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ProviderAuthStatusParams {
    pub fn new(..);
    required provider_id: String = "providerId", essential;
    optional include_token: bool = "includeToken", with_include_token;
    optional refresh_token: bool = "refreshToken", with_refresh_token;
} }

readers! { ProviderAuthStatusParams {
    flag include_token -> bool;
    flag refresh_token -> bool;
} }

/// The result of `provider/auth/status`.
///
/// Releases: 0.9.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderAuthStatusResult {
    pub is_authenticated: bool,
    pub account_id: Option<String>,
    /// Only if it was asked for. Releases: 0.9.1 to 0.24.1. Hidden from `Debug`.
    pub auth_token: Option<String>,
    pub display_name: Option<String>,
    pub email: Option<String>,
    pub failure_code: Option<String>,
    pub failure_message: Option<String>,
    pub plan_type: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ProviderAuthStatusResult {
    pub fn new(..);
    required is_authenticated: bool = "isAuthenticated", essential;
    optional account_id: String = "accountId", with_account_id;
    optional auth_token: String = "authToken", with_auth_token, secret;
    optional display_name: String = "displayName", with_display_name;
    optional email: String = "email", with_email;
    optional failure_code: String = "failureCode", with_failure_code;
    optional failure_message: String = "failureMessage", with_failure_message;
    optional plan_type: String = "planType", with_plan_type;
} }

readers! { ProviderAuthStatusResult {
    content display_name -> &str;
} }

/// Prepaid money in one currency. The amounts are decimal numbers as text.
///
/// Releases: 0.9.2 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderAuthUsageBalance {
    pub currency: String,
    pub granted: String,
    pub topped_up: String,
    pub total: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ProviderAuthUsageBalance {
    pub(crate) fn built(..);
    required currency: String = "currency", droppable;
    required granted: String = "granted", droppable;
    required topped_up: String = "toppedUp", droppable;
    required total: String = "total", droppable;
    remembers lacking;
} }

/// The credits of an account.
///
/// Releases: 0.9.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderAuthUsageCredits {
    pub has_credits: bool,
    pub unlimited: bool,
    pub balance: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ProviderAuthUsageCredits {
    pub(crate) fn built(..);
    required has_credits: bool = "hasCredits", droppable;
    required unlimited: bool = "unlimited", droppable;
    optional balance: String = "balance", with_balance;
    remembers lacking;
} }

/// The result of `provider/auth/usage`.
///
/// Releases: 0.9.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderAuthUsageResult {
    /// False if the provider reports no usage, or could not be asked.
    pub available: bool,
    /// Releases: 0.9.2 and later.
    pub balances: Option<Vec<ProviderAuthUsageBalance>>,
    pub credits: Option<ProviderAuthUsageCredits>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub fetched_at: Option<Timestamp>,
    /// Releases: 0.10.0 and later.
    pub labels: Option<BTreeMap<String, String>>,
    /// Which limit was hit, if any, such as `balance`.
    pub limit_reached_kind: Option<String>,
    pub plan_type: Option<String>,
    /// Releases: 0.10.1 and later.
    pub plugin_id: Option<String>,
    pub primary: Option<ProviderAuthUsageWindow>,
    pub secondary: Option<ProviderAuthUsageWindow>,
    /// Releases: 0.10.0 and later.
    pub values: Option<BTreeMap<String, f64>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ProviderAuthUsageResult {
    pub fn new(..);
    required available: bool = "available", essential;
    optional balances: Vec<ProviderAuthUsageBalance> = "balances" as List, with_balances;
    optional credits: ProviderAuthUsageCredits = "credits", with_credits;
    optional fetched_at: Timestamp = "fetchedAt" as Saturating, with_fetched_at;
    optional labels: BTreeMap<String, String> = "labels", with_labels;
    optional limit_reached_kind: String = "limitReachedKind", with_limit_reached_kind;
    optional plan_type: String = "planType", with_plan_type;
    optional plugin_id: String = "pluginId", with_plugin_id;
    optional primary: ProviderAuthUsageWindow = "primary", with_primary;
    optional secondary: ProviderAuthUsageWindow = "secondary", with_secondary;
    optional values: BTreeMap<String, f64> = "values", with_values;
} }

readers! { ProviderAuthUsageResult {
    content balances -> &[ProviderAuthUsageBalance];
} }

/// The params of `provider/auth/usage/updated`.
///
/// Releases: 0.9.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderAuthUsageUpdatedNotification {
    /// False if the provider reports no usage, or could not be asked.
    pub available: bool,
    /// The model provider, as the workspace's configuration names it.
    pub provider_id: String,
    /// Releases: 0.9.2 and later.
    pub balances: Option<Vec<ProviderAuthUsageBalance>>,
    pub credits: Option<ProviderAuthUsageCredits>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub fetched_at: Option<Timestamp>,
    /// Which limit was hit, if any, such as `balance`.
    pub limit_reached_kind: Option<String>,
    pub plan_type: Option<String>,
    /// Releases: 0.10.1 and later.
    pub plugin_id: Option<String>,
    pub primary: Option<ProviderAuthUsageWindow>,
    pub secondary: Option<ProviderAuthUsageWindow>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ProviderAuthUsageUpdatedNotification {
    pub fn new(..);
    required available: bool = "available", essential;
    required provider_id: String = "providerId", droppable;
    optional balances: Vec<ProviderAuthUsageBalance> = "balances" as List, with_balances;
    optional credits: ProviderAuthUsageCredits = "credits", with_credits;
    optional fetched_at: Timestamp = "fetchedAt" as Saturating, with_fetched_at;
    optional limit_reached_kind: String = "limitReachedKind", with_limit_reached_kind;
    optional plan_type: String = "planType", with_plan_type;
    optional plugin_id: String = "pluginId", with_plugin_id;
    optional primary: ProviderAuthUsageWindow = "primary", with_primary;
    optional secondary: ProviderAuthUsageWindow = "secondary", with_secondary;
    remembers lacking;
} }

readers! { ProviderAuthUsageUpdatedNotification {
    content balances -> &[ProviderAuthUsageBalance];
} }

/// A limit on use within a span of time.
///
/// Releases: 0.9.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderAuthUsageWindow {
    #[cfg_attr(feature = "schemars", schemars(with = "crate::json_schema::DateTime"))]
    pub reset_at: Timestamp,
    /// From 0 to 100.
    pub used_percent: i64,
    pub window_seconds: i64,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ProviderAuthUsageWindow {
    pub(crate) fn built(..);
    required reset_at: Timestamp = "resetAt" as Saturating, droppable;
    required used_percent: i64 = "usedPercent", droppable;
    required window_seconds: i64 = "windowSeconds", droppable;
    remembers lacking;
} }

/// A way of signing in to a provider.
///
/// Releases: 0.9.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderAuthenticationMethodInfo {
    pub display_name: String,
    pub id: String,
    pub kind: ProviderAuthKind,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ProviderAuthenticationMethodInfo {
    pub(crate) fn built(..);
    required display_name: String = "displayName", droppable;
    required id: String = "id", essential;
    required kind: ProviderAuthKind = "kind", droppable;
    remembers lacking;
} }

/// An implementation that providers can be built on.
///
/// Releases: 0.9.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderBackendInfo {
    pub authentication_methods: Vec<ProviderAuthenticationMethodInfo>,
    pub default_protocol: ProviderProtocol,
    pub display_name: String,
    pub id: String,
    pub protocols: Vec<ProviderProtocol>,
    /// Releases: 0.14.1 and later.
    pub description: Option<String>,
    /// Releases: 0.14.1 and later.
    pub plugin_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ProviderBackendInfo {
    pub(crate) fn built(..);
    required authentication_methods: Vec<ProviderAuthenticationMethodInfo> = "authenticationMethods" as List, droppable;
    required default_protocol: ProviderProtocol = "defaultProtocol", droppable;
    required display_name: String = "displayName", droppable;
    required id: String = "id", essential;
    required protocols: Vec<ProviderProtocol> = "protocols" as List, droppable;
    optional description: String = "description", with_description;
    optional plugin_id: String = "pluginId", with_plugin_id;
    remembers lacking;
} }

readers! { ProviderBackendInfo {
    content description -> &str;
} }

/// The result of `provider/backend/list`.
///
/// Releases: 0.9.1 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderBackendListResult {
    pub backends: Vec<ProviderBackendInfo>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ProviderBackendListResult {
    pub fn new(..);
    required backends: Vec<ProviderBackendInfo> = "backends" as List, essential;
} }

/// What a provider's API can do.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderCapabilities {
    pub cached_input_usage_reporting: Option<bool>,
    pub extended_thinking: Option<bool>,
    pub model_listing: Option<bool>,
    pub native_deferred_tool_loading: Option<bool>,
    pub prompt_cache_request_shaping: Option<bool>,
    pub raw_metadata_passthrough: Option<bool>,
    pub responses_api: Option<bool>,
    pub streaming_chat: Option<bool>,
    pub token_usage_reporting: Option<bool>,
    pub tool_calling: Option<bool>,
    pub tool_choice_controls: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ProviderCapabilities {
    pub fn new(..);
    optional cached_input_usage_reporting: bool = "cachedInputUsageReporting", with_cached_input_usage_reporting;
    optional extended_thinking: bool = "extendedThinking", with_extended_thinking;
    optional model_listing: bool = "modelListing", with_model_listing;
    optional native_deferred_tool_loading: bool = "nativeDeferredToolLoading", with_native_deferred_tool_loading;
    optional prompt_cache_request_shaping: bool = "promptCacheRequestShaping", with_prompt_cache_request_shaping;
    optional raw_metadata_passthrough: bool = "rawMetadataPassthrough", with_raw_metadata_passthrough;
    optional responses_api: bool = "responsesApi", with_responses_api;
    optional streaming_chat: bool = "streamingChat", with_streaming_chat;
    optional token_usage_reporting: bool = "tokenUsageReporting", with_token_usage_reporting;
    optional tool_calling: bool = "toolCalling", with_tool_calling;
    optional tool_choice_controls: bool = "toolChoiceControls", with_tool_choice_controls;
} }

readers! { ProviderCapabilities {
    flag cached_input_usage_reporting -> bool;
    flag extended_thinking -> bool;
    flag model_listing -> bool;
    flag native_deferred_tool_loading -> bool;
    flag prompt_cache_request_shaping -> bool;
    flag raw_metadata_passthrough -> bool;
    flag responses_api -> bool;
    flag streaming_chat -> bool;
    flag token_usage_reporting -> bool;
    flag tool_calling -> bool;
    flag tool_choice_controls -> bool;
} }

/// The params of `provider/create`.
///
/// Releases: 0.5.9 to 0.8.9.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderCreateParams {
    /// Hidden from `Debug`.
    pub api_key: Option<String>,
    /// Such as `apiKey` or `chatgptOAuth`.
    pub auth_method: Option<String>,
    /// Absent means the id.
    pub display_name: Option<String>,
    /// The provider's base URL. Empty means the protocol's official one. Hidden from `Debug`.
    pub end_point: Option<String>,
    /// Needed to build one, though not to decode one.
    pub id: Option<String>,
    pub max_output_tokens: Option<i64>,
    pub network_timeout_seconds: Option<i64>,
    /// The server takes a missing one for `openai-chat-completions`. Needed to build one, though
    /// not to decode one.
    pub protocol: Option<ProviderProtocol>,
    /// How long a stream may be silent. The default is five minutes.
    pub stream_idle_timeout_ms: Option<i64>,
    /// How often a broken stream is tried again, from 0 to 100. The default is 5.
    pub stream_max_retries: Option<i64>,
    /// Absent lets the server decide from the protocol, endpoint and method of authentication.
    /// Releases: 0.5.9 to 0.7.10.
    pub supports_hosted_image_generation: Option<bool>,
    /// Releases: 0.8.0 to 0.8.9.
    pub supports_image_generation: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ProviderCreateParams {
    pub(crate) fn built(.., id: String, protocol: ProviderProtocol);
    optional api_key: String = "apiKey", with_api_key, secret;
    optional auth_method: String = "authMethod", with_auth_method;
    optional display_name: String = "displayName", with_display_name;
    optional end_point: String = "endPoint", with_end_point, secret;
    optional id: String = "id", with_id;
    optional max_output_tokens: i64 = "maxOutputTokens", with_max_output_tokens;
    optional network_timeout_seconds: i64 = "networkTimeoutSeconds", with_network_timeout_seconds;
    optional protocol: ProviderProtocol = "protocol", with_protocol;
    optional stream_idle_timeout_ms: i64 = "streamIdleTimeoutMs", with_stream_idle_timeout_ms;
    optional stream_max_retries: i64 = "streamMaxRetries", with_stream_max_retries;
    optional supports_hosted_image_generation: bool = "supportsHostedImageGeneration", with_supports_hosted_image_generation;
    optional supports_image_generation: bool = "supportsImageGeneration", with_supports_image_generation;
} }

readers! { ProviderCreateParams {
    content display_name -> &str;
    content id -> &str;
} }

/// The params of `provider/delete`.
///
/// Releases: 0.5.9 to 0.8.9.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderDeleteParams {
    /// Needed to build one, though not to decode one.
    pub id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ProviderDeleteParams {
    pub fn new(.., id: String);
    optional id: String = "id", with_id;
} }

readers! { ProviderDeleteParams {
    content id -> &str;
} }

/// The result of `provider/delete`.
///
/// Releases: 0.5.9 to 0.8.9.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderDeleteResult {
    /// False if there was no such provider.
    pub deleted: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ProviderDeleteResult {
    pub fn new(..);
    optional deleted: bool = "deleted", with_deleted;
} }

readers! { ProviderDeleteResult {
    flag deleted -> bool;
} }

/// A configured source of models.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderInfo {
    /// A mask, never the key. Hidden from `Debug`.
    pub api_key: Option<String>,
    /// Such as `apiKey` or `chatgptOAuth`.
    pub auth_method: Option<String>,
    /// The backend that the provider is built on, from `provider/backend/list`. Releases: 0.9.1 and
    /// later.
    pub backend_id: Option<String>,
    /// Releases: 0.10.0 and later. Hidden from `Debug`.
    pub backend_settings: Option<Value>,
    pub capabilities: Option<ProviderCapabilities>,
    /// Releases: 0.5.9 to 0.9.0.
    pub chat_gpt_account_id: Option<String>,
    /// Releases: 0.5.9 to 0.9.0.
    pub chat_gpt_plan_type: Option<String>,
    pub display_name: Option<String>,
    /// The provider's base URL. Empty means the protocol's official one. Hidden from `Debug`.
    pub end_point: Option<String>,
    pub has_api_key: Option<bool>,
    pub id: Option<String>,
    /// Absent for a provider that has no sign-in. Releases: 0.7.4 and later.
    pub is_authenticated: Option<bool>,
    /// Releases: 0.5.9 to 0.6.6.
    pub is_implicit: Option<bool>,
    /// `modelService` if a remote service defines providers, which then cannot be edited here.
    /// Releases: 0.7.4 and later.
    pub managed_by: Option<String>,
    pub max_output_tokens: Option<i64>,
    pub network_timeout_seconds: Option<i64>,
    /// Releases: 0.14.1 and later.
    pub plugin_id: Option<String>,
    pub protocol: Option<ProviderProtocol>,
    /// How long a stream may be silent. The default is five minutes.
    pub stream_idle_timeout_ms: Option<i64>,
    /// How often a broken stream is tried again, from 0 to 100. The default is 5.
    pub stream_max_retries: Option<i64>,
    /// Releases: 0.5.9 to 0.7.10.
    pub supports_hosted_image_generation: Option<bool>,
    /// Releases: 0.8.0 and later.
    pub supports_image_generation: Option<bool>,
    /// Releases: 0.25.0 and later.
    pub supports_transcription: Option<bool>,
    /// Releases: 0.9.1 and later.
    pub web_search_backend: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ProviderInfo {
    pub fn new(..);
    optional api_key: String = "apiKey", with_api_key, secret;
    optional auth_method: String = "authMethod", with_auth_method;
    optional backend_id: String = "backendId", with_backend_id;
    optional backend_settings: Value = "backendSettings", with_backend_settings, secret;
    optional capabilities: ProviderCapabilities = "capabilities", with_capabilities;
    optional chat_gpt_account_id: String = "chatGptAccountId", with_chat_gpt_account_id;
    optional chat_gpt_plan_type: String = "chatGptPlanType", with_chat_gpt_plan_type;
    optional display_name: String = "displayName", with_display_name;
    optional end_point: String = "endPoint", with_end_point, secret;
    optional has_api_key: bool = "hasApiKey", with_has_api_key;
    optional id: String = "id", with_id;
    optional is_authenticated: bool = "isAuthenticated", with_is_authenticated;
    optional is_implicit: bool = "isImplicit", with_is_implicit;
    optional managed_by: String = "managedBy", with_managed_by;
    optional max_output_tokens: i64 = "maxOutputTokens", with_max_output_tokens;
    optional network_timeout_seconds: i64 = "networkTimeoutSeconds", with_network_timeout_seconds;
    optional plugin_id: String = "pluginId", with_plugin_id;
    optional protocol: ProviderProtocol = "protocol", with_protocol;
    optional stream_idle_timeout_ms: i64 = "streamIdleTimeoutMs", with_stream_idle_timeout_ms;
    optional stream_max_retries: i64 = "streamMaxRetries", with_stream_max_retries;
    optional supports_hosted_image_generation: bool = "supportsHostedImageGeneration", with_supports_hosted_image_generation;
    optional supports_image_generation: bool = "supportsImageGeneration", with_supports_image_generation;
    optional supports_transcription: bool = "supportsTranscription", with_supports_transcription;
    optional web_search_backend: String = "webSearchBackend", with_web_search_backend;
} }

readers! { ProviderInfo {
    content display_name -> &str;
    flag has_api_key -> bool;
    content id -> &str;
    flag is_implicit -> bool;
    flag supports_hosted_image_generation -> bool;
    flag supports_image_generation -> bool;
    flag supports_transcription -> bool;
} }

/// The params of `provider/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderListParams {
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ProviderListParams {
    pub fn new(..);
} }

/// The result of `provider/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderListResult {
    /// `modelService` if a remote service defines providers, which then cannot be edited here.
    /// Releases: 0.7.4 to 0.25.0.
    pub managed_by: Option<String>,
    /// Releases: 0.26.0 and later.
    pub model_service: Option<ModelServiceInfo>,
    pub providers: Option<Vec<ProviderInfo>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ProviderListResult {
    pub fn new(..);
    optional managed_by: String = "managedBy", with_managed_by;
    optional model_service: ModelServiceInfo = "modelService", with_model_service;
    optional providers: Vec<ProviderInfo> = "providers" as List, with_providers;
} }

readers! { ProviderListResult {
    content providers -> &[ProviderInfo];
} }

open_enum! {
    /// How far a sign-in to a provider has come.
    pub enum ProviderLoginStatus {
        Running = "running",
        /// It waits for `provider/auth/input`.
        Waiting = "waiting",
        Completed = "completed",
        Cancelled = "cancelled",
        Failed = "failed",
    }
}

/// The result of `provider/create`, `provider/update`.
///
/// Releases: 0.5.9 to 0.8.9.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderMutationResult {
    pub provider: Option<ProviderInfo>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ProviderMutationResult {
    pub fn new(..);
    optional provider: ProviderInfo = "provider", with_provider;
} }

open_enum! {
    /// What a sign-in asks the user for.
    pub enum ProviderPromptKind {
        Text = "text",
        /// Text that must not be shown.
        Secret = "secret",
        /// One of the prompt's choices.
        Select = "select",
        ManualCode = "manual_code",
    }
}

/// A supplier that a provider can pass requests on to.
///
/// Releases: 0.10.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderRoutingInfo {
    pub display_name: String,
    pub id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
    #[cfg_attr(feature = "schemars", schemars(skip))]
    lacking: MissingFields,
}

object! { ProviderRoutingInfo {
    pub(crate) fn built(..);
    required display_name: String = "displayName", droppable;
    required id: String = "id", essential;
    remembers lacking;
} }

/// The params of `provider/routing/list`.
///
/// Releases: 0.10.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderRoutingListParams {
    /// The backend that the provider is built on, from `provider/backend/list`.
    pub backend_id: Option<String>,
    /// The provider's base URL. Empty means the protocol's official one. Hidden from `Debug`.
    pub end_point: Option<String>,
    /// A saved provider. For an unsaved one, give `backend_id`.
    pub provider_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ProviderRoutingListParams {
    pub fn new(..);
    optional backend_id: String = "backendId", with_backend_id;
    optional end_point: String = "endPoint", with_end_point, secret;
    optional provider_id: String = "providerId", with_provider_id;
} }

/// The result of `provider/routing/list`.
///
/// Releases: 0.10.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderRoutingListResult {
    pub providers: Vec<ProviderRoutingInfo>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ProviderRoutingListResult {
    pub fn new(..);
    required providers: Vec<ProviderRoutingInfo> = "providers" as List, essential;
} }

/// The params of `provider/test`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderTestParams {
    /// Hidden from `Debug`.
    pub api_key: Option<String>,
    /// The backend that the provider is built on, from `provider/backend/list`. Releases: 0.10.0
    /// and later.
    pub backend_id: Option<String>,
    /// Releases: 0.10.0 and later. Hidden from `Debug`.
    pub backend_settings: Option<Value>,
    /// The provider's base URL. Empty means the protocol's official one. Hidden from `Debug`.
    pub end_point: Option<String>,
    pub max_output_tokens: Option<i64>,
    pub network_timeout_seconds: Option<i64>,
    pub protocol: Option<ProviderProtocol>,
    /// A saved provider. Without it, the other fields describe the one to test.
    pub provider_id: Option<String>,
    /// How long a stream may be silent. The default is five minutes.
    pub stream_idle_timeout_ms: Option<i64>,
    /// How often a broken stream is tried again, from 0 to 100. The default is 5.
    pub stream_max_retries: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ProviderTestParams {
    pub fn new(..);
    optional api_key: String = "apiKey", with_api_key, secret;
    optional backend_id: String = "backendId", with_backend_id;
    optional backend_settings: Value = "backendSettings", with_backend_settings, secret;
    optional end_point: String = "endPoint", with_end_point, secret;
    optional max_output_tokens: i64 = "maxOutputTokens", with_max_output_tokens;
    optional network_timeout_seconds: i64 = "networkTimeoutSeconds", with_network_timeout_seconds;
    optional protocol: ProviderProtocol = "protocol", with_protocol;
    optional provider_id: String = "providerId", with_provider_id;
    optional stream_idle_timeout_ms: i64 = "streamIdleTimeoutMs", with_stream_idle_timeout_ms;
    optional stream_max_retries: i64 = "streamMaxRetries", with_stream_max_retries;
} }

/// The result of `provider/test`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderTestResult {
    pub error_code: Option<ModelListErrorCode>,
    pub error_message: Option<String>,
    pub models: Option<Vec<ModelCatalogItem>>,
    pub protocol: Option<ProviderProtocol>,
    /// The model provider, as the workspace's configuration names it.
    pub provider_id: Option<String>,
    /// False if the models could not be listed. A provider that cannot list them may still work.
    pub success: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ProviderTestResult {
    pub fn new(..);
    optional error_code: ModelListErrorCode = "errorCode", with_error_code;
    optional error_message: String = "errorMessage", with_error_message;
    optional models: Vec<ModelCatalogItem> = "models" as List, with_models;
    optional protocol: ProviderProtocol = "protocol", with_protocol;
    optional provider_id: String = "providerId", with_provider_id;
    optional success: bool = "success", with_success;
} }

readers! { ProviderTestResult {
    content error_message -> &str;
    content models -> &[ModelCatalogItem];
    flag success -> bool;
} }

/// The params of `provider/update`.
///
/// Releases: 0.5.9 to 0.8.9.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProviderUpdateParams {
    /// Hidden from `Debug`.
    pub api_key: Option<String>,
    /// Such as `apiKey` or `chatgptOAuth`.
    pub auth_method: Option<String>,
    pub display_name: Option<String>,
    /// The provider's base URL. Empty means the protocol's official one. Hidden from `Debug`.
    pub end_point: Option<String>,
    /// Needed to build one, though not to decode one.
    pub id: Option<String>,
    pub max_output_tokens: Option<i64>,
    pub network_timeout_seconds: Option<i64>,
    pub protocol: Option<ProviderProtocol>,
    /// How long a stream may be silent. The default is five minutes.
    pub stream_idle_timeout_ms: Option<i64>,
    /// How often a broken stream is tried again, from 0 to 100. The default is 5.
    pub stream_max_retries: Option<i64>,
    /// Absent leaves it unchanged. Releases: 0.5.9 to 0.7.10.
    pub supports_hosted_image_generation: Option<bool>,
    /// Releases: 0.8.0 to 0.8.9.
    pub supports_image_generation: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ProviderUpdateParams {
    pub fn new(.., id: String);
    optional api_key: String = "apiKey", with_api_key, secret;
    optional auth_method: String = "authMethod", with_auth_method;
    optional display_name: String = "displayName", with_display_name;
    optional end_point: String = "endPoint", with_end_point, secret;
    optional id: String = "id", with_id;
    optional max_output_tokens: i64 = "maxOutputTokens", with_max_output_tokens;
    optional network_timeout_seconds: i64 = "networkTimeoutSeconds", with_network_timeout_seconds;
    optional protocol: ProviderProtocol = "protocol", with_protocol;
    optional stream_idle_timeout_ms: i64 = "streamIdleTimeoutMs", with_stream_idle_timeout_ms;
    optional stream_max_retries: i64 = "streamMaxRetries", with_stream_max_retries;
    optional supports_hosted_image_generation: bool = "supportsHostedImageGeneration", with_supports_hosted_image_generation;
    optional supports_image_generation: bool = "supportsImageGeneration", with_supports_image_generation;
} }

readers! { ProviderUpdateParams {
    content display_name -> &str;
    content id -> &str;
} }
