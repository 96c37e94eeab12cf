//! What the server has stored: read from the fake's memory, or requested from a real server.

use std::time::Duration;

use dotcraft_client::Client;
use dotcraft_wire::{ItemPayload, SessionItem, SessionThread, SessionTurn, ThreadId, TurnStatus};

use super::server::Server;

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// `items` without the `materializedInputParts` of user messages, which the pages of 0.28.0 omit.
pub(crate) fn strip_materialized_parts(items: &[SessionItem]) -> Vec<SessionItem> {
    let mut items = items.to_vec();
    for item in &mut items {
        if let Some(ItemPayload::UserMessage(message)) = &mut item.payload {
            message.materialized_input_parts = None;
        }
    }
    items
}

impl Server {
    /// Runs `query` on a connection of its own. It blocks, as reading the fake does.
    fn query_server<T: Send>(&self, query: impl AsyncFnOnce(Client) -> T + Send) -> T {
        let run_query = || {
            let runtime = tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .build();
            runtime.unwrap().block_on(async {
                let socket = self.inner.connect_directly().await.unwrap().unwrap();
                query(
                    Client::builder("inspector")
                        .connect_transport(socket)
                        .await
                        .unwrap(),
                )
                .await
            })
        };
        std::thread::scope(|scope| scope.spawn(run_query).join().unwrap())
    }

    pub(crate) fn thread(&self, id: &ThreadId) -> Option<SessionThread> {
        match self.inner.as_fake() {
            Some(fake) => fake.thread(id),
            None => self.query_server(async |client| client.threads().read(id).await.ok()),
        }
    }

    /// Every thread, oldest first.
    pub(crate) fn threads(&self) -> Vec<SessionThread> {
        if let Some(fake) = self.inner.as_fake() {
            return fake.threads();
        }
        self.query_server(async |client| {
            let list = client.threads().list().whole_workspace().params(|params| {
                (params.include_archived, params.include_sub_agents) = (Some(true), Some(true));
            });
            let mut threads = Vec::new();
            for summary in list.all().await.unwrap() {
                threads.push(client.threads().read(summary.id).await.unwrap());
            }
            threads.sort_by_key(|thread| thread.created_at);
            threads
        })
    }

    pub(crate) fn turns(&self, id: &ThreadId) -> Vec<SessionTurn> {
        if let Some(fake) = self.inner.as_fake() {
            return fake.turns(id);
        }
        self.query_server(async |client| {
            let mut turns = client
                .threads()
                .turns(id)
                .ascending()
                .all()
                .await
                .unwrap_or_default();
            let entries = client
                .threads()
                .items(id)
                .ascending()
                .all()
                .await
                .unwrap_or_default();
            for turn in &mut turns {
                let items = entries
                    .iter()
                    .map(|it| &it.item)
                    .filter(|it| it.turn_id == turn.id);
                turn.items = Some(items.cloned().collect());
                turn.items = turn.items.as_deref().map(strip_materialized_parts);
            }
            turns
        })
    }

    /// Returns a `turn` from an event in the form that [`turns`](Self::turns) has. The history pages
    /// of a real server may omit `materializedInputParts`.
    pub(crate) fn as_stored(&self, turn: &SessionTurn) -> SessionTurn {
        let mut turn = turn.clone();
        if self.inner.as_fake().is_none() {
            turn.items = turn.items.as_deref().map(strip_materialized_parts);
        }
        turn
    }

    pub(crate) fn turn_count(&self, id: &ThreadId) -> usize {
        self.inner
            .as_fake()
            .map_or_else(|| self.turns(id).len(), |fake| fake.turn_count(id))
    }

    pub(crate) async fn idle(&self, id: &ThreadId) {
        if let Some(fake) = self.inner.as_fake() {
            return fake.idle(id).await;
        }
        let has_ended = |turn: &SessionTurn| {
            matches!(
                turn.status,
                TurnStatus::Completed | TurnStatus::Failed | TurnStatus::Cancelled
            )
        };
        while !self.turns(id).iter().all(has_ended) {
            tokio::time::sleep(POLL_INTERVAL).await;
        }
    }
}
