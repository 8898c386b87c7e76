//! One tiny, self-contained web page for each entry.

mod bindgen;
pub mod browser;
pub mod html;
mod module;
mod squeeze;

use anyhow::Result;

use self::bindgen::BindgenLibrary;
use self::module::Builder;
use crate::course::{Entry, Hole};
use crate::engines::rust::compile::Toolchain;
use crate::engines::verdict::Finding;
use crate::judge::TestPlan;
use crate::judge::results::Page;
use crate::support::observer::Observer;
use crate::support::parallel;

/// An entry that has passed `plan`.
pub struct PageJob<'a> {
    pub hole: &'a Hole,
    pub plan: &'a TestPlan,
    pub entry: &'a Entry,
}

/// Builds the pages side by side. A finding means that no build of the module passes the plan.
pub fn build_all(
    toolchain: &Toolchain,
    jobs: &[PageJob],
    observer: &dyn Observer,
) -> Result<Vec<Result<Page, Finding>>> {
    if jobs.is_empty() {
        return Ok(Vec::new());
    }
    let builder = Builder { toolchain, bindgen: &BindgenLibrary::get(toolchain, observer)? };
    let build = |PageJob { hole, plan, entry }: &PageJob| {
        Ok(match builder.build(plan, entry.source.as_deref().unwrap_or_default())? {
            Ok(module) => {
                Ok(Page { html: html::page(hole, &module), wasm_bytes: module.wasm.len() })
            }
            Err(mut finding) => {
                finding.message = format!("its page's module fails: {}", finding.message);
                finding.drop_replay();
                Err(finding)
            }
        })
    };
    parallel::map_with_progress(
        jobs,
        |done| observer.progress("building pages", done, jobs.len()),
        build,
    )
    .into_iter()
    .collect()
}
