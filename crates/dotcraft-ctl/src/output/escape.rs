//! Escapes the characters that a terminal would interpret.
//!
//! Every control sequence begins with one such character, so escaping them one by one disables a
//! sequence wherever it is split.

use std::{borrow::Cow, mem};

/// C0 and C1 controls other than newline and tab, and those that reorder text.
fn is_terminal_control(char: char) -> bool {
    (char.is_control() && !matches!(char, '\n' | '\t'))
        || matches!(char, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Escapes text that arrives in chunks. CRLF becomes a newline.
#[derive(Default)]
pub(super) struct Escaper {
    after_carriage_return: bool,
}

impl Escaper {
    pub(super) fn push(&mut self, text: &str) -> String {
        let mut escaped = String::with_capacity(text.len());
        for char in text.chars() {
            if mem::replace(&mut self.after_carriage_return, char == '\r') && char != '\n' {
                escaped.push_str("\\r");
            }
            match char {
                '\r' => {}
                _ if is_terminal_control(char) => escaped.extend(char.escape_default()),
                _ => escaped.push(char),
            }
        }
        escaped
    }
}

/// Escapes newlines and tabs too, for text that must not appear to start a new line or column.
pub(crate) fn escape_line(text: &str) -> Cow<'_, str> {
    replace_chars(
        text,
        |char| char.is_control() || is_terminal_control(char),
        |char| char.escape_default().collect(),
    )
}

/// Escapes what JSON allows in a string but a terminal interprets. The value stays the same.
pub(super) fn escape_json(json: &str) -> Cow<'_, str> {
    replace_chars(json, is_terminal_control, |char| {
        format!("\\u{:04x}", u32::from(char))
    })
}

fn replace_chars(
    text: &str,
    matches: impl Fn(char) -> bool,
    escape: fn(char) -> String,
) -> Cow<'_, str> {
    if !text.contains(&matches) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len());
    for char in text.chars() {
        match matches(char) {
            true => escaped.push_str(&escape(char)),
            false => escaped.push(char),
        }
    }
    escaped.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    const CONTROL_SEQUENCES: &str = "a\x1b]0;t\x07\u{9b}2J\u{202e}\x7f\rb\r\n\t界\n";

    #[test]
    fn text_is_escaped_identically_wherever_it_is_split() {
        for (split, _) in CONTROL_SEQUENCES.char_indices() {
            let mut escaper = Escaper::default();
            let escaped = escaper.push(&CONTROL_SEQUENCES[..split])
                + &escaper.push(&CONTROL_SEQUENCES[split..]);
            assert_eq!(
                escaped,
                "a\\u{1b}]0;t\\u{7}\\u{9b}2J\\u{202e}\\u{7f}\\rb\n\t界\n"
            );
        }
    }

    #[test]
    fn escaped_json_has_the_same_value() {
        let plain = serde_json::to_string(CONTROL_SEQUENCES).unwrap();
        let escaped = escape_json(&plain);
        assert!(!escaped.contains(is_terminal_control));
        assert_eq!(
            serde_json::from_str::<String>(&escaped).unwrap(),
            CONTROL_SEQUENCES
        );
    }
}
