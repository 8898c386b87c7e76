//! Finding what entries may not use, before the compiler sees it.
//!
//! Without `macro_rules`, tokens alone show whether a word such as `line` is a plain name. With it
//! they do not, since a macro can put `!` after any word. For that case there is a [`Probe`].

use super::lexer::{Kind, Token};

const MACROS: [&str; 14] = [
    "include",
    "include_str",
    "include_bytes",
    "env",
    "option_env",
    "file",
    "line",
    "column",
    "module_path",
    "cfg",
    "cfg_select",
    "asm",
    "global_asm",
    "naked_asm",
];

const ATTRIBUTES: [&str; 8] = [
    "path",
    "cfg",
    "cfg_attr",
    "no_mangle",
    "export_name",
    "link_section",
    "link",
    "debugger_visualizer",
];

/// A use of something that entries may not use.
#[derive(Debug, PartialEq)]
pub struct Refusal {
    pub offset: usize,
    pub message: String,
}

/// The first refused construct that is written out in `tokens`, whose brackets balance.
pub fn screen(tokens: &[Token]) -> Result<(), Refusal> {
    let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    for (index, token) in tokens.iter().enumerate() {
        let Some(name) = token.name() else { continue };
        let is_called = text(index + 1) == "!" && matches!(text(index + 2), "(" | "[" | "{");
        let construct = if token.text == "extern" {
            "`extern`".to_owned()
        } else if token.text == "mod" && text(index + 2) == ";" {
            "a module in another file".to_owned()
        } else if MACROS.contains(&name) && (is_called || is_renamed_by_use(tokens, index)) {
            format!("`{name}!`")
        } else if ATTRIBUTES.contains(&name) && is_attribute(&tokens[..index]) {
            format!("`#[{name}]`")
        } else {
            continue;
        };
        return Err(Refusal { offset: token.start, message: refusal(&construct) });
    }
    Ok(())
}

pub fn refusal(construct: &str) -> String {
    format!("{construct} is refused: an entry may depend on nothing but its own text and `std`")
}

/// Whether the word at `index` is the `env` of `use std::env as e` or `use std::env::{self as e}`.
fn is_renamed_by_use(tokens: &[Token], index: usize) -> bool {
    let is_part_of_tree = |token: &&Token| {
        token.kind == Kind::Word || matches!(token.text, "::" | "{" | "}" | "," | "*")
    };
    tokens.get(index + 1).is_some_and(|next| next.text == "as")
        && tokens[..index].iter().rev().take_while(is_part_of_tree).any(|token| token.text == "use")
}

/// Whether a word that follows `before` names an attribute.
fn is_attribute(before: &[Token]) -> bool {
    let nearest: Vec<_> = before.iter().rev().take(3).map(|token| token.text).collect();
    matches!(nearest[..], ["[", "#", ..] | ["[", "!", "#"] | ["(", "unsafe", "["])
}

/// The source with each refused word changed for one that means nothing.
///
/// It is safe to compile. Where the words were the entry's own names, it means the same as the
/// entry; where a macro builds a refused call, rustc reports the changed word as unknown.
pub struct Probe {
    pub source: String,
    /// Each changed word, and what it was. Both are as long, so that places carry over.
    pub aliases: Vec<(String, &'static str)>,
}

impl Probe {
    /// A probe, if the source needs one.
    pub fn of(source: &str, tokens: &[Token]) -> Option<Self> {
        let has = |word: &str| tokens.iter().any(|token| token.name() == Some(word));
        if !has("macro_rules") {
            return None;
        }
        let mut probe = Self { source: source.to_owned(), aliases: Vec::new() };
        for word in MACROS.into_iter().chain(ATTRIBUTES) {
            if has(word) && probe.aliases.iter().all(|(_, done)| *done != word) {
                // Every refused word has at least three bytes, as each of these letters has.
                let letter = ('\u{4e00}'..='\u{9fa5}')
                    .chain('\u{ac00}'..='\u{d7a3}')
                    .chain('\u{3400}'..='\u{4db5}')
                    .map(String::from)
                    .find(|letter| !probe.source.contains(letter))
                    .unwrap_or_else(|| "___".into());
                let alias = letter + &word[3..];
                for token in tokens.iter().filter(|token| token.name() == Some(word)) {
                    let end = token.span().end;
                    probe.source.replace_range(end - word.len()..end, &alias);
                }
                probe.aliases.push((alias, word));
            }
        }
        (!probe.aliases.is_empty()).then_some(probe)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::rust::source::lexer::lex;

    fn is_refused(source: &str) -> bool {
        screen(&lex(source).unwrap()).is_err()
    }

    #[test]
    fn refused_constructs_are_found_in_any_spelling() {
        for source in [
            "include!(\"x\")",
            "std::r#include_bytes /**/ ! [\"x\"]",
            "line!{}",
            "use std::{fmt, env as e};",
            "#[path = \"x\"] mod a {}",
            "mod a;",
            "#![cfg(unix)]",
            "#[cfg_attr(a, b)] fn f() {}",
            "#[unsafe(no_mangle)] fn f() {}",
            "unsafe extern \"C\" {}",
            "core::arch::asm!(\"\")",
        ] {
            assert!(is_refused(source), "{source}");
        }
    }

    #[test]
    fn the_same_words_are_fine_as_names_and_text() {
        for source in [
            "let line = 1; line != (2); line!=(3)",
            "use std::fmt; let column = 1; column as u8; [path, cfg]; vec![link]",
            "\"include!(x)\" // env!(\"y\")",
            "let r#extern = 1; mod a {}",
            "'line: loop { break 'line !(true) }",
        ] {
            assert!(!is_refused(source), "{source}");
        }
    }
}
