//! The names of MCP servers.

/// Compares server names as the AppServer does, ignoring case.
pub(super) fn is_same_server(left: Option<&str>, right: Option<&str>) -> bool {
    let (Some(left), Some(right)) = (left, right) else {
        return false;
    };
    let [left, right] = [left, right].map(|name| name.chars().flat_map(char::to_uppercase));
    left.eq(right)
}
