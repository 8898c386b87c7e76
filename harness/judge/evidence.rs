//! Putting a failure into words.

use caddie::{Answer, Failure, Fault, Referee, Rules, script, winner};

use crate::engines::verdict::{Evidence, Finding, Verdict};

pub fn of_game(rules: Rules, failure: &Failure, origin: String) -> Finding {
    let finding = match failure.mistake() {
        Ok(mistake) => Finding::new(Verdict::Wrong, mistake.to_string()),
        Err(fault) => fault.into(),
    };
    let clicks = &failure.clicks;
    let evidence = Evidence {
        moves: script::game_line(rules, clicks),
        replay: script::clicks_text(rules, clicks),
        origin,
        board: Referee::after(rules, clicks).board().digits().to_vec(),
        cell: failure.expected.placed().map(|landed| landed.cell),
        click: clicks.last().map(|&click| click_text(rules, clicks.len(), click)),
        expected: answer_text(rules, failure.expected),
        got: failure.got.as_ref().map_or_else(no_answer, |&answer| answer_text(rules, answer)),
    };
    Finding { evidence: Some(evidence.into()), ..finding }
}

pub fn of_board(failure: &winner::Failure, origin: String) -> Finding {
    let expected = winner::answer(&failure.board);
    let finding = match &failure.got {
        Ok(0) => Finding::new(Verdict::Wrong, "misses a win"),
        Ok(_) if expected == 0 => Finding::new(Verdict::Wrong, "claims a win without a line"),
        Ok(_) => Finding::new(Verdict::Wrong, "names the wrong winner"),
        Err(fault) => fault.into(),
    };
    let moves = script::board_line(&failure.board);
    let evidence = Evidence {
        replay: moves[..failure.board.digits().len()].to_owned(),
        moves,
        origin,
        board: failure.board.digits().to_vec(),
        cell: None,
        click: None,
        expected: expected.to_string(),
        got: failure.got.as_ref().map_or_else(no_answer, usize::to_string),
    };
    Finding { evidence: Some(evidence.into()), ..finding }
}

fn no_answer(_: &Fault) -> String {
    "no answer".into()
}

/// The `number`th click of a game, as a script and as the entry see it.
pub fn click_text(rules: Rules, number: usize, click: usize) -> String {
    let noun = if rules.gravity() { "column" } else { "cell" };
    format!("number {number}, on {noun} {} (the entry gets {click})", click + 1)
}

/// An answer as the entry gives it, and what that means.
pub fn answer_text(rules: Rules, answer: Answer) -> String {
    let Some(landed) = answer.placed() else { return "None: the click is ignored".into() };
    let value = format!("Some(({}, {}, {}))", landed.cell, landed.player, landed.won);
    if landed.cell >= rules.cells() {
        return format!("{value}: there is no such cell");
    }
    if landed.player >= rules.players() {
        return format!("{value}: there is no such player");
    }
    let (row, column) = rules.position(landed.cell);
    format!(
        "{value}: the {} player {} row {}, column {}",
        script::outcome_word(caddie::Outcome::Won(landed.player)),
        if landed.won { "wins at" } else { "takes" },
        row + 1,
        column + 1
    )
}
