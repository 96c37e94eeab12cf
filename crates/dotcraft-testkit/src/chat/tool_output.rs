//! Reads the outcome of a tool call from the text that the model gets.

use serde_json::{Value, json};

/// What a script learns of a tool call.
pub(crate) struct ToolOutcome {
    /// It is known only for the application's tools, MCP tools, and calls in code mode.
    pub(crate) is_success: bool,
    pub(crate) error_code: Option<String>,
    /// The result or the error message.
    pub(crate) text: String,
}

impl ToolOutcome {
    /// Parses the result of a direct call. The content of a successful call of an application's
    /// tool is a JSON array, unless it has images. A failure is `CODE: message` or just a message.
    pub(crate) fn from_direct_result(result: String, has_images: bool) -> Self {
        let json = serde_json::from_str(&result).unwrap_or_default();
        match join_content(&json) {
            Some(text) => Self::from_success(text),
            None if has_images => Self::from_success(result),
            None => Self::from_failure(&result),
        }
    }

    /// The code-mode program that calls one tool and prints the outcome as JSON.
    pub(crate) fn create_program(name: &str, arguments: &Value) -> String {
        let name = json!(name.replace(|it: char| !it.is_ascii_alphanumeric() && it != '$', "_"));
        format!(
            "try {{ text(JSON.stringify({{ value: await tools[{name}]({arguments}) }})); }} \
             catch (error) {{ text(JSON.stringify({{ error: String(error.message) }})); }}"
        )
    }

    /// Parses the output of [`create_program`](Self::create_program).
    pub(crate) fn from_program_output(result: &str) -> Self {
        let output = result
            .split_once("Output:\n")
            .map_or(result, |(_, output)| output);
        let Ok(json) = serde_json::from_str::<Value>(output) else {
            return Self::from_failure(result);
        };
        match (json["error"].as_str(), &json["value"]) {
            (Some(error), _) => Self::from_failure(error),
            (None, Value::String(text)) => Self::from_success(text.clone()),
            (None, value) => Self {
                is_success: value["isError"] != true,
                ..Self::from_success(
                    join_content(&value["content"]).unwrap_or_else(|| value.to_string()),
                )
            },
        }
    }

    fn from_success(text: String) -> Self {
        Self {
            is_success: true,
            error_code: None,
            text,
        }
    }

    fn from_failure(text: &str) -> Self {
        let is_code = |code: &str| {
            let is_word = code
                .chars()
                .all(|it| it.is_ascii_alphanumeric() || it == '_');
            is_word && (code.contains('_') || code.starts_with("DynamicTool"))
        };
        let coded = text.split_once(": ").filter(|(code, _)| is_code(code));
        Self {
            is_success: false,
            error_code: coded.map(|(code, _)| code.to_owned()),
            text: coded.map_or(text, |(_, message)| message).to_owned(),
        }
    }

    /// Whether the user or a policy refused the call.
    pub(crate) fn is_refused(&self) -> bool {
        matches!(
            self.error_code.as_deref(),
            Some("tool_approval_rejected" | "tool_access_denied")
        )
    }
}

fn join_content(content: &Value) -> Option<String> {
    let texts = content
        .as_array()?
        .iter()
        .filter_map(|item| item["text"].as_str());
    Some(Vec::from_iter(texts).join("\n"))
}
