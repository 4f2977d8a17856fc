//! A student's folder among the reports, and the grade that is kept there from run to run.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::roster::Student;
use crate::refusal::Refusal;
use crate::report::Grade;
use crate::sandbox::resolved;

const RECORD: &str = ".grade.json";

/// Beyond this, a file is known by its length and its date.
const MAX_BYTES_READ: u64 = 16 * 1024 * 1024;

pub(crate) struct Ledger {
    folder: PathBuf,
    /// Of all that the grade depends on: the files, the flags and this program.
    digest: u64,
}

impl Ledger {
    /// `flags` are all that bear on a grade.
    pub(crate) fn of(student: &Student, out: &Path, flags: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        let program = std::env::current_exe().and_then(fs::metadata).map(|about| about.len()).ok();
        (env!("CARGO_PKG_VERSION"), program).hash(&mut hasher);
        // What is unpacked lies somewhere else in each run.
        let place = resolved(&student.submission.path);
        let home = place.parent().unwrap_or(&place);
        let robot = student.submission.robot.as_ref().map_or_else(Refusal::to_string, String::clone);
        (flags, robot.replace(&*home.to_string_lossy(), "")).hash(&mut hasher);

        for file in readable_files(student) {
            (file.strip_prefix(home).unwrap_or(&file), essence(&file).ok()).hash(&mut hasher);
        }
        Self { folder: out.join(&student.folder), digest: hasher.finish() }
    }

    /// The grade of an earlier run, if it still holds.
    pub(crate) fn recall(&self) -> Option<Grade> {
        let (digest, grade): (u64, Grade) =
            serde_json::from_slice(&fs::read(self.folder.join(RECORD)).ok()?).ok()?;
        (digest == self.digest && self.folder.join("report.html").is_file()).then_some(grade)
    }

    /// Must come before a check, which replaces the page that the record speaks of.
    pub(crate) fn forget(&self) {
        let _ = fs::remove_file(self.folder.join(RECORD));
    }

    pub(crate) fn keep(&self, grade: &Grade) -> io::Result<()> {
        fs::write(self.folder.join(RECORD), serde_json::to_vec(&(self.digest, grade))?)
    }
}

/// All that it was given, and any file of the teacher's that its command names.
fn readable_files(Student { submission, fence, .. }: &Student) -> impl Iterator<Item = PathBuf> {
    let is_given = |entry: &DirEntry| entry.file_name() != ".git" && fence.admits(entry.path());
    let walk = move |own| WalkDir::new(own).sort_by_file_name().into_iter().filter_entry(is_given);
    let own = fence
        .submission
        .iter()
        .flatten()
        .flat_map(walk)
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    let words =
        submission.robot.iter().flat_map(|robot| shell_words::split(robot).unwrap_or_default()).skip(1);
    own.map(DirEntry::into_path)
        .chain(words.map(|word| submission.path.join(word)).filter(|path| path.is_file()))
}

fn essence(path: &Path) -> io::Result<impl Hash> {
    let (file, mut start) = (File::open(path)?, Vec::new());
    let about = file.metadata()?;
    file.take(MAX_BYTES_READ).read_to_end(&mut start)?;
    Ok((start, about.len(), about.modified().ok().filter(|_| about.len() > MAX_BYTES_READ)))
}
