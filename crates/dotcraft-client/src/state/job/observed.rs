//! The turns of a run's thread as its events have shown them, from the run's first turn on.

use dotcraft_wire::{Notification, SessionTurn, TurnId};

use super::outline::{Opener, TurnOutline};
use crate::events::{Envelope, MemoryUsage, ending_of};

#[derive(Default)]
pub(super) struct ObservedTurns(Vec<ObservedTurn>);

struct ObservedTurn {
    outline: TurnOutline,
    /// Every event so far of a turn that the run does not follow yet, but may.
    buffer: Option<(Vec<Envelope>, MemoryUsage)>,
}

impl ObservedTurns {
    pub(super) fn iter(&self) -> impl Iterator<Item = &TurnOutline> {
        self.0.iter().map(|it| &it.outline)
    }

    pub(super) fn get(&self, id: &TurnId) -> Option<&TurnOutline> {
        self.iter().find(|it| it.turn.id == *id)
    }

    fn get_mut(&mut self, id: &TurnId) -> Option<&mut ObservedTurn> {
        self.0.iter_mut().rfind(|it| it.outline.turn.id == *id)
    }

    /// Returns true if `notification` may change which turns belong to the job.
    pub(super) fn on_notification(&mut self, notification: &Notification) -> bool {
        match notification {
            Notification::TurnStarted(started) if self.get(&started.turn.id).is_none() => {
                let mut outline = TurnOutline::new(&started.turn);
                outline.is_complete = true;
                self.push(outline, Some(Default::default()));
                true
            }
            Notification::ItemStarted(event) | Notification::ItemCompleted(event) => {
                let turn = self.get_mut(&event.item.turn_id).map(|it| &mut it.outline);
                turn.filter(|it| it.is_complete).is_some_and(|outline| {
                    let is_first = outline.opener == Opener::Unknown;
                    outline.add_item(&event.item);
                    is_first || event.item.user_message().is_some()
                })
            }
            other => ending_of(other)
                .map(|end| self.on_turn_ended(&end.turn))
                .is_some(),
        }
    }

    pub(super) fn on_turn_ended(&mut self, turn: &SessionTurn) {
        if self.get(&turn.id).is_none() {
            self.push(TurnOutline::new(turn), None);
        }
        if let Some(observed) = self.get_mut(&turn.id) {
            observed.outline.on_ended(turn);
        }
    }

    fn push(&mut self, outline: TurnOutline, buffer: Option<(Vec<Envelope>, MemoryUsage)>) {
        // Most runs have one turn.
        self.0.reserve_exact(usize::from(self.0.is_empty()));
        self.0.push(ObservedTurn { outline, buffer });
    }

    pub(super) fn on_events_missed(&mut self) {
        for observed in self.0.iter_mut().filter(|it| !it.outline.has_ended) {
            observed.outline.is_complete = false;
            observed.buffer = None;
        }
    }

    /// Keeps an event of the latest turn. Past a run's memory limit, that turn begins with a gap.
    pub(super) fn buffer_event(&mut self, envelope: Envelope) {
        if let Some(ObservedTurn { outline, buffer }) = self.0.last_mut()
            && let Some((events, memory_usage)) = buffer
            && envelope.event.concerns(&outline.turn.id)
        {
            memory_usage.add(envelope.bytes());
            events.push(envelope);
            if outline.opener == Opener::Other || memory_usage.check("the run").is_err() {
                *buffer = None;
            }
        }
    }

    /// The events of the turn `id` so far. `None` if some were missed or dropped.
    pub(super) fn take_events(&mut self, id: &TurnId) -> Option<Vec<Envelope>> {
        self.get_mut(id)?.buffer.take().map(|(events, _)| events)
    }

    /// Drops the events of each turn whose opener is known. None of them belongs to the job.
    pub(super) fn drop_buffers(&mut self) {
        for observed in &mut self.0 {
            observed
                .buffer
                .take_if(|_| observed.outline.opener != Opener::Unknown);
        }
    }
}
