//! One connection, seen from the fake's side.

use std::{fmt, sync::Arc};

use dotcraft_transport::Frame;
use dotcraft_wire::{InitializeParams, ServerNotification, ServerRequest, ThreadId};
use serde_json::Value;

use crate::{
    Message, ReplyError,
    state::{ClientId, Outbound, Shared},
};

/// One application's connection to the fake, for sending what the fake would not by itself.
///
/// Messages go out in order with the fake's own. After the connection has ended, they are lost.
///
/// ```
/// # use dotcraft_testkit::FakeServer;
/// # use dotcraft_wire::{ThreadDeletedNotification, ThreadId};
/// # use dotcraft_wire::methods::ThreadDeleted;
/// # use serde_json::json;
/// # async fn example(fake: &FakeServer, thread: ThreadId) {
/// let connection = fake.connection().await;
/// println!("{:?}", connection.initialize_params());
/// if connection.has_feed(&thread) {
///     connection.notify::<ThreadDeleted>(ThreadDeletedNotification::new(thread));
/// }
/// connection.notify_raw("acme/tick", json!({ "count": 1 }));
/// connection.send_raw("not JSON");
/// connection.disconnect();
/// connection.closed().await;
/// # }
/// ```
#[derive(Clone)]
pub struct Connection {
    shared: Arc<Shared>,
    client: ClientId,
}

impl Connection {
    pub(crate) fn new(shared: Arc<Shared>, client: ClientId) -> Self {
        Self { shared, client }
    }

    /// What the application said in `initialize`, while the connection is open.
    pub fn initialize_params(&self) -> Option<InitializeParams> {
        self.shared
            .read(|server_state| server_state.client(self.client)?.hello.clone())
    }

    /// Whether it is subscribed or attached to a thread.
    pub fn has_feed(&self, thread: &ThreadId) -> bool {
        self.shared
            .read(|server_state| server_state.has_feed(self.client, thread))
    }

    /// Sends a notification, whatever the connection's feeds and opt-outs.
    pub fn notify<M: ServerNotification>(&self, params: M::Params) {
        self.send(Outbound::Message(Message::notification::<M>(&params)));
    }

    /// Sends a notification of any method.
    pub fn notify_raw(&self, method: &str, params: Value) {
        let notification = Message::call(None, method.to_owned().into(), &params);
        self.send(Outbound::Message(notification.raw(true)));
    }

    /// Sends a request at once, with the connection's next id, and returns its reply.
    ///
    /// ```
    /// # use dotcraft_testkit::Connection;
    /// # use dotcraft_wire::UiResourceReadParams;
    /// # use dotcraft_wire::methods::ItemResourceRead;
    /// # async fn example(connection: Connection) -> Result<(), Box<dyn std::error::Error>> {
    /// let params = UiResourceReadParams::new().with_uri("ui://chart");
    /// let resource = connection.request::<ItemResourceRead>(params).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If the application replies with an error or a result of another type, or the connection ends
    /// first.
    pub fn request<M: ServerRequest>(
        &self,
        params: M::Params,
    ) -> impl Future<Output = Result<M::Result, ReplyError>> + Send + use<M> {
        self.shared
            .update(|server_state| server_state.ask(self.client, M::NAME.into(), &params))
            .reply()
    }

    /// Like [`request`](Self::request), for any method.
    ///
    /// ```
    /// # use dotcraft_testkit::Connection;
    /// # use serde_json::json;
    /// # async fn example(connection: Connection) -> Result<(), Box<dyn std::error::Error>> {
    /// let reply = connection.request_raw("acme/confirm", json!({})).await?;
    /// assert_eq!(reply["ok"], true);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If the application replies with an error, or the connection ends first.
    pub fn request_raw(
        &self,
        method: &str,
        params: Value,
    ) -> impl Future<Output = Result<Value, ReplyError>> + Send + use<> {
        let write = |id| Message::call(Some(id), method.to_owned().into(), &params).raw(true);
        self.shared
            .update(|server_state| server_state.ask_with(self.client, write))
            .reply()
    }

    /// Sends any bytes as one message.
    pub fn send_raw(&self, frame: impl Into<Frame>) {
        self.send(Outbound::Injected(frame.into()));
    }

    /// Closes the connection, after what has been sent so far. Turns keep running.
    pub fn disconnect(&self) {
        self.shared
            .update(|server_state| server_state.disconnect(self.client));
    }

    /// Stops reading and writing, pings included, and keeps the connection open until
    /// [`disconnect`](Self::disconnect).
    ///
    /// ```
    /// # use dotcraft_testkit::{Connection, FakeServer};
    /// # async fn example(fake: &FakeServer, connection: Connection) {
    /// connection.go_silent();
    /// fake.wait_for_connection_attempts(2).await; // The application has noticed.
    /// # }
    /// ```
    pub fn go_silent(&self) {
        self.shared
            .update(|server_state| server_state.silence(self.client));
    }

    /// Waits until the connection has ended.
    pub async fn closed(&self) {
        self.shared
            .until(|server_state| server_state.client(self.client).is_none().then_some(()))
            .await;
    }

    fn send(&self, outbound: Outbound) {
        self.shared
            .read(|server_state| server_state.send(self.client, outbound));
    }
}

impl fmt::Debug for Connection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Connection").field(&self.client).finish()
    }
}
