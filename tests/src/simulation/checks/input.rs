//! Guarantees 1, 2 and 4: what a call says about its input is true.

use std::time::Duration;

use dotcraft_client::{Delivery, ErrorKind};

use super::{CheckResult, Record, ensure};
use crate::simulation::{
    journal::{Entry, Event, Outcome},
    plan::Action,
    store::words,
};

pub(super) fn input_runs_at_most_once(record: &Record<'_>) -> CheckResult {
    for result in &record.results {
        let copies = result.input.copies;
        ensure!(copies <= 1, "the server has #{} {copies} times", result.id);
    }
    Ok(())
}

pub(super) fn not_sent_means_no_effect(record: &Record<'_>) -> CheckResult {
    for result in &record.results {
        if result
            .error()
            .is_none_or(|it| it.delivery() != Delivery::NotSent)
        {
            continue;
        }
        let mut arrivals = record.arrivals();
        let took_effect = match result.step.action {
            // The server refuses these only while the thread is archived, which is no `NotSent`.
            Action::StartThread | Action::Configure | Action::Rename => {
                arrivals.any(|(_, it)| it.from_client && it.step == Some(result.id))
            }
            _ => result.input.copies > 0,
        };
        ensure!(
            !took_effect,
            "#{} took effect: {:?}",
            result.id,
            result.input
        );
    }
    Ok(())
}

pub(super) fn a_result_concerns_the_callers_own_input(record: &Record<'_>) -> CheckResult {
    for result in &record.results {
        let (id, own) = (result.id, result.chosen.or(result.input.turn.as_ref()));
        match result.outcome() {
            Some(Outcome::Finished(run_result)) => {
                let turns: Vec<_> = run_result.turns().map(|it| it.id.clone()).collect();
                let job_turns = record.list_job_turns(result);
                ensure!(
                    job_turns.starts_with(&turns),
                    "#{id} got {turns:?}, and has {job_turns:?}"
                );
                let turn = run_result.turn_id();
                let stored = record.stored[result.step.thread]
                    .turn(turn)
                    .expect("it is stored");
                let text: Vec<_> = run_result.text().split_whitespace().collect();
                let [expected, streamed] = [&record.stored, &record.observable].map(|threads| {
                    let turns = turns
                        .iter()
                        .filter_map(|it| threads[result.step.thread].turn(it));
                    turns.flat_map(words).collect::<Vec<_>>()
                });
                let is_whole = if streamed != expected {
                    // A crash has discarded a message, of which the run keeps what it had received.
                    text.iter().all(|word| streamed.contains(word))
                        && (result.input.joined || text.starts_with(&expected))
                } else {
                    // A run that has joined a turn has its text from that point on.
                    expected == text || (result.input.joined && expected.ends_with(&text))
                };
                ensure!(is_whole, "#{id} got other text than {turn} has");
                ensure!(
                    *run_result.status() == stored.status,
                    "#{id} got another status"
                );
            }
            Some(Outcome::Started(name)) => {
                let is_own = name.as_ref() == Some(&result.step.text());
                ensure!(is_own, "#{id} got the thread {name:?}");
            }
            // `Joined` names the turn that was joined, which may never take the input in.
            Some(Outcome::Failed(error)) if error.kind() == ErrorKind::Joined => {
                let began_it = own.is_some() && own == error.turn_id() && !result.input.joined;
                ensure!(
                    !began_it,
                    "#{id} says that it joined the turn that it began"
                );
            }
            Some(Outcome::Failed(error)) => {
                // An error with a finished job names the last turn of that job.
                let first_turn = error
                    .turn()
                    .and(error.result())
                    .and_then(|it| it.turns().next());
                let turn = first_turn.map(|it| &it.id).or(error.turn_id());
                // Steering input that its turn never takes in moves to the queue, and on to a later turn.
                let is_steered = record
                    .journal
                    .iter()
                    .filter_map(Entry::written)
                    .any(|request| {
                        request.method == "turn/steer"
                            && request.step == Some(id)
                            && request.turn.as_ref() == turn
                    });
                let is_own = turn.is_none() || turn == own || is_steered;
                ensure!(is_own, "#{id} names {turn:?}, and is in {own:?}");
            }
            _ => {}
        }
    }
    Ok(())
}

pub(super) fn a_lost_response_does_not_lose_the_turn(record: &Record<'_>) -> CheckResult {
    for (result, options) in record.runs() {
        let could_go_on = options.auto_rejoin
            && result.input.turn.is_some()
            && record.can_trace(result)
            && !record.has_closed(result.step.client);
        let gave_up = result.failed_with(ErrorKind::Disconnected);
        ensure!(
            !(could_go_on && gave_up),
            "#{} lost {:?}",
            result.id,
            result.input.turn
        );
    }
    Ok(())
}

/// A run without `auto_rejoin` fails on a disconnect, but first waits briefly to learn its turn.
pub(super) fn an_error_locates_input_whose_response_was_lost(record: &Record<'_>) -> CheckResult {
    /// The part of that wait in which a reconnection leaves time for the reads.
    const RECONNECT_WINDOW: Duration = Duration::from_secs(4);
    for (result, _) in record.runs() {
        let (Some(error), Some(input)) = (result.error(), result.input_at_end()) else {
            continue;
        };
        let client = result.step.client;
        let is_unlocated = error.kind() == ErrorKind::Disconnected
            && error.turn_id().is_none()
            && input.started
            && record.can_trace(result)
            && !record.has_closed(client);
        if !is_unlocated || !record.is_timed() {
            continue;
        }
        // It may give up only after its whole wait.
        let mut entries = record.journal[result.began.index..].iter();
        let disconnect =
            entries.find(|it| matches!(it.event, Event::Disconnect(by) if by == client));
        let waited = result
            .ended
            .zip(disconnect)
            .map(|(end, start)| end.at.saturating_sub(start.at));
        ensure!(
            waited.is_none_or(|waited| waited >= RECONNECT_WINDOW),
            "#{} did not wait to locate {:?}",
            result.id,
            input.turn
        );
    }
    Ok(())
}

pub(super) fn input_that_will_not_run_never_runs(record: &Record<'_>) -> CheckResult {
    use ErrorKind::{QueuePaused, QueuedInputRemoved, TurnInProgress};
    for (result, _) in record.runs() {
        let kind = result.error().map(|error| error.kind());
        let will_not_run = matches!(
            kind,
            Some(QueuePaused | QueuedInputRemoved | TurnInProgress)
        );
        // What is still queued runs when the thread's next turn has completed.
        let may_run = result.input.copies > 0;
        ensure!(
            !(will_not_run && may_run),
            "#{} said {kind:?}: {:?}",
            result.id,
            result.input
        );
    }
    Ok(())
}
