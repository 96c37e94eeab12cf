//! Keeps secret answers out of an application's own output.

use std::{borrow::Cow, mem};

use dotcraft_wire::{ItemPayload, SessionItem};
use serde_json::Value;

use super::{
    entry::Entry,
    redactor::Redactor,
    secrets::{QUESTION_TOOL, find_secret_ids, has_answers, iter_secret_answers, redact_answers},
};

/// Removes the answers to secret questions from items that are read in order, also where the agent
/// repeats one verbatim. If it has not seen a question, it removes every answer to it.
///
/// ```
/// # use dotcraft_client::{transcript::SecretRedactor, *};
/// # async fn example(thread: Thread) -> Result<()> {
/// let mut redactor = SecretRedactor::default();
/// for mut row in thread.items().ascending().all().await? {
///     redactor.redact(&mut row.item);
///     println!("{}", serde_json::json!(row.item));
/// }
/// # Ok(()) }
/// ```
#[derive(Debug, Default)]
pub struct SecretRedactor {
    /// The questions of the latest turn, and the tool calls that asked them.
    origins: Vec<SessionItem>,
    known_secrets: Redactor,
}

impl SecretRedactor {
    /// Redacts `item` in place, and remembers it if it is a question.
    pub fn redact(&mut self, item: &mut SessionItem) {
        self.origins.retain(|it| it.turn_id == item.turn_id);
        let is_origin = match &item.payload {
            Some(ItemPayload::UserInputRequest(_)) => true,
            Some(ItemPayload::ToolCall(call)) => call.tool_name == QUESTION_TOOL,
            _ => false,
        };
        if is_origin && !self.origins.iter().any(|it| it.id == item.id) {
            self.origins.push(item.clone());
        } else if has_answers(item) {
            let secret_ids = find_secret_ids(item, self.origins.iter().rev());
            self.known_secrets
                .add_answers(iter_secret_answers(item, secret_ids.as_deref()));
            *item = redact_answers(item, secret_ids.as_deref()).into_owned();
        }
        if self.has_secrets() {
            item.payload = self
                .known_secrets
                .redact_wire(item)
                .and_then(|it| it.payload);
        }
    }

    /// Takes the start of streaming text out of `pending`, and returns it redacted. An end that may
    /// become a secret stays: append the next delta to it, or finally pass it to
    /// [`redact_text`](Self::redact_text).
    ///
    /// Do not show the deltas of a tool's arguments while there [are secrets](Self::has_secrets),
    /// since JSON can escape their characters.
    ///
    /// ```
    /// # use dotcraft_client::{transcript::SecretRedactor, *};
    /// # async fn example(mut run: Run) -> Result<()> {
    /// let (mut redactor, mut reply) = (SecretRedactor::default(), ReplyText::new());
    /// let mut pending = String::new();
    /// while let Some(mut event) = run.try_next().await? {
    ///     pending += reply.push(&event);
    ///     print!("{}", redactor.take_redacted(&mut pending));
    ///     if let RunEvent::ItemStarted(it) | RunEvent::ItemCompleted(it)
    ///     | RunEvent::UserInputResolved(it) = &mut event
    ///     {
    ///         redactor.redact(&mut it.item);
    ///     }
    /// }
    /// pending += &reply.finish(run.await?.text());
    /// println!("{}", redactor.redact_text(&pending));
    /// # Ok(()) }
    /// ```
    #[inline]
    pub fn take_redacted(&self, pending: &mut String) -> String {
        if !self.has_secrets() {
            return mem::take(pending);
        }
        let stable_len = self.known_secrets.get_stable_len(pending);
        self.known_secrets
            .redact(pending.drain(..stable_len).as_str())
    }

    /// Returns `text` without the secret answers so far.
    pub fn redact_text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        match self.has_secrets() {
            true => self.known_secrets.redact(text).into(),
            false => text.into(),
        }
    }

    /// Whether any item so far had a secret answer.
    #[inline]
    pub fn has_secrets(&self) -> bool {
        !self.known_secrets.is_empty()
    }

    /// Remembers the secret answers of `entry`, and returns it without any repetition of one so far.
    /// Unfinished text ends before what may become a secret.
    pub fn redact_entry<'a>(&mut self, entry: &'a Entry) -> Cow<'a, Entry> {
        self.known_secrets.add_answers(entry.secret_answers());
        match self.known_secrets.is_empty() {
            true => Cow::Borrowed(entry),
            false => Cow::Owned(entry.to_redacted(&self.known_secrets)),
        }
    }

    /// Removes the secret answers so far from a serialized wire type, such as a plan.
    pub fn redact_json(&self, json: &mut Value) {
        self.known_secrets.redact_json(json);
    }
}
