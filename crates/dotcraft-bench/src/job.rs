//! What one measured process is asked to do.

use std::{env, process::Command, time::Duration};

use anyhow::Result;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Job {
    pub(crate) client: Contender,
    pub(crate) wire: Wire,
    #[serde(default)]
    pub(crate) release: Release,
    pub(crate) work: Work,
    /// The deltas, calls, pages, items or 100 KB of text that the work is made of.
    pub(crate) size: usize,
    /// Whether the text is hashed, which would distort a timed round.
    pub(crate) hashed: bool,
    /// Whether the work runs in a task, as in a server's handler, and not on the main thread.
    #[serde(default)]
    pub(crate) is_spawned: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Contender {
    Sdk,
    Jsonrpsee,
    Floor,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Wire {
    Stdio,
    WebSocket,
}

/// The server release whose messages are imitated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Release {
    Old,
    #[default]
    New,
}

impl Release {
    pub(crate) fn version(self) -> &'static str {
        match self {
            Self::Old => "0.9.9",
            Self::New => "0.28.0",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Work {
    /// One reply in deltas.
    Reply(Reading),
    /// As many deltas, dealt out to this many threads that run at once.
    Runs {
        threads: usize,
    },
    /// Whole turns of one thread, each with four streamed messages and two commands.
    Turns {
        deltas_per_message: usize,
    },
    /// Deltas with a pause before and after each. Each begins with the time of its sending.
    Paced {
        pause: Duration,
    },
    /// Paced deltas on each thread, which each reader gets as the patches of a shared view.
    Readers {
        thread_count: usize,
        reader_count: usize,
    },
    Calls {
        in_flight: usize,
    },
    /// History pages of 1 MB.
    Pages,
    /// A history of small items.
    History,
    ToolCalls {
        at_once: bool,
    },
    Approvals,
    /// A turn of many items.
    Items,
    /// A reply that comes whole.
    Message,
    /// Starts threads.
    Threads,
    /// Puts inputs behind a running turn of the fake server, which has the server's process.
    Queue {
        as_runs: bool,
    },
    /// A job on the fake server whose sub-agents each wake a turn.
    SubAgents,
    /// A turn of commands on the fake server, and its report.
    Report,
    Fake(FakeWork),
}

/// How the application takes a reply.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Reading {
    Streamed,
    Buffered,
    /// Streamed, but not before the turn has ended.
    Late,
    Subscribed,
    Viewed,
    /// As the serialized patches of a shared view.
    Patched,
    /// Streamed, through the blocking adapter.
    Blocking,
    Typed,
    Raw,
    /// Streamed, while the connection is recorded to the file that [`Job::RECORDING`] names.
    Recorded,
    /// Streamed from a replay of that file.
    Replayed,
}

/// Work against the fake server, in the client's process.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum FakeWork {
    /// Starts a fake, connects and runs a turn, again and again.
    Starts,
    Turns,
    Threads,
    Deltas,
    Items,
    ToolCalls,
    History,
    Listing,
    /// Drops the connection under many subscriptions, and waits until each is back.
    Reconnection,
    /// Opens a view on a thread of many items.
    View,
    /// Opens a view of a long list of threads.
    ListView,
    /// Renames every thread of a list that is being watched.
    ListChanges,
    /// Declares a tool whose arguments have many fields, and starts a thread with it.
    Schema,
    /// Calls a typed tool with a long list.
    Arguments,
    /// Hands in a long list as a run's typed output.
    Output,
    /// Turns of one thread, each with typed output.
    TypedTurns,
    /// Turns of one thread, each with a key.
    KeyedTurns,
    /// The first run with a key on a thread of many items, which are searched for the key.
    KeySearch,
    /// Lists the servers of a Hub.
    HubList,
}

impl Job {
    pub(crate) const VARIABLE: &str = "DOTCRAFT_BENCH_JOB";
    pub(crate) const RECORDING: &str = "DOTCRAFT_BENCH_RECORDING";

    /// The work for the SDK over stdio.
    pub(crate) fn new(work: Work, size: usize) -> Self {
        Self {
            client: Contender::Sdk,
            wire: Wire::Stdio,
            release: Release::New,
            work,
            size,
            hashed: false,
            is_spawned: false,
        }
    }

    /// This program, in one of its parts.
    pub(crate) fn command(&self, part: &str) -> Result<Command> {
        let mut command = Command::new(env::current_exe()?);
        command.arg(part);
        self.pass_to(&mut command)?;
        Ok(command)
    }

    pub(crate) fn pass_to(&self, command: &mut Command) -> Result<()> {
        command.env(Self::VARIABLE, serde_json::to_string(self)?);
        Ok(())
    }
}
