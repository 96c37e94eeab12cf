//! The ways to reach a server.

#[cfg(feature = "hub")]
use std::path::Path;

#[cfg(feature = "websocket")]
use dotcraft_transport::websocket;
use dotcraft_transport::{self as transport, BoxTransport, Lines, Transport};
use futures_util::{FutureExt, TryFutureExt, future::ready};
use tokio::io::{AsyncRead, AsyncWrite};

use crate::{Client, ClientBuilder, Error, Result};

impl ClientBuilder {
    /// Connects to the server of a workspace through the local Hub, starting either if need be.
    ///
    /// The server is shared with other applications and outlives the client.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example() -> Result<()> {
    /// let client = Client::builder("my-app").connect_local("path/to/workspace").await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`Hub`](crate::ErrorKind::Hub) if the Hub cannot be reached or started, or the workspace has
    /// no `.craft` directory. Otherwise as [`connect`](Self::connect).
    #[cfg(feature = "hub")]
    pub async fn connect_local(self, workspace: impl AsRef<Path>) -> Result<Client> {
        // Resolved once, so that a later change of directory cannot redirect a reconnection.
        let workspace = crate::hub::resolve_workspace(workspace.as_ref()).await;
        let workspace =
            std::path::PathBuf::from(workspace.map_err(|cause| {
                Error::invalid("the workspace path is invalid").with_source(cause)
            })?);
        let info = self.config.initialize.client_info.clone();
        let target =
            std::sync::Arc::new((self.hub.clone(), workspace, info, self.websocket_options()));
        self.dial(move || {
            let target = target.clone();
            async move {
                let (hub, workspace, info, options) = &*target;
                let endpoint = hub.ensure(workspace, &info.name, &info.version).await?;
                Ok(connect_managed(endpoint, options).await?)
            }
        })
        .await
    }

    /// Like [`connect_local`](Self::connect_local), for the workspace that DotCraft keeps for chats
    /// outside any project.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example() -> Result<()> {
    /// let client = Client::builder("my-app").connect_default_chat().await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// As [`connect_local`](Self::connect_local).
    #[cfg(feature = "hub")]
    pub async fn connect_default_chat(self) -> Result<Client> {
        let workspace = self.hub.default_chat_workspace().await?;
        self.connect_local(workspace).await
    }

    /// Connects to a `ws://` or `wss://` URL.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example() -> Result<()> {
    /// let client = Client::builder("my-app").connect("ws://127.0.0.1:9100").await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput) for a URL that cannot be used,
    /// [`Unauthorized`](crate::ErrorKind::Unauthorized) if the token is refused, and
    /// [`Connect`](crate::ErrorKind::Connect) if the server cannot be reached. The first connection
    /// is not retried.
    #[cfg(feature = "websocket")]
    pub async fn connect(self, url: impl AsRef<str>) -> Result<Client> {
        let endpoint = self.endpoint.build_endpoint(url.as_ref())?;
        let options = self.websocket_options();
        self.connect_with(move || {
            let (endpoint, options) = (endpoint.clone(), options.clone());
            async move { websocket::connect(&endpoint, &options).await }
        })
        .await
    }

    #[cfg(feature = "websocket")]
    fn websocket_options(&self) -> websocket::Options {
        let mut options = self.websocket.clone();
        if self.max_message != transport::DEFAULT_MAX_MESSAGE {
            options.max_message = self.max_message;
        }
        options
    }

    /// Speaks one message a line over a byte stream. [`tokio::io::join`] makes one of two halves.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example() -> Result<()> {
    /// let (ours, theirs) = tokio::io::duplex(1 << 16);
    /// let client = Client::builder("my-app").connect_io(ours).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If the handshake fails, or the transport ends before it is done.
    pub async fn connect_io(
        self,
        io: impl AsyncRead + AsyncWrite + Send + 'static,
    ) -> Result<Client> {
        let (reader, writer) = tokio::io::split(io);
        let lines = Lines::new(reader, writer).max_message(self.max_message);
        self.connect_transport(lines).await
    }

    /// Uses a transport that is already open, such as that of a fake server.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example() -> Result<()> {
    /// let fake = dotcraft_testkit::FakeServer::default();
    /// let client = Client::builder("my-app").connect_transport(fake.connect()).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If the handshake fails, or the transport ends before it is done.
    pub async fn connect_transport(self, transport: impl Transport) -> Result<Client> {
        let mut transport = Some(transport);
        self.reconnect(None)
            .dial(move || ready(transport.take().ok_or_else(Error::closed)))
            .await
    }

    /// Gets a transport from `open`, now and for each reconnection. To end the client, `open`
    /// returns [`PermanentlyUnavailable`](crate::transport::Error::PermanentlyUnavailable).
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example() -> Result<()> {
    /// let fake = dotcraft_testkit::FakeServer::default();
    /// let client = Client::builder("my-app").connect_with(fake.connector()).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If the first transport cannot be opened, or its handshake fails.
    pub async fn connect_with<F, T>(
        self,
        mut open: impl FnMut() -> F + Send + 'static,
    ) -> Result<Client>
    where
        F: Future<Output = Result<T, transport::Error>> + Send + 'static,
        T: Transport,
    {
        self.dial(move || open().err_into()).await
    }

    async fn dial<F, T>(mut self, mut open: impl FnMut() -> F + Send + 'static) -> Result<Client>
    where
        F: Future<Output = Result<T>> + Send + 'static,
        T: Transport,
    {
        if self.handlers.answers_elicitation() {
            self = self.mcp_elicitation();
        }
        #[cfg(feature = "record")]
        let recorder = self.recorder;
        let wrap = move |transport: T| -> BoxTransport {
            #[cfg(feature = "record")]
            if let Some(recorder) = &recorder {
                return Box::new(recorder.wrap(transport));
            }
            Box::new(transport)
        };
        let dialer = Box::new(move || open().map_ok(Clone::clone(&wrap)).boxed());
        Client::connect(self.config, self.handlers, dialer).await
    }
}

/// Connects to a server of the Hub. From 0.17.0, it offers thread composition on a second path,
/// which is otherwise the same. Earlier servers, and those that the Hub did not start, lack it.
#[cfg(feature = "hub")]
async fn connect_managed(
    endpoint: websocket::Endpoint,
    options: &websocket::Options,
) -> Result<websocket::WebSocket, transport::Error> {
    let composition_endpoint = endpoint.clone().with_path_segment("thread-composition");
    match websocket::connect(&composition_endpoint, options).await {
        Err(transport::Error::Rejected { .. }) => websocket::connect(&endpoint, options).await,
        outcome => outcome,
    }
}

#[cfg(feature = "hub")]
impl From<crate::hub::HubError> for Error {
    fn from(cause: crate::hub::HubError) -> Self {
        Self::not_sent(crate::ErrorKind::Hub, "cannot get a server from the Hub")
            .with_transient(!cause.is_permanent())
            .with_source(cause)
    }
}
