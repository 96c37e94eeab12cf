//! Who and what started a turn.

use dotcraft_wire::*;

use crate::{
    rejection::Outcome,
    state::{ClientId, ServerState, Thread},
};

pub(super) struct Attribution {
    initiator: TurnInitiatorContext,
    /// `None` in the releases that do not record it.
    trigger: Option<String>,
}

impl Attribution {
    pub(super) fn apply(self, turn: &mut SessionTurn) {
        turn.origin_channel = Some(self.initiator.channel_name.clone());
        turn.initiator = Some(self.initiator);
        if self.trigger.is_some() {
            // Every turn is its own root, even a sub-agent's.
            (turn.root_thread_id, turn.root_turn_id) =
                (Some(turn.thread_id.clone()), Some(turn.id.clone()));
        }
        turn.turn_trigger = self.trigger;
    }
}

/// The initiator of the latest turn that a client started without naming a sender.
fn find_default_initiator(thread: &Thread) -> Option<TurnInitiatorContext> {
    let mut initiators = thread
        .turns
        .iter()
        .rev()
        .filter_map(|turn| turn.header.initiator.as_ref());
    initiators
        .find(|it| it.user_name.is_none() && it.channel_name != "goal")
        .cloned()
}

impl ServerState {
    /// `starter` is `None` for a turn that the server starts by itself.
    pub(super) fn attribute_turn(
        &self,
        starter: Option<ClientId>,
        input: &QueuedTurnInput,
        is_from_queue: bool,
    ) -> Outcome<Attribution> {
        let thread = self.thread(&input.thread_id)?;
        let trigger = input
            .trigger_kind
            .as_ref()
            .map_or("user", TriggerKind::as_str);
        let parent = thread.parent().and_then(|id| self.thread(id).ok());
        let create_for_owner = |channel: &str| {
            let mut initiator = TurnInitiatorContext::new(channel);
            initiator.user_id = thread.header.user_id.clone();
            initiator
        };
        let mut initiator = match starter.and_then(|client| self.client(client)) {
            // `turn/queue/start` does not pass its caller on.
            Some(_) if is_from_queue => create_for_owner(&thread.header.origin_channel),
            Some(client) => self.release.create_initiator(client.name()),
            // Nor does `terminal/stop`.
            None if input.trigger_status.as_deref() == Some("killed") => {
                create_for_owner(&thread.header.origin_channel)
            }
            None if trigger == "goal" => create_for_owner("goal"),
            None => find_default_initiator(parent.unwrap_or(thread))
                .unwrap_or_else(|| create_for_owner(&thread.header.origin_channel)),
        };
        initiator.channel_context = thread.header.channel_context.clone();
        if let Some(sender) = input.sender.clone() {
            initiator.user_id = Some(sender.sender_id);
            initiator.user_name = Some(sender.sender_name);
            initiator.user_role = Some(sender.sender_role);
            initiator.group_id = sender.group_id;
        }
        Ok(Attribution {
            initiator,
            trigger: self.rules().turn_triggers.then(|| trigger.to_owned()),
        })
    }
}
