//! The entry to a server's threads.

use dotcraft_wire::{
    SessionIdentity, SessionThread, ThreadId, ThreadItemsListParams, ThreadListParams,
    ThreadReadParams, ThreadTurnsListParams, methods,
};

use super::{Fork, OpenThread, Resume, Start, Thread, handle::read_header};
use crate::{Client, Pages, Result};

impl Thread {
    /// The thread's turns, without their items.
    pub fn turns(&self) -> Pages<methods::ThreadTurnsList> {
        self.client().threads().turns(self.id())
    }

    /// The items of all the thread's turns.
    pub fn items(&self) -> Pages<methods::ThreadItemsList> {
        self.client().threads().items(self.id())
    }

    /// Copies the thread, or its beginning, into a new one.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// let copy = thread.fork().name("Another approach").await?;
    /// # Ok(()) }
    /// ```
    pub fn fork(&self) -> OpenThread<Fork> {
        self.client().threads().fork(self.id())
    }
}

impl Client {
    /// Starts, finds and reads threads.
    pub fn threads(&self) -> Threads {
        Threads::new(self.clone())
    }
}

/// Starts, finds and reads threads.
///
/// Unless told otherwise, it acts for the operating system's user on the channel `sdk`, as
/// DotCraft's own SDKs do.
#[derive(Clone, Debug)]
pub struct Threads {
    client: Client,
}

impl Threads {
    pub(crate) fn new(client: Client) -> Self {
        Self { client }
    }

    /// Starts a new thread.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// let thread = client.threads().start().name("Release checks").await?;
    /// # Ok(()) }
    /// ```
    pub fn start(&self) -> OpenThread<Start> {
        OpenThread::new(self.client.clone(), Start::new(default_identity(), false))
    }

    /// Resumes the user's most recent active thread on the channel, or starts one.
    ///
    /// Tools, handlers, context, directories and instructions apply either way; the name and the
    /// model only to a new thread. An existing thread gets every restriction of the configuration,
    /// such as plan mode or a deny list, and keeps its own. If the two conflict, the call fails
    /// with [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// Two processes that call this concurrently can each start a thread.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// let thread = client.threads().get_or_create().user_id("me").await?;
    /// # Ok(()) }
    /// ```
    pub fn get_or_create(&self) -> OpenThread<Start> {
        OpenThread::new(self.client.clone(), Start::new(default_identity(), true))
    }

    /// Continues an existing thread. This also gives tools and handlers to a thread that another call
    /// has made, as for a worktree.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// let thread = client.threads().resume("thread_1").await?;
    /// # Ok(()) }
    /// ```
    pub fn resume(&self, id: impl Into<ThreadId>) -> OpenThread<Resume> {
        OpenThread::new(self.client.clone(), Resume::new(id.into()))
    }

    /// Copies a thread, or its beginning, into a new one.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// let copy = client.threads().fork("thread_1").await?;
    /// # Ok(()) }
    /// ```
    pub fn fork(&self, id: impl Into<ThreadId>) -> OpenThread<Fork> {
        OpenThread::new(self.client.clone(), Fork::new(id.into()))
    }

    /// A handle to manage a thread, even an archived one, without resuming it. It attaches by
    /// itself once a run or a subscription needs events.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// client.threads().get("thread_1").await?.rename("Notes").await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`NotFound`](crate::ErrorKind::NotFound) if there is no such thread. It can also fail [as
    /// any call](crate::Client::call).
    pub async fn get(&self, id: impl Into<ThreadId>) -> Result<Thread> {
        let handle = self.client.registry().add_handle(&id.into());
        read_header(&self.client, &handle.thread).await?;
        Thread::new(self.client.clone(), handle)
    }

    /// The header of a thread, without its history.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// println!("{}", client.threads().read("thread_1").await?.status);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`NotFound`](crate::ErrorKind::NotFound) if there is no such thread. It can also fail [as
    /// any call](crate::Client::call).
    pub async fn read(&self, id: impl Into<ThreadId>) -> Result<SessionThread> {
        Ok(self
            .client
            .call::<methods::ThreadRead>(ThreadReadParams::new(id))
            .await?
            .thread)
    }

    /// The user's threads, most recently active first.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// for summary in client.threads().list().all().await? {
    ///     println!("{}", summary.id);
    /// }
    /// # Ok(()) }
    /// ```
    pub fn list(&self) -> Pages<methods::ThreadList> {
        Pages::new(
            self.client.clone(),
            ThreadListParams::new(default_identity()),
        )
    }

    /// The turns of a thread, without their items.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// let turns = client.threads().turns("thread_1").all().await?;
    /// # Ok(()) }
    /// ```
    pub fn turns(&self, id: impl Into<ThreadId>) -> Pages<methods::ThreadTurnsList> {
        Pages::new(self.client.clone(), ThreadTurnsListParams::new(id))
    }

    /// The items of all turns of a thread.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(client: Client) -> Result<()> {
    /// let items = client.threads().items("thread_1").all().await?;
    /// # Ok(()) }
    /// ```
    pub fn items(&self, id: impl Into<ThreadId>) -> Pages<methods::ThreadItemsList> {
        Pages::new(self.client.clone(), ThreadItemsListParams::new(id))
    }
}

fn default_identity() -> SessionIdentity {
    let mut names = ["USER", "USERNAME", "LOGNAME"]
        .into_iter()
        .filter_map(|name| std::env::var(name).ok());
    let user = names.find(|name| !name.trim().is_empty());
    SessionIdentity::builder()
        .channel_name("sdk")
        .user_id(user.unwrap_or_else(|| "local-user".to_owned()))
        .build()
}
