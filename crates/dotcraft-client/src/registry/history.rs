//! Reads the history that a thread's state needs after it has missed events.

use std::{pin::pin, time::Duration};

use dotcraft_transport::Response;
use dotcraft_wire::{
    SessionThread, SessionTurn, SortDirection, SubAgentChildrenListParams, ThreadId,
    ThreadItemListEntry, ThreadItemsListParams, ThreadReadParams, ThreadTurnsListParams, TurnId,
    TurnNotification,
    methods::{SubagentChildrenList, ThreadItemsList, ThreadRead, ThreadTurnsList},
};
use futures_util::{Stream, TryStreamExt, future::ready};

use crate::{
    Backoff, Error, ErrorKind, Result,
    connection::Connection,
    events::{has_turn, has_work},
    paging::{PageSource, Paged, Paginator},
    state::{InputObservation, Search, SearchResult, TurnEnd},
    timeout::TimeoutPolicy,
};

const BACKOFF: Backoff = Backoff::new(Duration::from_secs(1), Duration::from_secs(30));
const MAX_ATTEMPTS: u32 = 20;

/// Reads one thread through one connection, so a disconnect fails the read.
#[derive(Clone, Copy)]
pub(super) struct History<'a> {
    pub(super) connection: &'a Connection,
    pub(super) thread: &'a ThreadId,
    pub(super) timeout_policy: TimeoutPolicy,
}

impl PageSource for History<'_> {
    async fn get_max_limit<M: Paged>(&self, params: &M::Params) -> Result<i64> {
        M::get_max_limit(&self.connection.server, params)
    }

    async fn request_page<M: Paged>(&self, params: &M::Params) -> Result<Response> {
        self.connection
            .request(M::NAME, params, self.timeout_policy)
            .await
    }
}

impl<'a> History<'a> {
    pub(super) async fn read_header(self) -> Result<SessionThread> {
        let params = ThreadReadParams::new(self.thread);
        let read = self
            .connection
            .call::<ThreadRead>(&params, self.timeout_policy);
        Ok(read.await?.thread)
    }

    /// Repeats a read that a pending prompt depends on, since nothing else would retry it.
    pub(super) async fn retry_with_backoff<T, F: Future<Output = Result<T>>>(
        self,
        read: impl Fn(Self) -> F,
    ) -> Option<T> {
        let should_retry = |outcome: &Result<T>| {
            outcome.as_ref().is_err_and(|error| {
                crate::unwind::catch_panic(
                    || tracing::debug!(thread = %self.thread, ?error, "a read failed"),
                );
                error.is_transient() && self.connection.is_open()
            })
        };
        let outcome = BACKOFF.retry(MAX_ATTEMPTS - 1, || read(self), should_retry);
        outcome.await.ok()
    }

    pub(super) async fn list_active_sub_agents(self) -> Result<Vec<SessionThread>> {
        let mut headers = self.list_sub_agents(false).await?;
        headers.retain(|it| has_work(&it.runtime));
        Ok(headers)
    }

    pub(super) async fn list_sub_agents(self, includes_closed: bool) -> Result<Vec<SessionThread>> {
        if !self.connection.server.capabilities.sub_agent_sessions() {
            return Ok(Vec::new());
        }
        let mut params = SubAgentChildrenListParams::new(self.thread).with_include_threads(true);
        params.include_closed = includes_closed.then_some(true);
        let list = self
            .connection
            .call::<SubagentChildrenList>(&params, self.timeout_policy);
        let children = list.await?.data.into_iter().flatten();
        Ok(children.filter_map(|child| child.thread).collect())
    }

    fn stream_rows<M: Paged>(
        self,
        params: M::Params,
    ) -> impl Stream<Item = Result<M::Row>> + Send + 'a {
        Paginator::<M>::new(params).into_stream(self)
    }

    /// Pages through the items of a turn, oldest first.
    fn paginate_items(self, turn_id: &TurnId) -> Paginator<ThreadItemsList> {
        let params = ThreadItemsListParams::new(self.thread).with_turn_id(turn_id);
        Paginator::new(params.with_sort_direction(SortDirection::Ascending))
    }

    /// Rebuilds the notification that ended `turn_id`. Returns `None` while the turn runs. If the
    /// server reports neither the turn nor its runtime state, `is_known_to_exist` counts as running.
    pub(super) async fn read_turn_end(
        self,
        turn_id: &TurnId,
        is_known_to_exist: bool,
        includes_items: bool,
    ) -> Result<Option<Box<TurnNotification>>> {
        let mut turn = match self.find_turn(turn_id).await {
            Ok(turn) => turn,
            // History may lag behind a running turn, and an ephemeral thread has none.
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::NotFound | ErrorKind::Unsupported | ErrorKind::Server
                ) =>
            {
                if self
                    .is_turn_running(turn_id)
                    .await?
                    .unwrap_or(is_known_to_exist)
                {
                    return Ok(None);
                }
                // It may have ended between the two reads.
                self.find_turn(turn_id).await?
            }
            Err(error) => return Err(error),
        };
        if TurnEnd::of(&turn.status).is_none() {
            return Ok(None);
        }
        if includes_items {
            self.read_items(&mut turn).await?;
        }
        Ok(Some(Box::new(TurnNotification::new(turn))))
    }

    async fn find_turn(self, turn_id: &TurnId) -> Result<SessionTurn> {
        let newest_first =
            self.stream_rows::<ThreadTurnsList>(ThreadTurnsListParams::new(self.thread));
        let turn = pin!(newest_first.try_filter(|turn| ready(turn.id == *turn_id)))
            .try_next()
            .await?;
        turn.ok_or_else(|| {
            let message = format!("thread {} has no turn {turn_id}", self.thread);
            Error::received(ErrorKind::NotFound, message)
        })
    }

    /// Returns `None` if the server does not report the runtime state.
    async fn is_turn_running(self, turn_id: &TurnId) -> Result<Option<bool>> {
        let runtime = match self.read_header().await {
            Err(error) if matches!(error.kind(), ErrorKind::Server | ErrorKind::Unsupported) => {
                return Ok(None);
            }
            read => read?.runtime,
        };
        Ok(match &runtime.active_turn_id {
            Some(active_id) => Some(active_id == turn_id),
            None if has_turn(&runtime) => Some(true),
            None => runtime.running,
        })
    }

    pub(super) async fn read_items(self, turn: &mut SessionTurn) -> Result<()> {
        let (mut paginator, mut rows) = (self.paginate_items(&turn.id), Vec::new());
        paginator.read_until(&self, &mut rows, |_, _| false).await?;
        turn.items = Some(rows.into_iter().map(|row| row.item).collect());
        turn.items_view = None;
        Ok(())
    }

    /// Finds inputs in the running turn, and then in stored history from the newest item.
    pub(super) async fn search(self, search: Search) -> Result<SearchResult> {
        let Search {
            mut target_ids,
            count: mut remaining_count,
            mut lower_bound_turns,
            running: running_turn_id,
        } = search;
        let mut result = SearchResult::default();
        // Returns whether every input has been found.
        let mut record_row = |row: &ThreadItemListEntry| {
            if let Some(observation) = InputObservation::in_item(&row.item) {
                let match_count = observation
                    .ids()
                    .filter(|id| target_ids.remove(*id))
                    .count();
                remaining_count = remaining_count.saturating_sub(match_count.min(1));
                result.observations.push(observation);
            }
            remaining_count == 0
        };

        if let Some(turn_id) = running_turn_id {
            let mut items = pin!(self.paginate_items(&turn_id).into_stream(self));
            while let Some(row) = items.try_next().await? {
                if record_row(&row) {
                    return Ok(result);
                }
            }
        }
        let mut newest_first =
            pin!(self.stream_rows::<ThreadItemsList>(ThreadItemsListParams::new(self.thread)));
        let mut current_turn_id = None;
        while let Some(row) = newest_first.try_next().await? {
            let is_within_bound = match &mut lower_bound_turns {
                Some(remaining_turn_ids) if current_turn_id.as_ref() != Some(&row.turn_id) => {
                    if let Some(previous_id) = current_turn_id.replace(row.turn_id.clone()) {
                        remaining_turn_ids.remove(&previous_id);
                    }
                    !remaining_turn_ids.is_empty()
                }
                _ => true,
            };
            if !is_within_bound || record_row(&row) {
                return Ok(result);
            }
        }
        result.is_complete = true;
        Ok(result)
    }
}
