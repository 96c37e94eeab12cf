//! Serializes a transcript without its secret answers.

use dotcraft_wire::{ContextUsageSnapshot, QueuedTurnInput, SessionPlan, ThreadId};
use serde::{Serialize, Serializer, ser::Error};

use super::{
    entry::Entry, order::Ordered, redactor::Redactor, reducer::Transcript, turn::TranscriptTurn,
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Json<'a> {
    thread_id: Option<&'a ThreadId>,
    turns: &'a Ordered<TranscriptTurn>,
    plan: Option<&'a SessionPlan>,
    queued_inputs: &'a [QueuedTurnInput],
    context_usage: Option<&'a ContextUsageSnapshot>,
}

impl Serialize for Transcript {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json = Json {
            thread_id: self.thread_id.as_ref(),
            turns: &self.turns,
            plan: self.plan(),
            queued_inputs: self.queue(),
            context_usage: self.context_usage(),
        };
        let mut redactor = Redactor::default();
        if !redactor.add_answers(self.entries().flat_map(Entry::secret_answers)) {
            return json.serialize(serializer);
        }
        let mut turns = self.turns.clone();
        let entries = turns.iter_mut().flat_map(|it| it.entries.iter_mut());
        for entry in entries.filter(|it| !it.is_complete()) {
            *entry = entry.to_redacted(&redactor);
        }
        json.turns = &turns;
        let mut json = serde_json::to_value(json).map_err(S::Error::custom)?;
        redactor.redact_json(&mut json);
        json.serialize(serializer)
    }
}
