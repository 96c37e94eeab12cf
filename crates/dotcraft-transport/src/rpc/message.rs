use std::{borrow::Cow, fmt, sync::Arc};

use http::Extensions;
use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};

use super::Response;

/// What pairs a response with its request. Each side numbers its own requests.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Id {
    /// An integer, as this crate and DotCraft's servers send.
    Number(i64),
    /// A string.
    String(String),
}

impl Id {
    /// Works on the text, since an untagged enum breaks under `arbitrary_precision`.
    pub(crate) fn parse(json: &RawValue) -> Option<Self> {
        match json.get().parse() {
            Ok(number) => Some(Self::Number(number)),
            Err(_) => serde_json::from_str(json.get()).ok().map(Self::String),
        }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::String(string) => string.fmt(f),
        }
    }
}

/// The `error` member of a response.
///
/// ```
/// # use dotcraft_transport::ErrorObject;
/// assert_eq!(ErrorObject::method_not_found("acme/ping").code, -32601);
/// assert_eq!(ErrorObject::new(-32000, "Busy").to_string(), "Busy (code -32000)");
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{message} (code {code})")]
pub struct ErrorObject {
    /// The kind of failure.
    pub code: i64,
    /// A short description.
    #[serde(default)]
    pub message: String,
    /// Whatever else the other side has to say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data: Option<Value>,
}

impl ErrorObject {
    /// An error without data.
    pub fn new(code: i64, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            data: None,
        }
    }

    /// Code -32700: the message is not JSON.
    pub fn parse_error(cause: impl fmt::Display) -> Self {
        Self::new(-32700, format!("Parse error: {cause}"))
    }

    /// Code -32601: nothing handles this method.
    pub fn method_not_found(method: impl fmt::Display) -> Self {
        Self::new(-32601, format!("Method not found: {method}"))
    }

    /// Code -32602: the params are invalid for the method.
    pub fn invalid_params(cause: impl fmt::Display) -> Self {
        Self::new(-32602, format!("Invalid params: {cause}"))
    }

    /// Code -32603: the handler failed.
    pub fn internal(cause: impl fmt::Display) -> Self {
        Self::new(-32603, format!("Internal error: {cause}"))
    }
}

pub(super) type ResponseHook = Arc<dyn Fn(&Response) + Send + Sync>;

/// A request that is ready to send. It gets its id from the [`Peer`](super::Peer).
///
/// ```
/// # use dotcraft_transport::Request;
/// # use serde_json::json;
/// let request = Request::new("thread/read", &json!({ "threadId": "thread_1" }))?;
/// assert_eq!(request.method(), "thread/read");
/// assert_eq!(request.params().get(), r#"{"threadId":"thread_1"}"#);
/// # Ok::<_, serde_json::Error>(())
/// ```
#[derive(Clone)]
pub struct Request {
    method: Cow<'static, str>,
    params: Box<RawValue>,
    extensions: Extensions,
    pub(super) hook: Option<ResponseHook>,
}

impl Request {
    /// Serializes `params` for a call of `method`.
    ///
    /// # Errors
    ///
    /// If `params` cannot be written as JSON.
    pub fn new(
        method: impl Into<Cow<'static, str>>,
        params: &(impl Serialize + ?Sized),
    ) -> Result<Self, serde_json::Error> {
        Ok(Self {
            method: method.into(),
            params: serde_json::value::to_raw_value(params)?,
            extensions: Extensions::new(),
            hook: None,
        })
    }

    /// The method's name.
    pub fn method(&self) -> &str {
        &self.method
    }

    /// The params, as they will be sent.
    pub fn params(&self) -> &RawValue {
        &self.params
    }

    /// Replaces the params, and keeps the method, the extensions and the hooks. This is how a layer
    /// rewrites a request.
    ///
    /// ```
    /// # use dotcraft_transport::Request;
    /// # use serde_json::{Value, json};
    /// let request = Request::new("model/list", &json!({}))?;
    /// let mut params: Value = serde_json::from_str(request.params().get())?;
    /// params["providerId"] = json!("local");
    /// let request = request.with_params(&params)?;
    /// assert_eq!(request.params().get(), r#"{"providerId":"local"}"#);
    /// # Ok::<_, serde_json::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `params` fails to serialize.
    pub fn with_params(self, params: &(impl Serialize + ?Sized)) -> serde_json::Result<Self> {
        let params = serde_json::value::to_raw_value(params)?;
        Ok(Self { params, ..self })
    }

    /// Typed values that travel with the request and its clones, as in `http`. They are not sent.
    pub fn extensions(&self) -> &Extensions {
        &self.extensions
    }

    /// Mutable access to the [extensions](Self::extensions).
    pub fn extensions_mut(&mut self) -> &mut Extensions {
        &mut self.extensions
    }

    /// Runs `hook` when the response is read, before the next message is dispatched.
    ///
    /// This is how to apply a response in wire order with the notifications around it. The hook
    /// runs on the reader, so it must not block, and it runs even if the caller has dropped its
    /// future. Several hooks run in the order in which they were added.
    ///
    /// ```
    /// # use dotcraft_transport::Request;
    /// # use serde_json::json;
    /// let request = Request::new("model/list", &json!({}))?
    ///     .on_response(|response| println!("refused: {}", response.error().is_some()));
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn on_response(mut self, hook: impl Fn(&Response) + Send + Sync + 'static) -> Self {
        self.hook = Some(match self.hook.take() {
            None => Arc::new(hook),
            Some(earlier) => Arc::new(move |response| {
                earlier(response);
                hook(response);
            }),
        });
        self
    }
}

impl fmt::Debug for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Request")
            .field("method", &self.method)
            .finish_non_exhaustive()
    }
}
