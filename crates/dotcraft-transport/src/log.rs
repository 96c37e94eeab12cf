//! Logging from the connection's task.

/// Like `tracing::event!`, but a subscriber that panics does not end the connection.
macro_rules! log {
    ($level:ident, $($arguments:tt)+) => {{
        let emit = || tracing::event!(tracing::Level::$level, $($arguments)+);
        let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(emit));
    }};
}

pub(crate) use log;
