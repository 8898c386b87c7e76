//! Learning how anyone's page shows its pieces and its wins, from one short game.
//!
//! A page that cannot be read is not wrong, so that is an error, which says what would read it.

use std::collections::HashSet;
use std::iter;

use anyhow::{Context as _, Result, bail};
use caddie::suite::Suite;
use caddie::{Fault, Game, Rules};
use regex::bytes::RegexBuilder;

use super::reading::{self, Facet, Reading};
use super::tab::{PageState, Tab, Task, Utterance};
use crate::course::Hole;
use crate::support::error::MachineError;
use crate::support::text;

/// What the user has told of a page.
pub struct PageHints {
    /// A CSS selector for the cells.
    pub cells: Option<String>,
    /// A regular expression for what tells of a win.
    pub win: Option<String>,
}

impl PageHints {
    /// The conventional reading, as far as the hints leave it.
    pub fn reading(&self, hole: &Hole) -> Result<Reading> {
        let compile = |pattern: &str| {
            let compiled = RegexBuilder::new(pattern).unicode(false).build();
            compiled.with_context(|| format!("--win `{pattern}` is no regular expression"))
        };
        let win = self.win.as_deref().map(compile).transpose()?;
        Ok(Reading { selector: self.cells.clone(), win, ..Reading::conventional(hole) })
    }
}

/// How to read the page, starting from `usual`; or the fault that came before anything was learnt.
pub fn learn(mut tab: Tab, rules: Rules, usual: Reading) -> Result<Result<Reading, Fault>> {
    let (clicks, is_won) = quick_win(rules);
    let cell_steps = clicks.iter().map(|&click| vec![usual.shape.cell_for(click, 0) as isize]);
    let steps: Vec<_> = iter::once(Vec::new()).chain(cell_steps).collect();
    let task = Task { facets: &Facet::ALL, wants_texts: true, ..usual.task(&steps) };
    let mut states = Vec::new();
    let result = tab.start_game().and_then(|()| tab.try_drive(&task, &mut states));

    // The winning click is left out, since a page may light up the line.
    let before_the_end = &states[..states.len().min(clicks.len() + usize::from(!is_won))];
    let reading = pieces(before_the_end, rules.players(), &usual);
    if let (None, Some(file)) = (&reading, tab.address.missing().first()) {
        let thrown = result.err().map(|fault| format!(", and then {fault}")).unwrap_or_default();
        bail!(
            "it fails to load {file}{thrown}\na page may load only files from its own folder and below"
        );
    }
    match (reading, result) {
        (_, Err(Fault::Lost(cause))) => bail!(MachineError(cause)),
        (_, Ok(Err(complaint))) => {
            bail!("{complaint}\n--cells SELECTOR names the cells of any board")
        }
        (None, Err(fault)) => Ok(Err(fault)),
        (None, Ok(Ok(()))) => bail!(unreadable_pieces(before_the_end, rules.players())),
        (Some(reading), result) => {
            if is_won && result.is_ok() {
                check_win(&states, &reading)?;
            }
            Ok(Ok(reading))
        }
    }
}

/// One of the shortest games that someone wins, or any game if no one can; and whether it is won.
fn quick_win(rules: Rules) -> (Vec<usize>, bool) {
    let mut games = Vec::new();
    for case in Suite::essential(rules).cases() {
        let mut game = Game::new(rules);
        for &click in &case.clicks {
            game.click(click);
        }
        games.push((game.clicks(), matches!(game.status(), caddie::Status::Won { .. })));
    }
    games.into_iter().min_by_key(|(clicks, is_won)| (!is_won, clicks.len())).unwrap_or_default()
}

/// The cells whose facet, by its index, differs between two states.
fn changed_cells(before: &PageState, after: &PageState, facet: usize) -> Vec<usize> {
    let pairs = before.looks[facet].iter().zip(&after.looks[facet]).enumerate();
    pairs.filter(|(_, (before, after))| before != after).map(|(cell, _)| cell).collect()
}

/// How the page shows its pieces, from its state at the start and after each move.
fn pieces(states: &[PageState], players: usize, usual: &Reading) -> Option<Reading> {
    let learn = |(index, facet)| {
        let pieces = looks_of_players(states, players, index)?;
        Some(Reading { facet, pieces, is_learnt: true, ..usual.clone() })
    };
    let learnt: Vec<_> = Facet::ALL.into_iter().enumerate().filter_map(learn).collect();
    let colour = Facet::ALL.iter().position(|&facet| facet == usual.facet)?;
    let has_usual_piece =
        |state: &PageState| state.looks[colour].iter().any(|look| usual.digit(look) > 0);
    // A page that uses the hole's colours, but not as the game goes, is held to them and is wrong.
    let is_usual = learnt.iter().any(|reading| reading.pieces == usual.pieces)
        || learnt.is_empty() && states.iter().any(has_usual_piece);
    if is_usual { Some(usual.clone()) } else { learnt.into_iter().next() }
}

/// What one facet is for each player, if each move changes it in one cell, to its player's own look.
fn looks_of_players(states: &[PageState], players: usize, facet: usize) -> Option<Vec<String>> {
    let mut looks = Vec::<String>::new();
    for (turn, pair) in states.windows(2).enumerate() {
        let [cell] = changed_cells(&pair[0], &pair[1], facet)[..] else {
            // One round is enough. If the page goes wrong after that, the games will show it.
            break;
        };
        let look = &pair[1].looks[facet][cell];
        match looks.get(turn % players) {
            None if !looks.contains(look) && !states[0].looks[facet].contains(look) => {
                looks.push(look.clone())
            }
            // Every piece is new in some way, by a number say, which tells nothing of its player.
            Some(_) if !looks.contains(look) => return None,
            Some(_) => {}
            None => return None,
        }
    }
    (looks.len() == players).then_some(looks)
}

fn unreadable_pieces(states: &[PageState], players: usize) -> String {
    let mut changes = Vec::new();
    for (number, pair) in (1..).zip(states.windows(2).take(players)) {
        let mut of_click = Vec::new();
        for (index, facet) in Facet::ALL.into_iter().enumerate() {
            let name = format!("{facet:?}").to_lowercase();
            match changed_cells(&pair[0], &pair[1], index)[..] {
                [] => {}
                [cell] => {
                    let look = text::clipped(&pair[1].looks[index][cell], 30);
                    of_click.push(format!("changes the {name} of cell {} to `{look}`", cell + 1));
                }
                ref cells => of_click.push(format!("changes the {name} of {} cells", cells.len())),
            }
        }
        if of_click.is_empty() {
            of_click.push("changes no cell".into());
        }
        of_click.truncate(2);
        of_click.extend(reading::utterances(&pair[0], &pair[1]).first().map(Utterance::to_string));
        changes.push(format!("click {number} {}", of_click.join(", and ")));
    }
    format!(
        "{}\neach click must at once change one cell, to a look that is its player's own; \
         if the board is elsewhere, --cells SELECTOR names its cells",
        changes.join("; ")
    )
}

/// Fails if the winning click, which is the last, makes the page say something new that `reading`
/// does not take for a win. A page that says nothing new has missed the win, as the games will show.
fn check_win(states: &[PageState], reading: &Reading) -> Result<()> {
    let [.., before, after] = states else { return Ok(()) };
    if reading.wins(before, after) > 0 {
        return Ok(());
    }
    // A count of moves, or whose turn it is, is nothing new.
    let words = |text: &str| -> Vec<String> {
        let words =
            text.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() > 2);
        words.map(str::to_lowercase).collect()
    };
    let mut known: HashSet<_> = states[0].texts.iter().flat_map(|text| words(text)).collect();
    for pair in states[..states.len() - 1].windows(2) {
        let utterances = reading::utterances(&pair[0], &pair[1]);
        known.extend(utterances.iter().flat_map(|said| words(&said.text())));
    }
    let is_new = |said: &Utterance| {
        matches!(said, Utterance::Alerted(_))
            || words(&said.text()).iter().any(|word| !known.contains(word))
    };
    match reading::utterances(before, after).into_iter().find(is_new) {
        None => Ok(()),
        Some(said) if reading.win.is_some() => {
            bail!("on a winning click it {said}, which --win does not match")
        }
        Some(said) => bail!(
            "on a winning click it {said}, and does not log `WINNER!`\n--win PATTERN says what tells of a win"
        ),
    }
}
