//! What was received, what was expected, and the report that compares the two.

use std::{
    any::Any,
    borrow::Cow,
    collections::HashMap,
    fmt,
    ops::{Bound, RangeBounds},
    panic::{AssertUnwindSafe, Location, catch_unwind},
    sync::Arc,
};

use dotcraft_wire::{Method, ServerError};
use parking_lot::Mutex;
use serde_json::Value;

use crate::{Message, MessageKind, rejection::Rejection, scripts::Scripts};

/// How many of the last received messages a report lists.
const REPORTED_MESSAGES: usize = 30;

#[derive(Default)]
pub(crate) struct Checks {
    /// Set in a server that runs for long and that no test inspects: it keeps nothing, and prints
    /// its problems.
    pub(crate) standalone: bool,
    pub(crate) allow_unexpected: bool,
    /// The first problem that is a step which a scripted model cannot play.
    pub(crate) unsupported_step: Option<String>,
    received: Vec<Message>,
    calls: HashMap<Cow<'static, str>, Inbox>,
    replies: HashMap<Cow<'static, str>, Inbox>,
    stubs: HashMap<String, Stub>,
    expected: Vec<Arc<Mutex<Expected>>>,
    problems: Vec<String>,
}

/// The received messages of one method.
#[derive(Default)]
pub(crate) struct Inbox {
    pub(crate) messages: Vec<Message>,
    awaited: usize,
}

impl Inbox {
    /// The oldest message that has not been awaited yet.
    pub(crate) fn next(&mut self) -> Option<Message> {
        let message = self.messages.get(self.awaited)?.clone();
        self.awaited += 1;
        Some(message)
    }
}

impl Checks {
    pub(crate) fn log(&mut self, message: &Message) {
        if self.standalone {
            return;
        }
        self.received.push(message.clone());
        let inbox = match message.kind {
            MessageKind::Response => self.replies(message.method.clone()),
            _ => self.calls(message.method.clone()),
        };
        inbox.messages.push(message.clone());
    }

    pub(crate) fn received(&self) -> &[Message] {
        &self.received
    }

    pub(crate) fn calls(&mut self, method: impl Into<Cow<'static, str>>) -> &mut Inbox {
        self.calls.entry(method.into()).or_default()
    }

    pub(crate) fn replies(&mut self, method: impl Into<Cow<'static, str>>) -> &mut Inbox {
        self.replies.entry(method.into()).or_default()
    }

    pub(crate) fn stub(&self, method: &str) -> Option<Stub> {
        self.stubs.get(method).cloned()
    }

    pub(crate) fn stubbed_methods(&self) -> impl Iterator<Item = &str> {
        self.stubs.keys().map(String::as_str)
    }

    /// Returns the stub that this one replaces, to be dropped outside the lock.
    pub(crate) fn set_stub(&mut self, method: &str, stub: Stub) -> Option<Stub> {
        self.stubs.insert(method.to_owned(), stub)
    }

    pub(crate) fn problem(&mut self, problem: String) {
        match self.standalone {
            true => eprintln!("dotcraft-fake: {problem}"),
            false => self.problems.push(problem),
        }
    }

    pub(crate) fn add_unsupported_step(&mut self, problem: String) {
        self.unsupported_step.get_or_insert_with(|| problem.clone());
        self.problem(problem);
    }

    pub(crate) fn unexpected(&mut self, method: &str) {
        if !self.allow_unexpected {
            self.problem(format!(
                "unexpected request {method:?}: it is neither modelled nor stubbed"
            ));
        }
    }

    pub(crate) fn panicked(&mut self, what: &str, panic: &(dyn Any + Send)) {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text
            .or(panic.downcast_ref::<&str>().copied())
            .unwrap_or("no message");
        self.problem(format!("{what} panicked: {text}"));
    }
}

type Responder = dyn Fn(&str) -> Result<Value, Box<ServerError>> + Send + Sync;

/// Answers a request from its params as JSON text.
#[derive(Clone)]
pub(crate) struct Stub {
    pub(crate) respond: Arc<Responder>,
    pub(crate) is_raw: bool,
}

impl Stub {
    pub(crate) fn answer(&self, request: &Message, checks: &Mutex<Checks>) -> Message {
        let params = request
            .envelope()
            .map_or("{}", |envelope| envelope.params());
        let outcome =
            catch_unwind(AssertUnwindSafe(|| (self.respond)(params))).unwrap_or_else(|panic| {
                checks
                    .lock()
                    .panicked(&format!("the stub for {:?}", request.method), &*panic);
                Err(Box::new(Rejection::internal("The stub panicked.").into()))
            });
        request
            .answer(outcome.as_ref().map_err(|error| &**error))
            .raw(self.is_raw)
    }
}

type Filter = Arc<dyn Fn(&Message) -> bool + Send + Sync>;

#[derive(Clone)]
struct Expected {
    method: &'static str,
    filter: Option<Filter>,
    count: (Bound<usize>, Bound<usize>),
    location: &'static Location<'static>,
}

impl Expected {
    fn check(&self, checks: &Mutex<Checks>) -> Option<String> {
        let calls = checks.lock().calls(self.method).messages.clone();
        let fits = |call: &&Message| self.filter.as_ref().is_none_or(|filter| filter(call));
        let count = calls.iter().filter(fits).count();
        if self.count.contains(&count) {
            return None;
        }
        let least = match self.count.0 {
            Bound::Included(n) => n,
            Bound::Excluded(n) => n.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let wanted = match self.count.1 {
            Bound::Included(n) if n == least => format!("exactly {n}"),
            Bound::Included(n) => format!("{least} to {n}"),
            Bound::Excluded(n) => format!("{least} to {}", n.saturating_sub(1)),
            Bound::Unbounded => format!("at least {least}"),
        };
        let others = match calls.len() - count {
            0 => String::new(),
            n => format!(" and {n} that did not match"),
        };
        let Self {
            method, location, ..
        } = self;
        Some(format!(
            "expected {wanted} of {method:?} (at {location}), but got {count}{others}"
        ))
    }
}

/// Says how often the application must call the method `M`: at least once, unless changed.
///
/// It is checked by [`FakeServer::verify`](crate::FakeServer::verify), against every call since
/// the fake began. Dropping this value keeps the expectation.
///
/// ```
/// # use dotcraft_testkit::FakeServer;
/// # use dotcraft_wire::methods::{ThreadStart, TurnInterrupt, TurnStart};
/// # async fn example(fake: &FakeServer) {
/// fake.expect::<ThreadStart>().within(1..=3);
/// fake.expect::<TurnStart>().matching(|params| params.model.is_some()).times(1);
/// fake.expect::<TurnInterrupt>().never();
/// # }
/// ```
pub struct Expectation<M> {
    expected: Arc<Mutex<Expected>>,
    method: std::marker::PhantomData<fn(M)>,
}

impl<M: Method> Expectation<M> {
    #[track_caller]
    pub(crate) fn register(checks: &Mutex<Checks>) -> Self {
        let expected = Arc::new(Mutex::new(Expected {
            method: M::NAME,
            filter: None,
            count: (Bound::Included(1), Bound::Unbounded),
            location: Location::caller(),
        }));
        checks.lock().expected.push(expected.clone());
        Self {
            expected,
            method: std::marker::PhantomData,
        }
    }

    /// Counts only the calls whose params satisfy `filter`.
    pub fn matching(self, filter: impl Fn(&M::Params) -> bool + Send + Sync + 'static) -> Self {
        let filter = move |call: &Message| call.params::<M>().is_some_and(|params| filter(&params));
        self.expected.lock().filter = Some(Arc::new(filter));
        self
    }

    /// Expects exactly `count` calls.
    pub fn times(self, count: usize) -> Self {
        self.within(count..=count)
    }

    /// Expects no call.
    pub fn never(self) -> Self {
        self.times(0)
    }

    /// Expects a number of calls in `range`.
    pub fn within(self, range: impl RangeBounds<usize>) -> Self {
        self.expected.lock().count = (range.start_bound().cloned(), range.end_bound().cloned());
        self
    }
}

impl<M: Method> fmt::Debug for Expectation<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Expectation").field(&M::NAME).finish()
    }
}

/// The problems that [`FakeServer::verify`](crate::FakeServer::verify) found.
///
/// It prints as a list, followed by the last messages that the fake received.
#[derive(Clone)]
pub struct Report {
    problems: Vec<String>,
    received: Vec<Message>,
}

impl Report {
    /// Checks what is outstanding and then forgets it, so that nothing is reported twice.
    pub(crate) fn settle<C>(
        checks: &Mutex<Checks>,
        scripts: &Mutex<Scripts<C>>,
    ) -> Result<(), Self> {
        let (mut problems, expected) = {
            let mut checks = checks.lock();
            (
                std::mem::take(&mut checks.problems),
                std::mem::take(&mut checks.expected),
            )
        };
        problems.extend(expected.iter().filter_map(|expected| {
            let expected = expected.lock().clone();
            expected.check(checks)
        }));
        let unplayed = std::mem::take(&mut scripts.lock().queue);
        problems.extend(
            unplayed
                .iter()
                .map(|script| format!("the turn scripted at {} never ran", script.origin)),
        );
        match problems.is_empty() {
            true => Ok(()),
            false => Err(Self {
                problems,
                received: checks.lock().received.clone(),
            }),
        }
    }

    /// One line for each problem.
    pub fn problems(&self) -> &[String] {
        &self.problems
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "the DotCraft test server found problems:")?;
        for problem in &self.problems {
            writeln!(f, "  - {problem}")?;
        }
        write!(f, "messages received: {}", self.received.len())?;
        let skipped = self.received.len().saturating_sub(REPORTED_MESSAGES);
        for (index, message) in self.received.iter().enumerate().skip(skipped) {
            write!(
                f,
                "\n  {}. {:?} {}",
                index + 1,
                message.kind,
                message.method.escape_debug()
            )?;
        }
        Ok(())
    }
}

impl fmt::Debug for Report {
    /// The same as `Display`, since `unwrap` and a test that returns an error print this.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Report {}
