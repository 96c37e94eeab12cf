//! The state that one connection keeps between the frames of deltas.

use std::mem;

use dotcraft_transport::footprint;
use dotcraft_wire::{ItemId, Notification, ThreadId, TurnId};
use indexmap::IndexMap;
use memchr::{memchr, memmem::Finder};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    envelope::{as_delta, delta_text},
    event::ending_of,
    frame_template::{FrameTemplate, MAX_FRAME_LEN, find_delta_literal},
};

const REPLACEMENT: char = char::REPLACEMENT_CHARACTER;
/// The length of an escape such as `\uD83D`.
const ESCAPE_LEN: usize = 6;
/// Bounds the memory of threads that stop in mid-item without another notification.
const MAX_STREAMS: usize = 1 << 16;

/// Decodes repeated frames from a template, and joins surrogate pairs that span two deltas.
pub(crate) struct DeltaDecoder {
    /// The threads whose last notification was a delta.
    streams: IndexMap<ThreadId, DeltaStream, FxBuildHasher>,
    /// The index of the stream that matched last, and most likely matches next.
    last_index: usize,
    thread_id_finder: Finder<'static>,
    /// The high surrogate that ended the last delta of an item. Until the item's next delta, it is
    /// withheld from the text.
    high_surrogates: FxHashMap<(ThreadId, Option<TurnId>, Option<ItemId>), u16>,
}

struct DeltaStream {
    /// The item of the last delta that was fully decoded.
    item_id: Option<ItemId>,
    template: Option<Box<FrameTemplate>>,
}

impl Default for DeltaDecoder {
    fn default() -> Self {
        Self {
            streams: IndexMap::default(),
            last_index: 0,
            thread_id_finder: Finder::new(r#""threadId":""#),
            high_surrogates: FxHashMap::default(),
        }
    }
}

impl DeltaDecoder {
    /// Returns what `frame` decodes to, if it differs from an earlier delta's frame only in the text.
    #[inline]
    pub(crate) fn recognize(&mut self, frame: &str) -> Option<&Notification> {
        // While a surrogate is withheld, every delta must go through `on_decoded`.
        if self.streams.is_empty()
            || !self.high_surrogates.is_empty()
            || frame.len() > MAX_FRAME_LEN
        {
            return None;
        }
        let literal = self.match_last_stream(frame).or_else(|| {
            self.last_index = self.streams.get_index_of(self.find_thread_id(frame)?)?;
            self.match_last_stream(frame)
        })?;
        self.streams[self.last_index]
            .template
            .as_mut()?
            .decode(literal)
    }

    #[inline]
    fn match_last_stream<'a>(&self, frame: &'a str) -> Option<&'a str> {
        let (_, stream) = self.streams.get_index(self.last_index)?;
        stream.template.as_ref()?.match_frame(frame)
    }

    /// Does not parse `frame`, so the result only selects a template to compare it with.
    fn find_thread_id<'a>(&self, frame: &'a str) -> Option<&'a str> {
        let finder = &self.thread_id_finder;
        let rest = frame.get(finder.find(frame.as_bytes())? + finder.needle().len()..)?;
        rest.get(..memchr(b'"', rest.as_bytes())?)
    }

    /// Takes a `notification` that was fully decoded from `frame`, and repairs the text of a delta.
    /// Returns about how many bytes the notification holds.
    #[inline]
    pub(crate) fn on_decoded(&mut self, notification: &mut Notification, frame: &str) -> usize {
        let Some(delta) = as_delta(notification) else {
            if let Some(thread_id) = notification.thread_id() {
                self.streams.swap_remove(thread_id);
            }
            self.discard_surrogates(notification);
            return footprint(frame.as_bytes());
        };
        let is_plain = delta.extra.is_empty();
        if delta.delta.ends_with(REPLACEMENT) || !self.high_surrogates.is_empty() {
            self.join_surrogates(notification, frame);
        } else if let Some(stream) = self.streams.get_mut(&delta.thread_id) {
            // While the deltas of several items alternate, a template would never match.
            let is_same_item =
                mem::replace(&mut stream.item_id, delta.item_id.clone()) == delta.item_id;
            if is_plain && is_same_item {
                stream.template = FrameTemplate::from_frame(frame, notification).map(Box::new);
            }
        } else {
            if self.streams.len() == MAX_STREAMS {
                self.streams.clear();
            }
            let stream = DeltaStream {
                item_id: delta.item_id.clone(),
                template: None,
            };
            self.streams.insert(delta.thread_id.clone(), stream);
        }
        // Unknown members can hold any JSON.
        match is_plain {
            true => frame.len(),
            false => footprint(frame.as_bytes()),
        }
    }

    /// The transport has decoded each unpaired surrogate as U+FFFD, so this reads them from `frame`.
    #[cold]
    fn join_surrogates(&mut self, notification: &mut Notification, frame: &str) -> Option<()> {
        let delta = as_delta(notification).filter(|it| !it.delta.is_empty())?;
        let key = (
            delta.thread_id.clone(),
            delta.turn_id.clone(),
            delta.item_id.clone(),
        );
        let text = delta_text(notification)?;
        let escaped_text = find_delta_literal(frame)?.strip_circumfix('"', '"')?;
        let parse_escape = |offset: usize| {
            let digits = escaped_text.get(offset..offset + ESCAPE_LEN)?;
            u16::from_str_radix(digits.strip_prefix(r"\u")?, 16).ok()
        };

        let last_unit = escaped_text.len().checked_sub(ESCAPE_LEN);
        let trailing_high = last_unit
            .and_then(parse_escape)
            .filter(|unit| (0xD800..0xDC00).contains(unit) && text.ends_with(REPLACEMENT));
        let previous_high = match trailing_high {
            Some(high) => {
                text.pop();
                self.high_surrogates.insert(key, high)
            }
            None => self.high_surrogates.remove(&key),
        };
        let units = [previous_high?].into_iter().chain(parse_escape(0));
        match char::decode_utf16(units).next()? {
            Ok(joined) => *text = format!("{joined}{}", text.trim_prefix(REPLACEMENT)),
            Err(_) => text.insert(0, REPLACEMENT),
        }
        Some(())
    }

    /// Forgets the surrogates of an item or a turn that `notification` ends.
    fn discard_surrogates(&mut self, notification: &Notification) {
        let completed_item = match notification {
            Notification::ItemCompleted(completed) => Some(&completed.item.id),
            other if ending_of(other).is_some() => None,
            _ => return,
        };
        self.high_surrogates.retain(|(thread_id, _, item_id), _| {
            Some(thread_id) != notification.thread_id()
                || completed_item.is_some_and(|id| Some(id) != item_id.as_ref())
        });
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// Returns the notification, and whether a template has decoded it.
    fn decode(decoder: &mut DeltaDecoder, method: &str, params: Value) -> (Notification, bool) {
        let frame = json!({ "method": method, "params": params }).to_string();
        if let Some(delta) = decoder.recognize(&frame) {
            return (delta.clone(), true);
        }
        let mut notification = Notification::decode(method, &params).unwrap();
        decoder.on_decoded(&mut notification, &frame);
        (notification, false)
    }

    #[test]
    fn interleaved_threads_each_keep_a_template_until_another_notification() {
        let mut decoder = DeltaDecoder::default();
        for round in 0..4 {
            for thread_id in ["a", "b"] {
                let text = format!("{thread_id}{round}");
                let params = json!({ "threadId": thread_id, "itemId": "i", "delta": text });

                let (notification, is_recognized) =
                    decode(&mut decoder, "item/agentMessage/delta", params);

                let delta = as_delta(&notification).unwrap();
                assert_eq!(
                    (delta.thread_id.as_str(), delta.text()),
                    (thread_id, &*text)
                );
                assert_eq!(is_recognized, round >= 2);
            }
        }

        decode(&mut decoder, "thread/renamed", json!({ "threadId": "a" }));

        assert!(decoder.streams.keys().map(ThreadId::as_str).eq(["b"]));
    }
}
