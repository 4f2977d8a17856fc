//! The driver of a function.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::json;

use super::call::is_bare_name;
use super::calls::{Calls, Ending};
use super::value;
use crate::driver::adapter::Adapter;
use crate::driver::agent::{Agent, Agents, End, Message, Ready, Rewinds, out_of_turn};
use crate::driver::hint::Hint;
use crate::driver::reply::{failure, missing, quoted};
use crate::driver::settings::Settings;
use crate::driver::symptoms::Base;
use crate::explore::{
    Ask, Branch, Capabilities, Driver, Effort, Instance, Outcome, Randomness, StateId, Turn,
};
use crate::game::{Fraction, Position, Side};
use crate::refusal::Refusal;
use crate::robot::Cause;
use crate::sandbox::Wait;
use crate::sync::lock;
use crate::text::printable;

/// The hash seeds to try where the order of a set may decide. A choice of two escapes them once in 2,048 times.
const EDITIONS: u32 = 12;

/// A run of calls in one position is kept to about this long.
const TIME_FOR_A_BATCH: Duration = Duration::from_millis(300);

pub(crate) struct FunctionDriver {
    agents: Arc<Agents>,
    expression: String,
    settings: Settings,
    base: Base,
    learnt: Mutex<Learnt>,
}

/// What the instances have found out about the file.
#[derive(Default)]
struct Learnt {
    skipped: Option<String>,
    /// Whether two processes may play differently.
    has_editions: bool,
}

/// An agent with the file loaded.
struct Loaded {
    agent: Agent,
    ready: Ready,
}

impl FunctionDriver {
    pub(in crate::driver) fn new(agents: Arc<Agents>, expression: String, settings: Settings) -> Self {
        let base = Base::new("cells, rows and columns count from 0");
        Self { agents, expression, settings, base, learnt: Mutex::default() }
    }

    fn load(&self, edition: u32, wait: Wait) -> Result<Loaded, Refusal> {
        let setup = self.settings.setup.as_deref().unwrap_or_default();
        let mut agent = self
            .agents
            .start(json!({"expression": self.expression, "setup": setup, "trials": false}), edition)?;
        let Message::Ready(ready) = agent.await_loading(wait)? else { return Err(out_of_turn()) };

        let mut learnt = lock(&self.learnt);
        learnt.skipped = ready.skipped.first().map(|part| printable(part));
        learnt.has_editions |= ready.chance.is_some();
        Ok(Loaded { agent, ready })
    }

    /// What one call comes to on the board, with the chances.
    fn outcomes(
        &self,
        end: &End,
        position: Position,
        agent: &Agent,
    ) -> Result<Vec<(Outcome, Fraction)>, Refusal> {
        let (value, text) = match end {
            End::Returned { value, text } => (value, text.as_deref().unwrap_or_default()),
            End::Crashed(trace) => {
                return Ok(vec![(Outcome::Forfeit(Cause::Crash.with(agent.shown(trace))), Fraction::ONE)]);
            }
            _ => return Err(out_of_turn()),
        };

        let (board, mark) = self.settings.view(position);
        let Some(picks) = value::picks(value, &board, mark.letter()) else {
            let what = format!(
                "it returned {}; expected a cell or a row and a column, counted from 0, or chances that add up to 1",
                quoted(text)
            );
            return Ok(vec![(failure(Cause::UnreadableReply, &what, &agent.process), Fraction::ONE)]);
        };
        picks.iter().for_each(|&(pick, _)| self.base.note(pick, position));
        Ok(picks.into_iter().map(|(pick, chance)| (pick.outcome(position, &agent.process), chance)).collect())
    }
}

impl Driver for FunctionDriver {
    fn instance(&self, edition: u32) -> Box<dyn Instance + '_> {
        Box::new(FunctionInstance {
            driver: self,
            edition,
            loaded: None,
            moments: vec![Some(StateId::FRESH)],
            is_restarted: false,
            slowest: Vec::new(),
        })
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities {
            randomness: Randomness::Seen,
            assumption: "a freshly loaded file starts afresh: what the bot learns between games is not seen",
            editions: if lock(&self.learnt).has_editions { EDITIONS } else { 1 },
            has_twin: false,
            rewinds: true,
            sees_endings: false,
            takes_any_board: true,
            instances_per_thread: 1,
            effort: Effort {
                samples: 12,
                batch: 512,
                spare_games: usize::MAX,
                spare_time: Some(Duration::from_secs(10)),
                least_time: Duration::ZERO,
                patience: Duration::from_secs(120),
            },
        }
    }
}

impl Adapter for FunctionDriver {
    fn request(&self, position: Position) -> String {
        let (board, mark) = self.settings.view(position);
        let call = if is_bare_name(&self.expression) {
            format!("{}(grid)", self.expression)
        } else {
            self.expression.clone()
        };
        format!("the board {board}, with {mark} to move, to {}", quoted(&call))
    }

    fn advice(&self, cause: Cause) -> Hint {
        let likeliest =
            if cause == Cause::UnreadableReply { Hint::MoveInsideValue } else { Hint::OtherBoard };
        self.base.hint(cause).unwrap_or(likeliest)
    }

    fn hints(&self, causes: &[Cause]) -> Vec<Hint> {
        self.base.hints(causes)
    }

    fn remarks(&self, _: Side) -> Vec<String> {
        lock(&self.learnt).skipped.iter().map(|part| format!("While loading the file, {part}.")).collect()
    }

    fn files(&self) -> Vec<String> {
        self.agents.files()
    }
}

struct FunctionInstance<'a> {
    driver: &'a FunctionDriver,
    edition: u32,
    loaded: Option<Loaded>,
    /// The agent's stack of moments, up to the one in which the next turn is played.
    moments: Vec<Option<StateId>>,
    /// Whether the next turn is the first since a restart.
    is_restarted: bool,
    /// Indexed by the number of marks: the longest that a call has taken.
    slowest: Vec<Duration>,
}

impl Instance for FunctionInstance<'_> {
    fn restart(&mut self) {
        let can_return = self.loaded.as_ref().is_some_and(|loaded| loaded.ready.rewinds != Rewinds::Never);
        if !can_return && self.moments.len() > 1 {
            self.loaded = None;
        }
        self.moments.truncate(1);
        self.is_restarted = true;
    }

    fn restarts_as_new(&self) -> bool {
        self.forks()
    }

    fn resume(&mut self, memory: StateId) -> bool {
        match self.moments.iter().rposition(|&moment| moment == Some(memory)) {
            Some(index) if self.forks() || index + 1 == self.moments.len() => {
                self.moments.truncate(index + 1)
            }
            _ if memory == StateId::FRESH => self.restart(),
            _ => return false,
        }
        true
    }

    /// Calls the function with one set of dice after another, for as long as that leaves its state alone.
    fn turn(&mut self, ask: &Ask) -> Result<Turn, Refusal> {
        let (driver, since) = (self.driver, Instant::now());
        let wait = ask.deadline.wait(driver.settings.timeout);
        let mut loaded = self.loaded.take().map_or_else(|| driver.load(self.edition, wait), Ok)?;
        // Should it fail, the next turn is that of a new agent.
        let mut moments = std::mem::replace(&mut self.moments, vec![Some(StateId::FRESH)]);

        let (board, mark) = driver.settings.view(ask.position);
        let mut calls = Calls::new(ask.dice, self.affordable_calls(ask));
        while let Some(dice) =
            calls.next_dice().filter(|_| calls.count == 0 || since.elapsed() < TIME_FOR_A_BATCH)
        {
            loaded.agent.request(&json!({
                "from": moments.len() - 1,
                "afresh": std::mem::take(&mut self.is_restarted),
                "board": board,
                "mark": mark.to_string(),
                "dice": dice,
                "options": calls.last_draws.options(),
            }));
            let turns = match loaded.agent.await_turns(wait)? {
                Ok(turns) => turns,
                Err(silence) => {
                    return Ok(Turn::certain(
                        missing(&silence, wait, None, &loaded.agent.process),
                        None,
                        &dice[0],
                    ));
                }
            };
            lock(&driver.learnt).has_editions |= turns.iter().any(|turn| turn.hash_order);
            let memory = turns.last().and_then(|turn| loaded.state_id(turn.state.as_ref()));
            calls.add(dice, turns);
            if memory.is_none() || moments.last() != Some(&memory) {
                moments.push(memory);
                break;
            }
        }

        let turn = self.read(calls, ask.position, &loaded)?;
        (self.loaded, self.moments) = (Some(loaded), moments);
        Ok(turn)
    }
}

impl Loaded {
    fn state_id(&self, state: Option<&String>) -> Option<StateId> {
        state.map(
            |state| {
                if Some(state) == self.ready.state.as_ref() { StateId::FRESH } else { StateId::of(state) }
            },
        )
    }
}

impl FunctionInstance<'_> {
    fn forks(&self) -> bool {
        self.loaded.as_ref().is_some_and(|loaded| loaded.ready.rewinds == Rewinds::Anywhere)
    }

    /// A slow bot is asked a little at a time, so that the explorer can change its mind.
    fn affordable_calls(&self, ask: &Ask) -> u32 {
        match self.slowest.get(ask.position.marks()) {
            Some(&time) if !time.is_zero() => {
                ask.most.min((TIME_FOR_A_BATCH.div_duration_f64(time) as u32).max(1))
            }
            _ => 1,
        }
    }

    fn read(&mut self, calls: Calls, position: Position, loaded: &Loaded) -> Result<Turn, Refusal> {
        let mut branches = Vec::new();
        for Ending { end, state, dice, weight } in &calls.endings {
            let (outcomes, memory) =
                (self.driver.outcomes(end, position, &loaded.agent)?, loaded.state_id(state.as_ref()));
            let branch =
                |(outcome, chance)| Branch { outcome, memory, dice: dice.clone(), weight: *weight * chance };
            branches.extend(outcomes.into_iter().map(branch));
        }

        let thinking =
            Duration::try_from_secs_f64(calls.seconds / f64::from(calls.count)).unwrap_or_default();
        self.slowest.resize(self.slowest.len().max(position.marks() + 1), Duration::ZERO);
        self.slowest[position.marks()] =
            self.slowest[position.marks()].max(thinking).max(Duration::from_nanos(1));

        let on_loading = loaded.ready.chance.as_ref().map(|chance| format!("while loading, {chance}"));
        let Calls { count: answers, next, last_draws, drew, chance, .. } = calls;
        Ok(Turn {
            branches,
            answers,
            next,
            last_draws,
            drew,
            chance: on_loading.or(chance),
            thinking: Some(thinking),
        })
    }
}
