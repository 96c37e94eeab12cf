//! The Hub's HTTP API. Each request has a connection of its own, so no proxy or redirect can take
//! the token off this machine.

use std::{collections::HashSet, io, net::SocketAddr, sync::Arc, time::Duration};

use dotcraft_transport::decode;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::{
    Method, Request, Response, StatusCode,
    body::{Bytes, Incoming},
    client::conn::http1,
    header::{AUTHORIZATION, CONTENT_TYPE, HOST},
    http::{request::Builder, uri::PathAndQuery},
};
use hyper_util::rt::TokioIo;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::{net::TcpStream, time::timeout};
use tokio_util::task::AbortOnDropHandle;

use super::{
    error::{HubError, REQUEST_FAILED, UNAUTHORIZED},
    redact::{quote, redact_json},
    types::{AppServer, HubStatus},
};

type Result<T> = std::result::Result<T, HubError>;

const STATUS_TIMEOUT: Duration = Duration::from_secs(2);
const QUERY_TIMEOUT: Duration = Duration::from_secs(30);
/// The Hub responds only when the AppServer has started or stopped, and has no timeout itself.
const CHANGE_TIMEOUT: Duration = Duration::from_mins(5);
const MAX_BODY: usize = 16 << 20;

/// The HTTP client for one Hub process.
#[derive(Clone)]
pub(super) struct Api {
    pub(super) pid: u32,
    pub(super) addresses: Vec<SocketAddr>,
    pub(super) host: String,
    pub(super) token: String,
}

/// The body of a response. Dropping it closes the connection.
pub(super) struct Body {
    pub(super) frames: Incoming,
    _connection: AbortOnDropHandle<hyper::Result<()>>,
}

/// The method and path of a raw request.
pub(super) struct Route(Method, PathAndQuery);

impl Route {
    pub(super) fn parse(method: &str, path: &str) -> Result<Self> {
        let invalid = |reason: String| HubError::InvalidRequest(quote(&reason, None));
        let parsed_method = method
            .parse()
            .map_err(|_| invalid(format!("{method:?} is not an HTTP method")))?;
        // The parser drops a fragment, which would silently change the request.
        let parsed_path = PathAndQuery::try_from(path)
            .ok()
            .filter(|it| path.starts_with('/') && it.as_str() == path);
        let parsed_path = parsed_path.ok_or_else(|| {
            invalid(format!(
                "{path:?} is not a percent-encoded path that starts with `/`"
            ))
        })?;
        Ok(Self(parsed_method, parsed_path))
    }
}

#[derive(Deserialize)]
struct ErrorResponse {
    error: ErrorBody,
}

#[derive(Deserialize)]
struct ErrorBody {
    code: String,
    message: Option<String>,
    details: Option<Value>,
}

impl Api {
    /// Sends no token, since it is not yet known that a Hub has the port.
    pub(super) async fn get_status(&self) -> Result<HubStatus> {
        let request = Request::get("/v1/status");
        let json = self.call(request, None, STATUS_TIMEOUT).await?;
        let status = HubStatus::from_json(json, &self.token)?;
        if status.pid != self.pid {
            let cause = format!(
                "process {} has the port of process {}",
                status.pid, self.pid
            );
            return Err(HubError::InvalidResponse(cause));
        }
        Ok(status)
    }

    /// Omits a server that is also listed under the path with which the Hub started it.
    pub(super) async fn list(&self) -> Result<Vec<AppServer>> {
        let Value::Array(servers) = self.get("/v1/appservers").await? else {
            return Err(HubError::InvalidResponse("expected an array".to_owned()));
        };
        let mut servers = servers
            .into_iter()
            .map(|server| AppServer::from_json(server, &self.token))
            .collect::<Result<Vec<_>>>()?;
        let managed: HashSet<_> = servers.iter().filter_map(AppServer::managed_pid).collect();
        servers.retain(|it| it.external_pid().is_none_or(|pid| !managed.contains(&pid)));
        Ok(servers)
    }

    pub(super) async fn lookup(&self, workspace: &str) -> Result<AppServer> {
        let path = utf8_percent_encode(workspace, NON_ALPHANUMERIC);
        let route = format!("/v1/appservers/by-workspace?path={path}");
        let server = AppServer::from_json(self.get(&route).await?, &self.token)?;
        Ok(self.find_managed_entry(&server).await?.unwrap_or(server))
    }

    /// `action` is `ensure`, `stop` or `restart`.
    pub(super) async fn change_server(&self, action: &str, body: &Value) -> Result<AppServer> {
        let server = self.post_action(action, body).await?;
        if action != "ensure"
            && let Some(managed) = self.find_managed_entry(&server).await?
        {
            let body = json!({ "workspacePath": managed.canonical_workspace_path });
            return self.post_action(action, &body).await;
        }
        Ok(server)
    }

    async fn post_action(&self, action: &str, body: &Value) -> Result<AppServer> {
        let request = self.authorize(Request::post(format!("/v1/appservers/{action}")));
        let server = self.call(request, Some(body), CHANGE_TIMEOUT).await?;
        AppServer::from_json(server, &self.token)
    }

    /// Returns the entry under which the Hub started the process of `server`, if that is another.
    ///
    /// The Hub does not resolve symbolic links. It reports a server that it started for a link as
    /// external under the real path, and does not stop it under that path.
    async fn find_managed_entry(&self, server: &AppServer) -> Result<Option<AppServer>> {
        let Some(pid) = server.external_pid() else {
            return Ok(None);
        };
        let mut servers = self.list().await?.into_iter();
        Ok(servers.find(|it| it.managed_pid() == Some(pid)))
    }

    pub(super) async fn shutdown(&self) -> Result<()> {
        let request = self.authorize(Request::post("/v1/shutdown"));
        let body = json!({ "expectedPid": self.pid });
        self.call(request, Some(&body), QUERY_TIMEOUT).await?;
        Ok(())
    }

    /// Returns the event stream. The Hub has registered the subscription before it responds.
    pub(super) async fn subscribe(&self) -> Result<Body> {
        let request = self.authorize(Request::get("/v1/events"));
        run_with_timeout(QUERY_TIMEOUT, self.open(request, None)).await
    }

    pub(super) async fn request_raw(
        &self,
        Route(method, path): &Route,
        body: Option<&Value>,
    ) -> Result<Value> {
        let request = self.authorize(Request::builder().method(method).uri(path.clone()));
        let timeout = if method.is_safe() {
            QUERY_TIMEOUT
        } else {
            CHANGE_TIMEOUT
        };
        let mut json = self.call(request, body, timeout).await?;
        redact_json(&mut json, &self.token);
        Ok(json)
    }

    fn authorize(&self, request: Builder) -> Builder {
        request.header(AUTHORIZATION, format!("Bearer {}", self.token))
    }

    async fn get(&self, route: &str) -> Result<Value> {
        let request = self.authorize(Request::get(route));
        self.call(request, None, QUERY_TIMEOUT).await
    }

    async fn call(&self, request: Builder, body: Option<&Value>, limit: Duration) -> Result<Value> {
        let json = run_with_timeout(limit, async {
            self.open(request, body).await?.read().await
        })
        .await?;
        if json.is_empty() {
            return Ok(Value::Null);
        }
        decode(&json).map_err(|cause| HubError::invalid_response(cause, &self.token))
    }

    /// Sends a request, and returns the body of a successful response.
    async fn open(&self, mut request: Builder, body: Option<&Value>) -> Result<Body> {
        if body.is_some() {
            request = request.header(CONTENT_TYPE, "application/json");
        }
        let body = body.map_or_default(Value::to_string);
        let request = request.header(HOST, &self.host).body(body);
        let response = self.send(request.map_err(HubError::request)?).await?;
        match (response.status(), response.into_body()) {
            (status, body) if status.is_success() => Ok(body),
            (status, body) => Err(self.parse_error(status, &body.read().await?)),
        }
    }

    async fn send(&self, request: Request<String>) -> Result<Response<Body>> {
        let stream = TcpStream::connect(&self.addresses[..]).await;
        let stream = TokioIo::new(stream.map_err(|cause| HubError::Request(Arc::new(cause)))?);
        let (mut sender, driver) = http1::handshake(stream).await.map_err(HubError::request)?;
        let connection = AbortOnDropHandle::new(tokio::spawn(driver));
        let response = sender.send_request(request).await;
        Ok(response.map_err(HubError::request)?.map(|frames| Body {
            frames,
            _connection: connection,
        }))
    }

    fn parse_error(&self, status: StatusCode, body: &[u8]) -> HubError {
        let error = decode::<ErrorResponse>(body).map_or_else(
            |_| ErrorBody {
                code: match status {
                    StatusCode::UNAUTHORIZED => UNAUTHORIZED.to_owned(),
                    _ => REQUEST_FAILED.to_owned(),
                },
                message: status.canonical_reason().map(str::to_owned),
                details: None,
            },
            |response| response.error,
        );
        let token = Some(self.token.as_str());
        let message = error
            .message
            .as_deref()
            .unwrap_or("the Hub refused the request");
        let mut message = quote(message.trim_suffix('.'), token);
        if let Some(mut details) = error.details {
            redact_json(&mut details, &self.token);
            message = format!("{message} ({})", quote(&format_details(&details), token));
        }
        HubError::Refused {
            status: status.as_u16(),
            code: quote(&error.code, None),
            message,
        }
    }
}

impl Body {
    async fn read(self) -> Result<Bytes> {
        match Limited::new(self.frames, MAX_BODY).collect().await {
            Ok(body) => Ok(body.to_bytes()),
            Err(cause) if cause.is::<LengthLimitError>() => Err(HubError::InvalidResponse(
                format!("it is over the limit of {MAX_BODY} bytes"),
            )),
            Err(cause) => Err(HubError::request(cause)),
        }
    }
}

/// Formats the `details` of an error as `name: value` pairs.
fn format_details(details: &Value) -> String {
    match details {
        Value::String(text) => text.clone(),
        Value::Object(members) => {
            let members = members.iter().filter(|(_, value)| !value.is_null());
            let pairs = members.map(|(name, value)| format!("{name}: {}", format_details(value)));
            pairs.collect::<Vec<_>>().join(", ")
        }
        other => other.to_string(),
    }
}

async fn run_with_timeout<T>(
    limit: Duration,
    exchange: impl Future<Output = Result<T>>,
) -> Result<T> {
    timeout(limit, exchange).await.map_err(|_| {
        let cause = format!("timed out after {limit:?}");
        HubError::Request(Arc::new(io::Error::new(io::ErrorKind::TimedOut, cause)))
    })?
}
