//! Records connections as JSON Lines, with secrets removed, and reads them back.
//!
//! A recording starts with `{"dotcraftRecording":1}`, the format's version. Each later line is an
//! event (`opened`, `sent`, `received` or `closed`) of a numbered connection:
//!
//! ```text
//! {"connection":1,"elapsedMs":0,"event":"opened"}
//! {"connection":1,"elapsedMs":2,"event":"sent","message":{"jsonrpc":"2.0","method":"initialized"}}
//! ```

mod format;
mod log;
mod methods;
mod read;
mod recorded;
mod recorder;
mod secrets;

pub use format::{Direction, FORMAT_VERSION};
pub use read::{Entry, ReadError, read};
pub use recorded::Recorded;
pub use recorder::Recorder;
