//! Running a command to its end, within limits that cover all the processes that it starts.

use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use super::family::Family;
use super::piped::{Process, Silence};

const POLL: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) time: Duration,
    /// Memory in use, and not merely reserved. Linux only.
    pub(crate) bytes: u64,
    /// Linux only.
    pub(crate) processes: usize,
}

pub(crate) enum Ending {
    /// With the last line of its output.
    Answered(String),
    /// It ended without output: how, and the last of its error output.
    Died(String),
    OverTime,
    OverMemory,
    OverProcesses,
}

pub(crate) struct Run {
    pub(crate) ending: Ending,
    /// Whether what it started slept for most of the time, and so was not held up by a busy machine.
    pub(crate) was_idle: bool,
}

impl Limits {
    pub(crate) fn run(self, command: Command) -> io::Result<Run> {
        let started = Instant::now();
        let mut process = Process::spawn(command)?;
        let mut family = Family::of(process.id());
        let mut answer = None;
        let ending = loop {
            match process.next_line(Instant::now() + POLL) {
                Ok(line) => answer = Some(line),
                Err(Silence::Exited(status)) => {
                    let died = || Ending::Died(format!("{status}\n{}", process.errors()));
                    break answer.map_or_else(died, Ending::Answered);
                }
                Err(Silence::TimedOut) => {}
            }
            family.observe();
            if family.uses_more_than(self.bytes) {
                break Ending::OverMemory;
            } else if family.len() > self.processes {
                break Ending::OverProcesses;
            } else if started.elapsed() > self.time {
                break Ending::OverTime;
            }
        };
        Ok(Run { ending, was_idle: family.was_idle() })
    }
}

/// How many times as long as on an idle machine `threads` busy threads take now. 1 where that cannot be told.
pub(crate) fn slowdown(threads: usize) -> f64 {
    const SPELL: Duration = Duration::from_millis(400);
    let nanoseconds_run = || -> Option<f64> {
        std::fs::read_to_string("/proc/thread-self/schedstat").ok()?.split(' ').next()?.parse().ok()
    };
    let spin = || {
        let (started, before) = (Instant::now(), nanoseconds_run()?);
        while started.elapsed() < SPELL {
            std::hint::spin_loop();
        }
        let run = nanoseconds_run()? - before;
        (run > 0.0).then(|| started.elapsed().as_nanos() as f64 / run)
    };
    std::thread::scope(|scope| {
        let spinners = Vec::from_iter((0..threads).map(|_| scope.spawn(spin)));
        spinners.into_iter().filter_map(|spinner| spinner.join().ok()?).fold(1.0, f64::max)
    })
}
