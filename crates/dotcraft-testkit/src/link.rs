//! The line between a transport and the model, where faults happen.

use std::{panic::AssertUnwindSafe, pin::pin, sync::Arc};

use dotcraft_transport::{Error, Frame, Transport};
use futures_util::{
    FutureExt, Sink, SinkExt, Stream, StreamExt, future::FusedFuture, stream::FuturesUnordered,
};
use tokio::sync::mpsc;

use crate::{
    Gate, Message, Release, Traffic,
    fault::{Action, Direction},
    rejection::Rejection,
    state::{ClientId, Outbound, Shared},
};

/// Why one direction of a link has stopped.
enum Stop {
    /// The client has no more to say, or the model has let go of it.
    Finished,
    Cut,
    Silent,
}

/// One connection, known to the model for as long as this value lives.
pub(crate) struct Link {
    shared: Arc<Shared>,
    client: ClientId,
    /// A restart ends every link, but what this one has queued is still of this release.
    release: Release,
}

impl Link {
    /// Connects a client to the model at once, and returns the future that serves it.
    /// `allows_composition` is true on the endpoint that a Hub's server has for composition.
    pub(crate) fn open<T: Transport>(
        shared: Arc<Shared>,
        transport: T,
        allows_composition: bool,
    ) -> impl Future<Output = Result<(), Error>> + Send + use<T> {
        if let Some(relay) = shared.relay.get() {
            return relay(shared.clone(), Box::new(transport)).left_future();
        }
        let (outbox, outbound) = mpsc::unbounded_channel();
        let (client, release) = shared.update(|server_state| {
            (
                server_state.connect(outbox, allows_composition),
                server_state.release,
            )
        });
        let link = Self {
            shared: shared.clone(),
            client,
            release,
        };
        // The closures of faults and observers run here, and their failed assertions belong to the test.
        AssertUnwindSafe(link.run(transport, outbound))
            .catch_unwind()
            .map(move |ended| {
                ended.unwrap_or_else(|panic| {
                    shared
                        .checks
                        .lock()
                        .panicked("a fault or an observer", &*panic);
                    Err(Error::Closed)
                })
            })
            .right_future()
    }

    async fn run(
        self,
        transport: impl Transport,
        mut outbound: mpsc::UnboundedReceiver<Outbound>,
    ) -> Result<(), Error> {
        let (mut sink, mut stream) = transport.split();
        let stop = {
            let mut writing = pin!(self.write(&mut sink, &mut outbound).fuse());
            tokio::select! {
                biased;
                // If writing fails, what the client sent before it left is still handled.
                Ok(stop) = &mut writing => Ok(stop),
                stop = self.read(&mut stream) => {
                    // Either way the writer first delivers what was queued before this point.
                    match stop {
                        Ok(Stop::Silent) => self.shared.update(|server_state| server_state.silence(self.client)),
                        _ => self.disconnect(),
                    }
                    if !writing.is_terminated() {
                        let _ = writing.await;
                    }
                    stop
                }
            }
        };
        match stop {
            Ok(Stop::Cut) => {
                self.disconnect();
                return Ok(());
            }
            Ok(Stop::Silent) => {
                while outbound.recv().await.is_some() {}
                return Ok(());
            }
            Ok(Stop::Finished) | Err(_) => self.disconnect(),
        }
        let _ = sink.close().await;
        stop.map(drop)
    }

    async fn read(
        &self,
        stream: &mut (impl Stream<Item = Result<Frame, Error>> + Unpin),
    ) -> Result<Stop, Error> {
        let Self { shared, client, .. } = self;
        let parse = |frame| {
            Message::parse(frame, |id| {
                shared.read(|server_state| server_state.asked(*client, id))
            })
        };
        let mut held = FuturesUnordered::new();
        loop {
            let frame = tokio::select! {
                biased;
                Some(message) = held.next() => {
                    shared.update(|server_state| server_state.release_held(*client, &message));
                    shared.receive(*client, message);
                    continue;
                }
                frame = stream.next() => match frame {
                    None | Some(Err(Error::Closed)) => return Ok(Stop::Finished),
                    Some(frame) => frame?,
                },
            };
            if frame.trim_ascii().is_empty() {
                continue;
            }
            let message = parse(frame);
            self.show(Direction::Received, &message);
            let overloaded =
                shared.read(|server_state| server_state.is_overloaded(*client, &message));
            let action = match overloaded {
                true => Some(Action::Overload),
                false => shared.faults.judge(Direction::Received, &message),
            };
            match action {
                None => shared.receive(*client, message),
                Some(Action::Hold(gate)) => {
                    shared.update(|server_state| server_state.count_held(*client, &message));
                    held.push(wait_at(gate, message));
                }
                Some(Action::Discard) => {}
                Some(Action::Duplicate) => {
                    shared.receive(*client, message.clone());
                    shared.receive(*client, message);
                }
                Some(Action::Rewrite(rewrite)) => {
                    shared.receive(*client, parse(rewrite(&message).into()));
                }
                Some(Action::Inject(frame)) => {
                    shared
                        .read(|server_state| server_state.send(*client, Outbound::Injected(frame)));
                    shared.receive(*client, message);
                }
                Some(Action::Overload) => {
                    let refusal = message.answer::<()>(Err(&Rejection::overloaded().into()));
                    shared.read(|server_state| {
                        server_state.send(*client, Outbound::Message(refusal))
                    });
                }
                Some(Action::Disconnect) => return Ok(Stop::Cut),
                Some(Action::ThenDisconnect) => {
                    shared.update(|server_state| server_state.mute(*client));
                    shared.receive(*client, message);
                    return Ok(Stop::Cut);
                }
                Some(Action::GoSilent) => return Ok(Stop::Silent),
                Some(Action::ThenOpen(gate)) => {
                    shared.receive(*client, message);
                    gate.open();
                }
            }
        }
    }

    async fn write(
        &self,
        sink: &mut (impl Sink<Frame, Error = Error> + Unpin),
        outbound: &mut mpsc::UnboundedReceiver<Outbound>,
    ) -> Result<Stop, Error> {
        let mut held = FuturesUnordered::new();
        let stop = loop {
            if outbound.is_empty() {
                sink.flush().await?;
            }
            let next = tokio::select! {
                biased;
                Some(Message { frame, .. }) = held.next() => Some(Outbound::Injected(frame)),
                next = outbound.recv() => next,
            };
            let message = match next {
                None => break Stop::Finished,
                Some(Outbound::GoSilent) => break Stop::Silent,
                Some(Outbound::Injected(frame)) => {
                    sink.feed(frame).await?;
                    continue;
                }
                Some(Outbound::Message(message)) => message,
            };
            self.show(Direction::Sent, &message);
            match self.shared.faults.judge(Direction::Sent, &message) {
                None | Some(Action::Overload) => sink.feed(message.frame).await?,
                Some(Action::Hold(gate)) => held.push(wait_at(gate, message)),
                Some(Action::Discard) => {}
                Some(Action::Duplicate) => {
                    sink.feed(message.frame.clone()).await?;
                    sink.feed(message.frame).await?;
                }
                Some(Action::Rewrite(rewrite)) => sink.feed(rewrite(&message).into()).await?,
                Some(Action::Inject(frame)) => {
                    sink.feed(frame).await?;
                    sink.feed(message.frame).await?;
                }
                Some(Action::Disconnect) => break Stop::Cut,
                Some(Action::ThenDisconnect) => {
                    sink.feed(message.frame).await?;
                    break Stop::Cut;
                }
                Some(Action::GoSilent) => break Stop::Silent,
                Some(Action::ThenOpen(gate)) => {
                    sink.feed(message.frame).await?;
                    gate.open();
                }
            }
        };
        sink.flush().await?;
        Ok(stop)
    }

    fn show(&self, direction: Direction, message: &Message) {
        self.shared.observers.show(Traffic {
            message,
            from_client: direction == Direction::Received,
            release: self.release,
        });
    }

    fn disconnect(&self) {
        self.shared
            .update(|server_state| server_state.disconnect(self.client));
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.disconnect();
    }
}

async fn wait_at(gate: Gate, message: Message) -> Message {
    gate.pass().await;
    message
}
