//! Guarantee 3: a stop reaches the server, or the error says that it may not have.

use dotcraft_client::{ErrorKind, IfBusy};

use super::{CheckResult, Record, ensure, record::StepResult};
use crate::simulation::{
    plan::{Action, RunOptions, Stop},
    store::InputOutcome,
};

/// Whether there is still something to stop. Input that lost a race, and was taken into another
/// turn, is past stopping: its caller never chose to share that turn, so it is not theirs to end.
fn is_live(input: &InputOutcome, options: &RunOptions) -> bool {
    input.queued || input.running && (!input.joined || options.if_busy == IfBusy::Steer)
}

pub(super) fn has_stalled_into_a_stop(result: &StepResult<'_>, options: &RunOptions) -> bool {
    options.interrupt_on_stall && result.has_stalled()
}

pub(super) fn a_stop_reaches_the_server(record: &Record<'_>) -> CheckResult {
    for (result, options) in record.runs() {
        let is_required = (result.stopped.is_some() || has_stalled_into_a_stop(result, options))
            && !record.has_closed(result.step.client)
            && record.can_trace(result);
        let is_live = is_live(&result.input, options);
        ensure!(
            !(is_required && is_live),
            "#{} goes on: {:?}",
            result.id,
            result.input
        );
    }
    Ok(())
}

pub(super) fn an_unconfirmed_stop_says_so(record: &Record<'_>) -> CheckResult {
    for (result, options) in record.runs() {
        let (Some(error), Some(then)) = (result.error(), result.input_at_end()) else {
            continue;
        };
        let past_deadline =
            matches!(options.stop, Some((Stop::Deadline, at)) if result.took() > at);
        let claims_a_stop = !error.stop_unconfirmed()
            && match error.kind() {
                ErrorKind::TurnCancelled => true,
                _ if error.is_stall() => options.interrupt_on_stall,
                ErrorKind::TimedOut => past_deadline && record.is_timed(),
                _ => false,
            };
        let came_later = then.copies == 0 && result.input.copies > 0;
        let went_on = is_live(then, options) || came_later;
        ensure!(
            !(claims_a_stop && went_on),
            "#{} was not stopped: {then:?}",
            result.id
        );
    }
    Ok(())
}

pub(super) fn only_a_stop_interrupts_a_turn(record: &Record<'_>) -> CheckResult {
    for (_, message) in record
        .arrivals()
        .filter(|(_, it)| it.method == "turn/interrupt")
    {
        let turn = message.turn.as_ref();
        let asked = record
            .list_steps_for(message)
            .any(|result| match result.step.action {
                Action::Interrupt => result.chosen == turn,
                Action::Run(options, _) => {
                    let may_stop = options.stop.is_some() || options.interrupt_on_stall;
                    let shares = !result.input.joined || options.if_busy == IfBusy::Steer;
                    may_stop
                        && shares
                        && turn.is_some_and(|it| record.list_job_turns(result).contains(it))
                }
                _ => false,
            });
        let is_of_stopped_job = record.runs().any(|(result, options)| {
            let delegated = record.list_delegated_turns(result);
            let spawned = result
                .input
                .sub_agent_turns
                .iter()
                .map(|(thread, turn)| (thread, turn));
            result.step.client == message.client
                && (options.stop.is_some() || options.interrupt_on_stall)
                && !result.input.joined
                && delegated
                    .chain(spawned)
                    .any(|(thread, id)| message.is_about(thread) && turn == Some(id))
        });
        ensure!(
            asked || is_of_stopped_job,
            "c{} interrupted {turn:?} unasked",
            message.client
        );
    }
    Ok(())
}
