//! Keeping users' text harmless wherever it is shown.

use std::fmt;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

/// Whether a character could steer a terminal, reorder the text around it or break XML.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// `text` on one line, with escapes for all that a terminal or a CI log would obey.
pub fn printable(text: &str) -> String {
    escape_unprintable(text, &[]).replace("##[", "## [")
}

/// `text` with escapes for its unprintable characters, but for those in `kept`.
pub fn escape_unprintable(text: &str, kept: &[char]) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unprintable(c) && !kept.contains(&c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// `text` for an element or a quoted attribute of HTML or XML.
pub fn markup(text: &str) -> String {
    escape_unprintable(text, &['\n', '\t'])
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// What the HTML, SVG and XML templates put every value through, unless it is marked `safe`.
#[derive(Clone, Copy)]
pub struct Markup;

impl askama::filters::Escaper for Markup {
    fn write_escaped_str<W: fmt::Write>(&self, mut output: W, text: &str) -> fmt::Result {
        output.write_str(&markup(text))
    }
}

/// `text` for a line or a table cell of Markdown.
pub fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).chars() {
        match c {
            '<' => escaped.push_str("&lt;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '>' | '|' | '~' | '&' | '#' | '!' | '$' | '@' => {
                escaped.extend(['\\', c]);
            }
            // Neither a bare address nor an emoji code survives an escaped colon.
            ':' if !escaped.ends_with(char::is_numeric) && text.contains("://") => {
                escaped.push_str("\\:")
            }
            _ => escaped.push(c),
        }
    }
    escaped
}

/// A Markdown code block that nothing in `text` can close.
pub fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}\n", text.trim_end())
}

/// A path as a web address needs it.
pub fn url_path(path: impl AsRef<[u8]>) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    percent_encode(path.as_ref(), ESCAPED).to_string()
}

/// `word` as a POSIX shell needs it.
pub fn shell_word(word: &str) -> String {
    if word.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c)) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_text_stays_text() {
        assert_eq!(printable("a\x1b[2J\n\u{202e}##[error]"), r"a\u{1b}[2J\n\u{202e}## [error]");
        assert_eq!(markup("<a b=\"&\">\0\n"), "&lt;a b=&quot;&amp;&quot;&gt;\\u{0}\n");
        assert_eq!(markdown("[a](b)|<i>*"), r"\[a\](b)\|&lt;i\>\*");
        assert_eq!(fenced("text", "a\n````"), "`````text\na\n````\n`````\n");
        assert_eq!(shell_word("it's"), r"'it'\''s'");
    }
}
