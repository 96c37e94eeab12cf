//! The `tracing` span of a run, with the attributes of OpenTelemetry's GenAI conventions.

use std::sync::Arc;

use dotcraft_wire::{ThreadId, TurnStatus};
use serde_json::value::RawValue;
use tracing::{Level, Span, field::Empty, level_filters::LevelFilter};

use super::table::Table;
use crate::{Error, ErrorKind, Result, RunResult, members::Members, unwind::catch_panic};

pub(super) fn create_run_span(thread: &ThreadId) -> Span {
    tracing::info_span!(
        "run",
        %thread,
        turn = Empty,
        outcome = Empty,
        gen_ai.operation.name = "invoke_agent",
        gen_ai.provider.name = "dotcraft",
        gen_ai.conversation.id = %thread,
        gen_ai.response.model = Empty,
        gen_ai.usage.input_tokens = Empty,
        gen_ai.usage.output_tokens = Empty,
        gen_ai.usage.cache_read.input_tokens = Empty,
        gen_ai.usage.reasoning.output_tokens = Empty,
        "error.type" = Empty,
        otel.status_code = Empty,
    )
}

pub(super) fn record_outcome(span: Arc<Span>, outcome: &Result<RunResult>) {
    // `span` is dropped after a panic has been caught, since closing it can panic again.
    catch_panic(|| record_fields(&span, outcome));
}

fn record_fields(span: &Span, outcome: &Result<RunResult>) {
    let (result, error_type) = match outcome {
        // With `allow_failure`, a turn that has not completed is a result too.
        Ok(result) => match result.status() {
            TurnStatus::Failed => (Some(result), Some(ErrorKind::TurnFailed.code())),
            TurnStatus::Cancelled => (Some(result), Some(ErrorKind::TurnCancelled.code())),
            _ => (Some(result), None),
        },
        Err(error) => (error.result(), Some(error.code())),
    };
    // The run that produced a stored result has already recorded its tokens.
    let usage = outcome.as_ref().map_or_else(Error::usage, RunResult::usage);
    let usage = usage.filter(|_| !result.is_some_and(RunResult::is_stored));
    span.record("outcome", error_type.unwrap_or("completed"));
    if let Some(error_type) = error_type {
        span.record("error.type", error_type);
        span.record("otel.status_code", "error");
    }
    if let Some(usage) = usage {
        span.record("gen_ai.response.model", usage.model.as_deref());
        for (name, token_count) in [
            ("gen_ai.usage.input_tokens", usage.input_tokens),
            ("gen_ai.usage.output_tokens", usage.output_tokens),
            (
                "gen_ai.usage.cache_read.input_tokens",
                usage.cached_input_tokens,
            ),
            (
                "gen_ai.usage.reasoning.output_tokens",
                usage.reasoning_output_tokens,
            ),
        ] {
            span.record(name, token_count);
        }
    }
}

/// Returns the span of the run that a request with `params` belongs to. `thread` may be a sub-agent.
pub(super) fn find_run_span(
    table: &Table,
    thread: &ThreadId,
    params: &RawValue,
) -> Option<Arc<Span>> {
    if LevelFilter::current() < Level::INFO {
        return None;
    }
    let mut entry = table.threads.get(thread)?;
    let turn = Members::of(params).turn_id();
    let mut turn = turn.as_ref().or(entry.state.running_turn())?;
    let is_own_turn = entry.state.requests().is_own_turn(turn);
    if is_own_turn
        && entry.runs.is_empty()
        && let Some(link) = &entry.parent_link
    {
        entry = table.threads.get(&link.ancestor)?;
        let spawning_turn = link
            .spawning_turn
            .as_ref()
            .filter(|_| link.parent == link.ancestor);
        turn = spawning_turn.or(entry.state.running_turn()).unwrap_or(turn);
    }
    let get_runs = || entry.state.iter_started_runs();
    // A run that waits for its background work has no turn that the request could name.
    let (run, _) = get_runs()
        .find(|(_, it)| *it == Some(turn))
        .or_else(|| get_runs().next().filter(|_| is_own_turn))?;
    Some(entry.runs.get(&run)?.span.clone())
}
