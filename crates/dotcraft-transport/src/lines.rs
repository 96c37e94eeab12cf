use std::{
    collections::VecDeque,
    fmt, io, mem,
    pin::{Pin, pin},
    task::{Context, Poll, ready},
};

use bytes::{Buf, BufMut, Bytes, BytesMut};
use futures_util::{Sink, Stream};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite};

use crate::{DEFAULT_MAX_MESSAGE, Error, Frame, Transport, log::log, oversized::parse_response_id};

/// The size of a read, and the most that is gathered for a write. It is what a pipe holds.
const CHUNK: usize = 64 << 10;
/// A read buffer that grew for a line longer than this is not reused.
const LONG_LINE: usize = 2 << 20;
/// The room that such a line gets at once. Unused, it costs only address space, whereas growing in
/// steps leaves copies behind in the heap.
const LONG_LINE_ROOM: usize = 32 << 20;
const BOM: &[u8] = "\u{feff}".as_bytes();

/// One message a line, over any pair of byte streams.
///
/// Byte order marks, `\r\n` and blank lines are accepted, and the last line needs no line end.
///
/// ```
/// # use futures_util::StreamExt;
/// # use dotcraft_transport::Lines;
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let input: &[u8] = b"{\"id\":1}\n";
/// let mut lines = Lines::new(input, tokio::io::sink()).max_message(1 << 20);
/// assert_eq!(lines.next().await.unwrap()?, r#"{"id":1}"#);
/// # Ok(()) }
/// ```
pub struct Lines<R, W> {
    reader: Pin<Box<R>>,
    input: BytesMut,
    /// How much of `input` is known to hold no line end.
    scanned: usize,
    input_ended: bool,
    /// Whether the rest of the current line is discarded, because it is an oversized response.
    is_skipping_line: bool,
    max_message: usize,

    /// Dropped on close, since a pipe has no other way to signal its end.
    writer: Option<Pin<Box<W>>>,
    /// Written before `output`. Lets a large frame go out without being copied.
    chunks: VecDeque<Bytes>,
    output: BytesMut,
}

impl<R: AsyncRead, W: AsyncWrite> Lines<R, W> {
    /// Reads messages from `reader` and writes them to `writer`.
    pub fn new(reader: R, writer: W) -> Self {
        Self {
            reader: Box::pin(reader),
            input: BytesMut::new(),
            scanned: 0,
            input_ended: false,
            is_skipping_line: false,
            max_message: DEFAULT_MAX_MESSAGE,
            writer: Some(Box::pin(writer)),
            chunks: VecDeque::new(),
            output: BytesMut::new(),
        }
    }

    /// Sets the longest incoming message, in bytes. A longer response is skipped with
    /// [`Error::ResponseTooLarge`]. Any other ends the connection with [`Error::MessageTooLarge`].
    #[must_use]
    pub fn max_message(mut self, bytes: usize) -> Self {
        self.set_max_message(bytes);
        self
    }

    pub(crate) fn set_max_message(&mut self, bytes: usize) {
        self.max_message = bytes;
    }

    /// Takes the next whole line out of the input.
    fn next_line(&mut self) -> Option<Bytes> {
        let length = match memchr::memchr(b'\n', &self.input[self.scanned..]) {
            Some(offset) => self.scanned + offset + 1,
            None if self.input_ended && !self.input.is_empty() => self.input.len(),
            None => {
                self.scanned = self.input.len();
                return None;
            }
        };
        self.scanned = 0;
        let line = self.input.split_to(length).freeze();
        if length > LONG_LINE {
            self.input = BytesMut::from(&self.input[..]);
        }
        Some(line)
    }

    /// Reports a line that is over `max_message`. Ends the input unless the line is a response.
    fn reject_line(&mut self, line_start: &[u8]) -> Poll<Option<Result<Frame, Error>>> {
        let limit = self.max_message;
        match parse_response_id(line_start) {
            Some(id) => Poll::Ready(Some(Err(Error::ResponseTooLarge { id, limit }))),
            None => self.end_input(Error::MessageTooLarge { limit }),
        }
    }

    fn end_input(&mut self, error: Error) -> Poll<Option<Result<Frame, Error>>> {
        self.input = BytesMut::new();
        self.scanned = 0;
        self.input_ended = true;
        Poll::Ready(Some(Err(error)))
    }
}

impl<R, W> Transport for Lines<R, W>
where
    R: AsyncRead + Send + 'static,
    W: AsyncWrite + Send + 'static,
{
}

impl<R: AsyncRead, W: AsyncWrite> Stream for Lines<R, W> {
    type Item = Result<Frame, Error>;

    fn poll_next(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let this = self.get_mut();
        let limit = this.max_message;
        loop {
            while let Some(mut line) = this.next_line() {
                if mem::take(&mut this.is_skipping_line) {
                    continue;
                }
                if line.starts_with(BOM) {
                    line.advance(BOM.len());
                }
                line.truncate(line.trim_ascii_end().len());
                match line.len() {
                    0 => log!(DEBUG, "skipped a blank line"),
                    length if length <= limit => return Poll::Ready(Some(Ok(line))),
                    _ => return this.reject_line(&line),
                }
            }
            if this.input_ended {
                return Poll::Ready(None);
            }
            if this.is_skipping_line {
                this.input.clear();
                this.scanned = 0;
            } else if this.input.len() > limit.saturating_add(BOM.len() + "\r".len()) {
                let line_start = mem::take(&mut this.input);
                (this.scanned, this.is_skipping_line) = (0, true);
                return this.reject_line(&line_start);
            }

            if this.input.capacity() - this.input.len() < CHUNK {
                this.input.reserve(match this.input.len() {
                    ..=LONG_LINE => 2 * CHUNK,
                    _ => LONG_LINE_ROOM,
                });
            }
            let mut room = (&mut this.input).limit(CHUNK);
            match ready!(pin!(this.reader.read_buf(&mut room)).poll(cx)) {
                Ok(count) => this.input_ended = count == 0,
                Err(error) => return this.end_input(error.into()),
            }
        }
    }
}

impl<R: AsyncRead, W: AsyncWrite> Sink<Frame> for Lines<R, W> {
    type Error = Error;

    fn poll_ready(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Result<(), Error>> {
        if self.chunks.is_empty() && self.output.len() < CHUNK {
            Poll::Ready(Ok(()))
        } else {
            self.poll_flush(cx)
        }
    }

    fn start_send(self: Pin<&mut Self>, mut frame: Frame) -> Result<(), Error> {
        let this = self.get_mut();
        if this.writer.is_none() {
            return Err(Error::Closed);
        }
        // JSON has raw line ends only between tokens, as in a pretty-printed `RawValue`.
        if memchr::memchr2(b'\n', b'\r', &frame).is_some() {
            frame = on_one_line(&frame).collect();
        }
        if frame.len() < CHUNK {
            this.output.extend_from_slice(&frame);
        } else {
            this.chunks.extend([this.output.split().freeze(), frame]);
        }
        this.output.put_u8(b'\n');
        Ok(())
    }

    fn poll_flush(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Result<(), Error>> {
        let this = self.get_mut();
        let Some(writer) = &mut this.writer else {
            return Poll::Ready(Ok(()));
        };
        while let Some(chunk) = this.chunks.front_mut() {
            ready!(poll_write_all(writer.as_mut(), cx, chunk))?;
            this.chunks.pop_front();
        }
        ready!(poll_write_all(writer.as_mut(), cx, &mut this.output))?;
        writer.as_mut().poll_flush(cx).map_err(Error::from)
    }

    fn poll_close(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Result<(), Error>> {
        let mut outcome = ready!(self.as_mut().poll_flush(cx));
        if let (Ok(()), Some(writer)) = (&outcome, &mut self.writer) {
            outcome = ready!(writer.as_mut().poll_shutdown(cx)).map_err(Error::from);
        }
        self.writer = None;
        Poll::Ready(outcome)
    }
}

impl<R, W> fmt::Debug for Lines<R, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lines")
            .field("max_message", &self.max_message)
            .finish_non_exhaustive()
    }
}

/// The same JSON with spaces for its line ends.
pub(crate) fn on_one_line(json: &[u8]) -> impl Iterator<Item = u8> {
    json.iter().map(|&byte| match byte {
        b'\n' | b'\r' => b' ',
        other => other,
    })
}

fn poll_write_all(
    mut writer: Pin<&mut impl AsyncWrite>,
    cx: &mut Context<'_>,
    bytes: &mut impl Buf,
) -> Poll<io::Result<()>> {
    while bytes.has_remaining() {
        match ready!(writer.as_mut().poll_write(cx, bytes.chunk()))? {
            0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
            count => bytes.advance(count),
        }
    }
    Poll::Ready(Ok(()))
}
