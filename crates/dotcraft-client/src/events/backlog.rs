//! Limits the memory that a client's streams hold for their consumers.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use crate::error::{Error, ErrorKind, Result};

/// All streams together may hold this multiple of `max_stream_bytes`.
const TOTAL_LIMIT_FACTOR: usize = 3;
/// A stream that holds at most this many bytes is exempt from the total limit.
const EXEMPT_STREAM_BYTES: usize = 1 << 20;

/// Clones share the total.
#[derive(Clone)]
pub(crate) struct Backlog {
    pub(super) max_stream_bytes: usize,
    total: Arc<AtomicUsize>,
}

impl Backlog {
    pub(crate) fn new(max_stream_bytes: usize) -> Self {
        let total = Arc::default();
        Self {
            max_stream_bytes,
            total,
        }
    }

    /// Whether a stream that holds `held_bytes` may take `added_bytes`. Only what is held
    /// counts towards the limits, so that a single large message is always accepted.
    #[inline]
    pub(super) fn check(&self, held_bytes: usize, added_bytes: usize) -> Result<()> {
        let max_total = self.max_stream_bytes.saturating_mul(TOTAL_LIMIT_FACTOR);
        let message = if held_bytes > self.max_stream_bytes {
            format!(
                "the stream fell more than {} bytes behind",
                self.max_stream_bytes
            )
        } else if held_bytes + added_bytes > EXEMPT_STREAM_BYTES && self.total() > max_total {
            format!("the client's streams fell more than {max_total} bytes behind in all")
        } else {
            return Ok(());
        };
        Err(Error::received(ErrorKind::Lagged, message))
    }

    pub(super) fn total(&self) -> usize {
        self.total.load(Relaxed)
    }

    pub(super) fn add(&self, bytes: usize) {
        self.total.fetch_add(bytes, Relaxed);
    }

    pub(super) fn release(&self, bytes: usize) {
        self.total.fetch_sub(bytes, Relaxed);
    }
}
