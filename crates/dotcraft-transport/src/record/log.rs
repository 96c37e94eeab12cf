//! Formats the lines of a recording, and writes them in batches.

use std::{
    io::{self, Write},
    sync::Arc,
    time::Instant,
};

use super::{
    format::{Direction, FORMAT_VERSION},
    methods::{Head, MethodSecrets},
    secrets::Secrets,
};
use crate::json;

/// The buffer size, in bytes, at which lines are written without waiting for a flush.
const BATCH_SIZE: usize = 256 << 10;

pub(super) struct Log {
    output: Box<dyn Write + Send>,
    /// Whole lines that are not yet written.
    lines: Vec<u8>,
    pub(super) secrets: Secrets,
    pub(super) methods: MethodSecrets,
    started: Instant,
    connection_count: u64,
    pub(super) failure: Option<Arc<io::Error>>,
}

impl Log {
    /// Writes the version line to `output`.
    pub(super) fn new(output: Box<dyn Write + Send>) -> Self {
        let mut log = Self {
            output,
            lines: format!("{{\"dotcraftRecording\":{FORMAT_VERSION}}}\n").into_bytes(),
            secrets: Secrets::default(),
            methods: MethodSecrets::default(),
            started: Instant::now(),
            connection_count: 0,
            failure: None,
        };
        log.flush();
        log
    }

    /// Returns the number of the new connection.
    pub(super) fn open_connection(&mut self) -> u64 {
        self.connection_count += 1;
        self.start_line(self.connection_count, "opened");
        self.end_event();
        self.connection_count
    }

    pub(super) fn close_connection(&mut self, connection: u64, by_server: bool) {
        self.methods.remove_connection(connection);
        self.start_line(connection, "closed");
        if by_server {
            self.lines.extend_from_slice(br#","by":"server""#);
        }
        self.end_event();
    }

    fn end_event(&mut self) {
        self.lines.extend_from_slice(b"}\n");
        self.flush();
    }

    pub(super) fn write_frame(&mut self, connection: u64, direction: Direction, frame: &[u8]) {
        if self.failure.is_some() {
            return;
        }
        let event = match direction {
            Direction::Sent => "sent",
            Direction::Received => "received",
        };
        self.start_line(connection, event);
        let text = json::utf8(frame);
        if let Some(head) = Head::parse(&text) {
            let method_names = self.methods.track_message(connection, direction, &head);
            self.lines.extend_from_slice(b",\"message\":");
            self.secrets
                .write_redacted(&text, method_names.as_deref(), &mut self.lines);
        } else {
            // The content is omitted, because secrets cannot be recognized in an unknown format.
            let _ = write!(self.lines, ",\"junkBytes\":{}", frame.len());
        }
        self.lines.extend_from_slice(b"}\n");
        if self.lines.len() >= BATCH_SIZE {
            self.flush();
        }
    }

    fn start_line(&mut self, connection: u64, event: &str) {
        let elapsed = self.started.elapsed().as_millis();
        let _ = write!(
            self.lines,
            r#"{{"connection":{connection},"elapsedMs":{elapsed},"event":"{event}""#
        );
    }

    pub(super) fn flush(&mut self) {
        if self.failure.is_none() && !self.lines.is_empty() {
            let written = self.output.write_all(&self.lines);
            if let Err(error) = written.and_then(|()| self.output.flush()) {
                tracing::error!(%error, "failed to write the recording; recording has stopped");
                self.failure = Some(Arc::new(error));
            }
        }
        self.lines.clear();
        self.lines.shrink_to(2 * BATCH_SIZE);
    }
}
