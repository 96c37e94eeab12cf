//! The operations of a thread's patches.

use dotcraft_wire::{
    ContextUsageSnapshot, ItemId, QueuedTurnInput, SessionPlan, SessionThread, SessionTurn, TurnId,
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{callbacks::Prompt, transcript::Entry, view::activity::Activity};

/// One change to a reader's copy of a [`SharedView`](crate::view::SharedView). It serializes with its name
/// in `op`, such as `"putItem"`.
///
/// A `Put` adds or replaces an element and moves it to its position. A `Remove` may name an element
/// that the copy never had.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "op", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum ThreadOperation {
    /// Sets the thread's header and what the view says about it.
    #[non_exhaustive]
    SetStatus {
        /// As [`ThreadView::header`](crate::ThreadView::header), but without the configuration, which can hold secrets.
        thread: Box<SessionThread>,
        /// As [`ThreadView::activity`](crate::ThreadView::activity).
        activity: Activity,
        /// As [`ThreadView::is_connected`](crate::ThreadView::is_connected).
        is_connected: bool,
        /// As [`ThreadView::has_older`](crate::ThreadView::has_older).
        has_older: bool,
    },
    /// Sets the agent's plan.
    #[non_exhaustive]
    SetPlan {
        /// The plan, if there is one.
        plan: Option<Box<SessionPlan>>,
    },
    /// Sets the inputs that wait for the running turn to end.
    #[non_exhaustive]
    SetQueue {
        /// The inputs, in order.
        queued_inputs: Vec<QueuedTurnInput>,
    },
    /// Sets how full the model's context is.
    #[non_exhaustive]
    SetContextUsage {
        /// The usage, if it is known.
        context_usage: Option<Box<ContextUsageSnapshot>>,
    },
    /// Puts a turn's header. A turn that the copy has keeps its items.
    #[non_exhaustive]
    PutTurn {
        /// The turn that it follows, or `None` if it is the first.
        after: Option<TurnId>,
        /// The header.
        turn: Box<SessionTurn>,
    },
    /// Removes a turn. Its items have been removed by earlier operations.
    #[non_exhaustive]
    RemoveTurn {
        /// The turn's id.
        turn_id: TurnId,
    },
    /// Puts an item into its turn, which the copy has.
    #[non_exhaustive]
    PutItem {
        /// The item that it follows, or `None` if it is the first of its turn.
        after: Option<ItemId>,
        /// The item. It serializes without secret answers.
        item: Box<Entry>,
    },
    /// Appends to a string of an unfinished item.
    #[non_exhaustive]
    Append {
        /// The item's turn.
        turn_id: TurnId,
        /// The item's id.
        item_id: ItemId,
        /// The JSON pointer of the string in the serialized item: `/payload/text`,
        /// `/payload/aggregatedOutput` or `/argumentsPreview`. The copy has that string.
        path: &'static str,
        /// The text to append.
        text: String,
    },
    /// Removes an item.
    #[non_exhaustive]
    RemoveItem {
        /// The item's turn.
        turn_id: TurnId,
        /// The item's id.
        item_id: ItemId,
    },
    /// Adds a prompt after the others.
    #[non_exhaustive]
    AddPrompt {
        /// The id for [`SharedView::prompt`](crate::view::SharedView::prompt).
        prompt_id: String,
        /// The prompt. It is not serialized.
        #[serde(skip)]
        prompt: Prompt,
        /// The prompt's `kind` and `params`, without secret answers. It serializes as `prompt`.
        #[serde(rename = "prompt")]
        prompt_json: Value,
    },
    /// Removes a prompt that no longer waits.
    #[non_exhaustive]
    RemovePrompt {
        /// The prompt's id.
        prompt_id: String,
    },
}

pub(super) fn prompt_to_json(prompt: &Prompt) -> Value {
    match prompt {
        Prompt::Approval(it) => json!({ "kind": "approval", "params": it.params() }),
        Prompt::Question(it) => json!({ "kind": "question", "params": it.params() }),
        Prompt::Elicitation(it) => json!({ "kind": "elicitation", "params": it.params() }),
    }
}
