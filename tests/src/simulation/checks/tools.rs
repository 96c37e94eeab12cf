//! Guarantee 9: a thread's tools work in every turn that begins while it has a handle.

use std::{collections::BTreeSet, time::Duration};

use dotcraft_client::wire::{ThreadId, ThreadStatus, TurnId};
use dotcraft_testkit::Release;

use super::{CheckResult, Record, ensure, record::StepResult};
use crate::simulation::{
    journal::{Entry, Event, HandlerEvent, Outcome},
    message::Message,
    plan::TOOL_OWNER,
};

/// How long a client waits for another to answer a replayed call.
const UNCLAIMED_CALL_TIMEOUT: Duration = Duration::from_secs(30);

/// A call of the tool that failed.
struct Failure<'a> {
    record: &'a Record<'a>,
    thread: usize,
    turn: &'a TurnId,
    began: &'a Entry,
    failed: &'a Entry,
}

fn failures<'a>(record: &'a Record<'a>) -> impl Iterator<Item = Failure<'a>> {
    record.journal.iter().filter_map(move |failed| {
        let Event::ToolFailed(thread, turn) = &failed.event else {
            return None;
        };
        let began = record.journal.iter().find(
            |it| matches!(&it.event, Event::TurnStarted(on, id) if (on, id) == (thread, turn)),
        )?;
        let thread = *thread;
        Some(Failure {
            record,
            thread,
            turn,
            began,
            failed,
        })
    })
}

/// Whether the owner has kept a handle with tools from `from` up to the entry at `to`.
fn holds_tools(record: &Record<'_>, thread: usize, from: usize, to: usize) -> bool {
    let holds = |entry: &Entry| match entry.event {
        Event::HoldsTools(on, holds) if on == thread => Some(holds),
        _ => None,
    };
    record.journal[..from].iter().rev().find_map(holds) == Some(true)
        && record.journal[from..to]
            .iter()
            .filter_map(holds)
            .all(|holds| holds)
        && !record.has_closed(TOOL_OWNER)
}

impl<'a> Failure<'a> {
    /// The messages about the thread that arrived before the failure.
    fn arrivals(&self) -> impl DoubleEndedIterator<Item = (&'a Entry, &'a Message)> {
        let (id, until) = (&self.record.fixture.threads[self.thread], self.failed.index);
        let arrivals = self.record.arrivals();
        arrivals.filter(move |(entry, it)| entry.index < until && it.is_about(id))
    }

    /// The owner's run that started the turn while it held the tools, with its request's arrival.
    /// A queued turn starts at any time, like another client's.
    fn own_start(&self) -> Option<(&'a StepResult<'a>, &'a Entry)> {
        let (result, _) = self.record.runs().find(|(result, _)| {
            (result.step.client, result.step.thread) == (TOOL_OWNER, self.thread)
                && result.input.turn.as_ref() == Some(self.turn)
                && result.input.started
        })?;
        let (sent, _) = self
            .arrivals()
            .rfind(|(_, it)| it.from_client && it.step == Some(result.id))?;
        holds_tools(
            self.record,
            self.thread,
            result.began.index,
            self.failed.index,
        )
        .then_some((result, sent))
    }

    /// Whether the thread was archived after `since`, which drops the binding.
    fn was_archived_after(&self, since: &Entry) -> bool {
        (self.arrivals()).any(|(at, it)| it.method == "thread/archive" && at.index > since.index)
    }

    /// Whether another client's archiving had dropped the binding unknown to the owner.
    fn was_archived_unnoticed(&self, start: &Entry) -> bool {
        let mut archivings = self
            .arrivals()
            .filter(|(_, it)| it.method == "thread/archive");
        let Some((archived, archiving)) = archivings.next_back() else {
            return false;
        };
        let sent = self.record.written(start.arrived().expect("a request"));
        let has_heard = self.arrivals().any(|(at, it)| {
            it.client == TOOL_OWNER
                && matches!(
                    it.method.as_str(),
                    "thread/archived" | "thread/statusChanged"
                )
                && at.index > archived.index
                && self.record.is_strictly_before(at, sent)
        });
        archived.index > sent.index || archiving.client != TOOL_OWNER && !has_heard
    }

    /// Whether the owner had not resumed the thread on a live connection when the tool was called.
    /// A call that was sent to the owner and lost with the connection is replayed in time, unless
    /// the outage outlasts the wait of the client whose turn it is.
    fn was_called_during_outage(&self) -> bool {
        let record = self.record;
        let called = record.journal[..self.failed.index].iter().rfind(
            |it| matches!(&it.event, Event::ToolCalled(on, turn) if (*on, turn) == (self.thread, self.turn)),
        );
        let called = called.expect("a failure follows a call");
        let mut declarations = self.arrivals().filter(|(at, it)| {
            it.binds_tools && record.is_strictly_before(at, called) && record.is_confirmed(it)
        });
        let was_absent = declarations
            .next_back()
            .is_none_or(|(declared, _)| record.was_disconnected(TOOL_OWNER, declared, called));
        let was_abandoned = self.failed.at - called.at >= UNCLAIMED_CALL_TIMEOUT
            && record.was_disconnected(TOOL_OWNER, called, self.failed);
        was_absent || was_abandoned || self.was_replay_failed(called)
    }

    /// Whether another client has timed out a replay in its own turn, while the tool was running.
    fn was_replay_failed(&self, called: &Entry) -> bool {
        let record = self.record;
        self.failed.at - called.at >= UNCLAIMED_CALL_TIMEOUT
            && record.results.iter().any(|result| {
                let client = result.step.client;
                result.input.turn.as_ref() == Some(self.turn)
                    && client != TOOL_OWNER
                    && record.was_disconnected(client, result.began, self.failed)
            })
    }

    /// Whether the turn began without the declaration, or the owner has dropped its handle since.
    fn lacked_declaration(&self) -> bool {
        let record = self.record;
        let mut arrivals = self.arrivals();
        let was_declared = arrivals.any(|(at, it)| {
            it.binds_tools && record.is_strictly_before(at, self.began) && record.is_confirmed(it)
        });
        !was_declared || !holds_tools(record, self.thread, self.began.index, self.failed.index)
    }

    /// Whether the owner could not have kept the tools working in a turn that it did not start.
    fn was_unavoidable(&self) -> bool {
        let record = self.record;
        let bindings: Vec<_> = self.arrivals().filter(|(_, it)| it.binds_tools).collect();
        let before = bindings.partition_point(|(at, _)| record.is_strictly_before(at, self.began));
        // The turn began before the owner could bind its tools again, after a disconnect or an archiving.
        let Some((bound, binding)) = bindings[..before].last() else {
            return true;
        };
        // The turn began while a new binding was on its way.
        let news = self.arrivals().find(|(_, it)| {
            it.client == TOOL_OWNER && !it.from_client && it.turn.as_ref() == Some(self.turn)
        });
        let raced = bindings[before..].iter().any(|(_, binding)| {
            news.is_none_or(|(heard, _)| !record.is_strictly_before(heard, record.written(binding)))
        });
        raced
            || !record.is_confirmed(binding)
            || !holds_tools(record, self.thread, self.began.index, self.failed.index)
            || record.was_disconnected(TOOL_OWNER, bound, self.failed)
            || self.was_archived_after(bound)
    }
}

/// Before 0.24.0, a turn keeps the binding that it began with, and loses it with the connection.
pub(super) fn tools_work_in_every_turn(record: &Record<'_>) -> CheckResult {
    for failure in failures(record) {
        let is_excused = match failure.own_start() {
            Some((_, start)) if record.broadcasts_tool_calls() => {
                failure.was_called_during_outage() || failure.was_archived_unnoticed(start)
            }
            None if record.broadcasts_tool_calls() => {
                failure.was_called_during_outage() || failure.lacked_declaration()
            }
            Some((_, start)) => {
                record.was_disconnected(TOOL_OWNER, start, failure.failed)
                    || failure.was_archived_unnoticed(start)
            }
            None => failure.was_unavoidable(),
        };
        ensure!(is_excused, "the tool failed in {}", failure.turn);
    }
    Ok(())
}

/// A call may run again only if the owner has dropped the thread, and the first run with it.
pub(super) fn a_tool_call_runs_once(record: &Record<'_>) -> CheckResult {
    let mut started_calls = BTreeSet::new();
    for entry in record.journal {
        match &entry.event {
            Event::HoldsTools(_, false) => return Ok(()),
            Event::Tool(HandlerEvent::Started, call) => {
                ensure!(started_calls.insert(call), "{call} ran twice");
            }
            _ => {}
        }
    }
    Ok(())
}

pub(super) fn a_run_reports_lost_tools(record: &Record<'_>) -> CheckResult {
    for failure in failures(record) {
        if let Some((result, start)) = failure.own_start()
            && let Some(Outcome::Finished(run_result)) = result.outcome()
            && record.was_disconnected(TOOL_OWNER, start, failure.failed)
        {
            ensure!(run_result.tools_lost(), "#{} does not say so", result.id);
        }
    }
    for result in record.results.iter().filter(|result| result.input.started) {
        if let (Some(Outcome::Finished(run_result)), Some(ended)) = (result.outcome(), result.ended)
        {
            let was_disconnected =
                record.was_disconnected(result.step.client, &record.journal[0], ended);
            let was_archived = record
                .arrivals()
                .any(|(_, it)| it.method == "thread/archive");
            let may_be_unbound =
                (was_disconnected || was_archived) && !record.broadcasts_tool_calls();
            let has_failed =
                failures(record).any(|it| run_result.turns().any(|turn| turn.id == *it.turn));
            ensure!(
                has_failed || may_be_unbound || !run_result.tools_lost(),
                "#{} says so without cause",
                result.id
            );
        }
    }
    Ok(())
}

/// Whether a thread was archived that the owner does not follow. 0.5 tells only subscribers.
fn missed_archiving(record: &Record<'_>, thread: &ThreadId) -> bool {
    let requests = || record.arrivals().filter(|(_, it)| it.is_about(thread));
    let feed =
        requests().rfind(|(_, it)| it.client == TOOL_OWNER && it.method.ends_with("subscribe"));
    let follows = feed.is_some_and(|(at, it)| {
        it.method == "thread/subscribe" && !record.was_disconnected_since(TOOL_OWNER, at)
    });
    record.fixture.plan.release == Release::V0_5_9
        && requests().any(|(_, it)| it.method == "thread/archive")
        && !follows
}

pub(super) fn a_handles_tools_are_bound(record: &Record<'_>) -> CheckResult {
    let now = record.journal.len();
    for (thread, stored) in record.stored.iter().enumerate() {
        // Binding may wait for the end of a turn, whose tools it could take.
        let is_free = stored.header.status == ThreadStatus::Active
            && stored.turns.iter().all(|turn| turn.status.is_terminal());
        if is_free
            && holds_tools(record, thread, now, now)
            && !missed_archiving(record, &stored.header.id)
        {
            let bound = record.fixture.fake.bound_tools(&stored.header.id);
            ensure!(!bound.is_empty(), "t{thread} has no tools");
        }
    }
    Ok(())
}
