//! The inputs that wait for a thread's running turn.

use dotcraft_wire::{
    ClientRequest, QueuedInputStatus, QueuedTurnInput, SenderContext, TurnEnqueueParams, TurnId,
    TurnQueueRemoveParams, TurnQueueReorderParams, TurnQueueStartParams, TurnQueueUpdateParams,
    methods,
};

use super::Thread;
use crate::{
    Delivery, Error, ErrorKind, Result, input, input::IntoInput, release::Release,
    state::StateInput,
};

impl Thread {
    /// Appends input to the thread's [`queue`](Self::queue). On an idle thread this starts
    /// nothing; [`IfBusy::Enqueue`](crate::IfBusy::Enqueue) is for input that must run either way.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// let entry = thread.enqueue("Afterwards, update the changelog.").await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput) or
    /// [`Unsupported`](crate::ErrorKind::Unsupported) for input that the server would drop. It can
    /// also fail [as any call](crate::Client::call).
    pub async fn enqueue(&self, input: impl IntoInput) -> Result<QueuedTurnInput> {
        self.queue().push(input, None).await
    }

    /// The inputs that wait for the running turn to end.
    pub fn queue(&self) -> Queue {
        Queue::new(self.clone())
    }
}

/// The queue of a thread. Its head starts when a turn completes normally.
///
/// The methods that change it return what it then holds.
#[derive(Clone, Debug)]
pub struct Queue {
    thread: Thread,
}

impl Queue {
    pub(super) fn new(thread: Thread) -> Self {
        Self { thread }
    }

    /// Reads the queue from the server.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// for entry in thread.queue().list().await? {
    ///     println!("{}", entry.display_text);
    /// }
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`NotFound`](crate::ErrorKind::NotFound) if there is no such thread. It can also fail [as
    /// any call](crate::Client::call).
    pub async fn list(&self) -> Result<Vec<QueuedTurnInput>> {
        Ok(self.thread.refresh().await?.queued_inputs)
    }

    /// Appends input, and returns its entry. On an idle thread this starts nothing.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(queue: Queue) -> Result<()> {
    /// let entry = queue.push("Afterwards, update the changelog.", None).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput) or
    /// [`Unsupported`](crate::ErrorKind::Unsupported) for input that the server would drop. It can
    /// also fail [as any call](crate::Client::call).
    pub async fn push(
        &self,
        input: impl IntoInput,
        sender: Option<SenderContext>,
    ) -> Result<QueuedTurnInput> {
        let mut params =
            TurnEnqueueParams::new(input::checked(input.into_input())?, self.thread.id());
        params.sender = sender;
        self.attach()
            .await?
            .check_input(&params.input, params.sender.as_ref())?;
        Ok(self
            .call::<methods::TurnEnqueue>(params)
            .await?
            .queued_input)
    }

    /// Takes an input out.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(queue: Queue) -> Result<()> {
    /// let entry = queue.push("Never mind.", None).await?;
    /// queue.remove(&entry.id).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If the queue has no such entry. It can also fail [as any call](crate::Client::call).
    pub async fn remove(&self, queued_input: &str) -> Result<Vec<QueuedTurnInput>> {
        let params = TurnQueueRemoveParams::builder()
            .thread_id(self.thread.id())
            .queued_input_id(queued_input)
            .build();
        let removed = self.call::<methods::TurnQueueRemove>(params).await?;
        Ok(removed.queued_inputs.unwrap_or_default())
    }

    /// Puts the inputs in this order, which must name them all.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(queue: Queue) -> Result<()> {
    /// let entries = queue.list().await?;
    /// queue.reorder(entries.into_iter().rev().map(|entry| entry.id)).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If `order` does not name each entry once. It can also fail [as any
    /// call](crate::Client::call).
    pub async fn reorder(
        &self,
        order: impl IntoIterator<Item: Into<String>>,
    ) -> Result<Vec<QueuedTurnInput>> {
        let params = TurnQueueReorderParams::new(
            self.thread.id(),
            order.into_iter().map(Into::into).collect::<Vec<_>>(),
        );
        let reordered = self.call::<methods::TurnQueueReorder>(params).await?;
        Ok(reordered.queued_inputs.unwrap_or_default())
    }

    /// Has the running turn take an input in as guidance, instead of leaving it for later.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(queue: Queue) -> Result<()> {
    /// let entry = queue.push("Leave the tests alone.", None).await?;
    /// queue.promote(&entry.id, "turn_001").await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If the queue has no such entry, or the turn does not run. It can also fail [as any
    /// call](crate::Client::call).
    pub async fn promote(
        &self,
        queued_input: &str,
        running: impl Into<TurnId>,
    ) -> Result<Vec<QueuedTurnInput>> {
        self.set_status(
            queued_input,
            running.into(),
            QueuedInputStatus::GuidancePending,
        )
        .await
    }

    /// Undoes [`promote`](Self::promote), if the turn has not taken the input in yet.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(queue: Queue) -> Result<()> {
    /// queue.demote("queued_1", "turn_001").await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// If the queue has no such entry. It can also fail [as any call](crate::Client::call).
    pub async fn demote(
        &self,
        queued_input: &str,
        running: impl Into<TurnId>,
    ) -> Result<Vec<QueuedTurnInput>> {
        self.set_status(queued_input, running.into(), QueuedInputStatus::Queued)
            .await
    }

    /// Starts an input, or else the head, on an idle thread, as is needed after a cancelled turn.
    /// Needs DotCraft 0.9.2.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(queue: Queue) -> Result<()> {
    /// let turn = queue.start(None).await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`TurnInProgress`](crate::ErrorKind::TurnInProgress) if the thread is busy, and
    /// [`Server`](crate::ErrorKind::Server) if the queue is empty. It can also fail [as any
    /// call](crate::Client::call).
    pub async fn start(&self, queued_input: Option<&str>) -> Result<TurnId> {
        let mut params = TurnQueueStartParams::new(self.thread.id());
        params.queued_input_id = queued_input.map(str::to_owned);
        self.attach().await?;
        let started = self.call::<methods::TurnQueueStart>(params).await?;
        let no_id = || {
            Error::received(
                ErrorKind::Protocol,
                "`turn/queue/start` returned no turn id",
            )
        };
        started.turn_id.ok_or_else(no_id)
    }

    async fn set_status(
        &self,
        queued_input: &str,
        running: TurnId,
        status: QueuedInputStatus,
    ) -> Result<Vec<QueuedTurnInput>> {
        let params = TurnQueueUpdateParams::builder()
            .thread_id(self.thread.id())
            .expected_turn_id(running)
            .queued_input_id(queued_input)
            .status(status)
            .build();
        let updated = self.call::<methods::TurnQueueUpdate>(params).await?;
        Ok(updated.queued_inputs.unwrap_or_default())
    }

    async fn call<M: ClientRequest>(&self, params: M::Params) -> Result<M::Result> {
        self.thread.client().call::<M>(params).await
    }

    /// The prompts of a turn that we set off must reach us.
    async fn attach(&self) -> Result<Release> {
        let release = self.thread.client().connection().await?.release;
        self.thread.handle.dispatch(StateInput::Listen);
        let attached = self.thread.await_feed().await;
        attached.map_err(|error| error.with_delivery(Delivery::NotSent))?;
        Ok(release)
    }
}
