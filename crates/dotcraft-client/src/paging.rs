//! Follows the cursors of a list from page to page, and bounds each page by its size in bytes.

use std::{collections::HashSet, error::Error as _};

use dotcraft_transport::{DecodeError, Response};
use dotcraft_wire::{
    ClientRequest, InitializeResult, McpServerRuntimeStatus, SessionTurn, ThreadItemListEntry,
    ThreadSummary,
    methods::{McpServerStatusList, ThreadItemsList, ThreadList, ThreadTurnsList},
};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};

use crate::{
    connection::decode,
    error::{Error, ErrorKind, Result},
    events::MemoryUsage,
    mcp::map_inactive_thread_error,
    release::{Capability, Release},
};

/// The size in bytes that a page should not exceed, going by the rows of the previous page.
const TARGET_PAGE_SIZE: usize = 16 << 20;
/// The number by which the row limit is divided after a page was too large to receive.
const SHRINK_FACTOR: i64 = 4;

/// A method whose result is one page of a list. Only this crate implements it.
pub trait Paged: ClientRequest + sealed::Sealed {
    /// One entry of the list.
    type Row: Send + Unpin + 'static;

    /// Whether a request without a limit returns every row.
    #[doc(hidden)]
    const IS_UNLIMITED_BY_DEFAULT: bool;
    #[doc(hidden)]
    fn cursor_mut(params: &mut Self::Params) -> &mut Option<String>;
    #[doc(hidden)]
    fn limit_mut(params: &mut Self::Params) -> &mut Option<i64>;
    /// Returns the rows of `page` and its next cursor.
    #[doc(hidden)]
    fn split_page(page: Self::Result) -> (Vec<Self::Row>, Option<String>);
    /// Returns the largest `limit` that `server` accepts. Fails if it would ignore part of `params`.
    #[doc(hidden)]
    fn get_max_limit(server: &InitializeResult, params: &Self::Params) -> Result<i64>;
    /// Returns the error to report for a request with `params` that failed with `error`.
    #[doc(hidden)]
    fn map_error(error: Error, _params: &Self::Params) -> Error {
        error
    }
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! paged {
    ($method:ty, $row:ty, unlimited: $unlimited:literal, |$server:pat_param, $params:pat_param| $max_limit:expr $(, $override:item)?) => {
        impl sealed::Sealed for $method {}

        impl Paged for $method {
            type Row = $row;
            const IS_UNLIMITED_BY_DEFAULT: bool = $unlimited;

            fn cursor_mut(params: &mut Self::Params) -> &mut Option<String> {
                &mut params.cursor
            }

            fn limit_mut(params: &mut Self::Params) -> &mut Option<i64> {
                &mut params.limit
            }

            fn split_page(page: Self::Result) -> (Vec<$row>, Option<String>) {
                let rows = Option::<Vec<$row>>::from(page.data).unwrap_or_default();
                (rows, page.next_cursor)
            }

            fn get_max_limit($server: &InitializeResult, $params: &Self::Params) -> Result<i64> {
                $max_limit
            }

            $($override)?
        }
    };
}

paged!(ThreadList, ThreadSummary, unlimited: true, |_, _| Ok(100));
paged!(ThreadTurnsList, SessionTurn, unlimited: false, |server, params| {
    let has_view = params.items_view.is_some() || params.summary_tools.is_some();
    match has_view && !Release::of(server).may_have(Capability::TurnSummaries) {
        true => Err(Error::unsupported("a summary of each turn's items")),
        false => Ok(100),
    }
});
paged!(ThreadItemsList, ThreadItemListEntry, unlimited: false, |server, _| {
    Ok(Release::of(server).max_item_page())
});
paged!(McpServerStatusList, McpServerRuntimeStatus, unlimited: false, |server, _| {
    match server.capabilities.mcp_runtime {
        Some(true) => Ok(500),
        _ => Err(Error::unsupported("the MCP runtime")),
    }
}, fn map_error(error: Error, params: &Self::Params) -> Error {
    map_inactive_thread_error(error, params.thread_id.as_ref())
});

/// Sends the requests for pages: a client, which reconnects, or a single connection.
pub(crate) trait PageSource: Send + Sync {
    /// Returns the largest `limit` that the server accepts for `params`.
    fn get_max_limit<M: Paged>(
        &self,
        params: &M::Params,
    ) -> impl Future<Output = Result<i64>> + Send;

    fn request_page<M: Paged>(
        &self,
        params: &M::Params,
    ) -> impl Future<Output = Result<Response>> + Send;
}

/// Fetches the page that `params` describes, and returns it with its response. While the page
/// is too large to receive, lowers the limit in `params` and requests it again.
pub(crate) async fn fetch_page<M: Paged>(
    source: &impl PageSource,
    params: &mut M::Params,
) -> Result<(M::Result, Response)> {
    let max_limit = source.get_max_limit::<M>(params).await?;
    if let Some(limit) = M::limit_mut(params) {
        *limit = max_limit.min(*limit);
    }
    loop {
        let response = source.request_page::<M>(params).await;
        let error = match response.and_then(|it| Ok((decode(M::NAME, &it)?, it))) {
            Err(error) if is_too_large(&error) => error,
            result => return result.map_err(|error| M::map_error(error, params)),
        };
        let limit = M::limit_mut(params).get_or_insert(max_limit);
        if *limit <= 1 {
            let message = format!("a single row of `{}` is too large to receive", M::NAME);
            return Err(Error::received(ErrorKind::TooLarge, message).with_source(error));
        }
        *limit = (*limit / SHRINK_FACTOR).max(1);
    }
}

/// Returns true if a response was skipped for its size, or if an oversized message that could not
/// be skipped ended the connection.
fn is_too_large(error: &Error) -> bool {
    let cause = error.source().and_then(|it| it.downcast_ref());
    cause.is_some_and(DecodeError::is_too_large) || error.is_overflow()
}

/// A position in a list, from which the following pages are read.
pub(crate) struct Paginator<M: Paged> {
    /// Holds the cursor and the limit of the next request.
    params: M::Params,
    /// The limit that the caller asked for.
    max_row_count: i64,
    used_cursors: HashSet<String>,
    is_exhausted: bool,
    /// About how many bytes the rows of all pages so far hold.
    received_bytes: usize,
}

impl<M: Paged> Paginator<M> {
    pub(crate) fn new(mut params: M::Params) -> Self {
        let max_row_count = M::limit_mut(&mut params).unwrap_or(i64::MAX);
        // A list that comes in one response cannot be shifted by activity between its pages.
        let is_whole = M::IS_UNLIMITED_BY_DEFAULT && M::cursor_mut(&mut params).is_none();
        *M::limit_mut(&mut params) = (!is_whole).then_some(max_row_count);
        Self {
            params,
            max_row_count,
            used_cursors: HashSet::new(),
            is_exhausted: false,
            received_bytes: 0,
        }
    }

    pub(crate) fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }

    /// Appends pages to `rows` until `is_enough` or the end of the list. `is_enough` also gets the
    /// estimated bytes that this call has appended. Fails if those are over the memory limit.
    pub(crate) async fn read_until(
        &mut self,
        source: &impl PageSource,
        rows: &mut Vec<M::Row>,
        mut is_enough: impl FnMut(&[M::Row], usize) -> bool,
    ) -> Result<()> {
        let (start_bytes, mut bytes) = (self.received_bytes, 0);
        while !self.is_exhausted && !is_enough(rows, bytes) {
            rows.extend(self.fetch_next(source).await?);
            bytes = self.received_bytes - start_bytes;
            MemoryUsage::check_bytes(bytes, "the history that was read")?;
        }
        Ok(())
    }

    /// Fetches the rows of the next page. A page can be empty without being the last.
    pub(crate) async fn fetch_next(&mut self, source: &impl PageSource) -> Result<Vec<M::Row>> {
        if let Some(cursor) = M::cursor_mut(&mut self.params)
            && self.used_cursors.contains(cursor)
        {
            let message = format!("`{}` returned cursor {cursor:?} twice", M::NAME);
            return Err(Error::received(ErrorKind::Protocol, message));
        }
        let (page, response) = fetch_page::<M>(source, &mut self.params).await?;
        let size = response.footprint();
        self.received_bytes = self.received_bytes.saturating_add(size);
        let (rows, next_cursor) = M::split_page(page);

        self.is_exhausted = next_cursor.is_none();
        let cursor = std::mem::replace(M::cursor_mut(&mut self.params), next_cursor);
        self.used_cursors.extend(cursor);
        if let Some(limit) = M::limit_mut(&mut self.params)
            && let Some(row_size) = size.checked_div(rows.len())
        {
            // A lowered limit grows back gradually, since the next rows may be large too.
            let max_limit = self.max_row_count.min(limit.saturating_mul(2));
            *limit = max_limit.min((TARGET_PAGE_SIZE / row_size.max(1)).max(1) as i64);
        }
        Ok(rows)
    }

    /// Returns the remaining rows, which are fetched as the stream is read.
    pub(crate) fn into_stream(
        self,
        source: impl PageSource,
    ) -> impl Stream<Item = Result<M::Row>> + Send {
        let pages = stream::try_unfold((self, source), |(mut paginator, source)| async move {
            if paginator.is_exhausted {
                return Ok::<_, Error>(None);
            }
            let rows = paginator.fetch_next(&source).await?;
            Ok(Some((stream::iter(rows).map(Ok), (paginator, source))))
        });
        pages.try_flatten()
    }
}

impl<M: Paged> Clone for Paginator<M> {
    fn clone(&self) -> Self {
        Self {
            params: self.params.clone(),
            used_cursors: self.used_cursors.clone(),
            ..*self
        }
    }
}
