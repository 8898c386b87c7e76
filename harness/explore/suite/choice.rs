//! Choosing the corpus's examples that the suite has room for.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Result;

use super::super::budget::Cost;
use super::super::exploration::Purpose;
use super::super::observe::{Corpus, Example, Feature, FeatureKind};
use super::super::search::Player;
use super::super::{Stage, Subject};
use super::tree::Tree;

/// The percent of the room that each kind of feature may take in one turn. The turns are short at
/// first, so that the kinds with few features are complete before the room runs out.
const TURN_PERCENTS: [u64; 5] = [3, 4, 8, 16, 100];
/// Lines get a long first turn, as no other game is likely to show that an entry overlooks one.
const LINE_PERCENT: u64 = 60;
/// A turn ends once examples with this many clicks in all have not fitted.
const MOST_REFUSED_CLICKS: usize = 1_000_000;
/// Starting a game costs about as much as this many clicks.
const CLICKS_PER_GAME: usize = 32;
/// Watching the chosen games may cost this many times their fuel.
const WORK_PER_FUEL: u64 = 2;

/// Adds the records, and then the features kind by kind, while the tree has room. A feature that
/// some chosen game has in passing needs no example of its own.
pub fn choose_examples(
    subject: &Subject,
    corpus: &Corpus,
    for_records: Cost,
    tree: &mut Tree,
) -> Result<()> {
    let (room, nothing_known) = (tree.room, Corpus::default());
    let random = subject.arena.random(Stage::Suite, 0);
    let mut watcher = Player::new(subject, &nothing_known, random, WORK_PER_FUEL * room.fuel)?;

    let mut records: Vec<_> = corpus.records.iter().collect();
    records.sort_by_key(|record| Reverse(record.measure.quantity.weight()));
    tree.share = for_records;
    for record in records {
        add(tree, &mut watcher, "an extreme", &record.example)?;
    }

    for percent in TURN_PERCENTS {
        for &kind in corpus.features_by_kind.keys() {
            let is_line = matches!(kind, FeatureKind::Line | FeatureKind::LineByClick);
            tree.share = room.percent(if is_line { percent.max(LINE_PERCENT) } else { percent });
            take_turn(tree, &mut watcher, kind.purpose(), queues(subject, corpus, kind))?;
        }
    }
    Ok(())
}

/// One kind's features, each queue with its most wanted last. Those that were found late are the
/// rarest, and often show earlier ones too. But where games differ much in length they are also the
/// longest, and would take all the room, so each doubling of the length has a queue of its own.
fn queues<'a>(subject: &Subject, corpus: &'a Corpus, kind: FeatureKind) -> Vec<Vec<&'a Feature>> {
    let mut features: Vec<_> = corpus.features_of(kind).collect();
    if kind.prefers_short_games() {
        features.sort_by_key(|feature| Reverse(feature.example.clicks.len()));
    }
    let mut queues = BTreeMap::<_, Vec<_>>::new();
    for feature in features {
        let doublings = if subject.survey.is_simple { 0 } else { weight(&feature.example).ilog2() };
        queues.entry(doublings).or_default().push(feature);
    }
    queues.into_values().collect()
}

fn weight(example: &Example) -> usize {
    CLICKS_PER_GAME + example.clicks.len()
}

/// The queue that has had the least so far goes next.
fn take_turn(
    tree: &mut Tree,
    watcher: &mut Player,
    purpose: Purpose,
    mut queues: Vec<Vec<&Feature>>,
) -> Result<()> {
    let (mut taken, mut refused) = (vec![0; queues.len()], 0);
    while refused < MOST_REFUSED_CLICKS
        && let Some(index) = (0..queues.len())
            .filter(|&index| !queues[index].is_empty())
            .min_by_key(|&index| taken[index])
        && let Some(feature) = queues[index].pop()
    {
        if watcher.notes.found.has(feature.key) {
            continue;
        }
        if add(tree, watcher, purpose, &feature.example)? {
            taken[index] += weight(&feature.example);
        } else {
            refused += feature.example.clicks.len();
        }
    }
    Ok(())
}

/// Adds an example if it fits, and lets the watcher see its new clicks.
fn add(tree: &mut Tree, watcher: &mut Player, purpose: Purpose, example: &Example) -> Result<bool> {
    let Some(known) = tree.add_within(purpose, example) else { return Ok(false) };
    if known < example.clicks.len() && watcher.has_work_left() {
        watcher.game.begin(&example.start);
        watcher.game.go_to(&example.clicks[..known])?;
        for &click in &example.clicks[known..] {
            watcher.try_observed(click)?;
            watcher.game.keep();
        }
    }
    Ok(true)
}
