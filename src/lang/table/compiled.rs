//! A language whose projects are built by its own tool.

use std::path::{Path, PathBuf};

use crate::lang::code::{pattern, read_source};
use crate::lang::files::{self, ending, folder_of, is_test};
use crate::lang::toolchain::{Context, MissingPackage, Program, Runnable, Toolchain, no_main};
use crate::refusal::Refusal;
use crate::sandbox::is_common;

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
    pub(super) missing_package: Option<MissingPackage>,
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
        let mains = files.iter().filter(|file| self.starts_in(file));
        mains.map(|main| self.program(folder, main, files)).collect()
    }

    fn build(&self, program: &Program, context: &Context) -> Result<Runnable, Refusal> {
        (self.build)(program, context)
    }

    fn missing_package(&self) -> Option<MissingPackage> {
        self.missing_package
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
