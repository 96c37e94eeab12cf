//! Stops whichever turn a thread is running.

use dotcraft_wire::TurnId;

use super::history::read_last_turns;
use crate::{
    error::{Error, Result},
    events::has_turn,
    thread::Thread,
};

/// Asks the server which turn is running, and interrupts that turn.
pub(super) async fn interrupt_running_turn(thread: &Thread) -> Result<()> {
    match find_running_turn(thread).await? {
        Some(turn_id) => thread.interrupt(turn_id).await,
        None => Ok(()),
    }
}

async fn find_running_turn(thread: &Thread) -> Result<Option<TurnId>> {
    let runtime = thread.refresh().await?.runtime;
    if runtime.active_turn_id.is_some() || !has_turn(&runtime) {
        return Ok(runtime.active_turn_id);
    }
    // A 0.5 server does not name the turn in its runtime state.
    let last_turn = read_last_turns(thread, 1, None).await?.into_iter().next();
    if let Some(turn) = last_turn.filter(|it| !it.status.is_terminal()) {
        return Ok(Some(turn.id));
    }
    if let Some(turn_id) = thread.client().registry().running_turn(thread.id()) {
        return Ok(Some(turn_id));
    }
    match has_turn(&thread.refresh().await?.runtime) {
        true => Err(Error::unsupported(
            "stopping a turn that is not in history and has sent no event",
        )),
        false => Ok(None),
    }
}
