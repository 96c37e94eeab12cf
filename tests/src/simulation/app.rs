//! An application: one client, the handles that it keeps, and the steps that it takes.

use std::{future, sync::Arc, time::Duration};

use dotcraft_client::{
    Backoff, CancellationToken, Client, ClientBuilder, Delivery, ErrorKind, Incoming,
    ModelSettings, Result, Run, RunBuilder, RunEvent, RunHandle, Thread, ThreadEvent, Tool,
    ToolContext,
    wire::{
        ApprovalDecision, ApprovalResponseResult, Notification, ThreadResumeCurrentState,
        methods::ItemApprovalRequest,
    },
};
use futures_util::TryStreamExt;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::{
    agent::TOOL,
    fixture::Fixture,
    journal::{Event, HandlerEvent, Outcome, StreamItem},
    layers, link,
    plan::{Action, Approver, RunOptions, Step, Stop, TOOL_OWNER},
    transcript::NormalizedTranscript,
};

const SECOND: Duration = Duration::from_secs(1);

pub(super) struct App {
    fixture: Arc<Fixture>,
    client: Client,
    /// By thread.
    handles: Mutex<Vec<Option<Thread>>>,
}

impl App {
    pub(super) async fn connect(fixture: &Arc<Fixture>, index: usize) -> Self {
        let client = loop {
            let line = fixture.clone();
            let open = move || future::ready(link::connect(&line, index));
            match builder(fixture, index).connect_with(open).await {
                // A layer can panic. On a busy machine, one can also time out the handshake, or
                // repeat it, which the server refuses.
                Err(error)
                    if matches!(
                        error.kind(),
                        ErrorKind::Middleware | ErrorKind::Server | ErrorKind::TimedOut
                    ) => {}
                connected => break connected.expect("no fault comes before the first step"),
            }
        };
        Self {
            fixture: fixture.clone(),
            client,
            handles: Mutex::new(vec![None; fixture.threads.len()]),
        }
    }

    pub(super) fn drop_handles(&self) {
        self.handles.lock().fill(None);
    }

    /// Takes a step, and ends when its stop has finished too.
    pub(super) async fn take(self: Arc<Self>, step: Step) {
        let (fixture, step) = (&self.fixture, &step);
        let thread = match step.action {
            Action::Resume { .. } | Action::Get | Action::DropHandle => None,
            Action::StartThread | Action::Read | Action::History | Action::Close => None,
            _ => match self.handle(step).await {
                Ok(thread) => Some(thread),
                Err(_) => return,
            },
        };
        fixture.log(Event::StepStarted(step.id));
        let (token, (handle_in, handle)) = (CancellationToken::new(), oneshot::channel());
        let acting = async {
            let action = async {
                match thread {
                    Some(thread) => self.on_thread(step, thread, &token, handle_in).await,
                    None => self.on_client(step).await,
                }
            };
            let outcome = match step.drop_after {
                Some(wait) => tokio::time::timeout(fixture.scaled(wait), action)
                    .await
                    .ok(),
                None => Some(action.await),
            };
            let outcome = outcome.map_or(Outcome::Dropped, |it| it.unwrap_or_else(Outcome::Failed));
            let input = step.script().map(|_| {
                fixture
                    .stored(step.thread)
                    .locate_input(step, &fixture.list_sub_agents(step.thread))
            });
            fixture.log(Event::Ended(step.id, outcome, input.unwrap_or_default()));
        };
        tokio::join!(biased; acting, self.stop(step, &token, handle));
    }

    async fn stop(
        &self,
        step: &Step,
        token: &CancellationToken,
        run: oneshot::Receiver<RunHandle>,
    ) {
        let Some((how, wait)) = step.run_options().and_then(|options| options.stop) else {
            return;
        };
        self.fixture.sleep(wait).await;
        let run = match how {
            Stop::Handle => run.await.map(Some),
            Stop::Token | Stop::Deadline => Ok(None),
        };
        let Ok(run) = run else { return };
        self.fixture.log(Event::Stopped(step.id));
        token.cancel();
        run.inspect(RunHandle::interrupt);
    }

    /// The handle that the application keeps. Without one it resumes the thread.
    async fn handle(&self, step: &Step) -> Result<Thread> {
        let kept = self.handles.lock()[step.thread].clone();
        let thread = match kept {
            Some(thread) => thread,
            None => {
                let id = &self.fixture.threads[step.thread];
                self.keep(step, self.client.threads().resume(id).await?)
            }
        };
        Ok(match step.limit {
            Some(limit) => thread.with_timeout(self.fixture.scaled(limit)),
            None => thread,
        })
    }

    fn keep(&self, step: &Step, thread: Thread) -> Thread {
        let mut handles = self.handles.lock();
        handles[step.thread] = Some(thread.clone());
        if step.action == (Action::Resume { tools: true }) {
            self.fixture.log(Event::HoldsTools(step.thread, true));
        }
        thread
    }

    async fn on_client(&self, step: &Step) -> Result<Outcome> {
        let (fixture, id) = (&self.fixture, &self.fixture.threads[step.thread]);
        let threads = match step.limit {
            Some(limit) => self.client.with_timeout(fixture.scaled(limit)).threads(),
            None => self.client.threads(),
        };
        match step.action {
            Action::Resume { tools: true } => {
                self.keep(step, threads.resume(id).tool(self.tool()).await?);
            }
            Action::Resume { tools: false } => drop(self.keep(step, threads.resume(id).await?)),
            Action::Get => drop(self.keep(step, threads.get(id).await?)),
            Action::DropHandle => {
                let mut handles = self.handles.lock();
                if step.client == TOOL_OWNER {
                    fixture.log(Event::HoldsTools(step.thread, false));
                }
                handles[step.thread] = None;
            }
            Action::StartThread => {
                // A concurrent request of the same method, whose response must not be mixed up.
                let other = threads.start().name("other");
                let own = threads.start().name(step.text()).tool(self.tool());
                let (_other, own) = tokio::join!(biased; other, own);
                return Ok(Outcome::Started(own?.snapshot().display_name.clone()));
            }
            Action::Read => drop(threads.read(id).await?),
            Action::History => {
                let stored = fixture.stored(step.thread);
                let finished = stored.rows().filter(|(turn, _)| turn.status.is_terminal());
                let finished = finished.count();
                let rows = threads.items(id).ascending().limit(3).stream();
                let rows = rows.map_ok(|row| (row.turn_id, row.item.id)).try_collect();
                return Ok(Outcome::Rows(rows.await?, finished));
            }
            Action::Close => self.client.close().await,
            _ => unreachable!("it takes a thread"),
        }
        Ok(Outcome::Done)
    }

    async fn on_thread(
        &self,
        step: &Step,
        thread: Thread,
        token: &CancellationToken,
        handle: oneshot::Sender<RunHandle>,
    ) -> Result<Outcome> {
        let fixture = &self.fixture;
        let latest_turn = || {
            let turn = fixture
                .stored(step.thread)
                .turns
                .pop()
                .expect("one is seeded");
            fixture.log(Event::SelectedTurn(step.id, turn.id.clone()));
            turn.id
        };
        match step.action {
            Action::Run(options, _) => {
                let first = async {
                    let run = self.prepare(step, &thread, options, token).stream().await?;
                    if let Some((Stop::Handle, _)) = options.stop {
                        let _ = handle.send(run.handle());
                    }
                    self.follow(step, run).await
                };
                let may_repeat =
                    options.has_key && options.stop.is_none() && options.idle.is_none();
                return match first.await {
                    Err(error) if may_repeat && error.delivery() == Delivery::Unknown => {
                        let second = self.prepare(step, &thread, options, token).await;
                        self.log_gap(step);
                        second
                            .map(Outcome::Finished)
                            .map_err(|it| match it.delivery() {
                                Delivery::NotSent => error,
                                _ => it,
                            })
                    }
                    outcome => outcome,
                };
            }
            Action::Rejoin => {
                let run = thread.rejoin(latest_turn()).auto_rejoin().allow_failure();
                return self.follow(step, run.stream().await?).await;
            }
            Action::Enqueue(_) => drop(thread.enqueue(step.text()).await?),
            Action::Interrupt => thread.interrupt(latest_turn()).await?,
            Action::RemoveQueued => {
                if let Some(entry) = fixture.stored(step.thread).header.queued_inputs.first() {
                    thread.queue().remove(&entry.id).await?;
                }
            }
            Action::Subscribe { catch_up } => {
                let watching = self.subscribe(step, thread, catch_up);
                fixture
                    .stop_watching
                    .run_until_cancelled(watching)
                    .await
                    .transpose()?;
            }
            Action::View => {
                let watching = self.view(step, thread);
                fixture
                    .stop_watching
                    .run_until_cancelled(watching)
                    .await
                    .transpose()?;
            }
            Action::Unsubscribe => thread.unsubscribe().await?,
            Action::Configure => {
                let write = thread.update_configuration(|it| it.model = Some(step.text()));
                write.await?;
            }
            Action::Rename => thread.rename(step.text()).await?,
            Action::Archive { duration } => {
                let archived = thread.archive().await;
                fixture.sleep(duration).await;
                archived.and(thread.unarchive().await)?;
            }
            _ => unreachable!("it takes no thread"),
        }
        Ok(Outcome::Done)
    }

    fn prepare(
        &self,
        step: &Step,
        thread: &Thread,
        options: RunOptions,
        token: &CancellationToken,
    ) -> RunBuilder {
        let mut run = thread.run(step.text()).if_busy(options.if_busy);
        if options.auto_rejoin {
            run = run.auto_rejoin();
        }
        if options.has_key {
            run = run.key(format!("key-{}", step.id));
        }
        if options.sets_model {
            run = run.model(ModelSettings::new().model(step.text()));
        }
        if let Some(limit) = options.idle {
            run = run.idle_timeout(self.fixture.scaled(limit));
        }
        if options.interrupt_on_stall {
            run = run.interrupt_on_stall();
        }
        match options.stop {
            Some((Stop::Token, _)) => run = run.cancel_on(token.clone()),
            Some((Stop::Deadline, wait)) => run = run.timeout(self.fixture.scaled(wait)),
            Some((Stop::Handle, _)) | None => {}
        }
        run
    }

    async fn follow(&self, step: &Step, mut run: Run) -> Result<Outcome> {
        while let Some(event) = run.try_next().await? {
            match event {
                RunEvent::AgentMessageDelta(delta) => self.log_text(step, delta.text()),
                RunEvent::CurrentState(state) => self.log_state(step, &state),
                RunEvent::Gap => self.log_gap(step),
                _ => {}
            }
        }
        run.await.map(Outcome::Finished)
    }

    async fn subscribe(&self, step: &Step, thread: Thread, catch_up: bool) -> Result<()> {
        let subscribe = thread.subscribe();
        let mut events = if catch_up {
            subscribe.catch_up()
        } else {
            subscribe
        }
        .await?;
        self.log_gap(step);
        while let Some(event) = events.try_next().await? {
            match event {
                ThreadEvent::Notification(Notification::ItemAgentMessageDelta(delta)) => {
                    self.log_text(step, delta.text());
                }
                ThreadEvent::CurrentState(state) => self.log_state(step, &state),
                ThreadEvent::Gap => self.log_gap(step),
                _ => {}
            }
        }
        Ok(())
    }

    async fn view(&self, step: &Step, thread: Thread) -> Result<()> {
        let mut view = thread.view().await?;
        loop {
            let transcript = NormalizedTranscript::from_view(&view);
            self.fixture.log(Event::Shows(step.id, transcript.into()));
            match view.has_older() {
                true => drop(view.load_older().await?),
                false => drop(view.changed().await?),
            }
        }
    }

    fn log_text(&self, step: &Step, text: &str) {
        for word in text.split_whitespace() {
            self.fixture
                .log(Event::Yielded(step.id, StreamItem::Word(word.into())));
        }
    }

    fn log_state(&self, step: &Step, state: &ThreadResumeCurrentState) {
        let mut items = state.active_items.iter().flatten();
        let text = items.find_map(|item| item.agent_message());
        if let Some(word) = text.and_then(|it| it.text.split_whitespace().next_back()) {
            self.fixture
                .log(Event::Yielded(step.id, StreamItem::State(word.into())));
        }
    }

    fn log_gap(&self, step: &Step) {
        let said = self.fixture.read_with_lost_items(step.thread).words().len();
        self.fixture
            .log(Event::Yielded(step.id, StreamItem::Gap(said)));
    }

    fn tool(&self) -> Tool {
        let alive = self.fixture.tools.clone();
        let fixture = self.fixture.clone();
        let lookup = move |arguments: Value, context: ToolContext| {
            let _alive = &alive;
            let duration = Duration::from_millis(arguments["millis"].as_u64().unwrap_or_default());
            let call = ToolCallLog::start(fixture.clone(), &context);
            async move {
                // Captures the whole guard.
                let call = call;
                call.fixture.sleep(duration).await;
                Ok("found")
            }
        };
        Tool::with_schema(TOOL, "Looks up.", json!({"type": "object"}), lookup)
    }
}

fn builder(fixture: &Arc<Fixture>, client: usize) -> ClientBuilder {
    let settings = fixture.plan.clients[client];
    let backoff = Backoff::new(fixture.scaled(SECOND / 4), fixture.scaled(30 * SECOND));
    let mut builder = Client::builder("simulation")
        .reconnect(backoff)
        .timeout(fixture.scaled(30 * SECOND));
    if let Some(calls) = settings.max_in_flight {
        builder = builder.max_in_flight(calls);
    }
    if let Some((approver, wait)) = settings.approver {
        let fixture = fixture.clone();
        builder = builder.on_incoming(move |prompt| {
            tokio::spawn(handle_approval(
                fixture.clone(),
                client,
                prompt,
                approver,
                wait,
            ));
        });
    }
    match settings.layer {
        Some(layer) => layers::add(builder, layer, fixture),
        None => builder,
    }
}

async fn handle_approval(
    fixture: Arc<Fixture>,
    client: usize,
    prompt: Incoming<ItemApprovalRequest>,
    approver: Approver,
    wait: Duration,
) {
    let Incoming {
        params, responder, ..
    } = prompt;
    let log = |handler_event| {
        fixture.log(Event::Prompt(
            client,
            handler_event,
            params.request_id.clone(),
        ))
    };
    log(HandlerEvent::Started);
    tokio::select! {
        biased;
        () = responder.cancelled() => {}
        () = fixture.sleep(wait), if approver != Approver::NeverAnswers => match approver {
            Approver::Accepts => {
                log(HandlerEvent::Accepted);
                responder.respond(ApprovalResponseResult::new(ApprovalDecision::Accept));
            }
            Approver::Abstains => responder.abstain(),
            Approver::DropsResponder | Approver::NeverAnswers => drop(responder),
        },
    }
    log(HandlerEvent::Finished);
}

/// Logs the start of a tool call, and its end even if it is cancelled.
struct ToolCallLog {
    fixture: Arc<Fixture>,
    call: String,
}

impl ToolCallLog {
    fn start(fixture: Arc<Fixture>, context: &ToolContext) -> Self {
        let call = format!(
            "{} {} {}",
            context.thread_id, context.turn_id, context.call_id
        );
        fixture.log(Event::Tool(HandlerEvent::Started, call.clone()));
        Self { fixture, call }
    }
}

impl Drop for ToolCallLog {
    fn drop(&mut self) {
        self.fixture
            .log(Event::Tool(HandlerEvent::Finished, self.call.clone()));
    }
}
