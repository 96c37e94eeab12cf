//! Input that waits: for its own turn, or to steer the running one.

use std::collections::HashMap;

use dotcraft_wire::{methods::*, *};

use super::{call::Call, input::user_message, task_notices::is_task_notice};
use crate::{
    rejection::{Outcome, Rejection, ensure, non_blank, required},
    state::{Audience, ClientId, ServerState, TurnKey},
};

fn is_guidance(input: &QueuedTurnInput) -> bool {
    input.status == QueuedInputStatus::GuidancePending
}

impl ServerState {
    fn queue(&mut self, id: &ThreadId) -> Outcome<&mut Vec<QueuedTurnInput>> {
        Ok(&mut self.thread_mut(id)?.header.queued_inputs)
    }

    fn queue_position(&mut self, thread: &ThreadId, id: &str) -> Outcome<usize> {
        let position = self.queue(thread)?.iter().position(|input| input.id == id);
        position.ok_or_else(|| {
            (self.rules().missing_queued_input)(format!("There is no queued input '{id}'."))
        })
    }

    /// Sends the whole queue to the thread's feeds, and returns it.
    pub(super) fn publish_queue(&mut self, id: &ThreadId) -> Outcome<Vec<QueuedTurnInput>> {
        let queue = self.queue(id)?.clone();
        let params = ThreadQueueUpdatedNotification::default()
            .with_thread_id(id)
            .with_queued_inputs(queue);
        self.publish::<ThreadQueueUpdated>(id, Audience::Everyone, &params);
        Ok(params.queued_inputs.unwrap_or_default())
    }

    /// The server does not announce a request that leaves the queue as it was.
    fn publish_queue_if(&mut self, changed: bool, id: &ThreadId) -> Outcome<Vec<QueuedTurnInput>> {
        match changed {
            true => self.publish_queue(id),
            false => self.queue(id).cloned(),
        }
    }

    /// Only the end of a turn or of maintenance moves the queue, so input for an idle thread stays.
    pub(super) fn enqueue(
        &mut self,
        call: Call<TurnEnqueue>,
        params: TurnEnqueueParams,
    ) -> Outcome {
        let id = params.thread_id;
        let input = self.queued_submission(
            &id,
            params.input,
            params.sender,
            params.client_user_message_id,
        )?;
        let (input, queue) = self.append(input)?;
        self.reply(call, &TurnEnqueueResult::new(input, queue))
    }

    /// Adds input to the end of its thread's queue. Returns it as stored, and the whole queue.
    pub(super) fn append(
        &mut self,
        mut input: QueuedTurnInput,
    ) -> Outcome<(QueuedTurnInput, Vec<QueuedTurnInput>)> {
        let thread = self.thread_mut(&input.thread_id)?;
        thread.check_active()?;
        input.ready_after_turn_id = thread.run().map(|run| run.turn);
        thread.header.queued_inputs.push(input.clone());
        let queue = self.publish_queue(&input.thread_id)?;
        Ok((input, queue))
    }

    pub(super) fn remove_queued(
        &mut self,
        call: Call<TurnQueueRemove>,
        params: TurnQueueRemoveParams,
    ) -> Outcome {
        let id = required(params.thread_id, "threadId")?;
        let position =
            self.queue_position(&id, &required(params.queued_input_id, "queuedInputId")?)?;
        self.queue(&id)?.remove(position);
        let queue = self.publish_queue(&id)?;
        self.reply(
            call,
            &TurnQueueRemoveResponse::default().with_queued_inputs(queue),
        )
    }

    pub(super) fn reorder_queue(
        &mut self,
        call: Call<TurnQueueReorder>,
        params: TurnQueueReorderParams,
    ) -> Outcome {
        let id = required(params.thread_id, "threadId")?;
        let order = required(params.ordered_queued_input_ids, "orderedQueuedInputIds")?;
        let rank: HashMap<_, _> = order.iter().zip(0..).collect();
        let queue = self.queue(&id)?;
        let complete =
            order.len() == queue.len() && queue.iter().all(|input| rank.contains_key(&input.id));
        ensure(
            complete,
            "'orderedQueuedInputIds' must name each queued input once.",
        )?;
        let changes = !queue.is_sorted_by_key(|input| rank[&input.id]);
        queue.sort_by_key(|input| rank[&input.id]);
        let queue = self.publish_queue_if(changes, &id)?;
        self.reply(
            call,
            &TurnQueueReorderResponse::default().with_queued_inputs(queue),
        )
    }

    pub(super) fn update_queued(
        &mut self,
        call: Call<TurnQueueUpdate>,
        params: TurnQueueUpdateParams,
    ) -> Outcome {
        let id = required(params.thread_id, "threadId")?;
        let status = required(params.status, "status")?;
        let steers = status == QueuedInputStatus::GuidancePending;
        ensure(
            steers || status == QueuedInputStatus::Queued,
            "'status' must be 'queued' or 'guidancePending'.",
        )?;
        let expected = params.expected_turn_id;
        let expected = expected.filter(|turn| !turn.as_str().trim().is_empty());
        let expected = required(expected, "expectedTurnId")?;
        let position =
            self.queue_position(&id, &required(params.queued_input_id, "queuedInputId")?)?;
        let input = &self.queue(&id)?[position];
        let changes = input.status != status;
        if is_guidance(input) && input.ready_after_turn_id.as_ref() != Some(&expected) {
            return Err(Rejection::internal(
                "The input is guidance for another turn.",
            ));
        }
        if changes && steers {
            self.check_expected_turn(&id, &expected, "guide")?;
            self.queue(&id)?[position].ready_after_turn_id = Some(expected);
        }
        self.queue(&id)?[position].status = status;
        let queue = self.publish_queue_if(changes, &id)?;
        self.reply(
            call,
            &TurnQueueUpdateResult::default().with_queued_inputs(queue),
        )
    }

    /// The server has no error code for either failure, so a client can only match the detail.
    fn check_expected_turn(&self, id: &ThreadId, expected: &TurnId, verb: &str) -> Outcome {
        let thread = self.thread(id)?;
        thread.check_active()?;
        let detail = match thread.run() {
            Some(run) if run.turn == *expected => return Ok(()),
            Some(run) => format!(
                "Expected active turn id '{expected}' but found '{}'.",
                run.turn
            ),
            None => format!("Thread '{id}' has no active turn to {verb}."),
        };
        Err(Rejection::internal(detail))
    }

    pub(super) fn steer_turn(&mut self, call: Call<TurnSteer>, params: TurnSteerParams) -> Outcome {
        let id = params.thread_id;
        let is_named = !params.expected_turn_id.as_str().trim().is_empty();
        ensure(is_named, "'expectedTurnId' is required.")?;
        let input = self.queued_submission(
            &id,
            params.input,
            params.sender,
            params.client_user_message_id,
        )?;
        let thread = self.thread(&id)?;
        if thread.internal {
            return Err(Rejection::internal("An internal thread cannot be steered."));
        }
        ensure(thread.parent().is_none(), "A sub-agent cannot be steered.")?;
        if thread.compacting {
            return Err(Rejection::internal(format!(
                "Thread '{id}' is running maintenance and cannot be steered."
            )));
        }
        self.check_expected_turn(&id, &params.expected_turn_id, "steer")?;
        self.reply(call, &TurnSteerResult::new(params.expected_turn_id))?;
        self.add_guidance(input)
    }

    pub(super) fn add_guidance(&mut self, mut input: QueuedTurnInput) -> Outcome {
        input.status = QueuedInputStatus::GuidancePending;
        self.append(input).map(drop)
    }

    /// Whether a client's input waits to steer the turn. A task's notice does not preempt it.
    pub(crate) fn has_guidance(&self, run: &TurnKey) -> bool {
        let mut queue = self
            .running(run)
            .into_iter()
            .flat_map(|(thread, _)| &thread.header.queued_inputs);
        queue.any(|input| is_guidance(input) && !is_task_notice(input))
    }

    /// Makes the waiting guidance part of the turn, and returns its texts.
    pub(crate) fn take_guidance(&mut self, run: &TurnKey) -> Vec<String> {
        if !self.has_guidance(run) {
            return Vec::new();
        }
        let Ok(queue) = self.queue(&run.thread) else {
            return Vec::new();
        };
        let guidance: Vec<_> = queue
            .extract_if(.., |input| is_guidance(input) && !is_task_notice(input))
            .collect();
        let texts = guidance
            .iter()
            .map(|input| input.display_text.clone())
            .collect();
        for input in guidance {
            if let Some((turn, _)) = self.running_mut(run) {
                let message = user_message(input, Some(UserDeliveryMode::Guidance), &turn.header);
                self.add_item(run, ItemKind::UserMessage, message.into());
            }
        }
        let _ = self.publish_queue(&run.thread);
        texts
    }

    /// Guidance that an ending turn has not taken in becomes ordinary queued input.
    pub(super) fn return_guidance(&mut self, id: &ThreadId) {
        if let Ok(queue) = self.queue(id)
            && queue.iter().any(is_guidance)
        {
            queue
                .iter_mut()
                .for_each(|input| input.status = QueuedInputStatus::Queued);
            let _ = self.publish_queue(id);
        }
    }

    pub(super) fn start_queued(
        &mut self,
        call: Call<TurnQueueStart>,
        params: TurnQueueStartParams,
    ) -> Outcome {
        let id = required(params.thread_id, "threadId")?;
        let thread = self.thread(&id)?;
        thread.check_active()?;
        thread.check_idle()?;
        let position = match non_blank(&params.queued_input_id) {
            Some(input) => self.queue_position(&id, input)?,
            None if thread.header.queued_inputs.is_empty() => {
                return Err(Rejection::internal("The queue is empty."));
            }
            None => 0,
        };
        let run = self.dequeue(&id, position, Some(call.client))?;
        self.reply(
            call,
            &TurnQueueStartResponse::default().with_turn_id(&run.turn),
        )?;
        self.launch(&run);
        Ok(())
    }

    /// Starts the head of the queue, if the thread is free for it.
    pub(super) fn advance_queue(&mut self, id: &ThreadId) {
        let ready = self.thread(id).is_ok_and(|thread| {
            let paused = thread.is_queue_paused(self.release);
            let waiting = !thread.header.queued_inputs.is_empty() && !paused;
            waiting && thread.check_active().and(thread.check_idle()).is_ok()
        });
        if ready && let Ok(run) = self.dequeue(id, 0, None) {
            self.launch(&run);
        }
    }

    fn dequeue(
        &mut self,
        id: &ThreadId,
        position: usize,
        starter: Option<ClientId>,
    ) -> Outcome<TurnKey> {
        let input = self.queue(id)?.remove(position);
        self.publish_queue(id)?;
        self.create_turn(starter, input, Some(UserDeliveryMode::Queued))
    }
}
