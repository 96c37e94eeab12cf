//! Workflows and the tasks of plugins, whose execution the fake does not model.

use dotcraft_wire::ThreadId;

use super::FakeServer;

impl FakeServer {
    /// Tells `thread` that a task has completed, as the server does from 0.9.9: a running turn reads
    /// the notice as guidance, and an idle thread starts a turn for it, which plays the next script.
    ///
    /// `kind` is the notice's `triggerKind`: `workflow`, or `task:` and a plugin's name for its
    /// tasks. To make the task exist, [stub](Self::stub_raw) `workflow/run/list` or
    /// `backgroundTask/list`.
    pub fn complete_task(&self, thread: &ThreadId, kind: &'static str, task_id: &str) {
        self.shared
            .update(|server_state| server_state.complete_task(thread, kind, task_id));
    }
}
