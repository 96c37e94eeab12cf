// Generated from schema/ by `cargo xtask codegen`. Do not edit.

//! Usage statistics.

methods! {
    /// `profile/insights`: Sums up the user's activity, with the models and skills used most.
    ///
    /// A request from the client. Capability: `usageTelemetry`.
    ProfileInsights = "profile/insights":
        ClientRequest(ProfileInsightsParams) -> ProfileInsightsResult;

    /// `usage/history`: Gives one measure of usage for each day, broken down if asked.
    ///
    /// A request from the client. Capability: `usageTelemetry`. Releases: 0.7.0 and later.
    UsageHistory = "usage/history":
        ClientRequest(UsageHistoryParams) -> UsageHistoryResult;

    /// `usage/summary`: Adds up the tokens, requests and tool calls of a range of days.
    ///
    /// A request from the client. Capability: `usageTelemetry`.
    UsageSummary = "usage/summary":
        ClientRequest(UsageSummaryParams) -> UsageSummaryResult;

    /// `usage/thread`: Adds up what one thread and its subagents have used, by model.
    ///
    /// A request from the client. Capability: `usageTelemetry`. Releases: 0.7.0 and later.
    UsageThread = "usage/thread":
        ClientRequest(UsageThreadParams) -> UsageThreadResult;

    /// `usage/threads`: Lists the threads that have used the most tokens.
    ///
    /// A request from the client. Capability: `usageTelemetry`. Releases: 0.7.0 and later.
    UsageThreads = "usage/threads":
        ClientRequest(UsageThreadsParams) -> UsageThreadsResult;

    /// `usage/timeseries`: Gives the tokens and sessions of each day.
    ///
    /// A request from the client. Capability: `usageTelemetry`. Releases: 0.5.9 to 0.6.9.
    UsageTimeseries = "usage/timeseries":
        ClientRequest(UsageTimeseriesParams) -> UsageTimeseriesResult;
}
