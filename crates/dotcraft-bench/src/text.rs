//! Seeded text that mixes prose, code and Chinese, as a coding agent writes.

use std::fmt::Write;

use fastrand::Rng;

use crate::job::Release;

const PHRASES: &[&str] = &[
    "The test fails because ",
    "the parser returns early ",
    "when the buffer is empty. ",
    "I changed the loop so that ",
    "each request keeps its own state, ",
    "and ran the suite again. ",
    "Here is the result:\n\n",
    "- `src/config.rs` reads the file\n",
    "let name = \"default\";\n",
    "\tif depth > limit { return; }\n",
    "C:\\work\\app ",
    "测试失败的原因是缓冲区为空。",
    "我已经修改了配置文件，",
    "请再次运行并检查结果。\n",
    "✅ ",
    "🚀 ",
];

pub(crate) struct Prose {
    random: Rng,
    phrase: std::str::Chars<'static>,
}

impl Prose {
    pub(crate) fn new() -> Self {
        Self {
            random: Rng::with_seed(1),
            phrase: "".chars(),
        }
    }

    pub(crate) fn delta(&mut self) -> String {
        let length = self.random.usize(4..=40);
        self.take(length).collect()
    }

    /// About this many bytes of UTF-8.
    pub(crate) fn text(&mut self, bytes: usize) -> String {
        let mut text = String::with_capacity(bytes + 4);
        while text.len() < bytes {
            text.extend(self.next());
        }
        text
    }
}

impl Iterator for Prose {
    type Item = char;

    fn next(&mut self) -> Option<char> {
        self.phrase.next().or_else(|| {
            self.phrase = self.random.choice(PHRASES)?.chars();
            self.phrase.next()
        })
    }
}

/// The contents of a JSON string as `release` writes it. The old one has `\uXXXX` for all but plain
/// ASCII, and the new one only for characters outside the Basic Multilingual Plane.
pub(crate) fn escape(text: &str, release: Release) -> String {
    let is_escaped = |character| match release {
        Release::Old => matches!(
            character,
            '"' | '&' | '\'' | '+' | '<' | '>' | '`' | '\x7f'..
        ),
        Release::New => character > '\u{ffff}',
    };
    let mut json = String::with_capacity(2 * text.len());
    for character in text.chars() {
        match character {
            '\n' => json.push_str(r"\n"),
            '\t' => json.push_str(r"\t"),
            '\\' => json.push_str(r"\\"),
            _ if is_escaped(character) => {
                for unit in character.encode_utf16(&mut [0; 2]) {
                    let _ = write!(json, r"\u{unit:04X}");
                }
            }
            '"' => json.push_str(r#"\""#),
            _ => json.push(character),
        }
    }
    json
}
