//! A review bot for CI. It reviews each change within a token budget, shows progress on stderr, and
//! prints the findings with a report as JSON. Killed and started again, it runs no review twice.

use std::{process::ExitCode, time::Duration};

use dotcraft_client::{Client, Result, RunEvent, Tool, report::Report, wire::ApprovalPolicy};
use dotcraft_testkit::{FakeServer, SubAgent, Turn};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

/// Each job's id and request.
pub(crate) const JOBS: [(&str, &str); 2] = [
    ("change-17", "Review the change to the parser."),
    ("change-18", "Review the change to the cache."),
];

#[derive(Debug, Deserialize, JsonSchema, Serialize)]
pub(crate) struct Finding {
    /// The file, relative to the repository.
    path: String,
    /// What the author should change.
    comment: String,
    /// Whether the change must not be merged with this problem.
    is_blocking: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct Review {
    pub(crate) findings: Vec<Finding>,
    total_tokens: Option<i64>,
    pub(crate) report: Report,
}

#[derive(Deserialize, JsonSchema)]
struct Module {
    /// The name of a module.
    name: String,
}

/// Runs a review, or returns the stored one if `id` has run before.
pub(crate) async fn review_change(client: &Client, id: &str, request: &str) -> Result<Review> {
    let owner = Tool::new(
        "owner",
        "Says which team owns a module.",
        |module: Module, _| async move { Ok(format!("The core team owns {}.", module.name)) },
    );
    // A thread for each job keeps their contexts apart, and the search for its key short.
    let thread = client
        .threads()
        .get_or_create()
        .user_id("reviewer")
        .channel_context(id)
        .instructions("Review the change. Do not edit any file.")
        .approval_policy(ApprovalPolicy::Deny)
        .tool(owner)
        .await?;
    let mut run = thread
        .run(request)
        .key(id)
        .auto_rejoin()
        .token_budget(200_000)
        .timeout(Duration::from_secs(600))
        .output::<Vec<Finding>>()
        .stream()
        .await?;
    while let Some(event) = run.try_next().await? {
        if let RunEvent::ItemStarted(started) = event
            && let Some(call) = started.item.tool_call()
        {
            eprintln!("{id}: {}", call.tool_name);
        }
    }
    let output = run.await?;
    Ok(Review {
        total_tokens: output.usage().and_then(|usage| usage.total_tokens),
        report: output.result().report(),
        findings: output.into_value(),
    })
}

/// The fake agent hands the tests to a sub-agent, and submits its findings in a later turn.
pub(crate) fn create_agent() -> Turn {
    let run_tests = Turn::new()
        .run_command("cargo test", "test result: ok")
        .pause(Duration::from_millis(100))
        .report_usage(3000, 200)
        .say("The tests pass.");
    let finding =
        json!({ "path": "src/lib.rs", "comment": "Document the limit.", "is_blocking": false });
    let tester = SubAgent::new("tests", "Run the tests.", run_tests)
        .on_finish(Turn::new().submit(json!([finding])));
    Turn::new()
        .call_tool("owner", json!({ "name": "parser" }))
        .report_usage(1000, 100)
        .spawn(tester)
        .say("I started the tests.")
}

#[tokio::main]
async fn main() -> Result<ExitCode> {
    let fake = FakeServer::default();
    fake.script_by_default(create_agent());
    let client = Client::builder("review-bot")
        .connect_with(fake.connector())
        .await?;

    let mut exit_code = ExitCode::SUCCESS;
    for (id, request) in JOBS {
        let review = review_change(&client, id, request).await?;
        println!("{:#}", json!(review));
        if review.findings.iter().any(|finding| finding.is_blocking) {
            exit_code = ExitCode::FAILURE;
        }
    }
    Ok(exit_code)
}
