//! Events, and the queues that carry them to consumers without waiting for any of them.

mod backlog;
mod batch;
mod delta_decoder;
mod envelope;
mod event;
mod frame_template;
mod header_update;
mod mailbox;
mod memory_usage;
mod size;

pub use self::event::ThreadEvent;
pub(crate) use self::{
    backlog::Backlog,
    batch::Batch,
    delta_decoder::DeltaDecoder,
    envelope::Envelope,
    event::ending_of,
    header_update::{HeaderUpdate, has_turn, has_work, runtime_of},
    mailbox::{Receiver, Sender, mailbox},
    memory_usage::MemoryUsage,
    size::estimate_size,
};
