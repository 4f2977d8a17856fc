//! Standard output for results, and standard error for progress and trouble.

use std::io::{self, ErrorKind, Write};

use anstyle::AnsiColor;
use anyhow::{Context, Result};

use super::meter::Meter;
use crate::progress::{Progress, Unwatched};
use crate::text::printable_lines;

#[derive(Clone, Copy)]
pub(super) struct Console {
    pub(super) quiet: bool,
}

impl Console {
    /// Prints a summary, unless told to be quiet.
    pub(super) fn summarize(self, text: &str) -> Result<()> {
        if self.quiet { Ok(()) } else { print(text) }
    }

    /// For a command whose standard output is a file to keep.
    pub(super) fn remark(self, text: &str) {
        if !self.quiet {
            let _ = writeln!(anstream::stderr(), "{}", text.trim_end());
        }
    }

    pub(super) fn warn(text: &str) {
        let style = AnsiColor::Yellow.on_default().bold();
        let _ = writeln!(anstream::stderr(), "{style}warning:{style:#} {text}");
    }

    /// Does `work`, and shows its progress unless told to be quiet.
    pub(super) fn watching<T>(self, work: impl FnOnce(&dyn Progress) -> T) -> T {
        if self.quiet { work(&Unwatched) } else { Meter::watch(work) }
    }
}

/// A reader that has seen enough, and closed the pipe, is no error.
pub(super) fn print(text: &str) -> Result<()> {
    match try_print(text) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

pub(super) fn try_print(text: &str) -> io::Result<()> {
    let mut output = anstream::stdout().lock();
    output.write_all(text.as_bytes())?;
    output.flush()
}

pub(super) fn complain(error: &anyhow::Error) {
    let style = AnsiColor::Red.on_default().bold();
    let _ = writeln!(
        anstream::stderr(),
        "{style}error:{style:#} {}",
        printable_lines(format!("{error:#}").trim_end())
    );
}
