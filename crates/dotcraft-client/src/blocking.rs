//! The client for programs that are not async.
//!
//! There is no second API. Where the async one has `.await`, write [`.wait()`](Wait::wait), and read
//! a stream with [`.wait_each()`](WaitEach::wait_each). The work is done on threads that this module
//! starts when it is first used, so connections stay alive between calls.
//!
//! ```no_run
//! use dotcraft_client::{Client, blocking::Wait};
//!
//! fn main() -> dotcraft_client::Result<()> {
//!     let client = Client::builder("my-script").connect("ws://127.0.0.1:9100").wait()?;
//!     let thread = client.threads().start().wait()?;
//!     println!("{}", thread.run("Say hello.").wait()?.text());
//!     Ok(())
//! }
//! ```

use std::{
    io, iter, panic,
    sync::LazyLock,
    task::{Context, Poll, Waker},
};

use futures_util::{Stream, StreamExt};
use tokio::{
    runtime::{Builder, Runtime},
    task::coop,
};

use crate::{Error, ErrorKind, Result};

/// More than one, so that a handler which blocks by mistake does not stop its connection.
const WORKERS: usize = 4;

/// Whether Tokio is polling a future on this thread, where `block_on` would panic.
///
/// `Handle::try_current` cannot tell, since it also succeeds in `spawn_blocking` and
/// `block_in_place`. But only a future has a finite cooperative budget.
fn is_in_async_context() -> bool {
    const MORE_THAN_ANY_BUDGET: usize = 256;
    let mut cx = Context::from_waker(Waker::noop());
    // Dropping the first guard restores the budget.
    let Poll::Ready(_restore) = coop::poll_proceed(&mut cx) else {
        return true;
    };
    let mut consume_unit = || coop::poll_proceed(&mut cx).map(|it| it.made_progress());
    (0..MORE_THAN_ANY_BUDGET).any(|_| consume_unit().is_pending())
}

fn get_runtime() -> Result<&'static Runtime> {
    static RUNTIME: LazyLock<io::Result<Runtime>> = LazyLock::new(|| {
        let mut builder = Builder::new_multi_thread();
        builder
            .worker_threads(WORKERS)
            .thread_name("dotcraft")
            .enable_all()
            .build()
    });
    if is_in_async_context() {
        return Err(Error::invalid(
            "a blocking call in async code would stall the runtime; use `.await` instead",
        ));
    }
    RUNTIME.as_ref().map_err(|cause| {
        Error::not_sent(ErrorKind::Connect, "cannot start the client's runtime").with_source(cause)
    })
}

/// Waits for any future, such as that of [`Client::close`](crate::Client::close).
///
/// ```
/// assert_eq!(dotcraft_client::blocking::block_on(async { 7 }).unwrap(), 7);
/// ```
///
/// # Errors
///
/// [`ErrorKind::InvalidInput`] in async code.
pub fn block_on<F: IntoFuture>(future: F) -> Result<F::Output> {
    Ok(get_runtime()?.block_on(async { future.await }))
}

/// Runs code that blocks, such as a question at the terminal, from a handler or a tool. `work` may
/// call [`wait`](Wait::wait).
///
/// ```
/// use dotcraft_client::{Tool, blocking::unblock};
///
/// let tool = Tool::new("motd", "Reads the message of the day.", |(), _| {
///     unblock(|| Ok(std::fs::read_to_string("/etc/motd")?))
/// });
/// ```
#[doc(alias = "spawn_blocking")]
pub async fn unblock<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    match tokio::task::spawn_blocking(work)
        .await
        .map_err(|it| it.try_into_panic())
    {
        Ok(output) => output,
        Err(Ok(panic)) => panic::resume_unwind(panic),
        // The runtime is shutting down, and is about to drop this future.
        Err(Err(_)) => std::future::pending().await,
    }
}

/// Gives each call and builder of the client a blocking form.
pub trait Wait<T, E>: IntoFuture<Output = Result<T, E>> + Sized
where
    Error: From<E>,
{
    /// Blocks until it is done.
    ///
    /// # Errors
    ///
    /// Its own, or [`ErrorKind::InvalidInput`] in async code.
    fn wait(self) -> Result<T> {
        Ok(block_on(self)??)
    }
}

impl<T, E, F: IntoFuture<Output = Result<T, E>>> Wait<T, E> for F where Error: From<E> {}

/// Makes an iterator of each stream of the client.
pub trait WaitEach<T, E>: Stream<Item = Result<T, E>> + Unpin
where
    Error: From<E>,
{
    /// The items, each as soon as it has come. In async code, one error.
    ///
    /// ```
    /// use dotcraft_client::{RunEvent, Thread, blocking::{Wait, WaitEach}};
    ///
    /// fn print_reply(thread: &Thread) -> dotcraft_client::Result<()> {
    ///     for event in thread.run("Count to ten.").stream().wait()?.wait_each() {
    ///         if let RunEvent::AgentMessageDelta(delta) = event? {
    ///             print!("{}", delta.text());
    ///         }
    ///     }
    ///     Ok(())
    /// }
    /// ```
    fn wait_each(&mut self) -> impl Iterator<Item = Result<T>> {
        let mut is_finished = false;
        iter::from_fn(move || {
            let next = get_runtime().map(|runtime| match is_finished {
                true => None,
                false => runtime.block_on(self.next()),
            });
            let was_finished = std::mem::replace(&mut is_finished, !matches!(next, Ok(Some(_))));
            match next {
                Ok(item) => item.map(|it| Ok(it?)),
                Err(error) => (!was_finished).then_some(Err(error)),
            }
        })
    }
}

impl<T, E, S: Stream<Item = Result<T, E>> + Unpin> WaitEach<T, E> for S where Error: From<E> {}
