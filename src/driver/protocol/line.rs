//! `cmd:` programs, which keep running and answer line by line.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

use super::shared::{self, Launcher, unreadable};
use crate::driver::adapter::Adapter;
use crate::driver::check::Check;
use crate::driver::hint::Hint;
use crate::driver::reply::{Pick, missing, quoted};
use crate::driver::settings::Settings;
use crate::driver::symptoms::Base;
use crate::explore::{Ask, Branch, Capabilities, Driver, Instance, Outcome, StateId, Turn};
use crate::game::{Fraction, Position, Route};
use crate::lang::Runnable;
use crate::refusal::Refusal;
use crate::robot::Cause;
use crate::sandbox::{Process, Silence, Stopwatch, Workspace};

pub(crate) struct LineDriver {
    launcher: Launcher,
    settings: Settings,
    base: Base,
}

impl LineDriver {
    pub(crate) fn new(runnable: Runnable, check: Check) -> Self {
        Self {
            launcher: Launcher::new(runnable, check),
            settings: check.settings.clone(),
            base: Base::new("cells count from 1"),
        }
    }

    fn line(&self, position: Position, route: Route) -> String {
        let (board, mark) = self.settings.view(position);
        if self.settings.history && route.len() > 0 {
            format!("{board} {mark} {route}")
        } else {
            format!("{board} {mark}")
        }
    }
}

impl Driver for LineDriver {
    fn instance(&self, _: u32) -> Box<dyn Instance + '_> {
        Box::new(LineInstance { driver: self, running: None, workspace: None })
    }

    fn capabilities(&self) -> Capabilities {
        shared::capabilities(&self.settings)
    }
}

impl Adapter for LineDriver {
    fn request(&self, position: Position) -> String {
        format!("the line {}", quoted(&self.line(position, Route::to(position))))
    }

    fn advice(&self, cause: Cause) -> Hint {
        match self.base.hint(cause) {
            Some(hint) if self.base.has_picked() => hint,
            _ if cause == Cause::TimeOut => Hint::UnflushedReply,
            _ => Hint::LineProtocol,
        }
    }

    fn hints(&self, causes: &[Cause]) -> Vec<Hint> {
        self.base.hints(causes)
    }
}

struct LineInstance<'a> {
    driver: &'a LineDriver,
    running: Option<Running>,
    workspace: Option<Arc<Workspace>>,
}

struct Running {
    process: Process,
    /// The board of the latest request that it answered, and the reply.
    latest: Option<(String, String)>,
    replies: usize,
}

impl Instance for LineInstance<'_> {
    fn restart(&mut self) {
        self.running = None;
    }

    /// The protocol has it that the request alone decides.
    fn resume(&mut self, _: StateId) -> bool {
        true
    }

    fn turn(&mut self, ask: &Ask) -> Result<Turn, Refusal> {
        let driver = self.driver;
        loop {
            let start = || {
                Ok(Running { process: driver.launcher.start(&mut self.workspace)?, latest: None, replies: 0 })
            };
            let mut running = self.running.take().map_or_else(start, Ok::<_, Refusal>)?;
            let (since, is_warm) = (Instant::now(), running.replies > 0);
            let Some(outcomes) = running.ask(driver, ask)? else { continue };
            let is_gone = |outcome: &Outcome| matches!(outcome, Outcome::Forfeit(fault) if matches!(fault.cause, Cause::Crash | Cause::TimeOut));
            self.running = Some(running).filter(|_| !is_gone(&outcomes[0].0));

            let branch = |(outcome, weight): (Outcome, Fraction)| {
                let memory =
                    if driver.settings.history { StateId::of((ask.route, &outcome)) } else { StateId::FRESH };
                Branch { outcome, memory: Some(memory), dice: ask.dice.clone(), weight }
            };
            return Ok(Turn {
                branches: outcomes.into_iter().map(branch).collect(),
                answers: 1,
                next: self.running.as_ref().and(ask.dice.next_roll()),
                thinking: is_warm.then(|| since.elapsed()),
                ..Turn::default()
            });
        }
    }
}

impl Running {
    /// What it may do, with the chances. `None` if it turns out to have ended, in good order, after its only reply.
    fn ask(&mut self, driver: &LineDriver, ask: &Ask) -> Result<Option<Vec<(Outcome, Fraction)>>, Refusal> {
        let (board, _) = driver.settings.view(ask.position);
        self.process.forget_errors();
        self.process.send(&(driver.line(ask.position, ask.route) + "\n"));

        let wait = ask.deadline.wait(driver.settings.timeout);
        let (mut stopwatch, mut chatter) = (Stopwatch::start(wait), None);
        let certain = |outcome| vec![(outcome, Fraction::ONE)];
        loop {
            let line = match self.process.next_line(&mut stopwatch)? {
                Ok(line) => line,
                Err(Silence::Exited(status)) if status.success() && self.replies == 1 => return Ok(None),
                Err(silence) => {
                    return Ok(Some(certain(missing(&silence, wait, chatter.as_deref(), &self.process))));
                }
            };
            if let Some(listed) = reply_to(&board, &line) {
                let outcome = |(pick, chance): (Pick, Fraction)| {
                    driver.base.note(pick, ask.position);
                    (pick.outcome(ask.position, &self.process), chance)
                };
                let outcomes = match picks(listed) {
                    Some(picks) => picks.into_iter().map(outcome).collect(),
                    None => certain(unreadable(
                        &line,
                        "cell numbers after the board, alone or with chances that add up to 1",
                        &self.process,
                    )),
                };
                (self.latest, self.replies) = (Some((board, line)), self.replies + 1);
                return Ok(Some(outcomes));
            }
            match &self.latest {
                Some((earlier, first))
                    if reply_to(earlier, &line).and_then(picks).is_some() && line != *first =>
                {
                    return Err(Refusal::Unanswered(format!(
                        "it replied twice to one request, with `{first}` and `{line}`; give one reply that lists every cell"
                    )));
                }
                _ => chatter = Some(line).filter(|line| !line.is_empty()).or(chatter),
            }
        }
    }
}

/// What follows `move BOARD`, if the line starts so.
fn reply_to<'a>(board: &str, line: &'a str) -> Option<&'a str> {
    let after = |text: &'a str, word: &str| {
        let (start, rest) = text.split_at_checked(word.len())?;
        (start.eq_ignore_ascii_case(word) && rest.chars().next().is_none_or(char::is_whitespace))
            .then(|| rest.trim_start())
    };
    after(after(line, "move")?, board)
}

/// At least one cell. Either each has its chance, as in `2:0.9 4:0.1`, or all are equally likely.
fn picks(listed: &str) -> Option<Vec<(Pick, Fraction)>> {
    let (cells, chances): (Vec<i64>, Vec<Fraction>) = if listed.contains(':') {
        let entry = |word: &str| {
            word.split_once(':')
                .and_then(|(cell, chance)| cell.parse::<i64>().ok().zip(chance.parse::<Fraction>().ok()))
        };
        shared::words(listed).map(entry).collect::<Option<_>>()?
    } else {
        let cells: BTreeSet<i64> =
            shared::words(listed).map(|word| word.parse().ok()).collect::<Option<_>>()?;
        cells.iter().map(|&cell| (cell, Fraction::one_in(cells.len()))).unzip()
    };
    let picks = cells.into_iter().map(Pick::FromOne).zip(Fraction::distribution(chances)?);
    Some(picks.filter(|&(_, chance)| chance > Fraction::ZERO).collect())
}
