//! The input with which the server tells a thread that one of its background tasks has ended.

use std::time::Duration;

use dotcraft_wire::*;

use crate::state::{ServerState, TurnKey};

/// The interval in which an idle thread has neither background work nor the notice of its end.
const IDLE_INTERVAL: Duration = Duration::from_millis(1);

pub(super) struct TaskNotice {
    pub(super) kind: &'static str,
    pub(super) task_id: String,
    pub(super) label: String,
    /// `completed`, `failed`, or the word for a stopped task of this kind.
    pub(super) status: &'static str,
    pub(super) display_text: String,
    pub(super) summary: String,
    /// The last element of the envelope: `result` or `output_file`.
    pub(super) detail: Option<String>,
}

impl TaskNotice {
    /// The text that the model reads.
    fn format_envelope(&self) -> String {
        let Self {
            task_id, summary, ..
        } = self;
        let status = Some(self.status)
            .filter(|it| ["completed", "failed"].contains(it))
            .unwrap_or("stopped");
        let detail = self
            .detail
            .as_ref()
            .map_or_default(|detail| format!("{detail}\n"));
        format!(
            "<task_notification>\n<task_id>{task_id}</task_id>\n<status>{status}</status>\n\
             <summary>{summary}</summary>\n{detail}</task_notification>"
        )
    }
}

pub(super) fn is_task_notice(input: &QueuedTurnInput) -> bool {
    input.trigger_status.is_some()
}

impl ServerState {
    pub(crate) fn complete_task(&mut self, thread: &ThreadId, kind: &'static str, task_id: &str) {
        let summary = format!("Task {task_id} finished");
        let notice = TaskNotice {
            kind,
            task_id: task_id.to_owned(),
            label: task_id.to_owned(),
            status: "completed",
            display_text: summary.clone(),
            summary,
            detail: None,
        };
        self.deliver_notice(thread, notice);
    }

    /// A running turn gets the notice as guidance. An idle thread starts a turn for it.
    pub(super) fn deliver_notice(&mut self, thread: &ThreadId, notice: TaskNotice) {
        if !self.rules().notifies_of_tasks {
            return;
        }
        let active = self.threads.get(thread).and_then(|it| it.active.as_ref());
        if active.is_some_and(|active| !active.work.is_cancelled) {
            self.enqueue_notice(thread, notice);
        } else {
            let thread = thread.clone();
            self.after(IDLE_INTERVAL, move |server_state| {
                _ = server_state.enqueue_notice(&thread, notice)
            });
        }
    }

    fn enqueue_notice(&mut self, thread: &ThreadId, notice: TaskNotice) -> Option<()> {
        let mut input = self.create_server_input(thread, &notice.display_text)?;
        input.materialized_input_parts[0].text = Some(notice.format_envelope());
        (input.trigger_kind, input.trigger_status) =
            (Some(notice.kind.into()), Some(notice.status.into()));
        (input.trigger_label, input.trigger_ref_id) = (Some(notice.label), Some(notice.task_id));
        if self.threads.get(thread)?.active.is_some() {
            return self.add_guidance(input).ok();
        }
        self.append(input).ok()?;
        self.advance_queue(thread);
        Some(())
    }

    /// Input that no client has sent.
    pub(super) fn create_server_input(
        &mut self,
        thread: &ThreadId,
        text: &str,
    ) -> Option<QueuedTurnInput> {
        let parts = vec![InputPart::new(InputKind::Text).with_text(text)];
        self.submission(thread, parts, None, None).ok()
    }

    /// Every turn starts by taking the queued notices as guidance.
    pub(super) fn admit_queued_notices(&mut self, run: &TurnKey) -> Option<()> {
        let queue = &mut self.threads.get_mut(&run.thread)?.header.queued_inputs;
        queue.iter().find(|input| is_task_notice(input))?;
        for input in queue.iter_mut().filter(|input| is_task_notice(input)) {
            (input.status, input.ready_after_turn_id) =
                (QueuedInputStatus::GuidancePending, Some(run.turn.clone()));
        }
        self.publish_queue(&run.thread).ok()?;
        while self.take_notice(run).is_some() {}
        Some(())
    }

    /// Makes the oldest pending notice part of the turn.
    pub(crate) fn take_notice(&mut self, run: &TurnKey) -> Option<UserMessagePayload> {
        self.running(run)?;
        let queue = &mut self.threads.get_mut(&run.thread)?.header.queued_inputs;
        let input = queue.extract_if(.., |input| is_task_notice(input)).next()?;
        self.close_text_as(run, MessagePhase::FinalAnswer);
        let turn = &self.running_mut(run)?.0.header;
        let message = super::input::user_message(input, Some(UserDeliveryMode::Guidance), turn);
        self.add_item(run, ItemKind::UserMessage, message.clone().into());
        self.publish_queue(&run.thread).ok()?;
        Some(message)
    }
}
