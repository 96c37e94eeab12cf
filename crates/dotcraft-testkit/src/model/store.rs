//! Threads and turns as they are stored.

use std::collections::{BTreeMap, HashSet};

use dotcraft_wire::*;

use super::config;
use crate::{
    Release, ThreadSeed,
    rejection::{Outcome, Rejection, non_blank},
    state::{Active, ServerState, StoredTurn, Thread, ThreadTools, TurnKey},
};

impl Thread {
    pub(super) fn run(&self) -> Option<TurnKey> {
        self.active.as_ref().map(|active| active.run.clone())
    }

    pub(super) fn config(&self) -> ThreadConfiguration {
        self.header.configuration.clone().unwrap_or_default()
    }

    pub(super) fn turn_index(&self, id: &TurnId) -> Option<usize> {
        let number = id.as_str().strip_prefix("turn_")?.parse().ok()?;
        let index = self
            .turns
            .binary_search_by_key(&number, |turn| turn.number)
            .ok()?;
        (self.turns[index].header.id == *id).then_some(index)
    }

    pub(super) fn push_turn(&mut self, status: TurnStatus) -> &mut StoredTurn {
        self.last_turn_number += 1;
        let id = format!("turn_{:03}", self.last_turn_number);
        let header = SessionTurn::builder()
            .id(id)
            .started_at(Timestamp::now())
            .status(status)
            .thread_id(&self.header.id)
            .build();
        self.turns.push_mut(StoredTurn {
            number: self.last_turn_number,
            header,
            items: Vec::new(),
        })
    }

    /// Refuses a thread that takes no input.
    pub(super) fn check_active(&self) -> Outcome {
        match &self.header.status {
            ThreadStatus::Active => Ok(()),
            status => Err(Rejection::thread_not_active(format!(
                "The thread is {status}."
            ))),
        }
    }

    pub(super) fn check_idle(&self) -> Outcome {
        match (&self.active, self.compacting) {
            (None, false) => Ok(()),
            (Some(_), _) => Err(Rejection::turn_in_progress(
                "A turn is running on this thread.",
            )),
            (None, true) => Err(Rejection::turn_in_progress(
                "The thread is being compacted.",
            )),
        }
    }

    pub(super) fn is_queue_paused(&self, release: Release) -> bool {
        let latest = self.turns.last().map(|turn| &turn.header.status);
        release.rules().cancellation_pauses_queue && latest == Some(&TurnStatus::Cancelled)
    }

    pub(super) fn runtime(&self, release: Release) -> ThreadRuntimeState {
        let turn = self
            .active
            .as_ref()
            .and(self.turns.last())
            .map(|turn| &turn.header);
        let status = turn.map(|turn| &turn.status);
        let mut runtime = ThreadRuntimeState::default()
            .with_running(turn.is_some())
            .with_busy(turn.is_some() || self.compacting)
            .with_waiting_on_approval(status == Some(&TurnStatus::WaitingApproval))
            .with_waiting_on_input(status == Some(&TurnStatus::WaitingInput))
            .with_waiting_on_plan_confirmation(false)
            .with_queue_paused(self.is_queue_paused(release));
        runtime.maintenance_kind = self.compacting.then(|| "compacting".into());
        runtime.active_turn_id = turn.map(|turn| turn.id.clone());
        runtime.active_turn_started_at = turn.map(|turn| turn.started_at);
        runtime.has_background_work = release
            .rules()
            .reports_background_work
            .then_some(self.has_background_work);
        release.fit_runtime(&mut runtime);
        runtime
    }

    /// Loads the thread after a restart, which dates the end of a turn that the restart cancelled.
    /// Returns false if it was loaded already.
    pub(super) fn load(&mut self) -> bool {
        let was_loaded = std::mem::replace(&mut self.is_loaded, true);
        if let Some(turn) = self.turns.last_mut().filter(|_| !was_loaded) {
            turn.header.completed_at.get_or_insert_with(Timestamp::now);
        }
        !was_loaded
    }

    /// Reads the stored thread as `release` would.
    pub(super) fn reload(&mut self, release: Release) {
        self.compacting = false;
        self.header.runtime = self.runtime(release);
        release.fit_header(&mut self.header);
        self.configure(config::complete(release, self.config()));
        for turn in &mut self.turns {
            release.fit_turn(&mut turn.header);
            turn.items
                .iter_mut()
                .for_each(|item| release.fit_item(item));
        }
    }
}

fn create_not_found(id: &ThreadId) -> Rejection {
    Rejection::thread_not_found(format!("There is no thread '{id}'."))
}

/// The error for a thread that cannot be loaded. The server remembers a deleted thread until it
/// restarts, and reports an internal error for it.
fn create_load_error(deleted: &HashSet<ThreadId>, id: &ThreadId) -> Rejection {
    match deleted.contains(id) {
        true => Rejection::internal(format!("Thread '{id}' is being permanently deleted.")),
        false => create_not_found(id),
    }
}

impl ServerState {
    pub(crate) fn thread(&self, id: &ThreadId) -> Outcome<&Thread> {
        self.threads
            .get(id)
            .ok_or_else(|| create_load_error(&self.deleted_threads, id))
    }

    pub(super) fn thread_mut(&mut self, id: &ThreadId) -> Outcome<&mut Thread> {
        self.threads
            .get_mut(id)
            .ok_or_else(|| create_load_error(&self.deleted_threads, id))
    }

    /// For the methods that read storage without loading the thread: a deleted one is not found.
    pub(super) fn read_stored_thread(&self, id: &ThreadId) -> Outcome<&Thread> {
        self.threads.get(id).ok_or_else(|| create_not_found(id))
    }

    /// The thread of `run`, for as long as that turn runs.
    pub(crate) fn running(&self, run: &TurnKey) -> Option<(&Thread, &Active)> {
        let thread = self.threads.get(&run.thread)?;
        Some((
            thread,
            thread.active.as_ref().filter(|active| active.run == *run)?,
        ))
    }

    pub(super) fn running_mut(&mut self, run: &TurnKey) -> Option<(&mut StoredTurn, &mut Active)> {
        let thread = self.threads.get_mut(&run.thread)?;
        Some((
            thread.turns.last_mut()?,
            thread.active.as_mut().filter(|active| active.run == *run)?,
        ))
    }

    pub(crate) fn headers(&self) -> Vec<SessionThread> {
        let threads = self.threads.values();
        threads.map(|thread| thread.header.clone()).collect()
    }

    pub(super) fn workspace_of(&self, identity: &SessionIdentity) -> String {
        let named = non_blank(&identity.workspace_path);
        named
            .filter(|_| self.rules().honours_workspace_path)
            .unwrap_or(&self.workspace)
            .to_owned()
    }

    pub(super) fn create_thread(
        &mut self,
        identity: &SessionIdentity,
        config: ThreadConfiguration,
    ) -> &mut Thread {
        let (id, now) = (ThreadId::from(self.next_id("thread")), Timestamp::now());
        let workspace = self.workspace_of(identity);
        let config = config::capture_model_defaults(self.release, config);
        let mut header = SessionThread::builder()
            .created_at(now)
            .cwd(&workspace)
            .effective_workspace_path(&workspace)
            .ephemeral(false)
            .history_mode(HistoryMode::Server)
            .id(&id)
            .last_active_at(now)
            .metadata(BTreeMap::new())
            .origin_channel(&identity.channel_name)
            .queued_inputs(Vec::new())
            .runtime(ThreadRuntimeState::default())
            .runtime_workspace_roots(vec![workspace.clone()])
            .session_id(id.as_str())
            .source(ThreadSource::new("user"))
            .status(ThreadStatus::Active)
            .workspace_path(&workspace)
            .worktree(None)
            .build()
            .with_user_id(&identity.user_id)
            .with_configuration(config);
        header.channel_context = identity.channel_context.clone();
        header.context_usage = Some(super::usage::describe_context(None, self.rules()));
        let mut thread = Thread {
            header,
            turns: Vec::new(),
            last_turn_number: 0,
            active: None,
            activity: self.next_serial(),
            internal: false,
            compacting: false,
            is_composed: false,
            is_loaded: true,
            first_unread_turn: None,
            read_revision: 0,
            children: Vec::new(),
            has_background_work: false,
            tools: ThreadTools::default(),
            context: None,
            additional_mcp_servers: Vec::new(),
            approved_scopes: HashSet::new(),
        };
        thread.reload(self.release);
        self.listing = None;
        self.threads.entry(id).or_insert(thread)
    }

    /// Moves a thread to the top of the list.
    pub(super) fn touch(&mut self, id: &ThreadId) {
        let activity = self.next_serial();
        if let Ok(thread) = self.thread_mut(id) {
            (thread.activity, thread.header.last_active_at) = (activity, Timestamp::now());
        }
        self.listing = None;
    }

    pub(crate) fn seed(&mut self, seed: ThreadSeed) -> ThreadId {
        let release = self.release;
        let thread = self.create_thread(&seed.identity, seed.config);
        thread.header.display_name = seed.name;
        thread.header.status = seed.status;
        thread.internal = seed.internal;
        for items in seed.turns {
            let turn = thread.push_turn(TurnStatus::Completed);
            turn.header.completed_at = Some(turn.header.started_at);
            for (kind, payload) in items {
                turn.push(kind, payload);
            }
        }
        thread.reload(release);
        thread.header.id.clone()
    }
}
