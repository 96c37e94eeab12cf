//! Plays the scripts of one turn for a scripted model.

use std::sync::Arc;

use dotcraft_wire::UserMessagePayload;
use serde_json::json;

use super::{Agent, Script};
use crate::{
    chat::{Session, find_element},
    state::{Shared, TurnContext, TurnKey},
};

impl Agent {
    /// Selects the turn's script unless `script` is set. The future plays it, then one more for each
    /// notice of a task that arrived meanwhile, and then ends the response.
    pub(crate) fn play_session(
        shared: Arc<Shared>,
        session: Arc<Session>,
        input: String,
        script: Option<Script>,
    ) -> impl Future<Output = ()> + Send {
        let mut agent = Self::from_session(shared, session.clone(), input);
        let mut script = script.unwrap_or_else(|| agent.select_script(&session));
        async move {
            let play = async {
                while script.play(&agent).await {
                    let Some(notice) = session.take_notice().await.filter(|_| session.is_running())
                    else {
                        return;
                    };
                    agent = Self::from_session(agent.shared, session.clone(), notice);
                    script = agent.select_script(&session);
                }
                session.fail("The script panicked.");
            };
            let play_and_finish = async {
                tokio::select! {
                    biased;
                    () = session.wait_for_failure() => {}
                    () = play => {}
                }
                session.finish().await;
            };
            tokio::select! {
                biased;
                () = session.wait_for_end() => {}
                () = play_and_finish => {}
            }
        }
    }

    fn from_session(shared: Arc<Shared>, session: Arc<Session>, input: String) -> Self {
        let notice = find_element(&input, "task_notification").and_then(|notice| {
            serde_json::from_value(json!({
                "text": find_element(notice, "summary").unwrap_or_default(),
                "triggerRefId": find_element(notice, "task_id"),
                "triggerStatus": find_element(notice, "status"),
                "materializedInputParts": [{ "type": "text", "text": input }],
            }))
            .ok()
        });
        Self::new(TurnContext {
            shared,
            run: TurnKey {
                thread: "".into(),
                turn: "".into(),
            },
            message: notice.unwrap_or_else(|| UserMessagePayload::new(input)),
            session: Some(session),
        })
    }

    /// The reaction to this agent's input if that is a task's notice, else the next script.
    fn select_script(&self, session: &Session) -> Script {
        let (request, message) = (session.get_request(), self.user_message());
        let create_reaction = self
            .shared
            .scripts
            .lock()
            .call_reactions
            .iter()
            .rev()
            .find_map(|reaction| {
                let is_match = message.trigger_ref_id.as_ref() == Some(&reaction.task_id)
                    && request.find_result(&reaction.call_id).is_some();
                is_match.then(|| reaction.create_script.clone())
            });
        match create_reaction {
            Some(create_script) => create_script(),
            None => Script::take_next(&self.shared, &self.run.thread, message),
        }
    }
}
