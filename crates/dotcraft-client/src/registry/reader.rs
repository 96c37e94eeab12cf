//! The registry's end of a connection's reader.

use std::{borrow::Cow, sync::atomic::Ordering::Relaxed};

use dotcraft_transport::{self as transport, DecodeError, Handler, IncomingRequest};
use dotcraft_wire::{Notification, OtherMessage, ThreadId};
use rustc_hash::FxHashMap;
use serde::Deserializer;
use serde_json::value::RawValue;

use super::{requests, shared::Registry, sub_agents, transaction::Transaction};
use crate::{
    ThreadEvent,
    events::{Batch, DeltaDecoder, Envelope},
    state::StateInput,
};

pub(super) struct Reader {
    registry: Registry,
    batch: Batch,
    /// The latest deltas of each thread. Packed here, they cross the lock, and to another core, as
    /// one. They are delivered before any later message that could depend on them.
    pending_deltas: FxHashMap<ThreadId, Envelope>,
    deltas: Option<Box<DeltaDecoder>>,
}

impl Reader {
    pub(super) fn new(registry: Registry) -> Self {
        Self {
            registry,
            batch: Batch::default(),
            pending_deltas: FxHashMap::default(),
            deltas: None,
        }
    }

    #[inline]
    fn transact<T>(&mut self, body: impl FnOnce(&mut Transaction<'_>) -> T) -> T {
        self.registry.transact_in_batch(&mut self.batch, body)
    }

    #[inline]
    fn route(&mut self, notification: Cow<'_, Notification>, size: usize) {
        let wrap = |notification| Envelope::new(ThreadEvent::Notification(notification), size);
        if self.registry.0.has_streams.load(Relaxed) {
            let copy = || wrap(Notification::clone(&notification));
            let registry = &self.registry;
            registry.transact_in_batch(&mut self.batch, |transaction| {
                transaction.broadcast_event(notification.method(), copy);
                let has_streams = !transaction.table.streams.is_empty();
                registry.0.has_streams.store(has_streams, Relaxed);
            });
        }
        let pending_deltas = notification
            .thread_id()
            .and_then(|it| self.pending_deltas.get_mut(it));
        if !pending_deltas.is_some_and(|deltas| deltas.pack(&notification)) {
            self.route_unpacked(wrap(notification.into_owned()));
        }
    }

    /// Routes an event that does not continue the pending deltas of its thread.
    fn route_unpacked(&mut self, envelope: Envelope) {
        let Some(thread) = envelope.event.thread_id().map(Cow::into_owned) else {
            return;
        };
        if let Some(earlier) = self.pending_deltas.remove(&thread) {
            self.transact(|transaction| transaction.deliver_event(&thread, earlier));
        }
        if envelope.is_delta() {
            self.pending_deltas.insert(thread, envelope);
            return;
        }
        self.transact(|transaction| {
            if let Some(notification) = envelope.event.notification() {
                sub_agents::on_notification(transaction.table, &thread, notification);
            }
            transaction.deliver_event(&thread, envelope);
        });
    }

    fn deliver_pending_deltas(&mut self) {
        // Draining costs in proportion to the map's capacity, even if it is empty.
        if !self.pending_deltas.is_empty() {
            self.registry
                .transact_in_batch(&mut self.batch, |transaction| {
                    self.pending_deltas
                        .drain()
                        .for_each(|(thread, deltas)| transaction.deliver_event(&thread, deltas));
                });
        }
    }
}

impl Handler for Reader {
    type Notification = Notification;

    fn decode<'de, D: Deserializer<'de>>(
        method: &str,
        params: D,
    ) -> Result<Notification, D::Error> {
        Notification::decode(method, params)
    }

    #[inline]
    fn recognize(&mut self, frame: &str) -> bool {
        // Taken out so that `route` can borrow the rest of the reader.
        let mut deltas = self.deltas.take();
        let delta = deltas.as_mut().and_then(|it| it.recognize(frame));
        let is_recognized = delta.is_some();
        if let Some(delta) = delta {
            self.route(Cow::Borrowed(delta), frame.len());
        }
        self.deltas = deltas;
        is_recognized
    }

    #[inline]
    fn decoded(&mut self, mut notification: Notification, frame: &str) {
        let deltas = self.deltas.get_or_insert_default();
        let size = deltas.on_decoded(&mut notification, frame);
        self.notification(notification, size);
    }

    #[inline]
    fn notification(&mut self, notification: Notification, size: usize) {
        self.route(Cow::Owned(notification), size);
    }

    fn undecodable(&mut self, method: &str, params: &RawValue, cause: DecodeError) {
        self.deliver_pending_deltas();
        let message = OtherMessage::new(method, params.to_owned());
        let is_turn_event = method.starts_with("item/") || method.starts_with("turn/");
        self.transact(|transaction| {
            if !transaction.on_undecodable(message, cause) && is_turn_event {
                transaction.table.queue_for_all(|| StateInput::EventsMissed);
            }
        });
    }

    fn request(&mut self, request: IncomingRequest) {
        // The events that precede a request must reach their consumers no later than it does.
        self.flush();
        self.transact(|transaction| requests::receive_request(transaction.table, request));
    }

    fn before_response(&mut self) {
        self.deliver_pending_deltas();
    }

    fn flush(&mut self) {
        self.deliver_pending_deltas();
        self.batch.finish();
    }

    fn pause(&mut self) {
        if self.batch.pause(self.pending_deltas.len()) {
            self.flush();
        }
    }

    fn closed(&mut self, cause: &transport::Error) {
        let link = &self.registry.0.link;
        let (loss, keeps_bindings) = (link.closing.loss(cause.clone()), link.config.rebind);
        self.registry.transact(|transaction| {
            transaction.table.set_connection(None);
            transaction.table.origins.clear_own_tasks();
            requests::discard_responders(transaction.table);
            transaction
                .table
                .queue_for_all(|| StateInput::Disconnected {
                    loss: loss.clone(),
                    keeps_bindings,
                });
        });
    }
}
