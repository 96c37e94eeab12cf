//! Lets a test watch the messages go by.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::{Message, Release};

/// A message on its way, as [`FakeServer::observe`](crate::FakeServer::observe) shows it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Traffic<'a> {
    /// The message.
    pub message: &'a Message,
    /// Whether the application sent it, rather than the fake.
    pub from_client: bool,
    /// The release that the fake plays on its connection.
    pub release: Release,
}

type Observer = Arc<dyn Fn(Traffic<'_>) + Send + Sync>;

#[derive(Default)]
pub(crate) struct Observers(Mutex<Vec<Observer>>);

impl Observers {
    pub(crate) fn add(&self, observer: impl Fn(Traffic<'_>) + Send + Sync + 'static) {
        self.0.lock().push(Arc::new(observer));
    }

    pub(crate) fn show(&self, traffic: Traffic<'_>) {
        // A copy, because an observer is the test's code and may use the server.
        let observers = self.0.lock().clone();
        observers.iter().for_each(|observer| observer(traffic));
    }
}
