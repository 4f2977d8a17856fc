//! `once:` programs, which are started for each move.

use std::sync::Arc;
use std::time::Instant;

use super::shared::{self, Launcher, unreadable};
use crate::driver::adapter::Adapter;
use crate::driver::check::Check;
use crate::driver::hint::Hint;
use crate::driver::reply::{Pick, missing, quoted};
use crate::driver::settings::Settings;
use crate::driver::symptoms::Base;
use crate::explore::{Ask, Capabilities, Driver, Instance, Outcome, StateId, Turn};
use crate::game::{Position, Shape};
use crate::lang::Runnable;
use crate::refusal::Refusal;
use crate::robot::Cause;
use crate::sandbox::{Silence, Stopwatch, Workspace};
use crate::text::listed;

pub(crate) struct OnceDriver {
    launcher: Launcher,
    shape: Shape,
    settings: Settings,
    base: Base,
}

impl OnceDriver {
    pub(crate) fn new(runnable: Runnable, check: Check) -> Self {
        Self {
            launcher: Launcher::new(runnable, check),
            shape: check.shape,
            settings: check.settings.clone(),
            base: Base::new("rows and columns count from 0"),
        }
    }

    /// Its mark, and then the rows.
    fn lines(&self, position: Position) -> Vec<String> {
        let (board, mark) = self.settings.view(position);
        let (board, width) = (board.replace('.', "_"), self.shape.width());
        let rows = (0..board.len()).step_by(width).map(|start| board[start..start + width].to_owned());
        [mark.to_string()].into_iter().chain(rows).collect()
    }

    fn run(&self, ask: &Ask, workspace: &mut Option<Arc<Workspace>>) -> Result<Outcome, Refusal> {
        let mut process = self.launcher.start(workspace)?;
        process.send(&(self.lines(ask.position).join("\n") + "\n"));
        process.close_input();

        let wait = ask.deadline.wait(self.settings.timeout);
        let (mut stopwatch, mut last_line) = (Stopwatch::start(wait), None);
        loop {
            match process.next_line(&mut stopwatch)? {
                Ok(line) => last_line = Some(line).filter(|line| !line.is_empty()).or(last_line),
                Err(Silence::Exited(status)) if status.success() => break,
                Err(silence) => return Ok(missing(&silence, wait, last_line.as_deref(), &process)),
            }
        }
        let line = last_line.unwrap_or_default();
        let [Ok(row), Ok(column)] = Vec::from_iter(shared::words(&line).map(str::parse))[..] else {
            return Ok(unreadable(&line, "a last line with the row and the column, such as `1 2`", &process));
        };
        let pick = Pick::RowColumn(row, column);
        self.base.note(pick, ask.position);
        Ok(pick.outcome(ask.position, &process))
    }
}

impl Driver for OnceDriver {
    fn instance(&self, _: u32) -> Box<dyn Instance + '_> {
        Box::new(OnceInstance { driver: self, workspace: None })
    }

    fn capabilities(&self) -> Capabilities {
        shared::capabilities(&self.settings)
    }
}

/// Every move is a fresh start.
struct OnceInstance<'a> {
    driver: &'a OnceDriver,
    workspace: Option<Arc<Workspace>>,
}

impl Instance for OnceInstance<'_> {
    fn restart(&mut self) {}

    fn resume(&mut self, _: StateId) -> bool {
        true
    }

    fn turn(&mut self, ask: &Ask) -> Result<Turn, Refusal> {
        let since = Instant::now();
        let outcome = self.driver.run(ask, &mut self.workspace)?;
        let has_hung = matches!(&outcome, Outcome::Forfeit(fault) if fault.cause == Cause::TimeOut);
        let next = ask.dice.next_roll().filter(|_| !has_hung);
        Ok(Turn {
            next,
            thinking: Some(since.elapsed()),
            ..Turn::certain(outcome, Some(StateId::FRESH), ask.dice)
        })
    }
}

impl Adapter for OnceDriver {
    fn request(&self, position: Position) -> String {
        format!("the lines {}", listed(self.lines(position).iter().map(|line| quoted(line)), "and"))
    }

    fn advice(&self, cause: Cause) -> Hint {
        self.base.hint(cause).unwrap_or(Hint::OnceProtocol)
    }

    fn hints(&self, causes: &[Cause]) -> Vec<Hint> {
        self.base.hints(causes)
    }
}
