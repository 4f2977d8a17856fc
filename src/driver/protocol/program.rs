//! A command that the user gave, and what the drivers of the two protocols share.

use std::ffi::OsStr;
use std::fmt;
use std::io::ErrorKind;
use std::process::Command;
use std::time::Duration;

use crate::driver::reply::{failure, quoted};
use crate::driver::settings::Settings;
use crate::explore::{Capabilities, DriverError, Effort, Outcome, Randomness};
use crate::game::Shape;
use crate::robot::Cause;
use crate::sandbox::Process;

/// A program and its arguments.
#[derive(Clone)]
pub(crate) struct Program(Vec<String>);

impl Program {
    /// Splits a command as a shell would, though none is run.
    pub(crate) fn parse(command: &str) -> Result<Self, String> {
        let command = if cfg!(windows) { command.replace('\\', r"\\") } else { command.to_owned() };
        match shell_words::split(&command) {
            Ok(words) if words.is_empty() => Err("the command is empty; write it after the colon".to_owned()),
            Ok(words) => Ok(Self(words)),
            Err(_) => Err("a quote in the command is not closed".to_owned()),
        }
    }

    pub(crate) fn words(&self) -> &[String] {
        &self.0
    }

    pub(crate) fn start(&self, shape: Shape) -> Result<Process, DriverError> {
        let mut command = command(&self.0[0], shape);
        command.args(&self.0[1..]);
        Process::spawn(command).map_err(|cause| {
            let advice = match cause.kind() {
                ErrorKind::NotFound => {
                    "no shell is used: name a program on the PATH, or give a path such as ./bot"
                }
                _ => "make it executable, or name its interpreter first, as in python3 bot.py",
            };
            DriverError(format!("`{}` could not be started: {cause}; {advice}", self.0[0]))
        })
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join(" "))
    }
}

/// What every bot is started with.
pub(crate) fn command(program: impl AsRef<OsStr>, shape: Shape) -> Command {
    let mut command = Command::new(program);
    command.env("TTT_SIZE", shape.size().to_string()).env("TTT_K", shape.k().to_string());
    command.env("PYTHONUNBUFFERED", "1");
    command
}

/// The capabilities of a program that speaks a protocol.
pub(crate) fn capabilities(settings: &Settings) -> Capabilities {
    const UNSEEN: &str =
        "a program's chance cannot be seen; if each reply lists everything it may play, pass --deterministic";
    Capabilities {
        randomness: if settings.deterministic {
            Randomness::Vouched
        } else {
            Randomness::Unseen(UNSEEN.to_owned())
        },
        assumption: "the bot's possible answers depend on the request alone",
        editions: 2,
        rewinds: true,
        sees_endings: false,
        takes_any_board: true,
        instances_per_thread: 1,
        effort: Effort {
            samples: if settings.deterministic { 2 } else { 20 },
            batch: 20,
            spare_games: usize::MAX,
            spare_time: Some(if settings.samples.is_some() {
                Duration::from_secs(60)
            } else {
                Duration::from_secs(10)
            }),
            least_time: Duration::ZERO,
            patience: Duration::MAX,
        },
    }
}

/// The words of a reply, whatever separators and brackets stand between them.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",()[]".contains(c)).filter(|word| !word.is_empty())
}

pub(crate) fn unreadable(line: &str, expected: &str, process: &Process) -> Outcome {
    failure(Cause::UnreadableReply, &format!("it answered {}; expected {expected}", quoted(line)), process)
}
