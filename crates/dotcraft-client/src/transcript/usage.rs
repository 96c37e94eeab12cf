//! Sums the usage deltas of a running turn.

use dotcraft_wire::{TokenUsageInfo, UsageDeltaNotification};

/// Adds `delta` to `usage`. After a missed delta, the counts for which the server sends no running
/// total are `None` until the turn ends.
pub(crate) fn add_usage_delta(usage: &mut TokenUsageInfo, delta: &UsageDeltaNotification) {
    let add = |sum: Option<i64>, count: Option<i64>| match count {
        Some(count) => Some(sum.unwrap_or(0).saturating_add(count)),
        None => sum,
    };
    let is_first = usage.input_tokens.unwrap_or(0) == 0;
    let summed_input = add(usage.input_tokens, delta.input_tokens);
    usage.input_tokens = delta.turn_input_tokens.or(summed_input);
    let summed_output = add(usage.output_tokens, delta.output_tokens);
    usage.output_tokens = delta.turn_output_tokens.or(summed_output);
    let summed_calls = add(usage.llm_call_count, delta.llm_call_delta);
    usage.llm_call_count = delta.turn_llm_calls.or(summed_calls);

    let input = usage.input_tokens.unwrap_or(0);
    let is_contiguous = summed_input.unwrap_or(0) == input;
    for (sum, count) in [
        (&mut usage.cached_input_tokens, delta.cached_input_tokens),
        (
            &mut usage.cache_write_input_tokens,
            delta.cache_write_input_tokens,
        ),
        (&mut usage.fresh_input_tokens, delta.fresh_input_tokens),
        (
            &mut usage.reasoning_output_tokens,
            delta.reasoning_output_tokens,
        ),
    ] {
        let is_known = is_contiguous && (is_first || sum.is_some());
        *sum = add(*sum, count).filter(|_| is_known);
    }

    let cached = usage.cached_input_tokens;
    usage.total_tokens = Some(input.saturating_add(usage.output_tokens.unwrap_or(0)));
    usage.non_cached_input_tokens = cached.map(|it| input.saturating_sub(it).max(0));
    usage.cache_hit_rate = cached.map(|it| it as f64 / input.max(1) as f64);
}
