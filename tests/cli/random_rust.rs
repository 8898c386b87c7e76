//! Seeded random Rust, full of what a careless rewriter breaks.

use caddie::Random;

/// Most of these are also a method, a field, a function or a type.
const NAMES: [&str; 12] =
    ["len", "count", "max", "min", "size", "drop", "total", "usize", "r#loop", "pow", "b", "wide"];

/// `@` is a new variable, `#n` one that exists, and `%` an expression.
const STATEMENTS: [&str; 18] = [
    "let @ = %;",
    "let ( @ , _ ) : ( i64 , Vec < Vec < u8 > > ) = ( % , vec ! [ ] ) ; // and } a \"comment",
    "let @ = { let total = %; total + #n } ;",
    "let Pair { size : @ , .. } = Pair { size : % , wide : % } ;",
    "let @ = { let size = %; let Pair { size , wide } = Pair { size , wide : 1 } ; size - wide } ;",
    "let @ = ( | count : i64 | count ^ % ) ( % ) ;",
    "let @ = 'outer : loop { for total in 0 .. 3 { if total > % { break 'outer total ; } } break % ; } ;",
    "let @ = match Some ( % ) { Some ( len ) if len < - 1 => len , None => 0 , _ => #n } ;",
    "let @ = if let Some ( max ) = Some ( % ) { max } else { #n } ;",
    "let @ = { const LIMIT : usize = 3 ; fn first < 'a > ( items : & 'a [ i64 ; LIMIT ] ) -> & 'a i64 { & items [ 0 ] } * first ( & [ % ; LIMIT ] ) } ;",
    "/* a /* nested */ comment */ let @ = { let wide = 4usize ; let total = % ; sum ( & format ! ( \"total {total:>wide$} {{total}}\" ) ) } ;",
    "let @ = { let count = % ; sum ( & format ! ( r#\"{count} \"{}\" {len}\"# , % , len = count ) ) } ;",
    "let @ = { macro_rules ! twice { ( $ e : expr ) => { $ e + $ e } } twice ! ( % ) } ;",
    "let @ = matches ! ( Some ( % ) , Some ( size ) if size > % ) as i64 ;",
    "let @ = { let r#total = % ; total + r#total } ;",
    "let @ = { let count = % ; sum ( & format ! ( \"\\x7bcount\\u{7d} {\\x63ount}\" ) ) } ;",
    "let @ = { macro_rules ! doc { ( # [ doc = $ d : expr ] ) => { sum ( $ d ) } } doc ! ( /**  a */ ) } ;",
    "let @ = { macro_rules ! add { ( $ a : tt . $ b : tt ) => { $ a + $ b } } add ! ( 1 . 2 ) + add ! ( 0x1 . 2 ) } ;",
];

const EXPRESSIONS: [&str; 17] = [
    "#n",
    "( % + % )",
    "( % - - % )",
    "( ( % < - % ) as i64 )",
    "( % & & % )",
    "( % / * & 3 )",
    "i64 :: max ( % , 2 ) . min ( % )",
    "( 7 as i64 ) . pow ( 2 )",
    "( ( 1. .. 2.5 ) . contains ( & 2. ) as i64 )",
    "( ( 0 .. 4 ) . count ( ) as usize as i64 )",
    "sum ( \"a  // count /* b\" )",
    "sum ( r##\" \"# len \n    x \"## )",
    "( b' ' as i64 + '\"' as i64 + '\\'' as i64 )",
    "( ( 1 , ( 2 , 3i64 ) ) . 1 . 1 )",
    "( 7. . to_string ( ) . len ( ) as i64 )",
    "( 1e-1 as i64 + 0xe - 1 )",
    "sum ( stringify ! ( a ) )",
];

/// What the programs use.
pub const PRELUDE: &str = "struct Pair { size: i64, wide: i64 }
fn sum(text: &str) -> i64 { text.bytes().fold(0, |sum, byte| sum * 31 + byte as i64) }";

/// The body of a function that gives an `i64`.
pub fn program(seed: u64) -> String {
    let mut writer = Writer { random: Random::new(seed), variables: vec!["start"] };
    let statements: Vec<_> = (0..8).map(|_| writer.statement()).collect();
    format!("let start = 5i64;\n{}\n{}", statements.join("\n"), writer.variables.join(" * 3 + "))
}

struct Writer {
    random: Random,
    variables: Vec<&'static str>,
}

impl Writer {
    fn statement(&mut self) -> String {
        let (template, name) =
            (*self.random.pick(&STATEMENTS).unwrap(), *self.random.pick(&NAMES).unwrap());
        let statement = self.filled(template, 2).replace('@', name);
        self.variables.push(name);
        statement
    }

    fn filled(&mut self, template: &str, depth: usize) -> String {
        let mut text = template
            .replace("#n", &format!("( {} as i64 )", self.random.pick(&self.variables).unwrap()));
        while let Some(at) = text.find('%') {
            let template = if depth == 0 { "#n" } else { self.random.pick(&EXPRESSIONS).unwrap() };
            text.replace_range(at..=at, &self.filled(template, depth.saturating_sub(1)));
        }
        text
    }
}
