//! What a screen would show of a thread, from a view or from the store.

use dotcraft_client::{
    ThreadView,
    wire::{ItemId, SessionItem, SessionThread, SessionTurn, ThreadStatus, TurnId, TurnStatus},
};

use super::store::Stored;

#[derive(Debug, PartialEq)]
pub(super) struct NormalizedTranscript {
    pub name: Option<String>,
    pub status: ThreadStatus,
    pub queue: Vec<String>,
    pub turns: Vec<(TurnId, TurnStatus)>,
    pub rows: Vec<Row>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Row {
    pub id: (TurnId, ItemId),
    pub text: String,
    pub is_partial: bool,
}

impl NormalizedTranscript {
    pub(super) fn from_view(view: &ThreadView) -> Self {
        let transcript = view.transcript();
        let turns = transcript.turns().map(|turn| turn.header());
        let rows = transcript.entries();
        let rows = rows.map(|entry| Row::new(entry.item(), entry.is_partial()));
        Self {
            queue: transcript.queue().iter().map(|it| it.id.clone()).collect(),
            ..Self::new(view.header(), turns, rows)
        }
    }

    pub(super) fn from_store(Stored { header, turns }: &Stored) -> Self {
        let items = turns.iter().flat_map(|turn| turn.items.iter().flatten());
        Self::new(
            header,
            turns.iter(),
            items.map(|item| Row::new(item, false)),
        )
    }

    fn new<'a>(
        header: &SessionThread,
        turns: impl Iterator<Item = &'a SessionTurn>,
        rows: impl Iterator<Item = Row>,
    ) -> Self {
        Self {
            name: header.display_name.clone(),
            status: header.status.clone(),
            queue: header
                .queued_inputs
                .iter()
                .map(|it| it.id.clone())
                .collect(),
            turns: turns.map(|it| (it.id.clone(), it.status.clone())).collect(),
            rows: rows.collect(),
        }
    }
}

impl Row {
    fn new(item: &SessionItem, is_partial: bool) -> Self {
        let said = item.agent_message().map(|it| &it.text);
        let text = said.or(item.user_message().map(|it| &it.text));
        Self {
            id: (item.turn_id.clone(), item.id.clone()),
            text: text.cloned().unwrap_or_default(),
            is_partial,
        }
    }
}
