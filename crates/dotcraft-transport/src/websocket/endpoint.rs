use std::{fmt, str::FromStr};

use http::{HeaderMap, HeaderName, HeaderValue, header::AUTHORIZATION, uri::Authority};
use percent_encoding::{
    AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, percent_encode, utf8_percent_encode,
};

use crate::{Error, redact_tokens};

/// What cannot stand in a request line.
const ILLEGAL: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`');
/// All but the unreserved characters.
const IN_TOKEN: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

/// The headers that the handshake sets itself, besides `Sec-WebSocket-*`, or that imply a body.
const RESERVED_HEADERS: [&str; 5] = [
    "host",
    "connection",
    "upgrade",
    "content-length",
    "transfer-encoding",
];

/// The URL of an AppServer, with the token and the headers to send to it.
///
/// `Debug` and `Display` omit the token, the rest of the query and the headers.
#[derive(Clone, PartialEq, Eq)]
pub struct Endpoint {
    secure: bool,
    authority: Authority,
    path: String,
    /// The query's pairs besides the token, encoded.
    query: Vec<String>,
    /// Encoded.
    token: Option<String>,
    headers: HeaderMap,
}

impl Endpoint {
    /// Parses a URL as people type it.
    ///
    /// The scheme may be `ws`, `wss`, `http` or `https` in any case, or absent for `ws`. `/ws` is
    /// added to a path that does not end in it, so the prefix of a reverse proxy is enough. A
    /// `token` in the query is taken as the token.
    ///
    /// ```
    /// # use dotcraft_transport::websocket::Endpoint;
    /// let endpoint = Endpoint::parse("https://example.com/dotcraft/?token=s3cret")?;
    /// assert_eq!(endpoint.to_string(), "wss://example.com/dotcraft/ws");
    /// # Ok::<_, dotcraft_transport::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::InvalidUrl`], with the cause.
    pub fn parse(url: &str) -> Result<Self, Error> {
        let mut endpoint = Self::parse_exact(url)?;
        let prefix = endpoint.path.trim_end_matches('/').trim_suffix("/ws");
        endpoint.path = format!("{prefix}/ws");
        Ok(endpoint)
    }

    /// Like [`parse`](Self::parse), but keeps the path as it is.
    ///
    /// ```
    /// # use dotcraft_transport::websocket::Endpoint;
    /// let endpoint = Endpoint::parse_exact("wss://example.com/agents/7/socket")?;
    /// assert_eq!(endpoint.to_string(), "wss://example.com/agents/7/socket");
    /// # Ok::<_, dotcraft_transport::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::InvalidUrl`], with the cause.
    pub fn parse_exact(url: &str) -> Result<Self, Error> {
        Self::from_parts(trim(url)).map_err(|reason| Error::InvalidUrl { reason })
    }

    fn from_parts(url: &str) -> Result<Self, &'static str> {
        if url.contains('#') {
            return Err("it has a `#`; in a token, write that as `%23`");
        }
        let (url, query) = url.split_once('?').unwrap_or((url, ""));
        let (scheme, rest) = url.split_once("://").unwrap_or(("ws", url));
        let secure = match scheme.to_ascii_lowercase().as_str() {
            "ws" | "http" | "ws+stdio" => false,
            "wss" | "https" => true,
            "stdio" => return Err("a stdio server is spawned, not connected to"),
            _ => return Err("the scheme must be ws, wss, http or https"),
        };
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let path = if path.is_empty() { "/" } else { path };

        let mut endpoint = Self {
            secure,
            authority: parse_authority(authority)?,
            path: utf8_percent_encode(path, ILLEGAL).to_string(),
            query: Vec::new(),
            token: None,
            headers: HeaderMap::new(),
        };
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            match pair.split_once('=') {
                // A `+` stays one: it is far more often Base64 than a space.
                Some((name, token)) if name.eq_ignore_ascii_case("token") => {
                    endpoint.set_token(&percent_decode_str(token).collect::<Vec<_>>());
                }
                _ => endpoint
                    .query
                    .push(utf8_percent_encode(pair, ILLEGAL).to_string()),
            }
        }
        Ok(endpoint)
    }

    /// Appends `segment` to the path.
    ///
    /// ```
    /// # use dotcraft_transport::websocket::Endpoint;
    /// let endpoint = Endpoint::parse("127.0.0.1:9100")?.with_path_segment("thread-composition");
    /// assert_eq!(endpoint.to_string(), "ws://127.0.0.1:9100/ws/thread-composition");
    /// # Ok::<_, dotcraft_transport::Error>(())
    /// ```
    #[must_use]
    pub fn with_path_segment(mut self, segment: &str) -> Self {
        const RESERVED: &AsciiSet = &ILLEGAL.add(b'/').add(b'?').add(b'#').add(b'%');
        let segment = utf8_percent_encode(segment, RESERVED);
        self.path = format!("{}/{segment}", self.path.trim_end_matches('/'));
        self
    }

    /// Sets the token, in place of one in the URL. Spaces and line ends around it are dropped,
    /// and a blank one changes nothing.
    ///
    /// ```
    /// # use dotcraft_transport::websocket::Endpoint;
    /// let endpoint = Endpoint::parse("127.0.0.1:9100")?.with_token("s3cret");
    /// assert_eq!(endpoint.to_string(), "ws://127.0.0.1:9100/ws");
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_token(mut self, token: impl AsRef<str>) -> Self {
        self.set_token(trim(token.as_ref()).as_bytes());
        self
    }

    /// Sends `token` in an `Authorization: Bearer` header, and removes any token from the URL.
    /// DotCraft accepts that from 0.21.0.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidHeader`] if `token` contains a control character.
    pub fn with_bearer_token(mut self, token: impl AsRef<str>) -> Result<Self, Error> {
        self.token = None;
        self.headers.remove(AUTHORIZATION);
        let value = format!("Bearer {}", trim(token.as_ref()));
        self.with_header(AUTHORIZATION.as_str(), &value)
    }

    /// Adds a header to the upgrade request, such as one that a reverse proxy requires.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidHeader`] if `name` or `value` is not valid in HTTP, or if the handshake
    /// sets that header itself.
    pub fn with_header(mut self, name: &str, value: &str) -> Result<Self, Error> {
        // An invalid name is not repeated, since it may be a whole header line with a secret.
        let name = HeaderName::from_str(name).map_err(|_| Error::InvalidHeader {
            reason: "a name is not an HTTP token".into(),
        })?;
        let invalid = |problem| Error::InvalidHeader {
            reason: format!("`{name}` {problem}"),
        };
        if RESERVED_HEADERS.contains(&name.as_str()) || name.as_str().starts_with("sec-websocket-")
        {
            return Err(invalid("is reserved for the WebSocket handshake"));
        }
        let value = HeaderValue::from_str(value)
            .map_err(|_| invalid("has a control character in its value"))?;
        (self.headers.try_append(&name, value)).map_err(|_| invalid("is one header too many"))?;
        Ok(self)
    }

    pub(super) fn headers(&self) -> &HeaderMap {
        &self.headers
    }

    fn set_token(&mut self, token: &[u8]) {
        if !token.is_empty() {
            self.token = Some(percent_encode(token, IN_TOKEN).to_string());
        }
    }

    pub(super) fn is_secure(&self) -> bool {
        self.secure
    }

    pub(super) fn authority(&self) -> &str {
        self.authority.as_str()
    }

    /// The host, without the brackets of an IPv6 address.
    pub(super) fn host(&self) -> &str {
        self.authority.host().trim_matches(['[', ']'])
    }

    pub(super) fn port(&self) -> u16 {
        let default = if self.secure { 443 } else { 80 };
        self.authority.port_u16().unwrap_or(default)
    }

    /// The path and query, with the token.
    pub(super) fn request_target(&self) -> String {
        let token = self.token.iter().map(|token| format!("token={token}"));
        let query: Vec<_> = self.query.iter().cloned().chain(token).collect();
        match query.is_empty() {
            true => self.path.clone(),
            false => format!("{}?{}", self.path, query.join("&")),
        }
    }
}

/// Removes what comes along when a value is pasted or read from a file.
fn trim(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim()
}

fn parse_authority(text: &str) -> Result<Authority, &'static str> {
    if text.contains('@') {
        return Err("a user name or password is not supported; give a token instead");
    }
    if !text.starts_with('[') && text.matches(':').count() > 1 {
        return Err("an IPv6 address needs brackets, as in [::1]:9100");
    }
    if text.is_empty() || text.starts_with(':') {
        return Err("it has no host");
    }
    let authority = Authority::from_str(text)
        .ok()
        .filter(|authority| !authority.host().contains(['&', '=']))
        .ok_or("the host is not a valid name or address")?;
    if authority.host() != text && authority.port_u16().is_none_or(|port| port == 0) {
        return Err("the port must be a number from 1 to 65535");
    }
    Ok(authority)
}

impl FromStr for Endpoint {
    type Err = Error;

    fn from_str(url: &str) -> Result<Self, Error> {
        Self::parse(url)
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scheme = if self.secure { "wss" } else { "ws" };
        // A mistyped `?` leaves the token in the path.
        let path = redact_tokens(&self.path);
        write!(f, "{scheme}://{}{path}", self.authority)
    }
}

impl fmt::Debug for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Endpoint({self})")
    }
}
