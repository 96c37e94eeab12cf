//! Derives a job's turns and tasks from what the server has stored.
//!
//! One rule applies to the run's thread and, recursively, to each sub-agent: a turn belongs to the
//! job if the job has started it, or if the notice of one of the job's tasks has.
//!
//! The reads are not atomic. A thread's turns are read before its tasks, and a task counts as pending
//! until a turn is seen to have read its notice. So a race can only make the job look unfinished.

use std::sync::Arc;

use dotcraft_wire::{
    SessionThread, SessionTurn, ThreadId, Timestamp, TurnId, TurnInterruptParams, TurnStatus,
    methods::TurnInterrupt,
};
use futures_util::{FutureExt, future::BoxFuture};

use super::{
    external::{list_plugin_tasks, list_workflows, stop_task},
    ledger::{Task, TaskEnd, TaskLedger},
};
use crate::{
    Result,
    events::has_work,
    registry::history::History,
    release::Capability,
    state::{JobProgress, JobQuery, JobSnapshot, Opener, SubAgentTurns, TurnOutline},
};

type Turns = Vec<Arc<TurnOutline>>;

/// Reads the state of a job, and stops its work if `query` says so. `on_interrupted` is called for
/// each turn of a sub-agent that this has interrupted.
pub(in crate::registry) async fn sync_job(
    root: History<'_>,
    query: JobQuery,
    on_interrupted: &(dyn Fn(&ThreadId, &TurnId) + Sync),
) -> Result<JobSnapshot> {
    let mut tracer = Tracer {
        root,
        must_stop: query.must_stop,
        on_interrupted,
        previous: query.previous.unwrap_or_default(),
        snapshot: JobSnapshot::default(),
    };
    let header = root.read_header().await?;
    let mut turns: Turns = query.observed_turns.into_iter().map(Arc::new).collect();
    if query.has_gap && !header.ephemeral {
        let stored = root
            .list_turns_until(|it| it.id == query.first_turn)
            .await?;
        // The history has the newer usage, and events can have a turn that it does not list yet.
        turns.retain(|observed| {
            let is_final = observed.has_ended && observed.is_complete;
            is_final || stored.iter().all(|it| it.id != observed.turn.id)
        });
        let missing = stored
            .iter()
            .filter(|it| turns.iter().all(|known| known.turn.id != it.id));
        let missing: Turns = missing.map(|it| Arc::new(TurnOutline::new(it))).collect();
        turns.extend(missing);
        turns.sort_by_key(|it| it.turn.started_at);
    }
    if let Some(mut running) = find_unlisted_turn(&turns, &header) {
        // The events of this turn, and of any before it, are in transit. Until then it stays unknown.
        running.is_complete = !query.has_gap;
        turns.push(Arc::new(running));
    }

    let trace = tracer
        .trace_thread(&header, &turns, vec![query.first_turn])
        .await?;
    Ok(JobSnapshot {
        turns: trace.turns,
        progress: trace.progress,
        incomplete_reason: trace.incomplete_reason,
        ..tracer.snapshot
    })
}

struct Tracer<'a> {
    root: History<'a>,
    must_stop: bool,
    on_interrupted: &'a (dyn Fn(&ThreadId, &TurnId) + Sync),
    previous: Arc<JobSnapshot>,
    snapshot: JobSnapshot,
}

/// The part of a job that is on one thread, or below it.
#[derive(Default)]
struct ThreadTrace {
    turns: Turns,
    progress: JobProgress,
    incomplete_reason: Option<String>,
}

impl<'a> Tracer<'a> {
    fn history<'b>(&self, thread: &'b ThreadId) -> History<'b>
    where
        'a: 'b,
    {
        History {
            thread,
            ..self.root
        }
    }

    /// Selects from `turns` those in `requested`, which the job has started, and those they wake.
    fn trace_thread<'b>(
        &'b mut self,
        header: &'b SessionThread,
        turns: &'b [Arc<TurnOutline>],
        mut requested: Vec<TurnId>,
    ) -> BoxFuture<'b, Result<ThreadTrace>> {
        async move {
            let (mut trace, mut ledger) = (ThreadTrace::default(), TaskLedger::default());
            let mut children = None;
            for turn in turns {
                let is_requested = requested.extract_if(.., |it| *it == turn.turn.id).count() > 0;
                if !is_requested && !ledger.expects_notice() {
                    continue;
                }
                let turn = match is_requested && !turn.has_ended {
                    true => turn.clone(),
                    false => self.load_turn(turn).await?,
                };
                let is_own = is_requested || ledger.has_woken(&turn);
                if is_own {
                    let progress = self.trace_sub_agents(header, &turn, &mut children, &mut ledger);
                    trace.progress.merge(progress.await?);
                    self.trace_external_tasks(header, &turn, &mut ledger)
                        .await?;
                    trace.progress.is_working |= !turn.has_ended;
                    trace.turns.push(turn.clone());
                }
                ledger.apply_turn(&turn, is_own);
            }
            let (progress, incomplete_reason) = ledger.finish(header);
            trace.progress.merge(progress);
            trace.incomplete_reason = incomplete_reason;
            Ok(trace)
        }
        .boxed()
    }

    /// Traces the sub-agents that `turn` has given work. `children` caches those of its thread.
    async fn trace_sub_agents(
        &mut self,
        parent: &SessionThread,
        turn: &TurnOutline,
        children: &mut Option<Vec<SessionThread>>,
        ledger: &mut TaskLedger,
    ) -> Result<JobProgress> {
        let mut progress = JobProgress::default();
        let is_root = parent.id == *self.root.thread;
        let may_have_children =
            turn.calls.starts_sub_agent || turn.calls.starts_workflow || !turn.has_ended;
        if !is_root && !may_have_children {
            return Ok(progress);
        }
        if children.is_none() {
            let mut list = self.history(&parent.id).list_sub_agents(true).await?;
            list.sort_by_key(|it| it.created_at);
            *children = Some(list);
        }
        // The sub-agents of a workflow report to the workflow.
        let expects_notice = (turn.calls.starts_sub_agent || !turn.has_ended)
            && self
                .root
                .connection
                .release
                .may_have(Capability::TaskNotices);
        for child in children.iter().flatten() {
            let source = child.source.sub_agent.as_ref();
            let was_active =
                has_work(&child.runtime) || turn.turn.started_at <= child.last_active_at;
            // The second condition also ends a cycle of parents.
            if !was_active || child.created_at <= parent.created_at {
                continue;
            }
            let turns = self.list_turns(child).await?;
            let requested = self.select_requested_turns(turn, child, &turns).await?;
            if requested.is_empty() {
                continue;
            }
            let index = self.get_or_insert_sub_agent(child);
            let trace = self.trace_thread(child, &turns, requested).await?;
            self.interrupt_if_stopping(&trace.turns).await?;
            let is_of_workflow = turn.calls.starts_workflow
                && source
                    .and_then(|it| it.task_name.as_deref())
                    .is_some_and(|it| it.starts_with("workflow_"));
            if expects_notice && !is_of_workflow {
                progress.merge(trace.progress);
                let path = source.and_then(|it| it.agent_path.clone());
                ledger.add_task(create_sub_agent_task(
                    path.unwrap_or_default(),
                    &trace.turns,
                ));
            }
            self.snapshot.sub_agents[index].turns.extend(trace.turns);
        }
        Ok(progress)
    }

    async fn trace_external_tasks(
        &mut self,
        owner: &SessionThread,
        turn: &TurnOutline,
        ledger: &mut TaskLedger,
    ) -> Result<()> {
        let history = self.history(&owner.id);
        let mut tasks = Vec::new();
        if turn.calls.starts_workflow {
            tasks.extend(list_workflows(history, turn).await?);
        }
        if turn.calls.any
            && history.connection.server.capabilities.background_tasks()
            && (owner.id == *self.root.thread || owner.runtime.has_background_work())
        {
            tasks.extend(list_plugin_tasks(history, turn).await?);
        }
        for (task, stop) in tasks {
            if let Some(stop) = stop.filter(|_| self.must_stop) {
                stop_task(history, stop).await?;
                self.snapshot.has_stopped_work = true;
            }
            ledger.add_task(task);
        }
        Ok(())
    }

    async fn interrupt_if_stopping(&mut self, turns: &[Arc<TurnOutline>]) -> Result<()> {
        for outline in turns.iter().filter(|it| self.must_stop && !it.has_ended) {
            let SessionTurn { thread_id, id, .. } = &outline.turn;
            let params = TurnInterruptParams::builder()
                .thread_id(thread_id)
                .turn_id(id)
                .build();
            let History {
                connection,
                timeout_policy,
                ..
            } = self.root;
            match connection
                .call::<TurnInterrupt>(&params, timeout_policy)
                .await
            {
                Ok(_) => self.snapshot.has_stopped_work = true,
                Err(error) if error.is_turn_gone() => {}
                // A stop is repeated until it succeeds.
                Err(error) => return Err(error.with_transient(true)),
            }
            (self.on_interrupted)(thread_id, id);
        }
        Ok(())
    }

    /// Selects the turns of `child` that `turn`, a turn of its parent, has started.
    async fn select_requested_turns(
        &mut self,
        turn: &TurnOutline,
        child: &SessionThread,
        child_turns: &[Arc<TurnOutline>],
    ) -> Result<Vec<TurnId>> {
        let source = child.source.sub_agent.as_ref();
        let spawning_turn = source.and_then(|it| it.parent_turn_id.as_ref());
        let mut requested = Vec::new();
        for (index, candidate) in child_turns.iter().enumerate() {
            let is_requested = match spawning_turn.filter(|_| index == 0) {
                Some(spawning_turn) => *spawning_turn == turn.turn.id,
                None => {
                    turn.was_running_at(candidate.turn.started_at)
                        && !matches!(
                            self.load_turn(candidate).await?.opener,
                            Opener::Notice(_) | Opener::Server
                        )
                        && (turn.has_ended || self.is_still_running(&turn.turn).await?)
                }
            };
            requested.extend(is_requested.then(|| candidate.turn.id.clone()));
        }
        Ok(requested)
    }

    /// The outline of a running turn can be older than what has been read of its sub-agents.
    async fn is_still_running(&self, turn: &SessionTurn) -> Result<bool> {
        let header = self.history(&turn.thread_id).read_header().await?;
        Ok(header.runtime.active_turn_id.as_ref() == Some(&turn.id))
    }

    fn get_or_insert_sub_agent(&mut self, header: &SessionThread) -> usize {
        let sub_agents = &mut self.snapshot.sub_agents;
        sub_agents
            .iter()
            .rposition(|it| it.header.id == header.id)
            .unwrap_or_else(|| {
                sub_agents.push(SubAgentTurns {
                    header: header.clone(),
                    turns: Vec::new(),
                });
                sub_agents.len() - 1
            })
    }

    /// The turns of a sub-agent, oldest first, without those that it has inherited from its parent.
    async fn list_turns(&mut self, child: &SessionThread) -> Result<Turns> {
        let is_idle = !has_work(&child.runtime);
        let caches = [&self.snapshot.idle_threads, &self.previous.idle_threads];
        let cached = caches.into_iter().find_map(|it| it.get(&child.id));
        let turns = match cached.filter(|(at, _)| is_idle && *at == child.last_active_at) {
            Some((_, turns)) => turns.clone(),
            None => {
                let is_inherited = |turn: &SessionTurn| turn.started_at < child.created_at;
                let stored = self
                    .history(&child.id)
                    .list_turns_until(is_inherited)
                    .await?;
                let own = stored.iter().rev().filter(|it| !is_inherited(it));
                let mut turns: Turns = own
                    .map(|it| Arc::new(create_sub_agent_outline(it)))
                    .collect();
                turns.extend(find_unlisted_turn(&turns, child).map(Arc::new));
                turns
            }
        };
        if is_idle && !turns.is_empty() && turns.iter().all(|it| it.has_ended) {
            let entry = (child.last_active_at, turns.clone());
            self.snapshot.idle_threads.insert(child.id.clone(), entry);
        }
        Ok(turns)
    }

    /// Completes `outline` from the turn's items. Of a running turn, only the first is read.
    async fn load_turn(&mut self, outline: &Arc<TurnOutline>) -> Result<Arc<TurnOutline>> {
        if outline.is_complete {
            return Ok(outline.clone());
        }
        let key = (outline.turn.thread_id.clone(), outline.turn.id.clone());
        let caches = [&self.snapshot.ended_turns, &self.previous.ended_turns];
        let cached = caches.into_iter().find_map(|it| it.get(&key)).cloned();
        let loaded = match cached {
            Some(cached) => cached,
            None => Arc::new(self.read_turn(TurnOutline::clone(outline)).await?),
        };
        if loaded.has_ended {
            self.snapshot.ended_turns.insert(key, loaded.clone());
        }
        Ok(loaded)
    }

    async fn read_turn(&self, mut outline: TurnOutline) -> Result<TurnOutline> {
        let thread = outline.turn.thread_id.clone();
        let history = self.history(&thread);
        if !outline.has_ended {
            match history.read_first_item(&outline.turn.id).await {
                Ok(item) => item.iter().for_each(|it| outline.add_item(it)),
                // The history lags behind the turn, or the thread is ephemeral.
                Err(error) if !error.is_transient() => {}
                Err(error) => return Err(error),
            }
            return Ok(outline);
        }
        history.read_items(&mut outline.turn).await?;
        let items = outline.turn.items.take().unwrap_or_default();
        items.iter().for_each(|it| outline.add_item(it));
        outline.turn.items = (thread != *self.root.thread).then_some(items);
        outline.is_complete = true;
        Ok(outline)
    }
}

/// Keeps the whole header of `turn`, which becomes part of the run's result.
fn create_sub_agent_outline(turn: &SessionTurn) -> TurnOutline {
    TurnOutline {
        turn: turn.clone(),
        ..TurnOutline::new(turn)
    }
}

fn create_sub_agent_task(path: String, turns: &[Arc<TurnOutline>]) -> Task {
    let ends = turns.iter().filter_map(|turn| {
        Some(TaskEnd {
            at: turn.ended_at()?,
            was_stopped: turn.is_cancelled(),
            is_exact: true,
        })
    });
    Task {
        id: path,
        is_running: turns.iter().any(|it| !it.has_ended),
        ends: ends.collect(),
    }
}

/// The turn that `header` shows as running, if `turns` lacks it.
fn find_unlisted_turn(turns: &[Arc<TurnOutline>], header: &SessionThread) -> Option<TurnOutline> {
    let runtime = &header.runtime;
    let id = runtime.active_turn_id.as_ref();
    let turn = SessionTurn::builder()
        .id(id.filter(|id| turns.iter().all(|it| it.turn.id != **id))?)
        .started_at(runtime.active_turn_started_at.unwrap_or(Timestamp::MAX))
        .status(TurnStatus::Running)
        .thread_id(&header.id)
        .build();
    Some(TurnOutline::new(&turn))
}
