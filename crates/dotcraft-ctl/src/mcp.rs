//! The `mcp` commands.

use anyhow::{Result, ensure};
use dotcraft_client::{
    Client, ErrorKind, McpContent, Thread,
    mcp::{McpRuntime, McpToolOutput},
    wire::{McpServerRuntimeStatus, McpStatusDetail},
};
use serde_json::json;

use crate::{
    args::{Mcp, McpCommand},
    output::{Output, Table},
    prompts::Prompts,
    signals::{Interrupt, Interrupted},
    summary::format_cell,
};

pub(crate) async fn run(
    client: &Client,
    args: Mcp,
    yes: bool,
    interrupt: &Interrupt,
    out: &mut Output,
) -> Result<()> {
    let mut runtime = client.mcp_runtime();
    if let Some(thread) = &args.thread {
        runtime = runtime.thread(thread);
    }
    match args.command {
        McpCommand::Status => print_status(&runtime, out).await,
        McpCommand::Read { server, uri } => print_resource(&runtime, &server, &uri, out).await,
        McpCommand::Call {
            server,
            tool,
            arguments,
        } => {
            let (mut prompts, handlers) = Prompts::new(yes);
            client.add_handlers(handlers)?;
            let thread = match &args.thread {
                Some(thread) => client.threads().get(thread).await?,
                None => start_temporary_thread(client).await?,
            };
            let call = runtime.call_tool(thread.id(), &server, &tool, arguments);
            let call = prompts.answer_during(call, out);
            let outcome = interrupt.catch().run_until_cancelled(call).await;
            // Even an ephemeral thread keeps its MCP server processes until it is deleted.
            if args.thread.is_none() {
                thread.delete().await?;
            }
            let outcome = outcome.ok_or(Interrupted)??;
            match &outcome {
                Ok(output) => print_tool_output(output, out)?,
                Err(error) => {
                    if let Some(output) = error.mcp_tool_output().filter(|_| out.is_json) {
                        out.print_json(output.raw())?;
                    }
                }
            }
            ensure!(
                !outcome?.is_truncated(),
                "the server truncated the result, which is over 2 MiB"
            );
            Ok(())
        }
        McpCommand::Login { server, scopes } => log_in(&runtime, &server, scopes, out).await,
        McpCommand::Reload => {
            runtime.reload().await?;
            print_status(&runtime, out).await
        }
    }
}

async fn print_status(runtime: &McpRuntime, out: &mut Output) -> Result<()> {
    let mut table = Table::new(out, ["NAME", "STATE", "AUTH", "DETAILS"]);
    for server in runtime.status().detail(McpStatusDetail::Full).all().await? {
        table.add_row(&server, |server| {
            [
                format_cell(server.name.as_ref()),
                format_cell(server.startup_state.as_ref()),
                format_cell(server.auth_status.as_ref()),
                describe_server(server),
            ]
        })?;
    }
    table.finish()
}

/// Returns the last error, the tools and the resources of `server`, one per line.
fn describe_server(server: &McpServerRuntimeStatus) -> String {
    let error = server
        .last_error
        .iter()
        .map(|error| format!("error: {error}"));
    let tools = server
        .tools
        .iter()
        .flatten()
        .map(|(name, _)| format!("tool {name}"));
    let resources = server
        .resources
        .iter()
        .chain(&server.resource_templates)
        .flatten();
    let uris = resources.filter_map(|it| it.get("uri").or(it.get("uriTemplate"))?.as_str());
    let lines = error
        .chain(tools)
        .chain(uris.map(|uri| format!("resource {uri}")));
    lines.collect::<Vec<_>>().join("\n")
}

async fn print_resource(
    runtime: &McpRuntime,
    server: &str,
    uri: &str,
    out: &mut Output,
) -> Result<()> {
    let mut is_mid_line = false;
    for resource in runtime.read_resource(server, uri).await? {
        match &resource.text {
            _ if out.is_json => out.print_json(&resource)?,
            Some(text) => {
                out.print_text(if is_mid_line { "\n" } else { "" })?;
                out.print_text(text)?;
                is_mid_line = !text.ends_with('\n');
            }
            None => out.print_binary(&resource.bytes()?)?,
        }
    }
    out.end_line()
}

/// Starts the thread that a tool call needs: an ephemeral one, if the server supports that.
async fn start_temporary_thread(client: &Client) -> Result<Thread> {
    Ok(match client.threads().start().ephemeral().await {
        Err(error) if error.kind() == ErrorKind::Unsupported => client.threads().start().await?,
        started => started?,
    })
}

fn print_tool_output(output: &McpToolOutput, out: &mut Output) -> Result<()> {
    if out.is_json {
        return out.print_json(output.raw());
    }
    for block in output.content() {
        match block {
            McpContent::Text(text) => {
                out.print_text(text)?;
                out.print_text(if text.ends_with('\n') { "" } else { "\n" })?;
            }
            _ => out.print_note("(content that is not text; --json prints it)")?,
        }
    }
    match &output.raw().structured_content {
        Some(structured) if output.text().is_empty() => out.print_value(structured),
        _ => Ok(()),
    }
}

async fn log_in(
    runtime: &McpRuntime,
    server: &str,
    scopes: Vec<String>,
    out: &mut Output,
) -> Result<()> {
    let mut login = runtime.login(server);
    if !scopes.is_empty() {
        login = login.scopes(scopes);
    }
    let pending = login.await?;
    let url = pending.authorization_url();
    match out.is_json {
        true => out.print_json(&json!({ "name": server, "authorizationUrl": url }))?,
        false => out.print_line(url)?,
    }
    out.print_note("Open this URL in a browser on the server's machine.")?;
    pending.await?;
    match out.is_json {
        true => out.print_json(&json!({ "name": server, "success": true })),
        false => out.print_note(&format!("Logged in to {server}.")),
    }
}
