//! The client's promises, one scenario for each way in which they have been broken. The
//! simulation looks for other ways.

mod feeds;
mod input;
mod limits;
mod prompts;
mod simulated;
mod stops;
mod streams;
mod tools;
mod writes;

use std::time::Duration;

use dotcraft_client::{RunHandle, Thread};
use dotcraft_testkit::{Gate, On, Turn};
use dotcraft_wire::{TurnStatus, methods::Initialize};
use tokio::time::sleep;

use crate::world::World;

const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(3600);

impl World {
    /// Starts a run whose turn follows `turn`.
    async fn begin(&self, thread: &Thread, input: &str, turn: Turn) -> RunHandle {
        self.fake.script(turn);
        thread.run(input).start().await.unwrap()
    }

    /// The same thread, on a further client.
    async fn elsewhere(&self, thread: &Thread) -> Thread {
        let client = self.client().await;
        client.threads().resume(thread.id()).await.unwrap()
    }

    /// Cuts every connection. The first client to come back is kept out until the gate opens.
    pub(crate) async fn outage(&self) -> Gate {
        let link = Gate::new();
        self.fake.fault(On::request::<Initialize>().hold(&link));
        self.fake.disconnect_all();
        link.reached().await;
        link
    }

    /// Every input that a turn has taken, in order.
    fn inputs_taken(&self, thread: &Thread) -> Vec<String> {
        let turns = self.fake.turns(thread.id());
        let items = turns.iter().flat_map(|turn| turn.items.iter().flatten());
        items
            .filter_map(|item| Some(item.user_message()?.text.clone()))
            .collect()
    }

    /// Checks that the client, left alone for a minute, has had the thread's only turn cancelled.
    async fn assert_interrupted(&self, thread: &Thread) {
        sleep(MINUTE).await;
        let turns = self.fake.turns(thread.id());
        let statuses: Vec<_> = turns.into_iter().map(|turn| turn.status).collect();
        assert_eq!(statuses, [TurnStatus::Cancelled]);
    }
}
