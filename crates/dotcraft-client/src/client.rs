//! The client handle, from which all other handles are created.

use std::{
    any::Any,
    fmt,
    pin::pin,
    sync::{Arc, Weak},
    time::Duration,
};

use dotcraft_transport::{Request, Response};
use dotcraft_wire::{ClientNotification, ClientRequest, InitializeResult, ServerNotification};
use parking_lot::Mutex;
use serde::Serialize;
use serde_json::Value;
use tokio::sync::{mpsc, watch};
use tokio_util::sync::DropGuard;
use tracing::Span;

use crate::{
    ClientBuilder, ConnectionState, Error, ErrorKind, Handlers, Result,
    connection::{self, Config, Connection, Dialer, Hook, Link, Progress, decode, encode},
    events::{Receiver, mailbox},
    mcp::Logins,
    notifications,
    notifications::{Notifications, RawNotification},
    registry::Registry,
    release::Generation,
    request_info::is_read,
    thread::IdentityLocks,
    timeout::{Deadline, TimeoutPolicy},
    unwind::run_in_span,
    weak_map::WeakMap,
};

/// A connection to an AppServer. Clones share it.
///
/// The connection ends with [`close`](Self::close), or when the last clone and the last
/// [`Thread`](crate::Thread) or run made from it are dropped.
///
/// ```
/// # use dotcraft_client::*;
/// # async fn example(client: Client) -> Result<()> {
/// let thread = client.threads().start().await?;
/// println!("DotCraft {}: {}", client.server().server_info.version, thread.run("Hello.").await?.text());
/// client.close().await;
/// # Ok(()) }
/// ```
#[derive(Clone)]
pub struct Client {
    shared: Arc<Shared>,
    pub(crate) timeout_policy: TimeoutPolicy,
}

/// What only the application's handles hold, so that background work never keeps a client open.
struct Shared {
    link: Arc<Link>,
    registry: Registry,
    /// Stands in for the latest connection in the accessors that cannot fail.
    first: Arc<Connection>,
    /// Keeps two `get_or_create` calls from both finding nothing.
    creating: IdentityLocks,
    logins: Logins,
    /// The open shared view of each thread.
    shared_views: WeakMap,
    _keep_open: DropGuard,
}

/// A reference to a client that does not keep it open.
#[derive(Clone, Default)]
pub(crate) struct WeakClient {
    shared: Weak<Shared>,
    timeout_policy: TimeoutPolicy,
}

impl WeakClient {
    /// Restores the reference that the registry stores without its type.
    pub(crate) fn from_erased(erased: &Weak<dyn Any + Send + Sync>) -> Self {
        let shared = erased.upgrade().and_then(|it| it.downcast::<Shared>().ok());
        shared.map_or_default(|shared| Self {
            shared: Arc::downgrade(&shared),
            timeout_policy: shared.link.config.timeout_policy,
        })
    }

    pub(crate) fn upgrade(&self) -> Option<Client> {
        Some(Client {
            shared: self.shared.upgrade()?,
            timeout_policy: self.timeout_policy,
        })
    }
}

impl Client {
    /// Begins to configure a client. `name` tells the server which application is calling.
    pub fn builder(name: impl Into<String>) -> ClientBuilder {
        ClientBuilder::new(name.into())
    }

    pub(crate) async fn connect(
        config: Config,
        handlers: Handlers,
        dialer: Dialer,
    ) -> Result<Self> {
        let (timeout_policy, link) = (config.timeout_policy, Arc::new(Link::new(config)));
        let registry = Registry::new(link.clone(), handlers);
        let shared = Arc::new(Shared {
            first: connection::start(link.clone(), dialer, registry.clone()).await?,
            shared_views: WeakMap::default(),
            _keep_open: link.closing.begun.clone().drop_guard(),
            creating: IdentityLocks::default(),
            logins: Logins::default(),
            link,
            registry,
        });
        let erased = Arc::downgrade(&shared);
        shared.registry.set_client(erased);
        Ok(Self {
            shared,
            timeout_policy,
        })
    }

    pub(crate) fn downgrade(&self) -> WeakClient {
        WeakClient {
            shared: Arc::downgrade(&self.shared),
            timeout_policy: self.timeout_policy,
        }
    }

    /// Calls any method of the contract.
    ///
    /// Unlike the rest of the client, this does not check that the server's release knows
    /// every field of `params`.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// let read = client.call::<wire::methods::ThreadRead>(wire::ThreadReadParams::new("thread_1")).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// The kind says what went wrong: [`Server`](crate::ErrorKind::Server),
    /// [`NotFound`](crate::ErrorKind::NotFound) or [`Unsupported`](crate::ErrorKind::Unsupported)
    /// if the server refused, [`Disconnected`](crate::ErrorKind::Disconnected),
    /// [`Closed`](crate::ErrorKind::Closed) or [`TimedOut`](crate::ErrorKind::TimedOut) if no
    /// response came, and [`Decode`](crate::ErrorKind::Decode) if the response fails to deserialize.
    /// [`Error::delivery`] says whether it is safe to call again.
    pub async fn call<M: ClientRequest>(&self, params: M::Params) -> Result<M::Result> {
        decode(M::NAME, &self.send(encode(M::NAME, &params)?).await?)
    }

    /// Calls a method by name, such as one that is newer than this crate.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// let read = client.call_raw("thread/read", serde_json::json!({ "threadId": "thread_1" })).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// It can fail [as any call](crate::Client::call).
    pub async fn call_raw(&self, method: &str, params: impl Serialize) -> Result<Value> {
        let request = encode(method.to_owned(), &params)?;
        decode(method, &self.send(request).await?)
    }

    /// Sends a notification.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// client.notify::<wire::methods::Initialized>(wire::RpcEmpty::default()).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no connection in time, or the message is too large.
    pub async fn notify<M: ClientNotification>(&self, params: M::Params) -> Result<()> {
        self.notify_raw(M::NAME, params).await
    }

    /// Sends a notification by name.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// client.notify_raw("acme/focus", serde_json::json!({ "window": 1 })).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no connection in time, or the message is too large.
    pub async fn notify_raw(&self, method: &str, params: impl Serialize) -> Result<()> {
        self.connection().await?.notify(method, &params)
    }

    /// Every notification of one method from now on.
    ///
    /// After a reconnection the stream yields one [`Gap`](ErrorKind::Gap) error and continues.
    ///
    /// The server sends the events of a thread only while the client has a
    /// [`Thread`](crate::Thread) for it.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// let mut renames = client.notifications::<wire::methods::ThreadRenamed>();
    /// while let Some(item) = renames.try_next().await.transpose() {
    ///     match item {
    ///         Ok(renamed) => println!("{:?}", renamed.display_name),
    ///         Err(error) if error.kind() == ErrorKind::Gap => println!("list the threads again"),
    ///         Err(error) => return Err(error),
    ///     }
    /// }
    /// # Ok(()) }
    /// ```
    pub fn notifications<M: ServerNotification>(&self) -> Notifications<M::Params> {
        notifications::typed::<M>(self.listen(Some(M::NAME)))
    }

    /// Every notification from now on as JSON, whether or not this crate knows its method.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// let mut all = client.raw_notifications().ignore_gaps();
    /// while let Some(notification) = all.try_next().await? {
    ///     println!("{}", notification.method);
    /// }
    /// # Ok(()) }
    /// ```
    pub fn raw_notifications(&self) -> Notifications<RawNotification> {
        notifications::raw(self.listen(None))
    }

    /// Opens a mailbox for the notifications of `method`, or of all methods.
    fn listen(&self, method: Option<&'static str>) -> Receiver {
        // A stream of all methods yields each message as it arrived, so it merges no deltas.
        let (sender, receiver) = mailbox(&self.link().backlog, method.is_some());
        self.registry().listen(method, sender);
        receiver
    }

    /// Adds handlers for the server's requests, in place of those for the same methods.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// client.add_handlers(Handlers::new().on_approval(|_| async { wire::ApprovalDecision::Decline }))?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::InvalidInput`] for an elicitation handler, unless the client was built with one
    /// or with [`mcp_elicitation`](ClientBuilder::mcp_elicitation).
    pub fn add_handlers(&self, handlers: Handlers) -> Result<()> {
        handlers.check_declared(&self.config().initialize)?;
        self.registry().add_handlers(None, handlers);
        Ok(())
    }

    /// A handle to the same connection whose calls each time out after `timeout`, whatever their method.
    ///
    /// Threads opened through it inherit the timeout. [`Duration::MAX`] means none.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// let models = client.with_timeout(std::time::Duration::from_secs(5)).models().list().await?;
    /// # Ok(()) }
    /// ```
    #[must_use]
    pub fn with_timeout(&self, timeout: Duration) -> Self {
        Self {
            timeout_policy: TimeoutPolicy::Fixed(timeout),
            ..self.clone()
        }
    }

    /// What the server said of itself in the latest handshake.
    pub fn server(&self) -> Arc<InitializeResult> {
        self.latest().server.clone()
    }

    /// How the server of the latest handshake hands out a thread's events.
    pub fn generation(&self) -> Generation {
        self.latest().release.generation
    }

    /// Whether the client can reach its server now.
    pub fn state(&self) -> ConnectionState {
        self.shared.link.state.borrow().clone()
    }

    /// Follows [`state`](Self::state) as it changes.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// let mut state = client.watch_state();
    /// while state.changed().await.is_ok() {
    ///     println!("{:?}", *state.borrow_and_update());
    /// }
    /// # Ok(()) }
    /// ```
    pub fn watch_state(&self) -> watch::Receiver<ConnectionState> {
        self.shared.link.state.subscribe()
    }

    /// Ends the client for all its clones: refuses new calls, gives those in flight and runs that
    /// were told to stop a few seconds, closes the connection and waits for a spawned server
    /// to exit.
    ///
    /// Turns go on, unless their server was spawned by this client.
    pub async fn close(&self) {
        self.shared.link.closing.begun.cancel();
        let mut state = self.watch_state();
        while !matches!(*state.borrow_and_update(), ConnectionState::Closed { .. }) {
            self.link().changed(&mut state).await;
        }
    }

    pub(crate) fn link(&self) -> &Link {
        &self.shared.link
    }

    pub(crate) fn config(&self) -> &Config {
        &self.shared.link.config
    }

    pub(crate) fn shared_views(&self) -> &WeakMap {
        &self.shared.shared_views
    }

    pub(crate) fn registry(&self) -> &Registry {
        &self.shared.registry
    }

    pub(crate) fn logins(&self) -> &Logins {
        &self.shared.logins
    }

    pub(crate) fn creating(&self) -> &IdentityLocks {
        &self.shared.creating
    }

    pub(crate) fn latest(&self) -> Arc<Connection> {
        let latest = self.shared.link.latest_connection();
        latest.unwrap_or_else(|| self.shared.first.clone())
    }

    /// The current connection, or else the next.
    pub(crate) async fn connection(&self) -> Result<Arc<Connection>> {
        self.connection_by(None).await
    }

    async fn connection_by(&self, deadline: Option<Deadline>) -> Result<Arc<Connection>> {
        let link = &self.shared.link;
        if let Some(connection) = link.open_connection() {
            return Ok(connection);
        }
        let default = Deadline::after(self.timeout_policy.default_timeout());
        // Boxed so that the rare wait does not enlarge the future of every call.
        Box::pin(link.next_connection(deadline.map_or(default, |it| it.or_sooner(default)))).await
    }

    pub(crate) async fn send(&self, request: Request) -> Result<Response> {
        self.send_with(request, None).await
    }

    /// Makes a call. A read is made again if its connection is lost.
    pub(crate) async fn send_with(&self, request: Request, hook: Option<Hook>) -> Result<Response> {
        let deadline = self.timeout_policy.for_method(request.method());
        loop {
            let connection = self.connection_by(Some(deadline)).await?;
            let hook = hook.clone().or_else(|| {
                self.registry()
                    .create_turn_hook(&request, connection.release)
            });
            match connection.send(&request, hook.as_ref(), deadline).await {
                Err(error) if is_read(request.method()) && self.will_reconnect(&error) => {}
                outcome => return outcome,
            }
        }
    }

    /// Whether the error is a lost connection, and the same call may succeed on the next.
    pub(crate) fn will_reconnect(&self, error: &Error) -> bool {
        error.kind() == ErrorKind::Disconnected
            && error.is_transient()
            && self.config().reconnect.is_some()
    }

    /// Makes a call in a task of its own, which waits `late_timeout` longer than the caller does.
    /// `finish` gets the result in wire order, and is kept until the wait is over.
    pub(crate) async fn call_to_completion<M: ClientRequest, T: Send + 'static>(
        &self,
        connection: Arc<Connection>,
        params: &M::Params,
        late_timeout: Duration,
        finish: impl FnOnce(M::Result) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (request, deadline) = (
            encode(M::NAME, params)?,
            self.timeout_policy.for_method(M::NAME),
        );
        let (outcomes, mut first) = mpsc::unbounded_channel();
        let (caller, finish) = (outcomes.clone(), Mutex::new(Some(finish)));
        let report = move |progress: Progress<'_>| {
            let _ = outcomes.send(match progress {
                Progress::Response(response) => {
                    let finish = finish.lock().take().ok_or_else(Error::closed);
                    decode(M::NAME, response).and_then(|result| finish?(result))
                }
                Progress::TimedOut(error) | Progress::Failed(error) => Err(error),
            });
        };
        let call = async move {
            connection
                .call_to_completion(request, deadline, late_timeout, caller.closed(), report)
                .await
        };
        let span = Span::current();
        self.shared
            .link
            .runtime
            .spawn(async { run_in_span(span, pin!(call)).await });
        first.recv().await.unwrap_or_else(|| Err(Error::closed()))
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client")
            .field("server", &self.server().server_info)
            .field("state", &self.state())
            .finish_non_exhaustive()
    }
}
