//! Buffers the events that may prove to belong to a run whose input has not been located yet.

use dotcraft_wire::{Notification, TurnId};

use crate::{
    Result,
    events::{Envelope, MemoryUsage},
    state::input_location::{InputIds, InputLocation, InputObservation},
};

/// All events while the first input of the outbox is being located, and otherwise only the latest
/// `turn/started`.
#[derive(Default)]
pub(super) struct RecentEvents {
    events: Vec<Envelope>,
    memory_usage: MemoryUsage,
}

impl RecentEvents {
    /// Fails if the buffer exceeds a run's memory limit.
    pub(super) fn push(&mut self, envelope: Envelope) -> Result<()> {
        self.memory_usage.add(envelope.bytes());
        self.events.push(envelope);
        self.memory_usage.check("the run")
    }

    /// Drops every event, except the latest `turn/started` if `keeps_turn_start` is true.
    pub(super) fn trim(&mut self, keeps_turn_start: bool) {
        let index = self
            .events
            .iter()
            .rposition(is_turn_start)
            .filter(|_| keeps_turn_start);
        self.events = Vec::from_iter(index.map(|it| self.events.swap_remove(it)));
        self.memory_usage = MemoryUsage::default();
    }

    /// The events from the first one of `turn` on.
    pub(super) fn since_start_of(&self, turn: &TurnId) -> &[Envelope] {
        self.since(|it| it.event.names(turn) == Some(true))
    }

    /// The events from the first one that shows the input `ids` in a turn on.
    pub(super) fn since_input(&self, ids: &InputIds) -> &[Envelope] {
        self.since(|it| find_in_event(it, ids).is_some())
    }

    /// The turn in which an event has shown the input `ids`.
    pub(super) fn find_input(&self, ids: &InputIds) -> Option<InputLocation<'static>> {
        self.events.iter().find_map(|it| find_in_event(it, ids))
    }

    fn since(&self, is_first: impl Fn(&Envelope) -> bool) -> &[Envelope] {
        let index = self.events.iter().position(is_first);
        index.map_or(&[], |index| &self.events[index..])
    }
}

pub(super) fn is_turn_start(envelope: &Envelope) -> bool {
    matches!(
        envelope.event.notification(),
        Some(Notification::TurnStarted(_))
    )
}

fn find_in_event(envelope: &Envelope, ids: &InputIds) -> Option<InputLocation<'static>> {
    let mut observations = InputObservation::in_event(envelope.event.notification()?);
    observations
        .find(|it| ids.matches(it))?
        .location
        .to_turn_location()
}
