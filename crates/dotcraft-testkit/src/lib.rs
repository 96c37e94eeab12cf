#![doc = include_str!("../README.md")]

mod agent;
mod chat;
mod checks;
#[cfg(feature = "cli")]
pub mod cli;
mod escaping;
mod fault;
mod gate;
#[cfg(any(feature = "hub", feature = "real-server"))]
mod http;
#[cfg(feature = "hub")]
mod hub;
mod link;
#[doc(hidden)]
pub mod matching;
mod mcp;
mod message;
mod model;
mod rejection;
mod release;
#[cfg(feature = "replay")]
mod replay;
#[cfg(feature = "cli")]
mod script_file;
#[cfg(feature = "real-server")]
mod scripted_model;
mod scripts;
mod seed;
mod server;
mod state;
#[cfg(feature = "real-server")]
mod test_server;
mod traffic;

#[cfg(feature = "hub")]
pub use self::hub::FakeHub;
#[cfg(feature = "replay")]
pub use self::replay::Replay;
#[cfg(feature = "cli")]
pub use self::script_file::{ScriptError, ScriptFile};
#[cfg(feature = "websocket")]
pub use self::server::Listener;
pub use self::{
    agent::{
        Agent, Answer, Approval, Plan, Question, Reply, RunningTool, ShellCommand, SubAgent,
        ToolCall, Turn,
    },
    checks::{Expectation, Report},
    fault::{ArmedFault, Fault, On},
    gate::Gate,
    matching::Divergence,
    mcp::{Elicitation, ElicitationUnavailable, McpCall, McpServer, McpState},
    message::{Message, MessageKind, ReplyError},
    release::{Release, UnknownRelease},
    seed::ThreadSeed,
    server::{Connection, FakeServer},
    traffic::Traffic,
};
#[cfg(feature = "real-server")]
pub use self::{
    chat::ModelRequest,
    scripted_model::ScriptedModel,
    test_server::{TestServer, TestServerBuilder},
};
