//! Lists and stops the tasks that are not threads: workflows, and the tasks of plugins.
//!
//! The wire types of these methods are behind features that the client does not need otherwise, so
//! this module declares the few members that it reads.

use dotcraft_wire::{ThreadId, Timestamp, TurnId};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::ledger::{Task, TaskEnd};
use crate::{
    ErrorKind, Result, connection::decode, registry::history::History, state::TurnOutline,
};

/// The longest page of `workflow/run/list`. The newest runs come first.
const MAX_WORKFLOW_RUNS: u32 = 200;

/// The request that stops a running task.
pub(super) struct StopRequest(&'static str, Value);

#[derive(Deserialize)]
struct WorkflowRuns {
    runs: Vec<WorkflowRun>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WorkflowRun {
    run_id: String,
    status: String,
    created_at: Timestamp,
    completed_at: Option<Timestamp>,
}

#[derive(Deserialize)]
struct PluginTasks {
    tasks: Vec<PluginTask>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PluginTask {
    task_id: String,
    status: String,
    turn_id: Option<TurnId>,
}

/// The workflows that `turn` has started. A run names no turn, so its creation time decides.
pub(super) async fn list_workflows(
    history: History<'_>,
    turn: &TurnOutline,
) -> Result<Vec<(Task, Option<StopRequest>)>> {
    let thread = history.thread;
    let params = json!({ "threadId": thread, "limit": MAX_WORKFLOW_RUNS });
    let list = call_optional::<WorkflowRuns>(history, "workflow/run/list", &params).await?;
    let runs = list.into_iter().flat_map(|it| it.runs);
    let tasks = runs
        .filter(|it| turn.was_running_at(it.created_at))
        .map(|run| {
            // A paused run ends only after a client has resumed it, as a new run.
            let is_running = run.status == "running";
            let end = (!is_running).then(|| TaskEnd {
                at: run.completed_at.unwrap_or(run.created_at),
                was_stopped: run.status == "stopped",
                is_exact: run.completed_at.is_some(),
            });
            let stop =
                is_running.then(|| create_stop("workflow/run/stop", thread, "runId", &run.run_id));
            (create_task(run.run_id, end), stop)
        });
    Ok(tasks.collect())
}

/// The tasks of plugins that `turn` has started.
pub(super) async fn list_plugin_tasks(
    history: History<'_>,
    turn: &TurnOutline,
) -> Result<Vec<(Task, Option<StopRequest>)>> {
    let thread = history.thread;
    let params = json!({ "threadId": thread, "runningOnly": false });
    let list = call_optional::<PluginTasks>(history, "backgroundTask/list", &params).await?;
    let tasks = list.into_iter().flat_map(|it| it.tasks);
    let tasks = tasks
        .filter(|it| it.turn_id.as_ref() == Some(&turn.turn.id))
        .map(|task| {
            let end = (!matches!(&*task.status, "running" | "stopping")).then(|| TaskEnd {
                at: turn.turn.started_at,
                was_stopped: task.status == "stopped",
                is_exact: false,
            });
            let stop = (task.status == "running")
                .then(|| create_stop("backgroundTask/stop", thread, "taskId", &task.task_id));
            (create_task(task.task_id, end), stop)
        });
    Ok(tasks.collect())
}

pub(super) async fn stop_task(history: History<'_>, request: StopRequest) -> Result<()> {
    let StopRequest(method, params) = request;
    call_optional::<Value>(history, method, &params)
        .await
        .map(drop)
}

fn create_task(id: String, end: Option<TaskEnd>) -> Task {
    Task {
        id,
        is_running: end.is_none(),
        ends: end.into_iter().collect(),
    }
}

fn create_stop(method: &'static str, thread: &ThreadId, id_name: &str, id: &str) -> StopRequest {
    StopRequest(method, json!({ "threadId": thread, id_name: id }))
}

/// Returns `None` if the server lacks `method`, or the task that `params` names.
async fn call_optional<T: DeserializeOwned>(
    history: History<'_>,
    method: &'static str,
    params: &Value,
) -> Result<Option<T>> {
    let response = history
        .connection
        .request(method, params, history.timeout_policy);
    match decode(method, &response.await?) {
        Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::NotFound) => {
            Ok(None)
        }
        result => result.map(Some),
    }
}
