//! What the server keeps when its process dies and is started again.

use dotcraft_wire::ItemPayload;

use crate::{
    Release,
    state::{Ending, ServerState, Thread, TurnKey},
};

impl ServerState {
    pub(crate) fn restart(&mut self, release: Release) {
        // The clients go first, so that cancelling the turns below sends no event.
        self.clients.clear();

        let running: Vec<_> = self.threads.values().filter_map(Thread::run).collect();
        self.terminals.clear();
        // A task that a shutdown ends sends no notice.
        for active in self
            .threads
            .values_mut()
            .filter_map(|thread| thread.active.as_mut())
        {
            active.work.is_awaited = true;
        }
        for run in &running {
            self.store_call_arguments(run);
        }
        // Ending a turn releases what waits for it, but a dead server stores nothing of that.
        let saved: Vec<_> = running
            .iter()
            .filter_map(|run| {
                let thread = self.threads.get(&run.thread)?;
                let read_state = (thread.first_unread_turn.clone(), thread.read_revision);
                Some((
                    &run.thread,
                    thread.turns.last()?.recover_after_crash(),
                    read_state,
                ))
            })
            .collect();
        for run in &running {
            self.end_turn(run, Ending::Cancelled("interrupted"));
        }
        for (id, turn, read_state) in saved {
            if let Some(thread) = self.threads.get_mut(id) {
                thread.turns.pop();
                thread.turns.push(turn);
                (thread.first_unread_turn, thread.read_revision) = read_state;
            }
        }
        self.channels.clear();
        self.deleted_threads.clear();
        self.listing = None;
        self.announced_version.take_if(|_| release != self.release);
        self.release = release;
        self.restart_mcp();
        self.threads.retain(|_, thread| !thread.header.ephemeral);
        for thread in self.threads.values_mut() {
            thread.tools.release_binding(release.rules());
            thread.reload(release);
            thread.is_loaded = false;
        }
    }

    /// The stored item of a call that is running has the arguments that its events streamed.
    fn store_call_arguments(&mut self, run: &TurnKey) {
        let Some((turn, active)) = self.running_mut(run) else {
            return;
        };
        for call in &active.work.open_calls {
            if let Some(ItemPayload::ToolCall(payload)) = &mut turn.items[call.call_index].payload {
                payload.arguments = Some(call.arguments.clone());
            }
        }
    }
}
