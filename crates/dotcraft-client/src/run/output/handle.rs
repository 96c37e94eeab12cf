//! A typed run in progress, and its result.

use std::{
    fmt,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, ready},
};

use dotcraft_wire::{TokenUsageInfo, TurnId};
use futures_util::{Stream, StreamExt, future::BoxFuture};
use tokio::sync::{mpsc, watch};
use tokio_util::sync::CancellationToken;

use super::collector::Progress;
use crate::{
    Error, ErrorKind, Result, Run, RunEvent, RunHandle, RunResult, input::IntoInput,
    run_result::join_replies, stream::stream_methods,
};

/// Finds the submitted value in a result.
pub(super) type FindValue<T> = Arc<dyn Fn(&RunResult) -> Option<T> + Send + Sync>;

/// The value that the agent has submitted, with the result of the run.
#[derive(Clone, Debug)]
pub struct Output<T> {
    value: T,
    result: RunResult,
}

impl<T> Output<T> {
    /// The value.
    pub fn value(&self) -> &T {
        &self.value
    }

    /// The value alone.
    pub fn into_value(self) -> T {
        self.value
    }

    /// The turns of the run, reminders included. The last one can have failed or been stopped
    /// after it submitted the value.
    pub fn result(&self) -> &RunResult {
        &self.result
    }

    /// The tokens and cost of all turns, reminders included.
    pub fn usage(&self) -> Option<&TokenUsageInfo> {
        self.result.usage()
    }
}

/// A [`RunHandle`] for a typed run, which covers its reminders. Clones share it.
///
/// Once every handle is dropped, the current turn continues, and no further reminder is sent.
pub struct OutputHandle<T> {
    pub(super) progress: watch::Receiver<Progress>,
    /// The cancellation token of the reminders.
    pub(super) stop: CancellationToken,
    pub(super) find_value: FindValue<T>,
}

impl<T> OutputHandle<T> {
    /// The current turn; `None` while its input is queued.
    pub fn turn_id(&self) -> Option<TurnId> {
        self.current().turn_id()
    }

    /// The reply so far, over all turns. This copies the text.
    pub fn text_so_far(&self) -> String {
        let (current, earlier) = {
            let progress = self.progress.borrow();
            (progress.current.clone(), progress.earlier.clone())
        };
        let text = current.text_so_far();
        match earlier {
            Some(earlier) => join_replies([earlier.text(), &text]),
            None => text,
        }
    }

    /// Whether [`result`](Self::result) would return at once.
    pub fn is_finished(&self) -> bool {
        self.progress.borrow().outcome.is_some()
    }

    /// Stops the run like [`RunHandle::interrupt`], and prevents further reminders.
    pub fn interrupt(&self) {
        self.stop.cancel();
        self.current().interrupt();
    }

    /// Adds input to the current turn.
    ///
    /// # Errors
    ///
    /// As [`RunHandle::steer`].
    pub async fn steer(&self, input: impl IntoInput) -> Result<()> {
        self.current().steer(input).await
    }

    /// Waits for the value. Awaiting the handle does the same.
    ///
    /// # Errors
    ///
    /// As [`RunBuilder::output`](crate::RunBuilder::output).
    pub async fn result(&self) -> Result<Output<T>> {
        let mut progress = self.progress.clone();
        let finished = progress.wait_for(|it| it.outcome.is_some()).await;
        let outcome = finished.ok().and_then(|it| it.outcome.clone());
        let result = outcome.ok_or_else(create_aborted_error)??;
        let value = (self.find_value)(&result).ok_or_else(create_aborted_error)?;
        Ok(Output { value, result })
    }

    fn current(&self) -> RunHandle {
        self.progress.borrow().current.clone()
    }
}

/// The collector has panicked in the application's `Deserialize`, or its runtime has shut down.
fn create_aborted_error() -> Error {
    Error::received(
        ErrorKind::Decode,
        "failed to deserialize the submitted value",
    )
}

impl<T> Clone for OutputHandle<T> {
    fn clone(&self) -> Self {
        Self {
            progress: self.progress.clone(),
            stop: self.stop.clone(),
            find_value: self.find_value.clone(),
        }
    }
}

impl<T: Send + 'static> IntoFuture for OutputHandle<T> {
    type Output = Result<Output<T>>;
    type IntoFuture = BoxFuture<'static, Self::Output>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async move { self.result().await })
    }
}

impl<T> fmt::Debug for OutputHandle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("OutputHandle")
            .field(&self.current())
            .finish()
    }
}

/// The events of a typed run, including those of its reminders. If the run fails, its error is the
/// last item.
#[must_use = "a stream that is not read only fills up"]
pub struct OutputRun<T> {
    handle: OutputHandle<T>,
    state: StreamState,
    reminders: mpsc::UnboundedReceiver<Run>,
}

#[expect(
    clippy::large_enum_variant,
    reason = "a stream has one, which is `Reading` nearly always"
)]
enum StreamState {
    Reading(Run),
    /// A turn has ended, and the collector has not yet sent a reminder or finished.
    Waiting,
    Ended,
}

impl<T> OutputRun<T> {
    pub(super) fn new(
        handle: OutputHandle<T>,
        first: Run,
        reminders: mpsc::UnboundedReceiver<Run>,
    ) -> Self {
        Self {
            handle,
            state: StreamState::Reading(first),
            reminders,
        }
    }

    stream_methods!(RunEvent);

    /// A handle for other tasks to interrupt, steer or await this run.
    pub fn handle(&self) -> OutputHandle<T> {
        self.handle.clone()
    }

    /// The reply so far, which can be ahead of the events that have been read.
    pub fn text_so_far(&self) -> String {
        self.handle.text_so_far()
    }

    /// Skips the remaining events and waits for the value. Awaiting the stream does the same.
    ///
    /// # Errors
    ///
    /// As [`RunBuilder::output`](crate::RunBuilder::output).
    pub async fn result(self) -> Result<Output<T>> {
        drop((self.state, self.reminders));
        self.handle.result().await
    }
}

impl<T: Send + 'static> IntoFuture for OutputRun<T> {
    type Output = Result<Output<T>>;
    type IntoFuture = BoxFuture<'static, Self::Output>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(self.result())
    }
}

impl<T> Stream for OutputRun<T> {
    type Item = Result<RunEvent>;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        loop {
            self.state = match &mut self.state {
                StreamState::Reading(run) => match ready!(run.poll_next_unpin(cx)) {
                    Some(Err(error)) if error.kind() == ErrorKind::Lagged => {
                        self.state = StreamState::Ended;
                        self.reminders.close();
                        return Poll::Ready(Some(Err(error)));
                    }
                    // A turn that fails after it has submitted a value does not fail the run.
                    Some(Err(error)) if error.thread_id().is_some() => StreamState::Waiting,
                    Some(item) => return Poll::Ready(Some(item)),
                    None => StreamState::Waiting,
                },
                StreamState::Waiting => match ready!(self.reminders.poll_recv(cx)) {
                    Some(run) => StreamState::Reading(run),
                    None => {
                        self.state = StreamState::Ended;
                        let outcome = self.handle.progress.borrow().outcome.clone();
                        let error = outcome.map_or(Some(create_aborted_error()), Result::err);
                        return Poll::Ready(error.map(Err));
                    }
                },
                StreamState::Ended => return Poll::Ready(None),
            };
        }
    }
}

impl<T> fmt::Debug for OutputRun<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("OutputRun").field(&self.handle).finish()
    }
}
