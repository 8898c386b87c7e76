//! Ways to read a script, for the tests of its layouts.

use caddie::Rules;
use caddie::script::{self, Numbering};

pub const FOUR: Rules = Rules::CONNECT_FOUR;
pub const THREE: Rules = Rules::TIC_TAC_TOE;

pub fn gomoku() -> Rules {
    Rules::new(15, 15, 5, 2, false).unwrap()
}

pub fn games(text: &str, rules: Rules) -> Result<Vec<Vec<usize>>, String> {
    numbered_games(text, rules, Numbering::FromOne)
}

pub fn numbered_games(
    text: &str,
    rules: Rules,
    numbering: Numbering,
) -> Result<Vec<Vec<usize>>, String> {
    let script = script::read_games(text.as_bytes(), rules, numbering);
    Ok(script
        .map_err(|error| error.to_string())?
        .items
        .into_iter()
        .map(|item| item.value)
        .collect())
}

pub fn notices(text: &str, rules: Rules) -> Vec<String> {
    let script = script::read_games(text.as_bytes(), rules, Numbering::FromOne).unwrap();
    script.notices.iter().map(ToString::to_string).collect()
}

/// Asserts that each script holds just these games.
#[track_caller]
pub fn all_give(rules: Rules, expected: &[&[usize]], scripts: &[&str]) {
    let expected = Ok(expected.iter().map(|game| game.to_vec()).collect());
    let mut read: Vec<_> = scripts.iter().map(|text| (text, games(text, rules))).collect();
    read.retain(|(_, games)| *games != expected);
    assert_eq!(read, []);
}

/// Asserts that each script is an error that has these words.
#[track_caller]
pub fn all_fail(rules: Rules, scripts: &[(&str, &str)]) {
    let mut read: Vec<_> =
        scripts.iter().map(|(text, words)| (text, words, games(text, rules))).collect();
    read.retain(|(_, words, games)| !games.as_ref().is_err_and(|error| error.contains(**words)));
    assert_eq!(read, []);
}
