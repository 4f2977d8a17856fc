//! What a path holds: the games and bots of a file or a folder. Nothing is run to find out.

pub(crate) mod agent;
mod code;
mod contents;
mod files;
mod imports;
mod java;
mod loaded;
mod pages;
mod scripts;
mod sources;
mod spelling;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

pub(crate) use code::{pattern, read_source};
pub(crate) use contents::Contents;
pub(crate) use files::{ending, is_dependencies};
pub(crate) use imports::{Manner, importers, python_root};
pub(crate) use java::JavaFile;
pub(crate) use loaded::Loaded;
pub(crate) use scripts::with_its_imports;
pub(crate) use sources::{Compiled, Sources};
pub(crate) use spelling::{entry_named, file_written};

use crate::lang::agent::Language;
use crate::text::{listed, printable};

/// The most programs of one folder that are worth trying, and that an error names.
const TRIED: usize = 5;
const LISTED: usize = 12;

#[derive(Clone)]
pub(crate) enum Project {
    Script {
        language: Language,
        path: PathBuf,
    },
    Sources(Sources),
    /// A program that is ready to run, or a jar.
    Executable(PathBuf),
    /// Both paths start where the user's did, and `file` lies in `folder`.
    Page {
        folder: PathBuf,
        file: PathBuf,
    },
}

impl Project {
    /// The programs at `path`, at least one. `None` if it is no folder, no executable, and has no ending
    /// that we know.
    pub(crate) fn find(path: &Path) -> Option<Result<Vec<Self>, String>> {
        if path.is_dir() {
            Some(Self::in_folder(path))
        } else {
            Some(Self::of_file(path)?.map(|one| vec![one]))
        }
    }

    fn of_file(path: &Path) -> Option<Result<Self, String>> {
        let project = if let Some(language) = scripts::language(path) {
            Self::Script { language, path: path.to_owned() }
        } else if let Some(language) = Compiled::of(path) {
            let sources = is_readable(path).and_then(|()| Sources::around(path, language));
            return Some(sources.map(Self::Sources));
        } else if pages::is_page(path) {
            Self::Page { folder: files::folder_of(path).to_owned(), file: path.to_owned() }
        } else if ending(path) == "jar" || files::is_executable(path) {
            Self::Executable(path.to_owned())
        } else {
            return None;
        };
        Some(is_readable(path).map(|()| project))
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
            Self::Script { path, .. } | Self::Executable(path) | Self::Page { file: path, .. } => path,
            Self::Sources(sources) => &sources.main,
        }
    }

    fn in_folder(folder: &Path) -> Result<Vec<Self>, String> {
        folder.read_dir().map_err(|cause| format!("cannot read {}: {cause}", shown(folder)))?;
        let files = files::under(folder);
        let pages = pages::entries(folder, &files)?;
        let scripts = scripts::entries(folder, &files, !pages.is_empty());
        let mut found: Vec<Self> = Sources::within(folder, &files).into_iter().map(Self::Sources).collect();
        found.extend(scripts.into_iter().chain(pages));
        if found.is_empty() {
            let is_ready = |file: &&PathBuf| ending(file) == "jar" || files::is_executable(file);
            found.extend(files.iter().filter(is_ready).cloned().map(Self::Executable));
        }
        match found.len() {
            0 => Err(format!(
                "{} holds no program that we know: no Python, JavaScript or page, and no Java, C or C++ with a \
                 `main`; name the file, or give the command that starts it, as in \"game:dotnet run\"",
                shown(folder)
            )),
            1..=TRIED => Ok(found),
            count => {
                let names = found.iter().take(LISTED).map(|project| shown(project.main_file()));
                let rest = (count > LISTED).then(|| format!("{} more", count - LISTED));
                let names = listed(names.chain(rest), "or");
                Err(format!("{} holds {count} programs; name one: {names}", shown(folder)))
            }
        }
    }
}

fn is_readable(file: &Path) -> Result<(), String> {
    match file.metadata() {
        Ok(about) if !about.is_file() => Err(format!("{} is not a file", shown(file))),
        _ => std::fs::File::open(file)
            .map(drop)
            .map_err(|cause| format!("cannot read {}: {cause}", shown(file))),
    }
}

pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
