//! jsonrpsee's client, decoding to the SDK's wire types, with limits so high that it loses nothing.

use std::{collections::HashMap, io, process::Stdio, sync::Arc};

use anyhow::{Context, Result, bail};
use dotcraft_client::wire::{
    ServerNotification, ThreadItemsListParams, ThreadItemsListResult, TurnStartParams,
    TurnStartResult, TurnSteerResult, methods,
};
use futures_util::{
    FutureExt, StreamExt,
    stream::{BoxStream, select_all},
};
use jsonrpsee_core::{
    client::{
        Client, ClientBuilder, ClientT, ReceivedMessage, Subscription, SubscriptionClientT,
        TransportReceiverT, TransportSenderT,
    },
    traits::ToRpcParams,
};
use jsonrpsee_ws_client::WsClientBuilder;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json, value::RawValue};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    process::{ChildStdin, ChildStdout, Command},
    task::unconstrained,
};

use super::{call_concurrently, prompt, steering, text_of};
use crate::{
    job::{Job, Wire, Work},
    server::{GO, Process, thread_id},
    tally::{Sample, Stopwatch, Tally},
};

const MAX_UNREAD: usize = 1 << 24;

pub(super) async fn run(job: Job) -> Result<Sample> {
    match job.wire {
        Wire::Stdio => {
            let mut server = Command::from(job.command("app-server")?)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .kill_on_drop(true)
                .spawn()?;
            let (input, output) = server
                .stdin
                .take()
                .zip(server.stdout.take())
                .context("no pipes")?;
            let output = BufReader::with_capacity(256 << 10, output);
            let client = ClientBuilder::new()
                .max_buffer_capacity_per_subscription(MAX_UNREAD)
                .build_with_tokio(Sender(input), Receiver(output));
            work(client, job).await
        }
        Wire::WebSocket => {
            let mut server = Process::spawn(job)?;
            let client = WsClientBuilder::new()
                .max_buffer_capacity_per_subscription(MAX_UNREAD)
                .max_response_size(u32::MAX)
                .build(format!("ws://{}/ws", server.address()?))
                .await?;
            work(client, job).await
        }
    }
}

async fn work(client: Client, job: Job) -> Result<Sample> {
    let _: Value = client.request("initialize", ByName(json!({}))).await?;
    match job.work {
        Work::Reply(_) | Work::Paced { .. } => runs(&client, job, 1).await,
        Work::Runs { threads } => runs(&client, job, threads).await,
        Work::Turns { .. } => turns(&client, job).await,
        Work::Pages => pages(&client, job).await,
        Work::Calls { in_flight } => {
            let client = Arc::new(client);
            call_concurrently(job, in_flight, |count, tally| {
                calls(client.clone(), count, tally)
            })
            .await
        }
        other => bail!("{other:?} is not for this client"),
    }
}

async fn subscribe<M: ServerNotification>(client: &Client) -> Result<Subscription<M::Params>> {
    Ok(client.subscribe_to_method(M::NAME).await?)
}

async fn start_turn(client: &Client, thread_index: usize) -> Result<TurnStartResult> {
    let params = TurnStartParams::new([prompt()], thread_id(thread_index));
    Ok(client.request("turn/start", ByName(params)).await?)
}

/// One task reads the deltas of all threads, which spares it the SDK's task for each run.
async fn runs(client: &Client, job: Job, thread_count: usize) -> Result<Sample> {
    let mut deltas = subscribe::<methods::ItemAgentMessageDelta>(client).await?;
    let mut items = subscribe::<methods::ItemCompleted>(client).await?;
    let mut ends = subscribe::<methods::TurnCompleted>(client).await?;

    let (mut clock, mut total) = (Stopwatch::start(), Tally::new(job));
    for index in 0..thread_count {
        start_turn(client, index).await?;
    }
    // The known number of deltas spares it a `select!` for each.
    if let Work::Runs { .. } = job.work {
        let ids = (0..thread_count).map(thread_id);
        let mut tallies: HashMap<_, _> = ids.clone().map(|id| (id, total.clone())).collect();
        clock = Stopwatch::start();
        client.notification(GO, ByName(json!({}))).await?;
        for _ in 0..job.size {
            let delta = next(&mut deltas).await?;
            let tally = tallies.get_mut(delta.thread_id.as_str());
            tally.context("unknown thread")?.add(delta.text());
        }
        ids.for_each(|id| total.merge(&tallies[&id]));
    } else {
        while total.events() < job.size {
            total.add(next(&mut deltas).await?.text());
        }
    }
    for _ in 0..thread_count {
        while next(&mut items).await?.item.agent_message().is_none() {}
        next(&mut ends).await?;
    }
    Ok(clock.stop(total))
}

/// The notifications of one method, each decoded and then reduced to the reply's text, if any.
type TextStream = BoxStream<'static, serde_json::Result<Option<String>>>;

async fn subscribe_without_text<M: ServerNotification>(client: &Client) -> Result<TextStream> {
    let subscription = subscribe::<M>(client).await?;
    Ok(subscription.map(|it| it.map(|_| None)).boxed())
}

/// Decodes every notification. Unlike the SDK, it does not keep their order across methods.
async fn turns(client: &Client, job: Job) -> Result<Sample> {
    use methods::*;
    let deltas = subscribe::<ItemAgentMessageDelta>(client).await?;
    let mut events = select_all([
        deltas.map(|it| it.map(|it| Some(it.delta))).boxed(),
        subscribe_without_text::<ItemReasoningDelta>(client).await?,
        subscribe_without_text::<ItemToolCallArgumentsDelta>(client).await?,
        subscribe_without_text::<ItemCommandExecutionOutputDelta>(client).await?,
        subscribe_without_text::<ItemStarted>(client).await?,
        subscribe_without_text::<ItemCompleted>(client).await?,
        subscribe_without_text::<ItemUsageDelta>(client).await?,
        subscribe_without_text::<ThreadTokenUsageUpdated>(client).await?,
        subscribe_without_text::<ThreadStatusChanged>(client).await?,
        subscribe_without_text::<ThreadReadStateChanged>(client).await?,
        subscribe_without_text::<TurnStarted>(client).await?,
    ]);
    let mut ends = subscribe::<TurnCompleted>(client).await?;

    let (clock, mut tally) = (Stopwatch::start(), Tally::new(job));
    for _ in 0..job.size {
        start_turn(client, 0).await?;
        loop {
            tokio::select! {
                biased;
                Some(text) = events.next() => text?.iter().for_each(|it| tally.add(it)),
                end = next(&mut ends) => break end.map(drop)?,
            }
        }
    }
    while let Some(Some(text)) = unconstrained(events.next()).now_or_never() {
        text?.iter().for_each(|it| tally.add(it));
    }
    Ok(clock.stop(tally))
}

async fn next<T: DeserializeOwned>(subscription: &mut Subscription<T>) -> Result<T> {
    Ok(subscription
        .next()
        .await
        .context("the subscription was dropped")??)
}

async fn pages(client: &Client, job: Job) -> Result<Sample> {
    let (clock, mut tally) = (Stopwatch::start(), Tally::new(job));
    let mut params = ThreadItemsListParams::new(thread_id(0));
    loop {
        let page: ThreadItemsListResult =
            client.request("thread/items/list", ByName(&params)).await?;
        for row in page.data {
            tally.add(text_of(&row.item));
        }
        match page.next_cursor {
            Some(cursor) => params = params.with_cursor(cursor),
            None => return Ok(clock.stop(tally)),
        }
    }
}

async fn calls(client: Arc<Client>, count: usize, mut tally: Tally) -> Result<Tally> {
    let params = steering();
    for _ in 0..count {
        let steered: TurnSteerResult = client.request("turn/steer", ByName(params.clone())).await?;
        tally.add(steered.turn_id.as_str());
    }
    Ok(tally)
}

struct ByName<T>(T);

impl<T: Serialize> ToRpcParams for ByName<T> {
    fn to_rpc_params(self) -> serde_json::Result<Option<Box<RawValue>>> {
        serde_json::value::to_raw_value(&self.0).map(Some)
    }
}

struct Sender(ChildStdin);

impl TransportSenderT for Sender {
    type Error = io::Error;

    async fn send(&mut self, mut message: String) -> io::Result<()> {
        message.push('\n');
        self.0.write_all(message.as_bytes()).await
    }
}

struct Receiver(BufReader<ChildStdout>);

impl TransportReceiverT for Receiver {
    type Error = io::Error;

    async fn receive(&mut self) -> io::Result<ReceivedMessage> {
        let mut line = Vec::new();
        match self.0.read_until(b'\n', &mut line).await? {
            0 => Err(io::ErrorKind::UnexpectedEof.into()),
            _ => Ok(ReceivedMessage::Bytes(line)),
        }
    }
}
