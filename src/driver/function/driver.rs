//! The driver of a function.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde_json::json;

use super::Call;
use super::loader::{Called, Loader, Reply, Returns};
use super::value;
use crate::driver::adapter::Adapter;
use crate::driver::hint::Hint;
use crate::driver::reply::{failure, missing, quoted};
use crate::driver::settings::Settings;
use crate::driver::symptoms::Base;
use crate::explore::{
    Ask, Branch, Capabilities, Dice, Driver, DriverError, Effort, Instance, Outcome, Randomness, StateId,
    Turn,
};
use crate::game::{Fraction, Position, Shape, Side};
use crate::lang::agent::{Interpreter, WireDice};
use crate::robot::Cause;

/// The hash seeds to try where the order of a set may decide. A choice of two escapes them once in 2,048 times.
const EDITIONS: u32 = 12;

/// A run of calls in one position is kept to about this long.
const TIME_FOR_A_BATCH: Duration = Duration::from_millis(300);

pub(crate) struct FunctionDriver {
    call: Call,
    shape: Shape,
    settings: Settings,
    interpreter: Interpreter,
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

impl FunctionDriver {
    pub(crate) fn new(call: Call, shape: Shape, settings: Settings) -> Self {
        let interpreter = Interpreter::new(call.language, shape, &settings);
        let base = Base::new("cells, rows and columns count from 0");
        Self { call, shape, settings, interpreter, base, learnt: Mutex::default() }
    }

    fn learnt(&self) -> MutexGuard<'_, Learnt> {
        self.learnt.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn load(&self, edition: u32, deadline: Option<Instant>) -> Result<Option<Loader>, DriverError> {
        let config = self.call.config(self.shape, &self.settings, edition);
        let loader = Loader::start(&self.interpreter, &config, edition + 1, self.settings.timeout, deadline)?;
        if let Some(Loader { loading, .. }) = &loader {
            let mut learnt = self.learnt();
            learnt.skipped = loading.skipped.first().cloned();
            learnt.has_editions |= loading.chance.is_some();
        }
        Ok(loader)
    }

    /// What one call comes to on the board, with the chances.
    fn outcomes(&self, called: &Called, position: Position, loader: &Loader) -> Vec<(Outcome, Fraction)> {
        if let Some(trace) = &called.crash {
            return vec![(Outcome::Forfeit(Cause::Crash.with(trace)), Fraction::ONE)];
        }
        let (board, mark) = self.settings.view(position);
        let Some(picks) = value::picks(&called.value, &board, mark.letter()) else {
            let text = quoted(called.text.as_deref().unwrap_or_default());
            let what = format!(
                "it returned {text}; expected a cell or a row and a column, counted from 0, or chances that add up to 1"
            );
            return vec![(failure(Cause::UnreadableReply, &what, &loader.process), Fraction::ONE)];
        };
        picks.iter().for_each(|&(pick, _)| self.base.note(pick, position));
        picks.into_iter().map(|(pick, chance)| (pick.outcome(position, &loader.process), chance)).collect()
    }
}

impl Driver for FunctionDriver {
    fn instance(&self, edition: u32) -> Box<dyn Instance + '_> {
        Box::new(FunctionInstance {
            driver: self,
            edition,
            loader: None,
            moments: vec![Some(StateId::FRESH)],
            is_restarted: false,
            slowest: Vec::new(),
        })
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities {
            randomness: Randomness::Seen,
            assumption: "a freshly loaded file starts afresh: what the bot learns between games is not seen",
            editions: if self.learnt().has_editions { EDITIONS } else { 1 },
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
        let call = if self.call.is_bare_name() {
            format!("{}(grid)", self.call.expression)
        } else {
            self.call.expression.clone()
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
        self.learnt().skipped.iter().map(|part| format!("While loading the file, {part}.")).collect()
    }
}

struct FunctionInstance<'a> {
    driver: &'a FunctionDriver,
    edition: u32,
    loader: Option<Loader>,
    /// The loader's stack of moments, up to the one in which the next turn is played.
    moments: Vec<Option<StateId>>,
    /// Whether the next turn is the first since a restart.
    is_restarted: bool,
    /// Indexed by the number of marks: the longest that a call has taken.
    slowest: Vec<Duration>,
}

impl Instance for FunctionInstance<'_> {
    fn restart(&mut self) {
        let can_return =
            self.loader.as_ref().is_some_and(|loader| loader.loading.returns_to != Returns::None);
        if !can_return && self.moments.len() > 1 {
            self.loader = None;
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

    fn turn(&mut self, ask: &Ask) -> Result<Turn, DriverError> {
        let driver = self.driver;
        let Some(mut loader) = self
            .loader
            .take()
            .map_or_else(|| driver.load(self.edition, ask.deadline), |loader| Ok(Some(loader)))?
        else {
            return Ok(Turn::certain(Outcome::Unplayed, None, ask.dice));
        };
        let (board, mark) = driver.settings.view(ask.position);
        let request = json!({
            "from": self.moments.len() - 1,
            "afresh": std::mem::take(&mut self.is_restarted),
            "board": board,
            "mark": mark.to_string(),
            "dice": WireDice::from(ask.dice),
            "most": self.affordable_calls(ask),
        });
        let reply = match loader.ask(&request, || driver.settings.wait(ask.deadline))? {
            Ok(reply) => reply,
            Err((silence, wait)) => {
                self.moments.truncate(1);
                return Ok(Turn::certain(missing(&silence, wait, None, &loader.process), None, ask.dice));
            }
        };
        driver.learnt().has_editions |= reply.hash_order;

        let turn = self.read(reply, ask.position, &loader);
        self.loader = Some(loader);
        Ok(turn)
    }
}

impl FunctionInstance<'_> {
    fn forks(&self) -> bool {
        self.loader.as_ref().is_some_and(|loader| loader.loading.returns_to == Returns::Any)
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

    fn read(&mut self, reply: Reply, position: Position, loader: &Loader) -> Turn {
        let Reply { branches: calls, next, calls: answers, drew, chance, seconds, .. } = reply;
        let digest = |state: &String| {
            if Some(state) == loader.loading.state.as_ref() { StateId::FRESH } else { StateId::of(state) }
        };
        let mut branches = Vec::new();
        for called in calls {
            let (outcomes, memory) =
                (self.driver.outcomes(&called, position, loader), called.state.as_ref().map(digest));
            let (dice, weight) = (
                Dice::from(called.dice),
                Fraction::new(called.weight.0.into(), called.weight.1.max(1).into()),
            );
            branches.extend(outcomes.into_iter().map(|(outcome, chance)| Branch {
                outcome,
                memory,
                dice: dice.clone(),
                weight: weight * chance,
            }));
        }
        let memory = branches.last().and_then(|branch| branch.memory);
        if memory.is_none() || self.moments.last() != Some(&memory) {
            self.moments.push(memory);
        }

        let thinking = Duration::try_from_secs_f64(seconds).unwrap_or_default();
        self.slowest.resize(self.slowest.len().max(position.marks() + 1), Duration::ZERO);
        self.slowest[position.marks()] =
            self.slowest[position.marks()].max(thinking).max(Duration::from_nanos(1));
        let on_loading = loader.loading.chance.as_ref().map(|chance| format!("while loading, {chance}"));
        Turn {
            branches,
            answers,
            next: next.map(Dice::from),
            drew,
            chance: on_loading.or(chance),
            thinking: Some(thinking),
        }
    }
}
