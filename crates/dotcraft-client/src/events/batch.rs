//! Decides when consumers are woken.

use std::task::Waker;

use tokio::time::Instant;

/// The number of consumers that are worth waking for the input between two pauses of the reader.
const WAKES_PER_PAUSE: usize = 48;
/// The most pauses by which a consumer's wake is deferred: some tens of milliseconds of reading.
const MAX_PAUSES: usize = 32;

/// Events that are delivered together. Their consumers wake once, when the batch is dropped:
/// waking another thread costs more than decoding ten deltas.
#[derive(Default)]
pub(crate) struct Batch {
    wakers: Vec<Waker>,
    time: Option<Instant>,
    pauses: usize,
}

impl Batch {
    /// When the batch arrived, read from the clock only once.
    pub(crate) fn time(&mut self) -> Instant {
        *self.time.get_or_insert_with(Instant::now)
    }

    pub(super) fn wake_later(&mut self, consumer: Waker) {
        self.wakers.push(consumer);
    }

    /// Returns whether to finish now, with the deltas of `undelivered` threads still to come. Returns
    /// false while there are more than `pauses * WAKES_PER_PAUSE` consumers, up to `MAX_PAUSES` times.
    pub(crate) fn pause(&mut self, undelivered: usize) -> bool {
        self.time = None;
        self.pauses += 1;
        let consumers = self.wakers.len().max(undelivered);
        self.pauses == MAX_PAUSES || consumers <= self.pauses * WAKES_PER_PAUSE
    }

    pub(crate) fn finish(&mut self) {
        self.time = None;
        self.pauses = 0;
        self.wakers.drain(..).for_each(Waker::wake);
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.finish();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count_pauses(waiting: usize, undelivered: usize) -> Option<usize> {
        let mut batch = Batch::default();
        batch.wakers.resize(waiting, Waker::noop().clone());
        (1..=MAX_PAUSES).find(|_| batch.pause(undelivered))
    }

    #[test]
    fn a_flood_delays_only_many_consumers_for_a_bounded_time() {
        assert_eq!(count_pauses(1, 1), Some(1));
        assert_eq!(count_pauses(3 * WAKES_PER_PAUSE, 0), Some(3));
        assert_eq!(count_pauses(0, 3 * WAKES_PER_PAUSE), Some(3));
        assert_eq!(count_pauses(100_000, 0), Some(MAX_PAUSES));
    }
}
