//! The options of a run that concern its whole job.

use super::builder::RunBuilder;

impl<K> RunBuilder<K> {
    /// Stops the job once it has spent `tokens`, and fails with
    /// [`BudgetExceeded`](crate::ErrorKind::BudgetExceeded).
    ///
    /// It counts the input and output tokens of every model call in the job's turns, its sub-agents
    /// and the reminders of a typed run. The server reports a call when it has ended, so each running
    /// thread can exceed the budget by one call. A job whose last call exceeds it can still succeed.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// match thread.run("Review this change.").token_budget(200_000).await {
    ///     Ok(result) => println!("{:?}", result.usage()),
    ///     Err(error) if error.kind() == ErrorKind::BudgetExceeded => println!("{:?}", error.usage()),
    ///     Err(error) => return Err(error),
    /// }
    /// # Ok(()) }
    /// ```
    pub fn token_budget(mut self, tokens: u64) -> Self {
        self.options.token_budget = Some(tokens);
        self
    }

    /// Ends the run with its first turn, even if that turn leaves sub-agents or other tasks running.
    /// The run then neither follows nor stops them.
    pub fn first_turn_only(mut self) -> Self {
        self.options.is_first_turn_only = true;
        self
    }
}
