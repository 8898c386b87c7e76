//! What `pages` and `check --browser` share: from judged entries to their pages.

use anyhow::Result;

use super::context::{Round, examining};
use crate::compile::Toolchain;
use crate::page::kit::Kit;
use crate::page::{self, Order, Page};
use crate::report::Report;
use crate::terminal;

/// The page of each passing entry of `report`, with the places of its hole and its row there. An
/// entry whose module passes in no build gets that finding in place of a page.
pub fn build_pages(
    toolchain: &Toolchain,
    rounds: &[Round],
    report: &mut Report,
) -> Result<Vec<(usize, usize, Page)>> {
    let mut places = Vec::new();
    let mut orders = Vec::new();
    for (hole_index, (part, round)) in report.holes.iter().zip(rounds).enumerate() {
        for (row_index, row) in
            part.entries.iter().enumerate().filter(|(_, row)| row.finding().is_none())
        {
            places.push((hole_index, row_index));
            orders.push(Order { hole: &part.hole, exam: &round.exam, entry: &row.entry });
        }
    }
    if orders.is_empty() {
        return Ok(Vec::new());
    }
    let kit = Kit::get(toolchain, &|step| terminal::note(step))?;
    let built = examining(toolchain, |examiner| {
        page::build_all(toolchain, &kit, &orders, examiner.progress)
    })?;

    let mut pages = Vec::new();
    for ((hole_index, row_index), built) in places.into_iter().zip(built) {
        match built {
            Ok(page) => pages.push((hole_index, row_index, page)),
            Err(mut finding) => {
                finding.message = format!("its page's module fails: {}", finding.message);
                report.holes[hole_index].entries[row_index].overrule(finding.into());
            }
        }
    }
    Ok(pages)
}
