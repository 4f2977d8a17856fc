//! The runs that no session is using. They spare the next one a start, and the replies that the bot was slow to find.

use std::sync::Mutex;
use std::time::Duration;

use super::run::{Goal, Run};
use crate::sync::lock;

/// Enough for the nine first replies and an opening, beside one run for each thread.
const KEPT_RUNS: usize = 10;

#[derive(Default)]
pub(super) struct Pool {
    runs: Mutex<Vec<Run>>,
    /// The least time that a new run has taken to answer.
    start: Mutex<Option<Duration>>,
}

impl Pool {
    pub(super) fn put(&self, run: Run) {
        let mut runs = lock(&self.runs);
        runs.push(run);
        let most = KEPT_RUNS + std::thread::available_parallelism().map_or(1, usize::from);
        let least = (0..runs.len()).min_by_key(|&index| runs[index].worth()).filter(|_| runs.len() > most);
        let surplus = least.map(|index| runs.remove(index));
        // Ending its processes takes a while.
        drop(runs);
        drop(surplus);
    }

    /// The run that is furthest on the way to `goal`, if that saves time.
    pub(super) fn take_ahead(&self, goal: &Goal) -> Option<Run> {
        let mut runs = lock(&self.runs);
        let savings = runs.iter().enumerate().filter_map(|(index, run)| Some((run.saving(goal)?, index)));
        savings.max().map(|(_, index)| runs.remove(index))
    }

    /// A run of `edition` that holds nothing dearer than a new one.
    pub(super) fn take_spare(&self, edition: u32) -> Option<Run> {
        let (start, mut runs) = (self.start(), lock(&self.runs));
        let own = runs.iter().enumerate().filter(|(_, run)| run.edition() == edition);
        let (worth, index) = own.map(|(index, run)| (run.worth(), index)).min()?;
        (worth <= start || runs.len() > KEPT_RUNS).then(|| runs.remove(index))
    }

    pub(super) fn start(&self) -> Duration {
        lock(&self.start).unwrap_or_default()
    }

    pub(super) fn note_start(&self, took: Duration) {
        let mut start = lock(&self.start);
        *start = Some(start.map_or(took, |start| start.min(took)));
    }
}
