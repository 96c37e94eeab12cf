//! Delays between retries.

use std::time::Duration;

/// Exponential backoff: delays that double from `first` up to `longest`, with 20% jitter so that
/// clients that failed together do not retry together.
///
/// ```
/// # use dotcraft_client::*;
/// # async fn example() -> Result<()> {
/// use std::time::Duration;
///
/// let backoff = Backoff::new(Duration::from_secs(1), Duration::from_secs(60));
/// let builder = Client::builder("my-app").reconnect(backoff);
/// # Ok(()) }
/// ```
#[doc(alias("ExponentialBackoff", "RetryPolicy"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backoff {
    first: Duration,
    longest: Duration,
}

impl Backoff {
    /// Delays from `first` up to `longest`.
    pub const fn new(first: Duration, longest: Duration) -> Self {
        Self { first, longest }
    }

    /// The delay before the next retry, after `retry_count` earlier retries.
    pub(crate) fn delay(self, retry_count: u32) -> Duration {
        let factor = 2u32.saturating_pow(retry_count);
        let delay = self.first.saturating_mul(factor).min(self.longest);
        (delay / 100).saturating_mul(fastrand::u32(80..=120))
    }

    /// Runs `attempt`, and repeats it up to `max_retries` times while `should_retry` accepts its
    /// output. Returns the last output.
    pub(crate) async fn retry<F: Future>(
        self,
        max_retries: u32,
        mut attempt: impl FnMut() -> F,
        should_retry: impl Fn(&F::Output) -> bool,
    ) -> F::Output {
        let mut retry_count = 0;
        loop {
            match attempt().await {
                output if retry_count < max_retries && should_retry(&output) => {}
                output => return output,
            }
            tokio::time::sleep(self.delay(retry_count)).await;
            retry_count += 1;
        }
    }
}

/// From 250 ms up to 30 s.
impl Default for Backoff {
    fn default() -> Self {
        Self::new(Duration::from_millis(250), Duration::from_secs(30))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn delays_double_up_to_the_longest_and_vary() {
        fastrand::seed(7);
        for (failures, nominal) in [
            (0, 250),
            (1, 500),
            (4, 4_000),
            (7, 30_000),
            (u32::MAX, 30_000),
        ] {
            let delays: Vec<_> = (0..50)
                .map(|_| Backoff::default().delay(failures).as_millis())
                .collect();
            assert!(
                delays
                    .iter()
                    .all(|delay| (nominal * 8 / 10..=nominal * 12 / 10).contains(delay))
            );
            assert!(delays.iter().any(|delay| *delay != delays[0]));
        }
    }
}
