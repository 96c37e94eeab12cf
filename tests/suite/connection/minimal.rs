//! A server that sends only what the contract requires: no capability flags, no runtime state, no
//! broadcasts, no items in a turn, and -32601 for whatever it has not been told to answer.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use dotcraft_client::{ErrorKind, IfBusy, RunHandle, Thread};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    sync::mpsc,
    time::sleep,
};

use super::{
    raw::{self, TIME},
    settle,
};
use crate::world::{World, builder};

const LONG: Duration = Duration::from_secs(600);

#[derive(Clone)]
struct Minimal {
    /// A response without its id, by method.
    answers: Arc<Mutex<HashMap<String, Value>>>,
    outbox: mpsc::UnboundedSender<String>,
}

impl Minimal {
    /// Takes the place of the world's fake, with the thread `t`.
    async fn start(world: &World) -> (Thread, Self) {
        let (near, far) = tokio::io::duplex(1 << 16);
        let (reader, mut writer) = tokio::io::split(far);
        let (outbox, mut outgoing) = mpsc::unbounded_channel::<String>();
        let answers = Arc::default();
        let server = Self { answers, outbox };
        server.answer("initialize", raw::greeting(world.subscribes()));
        for method in ["thread/start", "thread/resume", "thread/read"] {
            server.answer(method, json!({"thread": raw::thread("t")}));
        }
        server.answer("thread/subscribe", json!({}));
        server.answer("turn/start", raw::turn("t", "running", Value::Null));

        tokio::spawn(async move {
            while let Some(line) = outgoing.recv().await {
                let _ = writer.write_all((line + "\n").as_bytes()).await;
            }
        });
        let responder = server.clone();
        tokio::spawn(async move {
            let mut lines = BufReader::new(reader).lines();
            while let Ok(Some(line)) = lines.next_line().await {
                responder.respond(&serde_json::from_str(&line).unwrap());
            }
        });
        let client = builder().connect_io(near).await.unwrap();
        (client.threads().start().await.unwrap(), server)
    }

    fn respond(&self, request: &Value) {
        if let (Some(method), Some(id)) = (request["method"].as_str(), request.get("id")) {
            let known = self.answers.lock().unwrap().get(method).cloned();
            let mut response = known.unwrap_or_else(|| failure(-32601));
            (response["jsonrpc"], response["id"]) = ("2.0".into(), id.clone());
            self.outbox.send(response.to_string()).unwrap();
        }
    }

    fn answer(&self, method: &str, result: Value) {
        self.set(method, json!({"result": result}));
    }

    fn set(&self, method: &str, response: Value) {
        self.answers.lock().unwrap().insert(method.into(), response);
    }

    fn notify(&self, method: &str, params: Value) {
        self.outbox.send(raw::notification(method, params)).unwrap();
    }

    fn say(&self, text: &str) {
        self.outbox.send(raw::delta("t", text)).unwrap();
    }

    fn announce(&self, method: &str, id: &str, status: &str) {
        let mut params = raw::turn("t", status, Value::Null);
        params["turn"]["id"] = id.into();
        self.notify(method, params);
    }

    fn complete(&self) {
        self.announce("turn/completed", "u", "completed");
    }

    fn show_queue(&self, queue: Value) {
        let mut thread = raw::thread("t");
        thread["queuedInputs"] = queue;
        self.answer("thread/read", json!({"thread": thread}));
    }

    /// A run whose input `q` waits behind the turn `busy`.
    async fn queue_behind_a_turn(&self, thread: &Thread) -> RunHandle {
        let entry = json!({
            "id": "q", "threadId": "t", "displayText": "Go.", "status": "queued", "createdAt": TIME,
            "nativeInputParts": [], "materializedInputParts": [], "readyAfterTurnId": "busy",
        });
        self.set("turn/start", failure(-32012));
        self.show_queue(json!([entry]));
        let enqueued = json!({"queuedInput": entry, "queuedInputs": [entry]});
        self.answer("turn/enqueue", enqueued);
        let run = thread.run("Go.").if_busy(IfBusy::Enqueue);
        run.start().await.unwrap()
    }

    fn run_queued_input(&self) {
        self.announce("turn/completed", "busy", "completed");
        self.announce("turn/started", "u", "running");
        let input = raw::item("userMessage", json!({"text": "Go.", "queuedInputId": "q"}));
        self.notify(
            "item/completed",
            json!({"threadId": "t", "turnId": "u", "item": input}),
        );
        self.say("Done.");
        self.complete();
    }
}

fn failure(code: i32) -> Value {
    json!({"error": {"code": code, "message": "No."}})
}

scenarios! {
    on [v0_5_memory v0_9_memory v0_12_memory v0_14_memory v0_28_memory]

    async fn a_turn_of_which_nothing_can_be_read_may_be_silent(world: World) {
        for read in [None, Some(failure(-32603))] {
            let (thread, server) = Minimal::start(&world).await;
            let run = thread.run("Go.").start().await.unwrap();
            read.into_iter().for_each(|read| server.set("thread/read", read));

            sleep(LONG).await;
            server.say("Done.");
            server.complete();

            assert_eq!(run.await.unwrap().text(), "Done.");
        }
    }

    async fn queued_input_waits_for_a_turn_that_no_state_shows(world: World) {
        for read in [None, Some(failure(-32603))] {
            let (thread, server) = Minimal::start(&world).await;
            let run = server.queue_behind_a_turn(&thread).await;
            read.into_iter().for_each(|read| server.set("thread/read", read));

            sleep(LONG).await;
            server.run_queued_input();

            assert_eq!(run.await.unwrap().text(), "Done.");
        }
    }

    async fn a_stopped_queue_is_noticed_without_runtime_state(world: World) {
        let (thread, server) = Minimal::start(&world).await;
        let run = server.queue_behind_a_turn(&thread).await;

        server.answer("turn/queue/remove", json!({}));
        server.announce("turn/cancelled", "busy", "cancelled");

        assert_eq!(run.await.unwrap_err().kind(), ErrorKind::QueuePaused);
    }

    async fn removed_input_is_noticed_without_history(world: World) {
        let (thread, server) = Minimal::start(&world).await;
        let run = server.queue_behind_a_turn(&thread).await;

        server.show_queue(json!([]));

        assert_eq!(run.await.unwrap_err().kind(), ErrorKind::QueuedInputRemoved);
    }

    async fn a_rejoined_turn_that_ends_without_its_items_gives_the_stored_text(world: World) {
        let (thread, server) = Minimal::start(&world).await;
        let running = raw::turn("t", "running", Value::Null);
        let item = raw::item("agentMessage", json!({"text": "Missed and seen."}));
        server.answer("thread/turns/list", json!({"data": [running["turn"]]}));
        server.answer("thread/items/list", json!({"data": [{"turnId": "u", "item": item}]}));
        let run = thread.rejoin("u").start().await.unwrap();
        settle().await;

        server.say("seen.");
        server.complete();

        assert_eq!(run.await.unwrap().text(), "Missed and seen.");
    }
}
