//! Making source short without changing what it means: no comments, few spaces, short names.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::lexer::{
    Kind, {self},
};
use super::{SyntaxError, names, spacing, tree};

pub fn minify(source: &str) -> Result<String, SyntaxError> {
    // Parsed as written first, so that an error has its place in the user's file.
    tree::with_statements(source, drop)?;
    let tight = spacing::tighten(source)?;
    let mut places =
        tree::with_statements(&tight, |statements| names::renamable(&tight, &statements))?;
    let tokens = lexer::lex(&tight)?;
    if !tokens.iter().any(|token| token.text == "stringify") {
        let labels = tokens.iter().filter(|token| {
            token.kind == Kind::Lifetime && !matches!(token.text, "'static" | "'_")
        });
        places.extend(labels.map(|label| label.start + 1..label.span().end));
        places.sort_by_key(|place| place.start);
    }
    Ok(spacing::tighten(&renamed(&tight, &places))?)
}

/// Letters that occur nowhere as a word of their own, so that none can capture or be captured.
pub fn free_letters(source: &str) -> impl Iterator<Item = char> {
    let taken: HashSet<_> = names::words(source).collect();
    let all = ('a'..='z').chain('A'..='Z').chain('α'..='ω').chain('\u{4e00}'..='\u{9fa5}');
    all.filter(move |letter| !taken.contains(letter.encode_utf8(&mut [0; 4]) as &str))
}

/// Gives each name at `places` a letter of its own: its initial, where that is free.
fn renamed(source: &str, places: &[Range<usize>]) -> String {
    let mut free: Vec<_> = free_letters(source).take(places.len() + 52).collect();
    let mut letters = HashMap::new();
    let (mut output, mut copied) = (String::new(), 0);
    for place in places {
        let name = &source[place.clone()];
        if name.chars().count() > 1 && !free.is_empty() || letters.contains_key(name) {
            let letter = letters.entry(name).or_insert_with(|| {
                free.remove(free.iter().position(|&letter| name.starts_with(letter)).unwrap_or(0))
            });
            output.push_str(&source[copied..place.start]);
            output.push(*letter);
            copied = place.end;
        }
    }
    output + &source[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(source: &str, expected: &str) {
        assert_eq!(minify(source).unwrap(), expected);
        assert_eq!(minify(expected).unwrap(), expected);
    }

    #[test]
    fn only_needed_spaces_stay() {
        check("a < -b /* x */ && & c // y", "a< -b&&&c");
        check(
            "(1. .. 2., 1 .. 2, 1 .max(2), a / *b, a & &b)",
            "(1. ..2.,1..2,1.max(2),a/ *b,a& &b)",
        );
        check("let a: Vec<Vec<u8> > = r#\" a // b \"# ;", "let a:Vec<Vec<u8>>=r#\" a // b \"#;");
        check(
            "for c in \"a  b\".chars() { return 'x' ; } 1 as f32",
            "for c in \"a  b\".chars(){return 'x';}1 as f32",
        );
        check("/// doc\nlet a = stringify!(a + b);", "let a=stringify!(a + b);");
    }

    #[test]
    fn declared_names_get_one_letter() {
        check(
            "let count = 1; let len = x.len(); x.count() + count + len",
            "let c=1;let l=x.len();x.count()+c+l",
        );
        check(
            "const SIZE: usize = 2; fn go(all: [u8; SIZE]) -> Foo<SIZE> { go(all) }",
            "const S:usize=2;fn g(a:[u8;S])->Foo<S>{g(a)}",
        );
        check(
            "'outer: loop { break 'outer; } |text: &'static str| text",
            "'o:loop{break 'o;}|t:&'static str|t",
        );
        check("struct Disc(u8); let Disc(size) = Disc::new();", "struct D(u8);let D(s)=D::new();");
        check(
            "matches!(x, Some(n1) if n1 > 0) && vec![|it| it; 2]",
            "matches!(x,Some(n)if n>0)&&vec![|i|i;2]",
        );
    }

    #[test]
    fn a_name_is_followed_by_its_scope() {
        check("use std::cmp::*; let max = max(1, 2); max", "use std::cmp::*;let m=max(1,2);m");
        check(
            "{ let drop = 1; } drop(2); match x { None => 1, some => some }",
            "{let d=1;}drop(2);match x{None=>1,s=>s}",
        );
        check("let usize = 1; usize as usize + usize::MAX", "let u=1;u as usize+usize::MAX");
    }

    #[test]
    fn format_strings_follow_their_captures() {
        check(
            r#"let (size, wide) = (1, 2); format!("size {size:0wide$} {{size}} {{{size}}}"); "{size}""#,
            r#"let(s,w)=(1,2);format!("size {s:0w$} {{size}} {{{s}}}");"{size}""#,
        );
        check(
            r#"let size = 1; format!("{size}", size = size + 1)"#,
            r#"let size=1;format!("{size}",size=size+1)"#,
        );
    }

    #[test]
    fn names_that_cannot_be_followed_stay() {
        check(
            "let (size, wide) = (1, 2); S { size, wide: wide }",
            "let(size,w)=(1,2);S{size,wide:w}",
        );
        check(
            "let size = 1; macro_rules! m { () => { size } } m!()",
            "let size=1;macro_rules!m{()=>{size}}m!()",
        );
        check(
            "enum E { red } use E::*; match x { red => 1 }",
            "enum E{red}use E::*;match x{red=>1}",
        );
        check("#[derive(Debug)] struct Shown;", "#[derive(Debug)]struct Shown;");
    }

    #[test]
    fn deep_nesting_does_not_overflow_the_stack() {
        for source in ["(".repeat(20_000) + &")".repeat(20_000), "!".repeat(20_000) + "a"] {
            assert_eq!(minify(&source).unwrap(), source);
        }
    }
}
