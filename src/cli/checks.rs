//! The files that CI and Gradescope read.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::console;
use super::folder::hold_writes;
use crate::report::{Class, checks};

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub(super) struct CheckFlags {
    /// Also write the result as named checks in JUnit XML, for CI
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Also write the same checks as a results.json for Gradescope's autograder; `-` prints it instead
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
}

impl CheckFlags {
    pub(super) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.junit.iter().chain(self.gradescope_file())
    }

    pub(super) fn are_wanted(&self) -> bool {
        self.junit.is_some() || self.is_for_gradescope()
    }

    /// Whether they take the place of the summary.
    pub(super) fn are_printed(&self) -> bool {
        self.is_for_gradescope() && self.gradescope_file().is_none()
    }

    pub(super) fn is_for_gradescope(&self) -> bool {
        self.gradescope.is_some()
    }

    pub(super) fn write(&self, class: &Class) -> Result<()> {
        let _no_interruption = hold_writes();
        self.junit.iter().try_for_each(|file| write(file, "--junit", &checks::junit(class)))?;
        self.gradescope_file().map_or(Ok(()), |file| write(file, "--gradescope", &checks::gradescope(class)))
    }

    /// Once the grades are final.
    pub(super) fn print(&self, class: &Class) -> Result<()> {
        if self.are_printed() { console::print(&checks::gradescope(class)) } else { Ok(()) }
    }

    fn gradescope_file(&self) -> Option<&PathBuf> {
        self.gradescope.as_ref().filter(|file| *file != Path::new("-"))
    }
}

fn write(file: &Path, flag: &str, text: &str) -> Result<()> {
    let written = file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(file, text));
    written.with_context(|| format!("cannot write {}; give {flag} another file", file.display()))
}
