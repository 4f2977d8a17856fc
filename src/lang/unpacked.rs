//! A path on which an archive stands for the folder that it holds, as in `homework.zip/src/game.py`.

use std::io;
use std::path::{Path, PathBuf};

use super::files::{ending, listing};
use crate::refusal::Refusal;
use crate::sandbox::{is_archive, unpack};
use crate::text::shown;

/// Archives within each other.
const MAX_DEPTH: usize = 3;

/// The endings of what is handed in beside an archive, and is no part of a program.
const PAPERS: [&str; 14] =
    ["doc", "docx", "gif", "jpeg", "jpg", "md", "mov", "mp4", "odt", "pdf", "png", "pptx", "rtf", "txt"];

#[derive(Default)]
pub(crate) struct Unpacked {
    /// What was meant. It is the path as given, if there is no archive on it.
    pub(crate) path: PathBuf,
    /// Each archive that was opened, with its folder. The outermost comes first.
    archives: Vec<(PathBuf, PathBuf)>,
}

impl Unpacked {
    /// An archive of one folder or file is that, and so is a folder of one archive.
    pub(crate) fn of(given: &Path) -> Result<Self, Refusal> {
        Self::open(given, false)
    }

    /// For a folder that only wraps what was uploaded, as an archive does.
    pub(crate) fn of_upload(folder: &Path) -> Result<Self, Refusal> {
        Self::open(folder, true)
    }

    fn open(given: &Path, is_a_wrapper: bool) -> Result<Self, Refusal> {
        let mut unpacked = Self { path: given.to_owned(), archives: Vec::new() };
        while let Some(next) = unpacked.step(is_a_wrapper).map_err(|refusal| unpacked.refusal(refusal))? {
            unpacked.path = next;
        }
        Ok(unpacked)
    }

    pub(crate) fn was_packed(&self) -> bool {
        !self.archives.is_empty()
    }

    /// With our folders called by the names of their archives.
    pub(crate) fn text(&self, text: &str) -> String {
        self.names().fold(text.to_owned(), |text, [folder, archive]| text.replace(&folder, &archive))
    }

    /// [`Self::text`] for a refusal.
    pub(crate) fn refusal(&self, refusal: Refusal) -> Refusal {
        if !self.was_packed() {
            return refusal;
        }
        Refusal::Renamed { refusal: refusal.into(), names: self.names().collect() }
    }

    fn names(&self) -> impl Iterator<Item = [String; 2]> {
        self.archives.iter().rev().map(|(archive, folder)| [shown(folder), shown(archive)])
    }

    fn step(&mut self, is_a_wrapper: bool) -> Result<Option<PathBuf>, Refusal> {
        let Some(archive) = self.path.ancestors().find(|above| is_archive(above)) else {
            let wrapped = only(listing(&self.path)).filter(|_| is_a_wrapper || self.was_packed());
            return Ok(wrapped.or_else(|| only_archive(&self.path)));
        };
        if self.archives.len() == MAX_DEPTH {
            let cause = io::Error::other(format!("it lies within {MAX_DEPTH} other archives"));
            return Err(Refusal::Packed { archive: archive.to_owned(), cause });
        }
        let folder = unpack(archive)?;
        let inner = folder.iter().chain(self.path.iter().skip(archive.iter().count())).collect();
        self.archives.push((archive.to_owned(), folder));
        Ok(Some(inner))
    }
}

fn only_archive(folder: &Path) -> Option<PathBuf> {
    let mut entries = listing(folder);
    entries.retain(|entry| !PAPERS.contains(&&*ending(entry)));
    only(entries).filter(|entry| is_archive(entry))
}

fn only(mut entries: Vec<PathBuf>) -> Option<PathBuf> {
    entries.pop().filter(|entry| entries.is_empty() && !entry.is_symlink())
}
