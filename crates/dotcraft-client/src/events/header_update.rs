//! The changes that notifications make to a thread's header, under any release's method names.

use std::mem;

use dotcraft_wire::{
    Notification, SessionThread, ThreadMode, ThreadRuntimeState, ThreadStatus, ThreadSummary,
};

pub(crate) enum HeaderUpdate<'a> {
    /// A whole header, from `thread/updated`.
    Header(&'a SessionThread),
    Runtime(&'a ThreadRuntimeState),
    Status(ThreadStatus),
    Name(&'a Option<String>),
    Mode(&'a ThreadMode),
}

impl<'a> HeaderUpdate<'a> {
    pub(crate) fn from_notification(notification: &'a Notification) -> Option<Self> {
        use Notification::*;
        Some(match notification {
            ThreadUpdated(it) => Self::Header(&it.thread),
            ThreadLifecycleChanged(it) => Self::Status(it.new_status.clone()?),
            ThreadArchived(_) => Self::Status(ThreadStatus::Archived),
            ThreadUnarchived(_) => Self::Status(ThreadStatus::Active),
            ThreadRenamed(it) => Self::Name(&it.display_name),
            ThreadSettingsUpdated(it) => Self::Mode(&it.mode),
            other => Self::Runtime(runtime_of(other)?),
        })
    }

    pub(crate) fn apply(self, header: &mut SessionThread) {
        match self {
            // `thread/updated` is not ordered with the notifications about the runtime state and
            // the queue, so its copies of those can be older than the ones held.
            Self::Header(updated) => {
                let previous = mem::replace(header, updated.clone());
                header.runtime = previous.runtime;
                header.queued_inputs = previous.queued_inputs;
            }
            Self::Runtime(runtime) => header.runtime = runtime.clone(),
            Self::Status(status) => header.status = status,
            Self::Name(name) => header.display_name.clone_from(name),
            Self::Mode(mode) => {
                header.configuration.get_or_insert_default().mode = Some(mode.clone())
            }
        }
    }

    /// Applies a new name or runtime state to a row of the thread list, and returns whether the row
    /// changed. Any other update can change which rows the list has, so it takes a new listing.
    pub(crate) fn apply_to_summary(self, summary: &mut ThreadSummary) -> bool {
        match self {
            Self::Runtime(runtime) => {
                summary.runtime.replace(runtime.clone()).as_ref() != Some(runtime)
            }
            Self::Name(name) => mem::replace(&mut summary.display_name, name.clone()) != *name,
            Self::Header(_) | Self::Status(_) | Self::Mode(_) => false,
        }
    }
}

/// The state that a runtime broadcast reports, under its old method name or its new one.
pub(crate) fn runtime_of(notification: &Notification) -> Option<&ThreadRuntimeState> {
    match notification {
        Notification::ThreadRuntimeChanged(changed) => changed.runtime.as_ref(),
        Notification::ThreadStatusChanged(changed) => changed.runtime.as_ref(),
        _ => None,
    }
}

/// Whether a turn is in progress, which includes one that waits for an answer.
pub(crate) fn has_turn(runtime: &ThreadRuntimeState) -> bool {
    runtime.running == Some(true)
        || runtime.waiting_on_approval == Some(true)
        || runtime.active_turn_id.is_some()
}

/// Whether a turn or one of the thread's sub-agents is in progress.
pub(crate) fn has_work(runtime: &ThreadRuntimeState) -> bool {
    has_turn(runtime) || runtime.has_background_work()
}
