//! The events with which a run or a subscription resumes after it has missed some.

use dotcraft_wire::ThreadResumeCurrentState;

use crate::ThreadEvent;

/// What a consumer must be told before it gets live events again.
pub(super) struct CatchUp<'a> {
    pub(super) has_missed_events: bool,
    /// Valid only at the position of the `thread/resume` response among the events.
    pub(super) current_state: Option<&'a ThreadResumeCurrentState>,
    pub(super) has_lost_tools: bool,
}

impl CatchUp<'_> {
    /// `Gap`, `CurrentState` and `ToolsLost`, in this order, as far as each applies.
    pub(super) fn into_events(self) -> impl Iterator<Item = ThreadEvent> {
        let current_state = self.current_state.cloned().map(Box::new);
        let events = [
            self.has_missed_events.then_some(ThreadEvent::Gap),
            current_state.map(ThreadEvent::CurrentState),
            self.has_lost_tools.then_some(ThreadEvent::ToolsLost),
        ];
        events.into_iter().flatten()
    }
}
