//! The JSON path of a value in a message.

use std::fmt::Write;

use crate::summary::format_excerpt;

#[derive(Clone, Copy)]
pub(super) enum Segment<'a> {
    Member(&'a str),
    /// A name in an object that takes any names.
    Key(&'a str),
    Index(usize),
}

/// Linked through the stack, so that a path costs nothing until it is shown.
#[derive(Clone, Copy)]
pub(super) struct Path<'a>(Option<(&'a Path<'a>, Segment<'a>)>);

impl<'a> Path<'a> {
    pub(super) const ROOT: Path<'static> = Path(None);

    pub(super) fn join(&'a self, segment: Segment<'a>) -> Self {
        Self(Some((self, segment)))
    }

    /// Such as `$.params.input[2].type`.
    pub(super) fn format_exact(&self) -> String {
        self.render(false)
    }

    /// Such as `$.params.input[*].type`, by which similar findings are grouped.
    pub(super) fn format_pattern(&self) -> String {
        self.render(true)
    }

    fn render(&self, is_pattern: bool) -> String {
        let Some((parent, segment)) = self.0 else {
            return "$".to_owned();
        };
        let mut path = parent.render(is_pattern);
        let is_plain = |name: &str| {
            !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || it == '_')
        };
        let _ = match segment {
            Segment::Key(_) | Segment::Index(_) if is_pattern => write!(path, "[*]"),
            Segment::Index(index) => write!(path, "[{index}]"),
            Segment::Member(name) | Segment::Key(name) if is_plain(name) => {
                write!(path, ".{}", format_excerpt(name))
            }
            Segment::Member(name) | Segment::Key(name) => {
                write!(path, "[{:?}]", format_excerpt(name))
            }
        };
        path
    }
}
