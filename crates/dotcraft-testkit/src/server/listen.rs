//! Serving WebSocket connections.

use std::{fmt, io, net::SocketAddr, sync::Arc, time::Duration};

use dotcraft_transport::websocket::{self, Admission, Options, UpgradeRequest, WebSocket};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use tokio::{
    net::{TcpListener, TcpStream, ToSocketAddrs},
    task::{JoinHandle, JoinSet},
};

use super::FakeServer;
use crate::{Release, link::Link, state::Shared};

impl FakeServer {
    /// Listens for WebSocket connections on a free loopback port, and returns the URL.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # #[tokio::main(flavor = "current_thread")]
    /// # async fn main() -> Result<(), Box<dyn std::error::Error>> {
    /// let fake = FakeServer::default();
    /// assert!(fake.listen().await?.starts_with("ws://127.0.0.1:"));
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If no port is free.
    pub async fn listen(&self) -> io::Result<String> {
        Ok(self.listen_on("127.0.0.1:0", None).await?.url())
    }

    /// Listens for WebSocket connections on `address`. With a token, a connection that lacks it
    /// gets HTTP 401. Like the real server, it needs a token on an address other than loopback.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # #[tokio::main(flavor = "current_thread")]
    /// # async fn main() -> Result<(), Box<dyn std::error::Error>> {
    /// let fake = FakeServer::default();
    /// let listener = fake.listen_on("127.0.0.1:0", Some("s3cret")).await?;
    /// assert_eq!(listener.url(), format!("ws://{}/ws", listener.address()));
    /// assert!(listener.url_with_token().ends_with("?token=s3cret"));
    /// listener.stop().await;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`io::ErrorKind::InvalidInput`] if a token is needed and there is none, or the error of
    /// resolving or binding the address.
    pub async fn listen_on(
        &self,
        address: impl ToSocketAddrs,
        token: Option<&str>,
    ) -> io::Result<Listener> {
        self.bind_listener(address, token, false).await
    }

    /// A server that a Hub manages also has the path `/ws/thread-composition`, from 0.23.0.
    pub(crate) async fn bind_listener(
        &self,
        address: impl ToSocketAddrs,
        token: Option<&str>,
        is_managed: bool,
    ) -> io::Result<Listener> {
        let token = token
            .filter(|token| !token.is_empty())
            .map(Arc::<str>::from);
        let socket = bind_socket(address, token.is_some()).await?;
        let address = socket.local_addr()?;
        let (shared, expected) = (self.shared.clone(), token.clone());
        let task = tokio::spawn(accept_loop(socket, move |stream| {
            serve(shared.clone(), stream, expected.clone(), is_managed)
        }));
        Ok(Listener {
            address,
            token,
            task,
        })
    }
}

/// A port on which a [`FakeServer`] listens, from [`listen_on`](FakeServer::listen_on).
///
/// Dropping this value leaves the port open.
pub struct Listener {
    address: SocketAddr,
    token: Option<Arc<str>>,
    task: JoinHandle<()>,
}

impl Listener {
    /// The address, with the port that was chosen.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// `ws://HOST:PORT/ws`, without the token.
    pub fn url(&self) -> String {
        format!("ws://{}/ws", self.address)
    }

    /// The URL with the token, if there is one, in its query.
    pub fn url_with_token(&self) -> String {
        match &self.token {
            Some(token) => {
                format!(
                    "{}?token={}",
                    self.url(),
                    utf8_percent_encode(token, NON_ALPHANUMERIC)
                )
            }
            None => self.url(),
        }
    }

    /// Frees the port, and cuts the connections that came through it.
    pub async fn stop(self) {
        self.abort();
        let _cancelled = self.task.await;
    }

    pub(crate) fn abort(&self) {
        self.task.abort();
    }
}

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Listener").field(&self.address).finish()
    }
}

/// Serves each connection in a task that ends with this future.
pub(crate) async fn accept_loop<F>(socket: TcpListener, serve: impl Fn(TcpStream) -> F)
where
    F: Future<Output = ()> + Send + 'static,
{
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            Some(_ended) = connections.join_next() => {}
            accepted = socket.accept() => match accepted {
                Ok((stream, _)) => drop(connections.spawn(serve(stream))),
                // Usually a lack of file descriptors, which the end of a connection relieves.
                Err(_) => drop(connections.join_next().await),
            },
        }
    }
}

async fn serve(shared: Arc<Shared>, stream: TcpStream, token: Option<Arc<str>>, is_managed: bool) {
    if !shared.update(|server_state| server_state.connection_filter.try_accept()) {
        return;
    }
    let release = shared.read(|server_state| server_state.release);
    let upgraded = upgrade_stream(stream, token.as_deref(), release, is_managed).await;
    if let Some((socket, allows_composition)) = upgraded {
        let _ = Link::open(shared, socket, allows_composition).await;
    }
}

/// Answers an HTTP request as `release` does. If the request opened a WebSocket, returns that and
/// whether its path allows composition.
pub(crate) async fn upgrade_stream(
    stream: TcpStream,
    token: Option<&str>,
    release: Release,
    is_managed: bool,
) -> Option<(WebSocket, bool)> {
    let rules = release.rules();
    let mut options = Options::default();
    options.max_message = rules.max_websocket_message;
    options.ping_interval = Duration::MAX;
    let mut allows_composition = false;
    let gate = |request: UpgradeRequest<'_>| {
        let (path, query) = request
            .target
            .split_once('?')
            .unwrap_or((request.target, ""));
        allows_composition = is_managed && rules.composition && path == "/ws/thread-composition";
        let route = if allows_composition { "/ws" } else { path };
        let is_authorized =
            token.is_none_or(|it| has_token(request, query, it, rules.bearer_token));
        admit(route, request.is_upgrade, is_authorized)
    };
    let socket = websocket::accept(stream, gate, &options).await.ok()??;
    Some((socket, allows_composition))
}

/// Binds `address`, which needs a token unless it is on loopback.
pub(crate) async fn bind_socket(
    address: impl ToSocketAddrs,
    has_token: bool,
) -> io::Result<TcpListener> {
    let addresses: Vec<_> = tokio::net::lookup_host(address).await?.collect();
    if !has_token && addresses.iter().any(|address| !address.ip().is_loopback()) {
        let cause = "an address other than loopback needs a token";
        return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
    }
    TcpListener::bind(addresses.as_slice()).await
}

fn has_token(request: UpgradeRequest<'_>, query: &str, token: &str, accepts_bearer: bool) -> bool {
    let in_query = form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == "token");
    let in_header = (request.authorization.and_then(|it| it.split_once(' ')))
        .filter(|(scheme, _)| accepts_bearer && scheme.eq_ignore_ascii_case("bearer"));
    let offered = (in_query.as_ref().map(|(_, value)| &**value))
        .filter(|value| !value.is_empty())
        .or(in_header.map(|(_, value)| value.trim()));
    offered == Some(token)
}

fn admit(route: &str, is_upgrade: bool, is_authorized: bool) -> Admission {
    let (status, body) = match route {
        "/healthz" | "/readyz" => (200, r#"{"status":"ok"}"#),
        "/ws" if !is_authorized => (401, ""),
        "/ws" if !is_upgrade => (400, ""),
        "/ws" => return Admission::Upgrade,
        _ => (404, ""),
    };
    Admission::Respond {
        status,
        body: body.to_owned(),
    }
}
