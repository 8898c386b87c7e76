//! A board hole's suite: what exploring its referee finds, kept in the cache.

use std::env;

use anyhow::{Result, anyhow};

use super::RefereedHole;
use crate::course::Case;
use crate::course::kinds::BoardHole;
use crate::engines::rust::referee::RefereeSource;
use crate::explore::{self, Exploration, ExploreError, ExploredGame};
use crate::judge::kinds::{CoverageItem, Generated, GeneratedCase};
use crate::support::cache::Key;
use crate::support::observer::Observer;
use crate::support::text;

/// How `cargo bench --bench boards` asks for other suites of one referee. It is not for users.
const SEED_VARIABLE: &str = "CADDIE_BENCH_SEED";

pub fn explore(
    source: &RefereeSource,
    hole: &RefereedHole,
    name: &str,
    observer: &dyn Observer,
) -> Result<Exploration> {
    let (rules, click_fuel) = (hole.rules(), source.spec.click_fuel());
    let wasm = explore::compile(source)?;
    let seed = env::var(SEED_VARIABLE).ok().and_then(|seed| seed.parse().ok()).unwrap_or(0);
    let BoardHole { levels, deal, .. } = &hole.hole;
    let key = Key::of(("exploration", &wasm, rules, levels, deal, click_fuel, seed));
    let _lock = key.lock(|| {
        observer.note(&format!("waiting for another caddie, which is generating {name}'s suite"))
    });
    if let Some(exploration) = key.load() {
        return Ok(exploration);
    }

    observer
        .note(&format!("generating {name}'s suite from its referee; it is then kept in the cache"));
    let dealer = |number| hole.start_and_fuel(number).ok();
    let referee = explore::Referee {
        wasm: &wasm,
        rows: rules.rows(),
        columns: rules.columns(),
        highest_value: rules.highest_value() as u8,
        inputs: rules.inputs(),
        levels,
        deal: deal.as_ref().map(|_| &dealer as explore::Deal),
        statuses: rules.statuses(),
        click_fuel,
        seed,
    };
    let task = format!("exploring {name}");
    match explore::explore(&referee, &|done, all| observer.progress(&task, done, all)) {
        Ok(exploration) => {
            key.store(&exploration);
            Ok(exploration)
        }
        Err(error) => {
            // The judge's own build says how the referee or the deal fails.
            match &error {
                ExploreError::RefereeFails { start, clicks } => {
                    drop(hole.positions(*start, clicks)?)
                }
                ExploreError::DealFails { start } => drop(hole.start_board(*start)?),
                ExploreError::Unreadable(_) => {}
            }
            Err(anyhow!("{}: {error}", source.path))
        }
    }
}

pub fn whole(found: &Exploration, hole: &BoardHole) -> Generated {
    let share = |covered: usize, total: usize, what: &str| CoverageItem {
        text: format!("{} of {} {what}", text::grouped(covered), text::grouped(total)),
        covered,
        total: Some(total),
        is_headline: true,
    };
    let mut statuses =
        share(hole.statuses.len() - found.missing_statuses.len(), hole.statuses.len(), "statuses");
    if !found.missing_statuses.is_empty() {
        let names: Vec<_> = found
            .missing_statuses
            .iter()
            .map(|&status| format!("`{}`", hole.statuses[status]))
            .collect();
        statuses.text += &format!(" (never {})", names.join(", "));
    }
    let mut coverage = vec![
        share(found.branches_reached, found.branches, "branches of the referee"),
        share(found.mutants_caught, found.mutants, "mutants caught"),
        statuses,
    ];
    coverage.extend(
        found.states.map(|states| share(states, states, "states, with every click from each")),
    );
    Generated { cases: cases(&found.games), coverage }
}

pub fn essential(found: &Exploration) -> Generated {
    let count = found.essential;
    let text = format!("a sample of {} of the suite's games", text::grouped(count));
    let item =
        CoverageItem { text, covered: count, total: Some(found.games.len()), is_headline: false };
    Generated { cases: cases(&found.games[..count]), coverage: vec![item] }
}

pub fn cases(games: &[ExploredGame]) -> Vec<GeneratedCase> {
    let case = |game: &ExploredGame| GeneratedCase {
        purpose: Some(game.purpose.to_string()),
        case: Case::of_game(game.start, &game.clicks),
    };
    games.iter().map(case).collect()
}
