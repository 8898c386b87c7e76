//! Rewriting a script so that QuickJS gives its default parameters the standard's meaning.
//!
//! Where a function has defaults, QuickJS keeps one copy of each parameter for the defaults and
//! another for the body. That shows if a default changes a parameter, or holds one in a closure. So
//! the body of such a function becomes one more default, and uses the same copy:
//!
//! ```text
//! (a,b=a++             )=>a
//! (a,b=a++,...{body = ()=>a})=>{return body()}
//! ```
//!
//! Text is only ever inserted, each piece after a comment with its length, so [`original`] can take
//! it out again.

use super::outline::{Function, Outline};

/// The global through which a rewritten script has what it evaluates rewritten too. Under the same
/// name an array gives itself. `assets/javascript/rewritten.js` provides both.
pub const HELPER: &str = "__caddie";

/// What a function's body, and the values that it is given, are called among its parameters. No array
/// has properties of these names.
const BODY: &str = "__caddie_body";
const VALUES: &str = "__caddie_values";

const MARK_START: &str = " /*caddie:";
const MARK_END: &str = "*/";

/// What goes before and after one token.
#[derive(Clone, Default)]
struct Insertions {
    before: String,
    after: String,
}

impl Insertions {
    fn put_before(&mut self, text: &str) {
        self.before += &marked(text);
    }

    /// What is found later lies further in, so it must be closed first.
    fn put_after(&mut self, text: &str) {
        self.after.insert_str(0, &marked(text));
    }
}

fn marked(text: &str) -> String {
    format!("{MARK_START}{}{MARK_END}{text}", text.len())
}

/// `None` if the script is right as it is.
pub fn rewritten(source: &str) -> Option<String> {
    let outline = Outline::of(source);
    let mut insertions = vec![Insertions::default(); outline.tokens.len()];
    for at in 0..outline.tokens.len() {
        if outline.text(at) == "eval" {
            route_eval(&outline, at, &mut insertions);
        } else if let Some(function) = outline.function_at(at)
            && may_tell_the_copies_apart(&outline, &function)
        {
            move_body(&outline, &function, &mut insertions);
        }
    }

    let mut text = String::new();
    let mut copied = 0;
    for (token, Insertions { before, after }) in outline.tokens.iter().zip(&insertions) {
        text.extend([&source[copied..token.start], before, token.text, after]);
        copied = token.start + token.text.len();
    }
    text += &source[copied..];
    (text != source).then_some(text)
}

/// A rewritten script, or a part of one, as it was written.
pub fn original(text: &str) -> String {
    let mut kept = String::new();
    let mut rest = text;
    while let Some((before, marked)) = rest.split_once(MARK_START)
        && let Some((length, inserted)) = marked.split_once(MARK_END)
        && let Ok(length) = length.parse::<usize>()
    {
        kept += before;
        rest = inserted.get(length..).unwrap_or_default();
    }
    kept + rest
}

/// Errs towards yes, which costs only a call.
fn may_tell_the_copies_apart(outline: &Outline, function: &Function) -> bool {
    let list = || (function.open + 1..function.close).map(|at| outline.text(at));
    let count = |wanted: &str| list().filter(|text| *text == wanted).count();
    if count("=") == 0 {
        return false;
    }
    let changes_or_holds = |text: &str| match text {
        "++" | "--" | "=>" | "{" => true,
        "=" | "==" | "===" | "!=" | "!==" | "<=" | ">=" => false,
        _ => text.ends_with('='),
    };
    let parameters = outline.items(function.open + 1);
    let defaults = parameters.iter().filter(|&&item| outline.has_default(item)).count();
    let uses_a_parameter =
        outline.bound_names(function.open + 1).iter().any(|name| count(name) > 1);
    count("eval") > 0 || uses_a_parameter && (count("=") > defaults || list().any(changes_or_holds))
}

fn move_body(outline: &Outline, function: &Function, insertions: &mut [Insertions]) {
    let &Function { open, close, is_arrow, is_async, is_generator, .. } = function;
    // The body goes in a pattern for the rest of the arguments, where no argument can replace it.
    let last = outline.items(open + 1).pop().unwrap_or(close);
    let pattern = match outline.text(last) {
        "..." => {
            insertions[last].put_after(&format!("{{{HELPER}:"));
            ","
        }
        ")" => "...{",
        _ => ",...{",
    };

    // A `var` with a parameter's name is a second variable, which starts with the same value.
    let variables = outline.variables(function);
    let mut copied = outline.bound_names(open + 1);
    copied.retain(|name| variables.contains(name));
    let copied = copied.join(",");

    let asynchronous = if is_async { "async " } else { "" };
    let (keyword, delegate) = if is_generator { ("function*", "yield*") } else { ("", "") };
    let (values, call) = match (copied.is_empty(), is_generator) {
        (true, false) => (String::new(), "()".into()),
        (true, true) => (String::new(), ".apply(this,arguments)".into()),
        (false, _) => (format!(",{VALUES}=[{copied}]"), format!(".apply(this,{VALUES})")),
    };
    insertions[close].put_before(&format!("{pattern}{BODY}={asynchronous}{keyword}({copied}"));
    if !is_arrow && !is_generator {
        insertions[close].put_after("=>");
    }
    let arrow = if is_arrow { "=>" } else { "" };
    insertions[function.body.end - 1]
        .put_after(&format!("{values}}}){arrow}{{return {delegate}{BODY}{call}}}"));
}

/// A direct `eval` must stay one, so its argument is rewritten. Any other use gets the helper's.
fn route_eval(outline: &Outline, at: usize, insertions: &mut [Insertions]) {
    let is_property = outline.text_before(at) == ".";
    if is_property && !matches!(outline.text_before(at - 1), "this" | "globalThis") {
        return;
    }
    match outline.text(at + 1) {
        "=" | "=>" => {}
        ":" if outline.text_before(at) != "?" => {}
        "(" if outline.function_at(at + 1).is_some() => {}
        "(" if !is_property => {
            insertions[at + 1].put_after(&format!("{HELPER}.rewrite("));
            insertions[outline.partner(at + 1)].put_before(")");
        }
        _ => insertions[at].put_before(&format!("{HELPER}.")),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn harmless_defaults_are_left_alone() {
        for source in [
            "(i,j=i+d)=>i++",
            "(a,b=a==1,[c]=[b])=>a",
            "(a,f=x=>y++)=>a",
            "f(a,b=a++)",
            "for(a=0;a++;){}",
            "'(a,b=a++)=>a'",
        ] {
            assert_eq!(rewritten(source), None);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_text_can_be_rewritten_and_got_back(
            source in r"(\(a,é=a\+\+|\)=>|\)\{|eval|function|var |\.\.\.|\$\{|[(){}\[\]`,:?*/a\n]){0,24}"
        ) {
            prop_assert_eq!(original(&rewritten(&source).unwrap_or(source.clone())), source);
        }
    }
}
