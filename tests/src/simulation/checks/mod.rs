//! The guarantees, each as a function of what has happened and what the server has stored.

mod input;
mod jobs;
mod limits;
mod prompts;
mod record;
mod stops;
mod streams;
mod tools;
mod views;
mod writes;

use std::{fmt, sync::Arc};

pub(super) use self::record::Record;
use super::fixture::Fixture;

/// `Err` says how a guarantee was violated.
type CheckResult = Result<(), String>;

macro_rules! ensure {
    ($holds:expr, $($detail:tt)+) => {
        if !$holds {
            return Err(format!($($detail)+));
        }
    };
}
use ensure;

pub(super) struct Check(&'static str, fn(&Record<'_>) -> CheckResult);

macro_rules! checks {
    ($($module:ident::$check:ident,)*) => {
        &[$(Check(stringify!($check), $module::$check)),*]
    };
}

/// What must come true once the faults are over, while the turns that hang still do.
pub(super) const POST_FAULT_CHECKS: &[Check] = checks![
    limits::no_call_is_made_in_a_loop,
    stops::a_stop_reaches_the_server,
    jobs::a_stop_ends_the_whole_job,
    prompts::an_unhandled_prompt_of_our_own_turn_is_refused,
    tools::a_handles_tools_are_bound,
];

pub(super) const POST_TURN_CHECKS: &[Check] = checks![
    limits::every_wait_ends,
    prompts::an_idle_sub_agent_is_not_followed,
    streams::a_subscription_catches_up,
    views::a_view_comes_to_equal_the_store,
];

pub(super) const POST_RUN_CHECKS: &[Check] = checks![
    limits::no_call_is_made_in_a_loop,
    input::input_runs_at_most_once,
    input::not_sent_means_no_effect,
    input::a_result_concerns_the_callers_own_input,
    input::a_lost_response_does_not_lose_the_turn,
    input::an_error_locates_input_whose_response_was_lost,
    input::input_that_will_not_run_never_runs,
    jobs::a_result_has_its_whole_job,
    jobs::a_job_is_incomplete_only_with_cause,
    jobs::a_confirmed_stop_leaves_nothing_running,
    stops::an_unconfirmed_stop_says_so,
    stops::only_a_stop_interrupts_a_turn,
    limits::a_stopped_run_ends_in_time,
    limits::the_idle_timeout_holds,
    limits::a_calls_timeout_holds,
    streams::a_stream_has_no_hole_or_repeat_without_a_gap,
    streams::reads_survive_a_reconnection,
    prompts::a_prompt_is_answered_at_most_once,
    prompts::nothing_is_decided_for_others,
    writes::a_confirmed_write_is_never_undone,
    tools::tools_work_in_every_turn,
    tools::a_tool_call_runs_once,
    tools::a_run_reports_lost_tools,
    views::a_view_never_doubles_or_garbles_an_item,
];

pub(super) struct Violation {
    pub check: &'static str,
    pub detail: String,
}

impl Violation {
    pub(super) fn new(check: &'static str, detail: impl fmt::Display) -> Self {
        let detail = detail.to_string();
        Self { check, detail }
    }
}

impl Check {
    pub(super) fn on(&self, record: &Record<'_>) -> Result<(), Violation> {
        self.1(record).map_err(|detail| Violation::new(self.0, detail))
    }
}

/// Guarantee 10. The clients have no handles, and had `idle_tasks` before they had any.
pub(super) fn nothing_is_left(
    fixture: &Fixture,
    tasks: usize,
    idle_tasks: usize,
) -> Result<(), Violation> {
    let threads = fixture.fake.threads();
    let feeds: usize = threads
        .iter()
        .map(|it| fixture.fake.feed_count(&it.id))
        .sum();
    let tools = Arc::strong_count(&fixture.tools) - 1;
    match (feeds, tools, tasks.saturating_sub(idle_tasks)) {
        (0, 0, 0) => Ok(()),
        (feeds, tools, tasks) => {
            let left = format!("{feeds} feeds, {tools} tools and {tasks} tasks are left");
            Err(Violation::new("nothing_is_left", left))
        }
    }
}
