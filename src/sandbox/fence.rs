//! The parts of the user's files that a bot is kept from, beyond those that any bot is.

use std::path::{Path, PathBuf};

/// All paths are absolute, and without links.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fence {
    /// The reports, and the other submissions of a class.
    pub(crate) barred: Vec<PathBuf>,
    /// In a class: the folder or the files that were handed in. Nothing else of the user's is given.
    pub(crate) submission: Option<Vec<PathBuf>>,
}

impl Fence {
    /// Whether `path` is given to the bot, or is a folder on the way to something that is.
    pub(crate) fn admits(&self, path: &Path) -> bool {
        let is_own =
            |own: &Vec<PathBuf>| own.iter().any(|own| path.starts_with(own) || own.starts_with(path));
        !self.barred.iter().any(|barred| path.starts_with(barred))
            && self.submission.as_ref().is_none_or(is_own)
    }

    /// [`Self::admits`] for wherever `file` leads.
    pub(crate) fn admits_target(&self, file: &Path) -> bool {
        file.canonicalize().is_ok_and(|target| self.admits(&target))
    }
}

/// The user's home folder. That of a service is often the root, which is none.
pub(super) fn home() -> Option<PathBuf> {
    std::env::home_dir()?.canonicalize().ok().filter(|home| home.parent().is_some())
}

/// Whether a folder holds much else beside any project, as a home folder does.
pub(crate) fn is_common(folder: &Path) -> bool {
    let temporary = std::env::temp_dir().canonicalize().ok();
    [home(), temporary].into_iter().flatten().any(|common| common.starts_with(folder))
}

/// Absolute, and without links as far as it exists.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or(path.to_owned());
    let from = |above: &Path| Some(above.canonicalize().ok()?.join(path.strip_prefix(above).ok()?));
    path.ancestors().find_map(from).unwrap_or(path.clone()).components().collect()
}
