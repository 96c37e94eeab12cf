//! Guarantee 8: a confirmed write is never undone by an earlier one of ours.

use super::{CheckResult, Record, ensure};
use crate::simulation::message::Message;

/// What a request writes.
fn target(message: &Message) -> Option<&'static str> {
    match message.method.as_str() {
        "thread/config/update" => Some("configuration"),
        "turn/start" if message.sets_model => Some("configuration"),
        "thread/rename" => Some("name"),
        "thread/archive" | "thread/unarchive" => Some("status"),
        _ => None,
    }
}

pub(super) fn a_confirmed_write_is_never_undone(record: &Record<'_>) -> CheckResult {
    let arrivals = record.arrivals().map(|(_, message)| message);
    let writes: Vec<_> = arrivals
        .filter(|it| it.from_client && target(it).is_some())
        .collect();
    let result = |write: &Message| record.result(write.step?);
    for (position, write) in writes.iter().enumerate() {
        for overwrite in &writes[position + 1..] {
            let [ours, theirs] = [write, overwrite].map(|it| (it.client, &it.thread, target(it)));
            let was_sent_before = record.written(overwrite).index < record.written(write).index;
            let was_given_up_before =
                (result(overwrite).and_then(|it| it.ended).zip(result(write)))
                    .is_some_and(|(ended, later)| ended.index < later.began.index);
            let undoes = ours == theirs && (was_sent_before || was_given_up_before);
            ensure!(
                !(undoes && record.is_confirmed(write)),
                "{overwrite} undid {write}"
            );
        }
    }
    Ok(())
}
