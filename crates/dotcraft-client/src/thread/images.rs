//! Fetches the images that history refers to.

use base64::{Engine, prelude::BASE64_STANDARD};
use dotcraft_wire::{Method, ThreadImageReadParams, ThreadImageRef, methods::ThreadImageRead};

use super::handle::Thread;
use crate::error::{Error, Result};

impl Thread {
    /// Returns the bytes of a stored image, whose format is the reference's `media_type`. From
    /// DotCraft 0.24.1, items that are read from history have an `image_ref` in place of their data.
    ///
    /// ```
    /// # async fn example(thread: dotcraft_client::Thread) -> dotcraft_client::Result<()> {
    /// for row in thread.items().all().await? {
    ///     let parts = row.item.user_message().and_then(|it| it.native_input_parts.as_ref());
    ///     for image in parts.into_iter().flatten().filter_map(|it| it.image_ref.as_ref()) {
    ///         println!("{}: {} bytes", image.media_type, thread.read_image(image).await?.len());
    ///     }
    /// }
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    ///
    /// [`Server`](crate::ErrorKind::Server) if this thread has no such image. It can also fail [as
    /// any call](crate::Client::call).
    pub async fn read_image(&self, image: &ThreadImageRef) -> Result<Vec<u8>> {
        let params = ThreadImageReadParams::builder()
            .item_id(&image.item_id)
            .thread_id(self.id())
            .turn_id(&image.turn_id)
            .build()
            .with_index(image.index);
        let result = self.client().call::<ThreadImageRead>(params).await?;
        let bytes = BASE64_STANDARD.decode(result.data_base64);
        bytes.map_err(|cause| Error::undecodable(ThreadImageRead::NAME, cause))
    }
}
