//! Lists the fake's MCP servers, reads a resource and calls a tool.

use dotcraft_client::{Client, Result};
use dotcraft_testkit::{FakeServer, McpCall, McpServer};
use serde_json::json;

#[tokio::main]
async fn main() -> Result<()> {
    let fake = FakeServer::default();
    fake.add_mcp_server(
        McpServer::new("docs")
            .resource("docs://intro", "A thread is a stored conversation.")
            .tool("search", |call| async move {
                McpCall::text(format!("One page mentions {}.", call.arguments()["query"]))
            }),
    );

    let client = Client::builder("mcp")
        .connect_transport(fake.connect())
        .await?;
    let thread = client.threads().start().await?;
    let mcp = client.mcp_runtime().thread(thread.id());

    for server in mcp.status().all().await? {
        println!(
            "{}: {:?}",
            server.name.unwrap_or_default(),
            server.startup_state
        );
    }
    mcp.wait_until_ready("docs").await?;
    for resource in mcp.read_resource("docs", "docs://intro").await? {
        println!("{}", resource.text.unwrap_or_default());
    }
    let output = mcp
        .call_tool(thread.id(), "docs", "search", json!({ "query": "threads" }))
        .await?;
    println!("{}", output.text());
    Ok(())
}
