//! One tiny, self-contained web page for each entry.

pub mod bindgen;
pub mod browser;
pub mod html;
mod module;
mod squeeze;

use anyhow::Result;

use self::bindgen::Kit;
use self::module::Builder;
use crate::course::{Entry, Hole};
use crate::engines::rust::compile::Toolchain;
use crate::engines::verdict::Finding;
use crate::judge::{Exam, Progress};
use crate::support::parallel;

pub struct Page {
    pub html: String,
    pub wasm_bytes: usize,
}

/// An entry that has passed `exam`.
pub struct Order<'a> {
    pub hole: &'a Hole,
    pub exam: &'a Exam,
    pub entry: &'a Entry,
}

/// Builds the pages side by side. A finding means that no build of the module passes the exam.
pub fn build_all(
    toolchain: &Toolchain,
    kit: &Kit,
    orders: &[Order],
    progress: Progress,
) -> Result<Vec<Result<Page, Finding>>> {
    let builder = Builder { toolchain, kit };
    let build = |Order { hole, exam, entry }: &Order| {
        let module = builder.build(exam, entry.source.as_deref().unwrap_or_default())?;
        Ok(module
            .map(|module| Page { html: html::page(hole, &module), wasm_bytes: module.wasm.len() }))
    };
    parallel::map_with_progress(
        orders,
        |done| progress("building pages", done, orders.len()),
        build,
    )
    .into_iter()
    .collect()
}
