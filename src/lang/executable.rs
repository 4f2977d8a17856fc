//! Programs that come ready to run.

use std::path::{Path, PathBuf};

use super::code::{pattern, read_source};
use super::files::{ending, head, is_binary};
use super::java::Java;
use super::shim;
use super::tool::Tool;
use super::toolchain::{Context, Program, Runnable, Toolchain};
use crate::refusal::Refusal;
use crate::sandbox::Launch;

pub(super) struct Executable;

impl Toolchain for Executable {
    /// Some file systems mark every file as executable, so a table or a text must not pass for a program.
    fn claims(&self, file: &Path) -> bool {
        let is_marked = |about: std::fs::Metadata| std::os::unix::fs::MetadataExt::mode(&about) & 0o111 != 0;
        file.metadata().is_ok_and(is_marked) && (is_binary(file) || head(file).starts_with("#!"))
    }

    fn program_at(&self, file: &Path) -> Result<Program, Refusal> {
        Ok(Program::alone(&Self, file))
    }

    fn programs_in(&self, _: &Path, files: &[PathBuf]) -> Vec<Program> {
        let program = |file: &PathBuf| match &*ending(file) {
            "jar" => Some(Program::alone(&Java, file)),
            _ => self.claims(file).then(|| Program::alone(&Self, file)),
        };
        files.iter().filter_map(program).collect()
    }

    fn build(&self, program: &Program, context: &Context) -> Result<Runnable, Refusal> {
        let shim = shim::library_for(&program.main, context);
        let grants = interpreter(&program.main).map(|tool| tool.grants()).unwrap_or_default();
        let grants = grants.read(&shim).inherit(&["LD_LIBRARY_PATH"]);
        let blueprint = context.confined(program.original(context)?, grants);
        let launch = Launch::of(Path::new(".").join(program.inner(&program.main)));
        Ok(Runnable::new(blueprint, launch, Vec::new())
            .preloading(shim)
            .foreign_if(!is_binary(&program.main)))
    }
}

/// The program that a script's first line names.
fn interpreter(script: &Path) -> Option<Tool> {
    let text = head(script).starts_with("#!").then(|| read_source(script))?;
    Tool::find(&[&pattern(r"^#! *(?:\S*/env +)?(\S+)").captures(&text)?[1]], "").ok()
}
