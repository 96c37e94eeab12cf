//! The options of a run.

use std::{
    marker::PhantomPinned,
    mem,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll},
    time::Duration,
};

use dotcraft_wire::{
    ApprovalPolicy, InputPart, SenderContext, ThreadMode, TurnId, TurnStartParams,
};
use parking_lot::Mutex;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::{Run, RunHandle};
use crate::{
    Delivery, Error, ErrorKind, IfBusy, ModelSettings, Result, RunResult, Thread, Tool,
    events::{Sender, mailbox},
    input,
    input::IntoInput,
    mcp::wait_for_added_servers,
    registry::Launch,
    release::is_weaker,
    state::{Origin, RunOptions},
    stream::Work,
};

/// The outcome of [`RunBuilder::or_enqueue`].
#[derive(Debug)]
pub enum Submitted {
    /// The thread was free, and the turn has run.
    Finished(RunResult),
    /// The thread was busy. The input has no turn yet; await the handle to see it through.
    Queued(RunHandle),
}

/// Runs a job when awaited: a turn, and the turns that its sub-agents wake. `K` says whether that
/// turn is new ([`Submit`]) or an earlier one ([`Rejoin`]).
///
/// Once the input is sent, dropping the future or the stream leaves the job running, and its
/// cancellation token and deadline in force.
///
/// ```
/// # use dotcraft_client::*;
/// # async fn example(thread: Thread) -> Result<()> {
/// use std::time::Duration;
///
/// let stop = CancellationToken::new();
/// let reply = thread
///     .run("Refactor the parser.")
///     .if_busy(IfBusy::Enqueue)
///     .timeout(Duration::from_secs(600))
///     .idle_timeout(Duration::from_secs(120))
///     .cancel_on(stop.clone())
///     .auto_rejoin()
///     .allow_failure()
///     .await?;
/// # Ok(()) }
/// ```
///
/// A builder must be pinned to be polled by reference, and can then no longer start another run:
///
/// ```compile_fail,E0277
/// # async fn example(thread: dotcraft_client::Thread) {
/// let mut run = thread.run("Go.");
/// let first = (&mut run).await;
/// let second = run.start().await;
/// # }
/// ```
#[derive(Debug)]
#[must_use = "await the builder to run the turn"]
pub struct RunBuilder<K = Submit> {
    thread: Thread,
    kind: K,
    pub(super) options: Box<RunOptions>,
    token: Option<CancellationToken>,
    tool: Option<Tool>,
    work: Work<RunResult>,
    /// Once polled, the builder cannot be moved, so no method can change or repeat its run.
    _pinned: PhantomPinned,
}

/// Marks a [`RunBuilder`] that sends input.
#[derive(Debug)]
pub struct Submit {
    /// Without the input.
    params: Box<TurnStartParams>,
    /// Locked so that it can be moved out of a pinned builder.
    input: Mutex<Vec<InputPart>>,
}

/// Marks a [`RunBuilder`] that follows an existing turn.
#[derive(Debug)]
pub struct Rejoin(TurnId);

impl<K> RunBuilder<K> {
    fn new(thread: Thread, kind: K) -> Self {
        Self {
            thread,
            kind,
            options: Box::default(),
            token: None,
            tool: None,
            work: Work::default(),
            _pinned: PhantomPinned,
        }
    }

    /// Keeps every notification of the turn, unmerged, for [`RunResult::raw_events`].
    pub fn collect_raw_events(mut self) -> Self {
        self.options.collect_raw = true;
        self
    }

    /// Returns a failed or cancelled turn, or an incomplete job, as a result instead of an error.
    pub fn allow_failure(mut self) -> Self {
        self.options.allow_failure = true;
        self
    }

    /// Stops the job when `token` is cancelled.
    pub fn cancel_on(mut self, token: CancellationToken) -> Self {
        self.token = Some(token);
        self
    }

    /// Stops the job at this time, and fails with [`ErrorKind::TimedOut`].
    pub fn deadline(mut self, at: impl Into<Instant>) -> Self {
        self.options.deadline = Some(at.into());
        self
    }

    /// A [`deadline`](Self::deadline) this long from now.
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.options.deadline = Instant::now().checked_add(limit);
        self
    }

    /// Gives up on a run that makes no progress for this long, with an error that
    /// [`is_stall`](Error::is_stall). Time without a connection counts, and time that this client
    /// takes over a tool call or a prompt does not, also while a view holds the prompt for a person.
    ///
    /// A sub-agent's output is progress. The job continues, but input that is still queued is removed.
    pub fn idle_timeout(mut self, limit: Duration) -> Self {
        self.options.idle_timeout = Some(limit);
        self
    }

    /// Stops the job when the [idle timeout](Self::idle_timeout) expires.
    pub fn interrupt_on_stall(mut self) -> Self {
        self.options.interrupt_on_stall = true;
        self
    }

    /// [Rejoins](Thread::rejoin) the turn after each reconnection, in place of failing.
    ///
    /// Input is never sent twice. If the answer to it was lost, the run looks for it on the server,
    /// which works from DotCraft 0.6.6 on.
    pub fn auto_rejoin(mut self) -> Self {
        self.options.auto_rejoin = true;
        self
    }

    /// Returns a future that starts the run, and completes once the server has accepted it.
    fn launch(
        &self,
        origin: Result<Origin>,
        events: Option<Sender>,
    ) -> impl Future<Output = Result<RunHandle>> + use<K> {
        let (thread, mut options) = (self.thread.clone(), self.options.clone());
        let (token, mut tool) = (self.token.clone(), self.tool.clone());
        async move {
            let unsent = |error: Error| error.of_run(thread.id().clone(), None, String::new());
            let origin = origin.map_err(unsent)?;
            if let Some(tool) = &mut tool {
                let release = thread.client().latest().release;
                options.tool = Some(Arc::new(tool.declare(None, release).map_err(unsent)?));
            }
            (options.has_token, options.is_streamed) = (token.is_some(), events.is_some());
            options.timeout_policy = thread.client().timeout_policy;
            let policy = match &origin {
                Origin::Input(params) => params.approval_policy.clone(),
                Origin::Turn(_) => None,
            };
            if options.is_keyed {
                thread.keep_feed_open();
            }
            let _feed_guard = match origin {
                Origin::Input(_) => {
                    let ready = wait_for_added_servers(&thread, token.as_ref(), options.deadline);
                    ready.await.map_err(unsent)?
                }
                Origin::Turn(_) => None,
            };
            let run = RunHandle::launch(
                thread,
                Launch {
                    origin,
                    options,
                    token,
                    tool,
                    events,
                },
            );
            run.accepted().await?;
            if let Some(policy) = policy.filter(|_| run.has_sent_input()) {
                check_policy(&run, &policy).await?;
            }
            Ok(run)
        }
    }
}

/// Stops a turn that runs under a weaker policy than was asked for, or may.
async fn check_policy(run: &RunHandle, policy: &ApprovalPolicy) -> Result<()> {
    let thread = run.thread();
    let error = match thread.refresh().await {
        Ok(header) if !is_weaker(header.configuration.as_ref(), policy) => return Ok(()),
        Ok(header) => {
            let actual = header
                .configuration
                .and_then(|it| it.approval_policy)
                .unwrap_or(ApprovalPolicy::Default);
            let message = format!(
                "`approvalPolicy` was not applied: requested {policy}, server reports {actual}"
            );
            Error::new(ErrorKind::Unsupported, message)
        }
        Err(error) => error,
    };
    run.interrupt();
    let _ = run.result().await;
    Err(error.with_delivery(Delivery::Received).of_run(
        thread.id().clone(),
        run.turn_id(),
        run.text_so_far(),
    ))
}

impl RunBuilder<Submit> {
    pub(crate) fn submit(thread: Thread, input: Vec<InputPart>) -> Self {
        let params = Box::new(TurnStartParams::new(Vec::new(), thread.id()));
        Self::new(
            thread,
            Submit {
                params,
                input: Mutex::new(input),
            },
        )
    }

    /// Who the input is from, where several people share a thread.
    pub fn sender(mut self, sender: SenderContext) -> Self {
        self.kind.params.sender = Some(sender);
        self
    }

    /// The model for this turn, which the thread then keeps. Needs DotCraft 0.12 and
    /// [`IfBusy::Fail`]; [`Thread::update_model`] works in every case.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// thread.run("Plan it.").model(ModelSettings::new().model("large")).mode(wire::ThreadMode::Plan).await?;
    /// # Ok(()) }
    /// ```
    pub fn model(mut self, settings: ModelSettings) -> Self {
        settings.apply_to_turn(&mut self.kind.params);
        self
    }

    /// The mode for this turn, on the same terms as [`model`](Self::model).
    pub fn mode(mut self, mode: ThreadMode) -> Self {
        self.kind.params.mode = Some(mode);
        self
    }

    /// The approval policy for this turn, which the thread then keeps. Needs DotCraft 0.13.0 and
    /// [`IfBusy::Fail`]; [`Thread::update_configuration`] works in every case.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// thread.run("Only look.").approval_policy(wire::ApprovalPolicy::Deny).await?;
    /// # Ok(()) }
    /// ```
    pub fn approval_policy(mut self, policy: ApprovalPolicy) -> Self {
        self.kind.params.approval_policy = Some(policy);
        self
    }

    /// Runs the input once, however often this is called with the same key, even after a crash.
    ///
    /// If the thread's queue or history has the key already, the run follows that turn or returns
    /// its stored result, and sends nothing. Looking for a key reads the history from its end, all
    /// of it for the first new key on a connection. Two processes that look at the same instant can
    /// still both send. Needs DotCraft 0.6.7.
    ///
    /// [`RunResult::is_stored`] tells whether the key was found. The run fails with
    /// [`InvalidInput`](ErrorKind::InvalidInput) if the key was used for input with other text or
    /// file paths, or has leading or trailing whitespace.
    ///
    /// ```
    /// # async fn once(thread: dotcraft_client::Thread) -> dotcraft_client::Result<()> {
    /// let first = thread.run("Close stale tickets.").key("job-17").await?;
    /// let again = thread.run("Close stale tickets.").key("job-17").await?;
    /// assert_eq!(first.turn_id(), again.turn_id());
    /// # Ok(()) }
    /// ```
    #[doc(alias = "idempotency_key")]
    pub fn key(mut self, key: impl Into<String>) -> Self {
        (
            self.kind.params.client_user_message_id,
            self.options.is_keyed,
        ) = (Some(key.into()), true);
        self
    }

    /// What to do if the thread already has a turn in progress.
    pub fn if_busy(mut self, if_busy: IfBusy) -> Self {
        self.options.if_busy = if_busy;
        self
    }

    /// Runs the turn if the thread is free. Otherwise queues the input and returns at once.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// match thread.run("Also update the docs.").or_enqueue().await? {
    ///     Submitted::Finished(reply) => println!("{}", reply.text()),
    ///     Submitted::Queued(waiting) => println!("queued as {:?}", waiting.queued_input()),
    /// }
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If the input is not accepted, or a turn that it starts at once does not complete.
    pub async fn or_enqueue(self) -> Result<Submitted> {
        let handle = self.if_busy(IfBusy::Enqueue).start().await?;
        match handle.queued_input() {
            Some(_) => Ok(Submitted::Queued(handle)),
            None => handle.await.map(Submitted::Finished),
        }
    }

    pub(super) fn thread(&self) -> &Thread {
        &self.thread
    }

    pub(super) fn input(&mut self) -> &[InputPart] {
        self.kind.input.get_mut()
    }

    /// Gives the run's turn a tool beside those of the thread. A turn that fails is then an error.
    pub(super) fn with_tool(mut self, name: &str, tool: Tool) -> Result<Self> {
        if self.options.if_busy == IfBusy::Steer {
            return Err(Error::invalid(
                "a running turn cannot be asked for typed output; use `IfBusy::Enqueue`",
            ));
        }
        let tools = self.thread.client().registry().tools(self.thread.id());
        if tools.get(None, name).is_some() {
            return Err(Error::invalid(format!(
                "typed output needs the tool name `{name}`; rename the thread's tool"
            )));
        }
        (self.tool, self.options.allow_failure) = (Some(tool), false);
        Ok(self)
    }

    /// A further run with the same sender, limits, stop and tool. Its key is this one's with `suffix`.
    pub(super) fn follow_up(&self, text: &str, suffix: &str) -> Self {
        let mut next = Self::submit(self.thread.clone(), text.into_input());
        let key = self.kind.params.client_user_message_id.as_ref();
        next.kind.params.client_user_message_id = key.map(|key| format!("{key}{suffix}"));
        next.kind.params.sender.clone_from(&self.kind.params.sender);
        (next.options, next.token, next.tool) =
            (self.options.clone(), self.token.clone(), self.tool.clone());
        next.if_busy(IfBusy::Enqueue)
    }

    /// Replaces the run's cancellation token with a child of it, and returns that child.
    pub(super) fn with_child_token(self) -> (Self, CancellationToken) {
        let parent = self.token.as_ref();
        let token = parent.map_or_default(CancellationToken::child_token);
        (self.cancel_on(token.clone()), token)
    }

    fn origin(&self) -> Result<Origin> {
        let input = input::checked(mem::take(&mut *self.kind.input.lock()))?;
        let mut params = self.kind.params.clone();
        // The server trims an id, and takes a blank one for none.
        params.client_user_message_id = match params.client_user_message_id.take() {
            Some(key) if key.trim().is_empty() => {
                return Err(Error::invalid("the key of a run is blank"));
            }
            Some(key) if key.trim() != key => {
                let message = format!(
                    "the key {key:?} has leading or trailing whitespace, which the server would remove"
                );
                return Err(Error::invalid(message));
            }
            Some(_) if input.is_empty() => {
                return Err(Error::invalid("a run with a key needs input"));
            }
            Some(key) => Some(key),
            // Input that is empty cannot join a turn, and leaves no message to recognise.
            None => (!input.is_empty()).then(input::new_message_id),
        };
        params.input = input;
        Ok(Origin::Input(params))
    }
}

impl RunBuilder<Rejoin> {
    pub(crate) fn rejoin(thread: Thread, turn: TurnId) -> Self {
        Self::new(thread, Rejoin(turn))
    }

    fn origin(&self) -> Result<Origin> {
        Ok(Origin::Turn(self.kind.0.clone()))
    }
}

macro_rules! launchers {
    ($($kind:ty),*) => {$(
        impl RunBuilder<$kind> {
            /// Starts the run, and returns a stream of its events once the server has accepted it.
            ///
            /// ```
            /// # use dotcraft_client::*;
            /// # async fn example(thread: Thread) -> Result<()> {
            /// let mut run = thread.run("Count to ten.").stream().await?;
            /// while let Some(event) = run.try_next().await? {
            ///     if let RunEvent::AgentMessageDelta(delta) = event {
            ///         print!("{}", delta.text());
            ///     }
            /// }
            /// # Ok(()) }
            /// ```
            ///
            /// # Errors
            ///
            /// If the run fails before the server has accepted it, as with
            /// [`TurnInProgress`](crate::ErrorKind::TurnInProgress),
            /// [`InvalidInput`](crate::ErrorKind::InvalidInput) or
            /// [`Unsupported`](crate::ErrorKind::Unsupported).
            pub async fn stream(self) -> Result<Run> {
                let backlog = &self.thread.client().link().backlog;
                let (sender, receiver) = mailbox(backlog, !self.options.collect_raw);
                let origin = self.origin();
                Ok(Run::new(self.launch(origin, Some(sender)).await?, receiver))
            }

            /// Starts the run, and returns a handle to it once the server has accepted it.
            ///
            /// ```
            /// # use dotcraft_client::*;
            /// # async fn example(thread: Thread) -> Result<()> {
            /// let run = thread.run("Refactor the parser.").start().await?;
            /// println!("running as {:?}", run.turn_id());
            /// # Ok(()) }
            /// ```
            ///
            /// # Errors
            ///
            /// If the run fails before the server has accepted it, as with
            /// [`TurnInProgress`](crate::ErrorKind::TurnInProgress),
            /// [`InvalidInput`](crate::ErrorKind::InvalidInput) or
            /// [`Unsupported`](crate::ErrorKind::Unsupported).
            pub async fn start(self) -> Result<RunHandle> {
                let origin = self.origin();
                self.launch(origin, None).await
            }

            fn finish(&self) -> impl Future<Output = Result<RunResult>> + use<> {
                let origin = self.origin();
                let accepted = self.launch(origin, None);
                async { accepted.await?.result().await }
            }
        }

        impl Future for RunBuilder<$kind> {
            type Output = Result<RunResult>;

            fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
                self.work.poll_or_begin(cx, || Box::pin(self.finish()))
            }
        }
    )*};
}

launchers!(Submit, Rejoin);
