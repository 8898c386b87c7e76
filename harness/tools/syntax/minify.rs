//! Making source short without changing what it means: no comments, few spaces, short names.

use std::collections::{HashMap, HashSet};

use super::names::{self, Mention};
use super::{SyntaxError, essence, spacing, tree};
use crate::engines::rust::source::lexer::{self, Token, TokenKind};

pub fn minify(source: &str) -> Result<String, SyntaxError> {
    // Parsed as written first, so that an error has its place in the user's file.
    tree::with_statements(source, drop)?;
    let tight = checked_tighten(source)?;
    let tokens = lexer::lex(&tight)?;
    if !tokens.iter().filter_map(Token::name).all(has_one_spelling) {
        return Ok(tight);
    }
    let mut mentions =
        tree::with_statements(&tight, |statements| names::renamable(&tight, &tokens, &statements))?;
    mentions.extend(labels(&tokens));
    mentions.sort_by_key(|mention| mention.range.start);
    mentions.dedup_by_key(|mention| mention.range.start);

    let renamed = renamed(&tight, &mentions);
    let kind = |token: &Token| token.kind;
    if !lexer::lex(&renamed)?.iter().map(kind).eq(tokens.iter().map(kind)) {
        return Err(essence::changed_at(0));
    }
    checked_tighten(&renamed)
}

fn checked_tighten(source: &str) -> Result<String, SyntaxError> {
    let tight = spacing::tighten(source)?;
    essence::check(&essence::parts(source)?, &tight)?;
    Ok(tight)
}

/// rustc takes `é`, and `e` with an accent after it, for one name. These letters have no such twin.
fn has_one_spelling(name: &str) -> bool {
    name.chars().all(|c| matches!(c, '0'..='\u{2ff}' | 'Α'..='ώ' | 'Ѐ'..='ҁ' | '一'..='龥'))
}

/// Labels and lifetimes, without their `'`.
fn labels(tokens: &[Token]) -> Vec<Mention> {
    if tokens.iter().any(|token| token.name() == Some("stringify")) {
        return Vec::new();
    }
    let mention = |label: &Token| Mention {
        name: label.text[1..].trim_start_matches("r#").into(),
        range: label.start + 1..label.span().end,
    };
    let labels = tokens.iter().filter(|token| token.kind == TokenKind::Lifetime).map(mention);
    labels.filter(|label| !matches!(&*label.name, "static" | "_")).collect()
}

/// Letters that occur nowhere as a word of their own, so that none can capture or be captured.
pub fn free_letters(source: &str) -> impl Iterator<Item = char> {
    let mut taken: HashSet<_> = names::words(source).collect();
    // `use std::f64::consts::*` brings in an `E`.
    if taken.contains("consts") {
        taken.insert("E");
    }
    let all = ('a'..='z').chain('A'..='Z').chain('α'..='ω').chain('\u{4e00}'..='\u{9fa5}');
    all.filter(move |letter| !taken.contains(letter.encode_utf8(&mut [0; 4]) as &str))
}

/// Gives each name in `mentions` a letter of its own: its initial, where that is free.
fn renamed(source: &str, mentions: &[Mention]) -> String {
    let mut free: HashSet<_> = free_letters(source).take(mentions.len() + 52).collect();
    let mut in_order = free_letters(source).take(free.len());
    let mut new_letter = |name: &str| match name.chars().collect::<Vec<_>>()[..] {
        [only] => Some(only),
        [initial, ..] if free.remove(&initial) => Some(initial),
        _ => in_order.find(|letter| free.remove(letter)),
    };
    let mut letters = HashMap::new();
    let (mut output, mut copied) = (String::new(), 0);
    for Mention { name, range } in mentions {
        if let Some(letter) = letters.entry(name).or_insert_with(|| new_letter(name)) {
            output.push_str(&source[copied..range.start]);
            output.push(*letter);
            copied = range.end;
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
    fn a_number_never_runs_into_a_dot() {
        check("7. .abs() + 7.0 .abs() + 7 .abs()", "7. .abs()+7.0.abs()+7.abs()");
        check("m!(1 . 2, 0x1 . 2, 1. . a, 1u8 . 2)", "m!(1 .2,0x1 .2,1. .a,1u8.2)");
    }

    #[test]
    fn a_name_is_the_same_in_any_spelling() {
        check("let r#count = 4; count + r#count", "let c=4;c+c");
        check("const r#MOST: u8 = 1; fn r#go() {} go(MOST)", "const M:u8=1;fn g(){}g(M)");
        check("'r#out: loop { break 'out }", "'o:loop{break 'o}");
        check(r#"let r#type = 1; format!("{type}")"#, r#"let t=1;format!("{t}")"#);
        check("let r#size = 1; m!(size)", "let r#size=1;m!(size)");
        check("let caf\u{e9} = 1; cafe\u{301}", "let caf\u{e9}=1;cafe\u{301}");
    }

    #[test]
    fn a_capture_is_followed_through_escapes() {
        check(
            r#"let size=1;format!("\x7bsize\x7d{\x73ize}")"#,
            r#"let s=1;format!("\x7bs\x7d{s}")"#,
        );
        check(r#"let size=1;format!(r"\u{size}")"#, r#"let s=1;format!(r"\u{s}")"#);
        for kept in [r#"let size=1;m!("\x7bsize}")"#, r#"let size=1;m!("{:0size$}")"#] {
            check(kept, kept);
        }
    }

    #[test]
    fn what_a_macro_can_read_stays() {
        check(
            "/** a */ m!( /** b */ /* c */ ); m! { x /// d\n //// e\n }",
            "m!(/** b */);m!{x/// d\n}",
        );
        check("m!(1 / /*! a */ 2)", "m!(1/ /*! a */2)");
        check(
            "macro_rules! m {($($t:tt)*) => {stringify!($($t)*)}} m!(a + b) ;",
            "macro_rules!m{($($t:tt)*) => {stringify!($($t)*)}}m!(a + b);",
        );
        check("use std::stringify as vec; vec!(a + b)", "use std::stringify as vec;vec!(a + b)");
    }

    #[test]
    fn a_name_that_may_be_shown_or_hidden_stays() {
        for kept in [
            "struct Disc;std::any::type_name::<Disc>()",
            "use std::fmt::Debug as D;#[derive(D)]struct Disc;",
            "fn max(){}{use std::cmp::*;max(1,2)}",
        ] {
            check(kept, kept);
        }
        check("trait T{fn f(drop:u8);fn g(){drop(1)}}", "trait T{fn f(d:u8);fn g(){drop(1)}}");
    }

    #[test]
    fn macros_are_followed_only_to_a_depth() {
        let nested = |depth, name| {
            format!("let {name}=1;{}{name}{}", "vec![".repeat(depth), "]".repeat(depth))
        };
        check(&nested(8, "size"), &nested(8, "s"));
        check(&nested(5_000, "size"), &nested(5_000, "size"));
    }

    #[test]
    fn deep_nesting_does_not_overflow_the_stack() {
        for source in ["(".repeat(20_000) + &")".repeat(20_000), "!".repeat(20_000) + "a"] {
            assert_eq!(minify(&source).unwrap(), source);
        }
    }
}
