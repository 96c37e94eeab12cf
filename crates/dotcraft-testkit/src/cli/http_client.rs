//! The HTTP requests of `dotcraft-fake`, which go to loopback addresses only.

use std::{error::Error, net::SocketAddr};

use http_body_util::{BodyExt, Full};
use hyper::{
    Request, StatusCode,
    body::{Bytes, Incoming},
    client::conn::http1,
};
use hyper_util::rt::TokioIo;
use serde_json::Value;
use tokio::{net::TcpStream, task::JoinSet};

pub(super) type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

/// Returns the address of `http://ADDRESS{path}`, if it is a loopback address.
pub(super) fn parse_loopback_url(url: &str, path: &str) -> Option<SocketAddr> {
    let address: SocketAddr = url
        .strip_prefix("http://")?
        .strip_suffix(path)?
        .parse()
        .ok()?;
    address.ip().is_loopback().then_some(address)
}

/// A response whose body is JSON, or server-sent events of JSON.
pub(super) struct JsonResponse {
    pub(super) status: StatusCode,
    body: Incoming,
    buffer: Vec<u8>,
}

/// Posts `body` on a new connection, which lasts as long as its task in `connections`.
pub(super) async fn post_json(
    address: SocketAddr,
    path: &str,
    body: &Value,
    connections: &mut JoinSet<hyper::Result<()>>,
) -> Result<JsonResponse> {
    let request = Request::post(path)
        .header("host", address.to_string())
        .header("content-type", "application/json")
        .header("accept", "application/json, text/event-stream")
        .body(Full::new(Bytes::from(body.to_string())))?;
    let (mut sender, connection) =
        http1::handshake(TokioIo::new(TcpStream::connect(address).await?)).await?;
    connections.spawn(connection);
    let (head, body) = sender.send_request(request).await?.into_parts();
    Ok(JsonResponse {
        status: head.status,
        body,
        buffer: Vec::new(),
    })
}

impl JsonResponse {
    /// Returns the next line that is a JSON object, with or without the prefix `data:`.
    pub(super) async fn read_object(&mut self) -> Result<Option<Value>> {
        let mut searched_length = 0;
        loop {
            let line_length = self.buffer[searched_length..]
                .iter()
                .position(|byte| *byte == b'\n');
            let length = match line_length {
                Some(length) => searched_length + length + 1,
                None => match self.body.frame().await {
                    Some(frame) => {
                        searched_length = self.buffer.len();
                        self.buffer
                            .extend_from_slice(&frame?.into_data().unwrap_or_default());
                        continue;
                    }
                    None if self.buffer.is_empty() => return Ok(None),
                    None => self.buffer.len(),
                },
            };
            let line = Vec::from_iter(self.buffer.drain(..length));
            searched_length = 0;
            if let Ok(object @ Value::Object(_)) =
                serde_json::from_slice(line.strip_prefix(b"data:").unwrap_or(&line))
            {
                return Ok(Some(object));
            }
        }
    }
}
