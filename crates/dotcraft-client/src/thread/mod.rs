//! The handle to a thread, and the ways to get one.

mod handle;
mod identity_locks;
mod images;
mod open;
mod queue;
mod restrictions;
mod settings;
mod setup;
mod start;
mod subscription;
mod threads;
mod update;
mod weak;

pub(crate) use self::identity_locks::IdentityLocks;
pub use self::{
    handle::Thread,
    open::{Fork, OpenThread, Resume},
    queue::Queue,
    settings::ModelSettings,
    start::Start,
    subscription::{Subscribe, Subscription},
    threads::Threads,
    weak::WeakThread,
};
