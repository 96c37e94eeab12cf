//! Threads that exist before a test begins.

use dotcraft_wire::*;

/// A stored thread, for [`FakeServer::seed`](crate::FakeServer::seed).
///
/// ```
/// # use dotcraft_testkit::{FakeServer, ThreadSeed};
/// # use dotcraft_wire::ThreadStatus;
/// let fake = FakeServer::default();
/// let seed = ThreadSeed::new("me")
///     .name("Flaky tests")
///     .status(ThreadStatus::Archived)
///     .turn("Which tests fail?", "Two do.")
///     .hidden_items(3)
///     .say("Both are about time zones.");
/// assert_eq!(fake.turn_count(&fake.seed(seed)), 1);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ThreadSeed {
    pub(crate) identity: SessionIdentity,
    pub(crate) name: Option<String>,
    pub(crate) status: ThreadStatus,
    pub(crate) internal: bool,
    pub(crate) config: ThreadConfiguration,
    pub(crate) turns: Vec<Vec<(ItemKind, ItemPayload)>>,
}

impl ThreadSeed {
    /// An active thread without turns that belongs to `user_id`, on the channel `sdk`.
    pub fn new(user_id: impl Into<String>) -> Self {
        Self::with_identity(
            SessionIdentity::builder()
                .channel_name("sdk")
                .user_id(user_id.into())
                .build(),
        )
    }

    /// An active thread without turns that belongs to `identity`.
    ///
    /// ```
    /// # use dotcraft_testkit::ThreadSeed;
    /// # use dotcraft_wire::SessionIdentity;
    /// let identity = SessionIdentity::builder().channel_name("scheduler").user_id("bot").build();
    /// let seed = ThreadSeed::with_identity(identity).internal();
    /// ```
    pub fn with_identity(identity: SessionIdentity) -> Self {
        let (status, config) = (ThreadStatus::Active, ThreadConfiguration::default());
        Self {
            identity,
            name: None,
            status,
            internal: false,
            config,
            turns: Vec::new(),
        }
    }

    /// Sets its display name.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self {
            name: Some(name.into()),
            ..self
        }
    }

    /// Sets its status. Only 0.5.9 has paused threads; later releases read them as active.
    pub fn status(self, status: ThreadStatus) -> Self {
        Self { status, ..self }
    }

    /// Makes it one of the server's own threads, which is not listed by default and is never
    /// joined while it is busy.
    pub fn internal(self) -> Self {
        Self {
            internal: true,
            ..self
        }
    }

    /// Sets its configuration.
    ///
    /// ```
    /// # use dotcraft_testkit::ThreadSeed;
    /// # use dotcraft_wire::ThreadConfiguration;
    /// let seed = ThreadSeed::new("me").config(ThreadConfiguration::default().with_model("small"));
    /// ```
    pub fn config(self, config: ThreadConfiguration) -> Self {
        Self { config, ..self }
    }

    /// Adds a completed turn of two items: the user's message and the agent's.
    pub fn turn(mut self, input: impl Into<String>, reply: impl Into<String>) -> Self {
        self.turns.push(vec![(
            ItemKind::UserMessage,
            UserMessagePayload::new(input.into()).into(),
        )]);
        self.say(reply)
    }

    /// Adds an agent message to the last turn.
    pub fn say(self, text: impl Into<String>) -> Self {
        self.item(
            ItemKind::AgentMessage,
            AgentMessagePayload::new(text.into()),
        )
    }

    /// Adds `toolExecution` items to the last turn. They take up room in a page of items, and only
    /// a client with `toolExecutionLifecycle` gets them.
    pub fn hidden_items(self, count: usize) -> Self {
        (0..count).fold(self, |seed, n| {
            let payload = ToolExecutionPayload::builder()
                .call_id(format!("call_{n}"))
                .status(ToolStatus::Completed)
                .tool_name("Exec")
                .build();
            seed.item(ItemKind::ToolExecution, payload)
        })
    }

    /// Adds any item to the last turn, or to a new one if there is none.
    ///
    /// ```
    /// # use dotcraft_testkit::ThreadSeed;
    /// # use dotcraft_wire::{AgentMessagePayload, ItemKind};
    /// let seed = ThreadSeed::new("me").item(ItemKind::AgentMessage, AgentMessagePayload::new("Hi."));
    /// ```
    pub fn item(mut self, kind: ItemKind, payload: impl Into<ItemPayload>) -> Self {
        match self.turns.last_mut() {
            Some(items) => items.push((kind, payload.into())),
            None => self.turns.push(vec![(kind, payload.into())]),
        }
        self
    }
}
