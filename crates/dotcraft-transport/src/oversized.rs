//! Recognizes a response from its first bytes, so that one over the size limit can be skipped.

use std::fmt;

use serde::{
    Deserializer,
    de::{IgnoredAny, MapAccess, Visitor},
};

/// The number of bytes at the start of a message in which its id is searched for.
pub(crate) const HEAD_LEN: usize = 128;

/// Returns the id of the response that starts with `head`. Returns `None` for any other message,
/// and for a response whose `id` does not precede its `result` or `error`.
pub(crate) fn parse_response_id(head: &[u8]) -> Option<i64> {
    let mut response_id = None;
    let head = &head[..head.len().min(HEAD_LEN)];
    // The message is truncated, so parsing always fails. The visitor stores the id before that.
    let _ = serde_json::Deserializer::from_slice(head).deserialize_map(IdVisitor(&mut response_id));
    response_id
}

struct IdVisitor<'a>(&'a mut Option<i64>);

impl<'de> Visitor<'de> for IdVisitor<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON-RPC response")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let mut id = None;
        loop {
            match members.next_key()? {
                Some("id") => id = members.next_value()?,
                Some("result" | "error") => break *self.0 = id,
                Some("method" | "params") | None => break,
                Some(_) => _ = members.next_value::<IgnoredAny>()?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_response_has_a_response_id() {
        for (head, expected) in [
            (r#"{"jsonrpc":"2.0","id":7,"result":{"data":["x"#, Some(7)),
            (r#" { "id" : 7 , "error" : {"mess"#, Some(7)),
            (r#"{"id":7,"method":"item/tool/call","result":"#, None),
            (r#"{"id":7,"params":{"result":"#, None),
            (r#"{"result":{"id":7,"#, None),
            (r#"{"id":"7","result":"#, None),
            ("banner", None),
        ] {
            assert_eq!(parse_response_id(head.as_bytes()), expected, "{head}");
        }
    }
}
