//! Shortens text for one line of a summary.

use std::fmt::{self, Write};

const MAX_CHAR_COUNT: usize = 160;

/// Displays the start of a text, with a space in place of each control character.
pub(super) struct Excerpt<'a>(pub(super) &'a str);

impl fmt::Display for Excerpt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut chars = self.0.trim().chars();
        for char in chars.by_ref().take(MAX_CHAR_COUNT) {
            f.write_char(if char.is_control() { ' ' } else { char })?;
        }
        chars.next().map_or(Ok(()), |_| f.write_char('…'))
    }
}
