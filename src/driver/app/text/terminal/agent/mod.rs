//! A game under its language's agent, which follows its dice and keeps a process for each wait for input.

mod run;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::{Exchange, Nature, Patience, Session, Terminal};
use crate::driver::agent::Agents;
use crate::explore::{Dice, StateId};
use crate::refusal::Refusal;
use run::{AgentGame, Run};

/// Nothing is started until a session is typed to.
pub(in crate::driver) fn under_an_agent(agents: &Arc<Agents>) -> Arc<dyn Terminal> {
    Arc::new(AgentGame { agents: Arc::clone(agents), has_editions: false.into(), rewinds: true.into() })
}

impl Terminal for AgentGame {
    fn session(&self, edition: u32) -> Box<dyn Session + '_> {
        Box::new(AgentSession { game: self, edition, run: None })
    }

    fn sources(&self) -> &[PathBuf] {
        &self.agents.runnable.sources
    }

    fn files(&self) -> Vec<String> {
        self.agents.files()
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

struct AgentSession<'a> {
    game: &'a AgentGame,
    edition: u32,
    run: Option<Run<'a>>,
}

impl Session for AgentSession<'_> {
    fn restart(&mut self) {
        self.run = self.run.take().and_then(Run::restarted);
    }

    fn resume(&mut self, memory: StateId) -> bool {
        self.run.as_mut().is_some_and(|run| run.resume(memory))
    }

    fn type_lines(&mut self, lines: &[String], dice: &Dice, patience: Patience) -> Result<Exchange, Refusal> {
        if self.run.as_ref().is_some_and(Run::has_ended) {
            self.restart();
        }
        let mut run = self.run.take().map_or_else(|| Run::start(self.game, self.edition, patience), Ok)?;
        let exchange = run.type_lines(lines, dice, patience)?;
        self.run = run.is_alive().then_some(run);
        Ok(exchange)
    }
}
