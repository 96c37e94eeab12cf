//! The subscriptions of a thread. Each gets every event from one point on, or else a `Gap`.

use std::mem;

use dotcraft_wire::ThreadResumeCurrentState;

use super::{Action, Context, Id, gap::CatchUp};
use crate::{Error, events::Envelope};

#[derive(Default)]
pub(super) struct Subscribers(Vec<Subscriber>);

struct Subscriber {
    id: Id,
    handle: Id,
    position: Position,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Position {
    /// Gets no event until the feed is open and no request can close it.
    Joining,
    /// As `Joining`, and then begins with the current state or with recent events.
    CatchingUp,
    /// Gets recent events, while the request for them has no response yet.
    Replaying,
    Live,
    /// Has missed events, and gets `Gap` once delivery resumes.
    Behind,
}

impl Subscribers {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn add(&mut self, id: Id, handle: Id, catch_up: bool) {
        let position = match catch_up {
            true => Position::CatchingUp,
            false => Position::Joining,
        };
        self.0.push(Subscriber {
            id,
            handle,
            position,
        });
    }

    pub(super) fn remove(&mut self, id: Id) {
        self.0.retain(|it| it.id != id);
    }

    fn has_any_at(&self, positions: &[Position]) -> bool {
        self.0.iter().any(|it| positions.contains(&it.position))
    }

    pub(super) fn are_joining(&self) -> bool {
        self.has_any_at(&[Position::Joining, Position::CatchingUp, Position::Replaying])
    }

    pub(super) fn are_catching_up(&self) -> bool {
        self.has_any_at(&[Position::CatchingUp])
    }

    pub(super) fn need_current_state(&self) -> bool {
        self.has_any_at(&[Position::CatchingUp, Position::Behind])
    }

    pub(super) fn deliver(&self, envelope: &Envelope, cx: &mut Context) {
        let is_live =
            |it: &&Subscriber| matches!(it.position, Position::Live | Position::Replaying);
        let live: Vec<_> = self.0.iter().filter(is_live).map(|it| it.id).collect();
        if !live.is_empty() {
            cx.emit_action(Action::Publish(live, envelope.clone()));
        }
    }

    pub(super) fn begin_replay(&mut self) {
        self.move_all(Position::CatchingUp, Position::Replaying);
    }

    pub(super) fn on_events_missed(&mut self) {
        self.move_all(Position::Live, Position::Behind);
        self.move_all(Position::Replaying, Position::Behind);
    }

    fn move_all(&mut self, from: Position, to: Position) {
        let moved = self.0.iter_mut().filter(|it| it.position == from);
        moved.for_each(|it| it.position = to);
    }

    /// Starts or resumes delivery to the subscribers at `positions`.
    pub(super) fn catch_up(
        &mut self,
        positions: &[Position],
        current_state: Option<&ThreadResumeCurrentState>,
        has_lost_tools: bool,
        cx: &mut Context,
    ) {
        for subscriber in self
            .0
            .iter_mut()
            .filter(|it| positions.contains(&it.position))
        {
            let previous = mem::replace(&mut subscriber.position, Position::Live);
            let catch_up = CatchUp {
                has_missed_events: previous == Position::Behind,
                current_state: current_state.filter(|_| previous != Position::Joining),
                has_lost_tools: has_lost_tools && previous == Position::Behind,
            };
            for event in catch_up.into_events() {
                cx.emit_action(Action::Deliver(subscriber.id, event.into()));
            }
            cx.emit_action(Action::Done(subscriber.id, Ok(())));
        }
    }

    /// Fails the subscriptions that are still being opened.
    pub(super) fn fail_joining(&mut self, error: &Error, cx: &mut Context) {
        let is_joining =
            |it: &Subscriber| !matches!(it.position, Position::Live | Position::Behind);
        self.close_where(is_joining, Some(error), cx);
    }

    /// Fails the subscriptions that wait for the feed.
    pub(super) fn fail_waiting(&mut self, error: &Error, cx: &mut Context) {
        self.close_where(|it| it.position != Position::Live, Some(error), cx);
    }

    pub(super) fn close_for_handle(&mut self, handle: Id, cx: &mut Context) {
        self.close_where(|it| it.handle == handle, None, cx);
    }

    pub(super) fn close_all(&mut self, error: Option<&Error>, cx: &mut Context) {
        self.close_where(|_| true, error, cx);
    }

    fn close_where(
        &mut self,
        predicate: impl Fn(&Subscriber) -> bool,
        error: Option<&Error>,
        cx: &mut Context,
    ) {
        for Subscriber { id, .. } in self.0.extract_if(.., |it| predicate(it)) {
            cx.emit_action(Action::Done(id, error.cloned().map_or(Ok(()), Err)));
            cx.emit_action(Action::CloseStream(id, error.cloned()));
        }
    }
}
