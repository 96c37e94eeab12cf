//! A transport over the standard input and output of a child process.

use std::{
    collections::VecDeque,
    future::poll_fn,
    io,
    pin::{Pin, pin},
    process::{ExitStatus, Stdio},
    sync::Arc,
    task::{Context, Poll, ready},
    time::Duration,
};

use futures_util::{
    FutureExt, Sink, SinkExt, Stream, StreamExt,
    future::{self, Either, MaybeDone},
};
use parking_lot::Mutex;
use process_wrap::tokio::{ChildWrapper, CommandWrap, KillOnDrop};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{ChildStderr, ChildStdin, ChildStdout, Command},
    task::JoinHandle,
    time::{Sleep, sleep, timeout},
};

use crate::{Error, Frame, Lines, Transport, log_tail};

/// The timeout for the process to exit after its stdin or stdout is closed.
const EXIT_TIMEOUT: Duration = Duration::from_secs(3);
/// The timeout for reading the pipes after the process has exited, which a descendant may hold open.
///
/// It is longer on Windows, where each read waits for a thread of the blocking pool, and a short
/// timeout would lose the last output. No descendant outlives the job object there.
const PIPE_DRAIN_TIMEOUT: Duration = Duration::from_millis(if cfg!(windows) { 3000 } else { 100 });
/// The number of trailing bytes of stderr that [`Error::Exited`] reports.
const STDERR_TAIL_LEN: usize = 8 << 10;

/// A server that runs as a child process and speaks [`Lines`] on its standard input and output.
///
/// The child leads a session of its own (a job object on Windows), so that its descendants exit
/// with it, and a Ctrl-C sent to the application does not reach it. On Unix it has no terminal,
/// so a program that would ask for a password there fails at once. On Windows it has a hidden
/// console, regardless of the command's creation flags.
///
/// Closing the transport closes the child's input, waits 3 seconds for it to exit, and kills its
/// process group; dropping the transport kills the group at once. When the child exits, the stream
/// yields what it had written and then [`Error::Exited`].
#[derive(Debug)]
pub struct ChildProcess {
    tree: ProcessTree,
    lines: Lines<ChildStdout, ChildStdin>,
    id: Option<u32>,
    exit: MaybeDone<JoinHandle<Error>>,
    read_timer: Option<Pin<Box<Sleep>>>,
    close_timer: Option<Pin<Box<Sleep>>>,
    drain_timer: Option<Pin<Box<Sleep>>>,
    has_ended: bool,
}

impl ChildProcess {
    /// Starts `command`, and replaces its standard streams with pipes.
    ///
    /// ```
    /// # use dotcraft_transport::{ChildProcess, Handler, Peer};
    /// # async fn example(handler: impl Handler) -> Result<(), Box<dyn std::error::Error>> {
    /// let mut command = tokio::process::Command::new("dotcraft");
    /// command.arg("app-server").current_dir("path/to/workspace");
    /// let child = ChildProcess::spawn(command)?.max_message(16 << 20);
    /// println!("started process {:?}", child.id());
    /// let peer = Peer::spawn(child, handler);
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Spawn`] if the program cannot be started.
    ///
    /// # Panics
    ///
    /// Outside a Tokio runtime.
    pub fn spawn(mut command: Command) -> Result<Self, Error> {
        let program = command.as_std().get_program().display().to_string();
        let spawn_error = |source| Error::Spawn {
            program: program.clone(),
            source: Arc::new(source),
        };
        // The OS reports a missing directory with the same error as a missing program.
        if let Some(directory) = command.as_std().get_current_dir()
            && !directory.is_dir()
        {
            let cause = format!("its working directory {directory:?} is not a directory");
            return Err(spawn_error(io::Error::new(
                io::ErrorKind::NotADirectory,
                cause,
            )));
        }
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());

        let mut command = CommandWrap::from(command);
        command.wrap(KillOnDrop);
        // A background process group would get `SIGTTIN` if any member read the terminal.
        #[cfg(unix)]
        command.wrap(process_wrap::tokio::ProcessSession);
        #[cfg(windows)]
        {
            use process_wrap::tokio::{CreationFlags, JobObject};
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            command
                .wrap(CreationFlags(CREATE_NO_WINDOW))
                .wrap(JobObject);
        }
        let mut child = command.spawn().map_err(spawn_error)?;

        let (Some(stdin), Some(stdout), Some(stderr)) = (
            child.stdin().take(),
            child.stdout().take(),
            child.stderr().take(),
        ) else {
            return Err(spawn_error(io::ErrorKind::BrokenPipe.into()));
        };
        let id = child.id();
        let tree = ProcessTree(Arc::new(Mutex::new(Some(child))));
        Ok(Self {
            lines: Lines::new(stdout, stdin),
            id,
            exit: future::maybe_done(tokio::spawn(wait_for_exit(tree.clone(), stderr))),
            tree,
            read_timer: None,
            close_timer: None,
            drain_timer: None,
            has_ended: false,
        })
    }

    /// Sets the maximum size of an incoming message, in bytes.
    #[must_use]
    pub fn max_message(mut self, bytes: usize) -> Self {
        self.lines.set_max_message(bytes);
        self
    }

    /// The child's process id.
    pub fn id(&self) -> Option<u32> {
        self.id
    }
}

impl Transport for ChildProcess {}

impl Stream for ChildProcess {
    type Item = Result<Frame, Error>;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let this = self.get_mut();
        if this.has_ended {
            return Poll::Ready(None);
        }
        match this.lines.poll_next_unpin(cx) {
            Poll::Ready(Some(next)) => {
                this.has_ended = !matches!(next, Ok(_) | Err(Error::ResponseTooLarge { .. }));
                return Poll::Ready(Some(next));
            }
            Poll::Ready(None) => {
                if this.exit.poll_unpin(cx).is_pending() {
                    ready!(poll_timeout(&mut this.read_timer, EXIT_TIMEOUT, cx));
                }
            }
            Poll::Pending => {
                ready!(this.exit.poll_unpin(cx));
                ready!(poll_timeout(&mut this.read_timer, PIPE_DRAIN_TIMEOUT, cx));
            }
        }
        this.has_ended = true;
        let exit = Pin::new(&mut this.exit).output_mut();
        Poll::Ready(exit.and_then(|exit| exit.as_ref().ok().cloned().map(Err)))
    }
}

impl Sink<Frame> for ChildProcess {
    type Error = Error;

    fn poll_ready(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Result<(), Error>> {
        self.lines.poll_ready_unpin(cx)
    }

    fn start_send(mut self: Pin<&mut Self>, frame: Frame) -> Result<(), Error> {
        self.lines.start_send_unpin(frame)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Result<(), Error>> {
        self.lines.poll_flush_unpin(cx)
    }

    fn poll_close(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Result<(), Error>> {
        // The child exits or is killed even if closing its stdin fails.
        let _ = self.lines.poll_close_unpin(cx);
        if poll_timeout(&mut self.close_timer, EXIT_TIMEOUT, cx).is_ready() {
            self.tree.kill();
        }
        ready!(self.exit.poll_unpin(cx));
        // The exit can be known before the last output is read, and a closed transport is dropped.
        if !self.has_ended {
            ready!(poll_timeout(&mut self.drain_timer, PIPE_DRAIN_TIMEOUT, cx));
        }
        Poll::Ready(Ok(()))
    }
}

/// Ready once `duration` has elapsed since the first poll.
fn poll_timeout(
    timer: &mut Option<Pin<Box<Sleep>>>,
    duration: Duration,
    cx: &mut Context<'_>,
) -> Poll<()> {
    timer
        .get_or_insert_with(|| Box::pin(sleep(duration)))
        .poll_unpin(cx)
}

/// The child and its descendants. `None` after they exit, since their group id may be reused.
///
/// Dropping either clone kills them: that of the transport, or that of its task when the runtime
/// shuts down. On Windows the runtime would otherwise wait for the threads that read the pipes.
#[derive(Clone, Debug)]
struct ProcessTree(Arc<Mutex<Option<Box<dyn ChildWrapper>>>>);

impl ProcessTree {
    fn kill(&self) {
        if let Some(child) = &mut *self.0.lock() {
            // Fails only if the group has no process.
            let _ = child.start_kill();
        }
    }

    /// Waits for the child only, then kills its remaining descendants.
    async fn wait(&self) -> io::Result<ExitStatus> {
        // Waiting keeps its state in the child, so the lock need not be held between polls.
        let status = poll_fn(|cx| match &mut *self.0.lock() {
            Some(child) => child.inner_mut().wait().poll_unpin(cx),
            None => Poll::Ready(Err(io::ErrorKind::NotFound.into())),
        })
        .await;
        self.kill();
        *self.0.lock() = None;
        status
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Drains standard error, so that the child never blocks on it, and reports the exit.
async fn wait_for_exit(tree: ProcessTree, stderr: ChildStderr) -> Error {
    let mut tail = VecDeque::new();
    let status =
        match future::select(pin!(tree.wait()), pin!(drain_stderr(stderr, &mut tail))).await {
            Either::Left((status, drain)) => {
                let _ = timeout(PIPE_DRAIN_TIMEOUT, drain).await;
                status
            }
            Either::Right(((), wait)) => wait.await,
        };
    match status {
        Ok(status) => Error::Exited {
            status,
            stderr: log_tail(tail.make_contiguous(), STDERR_TAIL_LEN),
        },
        Err(error) => error.into(),
    }
}

async fn drain_stderr(stderr: ChildStderr, tail: &mut VecDeque<u8>) {
    let mut stderr = BufReader::new(stderr);
    while let Ok(chunk @ [_, ..]) = stderr.fill_buf().await {
        let length = chunk.len();
        tail.extend(chunk);
        // Twice the length, so that a token which straddles the start is still redacted.
        tail.drain(..tail.len().saturating_sub(2 * STDERR_TAIL_LEN));
        stderr.consume(length);
    }
}
