//! Views: a thread, or the list of threads, kept current for a screen.
//!
//! A [`SharedView`] or a [`SharedList`] keeps itself current for many readers, which receive
//! [`Patches`]. A [`ThreadView`] or a [`ThreadListView`] has one owner, and changes only inside its
//! `&mut` methods. All views of one thread on a client read the same [`SharedView`].

// Both kinds subscribe first and read second. Events wait while a read is in progress and are then
// applied on top of it, which is correct whichever of the two is the newer.

mod activity;
mod feed;
mod history;
mod interrupt;
mod list;
mod prompts;
mod questions;
mod read_scheduler;
mod replica;
mod shared;
mod snapshot;
mod thread;
mod window;

pub use self::{
    activity::Activity,
    list::{ListChanges, ThreadListView},
    shared::{ListOperation, Patch, PatchId, Patches, SharedList, SharedView, ThreadOperation},
    thread::ThreadView,
};
