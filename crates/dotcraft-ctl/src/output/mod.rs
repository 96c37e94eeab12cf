//! All writing to stdout and stderr, so that all of a server's text passes the escaping.

mod escape;
mod table;

use std::{
    fmt,
    io::{self, BufWriter, IsTerminal, StdoutLock, Write},
    mem,
};

use anyhow::{Result, bail};
use dotcraft_client::transcript::SecretRedactor;
use serde::Serialize;

use self::escape::Escaper;
pub(crate) use self::{escape::escape_line, table::Table};

/// The reader of stdout has closed the pipe, as `head` does.
#[derive(Debug)]
pub(crate) struct ClosedPipe;

impl fmt::Display for ClosedPipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("stdout is closed")
    }
}

/// A buffered stdout.
pub(crate) struct Output {
    stdout: BufWriter<StdoutLock<'static>>,
    /// Set by `--json`.
    pub(crate) is_json: bool,
    /// Set if stdout is a terminal.
    terminal: Option<Terminal>,
    /// Removes the secret answers that it has been shown from notes and errors.
    pub(crate) redactor: SecretRedactor,
}

#[derive(Default)]
struct Terminal {
    escaper: Escaper,
    cursor: Cursor,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Cursor {
    #[default]
    LineStart,
    MidLine,
    /// A note has ended the line, so the text's next newline is skipped.
    AfterNote,
}

impl Output {
    pub(crate) fn new(is_json: bool) -> Self {
        let stdout = io::stdout().lock();
        Self {
            terminal: stdout.is_terminal().then(Terminal::default),
            stdout: BufWriter::with_capacity(64 << 10, stdout),
            is_json,
            redactor: SecretRedactor::default(),
        }
    }

    /// Writes `text`: unchanged to a pipe or file, and escaped to a terminal.
    pub(crate) fn print_text(&mut self, mut text: &str) -> Result<()> {
        let Some(terminal) = self.terminal.as_mut().filter(|_| !text.is_empty()) else {
            return self.write(text.as_bytes());
        };
        let cursor = if text.ends_with('\n') {
            Cursor::LineStart
        } else {
            Cursor::MidLine
        };
        if mem::replace(&mut terminal.cursor, cursor) == Cursor::AfterNote {
            text = text.trim_prefix('\n');
        }
        let escaped = terminal.escaper.push(text);
        self.write(escaped.as_bytes())
    }

    /// Writes content that need not be text, unless it would go to a terminal.
    pub(crate) fn print_binary(&mut self, bytes: &[u8]) -> Result<()> {
        if self.terminal.is_some() {
            bail!("the content is binary; redirect it to a file, or use --json");
        }
        self.write(bytes)
    }

    /// Ends the last line on a terminal, where the shell's prompt would follow.
    pub(crate) fn end_line(&mut self) -> Result<()> {
        match &self.terminal {
            Some(terminal) if terminal.cursor == Cursor::MidLine => self.print_text("\n"),
            _ => Ok(()),
        }
    }

    /// Writes `line`, escaped, and a newline.
    pub(crate) fn print_line(&mut self, line: &str) -> Result<()> {
        self.write(escape_line(line).as_bytes())?;
        self.write(b"\n")
    }

    /// Writes a value on one line.
    pub(crate) fn print_json(&mut self, value: &impl Serialize) -> Result<()> {
        // Only a `RawValue` can contain a line break, between its tokens.
        let json = serde_json::to_string(value)?.replace(['\r', '\n'], " ");
        self.write_json(&json)
    }

    /// Writes `value`: indented on a terminal, and otherwise on one line.
    pub(crate) fn print_value(&mut self, value: &serde_json::Value) -> Result<()> {
        match self.terminal {
            Some(_) if !self.is_json => self.write_json(&format!("{value:#}")),
            _ => self.print_json(value),
        }
    }

    /// Flushes stdout, and writes `text` to stderr on a new line.
    pub(crate) fn print_note(&mut self, text: &str) -> Result<()> {
        self.flush()?;
        if let Some(Terminal {
            cursor: cursor @ Cursor::MidLine,
            ..
        }) = &mut self.terminal
            && io::stderr().is_terminal()
        {
            *cursor = Cursor::AfterNote;
            write_stderr("\n");
        }
        write_stderr(&format!("{}\n", self.redactor.redact_text(text)));
        Ok(())
    }

    /// Returns `error` itself, unless its message has a secret answer.
    pub(crate) fn redact_error(&self, error: anyhow::Error) -> anyhow::Error {
        let message = format!("{error:#}");
        match self.redactor.redact_text(&message) {
            redacted if redacted == message => error,
            redacted => anyhow::Error::msg(redacted.into_owned()),
        }
    }

    pub(crate) fn flush(&mut self) -> Result<()> {
        self.stdout.flush().map_err(map_write_error)
    }

    fn write_json(&mut self, json: &str) -> Result<()> {
        self.write(escape::escape_json(json).as_bytes())?;
        self.write(b"\n")
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.stdout.write_all(bytes).map_err(map_write_error)
    }
}

/// Writes `text`, always escaped. A write error is ignored, since it cannot be reported.
pub(crate) fn write_stderr(text: &str) {
    let _ = io::stderr().write_all(Escaper::default().push(text).as_bytes());
}

fn map_write_error(error: io::Error) -> anyhow::Error {
    match error.kind() {
        io::ErrorKind::BrokenPipe => anyhow::Error::msg(ClosedPipe),
        _ => anyhow::Error::new(error).context("cannot write to stdout"),
    }
}
