//! Guarantee 5: every limit holds, and every wait ends.

use std::time::Duration;

use super::{CheckResult, Record, ensure, record::StepResult};
use crate::simulation::{
    journal::{Event, HandlerEvent},
    link::MAX_ENTRIES,
    message::Message,
    plan::{Action, TOOL_OWNER},
};

/// The timers' resolution, a few times over.
const TIMER_TOLERANCE: Duration = Duration::from_millis(10);

/// How long a stopped run waits for the server to confirm that it has ended.
const CONFIRMATION_TIMEOUT: Duration = Duration::from_secs(5);

/// How long a stalled run waits for its queued input to be withdrawn.
const DEQUEUE_TIMEOUT: Duration = Duration::from_secs(1);

/// How long closing waits for calls, and then for the transport.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) fn every_wait_ends(record: &Record<'_>) -> CheckResult {
    for result in record
        .results
        .iter()
        .filter(|result| result.ended.is_none())
    {
        ensure!(
            result.step.action.watches(),
            "#{} still waits: {:?}",
            result.id,
            result.input
        );
    }
    Ok(())
}

pub(super) fn no_call_is_made_in_a_loop(record: &Record<'_>) -> CheckResult {
    ensure!(
        record.journal.len() < MAX_ENTRIES,
        "the messages never stop"
    );
    Ok(())
}

pub(super) fn a_stopped_run_ends_in_time(record: &Record<'_>) -> CheckResult {
    for result in record.results.iter().filter(|_| record.is_timed()) {
        if let (Some(stopped), Some(ended)) = (result.stopped, result.ended) {
            let late = ended.at.saturating_sub(stopped.at);
            ensure!(
                late <= CONFIRMATION_TIMEOUT + TIMER_TOLERANCE,
                "#{} ended {late:?} after its stop",
                result.id
            );
        }
    }
    Ok(())
}

pub(super) fn the_idle_timeout_holds(record: &Record<'_>) -> CheckResult {
    for (result, options) in record.runs() {
        let (id, has_stalled) = (result.id, result.has_stalled());
        let Some(limit) = options.idle else {
            ensure!(!has_stalled, "#{id} has stalled without an idle timeout");
            continue;
        };
        // Time in which a view shows a prompt does not count, and the journal cannot tell when that is.
        let may_show_prompts = record.list_views_for(result).next().is_some()
            && record
                .arrivals()
                .any(|(_, it)| it.client == result.step.client && it.prompt.is_some());
        if record.is_timed() && !may_show_prompts {
            ensure!(
                !has_stalled || result.took() >= limit,
                "#{id} has stalled early"
            );
            let stops = options.interrupt_on_stall || result.stopped.is_some();
            let grace = CONFIRMATION_TIMEOUT * u32::from(stops)
                + DEQUEUE_TIMEOUT * u32::from(!result.input.started);
            let allowed = limit + grace + TIMER_TOLERANCE;
            let silence = get_longest_silence(record, result);
            ensure!(
                silence <= allowed,
                "#{id} waited through {silence:?} of silence"
            );
        }
    }
    Ok(())
}

/// The longest time in a run in which its client saw no progress of the thread and ran no handler or tool.
fn get_longest_silence(record: &Record<'_>, result: &StepResult<'_>) -> Duration {
    let (client, thread) = (result.step.client, record.thread_of(result));
    let is_about_sub_agent = |message: &Message| {
        let message = message.request.as_deref().unwrap_or(message);
        let mut sub_agents = record.sub_agents[result.step.thread].iter();
        // A run delivers a woken turn's events only after this read, which names no `threadId`.
        let is_job_read = message.method == "subagent/children/list";
        sub_agents.any(|it| is_job_read || message.is_about(&it.header.id))
    };
    let end = result.ended.map_or(record.journal.len(), |it| it.index + 1);
    let (mut longest, mut since) = (Duration::ZERO, result.began.at);
    let (mut handler_count, mut has_unseen_progress, mut was_disconnected) = (0, false, false);
    for entry in &record.journal[..end] {
        if handler_count > 0 {
            since = since.max(entry.at);
        }
        longest = longest.max(entry.at.saturating_sub(since));
        let is_progress = match &entry.event {
            Event::Prompt(by, handler_event, _) if *by == client => {
                handler_count += i32::from(*handler_event == HandlerEvent::Started);
                handler_count -= i32::from(*handler_event == HandlerEvent::Finished);
                true
            }
            Event::Tool(handler_event, _) if client == TOOL_OWNER => {
                handler_count += i32::from(*handler_event == HandlerEvent::Started);
                handler_count -= i32::from(*handler_event == HandlerEvent::Finished);
                true
            }
            Event::Progress(on) | Event::TurnStarted(on, _) if *on == result.step.thread => {
                has_unseen_progress = true;
                false
            }
            Event::Disconnect(it) if *it == client => {
                was_disconnected = true;
                false
            }
            Event::Arrived(it)
                if it.client == client && !it.from_client && is_about_sub_agent(it) =>
            {
                true
            }
            Event::Arrived(it) if it.client == client && !it.from_client => match &it.request {
                // A read after a reconnection is progress only if there is something new to read.
                Some(request) if request.is_about(thread) => {
                    request.method.starts_with("turn/") || was_disconnected && has_unseen_progress
                }
                Some(_) => false,
                None => {
                    has_unseen_progress &=
                        was_disconnected || !it.is_about(thread) || it.turn.is_none();
                    it.is_about(thread)
                }
            },
            _ => false,
        };
        if is_progress {
            since = since.max(entry.at);
        }
    }
    longest
}

pub(super) fn a_calls_timeout_holds(record: &Record<'_>) -> CheckResult {
    for result in record.results.iter().filter(|_| record.is_timed()) {
        // Each call of an operation has the limit, and so has the wait for its turn.
        let allowed = match (result.step.action, result.step.limit) {
            (Action::Close, _) => CLOSE_TIMEOUT,
            (Action::Read | Action::Get | Action::Interrupt, Some(limit)) => limit,
            (Action::Resume { .. } | Action::StartThread | Action::Unsubscribe, Some(limit))
            | (Action::Configure | Action::Rename | Action::Enqueue(_), Some(limit)) => 4 * limit,
            _ => continue,
        };
        ensure!(
            result.took() <= allowed + TIMER_TOLERANCE,
            "#{} took {:?}",
            result.id,
            result.took()
        );
    }
    Ok(())
}
