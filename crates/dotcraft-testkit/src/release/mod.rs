//! The releases that the fake plays, and everything that differs between them.
//!
//! The model reads from [`Rules`] how to behave, and passes what it receives and stores through the
//! `fit_*` functions, which take out the fields that the release lacks and fill in those it needs.

mod fit;
mod rules;

use std::{fmt, str::FromStr};

use dotcraft_wire::MethodInfo;

pub(crate) use self::{
    fit::{OUTPUTS, known},
    rules::{Overload, Rules, Saved},
};

/// A DotCraft release that the fake can play. A later release compares as greater.
///
/// ```
/// # use dotcraft_testkit::Release;
/// let release: Release = "0.9.9".parse().unwrap();
/// assert!(release < Release::V0_12_0);
/// assert_eq!(release.version(), "0.9.9");
/// ```
///
/// # Main differences
///
/// | From | Change |
/// |---|---|
/// | 0.9.9 | `turn/steer`, `turn/queue/start`, message ids, ephemeral threads and read states. The refusing approval policy is `deny`, not `interrupt`. Approvals and tool calls have no timeout. Item pages are smaller. A running turn's history has all its completed items, not only those up to its last input. |
/// | 0.12.0 | Opening a thread subscribes to it. `turn/start` joins a running turn instead of failing with -32012, stores its model and mode, and fails on an archived thread with -32603 instead of -32011. An elicitation goes to the thread's followers, not to the newest connection. An item page for the running turn includes its open items. |
/// | 0.14.4 | `turn/startOrEnqueue`. `turn/start` stores its approval policy. Archiving a busy thread interrupts its turn. |
/// | 0.23.0 | `additionalMcpServers`, `turnTrigger` and `rootTurnId`. `composition`, after `allow_thread_composition`. |
/// | 0.28.0 | A [tool call](crate::ToolCall) goes to every follower. History has an `imageRef` instead of an image, and 64 KiB of a command's output or a tool's result. |
///
/// # On every release
///
/// - An unknown approval policy in a configuration silently becomes `default`.
/// - An unnamed thread is named after its first input, truncated to 36 characters.
/// - A turn's id is not reused after a rollback.
/// - Until a restart, most methods fail with -32603 for a deleted thread, and reads with -32010.
/// - A restart cancels running turns, and loses their incomplete text and their usage.
/// - A built-in tool's `toolCall` item completes, with its arguments, only after the tool has run.
/// - A turn has `commandExecution` and `toolExecution` items only if its client requested them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Release {
    /// A client subscribes to a thread. Approvals expire, and a turn cannot be steered.
    V0_5_9,
    /// A client still subscribes, but approvals, steering and the queue work as they do later.
    V0_9_9,
    /// Starting or resuming a thread attaches the client, and `turn/start` joins a running turn.
    V0_12_0,
    /// Adds `turn/startOrEnqueue` and an approval policy on `turn/start`.
    V0_14_4,
    /// The last release that sends a tool call only to the client that declared the tool.
    V0_23_0,
    /// A tool call goes to every client that follows the thread, and is replayed after a resume.
    #[default]
    V0_28_0,
}

/// A version that names no [`Release`].
#[derive(Clone, Debug, thiserror::Error)]
#[error("unknown release {0:?}: the fake plays {all}", all = Release::ALL.map(Release::version).join(", "))]
pub struct UnknownRelease(String);

impl Release {
    /// Every release, oldest first.
    pub const ALL: [Self; 6] = [
        Self::V0_5_9,
        Self::V0_9_9,
        Self::V0_12_0,
        Self::V0_14_4,
        Self::V0_23_0,
        Self::V0_28_0,
    ];

    /// The version number, such as `0.12.0`.
    pub fn version(self) -> &'static str {
        self.rules().version
    }

    /// Whether it has `method`.
    ///
    /// ```
    /// # use dotcraft_testkit::Release;
    /// assert!(Release::V0_12_0.has_method("turn/steer"));
    /// assert!(!Release::V0_5_9.has_method("turn/steer"));
    /// ```
    pub fn has_method(self, method: &str) -> bool {
        MethodInfo::find(method).is_some_and(|info| info.releases.contains(&self.version()))
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.version())
    }
}

impl FromStr for Release {
    type Err = UnknownRelease;

    fn from_str(text: &str) -> Result<Self, UnknownRelease> {
        let version = text.trim().trim_start_matches('v');
        let found = Self::ALL
            .into_iter()
            .find(|release| release.version() == version);
        found.ok_or_else(|| UnknownRelease(text.to_owned()))
    }
}
