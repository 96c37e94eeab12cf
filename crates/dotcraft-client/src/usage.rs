//! Adds up the token usage of several turns.

use dotcraft_wire::TokenUsageInfo;

/// The sum of the counts and costs of `usages`, or `None` if there are none.
///
/// The model and the reasoning effort are those of the last usage that has them. Unknown fields
/// are dropped unless there is only one usage.
pub(crate) fn sum_usage<'a>(
    usages: impl IntoIterator<Item = &'a TokenUsageInfo>,
) -> Option<TokenUsageInfo> {
    usages.into_iter().cloned().reduce(add_usage)
}

/// The input and output tokens in `usage`.
pub(crate) fn count_tokens(usage: &TokenUsageInfo) -> u64 {
    let counts = [usage.input_tokens, usage.output_tokens]
        .into_iter()
        .flatten();
    let counts = counts.map(|count| u64::try_from(count).unwrap_or(0));
    counts.fold(0, u64::saturating_add)
}

fn add_usage(earlier: TokenUsageInfo, later: TokenUsageInfo) -> TokenUsageInfo {
    let mut sum = TokenUsageInfo::new();
    macro_rules! add_counts {
        ($($count:ident)*) => {$(
            sum.$count = earlier.$count.into_iter().chain(later.$count).reduce(i64::saturating_add);
        )*};
    }
    add_counts! {
        input_tokens cached_input_tokens cache_write_input_tokens fresh_input_tokens
        non_cached_input_tokens output_tokens reasoning_output_tokens total_tokens llm_call_count
    }
    let costs = earlier.cost_usd.into_iter().chain(later.cost_usd);
    sum.cost_usd = costs.reduce(|total, cost| total + cost);
    sum.cache_hit_rate = (sum.cached_input_tokens.zip(sum.input_tokens))
        .map(|(cached, input)| cached as f64 / input.max(1) as f64);
    sum.model = later.model.or(earlier.model);
    sum.reasoning_effort = later.reasoning_effort.or(earlier.reasoning_effort);
    sum
}
