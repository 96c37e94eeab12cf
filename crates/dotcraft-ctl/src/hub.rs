//! The `hub` command. The client has already redacted the tokens in what it prints.

use anyhow::{Context, Result, ensure};
use dotcraft_client::hub::{AppServer, Hub, HubError, HubEvent, HubStatus};

use crate::{
    args::{HubCommand, Server, create_usage_error},
    connect::check_hub_workspace,
    output::{Output, Table},
    summary::{format_cell, format_time},
};

const NO_HUB: &str = "no Hub is running";

pub(crate) async fn run(command: HubCommand, options: &Server, out: &mut Output) -> Result<()> {
    let is_elsewhere = options.url.is_some() || options.stdio.is_some() || options.fake;
    if is_elsewhere || options.record.is_some() {
        let message =
            "`hub` talks to the local Hub, and takes none of --url, --stdio, --fake and --record";
        return Err(create_usage_error(message).into());
    }
    let hub = Hub::new();
    match command {
        HubCommand::Status => print_status(&hub.status().await?.context(NO_HUB)?, out),
        HubCommand::List => print_servers(&hub.list().await?, out),
        HubCommand::Stop => match hub.stop(options.resolve_workspace()?).await? {
            Some(server) => print_changed_server(server, "stop", out),
            None => out.print_note(NO_HUB),
        },
        HubCommand::Restart => {
            let workspace = options.resolve_workspace()?;
            check_hub_workspace(&workspace)?;
            print_changed_server(hub.restart(workspace).await?, "restart", out)
        }
        HubCommand::Shutdown => match hub.shutdown().await? {
            true => out.print_note("the Hub has stopped"),
            false => out.print_note(NO_HUB),
        },
        HubCommand::Events => print_events(&hub, out).await,
    }
}

fn print_status(status: &HubStatus, out: &mut Output) -> Result<()> {
    let mut table = Table::new(out, ["PID", "VERSION", "STARTED (UTC)", "URL", "PROGRAM"]);
    table.add_row(status, |status| {
        [
            status.pid.to_string(),
            format_cell(status.hub_version.as_ref()),
            format_time(status.started_at),
            format_cell(status.api_base_url.as_ref()),
            format_cell(status.binary_path.as_ref().map(|path| path.display())),
        ]
    })?;
    table.finish()
}

fn print_servers(servers: &[AppServer], out: &mut Output) -> Result<()> {
    let header = ["WORKSPACE", "STATE", "PID", "VERSION", "ENDPOINT", "ERROR"];
    let mut table = Table::new(out, header);
    for server in servers {
        table.add_row(server, |server| {
            [
                server.canonical_workspace_path.display().to_string(),
                server.state.to_string(),
                format_cell(server.pid),
                format_cell(server.server_version.as_ref()),
                format_cell(server.endpoint()),
                format_cell(server.last_error.as_ref()),
            ]
        })?;
    }
    table.finish()
}

/// Prints the server, and fails if the Hub has not changed it.
fn print_changed_server(server: AppServer, action: &str, out: &mut Output) -> Result<()> {
    let is_external = server.endpoint().is_some() && !server.started_by_hub;
    print_servers(&[server], out)?;
    ensure!(
        !is_external,
        "another program started this server, so the Hub does not {action} it"
    );
    Ok(())
}

async fn print_events(hub: &Hub, out: &mut Output) -> Result<()> {
    let mut events = hub.events().await?.context(NO_HUB)?;
    out.print_note("waiting for the Hub's events")?;
    loop {
        match events.try_next().await {
            Ok(Some(event)) if out.is_json => out.print_json(&event)?,
            Ok(Some(event)) => out.print_line(&format_event(&event))?,
            Ok(None) => return Ok(()),
            Err(error @ HubError::InvalidResponse(_)) => out.print_note(&error.to_string())?,
            Err(error) => return Err(error.into()),
        }
        out.flush()?;
    }
}

fn format_event(event: &HubEvent) -> String {
    let workspace = format_cell(event.workspace_path.as_ref().map(|path| path.display()));
    let data = format_cell(Some(&event.data).filter(|data| !data.is_null()));
    format!(
        "{}  {}  {workspace}  {data}",
        format_time(event.at),
        event.kind
    )
}
