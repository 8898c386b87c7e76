//! That `minify` and `beautify` keep the tokens of seeded random sources, as proc-macro2 reads them.

use caddie::Random;
use proc_macro2::{Spacing, TokenStream, TokenTree};

use super::beautify::beautify;
use super::minify::minify;

/// Tokens that are apt to run together. None is a name that the source declares.
const TOKENS: &str = "1 7. 1.5 0x1 0b1 1e3 1u8 0xe . . . .. ..= ... a e r b c _ r#a as 'a 'b' b'c' \
    \"s\" r\"s\" r#\"s\"# # $ ! ? @ ~ , ; : :: = == => - -> -= + * / /= & && | || < <= << <- > >= >> \
    >>= /**d*/ /*!d*/ ///d\n /*c*/ //c\n";

/// Each `%` is an expression.
const EXPRESSIONS: &str = "a;7.;1;1.5;0x1;'c';r\"s\";% . abs ( );% . 0;% . 0 . 1;( % .. % );- %;& %;\
    * %;! %;% / %;% & %;% && %;% | %;% - %;% >> %;( % < % );( % >= % );( % as A < B < C > > );\
    ( | x | % );( | | { % } );[ % , % , ];% ?;( match % { | 1 => { % } _ => % , } );\
    ( if % { x = % } else { return } );f :: < > ( % );/*c*/ %;//c\n %;vec ! [ % ]";

fn token_soup(random: &mut Random, depth: usize) -> String {
    let tokens: Vec<_> = TOKENS.split(' ').collect();
    let mut soup = String::new();
    for _ in 0..random.below(8) {
        if depth > 0 && random.one_in(8) {
            let (open, close) = *random.pick(&[('(', ')'), ('[', ']'), ('{', '}')]).unwrap();
            soup += &format!("{open} {}{close} ", token_soup(random, depth - 1));
        } else {
            soup += &format!("{} ", random.pick(&tokens).unwrap());
        }
    }
    soup
}

fn expression(random: &mut Random, depth: usize) -> String {
    let mut templates: Vec<_> = EXPRESSIONS.split(';').collect();
    templates.retain(|template| depth > 0 || !template.contains('%'));
    let mut text = random.pick(&templates).unwrap().to_string();
    while let Some(place) = text.find('%') {
        text.replace_range(place..=place, &expression(random, depth - 1));
    }
    text
}

/// Words, literals, brackets and single signs. Doc comments have become attributes.
fn flat_tokens(stream: TokenStream, found: &mut Vec<(String, Spacing)>) {
    for tree in stream {
        match tree {
            TokenTree::Group(group) => {
                found.push((format!("{:?}", group.delimiter()), Spacing::Alone));
                flat_tokens(group.stream(), found);
                found.push(("end".into(), Spacing::Alone));
            }
            TokenTree::Punct(sign) => found.push((sign.to_string(), sign.spacing())),
            other => found.push((other.to_string(), Spacing::Alone)),
        }
    }
}

/// The tokens as a macro's rules get them, with signs that touch joined into operators.
fn tokens_for_macro(source: &str) -> Vec<String> {
    const OPERATORS: &str =
        ".. ... ..= :: == => -> -= += *= /= != && &= || |= <= << <<= <- >= >> >>=";
    let mut flat = Vec::new();
    flat_tokens(source.parse().unwrap_or_else(|_| panic!("{source:?} does not lex")), &mut flat);
    let (mut tokens, mut touches) = (Vec::<String>::new(), false);
    for (text, spacing) in flat {
        let joined = format!("{}{text}", tokens.last().map_or("", String::as_str));
        if touches && OPERATORS.split(' ').any(|operator| operator == joined) {
            tokens.pop();
            tokens.push(joined);
        } else {
            tokens.push(text);
        }
        touches = spacing == Spacing::Joint;
    }
    tokens
}

#[test]
fn a_macro_gets_the_same_tokens() {
    let mut random = Random::new(1);
    for _ in 0..3_000 {
        let source = format!("macro_rules! m {{}} m!({})", token_soup(&mut random, 2));
        for rewrite in [minify, beautify] {
            let result = rewrite(&source).unwrap_or_else(|error| panic!("{source:?}: {error:?}"));
            assert_eq!(tokens_for_macro(&result), tokens_for_macro(&source), "{result:?}");
        }
    }
}

#[test]
fn an_expression_keeps_its_tree_and_its_score() {
    // A macro's arguments are compared with their spacing, so they are parsed as an index.
    let tree = |source: &str| {
        syn::parse_str::<syn::Expr>(&source.replace("vec !", "v").replace("vec!", "v"))
    };
    let mut random = Random::new(2);
    let mut compared = 0;
    for _ in 0..1_500 {
        let source = expression(&mut random, 4);
        let Ok(expected) = tree(&source) else { continue };
        let (short, laid_out) = (minify(&source).unwrap(), beautify(&source).unwrap());
        for result in [&short, &laid_out] {
            assert!(tree(result).is_ok_and(|tree| tree == expected), "{source:?}: {result:?}");
        }
        assert_eq!(minify(&laid_out).unwrap(), short);
        compared += 1;
    }
    assert!(compared > 1_000, "{compared}");
}
