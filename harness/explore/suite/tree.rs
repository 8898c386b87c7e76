//! Merging examples into as few games as will hold them.
//!
//! An example that begins another needs no game of its own, and one that ends in an ignored click
//! is slipped into any game that passes its position.

use std::collections::BTreeMap;

use caddie::Random;

use super::super::budget::Cost;
use super::super::grid::Grid;
use super::super::observe::Example;
use super::super::{Click, ExploredGame, MOST_CLICKS, Purpose};

/// The fewest clicks that follow an ending.
const CLICKS_AFTER_ENDING: usize = 1;
/// What the judge's fresh instance for each game costs, in fuel.
const GAME_FUEL: u64 = 100_000;

/// A position: the clicks on the way to it from the root.
#[derive(Default)]
struct Node {
    children: BTreeMap<Click, usize>,
    ignored: Vec<Click>,
}

struct Branch {
    purpose: Purpose,
    clicks: Vec<Click>,
    has_ended: bool,
}

pub struct Tree<'a> {
    /// What may still be added.
    pub room: Cost,
    is_ending: &'a [bool],
    nodes: Vec<Node>,
    /// The games, in the order in which they were added.
    branches: Vec<Branch>,
    /// For each node at which a game stops, that game.
    tips: BTreeMap<usize, usize>,
}

impl<'a> Tree<'a> {
    pub fn new(room: Cost, is_ending: &'a [bool]) -> Self {
        let nodes = vec![Node::default()];
        Self { room, is_ending, nodes, branches: Vec::new(), tips: BTreeMap::new() }
    }

    /// Adds each example that fits both in the room and in what is left of `share`.
    pub fn add_within<'e>(
        &mut self,
        mut share: Cost,
        purpose: Purpose,
        examples: impl IntoIterator<Item = &'e Example>,
    ) {
        for example in examples {
            let cost = self.cost_of(example);
            if share.covers(cost) && self.room.covers(cost) {
                (share, self.room) = (share.minus(cost), self.room.minus(cost));
                self.add(purpose, example);
            }
        }
    }

    /// The last node on the way of `clicks` that the tree has, and how many clicks lead to it.
    fn follow(&self, clicks: &[Click]) -> (usize, usize) {
        let (mut node, mut depth) = (0, 0);
        while let Some(click) = clicks.get(depth)
            && let Some(&child) = self.nodes[node].children.get(click)
        {
            (node, depth) = (child, depth + 1);
        }
        (node, depth)
    }

    fn cost_of(&self, example: &Example) -> Cost {
        let (way, ignored) = split(example);
        let (node, depth) = self.follow(way);
        let is_new_game = depth < way.len() && !self.tips.contains_key(&node);
        let mut clicks = if is_new_game { way.len() } else { way.len() - depth };
        if let Some(click) = ignored {
            clicks += usize::from(depth < way.len() || !self.nodes[node].ignored.contains(&click));
        }
        if depth < way.len() && self.is_ending[example.status] {
            clicks += CLICKS_AFTER_ENDING;
        }
        let fuel = example.fuel * clicks as u64 / example.clicks.len() as u64;
        Cost { clicks: clicks as u64, fuel: fuel + if is_new_game { GAME_FUEL } else { 0 } }
    }

    fn add(&mut self, purpose: Purpose, example: &Example) {
        let (way, ignored) = split(example);
        let (mut node, depth) = self.follow(way);
        if depth < way.len() || self.branches.is_empty() {
            let has_ended = self.is_ending[example.status];
            let branch = Branch { purpose, clicks: way.to_vec(), has_ended };
            let index = self.tips.remove(&node).unwrap_or(self.branches.len());
            match self.branches.get_mut(index) {
                Some(extended) => *extended = Branch { purpose: extended.purpose, ..branch },
                None => self.branches.push(branch),
            }
            for &click in &way[depth..] {
                let child = self.nodes.len();
                self.nodes.push(Node::default());
                self.nodes[node].children.insert(click, child);
                node = child;
            }
            self.tips.insert(node, index);
        }
        if let Some(click) = ignored
            && !self.nodes[node].ignored.contains(&click)
        {
            self.nodes[node].ignored.push(click);
        }
    }

    /// Each ignored click goes to the first game that passes it and has room. Up to half of the
    /// room that is left goes to more clicks after the endings, until each has one in every column.
    pub fn take_games(&mut self, grid: &Grid, random: &mut Random) -> Vec<ExploredGame> {
        let endings = self.branches.iter().filter(|branch| branch.has_ended).count();
        let more = (self.room.clicks as usize / 2 / endings.max(1))
            .min(grid.columns.saturating_sub(CLICKS_AFTER_ENDING));
        self.room.clicks -= (more * endings) as u64;
        let mut games = Vec::new();
        for branch in &self.branches {
            let mut spare = MOST_CLICKS - branch.clicks.len();
            let (mut clicks, mut node) = (Vec::new(), 0);
            for depth in 0..=branch.clicks.len() {
                let ignored = &mut self.nodes[node].ignored;
                let taken = spare.min(ignored.len());
                clicks.extend(ignored.drain(..taken));
                spare -= taken;
                if let Some(click) = branch.clicks.get(depth) {
                    clicks.push(*click);
                    node = self.nodes[node].children[click];
                }
            }
            if branch.has_ended {
                let first = random.below(grid.cells());
                for cell in first..first + spare.min(CLICKS_AFTER_ENDING + more) {
                    clicks.push((cell % grid.cells()) as Click);
                }
            }
            games.push(ExploredGame::new(branch.purpose, &clicks));
        }
        games
    }
}

/// An example's way through the tree, and the ignored click at its end, if any.
fn split(example: &Example) -> (&[Click], Option<Click>) {
    match example.clicks.split_last() {
        Some((&last, way)) if example.is_ignored => (way, Some(last)),
        _ => (&example.clicks, None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn merged(room: u64, examples: &[(&[Click], bool)]) -> Vec<Vec<usize>> {
        let room = Cost { clicks: room, fuel: u64::MAX };
        let mut tree = Tree::new(room, &[false]);
        for &(clicks, is_ignored) in examples {
            let example = Example { clicks: clicks.into(), fuel: 0, status: 0, is_ignored };
            tree.add_within(room, Purpose::Change, [&example]);
        }
        tree.take_games(&Grid::new(3, 3), &mut Random::new(0))
            .into_iter()
            .map(|game| game.clicks)
            .collect()
    }

    #[test]
    fn examples_share_games_where_they_can() {
        let examples: [(&[Click], bool); 5] = [
            (&[1, 2], false),
            (&[1, 2, 3], false),
            (&[1], false),
            (&[1, 7], true),
            (&[1, 4], false),
        ];
        assert_eq!(merged(6, &examples), [vec![1, 7, 2, 3], vec![1, 4]]);
    }

    #[test]
    fn an_example_without_room_is_left_out() {
        assert_eq!(
            merged(3, &[(&[1, 2], false), (&[3, 4], false), (&[5], false)]),
            [vec![1, 2], vec![5]]
        );
    }
}
