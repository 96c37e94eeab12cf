//! The `run` command.

mod input;
mod outage;
mod progress;
mod secrets;

use std::time::Duration;

use anyhow::{Result, ensure};
use dotcraft_client::{Client, Error, ErrorKind, ReplyText, Run, RunEvent, RunResult, Thread};
use futures_util::FutureExt;
use serde::Serialize;
use serde_json::json;

use self::{outage::Outages, progress::Progress, secrets::EventRedactor};
use crate::{args, output::Output, prompts::Prompts, signals::Interrupt};

pub(crate) async fn run(
    args: args::Run,
    server: &args::Server,
    yes: bool,
    interrupt: &Interrupt,
    out: &mut Output,
) -> Result<()> {
    let input = input::collect_input(&args, server)?;
    server
        .with_client(async |client| {
            let (mut prompts, handlers) = Prompts::new(yes);
            client.add_handlers(handlers.own_runs_only())?;
            let thread = match &args.thread {
                Some(thread) => resume_idle(client, thread).await?,
                None => client.threads().start().await?,
            };
            if args.thread.is_none() && !args.quiet {
                out.print_note(&format!("thread: {}", thread.id()))?;
            }
            let mut outages = Outages::watch(client, Duration::from_secs(args.reconnect_for));
            let mut builder = thread.run(input).auto_rejoin().cancel_on(interrupt.catch());
            if let Some(token_budget) = args.token_budget {
                builder = builder.token_budget(token_budget);
            }
            let run = builder
                .stream()
                .await
                .map_err(|error| outages.take_timeout_error().unwrap_or(error.into()))?;
            let handle = run.handle();
            let mut printer = Printer {
                out,
                is_quiet: args.quiet,
                reply: ReplyText::new(),
                progress: Progress::default(),
                pending_text: String::new(),
                event_redactor: EventRedactor::default(),
            };
            if let Err(error) = follow_run(run, &mut prompts, &mut outages, &mut printer).await {
                // Without output or prompts, the agent would continue unobserved.
                handle.interrupt();
                let _ = handle.await;
                return Err(error);
            }
            let outcome = handle.await;
            if let Some(result) = outcome.as_ref().map_or_else(Error::result, Some) {
                secrets::add_answers(&mut printer.out.redactor, result);
            }
            let failure = outcome.as_ref().err().map(|error| {
                let error = outages.take_timeout_error().unwrap_or(error.clone().into());
                printer.out.redact_error(error)
            });
            let printed = printer.print_result(&outcome, failure.as_ref());
            failure.map_or(printed, Err)
        })
        .await
}

/// Reads the thread before resuming it: a server before 0.8.1 declines a turn's open prompt as soon as any client
/// that received it disconnects.
async fn resume_idle(client: &Client, id: &str) -> Result<Thread> {
    let is_busy = client.threads().get(id).await?.has_turn();
    ensure!(!is_busy, "the thread {id} is busy with another turn");
    Ok(client.threads().resume(id).await?)
}

/// Prints events until the run ends. Its result is reported by the caller.
async fn follow_run(
    mut run: Run,
    prompts: &mut Prompts,
    outages: &mut Outages,
    printer: &mut Printer<'_>,
) -> Result<()> {
    loop {
        let event = match run.try_next().now_or_never() {
            Some(event) => event,
            None => {
                // Flushing only before a wait batches writes, and still prints a single delta at once.
                printer.out.flush()?;
                tokio::select! {
                    biased;
                    Some(note) = outages.next_note() => {
                        printer.out.print_note(&note)?;
                        continue;
                    }
                    event = run.try_next() => event,
                    Some(prompt) = prompts.next() => {
                        prompts.answer(prompt, printer.out).await?;
                        continue;
                    }
                }
            }
        };
        match event {
            Ok(Some(event)) => printer.print_event(event)?,
            Err(error) if error.kind() == ErrorKind::Lagged => {
                // The turn continues, and may still send prompts.
                printer.out.print_note(
                    "output fell behind; the rest of the reply follows when the turn ends",
                )?;
                return prompts
                    .answer_during(run.into_future(), printer.out)
                    .await
                    .map(drop);
            }
            Ok(None) | Err(_) => return Ok(()),
        }
    }
}

struct Printer<'a> {
    out: &'a mut Output,
    is_quiet: bool,
    reply: ReplyText,
    progress: Progress,
    /// The end of the reply so far, if it may become a secret answer.
    pending_text: String,
    event_redactor: EventRedactor,
}

#[derive(Serialize)]
struct EventLine<'a, P> {
    method: &'a str,
    params: P,
}

impl Printer<'_> {
    fn print_event(&mut self, mut event: RunEvent) -> Result<()> {
        if !self.is_quiet && !self.out.is_json {
            // As one text, since `reply` repeats a message that differs from its deltas.
            self.pending_text += self.reply.push(&event);
            let text = self.out.redactor.take_redacted(&mut self.pending_text);
            self.out.print_text(&text)?;
        }
        self.event_redactor
            .redact(&mut event, &mut self.out.redactor);
        if self.is_quiet {
            return Ok(());
        }
        if self.out.is_json {
            return self.print_json_event(event);
        }
        let mut lines = self.progress.on_event(&event);
        lines.try_for_each(|line| self.out.print_note(&line))
    }

    fn print_json_event(&mut self, event: RunEvent) -> Result<()> {
        if matches!(event, RunEvent::Gap) {
            return self.out.print_json(&json!({ "gap": true }));
        }
        let Some(event) = event.into_notification() else {
            return Ok(());
        };
        let (method, params) = (event.method(), event.params());
        if !self.out.redactor.has_secrets() {
            return self.out.print_json(&EventLine { method, params });
        }
        let mut params = serde_json::from_str(&serde_json::to_string(&params)?)?;
        self.out.redactor.redact_json(&mut params);
        self.out.print_json(&EventLine { method, params })
    }

    fn print_result(
        mut self,
        outcome: &Result<RunResult, Error>,
        failure: Option<&anyhow::Error>,
    ) -> Result<()> {
        let (thread, turn_id, turn, text) = match outcome {
            Ok(it) => (
                Some(it.thread_id()),
                Some(it.turn_id()),
                Some(it.turn()),
                it.text(),
            ),
            Err(it) => (it.thread_id(), it.turn_id(), it.turn(), it.partial_text()),
        };
        let usage = outcome.as_ref().map_or_else(Error::usage, RunResult::usage);
        let result = outcome.as_ref().map_or_else(Error::result, Some);
        let report = result.map(RunResult::report);
        if self.out.is_json {
            return self.out.print_json(&json!({
                "threadId": thread,
                "turnId": turn_id,
                "status": turn.map(|turn| &turn.status),
                "text": self.out.redactor.redact_text(text),
                "usage": usage,
                "report": report,
                "error": failure.map(|error| format!("{error:#}")),
            }));
        }
        self.pending_text += &self.reply.finish(text);
        let rest = self.out.redactor.redact_text(&self.pending_text);
        self.out.print_text(&rest)?;
        if outcome.is_ok() || !text.is_empty() {
            self.out.print_text("\n")?;
        }
        self.out.end_line()?;
        if !self.is_quiet {
            let summary = report.unwrap_or_default().to_string();
            let usage = usage.map(progress::describe_usage);
            summary
                .lines()
                .chain(usage.as_deref())
                .try_for_each(|line| self.out.print_note(line))?;
        }
        self.out.flush()
    }
}
