//! The events of a streamed run.

use dotcraft_wire::{
    ItemDeltaNotification, ItemNotification, Method, Notification, PlanUpdatedNotification,
    SubAgentProgressNotification, SystemEventNotification, ThreadResumeCurrentState,
    TurnNotification, UsageDeltaNotification, methods,
};
use serde::{Serialize, Serializer};

use crate::ThreadEvent;

macro_rules! run_events {
    ($($(#[$doc:meta])* $event:ident($params:ty) = $notification:ident,)*) => {
        /// An event of one of a run's turns.
        ///
        /// It serializes as `{"method": …, "params": …}`, `{"gap": true}`, `{"currentState": …}`
        /// or `{"toolsLost": true}`.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum RunEvent {
            $($(#[$doc])* $event($params),)*
            /// Any other notification about the turn, known to this crate or not.
            Raw(Notification),
            /// Events were missed, as before a rejoin. The run's result is complete all the same.
            Gap,
            /// After a gap, from DotCraft 0.10.3 on: the turn's unfinished items with their text
            /// so far, which the following deltas continue.
            CurrentState(Box<ThreadResumeCurrentState>),
            /// The turn can no longer call this client's tools, since a connection was lost. The
            /// next turn can.
            ToolsLost,
        }

        impl RunEvent {
            /// The notification that this event came as: its method and all its params.
            pub fn into_notification(self) -> Option<Notification> {
                match self {
                    $(Self::$event(params) => Some(Notification::$notification(params)),)*
                    Self::Raw(notification) => Some(notification),
                    Self::Gap | Self::CurrentState(_) | Self::ToolsLost => None,
                }
            }

            #[inline]
            pub(super) fn new(event: ThreadEvent) -> Self {
                match event {
                    $(ThreadEvent::Notification(Notification::$notification(params)) => Self::$event(params),)*
                    ThreadEvent::Notification(other) => Self::Raw(other),
                    ThreadEvent::Undecodable { message, .. } => Self::Raw(Notification::Other(message)),
                    ThreadEvent::Gap => Self::Gap,
                    ThreadEvent::ToolsLost => Self::ToolsLost,
                    ThreadEvent::CurrentState(state) => Self::CurrentState(state),
                }
            }
        }

        impl Serialize for RunEvent {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self {
                    $(Self::$event(params) => {
                        Json::of(methods::$notification::NAME, params).serialize(serializer)
                    })*
                    Self::Raw(other) => other.serialize(serializer),
                    Self::Gap => GAP.serialize(serializer),
                    Self::ToolsLost => TOOLS_LOST.serialize(serializer),
                    Self::CurrentState(state) => Json::state(state).serialize(serializer),
                }
            }
        }
    };
}

/// The form in which the events of runs and of threads serialize.
#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum Json<'a, P> {
    Notification {
        method: &'a str,
        params: P,
    },
    Gap {
        gap: bool,
    },
    ToolsLost {
        tools_lost: bool,
    },
    State {
        current_state: &'a ThreadResumeCurrentState,
    },
}

const GAP: Json<'_, ()> = Json::Gap { gap: true };
const TOOLS_LOST: Json<'_, ()> = Json::ToolsLost { tools_lost: true };

impl<'a, P> Json<'a, P> {
    fn of(method: &'a str, params: P) -> Self {
        Self::Notification { method, params }
    }
}

impl<'a> Json<'a, ()> {
    fn state(current_state: &'a ThreadResumeCurrentState) -> Self {
        Self::State { current_state }
    }
}

/// As a [`RunEvent`]. A notification that did not decode serializes as it came.
impl Serialize for ThreadEvent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Notification(it) => it.serialize(serializer),
            Self::Undecodable { message, .. } => {
                Json::of(message.method(), message.params()).serialize(serializer)
            }
            Self::Gap => GAP.serialize(serializer),
            Self::ToolsLost => TOOLS_LOST.serialize(serializer),
            Self::CurrentState(state) => Json::state(state).serialize(serializer),
        }
    }
}

run_events! {
    /// The turn began.
    TurnStarted(Box<TurnNotification>) = TurnStarted,
    /// An item began: a message, a tool call, a prompt.
    ItemStarted(Box<ItemNotification>) = ItemStarted,
    /// An item is final.
    ItemCompleted(Box<ItemNotification>) = ItemCompleted,
    /// More text of an agent message.
    AgentMessageDelta(ItemDeltaNotification) = ItemAgentMessageDelta,
    /// More text of the model's reasoning.
    ReasoningDelta(ItemDeltaNotification) = ItemReasoningDelta,
    /// More of a tool call's arguments, as a fragment of JSON.
    ToolArgumentsDelta(ItemDeltaNotification) = ItemToolCallArgumentsDelta,
    /// More output of a command, as it is written.
    CommandOutputDelta(ItemDeltaNotification) = ItemCommandExecutionOutputDelta,
    /// An approval was answered, by any client.
    ApprovalResolved(Box<ItemNotification>) = ItemApprovalResolved,
    /// A question to the user was answered, by any client.
    UserInputResolved(Box<ItemNotification>) = ItemToolRequestUserInputResolved,
    /// The tokens of one more model call.
    UsageDelta(Box<UsageDeltaNotification>) = ItemUsageDelta,
    /// The agent's plan changed.
    PlanUpdated(Box<PlanUpdatedNotification>) = PlanUpdated,
    /// What the turn's sub-agents are doing.
    SubAgentProgress(Box<SubAgentProgressNotification>) = SubagentProgress,
    /// Housekeeping by the server, such as compaction or a retry.
    SystemEvent(Box<SystemEventNotification>) = SystemEvent,
    /// The turn completed. Another follows if a sub-agent or other task of the run wakes one.
    Completed(Box<TurnNotification>) = TurnCompleted,
    /// The turn failed. The run's error follows.
    Failed(Box<TurnNotification>) = TurnFailed,
    /// The turn was cancelled. The run's error follows.
    Cancelled(Box<TurnNotification>) = TurnCancelled,
}

#[cfg(test)]
mod tests {
    use serde_json::{json, to_value};

    use super::*;

    #[test]
    fn events_serialize_as_they_came_for_runs_and_threads_alike() {
        let notification = |method: &str| {
            let params = json!({ "threadId": "t", "delta": "Hi", "new": 1 });
            let decoded = Notification::decode(method, &params).unwrap();
            let json = json!({ "method": method, "params": params });
            (ThreadEvent::Notification(decoded), json)
        };
        let state = json!({ "itemCount": 0, "pendingRequests": [] });
        let decoded = serde_json::from_value(state.clone()).unwrap();
        for (event, json) in [
            notification("item/agentMessage/delta"),
            notification("item/hologram/spin"),
            (ThreadEvent::Gap, json!({ "gap": true })),
            (
                ThreadEvent::CurrentState(decoded),
                json!({ "currentState": state }),
            ),
        ] {
            assert_eq!(to_value(&event).unwrap(), json);
            assert_eq!(to_value(RunEvent::new(event)).unwrap(), json);
        }
    }
}
