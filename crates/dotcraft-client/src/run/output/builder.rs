//! The options of a typed run.

use std::{
    fmt,
    marker::PhantomPinned,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll},
};

use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use tokio::sync::mpsc;

use super::{
    Output, OutputHandle, OutputRun,
    collector::{Collector, format_reminder},
    handle::FindValue,
    submission::{TOOL_NAME, create_tool, find_value},
};
use crate::{Error, Result, Run, RunBuilder, RunHandle, RunResult, stream::Work};

impl RunBuilder {
    /// Makes the agent respond with a `T`, whose doc comments it reads. Call this last.
    ///
    /// The agent gets a tool for that in addition to the thread's own. It is told which field of an
    /// invalid value is wrong, and a run that ends without a value is followed by a reminder. The
    /// deadline, the token and the key cover all turns.
    ///
    /// ```
    /// #[derive(serde::Deserialize, schemars::JsonSchema)]
    /// struct Review {
    ///     /// Whether the change can be merged.
    ///     approved: bool,
    /// }
    ///
    /// # async fn review(thread: dotcraft_client::Thread) -> dotcraft_client::Result<()> {
    /// let review = thread.run("Review this change.").output::<Review>().await?.into_value();
    /// println!("approved: {}", review.approved);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::NoOutput`](crate::ErrorKind::NoOutput) after the last reminder. A turn that fails
    /// or is stopped is an error only if it has not submitted a value, or a task of its job is unfinished.
    pub fn output<T: DeserializeOwned + JsonSchema + Send + 'static>(self) -> OutputBuilder<T> {
        OutputBuilder {
            run: Mutex::new(Some(self)),
            max_reminders: 2,
            work: Work::default(),
            _pinned: PhantomPinned,
        }
    }
}

/// When awaited, runs turns until the agent has submitted a `T`. See [`RunBuilder::output`].
#[must_use = "await the builder to run the turn"]
pub struct OutputBuilder<T> {
    /// `None` once the builder has been polled.
    run: Mutex<Option<RunBuilder>>,
    max_reminders: u32,
    work: Work<Output<T>>,
    /// A builder that has been polled cannot be moved into `start` or `stream`.
    _pinned: PhantomPinned,
}

impl<T: DeserializeOwned + JsonSchema + Send + 'static> OutputBuilder<T> {
    /// The maximum number of reminders for an agent that finishes without a value. The default is 2.
    pub fn reminders(mut self, count: u32) -> Self {
        self.max_reminders = count;
        self
    }

    /// Starts the run, and returns a stream of its events once the server has accepted it.
    ///
    /// ```
    /// # use dotcraft_client::{Result, RunEvent, Thread};
    /// # async fn example(thread: Thread) -> Result<()> {
    /// let mut run = thread.run("List the risks.").output::<Vec<String>>().stream().await?;
    /// while let Some(event) = run.try_next().await? {
    ///     if let RunEvent::AgentMessageDelta(delta) = event {
    ///         print!("{}", delta.text());
    ///     }
    /// }
    /// let risks = run.await?.into_value();
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// As [`RunBuilder::stream`].
    pub async fn stream(self) -> Result<OutputRun<T>> {
        let (sender, reminders) = mpsc::unbounded_channel();
        let (first, follow) = self.prepare(Some(sender))?;
        let first = first.stream().await?;
        Ok(OutputRun::new(follow(first.handle()), first, reminders))
    }

    /// Starts the run, and returns a handle to it once the server has accepted it.
    ///
    /// # Errors
    ///
    /// As [`RunBuilder::start`].
    pub async fn start(self) -> Result<OutputHandle<T>> {
        let (first, follow) = self.prepare(None)?;
        Ok(follow(first.start().await?))
    }

    fn finish(&self) -> impl Future<Output = Result<Output<T>>> + use<T> {
        let prepared = self.prepare(None);
        async move {
            let (first, follow) = prepared?;
            follow(first.start().await?).result().await
        }
    }

    /// Returns the first run, and a function that follows it once it has started.
    fn prepare(
        &self,
        streams: Option<mpsc::UnboundedSender<Run>>,
    ) -> Result<(
        RunBuilder,
        impl FnOnce(RunHandle) -> OutputHandle<T> + Send + use<T>,
    )> {
        let run = self.run.lock().take().ok_or_else(Error::closed)?;
        let thread = run.thread();
        let (tool, release) = (
            create_tool::<T>(thread.id().clone()),
            thread.client().latest().release,
        );
        let mut first = run.with_tool(TOOL_NAME, tool.clone())?;
        let request = first.input().iter().find_map(|part| part.text.as_deref());
        let reminder = format_reminder(request.unwrap_or_default());
        let (template, stop) = first.follow_up("", "").with_child_token();
        let find_value: FindValue<T> = Arc::new(move |result| find_value(&tool, result, release));
        let collector = Collector {
            template,
            reminder,
            max_reminders: self.max_reminders,
            streams,
            has_value: Box::new({
                let find_value = find_value.clone();
                move |result: &RunResult| find_value(result).is_some()
            }),
        };
        let follow = move |first| OutputHandle {
            progress: collector.spawn(first),
            stop,
            find_value,
        };
        Ok((first, follow))
    }
}

impl<T: DeserializeOwned + JsonSchema + Send + 'static> Future for OutputBuilder<T> {
    type Output = Result<Output<T>>;

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        self.work.poll_or_begin(cx, || Box::pin(self.finish()))
    }
}

impl<T> fmt::Debug for OutputBuilder<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("OutputBuilder").field(&self.run).finish()
    }
}
