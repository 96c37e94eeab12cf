//! Sends the requests that a thread's state asks for, and reports their outcomes.

use std::{
    future::pending,
    panic::AssertUnwindSafe,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use dotcraft_transport::Request;
use dotcraft_wire::{
    ClientRequest, SessionThread, ThreadId, ThreadReadParams, ThreadSubscribeParams,
    ThreadUnsubscribeParams, TurnEnqueueParams, TurnId, TurnInterruptParams, TurnQueueRemoveParams,
    TurnQueueStartParams, TurnStartOrEnqueueParams, TurnStartParams, TurnSteerParams, methods::*,
};
use futures_util::{
    FutureExt,
    future::{BoxFuture, OptionFuture, join},
};
use tokio_util::sync::CancellationToken;

use super::{
    answers::read_answers, history::History, job::sync_job, turn_responses::parse_send_response,
};
use crate::{
    Delivery, Error, ErrorKind, Result,
    connection::{Connection, Progress, decode, encode},
    release::has_settings,
    state::{Call, Id, Outcome, Route},
    timeout::{LATE_RESPONSE_TIMEOUT, TimeoutPolicy},
};

pub(super) enum CallReport {
    Outcome(Outcome),
    /// Sub-agents that a call has listed, for the registry to follow.
    SubAgents(Vec<SessionThread>),
    /// A call has interrupted this turn of a sub-agent.
    Interrupted(ThreadId, TurnId),
}

/// Executes a [`Call`] for one thread on one connection.
#[derive(Clone)]
pub(super) struct CallExecutor {
    pub(super) connection: Arc<Connection>,
    pub(super) thread: ThreadId,
    pub(super) timeout_policy: TimeoutPolicy,
    /// Cancelling it prevents the request from being sent, unless it has been written already.
    pub(super) cancellation: Option<CancellationToken>,
    pub(super) on_report: Arc<dyn Fn(CallReport) + Send + Sync>,
}

impl CallExecutor {
    /// Each variant's future is boxed separately, so that a small call has a small task.
    pub(super) fn execute_call(self, call: Call) -> BoxFuture<'static, ()> {
        let thread = self.thread.clone();
        match call {
            Call::Resume { params, subscribes } => {
                let subscribe = Call::Subscribe { replay: false };
                let subscribe = subscribes.then(|| self.clone().execute_call(subscribe));
                let resume =
                    self.call_in_order::<ThreadResume>(&params, LATE_RESPONSE_TIMEOUT, |it| {
                        Outcome::Resumed(it.map(Box::new))
                    });
                join(OptionFuture::from(subscribe), resume)
                    .map(drop)
                    .boxed()
            }
            Call::Subscribe { replay } => {
                let mut params = ThreadSubscribeParams::new(thread);
                params.replay_recent = replay.then_some(true);
                self.call_in_order::<ThreadSubscribe>(&params, LATE_RESPONSE_TIMEOUT, |it| {
                    Outcome::Subscribed(it.map(drop))
                })
            }
            Call::Unsubscribe => {
                let params = ThreadUnsubscribeParams::new(thread);
                self.call_in_order::<ThreadUnsubscribe>(&params, LATE_RESPONSE_TIMEOUT, |it| {
                    Outcome::Unsubscribed(it.map(drop))
                })
            }
            Call::Send {
                run,
                route,
                params,
                timeout_policy,
            } => self.send_input(run, route, params, timeout_policy).boxed(),
            Call::StartQueued(run, entry) => {
                let params = TurnQueueStartParams::new(thread).with_queued_input_id(entry);
                self.call_in_order::<TurnQueueStart>(&params, Duration::ZERO, move |it| {
                    Outcome::StartedQueued(run, it.map(drop))
                })
            }
            Call::Remove(run, entry) => {
                let params = TurnQueueRemoveParams::builder()
                    .thread_id(thread)
                    .queued_input_id(entry)
                    .build();
                self.call_in_order::<TurnQueueRemove>(&params, Duration::ZERO, move |it| {
                    Outcome::Removed(run, it.map(drop))
                })
            }
            Call::Interrupt(run, turn) => {
                let params = TurnInterruptParams::builder()
                    .thread_id(thread)
                    .turn_id(&turn)
                    .build();
                self.call_in_order::<TurnInterrupt>(&params, Duration::ZERO, move |it| {
                    Outcome::Interrupted(run, turn.clone(), it.map(drop))
                })
            }
            Call::Read => {
                let params = ThreadReadParams::new(thread);
                self.call_in_order::<ThreadRead>(&params, Duration::ZERO, |it| {
                    Outcome::Read(it.map(|read| Box::new(read.thread)))
                })
            }
            Call::Search(search) => Box::pin(async move {
                let result = catch_call_panic(self.history().search(search)).await;
                self.report_outcome(Outcome::Searched(result.flatten()));
            }),
            Call::ReadEnd {
                run,
                turn,
                is_known,
                with_items,
            } => Box::pin(async move {
                let end =
                    catch_call_panic(self.history().read_turn_end(&turn, is_known, with_items))
                        .await;
                self.report_outcome(Outcome::End(run, end.flatten()));
            }),
            Call::ReadItems(run, mut end) => Box::pin(async move {
                let result = catch_call_panic(self.history().read_items(&mut end.turn)).await;
                self.report_outcome(Outcome::End(run, result.flatten().map(|()| Some(end))));
            }),
            Call::SyncJob(run, query) => Box::pin(async move {
                let on_interrupted = |thread: &ThreadId, turn: &TurnId| {
                    (self.on_report)(CallReport::Interrupted(thread.clone(), turn.clone()));
                };
                let has_gap = query.has_gap;
                let snapshot = sync_job(self.history(), query, &on_interrupted);
                let snapshot = catch_call_panic(snapshot).await.flatten();
                // Events have announced the sub-agents, unless some were missed.
                let sub_agents = snapshot
                    .iter()
                    .filter(|_| has_gap)
                    .flat_map(|it| &it.sub_agents);
                (self.on_report)(CallReport::SubAgents(
                    sub_agents.map(|it| it.header.clone()).collect(),
                ));
                self.report_outcome(Outcome::JobSynced(run, snapshot.map(Arc::new)));
            }),
            Call::ReadAnswers {
                questions,
                turn,
                asked_at,
            } => Box::pin(async move {
                let read = |history| read_answers(history, &turn, asked_at);
                let messages = self.history().retry_with_backoff(read).await;
                self.report_outcome(Outcome::AnswersRead(
                    questions,
                    messages.unwrap_or_default(),
                ));
            }),
            Call::ListSubAgents => Box::pin(async move {
                if let Some(headers) = self
                    .history()
                    .retry_with_backoff(History::list_active_sub_agents)
                    .await
                {
                    (self.on_report)(CallReport::SubAgents(headers));
                }
            }),
            Call::CheckPrompts {
                prompts,
                is_prompted,
            } => Box::pin(async move {
                if let Some(SessionThread { runtime, .. }) = self.read_header().await {
                    self.report_outcome(Outcome::PromptsChecked {
                        prompts,
                        is_prompted,
                        runtime,
                    });
                }
            }),
        }
    }

    /// Reads the thread's header, and retries transient errors.
    pub(super) async fn read_header(&self) -> Option<SessionThread> {
        let header =
            catch_call_panic(self.history().retry_with_backoff(History::read_header)).await;
        header.ok().flatten()
    }

    fn history(&self) -> History<'_> {
        History {
            connection: &self.connection,
            thread: &self.thread,
            timeout_policy: self.timeout_policy,
        }
    }

    fn report_outcome(&self, outcome: Outcome) {
        (self.on_report)(CallReport::Outcome(outcome));
    }

    /// Sends a request whose result the state receives in wire order with the events.
    fn call_in_order<M: ClientRequest>(
        self,
        params: &M::Params,
        late_response_timeout: Duration,
        create_outcome: impl Fn(Result<M::Result>) -> Outcome + Send + Sync + 'static,
    ) -> BoxFuture<'static, ()> {
        let map_progress = move |progress: Progress<'_>| match progress {
            Progress::Response(response) => Some(create_outcome(decode(M::NAME, response))),
            Progress::TimedOut(_) => None,
            Progress::Failed(error) => Some(create_outcome(Err(error))),
        };
        let (request, policy) = (encode(M::NAME, params), self.timeout_policy);
        self.call_to_completion(
            request,
            policy,
            late_response_timeout,
            Box::new(map_progress),
        )
        .boxed()
    }

    async fn send_input(
        self,
        run: Id,
        route: Route,
        params: Arc<TurnStartParams>,
        policy: TimeoutPolicy,
    ) {
        let (method, request) = encode_input(&route, &params);
        let has_message_id = params.client_user_message_id.is_some();
        let release = self.connection.release;
        // Input with settings holds the write lock, which only its response may release.
        let late_response_timeout = if has_settings(&params) {
            Duration::MAX
        } else {
            LATE_RESPONSE_TIMEOUT
        };
        drop(params);
        let map_progress = move |progress: Progress<'_>| {
            Some(match progress {
                Progress::Response(response) => Outcome::Sent(
                    run,
                    parse_send_response(method, has_message_id, release, response),
                ),
                Progress::TimedOut(error) => Outcome::SendTimedOut(run, error),
                Progress::Failed(error) => Outcome::Sent(run, Err(error)),
            })
        };
        self.call_to_completion(
            request,
            policy,
            late_response_timeout,
            Box::new(map_progress),
        )
        .await;
    }

    async fn call_to_completion(
        self,
        request: Result<Request>,
        policy: TimeoutPolicy,
        late_response_timeout: Duration,
        map_progress: Box<dyn Fn(Progress<'_>) -> Option<Outcome> + Send + Sync>,
    ) {
        let (connection, cancellation) = (self.connection.clone(), self.cancellation.clone());
        // After a panic, both the failure and a late response could be reported.
        let is_finished = AtomicBool::new(false);
        let report = Arc::new(move |progress: Progress<'_>| {
            let is_final = !matches!(progress, Progress::TimedOut(_));
            if !is_finished.fetch_or(is_final, Relaxed)
                && let Some(outcome) = map_progress(progress)
            {
                self.report_outcome(outcome);
            }
        });
        let request = match request {
            Ok(request) => request,
            Err(error) => return report(Progress::Failed(error)),
        };
        let cancelled = async {
            match cancellation {
                Some(token) => token.cancelled().await,
                None => pending().await,
            }
        };
        let deadline = policy.for_method(request.method());
        let on_progress = {
            let report = report.clone();
            move |progress: Progress<'_>| report(progress)
        };
        let call = connection.call_to_completion(
            request,
            deadline,
            late_response_timeout,
            cancelled,
            on_progress,
        );
        if let Err(error) = catch_call_panic(call).await {
            report(Progress::Failed(error));
        }
    }
}

/// Converts a panic of the `tracing` subscriber into an error, since the state awaits an outcome.
async fn catch_call_panic<T>(call: impl Future<Output = T>) -> Result<T> {
    let result = AssertUnwindSafe(call).catch_unwind().await;
    result.map_err(|_| {
        Error::new(
            ErrorKind::Middleware,
            "application code panicked during a call",
        )
        .with_delivery(Delivery::Unknown)
    })
}

fn encode_input(route: &Route, start: &TurnStartParams) -> (&'static str, Result<Request>) {
    fn encode_request<M: ClientRequest>(params: &M::Params) -> (&'static str, Result<Request>) {
        (M::NAME, encode(M::NAME, params))
    }
    let thread = &start.thread_id;
    match route {
        Route::Start => encode_request::<TurnStart>(start),
        Route::StartOrEnqueue => {
            let mut params = TurnStartOrEnqueueParams::new(start.input.clone(), thread);
            params.client_user_message_id = start.client_user_message_id.clone();
            encode_request::<TurnStartOrEnqueue>(&params)
        }
        Route::Enqueue => {
            let mut params = TurnEnqueueParams::new(start.input.clone(), thread);
            params.client_user_message_id = start.client_user_message_id.clone();
            params.sender = start.sender.clone();
            encode_request::<TurnEnqueue>(&params)
        }
        Route::Steer(turn) => {
            let mut params = TurnSteerParams::builder()
                .expected_turn_id(turn)
                .input(start.input.clone())
                .thread_id(thread)
                .build();
            params.client_user_message_id = start.client_user_message_id.clone();
            params.sender = start.sender.clone();
            encode_request::<TurnSteer>(&params)
        }
    }
}
