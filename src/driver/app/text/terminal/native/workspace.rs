//! A scratch copy of the user's folder, for a game to run in.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::lang::{Compiled, ending, is_dependencies};
use crate::sandbox::scratch_folder;

const MAX_ENTRIES: usize = 1000;
const MAX_BYTES: u64 = 32 * 1024 * 1024;

/// Where tools build. What a run adds there is left for the next, which would only build it again.
const BUILT: [&str; 5] = ["bin", "obj", "target", "build", "__pycache__"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    All,
    /// The code has been built elsewhere.
    Data,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Entry {
    Folder,
    File {
        bytes: u64,
        modified: Option<SystemTime>,
    },
    /// Installed packages, which are too many to copy, or an alias.
    Link,
}

impl Entry {
    fn of(about: &Metadata) -> Self {
        match about.file_type() {
            kind if kind.is_dir() => Self::Folder,
            kind if kind.is_symlink() => Self::Link,
            _ => Self::File { bytes: about.len(), modified: about.modified().ok() },
        }
    }
}

/// As much of the user's folder as is worth copying, from the top down.
pub(super) struct Original {
    pub(super) folder: PathBuf,
    entries: BTreeMap<PathBuf, Entry>,
    /// Further paths of the copy, each with the name of the entry beside it that it stands for.
    aliases: BTreeMap<PathBuf, OsString>,
    /// The names of what there was no stop for.
    pub(super) left_out: Vec<String>,
}

impl Original {
    /// The `named` files and folders come first, and such a file is copied whatever its size.
    pub(super) fn new(folder: &Path, keep: Keep, named: &[PathBuf]) -> Self {
        let mut original = Self {
            folder: folder.to_owned(),
            entries: BTreeMap::new(),
            aliases: BTreeMap::new(),
            left_out: Vec::new(),
        };
        let mut queue: VecDeque<PathBuf> = named.iter().cloned().chain(contents(folder)).collect();
        let mut stop = MAX_BYTES;
        while let Some(path) = queue.pop_front() {
            let (Ok(inside), Ok(about)) = (path.strip_prefix(folder), path.metadata()) else { continue };
            let is_code =
                Compiled::of(&path).is_some() || matches!(&*ending(&path), "class" | "o" | "exe" | "py");
            let is_needless = keep == Keep::Data && is_code || !about.is_dir() && !about.is_file();
            if is_needless || original.entries.contains_key(inside) {
                continue;
            }
            let is_too_much =
                original.entries.len() >= MAX_ENTRIES || about.is_file() && about.len() > stop / 2;
            if about.is_dir() && is_dependencies(&path) {
                original.add(inside, Entry::Link);
            } else if is_too_much && !named.contains(&path) {
                original.left_out.extend(path.file_name().map(|name| name.to_string_lossy().into_owned()));
            } else if about.is_file() {
                stop = stop.saturating_sub(about.len());
                original.add(inside, Entry::of(&about));
            } else if !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
                original.add(inside, Entry::Folder);
                queue.extend(contents(&path));
            }
        }
        original
    }

    pub(super) fn with_aliases(mut self, aliases: BTreeMap<PathBuf, OsString>) -> Self {
        for (path, name) in aliases {
            let Ok(inside) = path.strip_prefix(&self.folder) else { continue };
            self.add(inside, Entry::Link);
            self.aliases.insert(inside.to_owned(), name);
        }
        self
    }

    fn add(&mut self, path: &Path, entry: Entry) {
        let mut above = path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
        if !above.any(|folder| is_dependencies(&self.folder.join(folder))) {
            self.entries.insert(path.to_owned(), entry);
        }
    }

    fn copy(&self, path: &Path, entry: Entry, to: &Path) -> io::Result<()> {
        let from = self.folder.join(path);
        to.parent().map_or(Ok(()), fs::create_dir_all)?;
        match entry {
            Entry::Folder => fs::create_dir_all(to),
            Entry::Link => std::os::unix::fs::symlink(self.aliases.get(path).map_or(from, PathBuf::from), to),
            // The game could not read it either.
            Entry::File { .. } if File::open(&from).is_err() => Ok(()),
            Entry::File { modified, .. } => {
                fs::copy(from, to)?;
                modified.map_or(Ok(()), |time| File::open(to)?.set_modified(time))
            }
        }
    }
}

fn contents(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten().take(10 * MAX_ENTRIES);
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// The copy lies a level down, so that a game that writes to `..` still does so in scratch.
pub(super) struct Workspace(TempDir);

impl Workspace {
    pub(super) fn new() -> io::Result<Self> {
        scratch_folder().map(Self)
    }

    /// Makes it as the user left the original, and gives its path.
    pub(super) fn restore(&self, original: &Original) -> io::Result<PathBuf> {
        let copy = self.0.path().join("game");
        fs::create_dir_all(&copy)?;
        let mut missing: BTreeMap<&Path, Entry> =
            original.entries.iter().map(|(path, &entry)| (&**path, entry)).collect();
        for found in WalkDir::new(&copy).min_depth(1).contents_first(true) {
            let found = found?;
            let path = found.path().strip_prefix(&copy).unwrap_or(found.path());
            let (entry, wanted) = (Entry::of(&found.metadata()?), missing.get(path));
            let is_built = || path.iter().any(|step| BUILT.iter().any(|&name| step == name));
            if wanted == Some(&entry) {
                missing.remove(path);
            } else if wanted.is_none() && is_built() {
                continue;
            } else if entry == Entry::Folder {
                // It stays if it leads to a file that was named.
                let _ = fs::remove_dir(found.path());
            } else {
                fs::remove_file(found.path())?;
            }
        }
        missing.into_iter().try_for_each(|(path, entry)| original.copy(path, entry, &copy.join(path)))?;
        Ok(copy)
    }
}
