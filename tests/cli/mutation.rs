//! Changing an entry one token at a time. The benchmark of mutants uses this too.

use regex::bytes::RegexBuilder;

/// Tokens that are easily mistaken for one another.
const FAMILIES: [&[&str]; 11] = [
    &["+", "-", "|"],
    &["*", "/", "%"],
    &["&", "|", "^"],
    &["<<", ">>"],
    &["<", "<=", ">", ">=", "==", "!="],
    &["=", "+=", "|=", "^="],
    &["&&", "||"],
    &["..", "..="],
    &["any", "all"],
    &["u64", "u32", "i64"],
    &["true", "false"],
];

/// Strings are taken apart too, so that a pattern's characters are mutated.
pub fn mutants(source: &str) -> Vec<String> {
    let token = RegexBuilder::new(r"\d+|[a-zA-Z_]\w*|\.\.=?|<<|>>|&&|\|\||[-+|^<>=!]=|[[:punct:]]")
        .unicode(false)
        .build()
        .unwrap();
    let mut mutants = Vec::new();
    for found in token.find_iter(source.as_bytes()) {
        let text = &source[found.range()];
        let mut replacements = vec![String::new()];
        if let Ok(number) = text.parse::<u128>() {
            replacements.extend(
                [number.checked_sub(1), Some(number + 1)]
                    .into_iter()
                    .flatten()
                    .map(|n| n.to_string()),
            );
        }
        let relatives = FAMILIES
            .iter()
            .filter(|family| family.contains(&text))
            .flat_map(|family| family.iter());
        replacements
            .extend(relatives.filter(|&&other| other != text).map(|other| other.to_string()));
        mutants.extend(
            replacements
                .iter()
                .map(|new| format!("{}{new}{}", &source[..found.start()], &source[found.end()..])),
        );
    }
    mutants.sort();
    mutants.dedup();
    mutants
}
