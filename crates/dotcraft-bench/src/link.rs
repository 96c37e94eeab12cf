//! The least framing that works, on blocking I/O, for the server and the floor.

use std::{
    io::{self, Read, Write},
    net::TcpStream,
    ops::Range,
};

use anyhow::{Context, Result, bail};
use base64::{Engine, prelude::BASE64_STANDARD};
use memchr::{memchr, memmem};

use crate::job::Wire;

const CHUNK: usize = 256 << 10;
const FINAL_TEXT: u8 = 0x81;
const CLOSE: u8 = 0x88;
const MASKED: u8 = 0x80;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Framing {
    Lines,
    WebSocketServer,
    WebSocketClient,
}

impl Framing {
    pub(crate) fn of_server(wire: Wire) -> Self {
        match wire {
            Wire::Stdio => Self::Lines,
            Wire::WebSocket => Self::WebSocketServer,
        }
    }

    /// Writes what comes before a message of this many bytes.
    pub(crate) fn begin(self, output: &mut Vec<u8>, bytes: usize) {
        if self == Self::Lines {
            return;
        }
        let masks = self == Self::WebSocketClient;
        let flag = if masks { MASKED } else { 0 };
        let length = (bytes as u64).to_be_bytes();
        let (short, long) = match bytes {
            0..126 => (length[7], &[][..]),
            126..0x1_0000 => (126, &length[6..]),
            _ => (127, &length[..]),
        };
        output.extend([FINAL_TEXT, flag | short]);
        output.extend_from_slice(long);
        if masks {
            // A key of zeros leaves the text as it is.
            output.extend([0; 4]);
        }
    }

    pub(crate) fn end(self, output: &mut Vec<u8>) {
        if self == Self::Lines {
            output.push(b'\n');
        }
    }
}

pub(crate) fn split(
    reader: impl Read + 'static,
    writer: impl Write + 'static,
    framing: Framing,
) -> (Input, Output) {
    let input = Input {
        reader: Box::new(reader),
        framing,
        buffer: vec![0; CHUNK],
        unread: 0..0,
        scanned: 0,
    };
    let output = Output {
        writer: Box::new(writer),
        framing,
        buffer: Vec::new(),
    };
    (input, output)
}

/// Does either side's handshake.
pub(crate) fn websocket(socket: TcpStream, framing: Framing) -> Result<(Input, Output)> {
    const UPGRADE: &str = "Upgrade: websocket\r\nConnection: Upgrade\r\n";
    socket.set_nodelay(true)?;
    let (mut input, mut output) = split(socket.try_clone()?, socket, framing);
    if framing == Framing::WebSocketClient {
        let key = BASE64_STANDARD.encode([0; 16]);
        let head = format!("GET /ws HTTP/1.1\r\n{UPGRADE}Sec-WebSocket-Key: {key}\r\n\r\n");
        output.write_framed(head.as_bytes())?;
        input.http_head()?;
    } else {
        let head = input.http_head()?;
        let (_, key) = (head.lines().filter_map(|line| line.split_once(": ")))
            .find(|(name, _)| name.eq_ignore_ascii_case("Sec-WebSocket-Key"))
            .context("the handshake has no key")?;
        let proof = sha1_smol::Sha1::from(format!("{key}258EAFA5-E914-47DA-95CA-C5AB0DC85B11"));
        let proof = BASE64_STANDARD.encode(proof.digest().bytes());
        let head = format!("HTTP/1.1 101 OK\r\n{UPGRADE}Sec-WebSocket-Accept: {proof}\r\n\r\n");
        output.write_framed(head.as_bytes())?;
    }
    Ok((input, output))
}

pub(crate) struct Input {
    reader: Box<dyn Read>,
    framing: Framing,
    buffer: Vec<u8>,
    unread: Range<usize>,
    /// How much of `unread` is known to hold no line end.
    scanned: usize,
}

impl Input {
    /// The next message, or `None` at the end. Flushes `output` before it waits.
    pub(crate) fn next(&mut self, output: &mut Output) -> Result<Option<&str>> {
        loop {
            let unread = &mut self.buffer[self.unread.clone()];
            let found = match self.framing {
                Framing::Lines => line(unread, &mut self.scanned),
                _ if unread.first() == Some(&CLOSE) => return Ok(None),
                _ => websocket_frame(unread),
            };
            if let Some(message) = found {
                let start = self.unread.start;
                self.unread.start += message.end;
                let message = &self.buffer[start..][message];
                return Ok(Some(simdutf8::basic::from_utf8(message)?));
            }
            output.flush()?;
            if !self.fill()? {
                return Ok(None);
            }
        }
    }

    fn fill(&mut self) -> io::Result<bool> {
        if self.unread.start > 0 {
            self.buffer.copy_within(self.unread.clone(), 0);
            self.unread = 0..self.unread.len();
        }
        if self.unread.end == self.buffer.len() {
            self.buffer.resize(self.buffer.len() + CHUNK, 0);
        }
        let count = self.reader.read(&mut self.buffer[self.unread.end..])?;
        self.unread.end += count;
        Ok(count > 0)
    }

    fn http_head(&mut self) -> Result<String> {
        while self.fill()? {
            if let Some(end) = memmem::find(&self.buffer[self.unread.clone()], b"\r\n\r\n") {
                self.unread.start = end + 4;
                return Ok(str::from_utf8(&self.buffer[..end])?.to_owned());
            }
        }
        bail!("the connection ended during the handshake")
    }
}

fn line(bytes: &[u8], scanned: &mut usize) -> Option<Range<usize>> {
    let from = std::mem::replace(scanned, bytes.len());
    let end = from + memchr(b'\n', &bytes[from..])? + 1;
    *scanned = 0;
    Some(0..end)
}

/// Finds and unmasks the payload of a frame, if it is all here.
fn websocket_frame(bytes: &mut [u8]) -> Option<Range<usize>> {
    let second = *bytes.get(1)?;
    let (length, mut start) = match second & !MASKED {
        126 => (u16::from_be_bytes(*bytes[2..].first_chunk()?).into(), 4),
        127 => (u64::from_be_bytes(*bytes[2..].first_chunk()?) as usize, 10),
        short => (short.into(), 2),
    };
    if second & MASKED != 0 {
        let key: [u8; 4] = *bytes[start..].first_chunk()?;
        start += key.len();
        for (at, byte) in bytes.get_mut(start..start + length)?.iter_mut().enumerate() {
            *byte ^= key[at % 4];
        }
    }
    (start + length <= bytes.len()).then_some(start..start + length)
}

pub(crate) struct Output {
    writer: Box<dyn Write>,
    framing: Framing,
    buffer: Vec<u8>,
}

impl Output {
    /// Queues the message that the parts make up. A large part is written without a copy.
    pub(crate) fn send(&mut self, parts: &[&str]) -> io::Result<()> {
        let bytes = parts.iter().map(|part| part.len()).sum();
        self.framing.begin(&mut self.buffer, bytes);
        for part in parts {
            if part.len() < CHUNK {
                self.buffer.extend_from_slice(part.as_bytes());
            } else {
                self.write_framed(part.as_bytes())?;
            }
        }
        self.framing.end(&mut self.buffer);
        Ok(())
    }

    pub(crate) fn write_framed(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.flush()?;
        self.writer.write_all(bytes)
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.writer.write_all(&self.buffer)?;
        self.buffer.clear();
        self.writer.flush()
    }
}
