//! Guarantee 6: a stream has no hole or repeat without a `Gap`, and reads go on after a disconnect.

use std::ops::RangeInclusive;

use dotcraft_client::{ErrorKind, wire::ThreadStatus};

use super::{CheckResult, Record, ensure, record::StepResult};
use crate::simulation::{
    journal::{Event, Outcome, StreamItem},
    plan::Action,
};

/// Follows what a stream has yielded through the thread's words, and gives the positions at which
/// it may go on.
fn follow(record: &Record<'_>, result: &StepResult<'_>) -> Result<RangeInclusive<usize>, String> {
    let (id, words) = (result.id, record.observable[result.step.thread].words());
    let job_turns = record.list_job_turns(result);
    let own = job_turns.first();
    let is_own = |turn| result.step.action.watches() || job_turns.contains(turn);
    let mut next = match words.iter().position(|(turn, _)| Some(*turn) == own) {
        // A run that has joined a turn follows it from there.
        Some(first) if !result.input.joined => first..=first,
        _ => 0..=usize::MAX,
    };
    for entry in record.journal {
        let (word, is_state) = match &entry.event {
            Event::Yielded(step, seen) if *step == id => match seen {
                StreamItem::Gap(said) => {
                    next = *next.start()..=*said.max(next.start());
                    continue;
                }
                StreamItem::Word(word) => (word, false),
                StreamItem::State(word) => (word, true),
            },
            _ => continue,
        };
        let at = words.iter().position(|(_, it)| it == word);
        let at = at.ok_or_else(|| format!("#{id} saw {word}, which nobody said"))?;
        ensure!(
            is_own(words[at].0),
            "#{id} saw {word}, and has {job_turns:?}"
        );
        // A state restates what came before, and the deltas go on from it.
        ensure!(is_state || at >= *next.start(), "#{id} saw {word} again");
        // A run does not see the turns of others that lie between those of its job.
        let skipped = words.get(*next.end()..at).unwrap_or_default();
        ensure!(
            !skipped.iter().any(|(turn, _)| is_own(turn)),
            "#{id} saw {word} after a hole"
        );
        next = at + 1..=at + 1;
    }
    Ok(next)
}

pub(super) fn a_stream_has_no_hole_or_repeat_without_a_gap(record: &Record<'_>) -> CheckResult {
    for result in &record.results {
        let next = follow(record, result)?;
        let last_seen = record
            .journal
            .iter()
            .rev()
            .find_map(|entry| match &entry.event {
                Event::Yielded(step, seen) if *step == result.id => Some(seen),
                _ => None,
            });
        // A run without a feed has a `Gap` that lasts until its end.
        if let Some(Outcome::Finished(run_result)) = result.outcome()
            && !matches!(last_seen, Some(StreamItem::Gap(_)))
        {
            let words = record.observable[result.step.thread].words();
            let last = words
                .iter()
                .rposition(|(turn, _)| *turn == run_result.turn_id());
            ensure!(
                last < Some(*next.end()),
                "#{} missed its turn's last words",
                result.id
            );
        }
    }
    Ok(())
}

pub(super) fn a_subscription_catches_up(record: &Record<'_>) -> CheckResult {
    for result in record
        .results
        .iter()
        .filter(|result| result.ended.is_none())
    {
        if let Action::Subscribe { .. } = result.step.action {
            let is_open =
                |event: &Event| matches!(event, Event::Yielded(id, _) if *id == result.id);
            ensure!(
                record.journal.iter().any(|it| is_open(&it.event)),
                "#{} never opens",
                result.id
            );
            // Before 0.14.0 the turn of an archived thread continues, but no feed can be opened.
            let is_archived =
                record.stored[result.step.thread].header.status == ThreadStatus::Archived;
            let said = record.observable[result.step.thread].words().len();
            ensure!(
                is_archived || said <= *follow(record, result)?.end(),
                "#{} has fallen silent",
                result.id
            );
        }
    }
    Ok(())
}

pub(super) fn reads_survive_a_reconnection(record: &Record<'_>) -> CheckResult {
    for result in &record.results {
        let reads = matches!(
            result.step.action,
            Action::Read | Action::Get | Action::History
        );
        let gave_up =
            result.failed_with(ErrorKind::Disconnected) && !record.has_closed(result.step.client);
        ensure!(!(reads && gave_up), "#{} was not repeated", result.id);
        if let Some(Outcome::Rows(rows, at_least)) = result.outcome() {
            let [stored, observable] = [&record.stored, &record.observable].map(|threads| {
                let rows = threads[result.step.thread].rows();
                rows.map(|(turn, item)| (turn.id.clone(), item.clone()))
                    .collect::<Vec<_>>()
            });
            let mut kept = rows.clone();
            kept.retain(|row| stored.contains(row) || !observable.contains(row));
            let is_whole = rows.len() >= *at_least && stored.starts_with(&kept);
            ensure!(is_whole, "#{} lost or doubled a row: {rows:?}", result.id);
        }
    }
    Ok(())
}
