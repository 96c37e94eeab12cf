//! [`FakeServer`], the handle that a test holds.

mod connection;
mod inspect;
#[cfg(feature = "websocket")]
pub(crate) mod listen;
mod setup;
mod tasks;

use std::{
    fmt,
    future::{Ready, ready},
    sync::Arc,
    thread::ThreadId,
};

use dotcraft_transport::{Error, Frame, Transport, memory};
use dotcraft_wire::ServerNotification;

pub use self::connection::Connection;
#[cfg(feature = "websocket")]
pub use self::listen::Listener;
use crate::{ArmedFault, Fault, Release, Report, link::Link, state::Shared};

/// A DotCraft AppServer that keeps its threads in memory and whose agent follows a script.
///
/// Clones are the same server. Dropping them leaves its connections and turns running.
///
/// ```
/// # use dotcraft_testkit::{FakeServer, Release, Turn};
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() {
/// let fake = FakeServer::new(Release::V0_12_0);
/// fake.script_by_default(Turn::new().say("Hello."));
/// let transport = fake.connect(); // Give this to the code under test.
/// assert_eq!(fake.release(), Release::V0_12_0);
/// # }
/// ```
///
/// # Panics
///
/// On drop, if [`verify`](Self::verify) finds a problem. The value that [`new`](Self::new) returned
/// checks when it is dropped, and the last clone checks what has happened since. Keep the first
/// value in the test and give clones to tasks, because a task would swallow the panic.
pub struct FakeServer {
    pub(crate) shared: Arc<Shared>,
    /// The thread that made the server. Only handles hold this `Arc`, so its count is theirs.
    test_thread: Arc<ThreadId>,
    is_original: bool,
}

impl FakeServer {
    /// A server without threads that plays `release`.
    pub fn new(release: Release) -> Self {
        let test_thread = Arc::new(std::thread::current().id());
        Self {
            shared: Shared::new(release),
            test_thread,
            is_original: true,
        }
    }

    /// The release that it plays.
    pub fn release(&self) -> Release {
        self.shared.read(|server_state| server_state.release)
    }

    /// Opens a connection in memory, and returns the application's end.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # async fn example(fake: &FakeServer) {
    /// let transport = fake.connect();
    /// // Client::builder("test").connect_transport(transport).await
    /// # }
    /// ```
    ///
    /// # Panics
    ///
    /// Outside a tokio runtime.
    pub fn connect(&self) -> memory::MemoryTransport {
        connect(&self.shared)
    }

    /// A function that [connects](Self::connect) each time it is called, for a client that
    /// reconnects: `Client::builder("test").connect_with(fake.connector())`.
    ///
    /// ```
    /// # #[tokio::main(flavor = "current_thread")] async fn main() {
    /// let fake = dotcraft_testkit::FakeServer::default();
    /// let connect = fake.connector();
    /// let _transports = (connect().await.unwrap(), connect().await.unwrap());
    /// assert_eq!(fake.connection_attempts(), 2);
    /// # }
    /// ```
    pub fn connector(
        &self,
    ) -> impl Fn() -> Ready<Result<memory::MemoryTransport, Error>> + Clone + Send + Sync + use<>
    {
        let shared = self.shared.clone();
        move || ready(Ok(connect(&shared)))
    }

    /// Serves one connection over `transport` until it ends. Await the future or spawn it.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # use dotcraft_transport::Lines;
    /// # async fn example(fake: &FakeServer) {
    /// let (client_end, server_end) = tokio::io::duplex(4096);
    /// let (reader, writer) = tokio::io::split(server_end);
    /// tokio::spawn(fake.serve(Lines::new(reader, writer)));
    /// # }
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Closed`] if the fake [refuses connections](Self::refuse_connections), or the error
    /// of the transport if that fails.
    pub fn serve<T: Transport>(
        &self,
        transport: T,
    ) -> impl Future<Output = Result<(), Error>> + Send + use<T> {
        serve(&self.shared, transport)
    }

    /// Arms a fault. When several are due for one message, the oldest takes it.
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeServer, On};
    /// # use dotcraft_wire::methods::TurnStart;
    /// # async fn example(fake: &FakeServer) {
    /// // The turn starts, but the application never gets the response.
    /// fake.fault(On::request::<TurnStart>().then_disconnect());
    /// # }
    /// ```
    pub fn fault(&self, fault: Fault) -> ArmedFault {
        self.shared.faults.arm(fault)
    }

    /// Sends a notification to every connection, whatever its feeds and opt-outs.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # use dotcraft_wire::{ThreadDeletedNotification, ThreadId};
    /// # use dotcraft_wire::methods::ThreadDeleted;
    /// # async fn example(fake: &FakeServer, thread: ThreadId) {
    /// fake.notify::<ThreadDeleted>(ThreadDeletedNotification::new(thread));
    /// # }
    /// ```
    pub fn notify<M: ServerNotification>(&self, params: M::Params) {
        for connection in self.connections() {
            connection.notify::<M>(params.clone());
        }
    }

    /// Sends any bytes to every connection, as one message.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # async fn example(fake: &FakeServer) {
    /// fake.send_raw("Welcome to DotCraft!");
    /// # }
    /// ```
    pub fn send_raw(&self, frame: impl Into<Frame>) {
        let frame = frame.into();
        for connection in self.connections() {
            connection.send_raw(frame.clone());
        }
    }

    /// Closes every connection. Turns keep running.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # async fn example(fake: &FakeServer) {
    /// fake.disconnect_all();
    /// fake.connection().await; // The application has reconnected.
    /// # }
    /// ```
    pub fn disconnect_all(&self) {
        self.connections().iter().for_each(Connection::disconnect);
    }

    /// Closes each new connection at once, until [`accept_connections`](Self::accept_connections).
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # async fn example(fake: &FakeServer) {
    /// let attempts = fake.connection_attempts();
    /// fake.refuse_connections();
    /// fake.disconnect_all();
    /// fake.wait_for_connection_attempts(attempts + 3).await;
    /// fake.accept_connections();
    /// # }
    /// ```
    pub fn refuse_connections(&self) {
        self.refuse_next_connections(usize::MAX);
    }

    /// Closes the next `count` new connections at once.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # async fn example(fake: &FakeServer) {
    /// fake.refuse_next_connections(2); // The third attempt succeeds.
    /// # }
    /// ```
    pub fn refuse_next_connections(&self, count: usize) {
        self.shared
            .update(|server_state| server_state.connection_filter.refusals = count);
    }

    /// Stops refusing connections.
    pub fn accept_connections(&self) {
        self.refuse_next_connections(0);
    }

    /// Acts as if the process had died and been started again: connections close, running turns
    /// become `cancelled` without an event, ephemeral threads are gone and the others are kept.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # async fn example(fake: &FakeServer) {
    /// fake.restart();
    /// fake.connection().await; // The application has reconnected.
    /// # }
    /// ```
    pub fn restart(&self) {
        self.restart_as(self.release());
    }

    /// [Restarts](Self::restart) as another release, like a server that was upgraded.
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeServer, Release};
    /// let fake = FakeServer::new(Release::V0_9_9);
    /// fake.restart_as(Release::V0_14_4);
    /// assert_eq!(fake.release(), Release::V0_14_4);
    /// ```
    pub fn restart_as(&self, release: Release) {
        self.shared
            .update(|server_state| server_state.restart(release));
    }

    /// Checks that every [expectation](Self::expect) is met, every [scripted](Self::script) turn
    /// has begun, no script or stub has panicked, and no request was unexpected.
    ///
    /// Whatever it checks is then forgotten, and does not fail the test again on drop.
    ///
    /// ```
    /// # use dotcraft_testkit::FakeServer;
    /// # use dotcraft_wire::methods::TurnStart;
    /// let fake = FakeServer::default();
    /// fake.expect::<TurnStart>();
    /// assert_eq!(fake.verify().unwrap_err().problems().len(), 1);
    /// assert!(fake.verify().is_ok());
    /// ```
    ///
    /// # Errors
    ///
    /// A [`Report`] that lists each problem.
    pub fn verify(&self) -> Result<(), Report> {
        Report::settle(&self.shared.checks, &self.shared.scripts)
    }
}

fn connect(shared: &Arc<Shared>) -> memory::MemoryTransport {
    let (client, server) = memory::pair();
    tokio::spawn(serve(shared, server));
    client
}

fn serve<T: Transport>(
    shared: &Arc<Shared>,
    transport: T,
) -> impl Future<Output = Result<(), Error>> + Send + use<T> {
    let accepted = shared.update(|server_state| server_state.connection_filter.try_accept());
    let link = accepted.then(|| Link::open(shared.clone(), transport, false));
    async { link.ok_or(Error::Closed)?.await }
}

impl Default for FakeServer {
    /// Plays the newest release.
    fn default() -> Self {
        Self::new(Release::default())
    }
}

impl Clone for FakeServer {
    fn clone(&self) -> Self {
        Self {
            shared: self.shared.clone(),
            test_thread: self.test_thread.clone(),
            is_original: false,
        }
    }
}

impl Drop for FakeServer {
    fn drop(&mut self) {
        // A task would swallow the panic, so there the report is left to another handle.
        let on_test_thread = *self.test_thread == std::thread::current().id();
        let in_test = on_test_thread && tokio::task::try_id().is_none();
        let is_last = Arc::strong_count(&self.test_thread) == 1;
        if !(is_last || self.is_original && in_test) {
            return;
        }
        if !std::thread::panicking() {
            return self.verify().unwrap_or_else(|report| panic!("{report}"));
        }
        // The test is failing already, and the report may say why.
        if let Ok(Err(report)) =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| self.verify()))
        {
            eprintln!("{report}");
        }
    }
}

impl fmt::Debug for FakeServer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FakeServer")
            .field("release", &self.release())
            .finish_non_exhaustive()
    }
}
