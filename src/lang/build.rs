//! Running a project's own build: once, offline and within the sandbox.

use std::sync::Arc;

use super::tool::unbuilt;
use super::toolchain::{Context, Program, Runnable};
use crate::refusal::Refusal;
use crate::sandbox::{Grants, Launch, Original, Workspace};

/// One build, in a copy of the project.
pub(super) struct Build<'a> {
    program: &'a Program,
    context: &'a Context<'a>,
    original: Arc<Original>,
    pub(super) workspace: Workspace,
}

impl<'a> Build<'a> {
    pub(super) fn new(program: &'a Program, context: &'a Context, grants: Grants) -> Result<Self, Refusal> {
        let original = Arc::new(program.original(context)?);
        let workspace = context.confined(Arc::clone(&original), grants).workspace()?;
        std::fs::create_dir_all(workspace.output()).map_err(Refusal::Scratch)?;
        Ok(Self { program, context, original, workspace })
    }

    /// What the tool printed. Its lines of JSON are meant for us alone.
    pub(super) fn run(&self, tool: &Launch) -> Result<String, Refusal> {
        self.workspace.run(tool, self.context.wait())?.map_err(|printed| {
            unbuilt(&Vec::from_iter(printed.lines().filter(|line| !line.starts_with("{\""))).join("\n"))
        })
    }

    /// The game, which may read what was built and what `grants` name.
    pub(super) fn finish(self, game: Launch, grants: Grants) -> Runnable {
        let blueprint = self.context.confined(self.original, grants.read([self.workspace.output()]));
        self.workspace.keep();
        let sources = self.program.sources().cloned().collect();
        Runnable::new(blueprint, game, sources)
    }
}
