//! The Hub's event stream.

use std::path::Path;

use dotcraft_wire::Timestamp;
use futures_util::{Stream, stream};
use hyper::body::Bytes;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::sync::mpsc;

/// Like the real Hub, it queues without limit for a slow reader and replays nothing.
pub(super) struct Events {
    /// `None` once the Hub is stopping.
    subscribers: Mutex<Option<Vec<mpsc::UnboundedSender<Bytes>>>>,
}

impl Events {
    pub(super) fn new() -> Self {
        Self {
            subscribers: Mutex::new(Some(Vec::new())),
        }
    }

    /// The body of a `text/event-stream` response.
    pub(super) fn subscribe(&self) -> impl Stream<Item = Bytes> + use<> {
        let (sender, mut receiver) = mpsc::unbounded_channel();
        let _ = sender.send(Bytes::from(": connected\n\n"));
        if let Some(subscribers) = &mut *self.subscribers.lock() {
            subscribers.push(sender);
        }
        stream::poll_fn(move |cx| receiver.poll_recv(cx))
    }

    pub(super) fn publish(&self, kind: &str, workspace: Option<&Path>, data: Value) {
        let event = json!({
            "kind": kind,
            "at": Timestamp::now(),
            "workspacePath": workspace.map(Path::to_string_lossy),
            "data": data,
        });
        let text = Bytes::from(format!("event: {kind}\ndata: {event}\n\n"));
        // In two chunks, since a client must not count on a chunk being a whole line.
        let halves = [text.slice(..text.len() / 2), text.slice(text.len() / 2..)];
        if let Some(subscribers) = &mut *self.subscribers.lock() {
            subscribers.retain(|it| halves.iter().all(|half| it.send(half.clone()).is_ok()));
        }
    }

    /// Sends the last event, and ends every stream.
    pub(super) fn close(&self) {
        self.publish("hub.stopping", None, json!({ "pid": std::process::id() }));
        *self.subscribers.lock() = None;
    }

    pub(super) fn is_closed(&self) -> bool {
        self.subscribers.lock().is_none()
    }
}
