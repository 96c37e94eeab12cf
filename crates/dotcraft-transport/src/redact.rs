//! Finds secrets in free text, such as a log, a command line or the contents of a file.

use std::{borrow::Cow, ops::Range};

/// The replacement for a secret.
pub(crate) const REDACTED: &str = "[redacted]";

/// A name that ends in one of these, after [normalization](normalize_name), holds a secret.
const SECRET_SUFFIXES: [&str; 10] = [
    "token",
    "secret",
    "password",
    "passphrase",
    "apikey",
    "accesskey",
    "privatekey",
    "secretkey",
    "authorization",
    "cookie",
];

/// Returns true if a member or variable with this name holds a secret.
#[doc(hidden)]
pub fn is_secret_name(name: &str) -> bool {
    SECRET_SUFFIXES.iter().any(|it| has_suffix(name, it))
}

fn has_suffix(name: &str, suffix: &str) -> bool {
    let mut name = normalize_name(name).rev();
    suffix.bytes().rev().all(|byte| name.next() == Some(byte))
}

/// Maps `apiKey`, `API_KEY` and `api-key` to the same bytes.
pub(crate) fn normalize_name(name: &str) -> impl DoubleEndedIterator<Item = u8> {
    name.bytes()
        .filter(|byte| !matches!(byte, b'_' | b'-'))
        .map(|byte| byte.to_ascii_lowercase())
}

/// Replaces the tokens, passwords and keys in free text with `[redacted]`.
///
/// A secret is the value of a name that ends in `token`, `secret`, `password`, `passphrase`,
/// `apiKey`, `accessKey`, `privateKey`, `secretKey`, `authorization` or `cookie`, ignoring case, `_`
/// and `-`. These forms are recognized:
///
/// | Form | Example |
/// |---|---|
/// | A quoted name or value, also with escaped quotes | `"ApiKey": "…"`, `token = '…'` |
/// | A variable or query parameter | `API_KEY=…` |
/// | A command-line option | `--token …` |
/// | A line of YAML, or an HTTP header | `password: …`, `Authorization: Basic …` |
/// | A word of 20 characters, or of 6 with a digit, after `Bearer` or such a name and a colon | `Bearer …` |
///
/// ```
/// let line = dotcraft_transport::redact_tokens("on ws://localhost:9100/ws?token=s3cret&v=1");
/// assert_eq!(line, "on ws://localhost:9100/ws?token=[redacted]&v=1");
/// ```
pub fn redact_tokens(text: &str) -> Cow<'_, str> {
    redact_text(text, |_| false)
}

/// Like [`redact_tokens`], and also redacts the JSON members for which `is_secret_member` is true.
pub(crate) fn redact_text(
    text: &str,
    mut is_secret_member: impl FnMut(&str) -> bool,
) -> Cow<'_, str> {
    let mut redacted = String::new();
    let (mut copied, mut index) = (0, 0);
    while index < text.len() {
        let length = count_prefix(&text.as_bytes()[index..], is_name_byte);
        if length == 0 {
            // Skips an escaped quote as a whole, so that `u0022` is not part of a name.
            index += Quote::scan(text, index).0.max(1);
            continue;
        }
        let name = index..index + length;
        index = name.end;
        if let Some(secret) = find_secret(text, name, &mut is_secret_member) {
            redacted.extend([&text[copied..secret.range.start], secret.quote]);
            redacted.extend([REDACTED, secret.quote]);
            (copied, index) = (secret.range.end, secret.range.end);
        }
    }
    match copied {
        0 => Cow::Borrowed(text),
        _ => Cow::Owned(redacted + &text[copied..]),
    }
}

struct Secret<'a> {
    range: Range<usize>,
    /// Written around the replacement of a JSON value that is not a string.
    quote: &'a str,
}

/// Returns the secret that follows the word at `name_range`, if there is one.
fn find_secret(
    text: &str,
    name_range: Range<usize>,
    is_secret_member: impl FnOnce(&str) -> bool,
) -> Option<Secret<'_>> {
    let name = &text[name_range.clone()];
    let name_quote = Quote::parse(text, name_range.end);
    let name_end = name_quote.map_or(name_range.end, |quote| quote.end);
    let separator_index = skip_spaces(text, name_end);
    let separator = *text.as_bytes().get(separator_index)?;

    let mut quote = "";
    let range = if matches!(separator, b':' | b'=') {
        if !(is_secret_name(name) || name_quote.is_some() && is_secret_member(name)) {
            return None;
        }
        let start = skip_spaces(text, separator_index + 1);
        if let Some(opening) = Quote::parse(text, start) {
            opening.find_content(text)
        } else if separator == b'=' {
            // With spaces, or as `==`, it is an expression in source code.
            let is_variable = start == name_end + 1 && !text[start..].starts_with('=');
            is_variable.then(|| find_word(text, start))?
        } else if name_quote.is_some() {
            quote = &text[name_range.end..name_end];
            find_json_value(text, start)?
        } else {
            find_header_value(text, name_range, start)?
        }
    } else if name_quote.is_some() || separator_index == name_end {
        return None;
    } else if name.starts_with("--") && separator != b'-' && is_secret_name(name) {
        match Quote::parse(text, separator_index) {
            Some(opening) => opening.find_content(text),
            None => find_word(text, separator_index),
        }
    } else if name.eq_ignore_ascii_case("bearer") {
        find_credential(text, separator_index)?
    } else {
        return None;
    };
    (!range.is_empty()).then_some(Secret { range, quote })
}

/// Returns the number, object or array at `start`, or `None` for `null` and booleans.
fn find_json_value(text: &str, start: usize) -> Option<Range<usize>> {
    let (bytes, mut index, mut depth) = (text.as_bytes(), start, 0_usize);
    while let Some(byte) = bytes.get(index) {
        match (byte, Quote::scan(text, index)) {
            (b'{' | b'[', _) => depth += 1,
            (b'}' | b']', _) if depth > 0 => depth -= 1,
            (b'}' | b']' | b',' | b'\\' | ..=b' ', _) if depth == 0 => break,
            (_, (_, Some(opening))) => {
                let content_end = opening.find_content(text).end;
                index = content_end + Quote::scan(text, content_end).0;
                continue;
            }
            (_, (length, None)) => index += length.saturating_sub(1),
        }
        index += 1;
    }
    (!matches!(&text[start..index], "null" | "true" | "false")).then_some(start..index)
}

/// Returns the unquoted value at `start` after `name: `, unless that reads as prose or source code.
fn find_header_value(text: &str, name_range: Range<usize>, start: usize) -> Option<Range<usize>> {
    // Without a space it is a path such as `token::Kind`. This also keeps the scan linear.
    if !matches!(text.as_bytes()[start - 1], b' ' | b'\t') {
        return find_credential(text, start);
    }
    let (name, word) = (&text[name_range.clone()], find_word(text, start));
    let is_scheme = |scheme: &&str| text[word.clone()].eq_ignore_ascii_case(scheme);
    if has_suffix(name, "authorization") && ["basic", "bearer", "token"].iter().any(is_scheme) {
        return Some(find_word(text, skip_spaces(text, word.end)));
    }
    if has_suffix(name, "cookie") && text[word.clone()].contains('=') {
        let length = count_prefix(&text.as_bytes()[start..], |it| !b"\r\n\"'\\".contains(it));
        return Some(start..start + length);
    }
    // Indentation, a list marker or a line number may precede the name.
    let mut preceding = text[..name_range.start].chars().rev();
    let is_whole_line = preceding
        .find(|it| it.is_alphabetic() || *it == '\n')
        .is_none_or(|it| it == '\n')
        && matches!(text.as_bytes().get(word.end), None | Some(b'\r' | b'\n'))
        && !text[word.clone()].ends_with([',', ';']);
    match is_whole_line {
        true => Some(word),
        false => find_credential(text, start),
    }
}

/// Returns the word at `start` if it is unlikely to be a word of a language or an identifier.
fn find_credential(text: &str, start: usize) -> Option<Range<usize>> {
    let rest = &text.as_bytes()[start..];
    let length = count_prefix(rest, |it| is_name_byte(it) || b".~+/=".contains(it));
    let has_digit = rest[..length].iter().any(u8::is_ascii_digit);
    (length >= 20 || length >= 6 && has_digit).then(|| find_word(text, start))
}

fn find_word(text: &str, start: usize) -> Range<usize> {
    let rest = &text.as_bytes()[start..];
    let mut length = count_prefix(rest, |it| *it > b' ' && !b"&\"'<>".contains(it));
    // The backslashes before a quote belong to the quote.
    while length > 0 && rest[length - 1] == b'\\' {
        length -= 1;
    }
    start..start + length
}

/// A quotation mark, which is escaped once for each JSON string that encloses it.
#[derive(Clone, Copy)]
struct Quote {
    mark: u8,
    backslash_count: usize,
    end: usize,
}

impl Quote {
    fn parse(text: &str, index: usize) -> Option<Self> {
        Self::scan(text, index).1
    }

    /// Returns the length of the quote at `index` and the quote, or else the length of the run of
    /// backslashes there.
    fn scan(text: &str, index: usize) -> (usize, Option<Self>) {
        let rest = &text.as_bytes()[index..];
        let backslash_count = count_prefix(rest, |it| *it == b'\\');
        let (mark, mark_length) = match rest[backslash_count..] {
            [mark @ (b'"' | b'\''), ..] => (mark, 1),
            // .NET's default encoder writes this for `"`.
            [b'u', b'0', b'0', b'2', b'2', ..] if backslash_count > 0 => (b'"', 5),
            _ => return (backslash_count, None),
        };
        let length = backslash_count + mark_length;
        let quote = Self {
            mark,
            backslash_count,
            end: index + length,
        };
        (length, Some(quote))
    }

    /// Returns the content of the string that this quote opens. An unterminated string ends with
    /// its line, unless it is a PEM block.
    fn find_content(self, text: &str) -> Range<usize> {
        let is_multiline = text[self.end..].starts_with("-----BEGIN");
        // The length of an escaped backslash inside this string.
        let escape_length = 2 * (self.backslash_count + 1);
        let mut index = self.end;
        while index < text.len() && (is_multiline || text.as_bytes()[index] != b'\n') {
            let (length, quote) = Self::scan(text, index);
            if let Some(quote) = quote.filter(|it| it.mark == self.mark) {
                // Fewer backslashes than the opening quote has: the enclosing string ends.
                let own_count = quote.backslash_count % escape_length;
                if own_count <= self.backslash_count {
                    return self.end..index + quote.backslash_count - own_count;
                }
            }
            index += length.max(1);
        }
        self.end..index
    }
}

fn is_name_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}

fn skip_spaces(text: &str, index: usize) -> usize {
    index + count_prefix(&text.as_bytes()[index..], |it| matches!(it, b' ' | b'\t'))
}

fn count_prefix(bytes: &[u8], predicate: impl Fn(&u8) -> bool) -> usize {
    bytes.iter().take_while(|byte| predicate(byte)).count()
}

/// Returns at most the last `limit` bytes of `log`, without secrets or terminal control characters.
///
/// Pass more than `limit` bytes if there are more, so that a secret at the boundary is recognized.
#[doc(hidden)]
pub fn log_tail(log: &[u8], limit: usize) -> String {
    let mut log = redact_tokens(&String::from_utf8_lossy(log)).into_owned();
    log.retain(|c| !c.is_control() || matches!(c, '\n' | '\t'));
    let start = log.ceil_char_boundary(log.len().saturating_sub(limit));
    log[start..].trim().to_owned()
}
