//! Who hears of a thread's events, and when.

use std::collections::VecDeque;

use dotcraft_wire::{methods::*, *};

use super::{call::Call, prompts::Offer};
use crate::{
    Message,
    rejection::{Outcome, required},
    state::{Audience, Channel, ClientId, Event, ServerState, Stream, StreamKind},
};

impl ServerState {
    pub(crate) fn feed_holders(&self, thread: &ThreadId) -> Vec<ClientId> {
        let streams = self
            .channels
            .get(thread)
            .into_iter()
            .flat_map(|channel| &channel.streams);
        streams
            .filter(|stream| stream.kind == StreamKind::Feed)
            .map(|stream| stream.client)
            .collect()
    }

    pub(crate) fn has_feed(&self, client: ClientId, thread: &ThreadId) -> bool {
        self.feed_holders(thread).contains(&client)
    }

    /// Opens a stream, unless it would be a second feed.
    pub(super) fn open_stream(&mut self, client: ClientId, thread: &ThreadId, kind: StreamKind) {
        if kind == StreamKind::Feed && self.has_feed(client, thread) {
            return;
        }
        if let Some(client) = self.clients.get_mut(&client) {
            client.threads.insert(thread.clone());
        }
        let stream = Stream {
            client,
            kind,
            stalled_on: None,
            backlog: VecDeque::new(),
        };
        self.channels
            .entry(thread.clone())
            .or_default()
            .streams
            .push(stream);
    }

    /// Opens the feed, in the releases where opening a thread does that.
    pub(super) fn attach(&mut self, client: ClientId, thread: &ThreadId) {
        if self.rules().attaches {
            self.open_stream(client, thread, StreamKind::Feed);
        }
    }

    fn edit_streams(&mut self, thread: &ThreadId, edit: impl FnOnce(&mut Vec<Stream>)) {
        if let Some(channel) = self.channels.get_mut(thread) {
            edit(&mut channel.streams);
            self.drain(thread);
        }
    }

    pub(super) fn drop_streams(&mut self, client: ClientId, thread: &ThreadId) {
        self.edit_streams(thread, |streams| {
            streams.retain(|stream| stream.client != client)
        });
        self.schedule_unload(thread);
    }

    pub(super) fn end_inline_streams(&mut self, thread: &ThreadId) {
        self.edit_streams(thread, |streams| {
            for stream in streams
                .iter_mut()
                .filter(|stream| stream.kind == StreamKind::Inline)
            {
                stream.kind = StreamKind::Draining;
            }
        });
    }

    /// Lets the streams that wait on `prompt` flow again: one client's, or everybody's.
    pub(super) fn unstall(&mut self, thread: &ThreadId, prompt: &str, client: Option<ClientId>) {
        self.edit_streams(thread, |streams| {
            for stream in streams
                .iter_mut()
                .filter(|stream| client.is_none_or(|id| id == stream.client))
            {
                stream.stalled_on.take_if(|stalled_on| stalled_on == prompt);
            }
        });
    }

    /// Sends a notification down every stream of a thread.
    pub(crate) fn publish<M: Method>(
        &mut self,
        thread: &ThreadId,
        audience: Audience,
        params: &M::Params,
    ) {
        self.publish_event(
            thread,
            Event::Notification(Message::notification::<M>(params), audience),
        );
    }

    pub(super) fn publish_event(&mut self, thread: &ThreadId, event: Event) {
        let depth = self.rules().replay_depth;
        let channel = self.channels.entry(thread.clone()).or_default();
        for stream in channel
            .streams
            .iter_mut()
            .filter(|stream| stream.kind != StreamKind::Draining)
        {
            stream.backlog.push_back(event.clone());
        }
        if let Event::Notification(..) = event {
            channel.recent.push_back(event);
            channel
                .recent
                .drain(..channel.recent.len().saturating_sub(depth));
        }
        self.drain(thread);
    }

    /// Delivers each stream's backlog, up to an approval that stalls it.
    fn drain(&mut self, thread: &ThreadId) {
        let stalls = self.rules().approval_stalls_stream;
        let Some(Channel {
            streams, prompts, ..
        }) = self.channels.get_mut(thread)
        else {
            return;
        };
        let mut unanswerable = Vec::new();
        for stream in streams.iter_mut() {
            let Some(client) = self.clients.get_mut(&stream.client) else {
                continue;
            };
            while stream.stalled_on.is_none()
                && let Some(event) = stream.backlog.pop_front()
            {
                match event {
                    Event::Notification(message, audience) if audience.includes(client) => {
                        client.notify(&message);
                    }
                    Event::Notification(..) => {}
                    Event::Prompt(id) => {
                        let Some(prompt) = prompts.iter_mut().find(|it| it.id == id) else {
                            continue;
                        };
                        match prompt.offer(stream.client, client) {
                            Offer::Sent if stalls && prompt.is_approval() => {
                                stream.stalled_on = Some(id)
                            }
                            Offer::Incapable => unanswerable.push((stream.client, id)),
                            Offer::Sent | Offer::SentBefore => {}
                        }
                    }
                }
            }
        }
        streams.retain(|stream| stream.kind != StreamKind::Draining || stream.stalled_on.is_some());
        for (client, prompt) in unanswerable {
            self.prompt_went_unanswered(client, thread, &prompt);
        }
    }

    /// Sends a notification to every initialized client.
    pub(crate) fn broadcast(&self, notification: &Message) {
        self.clients
            .values()
            .filter(|client| client.ready)
            .for_each(|client| client.notify(notification));
    }

    /// Every initialized client, or for a private thread those that have its feed.
    pub(super) fn list_announcement_recipients(&self, id: &ThreadId) -> Vec<ClientId> {
        let is_private = self
            .thread(id)
            .is_ok_and(|thread| thread.internal || thread.header.ephemeral);
        if is_private && self.rules().hides_private_threads {
            return self.feed_holders(id);
        }
        let clients = self.clients.iter().filter(|(_, client)| client.ready);
        clients.map(|(id, _)| *id).collect()
    }

    /// Sends a `thread/*` notification to every client that may see the thread.
    pub(super) fn announce(&self, id: &ThreadId, notification: &Message) {
        self.announce_except(id, notification, None);
    }

    pub(super) fn announce_except(
        &self,
        id: &ThreadId,
        notification: &Message,
        excluded: Option<ClientId>,
    ) {
        for client in self.list_announcement_recipients(id) {
            if Some(client) != excluded {
                self.notify(client, notification);
            }
        }
    }

    /// Brings a thread's `runtime` up to date, and announces it if it has changed.
    pub(super) fn refresh_runtime(&mut self, id: &ThreadId) {
        let release = self.release;
        let Ok(thread) = self.thread_mut(id) else {
            return;
        };
        let runtime = thread.runtime(release);
        if runtime != thread.header.runtime {
            thread.header.runtime = runtime;
            let notification = release.runtime_changed(&thread.header);
            self.announce(id, &notification);
        }
    }

    pub(super) fn subscribe(
        &mut self,
        call: Call<ThreadSubscribe>,
        params: ThreadSubscribeParams,
    ) -> Outcome {
        let (client, thread) = (call.client, required(params.thread_id, "threadId")?);
        let replay = params.replay_recent == Some(true) && !self.has_feed(client, &thread);
        self.open_stream(client, &thread, StreamKind::Feed);
        if replay
            && let Some(channel) = self.channels.get_mut(&thread)
            && let Some(feed) = channel.streams.last_mut()
        {
            feed.backlog = channel.recent.clone();
            self.drain(&thread);
        }
        self.reply(call, &RpcEmpty::default())?;
        self.replay_prompts(client, &thread);
        Ok(())
    }

    pub(super) fn unsubscribe(
        &mut self,
        call: Call<ThreadUnsubscribe>,
        params: ThreadUnsubscribeParams,
    ) -> Outcome {
        let thread = required(params.thread_id, "threadId")?;
        self.edit_streams(&thread, |streams| {
            streams
                .retain(|stream| (stream.client, stream.kind) != (call.client, StreamKind::Feed));
        });
        self.schedule_unload(&thread);
        self.reply(call, &RpcEmpty::default())
    }
}
