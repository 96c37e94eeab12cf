//! Stands for the MCP server process of the `mcp` scenarios.

use std::time::Duration;

use base64::{Engine, prelude::BASE64_STANDARD};
use dotcraft_testkit::{FakeServer, McpCall, McpServer, McpState};
use dotcraft_wire::{McpRuntimeTool, McpServerToolCallResult};
use serde_json::{Value, json};

const PIXEL: &str = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

fn create_guide() -> Value {
    json!({ "uri": "docs://guide", "mimeType": "text/plain", "text": "Héllo, 世界\n" })
}

fn run_tool(name: &str, arguments: &Value) -> McpServerToolCallResult {
    match name {
        "structured" => McpCall::text("1 page")
            .with_structured_content(json!({ "pages": ["threads"], "snake_key": null, "PascalKey": 9_007_199_254_740_993u64 }))
            .with_meta(json!({ "traceId": "t-1" })),
        "media" => McpCall::text("").with_content(json!([
            { "type": "image", "data": PIXEL, "mimeType": "image/png" },
            { "type": "audio", "data": "UklGRg==", "mimeType": "audio/wav" },
            { "type": "resource", "resource": create_guide() },
            { "type": "resource_link", "uri": "docs://blob", "name": "blob" },
        ])),
        "fail" if arguments["protocol"] != true => McpCall::error("The quota is exceeded."),
        "fail" | "crash" => McpCall::protocol_error(),
        "large" => McpCall::text("x".repeat(3_000_000)),
        _ => McpCall::text(format!("{name}: {}", arguments["text"].as_str().unwrap_or_default())),
    }
}

fn create_server(name: &str, tool_names: &[&'static str]) -> McpServer {
    let blob = BASE64_STANDARD.encode(Vec::from_iter(0..=u8::MAX));
    let pages = json!([{ "uri": "docs://pages/a#1", "text": "part 1" }, { "uri": "docs://pages/a#2", "text": "part 2" }]);
    let server = McpServer::new(name)
        .read_only("structured")
        .raw_resource("docs://pages/a", pages)
        .raw_resource("docs://guide", create_guide())
        .raw_resource(
            "docs://blob",
            json!({ "uri": "docs://blob", "mimeType": "application/octet-stream", "blob": blob }),
        );
    tool_names.iter().fold(server, |server, &name| {
        let schema = match name {
            "echo" => json!({ "type": "object", "properties": { "text": { "type": "string" } }, "required": ["text"] }),
            _ => json!({ "type": "object" }),
        };
        let tool = McpRuntimeTool::new().with_name(name).with_description(format!("The {name} tool.")).with_input_schema(schema);
        server.described_tool(tool, move |call| async move { run_tool(name, call.arguments()) })
    })
}

/// Adds the servers that the scenario's workspace was configured with.
pub(super) fn add_mcp_servers(fake: &FakeServer, scenario: &str) {
    let broken = McpServer::new("broken").state(McpState::Failed("The process exited.".to_owned()));
    let servers = match scenario {
        "mcp-approvals" => vec![create_server("docs", &["write"])],
        "mcp-code-mode" => vec![create_server("docs", &["write", "structured"])],
        "mcp-thread-servers" => vec![create_server("docs", &["echo"])],
        "mcp-slow-startup" => {
            vec![
                create_server("fast", &["echo"]),
                create_server("slow", &["echo"]).startup_time(Duration::from_secs(5)),
            ]
        }
        "mcp-status-and-resources" => {
            vec![
                broken,
                McpServer::new("disabled").state(McpState::Disabled),
                create_server("docs", &["echo", "write"]),
            ]
        }
        "mcp-tool-results" => vec![
            broken,
            create_server(
                "docs",
                &["echo", "structured", "media", "fail", "large", "crash"],
            ),
        ],
        _ => Vec::new(),
    };
    for server in servers {
        fake.add_mcp_server(server);
    }
    for name in ["first", "second", "own"] {
        fake.define_thread_mcp_server(create_server(name, &["echo"]));
    }
}
