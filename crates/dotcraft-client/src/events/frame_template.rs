//! Decodes a delta from its text alone, since the rest of its frame repeats the previous frame.

use std::fmt;

use dotcraft_wire::Notification;
use serde::{Deserialize, Deserializer, de::Visitor};
use serde_json::value::RawValue;

use super::envelope::delta_text;

/// A longer frame is mostly text, of which a template would keep a copy.
pub(super) const MAX_FRAME_LEN: usize = 4096;

/// The bytes of a delta's frame around its text, and the notification that the frame decoded to.
pub(super) struct FrameTemplate {
    prefix: Box<str>,
    suffix: Box<str>,
    delta: Notification,
}

impl FrameTemplate {
    /// `delta` is what `frame` decoded to.
    pub(super) fn from_frame(frame: &str, delta: &Notification) -> Option<Self> {
        if frame.len() > MAX_FRAME_LEN {
            return None;
        }
        let literal = frame.substr_range(find_delta_literal(frame)?)?;
        Some(Self {
            prefix: frame[..literal.start].into(),
            suffix: frame[literal.end..].into(),
            delta: delta.clone(),
        })
    }

    /// Returns the JSON of the text, if `frame` differs from the template only there.
    #[inline]
    pub(super) fn match_frame<'a>(&self, frame: &'a str) -> Option<&'a str> {
        frame.strip_circumfix(&*self.prefix, &*self.suffix)
    }

    /// Returns the delta whose text is `literal`, if that is one JSON string.
    #[inline]
    pub(super) fn decode(&mut self, literal: &str) -> Option<&Notification> {
        let mut parser = serde_json::Deserializer::from_str(literal);
        parser
            .deserialize_str(Overwrite(delta_text(&mut self.delta)?))
            .ok()?;
        parser.end().ok()?;
        Some(&self.delta)
    }
}

/// Deserializes a string into an existing allocation.
struct Overwrite<'a>(&'a mut String);

impl Visitor<'_> for Overwrite<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        text.clone_into(self.0);
        Ok(())
    }
}

/// Returns the slice of `frame` that is the JSON value of `params.delta`, with its quotes.
pub(super) fn find_delta_literal(frame: &str) -> Option<&str> {
    #[derive(Deserialize)]
    struct Message<'a> {
        #[serde(borrow)]
        params: Params<'a>,
    }

    #[derive(Deserialize)]
    struct Params<'a> {
        #[serde(borrow)]
        delta: &'a RawValue,
    }

    let message: Message<'_> = serde_json::from_str(frame).ok()?;
    Some(message.params.delta.get())
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    fn decode_fully(frame: &str) -> Option<Notification> {
        let message: Value = serde_json::from_str(frame).ok()?;
        Notification::decode(message["method"].as_str()?, &message["params"]).ok()
    }

    fn decode<'a>(template: &'a mut FrameTemplate, frame: &str) -> Option<&'a Notification> {
        template.decode(template.match_frame(frame)?)
    }

    fn new_template(frame: &str) -> FrameTemplate {
        FrameTemplate::from_frame(frame, &decode_fully(frame).unwrap()).unwrap()
    }

    #[test]
    fn a_template_decodes_a_frame_as_the_full_decoder_does() {
        let new_frame = |literal: &str| {
            let params = format!(r#"{{"threadId":"t","delta":{literal},"itemId":"i"}}"#);
            format!(r#"{{"jsonrpc":"2.0","method":"item/agentMessage/delta","params":{params}}}"#)
        };
        let mut template = new_template(&new_frame(r#""first""#));
        let literals = [
            r#""""#,
            r#" "spaced" "#,
            r#""\u4F60\n\"delta\": \uD83D\uDE00 é""#,
            r#""\uD83D""#,
            r#""a","turnId":"u""#,
            "null",
        ];
        let (mut random, mut decoded_count) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..5000 {
            let mut frame = new_frame(random.choice(literals).unwrap()).into_bytes();
            for _ in 0..random.usize(..3) {
                let index = random.usize(..frame.len());
                frame[index] = *random.choice(b"\"\\,:}u \xff").unwrap();
            }
            let frame = String::from_utf8_lossy(&frame);
            if let Some(delta) = decode(&mut template, &frame) {
                assert_eq!(Some(delta), decode_fully(&frame).as_ref());
                decoded_count += 1;
            }
        }
        assert!(decoded_count > 500, "{decoded_count} frames were decoded");
    }

    #[test]
    fn a_delta_member_outside_params_is_not_the_text() {
        for member_name in [r#""delta""#, r#""delta" "#, r#""d\u0065lta""#] {
            let new_frame = |outer_text: &str, text: &str| {
                let params = format!(r#"{{"threadId":"t",{member_name}:"{text}"}}"#);
                let method = r#""method":"item/reasoning/delta""#;
                format!(r#"{{"delta":"{outer_text}",{method},"params":{params}}}"#)
            };
            let mut template = new_template(&new_frame("a", "a"));

            assert_eq!(decode(&mut template, &new_frame("b", "a")), None);
            let frame = new_frame("a", "b");
            assert_eq!(decode(&mut template, &frame), decode_fully(&frame).as_ref());
        }
    }
}
