//! One side of a WebSocket, with its handshake and frames written by hand.

use base64::prelude::{BASE64_STANDARD, Engine};
use dotcraft_transport::websocket::{self, Endpoint, Options, WebSocket};
use tokio::{
    io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
};

pub(crate) const FINAL: u8 = 0x80;
pub(crate) const TEXT: u8 = FINAL | 1;
pub(crate) const BINARY: u8 = FINAL | 2;
pub(crate) const CLOSE: u8 = FINAL | 8;
pub(crate) const PING: u8 = FINAL | 9;
pub(crate) const PONG: u8 = FINAL | 10;

pub(crate) struct Raw<S = TcpStream> {
    pub(crate) stream: BufReader<S>,
    pub(crate) is_client: bool,
}

impl<S: AsyncRead + AsyncWrite + Unpin> Raw<S> {
    pub(crate) fn server(stream: S) -> Self {
        Self {
            stream: BufReader::new(stream),
            is_client: false,
        }
    }

    pub(crate) async fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.stream.write_all(bytes.as_ref()).await.unwrap();
        self.stream.flush().await.unwrap();
    }

    pub(crate) async fn head(&mut self) -> String {
        let mut head = String::new();
        while self.stream.read_line(&mut head).await.unwrap() > "\r\n".len() {}
        head
    }

    /// Accepts the upgrade, sends `then` in the same write, and returns the request.
    pub(crate) async fn upgrade(&mut self, then: &[u8]) -> String {
        let head = self.head().await;
        let key = head
            .lines()
            .find_map(|line| line.strip_prefix("Sec-WebSocket-Key: "));
        let salted = format!("{}258EAFA5-E914-47DA-95CA-C5AB0DC85B11", key.unwrap());
        let proof = BASE64_STANDARD.encode(sha1_smol::Sha1::from(salted).digest().bytes());
        let response = format!("HTTP/1.1 101 OK\r\nsec-websocket-accept: {proof}\r\n\r\n");
        self.write([response.as_bytes(), then].concat()).await;
        head
    }

    pub(crate) fn frame(&self, kind: u8, payload: &[u8]) -> Vec<u8> {
        let masked = u8::from(self.is_client) << 7;
        let mut frame = vec![kind];
        match payload.len() {
            length @ ..126 => frame.push(masked | length as u8),
            length @ ..65536 => frame.extend([masked | 126, (length >> 8) as u8, length as u8]),
            length => frame.extend(
                [masked | 127]
                    .into_iter()
                    .chain((length as u64).to_be_bytes()),
            ),
        }
        if self.is_client {
            frame.extend([0; 4]);
        }
        [&frame, payload].concat()
    }

    pub(crate) async fn send(&mut self, kind: u8, payload: impl AsRef<[u8]>) {
        self.write(self.frame(kind, payload.as_ref())).await;
    }

    pub(crate) async fn receive(&mut self) -> (u8, Vec<u8>) {
        let [kind, second] = self.stream.read_u16().await.unwrap().to_be_bytes();
        let length = match second & 127 {
            126 => self.stream.read_u16().await.unwrap().into(),
            127 => self.stream.read_u64().await.unwrap() as usize,
            length => length.into(),
        };
        assert_eq!(second >= 128, !self.is_client, "only a client masks");
        let mask = match self.is_client {
            true => [0; 4],
            false => self.stream.read_u32().await.unwrap().to_be_bytes(),
        };
        let mut payload = vec![0; length];
        self.stream.read_exact(&mut payload).await.unwrap();
        for (byte, mask) in payload.iter_mut().zip(mask.iter().cycle()) {
            *byte ^= mask;
        }
        (kind, payload)
    }
}

pub(crate) async fn listen() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap().to_string();
    (listener, address)
}

pub(crate) async fn accept(listener: &TcpListener) -> Raw {
    let (stream, _) = listener.accept().await.unwrap();
    stream.set_nodelay(true).unwrap();
    Raw::server(stream)
}

pub(crate) async fn open(options: &Options) -> (WebSocket, Raw) {
    let (listener, address) = listen().await;
    let endpoint = Endpoint::parse(&address).unwrap();
    let (socket, raw) = tokio::join!(websocket::connect(&endpoint, options), async {
        let mut raw = accept(&listener).await;
        raw.upgrade(b"").await;
        raw
    });
    (socket.unwrap(), raw)
}
