//! Making the pages' own styles and scripts small. It handles what `web/` holds, and no more.

use std::collections::HashMap;

use regex::bytes::{Captures, Regex, RegexBuilder};

fn pattern(pattern: &str) -> Regex {
    RegexBuilder::new(pattern).unicode(false).build().expect("the pattern is valid")
}

fn replace(text: &str, from: &str, mut to: impl FnMut(&str) -> String) -> String {
    let replaced = pattern(from)
        .replace_all(text.as_bytes(), |found: &Captures| to(&String::from_utf8_lossy(&found[0])));
    String::from_utf8_lossy(&replaced).into_owned()
}

/// A style sheet without its needless space, and with `var(--name)` replaced by its value.
pub fn style(css: &str, values: &[(&str, String)]) -> String {
    let css = values
        .iter()
        .fold(css.to_owned(), |css, (name, value)| css.replace(&format!("var(--{name})"), value));
    replace(&css, r"\s*[{}:;]\s*", |found| found.trim().into()).replace(";}", "}")
}

/// A script without comments or needless space, with one letter for each name that starts with `$`,
/// and with each capitalised name of `values` replaced. Values are put in last, exactly as they are.
pub fn script(js: &str, values: &[(&str, String)]) -> String {
    let js = replace(js, r"(?s)/\*.*?\*/|// [^\n]*", |_| String::new());
    let mut letters = HashMap::new();
    let js = replace(&js, r"\$\w+", |name| {
        let next = char::from(b'a' + letters.len() as u8);
        letters.entry(name.to_owned()).or_insert(next).to_string()
    });
    // Space stays between two words, and in a regular expression of the form /^...$/.
    let js = replace(&js, r"/\^.*?\$/|\w\s+\b|\s+", |found| match found.trim() {
        letter if letter.len() == 1 => format!("{letter} "),
        kept => kept.into(),
    });
    let js = js.replace(",)", ")").replace(",}", "}").replace(";}", "}").replace("const ", "let ");
    let js = replace(&js, r"\(\w\)=>", |found| format!("{}=>", &found[1..2]));
    replace(&js, r"\b[A-Z]{4,}\b", |name| {
        values.iter().find(|(key, _)| *key == name).map_or(name, |(_, value)| value).into()
    })
}
