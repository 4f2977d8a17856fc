//! What a bot is given of the user's folder: the files that are copied, linked and withheld.

use std::collections::btree_map::Entry::Vacant;
use std::collections::{BTreeMap, VecDeque};
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::fence::is_common;
use super::monitor::Policy;
use crate::refusal::Refusal;
use crate::text::{grouped, shown};

/// A folder that would pass the one, and a file that would pass the other, is linked.
const MAX_COPIED_ENTRIES: usize = 2000;
const MAX_COPIED_BYTES: u64 = 32 << 20;

/// In the project's own folder, which cannot be linked.
const MAX_ENTRIES: usize = 20_000;

/// How far above an unconfined bot's folder its neighbours are linked.
const FOLDERS_UP: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    Folder,
    File {
        bytes: u64,
        modified: Option<SystemTime>,
    },
    /// To this path of the user's, or to its copy if it has one.
    Link(PathBuf),
    /// A file that holds this in place of what the user's does.
    Text(String),
}

impl Entry {
    pub(super) fn file(about: &Metadata) -> Self {
        Self::File { bytes: about.len(), modified: about.modified().ok() }
    }
}

/// All paths are absolute, and without links.
#[derive(Debug, Default)]
pub(crate) struct Original {
    pub(super) root: PathBuf,
    pub(super) entries: BTreeMap<PathBuf, Entry>,
    /// What is in the folder, and is neither in the copy nor readable.
    pub(super) withheld: Vec<PathBuf>,
    /// Folders of installed packages, whose hidden files can be read too.
    pub(super) packages: Vec<PathBuf>,
}

impl Original {
    /// The folder `root`. The `needed` files are copied whatever their size and name, and so are the folders above them.
    pub(crate) fn of(root: &Path, needed: &[PathBuf], policy: &Policy) -> Result<Self, Refusal> {
        let root = root.canonicalize().map_err(Refusal::unreadable(root))?;
        let mut original = Self { root: root.clone(), ..Self::default() };
        let is_needed = |path: &Path| needed.iter().any(|needed| needed.starts_with(path));
        let (mut folders, mut room) = (VecDeque::from([root.clone()]), MAX_COPIED_BYTES);

        while let Some(folder) = folders.pop_front() {
            let contents = contents(&folder);
            if original.entries.len() + contents.len() > MAX_COPIED_ENTRIES
                && folder != root
                && !is_needed(&folder)
            {
                original.entries.insert(folder.clone(), Entry::Link(folder));
                continue;
            } else if contents.len() > MAX_ENTRIES {
                return Err(Refusal::NoProgram(format!(
                    "{} holds more than the limit of {} files; move the bot to a folder of its own",
                    shown(&folder),
                    grouped(MAX_ENTRIES as u64)
                )));
            }

            let is_common = is_common(&folder);
            for (path, about) in contents {
                let is_packages = about.is_dir() && is_packages(&path);
                let is_private = is_hidden(&path) && !is_packages || is_common && about.is_dir();
                let is_given =
                    policy.fence.admits(&path) && (policy.is_lifted || !is_private || is_needed(&path));
                let entry = if !is_given {
                    original.withheld.push(path);
                    continue;
                } else if about.is_symlink() {
                    let Ok(target) = path.canonicalize() else { continue };
                    Entry::Link(target)
                } else if about.is_dir() && (is_needed(&path) || !is_packages && !is_private) {
                    folders.push_back(path.clone());
                    Entry::Folder
                } else if about.is_file() && (about.len() <= room || is_needed(&path)) {
                    room = room.saturating_sub(about.len());
                    Entry::file(&about)
                } else {
                    original.packages.extend(is_packages.then(|| path.clone()));
                    Entry::Link(path.clone())
                };
                original.entries.insert(path, entry);
            }
        }
        if policy.is_lifted {
            original.link_neighbours(policy);
        }
        Ok(original)
    }

    /// The files that are copied, unless they are larger than this.
    pub(crate) fn files(&self, most_bytes: u64) -> impl Iterator<Item = &Path> {
        let is_small =
            move |entry: &Entry| matches!(*entry, Entry::File { bytes, .. } if bytes <= most_bytes);
        self.entries.iter().filter(move |(_, entry)| is_small(entry)).map(|(path, _)| &**path)
    }

    /// With these files and folders of packages, unless it has them.
    pub(crate) fn with_packages(mut self, paths: impl IntoIterator<Item = PathBuf>) -> Self {
        for (path, target) in
            paths.into_iter().filter_map(|path| Some((path.clone(), path.canonicalize().ok()?)))
        {
            // A link that its author has made must lead to nothing new.
            if let Vacant(entry) = self.entries.entry(path) {
                entry.insert(Entry::Link(target.clone()));
                self.packages.push(target);
            }
        }
        self
    }

    /// With `text` in the copy of `file`.
    pub(crate) fn with_text(mut self, file: &Path, text: String) -> Self {
        self.entries.insert(file.to_owned(), Entry::Text(text));
        self
    }

    /// Links what a folder of `packages` holds, in place of the folder itself, so that tools can keep caches there.
    pub(crate) fn with_room_in(mut self, packages: &Path) -> Self {
        let Some(Entry::Link(real)) = self.entries.get(packages).cloned() else { return self };
        self.entries.insert(packages.to_owned(), Entry::Folder);
        for (path, _) in
            contents(&real).into_iter().filter(|(path, _)| !is_hidden(path) || path.ends_with(".bin"))
        {
            self.entries
                .extend(path.file_name().map(|name| (packages.join(name), Entry::Link(path.clone()))));
        }
        self
    }

    /// With further paths in the copy, each for the entry that it stands for.
    pub(crate) fn with_aliases(mut self, aliases: impl IntoIterator<Item = (PathBuf, PathBuf)>) -> Self {
        for (alias, meant) in aliases {
            let folder = alias.parent().unwrap_or(&alias);
            if folder == self.root || self.entries.get(folder) == Some(&Entry::Folder) {
                self.entries.insert(alias, Entry::Link(meant));
            }
        }
        self
    }

    fn link_neighbours(&mut self, policy: &Policy) {
        let above = self.root.ancestors().skip(1).take(FOLDERS_UP).map(contents);
        let paths =
            above.filter(|contents| contents.len() < MAX_COPIED_ENTRIES).flatten().map(|(path, _)| path);
        let neighbours = paths.filter(|path| !self.root.starts_with(path) && policy.fence.admits(path));
        self.entries.extend(neighbours.map(|path| (path.clone(), Entry::Link(path))));
    }
}

/// The smallest first, so that they are the ones to be copied.
fn contents(folder: &Path) -> Vec<(PathBuf, Metadata)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(MAX_ENTRIES + 1);
    let mut contents =
        Vec::from_iter(entries.filter_map(|entry| Some((entry.path(), entry.metadata().ok()?))));
    contents.sort_by(|a, b| (a.1.len(), &a.0).cmp(&(b.1.len(), &b.0)));
    contents
}

pub(super) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Whether a folder holds installed packages.
pub(crate) fn is_packages(folder: &Path) -> bool {
    folder.ends_with("node_modules")
        || folder.ends_with("site-packages")
        || folder.join("pyvenv.cfg").exists()
}

/// Where `path` of the user's lies in a workspace. The whole way there is kept, so that `..` and `~` lead to
/// folders of the same names.
pub(super) fn mirrored(workspace: &Path, path: &Path) -> PathBuf {
    let names = path.components().filter(|part| matches!(part, std::path::Component::Normal(_)));
    workspace.join(MIRROR).components().chain(names).collect()
}

/// The folder of a workspace that stands for the root of the file system.
pub(super) const MIRROR: &str = "fs";
