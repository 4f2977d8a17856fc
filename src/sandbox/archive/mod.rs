//! Folders of ours that hold what a user gave us in another form: an archive's files, or files under other names.

mod destination;
mod formats;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::workspace::scratch_folder;
use crate::refusal::Refusal;
use destination::{Destination, LIMITS};
use formats::Format;

/// Whether `path` is a file that is named like an archive, even one that we cannot unpack.
pub(crate) fn is_archive(path: &Path) -> bool {
    Format::of(path).is_some() && path.is_file()
}

/// A new folder with the files of `archive`, which lasts until we end.
pub(crate) fn unpack(archive: &Path) -> Result<PathBuf, Refusal> {
    let (format, stem) = Format::of(archive).expect("it is an archive");
    let file = File::open(archive).map_err(Refusal::unreadable(archive))?;
    filled(&stem, |destination| format.unpack(file, destination))?
        .map_err(|cause| Refusal::Packed { archive: archive.to_owned(), cause })
}

/// A new folder called `name`, with a copy of each file under the name beside it. It lasts until we end.
pub(crate) fn gather(name: &str, files: &[(PathBuf, String)]) -> Result<PathBuf, Refusal> {
    let mut latest = Path::new(name);
    let copied = filled(name, |destination| {
        files.iter().try_for_each(|(file, name)| {
            latest = file;
            destination.copy_of(name, File::open(file)?)
        })
    });
    copied?.map_err(Refusal::unreadable(latest))
}

/// Nothing is left of a folder that `fill` fails on.
fn filled(
    name: &str,
    fill: impl FnOnce(&mut Destination) -> io::Result<()>,
) -> Result<io::Result<PathBuf>, Refusal> {
    let scratch = scratch_folder()?;
    let folder = scratch.path().join(Path::new(name).file_name().unwrap_or("files".as_ref()));
    fs::create_dir(&folder).map_err(Refusal::Scratch)?;
    let mut destination = Destination::new(folder, LIMITS);
    Ok(fill(&mut destination).map(|()| {
        let _ = scratch.keep();
        destination.finish()
    }))
}
