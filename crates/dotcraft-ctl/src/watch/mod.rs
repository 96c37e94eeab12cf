//! `watch`: follows one thread, or the list of threads, until it is interrupted.

mod thread;

use std::collections::HashMap;

use anyhow::Result;
use dotcraft_client::{
    Activity, Client,
    wire::{ThreadId, ThreadSummary},
};
use serde_json::json;

use crate::{output::Output, summary::format_cell};

pub(crate) async fn watch(client: &Client, thread: Option<String>, out: &mut Output) -> Result<()> {
    match thread {
        Some(id) => thread::follow_thread(client.threads().get(id).await?.view().await?, out).await,
        None => follow_list(client, out).await,
    }
}

async fn follow_list(client: &Client, out: &mut Output) -> Result<()> {
    let mut list = client.threads().list().whole_workspace().watch().await?;
    let mut printed_lines = HashMap::new();
    for thread in list.threads().iter().rev() {
        print_thread(thread, &mut printed_lines, out)?;
    }
    loop {
        out.flush()?;
        let changes = list.changed().await?;
        if changes.connection {
            print_connection(list.is_connected(), out)?;
        }
        for id in changes.removed {
            printed_lines.remove(&id);
            match out.is_json {
                true => out.print_json(&json!({ "removed": id }))?,
                false => out.print_line(&format!("{id}  removed"))?,
            }
        }
        for thread in changes.threads.iter().rev().filter_map(|id| list.get(id)) {
            print_thread(thread, &mut printed_lines, out)?;
        }
    }
}

fn print_thread(
    thread: &ThreadSummary,
    printed_lines: &mut HashMap<ThreadId, String>,
    out: &mut Output,
) -> Result<()> {
    let activity = Activity::from(thread);
    if out.is_json {
        return out.print_json(&json!({ "thread": thread, "activity": activity }));
    }
    let (id, name) = (&thread.id, format_cell(thread.display_name.as_ref()));
    let line = format!("{id}  {}  {activity:20}  {name}", thread.status);
    if printed_lines.get(id) != Some(&line) {
        out.print_line(&line)?;
        printed_lines.insert(id.clone(), line);
    }
    Ok(())
}

fn print_connection(is_connected: bool, out: &mut Output) -> Result<()> {
    match is_connected {
        _ if out.is_json => out.print_json(&json!({ "connected": is_connected })),
        true => out.print_note("reconnected"),
        false => out.print_note("disconnected"),
    }
}
