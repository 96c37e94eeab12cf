use std::{
    fmt,
    pin::Pin,
    sync::{
        Arc, Weak,
        atomic::{AtomicI64, Ordering},
    },
    task::{Context, Poll, ready},
};

use serde::Serialize;
use tokio::sync::oneshot;

use super::{
    Handler, Id, Request, Response,
    connection::{Call, Connection},
    driver::Driver,
    encode,
};
use crate::{CallError, Error, Frame, Transport};

/// One side of a JSON-RPC connection, on which both sides may call and notify.
///
/// Clones share the connection. Sending never waits: messages are queued in call order and one
/// task writes them. Dropping the last clone writes what is queued and closes the connection.
#[derive(Clone)]
pub struct Peer(Arc<Owner>);

struct Owner {
    connection: Arc<Connection>,
    next_id: AtomicI64,
}

impl Drop for Owner {
    fn drop(&mut self) {
        self.connection.close();
    }
}

impl Peer {
    /// Starts the task that drives `transport` and passes incoming messages to `handler`.
    ///
    /// ```
    /// # use dotcraft_transport::{Handler, Peer, Transport};
    /// # use serde_json::json;
    /// # async fn example(handler: impl Handler, transport: impl Transport) -> Result<(), Box<dyn std::error::Error>> {
    /// let peer = Peer::spawn(transport, handler);
    /// peer.notify("initialized", &json!({}))?;
    /// peer.close().await;
    /// # Ok(()) }
    /// ```
    ///
    /// # Panics
    ///
    /// Outside a Tokio runtime. The runtime must have its timer enabled.
    pub fn spawn<H: Handler>(transport: impl Transport, handler: H) -> Self {
        Self::spawn_with(transport, |_| handler)
    }

    /// Like [`spawn`](Self::spawn), for a handler that needs its own peer.
    ///
    /// A handler that keeps a clone keeps the connection open; a [`WeakPeer`] does not.
    ///
    /// ```
    /// # use dotcraft_transport::{Handler, Peer, Transport, WeakPeer};
    /// # fn example<H: Handler>(transport: impl Transport, new_handler: fn(WeakPeer) -> H) {
    /// let peer = Peer::spawn_with(transport, |peer| new_handler(peer.downgrade()));
    /// # }
    /// ```
    ///
    /// # Panics
    ///
    /// As [`spawn`](Self::spawn) does.
    pub fn spawn_with<H: Handler>(
        transport: impl Transport,
        make: impl FnOnce(&Self) -> H,
    ) -> Self {
        let connection = Arc::new(Connection::new(transport.max_outgoing()));
        let peer = Self(Arc::new(Owner {
            connection: connection.clone(),
            next_id: AtomicI64::new(1),
        }));
        tokio::spawn(Driver::new(transport, make(&peer), connection).run());
        peer
    }

    /// Queues a request at once and returns the future of its response.
    ///
    /// ```
    /// # use dotcraft_transport::{Peer, Request};
    /// # use serde_json::json;
    /// # async fn example(peer: Peer) -> Result<(), Box<dyn std::error::Error>> {
    /// let response = peer.request(&Request::new("model/list", &json!({}))?).await?;
    /// let models: serde_json::Value = response.decode()??;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// The future fails if the request is too large or is withdrawn, or if the connection ends
    /// before the response. An error that the other side answers with is a [`Response`].
    pub fn request(&self, request: &Request) -> ResponseFuture {
        let id = self.0.next_id.fetch_add(1, Ordering::Relaxed);
        let connection = &self.0.connection;
        let frame = encode::request(id, request);
        let (reply, response) = oneshot::channel();
        let hook = request.hook.clone();
        let forget_in = hook.is_none().then(|| connection.clone());
        let call = Call { reply, hook };
        match frame {
            Ok(frame) => connection.call(id, frame, call),
            Err(error) => call.fail(error.into(), false),
        }
        ResponseFuture {
            id,
            response,
            forget_in,
        }
    }

    /// Takes back the request with this [id](ResponseFuture::id), unless writing it has begun.
    /// Returns whether that worked, in which case its call fails as not sent.
    ///
    /// ```
    /// # use dotcraft_transport::{Peer, Request};
    /// # use serde_json::json;
    /// # async fn example(peer: Peer) -> Result<(), Box<dyn std::error::Error>> {
    /// let call = peer.request(&Request::new("model/list", &json!({}))?);
    /// if peer.withdraw(&call.id()) {
    ///     assert!(!call.await.unwrap_err().sent);
    /// }
    /// # Ok(()) }
    /// ```
    pub fn withdraw(&self, id: &Id) -> bool {
        matches!(id, Id::Number(id) if self.0.connection.withdraw(*id))
    }

    /// Lowers the transport's [limit on outgoing messages](Transport::max_outgoing) to `bytes`, for
    /// a server that accepts less. A transport without a limit stays without one.
    pub fn lower_max_outgoing(&self, bytes: usize) {
        if let Some(limit) = &self.0.connection.max_outgoing {
            limit.fetch_min(bytes, Ordering::Relaxed);
        }
    }

    /// Queues a notification.
    ///
    /// ```
    /// # use dotcraft_transport::Peer;
    /// # use serde_json::json;
    /// # async fn example(peer: Peer) -> Result<(), Box<dyn std::error::Error>> {
    /// peer.notify("initialized", &json!({}))?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If the connection has ended, or the message is too large or cannot be serialized.
    pub fn notify(&self, method: &str, params: &(impl Serialize + ?Sized)) -> Result<(), Error> {
        self.send_frame(encode::notification(method, params)?)
    }

    /// Queues a frame as it is.
    ///
    /// ```
    /// # use dotcraft_transport::{Error, Peer};
    /// # fn example(peer: Peer) -> Result<(), Error> {
    /// peer.send_frame(r#"{"jsonrpc":"2.0","method":"initialized"}"#.into())?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If the connection has ended or the frame is too large.
    pub fn send_frame(&self, frame: Frame) -> Result<(), Error> {
        self.0.connection.send(frame)
    }

    /// Writes what is queued and closes the transport, giving up after 5 seconds.
    ///
    /// Calls that are unanswered by then fail with [`Error::Closed`].
    ///
    /// ```
    /// # use dotcraft_transport::Peer;
    /// # async fn example(peer: Peer) {
    /// peer.close().await;
    /// assert!(peer.is_closed());
    /// # }
    /// ```
    pub async fn close(&self) {
        self.0.connection.close();
        self.0.connection.released.wait().await;
    }

    /// Drops the transport without writing what is queued.
    ///
    /// ```
    /// # use dotcraft_transport::Peer;
    /// # async fn example(peer: Peer) {
    /// println!("giving up on {} calls", peer.pending_calls());
    /// peer.abort();
    /// # }
    /// ```
    pub fn abort(&self) {
        self.0.connection.abort();
    }

    /// Waits until the connection has ended, and says why it did.
    ///
    /// ```
    /// # use dotcraft_transport::Peer;
    /// # async fn example(peer: Peer) {
    /// eprintln!("the connection has ended: {}", peer.closed().await);
    /// # }
    /// ```
    pub async fn closed(&self) -> Error {
        self.0.connection.cause.wait().await.clone()
    }

    /// Whether the connection has ended or is closing, so that it takes no more messages.
    pub fn is_closed(&self) -> bool {
        self.0.connection.is_closed()
    }

    /// How many calls wait for a response, through a future or a hook.
    pub fn pending_calls(&self) -> usize {
        self.0.connection.pending_calls()
    }

    /// A handle that does not keep the connection open.
    pub fn downgrade(&self) -> WeakPeer {
        WeakPeer(Arc::downgrade(&self.0))
    }
}

impl fmt::Debug for Peer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Peer")
            .field("closed", &self.is_closed())
            .field("pending_calls", &self.pending_calls())
            .finish()
    }
}

/// A handle to a [`Peer`] that does not keep its connection open.
///
/// ```
/// # use dotcraft_transport::Peer;
/// # use serde_json::json;
/// # async fn example(peer: Peer) -> Result<(), Box<dyn std::error::Error>> {
/// let weak = peer.downgrade();
/// if let Some(strong) = weak.upgrade() {
///     strong.notify("acme/tick", &json!({}))?;
/// }
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, Default)]
pub struct WeakPeer(Weak<Owner>);

impl WeakPeer {
    /// The peer, unless its last clone has been dropped.
    pub fn upgrade(&self) -> Option<Peer> {
        self.0.upgrade().map(Peer)
    }
}

/// The response to a [`Peer::request`].
///
/// Dropping it forgets the call: the request still goes out, and its response is discarded.
/// To keep it from going out, [withdraw](Peer::withdraw) it.
#[must_use = "the request is sent either way, but its response is lost"]
pub struct ResponseFuture {
    id: i64,
    response: oneshot::Receiver<Result<Response, CallError>>,
    /// The connection from which dropping this removes the call. `None` once the call is over, or
    /// if it has a hook that must still run.
    forget_in: Option<Arc<Connection>>,
}

impl ResponseFuture {
    /// The request's id. Ids count from 1 on each connection.
    pub fn id(&self) -> Id {
        Id::Number(self.id)
    }
}

impl Future for ResponseFuture {
    type Output = Result<Response, CallError>;

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let outcome = ready!(Pin::new(&mut self.response).poll(cx));
        self.forget_in = None;
        // The sender is dropped unused only when a hook or the handler panics.
        Poll::Ready(outcome.unwrap_or(Err(CallError {
            cause: Error::Closed,
            sent: true,
        })))
    }
}

impl Drop for ResponseFuture {
    fn drop(&mut self) {
        if let Some(connection) = &self.forget_in {
            connection.take_call(self.id);
        }
    }
}

impl fmt::Debug for ResponseFuture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ResponseFuture")
            .field("id", &self.id)
            .finish_non_exhaustive()
    }
}
