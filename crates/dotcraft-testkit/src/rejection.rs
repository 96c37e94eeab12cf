//! The errors that the server answers with.

use dotcraft_wire::{ErrorCode, ErrorData, ServerError};

pub(crate) type Outcome<T = ()> = Result<T, Rejection>;

/// A refused request. As on the real server, the message is generic and the cause is the detail.
#[derive(Debug)]
pub(crate) struct Rejection {
    code: ErrorCode,
    name: &'static str,
    message: &'static str,
    detail: String,
}

macro_rules! rejections {
    ($($function:ident => $code:ident $name:literal $message:literal,)+) => {
        impl Rejection {$(
            pub(crate) fn $function(detail: impl Into<String>) -> Self {
                Self { code: ErrorCode::$code, name: $name, message: $message, detail: detail.into() }
            }
        )+}
    };
}

rejections! {
    invalid_request => INVALID_REQUEST "InvalidRequest" "Invalid request",
    provider_not_configured => INVALID_REQUEST "ProviderNotConfigured" "The selected model provider is not available.",
    method_not_found => METHOD_NOT_FOUND "MethodNotFound" "Method not found",
    invalid_params => INVALID_PARAMS "InvalidParams" "Invalid params",
    remote_image => INVALID_PARAMS "RemoteImageUrlNotSupported" "Invalid params",
    internal => INTERNAL_ERROR "InternalError" "Internal error",
    server_overloaded => SERVER_OVERLOADED "ServerOverloaded" "Server overloaded",
    not_initialized => NOT_INITIALIZED "NotInitialized" "Not initialized",
    already_initialized => ALREADY_INITIALIZED "AlreadyInitialized" "Already initialized",
    thread_not_found => THREAD_NOT_FOUND "ThreadNotFound" "Thread not found",
    thread_not_active => THREAD_NOT_ACTIVE "ThreadNotActive" "Thread not active",
    turn_in_progress => TURN_IN_PROGRESS "TurnInProgress" "Turn in progress",
    turn_not_found => TURN_NOT_FOUND "TurnNotFound" "Turn not found",
    turn_not_running => TURN_NOT_RUNNING "TurnNotRunning" "Turn not running",
    mcp_server_not_found => MCP_SERVER_NOT_FOUND "McpServerNotFound" "MCP server not found",
    app_binding_version => APP_BINDING_UPGRADE_REQUIRED "AppBindingUpgradeRequired" "Upgrade required",
    unsupported => UNSUPPORTED "Unsupported" "Unsupported",
}

impl Rejection {
    pub(crate) fn overloaded() -> Self {
        Self::server_overloaded("The request was not executed. Try again later.")
    }
}

impl From<Rejection> for ServerError {
    fn from(
        Rejection {
            code,
            name,
            message,
            detail,
        }: Rejection,
    ) -> Self {
        let mut data = ErrorData::default();
        data.code = Some(name.to_owned());
        data.message_key = Some(format!("errors.{}{}", name[..1].to_lowercase(), &name[1..]));
        data.fallback_text = Some(message.to_owned());
        data.detail = Some(detail);
        Self::new(code, message).with_data(data)
    }
}

/// Refuses the params unless `condition` holds.
pub(crate) fn ensure(condition: bool, detail: &str) -> Result<(), Rejection> {
    if condition {
        Ok(())
    } else {
        Err(Rejection::invalid_params(detail))
    }
}

/// A field that the contract leaves optional and the server cannot do without.
pub(crate) fn required<T>(value: Option<T>, field: &str) -> Result<T, Rejection> {
    value.ok_or_else(|| Rejection::invalid_params(format!("'{field}' is required.")))
}

/// The text, unless it is absent or only white space.
pub(crate) fn non_blank(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.trim().is_empty())
}

/// The length of a string as .NET counts it.
pub(crate) fn utf16_len(text: &str) -> usize {
    text.encode_utf16().count()
}
