//! Asks approvals and questions on the terminal.
//!
//! The client's handlers only forward them, so that they are printed in order with the command's output.

mod keyboard;

use std::{collections::BTreeMap, future::pending, pin::pin};

use anyhow::Result;
use dotcraft_client::{
    Handlers,
    wire::{
        ApprovalDecision, ApprovalRequestParams, UserInputAnswer, UserInputQuestion,
        UserInputRequestParams, UserInputResponseResult,
    },
};
use tokio::sync::{mpsc, oneshot};

use self::keyboard::Keyboard;
use crate::output::{Output, escape_line};

pub(crate) struct Prompts {
    receiver: mpsc::UnboundedReceiver<Prompt>,
    keyboard: Option<Keyboard>,
    approve_all: bool,
}

/// A sender closes when its answer is no longer needed. Dropping one leaves the prompt to others.
pub(crate) enum Prompt {
    Approval(
        Box<ApprovalRequestParams>,
        oneshot::Sender<ApprovalDecision>,
    ),
    Questions(
        Box<UserInputRequestParams>,
        oneshot::Sender<UserInputResponseResult>,
    ),
}

impl Prompts {
    /// Also returns the handlers, for the caller to add to its client.
    pub(crate) fn new(approve_all: bool) -> (Self, Handlers) {
        let (approvals, receiver) = mpsc::unbounded_channel();
        let questions = approvals.clone();
        let handlers = Handlers::new()
            .on_approval(move |it| {
                forward_prompt(approvals.clone(), |answer| {
                    Prompt::Approval(it.into(), answer)
                })
            })
            .on_user_input(move |it| {
                forward_prompt(questions.clone(), |answer| {
                    Prompt::Questions(it.into(), answer)
                })
            });
        let keyboard = Keyboard::open();
        (
            Self {
                receiver,
                keyboard,
                approve_all,
            },
            handlers,
        )
    }

    pub(crate) async fn next(&mut self) -> Option<Prompt> {
        self.receiver.recv().await
    }

    pub(crate) async fn answer_during<T>(
        &mut self,
        work: impl Future<Output = T>,
        out: &mut Output,
    ) -> Result<T> {
        let mut work = pin!(work);
        loop {
            tokio::select! {
                outcome = &mut work => return Ok(outcome),
                Some(prompt) = self.next() => self.answer(prompt, out).await?,
            }
        }
    }

    pub(crate) async fn answer(&mut self, prompt: Prompt, out: &mut Output) -> Result<()> {
        match prompt {
            Prompt::Approval(request, mut sender) => {
                let decision = self.ask_approval(&request, &mut sender, out).await?;
                let _ = sender.send(decision);
            }
            Prompt::Questions(request, mut sender) => {
                let mut answers = BTreeMap::new();
                for question in &request.questions {
                    if let Some(answer) = self.ask_question(question, &mut sender, out).await? {
                        answers.insert(question.id.clone(), UserInputAnswer::new([answer]));
                    }
                }
                let _ = sender.send(UserInputResponseResult::new(answers));
            }
        }
        Ok(())
    }

    async fn ask_approval(
        &mut self,
        request: &ApprovalRequestParams,
        sender: &mut oneshot::Sender<ApprovalDecision>,
        out: &mut Output,
    ) -> Result<ApprovalDecision> {
        if self.approve_all {
            return Ok(ApprovalDecision::Accept);
        }
        let (kind, operation) = (request.approval_type.as_str(), &request.operation);
        out.print_note(&format!(
            "approval ({}): {}",
            escape_line(kind),
            escape_line(operation)
        ))?;
        for (label, text) in [
            ("target", Some(&request.target)),
            ("reason", request.reason.as_ref()),
        ] {
            if let Some(text) = text.filter(|text| !text.is_empty()) {
                out.print_note(&format!("  {label}: {}", escape_line(text)))?;
            }
        }
        let Some(keyboard) = &mut self.keyboard else {
            out.print_note("  declined, as there is no terminal to ask on; --yes approves")?;
            return Ok(ApprovalDecision::Decline);
        };
        loop {
            let question = "Allow? [y]es, [N]o, for the [s]ession, [c]ancel the turn: ";
            let line = keyboard
                .read_line(question, sender.closed())
                .await
                .unwrap_or_default();
            return Ok(match line.trim().to_lowercase().as_str() {
                "y" | "yes" => ApprovalDecision::Accept,
                "s" | "session" => ApprovalDecision::AcceptForSession,
                "c" | "cancel" => ApprovalDecision::Cancel,
                "" | "n" | "no" => ApprovalDecision::Decline,
                _ => continue,
            });
        }
    }

    async fn ask_question(
        &mut self,
        question: &UserInputQuestion,
        sender: &mut oneshot::Sender<UserInputResponseResult>,
        out: &mut Output,
    ) -> Result<Option<String>> {
        if sender.is_closed() {
            return Ok(None);
        }
        out.print_note(&format!("question: {}", question.question))?;
        let Some(keyboard) = &mut self.keyboard else {
            out.print_note("  not answered, as there is no terminal to ask on")?;
            return Ok(None);
        };
        for (number, option) in (1..).zip(&question.options) {
            let line = format!("  {number}. {}  {}", option.label, option.description);
            out.print_note(escape_line(&line).trim_end())?;
        }
        if question.is_secret {
            let secret = keyboard.read_secret("Answer (hidden): ").await;
            return Ok(secret.filter(|secret| !secret.is_empty()));
        }
        let line = keyboard
            .read_line("Answer: ", sender.closed())
            .await
            .unwrap_or_default();
        let answer = line.trim();
        // A label may itself be a number.
        let named = question
            .options
            .iter()
            .find(|option| option.label == answer);
        let chosen = named.or_else(|| {
            question
                .options
                .get(answer.parse::<usize>().ok()?.checked_sub(1)?)
        });
        let answer = chosen.map_or(answer, |option| &option.label);
        Ok((!answer.is_empty()).then(|| answer.to_owned()))
    }
}

async fn forward_prompt<T>(
    prompts: mpsc::UnboundedSender<Prompt>,
    prompt: impl FnOnce(oneshot::Sender<T>) -> Prompt,
) -> T {
    let (sender, answer) = oneshot::channel();
    let _ = prompts.send(prompt(sender));
    match answer.await {
        Ok(answer) => answer,
        Err(_) => pending().await,
    }
}
