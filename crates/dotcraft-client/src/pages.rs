//! Paginated lists.

use std::{
    fmt,
    pin::Pin,
    task::{Context, Poll},
};

use dotcraft_transport::Response;
use dotcraft_wire::{
    McpStatusDetail, SortDirection, ThreadId, ThreadListScope, TurnId,
    methods::{McpServerStatusList, ThreadItemsList, ThreadList, ThreadTurnsList},
};
use futures_util::{Stream, StreamExt, TryStreamExt, stream::BoxStream};

pub use crate::paging::Paged;
use crate::{
    client::Client,
    connection::encode,
    error::Result,
    paging::{PageSource, Paginator, fetch_page},
    stream::stream_methods,
};

/// A cursor as a page gives it: a string, or an `Option` of one. This trait is sealed.
///
/// ```compile_fail,E0277
/// struct Bookmark;
/// impl dotcraft_client::pages::IntoCursor for Bookmark {
///     fn into_cursor(self) -> Option<String> { None }
/// }
/// ```
pub trait IntoCursor: sealed::Sealed {
    /// The cursor, or `None` for the first page.
    fn into_cursor(self) -> Option<String>;
}

mod sealed {
    pub trait Sealed {}
}

impl sealed::Sealed for Option<String> {}
impl sealed::Sealed for String {}
impl<T: AsRef<str> + ?Sized> sealed::Sealed for &T {}

impl IntoCursor for Option<String> {
    fn into_cursor(self) -> Option<String> {
        self
    }
}

impl IntoCursor for String {
    fn into_cursor(self) -> Option<String> {
        Some(self)
    }
}

impl<T: AsRef<str> + ?Sized> IntoCursor for &T {
    fn into_cursor(self) -> Option<String> {
        Some(self.as_ref().to_owned())
    }
}

/// A query for a list, to read by [`page`](Self::page), as a [`stream`](Self::stream) or
/// [`all`](Self::all) at once.
///
/// ```
/// # use dotcraft_client::*;
/// # async fn example(client: Client, thread: Thread) -> Result<()> {
/// let recent = client.threads().list().whole_workspace().include_archived().query("parser").all().await?;
/// let oldest = thread.items().turn("turn_001").ascending().limit(10).page().await?;
/// # Ok(()) }
/// ```
#[must_use = "a query does nothing until it is read"]
pub struct Pages<M: Paged> {
    client: Client,
    params: M::Params,
}

impl<M: Paged> Pages<M> {
    pub(crate) fn new(client: Client, params: M::Params) -> Self {
        Self { client, params }
    }

    pub(crate) fn client(&self) -> &Client {
        &self.client
    }

    pub(crate) fn into_paginator(self) -> Paginator<M> {
        Paginator::new(self.params)
    }

    /// The most rows in one page, which is also never larger than the server allows. It does not
    /// limit a stream, which goes on to the next page, and reads a list of threads in one piece.
    pub fn limit(self, rows: u32) -> Self {
        self.params(|params| *M::limit_mut(params) = Some(rows.into()))
    }

    /// Continues after the page that gave this cursor, which must come from the same query. `None`
    /// begins with the first page.
    pub fn cursor(self, cursor: impl IntoCursor) -> Self {
        self.params(|params| *M::cursor_mut(params) = cursor.into_cursor())
    }

    /// Edits the params directly, for what has no method here.
    pub fn params(mut self, edit: impl FnOnce(&mut M::Params)) -> Self {
        edit(&mut self.params);
        self
    }

    /// One page. It may be empty and still have a cursor; only the lack of one means the end. A
    /// page that is too large to receive is requested again with fewer rows.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// let newest = thread.turns().limit(20).page().await?;
    /// if newest.next_cursor.is_some() {
    ///     let older = thread.turns().limit(20).cursor(newest.next_cursor).page().await?;
    /// }
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`Unsupported`](crate::ErrorKind::Unsupported) if the server would ignore a part of the
    /// query, and [`TooLarge`](crate::ErrorKind::TooLarge) if a single row is over the limit on
    /// messages. It can also fail [as any call](crate::Client::call).
    pub async fn page(mut self) -> Result<M::Result> {
        let (page, _) = fetch_page::<M>(&self.client, &mut self.params).await?;
        Ok(page)
    }

    /// All rows, fetched as they are read. The stream continues after a reconnection.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// let mut items = thread.items().ascending().stream();
    /// while let Some(entry) = items.try_next().await? {
    ///     println!("{}", entry.item.kind);
    /// }
    /// # Ok(()) }
    /// ```
    pub fn stream(self) -> Rows<M::Row> {
        Rows(
            Paginator::<M>::new(self.params)
                .into_stream(self.client)
                .boxed(),
        )
    }

    /// All rows.
    ///
    /// ```
    /// # use dotcraft_client::*;
    /// # async fn example(thread: Thread) -> Result<()> {
    /// let turns = thread.turns().all().await?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// As [`page`](Self::page), and [`Protocol`](crate::ErrorKind::Protocol) if the server repeats
    /// a cursor.
    pub async fn all(self) -> Result<Vec<M::Row>> {
        self.stream().try_collect().await
    }
}

impl Pages<ThreadList> {
    /// The user whose threads to list.
    pub fn user_id(self, user: impl Into<String>) -> Self {
        self.params(|params| params.identity.user_id = user.into())
    }

    /// Lists the threads with this context, in place of those with none.
    pub fn channel_context(self, context: impl Into<String>) -> Self {
        self.params(|params| params.identity.channel_context = Some(context.into()))
    }

    /// Only the threads that come from this channel.
    pub fn channel(self, name: impl Into<String>) -> Self {
        self.params(|params| params.channel_name = Some(name.into()))
    }

    /// The threads of every user and context in the workspace.
    pub fn whole_workspace(self) -> Self {
        self.params(|params| params.scope = Some(ThreadListScope::Workspace))
    }

    /// Archived threads too.
    pub fn include_archived(self) -> Self {
        self.params(|params| params.include_archived = Some(true))
    }

    /// Only the threads that match this text.
    pub fn query(self, text: impl Into<String>) -> Self {
        self.params(|params| params.query = Some(text.into()))
    }
}

impl Pages<ThreadTurnsList> {
    /// Oldest first, in place of newest first.
    pub fn ascending(self) -> Self {
        self.params(|params| params.sort_direction = Some(SortDirection::Ascending))
    }
}

impl Pages<ThreadItemsList> {
    /// Oldest first, in place of newest first.
    pub fn ascending(self) -> Self {
        self.params(|params| params.sort_direction = Some(SortDirection::Ascending))
    }

    /// Only the items of this turn.
    pub fn turn(self, turn: impl Into<TurnId>) -> Self {
        self.params(|params| params.turn_id = Some(turn.into()))
    }
}

impl Pages<McpServerStatusList> {
    /// The servers that this thread sees, in place of the workspace's.
    pub fn thread(self, thread: impl Into<ThreadId>) -> Self {
        self.params(|params| params.thread_id = Some(thread.into()))
    }

    /// How much to report. The default, `Full`, asks each server for its resources.
    pub fn detail(self, detail: McpStatusDetail) -> Self {
        self.params(|params| params.detail = Some(detail))
    }
}

impl PageSource for Client {
    async fn get_max_limit<M: Paged>(&self, params: &M::Params) -> Result<i64> {
        M::get_max_limit(&self.connection().await?.server, params)
    }

    async fn request_page<M: Paged>(&self, params: &M::Params) -> Result<Response> {
        self.send(encode(M::NAME, params)?).await
    }
}

impl<M: Paged> Clone for Pages<M> {
    fn clone(&self) -> Self {
        Self::new(self.client.clone(), self.params.clone())
    }
}

impl<M: Paged> fmt::Debug for Pages<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pages").field(&self.params).finish()
    }
}

/// The rows of a list, across its pages.
#[must_use = "a stream does nothing until it is read"]
pub struct Rows<T>(BoxStream<'static, Result<T>>);

impl<T> Rows<T> {
    stream_methods!(T);
}

impl<T> Stream for Rows<T> {
    type Item = Result<T>;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Result<T>>> {
        self.0.poll_next_unpin(cx)
    }
}

impl<T> fmt::Debug for Rows<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rows").finish_non_exhaustive()
    }
}
