//! One message a text frame, over TCP or TLS.

mod endpoint;
mod frame_header;
mod handshake;
mod keepalive;
mod size_filter;
mod socket;
#[cfg(feature = "tls")]
mod tls;

use std::{io, sync::Arc, time::Duration};

use tokio::{net::TcpStream, time::timeout};
#[cfg(feature = "tls")]
pub use tokio_rustls::rustls;

use self::socket::{Role, Socket, buffered};
pub use self::{
    endpoint::Endpoint,
    handshake::{Admission, UpgradeRequest},
    socket::WebSocket,
};
use crate::{DEFAULT_MAX_MESSAGE, Error};

/// The largest message that an AppServer accepts over a WebSocket: 16 MiB. Before 0.13.0 it is 4 MiB;
/// see [`Peer::lower_max_outgoing`](crate::Peer::lower_max_outgoing).
pub const SERVER_MAX_MESSAGE: usize = 16 << 20;

/// The limits of a WebSocket. Start from the default and change its fields.
///
/// ```
/// # use std::time::Duration;
/// # use dotcraft_transport::websocket::Options;
/// let mut options = Options::default();
/// options.connect_timeout = Duration::from_secs(5);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The longest incoming message, in bytes. Default: [`DEFAULT_MAX_MESSAGE`].
    pub max_message: usize,
    /// The time allowed for connecting and the handshakes. Default: 30 seconds.
    pub connect_timeout: Duration,
    /// How long the other side may be silent before it is pinged. Default: 30 seconds.
    /// [`Duration::MAX`] turns pings off.
    pub ping_interval: Duration,
    /// How long it may stay silent after a ping. Default: 10 seconds.
    pub pong_timeout: Duration,
    /// The TLS settings for `wss://`. By default, the platform verifies certificates.
    #[cfg(feature = "tls")]
    pub tls: Option<Arc<rustls::ClientConfig>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            max_message: DEFAULT_MAX_MESSAGE,
            connect_timeout: Duration::from_secs(30),
            ping_interval: Duration::from_secs(30),
            pong_timeout: Duration::from_secs(10),
            #[cfg(feature = "tls")]
            tls: None,
        }
    }
}

/// Connects to an AppServer. No proxy is used and no redirect is followed.
///
/// ```
/// # use dotcraft_transport::{Handler, Peer, websocket};
/// # use dotcraft_transport::websocket::{Endpoint, Options};
/// # async fn example(handler: impl Handler) -> Result<(), Box<dyn std::error::Error>> {
/// let endpoint = Endpoint::parse("ws://127.0.0.1:9100")?;
/// let socket = websocket::connect(&endpoint, &Options::default()).await?;
/// let peer = Peer::spawn(socket, handler);
/// # Ok(()) }
/// ```
///
/// # Errors
///
/// [`Error::Unauthorized`] if the server refuses the token, [`Error::Rejected`] for another HTTP
/// status, [`Error::Connect`] if it cannot be reached in time, and [`Error::InvalidUrl`] for
/// `wss://` without the `tls` feature.
pub async fn connect(endpoint: &Endpoint, options: &Options) -> Result<WebSocket, Error> {
    if endpoint.is_secure() && !cfg!(feature = "tls") {
        return Err(Error::InvalidUrl {
            reason: "wss:// needs the `tls` feature",
        });
    }
    let attempt = within(options.connect_timeout, async {
        let mut socket = dial(endpoint, options).await?;
        let status = handshake::request(&mut socket, endpoint).await?;
        Ok((socket, status))
    });
    match attempt.await {
        Ok((socket, 101)) => Ok(WebSocket::new(socket, Role::Client, options)),
        // The server refuses a token with 401 only. A 403 is a proxy's, and may pass.
        Ok((_, 401)) => Err(Error::Unauthorized),
        Ok((_, status)) => Err(Error::Rejected {
            endpoint: endpoint.to_string(),
            status,
        }),
        Err(error) => Err(Error::Connect {
            endpoint: endpoint.to_string(),
            source: Arc::new(error),
        }),
    }
}

/// Serves the HTTP request that opens `stream`.
///
/// `gate` decides on the response. The
/// result is `None` if that was a plain HTTP response. On the socket, a message
/// over [`Options::max_message`] closes the connection with code 1009.
///
/// ```
/// # use dotcraft_transport::{Handler, Peer, websocket};
/// # use dotcraft_transport::websocket::{Admission, Options, UpgradeRequest};
/// # async fn example(handler: impl Handler) -> Result<(), Box<dyn std::error::Error>> {
/// let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
/// let (stream, _) = listener.accept().await?;
/// let gate = |request: UpgradeRequest<'_>| match request.target {
///     "/ws" => Admission::Upgrade,
///     _ => Admission::Respond { status: 404, body: String::new() },
/// };
/// if let Some(socket) = websocket::accept(stream, gate, &Options::default()).await? {
///     Peer::spawn(socket, handler).closed().await;
/// }
/// # Ok(()) }
/// ```
///
/// # Errors
///
/// If no valid request arrives within [`Options::connect_timeout`].
pub async fn accept(
    stream: TcpStream,
    gate: impl FnOnce(UpgradeRequest<'_>) -> Admission,
    options: &Options,
) -> Result<Option<WebSocket>, Error> {
    stream.set_nodelay(true)?;
    let mut socket = buffered(stream);
    let answer = handshake::answer(&mut socket, gate);
    let upgraded = within(options.connect_timeout, answer).await?;
    Ok(upgraded.then(|| WebSocket::new(socket, Role::Server, options)))
}

#[cfg_attr(not(feature = "tls"), expect(unused_variables))]
async fn dial(endpoint: &Endpoint, options: &Options) -> io::Result<Socket> {
    let stream = TcpStream::connect((endpoint.host(), endpoint.port())).await?;
    stream.set_nodelay(true)?;
    #[cfg(feature = "tls")]
    if endpoint.is_secure() {
        let stream = tls::connect(stream, endpoint.host(), options.tls.clone()).await?;
        return Ok(buffered(stream));
    }
    Ok(buffered(stream))
}

async fn within<T>(limit: Duration, work: impl Future<Output = io::Result<T>>) -> io::Result<T> {
    timeout(limit, work).await.map_err(|_| {
        let cause = format!("no handshake within {limit:?}");
        io::Error::new(io::ErrorKind::TimedOut, cause)
    })?
}
