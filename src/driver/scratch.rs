//! A copy of the user's folder, under the same name, for a bot to run in.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

use crate::explore::DriverError;
use crate::lang::{ending, is_dependencies};
use crate::sandbox::scratch_folder;

/// The folder may be a whole home, so no more than this is taken from it.
const MAX_ENTRIES: usize = 1000;
const MAX_BYTES: u64 = 64 * 1024 * 1024;

pub(super) struct Scratch {
    _parent: TempDir,
    path: PathBuf,
}

impl Scratch {
    pub(super) fn copy_of(folder: &Path, file: &Path) -> Result<Self, DriverError> {
        let made = scratch_folder().and_then(|parent| {
            let path = parent.path().join(folder.file_name().unwrap_or_default());
            copy(folder, &path, file).map(|()| Self { _parent: parent, path })
        });
        made.map_err(|cause| DriverError(format!("cannot copy {}: {cause}", folder.display())))
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }
}

/// Copies `file` and the folders above it first, and the rest from the top down.
fn copy(folder: &Path, to: &Path, file: &Path) -> io::Result<()> {
    let above = file.ancestors().skip(1).take_while(|above| above.starts_with(folder));
    let mut queue: VecDeque<PathBuf> = above.flat_map(contents).collect();
    queue.push_front(file.to_owned());
    let mut room = MAX_BYTES;
    for _ in 0..MAX_ENTRIES {
        let Some(path) = queue.pop_front() else { break };
        let (Ok(inside), Ok(about)) = (path.strip_prefix(folder), path.metadata()) else { continue };
        let copy = to.join(inside);
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        if about.is_dir() && !is_hidden && !is_dependencies(&path) {
            fs::create_dir_all(copy)?;
            queue.extend(contents(&path));
        } else if about.is_file() && about.len() <= room && !copy.exists() && fs::File::open(&path).is_ok() {
            room -= about.len();
            fs::create_dir_all(copy.parent().unwrap_or(to))?;
            fs::copy(path, copy)?;
        }
    }
    Ok(())
}

/// Python files come first.
fn contents(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort_by_cached_key(|path| (ending(path) != "py", path.clone()));
    paths
}
