//! The results of tool calls: the server's own failures, and validation of a client's result.

use dotcraft_wire::*;

use super::input::{decoded_size, is_web_url};
use crate::{rejection::non_blank, release::Rules};

const MAX_MEDIA_CHARS: usize = 20_000_000;

/// A failure that the server reports before it sends a call, or for a built-in tool.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ToolFailure {
    NotFound,
    InputInvalid,
    ApprovalRejected,
    AccessDenied,
    BindingLost,
    Cancelled,
}

impl ToolFailure {
    pub(crate) fn code(self) -> &'static str {
        match self {
            Self::NotFound => "tool_not_found",
            Self::InputInvalid => "tool_input_invalid",
            Self::ApprovalRejected => "tool_approval_rejected",
            Self::AccessDenied => "tool_access_denied",
            Self::BindingLost => "dynamic_tool_disconnected",
            Self::Cancelled => "tool_cancelled",
        }
    }

    pub(crate) fn into_result(self, message: impl Into<String>) -> DynamicToolCallResult {
        DynamicToolCallResult::new(false)
            .with_error_code(self.code())
            .with_error_message(message.into())
    }
}

/// A failure of a call that was sent to clients. Its `Debug` name is the end of its error code.
#[derive(Clone, Copy, Debug)]
pub(super) enum DeliveryFailure {
    Unavailable,
    Disconnected,
    Timeout,
    Cancelled,
    ProtocolError,
    ResultInvalid,
}

impl DeliveryFailure {
    pub(super) fn into_result(self, message: &str) -> DynamicToolCallResult {
        let code = format!("DynamicTool{self:?}");
        DynamicToolCallResult::new(false)
            .with_content_items(vec![create_text_content(format!("{code}: {message}"))])
            .with_error_code(code)
            .with_error_message(message)
    }
}

pub(super) fn create_text_content(text: impl Into<String>) -> DynamicToolContentItem {
    DynamicToolContentItem::new(ToolContentKind::Text).with_text(text.into())
}

/// A client's result as the server records it, which is a failure if the result is invalid.
pub(super) fn validate_result(
    mut result: DynamicToolCallResult,
    rules: &Rules,
) -> DynamicToolCallResult {
    let items = result.content_items.as_deref().unwrap_or_default();
    let has_text = items.iter().any(|item| item.kind == ToolContentKind::Text);
    let has_error = non_blank(&result.error_code)
        .and(non_blank(&result.error_message))
        .is_some();
    let violation = match result.success {
        _ if !items.iter().all(|item| is_valid_content(item, rules)) => {
            Some("A content item is invalid.")
        }
        true if !has_text && !rules.lenient_tool_results => Some("A success needs a text item."),
        false if !has_error => Some("A failure needs 'errorCode' and 'errorMessage'."),
        _ => None,
    };
    if let Some(violation) = violation {
        return DeliveryFailure::ResultInvalid.into_result(violation);
    }
    let fallback_text = match result.success {
        true => result.structured_content.as_ref().map(ToString::to_string),
        false => result.error_message.clone(),
    };
    if let Some(text) = fallback_text.filter(|_| !has_text) {
        result
            .content_items
            .get_or_insert_default()
            .insert(0, create_text_content(text));
    }
    result
}

fn is_valid_content(item: &DynamicToolContentItem, rules: &Rules) -> bool {
    let kind = item.kind.as_str();
    let is_media = (kind == "image" || kind == "audio" && rules.lenient_tool_results)
        && item.text.is_none()
        && (item.media_type.as_ref()).is_some_and(|it| it.starts_with(&format!("{kind}/")));
    match (&item.url, &item.data_base64) {
        (None, None) => {
            item.kind == ToolContentKind::Text
                && non_blank(&item.text).is_some()
                && item.media_type.is_none()
        }
        (Some(url), None) => is_media && is_web_url(url),
        (None, Some(data)) => {
            is_media && data.len() <= MAX_MEDIA_CHARS && decoded_size(data).is_some()
        }
        (Some(_), Some(_)) => false,
    }
}

pub(crate) fn record_result(payload: &mut ItemPayload, result: &DynamicToolCallResult) {
    let ItemPayload::DynamicToolCall(call) = payload else {
        return;
    };
    call.status = if result.success {
        ToolStatus::Completed
    } else {
        ToolStatus::Failed
    };
    call.success = Some(result.success);
    call.duration_ms = Some(0);
    call.content_items = result.content_items.clone();
    call.structured_content = result.structured_content.clone();
    call.error_code = result.error_code.clone();
    call.error_message = result.error_message.clone();
}
