//! The images of user messages, which history pages replace with a reference.

use dotcraft_wire::{methods::ThreadImageRead, *};

use super::call::Call;
use crate::{
    rejection::{Outcome, Rejection},
    state::ServerState,
};

/// The media type and the base64 data of an inline image.
fn split_data_url(part: &InputPart) -> Option<(&str, &str)> {
    let url = part
        .url
        .as_deref()
        .filter(|_| part.kind == InputKind::Image)?;
    let (head, data) = url.trim().split_once(',')?;
    Some((head.get("data:".len()..)?.split(';').next()?, data))
}

/// Reduces a user message to its form in a page: references for images, and no materialized parts.
pub(super) fn defer_images(item: &mut SessionItem) {
    let Some(ItemPayload::UserMessage(message)) = &mut item.payload else {
        return;
    };
    message.materialized_input_parts = None;
    for (part, index) in message.native_input_parts.iter_mut().flatten().zip(0_i64..) {
        if let Some((media_type, _)) = split_data_url(part) {
            let reference = ThreadImageRef::builder()
                .index(index)
                .item_id(&item.id)
                .media_type(media_type)
                .turn_id(&item.turn_id)
                .build();
            (part.image_ref, part.url) = (Some(reference.into()), None);
        }
    }
}

impl ServerState {
    pub(super) fn read_image(
        &mut self,
        call: Call<ThreadImageRead>,
        params: ThreadImageReadParams,
    ) -> Outcome {
        let thread = self.read_stored_thread(&params.thread_id)?;
        let find_image = || {
            let items = &thread.turns[thread.turn_index(&params.turn_id)?].items;
            let message = items
                .iter()
                .find(|item| item.id == params.item_id)?
                .user_message()?;
            let index = usize::try_from(params.index.unwrap_or(0)).ok()?;
            split_data_url(message.native_input_parts.as_ref()?.get(index)?)
        };
        let (media_type, data) = find_image()
            .ok_or_else(|| Rejection::invalid_params("The referenced image does not exist."))?;
        let result = ThreadImageReadResult::builder()
            .data_base64(data)
            .media_type(media_type)
            .build();
        self.reply(call, &result)
    }
}
