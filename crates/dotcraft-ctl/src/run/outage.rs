//! Reports a lost connection during a run, and fails the run if reconnecting times out.

use std::time::Duration;

use anyhow::Error;
use dotcraft_client::{Client, ConnectionState};
use tokio::{
    sync::{mpsc, oneshot},
    time::timeout,
};
use tokio_util::task::AbortOnDropHandle;

pub(super) struct Outages {
    notes: mpsc::UnboundedReceiver<String>,
    timeout_error: oneshot::Receiver<Error>,
    _watcher: AbortOnDropHandle<()>,
}

impl Outages {
    /// Closes the client, which ends its runs, once it has been without a connection for `reconnect_timeout`.
    pub(super) fn watch(client: &Client, reconnect_timeout: Duration) -> Self {
        let (note_sender, notes) = mpsc::unbounded_channel();
        let (error_sender, timeout_error) = oneshot::channel();
        let client = client.clone();
        let watcher = tokio::spawn(async move {
            if let Some(error) =
                wait_for_outage_timeout(&client, reconnect_timeout, note_sender).await
            {
                let _ = error_sender.send(error);
                client.close().await;
            }
        });
        Self {
            notes,
            timeout_error,
            _watcher: AbortOnDropHandle::new(watcher),
        }
    }

    /// Returns the next message about the connection.
    pub(super) async fn next_note(&mut self) -> Option<String> {
        self.notes.recv().await
    }

    /// Returns the error if the client was closed because reconnecting timed out.
    pub(super) fn take_timeout_error(&mut self) -> Option<Error> {
        self.timeout_error.try_recv().ok()
    }
}

/// Waits for an outage that lasts longer than `reconnect_timeout`. Returns `None` if the client ends first.
async fn wait_for_outage_timeout(
    client: &Client,
    reconnect_timeout: Duration,
    note_sender: mpsc::UnboundedSender<String>,
) -> Option<Error> {
    let is_reconnecting =
        |state: &ConnectionState| matches!(state, ConnectionState::Reconnecting { .. });
    let mut states = client.watch_state();
    loop {
        states.wait_for(is_reconnecting).await.ok()?;
        let _ = note_sender.send(format!(
            "the connection was lost; reconnecting for up to {reconnect_timeout:?}"
        ));
        let has_ended = timeout(
            reconnect_timeout,
            states.wait_for(|it| !is_reconnecting(it)),
        )
        .await
        .is_ok();
        match states.borrow().clone() {
            ConnectionState::Ready => _ = note_sender.send("connected again".to_owned()),
            ConnectionState::Reconnecting { cause, .. } if !has_ended => {
                return Some(Error::new(cause).context(format!(
                    "timed out after {reconnect_timeout:?} waiting to reconnect"
                )));
            }
            ConnectionState::Reconnecting { .. } => {}
            _ => return None,
        }
    }
}
