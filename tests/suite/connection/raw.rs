//! A server that a test plays byte by byte, with none of the SDK's framing code or types.

#[expect(dead_code, reason = "the transport's own tests use the rest")]
#[path = "../../../crates/dotcraft-transport/tests/transport/raw_socket.rs"]
pub(super) mod socket;

use dotcraft_client::{Client, ClientBuilder, Run, RunBuilder, Thread};
use serde_json::{Value, json};
use tokio::{io::AsyncBufReadExt, process::Command};

use self::socket::{Raw, TEXT};
use crate::world::{Wire, World};

pub(super) const TIME: &str = "2026-01-01T00:00:00Z";

pub(super) struct RawServer {
    pub(super) socket: Raw,
    wire: Wire,
    subscribes: bool,
}

impl RawServer {
    /// Takes the place of the world's fake, over a child's pipes or a WebSocket.
    pub(super) async fn connect(world: &World, builder: ClientBuilder) -> (Client, Self) {
        world.fake.require("a raw socket in place of the server");
        let (wire, subscribes) = (world.wire, world.subscribes());
        let (listener, address) = socket::listen().await;
        let client = async {
            if wire == Wire::WebSocket {
                return builder.reconnect(None).connect(address).await;
            }
            let mut relay = Command::new(env!("CARGO_BIN_EXE_stdio-relay"));
            relay.arg(listener.local_addr().unwrap().port().to_string());
            builder.spawn(relay).await
        };
        let server = async {
            let mut socket = socket::accept(&listener).await;
            if wire == Wire::WebSocket {
                socket.upgrade(b"").await;
            }
            let mut server = Self {
                socket,
                wire,
                subscribes,
            };
            server.answer("initialize", greeting(subscribes)).await;
            server.expect("initialized").await;
            server
        };
        let (client, server) = tokio::join!(client, server);
        (client.unwrap(), server)
    }

    /// Goes on to a streamed run of the turn `u` on the thread `t`.
    pub(super) async fn running(world: &World, builder: ClientBuilder) -> (Run, Self) {
        let (client, mut server) = Self::connect(world, builder).await;
        let thread = server.start_thread(&client, "t").await;
        (server.start_run(&thread).await, server)
    }

    pub(super) async fn start_thread(&mut self, client: &Client, id: &str) -> Thread {
        let (thread, ()) = tokio::join!(client.threads().start(), async {
            self.answer("thread/start", json!({"thread": thread(id)}))
                .await;
            if self.subscribes {
                self.answer("thread/subscribe", json!({})).await;
            }
        });
        thread.unwrap()
    }

    pub(super) async fn start_run(&mut self, thread: &Thread) -> Run {
        self.start_run_with(thread, thread.run("Go.")).await
    }

    pub(super) async fn start_run_with(&mut self, thread: &Thread, run: RunBuilder) -> Run {
        let (run, ()) = tokio::join!(run.stream(), async {
            let request = self.expect("turn/start").await;
            let id = &request["params"]["clientUserMessageId"];
            let input = item(
                "userMessage",
                json!({"text": "Go.", "clientUserMessageId": id}),
            );
            let running = |items| turn(thread.id().as_str(), "running", items);
            self.reply(&request, running(json!([]))).await;
            self.notify("turn/started", running(json!([input]))).await;
        });
        run.unwrap()
    }

    /// Ends the turn without repeating its items, so that the reply is made of its deltas.
    pub(super) async fn complete(&mut self, thread: &str) {
        self.notify("turn/completed", turn(thread, "completed", Value::Null))
            .await;
    }

    /// Shows that the connection lives, and that the client has sent nothing else meanwhile.
    pub(super) async fn assert_quiet(&mut self, client: &Client) {
        let call = client.call_raw("test/probe", json!({}));
        let (answer, ()) = tokio::join!(call, self.answer("test/probe", json!("alive")));
        assert_eq!(answer.unwrap(), "alive");
    }

    pub(super) fn frame(&self, message: impl AsRef<[u8]>) -> Vec<u8> {
        match self.wire {
            Wire::WebSocket => self.socket.frame(TEXT, message.as_ref()),
            _ => [message.as_ref(), b"\r\n"].concat(),
        }
    }

    pub(super) async fn send(&mut self, message: impl AsRef<[u8]>) {
        self.socket.write(self.frame(message)).await;
    }

    /// In one write.
    pub(super) async fn send_together(&mut self, messages: impl IntoIterator<Item = String>) {
        let bytes = Vec::from_iter(messages.into_iter().flat_map(|it| self.frame(it)));
        self.socket.write(bytes).await;
    }

    pub(super) async fn notify(&mut self, method: &str, params: Value) {
        self.send(notification(method, params)).await;
    }

    pub(super) async fn reply(&mut self, request: &Value, result: Value) {
        self.send(response(request, result)).await;
    }

    pub(super) async fn expect(&mut self, method: &str) -> Value {
        let mut bytes = Vec::new();
        match self.wire {
            Wire::WebSocket => bytes = self.socket.receive().await.1,
            _ => {
                _ = self
                    .socket
                    .stream
                    .read_until(b'\n', &mut bytes)
                    .await
                    .unwrap()
            }
        }
        let message: Value = serde_json::from_slice(&bytes).unwrap();
        assert_eq!(message["method"], method);
        message
    }

    pub(super) async fn answer(&mut self, method: &str, result: Value) {
        let request = self.expect(method).await;
        self.reply(&request, result).await;
    }
}

pub(super) fn notification(method: &str, params: impl std::fmt::Display) -> String {
    format!(r#"{{"jsonrpc":"2.0","method":"{method}","params":{params}}}"#)
}

pub(super) fn response(request: &Value, result: impl std::fmt::Display) -> String {
    format!(
        r#"{{"jsonrpc":"2.0","id":{},"result":{result}}}"#,
        request["id"]
    )
}

/// `text` goes into the JSON as it is.
pub(super) fn delta(thread: &str, text: &str) -> String {
    let params = format!(r#"{{"threadId":"{thread}","turnId":"u","itemId":"i","delta":"{text}"}}"#);
    notification("item/agentMessage/delta", params)
}

pub(super) fn greeting(subscribes: bool) -> Value {
    let mut greeting = json!({
        "serverInfo": {"name": "raw", "version": "1", "protocolVersion": "1"},
        "capabilities": {"threadManagement": true},
    });
    if subscribes {
        greeting["capabilities"]["threadSubscriptions"] = true.into();
    }
    greeting
}

pub(super) fn thread(id: &str) -> Value {
    json!({
        "id": id, "sessionId": id, "status": "active", "ephemeral": false, "historyMode": "server",
        "workspacePath": "/w", "effectiveWorkspacePath": "/w", "cwd": "/w", "worktree": null,
        "runtimeWorkspaceRoots": [], "originChannel": "sdk", "source": {"kind": "user"},
        "createdAt": TIME, "lastActiveAt": TIME, "metadata": {}, "runtime": {}, "queuedInputs": [],
    })
}

pub(super) fn turn(thread: &str, status: &str, items: Value) -> Value {
    json!({"turn": {"id": "u", "threadId": thread, "status": status, "startedAt": TIME, "items": items}})
}

pub(super) fn item(kind: &str, payload: Value) -> Value {
    json!({
        "id": kind, "turnId": "u", "type": kind, "status": "completed", "createdAt": TIME,
        "payloadKind": kind, "payload": payload,
    })
}
