//! A run's reply as append-only text.

use std::{borrow::Cow, mem};

use dotcraft_wire::{ItemDeltaNotification, ItemId, SessionItem, Timestamp};
use rustc_hash::FxHashMap;

use super::event::RunEvent;
use crate::transcript::{Entry, SEPARATOR, Source, Streamed, is_side_message};

/// Turns the events of a run into text to append to an output, such as a terminal.
///
/// The pieces add up to [`RunResult::text`](crate::RunResult::text): messages are a blank line
/// apart, side messages are left out, and text that came without deltas is there once.
///
/// Output cannot be taken back, so a message that completes with other text than it streamed is
/// emitted again, as a paragraph of its own. After a [gap](RunEvent::Gap) the text continues as soon
/// as it is contiguous, and messages that ended in the gap come last, from
/// [`finish`](Self::finish).
///
/// ```
/// # async fn print_reply(thread: dotcraft_client::Thread) -> dotcraft_client::Result<()> {
/// let mut run = thread.run("Explain this project.").stream().await?;
/// let mut reply = dotcraft_client::ReplyText::new();
/// while let Some(event) = run.try_next().await? {
///     print!("{}", reply.push(&event));
/// }
/// println!("{}", reply.finish(run.await?.text()));
/// # Ok(()) }
/// ```
#[derive(Debug, Default)]
pub struct ReplyText {
    /// The agent's messages in the order of their first events. They reduce their deltas as in a
    /// transcript, and this type only decides what to emit of them.
    messages: Vec<Entry>,
    indices: FxHashMap<ItemId, usize>,
    /// The index of the message that is being emitted. Later ones wait for it.
    current_index: usize,
    /// The index of the running turn's first message. Each turn numbers its items anew.
    turn_start_index: usize,
    has_gap: bool,
    writer: Writer,
}

impl ReplyText {
    /// For a run of which no event has been read.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the run's next event, and returns the text to append. It is often empty.
    pub fn push(&mut self, event: &RunEvent) -> &str {
        self.writer.new_text.clear();
        match event {
            RunEvent::AgentMessageDelta(delta) => self.append_delta(delta),
            RunEvent::ItemStarted(started) => self.put_item(&started.item, Source::Started),
            RunEvent::ItemCompleted(completed) => self.put_item(&completed.item, Source::Completed),
            RunEvent::CurrentState(state) => {
                for item in state.active_items.iter().flatten() {
                    self.put_item(item, Source::State);
                }
            }
            RunEvent::Gap => {
                self.has_gap = true;
                for message in &mut self.messages[self.current_index..] {
                    message.mark_gap();
                }
            }
            RunEvent::Completed(_) | RunEvent::Failed(_) | RunEvent::Cancelled(_) => {
                self.indices.clear();
                self.turn_start_index = self.messages.len();
            }
            _ => {}
        }
        &self.writer.new_text
    }

    /// Takes the whole reply, and returns the part of it that is still to append. For a run that
    /// failed, the reply is [`Error::partial_text`](crate::Error::partial_text).
    pub fn finish(mut self, mut reply: &str) -> String {
        // The parts of `reply` around the messages that were emitted.
        let mut missing_parts = Vec::new();
        let emitted_messages = self.messages[..self.current_index].iter();
        for message in emitted_messages.filter(|it| it.is_complete()) {
            let ends_paragraph = |rest: &str| rest.is_empty() || rest.starts_with(SEPARATOR);
            if let text = get_reply_text(message)
                && !text.is_empty()
                && let Some((before, rest)) =
                    split_at_text(reply, text).find(|it| ends_paragraph(it.1))
            {
                missing_parts.push(before);
                reply = rest.trim_prefix(SEPARATOR);
            }
        }
        let emitted = &self.writer.emitted;
        let (before, rest) = split_at_text(reply, emitted).next().unwrap_or((reply, ""));
        missing_parts.push(before);

        self.writer.new_text.clear();
        self.writer.append(rest);
        for part in missing_parts {
            self.writer.end_message();
            self.writer.append(part);
        }
        self.writer.new_text
    }

    #[inline]
    fn append_delta(&mut self, delta: &ItemDeltaNotification) {
        let index = self.find_index(delta.item_id.as_ref()).unwrap_or_else(|| {
            let (content, id) = (Streamed::Message, delta.item_id.clone());
            let id = id.unwrap_or_else(|| content.placeholder_id());
            self.insert(Entry::placeholder(
                &"".into(),
                id,
                content,
                Timestamp::UNIX_EPOCH,
            ))
        });
        let message = &mut self.messages[index];
        let is_emitted = message.text().len() == self.writer.emitted.len();
        if message.append(Streamed::Message, delta) && index == self.current_index {
            match is_emitted && !(self.has_gap && message.is_partial()) {
                true => self.writer.append(delta.text()),
                false => self.emit_messages(),
            }
        }
    }

    fn put_item(&mut self, item: &SessionItem, source: Source) {
        if item.agent_message().is_none() {
            return;
        }
        match self.find_index(Some(&item.id)) {
            Some(index) => _ = self.messages[index].merge(Cow::Borrowed(item), source),
            None => _ = self.insert(Entry::new(item.clone(), source)),
        }
        self.emit_messages();
    }

    fn insert(&mut self, message: Entry) -> usize {
        let index = self.messages.len();
        self.indices.insert(message.item().id.clone(), index);
        self.messages.push(message);
        index
    }

    /// Deltas without an `id` belong to the current message, which takes the next unknown `id`.
    #[inline]
    fn find_index(&mut self, id: Option<&ItemId>) -> Option<usize> {
        let current = self.messages.get(self.current_index);
        let current = current.filter(|_| self.current_index >= self.turn_start_index);
        let current_id = current.map(|it| &it.item().id);
        if current.is_some() && (id.is_none() || id == current_id) {
            return Some(self.current_index);
        }
        let id = id?;
        if current_id == Some(&Streamed::Message.placeholder_id()) {
            return Some(*self.indices.entry(id.clone()).or_insert(self.current_index));
        }
        self.indices.get(id).copied()
    }

    /// Emits the current message as far as it is known, and then each one that was waiting for it.
    fn emit_messages(&mut self) {
        while let Some((message, later)) = self.messages[self.current_index..].split_first() {
            // Without a gap, a message whose start was not announced is whole all the same.
            if !(self.has_gap && message.is_partial()) {
                self.writer.write_message(get_reply_text(message));
            }
            // If a later message has text, one that has been silent since a gap ended in the gap.
            let has_text = |it: &Entry| !it.is_partial() && !get_reply_text(it).is_empty();
            let is_open = |it: &Entry| !it.is_partial() && !it.is_complete() && !is_side(it);
            let ended_in_gap =
                message.is_interrupted() && later.iter().any(|it| has_text(it) || is_open(it));
            if !(message.is_complete() || is_side(message) || ended_in_gap) {
                return;
            }
            self.writer.end_message();
            self.current_index += 1;
        }
    }
}

fn is_side(message: &Entry) -> bool {
    message.item().agent_message().is_some_and(is_side_message)
}

fn get_reply_text(message: &Entry) -> &str {
    if is_side(message) { "" } else { message.text() }
}

/// Appends messages to the output, with a separator between them.
#[derive(Debug, Default)]
struct Writer {
    /// The text that the current call returns.
    new_text: String,
    /// The text of the current message that has been emitted.
    emitted: String,
    has_earlier_message: bool,
}

impl Writer {
    #[inline]
    fn append(&mut self, text: &str) {
        if self.has_earlier_message && self.emitted.is_empty() && !text.is_empty() {
            self.new_text.push_str(SEPARATOR);
        }
        self.new_text.push_str(text);
        self.emitted.push_str(text);
    }

    /// Emits what must follow for all of `text`, the current message, to be in the output.
    fn write_message(&mut self, text: &str) {
        if let Some(rest) = strip_emitted(text, &self.emitted) {
            let is_repaired = text.len() - rest.len() != self.emitted.len();
            self.append(rest);
            if is_repaired && !text.is_empty() {
                text.clone_into(&mut self.emitted);
            }
        } else if !self.emitted.trim_start().starts_with(text.trim()) {
            self.end_message();
            self.append(text);
        }
    }

    fn end_message(&mut self) {
        self.has_earlier_message |= !mem::take(&mut self.emitted).is_empty();
    }
}

/// Returns the part of `text` after `emitted`, if it starts with that. Whitespace that the server
/// has trimmed from the end is ignored. So is a surrogate pair that the server split between two
/// deltas, and sent as two U+FFFD.
fn strip_emitted<'a>(text: &'a str, emitted: &str) -> Option<&'a str> {
    if let Some(rest) = text.strip_prefix(emitted) {
        return Some(rest);
    }
    let (mut text, mut emitted) = (text, emitted);
    while let Some(expected) = text.chars().next().filter(|_| !emitted.is_empty()) {
        let replaced_pair = emitted.strip_prefix("\u{fffd}\u{fffd}");
        let replaced_pair = replaced_pair.filter(|_| expected.len_utf16() == 2);
        emitted = emitted.strip_prefix(expected).or(replaced_pair)?;
        text = &text[expected.len_utf8()..];
    }
    emitted.trim().is_empty().then_some(text)
}

/// Returns the parts of `reply` before and after `text`, for each paragraph that starts with it.
fn split_at_text<'a>(reply: &'a str, text: &str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let breaks = reply
        .match_indices('\n')
        .map(|(index, _)| reply.split_at(index));
    let later = breaks.filter_map(|(before, rest)| Some((before, rest.strip_prefix(SEPARATOR)?)));
    let paragraphs = [("", reply)].into_iter().chain(later);
    paragraphs.filter_map(move |(before, rest)| Some((before, strip_emitted(rest, text)?)))
}

#[cfg(test)]
mod tests;
