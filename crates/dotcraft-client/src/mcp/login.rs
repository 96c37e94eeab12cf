//! OAuth login to an MCP server.

use std::{fmt, sync::Arc, time::Duration};

use dotcraft_wire::{
    McpServerOAuthLoginParams, ThreadId,
    methods::{McpServerOauthLogin, McpServerOauthLoginCompleted},
};
use tokio::sync::oneshot;

use super::{inactive_thread::map_inactive_thread_error, status::connect_to_runtime};
use crate::{
    Client, Delivery, Error, ErrorKind, Result,
    connection::Connection,
    release::Capability,
    stream::{Work, await_by, future_by},
};

/// Asks for an authorization URL when awaited.
///
/// ```
/// # use dotcraft_client::*;
/// # async fn example(mcp: mcp::McpRuntime) -> Result<()> {
/// let login = mcp.login("tickets").scopes(["read"]).await?;
/// println!("Open {}", login.authorization_url());
/// login.completed().await?;
/// # Ok(()) }
/// ```
#[derive(Debug)]
#[must_use = "await the builder to begin the login"]
pub struct Login {
    client: Client,
    params: McpServerOAuthLoginParams,
    work: Work<PendingLogin>,
}

impl Login {
    pub(super) fn new(client: Client, thread_id: Option<ThreadId>, server: String) -> Self {
        let mut params = McpServerOAuthLoginParams::new(server);
        params.thread_id = thread_id;
        Self {
            client,
            params,
            work: Work::default(),
        }
    }

    /// The OAuth scopes to request. Needs DotCraft 0.16.0.
    pub fn scopes(mut self, scopes: impl IntoIterator<Item: Into<String>>) -> Self {
        self.params.scopes = Some(scopes.into_iter().map(Into::into).collect());
        self
    }

    /// How long the server waits for the person.
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.params.timeout_secs = Some(limit.as_secs_f64());
        self
    }

    fn begin(&mut self) -> impl Future<Output = Result<PendingLogin>> + use<> {
        begin_login(self.client.clone(), Arc::new(self.params.clone()))
    }
}

async fn begin_login(
    client: Client,
    params: Arc<McpServerOAuthLoginParams>,
) -> Result<PendingLogin> {
    let connection = connect_to_runtime(&client).await?;
    if params.scopes.is_some() {
        connection
            .release
            .require(Capability::McpLoginScopes, "`scopes` for an MCP login")?;
    }
    let subscribe = || {
        client
            .notifications::<McpServerOauthLoginCompleted>()
            .ignore_gaps()
    };
    let attempts = client.logins().get_attempts(&connection, subscribe);
    let outcome = attempts.register(params.clone());
    let server = params.name.clone().unwrap_or_default();

    // A task, so that a failed attempt is unregistered even if the caller stops waiting.
    let request = tokio::spawn({
        let (connection, timeout) = (connection.clone(), client.timeout_policy);
        async move {
            let response = connection
                .call::<McpServerOauthLogin>(&params, timeout)
                .await;
            response.map_err(|error| {
                attempts.unregister(&params);
                map_inactive_thread_error(error, params.thread_id.as_ref())
            })
        }
    });
    let response = request.await.map_err(|_| Error::closed())??;
    let url = response.authorization_url.ok_or_else(|| {
        Error::received(
            ErrorKind::Protocol,
            "the response has no `authorizationUrl`",
        )
    })?;
    Ok(PendingLogin {
        url,
        server,
        outcome,
        connection,
        _client: client,
    })
}

future_by!(Login, begin -> PendingLogin);

/// A login that waits for a person. Open its URL in their browser, then await it.
#[must_use = "await the login to learn whether it succeeded"]
pub struct PendingLogin {
    url: String,
    server: String,
    outcome: oneshot::Receiver<Result<()>>,
    connection: Arc<Connection>,
    _client: Client,
}

impl PendingLogin {
    /// The page where the person grants access. The browser must be on the server's machine,
    /// whose loopback address the page redirects to.
    pub fn authorization_url(&self) -> &str {
        &self.url
    }

    /// Waits for the login to succeed or fail, however long ago that was. Awaiting the login does
    /// the same.
    ///
    /// # Errors
    ///
    /// [`McpLoginFailed`](crate::ErrorKind::McpLoginFailed) if access was not granted, and
    /// [`Disconnected`](crate::ErrorKind::Disconnected) if the connection that asked is lost.
    pub async fn completed(self) -> Result<()> {
        match self.outcome.await {
            Ok(outcome) => outcome,
            // The server notifies only the connection that began the login.
            Err(_) => Err(self
                .connection
                .wait_for_disconnect()
                .await
                .with_delivery(Delivery::Received)),
        }
    }
}

await_by!(PendingLogin, completed -> ());

/// Leaves out the URL, whose query is as good as a password while the login is open.
impl fmt::Debug for PendingLogin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PendingLogin")
            .field("server", &self.server)
            .finish_non_exhaustive()
    }
}
