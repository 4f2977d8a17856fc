//! One agent with a game in it.

use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use serde_json::json;

use crate::driver::agent::{self, Agent, Agents, Message, Played, Rewinds, out_of_turn};
use crate::driver::app::text::terminal::screen::Screen;
use crate::driver::app::text::terminal::{End, Exchange, Patience};
use crate::explore::{Dice, Draws, StateId};
use crate::refusal::Refusal;
use crate::sandbox::{Silence, Stopwatch, Wait};

/// An agent that is interrupted for a time-out has this long to say so. Its earlier moments then live on.
const GRACE: Duration = Duration::from_secs(3);

/// Each moment that is kept holds a process. No game with its menus has more than this.
const KEPT_MOMENTS: usize = 24;

/// What all the runs of one game share.
pub(super) struct AgentGame {
    pub(super) agents: Arc<Agents>,
    pub(super) has_editions: AtomicBool,
    pub(super) rewinds: AtomicBool,
}

/// The end of an exchange.
struct Moment {
    /// `None` if the game had ended.
    memory: Option<StateId>,
    is_kept: bool,
    /// How many outputs there had been.
    outputs: usize,
}

pub(super) struct Run<'a> {
    game: &'a AgentGame,
    agent: Agent,
    is_alive: bool,
    restarts: bool,
    /// Those of the present line of play. The agent counts them from 1.
    moments: Vec<Moment>,
    /// All that was printed in it, escape codes and all, from one wait to the next.
    outputs: Vec<String>,
    screen: Screen,
}

impl<'a> Run<'a> {
    pub(super) fn start(game: &'a AgentGame, edition: u32, patience: Patience) -> Result<Self, Refusal> {
        let orders = json!({"max_bytes": patience.max_bytes, "kept_moments": KEPT_MOMENTS});
        Ok(Self {
            game,
            agent: game.agents.start(orders, edition)?,
            is_alive: true,
            restarts: true,
            moments: Vec::new(),
            outputs: Vec::new(),
            screen: Screen::default(),
        })
    }

    pub(super) fn is_alive(&self) -> bool {
        self.is_alive
    }

    pub(super) fn has_ended(&self) -> bool {
        self.moments.last().is_some_and(|moment| moment.memory.is_none())
    }

    pub(super) fn restarted(mut self) -> Option<Self> {
        self.keep_moments(0);
        self.restarts.then_some(self)
    }

    pub(super) fn resume(&mut self, memory: StateId) -> bool {
        let latest = self.moments.len();
        let mut numbered = self.moments.iter().zip(1..latest + 1);
        let found = numbered
            .rfind(|&(moment, number)| moment.memory == Some(memory) && (moment.is_kept || number == latest));
        found.map(|(_, number)| number).inspect(|&number| self.keep_moments(number)).is_some()
    }

    fn keep_moments(&mut self, count: usize) {
        if count < self.moments.len() {
            self.moments.truncate(count);
            self.outputs.truncate(self.moments.last().map_or(0, |moment| moment.outputs));
            self.screen = Screen::default();
            self.show_from(0);
        }
    }

    /// Puts the outputs from `first` on the screen, and gives the text of each.
    fn show_from(&mut self, first: usize) -> Vec<String> {
        let mut texts = Vec::new();
        for (index, output) in self.outputs.iter().enumerate().skip(first) {
            if index > 0 {
                self.screen.enter();
            }
            texts.push(self.screen.show(output.as_bytes()));
        }
        texts
    }

    pub(super) fn type_lines(
        &mut self,
        lines: &[String],
        dice: &Dice,
        patience: Patience,
    ) -> Result<Exchange, Refusal> {
        self.agent.request(&json!({"from": self.moments.len(), "lines": lines, "dice": [dice], "max_bytes": patience.max_bytes}));

        let first = self.outputs.len();
        if first == 0 {
            self.outputs.push(String::new());
        }
        let answer = self.listen(patience.wait)?;
        let outputs = self.show_from(first);
        Ok(match answer {
            Ok(played) => self.read(played, outputs)?,
            Err(silence) => self.lost(&silence, outputs),
        })
    }

    fn listen(&mut self, wait: Wait) -> Result<Result<Played, Silence>, Refusal> {
        let (mut stopwatch, mut is_interrupted) = (Stopwatch::start(wait), false);
        loop {
            match self.agent.receive(&mut stopwatch)? {
                Ok(Message::Printed(text)) => self.outputs.last_mut().into_iter().for_each(|it| *it += &text),
                Ok(Message::Typed(())) => {
                    self.outputs.push(String::new());
                    (stopwatch, is_interrupted) = (Stopwatch::start(wait), false);
                }
                Ok(Message::Played(mut turns)) => return turns.pop().map(Ok).ok_or_else(out_of_turn),
                Ok(_) => return Err(out_of_turn()),
                Err(Silence::TimedOut) if !is_interrupted => {
                    self.agent.process.interrupt();
                    (stopwatch, is_interrupted) = (Stopwatch::start(wait.deadline.wait(GRACE)), true);
                }
                Err(silence) => return Ok(Err(silence)),
            }
        }
    }

    fn read(&mut self, played: Played, outputs: Vec<String>) -> Result<Exchange, Refusal> {
        let Played { end, state, draws, seconds, hash_order, rewinds } = played;
        let end = match end {
            agent::End::Waiting => End::Waiting,
            agent::End::Exited => End::Exited,
            agent::End::Crashed(cause) => End::Crashed(self.agent.shown(&cause)),
            agent::End::TimedOut => End::TimedOut,
            agent::End::Flooded => End::Flooded,
            agent::End::Returned { .. } => return Err(out_of_turn()),
        };
        let (memory, forks) = (StateId::of(state), rewinds == Some(Rewinds::Anywhere));
        self.game.has_editions.fetch_or(hash_order, Relaxed);
        self.game.rewinds.fetch_and(forks, Relaxed);
        // The start is kept as it went, so one that was cut off would be cut off again, however patient we are.
        let was_cut_off = matches!(end, End::TimedOut | End::Flooded) && self.outputs.len() == 1;
        self.restarts = rewinds != Some(Rewinds::Never) && !was_cut_off;

        let (waiting, is_kept) =
            ((end == End::Waiting).then_some(memory), forks && self.moments.len() < KEPT_MOMENTS);
        self.moments.push(Moment { memory: waiting, is_kept, outputs: self.outputs.len() });
        let thinking = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Ok(Exchange { outputs, end, memory: Some(memory), draws: Some(draws), thinking })
    }

    /// The interpreter has died or hangs, and what it drew is not known.
    fn lost(&mut self, silence: &Silence, outputs: Vec<String>) -> Exchange {
        self.is_alive = false;
        let end = match *silence {
            Silence::TimedOut => End::TimedOut,
            Silence::Exited(status) => self.death(status),
        };
        let unfollowed = Some("it stopped before its dice could be read".to_owned());
        Exchange {
            outputs,
            end,
            memory: None,
            draws: Some(Draws { unfollowed, ..Draws::default() }),
            thinking: None,
        }
    }

    fn death(&self, status: ExitStatus) -> End {
        let cause = format!("the interpreter ended ({status})\n{}", self.agent.process.errors());
        if status.success() { End::Exited } else { End::Crashed(cause.trim_end().to_owned()) }
    }
}
