//! What a run did: the files that it changed, its commands, approvals and sub-agents.

mod approvals;
mod commands;
mod excerpt;
mod files;
mod questions;
mod source;
mod sub_agents;

use std::fmt;

use dotcraft_wire::SessionTurn;
use serde::Serialize;

use self::source::Source;
pub use self::{
    approvals::Approval,
    commands::Command,
    files::{FileChange, FileChangeKind},
    questions::Question,
    sub_agents::SubAgent,
};
use crate::{
    RunResult,
    run_result::SubAgentResult,
    transcript::{Redactor, list_secret_answers},
};

/// The number of entries of each list that `Display` shows.
const MAX_SUMMARY_ENTRIES: usize = 20;

/// What a run and its sub-agents did. It is the same whether or not the agent used code mode.
///
/// Each list is in chronological order. `Display` gives one line for each of the last 20 entries
/// of each list, and `Serialize` gives everything, with members in camel case.
///
/// An answer to a secret question of the run is replaced with `[redacted]` wherever the agent has
/// copied it. The report cannot recognize one that was encoded, or given in an earlier run.
///
/// ```
/// # use dotcraft_client::*;
/// # async fn example(thread: Thread) -> Result<()> {
/// let report = thread.run("Fix the failing test.").await?.report();
/// for file in &report.files {
///     println!("{}", file.diff.as_ref().unwrap_or(&file.path));
/// }
/// let failure_count = report.commands.iter().filter(|it| it.exit_code != Some(0)).count();
/// println!("{report}{failure_count} commands failed");
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Report {
    /// The files that the agent's file tools wrote, each once. The server does not track the files
    /// that a command changes.
    pub files: Vec<FileChange>,
    /// The shell commands, including those that failed or were declined.
    pub commands: Vec<Command>,
    /// The requests for approval.
    pub approvals: Vec<Approval>,
    /// The sub-agents at any depth, each before its own. Their work is in the lists above too.
    pub sub_agents: Vec<SubAgent>,
    /// The questions that nobody answered.
    pub unanswered_questions: Vec<Question>,
}

impl Report {
    /// Builds the report of `turns`, which are consecutive turns of one thread with all their items.
    pub fn from_turns<'a>(turns: impl IntoIterator<Item = &'a SessionTurn>) -> Self {
        Self::new(turns, &[])
    }

    fn new<'a>(
        turns: impl IntoIterator<Item = &'a SessionTurn>,
        sub_agents: &'a [SubAgentResult],
    ) -> Self {
        let own = turns.into_iter().map(|turn| Source::new(turn, None));
        let delegated = sub_agents.iter().flat_map(|sub_agent| {
            let path = Some(sub_agents::get_path(sub_agent));
            sub_agent
                .result()
                .turns()
                .map(move |turn| Source::new(turn, path))
        });
        let sources = &Vec::from_iter(own.chain(delegated));
        let mut redactor = Redactor::default();
        redactor.add_answers(sources.iter().flat_map(|it| list_secret_answers(it.items)));
        Self {
            files: files::list_changes(sources, &redactor),
            commands: commands::list_commands(sources, &redactor),
            approvals: approvals::list_approvals(sources, &redactor),
            sub_agents: sub_agents
                .iter()
                .map(|it| SubAgent::new(it, &redactor))
                .collect(),
            unanswered_questions: questions::list_unanswered(sources, &redactor),
        }
    }
}

impl RunResult {
    /// What the run did. For a run that failed, use [`Error::result`](crate::Error::result).
    pub fn report(&self) -> Report {
        Report::new(self.turns(), self.sub_agents())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn write_lines(
            f: &mut fmt::Formatter<'_>,
            label: &str,
            entries: &[impl fmt::Display],
        ) -> fmt::Result {
            let (omitted, shown) =
                entries.split_at(entries.len().saturating_sub(MAX_SUMMARY_ENTRIES));
            if !omitted.is_empty() {
                writeln!(f, "{label}: ({} earlier omitted)", omitted.len())?;
            }
            shown.iter().try_for_each(|it| writeln!(f, "{label}: {it}"))
        }
        write_lines(f, "file", &self.files)?;
        write_lines(f, "command", &self.commands)?;
        write_lines(f, "approval", &self.approvals)?;
        write_lines(f, "sub-agent", &self.sub_agents)?;
        write_lines(f, "unanswered question", &self.unanswered_questions)
    }
}
