//! A program that runs as it is, with its chance out of our sight.

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::recipe::{Recipe, Runtime};
use super::run::{Bounds, Run};
use super::silences::Silences;
use super::workspace::Workspace;
use crate::driver::app::text::terminal::{End, Exchange, Nature, Patience, Session, Terminal};
use crate::explore::{Dice, DriverError};
use crate::text::printable;

/// Starting may take this much longer than a move.
const STARTING_TIME: Duration = Duration::from_secs(3);

/// The same for the first start of a command in a copy, where it may build first.
const BUILDING_TIME: Duration = Duration::from_secs(20);

pub(super) struct Native {
    recipe: Recipe,
    silences: Silences,
    is_portable: bool,
}

impl Native {
    pub(super) fn new(recipe: Recipe, is_portable: bool) -> Self {
        Self { recipe, silences: Silences::default(), is_portable }
    }

    /// A crash for want of a file that was not copied is no fault of the game's.
    fn excuse(&self, output: &str) -> Result<(), DriverError> {
        let is_missed = |name: &&String| name.contains('.') && output.contains(*name);
        self.recipe.files.left_out.iter().find(is_missed).map_or(Ok(()), |name| {
            Err(DriverError(printable(&format!(
                "it runs in a copy of {}, which is too large to copy whole, and it needs {name}; \
                 move the game to a folder of its own",
                self.recipe.files.folder.display()
            ))))
        })
    }
}

impl Terminal for Native {
    fn session(&self, _edition: u32) -> Box<dyn Session + '_> {
        Box::new(Copy { native: self, state: State::Fresh, workspace: None })
    }

    fn sources(&self) -> Vec<PathBuf> {
        self.recipe.sources.clone()
    }

    fn nature(&self) -> Nature {
        let most_copies = if self.recipe.runtime == Runtime::Java { 8 } else { 16 };
        Nature {
            shares_the_clock: self.recipe.runtime == Runtime::Unknown,
            copies_per_core: self.silences.copies_per_core(most_copies),
            ..Nature::default()
        }
    }
}

enum State<'a> {
    Fresh,
    Waiting(Box<Run<'a>>),
    Over(End),
}

struct Copy<'a> {
    native: &'a Native,
    state: State<'a>,
    workspace: Option<Workspace>,
}

impl<'a> Copy<'a> {
    fn start(&mut self) -> io::Result<Run<'a>> {
        let Native { recipe, silences, is_portable } = self.native;
        let workspace = self.workspace.take().map_or_else(Workspace::new, Ok)?;
        let folder = self.workspace.insert(workspace).restore(&recipe.files)?;
        Run::start(recipe, &folder, silences, *is_portable)
    }
}

impl Session for Copy<'_> {
    fn restart(&mut self) {
        self.state = State::Fresh;
    }

    fn type_lines(
        &mut self,
        lines: &[String],
        _dice: &Dice,
        patience: Patience,
    ) -> Result<Exchange, DriverError> {
        let mut exchange =
            Exchange { outputs: Vec::new(), end: End::Waiting, memory: None, draws: None, thinking: None };
        let mut run = match std::mem::replace(&mut self.state, State::Fresh) {
            State::Waiting(run) => run,
            State::Over(end) => {
                self.state = State::Over(end.clone());
                return Ok(Exchange { end, ..exchange });
            }
            State::Fresh => {
                let may_build = self.workspace.is_none() && self.native.recipe.runtime == Runtime::Unknown;
                let mut run =
                    self.start().map_err(|cause| DriverError(format!("it could not be started: {cause}")))?;
                let (output, end) =
                    run.opening(bounds(patience, if may_build { BUILDING_TIME } else { STARTING_TIME }));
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
            let (output, end) = run.answer(line, bounds(patience, Duration::ZERO));
            exchange.outputs.push(output);
            exchange.end = end;
            exchange.thinking = before.and_then(|before| run.time_used()?.checked_sub(before));
        }
        self.state = if exchange.end == End::Waiting {
            State::Waiting(run)
        } else {
            State::Over(exchange.end.clone())
        };
        if let (End::Crashed(_), Some(output)) = (&exchange.end, exchange.outputs.last()) {
            self.native.excuse(output)?;
        }
        Ok(exchange)
    }
}

/// The bounds of a step that starts now, and has `extra` time unless the whole check must end.
fn bounds(Patience { wait, max_bytes }: Patience, extra: Duration) -> Bounds {
    let until = if wait.is_cut_short { wait.until } else { Instant::now() + wait.timeout + extra };
    Bounds { until, max_bytes }
}
