//! Which of a hole's versions earn points, and how many.

use std::collections::{BTreeMap, HashMap};

use super::Ledger;
use super::golfers::{Golfer, Golfers};
use super::hole::{HoleFile, HoleLedger, Version};
use super::likeness::{self, Likeness};
use crate::course::Hole;
use crate::course::inherited::Inherited;
use crate::course::language::Language;
use crate::course::source::{RankBy, Score};
use crate::engines::verdict::Verdict;

/// What matching the best size earns.
const FULL_POINTS: usize = 1000;

/// A hole's versions, with all else that decides what they earn.
pub struct Scoring<'a> {
    pub(super) hole: &'a HoleLedger<'a>,
    pub(super) golfers: &'a Golfers,
    pub(super) inherited: &'a Inherited,
    pub(super) rank_by: RankBy,
    /// What `caddie new` starts an entry from, where that passes.
    pub(super) starters: Vec<(Language, Score)>,
    /// Those of the course. A file in any other is no entry.
    pub(super) languages: Vec<Language>,
    /// On today's suite. A file that has none is taken to pass.
    pub verdicts: HashMap<HoleFile, Verdict>,
}

/// What the golfers have on one leaderboard.
#[derive(Default)]
pub(super) struct Leaderboard {
    pub points: BTreeMap<Golfer, usize>,
    pub record_holders: Vec<Golfer>,
}

impl<'a> Scoring<'a> {
    /// `None` for a hole of which the ledger knows nothing.
    pub fn new(ledger: &'a Ledger, hole: &Hole, inherited: &'a Inherited) -> Option<Self> {
        let kind = &hole.spec.kind;
        let passing = Language::all().iter().filter(|&&language| kind.starter_passes(language));
        let starter = |&language| (language, Score::of(kind.starter(language).trim_end()));
        Some(Self {
            hole: ledger.hole(&hole.name)?,
            golfers: &ledger.golfers,
            inherited,
            rank_by: hole.rank_by,
            starters: passing.map(starter).collect(),
            languages: hole.languages.clone(),
            verdicts: HashMap::new(),
        })
    }

    /// The landed versions whose verdicts bear on points. A starter's does only if it is so short
    /// that it could keep an entry from earning.
    pub fn contenders(&self) -> Vec<HoleFile> {
        let landed = || self.hole.versions.iter().filter(|version| version.arrival.is_some());
        let could_bar = |starter: &Version| {
            landed().any(|other| other.file.is_ranked() && self.is_no_longer(starter, other))
        };
        let wanted = landed().filter(|version| version.file.is_ranked() || could_bar(version));
        let files = wanted.map(|version| version.file.clone());
        files.filter(|file| self.languages.contains(&file.language)).collect()
    }

    /// One that is unjudged earns nothing either.
    pub(super) fn fails(&self, file: &HoleFile) -> bool {
        self.verdicts.get(file).is_some_and(|&verdict| verdict != Verdict::Pass)
    }

    /// Those who first landed its source.
    pub(super) fn golfers_of(&self, version: &Version) -> &'a [Golfer] {
        match &self.hole.versions[version.first].arrival {
            Some(arrival) if !self.inherited.has(&version.file.source) => &arrival.golfers,
            _ => &[],
        }
    }

    /// The version that reached the score of the one at `place`. A fix of the same length is that.
    pub(super) fn reaching(&self, place: usize) -> usize {
        let origin = self.hole.versions[place].origin;
        let is_it = |version: &Version| version.origin == origin && !self.fails(&version.file);
        self.hole.versions.iter().position(is_it).unwrap_or(origin)
    }

    pub(super) fn leaderboard(&self, language: Language) -> Leaderboard {
        let versions = &self.hole.versions;
        let passing: Vec<_> = (0..versions.len())
            .filter(|&place| versions[place].file.language == language)
            .filter(|&place| {
                versions[place].arrival.is_some() && !self.fails(&versions[place].file)
            })
            .collect();
        let ranked = || passing.iter().copied().filter(|&place| versions[place].file.is_ranked());
        let size = |place: usize| self.rank_by.size(versions[place].score).max(1);
        let Some(best_size) = ranked().map(size).min() else { return Leaderboard::default() };

        let mut leaderboard = Leaderboard::default();
        let earning = self.earning(&passing);
        for &place in &earning {
            for &golfer in self.golfers_of(&versions[place]) {
                let points = leaderboard.points.entry(golfer).or_default();
                *points = usize::max(*points, FULL_POINTS * best_size / size(place));
            }
        }
        let merit =
            |&place: &usize| (self.rank_by.key(versions[place].score), self.hole.age_at(place));
        let record = ranked().filter(|place| self.hole.on_main.contains(place)).min_by_key(merit);
        if let Some(place) =
            record.map(|place| self.reaching(place)).filter(|place| earning.contains(place))
        {
            leaderboard.record_holders = self.golfers_of(&versions[place]).to_vec();
        }
        leaderboard
    }

    /// Those of the `passing` versions, all of one language, that are shorter than all they are like.
    fn earning(&self, passing: &[usize]) -> Vec<usize> {
        let versions = &self.hole.versions;
        let mut earning = Vec::new();
        // A copy is a version of what it copies. So it sets no bar for the entry or the starter that
        // it stands in, but by being like what follows.
        let mut copies = Vec::new();
        let mut starters = HashMap::new();
        for (count, &place) in passing.iter().enumerate() {
            let version = &versions[place];
            let mut unbeaten = passing[..count].to_vec();
            unbeaten.retain(|&old| self.is_no_longer(&versions[old], version));
            let alike: Vec<_> =
                unbeaten.iter().filter(|&&old| is_like(&versions[old], version)).collect();
            if alike.iter().any(|&&old| versions[old].entry != version.entry) {
                copies.push(place);
            }
            let is_bar = |old: &usize| {
                let entry = versions[*old].entry;
                (entry == version.entry || starters.get(&entry) == Some(old))
                    && !copies.contains(old)
            };
            if !version.file.is_ranked() {
                starters.insert(version.entry, place);
            } else if alike.is_empty()
                && !unbeaten.iter().any(is_bar)
                && self.beats_starter(version)
            {
                earning.push(place);
            }
        }
        earning
    }

    fn is_no_longer(&self, old: &Version, new: &Version) -> bool {
        old.file.language == new.file.language && !self.rank_by.beats(new.score, old.score)
    }

    fn beats_starter(&self, version: &Version) -> bool {
        let mut own =
            self.starters.iter().filter(|(language, _)| *language == version.file.language);
        own.all(|&(_, starter)| self.rank_by.beats(version.score, starter))
    }
}

fn is_like(one: &Version, other: &Version) -> bool {
    likeness::of(one.file.language, &one.file.source, &other.file.source) != Likeness::Different
}
