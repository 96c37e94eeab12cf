//! The open [asynchronous questions](crate::async_question) of a thread.
//!
//! The application gets one like a question that the server has requested: a handler gets it if a
//! job of this client has asked it, and otherwise a view does. Unlike a request, it outlives its turn
//! and the connection, and its answer is sent by a run of its own.
//!
//! The server accepts any number of answers. So a question closes when anyone has answered it, and
//! after missed events nothing is offered or sent until the history has shown that nobody has.

mod question;

use std::mem;

use dotcraft_wire::{ItemId, Notification, SessionItem, SessionTurn, TurnId, TurnStatus};
use rustc_hash::FxHashSet;

use self::question::{Question, Status};
use super::{Call, Context, Id, run::Signal, runs::Runs};
use crate::{
    async_question::{is_new_input, list_questions, parse_answers, supersedes_questions},
    callbacks::HandlerResult,
    events::ending_of,
};

/// The number of open messages with questions. A further one closes the oldest.
const MAX_OPEN_COUNT: usize = 64;

#[derive(Default)]
pub(super) struct Questions {
    /// Oldest first.
    open: Vec<Question>,
    /// The items that have been opened since the last new input, so that none is opened twice.
    seen_items: FxHashSet<(TurnId, ItemId)>,
    opened_count: u64,
    is_watched: bool,
    /// A [`Call::ReadAnswers`] is in flight.
    is_reading: bool,
}

// Inputs.
impl Questions {
    pub(super) fn on_notification(&mut self, notification: &Notification, cx: &mut Context) {
        if let Notification::ItemCompleted(completed) = notification {
            self.on_item(&completed.item, true, cx);
        } else if let Some(end) = ending_of(notification) {
            self.on_turn_ended(&end.turn, true, cx);
        }
    }

    /// Opens the questions of `turn` whose events were missed. `is_current` is false if it was read
    /// from the history, so that later turns may exist.
    pub(super) fn on_turn_ended(&mut self, turn: &SessionTurn, is_current: bool, cx: &mut Context) {
        if turn.status != TurnStatus::Completed {
            return self.close_matching(|it| it.turn == turn.id, cx);
        }
        for item in turn.items.iter().flatten() {
            self.on_item(item, is_current, cx);
        }
    }

    /// Applies a completed item. `is_current` is true if no item after it has been missed.
    pub(super) fn on_item(&mut self, item: &SessionItem, is_current: bool, cx: &mut Context) {
        if list_questions(item).next().is_some() {
            return self.open_question(item, is_current, cx);
        }
        if !self.seen_items.is_empty() && is_new_input(item) {
            self.seen_items.retain(|(turn, _)| *turn == item.turn_id);
        }
        if self.open.is_empty() {
            return;
        }
        let answers = parse_answers(item);
        self.open.iter_mut().for_each(|it| it.on_answers(&answers));
        let is_obsolete = |question: &Question| {
            question.is_answered_elsewhere()
                || (question.awaits_answer()
                    && supersedes_questions(item, &question.turn, question.asked_at))
        };
        self.close_matching(is_obsolete, cx);
    }

    fn open_question(&mut self, item: &SessionItem, is_verified: bool, cx: &mut Context) {
        let is_open = |it: &Question| it.turn == item.turn_id && it.item == item.id;
        if !self
            .seen_items
            .insert((item.turn_id.clone(), item.id.clone()))
            || self.open.iter().any(is_open)
        {
            return;
        }
        if self.open.len() >= MAX_OPEN_COUNT {
            let oldest = self.open[0].id;
            self.close_matching(|it| it.id == oldest, cx);
        }
        self.opened_count += 1;
        let id = Id::for_question(self.opened_count);
        self.open.push(Question::open(id, item, is_verified, cx));
    }

    /// Applies the outcome of [`Call::ReadAnswers`] for `ids`. `messages` is oldest first.
    pub(super) fn on_answers_read(
        &mut self,
        ids: &[Id],
        messages: &[SessionItem],
        cx: &mut Context,
    ) {
        messages.iter().for_each(|it| self.on_item(it, true, cx));
        self.is_reading = false;
        let read = self.open.iter_mut().filter(|it| ids.contains(&it.id));
        read.for_each(|it| it.is_verified = cx.has_feed);
    }

    pub(super) fn on_events_missed(&mut self) {
        self.open.iter_mut().for_each(|it| it.is_verified = false);
    }

    pub(super) fn on_disconnect(&mut self) {
        self.on_events_missed();
        self.is_reading = false;
    }

    /// `result` is `None` if there is no handler.
    pub(super) fn on_handler_result(
        &mut self,
        id: Id,
        result: Option<HandlerResult>,
        cx: &mut Context,
    ) {
        let question = self.open.iter_mut().find(|it| it.id == id);
        if question.is_some_and(|it| !it.on_handler_result(result, cx)) {
            self.close_matching(|it| it.id == id, cx);
        }
    }

    pub(super) fn on_handlers_added(&mut self) {
        self.open.iter_mut().for_each(|it| it.was_offered = false);
    }

    pub(super) fn set_watched(&mut self, is_watched: bool) {
        self.is_watched = is_watched;
    }

    pub(super) fn close_all(&mut self, cx: &mut Context) {
        for question in mem::take(&mut self.open) {
            question.close(cx);
        }
        self.seen_items = FxHashSet::default();
    }

    /// Closes the questions that `predicate` accepts, except those whose answer is being sent.
    fn close_matching(&mut self, predicate: impl Fn(&Question) -> bool, cx: &mut Context) {
        let is_closed = |it: &mut Question| !matches!(it.status, Status::Sending) && predicate(it);
        self.open
            .extract_if(.., is_closed)
            .for_each(|it| it.close(cx));
    }
}

impl Questions {
    /// Returns true while a handler has a question.
    pub(super) fn are_offered(&self) -> bool {
        self.open
            .iter()
            .any(|it| matches!(it.status, Status::Offered))
    }

    /// Takes each question's next step. Returns true if `runs` has changed, and must advance again.
    pub(super) fn advance(&mut self, runs: &mut Runs, cx: &mut Context) -> bool {
        if self.open.is_empty() && cx.turns_awaiting_answer.is_empty() {
            return false;
        }
        let mut has_changed_runs = false;
        for mut question in mem::take(&mut self.open) {
            let was_sending = matches!(question.status, Status::Sending);
            if question.advance(self.is_watched, runs, cx) {
                has_changed_runs |= !was_sending && matches!(question.status, Status::Sending);
                self.open.push(question);
            } else {
                question.close(cx);
            }
        }
        self.read_answers_if_due(runs, cx);

        let awaited = self.open.iter().filter(|it| it.holds_job(runs));
        let turns = Vec::from_iter(awaited.map(|it| it.turn.clone()));
        if turns != cx.turns_awaiting_answer {
            cx.turns_awaiting_answer = turns;
            runs.step_started(cx, || Signal::JobChanged);
            has_changed_runs = true;
        }
        has_changed_runs
    }

    fn read_answers_if_due(&mut self, runs: &Runs, cx: &mut Context) {
        let is_due = |it: &&Question| !it.is_verified && (self.is_watched || it.is_in_use(runs));
        let mut due = self.open.iter().filter(is_due).peekable();
        if let Some(oldest) = due.peek().filter(|_| cx.has_feed && !self.is_reading) {
            cx.call(Call::ReadAnswers {
                turn: oldest.turn.clone(),
                asked_at: oldest.asked_at,
                questions: due.map(|it| it.id).collect(),
            });
            self.is_reading = true;
        }
    }
}
