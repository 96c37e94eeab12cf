//! Splits a recording into its connections.

use std::{
    collections::HashMap,
    io::{self, BufRead},
    time::Duration,
};

use dotcraft_transport::record::{self, Direction, Entry};
use serde_json::value::RawValue;

pub(super) struct RecordedConnection {
    pub(super) number: u64,
    pub(super) steps: Vec<Step>,
}

pub(super) struct Step {
    pub(super) line: usize,
    /// The time since the connection's previous step.
    pub(super) delay: Duration,
    pub(super) action: Action,
}

pub(super) enum Action {
    /// The client sent this message.
    Expect(Box<RawValue>),
    /// The server sent this message.
    Send(Box<RawValue>),
    /// The server sent a frame that was not JSON.
    SendJunk,
    /// The connection was lost.
    Disconnect,
}

/// Returns the connections in the order in which they were opened.
pub(super) fn read_connections(input: impl BufRead) -> io::Result<Vec<RecordedConnection>> {
    let mut connections = Vec::<RecordedConnection>::new();
    // The index of each connection, and the time of its latest step.
    let mut progress = HashMap::<u64, (usize, Duration)>::new();
    // The latest `closed` entry, if it does not say that the server closed the connection.
    let mut unattributed_close = None;
    for (line, entry) in record::read(input) {
        let create_error = |cause: &dyn std::fmt::Display| {
            io::Error::new(io::ErrorKind::InvalidData, format!("line {line}: {cause}"))
        };
        let entry = entry.map_err(|cause| create_error(&cause))?;
        let elapsed = entry.elapsed().unwrap_or_default();
        let (number, action) = match entry {
            Entry::Opened { connection, .. } => {
                // A client that connects again had lost its connection.
                if let Some((index, step)) = unattributed_close.take() {
                    let closed: &mut RecordedConnection = &mut connections[index];
                    closed.steps.push(step);
                }
                progress.insert(connection, (connections.len(), elapsed));
                connections.push(RecordedConnection {
                    number: connection,
                    steps: Vec::new(),
                });
                continue;
            }
            Entry::Message {
                connection: Some(number),
                direction: Some(direction),
                ref json,
                ..
            } => match direction {
                Direction::Sent => (number, Action::Expect(json.clone())),
                Direction::Received => (number, Action::Send(json.clone())),
            },
            Entry::Message { .. } => {
                return Err(create_error(
                    &"not an entry of a recording: it has no `connection` and `event`",
                ));
            }
            Entry::Junk {
                connection,
                direction: Direction::Received,
                ..
            } => (connection, Action::SendJunk),
            Entry::Closed { connection, .. } => (connection, Action::Disconnect),
            _ => continue,
        };
        let (index, previous) = progress.get_mut(&number).ok_or_else(|| {
            create_error(&format_args!("connection {number} has no `opened` entry"))
        })?;
        let delay = elapsed.saturating_sub(std::mem::replace(previous, elapsed));
        let step = Step {
            line,
            delay,
            action,
        };
        match entry {
            Entry::Closed {
                by_server: false, ..
            } => unattributed_close = Some((*index, step)),
            _ => connections[*index].steps.push(step),
        }
    }
    match connections.is_empty() {
        true => Err(io::Error::new(
            io::ErrorKind::InvalidData,
            "the recording has no connection",
        )),
        false => Ok(connections),
    }
}
