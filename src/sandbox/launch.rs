//! A command to start, and what it may reach beyond its workspace.

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::{Path, PathBuf};

use super::fence::{home, is_common};

/// The advice for a command whose program is not there.
pub(crate) const NO_SHELL: &str =
    "no shell is used: name a program on the PATH, or give a path such as ./bot";

/// A program and its arguments. Relative paths start from the copy of the project.
#[derive(Clone, Debug, Default)]
pub(crate) struct Launch {
    pub(super) program: OsString,
    pub(super) arguments: Vec<OsString>,
    pub(super) variables: Vec<(&'static str, OsString)>,
    /// Ahead of the arguments: each a flag that ends in a folder of the workspace.
    pub(super) folder_flags: Vec<(&'static str, Folder)>,
    /// Folders to put after the `PATH`.
    pub(super) programs: Vec<PathBuf>,
    /// Where it starts, from the copy of the project.
    pub(super) folder: PathBuf,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Folder {
    Home,
    Temporary,
}

impl Launch {
    pub(crate) fn of(program: impl AsRef<OsStr>) -> Self {
        Self { program: program.as_ref().to_owned(), ..Self::default() }
    }

    pub(crate) fn args(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(|argument| argument.as_ref().to_owned()));
        self
    }

    pub(crate) fn folder_flag(mut self, flag: &'static str, folder: Folder) -> Self {
        self.folder_flags.push((flag, folder));
        self
    }

    pub(crate) fn programs_in(mut self, folder: PathBuf) -> Self {
        self.programs.push(folder);
        self
    }

    pub(crate) fn in_folder(self, folder: &Path) -> Self {
        Self { folder: folder.to_owned(), ..self }
    }

    pub(crate) fn env(mut self, name: &'static str, value: impl AsRef<OsStr>) -> Self {
        self.variables.push((name, value.as_ref().to_owned()));
        self
    }

    pub(crate) fn envs(self, variables: impl IntoIterator<Item = (&'static str, impl AsRef<OsStr>)>) -> Self {
        variables.into_iter().fold(self, |launch, (name, value)| launch.env(name, value))
    }
}

impl fmt::Display for Launch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = [&self.program].into_iter().chain(&self.arguments);
        f.write_str(&shell_words::join(words.map(|word| word.to_string_lossy())))
    }
}

/// A command's arguments, from words and paths alike.
pub(crate) fn words(items: &[&dyn AsRef<OsStr>]) -> Vec<OsString> {
    items.iter().map(|item| item.as_ref().to_owned()).collect()
}

/// What a toolchain needs beyond the system and the project.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grants {
    pub(super) readable: Vec<PathBuf>,
    /// The variables that are passed on from our own environment.
    pub(super) inherited: Vec<&'static str>,
    /// Folders to put ahead of the `PATH`.
    pub(super) programs: Vec<PathBuf>,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub(super) network: Network,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Network {
    #[default]
    None,
    /// A browser's: this port on loopback.
    Port(u16),
    /// A browser's, with `--online`.
    Any,
}

impl Grants {
    /// A folder such as the home folder is never granted whole.
    pub(crate) fn read(mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let paths = paths.into_iter().filter_map(|path| path.as_ref().canonicalize().ok());
        self.readable.extend(paths.filter(|path| !is_common(path)));
        self
    }

    /// The installation that `program` belongs to, wherever its links lead.
    pub(crate) fn tool(mut self, program: &Path) -> Self {
        for program in [Some(program.to_owned()), program.canonicalize().ok()].into_iter().flatten() {
            let bin = program.parent().filter(|folder| folder.ends_with("bin"));
            self.programs.extend(bin.map(Path::to_owned));
            self = self.prefix(bin.and_then(Path::parent)).read([&program]);
        }
        self
    }

    /// Folders with a `bin` and a `lib`. Of those that also hold the user's own files, no more than such parts.
    pub(crate) fn prefix(self, prefixes: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        prefixes.into_iter().fold(self, |grants, prefix| {
            let prefix = prefix.as_ref();
            let is_personal = is_common(prefix) || home().is_some_and(|home| prefix == home.join(".local"));
            let parts = ["bin", "include", "lib", "lib64", "libexec"].map(|part| prefix.join(part));
            if is_personal { grants.read(parts) } else { grants.read([prefix]) }
        })
    }

    /// Passes these variables on, with the right to read whatever paths they list.
    pub(crate) fn inherit(mut self, names: &[&'static str]) -> Self {
        self.inherited.extend(names);
        let lists = Vec::from_iter(names.iter().filter_map(std::env::var_os));
        self.read(lists.iter().flat_map(std::env::split_paths).filter(|path| path.is_absolute()))
    }

    pub(crate) fn network(self, network: Network) -> Self {
        Self { network, ..self }
    }
}
