//! Selects the kind of feed that the current connection has.

use super::{attach::AttachFeed, channel::Channel, subscribe::SubscribeFeed};

/// The state on the current connection. None of it survives a disconnect.
#[derive(Default)]
pub(super) enum FeedState {
    #[default]
    Disconnected,
    Attach(AttachFeed),
    Subscribe(SubscribeFeed),
}

impl FeedState {
    pub(super) fn channel(&self) -> Option<&Channel> {
        match self {
            Self::Disconnected => None,
            Self::Attach(feed) => Some(&feed.channel),
            Self::Subscribe(feed) => Some(&feed.channel),
        }
    }

    pub(super) fn channel_mut(&mut self) -> Option<&mut Channel> {
        match self {
            Self::Disconnected => None,
            Self::Attach(feed) => Some(&mut feed.channel),
            Self::Subscribe(feed) => Some(&mut feed.channel),
        }
    }

    pub(super) fn as_subscribe(&self) -> Option<&SubscribeFeed> {
        match self {
            Self::Subscribe(feed) => Some(feed),
            _ => None,
        }
    }

    pub(super) fn as_subscribe_mut(&mut self) -> Option<&mut SubscribeFeed> {
        match self {
            Self::Subscribe(feed) => Some(feed),
            _ => None,
        }
    }

    pub(super) fn on_loaded(&mut self) {
        match self {
            Self::Disconnected => {}
            Self::Attach(feed) => feed.on_loaded(),
            Self::Subscribe(feed) => feed.on_loaded(),
        }
    }
}
