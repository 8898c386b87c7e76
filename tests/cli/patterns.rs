//! That `is_match` means the same in the judge and in a real browser.

use caddie::Random;

use crate::support::Folder;

const ITEMS: [&str; 22] = [
    "a",
    "b",
    "1",
    " ",
    ".",
    r"\d",
    r"\D",
    r"\w",
    r"\W",
    r"\s",
    r"\S",
    r"\n",
    r"\<",
    r"\.",
    r"\-",
    "]",
    "}",
    "[ab]",
    r"[^a-c\d]",
    "[-a]",
    r"[\s.]",
    r"[^\W1]",
];
const REPEATS: [&str; 11] = ["", "", "", "", "?", "{2}", "{0,2}", "{1,2}?", "*", "+?", "{2,}"];
/// How many of those, from the first, have a bound.
const BOUNDED: usize = 8;

fn pattern(random: &mut Random, depth: usize) -> String {
    let mut pattern = String::new();
    for _ in 0..=random.below(3) {
        pattern += &match random.below(8) {
            0 => random.pick(&["^", "$", r"\b", "|"]).unwrap().to_string(),
            1 if depth > 0 => {
                let opening = random.pick(&["(", "(?:"]).unwrap();
                let repeat = random.pick(&REPEATS[..BOUNDED]).unwrap();
                format!("{opening}{}){repeat}", self::pattern(random, depth - 1))
            }
            _ => [*random.pick(&ITEMS).unwrap(), random.pick(&REPEATS).unwrap()].concat(),
        };
    }
    pattern
}

fn text(random: &mut Random) -> String {
    let characters: Vec<_> = "aab1_ \n<.-]}".chars().collect();
    (0..random.below(7)).map(|_| random.pick(&characters).unwrap()).collect()
}

#[test]
fn the_judge_and_chromium_agree_on_seeded_patterns() {
    let random = &mut Random::new(1);
    let patterns: Vec<_> = (0..300).map(|_| pattern(random, 2)).collect();
    let texts: Vec<_> = (0..30).map(|_| text(random)).collect();
    let answers = format!(
        "let mut answers = String::new();
        for pattern in {patterns:?} {{
            for text in {texts:?} {{
                answers.push(if is_match(pattern, text) {{ '1' }} else {{ '0' }});
            }}
        }}"
    );
    let folder = Folder::with_holes(&["tic-tac-toe"]);
    let path = "golf/tic-tac-toe/entries/bitboard.rs";
    let right = folder.read(path);

    folder.write(path, format!("{answers} println!(\"{{answers}}\"); {right}"));
    let replay = folder.run("replay tic-tac-toe/bitboard 1").exits(0).stdout;
    let in_judge = replay.split_whitespace().nth(1).unwrap();
    assert_eq!(in_judge.len(), 9_000);
    assert!((2_000..7_000).contains(&in_judge.matches('1').count()));

    // The page gets its answers from the browser, and throws unless they are the judge's.
    folder.write(path, format!("{answers} assert!(answers == {in_judge:?}); {right}"));
    folder.run("check tic-tac-toe/bitboard --browser --scripted-only").exits(0);
}
