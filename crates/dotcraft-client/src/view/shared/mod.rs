//! Views that one task drives and any number of tasks read.
//!
//! A shared view keeps no log of patches. It records the sequence number at which each part last
//! changed, and builds a reader's patch from the current state of the parts that are newer than the
//! reader's number. So a slow reader costs no memory, and its patches are merged by construction.

mod driver;
mod journal;
mod list;
mod mirror;
mod operation;
mod patch;
mod thread;
mod thread_journal;
mod thread_source;

pub(super) use self::mirror::Mirror;
pub use self::{
    list::{ListOperation, SharedList},
    operation::ThreadOperation,
    patch::{Patch, PatchId, Patches},
    thread::SharedView,
};
