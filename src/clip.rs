//! Shortening text for a message. The binary is built with this file too.

/// At most `most` characters of `text`, and then `...` if it has more.
pub fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
