//! The memory of the types that a client holds many of.

use dotcraft_wire::{InputPart, TurnStartParams};

#[test]
fn one_part_of_text_takes_little_memory() {
    let json = r#"{"threadId": "t", "input": [{"type": "text", "text": "Go."}]}"#;

    let params: TurnStartParams = serde_json::from_str(json).unwrap();

    let byte_count = params.input.capacity() * size_of::<InputPart>();
    assert!(byte_count < 400, "{byte_count} bytes");
}
