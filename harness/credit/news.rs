//! What each landing of a hole has done, for those who follow the course.

use super::Scoring;
use super::hole::Version;
use crate::course::language::Language;
use crate::course::source::RankBy;
use crate::support::time::Time;

/// The landing of one source that is new to its hole, and did not come with caddie.
pub struct News {
    /// The same in every later build.
    pub id: String,
    pub commit: String,
    pub time: Time,
    /// The number of the landing.
    pub landing: usize,
    pub hole: String,
    pub language: Language,
    pub entry: String,
    pub golfers: Vec<String>,
    pub rank_by: RankBy,
    pub size: usize,
    /// The size of the entry's best earlier version that passes, if this one beats that.
    pub improves_on: Option<usize>,
    pub is_new_entry: bool,
    /// Whether it beat all that had landed in its language.
    pub is_record: bool,
    pub fails: bool,
}

impl Scoring<'_> {
    /// The oldest first. They call the hole `name`.
    pub fn news(&self, name: &str) -> Vec<News> {
        let versions = &self.hole.versions;
        let key = |version: &Version| self.rank_by.key(version.score);
        let mut news = Vec::new();
        for (place, version) in versions.iter().enumerate() {
            let Version { file, arrival: Some(arrival), .. } = version else { continue };
            let is_entry = file.is_ranked() && self.languages.contains(&file.language);
            if !is_entry || version.first < place || self.inherited.has(&file.source) {
                continue;
            }
            let rivals = versions[..place].iter().filter(|old| {
                old.file.language == file.language && old.file.is_ranked() && !self.fails(&old.file)
            });
            let own_best = rivals.clone().filter(|old| old.entry == version.entry).map(key).min();
            let passes = !self.fails(file);
            let is_beaten = |best: &(usize, usize)| passes && key(version) < *best;
            news.push(News {
                id: format!("{}/{}/{}", arrival.commit.id, self.hole.first_folder, file.name()),
                commit: arrival.commit.id.clone(),
                time: arrival.commit.time,
                landing: version.landing,
                hole: name.into(),
                language: file.language,
                entry: file.name().into(),
                golfers: self.golfers.names(&arrival.golfers),
                rank_by: self.rank_by,
                size: self.rank_by.size(version.score),
                improves_on: own_best.filter(is_beaten).map(|(size, _)| size),
                is_new_entry: version.entry == place,
                is_record: passes && rivals.map(key).all(|best| is_beaten(&best)),
                fails: self.verdicts.get(file).is_some_and(|verdict| verdict.is_failure()),
            });
        }
        news
    }
}
