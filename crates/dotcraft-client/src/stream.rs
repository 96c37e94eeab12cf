//! What the client's streams and builders have in common.

use std::{
    fmt,
    task::{Context, Poll},
};

use futures_util::future::BoxFuture;
use parking_lot::Mutex;

use crate::Result;

/// Lets a stream be read without importing an extension trait.
macro_rules! stream_methods {
    ($item:ty) => {
        /// The next item, or `None` at the end. Nothing is lost if this future is dropped.
        ///
        /// # Errors
        ///
        /// If the stream has failed, or this item does not decode.
        pub async fn try_next(&mut self) -> $crate::Result<Option<$item>> {
            futures_util::StreamExt::next(self).await.transpose()
        }
    };
}

/// Makes a handle awaitable by way of one of its `async` methods.
macro_rules! await_by {
    ($handle:ty, $method:ident -> $output:ty) => {
        impl IntoFuture for $handle {
            type Output = $crate::Result<$output>;
            type IntoFuture = futures_util::future::BoxFuture<'static, Self::Output>;

            fn into_future(self) -> Self::IntoFuture {
                Box::pin(async move { self.$method().await })
            }
        }
    };
}

/// Makes a builder a future itself, so that `spawn` and `block_on` take it. It needs a field `work`,
/// and a method that moves its choices into the future that does the work.
macro_rules! future_by {
    ([$($generics:tt)*] $builder:ty, $method:ident -> $output:ty) => {
        impl<$($generics)*> Future for $builder {
            type Output = $crate::Result<$output>;

            fn poll(
                mut self: std::pin::Pin<&mut Self>,
                cx: &mut std::task::Context<'_>,
            ) -> std::task::Poll<Self::Output> {
                // Taken out, since `$method` borrows the whole builder.
                let work = std::mem::take(&mut self.work);
                let poll = work.poll_or_begin(cx, || Box::pin(self.$method()));
                self.work = work;
                poll
            }
        }
    };
    ($builder:ty, $method:ident -> $output:ty) => {
        $crate::stream::future_by!([] $builder, $method -> $output);
    };
}

pub(crate) use {await_by, future_by, stream_methods};

/// The future of a builder that has been polled. The lock only makes it `Sync`.
pub(crate) struct Work<T>(Mutex<Option<BoxFuture<'static, Result<T>>>>);

impl<T> Work<T> {
    /// Polls the future, which `begin` creates on the first call.
    pub(crate) fn poll_or_begin(
        &self,
        cx: &mut Context<'_>,
        begin: impl FnOnce() -> BoxFuture<'static, Result<T>>,
    ) -> Poll<Result<T>> {
        self.0.lock().get_or_insert_with(begin).as_mut().poll(cx)
    }
}

impl<T> Default for Work<T> {
    fn default() -> Self {
        Self(Mutex::new(None))
    }
}

impl<T> fmt::Debug for Work<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
