//! What a path holds: the games and bots of a file or a folder. Nothing is run to find out.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::likelihood::{Likelihood, Tier, is_incidental, without_generated_docs};
use super::toolchain::{Program, Toolchain};
use super::{c, executable, files, java, node, obstacle, python, table, web};
use crate::refusal::Refusal;
use crate::text::{printable, shown};

/// A file is in the first that claims it.
pub(super) const LANGUAGES: &[&dyn Toolchain] = &[
    &java::Java,
    &c::C,
    &python::Python,
    &node::Node,
    &table::DOTNET,
    &table::GO,
    &table::KOTLIN,
    &table::LUA,
    &table::PERL,
    &table::PHP,
    &table::PYTHON_2,
    &table::RUBY,
    &table::RUST,
];

#[derive(Clone)]
pub(crate) enum Project {
    Program(Program),
    /// Both paths start where the user's did, and `file` lies in `folder`.
    Page {
        folder: PathBuf,
        file: PathBuf,
    },
}

impl Project {
    /// The programs at `path`, at least one, and the likeliest first. `None` if it is no folder, no executable, and has no ending
    /// that we know.
    pub(crate) fn find(path: &Path) -> Option<Result<Vec<Self>, Refusal>> {
        if path.is_dir() {
            Some(Self::in_folder(path))
        } else {
            Some(Self::of_file(path)?.map(|one| vec![one]))
        }
    }

    /// The file endings that may stand before a call, as in `bot.py:minimax`.
    pub(crate) fn endings_with_functions() -> impl Iterator<Item = &'static str> {
        LANGUAGES.iter().filter_map(|language| language.agent()).flat_map(|agent| agent.endings).copied()
    }

    fn of_file(path: &Path) -> Option<Result<Self, Refusal>> {
        if web::is_page(path) {
            let page = Self::Page { folder: files::folder_of(path).to_owned(), file: path.to_owned() };
            return Some(is_readable(path).map(|()| page));
        }
        let ready: &'static dyn Toolchain = &executable::Executable;
        let alone = [path.to_owned()];
        let Some(toolchain) = LANGUAGES.iter().copied().chain([ready]).find(|language| language.claims(path))
        else {
            let language = || obstacle::language(files::folder_of(path), &alone);
            return obstacle::platform(&alone).or_else(language).map(Err);
        };
        let program = is_readable(path).and_then(|()| toolchain.program_at(path));
        Some(program.map(Self::Program).map_err(|refusal| obstacle::platform(&alone).unwrap_or(refusal)))
    }

    /// The name of its main file, or of its folder where that says more.
    pub(crate) fn name(&self) -> String {
        let file = std::path::absolute(self.main_file()).unwrap_or_default();
        let is_anonymous = file.file_stem().is_some_and(|stem| stem == "index" || stem == "__main__");
        let name = file.parent().filter(|_| is_anonymous).and_then(Path::file_name).or(file.file_name());
        printable(&name.unwrap_or_default().to_string_lossy())
    }

    pub(crate) fn main_file(&self) -> &Path {
        match self {
            Self::Program(program) => &program.main,
            Self::Page { file, .. } => file,
        }
    }

    fn in_folder(folder: &Path) -> Result<Vec<Self>, Refusal> {
        folder.read_dir().map_err(Refusal::unreadable(folder))?;
        let mut files = without_generated_docs(files::under(folder));
        let pages = web::entries(folder, &files);
        // Beside a page, JavaScript is taken to belong to it.
        files.retain(|file| pages.is_empty() || !node::Node.claims(file));

        let programs = LANGUAGES.iter().flat_map(|language| language.programs_in(folder, &files));
        let is_own = |program: &Program| !is_incidental(folder, &program.main);
        let programs =
            files::preferring(programs.filter(is_own).collect(), |it| !files::is_test(folder, &it.main));
        let pages = pages.into_iter().map(|(folder, file)| Self::Page { folder, file });
        let mut found = Vec::from_iter(programs.into_iter().map(Self::Program).chain(pages));
        let sort =
            |found: &mut [Self]| found.sort_by_cached_key(|project| Reverse(project.likelihood(folder)));
        sort(&mut found);

        // What else comes with an app, such as a script of its tools, is not worth a try.
        if found.first().is_none_or(|best| best.likelihood(folder).tier == Tier::default()) {
            obstacle::platform(&files).map_or(Ok(()), Err)?;
        }
        if found.is_empty() {
            found.extend(
                executable::Executable
                    .programs_in(folder, &files)
                    .into_iter()
                    .filter(is_own)
                    .map(Self::Program),
            );
            sort(&mut found);
        }
        if found.is_empty() {
            let nothing = || {
                format!("{} holds no program that we know: no script, no page and no `main`", shown(folder))
            };
            return Err(obstacle::language(folder, &files).unwrap_or_else(|| Refusal::NoProgram(nothing())));
        }
        Ok(found)
    }

    /// That it is the game of `folder`.
    pub(crate) fn likelihood(&self, folder: &Path) -> Likelihood {
        match self {
            Self::Program(program) => Likelihood::of(folder, program.sources()),
            Self::Page { file, .. } => Likelihood::of(folder, [file]),
        }
    }

    /// Why it cannot be played, if its source shows that it is for a platform that we do not run.
    pub(crate) fn obstacle(&self) -> Option<Refusal> {
        let Self::Program(program) = self else { return None };
        obstacle::platform(&Vec::from_iter(program.files().cloned()))
    }
}

fn is_readable(file: &Path) -> Result<(), Refusal> {
    match file.metadata() {
        Ok(about) if !about.is_file() => Err(Refusal::NoProgram(format!("{} is not a file", shown(file)))),
        _ => std::fs::File::open(file).map(drop).map_err(Refusal::unreadable(file)),
    }
}
