//! Who is in the class, and where the page of each one goes.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::Args;
use super::submission::Submission;
use crate::cli::console::Console;

/// With up to four bytes each, and a number behind, these fit in a file name.
const MAX_NAME_CHARS: usize = 60;

pub(super) struct Student {
    /// Its place on the command line.
    pub(super) place: usize,
    pub(super) submission: Submission,
    /// The name of its folder among the reports.
    pub(super) folder: String,
}

pub(super) fn enrol(args: &Args) -> Result<Vec<Student>> {
    let out = resolved(&args.out);
    let mut submissions = Vec::new();
    for (place, given) in args.submissions.iter().enumerate() {
        let submission = Submission::read(given, args.entry.as_deref());
        if is_our_reports(&submission, &out) {
            Console::warn(&format!("{} holds the reports, and is left out", submission.name()));
        } else {
            submissions.push((place, submission));
        }
    }
    let paths = Vec::from_iter(submissions.iter().map(|(_, submission)| submission.path.as_path()));
    let folders = folder_names(&paths);
    for path in paths {
        let place = resolved(path);
        let is_in_the_way = place == out || folders.iter().any(|folder| place.starts_with(out.join(folder)));
        ensure!(
            !is_in_the_way,
            "the reports would be written over {}; choose another folder with --out",
            path.display()
        );
    }
    let enrolled = submissions.into_iter().zip(folders);
    Ok(enrolled.map(|((place, submission), folder)| Student { place, submission, folder }).collect())
}

/// A pattern such as `*` also matches the reports of the run before.
fn is_our_reports(submission: &Submission, out: &Path) -> bool {
    let place = resolved(&submission.path);
    let has_sheet = out.join("grades.csv").is_file();
    out.starts_with(&place)
        && if place == out { has_sheet || submission.files.is_empty() } else { submission.files.is_empty() }
}

/// Absolute, and without links as far as it exists.
pub(super) fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or(path.to_owned());
    let from = |above: &Path| Some(above.canonicalize().ok()?.join(path.strip_prefix(above).ok()?));
    path.ancestors().find_map(from).unwrap_or(path.clone()).components().collect()
}

/// For each path a name that is safe on any file system and in a link, from the part in which they differ.
fn folder_names(paths: &[&Path]) -> Vec<String> {
    let paths = Vec::from_iter(paths.iter().map(|path| std::path::absolute(path).unwrap_or_default()));
    let above_first = paths.iter().take(1).flat_map(|first| first.ancestors().skip(1));
    let mut shared =
        above_first.filter(|above| paths.iter().all(|path| path.starts_with(above) && path != above));
    let shared = shared.next().unwrap_or(Path::new(""));

    let mut taken = HashSet::from(["report.html", "grades.csv"].map(str::to_owned));
    let name = |path: &PathBuf| {
        let plain = plain(&path.strip_prefix(shared).unwrap_or(path).to_string_lossy());
        let mut candidates =
            [plain.clone()].into_iter().chain((2..).map(|number| format!("{plain}-{number}")));
        candidates.find(|candidate| taken.insert(candidate.to_lowercase())).unwrap_or_default()
    };
    paths.iter().map(name).collect()
}

fn plain(text: &str) -> String {
    let safe = |letter: char| if letter.is_alphanumeric() || "._".contains(letter) { letter } else { '-' };
    let name = String::from_iter(text.chars().map(safe).take(MAX_NAME_CHARS));
    Some(name.trim_matches(['.', '-'])).filter(|name| !name.is_empty()).unwrap_or("submission").to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names<const COUNT: usize>(paths: [&str; COUNT]) -> Vec<String> {
        folder_names(&paths.map(Path::new))
    }

    #[test]
    fn a_name_is_the_part_that_differs() {
        assert_eq!(
            names(["class/ann/bot.py", "class/bo/bot.py", "class/cy/"]),
            ["ann-bot.py", "bo-bot.py", "cy"]
        );
        assert_eq!(names(["class/ann"]), ["ann"]);
    }

    #[test]
    fn no_name_is_unsafe_or_taken() {
        let odd = ["report.html", "Ann", "ann", "<b>#?", "...", "José"];
        assert_eq!(names(odd), ["report.html-2", "Ann", "ann-2", "b", "submission", "José"]);
    }
}
