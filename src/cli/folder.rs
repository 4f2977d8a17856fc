//! Writing reports, so that a reader finds the old file or the new one, and never a part.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, anyhow};
use rayon::prelude::*;
use tempfile::NamedTempFile;

use super::console::Console;
use crate::report::data::{ANALYSIS_TABLES, COMPARISON_TABLES, Table};
use crate::text::{listed, printable};

const PAGE: &str = "report.html";

static WRITING: Mutex<()> = Mutex::new(());

/// Waits for any reports that are being written, and keeps others from starting.
pub(super) fn hold_writes() -> MutexGuard<'static, ()> {
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A folder that could be written when the work began.
pub(super) struct Folder(PathBuf);

impl Folder {
    /// Leaves no trace, so that a run that fails has written nothing.
    pub(super) fn check(path: &Path, tables: &[&str]) -> Result<Self> {
        let folder = Self(path.to_owned());
        let probe = || {
            let absolute = std::path::absolute(path)?;
            let existing =
                absolute.ancestors().find(|place| place.symlink_metadata().is_ok()).unwrap_or(path);
            if !existing.is_dir() {
                return Err(io::Error::other(format!("{} is not a folder", existing.display())));
            }
            let mut files = tables.iter().map(|name| format!("{name}.csv")).chain([PAGE.to_owned()]);
            match files.find(|file| path.join(file).is_dir()) {
                Some(file) => Err(io::Error::other(format!("{file} is a folder"))),
                None => temporary(existing).map(drop),
            }
        };
        probe().map_err(|cause| folder.trouble(&cause))?;
        Ok(folder)
    }

    /// Renders the reports, calls `announce` with the last lines for a screen, and then writes them.
    /// So a screen that cannot be printed leaves the folder as it was, as exit status 2 promises.
    pub(super) fn publish(
        &self,
        tables: Vec<Table>,
        page: impl FnOnce() -> String + Send,
        announce: impl FnOnce(String) -> Result<()>,
    ) -> Result<()> {
        let files = render(tables, page);
        if let Some(warning) = self.leftovers(&files) {
            Console::warn(&warning);
        }
        announce(self.signpost())?;
        self.write(&files)
    }

    /// Writes the reports without a word.
    pub(super) fn save(&self, tables: Vec<Table>, page: impl FnOnce() -> String + Send) -> Result<()> {
        self.write(&render(tables, page))
    }

    /// The last lines of a screen.
    pub(super) fn signpost(&self) -> String {
        format!("\nReports are in {}: open {PAGE}.\n", printable(&self.0.to_string_lossy()))
    }

    /// Reports of another command, or of other flags, that would pass for those of this run.
    fn leftovers(&self, files: &[(String, String)]) -> Option<String> {
        let known: BTreeSet<String> =
            ANALYSIS_TABLES.iter().chain(&COMPARISON_TABLES).map(|name| format!("{name}.csv")).collect();
        let is_left_over =
            |name: &String| files.iter().all(|(written, _)| written != name) && self.0.join(name).is_file();
        let names = Vec::from_iter(known.into_iter().filter(is_left_over));
        let folder = printable(&self.0.to_string_lossy());
        (!names.is_empty()).then(|| {
            format!(
                "{folder} also holds {} from an earlier run, which this run leaves alone",
                listed(names, "and")
            )
        })
    }

    /// Nothing is replaced until everything is written.
    fn write(&self, files: &[(String, String)]) -> Result<()> {
        let _no_interruption = hold_writes();
        let stage = |(name, text): &(String, String)| {
            let mut file = temporary(&self.0)?;
            file.write_all(text.as_bytes())?;
            Ok((file, self.0.join(name)))
        };
        let replace = || {
            fs::create_dir_all(&self.0)?;
            let staged: Vec<_> = files.iter().map(stage).collect::<io::Result<_>>()?;
            staged
                .into_iter()
                .try_for_each(|(file, path)| file.persist(path).map(drop).map_err(|failed| failed.error))
        };
        replace().map_err(|cause| self.trouble(&cause))
    }

    fn trouble(&self, cause: &io::Error) -> anyhow::Error {
        anyhow!("cannot write reports to {}: {cause}; choose another folder with --out", self.0.display())
    }
}

/// The name and the text of each file.
fn render(tables: Vec<Table>, page: impl FnOnce() -> String + Send) -> Vec<(String, String)> {
    let csv = |table: Table| (format!("{}.csv", table.name), table.into_csv());
    let (mut files, page): (Vec<_>, _) = rayon::join(|| tables.into_par_iter().map(csv).collect(), page);
    files.push((PAGE.to_owned(), page));
    files
}

/// A file with the usual permissions, which removes itself unless it is given a name.
fn temporary(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".ttt-analyze-").make_in(folder, |path| fs::File::create_new(path))
}
