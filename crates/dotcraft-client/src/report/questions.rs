//! The unanswered questions of a report.

use std::fmt;

use dotcraft_wire::SessionItem;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::{
    excerpt::Excerpt,
    source::{Source, collect_in_order},
};
use crate::{
    async_question::{AsyncAnswer, format_answers, list_questions, parse_answers},
    transcript::Redactor,
};

/// A question of the agent that nobody answered during the run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Question {
    /// The id that a question handler gets for it.
    pub id: String,
    /// The question.
    pub text: String,
    /// The suggested answers. Any other answer is allowed too.
    pub options: Vec<String>,
    /// Whether the agent asked it without waiting for the answer.
    pub is_async: bool,
}

impl Question {
    /// Returns the input that gives `answer` to this question, for a later run on its thread.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread, result: RunResult) -> Result<()> {
    /// for question in result.report().unanswered_questions {
    ///     thread.run(question.format_answer("Use the default.")).await?;
    /// }
    /// # Ok(()) }
    /// ```
    pub fn format_answer(&self, answer: &str) -> String {
        if !self.is_async {
            return format!("{}\n{answer}", self.text);
        }
        format_answers(&[AsyncAnswer {
            question_item_id: self.id.clone(),
            question: self.text.clone(),
            answer: answer.to_owned(),
        }])
    }
}

pub(super) fn list_unanswered(sources: &[Source<'_>], redactor: &Redactor) -> Vec<Question> {
    let answers = sources
        .iter()
        .flat_map(|it| it.items)
        .flat_map(parse_answers);
    let answered_async_ids = FxHashSet::from_iter(answers.map(|it| it.question_item_id));
    let questions = collect_in_order(sources, |source| {
        let answered_ids = collect_answered_ids(source.items);
        let mut questions = Vec::new();
        for item in source.items {
            let unanswered = list_questions(item).filter(|it| !answered_async_ids.contains(&it.id));
            questions.extend(unanswered.map(|it| {
                let question = Question {
                    id: it.id,
                    text: it.text.to_owned(),
                    options: it.options.to_vec(),
                    is_async: true,
                };
                (item, question)
            }));
            let Some(request) = item.user_input_request() else {
                continue;
            };
            let is_answered = |id: &str| answered_ids.contains(&(&*request.request_id, id));
            let unanswered = request.questions.iter().filter(|it| !is_answered(&it.id));
            questions.extend(unanswered.map(|it| {
                let question = Question {
                    id: it.id.clone(),
                    text: it.question.clone(),
                    options: it.options.iter().map(|it| it.label.clone()).collect(),
                    is_async: false,
                };
                (item, question)
            }));
        }
        questions
    });
    let redact = |question: Question| Question {
        text: redactor.redact(&question.text),
        options: question
            .options
            .iter()
            .map(|it| redactor.redact(it))
            .collect(),
        ..question
    };
    questions.into_iter().map(redact).collect()
}

/// Returns the request id and question id of each blocking question that `items` answer.
fn collect_answered_ids(items: &[SessionItem]) -> FxHashSet<(&str, &str)> {
    let responses = items.iter().filter_map(SessionItem::user_input_response);
    let ids = responses.flat_map(|payload| {
        let answers = payload.response.answers.iter();
        let answers = answers.filter(|(_, it)| !it.answers.is_empty());
        answers.map(|(question_id, _)| (&*payload.request_id, &**question_id))
    });
    ids.collect()
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Excerpt(&self.text).fmt(f)?;
        match self.options.is_empty() {
            true => Ok(()),
            false => write!(f, " ({})", Excerpt(&self.options.join(" / "))),
        }
    }
}
