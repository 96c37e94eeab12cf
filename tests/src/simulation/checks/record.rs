//! The journal and the store, arranged for the checks' questions.

use std::time::Duration;

use dotcraft_client::{
    Error, ErrorKind,
    wire::{ThreadId, TurnId},
};
use dotcraft_testkit::Release;

use crate::simulation::{
    Runtime,
    fixture::Fixture,
    journal::{Entry, Event, Outcome},
    message::Message,
    plan::{Action, RunOptions, Step},
    store::{InputOutcome, Stored},
};

pub(crate) struct Record<'a> {
    pub(super) fixture: &'a Fixture,
    pub(super) journal: &'a [Entry],
    /// By thread.
    pub(super) stored: Vec<Stored>,
    /// By thread: `stored`, plus the unfinished items that restarts have discarded.
    pub(super) observable: Vec<Stored>,
    /// By thread.
    pub(super) sub_agents: Vec<Vec<Stored>>,
    /// The steps that have begun.
    pub(super) results: Vec<StepResult<'a>>,
}

/// What has come of one step.
pub(super) struct StepResult<'a> {
    pub step: &'a Step,
    pub id: usize,
    pub began: &'a Entry,
    pub stopped: Option<&'a Entry>,
    pub ended: Option<&'a Entry>,
    /// The turn that it set out to interrupt or rejoin.
    pub chosen: Option<&'a TurnId>,
    /// Where its input is now.
    pub input: InputOutcome,
}

impl<'a> Record<'a> {
    pub(crate) fn new(fixture: &'a Fixture, journal: &'a [Entry]) -> Self {
        let stored: Vec<_> = (0..fixture.threads.len())
            .map(|it| fixture.stored(it))
            .collect();
        let sub_agents: Vec<_> = (0..fixture.threads.len())
            .map(|it| fixture.list_sub_agents(it))
            .collect();
        let mut results = Vec::<StepResult<'_>>::new();
        for entry in journal {
            let (Event::StepStarted(id)
            | Event::Stopped(id)
            | Event::Ended(id, ..)
            | Event::SelectedTurn(id, _)) = entry.event
            else {
                continue;
            };
            let step = fixture.plan.step(id).expect("it was planned");
            match (
                results.iter_mut().find(|result| result.id == id),
                &entry.event,
            ) {
                (Some(result), Event::Stopped(_)) => result.stopped = Some(entry),
                (Some(result), Event::SelectedTurn(_, turn)) => result.chosen = Some(turn),
                (Some(result), _) => result.ended = Some(entry),
                (None, _) => results.push(StepResult {
                    step,
                    id,
                    began: entry,
                    stopped: None,
                    ended: None,
                    chosen: None,
                    input: stored[step.thread].locate_input(step, &sub_agents[step.thread]),
                }),
            }
        }
        Self {
            fixture,
            journal,
            stored,
            sub_agents,
            observable: (0..fixture.threads.len())
                .map(|it| fixture.read_with_lost_items(it))
                .collect(),
            results,
        }
    }

    pub(super) fn runs(&self) -> impl Iterator<Item = (&StepResult<'a>, &'a RunOptions)> {
        let results = self.results.iter();
        results.filter_map(|result| Some((result, result.step.run_options()?)))
    }

    pub(super) fn result(&self, id: usize) -> Option<&StepResult<'a>> {
        self.results.iter().find(|result| result.id == id)
    }

    pub(super) fn thread_of(&self, result: &StepResult<'_>) -> &'a ThreadId {
        &self.fixture.threads[result.step.thread]
    }

    /// The steps of the client that sent or got `message`, on the thread that it is about.
    pub(super) fn list_steps_for(
        &self,
        message: &Message,
    ) -> impl Iterator<Item = &StepResult<'a>> {
        let results = self.results.iter();
        results.filter(|result| {
            result.step.client == message.client && message.is_about(self.thread_of(result))
        })
    }

    /// The turns in its own thread that a run or rejoin follows, oldest first.
    pub(super) fn list_job_turns(&self, result: &StepResult<'_>) -> Vec<TurnId> {
        let first = result.chosen.or(result.input.turn.as_ref());
        // A rejoin follows the job of whichever step has opened its turn.
        let opener = self.results.iter().find(|it| {
            it.step.thread == result.step.thread
                && !it.input.joined
                && it.input.turn.as_ref() == first
        });
        let woken = opener
            .filter(|_| !result.input.joined)
            .into_iter()
            .flat_map(|it| &it.input.woken_turns);
        first.into_iter().chain(woken).cloned().collect()
    }

    /// The turns of sub-agents that the turn of `result` has requested.
    pub(super) fn list_delegated_turns(
        &self,
        result: &StepResult<'_>,
    ) -> impl Iterator<Item = (&'a ThreadId, &'a TurnId)> {
        let own = (result.step.thread, result.input.turn.as_ref());
        self.journal
            .iter()
            .filter_map(move |entry| match &entry.event {
                Event::Delegated {
                    thread,
                    parent_turn,
                    sub_agent,
                    turn,
                } => ((*thread, Some(parent_turn)) == own).then_some((sub_agent, turn)),
                _ => None,
            })
    }

    /// Whether the release sends a tool call to every follower, and again after a resume.
    pub(super) fn broadcasts_tool_calls(&self) -> bool {
        self.fixture.plan.release >= Release::V0_28_0
    }

    /// The messages that have reached the other end.
    pub(super) fn arrivals(&self) -> impl DoubleEndedIterator<Item = (&'a Entry, &'a Message)> {
        let journal = self.journal.iter();
        journal.filter_map(|entry| Some((entry, entry.arrived()?)))
    }

    /// When a client sent a message.
    pub(super) fn written(&self, message: &Message) -> &'a Entry {
        let mut journal = self.journal.iter();
        let is_it = |entry: &&Entry| entry.written().is_some_and(|it| std::ptr::eq(it, message));
        journal.find(is_it).expect("a client's message")
    }

    pub(super) fn is_confirmed(&self, request: &Message) -> bool {
        self.arrivals().any(|(_, answer)| answer.confirms(request))
    }

    pub(super) fn was_disconnected(&self, client: usize, from: &Entry, to: &Entry) -> bool {
        let between = &self.journal[from.index..to.index.max(from.index)];
        (between.iter()).any(|entry| matches!(entry.event, Event::Disconnect(it) if it == client))
    }

    pub(super) fn was_disconnected_since(&self, client: usize, from: &Entry) -> bool {
        let mut since = self.journal[from.index..].iter();
        since.any(|entry| matches!(entry.event, Event::Disconnect(it) if it == client))
    }

    /// The views that a step's client has opened on its thread. They hold prompts for a person.
    pub(super) fn list_views_for(
        &self,
        result: &StepResult<'_>,
    ) -> impl Iterator<Item = &StepResult<'a>> {
        let place = (Action::View, result.step.client, result.step.thread);
        let results = self.results.iter();
        results.filter(move |it| (it.step.action, it.step.client, it.step.thread) == place)
    }

    pub(super) fn has_closed(&self, client: usize) -> bool {
        let mut steps = self.results.iter().map(|result| result.step);
        steps.any(|step| step.client == client && step.action == Action::Close)
    }

    /// Whether the client can tell which turn or queue entry has a step's input. A server that
    /// echoes no message id says so only in its response, which a disconnect can take.
    pub(super) fn can_trace(&self, result: &StepResult<'_>) -> bool {
        let mut requests = self.arrivals().map(|(_, message)| message);
        let last = requests.rfind(|it| it.from_client && it.step == Some(result.id));
        self.fixture.plan.release != Release::V0_5_9 || last.is_none_or(|it| self.is_confirmed(it))
    }

    /// Whether a disconnect has taken the input of a run that is to be stopped. Its client cannot know that
    /// it will not arrive after all, and keeps the thread for five minutes to stop it then.
    pub(crate) fn awaits_lost_input(&self) -> bool {
        self.runs().any(|(result, options)| {
            // On several threads a run can begin before its client has noticed a disconnect.
            let since = if self.is_timed() {
                result.began
            } else {
                &self.journal[0]
            };
            let is_lost =
                result.input.copies == 0 && self.was_disconnected_since(result.step.client, since);
            is_lost && (options.stop.is_some() || options.interrupt_on_stall)
        })
    }

    /// Whether times can be compared. On the real clock any task can be held up for any time.
    pub(super) fn is_timed(&self) -> bool {
        self.fixture.runtime == Runtime::Paused
    }

    /// Whether a client has had the time to act on `earlier` by `later`.
    pub(super) fn is_strictly_before(&self, earlier: &Entry, later: &Entry) -> bool {
        self.is_timed() && earlier.at < later.at
    }
}

impl StepResult<'_> {
    pub(super) fn outcome(&self) -> Option<&Outcome> {
        match &self.ended?.event {
            Event::Ended(_, outcome, _) => Some(outcome),
            _ => None,
        }
    }

    pub(super) fn input_at_end(&self) -> Option<&InputOutcome> {
        match &self.ended?.event {
            Event::Ended(_, _, input) => Some(input),
            _ => None,
        }
    }

    pub(super) fn error(&self) -> Option<&Error> {
        self.outcome()?.error()
    }

    pub(super) fn failed_with(&self, kind: ErrorKind) -> bool {
        self.error().is_some_and(|error| error.kind() == kind)
    }

    pub(super) fn has_stalled(&self) -> bool {
        self.error().is_some_and(Error::is_stall)
    }

    pub(super) fn took(&self) -> Duration {
        self.ended
            .map_or(Duration::MAX, |ended| ended.at - self.began.at)
    }
}
