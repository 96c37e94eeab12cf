//! What the parts of a running scenario share.

use std::{sync::Arc, time::Duration};

use dotcraft_client::{
    CancellationToken,
    wire::{SessionTurn, ThreadId},
};
use dotcraft_testkit::{FakeServer, ThreadSeed};
use parking_lot::Mutex;
use tokio::time::{Instant, Sleep, sleep};

use super::{
    Runtime,
    journal::{Entry, Event},
    link::LinkFaults,
    plan::Plan,
    store::Stored,
};

/// How many times faster than planned a scenario runs on the real clock.
const TIME_SCALE: u32 = 200;

pub(super) struct Fixture {
    pub plan: Plan,
    pub runtime: Runtime,
    pub fake: FakeServer,
    pub threads: Vec<ThreadId>,
    /// By client.
    pub link_faults: Vec<Mutex<LinkFaults>>,
    pub journal: Mutex<Vec<Entry>>,
    /// The turns that were running at a restart, as they were just before it. The agent holds the
    /// lock while it streams, so that no text falls between the copy and the restart.
    pub crashed_turns: Mutex<Vec<(usize, SessionTurn)>>,
    /// Each tool holds a clone, so the count says whether any is still alive.
    pub tools: Arc<()>,
    /// The faults are over.
    pub faults_ended: CancellationToken,
    /// Every turn ends now.
    pub turns_ending: CancellationToken,
    /// The applications stop watching.
    pub stop_watching: CancellationToken,
    began: Instant,
}

impl Fixture {
    pub(super) fn new(plan: Plan, runtime: Runtime) -> Self {
        let fake = FakeServer::new(plan.release);
        // An approval that expired would hide one that the client has left unanswered.
        fake.disable_timeouts();
        let seed = |_| fake.seed(ThreadSeed::new("me").turn("Hello.", "Hi."));
        Self {
            threads: (0..plan.threads).map(seed).collect(),
            link_faults: plan.clients.iter().map(|_| Mutex::default()).collect(),
            plan,
            runtime,
            fake,
            journal: Mutex::default(),
            crashed_turns: Mutex::default(),
            tools: Arc::default(),
            faults_ended: CancellationToken::new(),
            turns_ending: CancellationToken::new(),
            stop_watching: CancellationToken::new(),
            began: Instant::now(),
        }
    }

    pub(super) fn log(&self, event: Event) {
        let mut journal = self.journal.lock();
        let (index, at) = (journal.len(), self.began.elapsed());
        journal.push(Entry { index, at, event });
    }

    pub(super) fn stored(&self, thread: usize) -> Stored {
        Stored::read(&self.fake, &self.threads[thread])
    }

    /// Like [`stored`](Self::stored), plus the unfinished items that restarts have discarded.
    pub(super) fn read_with_lost_items(&self, thread: usize) -> Stored {
        let crashed_turns = self.crashed_turns.lock();
        let mut stored = self.stored(thread);
        for (_, crashed) in crashed_turns.iter().filter(|(on, _)| *on == thread) {
            let Some(turn) = stored.turns.iter_mut().find(|it| it.id == crashed.id) else {
                continue;
            };
            let mut items = crashed.items.clone().unwrap_or_default();
            let mut added = turn.items.take().unwrap_or_default();
            added.retain(|item| items.iter().all(|it| it.id != item.id));
            items.append(&mut added);
            turn.items = Some(items);
        }
        stored
    }

    pub(super) fn restart_server(&self) {
        let mut crashed_turns = self.crashed_turns.lock();
        for thread in 0..self.threads.len() {
            let running = self.stored(thread).turns.pop();
            let running = running.filter(|turn| !turn.status.is_terminal());
            crashed_turns.extend(running.map(|turn| (thread, turn)));
        }
        self.fake.restart();
    }

    /// The sub-agents of a thread at any depth, ordered by id.
    pub(super) fn list_sub_agents(&self, thread: usize) -> Vec<Stored> {
        let mut headers = self.fake.threads();
        headers.retain(|header| {
            let source = header.source.sub_agent.as_ref();
            source.is_some_and(|source| source.root_thread_id == self.threads[thread])
        });
        headers.sort_by(|a, b| a.id.cmp(&b.id));
        headers
            .iter()
            .map(|it| Stored::read(&self.fake, &it.id))
            .collect()
    }

    /// How long a planned wait takes on this runtime.
    pub(super) fn scaled(&self, planned: Duration) -> Duration {
        match self.runtime {
            Runtime::Paused => planned,
            Runtime::Threaded => planned / TIME_SCALE,
        }
    }

    pub(super) fn sleep(&self, planned: Duration) -> Sleep {
        sleep(self.scaled(planned))
    }
}
