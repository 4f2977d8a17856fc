//! The names that Canvas and Moodle give to the files of a download.
//!
//! | Site | Name |
//! |---|---|
//! | Canvas | `STUDENT_[LATE_]USER_UPLOAD_FILE`, or `[LATE_]anon_CODE_UPLOAD_FILE` |
//! | Moodle | `STUDENT_USER_assignsubmission_file_FILE`, or a folder without the `FILE` |

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::lang::{Contents, pattern, read_source};

/// The entries of a download, by student.
#[derive(Default)]
pub(super) struct Download {
    /// Under the part of the names that a student's entries share.
    pub(super) students: BTreeMap<String, Uploads>,
    /// What the site did not name.
    pub(super) others: Vec<PathBuf>,
}

#[derive(Default)]
pub(super) struct Uploads {
    /// A folder that has them all, under their own names.
    pub(super) folder: Option<PathBuf>,
    /// Each with the name that its author gave it.
    pub(super) files: Vec<(PathBuf, String)>,
}

struct Name<'a> {
    student: &'a str,
    /// Canvas's number for the file.
    upload: Option<&'a str>,
    /// Empty for a folder, and `None` for a link or a text that was typed on the site.
    file: Option<&'a str>,
}

impl Download {
    /// `None` unless a site named most of the `entries`.
    pub(super) fn of(entries: &[PathBuf]) -> Option<Self> {
        let (mut download, mut numbers) = (Self::default(), BTreeSet::new());
        for entry in entries {
            let Some(Name { student, upload, file }) = Name::of(entry) else {
                download.others.push(entry.clone());
                continue;
            };
            // In `hw_1_2_ann.py` and `hw_1_2_bo.py` the numbers are not Canvas's.
            if upload.is_some() && !numbers.insert((student, upload)) {
                return None;
            }
            let uploads = download.students.entry(student.to_owned()).or_default();
            match file {
                Some("") => uploads.folder = Some(entry.clone()),
                Some(file) => uploads.files.push((entry.clone(), file.to_owned())),
                None => {}
            }
        }
        let from_canvas = BTreeSet::from_iter(numbers.iter().map(|(student, _)| *student));
        let renamed = download.students.iter_mut().filter(|(student, _)| from_canvas.contains(&student[..]));
        renamed.for_each(|(_, uploads)| drop_counters(&mut uploads.files));
        (2 * download.others.len() < entries.len()).then_some(download)
    }
}

impl<'a> Name<'a> {
    fn of(entry: &'a Path) -> Option<Self> {
        static MOODLE: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"^(.+?)_assignsubmission_([a-z]+)_?(.*)$"));
        // A group may be called `Team_2`.
        static CANVAS: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"^((?:LATE_)?anon_[[:alnum:]]+|.+?(?:_\d\d?)?_[1-9]\d*)_(?:([1-9]\d*)_(.+)|(?:text|link)\.html)$",
            )
        });
        let name = entry.file_name()?.to_str().filter(|_| entry.exists() && !entry.is_symlink())?;
        let text = |part: Option<regex_lite::Match<'a>>| part.map(|part| part.as_str());
        if let Some(parts) = MOODLE.captures(name) {
            let file = text(parts.get(3)).filter(|_| &parts[2] == "file");
            return Some(Self { student: text(parts.get(1))?, upload: None, file });
        }
        let parts = CANVAS.captures(name).filter(|_| entry.is_file())?;
        Some(Self { student: text(parts.get(1))?, upload: text(parts.get(2)), file: text(parts.get(3)) })
    }
}

/// Canvas calls a second upload of `game.py` `game-1.py`, and from the ninth on puts a UUID there. The number stays
/// where it is the student's own: where it tells two files apart, or the code names the file by it.
fn drop_counters(files: &mut [(PathBuf, String)]) {
    let counter =
        pattern(r"^(.+?)-(?:\d+|[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})((?:\.tar)?\.\w+)$");
    let plain = Vec::from_iter(files.iter().map(|(_, name)| counter.replace(name, "$1$2").into_owned()));
    let code = files.iter().map(|(file, _)| file).filter(|file| Contents::is_code(file));
    let code = Vec::from_iter(code.map(|file| read_source(file)));
    for ((_, name), wanted) in files.iter_mut().zip(&plain) {
        let is_free = plain.iter().filter(|other| *other == wanted).count() == 1;
        if is_free && !code.iter().any(|text| text.contains(&**name)) {
            name.clone_from(wanted);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each student, with the names of their files. Every file holds `text`.
    fn read(names: &[&str], text: &str) -> Option<Vec<String>> {
        let folder = tempfile::tempdir().unwrap();
        let entries = Vec::from_iter(names.iter().map(|name| folder.path().join(name)));
        entries.iter().for_each(|entry| std::fs::write(entry, text).unwrap());
        let line = |(student, uploads): (String, Uploads)| {
            uploads.files.iter().fold(student + ":", |line, (_, name)| line + " " + name)
        };
        Some(Download::of(&entries)?.students.into_iter().map(line).collect())
    }

    #[test]
    fn every_form_of_name_is_read() {
        let names = [
            "LATE_anon_Ab3xZ_9000_a.tar-1.gz",
            "Lee Ann_7_assignsubmission_file_my_game-1.py",
            "Lee Ann_7_assignsubmission_onlinetext_onlinetext.html",
            "leeann_101_9001_Game-2.java",
            "leeann_101_9002_v_1_2_notes.txt",
            "leeann_LATE_102_link.html",
            "team_2_108_9003_ai-3a1f6c52-9d0e-4b8a-8c55-012345678901.py",
            "team_2_108_9004_game.py",
        ];
        let expected = [
            "LATE_anon_Ab3xZ: a.tar.gz",
            "Lee Ann_7: my_game-1.py",
            "leeann_101: Game.java v_1_2_notes.txt",
            "leeann_LATE_102:",
            "team_2_108: ai.py game.py",
        ];
        assert_eq!(read(&names, "").unwrap(), expected);
    }

    #[test]
    fn a_students_own_numbers_stay() {
        let names = ["bo_1_1_x-1.png", "bo_1_2_x-2.png", "bo_1_3_ai-3.js", "bo_1_4_index-1.html"];
        assert_eq!(
            read(&names, "<script src=ai-3.js>").unwrap(),
            ["bo_1: x-1.png x-2.png ai-3.js index.html"]
        );
    }

    #[test]
    fn other_names_with_numbers_are_no_download() {
        assert_eq!(read(&["hw_1_2_ann.py", "hw_1_2_bo.py"], ""), None);
        assert_eq!(read(&["game.py", "table_100_200_final.pkl"], ""), None);
        assert_eq!(read(&["ann_2024_01_game.py"], ""), None);
    }
}
