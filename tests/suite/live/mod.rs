//! The cases that need no scripted agent.
//!
//! Each runs against the fake, on every release and transport. With `DOTCRAFT_URL` set
//! (and `DOTCRAFT_TOKEN`, if the server has one), it runs against that server instead:
//!
//! ```sh
//! DOTCRAFT_URL=ws://127.0.0.1:9100/ws cargo test -p dotcraft-tests --test suite live::
//! ```
//!
//! A case starts no turn, touches only the threads of a user made up for it, and asserts only what
//! DotCraft documents.

/// Turns each `async fn name(server: Server)` into a test.
macro_rules! cases {
    ($(async fn $name:ident($server:ident: Server) $body:block)*) => {$(
        #[test]
        fn $name() {
            async fn case($server: &$crate::live::Server) $body
            $crate::live::run(|server| Box::pin(case(server)));
        }
    )*};
}

mod settings;
mod threads;

use std::{
    cell::RefCell,
    collections::BTreeSet,
    env,
    panic::{AssertUnwindSafe, resume_unwind},
    time::Duration,
};

use dotcraft_client::{
    Client, Error, ErrorKind, Pages, Thread,
    thread::{OpenThread, Start},
};
use dotcraft_testkit::Release;
use dotcraft_wire::{ThreadId, methods::ThreadList};
use futures_util::{FutureExt, future::LocalBoxFuture};

use crate::{
    binary::Listening,
    world::{Scenario, builder},
};

type Case = fn(&Server) -> LocalBoxFuture<'_, ()>;

/// The one channel context that cases may use, so that its threads are found and deleted too.
const CONTEXT: &str = "room-1";
const PATIENCE: Duration = Duration::from_secs(600);

/// A server that may be real, with two connections to it.
struct Server {
    client: Client,
    observer: Client,
    user: String,
    unlisted: RefCell<BTreeSet<ThreadId>>,
}

fn run(case: Case) {
    if let Ok(url) = env::var("DOTCRAFT_URL") {
        return run_at(&url, env::var("DOTCRAFT_TOKEN").ok().as_deref(), case);
    }
    let in_memory = [
        "v0_5_memory",
        "v0_9_memory",
        "v0_12_memory",
        "v0_14_memory",
        "v0_28_memory",
    ];
    let others = [
        "v0_5_stdio",
        "v0_5_websocket",
        "v0_12_stdio",
        "v0_12_websocket",
    ];
    let scenario = Scenario {
        applies_to_later_releases: false,
        setups: &[in_memory.as_slice(), &others].concat(),
        start: &|world| {
            Box::pin(async move { Server::host(async || world.client().await, case).await })
        },
    };
    for setup in scenario.setups {
        eprintln!("{setup}");
        scenario.play(setup);
    }
}

#[tokio::main(flavor = "current_thread")]
async fn run_at(url: &str, token: Option<&str>, case: Case) {
    let connect = async || {
        let builder = token
            .into_iter()
            .fold(builder(), |it, token| it.token(token));
        builder.connect(url).await.unwrap()
    };
    Server::host(connect, case).await;
}

impl Server {
    /// Runs a case, and then deletes its threads however it has ended.
    async fn host(connect: impl AsyncFn() -> Client, case: Case) {
        let server = Self {
            client: connect().await,
            observer: connect().await,
            user: format!("contract-suite-{:032x}", fastrand::u128(..)),
            unlisted: RefCell::default(),
        };
        let outcome = AssertUnwindSafe(case(&server)).catch_unwind();
        let outcome = tokio::time::timeout(PATIENCE, outcome).await;
        let failures = server.delete_threads().await;
        assert!(
            failures.is_empty(),
            "threads of {} may be left: {failures:?}",
            server.user
        );
        outcome
            .expect("the case hangs")
            .unwrap_or_else(|panic| resume_unwind(panic));
    }

    async fn delete_threads(&self) -> Vec<Error> {
        let (mut ids, mut failures) = (self.unlisted.take(), Vec::new());
        for list in [self.list(), self.list().channel_context(CONTEXT)] {
            match list.include_archived().all().await {
                // Should a server ever ignore the filter, the threads of others are still safe.
                Ok(rows) => ids.extend(
                    rows.into_iter()
                        .filter(|it| it.user_id.as_ref() == Some(&self.user))
                        .map(|it| it.id),
                ),
                Err(error) => failures.push(error),
            }
        }
        for id in ids {
            let deleted = async { self.client.threads().get(id).await?.delete().await };
            failures.extend(
                deleted
                    .await
                    .err()
                    .filter(|it| it.kind() != ErrorKind::NotFound),
            );
        }
        failures
    }

    fn start(&self) -> OpenThread<Start> {
        self.client.threads().start().user_id(&self.user)
    }

    async fn thread(&self) -> Thread {
        self.own(self.start().await.unwrap())
    }

    fn list(&self) -> Pages<ThreadList> {
        self.client.threads().list().user_id(&self.user)
    }

    /// Has a thread deleted even if the user's list does not show it.
    fn own(&self, thread: Thread) -> Thread {
        self.unlisted.borrow_mut().insert(thread.id().clone());
        thread
    }
}

#[test]
fn a_failed_case_deletes_its_own_threads_and_no_others() {
    require_programs!();
    let runtime = tokio::runtime::Runtime::new().unwrap();
    for release in Release::ALL {
        let server = runtime.block_on(Listening::start(release));
        let client = runtime.block_on(server.client());
        let bystander = runtime
            .block_on(client.threads().start().into_future())
            .unwrap();

        let case: Case = |server| {
            Box::pin(async {
                server.start().await.unwrap().archive().await.unwrap();
                server.start().channel_context(CONTEXT).await.unwrap();
                panic!("the case fails");
            })
        };
        let panic = std::panic::catch_unwind(AssertUnwindSafe(|| {
            run_at(&server.url, Some(Listening::TOKEN), case)
        }));

        assert_eq!(panic.unwrap_err().downcast_ref(), Some(&"the case fails"));
        let left = client.threads().list().whole_workspace().include_archived();
        let left = runtime.block_on(left.all()).unwrap();
        assert_eq!(
            Vec::from_iter(left.iter().map(|it| &it.id)),
            [bystander.id()]
        );
    }
}
