//! The version that a server reports.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Version {
    numbers: [u16; 3],
    /// False for a pre-release, which sorts before its release.
    is_release: bool,
}

impl Version {
    pub(super) const fn new(numbers: [u16; 3]) -> Self {
        Self {
            numbers,
            is_release: true,
        }
    }

    /// Parses `0.14.4`, `v0.14.4.0`, `0.14.4-preview.1` or `0.14.4+3f2a`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let text = text.trim().trim_start_matches('v');
        let end = text.find(|it: char| !it.is_ascii_digit() && it != '.');
        let (numbers, suffix) = text.split_at(end.unwrap_or(text.len()));
        let mut numbers = numbers.split('.').map(|it| it.parse().ok());
        Some(Self {
            numbers: [numbers.next()??, numbers.next()??, numbers.next()??],
            is_release: !suffix.starts_with('-'),
        })
    }

    pub(super) fn to_prerelease(self) -> Self {
        Self {
            is_release: false,
            ..self
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [major, minor, patch] = self.numbers;
        write!(formatter, "{major}.{minor}.{patch}")
    }
}
