//! How each entry's score has changed, from the commits that lead to `HEAD`.

use std::collections::HashMap;

use anyhow::Result;
use serde::Serialize;

use super::Repository;
use crate::course::source::{
    Score, {self},
};

/// A commit that gave an entry a new score or a new name.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    pub commit: String,
    /// As `2026-01-31`.
    pub date: String,
    pub author: String,
    pub subject: String,
    /// The entry's name from this commit on.
    pub name: String,
    #[serde(flatten)]
    pub score: Score,
    /// The characters fewer than at the step before; absent for the first.
    pub saved: Option<i64>,
    /// How many commits that touch an entry are newer.
    #[serde(skip)]
    pub age: usize,
}

/// A file at one moment: its path in the repository, and its blob.
type Version = (String, String);

struct Commit {
    id: String,
    date: String,
    author: String,
    subject: String,
    is_merge: bool,
    /// What each entry's file was and became. One that is added or deleted lacks a side.
    changes: Vec<(Option<Version>, Option<Version>)>,
}

pub struct History {
    prefix: String,
    /// The newest first.
    commits: Vec<Commit>,
    /// For each path, the commits that gave it contents, the newest first.
    touching: HashMap<String, Vec<usize>>,
    /// What is counted of each blob, if it is a source.
    sources: HashMap<String, String>,
}

impl History {
    /// Reads the whole history with two runs of git.
    pub fn read(repository: &Repository) -> Result<Self> {
        let arguments = [
            "log",
            "--topo-order",
            "--full-history",
            "--diff-merges=first-parent",
            "--root",
            "--raw",
            "--no-renames",
            "--no-abbrev",
            "--no-show-signature",
            "--no-follow",
            "--no-color",
            "-z",
            "--format=%x00%H%x00%P%x00%as%x00%aN%x00%s",
            "HEAD",
            "--",
            ":(glob)**/entries/*.rs",
        ];
        let log =
            if repository.has_commits() { repository.text(&arguments)? } else { String::new() };
        let commits = parse(&log);

        let versions = commits
            .iter()
            .flat_map(|commit| &commit.changes)
            .flat_map(|(old, new)| old.iter().chain(new));
        let blobs = repository.blobs(versions.map(|(_, blob)| blob.as_str()))?;
        let sources = blobs
            .into_iter()
            .filter_map(|(id, bytes)| Some((id.to_owned(), source::read(&bytes).ok()?)))
            .collect();
        let mut touching = HashMap::<_, Vec<_>>::new();
        for (age, commit) in commits.iter().enumerate() {
            for (path, _) in commit.changes.iter().filter_map(|(_, new)| new.as_ref()) {
                touching.entry(path.clone()).or_default().push(age);
            }
        }
        Ok(Self { prefix: repository.prefix.clone(), commits, touching, sources })
    }

    /// The steps of one entry, the oldest first.
    pub fn steps(&self, hole: &str, name: &str) -> Vec<Step> {
        let path = format!("{}{hole}/entries/{name}.rs", self.prefix);
        let newest = self.touching.get(&path).and_then(|ages| self.change(ages[0], &path));
        let mut version = newest.and_then(|(_, new)| new.clone());
        let (mut steps, mut from_age) = (Vec::new(), 0);
        while let Some((current, age)) =
            version.and_then(|version| self.maker(&version, from_age).map(|age| (version, age)))
        {
            steps.extend(self.step(age, &current));
            version = self
                .change(age, &current.0)
                .and_then(|(old, _)| old.clone())
                .or_else(|| self.renamed_from(age, &current));
            from_age = age + 1;
        }

        steps.reverse();
        steps.dedup_by(|later, earlier| {
            (later.score, &later.name) == (earlier.score, &earlier.name)
        });
        for later in 1..steps.len() {
            steps[later].saved =
                Some(steps[later - 1].score.chars as i64 - steps[later].score.chars as i64);
        }
        steps
    }

    /// How many commits ago the entry came to have `score`, unless that is uncommitted.
    pub fn age_of_score(&self, hole: &str, name: &str, score: Score) -> Option<usize> {
        self.steps(hole, name)
            .iter()
            .rev()
            .take_while(|step| step.score == score)
            .last()
            .map(|step| step.age)
    }

    fn change(&self, age: usize, path: &str) -> Option<&(Option<Version>, Option<Version>)> {
        self.commits[age]
            .changes
            .iter()
            .find(|(_, new)| new.as_ref().is_some_and(|(changed, _)| changed == path))
    }

    /// The commit that made `version`. A merge gets the credit only if no commit that it merged did.
    fn maker(&self, version: &Version, from_age: usize) -> Option<usize> {
        let ages = self.touching.get(&version.0)?;
        let made_it = |&age: &usize| {
            self.change(age, &version.0).is_some_and(|(_, new)| new.as_ref() == Some(version))
        };
        let mut makers =
            ages[ages.partition_point(|&age| age < from_age)..].iter().copied().filter(made_it);
        makers.clone().find(|&age| !self.commits[age].is_merge).or_else(|| makers.next())
    }

    /// The file, deleted by the same commit, that `added` is most like. Git's own guess goes by
    /// lines, and an entry often has one.
    fn renamed_from(&self, age: usize, added: &Version) -> Option<Version> {
        let deleted = self.commits[age]
            .changes
            .iter()
            .filter(|(_, new)| new.is_none())
            .filter_map(|(old, _)| old.as_ref());
        let folder = |path: &str| path.rsplit_once('/').map(|(folder, _)| folder.to_owned());
        let near = deleted.filter(|old| {
            old.1 == added.1
                || folder(&old.0) == folder(&added.0)
                || name_of(&old.0) == name_of(&added.0)
        });
        let candidates = near.filter_map(|old| Some((old, self.sources.get(&old.1)?.as_str())));
        source::most_alike(self.sources.get(&added.1)?, candidates).cloned()
    }

    fn step(&self, age: usize, (path, blob): &Version) -> Option<Step> {
        let Commit { id, date, author, subject, .. } = &self.commits[age];
        let (commit, date, author, subject) =
            (id.clone(), date.clone(), author.clone(), subject.clone());
        let score = Score::of(self.sources.get(blob)?);
        Some(Step {
            commit,
            date,
            author,
            subject,
            name: name_of(path).into(),
            score,
            saved: None,
            age,
        })
    }
}

fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path).trim_end_matches(".rs")
}

/// Reads a log whose fields all end in NUL: an empty one starts a commit, and `:` a change.
fn parse(log: &str) -> Vec<Commit> {
    let mut commits = Vec::<Commit>::new();
    let mut fields = log.split('\0');
    while let Some(field) = fields.next() {
        let mut next = || fields.next().unwrap_or_default().to_owned();
        match (&field.trim().split(' ').collect::<Vec<_>>()[..], commits.last_mut()) {
            ([""], _) => {}
            ([old_mode, new_mode, old, new, _], Some(commit)) => {
                let path = next();
                let version = |mode: &str, blob: &str| {
                    mode.trim_start_matches(':')
                        .starts_with("100")
                        .then(|| (path.clone(), blob.to_owned()))
                };
                commit.changes.push((version(old_mode, old), version(new_mode, new)));
            }
            _ => commits.push(Commit {
                id: field.trim().into(),
                is_merge: next().contains(' '),
                date: next(),
                author: next(),
                subject: next(),
                changes: Vec::new(),
            }),
        }
    }
    commits
}
