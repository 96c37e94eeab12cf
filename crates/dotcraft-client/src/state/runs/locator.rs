//! Finds the runs' inputs in events, in the queue and in the history.
//!
//! Events locate almost every input. For the others a *lookup* first reads the thread with its
//! queue, and then searches the history, since input only moves from the queue to the history. Its
//! result for each input is one of:
//!
//! | Result | Signal |
//! |---|---|
//! | In the queue | `ThreadRead` with the entry |
//! | Opened or joined a turn | `Located` |
//! | Absent | `Absent` |
//! | Unknown: the history may not list it yet | None. The lookup is repeated. |

use std::mem;

use dotcraft_wire::{Notification, SessionThread};
use rustc_hash::FxHashMap;

use super::{
    keys::KeyCache,
    recent::{RecentEvents, is_turn_start},
    table::RunTable,
};
use crate::{
    Error, Result,
    events::{Envelope, ending_of, has_turn, runtime_of},
    release::Capability,
    state::{
        Call, Context, Id, InputObservation, Search, SearchResult, SendResponse, Sequence,
        input_location::{InputDigest, InputLocation},
        run::{RunState, Signal},
        timer::{CONFIRMATION_TIMEOUT, EVENT_DELAY, POLL_INTERVAL},
    },
};

#[derive(Default)]
pub(super) struct Locator {
    pub(super) keys: KeyCache,
    /// The first run of the outbox.
    pub(super) first_in_outbox: Option<Id>,
    recent: RecentEvents,
    /// The first message of the latest turn, which can precede the response to `turn/enqueue`.
    opener: Option<InputObservation<'static>>,
    /// The runs that the search in flight looks for.
    searched_runs: Vec<Id>,
}

/// What the running turn may contain although a search has not listed it.
#[derive(Clone, Copy)]
struct PossiblyUnlisted {
    opener: bool,
    guidance: bool,
}

// Events and responses.
impl Locator {
    /// The run for which every event since its input was sent is in `recent`.
    fn buffered_run(&self, runs: &RunTable) -> Option<Id> {
        self.first_in_outbox
            .filter(|id| runs.get(*id).is_some_and(RunState::needs_recent_events))
    }

    /// Frees the buffered events that no run can need any more.
    pub(super) fn trim_recent_events(&mut self, runs: &RunTable) {
        if self.buffered_run(runs).is_none() {
            self.recent.trim(runs.has_runs_without_turn());
        }
    }

    /// Events are being missed, so what was derived from them no longer holds.
    pub(super) fn invalidate_event_cache(&mut self) {
        self.recent = RecentEvents::default();
        self.opener = None;
        self.keys.invalidate();
    }

    /// Buffers an event if a run that has no turn yet may need it.
    #[inline]
    pub(super) fn buffer_event(
        &mut self,
        envelope: &Envelope,
        runs: &mut RunTable,
        cx: &mut Context,
    ) {
        if runs.has_runs_without_turn()
            && (is_turn_start(envelope)
                || (self.buffered_run(runs).is_some() && envelope.event.is_about_a_turn()))
            && let Err(error) = self.recent.push(envelope.clone())
            && let Some(id) = self.first_in_outbox
        {
            runs.step(id, Signal::Fail(error), cx);
        }
    }

    pub(super) fn on_event(
        &mut self,
        notification: &Notification,
        runs: &mut RunTable,
        cx: &mut Context,
    ) {
        let is_start = matches!(notification, Notification::TurnStarted(_));
        let is_end = ending_of(notification).is_some();
        for observation in InputObservation::in_event(notification) {
            self.keys.insert(observation.message_id.as_deref());
            for id in select_moved_runs(runs, &observation) {
                let is_behind = match &observation.location {
                    _ if is_start || self.buffered_run(runs) == Some(id) => false,
                    InputLocation::Opened(turn) => {
                        is_end || self.recent.since_start_of(turn).is_empty()
                    }
                    InputLocation::Joined(_) | InputLocation::Queue(_) => is_end,
                };
                self.set_location(
                    id,
                    (&observation.location, observation.digest),
                    is_behind,
                    runs,
                    cx,
                );
            }
            if let Some(opener) = observation.into_opener().filter(|_| !is_end) {
                self.opener = Some(opener);
            }
        }
        // After either, the queue may no longer advance.
        let is_idle = runtime_of(notification).is_some_and(|runtime| !has_turn(runtime));
        if is_end || is_idle {
            cx.schedule_thread_read(EVENT_DELAY);
        }
    }

    pub(super) fn on_send_response(
        &self,
        id: Id,
        response: &SendResponse,
        runs: &mut RunTable,
        cx: &mut Context,
    ) {
        let is_behind = self.buffered_run(runs) != Some(id);
        if let SendResponse::Opened(turn) | SendResponse::OpenedOrJoined(turn) = response {
            cx.header.on_start_response(turn);
        }
        runs.step(id, Signal::SendSucceeded(response), cx);
        let location = match response {
            SendResponse::Opened(turn) => InputLocation::Opened(turn.clone()),
            SendResponse::Queued(entry) => InputLocation::Queue(entry),
            SendResponse::OpenedOrJoined(_) | SendResponse::Steered => return,
        };
        let Some(tracking) = runs.get(id).and_then(RunState::tracking) else {
            return;
        };
        // The input may have left the queue while the response was in transit.
        let opener = self.opener.as_ref().filter(|it| tracking.ids.matches(it));
        let later = self
            .recent
            .find_input(&tracking.ids)
            .or_else(|| opener?.location.to_turn_location());
        self.set_location(id, (&later.unwrap_or(location), None), is_behind, runs, cx);
    }

    /// Moves a run to `location`, with the buffered events of that turn unless it `is_behind`.
    fn set_location(
        &self,
        id: Id,
        (location, digest): (&InputLocation<'_>, Option<InputDigest>),
        is_behind: bool,
        runs: &mut RunTable,
        cx: &mut Context,
    ) {
        let Some(tracking) = runs.get(id).and_then(RunState::tracking) else {
            return;
        };
        let earlier_events = (!is_behind).then(|| match location {
            InputLocation::Opened(turn) => self.recent.since_start_of(turn).to_vec(),
            InputLocation::Joined(_) => self.recent.since_input(&tracking.ids).to_vec(),
            InputLocation::Queue(_) => Vec::new(),
        });
        runs.step(
            id,
            Signal::Located {
                location,
                digest,
                earlier_events,
            },
            cx,
        );
    }
}

// Lookups.
impl Locator {
    /// Begins the lookup that is due, unless one is in flight.
    pub(super) fn begin_lookup_if_due(cx: &mut Context) {
        if cx.lookup_began_at.is_none() && cx.thread_read_at.take_if(|at| *at <= cx.now).is_some() {
            cx.lookup_began_at = Some(cx.sequence.increment());
            cx.call(Call::Read);
        }
    }

    pub(super) fn on_thread_read(
        &mut self,
        outcome: Result<&SessionThread, &Error>,
        runs: &mut RunTable,
        cx: &mut Context,
    ) {
        let Some(began_at) = cx.lookup_began_at.take() else {
            return;
        };
        let mut ids = runs.select_ids(|run| is_unmoved_since(run, began_at));
        let thread = match outcome {
            Ok(thread) => thread,
            Err(error) => {
                return ids
                    .into_iter()
                    .for_each(|id| runs.step(id, Signal::ThreadReadFailed(error), cx));
            }
        };
        let mut entries = FxHashMap::default();
        for entry in &thread.queued_inputs {
            let observation = InputObservation::in_queue(entry);
            self.keys.insert(observation.message_id.as_deref());
            entries.extend(runs.iter_observed(&observation).map(|(id, _)| (id, entry)));
        }
        for id in &ids {
            runs.step(*id, Signal::ThreadRead(entries.get(id).copied()), cx);
        }
        ids.retain(|id| {
            !entries.contains_key(id) && runs.get(*id).is_some_and(RunState::is_searchable)
        });
        if ids.is_empty() {
            return;
        }

        let inputs = || ids.iter().filter_map(|id| runs.get(*id)?.tracking());
        let running_turn = cx.header.running_turn().cloned();
        let search = Search {
            target_ids: inputs().flat_map(|it| it.ids.iter()).cloned().collect(),
            count: ids.len(),
            lower_bound_turns: inputs().map(|it| it.previous_turn.clone()).collect(),
            running: running_turn.filter(|_| cx.has(Capability::RunningTurnReads)),
        };
        self.searched_runs = ids;
        cx.lookup_began_at = Some(began_at);
        if thread.ephemeral {
            let error = Error::unsupported("finding input in an ephemeral thread");
            self.on_search_response(&Err(error), runs, cx);
        } else {
            cx.call(Call::Search(search));
        }
    }

    pub(super) fn on_search_response(
        &mut self,
        outcome: &Result<SearchResult>,
        runs: &mut RunTable,
        cx: &mut Context,
    ) {
        let Some(began_at) = cx.lookup_began_at.take() else {
            return;
        };
        let searched_runs = mem::take(&mut self.searched_runs);
        let outcome = match outcome {
            Ok(result) => Ok(self.apply_search_result(result, runs, cx)),
            Err(error) if error.is_transient() => {
                return cx.schedule_thread_read(CONFIRMATION_TIMEOUT);
            }
            Err(error) => Err(error),
        };
        for id in searched_runs {
            if runs
                .get(id)
                .is_some_and(|run| is_unmoved_since(run, began_at))
            {
                self.on_not_found(id, outcome, runs, cx);
            }
        }
    }

    /// Decides whether an input that the lookup has not found is absent, or its location unknown.
    fn on_not_found(
        &self,
        id: Id,
        search: Result<PossiblyUnlisted, &Error>,
        runs: &mut RunTable,
        cx: &mut Context,
    ) {
        let Some(run) = runs.get(id) else {
            return;
        };
        if has_duplicate_key_in_flight(run, runs) {
            return cx.schedule_thread_read(EVENT_DELAY);
        }
        if let Some(turn) = run.get_presumed_turn(&cx.header) {
            let location = InputLocation::Opened(turn.clone());
            return self.set_location(
                id,
                (&location, None),
                self.buffered_run(runs) != Some(id),
                runs,
                cx,
            );
        }
        match search {
            // Without a gap, an event would have shown the input in any turn.
            _ if !run.has_gap() => runs.step(id, Signal::Absent, cx),
            Ok(unlisted) if unlisted.opener || (unlisted.guidance && run.may_be_guidance()) => {
                // The history is complete once the turn has ended.
                cx.schedule_thread_read(POLL_INTERVAL);
            }
            Ok(_) => runs.step(id, Signal::Absent, cx),
            Err(error) => runs.step(id, Signal::SearchFailed(error), cx),
        }
    }

    fn apply_search_result(
        &mut self,
        result: &SearchResult,
        runs: &mut RunTable,
        cx: &mut Context,
    ) -> PossiblyUnlisted {
        let observations = &result.observations;
        for observation in observations {
            for id in select_moved_runs(runs, observation) {
                let is_behind = self.buffered_run(runs) != Some(id);
                self.set_location(
                    id,
                    (&observation.location, observation.digest),
                    is_behind,
                    runs,
                    cx,
                );
            }
        }
        let is_history_delayed = !cx.header.is_idle() && !cx.has(Capability::RunningTurnReads);
        let has_opener = |turn| observations.iter().any(|it| it.is_opener_of(turn));
        let unlisted = PossiblyUnlisted {
            opener: is_history_delayed && !cx.header.running_turn().is_some_and(has_opener),
            guidance: is_history_delayed,
        };
        if result.is_complete && self.keys.is_enabled && cx.has_feed && !unlisted.opener {
            let stored = observations
                .iter()
                .chain(&self.opener)
                .map(|it| it.message_id.as_deref());
            let queued = cx
                .header
                .queue()
                .iter()
                .map(|it| it.client_user_message_id.as_deref());
            let sent = runs
                .iter()
                .map(|run| run.tracking()?.ids.message_id.as_deref());
            self.keys.fill(stored.chain(queued).chain(sent).flatten());
        }
        unlisted
    }
}

fn is_unmoved_since(run: &RunState, sequence: Sequence) -> bool {
    run.moved_at() < sequence
}

/// The runs whose input `observation` shows at a location that they have not reached.
fn select_moved_runs(runs: &RunTable, observation: &InputObservation<'_>) -> Vec<Id> {
    let moved = runs
        .iter_observed(observation)
        .filter(|(_, run)| !run.has_reached(&observation.location));
    moved.map(|(id, _)| id).collect()
}

/// Returns true if an earlier run's request with the same key may still take effect.
fn has_duplicate_key_in_flight(run: &RunState, runs: &RunTable) -> bool {
    let key = run.tracking().and_then(|it| it.ids.message_id.as_deref());
    key.is_some_and(|key| {
        runs.iter_by_input_id(key)
            .any(|(_, run)| run.is_in_flight())
    })
}
