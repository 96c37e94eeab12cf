//! The unreliable link between a client and the fake server.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use dotcraft_client::transport::{Error, Frame, MemoryTransport, memory};
use fastrand::Rng;
use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use tokio::{
    sync::mpsc,
    time::{Instant, sleep_until},
};

use super::{
    fixture::Fixture,
    journal::Event,
    message::{Message, Reader},
    plan::{Fault, RequestFault},
    store::Stored,
};

/// More than a scenario needs by far. A client that calls in a loop is disconnected permanently there.
pub(super) const MAX_ENTRIES: usize = 20_000;

/// The faults of one client's connections.
#[derive(Default)]
pub(super) struct LinkFaults {
    down_until: Option<Instant>,
    request_faults: Vec<(&'static str, RequestFault)>,
    link: Option<mpsc::UnboundedSender<Fault>>,
}

pub(super) fn inject_fault(fixture: &Fixture, client: usize, fault: Fault) {
    let take_down = |client: usize, outage| {
        fixture.link_faults[client].lock().down_until =
            Some(Instant::now() + fixture.scaled(outage));
    };
    match fault {
        Fault::Next(method, request_fault) => fixture.link_faults[client]
            .lock()
            .request_faults
            .push((method, request_fault)),
        Fault::Restart { outage } => {
            for client in 0..fixture.link_faults.len() {
                take_down(client, outage);
                fixture.log(Event::Disconnect(client));
            }
            fixture.restart_server();
        }
        Fault::Disconnect { .. } | Fault::Stall { .. } => {
            if let Fault::Disconnect { outage } = fault {
                take_down(client, outage);
            }
            if let Some(link) = &fixture.link_faults[client].lock().link {
                let _ = link.send(fault);
            }
        }
    }
}

/// Opens a connection for a client, unless its line is down.
pub(super) fn connect(fixture: &Arc<Fixture>, client: usize) -> Result<MemoryTransport, Error> {
    let (faults_in, faults) = mpsc::unbounded_channel();
    {
        let mut line = fixture.link_faults[client].lock();
        if line.down_until > Some(Instant::now()) && !fixture.faults_ended.is_cancelled() {
            return Err(Error::Closed);
        }
        line.link = Some(faults_in);
    }
    fixture.log(Event::Connected(client));
    let ((clients_end, mut client_side), (server_side, servers_end)) =
        (memory::pair(), memory::pair());
    let link = Link::new(fixture.clone(), client);
    let serving = fixture.fake.serve(servers_end);
    tokio::spawn(async move {
        // The client learns of a disconnect once the server has finished with what it had received.
        let _ = tokio::join!(serving, link.relay(&mut client_side, server_side, faults));
    });
    Ok(clients_end)
}

enum Due {
    Frame(Frame, Arc<Message>),
    Disconnect { outage: Duration },
}

struct Link {
    fixture: Arc<Fixture>,
    client: usize,
    rng: Rng,
    reader: Reader,
    /// By when it is due, then in the order of sending.
    in_flight: BTreeMap<(Instant, usize), Due>,
    sent: usize,
    /// When the last frame that must stay in order arrives, at the client and at the server.
    last_due: [Instant; 2],
    stalled_until: Instant,
    response_faults: BTreeMap<i64, RequestFault>,
}

impl Link {
    fn new(fixture: Arc<Fixture>, client: usize) -> Self {
        let now = Instant::now();
        Self {
            rng: Rng::with_seed(fixture.plan.seed ^ (client as u64) << 32),
            fixture,
            client,
            reader: Reader::new(client),
            in_flight: BTreeMap::new(),
            sent: 0,
            last_due: [now; 2],
            stalled_until: now,
            response_faults: BTreeMap::new(),
        }
    }

    async fn relay(
        mut self,
        client_side: &mut MemoryTransport,
        mut server_side: MemoryTransport,
        mut faults: mpsc::UnboundedReceiver<Fault>,
    ) {
        let fixture = self.fixture.clone();
        let mut client_has_closed = false;
        while fixture.journal.lock().len() < MAX_ENTRIES {
            let next = self.in_flight.first_key_value();
            let next = next.map(|((due, _), _)| self.stalled_until.max(*due));
            let skips_delays = client_has_closed || fixture.faults_ended.is_cancelled();
            if next.is_some_and(|due| skips_delays || due <= Instant::now()) {
                match self.in_flight.pop_first().expect("one is due").1 {
                    Due::Disconnect { outage } => {
                        inject_fault(&fixture, self.client, Fault::Disconnect { outage });
                        break;
                    }
                    Due::Frame(frame, message) => {
                        let end = if message.from_client {
                            &mut server_side
                        } else {
                            &mut *client_side
                        };
                        fixture.log(Event::Arrived(message));
                        let _ = end.send(frame).await;
                    }
                }
                continue;
            }
            if client_has_closed {
                break;
            }
            tokio::select! {
                biased;
                fault = faults.recv() => match fault {
                    Some(Fault::Stall { duration }) => {
                        self.stalled_until = Instant::now() + fixture.scaled(duration);
                    }
                    _ => break,
                },
                frame = client_side.next() => match frame {
                    Some(Ok(frame)) => self.send_to_server(frame),
                    _ => client_has_closed = true,
                },
                frame = server_side.next() => match frame {
                    Some(Ok(frame)) => self.send_to_client(frame),
                    _ => break,
                },
                () = sleep_until(next.unwrap_or_else(Instant::now)), if next.is_some() => {}
                () = fixture.faults_ended.cancelled(), if next.is_some() => {}
            }
        }
        fixture.log(Event::Disconnect(self.client));
    }

    fn send_to_server(&mut self, frame: Frame) {
        let message = self.reader.read(&frame, true);
        self.fixture.log(Event::Written(message.clone()));
        if self.decides_prompt(&message) {
            self.fixture.log(Event::Decides(message.clone()));
        }
        let mut due = self.in_order(true, Duration::ZERO);
        let Some(id) = message.id.filter(|_| message.is_request()) else {
            return self.schedule(due, Due::Frame(frame, message));
        };
        // The server gives each request a task of its own, so a later one may run first.
        due += self.jitter();
        match self.request_fault(&message.method) {
            Some(RequestFault::LoseRequest { outage }) => {
                return self.schedule(due, Due::Disconnect { outage });
            }
            Some(RequestFault::DelayRequest(delay)) => due += self.fixture.scaled(delay),
            Some(RequestFault::Overload) => {
                let error = json!({"code": -32001, "message": "Server overloaded"});
                let refusal = json!({"jsonrpc": "2.0", "id": id, "error": error});
                return self.send_to_client(refusal.to_string().into());
            }
            Some(request_fault) => drop(self.response_faults.insert(id, request_fault)),
            None => {}
        }
        self.schedule(due, Due::Frame(frame, message));
    }

    fn send_to_client(&mut self, frame: Frame) {
        let message = self.reader.read(&frame, false);
        let Some(request) = &message.request else {
            let due = self.in_order(false, Duration::ZERO);
            return self.schedule(due, Due::Frame(frame, message));
        };
        let delay = match request.id.and_then(|id| self.response_faults.remove(&id)) {
            Some(RequestFault::LoseResponse { outage }) => {
                let due = self.in_order(false, Duration::ZERO);
                return self.schedule(due, Due::Disconnect { outage });
            }
            Some(RequestFault::DelayResponse(delay)) => self.fixture.scaled(delay),
            _ => self.jitter(),
        };
        let due = match self.is_ordered_with_feed(&request.method) {
            true => self.in_order(false, delay),
            false => self.in_order(false, Duration::ZERO) + delay,
        };
        self.schedule(due, Due::Frame(frame, message));
    }

    /// A server that attaches writes these responses in the order of the feed. Events can overtake
    /// any other.
    fn is_ordered_with_feed(&self, method: &str) -> bool {
        let attaches = !self.fixture.plan.release.has_method("thread/subscribe");
        attaches && matches!(method, "thread/start" | "thread/resume" | "turn/start")
    }

    fn decides_prompt(&self, reply: &Message) -> bool {
        let Some(prompt) = reply.request.as_ref().filter(|it| it.prompt.is_some()) else {
            return false;
        };
        let stored = prompt
            .thread
            .as_ref()
            .map(|it| Stored::read(&self.fixture.fake, it));
        stored.is_some_and(|it| it.open_prompt() == prompt.prompt.as_deref())
    }

    fn request_fault(&self, method: &str) -> Option<RequestFault> {
        let request_faults = &mut self.fixture.link_faults[self.client].lock().request_faults;
        let due = request_faults
            .iter()
            .position(|(it, _)| method.starts_with(it));
        let due = due.filter(|_| !self.fixture.faults_ended.is_cancelled());
        due.map(|position| request_faults.remove(position).1)
    }

    fn jitter(&mut self) -> Duration {
        let jitters = self.fixture.plan.clients[self.client].jitter;
        let millis = if jitters { self.rng.u64(..6) } else { 0 };
        self.fixture.scaled(Duration::from_millis(millis))
    }

    /// When a frame arrives that no later one in its direction overtakes.
    fn in_order(&mut self, to_server: bool, delay: Duration) -> Instant {
        let due = Instant::now() + self.jitter() + delay;
        let last = &mut self.last_due[usize::from(to_server)];
        *last = due.max(*last);
        *last
    }

    fn schedule(&mut self, at: Instant, due: Due) {
        self.sent += 1;
        self.in_flight.insert((at, self.sent), due);
    }
}
