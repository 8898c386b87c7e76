//! Building the module that ships in a page: the smallest one that passes the suite.

use anyhow::Result;
use walrus::ir::Value;
use walrus::{ConstExpr, DataId, DataKind, ExportItem};
use wasm_bindgen_cli_support::Bindgen;

use super::bindgen::BindgenLibrary;
use super::look;
use crate::course::HoleSpec;
use crate::course::kinds::Kind;
use crate::engines::rust::compile::rustc::Options;
use crate::engines::rust::compile::scaffold::Crate;
use crate::engines::rust::compile::{self, Compiled, Toolchain};
use crate::engines::rust::sandbox::{LoadedModule, MemoryProfile, PageEngine};
use crate::engines::verdict::{Finding, Judgement, Verdict};
use crate::judge::TestPlan;
use crate::judge::run::TestRun;
use crate::support::cache::{self, Key};
use crate::support::observer::Observer;

/// The import of a module that calls `is_match`, as a page's script provides it.
pub const IMPORT: (&str, &str) = ("h", "is_match");

/// The stack of a module that uses none. Its data follow the stack, so their addresses are short.
const TOKEN_STACK_BYTES: usize = 16;

/// The ways to build a module, from the smallest to the surest.
#[derive(Clone, Copy, PartialEq)]
enum BuildProfile {
    /// Without `std`, and with a small stack.
    Small,
    /// With `std` and the judge's stack, still optimised for size.
    WithStd,
    /// With the judge's settings.
    AsJudged,
}

impl BuildProfile {
    fn memory_profile(self) -> MemoryProfile {
        if self == Self::Small { MemoryProfile::Small } else { MemoryProfile::Full }
    }
}

pub struct Module {
    pub wasm: Vec<u8>,
    pub calls_is_match: bool,
    /// Whether it keeps anything on a stack in its memory.
    uses_stack: bool,
}

pub struct ModuleBuilder<'a> {
    toolchain: &'a Toolchain,
    bindgen: BindgenLibrary,
}

impl<'a> ModuleBuilder<'a> {
    pub fn new(toolchain: &'a Toolchain, observer: &dyn Observer) -> Result<Self> {
        Ok(Self { toolchain, bindgen: BindgenLibrary::get(toolchain, observer)? })
    }

    /// The module for an entry that passes `plan`, or what is wrong with the surest build.
    pub fn build(
        &self,
        plan: &TestPlan,
        source: &str,
        observer: &dyn Observer,
        task: &str,
    ) -> Result<Result<Module, Finding>> {
        // Entries are built side by side, so each has one thread.
        let run = TestRun { observer, task, ..TestRun::quiet(plan, cache::fingerprint(source)) };
        for profile in [BuildProfile::Small, BuildProfile::WithStd] {
            if let Ok(module) = self.attempt(&run, source, profile)? {
                return Ok(Ok(module));
            }
        }
        self.attempt(&run, source, BuildProfile::AsJudged)
    }

    fn attempt(
        &self,
        run: &TestRun,
        source: &str,
        profile: BuildProfile,
    ) -> Result<Result<Module, Finding>> {
        let plan = run.plan;
        let with_stack = |bytes| -> Result<_> {
            Ok(self.compile(source, &plan.spec, profile, bytes)?.and_then(|wasm| {
                bind(&wasm).map_err(|error| {
                    Finding::new(Verdict::Refused, format!("wasm-bindgen fails on it: {error:#}"))
                })
            }))
        };
        let mut bound = with_stack(profile.memory_profile().stack_bytes())?;
        if bound.as_ref().is_ok_and(|module| !module.uses_stack) {
            bound = with_stack(TOKEN_STACK_BYTES)?;
        }
        let module = match bound {
            Ok(module) => module,
            Err(finding) => return Ok(Err(finding)),
        };
        let key = Key::of(("page module", plan.key(), source, &module.wasm));
        let judgement = match key.load() {
            Some(judgement) => judgement,
            None => {
                let judgement = judge(run, &module.wasm, profile.memory_profile())?;
                key.store(&judgement);
                judgement
            }
        };
        Ok(judgement.finding.map_or(Ok(module), Err))
    }

    fn compile(
        &self,
        source: &str,
        spec: &HoleSpec,
        profile: BuildProfile,
        stack_bytes: usize,
    ) -> Result<Compiled> {
        let stack = format!("-Clink-arg=-zstack-size={stack_bytes}");
        let level =
            if profile == BuildProfile::AsJudged { "-Copt-level=3" } else { "-Copt-level=z" };
        // wasm-bindgen's macro expects to be run by cargo.
        let variables = vec![
            ("CARGO_PKG_NAME", "entry"),
            ("CARGO_PKG_VERSION", "0.0.0"),
            ("CARGO_MANIFEST_DIR", "."),
        ];
        let options = Options { variables, ..Options::for_kind(&spec.kind) }
            .with([level, "-Clto=fat", "-Cstrip=debuginfo", &stack])
            .with(self.bindgen.flags());
        let prelude = if profile == BuildProfile::Small {
            include_str!("../assets/rust/no-std-prelude.rs")
        } else {
            ""
        };
        compile::compile_with(self.toolchain, source, spec, &options, |source| {
            let mut built =
                Crate::new(source, spec, include_str!("../assets/rust/page-runtime.rs"));
            built.prepend(&format!("{prelude}extern crate alloc;\n"));
            built.files.push(("engine.rs", include_str!("../../src/engine.rs").into()));
            let page_answer = include_str!("../assets/rust/page-answer.rs");
            built.files.push(("page-answer.rs", page_answer.into()));
            built.files.push(("rules.rs", constants(&spec.kind)));
            built
        })
    }
}

/// The rules, as the module's runtime wants them.
fn constants(kind: &Kind) -> String {
    let (shape, lines) = (kind.shape(), look::lines(kind));
    let mut constants = String::from("#![allow(dead_code)]\n");
    for (name, value) in
        [("CELLS", shape.cells()), ("CLICKS", shape.clicks), ("PLAYERS", kind.piece_values())]
    {
        constants += &format!("pub const {name}: usize = {value};\n");
    }
    let start = kind.first_board().unwrap_or_default();
    constants += &format!("pub static START: [u8; {}] = {start:?};\n", start.len());
    let length = lines.first().map_or(0, Vec::len);
    constants + &format!("pub static LINES: [[u16; {length}]; {}] = {lines:?};\n", lines.len())
}

/// Runs wasm-bindgen, and drops all that only its loader would use.
fn bind(wasm: &[u8]) -> Result<Module> {
    let mut config = walrus::ModuleConfig::new();
    let mut module =
        config.generate_producers_section(false).generate_name_section(false).parse(wasm)?;
    // Only numbers and strings cross, so wasm-bindgen need not add its table of JavaScript values.
    module.customs.remove_raw("target_features");
    drop_exports(&mut module, |export| export.name.starts_with("__externref"));

    let mut output =
        Bindgen::new().input_module("entry", module).no_modules(true)?.generate_output()?;
    let module = output.wasm_mut();
    drop_exports(module, |export| export.name.len() > 1);
    walrus::passes::gc::run(module);
    let customs: Vec<_> = module.customs.iter().map(|(id, _)| id).collect();
    for id in customs {
        module.customs.delete(id);
    }

    let mut calls_is_match = false;
    for import in module.imports.iter_mut().filter(|import| import.name.contains(IMPORT.1)) {
        (import.module, import.name) = (IMPORT.0.into(), IMPORT.1.into());
        calls_is_match = true;
    }
    let memory = module.memories.iter().next().map(walrus::Memory::id);
    if let Some(memory) = memory.filter(|_| calls_is_match) {
        module.exports.add("memory", ExportItem::Memory(memory));
    }
    join_data(module);
    // The stack pointer is a global, and is gone by now if nothing reads it.
    let uses_stack = module.globals.iter().next().is_some();
    Ok(Module { wasm: module.emit_wasm(), calls_is_match, uses_stack })
}

/// Joins the segments of data that touch, and drops the zeros at their ends, which a new memory has.
fn join_data(module: &mut walrus::Module) {
    let mut segments = Vec::<(DataId, usize, Vec<u8>)>::new();
    let mut joined = Vec::new();
    for data in module.data.iter() {
        let DataKind::Active { offset: ConstExpr::Value(Value::I32(address)), .. } = data.kind
        else {
            continue;
        };
        match segments.last_mut() {
            Some((_, start, bytes)) if *start + bytes.len() == address as usize => {
                bytes.extend(&data.value);
                joined.push(data.id());
            }
            _ => segments.push((data.id(), address as usize, data.value.clone())),
        }
    }
    joined.into_iter().for_each(|id| module.data.delete(id));
    for (id, _, mut bytes) in segments {
        bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        module.data.get_mut(id).value = bytes;
    }
}

fn drop_exports(module: &mut walrus::Module, is_unwanted: impl Fn(&walrus::Export) -> bool) {
    let unwanted: Vec<_> = module
        .exports
        .iter()
        .filter(|export| is_unwanted(export))
        .map(walrus::Export::id)
        .collect();
    unwanted.into_iter().for_each(|id| module.exports.delete(id));
}

fn judge(run: &TestRun, wasm: &[u8], memory_profile: MemoryProfile) -> Result<Judgement> {
    let plan = run.plan;
    let program = match LoadedModule::load(wasm, memory_profile, plan.spec.click_fuel()) {
        Ok(program) => program,
        Err(fault) => return Ok(Finding::from(&fault).into()),
    };
    run.judge(|| Box::new(PageEngine::new(&program, &plan.spec.kind)))
}
