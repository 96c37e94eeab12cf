//! Offers the fake agent a typed function.

use dotcraft_client::{Client, Result, RunResult, Tool, ToolContext, ToolError};
use dotcraft_testkit::{FakeServer, Turn};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize, JsonSchema)]
struct Lookup {
    /// The number of the ticket.
    id: u32,
}

async fn lookup(Lookup { id }: Lookup, context: ToolContext) -> Result<String, ToolError> {
    println!("looking up ticket {id} for {}", context.turn_id);
    Ok(format!("Ticket {id} is open."))
}

pub(crate) async fn ask(client: &Client) -> Result<RunResult> {
    let tool = Tool::new("lookup_ticket", "Finds a ticket by its number.", lookup);
    let thread = client.threads().start().tool(tool).await?;
    thread.run("Is ticket 7 still open?").await
}

/// What the fake agent does: it calls the tool, and repeats the answer.
pub(crate) fn agent() -> Turn {
    Turn::new()
        .call_tool("lookup_ticket", json!({ "id": 7 }))
        .say_answer()
}

#[tokio::main]
async fn main() -> Result<()> {
    let fake = FakeServer::default();
    fake.script(agent());
    let client = Client::builder("tools")
        .connect_transport(fake.connect())
        .await?;
    println!("{}", ask(&client).await?.text());
    Ok(())
}
