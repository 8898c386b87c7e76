//! The variables that a format string names: `{name}`, `{:width$}` and `{:.precision$}`.

use std::ops::Range;

pub struct Capture {
    pub name: String,
    /// Where the literal spells it, perhaps with escapes.
    pub range: Range<usize>,
}

/// One character of a string's value, and where its literal spells that.
type Spelt = (char, Range<usize>);

/// What a string's literal would capture as a format string.
pub fn captures(literal: &str) -> Vec<Capture> {
    let value = value_of(literal);
    let mut reader = Reader { rest: &value, captures: Vec::new() };
    while !reader.rest.is_empty() {
        if !reader.eat("{") {
            reader.rest = &reader.rest[1..];
        } else if !reader.eat("{") {
            reader.placeholder();
        }
    }
    reader.captures
}

struct Reader<'a> {
    rest: &'a [Spelt],
    captures: Vec<Capture>,
}

impl<'a> Reader<'a> {
    fn is_at(&self, index: usize, choices: &str) -> bool {
        self.rest.get(index).is_some_and(|(c, _)| choices.contains(*c))
    }

    fn eat(&mut self, choices: &str) -> bool {
        let is_there = self.is_at(0, choices);
        self.rest = &self.rest[usize::from(is_there)..];
        is_there
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a [Spelt] {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.iter().take_while(|(c, _)| test(*c)).count());
        taken
    }

    fn word(&mut self) -> &'a [Spelt] {
        self.take_while(|c| c.is_alphanumeric() || c == '_')
    }

    /// What follows a `{`, as far as it can hold a name.
    fn placeholder(&mut self) {
        self.take_while(char::is_whitespace);
        let argument = self.word();
        self.capture(argument);
        self.take_while(char::is_whitespace);
        if !self.eat(":") {
            return;
        }
        // Any character before an alignment is the fill, even a brace.
        if self.is_at(1, "<^>") {
            self.rest = &self.rest[1..];
        }
        for flag in ["<^>", "+-", "#", "0"] {
            self.eat(flag);
        }
        self.count();
        if self.eat(".") {
            self.count();
        }
    }

    fn count(&mut self) {
        let word = self.word();
        if self.eat("$") {
            self.capture(word);
        }
    }

    fn capture(&mut self, word: &[Spelt]) {
        if let (Some((initial, first)), Some((_, last))) = (word.first(), word.last())
            && !initial.is_ascii_digit()
        {
            let name = word.iter().map(|(c, _)| c).collect();
            self.captures.push(Capture { name, range: first.start..last.end });
        }
    }
}

/// The characters of a literal, with its escapes read. Its quotes and prefix do no harm, and stay.
fn value_of(literal: &str) -> Vec<Spelt> {
    let is_raw = literal.starts_with('r');
    let (mut value, mut start) = (Vec::new(), 0);
    while let Some(first) = literal[start..].chars().next() {
        let (c, length) = match first {
            '\\' if !is_raw => escape(&literal[start..]).unwrap_or((None, 1)),
            _ => (Some(first), first.len_utf8()),
        };
        value.extend(c.map(|c| (c, start..start + length)));
        start += length;
    }
    value
}

/// What the escape at the start of `text` stands for, and how long it is.
fn escape(text: &str) -> Option<(Option<char>, usize)> {
    let coded = |digits: &str| char::from_u32(u32::from_str_radix(digits, 16).ok()?);
    Some(match text[1..].chars().next()? {
        'x' => (coded(text.get(2..4)?), 4),
        'u' => {
            let digits =
                text.get(3..)?.split(|c: char| !c.is_ascii_hexdigit() && c != '_').next()?;
            let length = digits.len() + "\\u{}".len();
            (coded(&digits.replace('_', "")), text.get(..length)?.len())
        }
        '\n' => (None, text.len() - text[1..].trim_start_matches([' ', '\t', '\n', '\r']).len()),
        'n' => (Some('\n'), 2),
        'r' => (Some('\r'), 2),
        't' => (Some('\t'), 2),
        '0' => (Some('\0'), 2),
        other => (Some(other), 1 + other.len_utf8()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_is_found_with_its_spelling() {
        for (literal, expected) in [
            (r#""a {b} {{c}} {{{d}}} {0} {}""#, &[("b", "b"), ("d", "d")][..]),
            (r#""{a:+#0b$.c$e} {:1$.*x}""#, &[("a", "a"), ("b", "b"), ("c", "c")]),
            (r#""{:}>a$} {:{<b$} {:c^5} {d\n}""#, &[("a", "a"), ("b", "b"), ("d", "d")]),
            (r#""\x7bab\x7d \u{7_b}c} \x7b{d}}""#, &[("ab", "ab"), ("c", "c")]),
            (r#""{\x61b} {:c\x24} \u{abc}""#, &[("ab", r"\x61b"), ("c", "c")]),
            ("\"{a\\\n  b}\"", &[("ab", "a\\\n  b")]),
            (r#""\\u{a} \\x7bb}}""#, &[("a", "a")]),
            (r##"r#"\u{a} \x7bb}}"#"##, &[("a", "a")]),
        ] {
            let captures = captures(literal);
            let found: Vec<_> =
                captures.iter().map(|one| (&*one.name, &literal[one.range.clone()])).collect();
            assert_eq!(found, expected, "{literal}");
        }
    }
}
