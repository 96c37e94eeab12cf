//! A run in progress, as the application sees it.

use std::{
    fmt,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll},
};

use dotcraft_wire::{QueuedTurnInput, TurnId, TurnSteerParams, methods::TurnSteer};
use futures_util::Stream;

use super::RunEvent;
use crate::{
    Result, RunResult, Thread,
    events::Receiver,
    input,
    input::IntoInput,
    input::new_message_id,
    registry::{Guard, Launch, RunStatus},
    release::Capability,
    state::StateInput,
    stream::{await_by, stream_methods},
};

/// Lets any task interrupt, steer or await a run. Clones share it.
///
/// ```
/// # use dotcraft_client::*;
/// # async fn example(run: RunHandle) -> Result<()> {
/// if !run.is_finished() && run.text_so_far().contains("rm -rf") {
///     run.interrupt();
/// }
/// let outcome = run.result().await;
/// # Ok(()) }
/// ```
#[derive(Clone)]
pub struct RunHandle(Arc<Shared>);

struct Shared {
    status: Arc<RunStatus>,
    guard: Guard,
    thread: Thread,
}

impl RunHandle {
    pub(super) fn launch(thread: Thread, run: Launch) -> Self {
        let registry = thread.client().registry();
        let guard = registry.create_guard(thread.id(), StateInput::Dropped);
        let status = registry.launch(&guard, run);
        Self(Arc::new(Shared {
            status,
            guard,
            thread,
        }))
    }

    /// The thread that the run is on.
    pub fn thread(&self) -> &Thread {
        &self.0.thread
    }

    /// The run's latest turn; `None` while its input is queued.
    pub fn turn_id(&self) -> Option<TurnId> {
        self.0.status.get().turn.clone()
    }

    /// The queue entry of a run that found its thread busy.
    pub fn queued_input(&self) -> Option<QueuedTurnInput> {
        self.0.status.get().queued.as_deref().cloned()
    }

    /// The reply as far as it has come: [`RunResult::text`] once the turn has ended.
    ///
    /// This copies the text. To show a long reply as it grows, use the events.
    pub fn text_so_far(&self) -> String {
        let live = self
            .0
            .thread
            .client()
            .registry()
            .get_run_text(&self.0.guard);
        live.unwrap_or_else(|| match &self.0.status.get().outcome {
            Some(Ok(result)) => result.text().to_owned(),
            Some(Err(error)) => error.partial_text().to_owned(),
            None => String::new(),
        })
    }

    /// Whether [`result`](Self::result) would return at once.
    pub fn is_finished(&self) -> bool {
        self.0.status.get().outcome.is_some()
    }

    /// Stops the run: interrupts its turn and its sub-agents, or dequeues its input. The run then ends
    /// with [`ErrorKind::TurnCancelled`](crate::ErrorKind::TurnCancelled), unless the turn
    /// finishes first. This works even after the run has failed.
    ///
    /// If the server does not confirm the stop within 5 s, as during an outage, the run fails with
    /// [`stop_unconfirmed`](crate::Error::stop_unconfirmed) set, and the client keeps retrying.
    pub fn interrupt(&self) {
        self.0.guard.dispatch(StateInput::Stop);
    }

    /// Adds input to the run's turn, once it has one. Needs DotCraft 0.6.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(run: RunHandle) -> Result<()> {
    /// run.steer("Leave the tests as they are.").await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// The error of the run if it has failed without a turn, and
    /// [`Server`](crate::ErrorKind::Server) if the turn has ended. It can also fail [as any
    /// call](crate::Client::call).
    pub async fn steer(&self, input: impl IntoInput) -> Result<()> {
        let (input, thread) = (input::checked(input.into_input())?, &self.0.thread);
        let turn = self.0.status.wait(|status| {
            let failure = || status.outcome.clone()?.err().map(Err);
            status.turn.clone().map(Ok).or_else(failure)
        });
        let mut params = TurnSteerParams::builder()
            .expected_turn_id(turn.await?)
            .input(input)
            .thread_id(thread.id())
            .build();
        let release = thread.client().connection().await?.release;
        release.check_input(&params.input, None)?;
        params.client_user_message_id = release
            .may_have(Capability::ClientMessageIds)
            .then(new_message_id);
        thread.client().call::<TurnSteer>(params).await.map(drop)
    }

    /// Waits for the run to end. Awaiting the handle does the same.
    ///
    /// # Errors
    ///
    /// [`TurnFailed`](crate::ErrorKind::TurnFailed) or
    /// [`TurnCancelled`](crate::ErrorKind::TurnCancelled) if the turn ends so, and any error that
    /// ends the run before its turn.
    pub async fn result(&self) -> Result<RunResult> {
        self.0.status.wait(|status| status.outcome.clone()).await
    }

    /// Returns true once the server has accepted input that this run sent.
    pub(super) fn has_sent_input(&self) -> bool {
        self.0.status.get().was_sent
    }

    pub(super) async fn accepted(&self) -> Result<()> {
        self.0
            .status
            .wait(|status| match status.is_accepted {
                true => Some(Ok(())),
                false => Some(status.outcome.clone()?.map(drop)),
            })
            .await
    }
}

await_by!(RunHandle, result -> RunResult);

impl fmt::Debug for RunHandle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RunHandle")
            .field("thread_id", self.0.thread.id())
            .field("turn_id", &self.turn_id())
            .finish_non_exhaustive()
    }
}

/// The events of a run, over all its turns. If the run fails, its error is the last item.
///
/// Dropping the stream leaves the job running.
#[must_use = "a stream that is not read only fills up"]
pub struct Run {
    handle: RunHandle,
    events: Receiver,
}

impl Run {
    pub(super) fn new(handle: RunHandle, events: Receiver) -> Self {
        Self { handle, events }
    }

    stream_methods!(RunEvent);

    /// A handle for other tasks to interrupt, steer or await this run.
    pub fn handle(&self) -> RunHandle {
        self.handle.clone()
    }

    /// The reply as far as it has come, which can be ahead of the events that have been read.
    pub fn text_so_far(&self) -> String {
        self.handle.text_so_far()
    }

    /// Skips the remaining events and waits for the result, which is there even if the stream
    /// has [lagged](crate::ErrorKind::Lagged). Awaiting the stream does the same.
    ///
    /// # Errors
    ///
    /// [`TurnFailed`](crate::ErrorKind::TurnFailed) or
    /// [`TurnCancelled`](crate::ErrorKind::TurnCancelled) if the turn ends so, and any error that
    /// ends the run before its turn.
    pub async fn result(self) -> Result<RunResult> {
        drop(self.events);
        self.handle.0.guard.dispatch(StateInput::StreamDropped);
        self.handle.result().await
    }
}

await_by!(Run, result -> RunResult);

impl Stream for Run {
    type Item = Result<RunEvent>;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        self.events.poll_event(cx).map_ok(RunEvent::new)
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Run").field(&self.handle).finish()
    }
}
