//! A game under its language's agent, which follows its dice and keeps a process for each wait for input.

mod history;
mod pool;
mod run;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::{Exchange, Nature, Patience, Session, Terminal};
use crate::driver::agent::Agents;
use crate::explore::{Dice, StateId};
use crate::lang::Caveats;
use crate::refusal::Refusal;
use history::History;
use pool::Pool;
use run::{Goal, Run};

/// A game that takes this long to start is only started once.
const SLOW_START: Duration = Duration::from_secs(3);

struct AgentGame {
    agents: Arc<Agents>,
    has_editions: AtomicBool,
    rewinds: AtomicBool,
    pool: Pool,
}

/// Nothing is started until a session is typed to.
pub(in crate::driver) fn under_an_agent(agents: &Arc<Agents>) -> Arc<dyn Terminal> {
    Arc::new(AgentGame {
        agents: Arc::clone(agents),
        has_editions: false.into(),
        rewinds: true.into(),
        pool: Pool::default(),
    })
}

impl Terminal for AgentGame {
    fn session(&self, edition: u32) -> Box<dyn Session + '_> {
        Box::new(AgentSession { game: self, edition, run: None })
    }

    fn sources(&self) -> &[PathBuf] {
        &self.agents.runnable.sources
    }

    fn caveats(&self) -> &Caveats {
        &self.agents.runnable.caveats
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
            copies_per_core: usize::from(self.pool.start() < SLOW_START),
        }
    }
}

struct AgentSession<'a> {
    game: &'a AgentGame,
    edition: u32,
    run: Option<Run>,
}

impl Session for AgentSession<'_> {
    fn restart(&mut self) {
        if let Some(run) = self.run.take().and_then(Run::restarted) {
            self.game.pool.put(run);
        }
    }

    fn resume(&mut self, memory: StateId) -> bool {
        self.run.as_mut().is_some_and(|run| run.resume(memory))
    }

    fn type_lines(&mut self, lines: &[String], dice: &Dice, patience: Patience) -> Result<Exchange, Refusal> {
        if self.run.as_ref().is_some_and(Run::has_ended) {
            self.restart();
        }
        let first = self.run.as_ref().map_or(0, Run::outputs);
        let history = self.run.as_ref().map_or(Some(History::default()), Run::history);
        let goal = history.map(|from| Goal { edition: self.edition, to: from.then(lines), from, dice });
        let is_own = goal.as_ref().is_none_or(|goal| self.choose_a_run(goal));

        let (is_new, since) = (self.run.is_none(), Instant::now());
        let mut run =
            self.run.take().map_or_else(|| Run::start(&self.game.agents, self.edition, patience), Ok)?;
        let exchange = match goal.filter(|_| !is_own) {
            Some(goal) => run.reach(&goal, first, patience)?,
            None => run.type_lines(lines, dice, first, patience)?,
        };
        if is_new && run.can_restart() {
            self.game.pool.note_start(since.elapsed().saturating_sub(exchange.thinking.unwrap_or_default()));
        }
        self.game.has_editions.fetch_or(run.has_editions, Relaxed);
        self.game.rewinds.fetch_and(run.forks, Relaxed);
        self.run = run.is_alive().then_some(run);
        Ok(exchange)
    }
}

impl AgentSession<'_> {
    /// Gives up its run for one that is ahead, or to spare a dear moment. True if it just goes on where it is.
    fn choose_a_run(&mut self, goal: &Goal) -> bool {
        let pool = &self.game.pool;
        if self.run.as_ref().is_some_and(|run| run.saving(goal).is_some()) {
            return false;
        }
        let ahead = pool.take_ahead(goal);
        let is_spared =
            |run: &Run| run.worth() > pool.start() && goal.to.lines_since(&History::default()).is_some();
        if ahead.is_none() && self.run.as_ref().is_some_and(|run| !is_spared(run)) {
            return true;
        }
        let other = ahead.or_else(|| pool.take_spare(self.edition));
        self.restart();
        self.run = other;
        false
    }
}

impl Drop for AgentSession<'_> {
    fn drop(&mut self) {
        self.restart();
    }
}
