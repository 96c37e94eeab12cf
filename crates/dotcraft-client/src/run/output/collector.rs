//! The task that follows a typed run, and sends reminders until the agent has submitted a value.

use std::borrow::Cow;

use tokio::sync::{mpsc, watch};

use super::submission::{TOOL_NAME, has_successful_call};
use crate::{
    Delivery, Error, ErrorKind, Result, Run, RunBuilder, RunHandle, RunResult, usage::count_tokens,
};

/// The maximum number of characters that are quoted from a request or a reply.
const MAX_EXCERPT_CHARS: usize = 200;

/// The state of a typed run, as its handles read it.
pub(super) struct Progress {
    /// The first run, or the latest reminder.
    pub(super) current: RunHandle,
    /// The turns before those of `current`.
    pub(super) earlier: Option<RunResult>,
    /// On success, the result has a valid value.
    pub(super) outcome: Option<Result<RunResult>>,
}

pub(super) struct Collector {
    /// A run with the options of the first, from which reminders are made.
    pub(super) template: RunBuilder,
    pub(super) reminder: String,
    pub(super) max_reminders: u32,
    /// Receives the stream of each reminder, if the run is streamed.
    pub(super) streams: Option<mpsc::UnboundedSender<Run>>,
    pub(super) has_value: Box<dyn Fn(&RunResult) -> bool + Send + Sync>,
}

impl Collector {
    /// Follows the run that begins with `first`, until it ends or every receiver is dropped.
    pub(super) fn spawn(self, first: RunHandle) -> watch::Receiver<Progress> {
        let (progress, receiver) = watch::channel(Progress {
            current: first,
            earlier: None,
            outcome: None,
        });
        tokio::spawn(async move {
            tokio::select! {
                biased;
                () = progress.closed() => {}
                outcome = self.collect(&progress) => {
                    progress.send_modify(|it| it.outcome = Some(outcome));
                }
            }
        });
        receiver
    }

    async fn collect(&self, progress: &watch::Sender<Progress>) -> Result<RunResult> {
        let (mut current, mut earlier) = (progress.borrow().current.clone(), None);
        let mut reminder_count = 0;
        loop {
            let outcome = match (current.result().await, &earlier) {
                (outcome, None) => outcome,
                (Ok(result), Some(earlier)) => Ok(result.preceded_by(earlier)),
                (Err(error), Some(earlier)) => Err(convert_reminder_error(error, earlier)),
            };
            // A value counts only if it can be based on all of the job's work.
            let ended = outcome
                .as_ref()
                .map_or_else(|error| error.turn().and(error.result()), Some);
            if let Some(result) = ended.filter(|it| !it.has_unfinished_tasks()) {
                if (self.has_value)(result) {
                    return Ok(result.clone());
                }
                // The work is done, so a reminder would make the agent repeat it.
                if has_successful_call(result) {
                    let message = "the turn of this key submitted a result of another type; use a new key to run it again";
                    return Err(create_error(ErrorKind::Decode, message, result));
                }
            }
            let result = outcome?;
            if reminder_count == self.max_reminders {
                let message = format!(
                    "the agent did not call `{TOOL_NAME}` in {} turns; its reply: {:?}",
                    result.turns().count(),
                    excerpt(result.text())
                );
                return Err(create_error(ErrorKind::NoOutput, &message, &result));
            }
            reminder_count += 1;
            let reminder = self.remind(reminder_count, &result).await;
            current = reminder.map_err(|error| convert_reminder_error(error, &result))?;
            earlier = Some(result);
            progress
                .send_modify(|it| (it.current, it.earlier) = (current.clone(), earlier.clone()));
        }
    }

    async fn remind(&self, number: u32, earlier: &RunResult) -> Result<RunHandle> {
        let mut reminder =
            (self.template).follow_up(&self.reminder, &format!(":reminder-{number}"));
        reminder.options.spent_tokens = earlier.usage().map_or(0, count_tokens);
        let Some(streams) = &self.streams else {
            return reminder.start().await;
        };
        let stream = reminder.stream().await?;
        let handle = stream.handle();
        // The application can have dropped the stream and kept a handle.
        let _ = streams.send(stream);
        Ok(handle)
    }
}

pub(super) fn format_reminder(request: &str) -> String {
    format!(
        "You have not submitted a result for this request: {:?}. Call the `{TOOL_NAME}` tool with it now.",
        excerpt(request)
    )
}

/// The application's input has run in `earlier`, even if the reminder was not delivered.
fn convert_reminder_error(error: Error, earlier: &RunResult) -> Error {
    error.with_delivery(Delivery::Received).preceded_by(earlier)
}

fn create_error(kind: ErrorKind, message: &str, result: &RunResult) -> Error {
    Error::received(kind, message).with_result(result.clone())
}

fn excerpt(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(MAX_EXCERPT_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}
