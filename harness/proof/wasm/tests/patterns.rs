//! `is_match` on unknown text, against the sandbox's own, which is the `regex` crate.

use caddie::Random;

use super::example_with;
use crate::engines::rust::sandbox::Matcher;
use crate::proof::wasm::is_match::Patterns;
use crate::proof::wasm::{Value, Values};

const ITEMS: [&str; 12] =
    ["a", "b", "a", ".", "\\n", " ", "[ab]", "[^a]", "\\w", "\\W", "\\d", "[\\s1-9]"];
const REPEATS: [&str; 12] = ["", "", "", "", "", "?", "*", "+", "{2}", "{0,2}", "{2,}", "+?"];

fn pattern(random: &mut Random, depth: usize) -> String {
    let mut text = String::new();
    for _ in 0..random.below(5) {
        text += &match random.below(if depth == 0 { 8 } else { 11 }) {
            0 => ["^", "$", "\\b", "|"][random.below(4)].into(),
            1..8 => format!("{}{}", ITEMS[random.below(12)], REPEATS[random.below(12)]),
            _ => format!("({}){}", pattern(random, depth - 1), REPEATS[random.below(12)]),
        };
    }
    text
}

#[test]
fn random_patterns_match_what_they_match_in_the_sandbox() {
    let mut random = Random::new(3);
    // How many texts matched, did not, and were refused.
    let mut seen = [0; 3];
    for _ in 0..400 {
        let (pattern, mut matcher) = (pattern(&mut random, 2), Matcher::default());
        let mut values = Values::new();
        let text: Vec<_> =
            (0..random.below(8))
                .map(|_| {
                    if random.one_in(5) { Value::Known(b'a'.into()) } else { values.unknown_byte() }
                })
                .collect();
        let answer = Patterns::default().is_match(&mut values, pattern.as_bytes(), &text).unwrap();
        for _ in 0..20 {
            let mut any_byte = || match random.below(40) {
                0 => random.bits() & 0xff,
                _ => b"aaabb1 \n"[random.below(8)].into(),
            };
            let numbers: Vec<u64> =
                text.iter().map(|byte| byte.known().unwrap_or_else(&mut any_byte)).collect();
            let example = example_with(&mut values, &text, &numbers);
            let holds = |bit| values.circuit.is_true_in(example, bit);
            let got = (!holds(answer.is_refused)).then(|| holds(answer.is_found));

            let bytes: Vec<u8> = numbers.iter().map(|&number| number as u8).collect();
            let expected =
                matcher.is_match(pattern.as_bytes(), &bytes, &mut { u64::MAX }).ok().flatten();
            assert_eq!(got, expected, "{pattern} on {}", bytes.escape_ascii());
            seen[expected.map_or(2, usize::from)] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 300), "{seen:?}");
}
