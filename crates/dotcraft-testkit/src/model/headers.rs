//! A thread's header as it is sent. Each kind of message has its own set of optional members.

use dotcraft_wire::{methods::*, *};

use crate::{
    Message,
    rejection::Outcome,
    state::{ClientId, ServerState},
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum HeaderView {
    /// For a client that starts, forks, resumes or rolls back the thread: `path` and `contextUsage`.
    Opened,
    /// For `thread/read`: `contextUsage` and `readState`.
    Read,
    /// For the `thread/updated` on a feed: `contextUsage`.
    Feed,
    /// For any other notification.
    Broadcast,
}

pub(super) fn create_notification<M: Method<Params = ThreadNotification>>(
    header: SessionThread,
) -> Message {
    Message::notification::<M>(&ThreadNotification::new(header))
}

impl ServerState {
    pub(super) fn get_header(&self, id: &ThreadId, view: HeaderView) -> Outcome<SessionThread> {
        let thread = self.thread(id)?;
        let mut header = thread.header.clone();
        // Usage is read from storage, and from 0.12.0 also from the memory of a turn.
        let has_usage = !header.ephemeral || self.rules().attaches && !thread.turns.is_empty();
        header
            .context_usage
            .take_if(|_| view == HeaderView::Broadcast || !has_usage);
        // The thread may have been stored by a later release, before `restart_as`.
        if let Some(usage) = &mut header.context_usage
            && !self.rules().auto_context_window
        {
            usage.auto_context_window = None;
        }
        if view == HeaderView::Opened && !header.ephemeral {
            header.path = Some(format!(
                "{}/.craft/threads/active/{id}.jsonl",
                header.workspace_path
            ));
        }
        if view == HeaderView::Read {
            header.read_state = self.get_read_state(thread);
        }
        Ok(header)
    }

    /// Sends `thread/updated` to every client that may see the thread.
    pub(super) fn announce_update(&self, id: &ThreadId) -> Outcome {
        for client in self.list_announcement_recipients(id) {
            let view = match self.rules().attaches && self.has_feed(client, id) {
                true => HeaderView::Feed,
                false => HeaderView::Broadcast,
            };
            self.notify(
                client,
                &create_notification::<ThreadUpdated>(self.get_header(id, view)?),
            );
        }
        Ok(())
    }

    /// Broadcasts `thread/started`, except to the client that gets its own copy.
    pub(super) fn announce_start(&self, id: &ThreadId, excluded: Option<ClientId>) -> Outcome {
        let started =
            create_notification::<ThreadStarted>(self.get_header(id, HeaderView::Broadcast)?);
        self.announce_except(id, &started, excluded);
        Ok(())
    }
}
