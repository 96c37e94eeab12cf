//! Lists in the output of commands.

/// Prints nothing if `lines` is empty.
pub(crate) fn print_section<'a>(title: &str, lines: impl IntoIterator<Item = &'a String>) {
    let lines = format_bullets(lines);
    if !lines.is_empty() {
        println!("\n{title}:\n{lines}");
    }
}

pub(crate) fn format_bullets<'a>(lines: impl IntoIterator<Item = &'a String>) -> String {
    let bullets = lines.into_iter().map(|line| format!("  - {line}"));
    Vec::from_iter(bullets).join("\n")
}
