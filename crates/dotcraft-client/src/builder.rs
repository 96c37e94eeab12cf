//! The options of a client.

use std::{fmt, sync::Arc, time::Duration};

#[cfg(feature = "record")]
use dotcraft_transport::record::Recorder;
use dotcraft_transport::{DEFAULT_MAX_MESSAGE, Request, Response};
use dotcraft_wire::{ClientCapabilities, ClientInfo, InitializeParams};
use tower::{BoxError, Layer, Service, ServiceExt};

#[cfg(feature = "websocket")]
use crate::endpoint_options::{EndpointOptions, Token};
use crate::{
    Backoff, Handlers, RequestService, callbacks::handler_methods, connection::Config,
    timeout::TimeoutPolicy,
};

/// Configures a [`Client`](crate::Client). One of the `connect` or `spawn` methods finishes it.
///
/// ```
/// # use dotcraft_client::*;
/// # async fn example() -> Result<()> {
/// let builder = Client::builder("my-app")
///     .version("1.4.0")
///     .title("My App")
///     .timeout(std::time::Duration::from_secs(10))
///     .max_in_flight(16)
///     .max_waiting_calls(100)
///     .max_backlog(64 << 20)
///     .max_message(32 << 20)
///     .rebind(false)
///     .reconnect(None)
///     .mcp_elicitation();
/// # Ok(()) }
/// ```
#[must_use]
pub struct ClientBuilder {
    pub(crate) config: Config,
    pub(crate) handlers: Handlers,
    pub(crate) max_message: usize,
    #[cfg(feature = "record")]
    pub(crate) recorder: Option<Recorder>,
    #[cfg(feature = "websocket")]
    pub(crate) endpoint: EndpointOptions,
    #[cfg(feature = "websocket")]
    pub(crate) websocket: dotcraft_transport::websocket::Options,
    #[cfg(feature = "hub")]
    pub(crate) hub: crate::hub::Hub,
}

impl ClientBuilder {
    pub(crate) fn new(name: String) -> Self {
        // Prompts are declared even without handlers: before 0.8.1, the server refuses one for
        // everyone as soon as any listener lacks the capability.
        let capabilities = ClientCapabilities::default()
            .with_approval_support(true)
            .with_request_user_input_support(true)
            .with_command_execution_streaming(true);
        let info = ClientInfo::builder()
            .name(name)
            .version(env!("CARGO_PKG_VERSION"))
            .build();
        Self {
            config: Config {
                initialize: InitializeParams::new(info).with_capabilities(capabilities),
                reconnect: Some(Backoff::default()),
                rebind: true,
                timeout_policy: TimeoutPolicy::default(),
                max_in_flight: None,
                max_waiting: 1024,
                max_backlog: 256 << 20,
                layers: Vec::new(),
            },
            handlers: Handlers::new(),
            max_message: DEFAULT_MAX_MESSAGE,
            #[cfg(feature = "record")]
            recorder: None,
            #[cfg(feature = "websocket")]
            endpoint: EndpointOptions::default(),
            #[cfg(feature = "websocket")]
            websocket: Default::default(),
            #[cfg(feature = "hub")]
            hub: Default::default(),
        }
    }

    /// The application's version. By default, that of this crate.
    pub fn version(mut self, version: impl Into<String>) -> Self {
        self.config.initialize.client_info.version = version.into();
        self
    }

    /// The application's name as shown to people.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.config.initialize.client_info.title = Some(title.into());
        self
    }

    /// Edits the capabilities that the client declares, to opt out of some notifications for example.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example() -> Result<()> {
    /// let builder = Client::builder("my-app").capabilities(|it| it.streaming_support = Some(false));
    /// # Ok(()) }
    /// ```
    pub fn capabilities(mut self, edit: impl FnOnce(&mut ClientCapabilities)) -> Self {
        edit(self.config.initialize.capabilities.get_or_insert_default());
        self
    }

    /// Declares that the client answers MCP elicitations, for handlers that are added after
    /// connecting. A handler on this builder declares it too.
    pub fn mcp_elicitation(self) -> Self {
        self.capabilities(|capabilities| capabilities.mcp_elicitation = Some(true))
    }

    handler_methods!(handlers);

    /// The delays between attempts to reconnect, or `None` to end the client with its connection.
    ///
    /// A spawned server and a single transport never reconnect.
    pub fn reconnect(mut self, backoff: impl Into<Option<Backoff>>) -> Self {
        self.config.reconnect = backoff.into();
        self
    }

    /// Whether threads bind their tools and additional context again after reconnecting, which
    /// replaces those that another client has bound. On by default.
    pub fn rebind(mut self, rebind: bool) -> Self {
        self.config.rebind = rebind;
        self
    }

    /// The timeout of ordinary calls. Methods known to be slow keep their longer timeouts;
    /// [`Client::with_timeout`](crate::Client::with_timeout) overrides those too.
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.config.timeout_policy = TimeoutPolicy::ByMethod(limit);
        self
    }

    /// How many calls may be at the server at once. Further calls are queued.
    pub fn max_in_flight(mut self, calls: u16) -> Self {
        self.config.max_in_flight = Some(calls.max(1));
        self
    }

    /// How many calls may wait for a reconnection. More fail at once.
    pub fn max_waiting_calls(mut self, calls: u16) -> Self {
        self.config.max_waiting = calls;
        self
    }

    /// How many bytes of memory a stream holds for a slow consumer before it ends with
    /// [`ErrorKind::Lagged`](crate::ErrorKind::Lagged). All streams together may hold three times that.
    pub fn max_backlog(mut self, bytes: usize) -> Self {
        self.config.max_backlog = bytes;
        self
    }

    /// The size of the largest message to accept. A transport that the application makes has its
    /// own limit.
    pub fn max_message(mut self, bytes: usize) -> Self {
        self.max_message = bytes;
        self
    }

    /// Wraps every request in a `tower` layer. The first layer added is the outermost, and each
    /// is applied anew to each connection.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example() -> Result<()> {
    /// let log = tower::util::MapRequestLayer::new(|request: transport::Request| {
    ///     println!("-> {}", request.method());
    ///     request
    /// });
    /// let builder = Client::builder("my-app").layer(log);
    /// # Ok(()) }
    /// ```
    pub fn layer<L>(mut self, layer: L) -> Self
    where
        L: Layer<RequestService> + Send + Sync + 'static,
        L::Service: Service<Request, Response = Response> + Clone + Send + Sync + 'static,
        <L::Service as Service<Request>>::Error: Into<BoxError>,
        <L::Service as Service<Request>>::Future: Send + 'static,
    {
        let wrap = move |inner| RequestService::new(layer.layer(inner).map_err(Into::into));
        self.config.layers.push(Arc::new(wrap));
        self
    }

    /// Records every connection, without the secrets that the contract knows of.
    #[cfg(feature = "record")]
    pub fn record(mut self, recorder: Recorder) -> Self {
        use dotcraft_wire::{MethodInfo, SECRET_FIELDS};

        let redact = |recorder: Recorder, method: &MethodInfo| {
            recorder.redact_in(method.name, method.secrets)
        };
        self.recorder = Some(
            MethodInfo::ALL
                .iter()
                .fold(recorder.redact(SECRET_FIELDS), redact),
        );
        self
    }

    /// The token for [`connect`](Self::connect), in place of any in the URL.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example() -> Result<()> {
    /// let client = Client::builder("my-app").token("s3cret").connect("ws://127.0.0.1:9100").await?;
    /// # Ok(()) }
    /// ```
    #[cfg(feature = "websocket")]
    pub fn token(mut self, token: impl Into<String>) -> Self {
        self.endpoint.token = Some(Token::Query(token.into()));
        self
    }

    /// Like [`token`](Self::token), but sent in an `Authorization: Bearer` header, which keeps it
    /// out of the URL and of a proxy's access log. DotCraft accepts that from 0.21.0.
    #[cfg(feature = "websocket")]
    pub fn bearer_token(mut self, token: impl Into<String>) -> Self {
        self.endpoint.token = Some(Token::Bearer(token.into()));
        self
    }

    /// Adds a header to each WebSocket upgrade request of [`connect`](Self::connect), which fails
    /// with [`InvalidInput`](crate::ErrorKind::InvalidInput) if it is invalid or reserved.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// let builder = Client::builder("my-app").header("X-Tenant", "acme");
    /// ```
    #[cfg(feature = "websocket")]
    pub fn header(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.endpoint.headers.push((name.into(), value.into()));
        self
    }

    /// Makes [`connect`](Self::connect) use its URL's path as it is, without appending `/ws`.
    #[cfg(feature = "websocket")]
    pub fn exact_url(mut self) -> Self {
        self.endpoint.is_exact = true;
        self
    }

    /// Edits the WebSocket options: pings, the time to connect, and the TLS configuration.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example() -> Result<()> {
    /// let builder = Client::builder("my-app").websocket(|options| options.max_message = 32 << 20);
    /// # Ok(()) }
    /// ```
    #[cfg(feature = "websocket")]
    pub fn websocket(
        mut self,
        edit: impl FnOnce(&mut dotcraft_transport::websocket::Options),
    ) -> Self {
        edit(&mut self.websocket);
        self
    }

    /// The Hub to ask, in place of the current user's.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example() -> Result<()> {
    /// let builder = Client::builder("my-app").hub(hub::Hub::new().executable("/opt/dotcraft/dotcraft"));
    /// # Ok(()) }
    /// ```
    #[cfg(feature = "hub")]
    pub fn hub(mut self, hub: crate::hub::Hub) -> Self {
        self.hub = hub;
        self
    }
}

impl fmt::Debug for ClientBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ClientBuilder")
            .field("initialize", &self.config.initialize)
            .field("handlers", &self.handlers)
            .finish_non_exhaustive()
    }
}
