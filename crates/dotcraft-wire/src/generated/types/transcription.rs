// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Speech to text.

use serde_json::{Map, Value};

/// The params of `transcription/create`.
///
/// Releases: 0.25.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TranscriptionCreateParams {
    /// The recording in Base64.
    pub data: String,
    /// The media type, such as `image/png`.
    pub mime_type: String,
    /// The model provider, as the workspace's configuration names it.
    pub provider_id: String,
    pub account_id: Option<String>,
    pub language: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TranscriptionCreateParams {
    pub(crate) fn built(..);
    required data: String = "data", essential;
    required mime_type: String = "mimeType", essential;
    required provider_id: String = "providerId", essential;
    optional account_id: String = "accountId", with_account_id;
    optional language: String = "language", with_language;
} }

/// The result of `transcription/create`, `transcription/stream/finish`.
///
/// Releases: 0.25.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TranscriptionResult {
    pub text: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TranscriptionResult {
    pub fn new(..);
    required text: String = "text", essential;
} }

/// The params of `transcription/stream/append`.
///
/// Releases: 0.25.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TranscriptionStreamAppendNotification {
    /// Mono 16-bit little-endian PCM samples in Base64.
    pub data: String,
    pub stream_id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TranscriptionStreamAppendNotification {
    pub(crate) fn built(..);
    required data: String = "data", essential;
    required stream_id: String = "streamId", essential;
} }

/// The params of `transcription/stream/cancel`, `transcription/stream/finish`.
///
/// Releases: 0.25.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TranscriptionStreamParams {
    pub stream_id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TranscriptionStreamParams {
    pub fn new(..);
    required stream_id: String = "streamId", essential;
} }

/// The params of `transcription/stream/start`.
///
/// Releases: 0.25.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TranscriptionStreamStartParams {
    /// The model provider, as the workspace's configuration names it.
    pub provider_id: String,
    /// In hertz, from 8,000 to 192,000.
    pub sample_rate: i64,
    pub account_id: Option<String>,
    pub language: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TranscriptionStreamStartParams {
    pub fn new(..);
    required provider_id: String = "providerId", essential;
    required sample_rate: i64 = "sampleRate", essential;
    optional account_id: String = "accountId", with_account_id;
    optional language: String = "language", with_language;
} }

/// The result of `transcription/stream/start`.
///
/// Releases: 0.25.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TranscriptionStreamStartResult {
    pub stream_id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TranscriptionStreamStartResult {
    pub fn new(..);
    required stream_id: String = "streamId", essential;
} }

/// The params of `transcription/stream/stopRequested`.
///
/// Releases: 0.25.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TranscriptionStreamStopRequestedNotification {
    pub stream_id: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TranscriptionStreamStopRequestedNotification {
    pub fn new(..);
    required stream_id: String = "streamId", essential;
} }

/// The params of `transcription/stream/updated`.
///
/// Releases: 0.25.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct TranscriptionStreamUpdatedNotification {
    pub stream_id: String,
    pub text: String,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { TranscriptionStreamUpdatedNotification {
    pub(crate) fn built(..);
    required stream_id: String = "streamId", essential;
    required text: String = "text", essential;
} }
