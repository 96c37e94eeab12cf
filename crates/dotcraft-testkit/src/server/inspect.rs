//! Asking the fake what it has received and what it has stored.

use std::collections::BTreeMap;

use dotcraft_wire::{
    Method, RuntimeDynamicToolDeclaration, ServerRequest, SessionThread, SessionTurn, ThreadId,
    ThreadMcpServerConfig,
};

use super::{Connection, FakeServer};
use crate::{Message, ReplyError, Traffic, state::ServerState};

impl FakeServer {
    /// The params of each well-formed call of `M` that the fake has handled, oldest first.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # use dotcraft_wire::methods::TurnStart;
    /// # async fn example(fake: &FakeServer) {
    /// let starts = fake.received::<TurnStart>();
    /// assert_eq!(starts[0].input[0].text.as_deref(), Some("Run the tests."));
    /// # }
    /// ```
    pub fn received<M: Method>(&self) -> Vec<M::Params> {
        let mut checks = self.shared.checks.lock();
        checks
            .calls(M::NAME)
            .messages
            .iter()
            .filter_map(Message::params::<M>)
            .collect()
    }

    /// Waits until a call of `M` has been handled. Each call is returned once, oldest first, even
    /// if it came before the wait began.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # use dotcraft_wire::methods::TurnStart;
    /// # async fn example(fake: &FakeServer) {
    /// let thread = fake.wait_for::<TurnStart>().await.thread_id;
    /// fake.idle(&thread).await;
    /// # }
    /// ```
    pub async fn wait_for<M: Method>(&self) -> M::Params {
        loop {
            let call = self
                .shared
                .until(|_| self.shared.checks.lock().calls(M::NAME).next())
                .await;
            if let Some(params) = call.params::<M>() {
                return params;
            }
        }
    }

    /// The application's replies to the fake's requests of the method `M`, late ones included.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # use dotcraft_wire::ApprovalDecision;
    /// # use dotcraft_wire::methods::ItemApprovalRequest;
    /// # async fn example(fake: &FakeServer) {
    /// let replies = fake.replies::<ItemApprovalRequest>();
    /// assert!(matches!(&replies[..], [Ok(reply)] if reply.decision == ApprovalDecision::Decline));
    /// # }
    /// ```
    pub fn replies<M: ServerRequest>(&self) -> Vec<Result<M::Result, ReplyError>> {
        self.shared
            .checks
            .lock()
            .replies(M::NAME)
            .messages
            .iter()
            .map(Message::outcome)
            .collect()
    }

    /// Like [`wait_for`](Self::wait_for), for a reply to one of the fake's requests.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # use dotcraft_wire::ApprovalDecision;
    /// # use dotcraft_wire::methods::ItemApprovalRequest;
    /// # async fn example(fake: &FakeServer) -> Result<(), Box<dyn std::error::Error>> {
    /// let reply = fake.wait_for_reply::<ItemApprovalRequest>().await?;
    /// assert_eq!(reply.decision, ApprovalDecision::Accept);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If the application replied with an error, or with a result of another type.
    pub async fn wait_for_reply<M: ServerRequest>(&self) -> Result<M::Result, ReplyError> {
        self.shared
            .until(|_| self.shared.checks.lock().replies(M::NAME).next())
            .await
            .outcome()
    }

    /// Every message that the fake has handled, in order, even junk and replies to no request.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # async fn example(fake: &FakeServer) {
    /// assert_eq!(fake.received_messages()[0].method(), "initialize");
    /// # }
    /// ```
    pub fn received_messages(&self) -> Vec<Message> {
        self.shared.checks.lock().received().to_vec()
    }

    /// Shows `observer` each message in either direction, before any fault changes it.
    ///
    /// What [`send_raw`](Self::send_raw) or a fault adds is not shown.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # async fn example(fake: &FakeServer) {
    /// fake.observe(|traffic| {
    ///     let arrow = if traffic.from_client { "->" } else { "<-" };
    ///     println!("{arrow} {}", traffic.message.json());
    /// });
    /// # }
    /// ```
    pub fn observe(&self, observer: impl Fn(Traffic<'_>) + Send + Sync + 'static) -> &Self {
        self.shared.observers.add(observer);
        self
    }

    /// The open connections, oldest first.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # async fn example(fake: &FakeServer) {
    /// assert!(fake.connections().is_empty(), "the application has hung up");
    /// # }
    /// ```
    pub fn connections(&self) -> Vec<Connection> {
        let clients = self.shared.read(|server_state| server_state.client_ids());
        clients
            .into_iter()
            .map(|id| Connection::new(self.shared.clone(), id))
            .collect()
    }

    /// The newest open connection that has finished its handshake. Waits if there is none.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # async fn example(fake: &FakeServer) {
    /// fake.connection().await.go_silent();
    /// # }
    /// ```
    pub async fn connection(&self) -> Connection {
        Connection::new(
            self.shared.clone(),
            self.shared
                .until(|server_state| server_state.newest_ready())
                .await,
        )
    }

    /// How many connections have been tried, refused ones included.
    pub fn connection_attempts(&self) -> usize {
        self.shared
            .read(|server_state| server_state.connection_filter.attempts)
    }

    /// Waits until `count` connections have been tried.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # async fn example(fake: &FakeServer) {
    /// fake.wait_for_connection_attempts(2).await;
    /// assert!(fake.connection_attempts() >= 2);
    /// # }
    /// ```
    pub async fn wait_for_connection_attempts(&self, count: usize) {
        self.shared
            .until(|server_state| (server_state.connection_filter.attempts >= count).then_some(()))
            .await;
    }

    /// The header of every thread, oldest first.
    pub fn threads(&self) -> Vec<SessionThread> {
        self.shared.read(|server_state| server_state.headers())
    }

    /// A thread's header, with its configuration, queue and runtime state.
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeServer, ThreadSeed};
    /// let fake = FakeServer::default();
    /// let thread = fake.seed(ThreadSeed::new("me").name("Notes"));
    /// assert_eq!(fake.thread(&thread).unwrap().display_name.as_deref(), Some("Notes"));
    /// assert_eq!(fake.threads().len(), 1);
    /// ```
    pub fn thread(&self, thread: &ThreadId) -> Option<SessionThread> {
        self.shared
            .read(|server_state| Some(server_state.thread(thread).ok()?.header.clone()))
    }

    /// A thread's turns with all their items, oldest first. Empty if there is no such thread.
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeServer, ThreadSeed};
    /// let fake = FakeServer::default();
    /// let thread = fake.seed(ThreadSeed::new("me").turn("One?", "1").turn("Two?", "2"));
    /// assert_eq!(fake.turns(&thread).len(), 2);
    /// assert_eq!(fake.turn_count(&thread), 2);
    /// ```
    pub fn turns(&self, thread: &ThreadId) -> Vec<SessionTurn> {
        self.shared
            .read(|server_state| match server_state.thread(thread) {
                Ok(thread) => thread
                    .turns
                    .iter()
                    .map(|turn| turn.with_items(true))
                    .collect(),
                Err(_) => Vec::new(),
            })
    }

    /// How many turns a thread has, a running one included.
    pub fn turn_count(&self, thread: &ThreadId) -> usize {
        self.shared.read(|server_state| {
            server_state
                .thread(thread)
                .map_or(0, |thread| thread.turns.len())
        })
    }

    /// The tools that an open connection has bound to a thread.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # use dotcraft_wire::ThreadId;
    /// # async fn example(fake: &FakeServer, thread: ThreadId) {
    /// assert_eq!(fake.bound_tools(&thread).len(), 1);
    /// # }
    /// ```
    pub fn bound_tools(&self, thread: &ThreadId) -> Vec<RuntimeDynamicToolDeclaration> {
        self.shared
            .read(|server_state| server_state.bound_tools(thread))
    }

    /// The additional context that an open connection has bound to a thread, by key.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # use dotcraft_wire::ThreadId;
    /// # async fn example(fake: &FakeServer, thread: ThreadId) {
    /// assert!(fake.bound_context(&thread).contains_key("app.page"));
    /// # }
    /// ```
    pub fn bound_context(&self, thread: &ThreadId) -> BTreeMap<String, String> {
        self.shared
            .read(|server_state| server_state.bound_context(thread))
    }

    /// The `additionalMcpServers` that a thread was last given. Releases before 0.15.0 ignore them.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # use dotcraft_wire::ThreadId;
    /// # async fn example(fake: &FakeServer, thread: ThreadId) {
    /// assert_eq!(fake.additional_mcp_servers(&thread).len(), 1);
    /// # }
    /// ```
    pub fn additional_mcp_servers(&self, thread: &ThreadId) -> Vec<ThreadMcpServerConfig> {
        self.shared.read(|server_state| {
            let thread = server_state.thread(thread);
            thread.map_or_default(|it| it.additional_mcp_servers.clone())
        })
    }

    /// How many connections get a thread's events, because they are subscribed or attached to it.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # use dotcraft_wire::ThreadId;
    /// # async fn example(fake: &FakeServer, thread: ThreadId) {
    /// assert_eq!(fake.feed_count(&thread), 0, "the application has let go of it");
    /// # }
    /// ```
    pub fn feed_count(&self, thread: &ThreadId) -> usize {
        self.shared
            .read(|server_state| server_state.feed_holders(thread).len())
    }

    /// Waits until no turn runs on a thread.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # use dotcraft_wire::ThreadId;
    /// # async fn example(fake: &FakeServer, thread: ThreadId) {
    /// fake.idle(&thread).await;
    /// assert_eq!(fake.turn_count(&thread), 1);
    /// # }
    /// ```
    pub async fn idle(&self, thread: &ThreadId) {
        let running = |server_state: &ServerState| {
            server_state
                .thread(thread)
                .is_ok_and(|t| t.active.is_some())
        };
        self.shared
            .until(|server_state| (!running(server_state)).then_some(()))
            .await;
    }
}
