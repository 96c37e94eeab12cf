//! Keeps the answers to secret questions out of the events that `run` prints.

use std::collections::HashMap;

use dotcraft_client::{RunEvent, RunResult, transcript::SecretRedactor, wire::ItemId};

#[derive(Default)]
pub(super) struct EventRedactor {
    /// For each streaming item, the end of its text that may become a secret. If no delta follows,
    /// only the completed item shows it.
    pending_texts: HashMap<Option<ItemId>, String>,
}

impl EventRedactor {
    /// Redacts the items and deltas of `event`, and shows `redactor` its questions and answers.
    pub(super) fn redact(&mut self, event: &mut RunEvent, redactor: &mut SecretRedactor) {
        use RunEvent::*;
        match event {
            AgentMessageDelta(it) | ReasoningDelta(it) | CommandOutputDelta(it)
                if redactor.has_secrets() =>
            {
                let pending = self.pending_texts.entry(it.item_id.clone()).or_default();
                pending.push_str(&it.delta);
                it.delta = redactor.take_redacted(pending);
            }
            ToolArgumentsDelta(it) if redactor.has_secrets() => it.delta.clear(),
            ItemStarted(it) | ItemCompleted(it) | UserInputResolved(it) => {
                redactor.redact(&mut it.item)
            }
            Completed(it) | Failed(it) | Cancelled(it) => {
                // The next turn uses the same item ids.
                self.pending_texts.clear();
                let items = it.turn.items.iter_mut().flatten();
                items.for_each(|item| redactor.redact(item));
            }
            _ => {}
        }
    }
}

/// Shows `redactor` the questions and answers of `result`, whose events a lagging stream has missed.
pub(super) fn add_answers(redactor: &mut SecretRedactor, result: &RunResult) {
    for item in result.items() {
        if item.user_input_request().is_some() || item.user_input_response().is_some() {
            redactor.redact(&mut item.clone());
        }
    }
}
