//! The public handle to one thread's view.

use std::fmt;

use dotcraft_wire::{SessionThread, TurnId};

use super::{
    activity::Activity,
    shared::{Mirror, SharedView},
};
use crate::{
    callbacks::Prompt,
    error::Result,
    events::has_turn,
    thread::Thread,
    transcript::{Changes, Transcript},
};

/// A thread's conversation and state, kept current through other clients' turns, reconnections,
/// rollbacks and archiving. [`Thread::view`] opens one.
///
/// It does not change while you draw it, only inside [`changed`](Self::changed) and
/// [`load_older`](Self::load_older). All views of a thread on one client read the same
/// [`SharedView`], so they share its subscription, its items and its window.
///
/// ```
/// # async fn show(thread: dotcraft_client::Thread) -> dotcraft_client::Result<()> {
/// let mut view = thread.view().await?;
/// loop {
///     for entry in view.transcript().entries() {
///         println!("{}: {}", entry.item().kind, entry.text());
///     }
///     println!("[{}]", view.activity());
///     view.changed().await?;
/// }
/// # }
/// ```
pub struct ThreadView {
    shared: SharedView,
    mirror: Mirror,
}

impl Thread {
    /// Opens a [`ThreadView`]: the conversation, kept current for a screen. The thread may be
    /// archived, or in the middle of a turn.
    ///
    /// ```
    /// # async fn example(thread: dotcraft_client::Thread) -> dotcraft_client::Result<()> {
    /// let view = thread.view().await?;
    /// println!("{} items", view.transcript().items().count());
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If the thread or its history cannot be read.
    pub async fn view(&self) -> Result<ThreadView> {
        Ok(self.shared_view().await?.to_view())
    }
}

impl SharedView {
    /// Returns a [`ThreadView`] of the current state. It makes no request and copies no item.
    pub fn to_view(&self) -> ThreadView {
        ThreadView {
            shared: self.clone(),
            mirror: Mirror::new(self),
        }
    }
}

impl ThreadView {
    /// The thread, to run turns on.
    pub fn thread(&self) -> &Thread {
        self.shared.thread()
    }

    /// The shared view that this one reads.
    pub fn shared(&self) -> &SharedView {
        &self.shared
    }

    /// The conversation: the latest items at first, and then all that follow, within the
    /// [window](Self::set_window).
    pub fn transcript(&self) -> &Transcript {
        &self.mirror.transcript
    }

    /// The thread's name, status and settings. The current plan and queue are in the
    /// [`transcript`](Self::transcript).
    pub fn header(&self) -> &SessionThread {
        &self.mirror.header
    }

    /// What the thread is doing. A sub-agent's prompt counts as the thread's, also in a handler.
    pub fn activity(&self) -> Activity {
        self.mirror.status.activity
    }

    /// The turn that is in progress, whoever started it.
    ///
    /// A 0.5 server may not name a turn that began before the view was opened until the turn's
    /// next event.
    pub fn running_turn(&self) -> Option<&TurnId> {
        let runtime = &self.header().runtime;
        let last_turn = self.transcript().turns().next_back().map(|it| it.header());
        let unfinished = last_turn.filter(|turn| !turn.status.is_terminal());
        let turn_id = runtime.active_turn_id.as_ref();
        turn_id
            .or(unfinished.map(|it| &it.id))
            .filter(|_| has_turn(runtime))
    }

    /// The approvals, questions and elicitations that wait for the user, oldest first: those that
    /// no handler has taken. Clone one to answer it at any later time. It leaves the view once it is
    /// answered, here or elsewhere.
    ///
    /// ```
    /// # fn allow_all(view: &dotcraft_client::ThreadView) {
    /// use dotcraft_client::{Prompt, wire::ApprovalDecision};
    ///
    /// for prompt in view.prompts() {
    ///     if let Prompt::Approval(approval) = prompt {
    ///         approval.answer(ApprovalDecision::Accept);
    ///     }
    /// }
    /// # }
    /// ```
    pub fn prompts(&self) -> impl Iterator<Item = &Prompt> {
        self.mirror.prompts.values().filter(|it| it.is_open())
    }

    /// Whether the view follows the server. If not, it shows the last known state, and catches up
    /// by itself.
    pub fn is_connected(&self) -> bool {
        self.mirror.status.is_connected
    }

    /// Whether the last error was permanent, so that [`changed`](Self::changed) fails from now on.
    pub fn is_closed(&self) -> bool {
        self.mirror.is_closed
    }

    /// Whether history may go further back than the transcript.
    pub fn has_older(&self) -> bool {
        self.mirror.status.has_older
    }

    /// Sets how many items this client's views of the thread keep, as [`SharedView::set_window`].
    pub fn set_window(&mut self, max_item_count: usize) {
        self.shared.set_window(max_item_count);
    }

    /// Waits until something has changed, and says what. All that has arrived since the last call
    /// is one change. It is cancel safe.
    ///
    /// ```
    /// # async fn show(mut view: dotcraft_client::ThreadView) -> dotcraft_client::Result<()> {
    /// let changes = view.changed().await?;
    /// for (turn, item) in &changes.items {
    ///     println!("{:?}", view.transcript().entry(turn, item));
    /// }
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// Permanently, once the thread is deleted ([`NotFound`](crate::ErrorKind::NotFound)), the
    /// client has ended, or a turn or an item is [`TooLarge`](crate::ErrorKind::TooLarge).
    /// [`is_closed`](Self::is_closed) is then true. Also when the server refuses to give its
    /// history, and then the view tries again. An outage is no error.
    pub async fn changed(&mut self) -> Result<Changes> {
        self.mirror.wait_for_changes(&self.shared).await
    }

    /// Adds up to about 100 items before the oldest, and returns whether there were any. The next
    /// [`changed`](Self::changed) reports them. It is cancel safe.
    ///
    /// ```
    /// # async fn all(mut view: dotcraft_client::ThreadView) -> dotcraft_client::Result<()> {
    /// while view.load_older().await? {}
    /// println!("{} items in all", view.transcript().items().count());
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If history cannot be read. The call can then be repeated.
    pub async fn load_older(&mut self) -> Result<bool> {
        self.mirror.load_older(&self.shared).await
    }

    /// Asks the server to stop the turn that is running now, as [`SharedView::interrupt`].
    ///
    /// ```
    /// # async fn on_escape(view: &dotcraft_client::ThreadView) -> dotcraft_client::Result<()> {
    /// view.interrupt().await
    /// # }
    /// ```
    ///
    /// # Errors
    ///
    /// As [`SharedView::interrupt`].
    pub async fn interrupt(&self) -> Result<()> {
        self.shared.interrupt().await
    }
}

impl fmt::Debug for ThreadView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ThreadView")
            .field("thread", self.thread().id())
            .field("activity", &self.activity())
            .field("is_connected", &self.is_connected())
            .finish_non_exhaustive()
    }
}
