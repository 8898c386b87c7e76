//! Every source that is one edit away, and worth compiling.

use std::collections::HashSet;

use super::edit::{
    Edit, EditKind, {self},
};
use super::{bold_edits, token_edits, tree_edits};
use crate::course::source::Score;
use crate::engines::rust::source::{lexer, tree};

/// How much longer a candidate may be. It can open the way to a shorter one.
const MOST_GROWTH: i64 = 3;

pub struct Candidate {
    pub edit: Edit,
    pub source: String,
    /// In characters.
    pub saved: i64,
}

/// The edits of `source`, which is tightened, the likeliest to save much first.
pub fn edits(source: &str, is_bold: bool) -> Vec<Edit> {
    let tokens = lexer::lex(source).unwrap_or_default();
    let mut edits =
        tree::with_statements(source, |statements| tree_edits::edits(source, &tokens, &statements))
            .unwrap_or_default();
    edits.extend(token_edits::edits(&tokens));
    if is_bold {
        edits.extend(bold_edits::edits(source, &tokens));
    }
    // Cutting code out saves most and works least often.
    let promise = |edit: &Edit| {
        let saved: i64 =
            edit.parts.iter().map(|(range, new)| range.len() as i64 - new.len() as i64).sum();
        if matches!(edit.kind, EditKind::Delete | EditKind::Reduce) && saved > 3 {
            1
        } else {
            saved
        }
    };
    edits.sort_by_cached_key(|edit| -promise(edit));
    edits
}

/// The candidates that `edits` give: those that parse, each once.
pub fn of<'a>(
    source: &'a str,
    edits: impl Iterator<Item = Edit> + 'a,
) -> impl Iterator<Item = Candidate> + 'a {
    let mut seen = HashSet::from([source.to_owned()]);
    edits.filter_map(move |edit| {
        let edited = edit::apply(source, [&edit])?;
        let saved = saving(source, &edited);
        let is_worth_it = saved >= -MOST_GROWTH && seen.insert(edited.clone()) && parses(&edited);
        is_worth_it.then_some(Candidate { edit, source: edited, saved })
    })
}

/// One syntax error would hide the errors of a whole batch.
pub fn parses(source: &str) -> bool {
    tree::with_statements(source, drop).is_ok()
}

pub fn saving(before: &str, after: &str) -> i64 {
    Score::of(before).chars as i64 - Score::of(after).chars as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_rewrite_is_offered() {
        for (source, expected) in [
            ("let a=(1+b);", "let a=1+b;"),
            ("let mut a:u8=1;", "let mut a=1;"),
            ("let mut a=1;", "let a=1;"),
            ("a>=4&&b", "a>3&&b"),
            ("0x10+1_000", "16+1_000"),
            ("[0;6*7]", "[0;42]"),
            ("let mut a=1;let(b,c)=(2,3);", "let(mut a,b,c)=(1,2,3);"),
            ("let a=b+1;a*2", "(b+1)*2"),
            ("const A:u8=7;A*A", "7*7"),
            ("f(b[c*7+r]);g(b[c*7+r],b[c*7+r])", "let a=b[c*7+r];f(a);g(a,a)"),
            ("if a>b{w=true;}", "w|=a>b;"),
            ("a.is_none()", "a==None"),
            ("a+1+b>3", "a+b>2"),
            ("a=a+2;", "a+=2;"),
        ] {
            assert!(
                of(source, edits(source, false).into_iter())
                    .any(|candidate| candidate.source == expected),
                "{source}"
            );
        }
    }

    #[test]
    fn constants_and_operators_change_only_in_a_bold_search() {
        for (source, expected) in
            [("a<<1", "a*1"), ("a|=b", "a-=b"), ("a%844", "a%84"), ("4i64", "7i64")]
        {
            let is_offered = |is_bold| {
                of(source, edits(source, is_bold).into_iter())
                    .any(|candidate| candidate.source == expected)
            };
            assert_eq!([is_offered(false), is_offered(true)], [false, true], "{source}");
        }
    }
}
