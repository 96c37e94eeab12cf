//! The MCP client of a `dotcraft-fake` that stands in for DotCraft behind a `TestServer`.

use std::net::SocketAddr;

use dotcraft_wire::{ErrorCode, McpRuntimeTool, ServerError};
use serde_json::{Value, json};
use tokio::task::JoinSet;

use super::http_client::{Result, parse_loopback_url, post_json};
use crate::{Elicitation, FakeServer, McpCall, McpServer, McpState, mcp::PROTOCOL_VERSION};

const PATH: &str = "/mcp";

/// Lets `mcp/upsert` add an MCP server at `http://ADDRESS/mcp` on loopback.
pub(super) fn allow_mcp_servers(fake: &FakeServer) {
    let handle = fake.clone();
    fake.stub_raw("mcp/upsert", move |params| {
        let config = &params["server"];
        let address = config["url"]
            .as_str()
            .and_then(|url| parse_loopback_url(url, PATH));
        let (name, address) = config["name"].as_str().zip(address).ok_or_else(|| {
            ServerError::new(
                ErrorCode::INVALID_PARAMS,
                "`server` needs a `name`, and a `url` on loopback.",
            )
        })?;
        let (fake, server) = (handle.clone(), McpServer::new(name));
        fake.add_mcp_server(server.clone().state(McpState::Starting));
        tokio::spawn(async move {
            let connected = connect(address, server.clone()).await;
            fake.add_mcp_server(
                connected.unwrap_or_else(|error| server.state(McpState::Failed(error.to_string()))),
            );
        });
        Ok(json!({ "server": config }))
    });
}

/// Adds the resources and tools at `address` to `server`.
async fn connect(address: SocketAddr, mut server: McpServer) -> Result<McpServer> {
    let client_info = json!({ "name": "dotcraft-fake", "version": env!("CARGO_PKG_VERSION") });
    let params = json!({ "protocolVersion": PROTOCOL_VERSION, "capabilities": { "elicitation": { "form": {}, "url": {} } }, "clientInfo": client_info });
    call_method(address, "initialize", params, None).await?;
    let initialized = json!({ "jsonrpc": "2.0", "method": "notifications/initialized" });
    post_json(address, PATH, &initialized, &mut JoinSet::new()).await?;

    let resources = call_method(address, "resources/list", json!({}), None).await?;
    for resource in resources["resources"].as_array().into_iter().flatten() {
        let uri = resource["uri"].as_str().unwrap_or_default();
        let mut result =
            call_method(address, "resources/read", json!({ "uri": uri }), None).await?;
        server = server.raw_resource(uri, result["contents"].take());
    }
    let tools = call_method(address, "tools/list", json!({}), None).await?;
    for tool in tools["tools"].as_array().into_iter().flatten() {
        let name = tool["name"].as_str().unwrap_or_default().to_owned();
        if tool["annotations"]["readOnlyHint"] == true {
            server = server.read_only(&name);
        }
        let tool: McpRuntimeTool = serde_json::from_value(tool.clone())?;
        server = server.described_tool(tool, move |call| {
            let params = json!({ "name": name, "arguments": call.arguments() });
            async move {
                let result = call_method(address, "tools/call", params, Some(&call))
                    .await
                    .ok();
                result
                    .and_then(|it| serde_json::from_value(it).ok())
                    .unwrap_or_else(McpCall::protocol_error)
            }
        });
    }
    Ok(server)
}

/// Returns the result of a request. Elicitations that arrive meanwhile go to `tool_call`.
async fn call_method(
    address: SocketAddr,
    method: &str,
    params: Value,
    tool_call: Option<&McpCall>,
) -> Result<Value> {
    let mut connections = JoinSet::new();
    let request = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
    let mut response = post_json(address, PATH, &request, &mut connections).await?;
    while let Some(mut message) = response.read_object().await? {
        if let Some(result) = message.get_mut("result") {
            return Ok(result.take());
        }
        if let Some(call) = tool_call.filter(|_| message["method"] == "elicitation/create") {
            let elicitation = Elicitation(serde_json::from_value(message["params"].take())?);
            let mut reply = json!({ "jsonrpc": "2.0", "id": message["id"] });
            match call.elicit(elicitation).await {
                Ok(result) => reply["result"] = json!(result),
                Err(error) => {
                    reply["error"] = json!({ "code": -32603, "message": error.to_string() })
                }
            }
            post_json(address, PATH, &reply, &mut connections).await?;
        }
    }
    Err(format!("`{method}` returned no result (HTTP {})", response.status).into())
}
