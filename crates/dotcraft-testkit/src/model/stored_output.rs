//! The limit on the output that the server stores. Live events have the whole output.

use dotcraft_wire::{ItemPayload, SessionItem};

use crate::{rejection::utf16_len, release::Rules};

const MAX_STORED_BYTES: usize = 64 << 10;

/// Replaces the middle of a command's output or a tool's result that is over the limit.
pub(super) fn truncate_stored_output(item: &mut SessionItem, rules: &Rules) {
    let text = match &mut item.payload {
        Some(ItemPayload::CommandExecution(command)) => &mut command.aggregated_output,
        Some(ItemPayload::ToolResult(result)) => &mut result.result,
        _ => return,
    };
    if rules.truncates_stored_output && text.len() > MAX_STORED_BYTES {
        let marker = format!("\n... [truncated from {} chars] ...\n", utf16_len(text));
        let kept_bytes = MAX_STORED_BYTES - marker.len();
        let head_end = text.floor_char_boundary(kept_bytes / 2);
        let tail_start = text.ceil_char_boundary(text.len() - kept_bytes.div_ceil(2));
        text.replace_range(head_end..tail_start, &marker);
    }
}
