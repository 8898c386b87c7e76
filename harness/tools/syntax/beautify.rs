//! Laying source out for reading. Only the space between tokens and comments changes.

use super::{SyntaxError, essence, layout, printer, tree};

/// The result, and the time that it takes, grow in line with `source`.
pub fn beautify(source: &str) -> Result<String, SyntaxError> {
    let parts = essence::parts(source)?;
    let gaps = tree::with_statements(source, |statements| printer::gaps(&parts, statements))?;
    let gaps = gaps.unwrap_or_else(|| layout::plain_gaps(&parts));
    let laid_out = layout::write(source, &parts, &gaps);
    essence::check(&parts, &laid_out)?;
    Ok(laid_out)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(source: &str, expected: &str) {
        assert_eq!(beautify(source).unwrap(), expected);
        assert_eq!(beautify(expected).unwrap(), expected);
    }

    #[test]
    fn lays_out_a_golfed_line() {
        check(
            "let mut a:Vec<u8>=b;move|c|{if a< -c>>1{a+=1}None}",
            "let mut a: Vec<u8> = b;\nmove |c| {\n    if a < -c >> 1 {\n        a += 1\n    }\n    None\n}",
        );
    }

    #[test]
    fn punctuation_is_neither_added_nor_dropped() {
        check("match a{|1=>{b}_=>c};;f(d,)", "match a {\n    | 1 => { b }\n    _ => c\n};;\nf(d,)");
        check("macro_rules!m{()=>(1)}", "macro_rules! m {\n    () =>\n        (1)\n}");
    }

    #[test]
    fn keeps_comments_and_the_lines_of_strings() {
        check(
            "// one\nlet a=\"x\n    y\";loop{/* two */f();}// three",
            "// one\nlet a = \"x\n    y\";\nloop {\n    /* two */\n    f();\n}\n// three",
        );
        check("a(); // one\n// two\nb(/* three */1)", "a(); // one\n// two\nb( /* three */ 1)");
        check("// only", "// only");
    }

    #[test]
    fn tokens_never_run_together() {
        check("1. ..2.", "1. ..2.");
        check("7. .abs()", "7. .abs()");
        check("add!(1 . 2)", "add!(1 .2)");
    }

    #[test]
    fn what_a_macro_can_read_stays() {
        check("let a=m!(/**  b\n  c */);", "let a = m!( /**  b\n  c */);");
        check("let a=stringify!(b+c  -d);", "let a = stringify!(b+c  -d);");
    }

    #[test]
    fn what_the_printer_cannot_take_gets_a_plain_layout() {
        check("fn f();|_|None", "fn f();\n|_|None");
        check("macro_rules!m{a}if b{[1;2]}", "macro_rules!m{\n    a\n}\nif b{\n    [1;2]\n}");
    }

    #[test]
    fn the_text_grows_in_line_with_the_source() {
        for source in [
            "{".repeat(5_000) + &"}".repeat(5_000),
            "||".repeat(5_000) + "{a;b}",
            "{".repeat(15) + &"a;".repeat(5_000) + &"}".repeat(15),
            "{".repeat(15) + &"//\n".repeat(5_000) + &"}".repeat(15),
            "m!{".repeat(5_000) + &"}".repeat(5_000),
        ] {
            assert!(beautify(&source).unwrap().len() < 13 * source.len(), "{}", &source[..20]);
        }
    }
}
