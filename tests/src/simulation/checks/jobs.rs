//! Guarantee 11: a run ends when its job does, and a stop ends the whole job.

use dotcraft_client::ErrorKind;
use dotcraft_testkit::Release;

use super::{CheckResult, Record, ensure, stops::has_stalled_into_a_stop};
use crate::simulation::journal::Outcome;

pub(super) fn a_result_has_its_whole_job(record: &Record<'_>) -> CheckResult {
    let wakes_turns = record.fixture.plan.release > Release::V0_5_9;
    for (result, _) in record.runs().filter(|_| wakes_turns) {
        let (Some(Outcome::Finished(run_result)), Some(at_end)) =
            (result.outcome(), result.input_at_end())
        else {
            continue;
        };
        let id = result.id;
        let turns: Vec<_> = run_result.turns().map(|it| it.id.clone()).collect();
        let expected = record.list_job_turns(result);
        ensure!(turns == expected, "#{id} got {turns:?} of {expected:?}");
        ensure!(!at_end.is_job_running, "#{id} ended before its job");
        for (thread, _) in &result.input.sub_agent_turns {
            let mut sub_agents = run_result.sub_agents().iter();
            ensure!(
                sub_agents.any(|it| it.result().thread_id() == thread),
                "#{id} lacks {thread}"
            );
        }
    }
    Ok(())
}

/// A job is incomplete if a notice went to a turn that is not the job's, or started no turn.
pub(super) fn a_job_is_incomplete_only_with_cause(record: &Record<'_>) -> CheckResult {
    for (result, _) in record
        .runs()
        .filter(|(it, _)| it.failed_with(ErrorKind::JobIncomplete))
    {
        let path = format!("/root/{}", result.step.task_name());
        let sub_agents = record.sub_agents[result.step.thread].iter();
        let turns = sub_agents
            .filter(|it| it.path() == path)
            .flat_map(|it| it.list_own_turns());
        let at_end = result.input_at_end().expect("it has ended");
        let job_turns = at_end.turn.iter().chain(&at_end.woken_turns);
        let job_turns = job_turns.filter_map(|it| record.stored[result.step.thread].turn(it));
        let items = job_turns.flat_map(|it| it.items.iter().flatten());
        let notices = items.filter_map(|it| it.user_message()?.trigger_ref_id.as_ref());
        let has_all_notices = notices.filter(|it| **it == path).count() == turns.count();
        ensure!(!has_all_notices, "#{} has every notice", result.id);
    }
    Ok(())
}

pub(super) fn a_stop_ends_the_whole_job(record: &Record<'_>) -> CheckResult {
    for (result, options) in record.runs() {
        let is_required = (result.stopped.is_some() || has_stalled_into_a_stop(result, options))
            && !record.has_closed(result.step.client)
            && record.fixture.plan.release > Release::V0_5_9;
        ensure!(
            !(is_required && result.input.is_job_running),
            "#{} goes on: {:?}",
            result.id,
            result.input
        );
    }
    Ok(())
}

pub(super) fn a_confirmed_stop_leaves_nothing_running(record: &Record<'_>) -> CheckResult {
    for (result, _) in record.runs() {
        let (Some(stopped), Some(ended), Some(error)) =
            (result.stopped, result.ended, result.error())
        else {
            continue;
        };
        let is_confirmed = record.is_strictly_before(stopped, ended) && !error.stop_unconfirmed();
        let is_running = result.input_at_end().is_some_and(|it| it.is_job_running);
        ensure!(
            !(is_confirmed && is_running),
            "#{} left its job running",
            result.id
        );
    }
    Ok(())
}
