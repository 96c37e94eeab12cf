//! The feed before DotCraft 0.10.3: a resume loads the thread, and a subscribe opens the feed.
//!
//! The two are sent together, since either order opens the feed. The subscribe's outcome is applied
//! only once the resume has its own.

use super::channel::{Channel, Demand, NextRequest, Status};
use crate::{Result, state::binding::Binding};

#[derive(Default)]
pub(super) struct SubscribeFeed {
    pub(super) channel: Channel,
    subscribe: Option<PendingSubscribe>,
    /// The thread is loaded, so that a subscribe alone opens the feed.
    is_loaded: bool,
    /// The server holds back prompts until the subscribe is repeated.
    pub(super) must_resubscribe: bool,
    /// A subscriber begins with recent events, which only a newly opened feed replays.
    pub(super) is_replay_pending: bool,
    /// A turn may have started or ended before the feed opened, and the binding depends on that.
    pub(super) must_refresh: bool,
}

struct PendingSubscribe {
    status_before: Status,
    response: Option<SubscribeResponse>,
    /// The thread is archived or its resume failed, so success does not mean that events flow.
    is_invalidated: bool,
}

struct SubscribeResponse {
    outcome: Result<()>,
    /// If it preceded the resume's response, no event was missed after that response.
    precedes_resume: bool,
}

impl SubscribeFeed {
    pub(super) fn is_subscribing(&self) -> bool {
        self.subscribe.is_some()
    }

    /// Returns true if a subscribe is in flight, and has no response yet.
    pub(super) fn awaits_subscribe_response(&self) -> bool {
        self.subscribe
            .as_ref()
            .is_some_and(|it| it.response.is_none())
    }

    pub(super) fn select_request(&self, demand: &Demand) -> Option<NextRequest> {
        let is_open = self.channel.is_open();
        let must_load = match self.is_loaded {
            true => self.must_refresh,
            false => !demand.must_stay_paused,
        };
        if demand.has_resume_request || demand.must_bind || (demand.must_open && must_load) {
            let needs_events = demand.needs_events || demand.has_resume_request;
            let subscribes = needs_events && !is_open && !self.is_replay_pending;
            Some(NextRequest::Resume { subscribes })
        } else if demand.must_open && (self.must_resubscribe || !is_open) {
            Some(NextRequest::Subscribe {
                replay: self.is_replay_pending,
            })
        } else if self.channel.may_be_open()
            && (!demand.needs_events || self.is_replay_pending)
            && !demand.is_closing
        {
            Some(NextRequest::Unsubscribe)
        } else {
            None
        }
    }

    pub(super) fn begin_subscribe(&mut self, status_before: Status) {
        self.subscribe = Some(PendingSubscribe {
            status_before,
            response: None,
            is_invalidated: false,
        });
        self.must_resubscribe = false;
        self.channel.begin_opening();
    }

    /// The server reports an archiving, which drops the binding, only to subscribers.
    pub(super) fn begin_unsubscribe(&mut self, will_resubscribe: bool, binding: &mut Binding) {
        self.is_loaded = will_resubscribe;
        self.channel.begin_unsubscribe();
        binding.mark_unverified();
    }

    /// A start, fork or resume has succeeded.
    pub(super) fn on_loaded(&mut self) {
        self.channel.has_failed = false;
        self.is_loaded = true;
    }

    /// Returns true if the server certainly sends the thread's events to this connection.
    pub(super) fn is_subscribed(&self) -> bool {
        self.channel.is_open() || (self.is_subscribing() && !self.awaits_subscribe_response())
    }

    pub(super) fn suspend(&mut self) {
        self.is_loaded = false;
        self.channel.suspend();
        self.invalidate_subscribe();
    }

    pub(super) fn invalidate_subscribe(&mut self) {
        if let Some(subscribe) = &mut self.subscribe {
            subscribe.is_invalidated = true;
        }
    }

    pub(super) fn on_subscribe_response(&mut self, outcome: Result<()>) {
        if let Some(subscribe) = &mut self.subscribe {
            let precedes_resume = self.channel.pending_resume().is_some();
            subscribe.response = Some(SubscribeResponse {
                outcome,
                precedes_resume,
            });
        }
    }

    /// Applies the subscribe's response, unless it or that of its resume is still outstanding.
    pub(super) fn finish_subscribe(&mut self, binding: &mut Binding) -> Result<()> {
        let is_due = self.channel.pending_resume().is_none() && !self.awaits_subscribe_response();
        let Some(PendingSubscribe {
            status_before,
            response: Some(response),
            is_invalidated,
        }) = self.subscribe.take_if(|_| is_due)
        else {
            return Ok(());
        };
        if let Err(error) = response.outcome {
            if error.server_error().is_some() {
                self.channel.revert_opening(status_before);
            }
            binding.mark_unverified();
            return Err(error);
        }
        if !is_invalidated {
            let may_have_missed_events = !self.channel.is_open() && !response.precedes_resume;
            self.must_refresh = may_have_missed_events && binding.is_due(true);
            self.is_loaded = true;
            self.channel.status = Status::Open;
        }
        Ok(())
    }
}
