//! A view never shows what is not so, and comes to show all that is.

use std::fmt::Debug;

use super::{CheckResult, Record, ensure};
use crate::simulation::{journal::Event, plan::Action, transcript::NormalizedTranscript};

pub(super) fn a_view_comes_to_equal_the_store(record: &Record<'_>) -> CheckResult {
    for result in &record.results {
        if result.step.action != Action::View || result.ended.is_some() {
            continue;
        }
        let shown = record
            .journal
            .iter()
            .rev()
            .find_map(|entry| match &entry.event {
                Event::Shows(step, transcript) if *step == result.id => Some(transcript),
                _ => None,
            });
        let shown = shown.ok_or_else(|| format!("#{} never opens", result.id))?;
        let stored = NormalizedTranscript::from_store(&record.stored[result.step.thread]);
        same(&shown.rows, &stored.rows)
            .and(same(&shown.turns, &stored.turns))
            .and(same(&shown.queue, &stored.queue))
            .and(same(
                &[(&shown.name, &shown.status)],
                &[(&stored.name, &stored.status)],
            ))
            .map_err(|difference| format!("#{} {difference}", result.id))?;
    }
    Ok(())
}

fn same<T: PartialEq + Debug>(shown: &[T], stored: &[T]) -> CheckResult {
    for at in 0..shown.len().max(stored.len()) {
        let (shown, stored) = (shown.get(at), stored.get(at));
        ensure!(shown == stored, "shows {shown:?} for {stored:?}");
    }
    Ok(())
}

pub(super) fn a_view_never_doubles_or_garbles_an_item(record: &Record<'_>) -> CheckResult {
    let stored: Vec<_> = record
        .observable
        .iter()
        .map(NormalizedTranscript::from_store)
        .collect();
    for entry in record.journal {
        let Event::Shows(id, shown) = &entry.event else {
            continue;
        };
        let step = record.fixture.plan.step(*id).expect("it was planned");
        let mut rest = stored[step.thread].rows.iter();
        for row in &shown.rows {
            let whole = rest.find(|it| it.id == row.id);
            let whole = whole.ok_or_else(|| format!("#{id} has {row:?} twice or out of order"))?;
            let fits = match row.is_partial {
                true => whole.text.contains(&row.text),
                false => whole.text.starts_with(&row.text),
            };
            ensure!(fits, "#{id} shows {row:?} for {whole:?}");
        }
    }
    Ok(())
}
