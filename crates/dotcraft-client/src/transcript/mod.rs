//! A conversation, reduced from events and pages of history. It has no task, lock, clock or I/O.
//!
//! Events and pages overlap, and either can be the newer. So each item and turn is merged by id,
//! and a copy with less information than the one held changes nothing.

mod anchor;
mod change_log;
mod changes;
mod copy;
mod entry;
mod order;
mod rank;
mod reconcile;
mod redactor;
mod reducer;
mod reply;
mod secret_redactor;
mod secrets;
mod serialize;
mod streamed;
#[cfg(test)]
mod tests;
mod turn;
mod usage;

pub(crate) use self::{
    anchor::Anchor,
    entry::Source,
    rank::Rank,
    reconcile::HistorySnapshot,
    redactor::Redactor,
    reply::{SEPARATOR, is_side_message, join, reply_message},
    secrets::list_secret_answers,
    streamed::Streamed,
    usage::add_usage_delta,
};
pub use self::{
    changes::Changes, entry::Entry, reducer::Transcript, secret_redactor::SecretRedactor,
    turn::TranscriptTurn,
};
