//! Completes the configuration of an MCP server before it is sent.

use dotcraft_wire::{McpTransport, ThreadMcpServerConfig};

use crate::{Error, Result};

/// Sets `transport` for a server that has only a `url`, because the AppServer defaults to stdio.
///
/// Fails if `name` is blank, because the AppServer drops such a server silently.
pub(crate) fn prepare_server_config(server: &mut ThreadMcpServerConfig) -> Result<()> {
    let is_blank = |text: &Option<String>| text.as_ref().is_none_or(|it| it.trim().is_empty());
    if is_blank(&server.name) {
        return Err(Error::invalid(
            "the `name` of an MCP server is missing or blank",
        ));
    }
    if is_blank(&server.command) && !is_blank(&server.url) {
        server.transport.get_or_insert(McpTransport::StreamableHttp);
    }
    Ok(())
}
