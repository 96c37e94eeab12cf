// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! The model catalog.

use serde_json::{Map, Value};

use crate::{ProviderProtocol, ReasoningEffort, ReasoningOutput, Speed, Timestamp};

/// A model that a provider offers.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ModelCatalogItem {
    /// The size of its context window.
    pub context_window: Option<ModelContextWindow>,
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub created_at: Option<Timestamp>,
    /// Releases: 0.10.0 and later.
    pub default_protocol: Option<ProviderProtocol>,
    /// Releases: 0.9.4 and later.
    pub display_name: Option<String>,
    /// The name by which a thread's configuration selects it.
    pub id: Option<String>,
    /// The kinds of input that it takes. Releases: 0.10.0 and later.
    pub input_modalities: Option<Vec<String>>,
    /// Whether it is the provider's default model. Releases: 0.8.1 and later.
    pub is_default: Option<bool>,
    /// Releases: 0.10.0 and later.
    pub max_output_tokens: Option<i64>,
    /// The organization behind it.
    pub owned_by: Option<String>,
    /// Releases: 0.10.0 and later.
    pub pricing: Option<ModelPricingInfo>,
    /// The reasoning options that it has. Offer no others.
    pub reasoning: Option<ModelReasoningCapability>,
    /// The speed tiers that it has. Offer no others.
    pub speed: Option<ModelSpeedCapability>,
    /// Releases: 0.10.0 and later.
    pub supported_protocols: Option<Vec<ProviderProtocol>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ModelCatalogItem {
    pub fn new(..);
    optional context_window: ModelContextWindow = "contextWindow", with_context_window;
    optional created_at: Timestamp = "createdAt" as Saturating, with_created_at;
    optional default_protocol: ProviderProtocol = "defaultProtocol", with_default_protocol;
    optional display_name: String = "displayName", with_display_name;
    optional id: String = "id", with_id;
    optional input_modalities: Vec<String> = "inputModalities", with_input_modalities;
    optional is_default: bool = "isDefault", with_is_default;
    optional max_output_tokens: i64 = "maxOutputTokens", with_max_output_tokens;
    optional owned_by: String = "ownedBy", with_owned_by;
    optional pricing: ModelPricingInfo = "pricing", with_pricing;
    optional reasoning: ModelReasoningCapability = "reasoning", with_reasoning;
    optional speed: ModelSpeedCapability = "speed", with_speed;
    optional supported_protocols: Vec<ProviderProtocol> = "supportedProtocols" as List, with_supported_protocols;
} }

readers! { ModelCatalogItem {
    content display_name -> &str;
    content id -> &str;
    content input_modalities -> &[String];
    flag is_default -> bool;
    content supported_protocols -> &[ProviderProtocol];
} }

either! {
    /// `ModelCatalogItem.contextWindow`, whose type depends on the release.
    pub enum ModelContextWindow {
        /// As in 0.7.8 and later.
        Tokens(i64),
        /// As in 0.5.9 to 0.7.7.
        Limits(ModelContextWindowCapability),
    }
}

from_variants! { ModelContextWindow {
    Tokens(i64),
    Limits(ModelContextWindowCapability),
} }

/// The sizes, in tokens, that a model's context window can have.
///
/// Releases: 0.5.9 to 0.7.7.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ModelContextWindowCapability {
    pub catalog_window: Option<i64>,
    pub configured_window: Option<i64>,
    pub max_window: Option<i64>,
    /// Whether a thread can ask for the largest.
    pub supports_max: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ModelContextWindowCapability {
    pub fn new(..);
    optional catalog_window: i64 = "catalogWindow", with_catalog_window;
    optional configured_window: i64 = "configuredWindow", with_configured_window;
    optional max_window: i64 = "maxWindow", with_max_window;
    optional supports_max: bool = "supportsMax", with_supports_max;
} }

readers! { ModelContextWindowCapability {
    flag supports_max -> bool;
} }

open_enum! {
    /// Why a provider's models could not be listed.
    pub enum ModelListErrorCode {
        MissingApiKey = "MissingApiKey",
        EndpointNotSupported = "EndpointNotSupported",
        InvalidEndpoint = "InvalidEndpoint",
        Unauthorized = "Unauthorized",
        Forbidden = "Forbidden",
        Network = "Network",
        Timeout = "Timeout",
        Unclassified = "Unknown",
        ProviderNotConfigured = "ProviderNotConfigured",
        UnsupportedProtocol = "UnsupportedProtocol",
    }
}

/// The provider whose models to list.
///
/// The params of `model/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ModelListParams {
    /// Absent means the provider that the workspace has selected.
    pub provider_id: Option<String>,
    /// Whether to ask the provider again, and not use the server's cache. Releases: 0.10.0 and
    /// later.
    pub refresh: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ModelListParams {
    pub fn new(..);
    optional provider_id: String = "providerId", with_provider_id;
    optional refresh: bool = "refresh", with_refresh;
} }

readers! { ModelListParams {
    flag refresh -> bool;
} }

/// A provider's models, or why they could not be listed.
///
/// The result of `model/list`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ModelListResult {
    pub error_code: Option<ModelListErrorCode>,
    pub error_message: Option<String>,
    /// Empty unless `success` is true.
    pub models: Option<Vec<ModelCatalogItem>>,
    pub protocol: Option<ProviderProtocol>,
    /// The model provider, as the workspace's configuration names it.
    pub provider_id: Option<String>,
    /// Releases: 0.10.0 and later.
    pub refresh_notice: Option<String>,
    /// Releases: 0.10.0 and later.
    #[cfg_attr(
        feature = "schemars",
        schemars(with = "Option<crate::json_schema::DateTime>")
    )]
    pub refreshed_at: Option<Timestamp>,
    /// Releases: 0.10.0 and later.
    pub source: Option<String>,
    /// False if the provider could not be asked. That is not a JSON-RPC error.
    pub success: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ModelListResult {
    pub fn new(..);
    optional error_code: ModelListErrorCode = "errorCode", with_error_code;
    optional error_message: String = "errorMessage", with_error_message;
    optional models: Vec<ModelCatalogItem> = "models" as List, with_models;
    optional protocol: ProviderProtocol = "protocol", with_protocol;
    optional provider_id: String = "providerId", with_provider_id;
    optional refresh_notice: String = "refreshNotice", with_refresh_notice;
    optional refreshed_at: Timestamp = "refreshedAt" as Saturating, with_refreshed_at;
    optional source: String = "source", with_source;
    optional success: bool = "success", with_success;
} }

readers! { ModelListResult {
    content error_message -> &str;
    content models -> &[ModelCatalogItem];
    flag success -> bool;
} }

/// A model's prices for a million tokens.
///
/// Releases: 0.10.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ModelPricingInfo {
    pub cache_read_per_million: Option<f64>,
    pub cache_write_per_million: Option<f64>,
    pub input_per_million: Option<f64>,
    pub output_per_million: Option<f64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ModelPricingInfo {
    pub fn new(..);
    optional cache_read_per_million: f64 = "cacheReadPerMillion", with_cache_read_per_million;
    optional cache_write_per_million: f64 = "cacheWritePerMillion", with_cache_write_per_million;
    optional input_per_million: f64 = "inputPerMillion", with_input_per_million;
    optional output_per_million: f64 = "outputPerMillion", with_output_per_million;
} }

/// The reasoning options of a model.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ModelReasoningCapability {
    pub default_effort: Option<ReasoningEffort>,
    /// Absent means that the server does not say. Releases: 0.10.0 and later.
    pub default_enabled: Option<bool>,
    pub default_output: Option<ReasoningOutput>,
    pub supported_efforts: Option<Vec<ModelReasoningEffortOption>>,
    pub supported_outputs: Option<Vec<ReasoningOutput>>,
    /// Whether reasoning can be turned off.
    pub supports_disable: Option<bool>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ModelReasoningCapability {
    pub fn new(..);
    optional default_effort: ReasoningEffort = "defaultEffort", with_default_effort;
    optional default_enabled: bool = "defaultEnabled", with_default_enabled;
    optional default_output: ReasoningOutput = "defaultOutput", with_default_output;
    optional supported_efforts: Vec<ModelReasoningEffortOption> = "supportedEfforts" as List, with_supported_efforts;
    optional supported_outputs: Vec<ReasoningOutput> = "supportedOutputs" as List, with_supported_outputs;
    optional supports_disable: bool = "supportsDisable", with_supports_disable;
} }

readers! { ModelReasoningCapability {
    content supported_efforts -> &[ModelReasoningEffortOption];
    content supported_outputs -> &[ReasoningOutput];
    flag supports_disable -> bool;
} }

/// A reasoning effort, with the words to show for it.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ModelReasoningEffortOption {
    pub description: Option<String>,
    pub effort: Option<ReasoningEffort>,
    pub label: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ModelReasoningEffortOption {
    pub fn new(..);
    optional description: String = "description", with_description;
    optional effort: ReasoningEffort = "effort", with_effort;
    optional label: String = "label", with_label;
} }

readers! { ModelReasoningEffortOption {
    content description -> &str;
} }

/// The speed tiers of a model.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ModelSpeedCapability {
    pub default_mode: Option<Speed>,
    pub supported_modes: Option<Vec<Speed>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ModelSpeedCapability {
    pub fn new(..);
    optional default_mode: Speed = "defaultMode", with_default_mode;
    optional supported_modes: Vec<Speed> = "supportedModes" as List, with_supported_modes;
} }

readers! { ModelSpeedCapability {
    content supported_modes -> &[Speed];
} }
