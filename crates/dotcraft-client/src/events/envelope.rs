//! An event on its way to a consumer, or several deltas that travel as one.

use std::{mem, vec};

use dotcraft_wire::{ItemDeltaNotification, Notification};

use super::{event::ThreadEvent, size::estimate_size};

#[derive(Clone)]
pub(crate) struct Envelope {
    /// Of several deltas, the first with the text of all.
    pub(crate) event: ThreadEvent,
    /// About how much memory the event holds, with the text added to it.
    size: usize,
    /// The offset in the text of each delta after the first.
    offsets: Vec<usize>,
}

/// Matches a notification that is a delta of any kind.
macro_rules! delta {
    ($params:pat) => {
        Notification::ItemAgentMessageDelta($params)
            | Notification::ItemReasoningDelta($params)
            | Notification::ItemCommandExecutionOutputDelta($params)
            | Notification::ItemToolCallArgumentsDelta($params)
    };
}

#[inline]
pub(super) fn as_delta(notification: &Notification) -> Option<&ItemDeltaNotification> {
    match notification {
        delta!(params) => Some(params),
        _ => None,
    }
}

#[inline]
pub(super) fn delta_text(notification: &mut Notification) -> Option<&mut String> {
    match notification {
        delta!(params) => Some(&mut params.delta),
        _ => None,
    }
}

impl Envelope {
    pub(crate) fn new(event: ThreadEvent, size: usize) -> Self {
        Self {
            event,
            size,
            offsets: Vec::new(),
        }
    }

    pub(crate) fn is_delta(&self) -> bool {
        matches!(self.event, ThreadEvent::Notification(delta!(_)))
    }

    pub(super) fn count(&self) -> usize {
        1 + self.offsets.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + self.size + size_of_val(&*self.offsets)
    }

    /// The bytes that the events take once they are unpacked.
    pub(crate) fn unpacked_bytes(&self) -> usize {
        let event_bytes = size_of::<Self>() + self.size.saturating_sub(self.delta_len());
        event_bytes
            .saturating_mul(self.count())
            .saturating_add(self.delta_len())
    }

    /// The length of the text, if these are deltas.
    pub(super) fn delta_len(&self) -> usize {
        match &self.event {
            ThreadEvent::Notification(delta!(params)) => params.delta.len(),
            _ => 0,
        }
    }

    /// Adds a delta that differs from these only in its text. `unpack` restores it.
    #[inline]
    pub(crate) fn pack(&mut self, next: &Notification) -> bool {
        let offset = self.append(next, |last, next| {
            last.delta_kind == next.delta_kind
                && last.call_id == next.call_id
                && last.tool_name == next.tool_name
                && last.extra == next.extra
        });
        self.offsets.extend(offset);
        offset.is_some()
    }

    /// Appends the text of `next` to the last delta, unless `next` has other new information.
    pub(super) fn merge(&mut self, next: &Notification) -> bool {
        let repeats = |last: &Option<String>, next: &Option<String>| next.is_none() || next == last;
        let offset = self.append(next, |last, next| {
            repeats(&last.call_id, &next.call_id)
                && repeats(&last.tool_name, &next.tool_name)
                // A server that numbers its deltas in a field unknown here must not defeat merging.
                && next.extra.keys().all(|name| last.extra.contains_key(name))
        });
        offset.is_some()
    }

    /// Merges the last deltas until there are no more than `count` of them in `bytes`, or only one.
    pub(super) fn merge_down_to(&mut self, count: usize, bytes: usize) {
        let max_offset_count =
            bytes.saturating_sub(size_of::<Self>() + self.size) / size_of::<usize>();
        let offset_count = max_offset_count.min(count.saturating_sub(1));
        if self.offsets.len() > offset_count {
            self.offsets.truncate(offset_count);
            self.offsets.shrink_to_fit();
        }
    }

    /// Appends the text of a delta of the same kind and item if it `is_compatible`. Returns its offset.
    #[inline]
    fn append(
        &mut self,
        next: &Notification,
        is_compatible: impl FnOnce(&ItemDeltaNotification, &ItemDeltaNotification) -> bool,
    ) -> Option<usize> {
        let ThreadEvent::Notification(last) = &mut self.event else {
            return None;
        };
        let is_same_kind = mem::discriminant(last) == mem::discriminant(next);
        let (delta!(last), delta!(next)) = (last, next) else {
            return None;
        };
        let continues = is_same_kind
            && (&last.item_id, &last.turn_id, &last.thread_id)
                == (&next.item_id, &next.turn_id, &next.thread_id)
            && is_compatible(last, next);
        continues.then(|| {
            let offset = last.delta.len();
            last.delta.push_str(&next.delta);
            self.size += next.delta.len();
            offset
        })
    }

    pub(crate) fn unpack(mut self) -> Events {
        let mut text = None;
        if !self.offsets.is_empty() {
            text = text_of(&mut self.event).map(mem::take);
        }
        Events {
            event: Some(self.event),
            text,
            start: 0,
            offsets: self.offsets.into_iter(),
        }
    }
}

impl From<ThreadEvent> for Envelope {
    fn from(event: ThreadEvent) -> Self {
        // A state comes as part of a response, whose size is not known here.
        let size = match &event {
            ThreadEvent::CurrentState(state) => estimate_size(state),
            _ => 0,
        };
        Self::new(event, size)
    }
}

/// The events of an envelope, one by one.
#[derive(Default)]
pub(crate) struct Events {
    event: Option<ThreadEvent>,
    /// Taken out of `event` if it is that of several deltas.
    text: Option<String>,
    start: usize,
    offsets: vec::IntoIter<usize>,
}

impl Iterator for Events {
    type Item = ThreadEvent;

    #[inline]
    fn next(&mut self) -> Option<ThreadEvent> {
        let Some(text) = &self.text else {
            return self.event.take();
        };
        let (mut event, piece) = match self.offsets.next() {
            Some(offset) => {
                let start = mem::replace(&mut self.start, offset);
                (self.event.clone()?, text[start..offset].to_owned())
            }
            // Not copied, since a whole backlog may have been merged into the last delta.
            None => {
                let mut rest = self.text.take()?;
                rest.drain(..self.start);
                rest.shrink_to_fit();
                (self.event.take()?, rest)
            }
        };
        *text_of(&mut event)? = piece;
        Some(event)
    }
}

fn text_of(event: &mut ThreadEvent) -> Option<&mut String> {
    match event {
        ThreadEvent::Notification(notification) => delta_text(notification),
        _ => None,
    }
}
