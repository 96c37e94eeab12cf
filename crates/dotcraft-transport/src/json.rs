//! Decoding that repairs damaged text, and locates a value that fails to deserialize.

use std::{borrow::Cow, collections::BTreeMap, fmt, iter};

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::check_footprint;

/// Decodes JSON, with U+FFFD for invalid UTF-8 and unpaired surrogate escapes.
///
/// ```
/// # use dotcraft_transport::decode;
/// assert_eq!(decode::<Vec<u8>>(b"[1, 2]"), Ok(vec![1, 2]));
/// assert_eq!(decode::<Vec<u8>>(b"[1, true]").unwrap_err().path(), "[1]");
/// ```
///
/// # Errors
///
/// If the text fails to deserialize to `T`, and then the error has the path. Also if it
/// has [too many values](check_footprint).
pub fn decode<T: DeserializeOwned>(json: &[u8]) -> Result<T, DecodeError> {
    check_footprint(json)?;
    parse(&utf8(json), |json| json)
}

/// `root` finds the value in the text at which the path of an error begins.
pub(crate) fn parse<T: DeserializeOwned>(
    json: &str,
    root: fn(&str) -> &str,
) -> Result<T, DecodeError> {
    let locate = |error, json: &str| DecodeError::locate(&error, json, root(json));
    serde_json::from_str(json).or_else(|error| match repair(json) {
        Cow::Borrowed(_) => Err(locate(error, json)),
        Cow::Owned(json) => serde_json::from_str(&json).map_err(|error| locate(error, &json)),
    })
}

pub(crate) fn utf8(bytes: &[u8]) -> Cow<'_, str> {
    match simdutf8::basic::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => String::from_utf8_lossy(bytes),
    }
}

/// Replaces each unpaired surrogate escape, which a server that cuts UTF-16 text can send.
pub(crate) fn repair(json: &str) -> Cow<'_, str> {
    const ESCAPE: usize = r"\uD800".len();
    let code_unit = |at: usize| {
        let digits = json.get(at..at + ESCAPE)?.strip_prefix(r"\u")?;
        u16::from_str_radix(digits, 16).ok()
    };

    let mut repaired = Cow::Borrowed(json);
    let mut next_escape = 0;
    for at in memchr::memchr_iter(b'\\', json.as_bytes()) {
        if at < next_escape {
            continue;
        }
        next_escape = at + 2;
        match code_unit(at) {
            Some(0xD800..=0xDBFF) if matches!(code_unit(at + ESCAPE), Some(0xDC00..=0xDFFF)) => {
                next_escape = at + 2 * ESCAPE;
            }
            Some(0xD800..=0xDFFF) => repaired.to_mut().replace_range(at..at + ESCAPE, r"\uFFFD"),
            _ => {}
        }
    }
    repaired
}

/// JSON that is malformed or fails to deserialize to its type.
///
/// It says where and why, but never quotes a value, since a value may be a secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DecodeError {
    path: String,
    cause: String,
    is_too_large: bool,
}

impl DecodeError {
    const ROOT: &str = ".";

    pub(crate) fn at_root(cause: impl Into<String>) -> Self {
        Self {
            path: Self::ROOT.into(),
            cause: cause.into(),
            is_too_large: false,
        }
    }

    pub(crate) fn too_large(cause: impl fmt::Display) -> Self {
        Self {
            is_too_large: true,
            ..Self::at_root(cause.to_string())
        }
    }

    /// Explains the failure to decode `json`, with a path from `root`, which is a part of it.
    ///
    /// The path comes from the error's position. Tracking it while decoding would compile a second
    /// decoder for each type, which adds megabytes to a program.
    pub(crate) fn locate(error: &serde_json::Error, json: &str, root: &str) -> Self {
        let lines = json
            .split_inclusive('\n')
            .take(error.line().saturating_sub(1));
        let position = lines.map(str::len).sum::<usize>() + error.column();
        let holds_position = |value: &RawValue| {
            let start = value.get().as_ptr().addr() - json.as_ptr().addr();
            (start..=start + value.get().len()).contains(&position)
        };
        let inner = |value| {
            if let Ok(members) = serde_json::from_str::<BTreeMap<String, &RawValue>>(value) {
                let (name, value) = members.into_iter().find(|(_, it)| holds_position(it))?;
                return Some((format!(".{name}"), value.get()));
            }
            let elements = serde_json::from_str::<Vec<&RawValue>>(value).ok()?;
            let index = elements.iter().position(|it| holds_position(it))?;
            Some((format!("[{index}]"), elements[index].get()))
        };

        // Only a type mismatch is worth the search, and its depth is that of its type.
        let first = inner(root).filter(|_| error.is_data());
        let steps = iter::successors(first, |(_, value)| inner(value));
        let path: String = steps.map(|(step, _)| step).collect();
        match path.trim_prefix('.') {
            "" => Self::at_root(describe(error)),
            path => Self {
                path: path.into(),
                ..Self::at_root(describe(error))
            },
        }
    }

    /// Where decoding failed, such as `turn.items[2].id`, or `.` for the value as a whole.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Whether the message was not decoded because it is over the limit on its length or on its
    /// [number of values](check_footprint). A request for less data may succeed.
    pub fn is_too_large(&self) -> bool {
        self.is_too_large
    }
}

impl From<serde_json::Error> for DecodeError {
    fn from(error: serde_json::Error) -> Self {
        Self::at_root(describe(&error))
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.path != Self::ROOT {
            write!(f, "at `{}`: ", self.path.escape_debug())?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for DecodeError {}

/// Serde's message, without the value that it quotes.
fn describe(error: &serde_json::Error) -> String {
    let message = error.to_string();
    if !error.is_data() {
        return message;
    }
    let position = format!(" at line {} column {}", error.line(), error.column());
    let message = message.trim_suffix(&position);
    if ["missing field", "duplicate field", "unknown field"]
        .iter()
        .any(|about_a_name| message.starts_with(about_a_name))
    {
        return message.to_owned();
    }
    let (found, expected) = message.split_at(message.rfind(", expected ").unwrap_or(message.len()));
    let kind = &found[..found.find(['"', '`', '\'']).unwrap_or(found.len())];
    format!("{}{expected}", kind.trim_end_matches([' ', ':']))
}

/// Borrowed unless it has escapes, which a bare `Cow` never is.
#[derive(serde::Deserialize)]
#[serde(transparent)]
pub(crate) struct Text<'a>(#[serde(borrow)] pub(crate) Cow<'a, str>);
