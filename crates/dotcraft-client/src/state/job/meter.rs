//! The token usage of a job's turns, from events and from reads.

use dotcraft_wire::{ThreadId, TokenUsageInfo, TurnId, UsageDeltaNotification};
use rustc_hash::FxHashMap;

use crate::{transcript::add_usage_delta, usage::count_tokens};

/// The sum of the usage deltas of each turn that has had one, whether or not it is the job's.
#[derive(Default)]
pub(super) struct UsageMeter(FxHashMap<(ThreadId, TurnId), Box<TokenUsageInfo>>);

impl UsageMeter {
    pub(super) fn on_delta(
        &mut self,
        thread: &ThreadId,
        turn: &TurnId,
        delta: &UsageDeltaNotification,
    ) {
        let usage = self.0.entry((thread.clone(), turn.clone())).or_default();
        add_usage_delta(usage, delta);
    }

    /// The usage of a turn for which the server has `reported` one. Both that and the deltas are
    /// lower bounds: a read can be older than the deltas, and deltas can be missed.
    pub(super) fn get_usage<'a>(
        &'a self,
        thread: &ThreadId,
        turn: &TurnId,
        reported: Option<&'a TokenUsageInfo>,
    ) -> Option<&'a TokenUsageInfo> {
        let streamed = self.0.get(&(thread.clone(), turn.clone())).map(|it| &**it);
        // Of two equal counts, this takes the reported one, which has the cost.
        let usages = streamed.into_iter().chain(reported);
        usages.max_by_key(|it| count_tokens(it))
    }
}
