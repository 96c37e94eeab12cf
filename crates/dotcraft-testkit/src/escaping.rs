//! JSON strings as .NET writes them by default.

use std::io::{self, Write};

use serde_json::ser::{CharEscape, CompactFormatter, Formatter};

/// Escapes all but printable ASCII, and the characters that matter in HTML, as `\uXXXX`.
pub(crate) struct DotNet;

fn is_escaped(byte: u8) -> bool {
    matches!(byte, b'<' | b'>' | b'&' | b'+' | b'\'' | b'`' | 0x7f..)
}

fn write_units<W: Write + ?Sized>(writer: &mut W, character: char) -> io::Result<()> {
    let mut units = [0; 2];
    let mut units = character.encode_utf16(&mut units).iter();
    units.try_for_each(|unit| write!(writer, "\\u{unit:04X}"))
}

impl Formatter for DotNet {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        writer: &mut W,
        mut text: &str,
    ) -> io::Result<()> {
        while let Some(at) = text.bytes().position(is_escaped) {
            let (plain, rest) = text.split_at(at);
            writer.write_all(plain.as_bytes())?;
            let mut rest = rest.chars();
            if let Some(character) = rest.next() {
                write_units(writer, character)?;
            }
            text = rest.as_str();
        }
        writer.write_all(text.as_bytes())
    }

    fn write_char_escape<W: Write + ?Sized>(
        &mut self,
        writer: &mut W,
        escape: CharEscape,
    ) -> io::Result<()> {
        match escape {
            CharEscape::Quote => write_units(writer, '"'),
            CharEscape::AsciiControl(byte) => write_units(writer, byte.into()),
            short => CompactFormatter.write_char_escape(writer, short),
        }
    }
}
