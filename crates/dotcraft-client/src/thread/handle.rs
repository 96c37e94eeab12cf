//! The handle to one thread.

use std::{fmt, sync::Arc, time::Duration};

use dotcraft_wire::{
    ErrorCode, Method, SessionThread, ThreadDeleteParams, ThreadId, ThreadReadParams,
    ThreadReadResult, TurnId, TurnInterruptParams, methods,
};
use tokio::sync::watch;

use crate::{
    Client, Error, ErrorKind, Handlers, Prompt, Result,
    connection::{decode, encode},
    events::has_turn,
    registry::Guard,
    release::Capability,
    state::StateInput,
};

/// A conversation with the agent. Clones share it.
///
/// While any handle, run or subscription of a thread lives, the client receives its events and
/// keeps its tools and handlers, also across reconnections.
///
/// ```
/// # use dotcraft_client::*;
/// # async fn example(thread: Thread) -> Result<()> {
/// println!("{} is {:?}, busy: {}", thread.id(), thread.snapshot().display_name, thread.has_turn());
/// # Ok(()) }
/// ```
#[derive(Clone)]
pub struct Thread {
    client: Client,
    pub(super) handle: Arc<Guard>,
}

impl Thread {
    /// Fails unless the thread's state has a header, which it then keeps while it is held.
    pub(super) fn new(client: Client, handle: Guard) -> Result<Self> {
        let header = client.registry().snapshot(&handle.thread);
        let handle = Arc::new(handle);
        header
            .map(|_| Self { client, handle })
            .ok_or_else(Error::closed)
    }

    /// The id to [`resume`](crate::thread::Threads::resume) this thread by.
    pub fn id(&self) -> &ThreadId {
        &self.handle.thread
    }

    /// The client that this thread belongs to.
    pub fn client(&self) -> &Client {
        &self.client
    }

    /// The thread's header as last read or announced, without its history.
    pub fn snapshot(&self) -> Arc<SessionThread> {
        let snapshot = self.client.registry().snapshot(self.id());
        snapshot.expect("a handle is made only for a thread with a header")
    }

    /// Whether the [`snapshot`](Self::snapshot) shows a turn in progress, even one that waits for an answer.
    pub fn has_turn(&self) -> bool {
        has_turn(&self.snapshot().runtime)
    }

    /// Reads the header again, and makes it the [`snapshot`](Self::snapshot).
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// println!("{} inputs wait", thread.refresh().await?.queued_inputs.len());
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`NotFound`](crate::ErrorKind::NotFound) if there is no such thread. It can also fail [as
    /// any call](crate::Client::call).
    pub async fn refresh(&self) -> Result<SessionThread> {
        read_header(&self.client, self.id()).await
    }

    /// Ends the subscriptions of this handle and its clones. The server stops sending the
    /// thread's events unless a run or another handle needs them.
    ///
    /// The handle stays usable.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// thread.unsubscribe().await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If the server refuses, or does not answer in time. The subscriptions have ended all the
    /// same.
    pub async fn unsubscribe(&self) -> Result<()> {
        self.handle.dispatch(StateInput::Unlisten);
        match self.await_feed().await {
            // The feed has ended with its connection.
            Err(error) if error.kind() == ErrorKind::Disconnected => Ok(()),
            outcome => outcome,
        }
    }

    /// Asks the server to stop a turn, whoever started it. A turn that has ended is no error.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// thread.interrupt("turn_001").await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`NotFound`](crate::ErrorKind::NotFound) if there is no such turn. It can also fail [as any
    /// call](crate::Client::call).
    pub async fn interrupt(&self, turn: impl Into<TurnId>) -> Result<()> {
        let params = TurnInterruptParams::builder()
            .thread_id(self.id())
            .turn_id(turn)
            .build();
        match self.client.call::<methods::TurnInterrupt>(params).await {
            Err(error) if !error.has_code(ErrorCode::TURN_NOT_RUNNING) => Err(error),
            _ => Ok(()),
        }
    }

    /// Adds handlers for this thread's requests, which come before the client's. They last until
    /// the last handle to the thread is dropped.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// thread.add_handlers(Handlers::new().on_approval(|_| async { wire::ApprovalDecision::Decline }))?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// For an elicitation handler, as [`Client::add_handlers`], and
    /// [`Unsupported`](crate::ErrorKind::Unsupported) on a server whose elicitations name no
    /// thread.
    pub fn add_handlers(&self, handlers: Handlers) -> Result<()> {
        check_handlers(&self.client, &handlers)?;
        self.client
            .registry()
            .add_handlers(Some(self.id()), handlers);
        Ok(())
    }

    /// Deletes the thread and its history permanently.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// thread.delete().await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`NotFound`](crate::ErrorKind::NotFound) if there is no such thread. It can also fail [as
    /// any call](crate::Client::call).
    pub async fn delete(&self) -> Result<()> {
        let params = ThreadDeleteParams::new(self.id());
        self.client.call::<methods::ThreadDelete>(params).await?;
        self.client
            .registry()
            .dispatch(self.id(), StateInput::Deleted);
        Ok(())
    }

    /// A handle to the same thread whose calls each get `limit`; see [`Client::with_timeout`].
    #[must_use]
    pub fn with_timeout(&self, limit: Duration) -> Self {
        Self {
            client: self.client.with_timeout(limit),
            ..self.clone()
        }
    }

    /// Keeps the feed open while this handle lives, unless the thread is archived. The cache of the
    /// thread's idempotency keys is valid only while the feed stays open.
    pub(crate) fn keep_feed_open(&self) {
        if self.snapshot().status != dotcraft_wire::ThreadStatus::Archived {
            self.handle.dispatch(StateInput::Listen);
        }
    }

    /// Waits until the feed is as the handles want it.
    pub(super) async fn await_feed(&self) -> Result<()> {
        let deadline = self.client.timeout_policy.for_slow_method();
        let settled = self.client.registry().await_feed(self.id());
        deadline
            .limit(
                settled,
                &format!("updating the subscription to thread {}", self.id()),
            )
            .await
    }

    /// The prompts that no handler takes. They are held open for as long as a receiver lives.
    pub(crate) fn watch_prompts(&self) -> watch::Receiver<std::collections::BTreeMap<u64, Prompt>> {
        self.client.registry().watch_prompts(self.id())
    }
}

/// Reads the header of a thread, which also becomes its snapshot.
pub(super) async fn read_header(client: &Client, thread: &ThreadId) -> Result<SessionThread> {
    let request = encode(methods::ThreadRead::NAME, &ThreadReadParams::new(thread))?;
    let hook = client.registry().create_header_hook(thread);
    let response = client.send_with(request, Some(hook)).await?;
    Ok(decode::<ThreadReadResult>(methods::ThreadRead::NAME, &response)?.thread)
}

/// Refuses handlers for one thread that the server would never call.
pub(super) fn check_handlers(client: &Client, handlers: &Handlers) -> Result<()> {
    if handlers.answers_elicitation() {
        let what = "an elicitation handler for a single thread";
        client
            .latest()
            .release
            .require(Capability::ThreadElicitations, what)?;
    }
    handlers.check_declared(&client.config().initialize)
}

impl fmt::Debug for Thread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Thread").field(self.id()).finish()
    }
}
