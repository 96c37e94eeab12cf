//! The header of a WebSocket frame, by RFC 6455, section 5.2.

const FINAL_BIT: u8 = 0x80;
const CONTROL_BIT: u8 = 0x08;
const CONTINUATION_OPCODE: u8 = 0;
const TEXT_OPCODE: u8 = 1;
const MASK_BIT: u8 = 0x80;
const MASK_LEN: usize = 4;

pub(super) struct FrameHeader {
    header_len: usize,
    pub(super) payload_len: u64,
    pub(super) kind: FrameKind,
    pub(super) is_final: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FrameKind {
    Text,
    Continuation,
    Control,
    /// A data frame that is binary or masked, or has a reserved bit set.
    Other,
}

impl FrameHeader {
    /// Returns `None` if `bytes` ends before the payload length does.
    pub(super) fn parse(bytes: &[u8]) -> Option<Self> {
        let (&[first, second], rest) = bytes.split_first_chunk()?;
        let (length_len, payload_len) = match second & !MASK_BIT {
            126 => (2, u16::from_be_bytes(*rest.first_chunk()?).into()),
            127 => (8, u64::from_be_bytes(*rest.first_chunk()?)),
            length => (0, length.into()),
        };
        let is_masked = second & MASK_BIT != 0;
        Some(Self {
            header_len: 2 + length_len + if is_masked { MASK_LEN } else { 0 },
            payload_len,
            kind: match first & !FINAL_BIT {
                TEXT_OPCODE if !is_masked => FrameKind::Text,
                CONTINUATION_OPCODE if !is_masked => FrameKind::Continuation,
                opcode if opcode & CONTROL_BIT != 0 => FrameKind::Control,
                _ => FrameKind::Other,
            },
            is_final: first & FINAL_BIT != 0,
        })
    }

    pub(super) fn frame_len(&self) -> u64 {
        self.payload_len.saturating_add(self.header_len as u64)
    }
}

/// Returns the header of an unmasked text frame that is a whole message.
pub(super) fn encode_text_header(payload_len: u64) -> Vec<u8> {
    let length = payload_len.to_be_bytes();
    let (marker, extended_length) = match payload_len {
        ..126 => (length[7], &[][..]),
        126..=0xffff => (126, &length[6..]),
        _ => (127, &length[..]),
    };
    [&[FINAL_BIT | TEXT_OPCODE, marker], extended_length].concat()
}
