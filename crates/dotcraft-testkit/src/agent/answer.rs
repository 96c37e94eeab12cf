//! The application's latest answer to the agent.

use dotcraft_wire::*;

/// The application's latest answer in brief, on which a [`Turn`](crate::Turn) can branch.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The approval was given, the tool succeeded, the question was answered, the elicitation
    /// was accepted, or the sub-agent completed its turn.
    pub ok: bool,
    /// The decision, the tool's text or error message, the chosen answers joined by commas, the
    /// elicitation's content as JSON, the guidance, or the sub-agent's last message.
    pub text: String,
}

impl Answer {
    /// The outcome of the background task that `message` is the notice of.
    pub(super) fn from_notice(message: &UserMessagePayload) -> Option<Self> {
        let ok = message.trigger_status.as_deref()? == "completed";
        let envelope = message
            .materialized_input_parts
            .as_ref()?
            .first()?
            .text
            .as_deref()?;
        let result = envelope
            .split_once("<result>\n")
            .and_then(|(_, rest)| rest.rsplit_once("\n</result>"));
        Some(Self {
            ok,
            text: result
                .map_or(&*message.text, |(result, _)| result)
                .to_owned(),
        })
    }
}
