//! One message with asynchronous questions, from its arrival until its answer has been read.

use std::{collections::BTreeMap, mem};

use dotcraft_wire::{
    ItemId, SessionItem, Timestamp, TurnId, TurnStartParams, UserInputOption, UserInputQuestion,
    UserInputRequestParams, UserInputResponseResult,
};

use crate::{
    Input,
    async_question::{
        AsyncAnswer, AsyncQuestion, format_answers, format_message_id, list_questions,
    },
    callbacks::HandlerResult,
    input::new_message_id,
    state::{
        Action, Context, Id, IfBusy, Origin, Reply, RunOptions,
        run::{RunState, Signal},
        runs::Runs,
    },
};

pub(super) struct Question {
    /// Also the id of the run that sends the answer.
    pub(super) id: Id,
    pub(super) turn: TurnId,
    pub(super) item: ItemId,
    pub(super) asked_at: Timestamp,
    pub(super) status: Status,
    /// The handlers that are installed have had it.
    pub(super) was_offered: bool,
    /// No event that could have closed it has been missed.
    pub(super) is_verified: bool,
    /// The id and text of each question in the message that no input has answered.
    unanswered: Vec<(String, String)>,
}

/// ```text
/// Unassigned ⇄ Offered ┬→ Answered → Sending
///            ⇄ Shown   ┘
/// ```
pub(super) enum Status {
    Unassigned,
    /// A handler has it.
    Offered,
    /// The views have it.
    Shown,
    /// The application's answers, by question id.
    Answered(BTreeMap<String, String>),
    /// A run has the answer, until the turn that reads it has ended.
    Sending,
}

impl Question {
    pub(super) fn open(id: Id, item: &SessionItem, is_verified: bool, cx: &mut Context) -> Self {
        let params = UserInputRequestParams::builder()
            .item_id(&item.id)
            .questions(Vec::from_iter(list_questions(item).map(convert_question)))
            .request_id(format!("{}:{}", item.turn_id, item.id))
            .thread_id(&cx.thread)
            .turn_id(&item.turn_id)
            .build();
        cx.emit_action(Action::OpenQuestion(
            id,
            Box::new(params.with_is_blocking(false)),
        ));
        Self {
            id,
            turn: item.turn_id.clone(),
            item: item.id.clone(),
            asked_at: item.created_at,
            status: Status::Unassigned,
            was_offered: false,
            is_verified,
            unanswered: list_questions(item)
                .map(|it| (it.id, it.text.to_owned()))
                .collect(),
        }
    }

    pub(super) fn close(self, cx: &mut Context) {
        cx.emit_action(Action::Revoke(self.id));
        cx.emit_action(Action::Reply(self.id, Reply::NoResponse));
    }

    /// Applies the `answers` in an input of any client.
    pub(super) fn on_answers(&mut self, answers: &[AsyncAnswer]) {
        let is_unanswered = |id: &str| answers.iter().all(|it| it.question_item_id != id);
        self.unanswered.retain(|(id, _)| is_unanswered(id));
    }

    /// Returns false if the application has dismissed the question.
    pub(super) fn on_handler_result(
        &mut self,
        result: Option<HandlerResult>,
        cx: &mut Context,
    ) -> bool {
        cx.emit_action(Action::Revoke(self.id));
        self.status = match result {
            None | Some(HandlerResult::Abstention) => Status::Unassigned,
            Some(HandlerResult::Failure(_)) => return false,
            Some(HandlerResult::Answer(json)) => {
                let result = serde_json::from_str::<UserInputResponseResult>(json.get());
                let answers = result.into_iter().flat_map(|it| it.answers);
                let answers = answers.map(|(id, answer)| (id, answer.answers.join(", ")));
                Status::Answered(answers.filter(|(_, it)| !it.trim().is_empty()).collect())
            }
        };
        !matches!(&self.status, Status::Answered(answers) if answers.is_empty())
    }

    /// Takes the next step. Returns false if the question is to be closed.
    pub(super) fn advance(&mut self, is_watched: bool, runs: &mut Runs, cx: &mut Context) -> bool {
        let owner = runs.find_owner(&self.turn);
        let (is_own, is_stopping) = (owner.is_some(), owner.is_some_and(RunState::is_stopping));
        match &mut self.status {
            Status::Sending => {
                // Once the answer is in a turn, the stop of the job ends that turn if it is the job's.
                if is_stopping && runs.get(self.id).is_some_and(|it| !it.has_started()) {
                    runs.step(self.id, Signal::Stop, cx);
                }
                return runs.get(self.id).is_some();
            }
            _ if is_stopping => return false,
            Status::Shown if !is_watched => {
                cx.emit_action(Action::Revoke(self.id));
                self.status = Status::Unassigned;
            }
            _ if !self.is_verified => {}
            Status::Unassigned if is_own && !self.was_offered => {
                self.was_offered = true;
                self.status = Status::Offered;
                cx.emit_action(Action::Offer(self.id));
            }
            Status::Unassigned
                if is_watched && (is_own || !runs.may_have_opened(&self.turn, cx)) =>
            {
                self.status = Status::Shown;
                cx.emit_action(Action::Show(self.id));
            }
            Status::Answered(answers) => {
                let answers = mem::take(answers);
                return self.send_answers(answers, is_own, runs, cx);
            }
            Status::Unassigned | Status::Offered | Status::Shown => {}
        }
        true
    }

    /// Returns false if none of `answers` is for a question that is still unanswered.
    fn send_answers(
        &mut self,
        mut answers: BTreeMap<String, String>,
        is_own: bool,
        runs: &mut Runs,
        cx: &mut Context,
    ) -> bool {
        let answers = Vec::from_iter(self.unanswered.iter().filter_map(|(id, text)| {
            Some(AsyncAnswer {
                answer: answers.remove(id)?,
                question_item_id: id.clone(),
                question: text.clone(),
            })
        }));
        if answers.is_empty() {
            return false;
        }
        let input = vec![Input::text(format_answers(&answers)).into()];
        let message_id = match is_own {
            true => format_message_id(&self.turn, &self.item),
            false => new_message_id(),
        };
        let params =
            TurnStartParams::new(input, &cx.thread).with_client_user_message_id(message_id);
        let may_steer = |turn: &TurnId| *turn == self.turn || runs.find_owner(turn).is_some();
        let options = RunOptions {
            if_busy: match cx.header.running_turn().is_some_and(may_steer) {
                true => IfBusy::Steer,
                false => IfBusy::Enqueue,
            },
            auto_rejoin: true,
            // The job that has asked follows the rest.
            is_first_turn_only: is_own,
            ..RunOptions::default()
        };
        let run = RunState::new(
            self.id,
            Origin::Input(Box::new(params)),
            Box::new(options),
            cx,
        );
        runs.add(self.id, run, cx);
        self.status = Status::Sending;
        true
    }

    pub(super) fn is_answered_elsewhere(&self) -> bool {
        self.unanswered.is_empty()
    }

    pub(super) fn awaits_answer(&self) -> bool {
        !matches!(self.status, Status::Answered(_) | Status::Sending)
    }

    /// Returns true if the job that has asked must not end yet. It never waits for a view.
    pub(super) fn holds_job(&self, runs: &Runs) -> bool {
        let awaits_application = match self.status {
            Status::Unassigned => !self.was_offered,
            Status::Shown => false,
            Status::Offered | Status::Answered(_) | Status::Sending => true,
        };
        awaits_application && runs.find_owner(&self.turn).is_some()
    }

    /// Returns true if it is about to be offered or sent, or a handler has it.
    pub(super) fn is_in_use(&self, runs: &Runs) -> bool {
        match self.status {
            Status::Sending => false,
            Status::Unassigned | Status::Shown => self.holds_job(runs),
            Status::Offered | Status::Answered(_) => true,
        }
    }
}

fn convert_question(question: AsyncQuestion<'_>) -> UserInputQuestion {
    let convert_option = |label| {
        UserInputOption::builder()
            .description("")
            .label(label)
            .build()
    };
    UserInputQuestion::builder()
        .header("")
        .id(question.id)
        .is_other(true)
        .is_secret(false)
        .options(Vec::from_iter(question.options.iter().map(convert_option)))
        .question(question.text)
        .build()
}
