//! A student's folder among the reports, and the grade that is kept there from run to run.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Args;
use super::roster::{Student, resolved};
use crate::cli::folder::{Folder, hold_writes};
use crate::game::Shape;
use crate::report::{Grade, data, html};

const RECORD: &str = ".grade.json";

/// Beyond this, a file is known by its length and its date.
const MAX_BYTES_READ: u64 = 16 * 1024 * 1024;

/// Signs of an error that the teacher can cure by installing something, with no change to the submission.
const SIGNS_OF_A_LACK: [&str; 5] =
    ["install", "no module named", "cannot find module", "cannot find package", "cannot start"];

pub(super) struct Ledger {
    name: String,
    folder: PathBuf,
    /// Of all that the grade depends on: the files, the flags and this program.
    digest: u64,
}

impl Ledger {
    pub(super) fn of(student: &Student, args: &Args) -> Self {
        let mut hasher = DefaultHasher::new();
        let program = std::env::current_exe().and_then(fs::metadata).map(|about| about.len()).ok();
        (env!("CARGO_PKG_VERSION"), program).hash(&mut hasher);
        (format!("{:?} {:?}", args.game, args.bots), args.memory, &student.submission.robot)
            .hash(&mut hasher);
        let ours = Vec::from_iter(args.checks.files().map(|file| resolved(file)));
        for file in student.submission.files.iter().filter(|file| !ours.contains(&resolved(file))) {
            (file, essence(file).ok()).hash(&mut hasher);
        }
        Self {
            name: student.submission.own_name(),
            folder: args.out.join(&student.folder),
            digest: hasher.finish(),
        }
    }

    /// The grade of an earlier run, if it still holds.
    pub(super) fn recall(&self) -> Option<Grade> {
        let (digest, grade): (u64, Grade) =
            serde_json::from_slice(&fs::read(self.folder.join(RECORD)).ok()?).ok()?;
        let reason = if grade.has_verdict() { String::new() } else { grade.detail.to_lowercase() };
        let may_be_cured = SIGNS_OF_A_LACK.iter().any(|sign| reason.contains(sign));
        (digest == self.digest && !may_be_cured && self.folder.join("report.html").is_file()).then_some(grade)
    }

    /// Must come before a check, which replaces the page that the record speaks of.
    pub(super) fn forget(&self) {
        let _ = fs::remove_file(self.folder.join(RECORD));
    }

    /// A grade without a verdict gets its page here. Any other has one already.
    pub(super) fn record(&self, grade: &Grade, shape: Shape) -> Result<()> {
        if !grade.has_verdict() {
            Folder::check(&self.folder, &[])?
                .save(Vec::new(), || html::no_verdict(&self.name, grade, shape))?;
            for table in data::ANALYSIS_TABLES {
                let _ = fs::remove_file(self.folder.join(format!("{table}.csv")));
            }
        }
        let (file, _no_interruption) = (self.folder.join(RECORD), hold_writes());
        fs::write(&file, serde_json::to_vec(&(self.digest, grade))?)
            .with_context(|| format!("cannot write {}", file.display()))
    }
}

fn essence(path: &Path) -> io::Result<impl Hash> {
    let (file, mut start) = (File::open(path)?, Vec::new());
    let about = file.metadata()?;
    file.take(MAX_BYTES_READ).read_to_end(&mut start)?;
    Ok((start, about.len(), about.modified().ok().filter(|_| about.len() > MAX_BYTES_READ)))
}
