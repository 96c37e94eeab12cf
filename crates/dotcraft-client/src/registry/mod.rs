//! The one map from a thread's id to its state. It gives each state its inputs, and executes the
//! actions that the state returns.
//!
//! One lock guards the map and every state. No application code runs under it: handlers, the
//! destructors of closures and `tracing` calls are queued as effects, which run after unlocking.
//!
//! Each module imports only from the rows below its own:
//!
//! | Modules | Responsibility |
//! |---|---|
//! | `observer`, `router` | Inputs from the connection, and from handlers |
//! | `api`, `reader` | Inputs from handles, and from the server's messages |
//! | `shared` | The lock, and the execution of effects |
//! | `transaction`, `calls` | Actions under the lock; requests to the server |
//! | `job`, `history` | Reads that take several requests |
//! | `requests`, `sub_agents` | The routing of the server's requests |
//! | `spans` | The `tracing` span of a run |
//! | `table`, `entry`, `origins`, `effect` | The data behind the lock |

mod answers;
mod api;
mod calls;
mod effect;
mod entry;
mod history;
mod job;
mod observer;
mod origins;
mod reader;
mod reply;
mod requests;
mod router;
mod shared;
mod spans;
mod status;
mod sub_agents;
mod table;
mod transaction;
mod turn_responses;

pub(crate) use self::{
    api::{Guard, Launch},
    entry::ThreadCallbacks,
    shared::Registry,
    status::RunStatus,
};
