//! The one place that decides on a time-out.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::deadline::{ThreadTimes, Wait};
use super::system::Family;
use crate::refusal::Refusal;

/// A bot that answers sooner is never looked at.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Counts the time for which a bot runs or is blocked, and not the time for which it stands in line for a core.
pub(crate) struct Stopwatch {
    wait: Wait,
    started: Instant,
    looked: Instant,
    /// For each thread, as it was first seen and as it was last seen.
    threads: HashMap<i32, [ThreadTimes; 2]>,
}

impl Stopwatch {
    pub(crate) fn start(wait: Wait) -> Self {
        let now = Instant::now();
        Self { wait, started: now, looked: now, threads: HashMap::new() }
    }

    /// Whether the process `head` has had its time. An error if the whole check has.
    pub(super) fn has_run_out(&mut self, head: u32) -> Result<bool, Refusal> {
        self.wait.deadline.check()?;
        if self.looked.elapsed() >= BETWEEN_LOOKS.min(self.wait.timeout) {
            self.look(Family::of(head).threads());
            return Ok(self.charge(self.started.elapsed()) >= self.wait.timeout);
        }
        Ok(false)
    }

    fn look(&mut self, threads: Vec<(i32, ThreadTimes)>) {
        let is_first = self.looked == self.started;
        for (id, times) in threads {
            let first = if is_first { times } else { ThreadTimes::default() };
            self.threads.entry(id).or_insert([first; 2])[1] = times;
        }
        self.looked = Instant::now();
    }

    /// A bot that crowds the cores with threads of its own is not excused for that.
    fn charge(&self, elapsed: Duration) -> Duration {
        let since = |of: fn(&ThreadTimes) -> Duration| {
            self.threads.values().map(move |[first, last]| of(last).saturating_sub(of(first)))
        };
        let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32);
        let queued = since(|times| times.queued).max().unwrap_or_default();
        elapsed.saturating_sub(queued).max(since(|times| times.run).sum::<Duration>() / cores)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sandbox::Deadline;

    /// For ten seconds, in which each thread has run and queued for so many.
    fn charge(threads: &[(u64, u64)]) -> u64 {
        let mut stopwatch = Stopwatch::start(Deadline::after(None).wait(Duration::MAX));
        let times = |&(run, queued)| ThreadTimes {
            run: Duration::from_secs(run),
            queued: Duration::from_secs(queued),
        };
        stopwatch.look((0..).zip(threads.iter().map(|_| ThreadTimes::default())).collect());
        stopwatch.look((0..).zip(threads.iter().map(times)).collect());
        stopwatch.charge(Duration::from_secs(10)).as_secs()
    }

    #[test]
    fn a_busy_machine_costs_the_bot_nothing_and_its_own_sleep_does() {
        assert_eq!(charge(&[(2, 8), (0, 0)]), 2);
        assert_eq!(charge(&[(0, 0)]), 10);
        assert_eq!(charge(&[(1, 3)]), 7);
    }

    #[test]
    fn a_bot_that_crowds_itself_is_charged_in_full() {
        let cores = std::thread::available_parallelism().unwrap().get();
        assert_eq!(charge(&vec![(1, 9); 10 * cores]), 10);
    }
}
