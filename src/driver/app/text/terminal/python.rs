//! A Python game under our loader, which follows its dice and keeps a process for each wait for input.

mod run;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Exchange, Nature, Patience, Session, Terminal};
use crate::driver::settings::Settings;
use crate::explore::{Dice, DriverError, StateId};
use crate::game::Shape;
use crate::lang::agent::{Interpreter, Language};
use crate::lang::{python_root, with_its_imports};
use run::Run;

/// Nothing is started until a session is typed to.
pub(crate) fn open(path: &Path, settings: &Settings) -> Result<Box<dyn Terminal>, DriverError> {
    let unreadable = |cause| DriverError(format!("cannot read {}: {cause}", path.display()));
    let file = path.canonicalize().map_err(unreadable)?;
    if !file.is_file() {
        return Err(DriverError(format!(
            "{} is not a file; name the one that starts the game",
            path.display()
        )));
    }
    Ok(Box::new(PythonGame {
        folder: python_root(&file).to_owned(),
        file,
        interpreter: Interpreter::new(Language::Python, Shape::classic(), settings),
        has_editions: AtomicBool::new(false),
        rewinds: AtomicBool::new(cfg!(unix)),
    }))
}

struct PythonGame {
    file: PathBuf,
    /// What is copied: the folder that the file's imports start from.
    folder: PathBuf,
    interpreter: Interpreter,
    has_editions: AtomicBool,
    rewinds: AtomicBool,
}

impl Terminal for PythonGame {
    fn session(&self, edition: u32) -> Box<dyn Session + '_> {
        Box::new(PythonSession { game: self, edition, run: None })
    }

    fn sources(&self) -> Vec<PathBuf> {
        with_its_imports(&self.file)
    }

    fn nature(&self) -> Nature {
        Nature {
            shows_its_chance: true,
            rewinds: self.rewinds.load(Relaxed),
            has_editions: self.has_editions.load(Relaxed),
            shares_the_clock: false,
            copies_per_core: 1,
        }
    }
}

struct PythonSession<'a> {
    game: &'a PythonGame,
    edition: u32,
    run: Option<Run<'a>>,
}

impl Session for PythonSession<'_> {
    fn restart(&mut self) {
        self.run = self.run.take().and_then(Run::restarted);
    }

    fn resume(&mut self, memory: StateId) -> bool {
        self.run.as_mut().is_some_and(|run| run.resume(memory))
    }

    fn type_lines(
        &mut self,
        lines: &[String],
        dice: &Dice,
        patience: Patience,
    ) -> Result<Exchange, DriverError> {
        if self.run.as_ref().is_some_and(Run::has_ended) {
            self.restart();
        }
        let mut run = self.run.take().map_or_else(|| Run::start(self.game, self.edition, patience), Ok)?;
        let exchange = run.type_lines(lines, dice, patience)?;
        self.run = run.is_alive().then_some(run);
        Ok(exchange)
    }
}
