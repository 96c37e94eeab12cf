//! Creates a [`ThreadSeed`] on a real server, by running its turns with the scripted model.

use std::{io, panic::Location};

use dotcraft_wire::{ItemPayload, Method, ThreadId, ThreadStatus, TurnId, methods::*};
use serde_json::{Value, json};

use super::{direct::DirectConnection, real::RealServer};
use crate::{ThreadSeed, Turn, agent::Script};

/// Returns the input and the reply of each turn, or what a server does not store on request.
fn list_exchanges(seed: &ThreadSeed) -> Result<Vec<(&str, &str)>, &'static str> {
    if seed.internal || ![ThreadStatus::Active, ThreadStatus::Archived].contains(&seed.status) {
        return Err("an internal or paused thread");
    }
    let exchanges = seed.turns.iter().map(|items| match &items[..] {
        [
            (_, ItemPayload::UserMessage(input)),
            (_, ItemPayload::AgentMessage(reply)),
        ] => Ok((&*input.text, &*reply.text)),
        _ => Err("stored items other than one input and one reply in a turn"),
    });
    exchanges.collect()
}

impl RealServer {
    pub(super) async fn seed(&self, seed: &ThreadSeed) -> io::Result<ThreadId> {
        let exchanges = list_exchanges(seed).map_err(|feature| {
            io::Error::new(
                io::ErrorKind::Unsupported,
                format!("a real server cannot be seeded with {feature}"),
            )
        })?;
        let (mut connection, _) = DirectConnection::open(&self.process).await?;
        // The server would rename a thread without a name at some time after its first turn.
        let name = seed
            .name
            .as_deref()
            .or((!exchanges.is_empty()).then_some("Seeded thread"));
        let mut params = json!({ "identity": seed.identity, "displayName": name });
        if seed.config != Default::default() {
            params["config"] = json!(seed.config);
        }
        let result = connection.call(ThreadStart::NAME, params).await?;
        let thread_id: ThreadId = serde_json::from_value(result["thread"]["id"].clone())?;
        for (input, reply) in exchanges {
            self.run_turn(&mut connection, &thread_id, input, reply)
                .await?;
        }
        if seed.status == ThreadStatus::Archived {
            connection
                .call(ThreadArchive::NAME, json!({ "threadId": thread_id }))
                .await?;
        }
        Ok(thread_id)
    }

    async fn run_turn(
        &self,
        connection: &mut DirectConnection,
        thread_id: &ThreadId,
        input: &str,
        reply: &str,
    ) -> io::Result<()> {
        // Selected by its input, as a sub-agent's script is, so that the test's scripts remain.
        let script = Script::from_turn(Turn::new().say(reply), Location::caller());
        self.model
            .fake
            .shared
            .scripts
            .lock()
            .sub_agents
            .push((input.to_owned(), script));

        let params = json!({ "threadId": thread_id, "input": [{ "type": "text", "text": input }] });
        let result = connection.call(TurnStart::NAME, params).await?;
        let turn_id: TurnId = serde_json::from_value(result["turn"]["id"].clone())?;
        let turn = (thread_id.clone(), turn_id);
        self.model
            .router
            .on_turn_started(turn.clone(), vec![input.to_owned()]);
        let is_ours = |it: &Value| it["threadId"] == turn.0.as_str() && it["id"] == turn.1.as_str();
        loop {
            let notification = connection.receive_notification().await?;
            match notification["method"].as_str() {
                _ if !is_ours(&notification["params"]["turn"]) => {}
                Some(TurnCompleted::NAME) => return Ok(()),
                Some(TurnFailed::NAME | TurnCancelled::NAME) => {
                    return Err(io::Error::other(format!(
                        "a seeded turn did not complete: {notification}"
                    )));
                }
                _ => {}
            }
        }
    }
}
