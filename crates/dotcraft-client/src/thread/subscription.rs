//! A thread's events outside any run.

use std::{
    fmt,
    pin::Pin,
    task::{Context, Poll},
};

use futures_util::Stream;

use super::Thread;
use crate::{
    Result, ThreadEvent,
    events::{MemoryUsage, Receiver, mailbox},
    registry::{Guard, ThreadCallbacks},
    state::StateInput,
    stream::{Work, future_by, stream_methods},
};

impl Thread {
    /// The thread's events outside any run, whoever causes them.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// let mut events = thread.subscribe().await?;
    /// while let Some(event) = events.try_next().await? {
    ///     println!("{event:?}");
    /// }
    /// # Ok(()) }
    /// ```
    pub fn subscribe(&self) -> Subscribe {
        Subscribe::new(self.clone())
    }
}

/// Opens a [`Subscription`] when awaited.
#[derive(Debug)]
#[must_use = "await the builder to subscribe"]
pub struct Subscribe {
    thread: Thread,
    catch_up: bool,
    work: Work<Subscription>,
}

impl Subscribe {
    pub(super) fn new(thread: Thread) -> Self {
        Self {
            thread,
            catch_up: false,
            work: Work::default(),
        }
    }

    /// Begins with what has just happened: [`ThreadEvent::CurrentState`], or before DotCraft 0.10.3
    /// a replay of up to 32 events.
    ///
    /// Events cannot be replayed while a run or another subscription of this client follows the
    /// thread.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// let events = thread.subscribe().catch_up().await?;
    /// # Ok(()) }
    /// ```
    pub fn catch_up(self) -> Self {
        Self {
            catch_up: true,
            ..self
        }
    }

    fn open(&mut self) -> impl Future<Output = Result<Subscription>> + use<> {
        let (thread, catch_up) = (self.thread.clone(), self.catch_up);
        async move {
            let client = thread.client();
            let attempts = async {
                loop {
                    match Subscription::open(&thread, catch_up).await {
                        Err(error) if client.will_reconnect(&error) => {}
                        outcome => return outcome,
                    }
                }
            };
            let deadline = client.timeout_policy.for_slow_method();
            deadline
                .limit(attempts, &format!("subscribing to thread {}", thread.id()))
                .await
        }
    }
}

future_by!(Subscribe, open -> Subscription);

/// The events of a thread, whoever causes them.
///
/// It goes on after a reconnection, with a [`ThreadEvent::Gap`]. It ends with
/// [`Thread::unsubscribe`], with the thread's deletion or with the client.
#[must_use = "a stream that is not read only fills up"]
pub struct Subscription {
    receiver: Receiver,
    _guard: Guard,
    thread: Thread,
}

impl Subscription {
    async fn open(thread: &Thread, catch_up: bool) -> Result<Self> {
        let client = thread.client();
        client.connection().await?;
        let (sender, receiver) = mailbox(&client.link().backlog, true);
        let guard = client
            .registry()
            .create_guard(thread.id(), StateInput::StreamDropped);
        let input = StateInput::Subscribe {
            id: guard.id,
            handle: thread.handle.id,
            catch_up,
        };
        client
            .registry()
            .wait(&guard, input, ThreadCallbacks::default(), Some(sender))
            .await?;
        Ok(Self {
            receiver,
            _guard: guard,
            thread: thread.clone(),
        })
    }

    /// What the events so far hold in a transcript.
    pub(crate) fn memory_usage(&self) -> MemoryUsage {
        self.receiver.memory_usage
    }

    stream_methods!(ThreadEvent);
}

impl Stream for Subscription {
    type Item = Result<ThreadEvent>;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        self.receiver.poll_event(cx)
    }
}

impl fmt::Debug for Subscription {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Subscription")
            .field(self.thread.id())
            .finish()
    }
}
