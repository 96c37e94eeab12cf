//! Timeouts by method, and deadlines.

use std::time::Duration;

use tokio::time::{Instant, timeout_at};

use crate::{Error, ErrorKind, Result};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
/// For methods that start a server, load a thread, or reach out to a provider or the network.
const SLOW_METHOD_TIMEOUT: Duration = Duration::from_secs(300);
/// How long after its timeout the client still waits for the response to a call that creates something.
pub(crate) const LATE_RESPONSE_TIMEOUT: Duration = Duration::from_secs(300);

/// The timeout that the application configured.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TimeoutPolicy {
    /// Applies to ordinary methods. Slow methods get more, and open-ended ones no timeout.
    ByMethod(Duration),
    /// Applies to every method.
    Fixed(Duration),
}

impl Default for TimeoutPolicy {
    fn default() -> Self {
        Self::ByMethod(DEFAULT_TIMEOUT)
    }
}

impl TimeoutPolicy {
    pub(crate) fn for_method(self, method: &str) -> Deadline {
        Deadline::after(self.of(method))
    }

    pub(crate) fn of(self, method: &str) -> Duration {
        match self {
            Self::Fixed(timeout) => timeout,
            Self::ByMethod(_) if is_open_ended(method) => Duration::MAX,
            Self::ByMethod(timeout) if is_slow(method) => timeout.max(SLOW_METHOD_TIMEOUT),
            Self::ByMethod(timeout) => timeout,
        }
    }

    /// How long a call may wait to be sent, such as for a reconnection.
    pub(crate) fn default_timeout(self) -> Duration {
        let (Self::ByMethod(timeout) | Self::Fixed(timeout)) = self;
        timeout
    }

    pub(crate) fn for_slow_method(self) -> Deadline {
        self.for_method("initialize")
    }
}

/// Whether a method can wait for a person, or for a command of any length.
pub(crate) fn is_open_ended(method: &str) -> bool {
    matches!(
        method,
        "mcpServer/tool/call"
            | "mcpApp/view/tool/call"
            | "ext/nodeRepl/requestApproval"
            | "auth/openai/login"
            | "provider/auth/login"
            | "command/exec"
            | "worktree/createAndFork"
            | "worktree/createAndStart"
            | "worktree/runSetup"
    )
}

fn is_slow(method: &str) -> bool {
    matches!(
        method,
        "initialize"
            | "thread/start"
            | "thread/resume"
            | "thread/fork"
            | "thread/compact/start"
            | "thread/memory/consolidate/start"
            | "thread/recovery/export"
            | "thread/recovery/restore"
            | "thread/worktree/handoff"
            | "model/list"
            | "mcpServerStatus/list"
            | "mcpServer/resource/read"
            | "mcpServer/oauth/login"
            | "config/mcpServer/reload"
            | "command/execute"
            | "dreams/run"
            | "heartbeat/trigger"
            | "import/run"
            | "marketplace/add"
            | "marketplace/refresh"
            | "mcp/test"
            | "plugin/install"
            | "plugin/installLocal"
            | "provider/test"
            | "welcome/suggestions"
            | "workspace/commitMessage/suggest"
    )
}

/// A timeout that has started.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline {
    timeout: Duration,
    /// `None` if the instant is too far in the future to represent.
    at: Option<Instant>,
}

impl Deadline {
    pub(crate) fn after(timeout: Duration) -> Self {
        Self {
            timeout,
            at: Instant::now().checked_add(timeout),
        }
    }

    pub(crate) fn or_sooner(self, other: Self) -> Self {
        match (self.at, other.at) {
            (Some(ours), Some(theirs)) if ours <= theirs => self,
            (_, None) => self,
            _ => other,
        }
    }

    /// The output of `work`, unless the deadline comes first.
    pub(crate) async fn run<T>(self, work: impl Future<Output = T>) -> Option<T> {
        match self.at {
            Some(at) => timeout_at(at, work).await.ok(),
            None => Some(work.await),
        }
    }

    /// The outcome of `work`, or a timeout error whose message starts with `what`.
    pub(crate) async fn limit<T>(
        self,
        work: impl Future<Output = Result<T>>,
        activity: &str,
    ) -> Result<T> {
        self.run(work)
            .await
            .unwrap_or_else(|| Err(self.timeout_error(activity)))
    }

    pub(crate) fn timeout_error(self, activity: impl std::fmt::Display) -> Error {
        Error::new(
            ErrorKind::TimedOut,
            format!("timed out after {:?} {activity}", self.timeout),
        )
    }
}

#[cfg(test)]
mod tests {
    use dotcraft_wire::MethodInfo;

    #[test]
    fn every_method_named_here_is_in_the_contract() {
        let quoted = include_str!("timeout.rs").split('"').skip(1).step_by(2);
        let named: Vec<_> = quoted
            .filter(|name| super::is_slow(name) || super::is_open_ended(name))
            .collect();
        assert!(named.len() > 30);
        for method in named {
            assert!(MethodInfo::find(method).is_some(), "{method}");
        }
    }
}
