//! Views: a thread, or the list of threads, kept current.

mod following;
mod history;
mod large_pages;
mod list;
mod outages;
mod prompts;
mod shared;
mod siblings;
mod state;
mod window;

use std::time::Duration;

use dotcraft_client::{Backoff, Client, Entry, RunHandle, Thread, ThreadView};
use dotcraft_testkit::{Gate, ThreadSeed, Turn};
use dotcraft_wire::{ItemKind, SessionItem, ThreadRollbackParams, methods::ThreadRollback};

use crate::world::{World, builder, is_real_server};

impl World {
    /// A client that comes back after an outage.
    async fn viewer(&self) -> Client {
        let backoff = Backoff::new(Duration::from_millis(10), Duration::from_millis(50));
        self.connect(builder().reconnect(backoff)).await
    }

    /// A thread with this many turns of two items, on a client of its own.
    async fn thread_with(&self, turns: usize) -> Thread {
        let add = |seed: ThreadSeed, n| seed.turn(format!("Q{n}"), format!("A{n}"));
        let id = self
            .fake
            .seed((0..turns).fold(ThreadSeed::new("ann"), add))
            .await;
        self.viewer().await.threads().resume(id).await.unwrap()
    }

    /// A view of the thread from another client.
    async fn view_of(&self, thread: &Thread) -> ThreadView {
        let thread = self.viewer().await.threads().get(thread.id()).await;
        thread.unwrap().view().await.unwrap()
    }

    /// Starts a turn that has said "First." and "One ". It adds "two " and "three." at the gates.
    async fn count(&self, thread: &Thread) -> (RunHandle, [Gate; 2]) {
        let [two, three] = [Gate::new(), Gate::new()];
        let turn = Turn::new().say("First.").stream("One ").wait(&two);
        self.fake
            .script(turn.stream("two ").wait(&three).stream("three."));
        let run = thread.run("Count.").start().await.unwrap();
        two.reached().await;
        (run, [two, three])
    }

    /// Waits until the view is whole from its oldest item on, and as the server has it.
    async fn converge(&self, view: &mut ThreadView) {
        until(view, |view| {
            let turns = self.fake.turns(view.thread().id());
            let stored = turns.iter().flat_map(|it| it.items.iter().flatten());
            // The history of a real server has no item that is in progress.
            let is_stored = |it: &&SessionItem| !is_real_server() || it.completed_at.is_some();
            let stored: Vec<_> = stored
                .filter(|it| it.kind != ItemKind::ToolExecution)
                .filter(is_stored)
                .collect();
            let shown: Vec<_> = view.transcript().items().filter(is_stored).collect();
            let ours = view.transcript().turns().rev().map(|it| it.header());
            view.is_connected()
                && shown.len() <= stored.len()
                && (shown.iter().rev().zip(stored.iter().rev())).all(|(a, b)| is_same_item(a, b))
                && (shown.len() == stored.len() || view.has_older() && !shown.is_empty())
                && ours
                    .zip(turns.iter().rev())
                    .all(|(a, b)| (&a.id, &a.status) == (&b.id, &b.status))
        })
        .await;
    }
}

/// History and older releases leave out fields of a user message, so only its text is compared.
fn is_same_item(shown: &SessionItem, stored: &SessionItem) -> bool {
    match (shown.user_message(), stored.user_message()) {
        (Some(a), Some(b)) => {
            (&shown.turn_id, &shown.id, &a.text) == (&stored.turn_id, &stored.id, &b.text)
        }
        _ => shown == stored,
    }
}

async fn until(view: &mut ThreadView, is_done: impl Fn(&ThreadView) -> bool) {
    while !is_done(view) {
        view.changed().await.unwrap();
    }
}

/// The text of each item, after `~` if it is partial.
fn texts(view: &ThreadView) -> Vec<String> {
    let text = |it: &Entry| [if it.is_partial() { "~" } else { "" }, it.text()].concat();
    // A scripted model separates consecutive messages with this reasoning.
    let is_separator =
        |it: &&Entry| it.item().kind == ItemKind::ReasoningContent && it.text() == "…";
    view.transcript()
        .entries()
        .filter(|it| !is_separator(it))
        .map(text)
        .collect()
}

async fn until_last_is(view: &mut ThreadView, text: &str) {
    until(view, |view| texts(view).last().is_some_and(|it| it == text)).await;
}

pub(crate) async fn roll_back(thread: &Thread, turns: i64) {
    let params = ThreadRollbackParams::new(thread.id(), turns);
    let call = thread.client().call::<ThreadRollback>(params);
    call.await.unwrap();
}

/// Whether the server can give a late listener the start of a message.
fn has_state(view: &ThreadView) -> bool {
    view.thread().client().generation() == dotcraft_client::release::Generation::Attach
}
