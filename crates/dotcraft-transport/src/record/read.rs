use std::{
    io::{self, BufRead, BufReader, Read},
    iter,
    time::Duration,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::format::{Direction, FORMAT_VERSION};
use crate::{DEFAULT_MAX_MESSAGE, DecodeError, json};

/// The largest message, with room for what a recording puts around it.
const MAX_LINE: usize = DEFAULT_MAX_MESSAGE + (1 << 20);

/// A line of a recording, or of a file with one JSON-RPC message a line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Entry {
    /// A connection began. Request ids count anew on each.
    #[non_exhaustive]
    Opened {
        /// Its number, from 1.
        connection: u64,
        /// The time since the recorder was created.
        elapsed: Duration,
    },
    /// A connection ended.
    #[non_exhaustive]
    Closed {
        /// Its number.
        connection: u64,
        /// The time since the recorder was created.
        elapsed: Duration,
        /// Whether the entry says that the other side closed it, or that it failed.
        by_server: bool,
    },
    /// Valid JSON that was sent or received.
    #[non_exhaustive]
    Message {
        /// Its connection; `None` in a plain file.
        connection: Option<u64>,
        /// Its direction; `None` in a plain file.
        direction: Option<Direction>,
        /// The message, with unpaired surrogate escapes repaired.
        json: Box<RawValue>,
        /// The time since the recorder was created; `None` in a plain file.
        elapsed: Option<Duration>,
    },
    /// A frame that was not JSON, such as a banner. Its text is not recorded.
    #[non_exhaustive]
    Junk {
        /// Its connection.
        connection: u64,
        /// Its direction.
        direction: Direction,
        /// Its length.
        bytes: u64,
        /// The time since the recorder was created.
        elapsed: Duration,
    },
}

impl Entry {
    /// The entry's `elapsedMs`: the time since the recorder was created. `None` in a plain file.
    pub fn elapsed(&self) -> Option<Duration> {
        match *self {
            Self::Opened { elapsed, .. }
            | Self::Closed { elapsed, .. }
            | Self::Junk { elapsed, .. } => Some(elapsed),
            Self::Message { elapsed, .. } => elapsed,
        }
    }
}

/// Why a line could not be read. Reading goes on after `NotJson`, and ends after the others.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The line is not JSON.
    #[error("not JSON")]
    NotJson(#[source] DecodeError),
    /// The line is longer than any message may be.
    #[error("the line is over the limit of {limit} bytes")]
    TooLong {
        /// The limit, in bytes.
        limit: usize,
    },
    /// The recording is of a later format than this release knows.
    #[error("the recording has format version {0}; this release reads up to {FORMAT_VERSION}")]
    Version(u64),
    /// The input failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Reads a recording, or a file with one JSON-RPC message a line, as entries with their line
/// numbers, which count from 1.
///
/// The text may be UTF-8, or UTF-16 with a byte order mark. Blank lines, the version line and
/// events unknown to this release are passed over.
///
/// ```
/// # use dotcraft_transport::record::{self, Entry};
/// let file = r#"{"jsonrpc":"2.0","method":"initialized"}"#;
/// for (line, entry) in record::read(file.as_bytes()) {
///     if let Entry::Message { json, .. } = entry? {
///         println!("{line}: {json}");
///     }
/// }
/// # Ok::<_, record::ReadError>(())
/// ```
///
/// # Errors
///
/// A line that cannot be read gives a [`ReadError`] in place of its entry.
pub fn read(input: impl BufRead) -> impl Iterator<Item = (usize, Result<Entry, ReadError>)> {
    let decoded = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .build(input);
    let mut input = Some(BufReader::new(decoded));
    let mut line = Vec::new();
    let mut number = 0;

    iter::from_fn(move || {
        loop {
            line.clear();
            number += 1;
            let mut bounded = input.as_mut()?.take(MAX_LINE as u64 + 1);
            let entry = match bounded.read_until(b'\n', &mut line) {
                Ok(0) => return None,
                Ok(..=MAX_LINE) => parse(&line).transpose(),
                Ok(_) => Some(Err(ReadError::TooLong { limit: MAX_LINE })),
                Err(error) => Some(Err(error.into())),
            };
            match entry {
                None => continue,
                Some(Ok(_) | Err(ReadError::NotJson(_))) => {}
                Some(Err(_)) => input = None,
            }
            return Some(number).zip(entry);
        }
    })
}

/// The members that a recording's lines can have.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Line<'a> {
    dotcraft_recording: Option<u64>,
    connection: Option<u64>,
    elapsed_ms: Option<u64>,
    event: Option<&'a str>,
    by: Option<&'a str>,
    #[serde(borrow)]
    message: Option<&'a RawValue>,
    junk_bytes: Option<u64>,
}

fn parse(line: &[u8]) -> Result<Option<Entry>, ReadError> {
    let text = json::utf8(line);
    // Files that were joined have a byte order mark on more lines than the first.
    let text = json::repair(text.trim_start_matches('\u{feff}').trim());
    if text.is_empty() {
        return Ok(None);
    }
    let line = match text.starts_with('{') {
        true => serde_json::from_str(&text).unwrap_or_default(),
        false => Line::default(),
    };
    match line.dotcraft_recording {
        Some(..=FORMAT_VERSION) => return Ok(None),
        Some(version) => return Err(ReadError::Version(version)),
        None => {}
    }
    let Some((connection, event)) = line.connection.zip(line.event) else {
        let json = RawValue::from_string(text.into_owned());
        return Ok(Some(Entry::Message {
            connection: None,
            direction: None,
            elapsed: None,
            json: json.map_err(|error| ReadError::NotJson(error.into()))?,
        }));
    };
    let elapsed = Duration::from_millis(line.elapsed_ms.unwrap_or_default());
    let by_server = line.by == Some("server");
    let direction = match event {
        "opened" => {
            return Ok(Some(Entry::Opened {
                connection,
                elapsed,
            }));
        }
        "closed" => {
            return Ok(Some(Entry::Closed {
                connection,
                elapsed,
                by_server,
            }));
        }
        "sent" => Direction::Sent,
        "received" => Direction::Received,
        _ => return Ok(None),
    };
    Ok(Some(match line.junk_bytes {
        Some(bytes) => Entry::Junk {
            connection,
            direction,
            bytes,
            elapsed,
        },
        None => Entry::Message {
            connection: Some(connection),
            direction: Some(direction),
            elapsed: Some(elapsed),
            json: line.message.unwrap_or(RawValue::NULL).to_owned(),
        },
    }))
}
