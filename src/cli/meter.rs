//! Progress on standard error: a bar on a terminal, and elsewhere a line now and then.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::progress::Progress;

/// Work that is over sooner shows no bar.
const NOTICEABLE: Duration = Duration::from_millis(300);
const TICK: Duration = Duration::from_millis(100);

/// News waits this long for the work to end, which makes it needless.
const NEWS_DELAY: Duration = Duration::from_secs(3);

/// The time to the first line in a file, and between the later ones.
const FIRST_LINE: Duration = Duration::from_secs(3);
const BETWEEN_LINES: Duration = Duration::from_secs(10);

pub(super) struct Meter {
    bar: ProgressBar,
    news: Mutex<Vec<String>>,
}

impl Meter {
    pub(super) fn watch<T>(work: impl FnOnce(&dyn Progress) -> T) -> T {
        let meter = Self { bar: ProgressBar::hidden(), news: Mutex::default() };
        let (working, done) = mpsc::channel();
        let result = thread::scope(|scope| {
            scope.spawn(|| meter.show(done));
            let _working = working;
            work(&meter)
        });
        meter.bar.finish_and_clear();
        result
    }

    /// Keeps the display up until the sender of `done` is dropped.
    fn show(&self, done: Receiver<()>) {
        let goes_on = |wait| done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
        let is_watched = io::stderr().is_terminal();
        if goes_on(NOTICEABLE) && is_watched {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        let mut next_line = FIRST_LINE;
        while goes_on(TICK) {
            self.bar.tick();
            let elapsed = self.bar.elapsed();
            if elapsed > NEWS_DELAY {
                let news = std::mem::take(&mut *self.news.lock().unwrap_or_else(PoisonError::into_inner));
                news.iter().for_each(|line| self.print(line));
            }
            if !is_watched && elapsed > next_line {
                next_line += BETWEEN_LINES;
                let state = match self.bar.length() {
                    None | Some(0) => "still at it".to_owned(),
                    Some(total) => format!("about {}% done", 100 * self.bar.position() / total),
                };
                self.print(&format!("{}: {state}, after {} s", self.bar.message(), elapsed.as_secs()));
            }
        }
    }

    fn print(&self, line: &str) {
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "{line}"));
    }
}

impl Progress for Meter {
    fn begin(&self, stage: &str, total: usize) {
        let template = if total == 0 { "{msg}, {elapsed}" } else { "{msg} [{bar:30}] {percent}%, {elapsed}" };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        self.bar.set_style(style.progress_chars("=> "));
        self.bar.set_message(stage.to_owned());
        self.bar.set_position(0);
        self.bar.set_length(total as u64);
    }

    fn advance(&self, units: usize) {
        self.bar.inc(units as u64);
    }

    fn announce(&self, news: &str) {
        self.news.lock().unwrap_or_else(PoisonError::into_inner).push(news.to_owned());
    }
}
