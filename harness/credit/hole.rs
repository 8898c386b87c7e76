//! The versions that have landed in one hole: whose entry each is, and how old its score is.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::golfers::Golfer;
use super::ledger::HoleChanges;
use crate::course::git::log::Commit;
use crate::course::language::{self, Language};
use crate::course::source::{self, Score};
use crate::course::{Entry, REFEREE, Role, check_name};

/// An entry's file, or the referee's, at one moment.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HoleFile {
    /// Within the hole's folder.
    path: String,
    pub language: Language,
    pub source: Arc<str>,
}

pub struct Version<'a> {
    pub file: HoleFile,
    pub(super) score: Score,
    /// The number of its landing, which is the highest of all if it is not committed.
    pub(super) landing: usize,
    /// Absent if it is not committed.
    pub arrival: Option<Arrival<'a>>,
    /// The first version of its entry, which stands for that entry through any rename.
    pub(super) entry: usize,
    /// The first version with its source, whose golfers it keeps.
    pub(super) first: usize,
    /// The version whose age it has: that one, or one of its entry's that it only rewords.
    pub(super) origin: usize,
}

/// How a version landed.
pub struct Arrival<'a> {
    pub commit: &'a Commit,
    pub(super) golfers: Vec<Golfer>,
    /// The oldest first.
    pub(super) way: Vec<Stop<'a>>,
}

/// What one of a landing's commits made of an entry.
pub(super) struct Stop<'a> {
    pub commit: &'a Commit,
    pub file: HoleFile,
}

/// Decides a tie: the lesser is the earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Age {
    /// When the score first landed.
    reached: usize,
    /// When this entry first had it, which sets an original before its copies.
    held: usize,
}

impl Age {
    pub const YOUNGEST: Self = Self { reached: usize::MAX, held: usize::MAX };
}

struct Deletion {
    /// The entry's last version.
    last: usize,
    landing: usize,
}

#[derive(Default)]
pub struct HoleLedger<'a> {
    /// Within the repository; the latest, if it has been renamed.
    pub(super) folder: String,
    pub(super) first_folder: String,
    /// Its `hole.toml`, while it has one; and else the one that it had, and when that went.
    settings: Option<Arc<str>>,
    lost_settings: Option<(Arc<str>, usize)>,
    /// In the order of their landings.
    pub(super) versions: Vec<Version<'a>>,
    /// The version that each path has.
    present: BTreeMap<String, usize>,
    deleted: Vec<Deletion>,
    /// The versions that were present after the last landing.
    pub(super) on_main: Vec<usize>,
    first_with_source: HashMap<(Language, Arc<str>), usize>,
}

impl HoleFile {
    /// `None` for a file that would be refused for its name, or is no source.
    pub(super) fn new(path: &str, source: Arc<str>) -> Option<Self> {
        let language = Language::of_file(path)?;
        let file = Self { path: path.into(), language, source };
        check_name(file.file_name().strip_suffix(language.extension())?).ok().map(|()| file)
    }

    pub fn of_entry(entry: &Entry) -> Option<Self> {
        Self::new(&format!("entries/{}", entry.file_name()), entry.source.as_deref().ok()?.into())
    }

    /// As an entry to judge, which messages call `path`.
    pub fn to_entry(&self, path: String) -> Entry {
        let role = if self.is_ranked() { Role::Golfed } else { Role::Starter };
        let entry = Entry::external(role, self.name().into(), path, Ok(self.source.to_string()));
        Entry { language: self.language, ..entry }
    }

    fn file_name(&self) -> &str {
        self.path.trim_start_matches("entries/")
    }

    pub fn name(&self) -> &str {
        language::entry_name(self.file_name())
    }

    /// Whether it is neither a starter nor the referee.
    pub fn is_ranked(&self) -> bool {
        self.path != REFEREE && Role::of_file(&self.path) == Role::Golfed
    }
}

impl<'a> HoleLedger<'a> {
    pub(super) fn new(folder: &str) -> Self {
        Self { first_folder: folder.into(), ..Self::default() }
    }

    /// Its course's folder, which is empty or ends in `/`, and its name in that.
    pub fn prefix_and_name(&self) -> (&str, &str) {
        self.folder.split_at(self.folder.rfind('/').map_or(0, |slash| slash + 1))
    }

    pub fn age(&self, entry: &Entry) -> Age {
        self.place_of(entry).map_or(Age::YOUNGEST, |place| self.age_at(place))
    }

    /// The versions that an entry has had, its present one too; the oldest first.
    pub fn versions_of(&self, entry: &Entry) -> impl Iterator<Item = &Version<'a>> {
        let path = format!("entries/{}", entry.file_name());
        // A file that cannot be read has no version, but may have had some.
        let last = self.present.get(&path).or_else(|| {
            let deleted = self.deleted.iter().map(|deletion| &deletion.last);
            deleted.rev().find(|&&place| self.versions[place].file.path == path)
        });
        let own = last.map(|&place| self.versions[place].entry);
        self.versions.iter().filter(move |version| Some(version.entry) == own)
    }

    pub(super) fn place_of(&self, entry: &Entry) -> Option<usize> {
        let file = HoleFile::of_entry(entry)?;
        self.present.get(&file.path).copied().filter(|&place| self.versions[place].file == file)
    }

    pub(super) fn age_at(&self, place: usize) -> Age {
        let Version { entry, origin, .. } = self.versions[place];
        let own = self.versions.iter().find(|other| (other.entry, other.origin) == (entry, origin));
        Age { reached: self.versions[origin].landing, held: own.map_or(0, |own| own.landing) }
    }

    pub(super) fn exists(&self) -> bool {
        self.settings.is_some() || !self.present.is_empty()
    }

    /// Notes that the last landing has been added.
    pub(super) fn close(&mut self) {
        self.on_main = self.present.values().copied().collect();
    }

    /// How many signs there are that `changes` bring this hole back, as `folder`.
    pub(super) fn kinship(&self, landing: usize, folder: &str, changes: &HoleChanges) -> usize {
        let just_lost = self.lost_settings.as_ref().filter(|(_, lost)| *lost == landing);
        let is_sign = |path: &str, text: &Arc<str>| match HoleFile::new(path, text.clone()) {
            Some(file) if !file.is_ranked() => false,
            Some(file) if just_lost.is_some() => self.continued(&file, landing).is_some(),
            Some(file) => self.first_with_source.contains_key(&(file.language, file.source)),
            None => just_lost.is_some_and(|(settings, _)| settings == text),
        };
        let texts = changes.iter().filter_map(|(path, change)| Some((path, change.text.as_ref()?)));
        texts.filter(|(path, text)| is_sign(path, text)).count()
            + usize::from(self.folder == folder)
    }

    /// Takes out the files that a landing deletes.
    pub(super) fn remove(&mut self, landing: usize, changes: &HoleChanges) {
        for (path, _) in changes.iter().filter(|(_, change)| change.text.is_none()) {
            self.deleted.extend(self.present.remove(*path).map(|last| Deletion { last, landing }));
            if *path == "hole.toml" {
                self.lost_settings = self.settings.take().map(|settings| (settings, landing));
            }
        }
    }

    /// Adds the files that a landing writes. `arrival` is told each one's path, and any earlier one.
    pub(super) fn add(
        &mut self,
        landing: usize,
        folder: &str,
        changes: &HoleChanges,
        arrival: impl Fn(&str, Option<&str>) -> Option<Arrival<'a>>,
    ) {
        let old_folder = std::mem::replace(&mut self.folder, folder.into());
        let mut files = Vec::new();
        for (path, change) in changes {
            let Some(text) = change.text.clone() else { continue };
            match *path {
                "hole.toml" => self.settings = Some(text),
                _ => files.extend(HoleFile::new(path, text)),
            }
        }
        // Of what lands together, a starter counts as the earliest, and then the shortest. A mere
        // rename goes before any file that is only like it.
        let is_known = |file: &HoleFile| {
            self.first_with_source.contains_key(&(file.language, file.source.clone()))
        };
        files.sort_by_key(|file| (file.is_ranked(), !is_known(file), file.source.len()));
        for file in files {
            let before =
                self.present.get(&file.path).copied().or_else(|| self.continued(&file, landing));
            self.deleted.retain(|deletion| Some(deletion.last) != before);
            let old_path =
                before.map(|old| format!("{old_folder}/{}", self.versions[old].file.path));
            let arrival = arrival(&format!("{folder}/{}", file.path), old_path.as_deref());
            self.push(file, landing, arrival, before);
        }
    }

    /// The last version of the deleted entry that a new file renames or restores: one that has had its
    /// source, or else the most alike. A rename is done in one landing.
    fn continued(&self, file: &HoleFile, landing: usize) -> Option<usize> {
        let near = self.deleted.iter().filter(|deletion| {
            deletion.landing == landing || self.versions[deletion.last].file.path == file.path
        });
        let deleted = near.map(|deletion| (deletion.last, &self.versions[deletion.last]));
        let candidates = deleted.filter(|(_, last)| {
            (last.file.language, last.file.is_ranked()) == (file.language, file.is_ranked())
        });
        let has_had_source = |last: &Version| {
            self.versions
                .iter()
                .any(|old| old.entry == last.entry && old.file.source == file.source)
        };
        let same = candidates.clone().filter(|(_, last)| has_had_source(last));
        let same = same.max_by_key(|(_, last)| last.file.path == file.path).map(|(place, _)| place);
        let sources = candidates.map(|(place, last)| (place, &*last.file.source));
        same.or_else(|| source::most_alike(&file.source, sources))
    }

    fn push(
        &mut self,
        file: HoleFile,
        landing: usize,
        arrival: Option<Arrival<'a>>,
        before: Option<usize>,
    ) {
        let place = self.versions.len();
        let source = (file.language, file.source.clone());
        let first = *self.first_with_source.entry(source).or_insert(place);
        let elder = if first < place {
            Some(first)
        } else {
            before.filter(|&old| self.rewords(old, &file))
        };
        self.present.insert(file.path.clone(), place);
        self.versions.push(Version {
            score: Score::of(&file.source),
            file,
            landing,
            arrival,
            entry: before.map_or(place, |old| self.versions[old].entry),
            first,
            origin: elder.map_or(place, |elder| self.versions[elder].origin),
        });
    }

    /// Whether `file` has the score of the version at `old`, and is no rival's pasted over that.
    fn rewords(&self, old: usize, file: &HoleFile) -> bool {
        let likeness =
            |place: usize| source::likeness(&file.source, &self.versions[place].file.source);
        self.versions[old].score == Score::of(&file.source)
            && self.present.values().all(|&rival| likeness(rival) <= likeness(old))
    }
}
