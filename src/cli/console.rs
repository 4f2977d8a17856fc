//! Standard output for results, and standard error for progress and trouble.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::thread;
use std::time::Duration;

use anstyle::AnsiColor;
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::progress::{Progress, Unwatched};
use crate::text::printable_lines;

/// Work that is over sooner shows no bar.
const NOTICEABLE: Duration = Duration::from_millis(300);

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

    /// Does `work`, with a progress bar if someone is watching.
    pub(super) fn watching<T>(self, work: impl FnOnce(&dyn Progress) -> T) -> T {
        if self.quiet || !io::stderr().is_terminal() {
            return work(&Unwatched);
        }
        let style = ProgressStyle::with_template("{msg} [{bar:30}] {percent}%, {elapsed}")
            .expect("the template is valid");
        let bar = ProgressBar::hidden().with_style(style.progress_chars("=> "));
        let waiting = bar.downgrade();
        thread::spawn(move || {
            thread::sleep(NOTICEABLE);
            if let Some(bar) = waiting.upgrade() {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(100));
            }
        });
        let result = work(&bar);
        bar.finish_and_clear();
        result
    }
}

impl Progress for ProgressBar {
    fn begin(&self, stage: &str, total: usize) {
        self.set_message(stage.to_owned());
        self.set_position(0);
        self.set_length(total as u64);
    }

    fn advance(&self, units: usize) {
        self.inc(units as u64);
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
