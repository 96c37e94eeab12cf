//! A handle that does not keep its thread.

use std::fmt;

use dotcraft_wire::ThreadId;

use super::Thread;
use crate::{ToolContext, client::WeakClient};

/// A handle to a thread that keeps neither the thread nor its client alive.
///
/// A thread owns its tools and handlers, so one that captures a [`Thread`] is never freed. Capture
/// this instead.
///
/// ```
/// # use dotcraft_client::*;
/// # async fn example(thread: Thread) -> Result<()> {
/// let weak = thread.downgrade();
/// thread.add_handlers(Handlers::new().on_approval(move |_| {
///     println!("{:?} needs an approval", weak.upgrade().map(|it| it.snapshot().display_name.clone()));
///     async { wire::ApprovalDecision::Decline }
/// }))?;
/// # Ok(()) }
/// ```
#[derive(Clone)]
pub struct WeakThread {
    client: WeakClient,
    id: ThreadId,
}

impl WeakThread {
    /// The thread's id.
    pub fn id(&self) -> &ThreadId {
        &self.id
    }

    /// Returns a new handle, unless every handle and run of the thread has been dropped.
    pub fn upgrade(&self) -> Option<Thread> {
        let client = self.client.upgrade()?;
        let handle = client.registry().add_handle_if_retained(&self.id)?;
        Thread::new(client, handle).ok()
    }
}

impl Thread {
    /// Returns a [`WeakThread`], which a handler or tool of this thread can capture.
    pub fn downgrade(&self) -> WeakThread {
        WeakThread {
            client: self.client().downgrade(),
            id: self.id().clone(),
        }
    }
}

impl ToolContext {
    /// The thread that was given the tool. In a call from a sub-agent, that is its ancestor.
    pub fn thread(&self) -> WeakThread {
        WeakThread {
            client: WeakClient::from_erased(&self.owner.client),
            id: self.owner.thread.clone(),
        }
    }
}

impl fmt::Debug for WeakThread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("WeakThread").field(&self.id).finish()
    }
}
