//! Parsing the arguments of those macros of `std` that take plain code.

use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Expr, Pat, Token};

/// Macros of `std` whose arguments are expressions, with the place of their format string.
const MACROS: [(&str, Option<usize>); 20] = [
    ("vec", None),
    ("dbg", None),
    ("format", Some(0)),
    ("format_args", Some(0)),
    ("print", Some(0)),
    ("println", Some(0)),
    ("eprint", Some(0)),
    ("eprintln", Some(0)),
    ("panic", Some(0)),
    ("todo", Some(0)),
    ("unreachable", Some(0)),
    ("unimplemented", Some(0)),
    ("write", Some(1)),
    ("writeln", Some(1)),
    ("assert", Some(1)),
    ("debug_assert", Some(1)),
    ("assert_eq", Some(2)),
    ("assert_ne", Some(2)),
    ("debug_assert_eq", Some(2)),
    ("debug_assert_ne", Some(2)),
];

pub enum Arguments {
    List { values: Vec<Expr>, format_string: Option<usize> },
    Match { value: Box<Expr>, pattern: Box<Pat>, guard: Option<Box<Expr>> },
}

/// The arguments of `call`, if the macro of that `name` is known and would take them.
pub fn arguments(name: &str, call: &syn::Macro) -> Option<Arguments> {
    if name == "matches" {
        return matches_arguments.parse2(call.tokens.clone()).ok();
    }
    let &(_, format_string) = MACROS.iter().find(|(known, _)| *known == name)?;
    Some(Arguments::List { values: list.parse2(call.tokens.clone()).ok()?, format_string })
}

/// Expressions between commas, or `vec!`'s two around a semicolon.
fn list(input: ParseStream) -> syn::Result<Vec<Expr>> {
    let mut list: Vec<_> = Vec::new();
    if !input.is_empty() {
        list.push(input.parse()?);
        input.parse::<Option<Token![;]>>()?;
        input.parse::<Option<Token![,]>>()?;
    }
    list.extend(Punctuated::<Expr, Token![,]>::parse_terminated(input)?);
    Ok(list)
}

fn matches_arguments(input: ParseStream) -> syn::Result<Arguments> {
    let value = input.parse()?;
    input.parse::<Token![,]>()?;
    let pattern = Box::new(Pat::parse_multi_with_leading_vert(input)?);
    let guard = input.parse::<Option<Token![if]>>()?.map(|_| input.parse()).transpose()?;
    input.parse::<Option<Token![,]>>()?;
    Ok(Arguments::Match { value, pattern, guard })
}
