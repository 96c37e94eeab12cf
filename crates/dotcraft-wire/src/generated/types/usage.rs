// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Usage statistics.

use serde_json::{Map, Value};

use crate::{Speed, ThreadId};

/// The params of `profile/insights`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProfileInsightsParams {
    /// How many skills to list: 5 if absent, and from 1 to 20.
    pub top_skills: Option<i64>,
    /// How many minutes local time is ahead of UTC: 0 if absent, and at most 840 either way.
    /// Releases: 0.10.4 and later.
    pub tz_offset_minutes: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ProfileInsightsParams {
    pub fn new(..);
    optional top_skills: i64 = "topSkills", with_top_skills;
    optional tz_offset_minutes: i64 = "tzOffsetMinutes", with_tz_offset_minutes;
} }

/// The result of `profile/insights`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct ProfileInsightsResult {
    /// Releases: 0.10.4 and later.
    pub current_streak_days: Option<i64>,
    /// Releases: 0.10.4 and later.
    pub lifetime_tokens: Option<i64>,
    /// Releases: 0.10.4 and later.
    pub longest_streak_days: Option<i64>,
    /// The longest single turn. Releases: 0.7.0 and later.
    pub longest_task_ms: Option<i64>,
    /// Releases: 0.10.4 and later.
    pub peak_daily_tokens: Option<i64>,
    /// The most used first.
    pub skills: Option<Vec<SkillUsage>>,
    /// How many different skills were used.
    pub skills_explored: Option<i64>,
    pub top_model: Option<RankedMetric>,
    pub top_reasoning: Option<RankedMetric>,
    pub total_skills_used: Option<i64>,
    pub total_threads: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { ProfileInsightsResult {
    pub fn new(..);
    optional current_streak_days: i64 = "currentStreakDays", with_current_streak_days;
    optional lifetime_tokens: i64 = "lifetimeTokens", with_lifetime_tokens;
    optional longest_streak_days: i64 = "longestStreakDays", with_longest_streak_days;
    optional longest_task_ms: i64 = "longestTaskMs", with_longest_task_ms;
    optional peak_daily_tokens: i64 = "peakDailyTokens", with_peak_daily_tokens;
    optional skills: Vec<SkillUsage> = "skills" as List, with_skills;
    optional skills_explored: i64 = "skillsExplored", with_skills_explored;
    optional top_model: RankedMetric = "topModel", with_top_model;
    optional top_reasoning: RankedMetric = "topReasoning", with_top_reasoning;
    optional total_skills_used: i64 = "totalSkillsUsed", with_total_skills_used;
    optional total_threads: i64 = "totalThreads", with_total_threads;
} }

readers! { ProfileInsightsResult {
    content skills -> &[SkillUsage];
} }

/// The most frequent value of something.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct RankedMetric {
    /// How often it occurred.
    pub count: Option<i64>,
    pub key: Option<String>,
    /// How often any value did.
    pub total: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { RankedMetric {
    pub fn new(..);
    optional count: i64 = "count", with_count;
    optional key: String = "key", with_key;
    optional total: i64 = "total", with_total;
} }

/// How often a skill was used.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct SkillUsage {
    pub count: Option<i64>,
    pub name: Option<String>,
    /// Releases: 0.5.9 to 0.7.4.
    pub plugin_display_name: Option<String>,
    pub plugin_id: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { SkillUsage {
    pub fn new(..);
    optional count: i64 = "count", with_count;
    optional name: String = "name", with_name;
    optional plugin_display_name: String = "pluginDisplayName", with_plugin_display_name;
    optional plugin_id: String = "pluginId", with_plugin_id;
} }

readers! { SkillUsage {
    content name -> &str;
} }

open_enum! {
    /// What a history of usage is broken down by.
    pub enum UsageDimension {
        /// The default.
        None = "none",
        /// Only for `tokens`.
        TokenType = "tokenType",
        /// The channel that the thread was started from. Not for `toolCalls` or `skillUses`.
        Surface = "surface",
        Model = "model",
        Reasoning = "reasoning",
        Speed = "speed",
        /// Only for `toolCalls`.
        ToolSource = "toolSource",
        /// Only for `toolCalls`.
        Tool = "tool",
        /// Only for `skillUses`.
        Skill = "skill",
    }
}

/// One day of a history of usage.
///
/// Releases: 0.7.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UsageHistoryDay {
    /// As `YYYY-MM-DD`, in local time.
    pub date: Option<String>,
    pub total: Option<f64>,
    /// The day's total by group. Empty if the history is not broken down.
    pub values: Option<Vec<UsageHistoryValue>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UsageHistoryDay {
    pub fn new(..);
    optional date: String = "date", with_date;
    optional total: f64 = "total", with_total;
    optional values: Vec<UsageHistoryValue> = "values" as List, with_values;
} }

readers! { UsageHistoryDay {
    content values -> &[UsageHistoryValue];
} }

/// The params of `usage/history`.
///
/// Releases: 0.7.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UsageHistoryParams {
    /// The first day, as `YYYY-MM-DD` in local time. Absent means no limit.
    pub from: Option<String>,
    pub group_by: Option<UsageDimension>,
    /// Needed to build one, though not to decode one.
    pub metric: Option<UsageMetric>,
    /// Releases: 0.22.0 and later.
    pub started_by_thread_id: Option<ThreadId>,
    /// The last day, which is included. Absent means no limit.
    pub to: Option<String>,
    /// How many groups are kept apart: 10 if absent, and from 1 to 20. The rest count as `other`.
    pub top_limit: Option<i64>,
    /// How many minutes local time is ahead of UTC: 0 if absent, and at most 840 either way.
    pub tz_offset_minutes: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UsageHistoryParams {
    pub fn new(.., metric: UsageMetric);
    optional from: String = "from", with_from;
    optional group_by: UsageDimension = "groupBy", with_group_by;
    optional metric: UsageMetric = "metric", with_metric;
    optional started_by_thread_id: ThreadId = "startedByThreadId", with_started_by_thread_id;
    optional to: String = "to", with_to;
    optional top_limit: i64 = "topLimit", with_top_limit;
    optional tz_offset_minutes: i64 = "tzOffsetMinutes", with_tz_offset_minutes;
} }

/// The result of `usage/history`.
///
/// Releases: 0.7.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UsageHistoryResult {
    /// Oldest first. Days without use are left out.
    pub days: Option<Vec<UsageHistoryDay>>,
    pub group_by: Option<UsageDimension>,
    /// Each group's total over all days, largest first.
    pub series: Option<Vec<UsageHistorySeries>>,
    pub unit: Option<UsageUnit>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UsageHistoryResult {
    pub fn new(..);
    optional days: Vec<UsageHistoryDay> = "days" as List, with_days;
    optional group_by: UsageDimension = "groupBy", with_group_by;
    optional series: Vec<UsageHistorySeries> = "series" as List, with_series;
    optional unit: UsageUnit = "unit", with_unit;
} }

readers! { UsageHistoryResult {
    content days -> &[UsageHistoryDay];
    content series -> &[UsageHistorySeries];
} }

/// Releases: 0.7.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UsageHistorySeries {
    pub key: Option<String>,
    pub total: Option<f64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UsageHistorySeries {
    pub fn new(..);
    optional key: String = "key", with_key;
    optional total: f64 = "total", with_total;
} }

/// Releases: 0.7.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UsageHistoryValue {
    pub key: Option<String>,
    pub value: Option<f64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UsageHistoryValue {
    pub fn new(..);
    optional key: String = "key", with_key;
    optional value: f64 = "value", with_value;
} }

open_enum! {
    /// What a history of usage counts.
    pub enum UsageMetric {
        Tokens = "tokens",
        Turns = "turns",
        /// Requests to the model.
        Requests = "requests",
        /// In US dollars. Turns without a price are left out.
        Cost = "cost",
        ToolCalls = "toolCalls",
        SkillUses = "skillUses",
        Errors = "errors",
    }
}

/// The params of `usage/summary`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UsageSummaryParams {
    /// The first day, as `YYYY-MM-DD` in local time. Absent means no limit. Releases: 0.7.0 and
    /// later.
    pub from: Option<String>,
    /// The last day, which is included. Absent means no limit. Releases: 0.7.0 and later.
    pub to: Option<String>,
    /// How many minutes local time is ahead of UTC: 0 if absent, and at most 840 either way.
    /// Releases: 0.7.0 and later.
    pub tz_offset_minutes: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UsageSummaryParams {
    pub fn new(..);
    optional from: String = "from", with_from;
    optional to: String = "to", with_to;
    optional tz_offset_minutes: i64 = "tzOffsetMinutes", with_tz_offset_minutes;
} }

/// The result of `usage/summary`.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UsageSummaryResult {
    pub avg_tool_duration_ms: Option<f64>,
    /// The share of input tokens that were read from the cache, from 0 to 1.
    pub cache_hit_rate: Option<f64>,
    pub max_tool_duration_ms: Option<i64>,
    /// How many threads completed a turn, not counting subagents.
    pub session_count: Option<i64>,
    pub total_cache_write_input_tokens: Option<i64>,
    pub total_cached_input_tokens: Option<i64>,
    pub total_context_compactions: Option<i64>,
    /// For the turns that have a price. Releases: 0.10.0 and later.
    pub total_cost_usd: Option<f64>,
    pub total_errors: Option<i64>,
    pub total_fresh_input_tokens: Option<i64>,
    pub total_input_tokens: Option<i64>,
    pub total_non_cached_input_tokens: Option<i64>,
    pub total_output_tokens: Option<i64>,
    pub total_reasoning_output_tokens: Option<i64>,
    /// Requests to the model.
    pub total_requests: Option<i64>,
    pub total_responses: Option<i64>,
    pub total_tokens: Option<i64>,
    pub total_tool_calls: Option<i64>,
    pub total_tool_duration_ms: Option<i64>,
    /// How many turns are missing from the cost. Releases: 0.10.0 and later.
    pub unpriced_turns: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UsageSummaryResult {
    pub fn new(..);
    optional avg_tool_duration_ms: f64 = "avgToolDurationMs", with_avg_tool_duration_ms;
    optional cache_hit_rate: f64 = "cacheHitRate", with_cache_hit_rate;
    optional max_tool_duration_ms: i64 = "maxToolDurationMs", with_max_tool_duration_ms;
    optional session_count: i64 = "sessionCount", with_session_count;
    optional total_cache_write_input_tokens: i64 = "totalCacheWriteInputTokens", with_total_cache_write_input_tokens;
    optional total_cached_input_tokens: i64 = "totalCachedInputTokens", with_total_cached_input_tokens;
    optional total_context_compactions: i64 = "totalContextCompactions", with_total_context_compactions;
    optional total_cost_usd: f64 = "totalCostUsd", with_total_cost_usd;
    optional total_errors: i64 = "totalErrors", with_total_errors;
    optional total_fresh_input_tokens: i64 = "totalFreshInputTokens", with_total_fresh_input_tokens;
    optional total_input_tokens: i64 = "totalInputTokens", with_total_input_tokens;
    optional total_non_cached_input_tokens: i64 = "totalNonCachedInputTokens", with_total_non_cached_input_tokens;
    optional total_output_tokens: i64 = "totalOutputTokens", with_total_output_tokens;
    optional total_reasoning_output_tokens: i64 = "totalReasoningOutputTokens", with_total_reasoning_output_tokens;
    optional total_requests: i64 = "totalRequests", with_total_requests;
    optional total_responses: i64 = "totalResponses", with_total_responses;
    optional total_tokens: i64 = "totalTokens", with_total_tokens;
    optional total_tool_calls: i64 = "totalToolCalls", with_total_tool_calls;
    optional total_tool_duration_ms: i64 = "totalToolDurationMs", with_total_tool_duration_ms;
    optional unpriced_turns: i64 = "unpricedTurns", with_unpriced_turns;
} }

/// What a thread has used with one model, effort and speed.
///
/// Releases: 0.7.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UsageThreadGroup {
    /// Input tokens that were read from the provider's cache.
    pub cached_input_tokens: Option<i64>,
    /// In US dollars, for the turns that have a price. Absent if none has. Releases: 0.10.0 and
    /// later.
    pub cost_usd: Option<f64>,
    /// Tokens that went to the model, cached ones included.
    pub input_tokens: Option<i64>,
    pub model: Option<String>,
    pub output_tokens: Option<i64>,
    pub reasoning_effort: Option<String>,
    pub speed: Option<Speed>,
    pub total_tokens: Option<i64>,
    pub turns: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UsageThreadGroup {
    pub fn new(..);
    optional cached_input_tokens: i64 = "cachedInputTokens", with_cached_input_tokens;
    optional cost_usd: f64 = "costUsd", with_cost_usd;
    optional input_tokens: i64 = "inputTokens", with_input_tokens;
    optional model: String = "model", with_model;
    optional output_tokens: i64 = "outputTokens", with_output_tokens;
    optional reasoning_effort: String = "reasoningEffort", with_reasoning_effort;
    optional speed: Speed = "speed", with_speed;
    optional total_tokens: i64 = "totalTokens", with_total_tokens;
    optional turns: i64 = "turns", with_turns;
} }

/// The params of `usage/thread`.
///
/// Releases: 0.7.0 and later.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UsageThreadParams {
    /// A thread that is not a subagent's. Needed to build one, though not to decode one.
    pub thread_id: Option<ThreadId>,
    /// The workspace's root, on the server's machine. Needed to build one, though not to decode
    /// one. Releases: 0.10.4 and later.
    pub workspace_path: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UsageThreadParams {
    pub(crate) fn built(.., thread_id: ThreadId, workspace_path: String);
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional workspace_path: String = "workspacePath", with_workspace_path;
} }

/// The result of `usage/thread`.
///
/// Releases: 0.7.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UsageThreadResult {
    /// The share of input tokens that were read from the cache, from 0 to 1.
    pub cache_hit_rate: Option<f64>,
    /// Input tokens that were read from the provider's cache.
    pub cached_input_tokens: Option<i64>,
    /// In US dollars, for the turns that have a price. Absent if none has. Releases: 0.10.0 and
    /// later.
    pub cost_usd: Option<f64>,
    pub groups: Option<Vec<UsageThreadGroup>>,
    /// Tokens that went to the model, cached ones included.
    pub input_tokens: Option<i64>,
    pub output_tokens: Option<i64>,
    pub thread_id: Option<ThreadId>,
    pub total_tokens: Option<i64>,
    pub turns: Option<i64>,
    /// The workspace's root, on the server's machine. Releases: 0.10.4 and later.
    pub workspace_path: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UsageThreadResult {
    pub fn new(..);
    optional cache_hit_rate: f64 = "cacheHitRate", with_cache_hit_rate;
    optional cached_input_tokens: i64 = "cachedInputTokens", with_cached_input_tokens;
    optional cost_usd: f64 = "costUsd", with_cost_usd;
    optional groups: Vec<UsageThreadGroup> = "groups" as List, with_groups;
    optional input_tokens: i64 = "inputTokens", with_input_tokens;
    optional output_tokens: i64 = "outputTokens", with_output_tokens;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional total_tokens: i64 = "totalTokens", with_total_tokens;
    optional turns: i64 = "turns", with_turns;
    optional workspace_path: String = "workspacePath", with_workspace_path;
} }

readers! { UsageThreadResult {
    content groups -> &[UsageThreadGroup];
} }

/// What a thread and its subagents have used in their whole life.
///
/// Releases: 0.7.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UsageThreadRow {
    pub archived: Option<bool>,
    /// The share of input tokens that were read from the cache, from 0 to 1.
    pub cache_hit_rate: Option<f64>,
    /// Input tokens that were read from the provider's cache.
    pub cached_input_tokens: Option<i64>,
    /// In US dollars, for the turns that have a price. Absent if none has. Releases: 0.10.0 and
    /// later.
    pub cost_usd: Option<f64>,
    /// Tokens that went to the model, cached ones included.
    pub input_tokens: Option<i64>,
    pub last_active_at: Option<String>,
    /// The channel that it was started from.
    pub origin_channel: Option<String>,
    pub output_tokens: Option<i64>,
    pub thread_id: Option<ThreadId>,
    pub title: Option<String>,
    pub total_tokens: Option<i64>,
    pub turns: Option<i64>,
    /// The workspace's root, on the server's machine. Releases: 0.10.4 and later.
    pub workspace_path: Option<String>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UsageThreadRow {
    pub fn new(..);
    optional archived: bool = "archived", with_archived;
    optional cache_hit_rate: f64 = "cacheHitRate", with_cache_hit_rate;
    optional cached_input_tokens: i64 = "cachedInputTokens", with_cached_input_tokens;
    optional cost_usd: f64 = "costUsd", with_cost_usd;
    optional input_tokens: i64 = "inputTokens", with_input_tokens;
    optional last_active_at: String = "lastActiveAt", with_last_active_at;
    optional origin_channel: String = "originChannel", with_origin_channel;
    optional output_tokens: i64 = "outputTokens", with_output_tokens;
    optional thread_id: ThreadId = "threadId", with_thread_id;
    optional title: String = "title", with_title;
    optional total_tokens: i64 = "totalTokens", with_total_tokens;
    optional turns: i64 = "turns", with_turns;
    optional workspace_path: String = "workspacePath", with_workspace_path;
} }

readers! { UsageThreadRow {
    flag archived -> bool;
    content title -> &str;
} }

/// The params of `usage/threads`.
///
/// Releases: 0.7.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UsageThreadsParams {
    /// The first day, as `YYYY-MM-DD` in local time. Absent means no limit.
    pub from: Option<String>,
    /// 5 if absent, and from 1 to 50.
    pub limit: Option<i64>,
    /// Releases: 0.22.0 and later.
    pub started_by_thread_id: Option<ThreadId>,
    /// The last day, which is included. Absent means no limit.
    pub to: Option<String>,
    /// How many minutes local time is ahead of UTC: 0 if absent, and at most 840 either way.
    pub tz_offset_minutes: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UsageThreadsParams {
    pub fn new(..);
    optional from: String = "from", with_from;
    optional limit: i64 = "limit", with_limit;
    optional started_by_thread_id: ThreadId = "startedByThreadId", with_started_by_thread_id;
    optional to: String = "to", with_to;
    optional tz_offset_minutes: i64 = "tzOffsetMinutes", with_tz_offset_minutes;
} }

/// The result of `usage/threads`.
///
/// Releases: 0.7.0 and later.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UsageThreadsResult {
    pub threads: Option<Vec<UsageThreadRow>>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UsageThreadsResult {
    pub fn new(..);
    optional threads: Vec<UsageThreadRow> = "threads" as List, with_threads;
} }

readers! { UsageThreadsResult {
    content threads -> &[UsageThreadRow];
} }

/// Releases: 0.5.9 to 0.6.9.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UsageTimeseriesDay {
    /// As `YYYY-MM-DD`, in local time.
    pub date: Option<String>,
    /// Tokens that went to the model, cached ones included.
    pub input_tokens: Option<i64>,
    pub output_tokens: Option<i64>,
    pub session_count: Option<i64>,
    pub total_tokens: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UsageTimeseriesDay {
    pub fn new(..);
    optional date: String = "date", with_date;
    optional input_tokens: i64 = "inputTokens", with_input_tokens;
    optional output_tokens: i64 = "outputTokens", with_output_tokens;
    optional session_count: i64 = "sessionCount", with_session_count;
    optional total_tokens: i64 = "totalTokens", with_total_tokens;
} }

/// The params of `usage/timeseries`.
///
/// Releases: 0.5.9 to 0.6.9.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UsageTimeseriesParams {
    /// The first day, as `YYYY-MM-DD` in local time. Absent means no limit.
    pub from: Option<String>,
    /// The last day, which is included. Absent means no limit.
    pub to: Option<String>,
    /// How many minutes local time is ahead of UTC: 0 if absent, and at most 840 either way.
    pub tz_offset_minutes: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UsageTimeseriesParams {
    pub fn new(..);
    optional from: String = "from", with_from;
    optional to: String = "to", with_to;
    optional tz_offset_minutes: i64 = "tzOffsetMinutes", with_tz_offset_minutes;
} }

/// The result of `usage/timeseries`.
///
/// Releases: 0.5.9 to 0.6.9.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct UsageTimeseriesResult {
    pub days: Option<Vec<UsageTimeseriesDay>>,
    pub longest_task_ms: Option<i64>,
    /// How many minutes local time is ahead of UTC: 0 if absent, and at most 840 either way.
    pub tz_offset_minutes: Option<i64>,
    /// Members that this version of the crate does not know.
    #[cfg_attr(feature = "schemars", schemars(flatten))]
    pub extra: Map<String, Value>,
}

object! { UsageTimeseriesResult {
    pub fn new(..);
    optional days: Vec<UsageTimeseriesDay> = "days" as List, with_days;
    optional longest_task_ms: i64 = "longestTaskMs", with_longest_task_ms;
    optional tz_offset_minutes: i64 = "tzOffsetMinutes", with_tz_offset_minutes;
} }

readers! { UsageTimeseriesResult {
    content days -> &[UsageTimeseriesDay];
} }

open_enum! {
    /// The unit of the values in a history of usage.
    pub enum UsageUnit {
        Tokens = "tokens",
        Count = "count",
        Usd = "usd",
    }
}
