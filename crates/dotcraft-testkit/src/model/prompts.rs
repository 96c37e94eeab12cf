//! Approvals and questions: who is asked, and what counts as the answer.

use std::collections::{BTreeMap, HashSet};

use dotcraft_wire::{methods::*, *};
use tokio::sync::oneshot;

use super::tool_results::ToolFailure;
use crate::{
    Approval, Message,
    state::{Client, ClientId, Ending, Event, Prompt, PromptKind, ServerState, TurnKey, Waiter},
};

/// What came of offering a prompt to a client.
pub(super) enum Offer {
    Sent,
    SentBefore,
    Incapable,
}

/// How a prompt is settled. Each kind of prompt reads its own part.
struct Answer {
    decision: ApprovalDecision,
    input: UserInputResponseResult,
}

impl From<ApprovalDecision> for Answer {
    fn from(decision: ApprovalDecision) -> Self {
        Self {
            decision,
            input: UserInputResponseResult::new(BTreeMap::new()),
        }
    }
}

impl Prompt {
    pub(super) fn is_approval(&self) -> bool {
        matches!(self.kind, PromptKind::Approval(..))
    }

    fn is_blocking(&self) -> bool {
        match &self.kind {
            PromptKind::Approval(..) => true,
            PromptKind::Input(params, _) => params.is_blocking != Some(false),
        }
    }

    fn is_answerable_by(&self, client: &Client) -> bool {
        match self.kind {
            PromptKind::Approval(..) => client.declared(|it| it.approval_support).unwrap_or(true),
            PromptKind::Input(..) => client
                .declared(|it| it.request_user_input_support)
                .unwrap_or(false),
        }
    }

    pub(super) fn offer(&mut self, id: ClientId, client: &mut Client) -> Offer {
        if !self.is_answerable_by(client) {
            return Offer::Incapable;
        }
        if !self.asked.insert(id) {
            return Offer::SentBefore;
        }
        let waiter = Waiter::Prompt {
            thread: self.run.thread.clone(),
            prompt: self.id.clone(),
        };
        match &self.kind {
            PromptKind::Approval(params, _) => {
                client.request(ItemApprovalRequest::NAME.into(), params, waiter)
            }
            PromptKind::Input(params, _) => {
                client.request(ItemToolRequestUserInput::NAME.into(), params, waiter)
            }
        };
        Offer::Sent
    }

    /// The answer in a reply, if it is a valid one.
    fn read(&self, reply: &Message) -> Option<Answer> {
        if !self.is_approval() {
            return Some(Answer {
                input: reply.outcome().ok()?,
                decision: ApprovalDecision::Decline,
            });
        }
        let decision = reply.outcome::<ApprovalResponseResult>().ok()?.decision;
        let refuses = matches!(
            decision,
            ApprovalDecision::Decline | ApprovalDecision::Cancel
        );
        (refuses || approves(&decision)).then(|| decision.into())
    }
}

pub(crate) fn approves(decision: &ApprovalDecision) -> bool {
    use ApprovalDecision::{Accept, AcceptAlways, AcceptForSession};
    matches!(decision, Accept | AcceptForSession | AcceptAlways)
}

impl ServerState {
    /// The decision `cancel` rejects the call that needed the approval, and then ends the turn.
    fn cancel_at_approval(&mut self, run: &TurnKey) {
        self.fail_built_in_calls(
            run,
            ToolFailure::ApprovalRejected,
            "The approval was rejected.",
        );
        self.end_turn(run, Ending::Cancelled("Cancelled by request"));
    }

    /// The decision that the thread's policy makes without asking anybody.
    fn policy_decision(&self, run: &TurnKey) -> Option<ApprovalDecision> {
        let (thread, active) = self.running(run)?;
        let live = thread
            .header
            .configuration
            .as_ref()
            .filter(|_| self.rules().live_approval_policy);
        match live.unwrap_or(&active.config).approval_policy.as_ref()? {
            ApprovalPolicy::AutoApprove => Some(ApprovalDecision::Accept),
            ApprovalPolicy::Deny => Some(ApprovalDecision::Decline),
            ApprovalPolicy::Interrupt => Some(ApprovalDecision::Cancel),
            _ => None,
        }
    }

    pub(super) fn apply_policy_to_pending(&mut self, thread: &ThreadId) {
        let approval = self.prompts(thread).find(|prompt| prompt.is_approval());
        if let Some(prompt) = approval
            && let Some(decision) = self.policy_decision(&prompt.run)
        {
            self.settle(thread, &prompt.id.clone(), decision.into());
        }
    }

    /// Asks for an approval. If the turn has ended, `answer` is dropped.
    pub(crate) fn ask_approval(
        &mut self,
        run: &TurnKey,
        approval: Approval,
        answer: oneshot::Sender<ApprovalDecision>,
    ) -> Option<()> {
        let Approval {
            kind,
            operation,
            target,
            reason,
            scope_key: scope,
            call_id,
            shell,
        } = approval;
        let (thread, active) = self.running(run)?;
        let remembered =
            thread.approved_scopes.contains(&scope) || self.always_approved.contains(&scope);
        let timeout = self.release.approval_timeout(&active.config);
        if let Some(decision) = remembered
            .then_some(ApprovalDecision::Accept)
            .or(self.policy_decision(run))
        {
            if decision == ApprovalDecision::Cancel {
                self.cancel_at_approval(run);
            }
            return answer.send(decision).ok();
        }

        let id = self.next_id("approval");
        let mut payload = ApprovalRequestPayload::builder()
            .approval_type(kind.clone())
            .operation(&operation)
            .reason(&reason)
            .request_id(&id)
            .scope_key(&scope)
            .target(&target)
            .build();
        let expires_at = timeout.map(|timeout| Timestamp::now() + timeout);
        let call_id = call_id.filter(|_| self.rules().approvals_name_call);
        let shell = shell.filter(|_| self.rules().shell_approval_details);
        (payload.expires_at, payload.call_id, payload.shell) =
            (expires_at, call_id.clone(), shell.clone());
        let item = self.add_item(run, ItemKind::ApprovalRequest, payload.into())?;
        let item_id = self.item(run, item)?.id.clone();
        let mut params = ApprovalRequestParams::builder()
            .thread_id(&run.thread)
            .turn_id(&run.turn)
            .item_id(item_id)
            .approval_type(kind)
            .operation(operation)
            .request_id(&id)
            .scope_key(scope)
            .target(target)
            .build();
        (params.reason, params.expires_at) = (Some(reason), expires_at);
        (params.call_id, params.shell) = (call_id, shell);

        if let Some(timeout) = timeout.filter(|_| self.timeouts) {
            let (thread, id) = (run.thread.clone(), id.clone());
            self.after(timeout, move |server_state| {
                server_state.fall_back(&thread, &id);
                server_state.unstall(&thread, &id, None);
            });
        }
        self.open_prompt(run, id, PromptKind::Approval(params.into(), answer))?;
        self.decline_without_starter(&run.thread);
        Some(())
    }

    pub(crate) fn is_in_plan_mode(&self, run: &TurnKey) -> bool {
        let mode = self
            .running(run)
            .and_then(|(_, active)| active.config.mode.as_ref());
        mode.is_some_and(|mode| mode.as_str() == "plan")
    }

    /// Asks questions. If the turn has ended, `answer` is dropped.
    pub(crate) fn ask_input(
        &mut self,
        run: &TurnKey,
        questions: Vec<UserInputQuestion>,
        blocking: bool,
        answer: oneshot::Sender<UserInputResponseResult>,
    ) -> Option<()> {
        // A sub-agent may not ask the user.
        if self.running(run)?.0.parent().is_some() {
            let nothing = UserInputResponseResult::new(BTreeMap::new());
            return answer.send(nothing).ok();
        }
        let id = self.next_id("input");
        let payload =
            UserInputRequestPayload::new(questions.clone(), &id).with_is_blocking(blocking);
        let item = self.add_item(run, ItemKind::UserInputRequest, payload.into())?;
        let item_id = self.item(run, item)?.id.clone();
        let mut params = UserInputRequestParams::builder()
            .thread_id(&run.thread)
            .turn_id(&run.turn)
            .item_id(item_id)
            .questions(questions)
            .request_id(&id)
            .build();
        params.is_blocking = self.release.is_blocking(Some(blocking));
        self.open_prompt(run, id, PromptKind::Input(params.into(), answer))
    }

    fn open_prompt(&mut self, run: &TurnKey, id: String, kind: PromptKind) -> Option<()> {
        let prompt = Prompt {
            id: id.clone(),
            run: run.clone(),
            kind,
            asked: HashSet::new(),
        };
        let starter = self
            .running(run)?
            .1
            .starter
            .and_then(|client| self.client(client));
        let stranded = starter.is_some_and(|client| !prompt.is_answerable_by(client));
        self.channels
            .entry(run.thread.clone())
            .or_default()
            .prompts
            .push(prompt);
        self.refresh_waiting(run);
        match stranded {
            true => self.fall_back(&run.thread, &id),
            false => self.publish_event(&run.thread, Event::Prompt(id)),
        }
        Some(())
    }

    fn prompts(&self, thread: &ThreadId) -> impl Iterator<Item = &Prompt> {
        self.channels
            .get(thread)
            .into_iter()
            .flat_map(|channel| &channel.prompts)
    }

    fn refresh_waiting(&mut self, run: &TurnKey) {
        let waits_on_any = self.rules().waits_on_optional_input;
        let prompts = self
            .prompts(&run.thread)
            .filter(|prompt| waits_on_any || prompt.is_blocking());
        let status = match prompts.map(Prompt::is_approval).max() {
            Some(true) => TurnStatus::WaitingApproval,
            Some(false) => TurnStatus::WaitingInput,
            None => TurnStatus::Running,
        };
        if let Some((turn, _)) = self.running_mut(run) {
            turn.header.status = status;
        }
        self.refresh_runtime(&run.thread);
    }

    pub(super) fn pending_requests(&self, thread: &ThreadId) -> Vec<ThreadPendingRequestState> {
        let state = |prompt: &Prompt| {
            let (item, method) = match &prompt.kind {
                PromptKind::Approval(params, _) => (&params.item_id, ItemApprovalRequest::NAME),
                PromptKind::Input(params, _) => (&params.item_id, ItemToolRequestUserInput::NAME),
            };
            ThreadPendingRequestState::builder()
                .turn_id(&prompt.run.turn)
                .item_id(item)
                .is_blocking(prompt.is_blocking())
                .method(method)
                .request_id(&prompt.id)
                .build()
        };
        self.prompts(thread).map(state).collect()
    }

    /// Sends a client the prompts that it has not had. A replayed approval stalls nothing.
    pub(super) fn replay_prompts(&mut self, id: ClientId, thread: &ThreadId) {
        let (Some(channel), Some(client)) =
            (self.channels.get_mut(thread), self.clients.get_mut(&id))
        else {
            return;
        };
        let unanswerable: Vec<_> = (channel.prompts.iter_mut())
            .filter_map(|prompt| {
                matches!(prompt.offer(id, client), Offer::Incapable).then(|| prompt.id.clone())
            })
            .collect();
        for prompt in unanswerable {
            self.prompt_went_unanswered(id, thread, &prompt);
        }
    }

    pub(super) fn answer_prompt(
        &mut self,
        client: ClientId,
        thread: &ThreadId,
        id: &str,
        reply: &Message,
    ) {
        let answer = self
            .prompts(thread)
            .find(|prompt| prompt.id == id)
            .and_then(|prompt| prompt.read(reply));
        match answer {
            Some(answer) => self.settle(thread, id, answer),
            None => self.prompt_went_unanswered(client, thread, id),
        }
        self.unstall(thread, id, Some(client));
    }

    /// A client cannot answer a prompt, has answered it badly, or has gone.
    pub(super) fn prompt_went_unanswered(&mut self, client: ClientId, thread: &ThreadId, id: &str) {
        if self.rules().any_client_settles_prompt {
            return self.fall_back(thread, id);
        }
        let prompts = self
            .channels
            .get_mut(thread)
            .into_iter()
            .flat_map(|channel| &mut channel.prompts);
        for prompt in prompts.filter(|prompt| prompt.id == id) {
            prompt.asked.remove(&client);
        }
    }

    /// Declines a thread's pending approval, where that depends on a connection that is gone.
    pub(super) fn decline_without_starter(&mut self, thread: &ThreadId) {
        let approval = self.prompts(thread).find(|prompt| prompt.is_approval());
        if self.rules().approvals_need_starter
            && let Some(prompt) = approval
            && let Some(starter) = self.starter(&prompt.run)
            && self.client(starter).is_none()
        {
            self.fall_back(thread, &prompt.id.clone());
        }
    }

    /// A policy that decides by itself has done so before anybody was asked, which leaves refusal.
    fn fall_back(&mut self, thread: &ThreadId, id: &str) {
        self.settle(thread, id, ApprovalDecision::Decline.into());
    }

    /// Settles the prompts of a turn that is ending.
    pub(super) fn abandon_prompts(&mut self, run: &TurnKey) {
        let prompts = self
            .channels
            .get_mut(&run.thread)
            .map(|channel| std::mem::take(&mut channel.prompts));
        for prompt in prompts.unwrap_or_default() {
            self.record_answer(prompt, ApprovalDecision::Cancel.into());
        }
    }

    /// The first answer wins: a prompt that is not pending stays as it was settled.
    fn settle(&mut self, thread: &ThreadId, id: &str, answer: Answer) {
        let Some(channel) = self.channels.get_mut(thread) else {
            return;
        };
        let Some(prompt) = channel
            .prompts
            .extract_if(.., |prompt| prompt.id == id)
            .next()
        else {
            return;
        };
        let (run, cancels) = (
            prompt.run.clone(),
            answer.decision == ApprovalDecision::Cancel,
        );
        self.refresh_waiting(&run);
        self.record_answer(prompt, answer);
        if cancels {
            self.cancel_at_approval(&run);
        }
    }

    fn record_answer(
        &mut self,
        Prompt { id, run, kind, .. }: Prompt,
        Answer { decision, input }: Answer,
    ) {
        match kind {
            PromptKind::Approval(params, script) => {
                match (&decision, self.threads.get_mut(&run.thread)) {
                    (ApprovalDecision::AcceptForSession, Some(thread)) => {
                        thread.approved_scopes.insert(params.scope_key)
                    }
                    (ApprovalDecision::AcceptAlways, _) => {
                        self.always_approved.insert(params.scope_key)
                    }
                    _ => false,
                };
                let payload = ApprovalResponsePayload::builder()
                    .approved(approves(&decision))
                    .decision(decision.clone())
                    .request_id(id)
                    .build();
                self.add_response::<ItemApprovalResolved>(
                    &run,
                    ItemKind::ApprovalResponse,
                    payload.into(),
                );
                let _ = script.send(decision);
            }
            PromptKind::Input(_, script) => {
                let payload = UserInputResponsePayload::new(id, input.clone()).into();
                self.add_response::<ItemToolRequestUserInputResolved>(
                    &run,
                    ItemKind::UserInputResponse,
                    payload,
                );
                let _ = script.send(input);
            }
        }
    }

    fn add_response<Resolved: Method<Params = ItemNotification>>(
        &mut self,
        run: &TurnKey,

        kind: ItemKind,
        payload: ItemPayload,
    ) {
        let Some(response) = self.open_item(run, kind, payload) else {
            return;
        };
        if let Some(item) = self.item(run, response) {
            (item.status, item.completed_at) = (ItemStatus::Completed, Some(Timestamp::now()));
        }
        self.publish_item::<Resolved>(run, response);

        self.close_item(run, response, |_| {});
    }
}
