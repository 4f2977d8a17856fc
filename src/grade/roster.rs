//! Who is in the class, and where the page of each one goes.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::entry::Entry;
use super::intake::{self, Work};
use super::privacy::Censor;
use super::submission::{Submission, split_function};
use crate::lang::Contents;
use crate::sandbox::{Fence, resolved};

/// With up to four bytes each, and a number behind, these fit in a file name.
const MAX_NAME_CHARS: usize = 60;

/// What the teacher named.
#[derive(Clone, Copy)]
pub(crate) struct Intake<'a> {
    pub(crate) given: &'a [PathBuf],
    pub(crate) entry: Option<&'a str>,
    /// Whether each path is one student's, whatever it holds.
    pub(crate) is_single: bool,
}

pub(crate) struct Student {
    pub(crate) submission: Submission,
    /// The name of its folder among the reports.
    pub(crate) folder: String,
    /// What its bot may see.
    pub(crate) fence: Fence,
    /// The path of every submission.
    class: Arc<[PathBuf]>,
}

impl Student {
    pub(crate) fn censor(&self) -> Censor {
        Censor::new(&self.submission, &self.class)
    }
}

pub(crate) struct Roster {
    pub(crate) students: Vec<Student>,
    /// The names of those that were given, and hold nothing but our own reports.
    pub(crate) left_out: Vec<String>,
    /// Whether it was we who told the students apart.
    pub(crate) is_split: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("the reports would be written over {}; choose another folder with --out", .0.display())]
pub(crate) struct InTheWay(PathBuf);

impl Roster {
    /// `reports` are the folder for them, and then any other files that will be written.
    pub(crate) fn of(intake: Intake, reports: &[PathBuf]) -> Result<Self, InTheWay> {
        let reports = Vec::from_iter(reports.iter().map(|path| resolved(path)));
        let (out, entry) = (&reports[0], Entry::parse(intake.entry));
        let is_single = intake.is_single || matches!(intake.given, [only] if resolved(only) == *out);
        let works = match intake.given {
            given if is_single => given.iter().map(|path| Work::at(path)).collect(),
            given => intake::split(given, entry),
        };
        let is_split = works.iter().all(|work| !intake.given.contains(&work.name));
        let submissions = works.into_iter().map(|work| Submission::read(work, entry));
        let (left_out, submissions): (Vec<_>, Vec<_>) =
            submissions.partition(|it| is_our_reports(it, &reports));

        let folders = folder_names(&Vec::from_iter(submissions.iter().map(Submission::plain_name)));
        let sources = Vec::from_iter(submissions.iter().filter_map(|it| it.source.clone()));
        let is_in_the_way = |source: &&PathBuf| {
            let place = resolved(source);
            place == *out || folders.iter().any(|folder| place.starts_with(out.join(folder)))
        };
        if let Some(source) = sources.iter().find(is_in_the_way) {
            return Err(InTheWay(source.clone()));
        }

        let given = intake.given.iter().map(|given| split_function(given).0);
        let class = Arc::<[_]>::from_iter(BTreeSet::from_iter(given.chain(sources)));
        let places = Vec::from_iter(class.iter().map(|path| resolved(path)).chain(reports));
        let student = |(submission, folder): (Submission, String)| {
            let place = resolved(&submission.path);
            let barred = places.iter().filter(|other| !place.starts_with(other)).cloned().collect();
            Student { fence: fence(&submission, &place, barred), submission, folder, class: class.clone() }
        };
        let students = submissions.into_iter().zip(folders.clone()).map(student).collect();
        Ok(Self { students, left_out: left_out.iter().map(Submission::name).collect(), is_split })
    }
}

/// A folder has all that is in it. A file has the neighbours that it names, and of those in a folder that it
/// shares with other submissions only code, such as the teacher's starter file.
fn fence(submission: &Submission, place: &Path, barred: Vec<PathBuf>) -> Fence {
    let home = place.parent().unwrap_or(place);
    let is_shared = barred.iter().any(|other| other.parent() == Some(home));
    let named =
        submission.files.iter().filter(|file| place.is_file() && (!is_shared || Contents::is_code(file)));
    let named =
        named.map(|file| resolved(file)).filter(|file| !barred.iter().any(|other| file.starts_with(other)));
    Fence { submission: Some([place.to_owned()].into_iter().chain(named).collect()), barred }
}

/// A pattern such as `*` also matches the reports of the run before.
fn is_our_reports(submission: &Submission, reports: &[PathBuf]) -> bool {
    let Some(place) = submission.source.as_deref().map(resolved) else { return false };
    let (out, is_empty) = (&reports[0], submission.files.is_empty());
    let has_sheet = out.join("grades.csv").is_file();
    reports[1..].contains(&place) || out.starts_with(&place) && (is_empty || place == *out && has_sheet)
}

/// For each path a name that is safe on any file system and in a link, from the part in which they differ.
fn folder_names(paths: &[PathBuf]) -> Vec<String> {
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
        folder_names(&paths.map(PathBuf::from))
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
