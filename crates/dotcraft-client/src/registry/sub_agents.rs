//! Follows the sub-agents of followed threads while they work. A sub-agent uses the handlers and
//! views of its ancestor, but the server sends its prompts only to connections that follow it.

use std::mem;

use dotcraft_wire::{Notification, SessionThread, ThreadId, TurnId};
use tokio::time::Instant;

use super::{
    effect::Effect,
    entry::ParentLink,
    origins::{SubAgentOrigin, ThreadOrigin},
    table::{NO_THREAD, Table},
};
use crate::{
    events::{ending_of, has_work, runtime_of},
    state::{Id, StateInput, SubAgentEvent},
};

/// Any number of broadcasts can trigger a lookup, so their concurrency is limited.
const MAX_LOOKUPS: usize = 256;

/// Records a new sub-agent, and follows a known one when it starts to work. An unknown thread is
/// looked up only when it waits for an approval.
pub(super) fn on_notification(table: &mut Table, thread: &ThreadId, notification: &Notification) {
    if let Notification::ThreadStarted(started) = notification {
        on_thread_started(table, &started.thread);
    }
    notify_ancestors(table, thread, notification);
    let Some(runtime) = runtime_of(notification).filter(|runtime| has_work(runtime)) else {
        return;
    };
    match table.get_origin(thread) {
        Some(ThreadOrigin::SubAgent(origin)) => {
            // Without a start time, only the time of this broadcast tells who requested the work.
            let lacks_start_time = runtime.active_turn_started_at.is_none();
            follow_sub_agent(table, thread, &origin, lacks_start_time);
        }
        None if runtime.waiting_on_approval()
            && !table.threads.contains_key(thread)
            && table.threads.values().any(|it| it.state.needs_events()) =>
        {
            start_lookup(table, thread, None);
        }
        _ => {}
    }
}

/// Tells the runs of a sub-agent's parent and root what may change their jobs.
fn notify_ancestors(table: &mut Table, thread: &ThreadId, notification: &Notification) {
    let is_relevant = matches!(
        notification,
        Notification::ThreadStarted(_) | Notification::ItemUsageDelta(_)
    ) || runtime_of(notification).is_some()
        || ending_of(notification).is_some();
    let Some(ThreadOrigin::SubAgent(origin)) =
        is_relevant.then(|| table.get_origin(thread)).flatten()
    else {
        return;
    };
    let root = Some(&origin.root).filter(|it| **it != origin.parent);
    for ancestor in [&origin.parent].into_iter().chain(root) {
        if table
            .threads
            .get(ancestor)
            .is_some_and(|it| it.state.has_runs())
        {
            let event = match notification {
                Notification::ItemUsageDelta(delta) => {
                    SubAgentEvent::Usage(thread.clone(), delta.clone())
                }
                _ => SubAgentEvent::Changed,
            };
            table.queue_input(ancestor, StateInput::SubAgent(event));
        }
    }
}

/// The last activity of the sub-agents of `thread`, or of the handlers of requests that name no
/// thread. `None` if `thread` has no run that could stall.
pub(super) fn get_last_related_activity(table: &Table, thread: &ThreadId) -> Option<Instant> {
    let entry = table.threads.get(thread).filter(|it| it.state.has_runs())?;
    let related = entry
        .sub_agents
        .iter()
        .map(ThreadId::as_str)
        .chain([NO_THREAD]);
    let activities =
        related.filter_map(|id| table.threads.get(id)?.state.get_last_activity(table.now));
    activities.chain(entry.sub_agent_activity).max()
}

fn on_thread_started(table: &mut Table, header: &SessionThread) {
    let ThreadOrigin::SubAgent(origin) = ThreadOrigin::from_header(header) else {
        return;
    };
    let Some(parent) = find_parent(table, &origin) else {
        return;
    };
    let own_turn = table.threads[parent].state.get_running_own_turn();
    let is_spawned_by_us = own_turn.is_some_and(|it| Some(&it.id) == origin.parent_turn.as_ref())
        && *parent == origin.parent;
    on_header(table, header);
    if is_spawned_by_us {
        table.origins.add_own_task(&header.id);
    }
}

/// Records the origin of a thread, and follows it if it is a sub-agent at work.
pub(super) fn on_header(table: &mut Table, header: &SessionThread) {
    let origin = ThreadOrigin::from_header(header);
    table.origins.insert(header.id.clone(), origin.clone());
    if let ThreadOrigin::SubAgent(origin) = origin
        && has_work(&header.runtime)
    {
        follow_sub_agent(table, &header.id, &origin, false);
    }
}

/// Reads the header of `thread`, and then offers `request` again. Returns false if it cannot.
pub(super) fn start_lookup(
    table: &mut Table,
    thread: &ThreadId,
    request: Option<(ThreadId, Id)>,
) -> bool {
    let is_allowed = table.lookup_count < MAX_LOOKUPS;
    let Some(connection) = table.connection.clone().filter(|_| is_allowed) else {
        return false;
    };
    table.lookup_count += 1;
    table.effects.push(Effect::LookUp {
        connection,
        thread: thread.clone(),
        request,
    });
    true
}

/// Returns the parent of a sub-agent if that is retained, or else its root if that is.
fn find_parent<'a>(table: &Table, origin: &'a SubAgentOrigin) -> Option<&'a ThreadId> {
    [&origin.parent, &origin.root].into_iter().find(|id| {
        let entry = table.threads.get(*id);
        entry.is_some_and(|it| it.state.is_retained() || it.parent_link.is_some())
    })
}

/// If `is_new_task`, the work is attributed to the turn that is running in the parent.
fn follow_sub_agent(
    table: &mut Table,
    child: &ThreadId,
    origin: &SubAgentOrigin,
    is_new_task: bool,
) {
    let Some(parent) = find_parent(table, origin) else {
        return;
    };
    let parent_entry = &table.threads[parent];
    let ancestor = parent_entry.ancestor().unwrap_or(parent).clone();
    let is_own_task = is_new_task && parent_entry.state.get_running_own_turn().is_some();
    let is_followed = table
        .threads
        .get(child)
        .is_some_and(|it| it.parent_link.is_some());
    let Some(ancestor_entry) = table.threads.get_mut(&ancestor) else {
        return;
    };
    if is_followed || ancestor == *child || !ancestor_entry.state.needs_events() {
        return;
    }
    ancestor_entry.sub_agents.insert(child.clone());
    let has_views = !ancestor_entry.views.is_empty();
    if is_own_task {
        table.origins.add_own_task(child);
    }
    let handle = table.ids.allocate_id();
    table.get_or_insert(child).parent_link = Some(Box::new(ParentLink {
        ancestor,
        handle,
        parent: parent.clone(),
        spawning_turn: origin
            .parent_turn
            .clone()
            .filter(|_| *parent == origin.parent),
    }));
    table.queue_input(child, StateInput::AddHandle(handle));
    if has_views {
        table.queue_input(child, StateInput::Watched(true));
    }
}

pub(super) fn release_sub_agent(table: &mut Table, child: &ThreadId) {
    let now = table.now;
    let entry = table.get_or_insert(child);
    let Some(link) = entry.parent_link.take() else {
        return;
    };
    let has_views = !entry.views.is_empty();
    let last_activity = entry.state.get_last_activity(now);
    if let Some(ancestor) = table.threads.get_mut(&link.ancestor) {
        ancestor.sub_agents.remove(child);
        ancestor.sub_agent_activity = ancestor.sub_agent_activity.max(last_activity);
    }
    table.origins.take_own_task(child);
    table.queue_input(child, StateInput::DropHandle(link.handle));
    table.queue_input(child, StateInput::Watched(has_views));
}

/// Propagates a change of the state of `thread` to the sub-agents that depend on it.
pub(super) fn on_state_changed(table: &mut Table, thread: &ThreadId) {
    sync_with_parent(table, thread);
    let Some(entry) = table.threads.get_mut(thread) else {
        return;
    };
    if entry.sub_agents.is_empty() && entry.parent_link.is_none() {
        entry.last_summary = None;
        return;
    }
    let summary = Some((
        entry.state.needs_events(),
        entry.state.get_running_own_turn(),
    ));
    if mem::replace(&mut entry.last_summary, summary) == entry.last_summary {
        return;
    }
    let ancestor = entry.ancestor().unwrap_or(thread).clone();
    let sub_agents = table.threads.get(&ancestor).map(|it| it.sub_agents.clone());
    for child in sub_agents.into_iter().flatten() {
        sync_with_parent(table, &child);
    }
}

/// A sub-agent is followed while it works and its ancestor is followed.
fn sync_with_parent(table: &mut Table, child: &ThreadId) {
    let Some(entry) = table.threads.get(child) else {
        return;
    };
    let (state, Some(link)) = (&entry.state, &entry.parent_link) else {
        return;
    };
    let ancestor = table.threads.get(&link.ancestor);
    let needs_events = ancestor.is_some_and(|it| it.state.needs_events());
    let (handle, is_listening) = (link.handle, state.is_listening(link.handle));
    if state.requests().is_empty() && (!needs_events || (is_listening && state.is_inactive())) {
        release_sub_agent(table, child);
    } else if needs_events && !is_listening {
        table.queue_input(child, StateInput::Listen(handle));
    } else if !needs_events && is_listening {
        table.queue_input(child, StateInput::Unlisten(handle));
    } else if let Some(turn) = state.get_current_turn().cloned()
        && !state.requests().is_own_turn(&turn)
    {
        claim_turn(table, child, &turn);
    }
}

/// Returns whether a turn of ours has requested `turn` of the sub-agent `child`. If so, that turn
/// is ours too.
pub(super) fn claim_turn(table: &mut Table, child: &ThreadId, turn: &TurnId) -> bool {
    let is_delegated = table.origins.take_own_task(child) || is_delegated(table, child, turn);
    if is_delegated {
        table.queue_input(child, StateInput::Delegated(turn.clone()));
    }
    is_delegated
}

/// Returns whether the parent's running turn is ours, and `turn` of `child` has begun during it.
fn is_delegated(table: &Table, child: &ThreadId, turn: &TurnId) -> bool {
    let Some(entry) = table.threads.get(child) else {
        return false;
    };
    let Some(link) = &entry.parent_link else {
        return false;
    };
    let parent = table.threads.get(&link.parent);
    let Some(own_turn) = parent.and_then(|it| it.state.get_running_own_turn()) else {
        return false;
    };
    match (own_turn.started_at, entry.state.get_turn_start(turn)) {
        (Some(parent_start), Some(child_start)) => parent_start <= child_start,
        _ => link.spawning_turn.as_ref() == Some(&own_turn.id),
    }
}
