//! A view's copy of the prompts that the registry holds for it.

use std::{
    collections::BTreeMap,
    ops::Bound,
    pin::Pin,
    task::{Context, Poll},
};

use futures_util::{FutureExt, Stream, StreamExt, stream, stream::FuturesUnordered};
use tokio::sync::watch;

use super::activity::Activity;
use crate::{
    callbacks::{Prompt, RequestKind},
    thread::Thread,
};

pub(super) struct Prompts {
    thread: Thread,
    /// Keyed by a number that increases with each prompt.
    source: watch::Receiver<BTreeMap<u64, Prompt>>,
    source_changes: Pin<Box<dyn Stream<Item = ()> + Send + Sync>>,
    pub(super) open: BTreeMap<u64, Prompt>,
    /// Each yields its prompt's key once that has closed, so that `source` is never searched.
    closures: FuturesUnordered<Pin<Box<dyn Future<Output = u64> + Send + Sync>>>,
    last_key: Option<u64>,
    /// The kind of a prompt that a sub-agent waits on, even if a handler has taken it.
    sub_agent_prompt: Option<RequestKind>,
}

pub(super) enum PromptChange {
    Opened(u64),
    Closed(u64),
}

impl Prompts {
    pub(super) fn watch(thread: &Thread) -> Self {
        let mut source = thread.watch_prompts();
        source.mark_changed();
        let source_changes = stream::unfold(source.clone(), |mut source| async {
            source.changed().await.ok().map(|()| ((), source))
        });
        Self {
            thread: thread.clone(),
            source,
            source_changes: Box::pin(source_changes.fuse()),
            open: BTreeMap::new(),
            closures: FuturesUnordered::new(),
            last_key: None,
            sub_agent_prompt: None,
        }
    }

    /// Updates `open`, and returns how it has changed. Wakes the task of `cx` on the next change.
    pub(super) fn take_changes(&mut self, cx: &mut Context<'_>) -> Vec<PromptChange> {
        let mut changes = Vec::new();
        while let Poll::Ready(Some(())) = self.source_changes.poll_next_unpin(cx) {}
        // Not the stream's result, which is pending whenever the task is out of budget.
        if self.source.has_changed().unwrap_or(false) {
            self.copy_new_prompts(&mut changes);
            let registry = self.thread.client().registry();
            self.sub_agent_prompt = registry.find_sub_agent_prompt(self.thread.id());
        }
        while let Poll::Ready(Some(key)) = self.closures.poll_next_unpin(cx) {
            self.open.remove(&key);
            changes.push(PromptChange::Closed(key));
        }
        changes
    }

    fn copy_new_prompts(&mut self, changes: &mut Vec<PromptChange>) {
        let start = self.last_key.map_or(Bound::Unbounded, Bound::Excluded);
        let source = self.source.borrow_and_update();
        for (&key, prompt) in source.range((start, Bound::Unbounded)) {
            let closure = prompt.cancellation().clone().cancelled_owned();
            self.closures.push(Box::pin(closure.map(move |()| key)));
            self.open.insert(key, prompt.clone());
            self.last_key = Some(key);
            changes.push(PromptChange::Opened(key));
        }
    }

    /// What the oldest open prompt, or else a sub-agent's, makes the thread wait for.
    pub(super) fn get_activity(&self) -> Option<Activity> {
        let is_approval = match self.open.values().find(|it| it.blocks_turn()) {
            Some(prompt) => matches!(prompt, Prompt::Approval(_)),
            None => self.sub_agent_prompt? == RequestKind::Approval,
        };
        Some(match is_approval {
            true => Activity::WaitingForApproval,
            false => Activity::WaitingForAnswer,
        })
    }
}
