//! Estimates the memory that JSON takes once decoded, without decoding it.
//!
//! Length is no guide: `{"a":1}` is 7 bytes as text and 700 as a [`Value`](serde_json::Value).

use memchr::memchr_iter;

use crate::DecodeError;

/// The most memory that a message's objects, arrays and values may take once decoded: 256 MiB.
///
/// Its text comes on top of that, and is bounded by the transport's limit on length.
pub const MAX_STRUCTURE: usize = 256 << 20;

/// One node of a B-tree, which a map allocates for its first member.
const MAP: usize = 640;
const MEMBERS_IN_NODE: usize = 11;
/// A share of a further node, which is about half full, and the name.
const LATER_MEMBER: usize = 128;
const STRUCT: usize = 256;
/// A value, with the spare capacity of a vector that has just doubled.
const ELEMENT: usize = 64;
/// What an allocator adds to a string.
const STRING: usize = 16;

/// The members that lead from the top of a message to its turns and items. Those are the only
/// objects that come by the hundred thousand, and they decode to structs, not to maps.
const TYPED: [&[u8]; 10] = [
    b"params", b"result", b"data", b"thread", b"runtime", b"turns", b"turn", b"items", b"item",
    b"payload",
];

/// The parser stops here, so nothing deeper is ever built.
const MAX_DEPTH: usize = 128;

/// About how many bytes of memory `json` takes once decoded, text included.
///
/// ```
/// use dotcraft_transport::footprint;
///
/// assert!(footprint(br#""a text of 27 characters...""#) < 100);
/// assert!(footprint(br#"[{"a":1},{"a":1},{"a":1}]"#) > 2000);
/// ```
pub fn footprint(json: &[u8]) -> usize {
    json.len().saturating_add(structure(json))
}

/// Checks that `json` may be decoded. [`decode`](crate::decode) and a [`Peer`](crate::Peer) do so
/// themselves.
///
/// ```
/// let rows = format!("[{}0]", r#"{"a":1},"#.repeat(400_000));
/// assert!(dotcraft_transport::check_footprint(rows.as_bytes()).is_err());
/// ```
///
/// # Errors
///
/// If its structure would take more than [`MAX_STRUCTURE`].
#[inline]
pub fn check_footprint(json: &[u8]) -> Result<(), DecodeError> {
    // No byte costs more than a map, so a short message needs no look.
    match json.len() <= MAX_STRUCTURE / MAP {
        true => Ok(()),
        false => check_long(json),
    }
}

fn check_long(json: &[u8]) -> Result<(), DecodeError> {
    // Counting is many times quicker than a scan, and clears all but the densest messages.
    let count = |byte| memchr_iter(byte, json).count() as u64;
    let at_most = (count(b'{') + count(b'[')) * (MAP + 2 * STRING) as u64
        + (count(b',') + 1) * (LATER_MEMBER + 2 * STRING) as u64;
    if at_most <= MAX_STRUCTURE as u64 || structure(json) <= MAX_STRUCTURE {
        return Ok(());
    }
    Err(DecodeError::too_large(format_args!(
        "too many JSON values: decoded, they would pass the limit of {} MiB",
        MAX_STRUCTURE >> 20
    )))
}

/// An object or array that has begun and not ended.
#[derive(Clone, Copy, Default)]
struct Open {
    is_object: bool,
    is_typed: bool,
    /// Stops counting at 255.
    commas: u8,
}

fn structure(json: &[u8]) -> usize {
    let (mut stack, mut depth) = ([Open::default(); MAX_DEPTH + 1], 0);
    let (mut total, mut at) = (0_usize, 0);
    let mut last_string: &[u8] = b"";
    while let Some(&byte) = json.get(at) {
        at += 1;
        let open = &mut stack[depth.min(MAX_DEPTH)];
        let cost = match byte {
            b'"' => {
                let end = end_of_string(json, at);
                (last_string, at) = (&json[at..end], end + 1);
                let is_field_name = open.is_typed && json.get(at) == Some(&b':');
                if is_field_name { 0 } else { STRING }
            }
            b'{' | b'[' => {
                let is_object = byte == b'{';
                let is_typed = match depth {
                    0 => is_object,
                    _ => open.is_typed && (!open.is_object || TYPED.contains(&last_string)),
                };
                depth += 1;
                stack[depth.min(MAX_DEPTH)] = Open {
                    is_object,
                    is_typed,
                    commas: 0,
                };
                match (is_object, is_typed) {
                    (true, true) => STRUCT,
                    (true, false) => MAP,
                    (false, _) => 2 * ELEMENT,
                }
            }
            b'}' | b']' => {
                depth = depth.saturating_sub(1);
                continue;
            }
            b',' if open.is_object => {
                open.commas = open.commas.saturating_add(1);
                let has_room = usize::from(open.commas) < MEMBERS_IN_NODE;
                if has_room { 0 } else { LATER_MEMBER }
            }
            b',' => ELEMENT,
            _ => continue,
        };
        total = total.saturating_add(cost);
    }
    total
}

/// The position of the quote that ends the string, or else the end of `json`.
fn end_of_string(json: &[u8], start: usize) -> usize {
    let is_unescaped = |&quote: &usize| {
        let backslashes = json[..quote].iter().rev().take_while(|&&it| it == b'\\');
        backslashes.count() % 2 == 0
    };
    let mut quotes = memchr_iter(b'"', &json[start..]).map(|offset| start + offset);
    quotes.find(is_unescaped).unwrap_or(json.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_has_no_structure_whatever_it_holds() {
        for text in [r#""{[,""#, r#""\"{[,\\\"{""#, r#""{[,\\""#, r#""{[,\"#] {
            assert_eq!(structure(text.as_bytes()), STRING, "{text}");
        }
        assert_eq!(structure(br#"["\\",{}]"#), 3 * ELEMENT + STRING + MAP);
    }

    #[test]
    fn only_objects_on_the_way_to_an_item_count_as_structs() {
        let typed = br#"{"params":{"item":{"payload":{}}}}"#;
        let free = br#"{"params":{"other":{"payload":{}}}}"#;
        assert_eq!(structure(typed), 4 * STRUCT);
        assert_eq!(structure(free), 2 * STRUCT + 2 * MAP + STRING);
    }

    #[test]
    fn three_hundred_thousand_ordinary_items_fit() {
        let item = r#"{"id":"item_1","turnId":"turn_1","type":"agentMessage","status":"completed",
            "createdAt":"t","completedAt":"t","payloadKind":"agentMessage","payload":{"text":"x"}}"#;
        let items = [item; 1000].join(",");
        let turn = format!(r#"{{"params":{{"turn":{{"items":[{items}]}}}}}}"#);
        assert!(300 * structure(turn.as_bytes()) < MAX_STRUCTURE);
    }

    #[test]
    fn damaged_json_is_weighed_too() {
        assert_eq!(structure(b"]]}}"), 0);
        assert_eq!(structure(&[b'['; 500]), 1000 * ELEMENT);
    }
}
