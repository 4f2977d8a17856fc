//! One check of one submission, by a second copy of this program that is held to limits.

use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use super::Args;
use super::roster::Student;
use super::worker::Task;
use crate::report::{Grade, Standing};
use crate::sandbox::{Ending, Limits, Run};

const MAX_PROCESSES: usize = 1000;

/// A check ends itself at its time limit. It is ended for it once it has had that, a move and this, twice over.
const GRACE: Duration = Duration::from_secs(15);

#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub(super) threads: usize,
    /// The factor on every time limit, which makes up for a busy machine.
    pub(super) stretch: f64,
}

pub(super) struct Outcome {
    pub(super) grade: Grade,
    pub(super) shortage: Option<Shortage>,
}

/// What a submission ran short of, which may not be its own fault.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shortage {
    /// Of time, while it worked.
    Cores,
    /// Of time, while it mostly slept.
    Time,
    /// Of memory or processes, over all its copies.
    Room,
}

impl Attempt {
    pub(super) fn run(self, student: &Student, args: &Args) -> Outcome {
        let unchecked = |reason: &str| Grade::without_verdict(Standing::NotChecked, reason);
        if let Err(reason) = &student.submission.robot {
            return Outcome { grade: unchecked(reason), shortage: None };
        }
        let task =
            Task { place: student.place, folder: args.out.join(&student.folder), stretch: self.stretch };
        let settings = task.settings(args);
        let time = 2 * (settings.longest_check() + settings.timeout + GRACE);
        let limits = Limits { time, bytes: u64::from(args.memory) << 20, processes: MAX_PROCESSES };

        let started = Instant::now();
        let Run { ending, was_idle } = match self.command(&task).and_then(|command| limits.run(command)) {
            Ok(run) => run,
            Err(cause) => {
                return Outcome {
                    grade: unchecked(&format!("cannot start its check: {cause}")),
                    shortage: None,
                };
            }
        };
        let grade = match &ending {
            Ending::Answered(line) => serde_json::from_str(line)
                .unwrap_or_else(|_| unchecked("its check gave an answer that cannot be read")),
            Ending::Died(how) => unchecked(&format!("its check was ended from outside, with {how}")),
            Ending::OverMemory => {
                unchecked(&format!("it used more than the {} MB of --memory, and was stopped", args.memory))
            }
            Ending::OverProcesses => {
                unchecked(&format!("it started more than {MAX_PROCESSES} processes, and was stopped"))
            }
            Ending::OverTime => Grade::without_verdict(
                Standing::TooSlow,
                &format!("its check was stopped after {} s", time.as_secs()),
            ),
        };
        let (took, is_unchecked) = (started.elapsed(), grade.standing == Standing::NotChecked);
        // A time-out can also make a game look unreadable, and the time limit can cut a proof short.
        let may_have_lacked_time = grade.lacked_time()
            || is_unchecked && took > settings.timeout
            || grade.standing == Standing::NoLossFound && took > settings.longest_check();
        let shortage = match ending {
            Ending::OverMemory | Ending::OverProcesses | Ending::Died(_) => Some(Shortage::Room),
            _ if !may_have_lacked_time => None,
            _ if was_idle => Some(Shortage::Time),
            _ => Some(Shortage::Cores),
        };
        Outcome { grade, shortage }
    }

    /// Our own command line, so that every flag means the same there, with the task behind the word `grade`.
    fn command(self, task: &Task) -> io::Result<Command> {
        let mut command = Command::new(std::env::current_exe()?);
        let mut arguments = std::env::args_os().skip(1);
        command.args(arguments.by_ref().take_while(|argument| argument != "grade"));
        command.arg("grade").args(task.flags(self.threads)).args(arguments);
        Ok(command)
    }
}
