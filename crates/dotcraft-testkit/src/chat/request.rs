//! What DotCraft sends to its model.

use std::{fmt, sync::Arc};

use serde_json::Value;

/// The start of the user message in which the server passes the images of a tool result.
const IMAGE_MARKER: &str = "[Image content from tool results";
const REMINDER_TAG: &str = "<system-reminder>";

/// One chat completion request, as a [`ScriptedModel`](crate::ScriptedModel) received it.
///
/// ```
/// # use dotcraft_testkit::ScriptedModel;
/// # fn example(model: &ScriptedModel) {
/// let request = model.requests().pop().unwrap();
/// assert!(request.instructions().contains("Answer in French."));
/// assert_eq!(request.tool_schema("lookup").unwrap()["required"][0], "id");
/// assert!(request.tool_results()[0].contains("Ticket 7 is stale."));
/// # }
/// ```
#[derive(Clone)]
pub struct ModelRequest(Arc<Value>);

impl ModelRequest {
    pub(crate) fn new(body: Value) -> Self {
        Self(Arc::new(body))
    }

    /// The whole body.
    pub fn json(&self) -> &Value {
        &self.0
    }

    /// The system and developer messages, and the context that the server adds to the
    /// conversation in `<system-reminder>` elements, joined by blank lines.
    pub fn instructions(&self) -> String {
        let texts = self.messages().iter().flat_map(|message| {
            let is_instruction = message["role"] == "system" || message["role"] == "developer";
            list_texts(message).filter(move |text| {
                is_instruction || message["role"] == "user" && is_reminder(text)
            })
        });
        Vec::from_iter(texts).join("\n\n")
    }

    /// The text of each input of the thread, oldest first, without the server's context.
    pub fn inputs(&self) -> Vec<String> {
        self.messages().iter().filter_map(extract_input).collect()
    }

    /// The names of the tools that the model may call. In code mode most tools are not among them,
    /// but are declared in the description of `CodeMode`.
    pub fn tool_names(&self) -> Vec<&str> {
        self.list_functions()
            .filter_map(|it| it["name"].as_str())
            .collect()
    }

    /// The JSON Schema of a tool's arguments. A tool in a namespace is named `namespace__name`.
    pub fn tool_schema(&self, name: &str) -> Option<&Value> {
        self.list_functions()
            .find(|it| it["name"] == name)
            .map(|it| &it["parameters"])
    }

    /// The result of each tool call of the thread, oldest first, as the model reads it.
    pub fn tool_results(&self) -> Vec<String> {
        let results = self.messages().iter().filter(|it| it["role"] == "tool");
        results
            .map(|message| list_texts(message).collect())
            .collect()
    }

    fn messages(&self) -> &[Value] {
        self.0["messages"].as_array().map_or(&[], Vec::as_slice)
    }

    fn list_functions(&self) -> impl Iterator<Item = &Value> {
        self.0["tools"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|tool| &tool["function"])
    }

    pub(crate) fn has_tool(&self, name: &str) -> bool {
        self.tool_schema(name).is_some()
    }

    /// The result of the call `call_id`, and whether images follow it.
    pub(crate) fn find_result(&self, call_id: &str) -> Option<(String, bool)> {
        let messages = self.messages();
        let index = messages
            .iter()
            .rposition(|it| it["tool_call_id"] == call_id)?;
        let has_images = messages.get(index + 1).is_some_and(is_tool_images);
        Some((list_texts(&messages[index]).collect(), has_images))
    }

    /// The inputs that follow the model's last message.
    pub(crate) fn list_new_inputs(&self) -> Vec<String> {
        let messages = self.messages();
        let last_reply = messages.iter().rposition(|it| it["role"] == "assistant");
        let rest = &messages[last_reply.map_or(0, |index| index + 1)..];
        rest.iter().filter_map(extract_input).collect()
    }

    /// Whether the server reports an interrupted turn after the first `input_count` inputs.
    pub(crate) fn is_interrupted_after(&self, input_count: usize) -> bool {
        let mut seen_count = 0;
        self.messages().iter().any(|message| {
            let is_input = extract_input(message).is_some();
            seen_count += usize::from(is_input);
            let is_context =
                !is_input && message["role"] != "tool" && message["role"] != "assistant";
            seen_count >= input_count
                && is_context
                && list_texts(message).any(|it| it.contains("<turn_aborted>"))
        })
    }
}

impl fmt::Debug for ModelRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ModelRequest")
            .field("inputs", &self.inputs())
            .field("tool_names", &self.tool_names())
            .finish_non_exhaustive()
    }
}

/// A message's `content` is a string or a list of parts. A part without text yields `""`.
fn list_texts(message: &Value) -> impl Iterator<Item = &str> {
    let parts = message["content"].as_array().into_iter().flatten();
    let parts = parts.map(|part| part["text"].as_str().unwrap_or_default());
    message["content"].as_str().into_iter().chain(parts)
}

fn is_reminder(text: &str) -> bool {
    text.trim_start().starts_with(REMINDER_TAG)
}

fn is_tool_images(message: &Value) -> bool {
    list_texts(message)
        .next()
        .is_some_and(|text| text.starts_with(IMAGE_MARKER))
}

fn extract_input(message: &Value) -> Option<String> {
    if message["role"] != "user" || is_tool_images(message) {
        return None;
    }
    let mut texts = list_texts(message)
        .filter(|text| !is_reminder(text))
        .peekable();
    texts.peek().is_some().then(|| texts.collect())
}

/// The content of the first element `name` in `text`.
pub(crate) fn find_element<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let (_, rest) = text.split_once(&format!("<{name}>"))?;
    Some(rest.split_once(&format!("</{name}>"))?.0)
}
