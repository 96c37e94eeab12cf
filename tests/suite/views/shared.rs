//! Views that many tasks read as patches.

use std::{collections::BTreeMap, time::Duration};

use dotcraft_client::{
    ErrorKind, Prompt,
    view::{Patches, SharedView, ThreadOperation},
};
use dotcraft_testkit::{Approval, Question, Turn};
use dotcraft_wire::{
    ApprovalDecision, UserInputAnswer, UserInputResponseResult, methods::ThreadItemsList,
};
use futures_util::{FutureExt, future::join_all};
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use super::roll_back;

/// A copy of a view that is built from serialized patches alone, as in a browser.
struct Reader {
    patches: Patches<ThreadOperation>,
    last_id: Option<String>,
    turns: Vec<Value>,
    prompts: Vec<Value>,
    activity: Value,
}

/// Inserts `element` after the one whose id is `after`, in place of any with the same id.
fn put(list: &mut Vec<Value>, element: Value, after: &Value) {
    list.retain(|it| it["id"] != element["id"]);
    let index = match after {
        Value::Null => 0,
        id => list.iter().position(|it| it["id"] == *id).unwrap() + 1,
    };
    list.insert(index, element);
}

impl Reader {
    fn new(view: &SharedView) -> Self {
        Self {
            patches: view.patches(None),
            last_id: None,
            turns: Vec::new(),
            prompts: Vec::new(),
            activity: Value::Null,
        }
    }

    /// Applies the next patch, and returns it.
    async fn read_patch(&mut self) -> Value {
        let patch = json!(self.patches.try_next().await.unwrap().unwrap());
        self.last_id = patch["id"].as_str().map(str::to_owned);
        if patch["isSnapshot"] == true {
            self.turns.clear();
            self.prompts.clear();
        }
        for operation in patch["operations"].as_array().unwrap() {
            self.apply(operation);
        }
        patch
    }

    async fn read_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        while !is_done(self) {
            self.read_patch().await;
        }
    }

    fn get_items(&mut self, turn_id: &Value) -> Option<&mut Vec<Value>> {
        let turn = self.turns.iter_mut().find(|it| it["id"] == *turn_id)?;
        turn["items"].as_array_mut()
    }

    fn apply(&mut self, operation: &Value) {
        let (turn_id, item_id) = (&operation["turnId"], &operation["itemId"]);
        match operation["op"].as_str().unwrap() {
            "setStatus" => self.activity = operation["activity"].clone(),
            "putTurn" => {
                let mut turn = operation["turn"].clone();
                turn["items"] = json!(self.get_items(&turn["id"]).cloned().unwrap_or_default());
                put(&mut self.turns, turn, &operation["after"]);
            }
            "removeTurn" => self.turns.retain(|it| it["id"] != *turn_id),
            "putItem" => {
                let items = self.get_items(&operation["item"]["turnId"]).unwrap();
                put(items, operation["item"].clone(), &operation["after"]);
            }
            "append" => {
                let items = self.get_items(turn_id).unwrap();
                let item = items.iter_mut().find(|it| it["id"] == *item_id).unwrap();
                match item.pointer_mut(operation["path"].as_str().unwrap()) {
                    Some(Value::String(text)) => *text += operation["text"].as_str().unwrap(),
                    other => panic!("{operation} appends to {other:?}"),
                }
            }
            "removeItem" => {
                if let Some(items) = self.get_items(turn_id) {
                    items.retain(|it| it["id"] != *item_id);
                }
            }
            "addPrompt" => self.prompts.push(operation.clone()),
            "removePrompt" => self
                .prompts
                .retain(|it| it["promptId"] != operation["promptId"]),
            _ => {}
        }
    }

    fn get_last_text(&self) -> Option<&str> {
        self.turns.last()?["items"].as_array()?.last()?["payload"]["text"].as_str()
    }

    fn get_prompt(&self, view: &SharedView) -> Option<Prompt> {
        view.prompt(self.prompts[0]["promptId"].as_str().unwrap())
    }
}

scenarios! { on [v0_5_memory v0_28_memory]
    async fn patches_add_up_to_the_view_through_disconnects_rollbacks_and_merges(world: World) {
        let pause = Duration::from_millis(10);
        let turn = Turn::new().reason("Let me see.").stream("One ").pause(pause).stream("two ").pause(pause);
        let turn = turn.stream("three.").run_tool("grep", json!({ "pattern": "x" }), "1 match");
        world.fake.script_by_default(turn.run_command("ls", "a b").pause(pause).say("Last."));
        // On a real server, each step of the clock waits until the server is idle.
        for seed in 0..if crate::world::is_real_server() { 2 } else { 10 } {
            let mut random = fastrand::Rng::with_seed(seed);
            let thread = world.thread_with([0, 3, 60][random.usize(..3)]).await;
            let mut plain_view = world.view_of(&thread).await;
            let view = plain_view.shared().clone();
            view.set_window([12, 200][random.usize(..2)]);
            let mut readers = [(); 3].map(|()| Reader::new(&view));
            for step in 0..60 {
                let turn_count = world.fake.turn_count(thread.id());
                match random.u8(..10) {
                    0..3 => _ = thread.run("Go.").start().await,
                    3 if turn_count > 0 => {
                        world.fake.idle(thread.id()).await;
                        roll_back(&thread, random.i64(1..=turn_count.min(4) as i64)).await;
                    }
                    4 if world.fake.connections().len() == 2 => world.fake.connections()[1].disconnect(),
                    5 => _ = timeout(pause, view.load_older()).await,
                    6 => readers[0].patches = view.patches(readers[0].last_id.as_deref()),
                    _ => sleep(pause * random.u32(1..4) / 2).await,
                }
                if step % 2 == 0 {
                    let previous = plain_view.transcript().clone();
                    let changes = plain_view.changed().now_or_never().map(Result::unwrap);
                    if let Some(changes) = changes {
                        assert!(json!(plain_view.transcript()) == json!(view.to_view().transcript()), "seed {seed}, step {step}");
                        for entry in plain_view.transcript().entries() {
                            let key = (entry.item().turn_id.clone(), entry.item().id.clone());
                            let is_unchanged = json!(previous.entry(&key.0, &key.1)) == json!(entry);
                            assert!(is_unchanged || changes.items.contains(&key), "seed {seed}, step {step}");
                        }
                    }
                }
                // Each reader is slower than the one before.
                for (reader, interval) in readers.iter_mut().zip([1, 3, 20]) {
                    if step % interval == 0 {
                        reader.read_patch().now_or_never();
                        let expected = json!(view.to_view().transcript())["turns"].take();
                        assert!(json!(reader.turns) == expected, "seed {seed}, step {step}");
                    }
                }
            }
            view.thread().client().close().await;
            thread.client().close().await;
        }
    }

    async fn a_reader_resumes_with_only_the_new_text_or_else_gets_a_snapshot(world: World) {
        let thread = world.thread_with(20).await;
        let view = thread.shared_view().await.unwrap();
        let (_run, [two, _three]) = world.count(&thread).await;
        let (mut reader, mut other_reader) = (Reader::new(&view), Reader::new(&view));
        sleep(Duration::from_secs(1)).await;
        reader.read_until(|it| it.get_last_text() == Some("One ")).await;
        two.open();
        other_reader.read_until(|it| it.get_last_text() == Some("One two ")).await;

        reader.patches = view.patches(reader.last_id.as_deref());
        let patch = reader.read_patch().await;

        let [operation] = &patch["operations"].as_array().unwrap()[..] else { panic!("{patch}") };
        assert_eq!((&operation["op"], &operation["text"]), (&json!("append"), &json!("two ")));
        let other_view = world.view_of(&thread).await.shared().clone();
        for last_id in [reader.last_id.as_deref(), Some("malformed")] {
            assert!(other_view.patches(last_id).try_next().await.unwrap().unwrap().is_snapshot);
        }
    }

    async fn readers_of_a_thread_share_one_view_until_the_last_is_dropped(world: World) {
        let thread_id = world.thread_with(1).await.id().clone();
        let threads = world.client().await.threads();
        let open_view = || async { threads.get(&thread_id).await.unwrap().shared_view().await.unwrap() };
        sleep(Duration::from_secs(1)).await;
        let feed_count = world.fake.feed_count(&thread_id);

        let (first, second) = tokio::join!(open_view(), open_view());
        let reader = Reader::new(&first);
        drop((first, second));
        drop(open_view().await);
        assert_eq!(world.fake.received::<ThreadItemsList>().len(), 1);
        assert_eq!(world.fake.feed_count(&thread_id), feed_count + 1);

        drop(reader);
        sleep(Duration::from_secs(60)).await;
        assert_eq!(world.fake.feed_count(&thread_id), feed_count);
    }

    async fn any_task_answers_a_prompt_by_its_id_and_no_patch_has_a_secret(world: World) {
        let thread = world.thread().await;
        let view = thread.shared_view().await.unwrap();
        let mut reader = Reader::new(&view);
        let turn = Turn::new().ask_approval(Approval::shell("make"));
        world.fake.script(turn.ask(Question::new("q", "Password?").secret()).say("Done."));
        let _run = thread.run("Go.").start().await.unwrap();

        reader.read_until(|it| it.activity == "waitingForApproval" && !it.prompts.is_empty()).await;
        assert_eq!(reader.prompts[0]["prompt"]["params"]["operation"], "make");
        let Some(Prompt::Approval(approval)) = reader.get_prompt(&view) else { panic!("expected an approval") };
        assert!(approval.answer(ApprovalDecision::Accept) && reader.get_prompt(&view).is_none());

        reader.read_until(|it| it.prompts.iter().map(|it| &it["prompt"]["kind"]).eq(["question"])).await;
        let Some(Prompt::Question(question)) = reader.get_prompt(&view) else { panic!("expected a question") };
        let answer = UserInputAnswer::new(vec!["hunter2".to_owned()]);
        question.answer(UserInputResponseResult::new([("q".to_owned(), answer)]));
        while reader.activity != "idle" || reader.get_last_text() != Some("Done.") {
            assert!(!reader.read_patch().await.to_string().contains("hunter2"));
        }
        assert!(reader.prompts.is_empty() && json!(reader.turns).to_string().contains("[redacted]"));
    }

    async fn a_secret_that_the_agent_repeats_is_in_no_patch_even_across_deltas(world: World) {
        let thread = world.thread().await;
        let view = thread.shared_view().await.unwrap();
        let mut reader = Reader::new(&view);
        let turn = Turn::new().ask(Question::new("q", "Password?").secret());
        let turn = turn.run_command("echo zébra7 ok", "zébra7 ok").run_tool("grep", json!({ "id": "zébra7" }), "1");
        let add_delta = |turn: Turn, text| turn.pause(Duration::from_secs(1)).stream(text);
        let turn = ["Is zéb", "ra7", " a zé", "lote, z", "ébra", "7?"].into_iter().fold(turn, add_delta);
        world.fake.script(turn.pause(Duration::from_secs(1)).ask_approval(Approval::shell("echo zébra7")));
        let _run = thread.run("Go.").start().await.unwrap();
        reader.read_until(|it| !it.prompts.is_empty()).await;
        let Some(Prompt::Question(question)) = reader.get_prompt(&view) else { panic!("expected a question") };

        question.answer(UserInputResponseResult::new([("q".to_owned(), UserInputAnswer::new(vec!["zébra7".to_owned()]))]));

        let mut streamed_texts = Vec::new();
        while !reader.prompts.iter().any(|it| it["prompt"]["kind"] == "approval") {
            let patch = reader.read_patch().await.to_string();
            assert!(!["zéb", "ébra", "ra7"].iter().any(|it| patch.contains(it)), "{patch}");
            if patch.contains(r#""op":"append""#) {
                streamed_texts.extend(reader.get_last_text().map(str::to_owned));
            }
        }
        assert_eq!(streamed_texts.last().unwrap(), "Is [redacted] a zélote, [redacted]?");
        assert_eq!(reader.prompts[0]["prompt"]["params"]["operation"], "echo [redacted]");
        assert!(json!(reader.turns).to_string().contains("echo [redacted] ok"));
    }

    async fn prompts_that_are_answered_in_any_order_leave_one_at_a_time(world: World) {
        let thread = world.thread().await;
        let mut view = thread.view().await.unwrap();
        let mut reader = Reader::new(view.shared());
        world.fake.script_fn(|agent| async move {
            join_all((0..30).map(|number| agent.ask(Question::new("q", number.to_string())))).await;
        });
        let _run = thread.run("Go.").start().await.unwrap();
        reader.read_until(|it| it.prompts.len() == 30).await;
        let mut random = fastrand::Rng::with_seed(1);

        for remaining_count in (0..30).rev() {
            let prompt_id = reader.prompts[random.usize(..=remaining_count)]["promptId"].clone();
            let get_prompt = |id: &Value| view.shared().prompt(id.as_str().unwrap()).unwrap();
            let Prompt::Question(question) = get_prompt(&prompt_id) else { panic!("expected a question") };
            question.answer(UserInputResponseResult::new(BTreeMap::new()));
            sleep(Duration::from_secs(1)).await;

            let patch = reader.read_patch().await;
            let operations = patch["operations"].as_array().unwrap().iter();
            let prompt_operations: Vec<_> = operations.filter(|it| it.get("promptId").is_some()).collect();
            assert_eq!(prompt_operations, [&json!({ "op": "removePrompt", "promptId": prompt_id })]);
            let expected: Vec<_> = reader.prompts.iter().map(|it| get_prompt(&it["promptId"])).collect();
            assert!(view.changed().await.unwrap().prompts && view.prompts().eq(&expected));
        }
    }

    async fn deleting_the_thread_ends_each_reader_with_an_error(world: World) {
        let thread = world.thread_with(1).await;
        let view = world.view_of(&thread).await.shared().clone();
        let mut patches = view.patches(None);

        thread.delete().await.unwrap();

        let error = loop {
            if let Err(error) = patches.try_next().await.map(Option::unwrap) {
                break error;
            }
        };
        assert_eq!(error.kind(), ErrorKind::NotFound);
        assert!(patches.try_next().await.unwrap().is_none());
        assert_eq!(view.load_older().await.unwrap_err().kind(), ErrorKind::NotFound);
    }

    async fn the_patches_of_a_list_add_up_to_the_list_through_resumptions(world: World) {
        let threads = [world.thread().await, world.thread().await, world.thread().await];
        let list = world.client().await.threads().watch().await.unwrap().share();
        let (mut patches, mut copy, mut last_id) = (list.patches(None), Vec::new(), None::<String>);
        let mut random = fastrand::Rng::with_seed(1);

        for step in 0..30 {
            let thread = random.choice(&threads).unwrap();
            match random.u8(..5) {
                0 => _ = thread.archive().await,
                1 => _ = thread.unarchive().await,
                2 => _ = thread.rename(step.to_string()).await,
                _ => _ = thread.run("Go.").await,
            }
            sleep(Duration::from_secs(random.u64(..20))).await;
            if random.bool() {
                patches = list.patches(last_id.as_deref());
            }
            let Some(patch) = patches.try_next().now_or_never() else { continue };
            let patch = json!(patch.unwrap().unwrap());
            last_id = patch["id"].as_str().map(str::to_owned);
            assert_eq!(patch["isSnapshot"], step == 0);
            for operation in patch["operations"].as_array().unwrap() {
                match operation["op"].as_str().unwrap() {
                    "putThread" => put(&mut copy, operation["thread"].clone(), &operation["after"]),
                    "removeThread" => copy.retain(|it| it["id"] != operation["threadId"]),
                    _ => {}
                }
            }
            assert_eq!(json!(copy), json!(list.threads()), "step {step}");
        }
    }
}
