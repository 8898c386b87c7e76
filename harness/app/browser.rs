//! `caddie check --browser` and `caddie check --page`

use std::fs;
use std::path::Path;

use anyhow::{Context as _, Result, ensure};

use crate::app::pages::build_pages;
use crate::app::{
    Round, {self},
};
use crate::cli::terminal::Progress;
use crate::course::targets::Selection;
use crate::course::{Entry, Kind, source};
use crate::engines::rust::compile::Toolchain;
use crate::engines::verdict::Judgement;
use crate::judge::TestPlan;
use crate::page::browser::{Address, Browser};
use crate::render::Report;
use crate::support::files;

/// Judges the entries as usual, then clicks through the page of each that passes.
pub fn judge_built_pages(toolchain: &Toolchain, rounds: &[Round]) -> Result<Report> {
    let browser = Browser::find()?;
    let mut report = app::judge_rounds(toolchain, rounds)?;
    build_pages(toolchain, rounds, &mut report)?;
    let scratch = files::scratch()?;
    let file = scratch.path().join("page.html");
    for (part, round) in report.holes.iter_mut().zip(rounds) {
        let plan = round.plan.essentials();
        for row in &mut part.entries {
            let Some(page) = &row.page else { continue };
            files::replace(&file, &page.html)?;
            row.overrule(judge(
                &browser,
                round,
                &plan,
                &row.entry.path,
                &Address::self_contained(&file),
            )?);
        }
        part.suite = Some((&plan).into());
    }
    Ok(report)
}

/// Clicks through anyone's page, as the one entry of `round`'s hole.
pub fn judge_page(file: &Path, round: Round) -> Result<Report> {
    let hole = round.selection.hole;
    ensure!(
        hole.spec.kind == Kind::Game,
        "--page needs a game hole, and {} is a winner hole",
        hole.name
    );
    let address = Address::served(file)?;
    let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    let entry = Entry {
        name: file.file_stem().unwrap_or_default().to_string_lossy().into(),
        path: file.display().to_string(),
        file: None,
        target: String::new(),
        source: Ok(source::read(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into())),
        notes: None,
    };
    let round = Round {
        selection: Selection { hole, entries: vec![entry] },
        plan: round.plan.essentials(),
    };
    let judgement =
        judge(&Browser::find()?, &round, &round.plan, &file.display().to_string(), &address)?;
    Ok(Report { rust: None, holes: vec![round.report([judgement].into_iter())] })
}

fn judge(
    browser: &Browser,
    round: &Round,
    plan: &TestPlan,
    name: &str,
    address: &Address,
) -> Result<Judgement> {
    let progress = Progress::new();
    browser.judge(&round.selection.hole, plan, address, &|done, total| {
        progress.show(name, done, total)
    })
}
