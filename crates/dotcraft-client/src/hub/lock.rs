//! The file in which the running Hub says where it listens. Only the Hub may write or remove it.

use std::{
    io::{self, SeekFrom},
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    path::Path,
};

use hyper::{Uri, header::HeaderValue};
use process_alive::State;
use serde::Deserialize;
use tokio::{
    fs::File,
    io::{AsyncReadExt, AsyncSeekExt},
};

use super::api::Api;

const MAX_LOCK: u64 = 64 << 10;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Lock {
    pid: u32,
    api_base_url: String,
    pub(super) token: String,
}

impl Lock {
    /// `None` if the file is missing, partly written or unparsable.
    pub(super) async fn read(path: &Path) -> Option<Self> {
        let json = read_tail(path, 0, MAX_LOCK).await.ok()?;
        let json = json.trim_prefix("\u{feff}".as_bytes());
        let lock: Self = serde_json::from_slice(json).ok()?;
        (!lock.api_base_url.is_empty() && !lock.token.is_empty()).then_some(lock)
    }

    pub(super) fn has_live_owner(&self) -> bool {
        // To `kill`, zero and what is negative as an `i32` mean groups of processes.
        i32::try_from(self.pid).is_ok_and(|pid| pid > 0)
            && match process_alive::state(self.pid.into()) {
                State::Alive => true,
                State::Dead => false,
                // On Unix, another user's process. On Windows, one that no longer exists.
                State::Unknown => cfg!(unix),
            }
    }

    /// Returns a client for the owner's API, if its address is loopback.
    pub(super) fn api(&self) -> Result<Api, &'static str> {
        const NOT_LOOPBACK: &str = "`apiBaseUrl` is not of the form http://LOOPBACK:PORT";

        let url: Uri = self.api_base_url.parse().map_err(|_| NOT_LOOPBACK)?;
        let is_bare = url.scheme_str() == Some("http")
            && url.path() == "/"
            && !self.api_base_url.contains(['?', '#', '@']);
        let (true, Some(host), Some(port)) = (is_bare, url.host(), url.port_u16()) else {
            return Err(NOT_LOOPBACK);
        };
        // Not left to the resolver, which could answer with any address.
        let addresses: &[IpAddr] = match host.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) if address.is_loopback() => &[address],
            Err(_) if host.eq_ignore_ascii_case("localhost") => {
                &[Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()]
            }
            _ => return Err(NOT_LOOPBACK),
        };
        HeaderValue::from_str(&self.token).map_err(|_| "`token` has control characters")?;
        Ok(Api {
            pid: self.pid,
            addresses: Vec::from_iter(addresses.iter().map(|&ip| SocketAddr::new(ip, port))),
            host: format!("{host}:{port}"),
            token: self.token.clone(),
        })
    }
}

/// The last `limit` bytes of a file, but none before `start`.
pub(super) async fn read_tail(path: &Path, start: u64, limit: u64) -> io::Result<Vec<u8>> {
    let mut file = File::open(path).await?;
    let start = start.max(file.metadata().await?.len().saturating_sub(limit));
    file.seek(SeekFrom::Start(start)).await?;
    let mut tail = Vec::new();
    file.take(limit).read_to_end(&mut tail).await?;
    Ok(tail)
}
