//! The error for a schema that cannot be declared, and the limits on a schema.

use std::fmt;

/// The maximum nesting of a schema's values. .NET reads JSON of 64 levels by default, and each
/// level of a schema takes two.
pub(super) const MAX_DEPTH: usize = 28;

pub(super) type Result<T> = std::result::Result<T, SchemaError>;

/// The reason why a schema cannot be declared.
#[derive(Clone, Debug)]
pub(in crate::tools) struct SchemaError {
    path: String,
    problem: String,
}

impl SchemaError {
    pub(super) fn new(path: &str, problem: impl Into<String>) -> Self {
        Self {
            path: path.to_owned(),
            problem: problem.into(),
        }
    }

    pub(super) fn too_deep(path: &str) -> Self {
        let problem = format!("is more than {MAX_DEPTH} levels deep; flatten the arguments");
        Self::new(path, problem)
    }
}

impl fmt::Display for SchemaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` in its schema {}", self.path, self.problem)
    }
}
