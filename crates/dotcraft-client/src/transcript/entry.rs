//! One item, and how much of its text has arrived.

use std::{borrow::Cow, mem, sync::Arc};

use dotcraft_wire::{
    ItemDeltaNotification, ItemId, ItemPayload, ItemStatus, SessionItem, Timestamp, TurnId,
};
use serde::{Serialize, Serializer};

use super::{
    rank::{Rank, Ranked},
    redactor::Redactor,
    secrets::{iter_secret_answers, redact_answers},
    streamed::Streamed,
};
use crate::events::estimate_size;

/// An item of a [`Transcript`](crate::Transcript), with its streaming state.
///
/// It serializes as [`redacted_item`](Self::redacted_item), plus `partial` and `argumentsPreview`
/// where they apply.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Shared with the clones of this entry until either changes.
    item: Arc<SessionItem>,
    /// A tool call's arguments so far. They are not yet valid JSON, so `item` cannot hold them.
    arguments: String,
    progress: Progress,
    /// Whether it was created from a delta, because the item's start was missed.
    is_placeholder: bool,
    /// For an item with answers, the ids of the secret questions. `None` until those are known.
    pub(super) secret_ids: Option<Box<[String]>>,
    /// The estimated size of a complete item, once it has been measured.
    cached_size: Option<usize>,
    /// Whether it is in the change log.
    pub(super) is_logged: bool,
    /// Whether the changes that added it have been taken.
    pub(super) is_reported: bool,
    /// Whether it has changed other than by an append since it was last reported.
    is_rewritten: bool,
    /// Whether the last change that was reported consisted of appends.
    was_only_appended: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Progress {
    /// The text has no gap, and the next delta continues it.
    Live,
    /// Deltas after the text were missed, so the next delta does not continue it.
    Interrupted,
    /// The next delta continues the text, but the start of the text is missing.
    Tail,
    Complete,
}

/// Where a copy of an item comes from, which determines how its text relates to the deltas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    /// `item/started`, whose text the deltas may repeat.
    Started,
    Completed,
    /// The current state, whose text the deltas continue.
    State,
    /// History or a turn's own list, which may be behind the deltas or ahead of them.
    Stored,
}

impl Entry {
    /// The item. Until it is complete, its payload has the text or output so far.
    pub fn item(&self) -> &SessionItem {
        &self.item
    }

    /// The item with `[redacted]` in place of each answer whose question is secret or unknown.
    /// [`SecretRedactor`](crate::transcript::SecretRedactor) also removes the agent's repetitions.
    pub fn redacted_item(&self) -> Cow<'_, SessionItem> {
        redact_answers(&self.item, self.secret_ids.as_deref())
    }

    /// The text so far of a message, of reasoning or of a command's output. It is empty for other
    /// kinds of item.
    pub fn text(&self) -> &str {
        match &self.item.payload {
            Some(ItemPayload::UserMessage(message)) => &message.text,
            Some(ItemPayload::AgentMessage(message)) => &message.text,
            Some(ItemPayload::ReasoningContent(reasoning)) => &reasoning.text,
            Some(ItemPayload::CommandExecution(command)) => &command.aggregated_output,
            _ => "",
        }
    }

    /// The arguments of an unfinished tool call, as a fragment of JSON. Once the item is complete
    /// this is empty, and the payload has them.
    pub fn arguments_preview(&self) -> &str {
        &self.arguments
    }

    /// Whether the item is final.
    pub fn is_complete(&self) -> bool {
        self.progress == Progress::Complete
    }

    /// Whether some of the text was missed. The text is then one contiguous part of the whole, and
    /// becomes whole when the item completes, if not before.
    ///
    /// If the item's start was missed too, only its ids, kind and text are accurate until then.
    pub fn is_partial(&self) -> bool {
        matches!(self.progress, Progress::Interrupted | Progress::Tail)
            && Streamed::from_kind(&self.item.kind).is_some()
    }

    pub(crate) fn new(item: SessionItem, source: Source) -> Self {
        let progress = match source {
            _ if item.status == ItemStatus::Completed => Progress::Complete,
            Source::Completed => Progress::Complete,
            Source::Started | Source::State => Progress::Live,
            Source::Stored => Progress::Interrupted,
        };
        let mut entry = Self {
            item: Arc::new(item),
            arguments: String::new(),
            progress,
            is_placeholder: false,
            secret_ids: None,
            cached_size: None,
            is_logged: false,
            is_reported: false,
            is_rewritten: true,
            was_only_appended: false,
        };
        if (source, progress) == (Source::Started, Progress::Live) {
            entry.buffer_mut().into_iter().for_each(String::clear);
        }
        entry
    }

    pub(crate) fn placeholder(
        turn_id: &TurnId,
        id: ItemId,
        content: Streamed,
        created_at: Timestamp,
    ) -> Self {
        let item = SessionItem::builder()
            .created_at(created_at)
            .id(id)
            .status(ItemStatus::Streaming)
            .turn_id(turn_id)
            .kind(content.placeholder_kind())
            .build();
        Self {
            progress: Progress::Tail,
            is_placeholder: true,
            ..Self::new(item, Source::State)
        }
    }

    /// Whether no event of the item has arrived since a gap, in which it may have completed.
    pub(crate) fn is_interrupted(&self) -> bool {
        self.progress == Progress::Interrupted
    }

    /// Whether a delta of this `content` can continue the item.
    #[inline]
    pub(super) fn accepts(&self, content: Streamed) -> bool {
        !self.is_complete() && Streamed::from_kind(&self.item.kind) == Some(content)
    }

    /// Replaces the item with another copy of it, unless that has less information. Returns whether
    /// the entry changed.
    pub(crate) fn merge(&mut self, item: Cow<'_, SessionItem>, source: Source) -> bool {
        use {Progress::*, Source::*};
        let mut streamed = None;
        match (source, self.progress) {
            (_, Complete) if *self.item == *item => return false,
            (Stored, Complete) if is_abridged_copy(&item, &self.item) => return false,
            _ if source == Completed || item.status == ItemStatus::Completed => {}
            (Stored, progress) if self.is_placeholder => {
                streamed = self.buffer_mut().map(|text| (mem::take(text), progress));
            }
            (_, Complete) | (Started, Live) | (Stored, _) => return false,
            _ => {}
        }
        // Freed first, so that a long text is not held twice.
        if let Some(item) = Arc::get_mut(&mut self.item) {
            item.payload = None;
        }
        *self = Self {
            secret_ids: self.secret_ids.take(),
            is_logged: self.is_logged,
            is_reported: self.is_reported,
            ..Self::new(item.into_owned(), source)
        };
        if let Some((text, progress)) = streamed
            && let Some(buffer) = self.buffer_mut()
        {
            *buffer = text;
            self.progress = progress;
        }
        true
    }

    /// Returns whether `delta` was applied.
    #[inline]
    pub(crate) fn append(&mut self, content: Streamed, delta: &ItemDeltaNotification) -> bool {
        if !self.accepts(content) {
            return false;
        }
        if self.item.payload.is_none() {
            Arc::make_mut(&mut self.item).payload = Some(content.placeholder_payload(delta));
        }
        let is_after_gap = self.is_interrupted();
        let Some(text) = self.buffer_mut() else {
            return false;
        };
        if is_after_gap {
            // Text joined across a gap could say something that the agent never said.
            text.clone_from(&delta.delta);
            self.progress = Progress::Tail;
            self.is_rewritten = true;
        } else {
            text.push_str(&delta.delta);
        }
        true
    }

    pub(super) fn set_arguments(&mut self, arguments: &str) {
        if !self.is_complete() {
            arguments.clone_into(&mut self.arguments);
            self.is_rewritten = true;
        }
    }

    /// Returns whether the entry has become partial.
    pub(crate) fn mark_gap(&mut self) -> bool {
        let was_partial = self.is_partial();
        if !self.is_complete() {
            self.progress = Progress::Interrupted;
        }
        self.is_rewritten |= self.is_partial() != was_partial;
        self.is_partial() != was_partial
    }

    /// Records that the entry's changes have been taken from the change log.
    pub(super) fn mark_reported(&mut self) {
        self.is_logged = false;
        self.is_reported = true;
        self.was_only_appended = !mem::take(&mut self.is_rewritten);
    }

    pub(crate) fn was_only_appended(&self) -> bool {
        self.was_only_appended
    }

    /// The string that deltas are appended to, with its JSON pointer in the serialized entry. `None`
    /// if the entry is complete, or serializes without such a string.
    pub(crate) fn streaming_text(&self) -> Option<(&'static str, &str)> {
        match self.item.payload.as_ref().filter(|_| !self.is_complete())? {
            ItemPayload::AgentMessage(_) | ItemPayload::ReasoningContent(_) => {
                Some(("/payload/text", self.text()))
            }
            ItemPayload::CommandExecution(_) => Some(("/payload/aggregatedOutput", self.text())),
            _ if self.arguments.is_empty() => None,
            _ => Some(("/argumentsPreview", &self.arguments)),
        }
    }

    /// Makes this copy of `source` equal to it again. If `source` has only had text appended,
    /// `known_len` is the length of the copy's text, and only the rest is copied.
    pub(super) fn copy_from(&mut self, source: &Self, known_len: Option<usize>) {
        if let Some(known_len) = known_len
            && let Some(new_text) = source.streaming_text().and_then(|it| it.1.get(known_len..))
            && let Some(text) = self.buffer_mut()
        {
            text.push_str(new_text);
        } else {
            self.clone_from(source);
        }
    }

    /// The answers of this item to questions that are known to be secret.
    pub(crate) fn secret_answers(&self) -> impl Iterator<Item = &str> {
        iter_secret_answers(&self.item, self.secret_ids.as_deref())
    }

    /// Returns a clone without the secrets of `redactor`. Unfinished text ends before what may
    /// become a secret, and there is no preview of arguments, which could have one in escaped form.
    pub(crate) fn to_redacted(&self, redactor: &Redactor) -> Self {
        let mut entry = self.clone();
        if redactor.is_empty() {
            return entry;
        }
        entry.arguments.clear();
        if !self.is_complete()
            && let Some(text) = entry.buffer_mut()
        {
            text.truncate(redactor.get_stable_len(text));
        }
        let payload = redactor.redact_wire(&*entry.item).and_then(|it| it.payload);
        Arc::make_mut(&mut entry.item).payload = payload;
        entry
    }

    /// Returns about how many bytes the entry holds.
    pub(super) fn measure_size(&mut self) -> usize {
        match self.progress {
            Progress::Complete => *self
                .cached_size
                .get_or_insert_with(|| estimate_size(&*self.item)),
            _ => size_of::<Self>() + self.text().len() + self.arguments.len(),
        }
    }

    pub(super) fn into_item(self) -> SessionItem {
        Arc::unwrap_or_clone(self.item)
    }

    pub(super) fn set_turn_id(&mut self, turn_id: &TurnId) {
        Arc::make_mut(&mut self.item).turn_id = turn_id.clone();
    }

    /// The string that deltas are appended to.
    #[inline]
    fn buffer_mut(&mut self) -> Option<&mut String> {
        match Arc::make_mut(&mut self.item).payload.as_mut()? {
            ItemPayload::AgentMessage(message) => Some(&mut message.text),
            ItemPayload::ReasoningContent(reasoning) => Some(&mut reasoning.text),
            ItemPayload::CommandExecution(command) => Some(&mut command.aggregated_output),
            ItemPayload::ToolCall(_) | ItemPayload::McpToolCall(_) => Some(&mut self.arguments),
            _ => None,
        }
    }
}

/// Whether `stored` is `held` with content left out. From 0.24.0, history truncates the output,
/// results and arguments of tools, and replaces images with references. Events have them whole.
fn is_abridged_copy(stored: &SessionItem, held: &SessionItem) -> bool {
    let get_json_len = |item: &SessionItem| serde_json::to_vec(item).map_or(0, |it| it.len());
    stored.completed_at == held.completed_at
        && match (&stored.payload, &held.payload) {
            (Some(ItemPayload::AgentMessage(_)), _) => false,
            // A background command is updated after its item has completed.
            (
                Some(ItemPayload::CommandExecution(stored)),
                Some(ItemPayload::CommandExecution(held)),
            ) => {
                (&stored.status, stored.exit_code) == (&held.status, held.exit_code)
                    && stored.aggregated_output.len() < held.aggregated_output.len()
            }
            _ => get_json_len(stored) < get_json_len(held),
        }
}

impl Ranked for Entry {
    type Id = ItemId;

    #[inline]
    fn id(&self) -> &ItemId {
        &self.item.id
    }

    fn rank(&self) -> Rank {
        Rank::of_item(&self.item)
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Json<'a> {
            #[serde(flatten)]
            item: &'a SessionItem,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            partial: bool,
            #[serde(skip_serializing_if = "str::is_empty")]
            arguments_preview: &'a str,
        }

        let json = Json {
            item: &self.redacted_item(),
            partial: self.is_partial(),
            arguments_preview: &self.arguments,
        };
        json.serialize(serializer)
    }
}
