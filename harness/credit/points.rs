//! Which of a hole's versions earn points, and how many.

use std::collections::HashMap;

use super::Ledger;
use super::golfers::{Golfer, Golfers};
use super::hole::{HoleFile, HoleLedger, Version};
use super::likeness::{self, Likeness};
use super::standings::{Leaderboard, Share};
use crate::course::Hole;
use crate::course::inherited::Inherited;
use crate::course::language::Language;
use crate::course::settings::round::{Phase, Round};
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

impl<'a> Scoring<'a> {
    /// For `hole`, of which `ledger` has the `past`.
    pub fn new(
        ledger: &'a Ledger,
        past: &'a HoleLedger<'a>,
        hole: &Hole,
        inherited: &'a Inherited,
    ) -> Self {
        let kind = &hole.spec.kind;
        let passing = Language::all().iter().filter(|&&language| kind.starter_passes(language));
        let starter = |&language| (language, Score::of(kind.starter(language).trim_end()));
        Self {
            hole: past,
            golfers: &ledger.golfers,
            inherited,
            rank_by: hole.rank_by,
            starters: passing.map(starter).collect(),
            languages: hole.languages.clone(),
            verdicts: HashMap::new(),
        }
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

    /// Each that has a size: of `round`, or else of all time. They call the hole `name`.
    pub fn leaderboards(&self, name: &str, round: Option<&Round>) -> Vec<Leaderboard> {
        let of_language = |&language| self.leaderboard(name, language, round);
        self.languages.iter().filter_map(of_language).collect()
    }

    fn leaderboard(
        &self,
        name: &str,
        language: Language,
        round: Option<&Round>,
    ) -> Option<Leaderboard> {
        let versions = &self.hole.versions;
        let passing: Vec<_> = (0..versions.len())
            .filter(|&place| versions[place].file.language == language)
            .filter(|&place| {
                versions[place].arrival.is_some() && !self.fails(&versions[place].file)
            })
            .collect();
        let mut earning = self.earning(&passing);
        let mut rivals = passing;
        rivals.retain(|&place| versions[place].file.is_ranked());
        if let Some(round) = round {
            earning.retain(|&place| {
                let arrival = versions[place].arrival.as_ref();
                arrival.is_some_and(|arrival| round.phase(arrival.commit.time) == Phase::Open)
            });
            // Otherwise a copy of an older record, or its rename, would set the round's bar.
            rivals.clone_from(&earning);
        }
        let size = |place: usize| self.rank_by.size(versions[place].score).max(1);
        let best_size = rivals.iter().copied().map(size).min()?;

        let merit =
            |&place: &usize| (self.rank_by.key(versions[place].score), self.hole.age_at(place));
        rivals.retain(|place| round.is_some() || self.hole.on_main.contains(place));
        let record = rivals.into_iter().min_by_key(merit).map(|place| self.reaching(place));
        let record = record.filter(|place| earning.contains(place));
        let holders = record.map_or(&[][..], |place| self.golfers_of(&versions[place]));
        earning.sort_by_key(merit);
        let mut shares = Vec::<Share>::new();
        for place in earning {
            for &golfer in self.golfers_of(&versions[place]) {
                if shares.iter().all(|share| share.golfer != golfer) {
                    shares.push(Share {
                        golfer,
                        name: self.golfers.name(golfer).into(),
                        entry: versions[place].file.name().into(),
                        size: size(place),
                        points: FULL_POINTS * best_size / size(place),
                        is_record: holders.contains(&golfer),
                    });
                }
            }
        }
        Some(Leaderboard { hole: name.into(), language, rank_by: self.rank_by, best_size, shares })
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
