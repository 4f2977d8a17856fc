//! A copy of the user's folder, under the same name, for a game to run in.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

use crate::bot::process::scratch_folder;
use crate::explore::DriverError;

const MAX_DEPTH: usize = 4;

pub(super) struct Scratch {
    _parent: TempDir,
    path: PathBuf,
}

impl Scratch {
    pub(super) fn copy_of(folder: &Path) -> Result<Self, DriverError> {
        let made = scratch_folder().and_then(|parent| {
            let path = parent.path().join(folder.file_name().unwrap_or_default());
            copy(folder, &path, MAX_DEPTH).map(|()| Self { _parent: parent, path })
        });
        made.map_err(|cause| DriverError(format!("cannot copy {}: {cause}", folder.display())))
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }
}

fn copy(from: &Path, to: &Path, depth: usize) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in from.read_dir()?.flatten() {
        let (path, name) = (entry.path(), entry.file_name());
        if path.is_file() {
            fs::copy(path, to.join(name))?;
        } else if path.is_dir() && depth > 0 && !name.as_encoded_bytes().starts_with(b".") {
            copy(&path, &to.join(name), depth - 1)?;
        }
    }
    Ok(())
}
