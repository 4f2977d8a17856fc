//! What a student handed in, and the robot in it.

use std::path::{Path, PathBuf};

use super::entry::Entry;
use super::intake::Work;
use crate::lang::Contents;
use crate::refusal::Refusal;
use crate::text::shown;

pub(crate) struct Submission {
    /// As the teacher typed it, or the student's name on a course site.
    name: PathBuf,
    /// The file or the folder as it was found, if there is one, without any `:FUNCTION`.
    pub(super) source: Option<PathBuf>,
    /// The same, unless that had to be unpacked.
    pub(super) path: PathBuf,
    /// As a BOT argument, or why there is none.
    pub(crate) robot: Result<String, Refusal>,
    pub(super) files: Vec<PathBuf>,
    pub(crate) is_page: bool,
}

impl Submission {
    pub(super) fn read(Work { name, source, unpacked }: Work, entry: Entry) -> Self {
        let source = source.map(|source| split_function(&source).0);
        let unpacked = match unpacked {
            Ok(unpacked) => unpacked,
            Err(refusal) => {
                let (path, files) = (source.clone().unwrap_or(name.clone()), Vec::new());
                return Self { name, source, path, robot: Err(refusal), files, is_page: false };
            }
        };
        let (mut path, own_function) = split_function(&unpacked.path);
        let entry = own_function.map_or(entry, |function| Entry::File(Path::new(""), Some(function)));
        // A file that came out of an archive or a download has a folder to itself.
        if matches!(entry, Entry::Command(_)) && path.is_file() && source.as_ref() != Some(&path) {
            path.pop();
        }
        let contents = Contents::of(&path);
        let robot = entry.robot(&path, &contents).map_err(Refusal::NoProgram);
        let is_page = robot.as_ref().is_ok_and(|robot| robot.is_page);
        Self { name, source, path, robot: robot.map(|robot| robot.spec), files: contents.files, is_page }
    }

    pub(crate) fn name(&self) -> String {
        shown(&self.name)
    }

    /// Without any `:FUNCTION`.
    pub(super) fn plain_name(&self) -> PathBuf {
        split_function(&self.name).0
    }

    /// Without the folders above it, which may bear anyone's name.
    pub(crate) fn own_name(&self) -> String {
        let name = self.plain_name();
        let whole = name.canonicalize().ok().filter(|_| name.file_name().is_none()).unwrap_or(name);
        shown(Path::new(whole.file_name().unwrap_or_default()))
    }
}

/// `bot.py:minimax` as its two parts, unless something has that very name.
pub(super) fn split_function(given: &Path) -> (PathBuf, Option<&str>) {
    let text = given.to_str().filter(|_| given.symlink_metadata().is_err()).unwrap_or_default();
    let mut splits =
        text.match_indices(':').map(|(at, _)| (PathBuf::from(&text[..at]), Some(&text[at + 1..])));
    splits.find(|(file, _)| file.is_file()).unwrap_or((given.to_owned(), None))
}
