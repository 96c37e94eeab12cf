use std::{
    fmt::{self, Write},
    sync::Arc,
};

use dotcraft_transport::{
    DecodeError, Error, Handler, IncomingRequest, Lines, Peer, Request, ResponseFuture, Transport,
};
use parking_lot::Mutex;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json, value::RawValue};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream},
    sync::mpsc,
};
use tracing::{field::Field, span};

#[derive(Debug, Deserialize)]
pub(crate) struct Delta {
    pub(crate) text: String,
}

/// What a [`Probe`] was told.
#[derive(Debug)]
pub(crate) enum Event {
    /// The method `delta`, which has a type.
    Delta(String),
    Other(String, Value),
    Undecodable(String, DecodeError),
    Request(IncomingRequest),
    Junk(Vec<u8>),
    Closed(Error),
}

pub(crate) struct Probe(pub(crate) mpsc::UnboundedSender<Event>);

impl Probe {
    fn report(&self, event: Event) {
        let _ = self.0.send(event);
    }
}

impl Handler for Probe {
    type Notification = Event;

    fn decode<'de, D: Deserializer<'de>>(method: &str, params: D) -> Result<Event, D::Error> {
        Ok(match method {
            "delta" => Event::Delta(Delta::deserialize(params)?.text),
            _ => Event::Other(method.to_owned(), Value::deserialize(params)?),
        })
    }

    fn notification(&mut self, event: Event, _: usize) {
        self.report(event);
    }

    fn undecodable(&mut self, method: &str, _: &RawValue, error: DecodeError) {
        self.report(Event::Undecodable(method.to_owned(), error));
    }

    fn request(&mut self, request: IncomingRequest) {
        self.report(Event::Request(request));
    }

    fn junk(&mut self, frame: &[u8]) {
        self.report(Event::Junk(frame.to_vec()));
    }

    fn closed(&mut self, cause: &Error) {
        self.report(Event::Closed(cause.clone()));
    }
}

pub(crate) struct Events(pub(crate) mpsc::UnboundedReceiver<Event>);

impl Events {
    pub(crate) async fn next(&mut self) -> Event {
        self.0.recv().await.expect("the handler is gone")
    }

    pub(crate) async fn delta(&mut self) -> String {
        match self.next().await {
            Event::Delta(text) => text,
            other => panic!("expected a delta, got {other:?}"),
        }
    }

    pub(crate) async fn request(&mut self) -> IncomingRequest {
        match self.next().await {
            Event::Request(request) => request,
            other => panic!("expected a request, got {other:?}"),
        }
    }
}

pub(crate) fn probe(transport: impl Transport) -> (Peer, Events) {
    let (sender, receiver) = mpsc::unbounded_channel();
    (Peer::spawn(transport, Probe(sender)), Events(receiver))
}

/// An error and its causes.
pub(crate) fn chain(error: &dyn std::error::Error) -> String {
    match error.source() {
        Some(cause) => format!("{error}: {}", chain(cause)),
        None => error.to_string(),
    }
}

pub(crate) fn request(method: &'static str) -> Request {
    Request::new(method, &json!({})).unwrap()
}

pub(crate) fn delta(text: &str) -> String {
    format!(r#"{{"jsonrpc":"2.0","method":"delta","params":{{"text":"{text}"}}}}"#)
}

pub(crate) async fn result(call: ResponseFuture) -> Value {
    call.await.unwrap().decode().unwrap().unwrap()
}

/// The far end of a line connection.
pub(crate) struct Remote(pub(crate) BufReader<DuplexStream>);

impl Remote {
    pub(crate) async fn send(&mut self, line: impl AsRef<[u8]>) {
        self.0.write_all(line.as_ref()).await.unwrap();
        self.0.write_all(b"\n").await.unwrap();
    }

    /// Empty at the end of the input.
    pub(crate) async fn line(&mut self) -> String {
        let mut line = String::new();
        self.0.read_line(&mut line).await.unwrap();
        line
    }

    pub(crate) async fn receive(&mut self) -> Value {
        serde_json::from_str(&self.line().await).unwrap()
    }
}

/// Each direction holds 4 KiB, so that large messages block.
pub(crate) fn lines() -> (impl Transport, Remote) {
    let (near, far) = tokio::io::duplex(4096);
    let (reader, writer) = tokio::io::split(near);
    (Lines::new(reader, writer), Remote(BufReader::new(far)))
}

pub(crate) fn connected() -> (Peer, Events, Remote) {
    let (transport, remote) = lines();
    let (peer, events) = probe(transport);
    (peer, events, remote)
}

/// Collects the fields of every log event.
#[derive(Clone, Default)]
pub(crate) struct Logs(pub(crate) Arc<Mutex<String>>);

impl tracing::Subscriber for Logs {
    fn event(&self, event: &tracing::Event<'_>) {
        event.record(&mut |field: &Field, value: &dyn fmt::Debug| {
            writeln!(self.0.lock(), "{field}={value:?}").unwrap();
        });
    }

    fn enabled(&self, _: &tracing::Metadata<'_>) -> bool {
        true
    }

    fn new_span(&self, _: &span::Attributes<'_>) -> span::Id {
        span::Id::from_u64(1)
    }

    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
    fn enter(&self, _: &span::Id) {}
    fn exit(&self, _: &span::Id) {}
}
