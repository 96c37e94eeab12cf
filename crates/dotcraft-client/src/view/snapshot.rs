//! Reads all that a view needs to open, or to resynchronize.

use dotcraft_wire::{SessionThread, ThreadResumeCurrentState};
use futures_util::future::try_join;

use super::{
    feed::Feed,
    history::{HistoryCursor, ReadBound, read_latest},
};
use crate::{error::Result, thread::Thread, transcript::HistorySnapshot};

/// The reason why history must be read again.
#[derive(Clone)]
pub(super) enum Resync {
    /// It has changed in a way that the events do not describe.
    History,
    /// Events were missed. The feed continues, perhaps from a current state.
    Gap(Option<Box<ThreadResumeCurrentState>>),
    /// The feed has ended, or there was none.
    Feed,
}

/// A thread as the server has it now.
pub(super) struct ThreadSnapshot {
    /// A feed to replace the view's.
    pub(super) feed: Option<Feed>,
    pub(super) state: Option<Box<ThreadResumeCurrentState>>,
    pub(super) header: SessionThread,
    /// `None` for an ephemeral thread, which has no history.
    pub(super) history: Option<(HistorySnapshot, Option<HistoryCursor>)>,
}

impl ThreadSnapshot {
    pub(super) async fn read(
        thread: &Thread,
        state: Option<Box<ThreadResumeCurrentState>>,
        bound: Option<ReadBound>,
    ) -> Result<Self> {
        let read_history = async {
            if thread.snapshot().ephemeral {
                return Ok(None);
            }
            let history = read_latest(thread, bound.as_ref(), state.as_deref()).await?;
            Ok(Some(history))
        };
        let (header, history) = try_join(thread.refresh(), read_history).await?;
        Ok(Self {
            feed: None,
            state,
            header,
            history,
        })
    }

    pub(super) async fn resync(
        thread: Thread,
        reason: Resync,
        bound: Option<ReadBound>,
    ) -> Result<Self> {
        let (feed, state) = match reason {
            Resync::History => (None, None),
            Resync::Gap(Some(state)) => (None, Some(state)),
            Resync::Gap(None) | Resync::Feed => {
                let mut feed = Feed::open(&thread).await?;
                let state = feed.take_state();
                // After a gap, the view's feed is open again once this one is. It has the events
                // since the gap, so it is preferable unless this one brings a state.
                let replaces_feed =
                    matches!(reason, Resync::Feed) || state.is_some() || !feed.is_subscribed();
                (replaces_feed.then_some(feed), state)
            }
        };
        let snapshot = Self::read(&thread, state, bound).await?;
        Ok(Self { feed, ..snapshot })
    }
}
