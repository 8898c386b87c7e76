//! `caddie watch`

use std::collections::HashMap;
use std::sync::mpsc;
use std::thread;

use anyhow::{Context as _, Result};

use crate::app::{
    Context, Round, {self},
};
use crate::cli::exit::Exit;
use crate::cli::terminal;
use crate::course::source::Score;
use crate::course::targets::{
    Selection, {self},
};
use crate::course::{
    Entry, Hole, {self},
};
use crate::engines::rust::compile::Toolchain;
use crate::judge::TestPlan;
use crate::render::finding;
use crate::support::text::{BAD, FAINT, GOOD, STRONG, printable};
use crate::tools::watch;

/// Judge an entry each time that it is saved, until Ctrl-C
#[derive(clap::Args)]
pub struct Args {
    /// An entry as hole/entry, a source file, or a hole for all its entries
    target: String,

    /// The hole that a file outside the course is for
    #[arg(long)]
    hole: Option<String>,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let course = context.course(std::slice::from_ref(&self.target))?;
        let (hole, entry) = targets::select_hole(&course, &self.target, self.hole.as_deref())?;
        let watched = match &entry {
            Some(entry) => entry.file.clone().context(course::NO_FOLDER)?,
            None => course.folder()?.join(&hole.name).join("entries"),
        };
        let toolchain = context.toolchain(&course)?;
        let plan = app::default_plan(&course, &hole)?;

        // The watcher starts first, so that it sees a save made while the record is being found.
        let (sender, saves) = mpsc::channel();
        thread::spawn(move || watch::watch(&watched, &sender));
        terminal::note(format!("watching {}; Ctrl-C stops", self.target));
        let round = [Round { selection: Selection { entries: hole.entries.clone(), hole }, plan }];
        let report = app::judge_rounds(&toolchain, &round)?;
        let record = report.entries().find(|row| row.is_record).map(|row| &row.entry);

        let [Round { selection, plan }] = &round;
        let mut watch = Watch {
            toolchain: &toolchain,
            hole: &selection.hole,
            plan,
            record,
            passed: HashMap::new(),
        };
        for (path, content) in saves {
            let file_name = path.file_name().unwrap_or_default().to_string_lossy();
            let saved = match &entry {
                Some(entry) => Entry { source: course::read_source(&content), ..entry.clone() },
                None => course.entry(&watch.hole.name, &file_name, &content),
            };
            terminal::print(watch.report(&saved)?)?;
            if terminal::is_output_closed() {
                break;
            }
        }
        Ok(Exit::Success)
    }
}

struct Watch<'a> {
    toolchain: &'a Toolchain,
    hole: &'a Hole,
    plan: &'a TestPlan,
    /// As it stood when the watch began.
    record: Option<&'a Entry>,
    /// Each entry's score at its last passing save.
    passed: HashMap<String, Score>,
}

impl Watch<'_> {
    fn report(&mut self, entry: &Entry) -> Result<String> {
        let judgement = app::examining(self.toolchain, |judge| judge.judge(self.plan, entry))?;
        let (score, style) = (entry.score(), if judgement.passes() { GOOD } else { BAD });
        let difference = |other: Score| format!("{:+}", score.chars as i64 - other.chars as i64);

        let mut parts = vec![format!(
            "{} {style}{}{style:#} {STRONG}{score}{STRONG:#}",
            printable(&entry.name),
            judgement.verdict()
        )];
        parts.extend(
            self.passed
                .get(&entry.name)
                .map(|&last| format!("{} from the last passing save", difference(last))),
        );
        parts.extend(self.record.map(|record| {
            format!(
                "{} from the record {FAINT}({}, {}){FAINT:#}",
                difference(record.score()),
                record.name,
                record.score().chars
            )
        }));
        if judgement.passes() {
            self.passed.insert(entry.name.clone(), score);
            let is_best =
                entry.is_ranked() && self.record.is_none_or(|record| score < record.score());
            parts.extend(is_best.then(|| format!("{GOOD}a new record{GOOD:#}")));
        }
        let explanation = judgement
            .finding
            .map(|found| finding::explanation(self.hole.spec.rules, entry, &found));
        Ok(format!("{}\n{}", parts.join(", "), explanation.unwrap_or_default()))
    }
}
