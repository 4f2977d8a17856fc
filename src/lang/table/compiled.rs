//! A language whose projects are built by its own tool, once, offline and within the sandbox.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::lang::code::{pattern, read_source};
use crate::lang::files::{self, ending, folder_of, is_test};
use crate::lang::tool::unbuilt;
use crate::lang::toolchain::{Context, Lack, Program, Runnable, Toolchain, no_main};
use crate::refusal::Refusal;
use crate::sandbox::{Grants, Launch, Original, Workspace, is_common};

/// How many folders above a file its project's root may be.
const FOLDERS_UP: usize = 8;

pub(in crate::lang) struct Compiled {
    pub(super) endings: &'static [&'static str],
    /// A pattern for the names of the files that describe a project, or a group of them.
    pub(super) manifest: &'static str,
    /// Whether a program starts in the file with this text.
    pub(super) has_main: fn(&str) -> bool,
    /// The program's `libraries` are its manifests, the nearest first.
    pub(super) build: fn(&Program, &Context) -> Result<Runnable, Refusal>,
    pub(super) lack: Lack,
}

impl Toolchain for Compiled {
    fn claims(&self, file: &Path) -> bool {
        self.endings.contains(&&*ending(file))
    }

    fn program_at(&'static self, file: &Path) -> Result<Program, Refusal> {
        if !(self.has_main)(&read_source(file)) {
            return Err(no_main(file));
        }
        let main = file.canonicalize().map_err(Refusal::unreadable(file))?;
        let above = main.ancestors().skip(1).take(FOLDERS_UP).take_while(|folder| !is_common(folder));
        // A project's tests may hold programs that are no part of it.
        let above = above.take_while(|&folder| !is_test(folder, folder_of(&main)));
        let own = folder_of(&main);
        let root = above.clone().filter(|folder| self.manifest_in(folder).is_some()).last();
        let root = root.or_else(|| above.take(FOLDERS_UP / 2).find(|it| it.ends_with("src"))).unwrap_or(own);
        Ok(Program { main: file.to_owned(), ..self.program(root, &main, &files::under(root)) })
    }

    fn programs_in(&'static self, folder: &Path, files: &[PathBuf]) -> Vec<Program> {
        let is_a_build_script = |file: &Path| file.ends_with("build.rs");
        let mains = files.iter().filter(|file| self.starts_in(file) && !is_a_build_script(file));
        mains.map(|main| self.program(folder, main, files)).collect()
    }

    fn build(&self, program: &Program, context: &Context) -> Result<Runnable, Refusal> {
        (self.build)(program, context)
    }

    fn lack(&self) -> Lack {
        self.lack
    }
}

impl Compiled {
    fn starts_in(&self, file: &Path) -> bool {
        self.claims(file) && (self.has_main)(&read_source(file))
    }

    fn manifest_in(&self, folder: &Path) -> Option<PathBuf> {
        let name = pattern(self.manifest);
        let entries = folder.read_dir().ok()?.flatten();
        let manifests = entries.filter(|entry| name.is_match(&entry.file_name().to_string_lossy()));
        manifests.map(|entry| entry.path()).min_by_key(|path| (ending(path), path.clone()))
    }

    /// Its other files are those of its project in which no other program starts.
    fn program(&'static self, root: &Path, main: &Path, files: &[PathBuf]) -> Program {
        let mut above = main.ancestors().skip(1).take_while(|folder| folder.starts_with(root));
        let manifests = Vec::from_iter(above.clone().filter_map(|folder| self.manifest_in(folder)));
        let home = manifests.first().map(|manifest| folder_of(manifest));
        let home = home.or_else(|| above.find(|folder| folder.ends_with("src"))).unwrap_or(folder_of(main));
        let is_part = |file: &&PathBuf| {
            file.starts_with(home)
                && ending(file) == ending(main)
                && !is_test(home, file)
                && !self.starts_in(file)
        };
        let others = files.iter().filter(is_part).cloned().collect();
        Program { root: root.to_owned(), others, libraries: manifests, ..Program::alone(self, main) }
    }
}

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
        let sources = [&self.program.main].into_iter().chain(&self.program.others).cloned().collect();
        Runnable::new(blueprint, game, sources)
    }
}
