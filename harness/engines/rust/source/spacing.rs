//! Joining tokens with only the spaces that keep them apart.

use super::lexer::{
    Kind, LexError, Token, {self},
};

/// `source` without comments or needless space.
pub fn tighten(source: &str) -> Result<String, LexError> {
    let tokens = lexer::lex(source)?;
    let partners = lexer::partners(&tokens)?;
    // A macro's rules can tell `> >` from `>>`, where the parser cannot.
    let has_macros = tokens.iter().any(|token| token.text == "macro_rules");
    let mut tight = String::with_capacity(source.len());
    let mut verbatim_until = 0;
    for (index, token) in tokens.iter().enumerate() {
        if let Some(before) = index.checked_sub(1).map(|before| &tokens[before]) {
            if index < verbatim_until {
                tight.push_str(&source[before.span().end..token.start]);
            } else if needs_space(before, token, tokens.get(index + 1), has_macros) {
                tight.push(' ');
            }
        }
        // The spaces in its argument are part of its value.
        if token.text == "stringify" && tokens.get(index + 1).is_some_and(|next| next.text == "!") {
            verbatim_until = verbatim_until.max(partners.get(index + 2).copied().unwrap_or(0));
        }
        tight.push_str(token.text);
    }
    Ok(tight)
}

fn needs_space(left: &Token, right: &Token, after: Option<&Token>, has_macros: bool) -> bool {
    let starts_with = |signs: &[char]| right.text.starts_with(signs);
    match (left.kind, left.text, right.text) {
        (Kind::Open | Kind::Close, _, _) => false,
        // A word before a quote or a `#` is reserved for new kinds of literal, as is `#` before one.
        (Kind::Word | Kind::Lifetime, _, _) if starts_with(&['"', '\'', '#']) => true,
        (_, "#", _) if starts_with(&['"', '#']) => true,
        // `1.max(2)` calls a method, but `1.` before anything else is a float.
        (Kind::Number, _, ".") if after.is_some_and(|after| after.kind == Kind::Word) => false,
        // Only generics put these side by side, and there the parser splits them again.
        (_, ">" | ">>", "=" | ">") if !has_macros => false,
        _ => {
            let joined = [left.text, right.text].concat();
            !lexer::tokens(&joined).is_ok_and(|tokens| {
                tokens.iter().map(|token| token.text).eq([left.text, right.text])
            })
        }
    }
}
