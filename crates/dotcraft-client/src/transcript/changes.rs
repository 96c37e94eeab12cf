//! The parts of a view that have changed.

use dotcraft_wire::{ItemId, TurnId};

/// The parts of a view that have changed since the previous call, so that a screen can redraw only
/// those.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes {
    /// The items that are new or have changed, oldest first. [`Transcript::entry`] finds them.
    ///
    /// [`Transcript::entry`]: crate::Transcript::entry
    pub items: Vec<(TurnId, ItemId)>,
    /// The turns that are new, or whose status or usage has changed, oldest first.
    pub turns: Vec<TurnId>,
    /// Items or turns were removed, or inserted anywhere but at the end. Lay the list out again.
    pub layout: bool,
    /// The agent's plan.
    pub plan: bool,
    /// The inputs that wait for the running turn to end.
    pub queue: bool,
    /// How full the model's context is.
    pub context_usage: bool,
    /// The thread's header: its name, status, activity or settings.
    pub header: bool,
    /// The prompts that wait for the user.
    pub prompts: bool,
    /// Whether the view is connected.
    pub connection: bool,
}
