//! Waits for the MCP servers that the application added to a thread.

use dotcraft_wire::ThreadId;
use futures_util::future::{OptionFuture, try_join_all};
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use super::status::ServerRef;
use crate::{Client, Delivery, Result, Thread, registry::Guard, state::StateInput};

/// Waits until every enabled server that this client added to the thread is ready, because a turn
/// would otherwise run without the tools of a slow or failed one.
///
/// Also returns when the run's `token` is cancelled or its `deadline` passes, which the run then
/// reports. Keep the result until the run is launched: it keeps the thread's servers loaded.
pub(crate) async fn wait_for_added_servers(
    thread: &Thread,
    token: Option<&CancellationToken>,
    deadline: Option<Instant>,
) -> Result<Option<Guard>> {
    let (client, thread_id) = (thread.client(), thread.id());
    let names = client.registry().added_mcp_server_names(thread_id);
    if names.is_empty() {
        return Ok(None);
    }
    let guard = client.registry().add_handle(thread_id);
    guard.dispatch(StateInput::Listen);
    tokio::select! {
        biased;
        Some(()) = OptionFuture::from(token.map(CancellationToken::cancelled)) => {}
        Some(()) = OptionFuture::from(deadline.map(sleep_until)) => {}
        // Boxed, so that it does not enlarge the future of every run.
        ready = Box::pin(wait_until_all_ready(client, thread_id, &names)) => {
            ready.map_err(|error| error.with_delivery(Delivery::NotSent))?;
        }
    }
    Ok(Some(guard))
}

async fn wait_until_all_ready(
    client: &Client,
    thread_id: &ThreadId,
    names: &[String],
) -> Result<()> {
    // Opening the feed sends the servers again if the thread may have been unloaded.
    client.connection().await?;
    let opened = client.registry().await_feed(thread_id);
    let deadline = client.timeout_policy.for_slow_method();
    deadline
        .limit(
            opened,
            &format!("adding the MCP servers of thread {thread_id}"),
        )
        .await?;

    let mut servers = Vec::new();
    for name in names {
        let thread_id = Some(thread_id);
        servers.push(
            ServerRef {
                client,
                thread_id,
                name,
            }
            .wait_until_ready(),
        );
    }
    try_join_all(servers).await.map(drop)
}
