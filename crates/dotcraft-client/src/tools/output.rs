//! The result of a tool, in a form that the server always accepts.

use base64::{Engine, prelude::BASE64_STANDARD};
use dotcraft_wire::{DynamicToolCallResult, DynamicToolContentItem, ToolContentKind};
use schemars::{JsonSchema, generate::SchemaSettings};
use serde::Serialize;
use serde_json::{Value, json};

use super::{ToolError, error::replace_blank, schema::prepare_output};

/// The smallest limit of any release on a WebSocket message, minus space for the envelope.
const MAX_RESULT_BYTES: usize = (4 << 20) - 1024;

/// The result of a tool call. A `String`, a JSON value, [`Json`] and [`Typed`] convert to it.
///
/// ```
/// use dotcraft_client::ToolOutput;
///
/// # let png = [0_u8; 8];
/// let output = ToolOutput::text("Sales by month.").with_image("image/png", png);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ToolOutput {
    result: DynamicToolCallResult,
    /// Whether the structured content only repeats the text, so that nothing is lost without it.
    repeats_text: bool,
}

impl ToolOutput {
    /// Text for the model.
    pub fn text(text: impl Into<String>) -> Self {
        let text = replace_blank(text.into(), "(no output)");
        let item = DynamicToolContentItem::new(ToolContentKind::Text).with_text(text);
        Self::new(DynamicToolCallResult::new(true).with_content_items(vec![item]))
    }

    /// Adds data for other clients of the thread. The model does not see it.
    pub fn with_structured(mut self, content: Value) -> Self {
        self.result.structured_content = Some(content);
        self.repeats_text = false;
        self
    }

    /// Adds an image for the model, with a media type such as `image/png`. A code-mode script gets
    /// a result with images as content blocks, from DotCraft 0.24.0.
    pub fn with_image(self, media_type: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        self.with_item(image(media_type).with_data_base64(BASE64_STANDARD.encode(bytes)))
    }

    /// Adds an image that is at an `http` or `https` URL.
    pub fn with_image_url(self, media_type: impl Into<String>, url: impl Into<String>) -> Self {
        self.with_item(image(media_type).with_url(url))
    }

    fn new(result: DynamicToolCallResult) -> Self {
        Self {
            result,
            repeats_text: false,
        }
    }

    fn json(text: String, value: Value) -> Self {
        Self {
            repeats_text: true,
            ..Self::text(text).with_structured(value)
        }
    }

    fn with_item(mut self, item: DynamicToolContentItem) -> Self {
        self.result.content_items.get_or_insert_default().push(item);
        self
    }
}

fn image(media_type: impl Into<String>) -> DynamicToolContentItem {
    DynamicToolContentItem::new(ToolContentKind::Image).with_media_type(media_type)
}

impl From<String> for ToolOutput {
    fn from(text: String) -> Self {
        Self::text(text)
    }
}

impl From<&str> for ToolOutput {
    fn from(text: &str) -> Self {
        Self::text(text)
    }
}

impl From<()> for ToolOutput {
    fn from((): ()) -> Self {
        Self::text("")
    }
}

impl From<Value> for ToolOutput {
    fn from(value: Value) -> Self {
        Self::json(value.to_string(), value)
    }
}

/// Returns a value from a tool as JSON text for the model.
///
/// Other clients of the thread also get it as structured content, unless that copy would make the
/// result too large for a WebSocket. In code mode, from DotCraft 0.24.0, the model's script gets
/// the value instead of the text. [`Typed`] also tells the model its fields.
///
/// ```
/// use dotcraft_client::{Json, Tool};
///
/// let tool = Tool::new("primes", "Lists some primes.", |(), _| async { Ok(Json([2, 3, 5])) });
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Json<T>(pub T);

impl<T: Serialize> From<Json<T>> for ToolOutput {
    fn from(Json(value): Json<T>) -> Self {
        // The text is not made from the `Value`, which sorts fields and widens an `f32`.
        match (serde_json::to_string(&value), serde_json::to_value(&value)) {
            (Ok(text), Ok(value)) => Self::json(text, value),
            (Err(error), _) | (_, Err(error)) => Self::new(ToolError::from(error).into()),
        }
    }
}

/// Like [`Json`], and declares the schema of `T` as the tool's `outputSchema`.
///
/// In code mode, from DotCraft 0.24.0, the model then knows the fields of the result when it writes
/// its script.
///
/// ```
/// use dotcraft_client::{Tool, Typed};
///
/// #[derive(serde::Serialize, schemars::JsonSchema)]
/// struct Build {
///     passed: bool,
/// }
///
/// let tool = Tool::new("last_build", "Gets the last build.", async |(), _| Ok(Typed(Build { passed: true })));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Typed<T>(pub T);

impl<T: Serialize> From<Typed<T>> for ToolOutput {
    fn from(Typed(value): Typed<T>) -> Self {
        Json(value).into()
    }
}

impl From<ToolOutput> for DynamicToolCallResult {
    fn from(
        ToolOutput {
            mut result,
            repeats_text,
        }: ToolOutput,
    ) -> Self {
        if repeats_text && serde_json::to_vec(&result).is_ok_and(|it| it.len() > MAX_RESULT_BYTES) {
            result.structured_content = None;
        }
        result
    }
}

/// A type that a tool can return.
///
/// A type of your own needs a conversion to [`ToolOutput`], and an empty `impl` of this trait.
pub trait IntoToolOutput: Into<ToolOutput> {
    /// The JSON Schema of the structured content, or `None` if the result is text.
    fn output_schema() -> Option<Value> {
        None
    }
}

impl IntoToolOutput for ToolOutput {}
impl IntoToolOutput for String {}
impl IntoToolOutput for &str {}
impl IntoToolOutput for () {}

impl IntoToolOutput for Value {
    fn output_schema() -> Option<Value> {
        Some(json!({}))
    }
}

impl<T: Serialize> IntoToolOutput for Json<T> {
    fn output_schema() -> Option<Value> {
        Value::output_schema()
    }
}

impl<T: Serialize + JsonSchema> IntoToolOutput for Typed<T> {
    fn output_schema() -> Option<Value> {
        let generator = SchemaSettings::default().for_serialize().into_generator();
        Some(prepare_output(
            generator.into_root_schema_for::<T>().as_value(),
        ))
    }
}
