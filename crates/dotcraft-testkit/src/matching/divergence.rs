//! A difference between a recording and a live run.

use std::fmt;

use serde_json::Value;

use super::Mismatch;

const MAX_VALUE_LENGTH: usize = 400;

/// A difference between a recording and a live run.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct Divergence {
    /// The recording's line, from 1. For an unexpected message, the line that had been reached.
    pub line: usize,
    /// The number of the recorded connection.
    pub connection: u64,
    /// The message's method, the path of the member if one differs, and `missing` or `unexpected`
    /// if one side lacks it.
    pub location: String,
    /// The recorded message or member.
    pub expected: Option<Value>,
    /// The live message or member.
    pub actual: Option<Value>,
}

impl Divergence {
    /// Locates a mismatch in the message that `description` names.
    #[doc(hidden)]
    pub fn new(line: usize, connection: u64, description: &str, mismatch: Mismatch) -> Self {
        let suffix = match (&mismatch.expected, &mismatch.actual) {
            (_, None) => "missing",
            (None, _) => "unexpected",
            _ => "",
        };
        let parts = [description, &mismatch.path, suffix];
        Self {
            line,
            connection,
            location: Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty())).join(" "),
            expected: mismatch.expected,
            actual: mismatch.actual,
        }
    }
}

fn format_value(value: Option<&Value>) -> String {
    let mut text = value.map_or("nothing".to_owned(), Value::to_string);
    if text.len() > MAX_VALUE_LENGTH {
        text.truncate(text.floor_char_boundary(MAX_VALUE_LENGTH));
        text.push('…');
    }
    text
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, connection) = (self.line, self.connection);
        let location = self.location.escape_debug();
        writeln!(f, "line {line}, connection {connection}: {location}")?;
        writeln!(f, "  expected: {}", format_value(self.expected.as_ref()))?;
        write!(f, "  actual:   {}", format_value(self.actual.as_ref()))
    }
}

impl fmt::Debug for Divergence {
    /// The same as `Display`, since `unwrap` and a test that returns an error print this.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Divergence {}
