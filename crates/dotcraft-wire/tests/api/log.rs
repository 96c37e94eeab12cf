//! Captures `tracing` events. The `contract` tests use this file too.

use std::fmt;
use std::sync::mpsc::{Receiver, Sender, channel};

use tracing::{Event, Metadata, Subscriber, field::Field, span};

/// Receives the text of each event of this process. It can be called only once.
pub(crate) fn capture_log() -> Receiver<String> {
    let (sender, lines) = channel();
    // Global, since a thread without a subscriber could disable the call site for all.
    tracing::subscriber::set_global_default(Log(sender)).unwrap();
    lines
}

struct Log(Sender<String>);

impl Subscriber for Log {
    fn event(&self, event: &Event<'_>) {
        event.record(&mut |_: &Field, text: &dyn fmt::Debug| {
            // Other tests log too, and may outlive the receiver.
            let _ = self.0.send(format!("{text:?}"));
        });
    }

    fn enabled(&self, _: &Metadata<'_>) -> bool {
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
