//! What the writer and the reader of a recording share.

/// The version of the format that [`Recorder`](super::Recorder) writes, and the newest that [`read`](super::read()) reads.
pub const FORMAT_VERSION: u64 = 1;

/// Which way a message went, as seen by the side that recorded it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// To the other side.
    Sent,
    /// From the other side.
    Received,
}
