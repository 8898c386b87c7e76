//! Seeded histories of pull requests, each landed by a merge, by a squash and by a rebase.

use std::collections::BTreeMap;
use std::sync::Arc;

use caddie::Random;

use super::landings::{self, Tree};
use super::standings::{self, Standing};
use super::{Ledger, Scoring};
use crate::course::git::contact::Contact;
use crate::course::git::log::{Commit, Log};
use crate::course::inherited::Inherited;
use crate::course::source::RankBy;
use crate::engines::verdict::Verdict;

const SEEDS: u64 = 25;
const PULL_REQUESTS: usize = 14;
const GOLFERS: [&str; 4] = ["ada", "ben", "cy", "dee"];
const ORGANISER: &str = "organiser";

/// A source fails if it starts with this.
const FAULT: &str = "!";

/// The standings, and the best size that has landed and passes.
type Scores = (Vec<Standing>, Option<usize>);

#[derive(Clone, Copy)]
enum Merging {
    Merge,
    Squash,
    Rebase,
}

struct PullRequest {
    golfer: &'static str,
    /// The tree after each of its commits.
    drafts: Vec<Tree>,
    /// Whether it starts from an older commit, and has the main branch merged into it.
    is_stale: bool,
    /// Whether it brings golfing of its own.
    may_earn: bool,
}

#[derive(Clone, Default)]
struct Repository {
    log: Log,
    trees: Vec<Tree>,
}

impl Repository {
    fn commit(&mut self, parents: &[usize], tree: &Tree, author: &str) -> usize {
        let before = parents.first().map(|&parent| self.trees[parent].clone()).unwrap_or_default();
        self.log.commits.push(Commit {
            id: self.trees.len().to_string(),
            parents: parents.into(),
            people: vec![Contact::parse(&format!("{author} <{author}@example.com>"))],
            changes: landings::difference(&before, tree),
            ..Commit::default()
        });
        self.trees.push(tree.clone());
        self.trees.len() - 1
    }

    fn land(&mut self, request: &PullRequest, merging: Merging) {
        let (main, last) = (self.trees.len() - 1, &request.drafts[request.drafts.len() - 1]);
        let mut drafts = request.drafts.iter();
        let mut tip = main;
        match merging {
            Merging::Squash => drafts = std::slice::from_ref(last).iter(),
            Merging::Merge if request.is_stale => {
                let first = drafts.next().unwrap();
                let mut stale = self.trees[0].clone();
                for change in landings::difference(&self.trees[main], first) {
                    stale.extend(change.text.map(|text| (change.path, format!("{text}+1").into())));
                }
                tip = self.commit(&[0], &stale, request.golfer);
                tip = self.commit(&[tip, main], first, ORGANISER);
            }
            Merging::Merge | Merging::Rebase => {}
        }
        for draft in drafts {
            tip = self.commit(&[tip], draft, request.golfer);
        }
        if matches!(merging, Merging::Merge) {
            self.commit(&[main, tip], last, ORGANISER);
        }
    }

    fn standings(&self) -> Scores {
        let (ledger, inherited) = (Ledger::of_log(&self.log, "golf/"), Inherited::default());
        let mut scoring = Scoring {
            languages: crate::course::language::Language::all().to_vec(),
            hole: ledger.hole(hole_of(&self.trees[self.trees.len() - 1])).unwrap(),
            golfers: &ledger.golfers,
            inherited: &inherited,
            rank_by: RankBy::Bytes,
            starters: Vec::new(),
            verdicts: Default::default(),
        };
        let (failing, passing): (Vec<_>, Vec<_>) =
            scoring.contenders().into_iter().partition(|file| file.source.starts_with(FAULT));
        scoring.verdicts.extend(failing.into_iter().map(|file| (file, Verdict::Wrong)));
        let best =
            passing.iter().filter(|file| file.is_ranked()).map(|file| file.source.len()).min();
        (standings::of(scoring.leaderboards("", None)).golfers, best)
    }
}

fn hole_of(tree: &Tree) -> &str {
    tree.keys().next().unwrap().split('/').nth(1).unwrap()
}

/// A source that is like no other.
fn new_source(random: &mut Random, terms: usize) -> Arc<str> {
    let letter = |random: &mut Random| char::from(b'b' + random.below(25) as u8);
    let term = |_| format!("a.{}{}+", letter(random), letter(random));
    (0..terms).map(term).collect::<String>().into()
}

fn first_tree(random: &mut Random) -> Tree {
    Tree::from([
        ("golf/hole/hole.toml".into(), "title = 'Hole'".into()),
        ("golf/hole/entries/readable.js".into(), new_source(random, 35)),
    ])
}

/// A pull request against the last of `trees`, which are the main branch's.
fn pull_request(random: &mut Random, trees: &[Tree]) -> PullRequest {
    let (main, number) = (&trees[trees.len() - 1], trees.len());
    let hole = hole_of(main);
    let with = |tree: &Tree, path: &str, text: Option<&str>| {
        let mut tree = tree.clone();
        tree.remove(path);
        tree.extend(text.map(|text| (path.to_owned(), text.into())));
        tree
    };
    let new_path = format!("golf/{hole}/entries/entry-{number}.js");
    let terms = 20 + random.below(10);
    let fresh = new_source(random, terms);
    let entries: Vec<_> = main.iter().filter(|(path, _)| path.contains("entry-")).collect();
    let (path, text) = random.pick(&entries).map_or((&new_path, &fresh), |&entry| entry);
    let shorter = &text[..text.len() - 1 - random.below(6)];
    let changed = |text: &str| with(main, path, Some(text));
    let added = |text: &str| with(main, &new_path, Some(text));
    let renamed_hole = main
        .iter()
        .map(|(path, text)| (path.replacen(hole, &format!("hole-{number}"), 1), text.clone()));

    let (drafts, may_earn) = match if entries.is_empty() { 0 } else { random.below(15) } {
        0 | 1 => (vec![added(&fresh)], true),
        2 => (vec![changed(shorter)], true),
        3 => (vec![changed(&format!("{shorter}+1")), changed(shorter)], true),
        4 => (vec![added(text), added(&fresh)], true),
        5 => (vec![changed(&format!("{FAULT}{}", &shorter[2..]))], false),
        6 => (vec![added(text)], false),
        7 => (vec![added(&text.replace("a.", "z."))], false),
        8 => (vec![added(&main[&format!("golf/{hole}/entries/readable.js")])], false),
        9 => (vec![with(main, path, None), main.clone()], false),
        10 => (
            vec![changed(&format!("{FAULT}0")), changed(&format!("{text}+1")), main.clone()],
            false,
        ),
        11 => (vec![with(&added(text), path, None)], false),
        12 => (vec![renamed_hole.collect()], false),
        13 => (vec![with(main, path, None)], false),
        _ => (vec![trees[number.saturating_sub(2)].clone()], false),
    };
    PullRequest { golfer: GOLFERS[random.below(4)], drafts, is_stale: random.one_in(3), may_earn }
}

fn points(standings: &[Standing]) -> BTreeMap<&str, usize> {
    standings.iter().map(|standing| (&*standing.golfer, standing.points)).collect()
}

/// Only its own golfer gains by a pull request, and others lose only to a new record.
fn check_points(request: &PullRequest, (before, old_best): &Scores, (after, new_best): &Scores) {
    let (mut before, mut after) = (points(before), points(after));
    assert!(!after.contains_key(ORGANISER));
    if old_best == new_best {
        let [old, new] = [&mut before, &mut after].map(|points| points.remove(request.golfer));
        assert_eq!(before, after);
        assert!(old == new || request.may_earn && old < new, "from {old:?} to {new:?}");
    } else {
        assert!(request.may_earn);
        assert_eq!(after[request.golfer], 1000);
        assert!(before.keys().all(|golfer| after.contains_key(golfer)));
    }
}

#[test]
fn only_golfing_moves_points_and_the_three_ways_to_merge_agree() {
    for seed in 0..SEEDS {
        let mut random = Random::new(seed);
        let mut trees = vec![first_tree(&mut random)];
        let mut merged = Repository::default();
        merged.commit(&[], &trees[0], ORGANISER);
        let (mut squashed, mut rebased) = (merged.clone(), merged.clone());
        let mut before = merged.standings();
        for number in 0..PULL_REQUESTS {
            println!("seed {seed}, pull request {number}");
            let request = pull_request(&mut random, &trees);
            merged.land(&request, Merging::Merge);
            squashed.land(&request, Merging::Squash);
            rebased.land(&request, Merging::Rebase);

            let standings = merged.standings();
            assert_eq!(standings, squashed.standings(), "a merge against a squash");
            assert_eq!(standings, rebased.standings(), "a merge against a rebase");
            if request.drafts.last() == trees.last() {
                assert_eq!(standings, before);
            }
            check_points(&request, &before, &standings);
            before = standings;
            trees.extend(request.drafts.last().cloned());
        }
    }
}
