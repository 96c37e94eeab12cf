//! The runs of a thread, with the indexes that let a message reach its run in constant time.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use tokio::time::Instant;

use crate::{
    events::Envelope,
    state::{
        Action, Context, Id, InputObservation,
        input_location::InputIds,
        run::{RunState, Signal},
    },
};

#[derive(Default)]
pub(super) struct RunTable {
    slots: FxHashMap<Id, Box<Slot>>,
    /// By message id and by queue id. Runs with the same key share a message id.
    by_input_id: FxHashMap<String, Vec<Id>>,
    /// The runs that have reached their first turn, in the order in which they did.
    started: Vec<Id>,
    retaining_thread: FxHashSet<Id>,
    with_timed_out_request: FxHashSet<Id>,
    deadlines: BTreeSet<(Instant, Id)>,
}

/// A run, and the keys under which it is indexed.
struct Slot {
    run: RunState,
    deadline: Option<Instant>,
    input_ids: InputIds,
}

impl RunTable {
    pub(super) fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub(super) fn get(&self, id: Id) -> Option<&RunState> {
        self.slots.get(&id).map(|slot| &slot.run)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &RunState> {
        self.slots.values().map(|slot| &slot.run)
    }

    /// The ids of the runs that match `predicate`, oldest first.
    pub(super) fn select_ids(&self, predicate: impl Fn(&RunState) -> bool) -> Vec<Id> {
        let selected = self.slots.iter().filter(|(_, slot)| predicate(&slot.run));
        let mut ids: Vec<_> = selected.map(|(id, _)| *id).collect();
        ids.sort_unstable();
        ids
    }

    pub(super) fn started_ids(&self) -> &[Id] {
        &self.started
    }

    pub(super) fn iter_started(&self) -> impl DoubleEndedIterator<Item = &RunState> {
        self.started.iter().filter_map(|id| self.get(*id))
    }

    /// The runs whose input has `input_id` as its message id or queue id.
    pub(super) fn iter_by_input_id(
        &self,
        input_id: &str,
    ) -> impl Iterator<Item = (Id, &RunState)> + use<'_> {
        let ids = self.by_input_id.get(input_id).into_iter().flatten();
        ids.filter_map(|id| Some((*id, self.get(*id)?)))
    }

    /// The runs whose input `observation` shows. A run may be listed twice.
    pub(super) fn iter_observed<'a>(
        &'a self,
        observation: &'a InputObservation<'_>,
    ) -> impl Iterator<Item = (Id, &'a RunState)> {
        let candidates = observation.ids().flat_map(|it| self.iter_by_input_id(it));
        candidates.filter(|(_, run)| run.tracking().is_some_and(|it| it.ids.matches(observation)))
    }

    pub(super) fn has_runs_without_turn(&self) -> bool {
        self.slots.len() > self.started.len()
    }

    pub(super) fn retains_thread(&self) -> bool {
        !self.retaining_thread.is_empty()
    }

    pub(super) fn has_timed_out_request(&self) -> bool {
        !self.with_timed_out_request.is_empty()
    }

    pub(super) fn next_deadline(&self) -> Option<Instant> {
        self.deadlines.first().map(|(deadline, _)| *deadline)
    }

    pub(super) fn insert(&mut self, id: Id, run: RunState, cx: &mut Context) {
        let slot = Slot {
            run,
            deadline: None,
            input_ids: InputIds::default(),
        };
        self.slots.insert(id, Box::new(slot));
        self.step(id, Signal::TimerExpired, cx);
    }

    pub(super) fn fire_expired_timers(&mut self, cx: &mut Context) {
        let expired = self.deadlines.range(..=(cx.now, Id(u64::MAX)));
        for id in expired.map(|(_, id)| *id).collect::<Vec<_>>() {
            self.step(id, Signal::TimerExpired, cx);
        }
    }

    /// Delivers an event to the runs that have reached their first turn.
    #[inline]
    pub(super) fn deliver(&mut self, envelope: Envelope, cx: &mut Context) {
        match self.started[..] {
            [] => {}
            [id] => self.deliver_to(id, envelope, cx),
            _ => {
                for id in self.started.clone() {
                    self.deliver_to(id, envelope.clone(), cx);
                }
            }
        }
    }

    #[inline]
    fn deliver_to(&mut self, id: Id, envelope: Envelope, cx: &mut Context) {
        let slot = self.slots.get_mut(&id);
        if let Some(signal) = slot.and_then(|it| it.run.deliver(envelope, cx)) {
            self.step(id, signal, cx);
        }
    }

    /// Applies `signal` to a run, if it exists, and updates the indexes. Removes a run that is done.
    pub(super) fn step(&mut self, id: Id, signal: Signal<'_>, cx: &mut Context) {
        let Some(slot) = self.slots.get_mut(&id) else {
            return;
        };
        let deadline = slot.run.step(signal, cx);
        let Slot {
            run,
            deadline: indexed_deadline,
            input_ids: indexed_ids,
        } = &mut **slot;
        let is_done = run.is_done();

        let deadline = deadline.filter(|_| !is_done);
        if deadline != *indexed_deadline {
            if let Some(previous) = *indexed_deadline {
                self.deadlines.remove(&(previous, id));
            }
            self.deadlines.extend(deadline.map(|it| (it, id)));
            *indexed_deadline = deadline;
        }

        let no_ids = InputIds::default();
        let input_ids = run.tracking().map_or(&no_ids, |it| &it.ids);
        if input_ids != indexed_ids {
            for input_id in indexed_ids.iter() {
                if let Some(ids) = self.by_input_id.get_mut(input_id) {
                    ids.retain(|it| *it != id);
                    if ids.is_empty() {
                        self.by_input_id.remove(input_id);
                    }
                }
            }
            for input_id in input_ids.iter() {
                self.by_input_id
                    .entry(input_id.clone())
                    .or_default()
                    .push(id);
            }
            indexed_ids.clone_from(input_ids);
        }

        if !run.has_started() {
            self.started.retain(|it| *it != id);
        } else if !self.started.contains(&id) {
            self.started.push(id);
        }
        set_membership(
            &mut self.retaining_thread,
            id,
            run.retains_thread() && !is_done,
        );
        set_membership(
            &mut self.with_timed_out_request,
            id,
            run.has_timed_out_request(),
        );

        if is_done {
            self.slots.remove(&id);
            cx.emit_action(Action::RemoveRun(id));
        }
    }
}

fn set_membership(set: &mut FxHashSet<Id>, id: Id, is_member: bool) {
    match is_member {
        true => set.insert(id),
        false => set.remove(&id),
    };
}
