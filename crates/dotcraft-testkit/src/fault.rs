//! Rules that say which messages go wrong, and how. The link applies them.

use std::{borrow::Cow, fmt, sync::Arc};

use dotcraft_transport::Frame;
use dotcraft_wire::{Method, Request};
use serde_json::Value;

use crate::{Gate, Message, MessageKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Received,
    Sent,
}

type Predicate = Arc<dyn Fn(&Message) -> bool + Send + Sync>;

/// Chooses messages for a [`Fault`]: by default the next one that matches, on any connection.
///
/// ```
/// # use dotcraft_testkit::{FakeServer, Gate, On};
/// # use dotcraft_wire::methods::{ThreadList, TurnCompleted, TurnStart};
/// let (fake, gate) = (FakeServer::default(), Gate::new());
///
/// // The whole turn overtakes the response that starts it.
/// fake.fault(On::response::<TurnStart>().hold(&gate));
/// fake.fault(On::notification::<TurnCompleted>().then_open(&gate));
///
/// fake.fault(On::request::<ThreadList>().times(2).overload());
/// fake.fault(On::sent().nth(40).disconnect());
/// ```
#[derive(Clone)]
#[must_use]
pub struct On {
    direction: Option<Direction>,
    kind: Option<MessageKind>,
    method: Option<Cow<'static, str>>,
    predicate: Option<Predicate>,
    skip: usize,
    times: usize,
}

impl On {
    /// Any message, in either direction.
    pub fn any() -> Self {
        Self {
            direction: None,
            kind: None,
            method: None,
            predicate: None,
            skip: 0,
            times: 1,
        }
    }

    /// Any message that the fake sends.
    pub fn sent() -> Self {
        Self {
            direction: Some(Direction::Sent),
            ..Self::any()
        }
    }

    /// Any message that the fake receives.
    pub fn received() -> Self {
        Self {
            direction: Some(Direction::Received),
            ..Self::any()
        }
    }

    /// A request of the method `M`, whichever side sends it.
    pub fn request<M: Request>() -> Self {
        Self::any().kind(MessageKind::Request).method(M::NAME)
    }

    /// The response to a request of the method `M`.
    pub fn response<M: Request>() -> Self {
        Self::any().kind(MessageKind::Response).method(M::NAME)
    }

    /// A notification of the method `M`.
    pub fn notification<M: Method>() -> Self {
        Self::any().kind(MessageKind::Notification).method(M::NAME)
    }

    /// Only messages of this kind.
    pub fn kind(self, kind: MessageKind) -> Self {
        Self {
            kind: Some(kind),
            ..self
        }
    }

    /// Only calls of this method, and their responses.
    pub fn method(self, method: impl Into<Cow<'static, str>>) -> Self {
        Self {
            method: Some(method.into()),
            ..self
        }
    }

    /// Only messages for which `predicate` holds.
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeServer, MessageKind, On};
    /// # async fn example(fake: &FakeServer) {
    /// let start = On::received().kind(MessageKind::Request).method("turn/start");
    /// let deploy = start.matching(|message| message.json().to_string().contains("deploy"));
    /// fake.fault(deploy.always().discard());
    /// # }
    /// ```
    pub fn matching(self, predicate: impl Fn(&Message) -> bool + Send + Sync + 'static) -> Self {
        Self {
            predicate: Some(Arc::new(predicate)),
            ..self
        }
    }

    /// Begins with the `n`th message that matches, counting from 1.
    pub fn nth(self, n: usize) -> Self {
        Self {
            skip: n.saturating_sub(1),
            ..self
        }
    }

    /// Takes `times` messages instead of one.
    pub fn times(self, times: usize) -> Self {
        Self { times, ..self }
    }

    /// Takes every message that matches.
    pub fn always(self) -> Self {
        self.times(usize::MAX)
    }

    /// Keeps the message back until `gate` opens, while later ones overtake it. A held request has
    /// not been handled yet.
    pub fn hold(self, gate: &Gate) -> Fault {
        self.with(Action::Hold(gate.clone()))
    }

    /// Loses the message.
    pub fn discard(self) -> Fault {
        self.with(Action::Discard)
    }

    /// Delivers the message twice.
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeServer, On};
    /// # use dotcraft_wire::methods::TurnStart;
    /// # async fn example(fake: &FakeServer) {
    /// fake.fault(On::response::<TurnStart>().duplicate());
    /// # }
    /// ```
    pub fn duplicate(self) -> Fault {
        self.with(Action::Duplicate)
    }

    /// Changes the message as JSON, which may reorder its members.
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeServer, On};
    /// # use dotcraft_wire::methods::ThreadStart;
    /// # async fn example(fake: &FakeServer) {
    /// fake.fault(On::response::<ThreadStart>().edit(|json| json["result"]["new"] = 1.into()));
    /// # }
    /// ```
    pub fn edit(self, edit: impl Fn(&mut Value) + Send + Sync + 'static) -> Fault {
        self.rewrite(move |message| {
            let mut json = message.json();
            edit(&mut json);
            json.to_string().into_bytes()
        })
    }

    /// Delivers other bytes in place of the message.
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeServer, On};
    /// # use dotcraft_wire::methods::TurnStart;
    /// # async fn example(fake: &FakeServer) {
    /// fake.fault(On::response::<TurnStart>().rewrite(|message| message.frame()[..10].to_vec()));
    /// # }
    /// ```
    pub fn rewrite(self, rewrite: impl Fn(&Message) -> Vec<u8> + Send + Sync + 'static) -> Fault {
        self.with(Action::Rewrite(Arc::new(rewrite)))
    }

    /// Sends `frame` to the application just before the message is sent or handled.
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeServer, On};
    /// # async fn example(fake: &FakeServer) {
    /// fake.fault(On::any().inject("Welcome to DotCraft!"));
    /// # }
    /// ```
    pub fn inject(self, frame: impl Into<Frame>) -> Fault {
        self.with(Action::Inject(frame.into()))
    }

    /// Answers the application's request with `ServerOverloaded`, without handling it.
    pub fn overload(self) -> Fault {
        let direction = Some(Direction::Received);
        Self { direction, ..self }
            .kind(MessageKind::Request)
            .with(Action::Overload)
    }

    /// Cuts the connection instead of sending or handling the message.
    pub fn disconnect(self) -> Fault {
        self.with(Action::Disconnect)
    }

    /// Sends or handles the message and then cuts the connection. A request takes effect, but its
    /// response is lost.
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeServer, On};
    /// # use dotcraft_wire::methods::TurnStart;
    /// # async fn example(fake: &FakeServer) {
    /// fake.fault(On::request::<TurnStart>().then_disconnect());
    /// # }
    /// ```
    pub fn then_disconnect(self) -> Fault {
        self.with(Action::ThenDisconnect)
    }

    /// From this message on, neither reads nor writes, and keeps the connection open.
    ///
    /// ```
    /// # use dotcraft_testkit::{FakeServer, On};
    /// # use dotcraft_wire::methods::TurnStart;
    /// # async fn example(fake: &FakeServer) {
    /// fake.fault(On::request::<TurnStart>().go_silent());
    /// # }
    /// ```
    pub fn go_silent(self) -> Fault {
        self.with(Action::GoSilent)
    }

    /// Sends or handles the message and then opens `gate`.
    pub fn then_open(self, gate: &Gate) -> Fault {
        self.with(Action::ThenOpen(gate.clone()))
    }

    fn with(self, action: Action) -> Fault {
        Fault { on: self, action }
    }

    fn fits(&self, direction: Direction, message: &Message) -> bool {
        self.direction.is_none_or(|wanted| wanted == direction)
            && self.kind.is_none_or(|wanted| wanted == message.kind)
            && self
                .method
                .as_ref()
                .is_none_or(|wanted| *wanted == message.method)
            && self
                .predicate
                .as_ref()
                .is_none_or(|predicate| predicate(message))
    }
}

impl fmt::Debug for On {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("On")
            .field("direction", &self.direction)
            .field("kind", &self.kind)
            .field("method", &self.method)
            .finish_non_exhaustive()
    }
}

type Rewrite = Arc<dyn Fn(&Message) -> Vec<u8> + Send + Sync>;

#[derive(Clone)]
pub(crate) enum Action {
    Hold(Gate),
    Discard,
    Duplicate,
    Rewrite(Rewrite),
    Inject(Frame),
    Overload,
    Disconnect,
    ThenDisconnect,
    GoSilent,
    ThenOpen(Gate),
}

/// Something that goes wrong with chosen messages. Made by [`On`], and armed by
/// [`FakeServer::fault`](crate::FakeServer::fault).
#[derive(Clone)]
#[must_use = "a fault does nothing until it is passed to `FakeServer::fault`"]
pub struct Fault {
    on: On,
    action: Action,
}

impl Fault {
    /// Names what the fault injects, for the SDK's own suite to report.
    #[doc(hidden)]
    pub fn describe_action(&self) -> &'static str {
        match self.action {
            Action::Hold(_) => "a held message",
            Action::Discard => "a discarded message",
            Action::Duplicate => "a duplicated message",
            Action::Rewrite(_) => "an edited message",
            Action::Inject(_) => "an injected frame",
            Action::Overload => "an overload response",
            Action::Disconnect | Action::ThenDisconnect => "a disconnect at an exact frame",
            Action::GoSilent => "silence from an exact frame",
            Action::ThenOpen(_) => "a gate that opens at an exact frame",
        }
    }
}

impl fmt::Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fault")
            .field("on", &self.on)
            .finish_non_exhaustive()
    }
}

/// An armed [`Fault`]. Dropping it leaves the fault armed.
///
/// ```
/// # use dotcraft_testkit::{FakeServer, On};
/// # use dotcraft_wire::methods::TurnStart;
/// # async fn example(fake: &FakeServer) {
/// let overload = fake.fault(On::request::<TurnStart>().always().overload());
/// overload.triggered().await;
/// overload.disarm();
/// println!("refused {} times", overload.hits());
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct ArmedFault(Arc<Armed>);

#[derive(Debug)]
struct Armed {
    fault: Fault,
    tally: tokio::sync::watch::Sender<Tally>,
}

#[derive(Debug, Default)]
struct Tally {
    seen: usize,
    hits: usize,
    disarmed: bool,
}

impl ArmedFault {
    /// How many messages it has taken.
    pub fn hits(&self) -> usize {
        self.0.tally.borrow().hits
    }

    /// Waits until it has taken a message.
    pub async fn triggered(&self) {
        let _ = self
            .0
            .tally
            .subscribe()
            .wait_for(|tally| tally.hits > 0)
            .await;
    }

    /// Takes no more messages. Those that it holds still wait for their gate.
    pub fn disarm(&self) {
        self.0.tally.send_modify(|tally| tally.disarmed = true);
    }

    /// Counts a message that matches. Takes it if it is due and still `available`, which it is unless
    /// an older fault has taken it.
    fn offer(&self, available: bool) -> bool {
        let on = &self.0.fault.on;
        self.0.tally.send_if_modified(|tally| {
            tally.seen += 1;
            let due = !tally.disarmed && tally.seen > on.skip && tally.hits < on.times;
            tally.hits += usize::from(due && available);
            due && available
        })
    }
}

/// The armed faults of one server.
#[derive(Default)]
pub(crate) struct Faults(parking_lot::Mutex<Vec<ArmedFault>>);

impl Faults {
    pub(crate) fn arm(&self, fault: Fault) -> ArmedFault {
        let armed = ArmedFault(Arc::new(Armed {
            fault,
            tally: Default::default(),
        }));
        self.0.lock().push(armed.clone());
        armed
    }

    /// What happens to a message. Every fault counts it, and the oldest that is due takes it.
    pub(crate) fn judge(&self, direction: Direction, message: &Message) -> Option<Action> {
        // A copy, because a predicate is the test's code and may use the server.
        let faults = self.0.lock().clone();
        let mut action = None;
        for armed in faults {
            let fault = &armed.0.fault;
            if fault.on.fits(direction, message) && armed.offer(action.is_none()) {
                action = Some(fault.action.clone());
            }
        }
        action
    }
}
