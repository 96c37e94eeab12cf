//! A turn and its items.

use dotcraft_wire::*;

/// Identifies a turn among all threads.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TurnKey {
    pub(crate) thread: ThreadId,
    pub(crate) turn: TurnId,
}

#[derive(Clone)]
pub(crate) struct StoredTurn {
    /// The number in its id.
    pub(crate) number: usize,
    pub(crate) header: SessionTurn,
    pub(crate) items: Vec<SessionItem>,
}

impl StoredTurn {
    /// Appends a finished item.
    pub(crate) fn push(&mut self, kind: ItemKind, payload: ItemPayload) -> &mut SessionItem {
        let (id, now) = (
            format!("item_{:03}", self.items.len() + 1),
            Timestamp::now(),
        );
        let item = SessionItem::builder()
            .id(id)
            .turn_id(&self.header.id)
            .created_at(now)
            .status(ItemStatus::Completed)
            .kind(kind.clone())
            .build();
        self.items.push_mut(
            item.with_completed_at(now)
                .with_payload_kind(kind)
                .with_payload(payload),
        )
    }

    /// What the next process finds of a turn whose server died: no usage, no unfinished text and
    /// no pending prompt. A call stays unfinished, and its command is `lost`.
    pub(crate) fn recover_after_crash(&self) -> Self {
        let mut turn = self.clone();
        (turn.header.status, turn.header.token_usage) = (TurnStatus::Cancelled, None);
        turn.items.pop_if(|item| {
            matches!(
                item.kind,
                ItemKind::ApprovalRequest | ItemKind::UserInputRequest
            )
        });
        turn.items.retain(|item| {
            item.completed_at.is_some()
                || !matches!(
                    item.kind,
                    ItemKind::AgentMessage | ItemKind::ReasoningContent
                )
        });
        for item in turn
            .items
            .iter_mut()
            .filter(|item| item.completed_at.is_none())
        {
            if let Some(ItemPayload::CommandExecution(command)) = &mut item.payload {
                command.status = "lost".into();
                (item.status, item.completed_at) = (ItemStatus::Completed, Some(Timestamp::now()));
            }
        }
        turn
    }

    pub(crate) fn with_items(&self, hidden_too: bool) -> SessionTurn {
        let items = self
            .items
            .iter()
            .filter(|item| hidden_too || !is_hidden(item));
        self.header
            .clone()
            .with_items(items.cloned().collect::<Vec<_>>())
    }
}

/// Whether only clients with `toolExecutionLifecycle` find the item in history.
pub(crate) fn is_hidden(item: &SessionItem) -> bool {
    item.kind == ItemKind::ToolExecution
}

pub(crate) enum Ending {
    Completed,
    Failed(String),
    Cancelled(&'static str),
}
