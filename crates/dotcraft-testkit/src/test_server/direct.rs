//! The testkit's own connection to a real server, which bypasses the relay.

use std::{collections::VecDeque, io, time::Duration};

use dotcraft_transport::{decode, websocket::WebSocket};
use dotcraft_wire::{
    Method,
    methods::{Initialize, Initialized},
};
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};

use super::process::ServerProcess;
use crate::chat::{ClockGuard, sleep_in_real_time};

const RECEIVE_TIMEOUT: Duration = Duration::from_secs(60);

pub(super) struct DirectConnection {
    socket: WebSocket,
    request_count: u64,
    /// The notifications that arrived before a response.
    notifications: VecDeque<Value>,
    _clock_guard: ClockGuard,
}

impl DirectConnection {
    /// Connects, and also returns the result of `initialize`.
    pub(super) async fn open(process: &ServerProcess) -> io::Result<(Self, Value)> {
        let mut connection = Self {
            _clock_guard: ClockGuard::new(),
            socket: process.connect().await?,
            request_count: 0,
            notifications: VecDeque::new(),
        };
        let client_info =
            json!({ "name": env!("CARGO_PKG_NAME"), "version": env!("CARGO_PKG_VERSION") });
        let handshake = async {
            let result = connection
                .call(Initialize::NAME, json!({ "clientInfo": client_info }))
                .await?;
            connection
                .send(json!({ "jsonrpc": "2.0", "method": Initialized::NAME, "params": {} }))
                .await?;
            io::Result::Ok(result)
        };
        let result = handshake.await.map_err(|cause| {
            process.create_error(&format!("did not respond to `initialize`: {cause}"))
        })?;
        Ok((connection, result))
    }

    pub(super) async fn call(&mut self, method: &str, params: Value) -> io::Result<Value> {
        self.request_count += 1;
        let id = self.request_count;
        self.send(json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }))
            .await?;
        loop {
            let mut message = self.receive().await?;
            if message.get("method").is_some() {
                self.notifications.push_back(message);
            } else if let Some(error) = message.get("error") {
                return Err(io::Error::other(format!("`{method}` failed: {error}")));
            } else if message["id"] == id {
                return Ok(message["result"].take());
            }
        }
    }

    pub(super) async fn receive_notification(&mut self) -> io::Result<Value> {
        match self.notifications.pop_front() {
            Some(notification) => Ok(notification),
            None => self.receive().await,
        }
    }

    async fn send(&mut self, message: Value) -> io::Result<()> {
        self.socket
            .send(message.to_string().into())
            .await
            .map_err(io::Error::other)
    }

    async fn receive(&mut self) -> io::Result<Value> {
        let frame = tokio::select! {
            biased;
            frame = self.socket.next() => frame.ok_or(io::ErrorKind::UnexpectedEof)?,
            () = sleep_in_real_time(RECEIVE_TIMEOUT) => return Err(io::ErrorKind::TimedOut.into()),
        };
        decode(&frame.map_err(io::Error::other)?).map_err(io::Error::other)
    }
}
