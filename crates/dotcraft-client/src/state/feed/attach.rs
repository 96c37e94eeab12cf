//! The feed from DotCraft 0.10.3 on: starting or resuming a thread attaches the connection to it.

use super::channel::{Channel, Demand, NextRequest, Status};

#[derive(Default)]
pub(super) struct AttachFeed {
    pub(super) channel: Channel,
}

impl AttachFeed {
    /// Only the response to a resume has the current state, so an open feed is resumed again for it.
    pub(super) fn select_request(&self, demand: &Demand) -> Option<NextRequest> {
        let must_attach =
            demand.must_open && (!self.channel.is_open() || demand.needs_current_state);
        if demand.has_resume_request || demand.must_bind || must_attach {
            Some(NextRequest::Resume { subscribes: false })
        } else if self.channel.may_be_open() && !demand.needs_events && !demand.is_closing {
            Some(NextRequest::Unsubscribe)
        } else {
            None
        }
    }

    /// A start, fork or resume has succeeded.
    pub(super) fn on_loaded(&mut self) {
        self.channel.has_failed = false;
        self.channel.status = Status::Open;
    }
}
