//! Applies events and pages to a transcript.

use std::{borrow::Cow, iter, mem};

use dotcraft_wire::{
    ContextUsageSnapshot, ItemDeltaNotification, ItemId, Notification, PlanTodo,
    PlanUpdatedNotification, QueuedTurnInput, SessionItem, SessionPlan, SessionPlanTodo,
    SessionThread, SessionTurn, ThreadId, ThreadItemListEntry, ThreadResumeCurrentState,
    ThreadRuntimeState, Timestamp, TodoPriority, TodoStatus, TurnId, TurnStatus,
};
use rustc_hash::FxHashSet;

use super::{
    change_log::ChangeLog,
    entry::{Entry, Source},
    order::Ordered,
    rank::{Rank, Ranked},
    reply::{join, reply_message},
    streamed::Streamed,
    turn::TranscriptTurn,
};
use crate::events::ThreadEvent;

/// The turns and items of one thread, each with its text so far, and its plan and queue.
///
/// It needs no client: give it events and pages of history from anywhere, a recording for
/// instance. It binds to the first thread that they name.
///
/// ```
/// # async fn follow(thread: dotcraft_client::Thread) -> dotcraft_client::Result<()> {
/// let mut events = thread.subscribe().await?;
/// let mut transcript = dotcraft_client::Transcript::default();
/// while let Some(event) = events.try_next().await? {
///     transcript.apply_event(&event);
///     if let Some(last) = transcript.entries().next_back() {
///         println!("{}: {}", last.item().kind, last.text());
///     }
/// }
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    pub(super) thread_id: Option<ThreadId>,
    pub(super) turns: Ordered<TranscriptTurn>,
    pub(super) plan: Option<Box<SessionPlan>>,
    pub(super) queued_inputs: Vec<QueuedTurnInput>,
    pub(super) context_usage: Option<Box<ContextUsageSnapshot>>,
    pub(super) log: ChangeLog,
    /// Whether an event has reported a change whose details only history has.
    pub(super) needs_history: bool,
    /// The oldest turn after which an event has added a turn. A rollback that was not announced can
    /// have dropped it, and any turn after it.
    pub(super) first_unverified_turn: Option<Rank>,
}

impl Transcript {
    /// An empty transcript that ignores the events of other threads.
    pub fn new(thread: impl Into<ThreadId>) -> Self {
        Self {
            thread_id: Some(thread.into()),
            ..Self::default()
        }
    }

    /// The items, oldest first, each with its text so far.
    pub fn items(&self) -> impl DoubleEndedIterator<Item = &SessionItem> {
        self.entries().map(Entry::item)
    }

    /// The [`items`](Self::items), with whether each is complete or partial.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.turns().flat_map(TranscriptTurn::entries)
    }

    /// One item. An item's id is unique only within its turn.
    pub fn entry(&self, turn: &TurnId, item: &ItemId) -> Option<&Entry> {
        self.turn(turn)?.entries.get(item)
    }

    /// The turns, oldest first.
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = &TranscriptTurn> + ExactSizeIterator {
        self.turns.iter()
    }

    /// One turn.
    pub fn turn(&self, id: &TurnId) -> Option<&TranscriptTurn> {
        self.turns.get(id)
    }

    /// The agent's plan, if it has made one.
    pub fn plan(&self) -> Option<&SessionPlan> {
        self.plan.as_deref()
    }

    /// The inputs that wait for the running turn to end.
    pub fn queue(&self) -> &[QueuedTurnInput] {
        &self.queued_inputs
    }

    /// How full the model's context is. The tokens of each turn are in its
    /// [`header`](TranscriptTurn::header).
    pub fn context_usage(&self) -> Option<&ContextUsageSnapshot> {
        self.context_usage.as_deref()
    }

    /// Applies an event of a [`Subscription`](crate::thread::Subscription).
    #[inline]
    pub fn apply_event(&mut self, event: &ThreadEvent) {
        match event {
            ThreadEvent::Notification(notification) => self.apply(notification),
            // A state has no thread id, so it does not bind the transcript.
            ThreadEvent::CurrentState(state) => self.put_state(state),
            ThreadEvent::Gap => self.mark_gap(),
            ThreadEvent::ToolsLost | ThreadEvent::Undecodable { .. } => {}
        }
    }

    /// Applies a notification. One that says nothing about this thread's conversation is ignored.
    ///
    /// A rollback does not say which turns it dropped, so they stay. A view reads history to find out.
    #[inline]
    pub fn apply(&mut self, notification: &Notification) {
        use Notification::*;
        match notification {
            ItemAgentMessageDelta(delta) => self.append(Streamed::Message, delta),
            ItemReasoningDelta(delta) => self.append(Streamed::Reasoning, delta),
            ItemToolCallArgumentsDelta(delta) => self.append(Streamed::Arguments, delta),
            ItemCommandExecutionOutputDelta(delta) => self.append(Streamed::Output, delta),
            _ => self.apply_non_delta(notification),
        }
    }

    /// Applies the current state that a server sends with a resume: the latest turn's unfinished
    /// items, whose text the following deltas continue.
    pub fn apply_state(&mut self, thread: &ThreadId, state: &ThreadResumeCurrentState) {
        if self.bind_thread_id(thread) {
            self.put_state(state);
        }
    }

    /// Takes the plan, the queue and the context's usage from a thread's header.
    pub fn apply_header(&mut self, header: &SessionThread) {
        if self.bind_thread_id(&header.id) {
            self.set_plan(header.plan.clone());
            self.set_queue(&header.queued_inputs);
            self.set_context_usage(header.context_usage.as_ref());
            self.set_runtime(&header.runtime);
        }
    }

    /// Applies a page of [`Thread::turns`](crate::Thread::turns), in either direction.
    pub fn apply_turns<'a>(&mut self, page: impl IntoIterator<Item = &'a SessionTurn>) {
        let is_own = |turn: &&SessionTurn| self.bind_thread_id(&turn.thread_id);
        let mut turns: Vec<_> = page.into_iter().filter(is_own).collect();
        if let [first, .., last] = turns[..]
            && Rank::of_turn(last).precedes(Rank::of_turn(first))
        {
            turns.reverse();
        }
        self.insert_missing_turns(turns.iter().map(|turn| (&turn.id, turn.started_at)));
        for turn in turns {
            let index = self.get_or_insert(&turn.id, turn.started_at);
            self.turns[index].merge(turn, &mut self.log);
        }
    }

    /// Applies a page of [`Thread::items`](crate::Thread::items), in either direction.
    pub fn apply_items(&mut self, page: impl IntoIterator<Item = ThreadItemListEntry>) {
        let mut items: Vec<_> = page.into_iter().map(|row| row.item).collect();
        if let [first, .., last] = &items[..]
            && Rank::is_before(first, last)
        {
            items.reverse();
        }
        self.insert_missing_turns(items.iter().rev().map(|it| (&it.turn_id, it.created_at)));
        let mut items = items.into_iter().peekable();
        while let Some(newest) = items.peek() {
            let turn_id = newest.turn_id.clone();
            let index = self.get_or_insert(&turn_id, newest.created_at);
            let turn_items = iter::from_fn(|| items.next_if(|item| item.turn_id == turn_id));
            self.turns[index].put_range(turn_items.map(Cow::Owned), &mut self.log);
        }
    }

    /// Records that events were missed, which makes the unfinished items
    /// [partial](Entry::is_partial).
    pub fn mark_gap(&mut self) {
        for entry in self.turns.iter_mut().flat_map(|it| it.entries.iter_mut()) {
            if entry.mark_gap() {
                self.log.record_entry(entry);
            }
        }
    }

    pub(crate) fn turn_before(&self, id: &TurnId) -> Option<&TranscriptTurn> {
        self.turns.get_previous(id)
    }

    /// A turn's reply so far, as [`RunResult::text`](crate::RunResult::text) defines it.
    pub(crate) fn reply_text(&self, turn: &TurnId) -> String {
        join(self.reply_messages(turn))
    }

    pub(crate) fn reply_messages(&self, turn: &TurnId) -> impl DoubleEndedIterator<Item = &str> {
        let turn = self.turn(turn).or_else(|| self.turn(&unnamed_turn_id()));
        let entries = turn.into_iter().flat_map(TranscriptTurn::entries);
        entries.filter_map(|entry| Some(&*reply_message(entry.item())?.text))
    }

    pub(crate) fn into_completed_items(self, turn: &TurnId) -> Vec<SessionItem> {
        let turns = self.turns.into_values().filter(|it| it.id() == turn);
        let entries = turns.flat_map(|turn| turn.entries.into_values());
        let completed = entries.filter(Entry::is_complete);
        completed.map(Entry::into_item).collect()
    }

    /// Binds an unbound transcript to `thread_id`. Returns whether it is bound to that thread.
    #[inline]
    fn bind_thread_id(&mut self, thread_id: &ThreadId) -> bool {
        self.thread_id.get_or_insert_with(|| thread_id.clone()) == thread_id
    }

    #[inline]
    fn append(&mut self, content: Streamed, delta: &ItemDeltaNotification) {
        if self.bind_thread_id(&delta.thread_id)
            && let Some(index) = self.resolve_turn(delta.turn_id.as_ref(), None)
        {
            self.turns[index].append(content, delta, &mut self.log);
        }
    }

    fn apply_non_delta(&mut self, notification: &Notification) {
        use Notification::*;
        let Some(thread_id) = notification.thread_id() else {
            return;
        };
        // A broadcast goes to every connection, so it does not show which thread is followed.
        let is_own = match notification.turn_id() {
            Some(_) => self.bind_thread_id(thread_id),
            None => self.thread_id.as_ref() == Some(thread_id),
        };
        match notification {
            _ if !is_own => {}
            ItemStarted(started) => self.put_item(&started.item, Source::Started),
            ItemCompleted(it) | ItemApprovalResolved(it) | ItemToolRequestUserInputResolved(it) => {
                self.put_item(&it.item, Source::Completed);
            }
            TurnStarted(it) | TurnCompleted(it) | TurnFailed(it) | TurnCancelled(it) => {
                let lacks_items = it.turn.items.as_ref().is_none_or(Vec::is_empty);
                self.needs_history |= lacks_items && it.turn.status.is_terminal();
                if let Some(index) = self.resolve_turn(Some(&it.turn.id), Some(it.turn.started_at))
                {
                    self.turns[index].merge(&it.turn, &mut self.log);
                }
            }
            ItemUsageDelta(usage) => {
                self.set_context_usage(usage.context_usage.as_ref());
                if let Some(index) = self.resolve_turn(usage.turn_id.as_ref(), None) {
                    self.turns[index].add_usage(usage, &mut self.log);
                }
            }
            ThreadRolledBack(_) => self.needs_history = true,
            ThreadUpdated(it) => self.set_context_usage(it.thread.context_usage.as_ref()),
            SystemEvent(event) => self.set_context_usage(event.context_usage.as_ref()),
            PlanUpdated(plan) => self.set_plan(Some(to_plan(plan))),
            ThreadQueueUpdated(it) => self.set_queue(it.queued_inputs.as_deref().unwrap_or(&[])),
            ThreadRuntimeChanged(it) => it.runtime.iter().for_each(|it| self.set_runtime(it)),
            ThreadStatusChanged(it) => it.runtime.iter().for_each(|it| self.set_runtime(it)),
            _ => {}
        }
    }

    fn put_item(&mut self, item: &SessionItem, source: Source) {
        if let Some(index) = self.resolve_turn(Some(&item.turn_id), Some(item.created_at)) {
            self.turns[index].put(Cow::Borrowed(item), source, &mut self.log);
        }
    }

    pub(super) fn put_state(&mut self, state: &ThreadResumeCurrentState) {
        for item in state.active_items.iter().flatten() {
            self.put_item(item, Source::State);
        }
        let Some(id) = &state.turn_id else { return };
        let Some(index) = self.resolve_turn(Some(id), None) else {
            return;
        };
        let turn = &mut self.turns[index];
        if let Some(status) = &state.turn_status {
            turn.set_status(status, &mut self.log);
        }
        for (item_id, arguments) in state.tool_arguments.iter().flatten() {
            if let Some(index) = turn.entries.index_of(&item_id.into()) {
                turn.entries[index].set_arguments(arguments);
                self.log.record_entry(&mut turn.entries[index]);
            }
        }
    }

    /// Returns the index of the turn with this `id`, which it inserts if necessary, or of the last
    /// turn if `id` is `None`. Returns `None` for a turn before those held, as when a background
    /// command ends long after its turn.
    #[inline]
    fn resolve_turn(&mut self, id: Option<&TurnId>, time: Option<Timestamp>) -> Option<usize> {
        match self.turns.last() {
            Some(last) if id.is_none_or(|id| id == last.id()) => Some(self.turns.len() - 1),
            _ => self.resolve_other_turn(id, time),
        }
    }

    #[cold]
    fn resolve_other_turn(
        &mut self,
        id: Option<&TurnId>,
        time: Option<Timestamp>,
    ) -> Option<usize> {
        let id = id.cloned().unwrap_or_else(unnamed_turn_id);
        if let Some(index) = self.turns.index_of(&id) {
            return Some(index);
        }
        let latest_start = self.turns.last().map(|turn| turn.header().started_at);
        let time = time.or(latest_start).unwrap_or(Timestamp::UNIX_EPOCH);
        let rank = Rank::new(id.as_str(), time);
        if self.turns.at(0).is_some_and(|it| rank.precedes(it.rank())) {
            return None;
        }
        let index = self.get_or_insert(&id, time);
        if let Some(previous) = index.checked_sub(1).map(|it| self.turns[it].rank())
            && self
                .first_unverified_turn
                .is_none_or(|it| previous.precedes(it))
        {
            self.first_unverified_turn = Some(previous);
        }
        Some(index)
    }

    fn get_or_insert(&mut self, id: &TurnId, time: Timestamp) -> usize {
        if let Some(index) = self.turns.index_of(id) {
            return index;
        }
        let mut turn = self.new_turn(id, time);
        // Only an empty transcript creates an unnamed turn, so that is its only turn.
        if self.has_unnamed_turn()
            && let Some(unnamed) = mem::take(&mut self.turns).into_values().next()
        {
            turn = unnamed.with_id(id);
            self.log.record_layout(true);
        }
        let index = self.turns.insertion_index(Rank::new(id.as_str(), time));
        self.turns.insert_all(index, [turn]);
        index
    }

    /// Does what `get_or_insert` does for each of `turns`, which is oldest first, but inserts
    /// adjacent turns together. That keeps the cost of filling a gap linear.
    fn insert_missing_turns<'a>(&mut self, turns: impl Iterator<Item = (&'a TurnId, Timestamp)>) {
        if self.has_unnamed_turn() {
            return;
        }
        let mut seen_ids = FxHashSet::default();
        let mut batch: Vec<TranscriptTurn> = Vec::new();
        let mut batch_index = 0;
        for (id, time) in turns {
            if !seen_ids.insert(id) || self.turn(id).is_some() {
                continue;
            }
            let turn = self.new_turn(id, time);
            let is_adjacent = batch
                .last()
                .is_some_and(|it| it.rank().precedes(turn.rank()))
                && self.turns.insertion_index(turn.rank()) == batch_index;
            if !is_adjacent {
                self.turns.insert_all(batch_index, batch.drain(..));
                batch_index = self.turns.insertion_index(turn.rank());
            }
            batch.push(turn);
        }
        self.turns.insert_all(batch_index, batch);
    }

    fn new_turn(&mut self, id: &TurnId, time: Timestamp) -> TranscriptTurn {
        self.log.record_turn(id);
        let thread_id = self.thread_id.clone().unwrap_or_else(|| "".into());
        TranscriptTurn::placeholder(&thread_id, id, time)
    }

    fn has_unnamed_turn(&self) -> bool {
        self.turn(&unnamed_turn_id()).is_some()
    }

    fn set_runtime(&mut self, runtime: &ThreadRuntimeState) {
        let status = match (runtime.waiting_on_approval, runtime.waiting_on_input) {
            (Some(true), _) => TurnStatus::WaitingApproval,
            (_, Some(true)) => TurnStatus::WaitingInput,
            _ => TurnStatus::Running,
        };
        let index = match &runtime.active_turn_id {
            Some(id) => self.turns.index_of(id),
            None => self.turns.len().checked_sub(1),
        };
        if let Some(index) = index {
            self.turns[index].set_status(&status, &mut self.log);
        }
    }

    fn set_plan(&mut self, plan: Option<SessionPlan>) {
        if self.plan() != plan.as_ref() {
            self.plan = plan.map(Box::new);
            self.log.record(|changes| changes.plan = true);
        }
    }

    fn set_queue(&mut self, queue: &[QueuedTurnInput]) {
        if self.queued_inputs != queue {
            self.queued_inputs = queue.to_vec();
            self.log.record(|changes| changes.queue = true);
        }
    }

    fn set_context_usage(&mut self, usage: Option<&ContextUsageSnapshot>) {
        if usage.is_some() && self.context_usage() != usage {
            self.context_usage = usage.cloned().map(Box::new);
            self.log.record(|changes| changes.context_usage = true);
        }
    }
}

/// The id that is used for the turn whose deltas have no `turnId`.
fn unnamed_turn_id() -> TurnId {
    "".into()
}

fn to_plan(update: &PlanUpdatedNotification) -> SessionPlan {
    let get_text = |text: &Option<String>| text.clone().unwrap_or_default();
    let to_todo = |source: &PlanTodo| {
        let mut todo = SessionPlanTodo::builder()
            .content(get_text(&source.content))
            .id(get_text(&source.id))
            .priority(source.priority.clone().unwrap_or(TodoPriority::Medium))
            .status(source.status.clone().unwrap_or(TodoStatus::Pending))
            .build();
        todo.active_form.clone_from(&source.active_form);
        todo.extra.clone_from(&source.extra);
        todo
    };
    let todos: Vec<_> = update.todos.iter().flatten().map(to_todo).collect();
    let mut plan = SessionPlan::builder()
        .content(get_text(&update.content))
        .overview(get_text(&update.overview))
        .title(get_text(&update.title))
        .todos(todos)
        .build();
    plan.intro.clone_from(&update.intro);
    plan.extra.clone_from(&update.extra);
    plan
}
