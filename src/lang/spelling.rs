//! File names as Windows and macOS take them, where most games are written: in any case of letters.

use std::path::{Path, PathBuf};

/// The entry of `folder` that has this name, or else that has it in another case.
pub(crate) fn entry_named(folder: &Path, name: &str) -> Option<PathBuf> {
    Some(folder.join(name)).filter(|path| path.exists()).or_else(|| {
        let entries = folder.read_dir().ok()?.flatten();
        entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(name)).map(|entry| entry.path()).min()
    })
}

/// What a path that may have backslashes leads to from `folder`.
pub(super) fn file_written(folder: &Path, written: &str) -> Option<PathBuf> {
    written.split(['/', '\\']).try_fold(folder.to_owned(), |folder, name| entry_named(&folder, name))
}
