//! A loader that shows what a file holds, and evaluates trial expressions, each in the freshly loaded file.

use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use super::shown::{Fields, Shown};
use crate::driver::function::Call;
use crate::driver::settings::{Settings, Wait};
use crate::explore::DriverError;
use crate::game::{Mark, Shape};
use crate::lang::agent::{Interpreter, next_message};
use crate::sandbox::{Process, Silence};
use crate::text::printable_lines;

/// A loader that has not broken off a trial this long after its time is replaced.
const GRACE: Duration = Duration::from_secs(3);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Message {
    Inventory(Inventory),
    Tried(Evaluation),
    Fatal(String),
    Busy(()),
}

#[derive(Deserialize)]
pub(super) struct Inventory {
    /// The file's top-level names and exports.
    pub(super) names: Fields,
    /// The text of the file, and of the user's files that it loads.
    pub(super) sources: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Evaluation {
    Value(Shown),
    Crash(String),
    Slow(()),
}

pub(super) struct Evaluator {
    interpreter: Interpreter,
    config: Value,
    process: Option<Process>,
    timeout: Duration,
    deadline: Instant,
}

impl Evaluator {
    pub(super) fn open(
        file: &Call,
        settings: &Settings,
        deadline: Instant,
    ) -> Result<(Self, Inventory), DriverError> {
        let mut config = file.config(Shape::classic(), settings, 0);
        config["trials"] = true.into();
        let interpreter = Interpreter::new(file.language, Shape::classic(), settings);
        let mut evaluator = Self { interpreter, config, process: None, timeout: settings.timeout, deadline };
        let inventory = evaluator.start()?;
        Ok((evaluator, inventory))
    }

    fn start(&mut self) -> Result<Inventory, DriverError> {
        let process = self.process.insert(self.interpreter.spawn(&self.config, 1)?);
        let wait = Wait::new(self.timeout + GRACE, Some(self.deadline));
        let trouble = match next_message(process, wait.until)? {
            Ok(Message::Inventory(inventory)) => return Ok(inventory),
            Ok(Message::Fatal(cause)) => return Err(DriverError(printable_lines(&cause))),
            Ok(_) => "the loader answered out of turn".to_owned(),
            Err(Silence::TimedOut) if wait.is_cut_short => return Err(out_of_time()),
            Err(Silence::TimedOut) => {
                "it never finished loading; raise --timeout if it is only slow".to_owned()
            }
            Err(Silence::Exited(status)) => format!("the interpreter ended ({status}) while loading it"),
        };
        Err(DriverError(format!("{trouble}\n{}", process.errors())))
    }

    /// The value of `expression`, where the bot is `mark` on `board`. `seed` decides its dice.
    pub(super) fn attempt(
        &mut self,
        expression: &str,
        (board, mark): (&str, Mark),
        seed: usize,
        patience: Duration,
    ) -> Result<Evaluation, DriverError> {
        if self.process.is_none() {
            self.start()?;
        }
        let mut process = self.process.take().ok_or_else(out_of_time)?;
        let (mark, seconds) = (mark.to_string(), patience.as_secs_f64());
        let request =
            json!({"expression": expression, "board": board, "mark": mark, "seed": seed, "seconds": seconds});
        process.send(&format!("{request}\n"));
        let wait = Wait::new(patience + GRACE, Some(self.deadline));
        loop {
            return Ok(match next_message(&mut process, wait.until)? {
                Ok(Message::Tried(trial)) => {
                    self.process = Some(process);
                    trial
                }
                Ok(Message::Fatal(cause)) => Evaluation::Crash(cause),
                Ok(Message::Busy(()) | Message::Inventory(_)) => continue,
                Err(Silence::TimedOut) if wait.is_cut_short => return Err(out_of_time()),
                Err(Silence::TimedOut) => Evaluation::Slow(()),
                Err(Silence::Exited(status)) => {
                    Evaluation::Crash(format!("the interpreter ended ({status})"))
                }
            });
        }
    }

    /// The value of an expression that should take no time, if it has one.
    pub(super) fn look_at(&mut self, expression: &str) -> Result<Option<Shown>, DriverError> {
        let trial = self.attempt(expression, (".........", Mark::X), 0, Duration::from_secs(1))?;
        Ok(if let Evaluation::Value(value) = trial { Some(value) } else { None })
    }
}

fn out_of_time() -> DriverError {
    DriverError("the time ran out before its move function was found; raise --time-limit, or name the function after a colon".to_owned())
}
