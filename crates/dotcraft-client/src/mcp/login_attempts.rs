//! Assigns each `mcpServer/oauthLogin/completed` notification to a login attempt.
//!
//! The notification names a server and a thread, but no attempt, and an attempt cannot be
//! cancelled. So an abandoned attempt stays registered until its own notification arrives.

use std::{
    sync::{Arc, Weak},
    time::Duration,
};

use dotcraft_wire::{
    McpServerOAuthLoginCompletedNotification as Completion, McpServerOAuthLoginParams,
};
use futures_util::{Stream, StreamExt};
use parking_lot::Mutex;
use tokio::{sync::oneshot, time::Instant};

use super::name::is_same_server;
use crate::{Error, ErrorKind, Result, connection::Connection};

/// The server's upper bound for `timeoutSecs`.
const MAX_TIMEOUT: Duration = Duration::from_hours(1);

/// A client's [`LoginAttempts`] for its latest connection.
#[derive(Default)]
pub(crate) struct Logins(Mutex<Weak<LoginAttempts>>);

impl Logins {
    /// Returns the attempts of `connection`. The first call for a connection spawns the task that
    /// dispatches the notifications from `subscribe`, and which ends with that connection.
    pub(super) fn get_attempts<S>(
        &self,
        connection: &Arc<Connection>,
        subscribe: impl FnOnce() -> S,
    ) -> Arc<LoginAttempts>
    where
        S: Stream<Item = Result<Completion>> + Send + Unpin + 'static,
    {
        let mut latest = self.0.lock();
        let existing = latest.upgrade();
        existing
            .filter(|it| Arc::ptr_eq(&it.connection, connection))
            .unwrap_or_else(|| {
                let attempts = Arc::new(LoginAttempts {
                    connection: connection.clone(),
                    attempts: Mutex::default(),
                });
                *latest = Arc::downgrade(&attempts);
                tokio::spawn(attempts.clone().dispatch_completions(subscribe()));
                attempts
            })
    }
}

/// The attempts of one connection that the server has not completed, oldest first.
pub(super) struct LoginAttempts {
    connection: Arc<Connection>,
    attempts: Mutex<Vec<Attempt>>,
}

struct Attempt {
    params: Arc<McpServerOAuthLoginParams>,
    deadline: Instant,
    /// `None` once the outcome has been reported.
    outcome: Option<oneshot::Sender<Result<()>>>,
}

impl Attempt {
    fn matches(&self, completion: &Completion) -> bool {
        is_same_server(self.params.name.as_deref(), completion.name.as_deref())
            && self.params.thread_id == completion.thread_id
    }

    fn is_awaited(&self) -> bool {
        self.outcome.as_ref().is_some_and(|it| !it.is_closed())
    }

    fn report(&mut self, outcome: Result<()>) {
        if let Some(sender) = self.outcome.take() {
            let _ = sender.send(outcome);
        }
    }
}

impl LoginAttempts {
    /// Registers an attempt before its request is sent, because the notification can precede the
    /// response. The receiver is closed without a value if the connection is lost.
    pub(super) fn register(
        &self,
        params: Arc<McpServerOAuthLoginParams>,
    ) -> oneshot::Receiver<Result<()>> {
        let timeout = params.timeout_secs.filter(|seconds| *seconds > 0.0);
        let timeout = timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let (sender, receiver) = oneshot::channel();
        self.attempts.lock().push(Attempt {
            params,
            deadline: Instant::now() + timeout.unwrap_or(MAX_TIMEOUT).min(MAX_TIMEOUT),
            outcome: Some(sender),
        });
        receiver
    }

    /// Removes the attempt that was registered with `params`, whose request has failed.
    pub(super) fn unregister(&self, params: &Arc<McpServerOAuthLoginParams>) {
        let mut attempts = self.attempts.lock();
        attempts.retain(|it| !Arc::ptr_eq(&it.params, params));
    }

    async fn dispatch_completions(
        self: Arc<Self>,
        mut completions: impl Stream<Item = Result<Completion>> + Unpin,
    ) {
        loop {
            tokio::select! {
                biased;
                Some(completion) = completions.next() => match completion {
                    Ok(completion) => self.on_completion(&completion),
                    // A notification was lost, and it may have been that of any attempt.
                    Err(error) => {
                        for mut attempt in self.attempts.lock().drain(..) {
                            attempt.report(Err(error.clone()));
                        }
                    }
                },
                _ = self.connection.wait_for_disconnect() => return self.attempts.lock().clear(),
            }
        }
    }

    fn on_completion(&self, completion: &Completion) {
        let cause = completion
            .error
            .as_deref()
            .unwrap_or("no cause was reported");
        let mut attempts = self.attempts.lock();
        let candidates = attempts.iter().enumerate();
        let candidates = candidates.filter(|(_, it)| it.matches(completion));
        let completed = if is_timeout(cause) {
            candidates.min_by_key(|(_, it)| it.deadline)
        } else {
            // The user has acted on a page, most likely that of the newest awaited attempt.
            candidates.max_by_key(|(_, it)| it.is_awaited())
        };
        let Some((index, _)) = completed else { return };

        if completion.success == Some(true) {
            // The server is logged in, whichever page the user granted access on.
            for attempt in attempts.iter_mut().filter(|it| it.matches(completion)) {
                attempt.report(Ok(()));
            }
        } else {
            let server = completion.name.as_deref().unwrap_or_default();
            let message = match is_timeout(cause) {
                true => format!("the login to `{server}` timed out: {cause}"),
                false => format!("the login to `{server}` failed: {cause}"),
            };
            attempts[index].report(Err(Error::received(ErrorKind::McpLoginFailed, message)));
        }
        attempts.remove(index);
    }
}

/// Returns true if `cause` is the message of a .NET cancellation or timeout exception.
fn is_timeout(cause: &str) -> bool {
    cause.ends_with("was canceled.") || cause.contains("timed out")
}
