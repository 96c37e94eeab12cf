//! Removes responses that are over the size limit from the bytes that a server sends.
//!
//! The WebSocket library ends the connection at such a message, so this filter runs below it. Of a
//! text message in one frame, it reads only the header. It joins the fragments of any other text
//! message, since the library cannot discard fragments that it has already received.

use std::{
    collections::VecDeque,
    io::{self, IoSlice},
    mem,
    pin::Pin,
    task::{Context, Poll, ready},
};

use bytes::{Buf, Bytes, buf::Chain};
use tokio::io::{AsyncBufRead, AsyncRead, AsyncWrite, ReadBuf};

use super::frame_header::{FrameHeader, FrameKind, encode_text_header};
use crate::{
    Error,
    oversized::{HEAD_LEN, parse_response_id},
};

pub(super) struct SizeFilter<S> {
    pub(super) socket: S,
    limit: u64,
    state: State,
    /// The text message that is being intercepted. Control frames may arrive between its fragments.
    message: Option<Message>,
    /// The ids of the skipped responses that have not been reported.
    skipped_ids: VecDeque<i64>,
}

enum State {
    /// Passes on `buffered`, and then `remaining` bytes of the socket, which end at a frame boundary.
    Passing {
        buffered: Chain<Bytes, Bytes>,
        remaining: u64,
    },
    /// Collects the header of a frame.
    ReadingHeader(Vec<u8>),
    /// Gives the `remaining` bytes of a frame's payload to the intercepted message.
    Intercepting { remaining: u64, is_final: bool },
}

enum Message {
    /// `declared_len` is the sum of the payload lengths in the frame headers so far.
    Joining {
        payload: Vec<u8>,
        declared_len: u64,
    },
    Skipping,
}

impl State {
    fn passing(header: Vec<u8>, payload: Vec<u8>, remaining: u64) -> Self {
        let buffered = Bytes::from(header).chain(Bytes::from(payload));
        Self::Passing {
            buffered,
            remaining,
        }
    }

    /// Passes on `remaining` bytes of the socket.
    fn passing_socket(remaining: u64) -> Self {
        let buffered = Bytes::new().chain(Bytes::new());
        Self::Passing {
            buffered,
            remaining,
        }
    }
}

/// Whether `header` starts a text message that is fragmented, or longer than `limit`.
fn starts_interception(header: &FrameHeader, limit: u64) -> bool {
    header.kind == FrameKind::Text && (!header.is_final || header.payload_len > limit)
}

/// Returns the total length of the frames that start in `bytes`, up to the first that must be
/// intercepted or whose header is incomplete.
fn measure_passable_frames(bytes: &[u8], limit: u64) -> u64 {
    let mut total_len = 0_u64;
    while let Some(rest) = usize::try_from(total_len)
        .ok()
        .and_then(|it| bytes.get(it..))
        && let Some(header) = FrameHeader::parse(rest).filter(|it| !starts_interception(it, limit))
    {
        total_len = total_len.saturating_add(header.frame_len());
    }
    total_len
}

fn min_len(length: usize, remaining: u64) -> usize {
    usize::try_from(remaining).map_or(length, |remaining| remaining.min(length))
}

impl<S> SizeFilter<S> {
    /// `socket` must be at a frame boundary.
    pub(super) fn new(socket: S, limit: usize) -> Self {
        Self {
            socket,
            limit: limit as u64,
            state: State::passing_socket(0),
            message: None,
            skipped_ids: VecDeque::new(),
        }
    }

    /// Returns the error for the oldest skipped response that has not been reported.
    pub(super) fn take_skipped(&mut self) -> Option<Error> {
        let (id, limit) = (self.skipped_ids.pop_front()?, self.limit as usize);
        Some(Error::ResponseTooLarge { id, limit })
    }

    /// Leaves the `ReadingHeader` state. `bytes` ends with the payload length of `header`.
    fn on_header(&mut self, header: &FrameHeader, bytes: Vec<u8>) -> io::Result<()> {
        match (&mut self.message, header.kind) {
            (None, _) if starts_interception(header, self.limit) => {
                let (payload, declared_len) = (Vec::new(), header.payload_len);
                self.message = Some(Message::Joining {
                    payload,
                    declared_len,
                });
            }
            (None, _) | (_, FrameKind::Control) => {
                let remaining = header.frame_len() - bytes.len() as u64;
                self.state = State::passing(bytes, Vec::new(), remaining);
                return Ok(());
            }
            (Some(Message::Joining { declared_len, .. }), FrameKind::Continuation) => {
                *declared_len = declared_len.saturating_add(header.payload_len);
            }
            (Some(Message::Skipping), FrameKind::Continuation) => {}
            (Some(_), FrameKind::Text | FrameKind::Other) => {
                let cause = "expected a continuation frame within a fragmented WebSocket message";
                return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
            }
        }
        let (remaining, is_final) = (header.payload_len, header.is_final);
        self.state = State::Intercepting {
            remaining,
            is_final,
        };
        self.advance_interception();
        Ok(())
    }

    /// Decides on the intercepted message once enough of it has arrived, and leaves the
    /// `Intercepting` state at the end of the frame.
    fn advance_interception(&mut self) {
        let State::Intercepting {
            remaining,
            is_final,
        } = self.state
        else {
            return;
        };
        let is_complete = is_final && remaining == 0;
        if let Some(Message::Joining {
            payload,
            declared_len,
        }) = &mut self.message
        {
            let is_oversized = *declared_len > self.limit;
            if is_complete || (is_oversized && payload.len() >= HEAD_LEN) {
                let Some(id) = is_oversized.then(|| parse_response_id(payload)).flatten() else {
                    // If it is oversized, the library ends the connection at this header.
                    let header = encode_text_header(*declared_len);
                    self.state = State::passing(header, mem::take(payload), remaining);
                    self.message = None;
                    return;
                };
                self.skipped_ids.push_back(id);
                self.message = Some(Message::Skipping);
            }
        }
        if remaining == 0 {
            self.state = State::passing_socket(0);
            self.message.take_if(|_| is_final);
        }
    }
}

impl<S: AsyncBufRead + Unpin> AsyncRead for SizeFilter<S> {
    fn poll_read(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        output: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let this = self.get_mut();
        loop {
            let mut socket = Pin::new(&mut this.socket);
            match &mut this.state {
                State::Passing {
                    buffered,
                    remaining,
                } if buffered.has_remaining() => {
                    let count = buffered.chunk().len().min(output.remaining());
                    output.put_slice(&buffered.chunk()[..count]);
                    buffered.advance(count);
                    if !buffered.has_remaining() {
                        // Frees a joined message, even if no other follows.
                        this.state = State::passing_socket(*remaining);
                    }
                    return Poll::Ready(Ok(()));
                }
                // Within a large frame, this bypasses the socket's buffer.
                State::Passing { remaining, .. } if *remaining >= output.remaining() as u64 => {
                    let filled_len = output.filled().len();
                    ready!(socket.poll_read(cx, output))?;
                    *remaining -= (output.filled().len() - filled_len) as u64;
                    return Poll::Ready(Ok(()));
                }
                _ => {}
            }
            let input = ready!(socket.as_mut().poll_fill_buf(cx))?;
            let Some(&next_byte) = input.first() else {
                return Poll::Ready(Ok(()));
            };
            match &mut this.state {
                State::Passing { remaining, .. } if *remaining > 0 => {
                    let count = min_len(input.len(), *remaining);
                    output.put_slice(&input[..count]);
                    *remaining -= count as u64;
                    socket.consume(count);
                    return Poll::Ready(Ok(()));
                }
                State::Passing { remaining, .. } => {
                    if this.message.is_none() {
                        *remaining = measure_passable_frames(input, this.limit);
                    }
                    if *remaining == 0 {
                        this.state = State::ReadingHeader(Vec::new());
                    }
                }
                State::ReadingHeader(bytes) => {
                    bytes.push(next_byte);
                    socket.consume(1);
                    if let Some(header) = FrameHeader::parse(bytes) {
                        let bytes = mem::take(bytes);
                        this.on_header(&header, bytes)?;
                    }
                }
                State::Intercepting { remaining, .. } => {
                    let count = min_len(input.len(), *remaining);
                    if let Some(Message::Joining { payload, .. }) = &mut this.message {
                        payload.extend_from_slice(&input[..count]);
                    }
                    *remaining -= count as u64;
                    socket.consume(count);
                    this.advance_interception();
                }
            }
        }
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for SizeFilter<S> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.socket).poll_write(cx, bytes)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.socket).poll_write_vectored(cx, slices)
    }

    fn is_write_vectored(&self) -> bool {
        self.socket.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_shutdown(cx)
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, BufReader};

    use super::*;

    const PING: [u8; 3] = [0x89, 1, b'?'];

    /// A text message that starts with `head`, in fragments of the lengths `fragment_lens`. A ping
    /// precedes each fragment but the first.
    fn encode_message(head: &str, fragment_lens: &[usize]) -> Vec<u8> {
        let text = format!("{head:x<0$}", fragment_lens.iter().sum());
        let (mut bytes, mut rest) = (Vec::new(), text.as_bytes());
        for (index, &length) in fragment_lens.iter().enumerate() {
            let mut header = encode_text_header(length as u64);
            header[0] = u8::from(index + 1 == fragment_lens.len()) << 7 | u8::from(index == 0);
            bytes.extend(PING.iter().filter(|_| index > 0));
            bytes.extend(header.iter().chain(rest.split_off(..length).unwrap()));
        }
        bytes
    }

    async fn filter_bytes(input: &[u8], read_len: usize) -> io::Result<(Vec<u8>, VecDeque<i64>)> {
        let mut filter = SizeFilter::new(BufReader::with_capacity(read_len, input), 300);
        let mut output = Vec::new();
        filter.read_to_end(&mut output).await?;
        Ok((output, filter.skipped_ids))
    }

    #[tokio::test]
    async fn only_oversized_responses_are_removed_wherever_the_reads_end() {
        let messages: [(&str, &[usize], bool); _] = [
            (r#"{"id":1,"result":"#, &[300], true),
            (r#"{"id":2,"result":"#, &[301], false),
            (r#"{"id":3,"error":"#, &[5000], false),
            ("", &[0], true),
            (r#"{"id":4,"method":"#, &[400], true),
            (r#"{"id":5,"result":"#, &[0, 3, 297, 0], true),
            (r#"{"id":6,"result":"#, &[150, 150, 1], false),
            (r#"{"id":7,"result":"#, &[3, 5000, 0, 200], false),
            (r#"{"id":8,"result":"#, &[20], true),
        ];
        let (mut input, mut expected) = (Vec::new(), Vec::new());
        for (head, fragment_lens, is_passed) in messages {
            input.extend(encode_message(head, fragment_lens));
            expected.extend(PING.repeat(fragment_lens.len() - 1));
            if is_passed {
                expected.extend(encode_message(head, &[fragment_lens.iter().sum()]));
            }
        }

        for read_len in (1..400).chain([input.len()]) {
            let (output, skipped_ids) = filter_bytes(&input, read_len).await.unwrap();

            assert!(output == expected, "reads of {read_len} bytes");
            assert_eq!(skipped_ids, [2, 3, 6, 7]);
        }
    }

    #[tokio::test]
    async fn another_oversized_message_in_fragments_reaches_the_library_as_oversized() {
        let input = encode_message(r#"{"method":"#, &[200, 200, 200]);

        let (output, _) = filter_bytes(&input, 64).await.unwrap();

        assert_eq!(
            FrameHeader::parse(&output[PING.len()..])
                .unwrap()
                .payload_len,
            400
        );
    }

    #[tokio::test]
    async fn a_new_message_between_fragments_is_an_error() {
        let error = filter_bytes(&[0x01, 1, b'a', 0x81, 1, b'b'], 64)
            .await
            .unwrap_err();

        assert_eq!(error.kind(), io::ErrorKind::InvalidData);
    }
}
