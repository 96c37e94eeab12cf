//! Reads from the terminal itself, since stdin may carry the prompt.

use std::{
    fs::File,
    io::{self, BufRead, IsTerminal},
};

use tokio::task::{JoinHandle, spawn_blocking};

use crate::output::write_stderr;

const DEVICE: &str = if cfg!(windows) { "CONIN$" } else { "/dev/tty" };

pub(super) struct Keyboard {
    /// A read cannot be cancelled, so that of a cancelled question is reused for the next.
    pending_read: Option<JoinHandle<io::Result<String>>>,
}

impl Keyboard {
    /// Returns `None` unless stderr is a terminal and the terminal device can be read.
    pub(super) fn open() -> Option<Self> {
        (io::stderr().is_terminal() && File::open(DEVICE).is_ok())
            .then_some(Self { pending_read: None })
    }

    /// Returns `None` at the end of input, or once `cancelled` is ready.
    pub(super) async fn read_line(
        &mut self,
        question: &str,
        cancelled: impl Future,
    ) -> Option<String> {
        self.discard_late_answer();
        write_stderr(question);
        let pending_read = self
            .pending_read
            .get_or_insert_with(|| spawn_blocking(read_terminal_line));
        let line = tokio::select! {
            line = pending_read => {
                self.pending_read = None;
                line.ok().and_then(Result::ok).filter(|line| line.ends_with('\n'))
            }
            _ = cancelled => None,
        };
        if line.is_none() {
            write_stderr("\n");
        }
        line
    }

    /// Always waits for the answer, or else the terminal would be left without its echo.
    pub(super) async fn read_secret(&mut self, question: &str) -> Option<String> {
        self.discard_late_answer();
        if self.pending_read.is_some() {
            self.read_line("Press Enter first. ", std::future::pending::<()>())
                .await;
        }
        write_stderr(question);
        spawn_blocking(rpassword::read_password).await.ok()?.ok()
    }

    /// Input that was typed for a cancelled question must not answer the next.
    fn discard_late_answer(&mut self) {
        self.pending_read
            .take_if(|pending_read| pending_read.is_finished());
    }
}

fn read_terminal_line() -> io::Result<String> {
    let mut line = String::new();
    open_terminal()?.read_line(&mut line)?;
    Ok(line)
}

#[cfg(unix)]
fn open_terminal() -> io::Result<impl BufRead> {
    File::open(DEVICE).map(io::BufReader::new)
}

/// Read as a file, the console gives bytes in its code page. Only `Stdin` asks it for Unicode.
#[cfg(windows)]
fn open_terminal() -> io::Result<impl BufRead> {
    use filedescriptor::{FileDescriptor, StdioDescriptor};

    FileDescriptor::redirect_stdio(&File::open(DEVICE)?, StdioDescriptor::Stdin)
        .map_err(io::Error::other)?;
    Ok(io::stdin().lock())
}
