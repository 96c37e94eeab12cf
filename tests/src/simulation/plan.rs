//! What happens in a scenario, drawn from its seed before anything runs.

use std::{fmt, time::Duration};

use dotcraft_client::IfBusy;
use dotcraft_testkit::Release;
use fastrand::Rng;

/// No wait in a plan is longer. It is more than a call's timeout.
pub(super) const MAX_DELAY: Duration = Duration::from_secs(50);

/// The one client that has tools. A second would take the binding from it.
pub(super) const TOOL_OWNER: usize = 0;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Plan {
    pub seed: u64,
    pub release: Release,
    pub threads: usize,
    pub clients: Vec<Settings>,
    pub steps: Vec<Step>,
}

/// How one application has set up its client.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Settings {
    /// Whether every message takes a few milliseconds, in which requests overtake each other.
    pub jitter: bool,
    pub max_in_flight: Option<u16>,
    pub layer: Option<Layer>,
    /// What becomes of an approval, and after how long.
    pub approver: Option<(Approver, Duration)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Layer {
    Rebuild,
    Timeout,
    OneAtATime,
    /// Asks again when a response is slow.
    Retry,
    /// Passes each request on later, from a task that outlives its caller.
    Spawn,
    /// Builds a request with other bytes, and awaits a random delay before it passes that on.
    Rewrite,
    /// Panics on some requests, before it passes them on or after their response.
    Panic,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Approver {
    Accepts,
    Abstains,
    DropsResponder,
    NeverAnswers,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Step {
    /// Written `#id`, it is also the step's input, or the value that it writes.
    pub id: usize,
    pub at: Duration,
    pub client: usize,
    pub thread: usize,
    pub action: Action,
    /// The timeout of each call.
    pub limit: Option<Duration>,
    pub drop_after: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Resume { tools: bool },
    Get,
    DropHandle,
    StartThread,
    Run(RunOptions, Script),
    Enqueue(Script),
    Rejoin,
    Interrupt,
    RemoveQueued,
    Subscribe { catch_up: bool },
    View,
    Unsubscribe,
    Read,
    History,
    Configure,
    Rename,
    Archive { duration: Duration },
    Close,
    Fault(Fault),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct RunOptions {
    pub if_busy: IfBusy,
    pub auto_rejoin: bool,
    /// If it then fails with an unknown delivery, it is made once more.
    pub has_key: bool,
    pub sets_model: bool,
    pub stop: Option<(Stop, Duration)>,
    pub idle: Option<Duration>,
    pub interrupt_on_stall: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stop {
    Token,
    Deadline,
    Handle,
}

/// What the agent does in the turn that an input begins.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Script {
    /// Before and after its tool call and prompt.
    pub pause: Duration,
    pub takes_guidance: bool,
    /// How long the tool runs, if the agent calls it.
    pub tool_duration: Option<Duration>,
    pub prompt: Option<Prompt>,
    /// Whether a sub-agent asks for the approval. The thread's first is reused if it is idle.
    pub delegates: bool,
    /// A sub-agent that the turn spawns and does not wait for.
    pub task: Option<Task>,
    pub end: End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Task {
    /// How long the sub-agent works, and then each turn that reads its notice.
    pub duration: Duration,
    /// It passes the work on to a sub-agent of its own, and so reports twice.
    pub is_nested: bool,
    pub end: End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Prompt {
    Approval,
    Question,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum End {
    #[default]
    Completes,
    Fails,
    Hangs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fault {
    Disconnect {
        outage: Duration,
    },
    Stall {
        duration: Duration,
    },
    Restart {
        outage: Duration,
    },
    /// Affects the client's next request whose method begins like this.
    Next(&'static str, RequestFault),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum RequestFault {
    LoseRequest { outage: Duration },
    LoseResponse { outage: Duration },
    DelayRequest(Duration),
    DelayResponse(Duration),
    Overload,
}

impl Plan {
    pub(super) fn new(seed: u64) -> Self {
        let mut rng = PlanRng(Rng::with_seed(seed));
        let clients: Vec<_> = (0..rng.0.usize(2..=3)).map(|_| rng.settings()).collect();
        let mut plan = Self {
            seed,
            release: Release::ALL[seed as usize % Release::ALL.len()],
            threads: if rng.one_in(4) { 2 } else { 1 },
            clients,
            steps: Vec::new(),
        };
        let mut at = Duration::ZERO;
        if rng.0.bool() {
            plan.push(at, TOOL_OWNER, 0, Action::Resume { tools: true });
            at += Duration::from_secs(1);
        }
        for _ in 0..rng.0.usize(6..16) {
            let client = rng.0.usize(..plan.clients.len());
            let thread = rng.0.usize(..plan.threads);
            let action = rng.action(client);
            if let Some(method) = rng.0.choice(action.methods())
                && rng.one_in(4)
            {
                let fault = Fault::Next(method, rng.request_fault());
                plan.push(at, client, thread, Action::Fault(fault));
            }
            let step = plan.push(at, client, thread, action);
            if !action.methods().is_empty() {
                step.limit = rng.one_in(8).then(|| rng.wait());
                step.drop_after = rng.one_in(6).then(|| rng.wait());
            }
            at += rng.wait().min(rng.wait());
        }
        plan
    }

    fn push(&mut self, at: Duration, client: usize, thread: usize, action: Action) -> &mut Step {
        let id = self.steps.len();
        self.steps.push(Step {
            id,
            at,
            client,
            thread,
            action,
            limit: None,
            drop_after: None,
        });
        &mut self.steps[id]
    }

    pub(super) fn step(&self, id: usize) -> Option<&Step> {
        self.steps.iter().find(|step| step.id == id)
    }

    /// The plans that have one thing less than this one.
    pub(super) fn list_simplifications(&self) -> Vec<Self> {
        let mut plans = Vec::new();
        let mut vary = |change: &dyn Fn(&mut Self)| {
            let mut plan = self.clone();
            change(&mut plan);
            plans.extend((plan != *self).then_some(plan));
        };
        for n in (0..self.steps.len()).rev() {
            vary(&|plan| _ = plan.steps.remove(n));
        }
        for n in 0..self.clients.len() {
            vary(&|plan| plan.clients[n].jitter = false);
            vary(&|plan| plan.clients[n].max_in_flight = None);
            vary(&|plan| plan.clients[n].layer = None);
            vary(&|plan| plan.clients[n].approver = None);
        }
        for n in 0..self.steps.len() {
            vary(&|plan| plan.steps[n].limit = None);
            vary(&|plan| plan.steps[n].drop_after = None);
            let simplifications: [fn(&mut RunOptions, &mut Script); 10] = [
                |options, _| options.stop = None,
                |options, _| (options.idle, options.interrupt_on_stall) = (None, false),
                |options, _| options.auto_rejoin = false,
                |options, _| options.has_key = false,
                |options, _| options.sets_model = false,
                |_, script| script.prompt = None,
                |_, script| script.delegates = false,
                |_, script| script.task = None,
                |_, script| script.tool_duration = None,
                |_, script| script.takes_guidance = false,
            ];
            for simplify in simplifications {
                vary(&|plan| {
                    if let Action::Run(options, script) = &mut plan.steps[n].action {
                        simplify(options, script);
                    }
                });
            }
        }
        plans
    }
}

impl Step {
    pub(super) fn text(&self) -> String {
        format!("#{}", self.id)
    }

    /// The name of the sub-agent that the step's turn spawns.
    pub(super) fn task_name(&self) -> String {
        format!("s{}", self.id)
    }

    /// The step that a text comes from.
    pub(super) fn id_in(text: &str) -> Option<usize> {
        text.strip_prefix('#')?.parse().ok()
    }

    pub(super) fn run_options(&self) -> Option<&RunOptions> {
        match &self.action {
            Action::Run(options, _) => Some(options),
            _ => None,
        }
    }

    /// The script of a step that has input.
    pub(super) fn script(&self) -> Option<Script> {
        match self.action {
            Action::Run(_, script) | Action::Enqueue(script) => Some(script),
            _ => None,
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            id,
            at,
            client,
            thread,
            action,
            ..
        } = self;
        write!(f, "#{id} at {at:?}, c{client} on t{thread}: {action:?}")?;
        if let Some(limit) = self.limit {
            write!(f, ", calls limited to {limit:?}")?;
        }
        self.drop_after
            .map_or(Ok(()), |wait| write!(f, ", dropped after {wait:?}"))
    }
}

impl Action {
    /// Whether it goes on until the application leaves.
    pub(super) fn watches(self) -> bool {
        matches!(self, Self::Subscribe { .. } | Self::View)
    }

    /// How the methods begin that this action may call, so that faults can aim at them.
    fn methods(self) -> &'static [&'static str] {
        match self {
            Self::Run(..) => &[
                "turn/",
                "turn/start",
                "turn/enqueue",
                "turn/interrupt",
                "turn/queue",
                "thread/",
            ],
            Self::Enqueue(_) | Self::Interrupt | Self::RemoveQueued => &["turn/"],
            Self::Resume { .. } | Self::Subscribe { .. } | Self::Rejoin => {
                &["thread/", "thread/subscribe", "thread/unsubscribe"]
            }
            Self::View => &["thread/", "thread/items", "thread/turns"],
            Self::StartThread => &["thread/start", "thread/"],
            Self::DropHandle | Self::Unsubscribe => &["thread/unsubscribe"],
            Self::Get | Self::Read => &["thread/read"],
            Self::History => &["thread/items"],
            Self::Configure => &["thread/config"],
            Self::Rename => &["thread/rename"],
            Self::Archive { .. } => &["thread/archive", "thread/unarchive"],
            Self::Close | Self::Fault(_) => &[],
        }
    }
}

struct PlanRng(Rng);

impl PlanRng {
    fn one_in(&mut self, n: u8) -> bool {
        self.0.u8(..n) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())]
    }

    /// No time, a round trip, a few seconds, or about a call's timeout.
    fn wait(&mut self) -> Duration {
        let longest = self.pick(&[0, 20, 20, 8000, 8000, MAX_DELAY.as_millis() as u64]);
        Duration::from_millis(self.0.u64(longest / 8..=longest))
    }

    fn settings(&mut self) -> Settings {
        use Approver::{Abstains, Accepts, DropsResponder, NeverAnswers};
        let layers = [
            Layer::Rebuild,
            Layer::Timeout,
            Layer::OneAtATime,
            Layer::Retry,
            Layer::Spawn,
            Layer::Rewrite,
            Layer::Panic,
        ];
        let approvers = [Accepts, Accepts, Abstains, DropsResponder, NeverAnswers];
        Settings {
            jitter: !self.one_in(3),
            max_in_flight: self.one_in(8).then_some(1),
            layer: self.one_in(3).then(|| self.pick(&layers)),
            approver: self.0.bool().then(|| (self.pick(&approvers), self.wait())),
        }
    }

    fn action(&mut self, client: usize) -> Action {
        match self.0.u8(..100) {
            0..34 => Action::Run(self.run_options(), self.script()),
            34..38 => Action::View,
            38..41 => Action::Enqueue(self.script()),
            41..47 => Action::Resume {
                tools: client == TOOL_OWNER && !self.one_in(4),
            },
            47..49 => Action::Get,
            49..55 => Action::DropHandle,
            55..57 => Action::StartThread,
            57..59 => Action::Rejoin,
            59..61 => Action::Interrupt,
            61..62 => Action::RemoveQueued,
            62..69 => Action::Subscribe {
                catch_up: self.one_in(3),
            },
            69..71 => Action::Unsubscribe,
            71..72 => Action::Read,
            72..74 => Action::History,
            74..79 => Action::Configure,
            79..83 => Action::Rename,
            83..85 => Action::Archive {
                duration: self.wait(),
            },
            85..87 => Action::Close,
            87..94 => Action::Fault(Fault::Disconnect {
                outage: self.wait(),
            }),
            94..98 => Action::Fault(Fault::Stall {
                duration: self.wait(),
            }),
            _ => Action::Fault(Fault::Restart {
                outage: self.wait(),
            }),
        }
    }

    fn run_options(&mut self) -> RunOptions {
        let stops = [Stop::Token, Stop::Deadline, Stop::Handle];
        let idle = self.one_in(5).then(|| self.wait());
        let if_busy = self.pick(&[IfBusy::Fail, IfBusy::Enqueue, IfBusy::Steer]);
        RunOptions {
            if_busy,
            auto_rejoin: self.0.bool(),
            has_key: self.one_in(4),
            sets_model: if_busy == IfBusy::Fail && self.one_in(4),
            stop: self.0.bool().then(|| (self.pick(&stops), self.wait())),
            idle,
            interrupt_on_stall: idle.is_some() && self.0.bool(),
        }
    }

    fn script(&mut self) -> Script {
        use End::{Completes, Fails, Hangs};
        let prompts = [Prompt::Approval, Prompt::Approval, Prompt::Question];
        Script {
            pause: self.wait(),
            takes_guidance: self.0.bool(),
            tool_duration: self.one_in(3).then(|| self.wait()),
            prompt: self.one_in(3).then(|| self.pick(&prompts)),
            delegates: self.one_in(3),
            task: self.one_in(3).then(|| Task {
                duration: self.wait(),
                is_nested: self.one_in(4),
                end: self.pick(&[Completes, Completes, Fails, Hangs]),
            }),
            end: self.pick(&[Completes, Completes, Completes, Fails, Hangs, Hangs]),
        }
    }

    fn request_fault(&mut self) -> RequestFault {
        let wait = self.wait();
        match self.0.u8(..9) {
            0 => RequestFault::LoseRequest { outage: wait },
            1..3 => RequestFault::LoseResponse { outage: wait },
            3..6 => RequestFault::DelayRequest(wait.max(self.wait())),
            6..8 => RequestFault::DelayResponse(wait.max(self.wait())),
            _ => RequestFault::Overload,
        }
    }
}
