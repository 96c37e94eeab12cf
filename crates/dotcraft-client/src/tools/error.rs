//! How a tool fails.

use std::{error::Error, fmt, iter};

use dotcraft_wire::DynamicToolCallResult;

/// The failure of a tool call, which the model gets to read. The turn goes on.
///
/// `?` works in a tool on any error that is `Send + Sync`, on an `anyhow::Error` and on a string.
/// The model reads the error and each of its causes.
///
/// ```
/// use dotcraft_client::ToolError;
///
/// let own = ToolError::new("NotFound", "tickets are numbered from 1");
/// assert_eq!(own.code(), "NotFound");
///
/// let converted = ToolError::from("x".parse::<u32>().unwrap_err());
/// assert_eq!(converted.to_string(), "invalid digit found in string");
/// ```
// It does not implement `Error`, which would conflict with the conversion from every error.
#[derive(Clone, Debug)]
pub struct ToolError {
    code: String,
    message: String,
}

impl ToolError {
    const FAILED: &str = "AdapterToolCallFailed";

    /// A failure with a code of your own.
    pub fn new(code: impl Into<String>, message: impl Into<String>) -> Self {
        Self {
            code: replace_blank(code.into(), Self::FAILED),
            message: replace_blank(message.into(), "the tool failed"),
        }
    }

    /// The code, which is `AdapterToolCallFailed` for a converted error.
    pub fn code(&self) -> &str {
        &self.code
    }
}

/// Prints the message that the model reads.
impl fmt::Display for ToolError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl<'a, E: Into<Box<dyn Error + Send + Sync + 'a>>> From<E> for ToolError {
    fn from(error: E) -> Self {
        let error = error.into();
        let mut message = error.to_string();
        for cause in iter::successors(error.source(), |&cause| cause.source()) {
            // Some errors print their cause themselves.
            let cause = format!(": {cause}");
            if !format!(": {message}").contains(&cause) {
                message.push_str(&cause);
            }
        }
        Self::new(Self::FAILED, message)
    }
}

impl From<ToolError> for DynamicToolCallResult {
    fn from(error: ToolError) -> Self {
        Self::new(false)
            .with_error_code(error.code)
            .with_error_message(error.message)
    }
}

/// Returns `placeholder` if `text` is blank. The server rejects a result with blank text.
pub(super) fn replace_blank(text: String, placeholder: &str) -> String {
    match text.trim().is_empty() {
        true => placeholder.to_owned(),
        false => text,
    }
}
