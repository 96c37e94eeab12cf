//! The tokens that a turn's model calls use, and the events that report them.

use dotcraft_wire::{methods::*, *};
use serde_json::{Value, json};

use super::items::{from_json, merge_members};
use crate::{
    Message,
    release::Rules,
    state::{Audience, Ending, ServerState, TurnKey},
};

const CONTEXT_WINDOW: i64 = 236_000;

/// How full a thread's context is after a model call that used `tokens`, or before any call.
pub(super) fn describe_context(tokens: Option<i64>, rules: &Rules) -> ContextUsageSnapshot {
    let used = tokens.unwrap_or(0);
    let mut context = from_json(json!({
        "tokens": used,
        "contextWindow": CONTEXT_WINDOW,
        "autoCompactThreshold": CONTEXT_WINDOW - 13_000,
        "errorThreshold": CONTEXT_WINDOW - 23_000,
        "warningThreshold": CONTEXT_WINDOW - 33_000,
        "percentLeft": (1.0 - used as f64 / CONTEXT_WINDOW as f64).max(0.0),
        "isEstimate": false,
    }));
    let members = json!({
        "source": tokens.map(|_| "provider_context"),
        "autoContextWindow": rules.auto_context_window.then_some(CONTEXT_WINDOW),
    });
    merge_members(&mut context, members);
    context
}

/// The input tokens, output tokens and model calls in `usage`.
fn get_counts(usage: &Option<TokenUsageInfo>) -> [i64; 3] {
    usage.as_ref().map_or_default(|it| {
        [it.input_tokens, it.output_tokens, it.llm_call_count].map(Option::unwrap_or_default)
    })
}

fn describe_tokens(input: i64, output: i64) -> Value {
    json!({
        "inputTokens": input,
        "outputTokens": output,
        "totalTokens": input.saturating_add(output),
        "cachedInputTokens": 0,
        "cacheWriteInputTokens": 0,
        "reasoningOutputTokens": 0,
    })
}

/// Adds to a turn's usage, and returns the new [counts](get_counts).
fn add_counts(turn: &mut SessionTurn, added: [i64; 3]) -> [i64; 3] {
    let counts = get_counts(&turn.token_usage);
    let [input, output, call_count] =
        std::array::from_fn(|index| counts[index].saturating_add(added[index]));
    let usage = turn.token_usage.get_or_insert_default();
    merge_members(usage, describe_tokens(input, output));
    (usage.fresh_input_tokens, usage.non_cached_input_tokens) = (Some(input), Some(input));
    (usage.llm_call_count, usage.cache_hit_rate) = (Some(call_count), Some(0.0));
    [input, output, call_count]
}

impl ServerState {
    /// Reports one model call. A sub-agent's tokens are in no turn or event of its parent, but its
    /// `thread/tokenUsage/updated` also goes to the parent's followers.
    pub(crate) fn report_usage(&mut self, run: &TurnKey, input: i64, output: i64) -> Option<()> {
        let rules = self.rules();
        let [turn_input, turn_output, call_count] =
            add_counts(&mut self.running_mut(run)?.0.header, [input, output, 1]);
        let context = describe_context(Some(input.saturating_add(output)), rules);
        let mut delta: UsageDeltaNotification = from_json(json!({
            "threadId": run.thread,
            "turnId": run.turn,
            "inputTokens": input,
            "outputTokens": output,
            "freshInputTokens": input,
            "cachedInputTokens": 0,
            "cacheWriteInputTokens": 0,
            "reasoningOutputTokens": 0,
            "llmCallDelta": 1,
            "contextInputTokens": input,
            "contextUsage": context,
            "totalInputTokens": input,
            "totalOutputTokens": turn_output,
            "turnInputTokens": turn_input,
            "turnOutputTokens": turn_output,
            "turnLlmCalls": call_count,
        }));
        delta.request_timing = rules
            .thread_usage_events
            .then(|| from_json(json!({ "firstOutputLatencyMs": 0, "generationMs": 0 })));

        let thread = self.threads.get_mut(&run.thread)?;
        thread.header.context_usage = Some(context);
        if rules.thread_usage_events {
            let counts = thread
                .turns
                .iter()
                .map(|turn| get_counts(&turn.header.token_usage));
            let [total_input, total_output] = counts.fold([0i64; 2], |[input, output], counts| {
                [
                    input.saturating_add(counts[0]),
                    output.saturating_add(counts[1]),
                ]
            });
            let usage = json!({
                "last": describe_tokens(input, output),
                "total": describe_tokens(total_input, total_output),
                "modelContextWindow": CONTEXT_WINDOW,
            });
            let params = from_json(
                json!({ "threadId": run.thread, "turnId": run.turn, "tokenUsage": usage }),
            );
            let notification = Message::notification::<ThreadTokenUsageUpdated>(&params);
            let threads = [Some(run.thread.clone()), thread.parent().cloned()];
            let clients: std::collections::BTreeSet<_> = threads
                .iter()
                .flatten()
                .flat_map(|id| self.feed_holders(id))
                .collect();
            clients
                .into_iter()
                .for_each(|client| self.notify(client, &notification));
        }
        self.publish::<ItemUsageDelta>(&run.thread, Audience::Everyone, &delta);
        self.charge_goal(run, input.saturating_add(output))
    }

    pub(crate) fn report_cost(&mut self, run: &TurnKey, cost_usd: f64) -> Option<()> {
        *self.running_mut(run)?.1.work.cost_usd.get_or_insert(0.0) += cost_usd;
        Some(())
    }

    /// Adds the model and the cost to the usage of a turn that is ending.
    pub(super) fn complete_usage(&mut self, run: &TurnKey, ending: &Ending) {
        let keeps_usage = matches!(ending, Ending::Completed) || self.rules().thread_usage_events;
        if let Some((turn, _)) = self.running_mut(run).filter(|_| !keeps_usage) {
            turn.header.token_usage = None;
        }
        let names_model = self.rules().usage_names_model;
        let Some((turn, active)) = self.running_mut(run).filter(|_| names_model) else {
            return;
        };
        // A cancelled turn has a usage even if its first model call has not ended.
        let is_cancelled = matches!(ending, Ending::Cancelled(_));
        if turn.header.token_usage.is_none() && active.work.cost_usd.is_none() && !is_cancelled {
            return;
        }
        add_counts(&mut turn.header, [0; 3]);
        let reasoning = active
            .config
            .reasoning
            .as_ref()
            .filter(|it| it.enabled == Some(true));
        let members = json!({
            "model": active.config.model,
            "reasoningEffort": reasoning.map(|it| &it.effort),
            "costUsd": active.work.cost_usd,
        });
        merge_members(turn.header.token_usage.get_or_insert_default(), members);
    }
}
