//! The methods of a thread that begin a run.

use dotcraft_wire::TurnId;

use super::{Rejoin, RunBuilder, Submit};
use crate::{Thread, input::IntoInput};

impl Thread {
    /// Runs a turn. Await the builder for its result, or call [`stream`](RunBuilder::stream).
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// println!("{}", thread.run("Say hello.").await?.text());
    /// # Ok(()) }
    /// ```
    pub fn run(&self, input: impl IntoInput) -> RunBuilder<Submit> {
        RunBuilder::submit(self.clone(), input.into_input())
    }

    /// Follows a turn that was started earlier, by any client, to the result that the server
    /// stores for it. The turn may have ended already.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// println!("{}", thread.rejoin("turn_001").await?.text());
    /// # Ok(()) }
    /// ```
    pub fn rejoin(&self, turn: impl Into<TurnId>) -> RunBuilder<Rejoin> {
        RunBuilder::rejoin(self.clone(), turn.into())
    }
}
