//! The HTTP exchange that opens a WebSocket.
//!
//! The one in `tokio-websockets` cannot refuse or answer a request, reads a head of any length,
//! takes 25 response headers at most, and panics on an overlong `Sec-WebSocket-Accept`.

use std::{fmt, io};

use base64::prelude::{BASE64_STANDARD, Engine};
use http::StatusCode;
use httparse::{EMPTY_HEADER, Header};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt};

use super::{Endpoint, socket::Socket};

const MAX_HEAD: u64 = 64 << 10;
const MAX_HEADERS: usize = 128;
const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket";

/// How [`accept`](super::accept) answers a request.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Admission {
    /// Open the WebSocket. A request that did not ask for one gets HTTP 400.
    Upgrade,
    /// Send a plain response and close.
    Respond {
        /// The HTTP status.
        status: u16,
        /// JSON, or nothing.
        body: String,
    },
}

/// The HTTP request that [`accept`](super::accept) has read. `Debug` omits its tokens.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct UpgradeRequest<'a> {
    /// The path and query.
    pub target: &'a str,
    /// Whether it asks for a WebSocket.
    pub is_upgrade: bool,
    /// The value of its `Authorization` header.
    pub authorization: Option<&'a str>,
}

impl fmt::Debug for UpgradeRequest<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("UpgradeRequest")
            .field("is_upgrade", &self.is_upgrade)
            .finish_non_exhaustive()
    }
}

/// Requests the upgrade and returns the status of the response.
pub(super) async fn request(socket: &mut Socket, endpoint: &Endpoint) -> io::Result<u16> {
    let key = BASE64_STANDARD.encode(fastrand::u128(..).to_ne_bytes());
    let mut request = format!(
        "GET {} HTTP/1.1\r\nHost: {}\r\n{UPGRADE}\r\n\
         Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {key}\r\n",
        endpoint.request_target(),
        endpoint.authority(),
    );
    for (name, value) in endpoint.headers() {
        request += &format!("{name}: {}\r\n", String::from_utf8_lossy(value.as_bytes()));
    }
    send(socket, &(request + "\r\n")).await?;

    let head = read_head(socket).await?;
    let mut headers = [EMPTY_HEADER; MAX_HEADERS];
    let mut response = httparse::Response::new(&mut headers);
    response.parse(&head).map_err(not_http)?;
    let status = response.code.unwrap_or_default();
    let proof = header(response.headers, "Sec-WebSocket-Accept");
    if status == 101 && proof != Some(compute_accept_key(key.as_bytes()).as_bytes()) {
        return Err(invalid("the response has a wrong Sec-WebSocket-Accept"));
    }
    Ok(status)
}

/// Answers a request as `gate` decides, and returns whether the WebSocket is open.
pub(super) async fn answer(
    socket: &mut Socket,
    gate: impl FnOnce(UpgradeRequest<'_>) -> Admission,
) -> io::Result<bool> {
    let head = read_head(socket).await?;
    let mut headers = [EMPTY_HEADER; MAX_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    request.parse(&head).map_err(not_http)?;
    let key = header(request.headers, "Upgrade")
        .filter(|protocol| protocol.eq_ignore_ascii_case(b"websocket"))
        .and(header(request.headers, "Sec-WebSocket-Key"));

    let authorization = header(request.headers, "Authorization");
    let admission = gate(UpgradeRequest {
        target: request.path.unwrap_or("/"),
        is_upgrade: key.is_some(),
        authorization: authorization.and_then(|it| str::from_utf8(it).ok()),
    });
    let (status, body) = match (admission, key) {
        (Admission::Upgrade, Some(key)) => {
            let response = format!(
                "HTTP/1.1 101 Switching Protocols\r\n{UPGRADE}\r\nSec-WebSocket-Accept: {}\r\n\r\n",
                compute_accept_key(key),
            );
            return send(socket, &response).await.map(|()| true);
        }
        (Admission::Upgrade, None) => (400, String::new()),
        (Admission::Respond { status, body }, _) => (status, body),
    };
    let response = format!(
        "HTTP/1.1 {}\r\nConnection: close\r\nContent-Type: application/json\r\n\
         Content-Length: {}\r\n\r\n{body}",
        StatusCode::from_u16(status).map_err(io::Error::other)?,
        body.len(),
    );
    send(socket, &response).await?;
    socket.shutdown().await.map(|()| false)
}

async fn send(socket: &mut Socket, text: &str) -> io::Result<()> {
    socket.write_all(text.as_bytes()).await?;
    socket.flush().await
}

/// Reads up to the blank line and no further, since frames may follow at once.
async fn read_head(socket: &mut Socket) -> io::Result<Vec<u8>> {
    let mut socket = socket.take(MAX_HEAD);
    let mut head = Vec::new();
    while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
        if socket.read_until(b'\n', &mut head).await? == 0 {
            return Err(match socket.limit() {
                0 => invalid(format!("the HTTP head is over {MAX_HEAD} bytes")),
                _ => io::Error::new(
                    io::ErrorKind::UnexpectedEof,
                    "the connection closed during the WebSocket handshake",
                ),
            });
        }
    }
    Ok(head)
}

fn header<'a>(headers: &[Header<'a>], name: &str) -> Option<&'a [u8]> {
    let named = |header: &&Header<'_>| header.name.eq_ignore_ascii_case(name);
    headers.iter().find(named).map(|header| header.value)
}

/// The `Sec-WebSocket-Accept` value for `key`, by RFC 6455, section 4.2.2.
fn compute_accept_key(key: &[u8]) -> String {
    let mut hash = sha1_smol::Sha1::from(key);
    hash.update(b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11");
    BASE64_STANDARD.encode(hash.digest().bytes())
}

fn not_http(error: httparse::Error) -> io::Error {
    invalid(format!("the other side does not speak HTTP: {error}"))
}

fn invalid(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.into())
}
