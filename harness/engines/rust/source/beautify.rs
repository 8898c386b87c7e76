//! Laying source out for reading. Names stay as they are, and comments are kept.

use super::lexer::{
    Kind, Token, {self},
};
use super::{SyntaxError, tree};

pub fn beautify(source: &str) -> Result<String, SyntaxError> {
    // Parsed as written first, so that an error has its place in the user's file.
    tree::with_statements(source, drop)?;
    let source = &with_whole_floats(source)?;
    let wrapped = tree::with_statements(source, |statements| {
        let mut function: syn::ItemFn = syn::parse_quote! { fn entry() {} };
        function.block.stmts = statements;
        let mut file: syn::File = syn::parse_quote! {};
        file.items.push(syn::Item::Fn(function));
        prettyplease::unparse(&file)
    })?;
    let body = wrapped
        .split_once('{')
        .and_then(|(_, rest)| rest.rsplit_once('}'))
        .map_or("", |(body, _)| body);
    Ok(relaid(body, &comments(source, &lexer::lex(source)?))?.trim_matches('\n').to_owned())
}

/// `1.0` for each `1.`, which the printer would run into a following `..`.
fn with_whole_floats(source: &str) -> Result<String, SyntaxError> {
    let mut whole = source.to_owned();
    for token in lexer::lex(source)?.iter().rev() {
        if token.kind == Kind::Number && token.text.ends_with('.') {
            whole.insert(token.span().end, '0');
        }
    }
    Ok(whole)
}

/// Words and literals come out of the printer as they went in, where punctuation may not.
fn is_landmark(token: &Token) -> bool {
    !matches!(token.kind, Kind::Punctuation | Kind::Open | Kind::Close)
}

/// The text before each token, and then that after the last.
fn gaps<'a>(source: &'a str, tokens: &'a [Token]) -> impl Iterator<Item = &'a str> {
    let starts = [0].into_iter().chain(tokens.iter().map(|token| token.span().end));
    starts
        .zip(tokens.iter().map(|token| token.start).chain([source.len()]))
        .map(|(start, end)| &source[start..end])
}

/// Each run of comments, with how many landmarks come before it.
fn comments<'a>(source: &'a str, tokens: &'a [Token]) -> Vec<(usize, &'a str)> {
    let mut landmarks = 0;
    let mut comments = Vec::new();
    for (index, gap) in gaps(source, tokens).enumerate() {
        if !gap.trim().is_empty() {
            comments.push((landmarks, gap.trim()));
        }
        landmarks += usize::from(tokens.get(index).is_some_and(is_landmark));
    }
    comments
}

/// A function's body, one level less indented, with each comment above the line of the landmark
/// that followed it. Only the gaps between tokens change, so a string's lines stay as they are.
fn relaid(body: &str, comments: &[(usize, &str)]) -> Result<String, SyntaxError> {
    let tokens = lexer::lex(body)?;
    let mut comments = comments.iter().peekable();
    let (mut output, mut line_start, mut landmarks) = (String::new(), 0, 0);
    for (index, gap) in gaps(body, &tokens).enumerate() {
        output.push_str(&gap.replace("\n    ", "\n"));
        if gap.contains('\n') {
            line_start = output.rfind('\n').map_or(0, |newline| newline + 1);
        }
        let token = tokens.get(index);
        if token.is_none_or(is_landmark) {
            while let Some((_, comment)) =
                comments.next_if(|(before, _)| *before <= landmarks || token.is_none())
            {
                let indent: String =
                    output[line_start..].chars().take_while(|&c| c == ' ').collect();
                let lines: String = comment
                    .lines()
                    .map(|line| format!("{}\n", format!("{indent}{}", line.trim()).trim_end()))
                    .collect();
                output.insert_str(line_start, &lines);
                line_start += lines.len();
            }
            landmarks += 1;
        }
        output.push_str(token.map_or("", |token| token.text));
    }
    Ok(output)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lays_out_a_golfed_line() {
        let expected =
            "let mut a = 1;\nmove |c| {\n    if a < -c {\n        a += 1;\n    }\n    None\n}";
        assert_eq!(beautify("let mut a=1;move|c|{if a< -c{a+=1}None}").unwrap(), expected);
    }

    #[test]
    fn keeps_comments_and_the_lines_of_strings() {
        let expected =
            "// one\nlet a = \"x\n    y\";\nloop {\n    /* two */\n    f();\n}\n// three";
        assert_eq!(
            beautify("// one\nlet a=\"x\n    y\";loop{/* two */f();}// three").unwrap(),
            expected
        );
        assert_eq!(beautify(expected).unwrap(), expected);
        assert_eq!(beautify("1. ..2.").unwrap(), "1.0..2.0");
        assert_eq!(beautify("// only").unwrap(), "// only");
    }
}
