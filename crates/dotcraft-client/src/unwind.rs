//! Confines the panics of application code: destructors and `tracing` subscribers.
//!
//! The panic hook has already reported a caught panic, so its payload is discarded.

use std::{
    borrow::Borrow,
    future::poll_fn,
    panic::{AssertUnwindSafe, catch_unwind},
    pin::Pin,
};

use tracing::Span;

/// Runs `function`, and returns normally even if it panics.
pub(crate) fn catch_panic(function: impl FnOnce()) {
    let _ = catch_unwind(AssertUnwindSafe(function));
}

/// Runs `future` in `span`, or outside it whenever the subscriber panics.
///
/// `tracing::Instrument` enters the span again in its destructor, so a subscriber that panics in
/// `enter` would abort the process.
pub(crate) fn run_in_span<F: Future>(
    span: impl Borrow<Span>,
    mut future: Pin<&mut F>,
) -> impl Future<Output = F::Output> {
    let span = CatchDropPanic::new(span);
    poll_fn(move |cx| {
        let enter = || CatchDropPanic::new(span.get().borrow().enter());
        let _entered = catch_unwind(AssertUnwindSafe(enter));
        future.as_mut().poll(cx)
    })
}

/// A value of the application whose destructor cannot unwind into the client.
///
/// Each value needs its own guard: a second panic while a collection is dropped would abort.
pub(crate) struct CatchDropPanic<T>(Option<T>);

impl<T> CatchDropPanic<T> {
    pub(crate) fn new(value: T) -> Self {
        Self(Some(value))
    }

    pub(crate) fn get(&self) -> &T {
        self.0.as_ref().expect("only `drop` takes the value")
    }
}

impl<T> Drop for CatchDropPanic<T> {
    fn drop(&mut self) {
        let value = self.0.take();
        catch_panic(|| drop(value));
    }
}
