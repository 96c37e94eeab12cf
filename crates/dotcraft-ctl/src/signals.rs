//! Runs a command, and ends it on a signal.

use std::{
    fmt,
    io::{self, IsTerminal},
    process::ExitCode,
    sync::{Arc, OnceLock},
    time::Duration,
};

use anyhow::Result;
use dotcraft_client::CancellationToken;
use tokio::{runtime, signal, task, time::timeout};

/// The timeout for a command's destructors. They never run if it is blocked in a read or write.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_millis(200);

/// Lets a command handle the first Ctrl-C.
#[derive(Clone, Default)]
pub(crate) struct Interrupt(Arc<OnceLock<CancellationToken>>);

impl Interrupt {
    /// From now on, the first Ctrl-C cancels this token instead of ending the program.
    pub(crate) fn catch(&self) -> CancellationToken {
        self.0.get_or_init(CancellationToken::new).clone()
    }
}

/// The error of a command that caught Ctrl-C in order to clean up before it exits.
#[derive(Debug)]
pub(crate) struct Interrupted;

impl Interrupted {
    pub(crate) fn exit_code() -> ExitCode {
        Signal::Interrupt.exit_code()
    }
}

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// Runs `command` on a separate thread, where it may block on a pipe or the terminal while this
/// thread serves the connection and the signals.
pub(crate) fn run_with_signals(
    command: impl AsyncFnOnce(Interrupt) -> Result<()> + Send + 'static,
) -> Result<ExitCode> {
    let runtime = runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let outcome = runtime.block_on(async {
        let mut signals = Signals::new()?;
        let (interrupt, shutdown) = (Interrupt::default(), CancellationToken::new());
        let mut work = task::spawn_blocking({
            let (interrupt, shutdown) = (interrupt.clone(), shutdown.clone());
            move || {
                runtime::Handle::current()
                    .block_on(shutdown.run_until_cancelled(command(interrupt)))
            }
        });
        loop {
            let signal = tokio::select! {
                outcome = &mut work => return outcome?.transpose().map(|_| ExitCode::SUCCESS),
                signal = signals.next() => signal,
            };
            match interrupt.0.get() {
                Some(caught) if signal == Signal::Interrupt && !caught.is_cancelled() => {
                    caught.cancel()
                }
                // The handler overrides `nohup`, which is detected by its redirection of both outputs.
                // Windows ends a program whose console is closed, even if it handles the event.
                _ if cfg!(unix)
                    && signal == Signal::HangUp
                    && !io::stdout().is_terminal()
                    && !io::stderr().is_terminal() => {}
                _ => {
                    shutdown.cancel();
                    let _ = timeout(SHUTDOWN_TIMEOUT, work).await;
                    return Ok(signal.exit_code());
                }
            }
        }
    });
    // Drops the connection, which kills a spawned server and ends a recording. It does not wait
    // for a read of the terminal, which cannot be cancelled.
    runtime.shutdown_background();
    outcome
}

#[derive(Clone, Copy, PartialEq)]
enum Signal {
    HangUp = 1,
    Interrupt = 2,
    Terminate = 15,
}

impl Signal {
    fn exit_code(self) -> ExitCode {
        ExitCode::from(128 + self as u8)
    }
}

#[cfg(unix)]
struct Signals(
    signal::unix::Signal,
    signal::unix::Signal,
    signal::unix::Signal,
);

#[cfg(windows)]
struct Signals(
    signal::windows::CtrlClose,
    signal::windows::CtrlC,
    signal::windows::CtrlBreak,
);

impl Signals {
    #[cfg(unix)]
    fn new() -> io::Result<Self> {
        use signal::unix::{SignalKind, signal};
        Ok(Self(
            signal(SignalKind::hangup())?,
            signal(SignalKind::interrupt())?,
            signal(SignalKind::terminate())?,
        ))
    }

    #[cfg(windows)]
    fn new() -> io::Result<Self> {
        use signal::windows::{ctrl_break, ctrl_c, ctrl_close};
        Ok(Self(ctrl_close()?, ctrl_c()?, ctrl_break()?))
    }

    async fn next(&mut self) -> Signal {
        tokio::select! {
            _ = self.0.recv() => Signal::HangUp,
            _ = self.1.recv() => Signal::Interrupt,
            _ = self.2.recv() => Signal::Terminate,
        }
    }
}
