//! One reader's copy of a shared view, which can be borrowed without a lock.
//!
//! The copy has its own index, but shares each item with the shared view. Only the text of an item
//! that is still streaming is held twice, and is extended by appending.

use std::{collections::BTreeMap, mem};

use dotcraft_wire::SessionThread;

use super::{
    driver::State,
    thread::SharedView,
    thread_source::{Status, ThreadSource},
};
use crate::{
    callbacks::Prompt,
    error::Result,
    transcript::{Changes, Transcript},
};

pub(in crate::view) struct Mirror {
    pub(in crate::view) header: SessionThread,
    pub(in crate::view) transcript: Transcript,
    pub(in crate::view) prompts: BTreeMap<u64, Prompt>,
    pub(in crate::view) status: Status,
    /// Whether a method has returned the error that closed the view.
    pub(in crate::view) is_closed: bool,
    /// The sequence number of the state that the fields above hold.
    sequence: u64,
    reported: Reported,
}

/// The state that `wait_for_changes` last reported. `load_older` moves the copy ahead of it.
struct Reported {
    sequence: u64,
    is_connected: bool,
    error_count: u64,
}

impl Mirror {
    pub(in crate::view) fn new(view: &SharedView) -> Self {
        view.driver().read(|state| Self {
            header: state.source.replica.header.clone(),
            transcript: state.source.replica.transcript.clone(),
            prompts: state.source.prompts.open.clone(),
            status: state.source.status,
            is_closed: false,
            sequence: state.id.sequence,
            reported: Reported {
                sequence: state.id.sequence,
                is_connected: state.source.status.is_connected,
                error_count: state.error_count(),
            },
        })
    }

    pub(in crate::view) async fn wait_for_changes(&mut self, view: &SharedView) -> Result<Changes> {
        view.driver().advance();
        view.driver()
            .wait_for(|state| self.take_changes(state))
            .await
    }

    pub(in crate::view) async fn load_older(&mut self, view: &SharedView) -> Result<bool> {
        let result = view.load_older().await;
        let update = |state: &State<ThreadSource>| {
            self.is_closed |= result.is_err() && state.is_closed();
            is_presentable(state).then(|| _ = self.update(state))
        };
        view.driver().wait_for(update).await;
        result
    }

    /// Updates the copy, and returns any changes that have not been reported, or else any new error.
    fn take_changes(&mut self, state: &State<ThreadSource>) -> Option<Result<Changes>> {
        if self.reported.sequence != state.id.sequence && is_presentable(state) {
            let is_ahead = self.sequence != self.reported.sequence;
            let mut changes = self.update(state);
            let reported = &mut self.reported;
            if is_ahead {
                changes = state.source.journal.get_changes(reported.sequence);
            }
            reported.sequence = self.sequence;
            let is_connected = self.status.is_connected;
            changes.connection =
                mem::replace(&mut reported.is_connected, is_connected) != is_connected;
            if changes != Changes::default() {
                return Some(Ok(changes));
            }
        }
        if let Some(cause) = &state.close_cause {
            self.is_closed = true;
            return Some(Err(cause.clone()));
        }
        let (error_count, error) = state.last_error.as_ref()?;
        let is_new = mem::replace(&mut self.reported.error_count, *error_count) != *error_count;
        is_new.then(|| Err(error.clone()))
    }

    /// Makes the copy equal to `state`, and returns how it has changed.
    fn update(&mut self, state: &State<ThreadSource>) -> Changes {
        let ThreadSource {
            replica,
            prompts,
            journal,
            status,
            ..
        } = &state.source;
        let sequence = mem::replace(&mut self.sequence, state.id.sequence);
        let changes = journal.get_changes(sequence);
        self.status = *status;
        if changes.header {
            self.header.clone_from(&replica.header);
        }
        if sequence < journal.sequences.removal {
            self.transcript = replica.transcript.clone();
        } else {
            let get_known_len = |key: &_| journal.get_known_len(key, sequence);
            self.transcript
                .copy_changes(&replica.transcript, &changes, get_known_len);
        }
        if sequence < journal.prompts.min_sequence() {
            self.prompts.clone_from(&prompts.open);
        } else if changes.prompts {
            let (opened_keys, closed_keys) = journal.prompts.get_changes(Some(sequence));
            for key in closed_keys {
                self.prompts.remove(key);
            }
            let opened = opened_keys
                .into_iter()
                .filter_map(|key| prompts.open.get_key_value(key));
            self.prompts
                .extend(opened.map(|(key, prompt)| (*key, prompt.clone())));
        }
        changes
    }
}

/// False while a new turn may be next to turns that were rolled back before it.
fn is_presentable(state: &State<ThreadSource>) -> bool {
    state.close_cause.is_some() || !state.source.replica.is_verifying_turns()
}
