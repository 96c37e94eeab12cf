//! MCP's own types, which the AppServer contract passes through as plain JSON.

use base64::{Engine, prelude::BASE64_STANDARD};
use dotcraft_wire::{McpServerToolCallResult, Method, methods::McpServerToolCall};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::{Error, ErrorKind, Result};

/// Ends the text with which the AppServer replaces a result that is over its size limit.
const TRUNCATION_MARKER: &str = "\n\n[MCP result truncated before persistence.]";

/// What an MCP tool returned.
///
/// ```
/// # use dotcraft_client::*;
/// # async fn example(mcp: mcp::McpRuntime) -> Result<()> {
/// let output = mcp.call_tool("thread_1", "docs", "search", serde_json::json!({ "query": "threads" })).await?;
/// println!("{} in {} parts", output.text(), output.content().len());
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct McpToolOutput {
    content: Vec<McpContent>,
    raw: Box<McpServerToolCallResult>,
}

impl McpToolOutput {
    pub(super) fn new(raw: McpServerToolCallResult) -> Self {
        let content = match &raw.content {
            None => Vec::new(),
            Some(Value::Array(blocks)) => blocks.iter().map(McpContent::new).collect(),
            Some(other) => vec![McpContent::new(other)],
        };
        Self {
            content,
            raw: Box::new(raw),
        }
    }

    /// The blocks of content.
    pub fn content(&self) -> &[McpContent] {
        &self.content
    }

    /// The text blocks, joined with newlines.
    pub fn text(&self) -> String {
        let texts = self.content.iter().filter_map(|block| match block {
            McpContent::Text(text) => Some(&**text),
            _ => None,
        });
        texts.collect::<Vec<_>>().join("\n")
    }

    /// Returns true if the result was over the AppServer's limit of 2 MiB. The content is then one
    /// text block with the beginning of the result's JSON, and there is no structured content.
    pub fn is_truncated(&self) -> bool {
        matches!(&self.content[..], [McpContent::Text(text)] if text.ends_with(TRUNCATION_MARKER))
    }

    /// Returns the text of a failed result, or else its structured content, if it has either.
    pub(super) fn describe_failure(&self) -> Option<String> {
        let text = Some(self.text()).filter(|text| !text.trim().is_empty());
        text.or_else(|| self.raw.structured_content.as_ref().map(Value::to_string))
    }

    /// The structured content, as your type. Use an `Option` if the tool may give none.
    ///
    /// # Errors
    ///
    /// [`Decode`](crate::ErrorKind::Decode) if the structured content fails to deserialize, and
    /// [`TooLarge`](crate::ErrorKind::TooLarge) if the result [is truncated](Self::is_truncated).
    pub fn structured<T: DeserializeOwned>(&self) -> Result<T> {
        if self.is_truncated() {
            let message = "the AppServer truncated the tool's result, which is over 2 MiB";
            return Err(Error::received(ErrorKind::TooLarge, message));
        }
        let Some(content) = &self.raw.structured_content else {
            let missing =
                |_| Error::received(ErrorKind::Decode, "the tool returned no structured content");
            return T::deserialize(Value::Null).map_err(missing);
        };
        decode(McpServerToolCall::NAME, content.clone())
    }

    /// The result as it came, with `_meta` and the annotations of each block.
    pub fn raw(&self) -> &McpServerToolCallResult {
        &self.raw
    }
}

/// One block of a tool's output.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum McpContent {
    /// Text.
    Text(String),
    /// An image.
    Image(McpMedia),
    /// A sound.
    Audio(McpMedia),
    /// A resource with its contents.
    Resource(McpResource),
    /// A resource to read separately.
    ResourceLink(McpResourceLink),
    /// A block of another type or shape.
    Other(Value),
}

impl McpContent {
    fn new(block: &Value) -> Self {
        let known = match block["type"].as_str() {
            Some("text") => Deserialize::deserialize(&block["text"])
                .ok()
                .map(Self::Text),
            Some("image") => Deserialize::deserialize(block).ok().map(Self::Image),
            Some("audio") => Deserialize::deserialize(block).ok().map(Self::Audio),
            Some("resource") => Deserialize::deserialize(&block["resource"])
                .ok()
                .map(Self::Resource),
            Some("resource_link") => Deserialize::deserialize(block).ok().map(Self::ResourceLink),
            _ => None,
        };
        known.unwrap_or_else(|| Self::Other(block.clone()))
    }
}

/// An image or a sound.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct McpMedia {
    /// The bytes, in base64.
    pub data: String,
    /// Their media type.
    pub mime_type: String,
}

impl McpMedia {
    /// The decoded [`data`](Self::data).
    ///
    /// # Errors
    ///
    /// [`Decode`](crate::ErrorKind::Decode) if the data is not base64.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        decode_base64(&self.data)
    }
}

/// The contents of a resource: text or bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct McpResource {
    /// What the server calls it.
    pub uri: String,
    /// Its media type.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mime_type: Option<String>,
    /// Its text, unless it is binary.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// Its bytes in base64, if it is binary.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blob: Option<String>,
    /// Any other members.
    #[serde(flatten)]
    pub extra: Map<String, Value>,
}

impl McpResource {
    /// The decoded [`blob`](Self::blob), or else the text in UTF-8.
    ///
    /// # Errors
    ///
    /// [`Decode`](crate::ErrorKind::Decode) if the data is not base64.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        match &self.blob {
            Some(blob) => decode_base64(blob),
            None => Ok(self.text.clone().unwrap_or_default().into_bytes()),
        }
    }
}

/// A pointer to a resource.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct McpResourceLink {
    /// What to pass to [`read_resource`](crate::mcp::McpRuntime::read_resource).
    pub uri: String,
    /// Its name.
    pub name: Option<String>,
    /// What it holds.
    pub description: Option<String>,
    /// Its media type.
    pub mime_type: Option<String>,
}

fn decode_base64(data: &str) -> Result<Vec<u8>> {
    let invalid =
        |cause| Error::received(ErrorKind::Decode, "the data is not base64").with_source(cause);
    BASE64_STANDARD.decode(data).map_err(invalid)
}

pub(super) fn decode<T: DeserializeOwned>(method: &str, json: Value) -> Result<T> {
    serde_path_to_error::deserialize(json).map_err(|cause| Error::undecodable(method, cause))
}
