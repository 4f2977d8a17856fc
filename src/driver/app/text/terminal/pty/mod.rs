//! A program that runs as it is, with its chance out of our sight.

mod ending;
mod run;
mod silences;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::{End, Exchange, Nature, Patience, Session, Terminal};
use crate::explore::Dice;
use crate::lang::{Caveats, Runnable};
use crate::refusal::Refusal;
use crate::sandbox::Workspace;
use run::Run;
use silences::Silences;

/// Starting may take this much longer than a move.
const STARTING_TIME: Duration = Duration::from_secs(3);

/// The same for the first start of a command in a copy, where it may build first.
const BUILDING_TIME: Duration = Duration::from_secs(20);

/// `files` are its sources as a report names them.
pub(in crate::driver) fn on_a_terminal(runnable: Runnable, files: Vec<String>) -> Arc<dyn Terminal> {
    let is_forced = std::env::var_os("TTT_PORTABLE_WAIT").is_some_and(|value| value == "1");
    Arc::new(PtyGame {
        runnable,
        files,
        silences: Silences::default(),
        is_portable: is_forced || !shows_threads(),
    })
}

/// Whether this system says what each thread of a program is doing.
fn shows_threads() -> bool {
    ["syscall", "children"].iter().all(|name| std::fs::read(format!("/proc/thread-self/{name}")).is_ok())
}

struct PtyGame {
    runnable: Runnable,
    files: Vec<String>,
    silences: Silences,
    /// Whether only its silences tell that it waits.
    is_portable: bool,
}

impl Terminal for PtyGame {
    fn session(&self, _edition: u32) -> Box<dyn Session + '_> {
        Box::new(PtySession { game: self, state: State::Fresh, workspace: None })
    }

    fn sources(&self) -> &[PathBuf] {
        &self.runnable.sources
    }

    fn caveats(&self) -> &Caveats {
        &self.runnable.caveats
    }

    fn files(&self) -> Vec<String> {
        self.files.clone()
    }

    fn nature(&self) -> Nature {
        Nature {
            shares_the_clock: self.runnable.is_foreign,
            copies_per_core: self.silences.copies_per_core(self.runnable.copies_per_core),
            ..Nature::default()
        }
    }
}

enum State<'a> {
    Fresh,
    Waiting(Box<Run<'a>>),
    Over(End),
}

struct PtySession<'a> {
    game: &'a PtyGame,
    state: State<'a>,
    workspace: Option<Arc<Workspace>>,
}

impl<'a> PtySession<'a> {
    fn start(&mut self) -> Result<Run<'a>, Refusal> {
        let PtyGame { runnable, silences, is_portable, .. } = self.game;
        let workspace = match self.workspace.take() {
            Some(used) => used.restore().map(|()| used)?,
            None => Arc::new(runnable.blueprint.workspace()?),
        };
        // The shim of a native program sets its clock by this.
        let launch = runnable.launch.clone().env("TTT_CLOCK", fastrand::u64(..).to_string());
        Run::start(Arc::clone(self.workspace.insert(workspace)), &launch, silences, *is_portable)
    }
}

impl Session for PtySession<'_> {
    fn restart(&mut self) {
        self.state = State::Fresh;
    }

    fn type_lines(
        &mut self,
        lines: &[String],
        _dice: &Dice,
        patience: Patience,
    ) -> Result<Exchange, Refusal> {
        let mut exchange = Exchange::empty(End::Waiting);
        let mut run = match std::mem::replace(&mut self.state, State::Fresh) {
            State::Waiting(run) => run,
            State::Over(end) => {
                self.state = State::Over(end.clone());
                return Ok(Exchange::empty(end));
            }
            State::Fresh => {
                let may_build = self.workspace.is_none() && self.game.runnable.is_foreign;
                let wait = patience.wait.longer(if may_build { BUILDING_TIME } else { STARTING_TIME });
                let mut run = self.start()?;
                let (output, end) = run.opening(Patience { wait, ..patience })?;
                exchange.outputs.push(output);
                exchange.end = end;
                Box::new(run)
            }
        };
        for (index, line) in lines.iter().enumerate() {
            if exchange.end != End::Waiting {
                break;
            }
            let before = (index + 1 == lines.len()).then(|| run.time_used()).flatten();
            let (output, end) = run.answer(line, patience)?;
            exchange.outputs.push(output);
            exchange.end = end;
            exchange.thinking = before.and_then(|before| run.time_used()?.checked_sub(before));
        }
        self.state = if exchange.end == End::Waiting {
            State::Waiting(run)
        } else {
            State::Over(exchange.end.clone())
        };
        Ok(exchange)
    }
}
