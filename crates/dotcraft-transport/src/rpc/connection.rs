//! The state that a connection's handles share with its driver.

use std::{
    collections::VecDeque,
    mem,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering},
    task::Waker,
};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use tokio::sync::{SetOnce, oneshot};

use super::{Response, message::ResponseHook};
use crate::{CallError, Error, Frame};

pub(super) struct Connection {
    state: Mutex<State>,
    pub(super) max_outgoing: Option<AtomicUsize>,
    /// Outside the lock, since the driver reads it for every frame.
    aborted: AtomicBool,
    /// Whether `State::refusal` is set. Outside the lock, since callers ask before every call.
    closed: AtomicBool,
    /// Why the connection ended. Set once the handler and every pending call have been notified.
    pub(super) cause: SetOnce<Error>,
    /// Set once the transport has been dropped.
    pub(super) released: SetOnce<()>,
}

#[derive(Default)]
struct State {
    outbox: VecDeque<Outgoing>,
    calls: FxHashMap<i64, Call>,
    /// Set while the driver sleeps.
    driver: Option<Waker>,
    /// Why no more messages are taken.
    refusal: Option<Error>,
}

pub(super) struct Outgoing {
    pub(super) frame: Frame,
    /// The id, if the frame is one of our requests.
    pub(super) call: Option<i64>,
}

/// What is left after frames have been collected.
#[derive(PartialEq)]
pub(super) enum Outbox {
    Empty,
    More,
    Closed,
}

/// A request of ours that has no response yet.
pub(super) struct Call {
    pub(super) reply: oneshot::Sender<Result<Response, CallError>>,
    pub(super) hook: Option<ResponseHook>,
}

impl Call {
    pub(super) fn complete(self, response: Response) {
        if let Some(hook) = self.hook {
            hook(&response);
        }
        let _ = self.reply.send(Ok(response));
    }

    pub(super) fn fail(self, cause: Error, sent: bool) {
        let _ = self.reply.send(Err(CallError { cause, sent }));
    }
}

impl Connection {
    pub(super) fn new(max_outgoing: Option<usize>) -> Self {
        Self {
            state: Mutex::default(),
            max_outgoing: max_outgoing.map(AtomicUsize::new),
            aborted: AtomicBool::new(false),
            closed: AtomicBool::new(false),
            cause: SetOnce::new(),
            released: SetOnce::new(),
        }
    }

    /// Queues a frame that expects no response.
    pub(super) fn send(&self, frame: Frame) -> Result<(), Error> {
        self.enqueue(frame, |_| None)
    }

    /// Queues a request, or fails its call at once.
    pub(super) fn call(&self, id: i64, frame: Frame, call: Call) {
        let mut call = Some(call);
        let queued = self.enqueue(frame, |state| {
            state.calls.insert(id, call.take()?);
            Some(id)
        });
        if let (Err(cause), Some(call)) = (queued, call) {
            call.fail(cause, false);
        }
    }

    fn enqueue(
        &self,
        frame: Frame,
        register: impl FnOnce(&mut State) -> Option<i64>,
    ) -> Result<(), Error> {
        let limit = self.max_outgoing.as_ref();
        Error::check_outgoing(&frame, limit.map(|it| it.load(Ordering::Relaxed)))?;
        self.update_and_wake(|state| {
            if let Some(refusal) = &state.refusal {
                return Err(refusal.clone());
            }
            let call = register(state);
            state.outbox.push_back(Outgoing { frame, call });
            Ok(())
        })
    }

    fn update_and_wake<T>(&self, update: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state.lock();
        let outcome = update(&mut state);
        let driver = state.driver.take();
        drop(state);
        if let Some(driver) = driver {
            driver.wake();
        }
        outcome
    }

    pub(super) fn take_call(&self, id: i64) -> Option<Call> {
        self.state.lock().calls.remove(&id)
    }

    /// Takes out a request that the driver has not collected.
    pub(super) fn withdraw(&self, id: i64) -> bool {
        let mut state = self.state.lock();
        let Some(position) = state.outbox.iter().position(|it| it.call == Some(id)) else {
            return false;
        };
        state.outbox.remove(position);
        let call = state.calls.remove(&id);
        drop(state);
        if let Some(call) = call {
            call.fail(Error::Withdrawn, false);
        }
        true
    }

    pub(super) fn pending_calls(&self) -> usize {
        self.state.lock().calls.len()
    }

    /// Takes no more messages. The driver writes those that are queued, then closes.
    pub(super) fn close(&self) {
        self.update_and_wake(|state| self.refuse(state, Error::Closed));
    }

    /// Takes no more messages. Returns the first cause that was given, which may be an earlier one.
    fn refuse(&self, state: &mut State, cause: Error) -> Error {
        self.closed.store(true, Ordering::Relaxed);
        state.refusal.get_or_insert(cause).clone()
    }

    pub(super) fn abort(&self) {
        self.aborted.store(true, Ordering::Relaxed);
        self.close();
    }

    pub(super) fn is_closed(&self) -> bool {
        self.closed.load(Ordering::Relaxed)
    }

    pub(super) fn is_aborted(&self) -> bool {
        self.aborted.load(Ordering::Relaxed)
    }

    /// Says that the driver runs, so that what its handler sends need not wake it.
    pub(super) fn driver_awake(&self) {
        self.state.lock().driver = None;
    }

    /// Moves queued frames to the end of `batch` until it has grown by `bytes`, and has the next
    /// frame wake the driver.
    pub(super) fn collect(
        &self,
        batch: &mut VecDeque<Outgoing>,
        mut bytes: usize,
        driver: &Waker,
    ) -> Outbox {
        let mut state = self.state.lock();
        while bytes > 0
            && let Some(next) = state.outbox.pop_front()
        {
            bytes = bytes.saturating_sub(next.frame.len());
            batch.push_back(next);
        }
        state.driver = Some(driver.clone());
        match (&state.refusal, state.outbox.is_empty()) {
            (Some(_), _) => Outbox::Closed,
            (None, true) => Outbox::Empty,
            (None, false) => Outbox::More,
        }
    }

    /// Refuses further messages with `cause`, unless there is a reason already, and returns the
    /// reason with the calls that are pending. The queued frames move to `batch`.
    pub(super) fn end(
        &self,
        cause: Error,
        batch: &mut VecDeque<Outgoing>,
    ) -> (Error, FxHashMap<i64, Call>) {
        let mut state = self.state.lock();
        batch.append(&mut state.outbox);
        let cause = self.refuse(&mut state, cause);
        (cause, mem::take(&mut state.calls))
    }
}
