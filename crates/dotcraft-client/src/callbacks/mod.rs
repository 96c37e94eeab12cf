//! The application's side of the server's requests: its handlers, and the means to reply.

mod channel;
mod handlers;
mod incoming;
mod kind;
mod prompt;

pub(crate) use self::{
    channel::{HandlerResult, ReplyChannel, ReplyRouter},
    handlers::{Handler, create_tool_handler, handler_methods},
    kind::RequestKind,
};
pub use self::{
    handlers::{Answer, Handlers},
    incoming::{Incoming, RawIncoming, Responder},
    prompt::{Pending, Prompt},
};
