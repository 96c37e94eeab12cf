//! The `tracing` span of a run.

use std::{
    collections::BTreeMap,
    fmt::Debug,
    future::ready,
    sync::{Arc, OnceLock},
    time::Duration,
};

use dotcraft_client::Tool;
use dotcraft_testkit::{Approval, Turn};
use dotcraft_wire::ApprovalDecision;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::time::sleep;
use tracing::{
    Dispatch, Event, Instrument,
    field::{Field, Visit},
    span::{Attributes, Id, Record},
    subscriber::{DefaultGuard, NoSubscriber},
};
use tracing_subscriber::{
    Layer, Registry,
    filter::LevelFilter,
    layer::{Context, SubscriberExt},
};

use crate::world::builder;

#[derive(Clone, Debug, Default)]
struct Fields(BTreeMap<&'static str, String>);

impl Fields {
    fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }
}

impl Visit for Fields {
    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        let text = format!("{value:?}");
        self.0
            .insert(field.name(), text.trim_matches('"').to_owned());
    }
}

#[derive(Default)]
struct Trace {
    /// The fields of each span that has closed.
    spans: Vec<Fields>,
    /// For each event of this module, the names of its spans from the root.
    event_scopes: Vec<Vec<&'static str>>,
}

#[derive(Clone, Default)]
struct Collector(Arc<Mutex<Trace>>);

impl Collector {
    /// Collects at the info level, on this thread.
    fn install() -> (Self, DefaultGuard) {
        // With a single subscriber, tracing lets a thread that has none disable a call site for all.
        static SECOND: OnceLock<Dispatch> = OnceLock::new();
        SECOND.get_or_init(|| Dispatch::new(NoSubscriber::new()));
        let collector = Self::default();
        let subscriber = Registry::default()
            .with(collector.clone())
            .with(LevelFilter::INFO);
        (collector, tracing::subscriber::set_default(subscriber))
    }

    /// Waits until the client is idle, and returns what has been collected since the previous call.
    async fn take_trace(&self) -> Trace {
        sleep(Duration::from_secs(1)).await;
        std::mem::take(&mut self.0.lock())
    }
}

impl Layer<Registry> for Collector {
    fn on_new_span(&self, attributes: &Attributes<'_>, id: &Id, cx: Context<'_, Registry>) {
        let mut fields = Fields::default();
        attributes.record(&mut fields);
        cx.span(id).unwrap().extensions_mut().insert(fields);
    }

    fn on_record(&self, id: &Id, values: &Record<'_>, cx: Context<'_, Registry>) {
        values.record(
            cx.span(id)
                .unwrap()
                .extensions_mut()
                .get_mut::<Fields>()
                .unwrap(),
        );
    }

    fn on_event(&self, event: &Event<'_>, cx: Context<'_, Registry>) {
        if event.metadata().target() == module_path!() {
            let spans = cx
                .event_scope(event)
                .into_iter()
                .flat_map(|it| it.from_root());
            self.0
                .lock()
                .event_scopes
                .push(spans.map(|it| it.name()).collect());
        }
    }

    fn on_close(&self, id: Id, cx: Context<'_, Registry>) {
        let fields = cx.span(&id).unwrap().extensions_mut().remove::<Fields>();
        self.0.lock().spans.extend(fields);
    }
}

fn create_logging_tool() -> Tool {
    Tool::with_schema(
        "lookup",
        "Logs.",
        json!({ "type": "object" }),
        async |_: Value, _| {
            tracing::info!("in the tool");
            Ok::<_, dotcraft_client::ToolError>("Found.")
        },
    )
}

fn log_and_accept<T>(_: T) -> impl Future<Output = ApprovalDecision> {
    tracing::info!("in the handler");
    ready(ApprovalDecision::Accept)
}

scenarios! { on [v0_5_memory v0_28_memory]
    async fn a_span_records_the_outcome_and_the_tokens_of_its_run(world: World) {
        let (collector, _guard) = Collector::install();
        let thread = world.thread().await;
        world.fake.script(Turn::new().report_usage(10, 2).say("Done."));
        world.fake.script(Turn::new().report_usage(7, 1).fail("Overloaded."));

        thread.run("Go.").await.unwrap();
        let error = thread.run("Go.").await.unwrap_err();

        let [completed, failed] = &collector.take_trace().await.spans[..] else { panic!("expected two spans") };
        let names = ["outcome", "error.type", "otel.status_code", "gen_ai.usage.input_tokens", "gen_ai.usage.output_tokens"];
        assert_eq!(names.map(|it| completed.get(it)), [Some("completed"), None, None, Some("10"), Some("2")]);
        assert_eq!(names.map(|it| failed.get(it)), [error.code(), error.code(), "error", "7", "1"].map(Some));
        assert_eq!(completed.get("gen_ai.operation.name"), Some("invoke_agent"));
        assert_eq!(completed.get("gen_ai.conversation.id"), Some(thread.id().as_str()));
    }

    async fn tools_and_handlers_run_in_the_span_of_their_run(world: World) {
        let (collector, _guard) = Collector::install();
        let client = world.connect(builder().on_approval(log_and_accept)).await;
        let thread = client.threads().start().tool(create_logging_tool()).await.unwrap();
        world.fake.script_by_default(Turn::new().call_tool("lookup", json!({})).ask_approval(Approval::shell("make")));

        thread.run("Go.").into_future().instrument(tracing::info_span!("first")).await.unwrap();
        thread.run("Go.").into_future().instrument(tracing::info_span!("second")).await.unwrap();

        let expected = [["first", "run"], ["first", "run"], ["second", "run"], ["second", "run"]];
        assert_eq!(collector.take_trace().await.event_scopes, expected);
    }
}

scenarios! { on [v0_28_memory]
    async fn the_handler_of_a_sub_agents_prompt_runs_in_the_span_of_the_run(world: World) {
        let (collector, _guard) = Collector::install();
        let client = world.connect(builder().on_approval(log_and_accept)).await;
        let thread = client.threads().start().await.unwrap();
        let task = Turn::new().pause(Duration::from_secs(5)).ask_approval(Approval::shell("make"));
        world.fake.script(Turn::new().sub_agent("Build.", task).hang());

        let _run = thread.run("Go.").start().await.unwrap();
        sleep(Duration::from_secs(10)).await;

        assert_eq!(collector.take_trace().await.event_scopes, [["run"]]);
    }

    async fn a_handler_in_another_clients_turn_runs_outside_any_run(world: World) {
        let (collector, _guard) = Collector::install();
        let thread = world.thread().await;
        let _view = thread.view().await.unwrap();
        let observer = world.connect(builder().on_approval(log_and_accept)).await;
        let _observed = observer.threads().resume(thread.id()).await.unwrap();
        world.fake.script(Turn::new().ask_approval(Approval::shell("make")));

        thread.run("Go.").await.unwrap();

        assert_eq!(collector.take_trace().await.event_scopes, [[""; 0]]);
    }

    async fn a_stored_result_records_no_tokens(world: World) {
        let (collector, _guard) = Collector::install();
        let thread = world.thread().await;
        world.fake.script(Turn::new().report_usage(10, 2).say("Done."));

        for expected in [Some("10"), None] {
            thread.run("Go.").key("job").await.unwrap();
            let span = collector.take_trace().await.spans.remove(0);
            assert_eq!((span.get("outcome"), span.get("gen_ai.usage.input_tokens")), (Some("completed"), expected));
        }
    }
}
