//! Bounds the memory of a view by evicting its oldest turns.

use crate::transcript::Transcript;

const DEFAULT_MAX_ITEM_COUNT: usize = 2000;
const MAX_BYTES: usize = 64 << 20;

/// An amount of history.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub(super) item_count: usize,
    pub(super) bytes: usize,
}

impl Size {
    pub(super) fn exceeds(self, limit: Self) -> bool {
        self.item_count > limit.item_count || self.bytes > limit.bytes
    }

    pub(super) fn of(transcript: &mut Transcript) -> Self {
        let sizes = transcript.measure_turns().map(Self::from);
        sizes.fold(Self::default(), Self::saturating_add)
    }

    fn saturating_add(self, other: Self) -> Self {
        Self {
            item_count: self.item_count.saturating_add(other.item_count),
            bytes: self.bytes.saturating_add(other.bytes),
        }
    }
}

impl From<(usize, usize)> for Size {
    fn from((item_count, bytes): (usize, usize)) -> Self {
        Self { item_count, bytes }
    }
}

pub(super) struct Window {
    base: Size,
    /// The size of the transcript after the last `load_older`. It is added to `base`, so that what
    /// the user has scrolled to is not evicted by the next turn.
    loaded: Size,
}

impl Window {
    pub(super) fn new() -> Self {
        Self::with_max_item_count(DEFAULT_MAX_ITEM_COUNT)
    }

    pub(super) fn with_max_item_count(item_count: usize) -> Self {
        Self {
            base: Size::from((item_count, MAX_BYTES)),
            loaded: Size::default(),
        }
    }

    pub(super) fn limit(&self) -> Size {
        self.base.saturating_add(self.loaded)
    }

    pub(super) fn on_older_loaded(&mut self, transcript: &mut Transcript) {
        self.loaded = Size::of(transcript);
    }

    /// If `transcript` is over the limit, evicts its oldest turns, but never the last. Returns
    /// whether it evicted any.
    pub(super) fn evict(&self, transcript: &mut Transcript) -> bool {
        if !Size::of(transcript).exceeds(self.limit()) {
            return false;
        }
        // An eviction makes a screen lay out its list again, so it frees a quarter of the window.
        let three_quarters = |count: usize| count - count / 4;
        let target = self.loaded.saturating_add(Size {
            item_count: three_quarters(self.base.item_count),
            bytes: three_quarters(self.base.bytes),
        });
        let turn_sizes: Vec<_> = transcript.measure_turns().map(Size::from).collect();
        let mut kept = Size::default();
        let fits = |size: &&Size| {
            kept = kept.saturating_add(**size);
            !kept.exceeds(target)
        };
        let kept_count = turn_sizes.iter().rev().take_while(fits).count().max(1);
        transcript.evict_oldest_turns(turn_sizes.len() - kept_count);
        kept_count < turn_sizes.len()
    }
}
