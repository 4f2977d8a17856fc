//! The files on which the play of a file or a folder depends.

use std::path::{Path, PathBuf};

use super::code::read_source;
use super::files::{self, ending, folder_of, stem};
use super::project::{LANGUAGES, Project};
use super::scripts::imports;

pub(crate) struct Contents {
    /// `None` unless it holds exactly one program.
    pub(crate) main: Option<PathBuf>,
    pub(crate) is_page: bool,
    /// All of a folder. Of a file, itself and the neighbours that it uses, since the rest may be anyone's.
    pub(crate) files: Vec<PathBuf>,
}

impl Contents {
    /// Whether `file` is part of a program or a page, rather than data.
    pub(crate) fn is_code(file: &Path) -> bool {
        let is_a_part = matches!(&*ending(file), "htm" | "html" | "css" | "h" | "hpp" | "hh" | "hxx");
        is_a_part || LANGUAGES.iter().any(|language| language.claims(file))
    }

    pub(crate) fn of(path: &Path) -> Self {
        let projects = Project::find(path).and_then(Result::ok).unwrap_or_default();
        let project = if let [only] = &projects[..] { Some(only) } else { None };
        let files = match project {
            _ if path.is_dir() => files::under(path),
            Some(Project::Program(program)) if program.toolchain.agent().is_none() => {
                program.files().cloned().collect()
            }
            Some(Project::Program(program)) => [with_what_it_names(path), program.others.clone()].concat(),
            Some(Project::Page { .. }) => with_what_it_names(path),
            _ => Vec::from_iter(path.is_file().then(|| path.to_owned())),
        };
        Self {
            main: project.map(|project| project.main_file().to_owned()),
            is_page: projects.iter().any(|project| matches!(project, Project::Page { .. })),
            files,
        }
    }
}

/// `main`, the files around it that it names or imports, and so on from those.
fn with_what_it_names(main: &Path) -> Vec<PathBuf> {
    let home = folder_of(main);
    let mut unused = files::under(home);
    unused.retain(|file| file.strip_prefix(home).ok() != main.file_name().map(Path::new));
    files::reached(main, unused, |file| {
        let (text, modules) =
            if Contents::is_code(file) { (read_source(file), imports(file)) } else { Default::default() };
        move |file| {
            let inside = file.strip_prefix(home).unwrap_or(file);
            let is_imported = |part: &std::ffi::OsStr| modules.contains(&stem(Path::new(part)));
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            inside.iter().any(is_imported)
                || text.match_indices(&*name).any(|(at, _)| starts_a_name(&text, at))
        }
    })
}

fn starts_a_name(text: &str, at: usize) -> bool {
    !text[..at].ends_with(|letter: char| letter.is_alphanumeric() || letter == '_')
}
