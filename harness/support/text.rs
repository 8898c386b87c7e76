//! Small pieces of wording, and keeping users' text harmless wherever it is shown.

use anstyle::{AnsiColor, Style};

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const WARN: Style = AnsiColor::Yellow.on_default().bold();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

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
pub fn fenced(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{}\n{fence}\n", text.trim_end())
}

/// `template` with each `{{name}}` replaced by its value. Values are not searched for names.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut pieces = template.split("{{");
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |text, piece| {
        let known = |(name, value): &(&str, &str)| {
            Some([*value, piece.strip_prefix(name)?.strip_prefix("}}")?].concat())
        };
        text + &values.iter().find_map(known).unwrap_or_else(|| ["{{", piece].concat())
    })
}

/// Styled text without its styles.
pub fn plain(styled: &str) -> String {
    anstream::adapter::strip_str(styled).to_string()
}

/// `word` as a POSIX shell needs it.
pub fn shell_word(word: &str) -> String {
    if word.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c)) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// At most `most` characters of `text`.
pub fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// A number with commas between its thousands.
pub fn grouped(number: impl ToString) -> String {
    let mut digits = number.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// A count and its noun: `1 game`, `2 games`, `3 entries`.
pub fn counted(count: usize, noun: &str) -> String {
    match noun.strip_suffix("ry") {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{} {stem}ries", grouped(count)),
        None => format!("{} {noun}s", grouped(count)),
    }
}

/// `text` broken into lines of at most `width` characters, where its words allow.
pub fn wrapped(text: &str, width: usize) -> String {
    let mut lines = Vec::<String>::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < width => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}

/// A hint that names the nearest of `known` to `wanted`, or else lists them.
pub fn suggestion<'a>(wanted: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let likeness = |name: &str| strsim::jaro_winkler(&wanted.to_lowercase(), name);
    match known.iter().max_by(|one, other| likeness(one).total_cmp(&likeness(other))) {
        Some(nearest) if likeness(nearest) > 0.7 => format!("did you mean `{nearest}`?"),
        Some(_) => format!("the choices are {}", known.join(", ")),
        None => "there are none".into(),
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
        assert_eq!(fenced("a\n````"), "`````text\na\n````\n`````\n");
        assert_eq!(shell_word("it's"), r"'it'\''s'");
    }

    #[test]
    fn numbers_are_grouped_and_counted() {
        assert_eq!([0, 999, 1000, 1_234_567].map(grouped), ["0", "999", "1,000", "1,234,567"]);
        assert_eq!([1, 2].map(|count| counted(count, "entry")), ["1 entry", "2 entries"]);
    }
}
