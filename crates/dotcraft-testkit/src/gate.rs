//! A point at which a script or a message waits for the test.

use std::sync::Arc;

use tokio::sync::{Semaphore, watch};

/// Holds a script or a message until the test opens it. This takes the place of sleeps.
///
/// Clones are the same gate. Once open, it stays open.
///
/// ```
/// # use dotcraft_testkit::{FakeServer, Gate, Turn};
/// # async fn example(fake: &FakeServer) {
/// let gate = Gate::new();
/// fake.script(Turn::new().stream("Let me ").wait(&gate).say("see."));
/// // The application starts a turn.
/// gate.reached().await;
/// assert_eq!(gate.arrivals(), 1);
/// // Here the turn is sure to be running.
/// gate.open();
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Gate(Arc<Inner>);

#[derive(Debug)]
struct Inner {
    /// Has no permits. Closing it wakes the waiters in their order of arrival.
    barrier: Semaphore,
    arrivals: watch::Sender<usize>,
}

impl Gate {
    /// A closed gate.
    pub fn new() -> Self {
        Self(Arc::new(Inner {
            barrier: Semaphore::new(0),
            arrivals: watch::Sender::new(0),
        }))
    }

    /// Lets everything through, now and later.
    pub fn open(&self) {
        self.0.barrier.close();
    }

    /// Arrives at the gate and waits until it is open.
    ///
    /// ```
    /// # use dotcraft_testkit::Gate;
    /// # #[tokio::main(flavor = "current_thread")]
    /// # async fn main() {
    /// let gate = Gate::new();
    /// tokio::join!(gate.pass(), gate.pass(), async {
    ///     gate.reached_by(2).await;
    ///     gate.open();
    /// });
    /// # }
    /// ```
    pub async fn pass(&self) {
        self.0.arrivals.send_modify(|count| *count += 1);
        let _closed = self.0.barrier.acquire().await;
    }

    /// Waits until a script or a message has arrived at the gate.
    pub async fn reached(&self) {
        self.reached_by(1).await;
    }

    /// Waits until `count` scripts or messages have arrived at the gate.
    pub async fn reached_by(&self, count: usize) {
        let _ = self
            .0
            .arrivals
            .subscribe()
            .wait_for(|arrived| *arrived >= count)
            .await;
    }

    /// How many scripts or messages have arrived so far.
    pub fn arrivals(&self) -> usize {
        *self.0.arrivals.borrow()
    }
}

impl Default for Gate {
    fn default() -> Self {
        Self::new()
    }
}
