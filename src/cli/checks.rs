//! The files that CI and Gradescope read.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::folder::hold_writes;
use crate::report::{Class, checks};

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub(super) struct CheckFlags {
    /// Also write the result as named checks in JUnit XML, for CI
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Also write the same checks as a results.json for Gradescope's autograder
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
}

impl CheckFlags {
    pub(super) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.junit.iter().chain(&self.gradescope)
    }

    pub(super) fn write(&self, class: &Class) -> Result<()> {
        let _no_interruption = hold_writes();
        self.junit.iter().try_for_each(|file| write(file, "--junit", &checks::junit(class)))?;
        self.gradescope.iter().try_for_each(|file| write(file, "--gradescope", &checks::gradescope(class)))
    }
}

fn write(file: &Path, flag: &str, text: &str) -> Result<()> {
    let written = file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(file, text));
    written.with_context(|| format!("cannot write {}; give {flag} another file", file.display()))
}
