//! Which of a thread's turns is the first that the user has not read.

use dotcraft_wire::{methods::ThreadReadStateChanged, *};

use crate::{
    Message,
    state::{ServerState, StoredTurn, Thread},
};

/// Whether a turn that has ended has something to read.
fn has_result(turn: &StoredTurn) -> bool {
    let mut messages = turn.items.iter().filter_map(SessionItem::agent_message);
    let has_text = |message: &AgentMessagePayload| !message.text.trim().is_empty();
    match turn.header.status {
        TurnStatus::Completed => messages.next_back().is_some_and(has_text),
        TurnStatus::Cancelled => messages.any(has_text),
        _ => true,
    }
}

impl ServerState {
    /// `None` if the release or the kind of thread has no read state.
    pub(super) fn get_read_state(&self, thread: &Thread) -> Option<ThreadReadState> {
        let is_hidden = thread.internal || thread.header.ephemeral || thread.parent().is_some();
        if is_hidden || !self.rules().read_states {
            return None;
        }
        let first_unread = thread
            .first_unread_turn
            .as_ref()
            .map(|id| ThreadFirstUnread::Turn(ThreadFirstUnreadTurn::new(id)));
        Some(ThreadReadState::new(
            first_unread,
            thread.read_revision.to_string(),
        ))
    }

    /// Marks the turn that has just ended as unread, if it has a result that nothing will follow.
    pub(super) fn mark_last_turn_unread(&mut self, id: &ThreadId) {
        if let Ok(thread) = self.thread_mut(id)
            && let Some(turn) = thread.turns.last().filter(|turn| has_result(turn))
            && (turn.header.status == TurnStatus::Failed
                || thread.header.runtime.has_background_work != Some(true))
        {
            thread
                .first_unread_turn
                .get_or_insert(turn.header.id.clone());
            self.publish_read_state(id);
        }
    }

    /// Clears the mark if a rollback has removed its turn.
    pub(super) fn clear_removed_unread_turn(&mut self, id: &ThreadId) {
        if let Ok(thread) = self.thread_mut(id)
            && thread
                .first_unread_turn
                .as_ref()
                .is_some_and(|turn| thread.turn_index(turn).is_none())
        {
            thread.first_unread_turn = None;
            self.publish_read_state(id);
        }
    }

    fn publish_read_state(&mut self, id: &ThreadId) -> Option<()> {
        self.thread_mut(id).ok()?.read_revision += 1;
        let read_state = self.get_read_state(self.thread(id).ok()?)?;
        let params = ThreadReadStateChangedNotification::new(read_state, id);
        self.broadcast(&Message::notification::<ThreadReadStateChanged>(&params));
        Some(())
    }
}
