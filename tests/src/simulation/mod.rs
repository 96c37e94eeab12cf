//! Checks the client's guarantees in random scenarios. `docs/simulation.md` describes it.

mod agent;
mod app;
mod checks;
mod fixture;
mod journal;
mod layers;
mod link;
mod message;
mod plan;
mod scenario;
mod store;
mod transcript;

use std::fmt;

use self::{checks::Violation, journal::Entry, plan::Plan};

/// How many of a trace's last lines a [`Report`] shows.
const SHORT_TRACE: usize = 80;

/// What a scenario runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runtime {
    /// One thread and a paused clock. A seed replays exactly.
    Paused,
    /// Several threads and the real clock, with every planned wait shortened.
    Threaded,
}

/// One scenario, played to its end or to the first violated guarantee.
pub struct Report {
    plan: Plan,
    runtime: Runtime,
    journal: Vec<Entry>,
    violation: Option<Violation>,
}

impl Report {
    /// Plays the scenario of `seed`.
    pub fn from_seed(seed: u64, runtime: Runtime) -> Self {
        Self::from_plan(Plan::new(seed), runtime)
    }

    fn from_plan(plan: Plan, runtime: Runtime) -> Self {
        let (journal, check_result) = scenario::play(&plan, runtime);
        Self {
            plan,
            runtime,
            journal,
            violation: check_result.err(),
        }
    }

    /// The name of the check that failed.
    pub fn failed_check(&self) -> Option<&'static str> {
        self.violation.as_ref().map(|violation| violation.check)
    }

    /// Leaves out whatever the scenario can lose and still fail the same check. On several threads
    /// a failure need not recur, so there it stays whole.
    pub fn shrink(self) -> Self {
        if self.runtime == Runtime::Threaded || self.violation.is_none() {
            return self;
        }
        let list_simplifications = self.plan.list_simplifications().into_iter();
        let mut reports = list_simplifications.map(|plan| Self::from_plan(plan, self.runtime));
        match reports.find(|report| report.failed_check() == self.failed_check()) {
            Some(report) => report.shrink(),
            None => self,
        }
    }

    /// One line with the seed, its release, and the check that failed.
    pub fn summary(&self) -> String {
        let (seed, version) = (self.plan.seed, self.plan.release.version());
        match &self.violation {
            Some(Violation { check, detail }) => {
                format!("seed {seed} on {version} fails {check}: {detail}")
            }
            None => format!("seed {seed} on {version} passes every check"),
        }
    }

    fn trace(&self) -> Vec<String> {
        self.journal.iter().filter_map(Entry::line).collect()
    }
}

/// The plan, the end of the trace and the verdict. `{:#}` gives the whole trace.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Plan { seed, release, .. } = self.plan;
        writeln!(f, "seed {seed} on {}", release.version())?;
        for (client, settings) in self.plan.clients.iter().enumerate() {
            if *settings != plan::Settings::default() {
                writeln!(f, "c{client}: {settings:?}")?;
            }
        }
        for step in &self.plan.steps {
            writeln!(f, "{step}")?;
        }
        let trace = self.trace();
        let shown = if f.alternate() {
            usize::MAX
        } else {
            SHORT_TRACE
        };
        for line in &trace[trace.len().saturating_sub(shown)..] {
            writeln!(f, "{line}")?;
        }
        f.write_str(&self.summary())
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
