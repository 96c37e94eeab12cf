//! Plays the server's side of a recording.

mod playback;
mod recording;

use std::{
    fmt,
    fs::File,
    future::{Ready, ready},
    io::{self, BufRead, BufReader},
    path::Path,
    sync::Arc,
    time::Duration,
};

use dotcraft_transport::{Error, MemoryTransport, Transport, memory};
use dotcraft_wire::{ErrorCode, ServerError};
use futures_util::{SinkExt, StreamExt};
use parking_lot::Mutex;
use tokio::{
    sync::watch,
    time::{sleep, timeout},
};

use self::playback::{Matcher, Next, Playback};
use crate::{Message, MessageKind, matching::Divergence};

/// How long a recorded request that the client need not send is awaited, so that its response keeps
/// its position among the events. If the request comes later, it is still answered.
const OPTIONAL_REQUEST_TIMEOUT: Duration = Duration::from_millis(200);

/// A server that answers a client as a recording says, and checks that the client sends what was
/// recorded.
///
/// ```no_run
/// # use dotcraft_testkit::Replay;
/// # fn example() -> std::io::Result<()> {
/// let replay = Replay::open("tests/bug.jsonl")?;
/// let connector = replay.connector(); // Client::builder("app").connect_with(connector)
/// # Ok(()) }
/// ```
///
/// The nth connection gets the nth recorded connection, and is closed where that was lost. A message
/// of the server is sent once the client has sent every message that was recorded before it.
///
/// | In the client's messages | Comparison |
/// |---|---|
/// | Request ids, `clientUserMessageId`, `userId`, `workspacePath`, `channelContext`, `cwd` | They may differ. The server's messages get the live values. |
/// | `clientInfo`, redacted values, null members | Ignored. |
/// | Order | A message may come before one that was recorded earlier. |
/// | `thread/unsubscribe` | It may be added or missing. |
/// | Reads of threads, turns, items and sub-agents | A client coalesces them, so one may be missing. An extra one gets the nearest recorded response to an equal read. |
/// | Anything else | It must be equal. |
///
/// # Panics
///
/// On drop, if [`verify`](Self::verify) finds a divergence.
pub struct Replay {
    shared: Arc<Shared>,
    is_verified_on_drop: bool,
}

struct Shared {
    state: Mutex<State>,
    /// How many connections have ended, and the first divergence.
    progress: watch::Sender<(usize, Option<Box<Divergence>>)>,
}

struct State {
    playbacks: Vec<Playback>,
    opened_count: usize,
    matcher: Matcher,
    timeout: Duration,
    keeps_delays: bool,
}

impl Replay {
    /// Reads a file that a `Recorder` or `dotcraftctl --record` wrote.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or is not a recording. The error names the path and the line.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        File::open(path)
            .and_then(|file| Self::from_reader(BufReader::new(file)))
            .map_err(|cause| io::Error::new(cause.kind(), format!("{}: {cause}", path.display())))
    }

    /// Reads a recording from memory or any other source.
    ///
    /// # Errors
    ///
    /// If the input cannot be read or is not a recording.
    pub fn from_reader(input: impl BufRead) -> io::Result<Self> {
        let connections = recording::read_connections(input)?;
        let state = State {
            playbacks: connections.into_iter().map(Playback::new).collect(),
            opened_count: 0,
            matcher: Matcher::new(),
            timeout: Duration::from_secs(30),
            keeps_delays: false,
        };
        let shared = Shared {
            state: Mutex::new(state),
            progress: watch::Sender::default(),
        };
        Ok(Self {
            shared: Arc::new(shared),
            is_verified_on_drop: true,
        })
    }

    /// Ignores every member with this name in the client's messages, such as `dynamicTools` after
    /// a tool's description has changed.
    #[must_use]
    pub fn ignore(self, member: impl Into<String>) -> Self {
        self.shared
            .state
            .lock()
            .matcher
            .ignored_members
            .push(member.into());
        self
    }

    /// Sets how much later than recorded a message may come before it counts as missing. The
    /// default is 30 seconds.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        self.shared.state.lock().timeout = timeout;
        self
    }

    /// Delays the server's messages as `elapsedMs` says, for a bug that involves a timeout. By
    /// default they are sent at once.
    #[must_use]
    pub fn keep_delays(self) -> Self {
        self.shared.state.lock().keeps_delays = true;
        self
    }

    /// A function that opens the next recorded connection in memory, for
    /// `ClientBuilder::connect_with`. After the last one it returns [`Error::Closed`], and
    /// after a divergence [`Error::PermanentlyUnavailable`], which ends the client.
    pub fn connector(
        &self,
    ) -> impl Fn() -> Ready<Result<MemoryTransport, Error>> + Clone + Send + Sync + use<> {
        let shared = self.shared.clone();
        move || {
            ready(shared.open_connection().map(|index| {
                let (client, server) = memory::pair();
                tokio::spawn(shared.clone().serve(index, server));
                client
            }))
        }
    }

    /// Plays the next recorded connection over `transport`, until that ends.
    ///
    /// # Errors
    ///
    /// [`Error::Closed`] if no recorded connection is left. A divergence is not an error here: see
    /// [`verify`](Self::verify).
    pub fn serve<T: Transport>(
        &self,
        transport: T,
    ) -> impl Future<Output = Result<(), Error>> + Send + use<T> {
        let (shared, index) = (self.shared.clone(), self.shared.open_connection());
        async move {
            shared.serve(index?, transport).await;
            Ok(())
        }
    }

    /// Waits until every recorded connection has ended or the client has diverged, and then
    /// [verifies](Self::verify).
    ///
    /// # Errors
    ///
    /// The first divergence.
    pub async fn finish(self) -> Result<(), Box<Divergence>> {
        self.wait_for_end().await;
        self.verify()
    }

    pub(crate) async fn wait_for_end(&self) {
        let count = self.shared.state.lock().playbacks.len();
        let mut progress = self.shared.progress.subscribe();
        let _ = progress
            .wait_for(|(ended_count, divergence)| *ended_count == count || divergence.is_some())
            .await;
    }

    /// Checks that the client has sent every recorded message, and no other.
    ///
    /// # Errors
    ///
    /// The first divergence, with its line, the expected value and the actual one.
    pub fn verify(self) -> Result<(), Box<Divergence>> {
        self.skip_verification_on_drop()
            .find_divergence()
            .map_or(Ok(()), Err)
    }

    pub(crate) fn skip_verification_on_drop(mut self) -> Self {
        self.is_verified_on_drop = false;
        self
    }

    pub(crate) fn find_failure(&self) -> Option<String> {
        self.find_divergence().as_deref().map(describe_divergence)
    }

    fn find_divergence(&self) -> Option<Box<Divergence>> {
        let divergence = self.shared.progress.borrow().1.clone();
        divergence.or_else(|| {
            let state = self.shared.state.lock();
            state
                .playbacks
                .iter()
                .find_map(|playback| playback.find_missing())
        })
    }
}

impl Shared {
    fn open_connection(&self) -> Result<usize, Error> {
        let has_diverged = self.progress.borrow().1.is_some();
        let mut state = self.state.lock();
        if has_diverged {
            let reason = "the replay has ended, because the client diverged from the recording";
            return Err(Error::PermanentlyUnavailable {
                reason: reason.to_owned(),
            });
        }
        if state.opened_count == state.playbacks.len() {
            return Err(Error::Closed);
        }
        state.opened_count += 1;
        Ok(state.opened_count - 1)
    }

    async fn serve(self: Arc<Self>, index: usize, mut transport: impl Transport) {
        let (divergence, response) = match self.play(index, &mut transport).await {
            Ok(()) => (None, None),
            Err((divergence, request)) => {
                let error =
                    ServerError::new(ErrorCode::INTERNAL_ERROR, describe_divergence(&divergence));
                (
                    Some(divergence),
                    request.map(|it| it.answer::<()>(Err(&error))),
                )
            }
        };
        // Stored before the response is sent, since the test may end as soon as it has that.
        self.progress.send_if_modified(|(_, first)| {
            *first = first.take().or(divergence);
            false
        });
        if let Some(response) = response {
            let _ = transport.send(response.frame).await;
        }
        let _ = transport.close().await;
        self.progress
            .send_modify(|(ended_count, _)| *ended_count += 1);
    }

    /// Plays one connection. An error has the request that diverged, if one did.
    async fn play(
        &self,
        index: usize,
        transport: &mut impl Transport,
    ) -> Result<(), (Box<Divergence>, Option<Message>)> {
        let check_complete = || {
            let missing = self.state.lock().playbacks[index].find_missing();
            missing.map_or(Ok(()), |divergence| Err((divergence, None)))
        };
        loop {
            let (next, margin, keeps_delays) = {
                let state = &mut *self.state.lock();
                (
                    state.playbacks[index].advance(&state.matcher),
                    state.timeout,
                    state.keeps_delays,
                )
            };
            if keeps_delays && let Next::Send { delay, .. } | Next::Disconnect { delay } = next {
                sleep(delay).await;
            }
            let received = match next {
                // After a failed send, what the client sent before it closed is still matched.
                Next::Send { frame, .. } => {
                    let _ = transport.send(frame).await;
                    continue;
                }
                Next::Disconnect { .. } => return Ok(()),
                Next::ReceiveOptional => {
                    match timeout(OPTIONAL_REQUEST_TIMEOUT, transport.next()).await {
                        Ok(received) => received,
                        Err(_) => {
                            self.state.lock().playbacks[index].skip_request();
                            continue;
                        }
                    }
                }
                Next::End => transport.next().await,
                Next::Receive { delay } => {
                    match timeout(delay.saturating_add(margin), transport.next()).await {
                        Ok(received) => received,
                        Err(_) => return check_complete(),
                    }
                }
            };
            let Some(Ok(frame)) = received else {
                return check_complete();
            };
            let outcome = {
                let state = &mut *self.state.lock();
                state.playbacks[index].on_frame(&frame, &mut state.matcher)
            };
            match outcome {
                Ok(None) => {}
                Ok(Some(response)) => _ = transport.send(response).await,
                Err(divergence) => {
                    let message = Message::parse(frame, |_| None);
                    return Err((
                        divergence,
                        (message.kind == MessageKind::Request).then_some(message),
                    ));
                }
            }
        }
    }
}

fn describe_divergence(divergence: &Divergence) -> String {
    format!("the client diverged from the recording at {divergence}")
}

impl Drop for Replay {
    fn drop(&mut self) {
        if self.is_verified_on_drop
            && let Some(report) = self.find_failure()
        {
            match std::thread::panicking() {
                true => eprintln!("{report}"),
                false => panic!("{report}"),
            }
        }
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay").finish_non_exhaustive()
    }
}
