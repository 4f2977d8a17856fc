//! One agent with a game in it.

use std::ops::Range;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::json;

use super::history::History;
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

/// A reply that took this long is worth keeping.
const DEAR: Duration = Duration::from_millis(100);

/// The end of an exchange.
struct Moment {
    /// `None` if the game had ended.
    memory: Option<StateId>,
    is_kept: bool,
    /// How many outputs there had been.
    outputs: usize,
    /// `None` after chance that is not in our hands.
    history: Option<History>,
    draws: Draws,
    thinking: Option<Duration>,
    /// What it would take to get here again from the moment before.
    cost: Duration,
}

/// An exchange that is wanted, as any run of the `edition` could give it.
pub(super) struct Goal<'a> {
    pub(super) edition: u32,
    pub(super) from: History,
    pub(super) to: History,
    pub(super) dice: &'a Dice,
}

pub(super) struct Run {
    agent: Agent,
    edition: u32,
    is_alive: bool,
    restarts: bool,
    pub(super) forks: bool,
    pub(super) has_editions: bool,
    /// Those of the latest line of play. The agent counts them from 1.
    moments: Vec<Moment>,
    /// How many of them lead to the next exchange, which drops the rest.
    here: usize,
    /// All that was printed in that line of play, escape codes and all, from one wait to the next.
    outputs: Vec<String>,
    screen: Screen,
    /// How many outputs are on the screen.
    shown: usize,
}

impl Run {
    pub(super) fn start(agents: &Arc<Agents>, edition: u32, patience: Patience) -> Result<Self, Refusal> {
        let orders = json!({"max_bytes": patience.max_bytes, "kept_moments": KEPT_MOMENTS});
        Ok(Self {
            agent: agents.start(orders, edition)?,
            edition,
            is_alive: true,
            restarts: true,
            forks: true,
            has_editions: false,
            moments: Vec::new(),
            here: 0,
            outputs: Vec::new(),
            screen: Screen::default(),
            shown: 0,
        })
    }

    pub(super) fn edition(&self) -> u32 {
        self.edition
    }

    pub(super) fn is_alive(&self) -> bool {
        self.is_alive
    }

    fn present(&self) -> Option<&Moment> {
        self.moments[..self.here].last()
    }

    pub(super) fn has_ended(&self) -> bool {
        self.present().is_some_and(|moment| moment.memory.is_none())
    }

    pub(super) fn history(&self) -> Option<History> {
        self.present().map_or(Some(History::default()), |moment| moment.history.clone())
    }

    /// How many outputs there have been up to here.
    pub(super) fn outputs(&self) -> usize {
        self.present().map_or(0, |moment| moment.outputs)
    }

    pub(super) fn can_restart(&self) -> bool {
        self.restarts && self.is_alive
    }

    pub(super) fn restarted(self) -> Option<Self> {
        self.restarts.then_some(Self { here: 0, ..self })
    }

    pub(super) fn resume(&mut self, memory: StateId) -> bool {
        let found = self.at_hand().rfind(|(_, moment)| moment.memory == Some(memory));
        found.map(|(number, _)| number).inspect(|&number| self.here = number).is_some()
    }

    /// The moments that a request may name, with their numbers.
    fn at_hand(&self) -> impl DoubleEndedIterator<Item = (usize, &Moment)> {
        let latest = self.moments.len();
        let numbered = (1..latest + 1).zip(&self.moments);
        numbered
            .filter(move |&(number, moment)| moment.memory.is_some() && (moment.is_kept || number == latest))
    }

    /// The cost of its first dear moment, if the next exchange would drop that and another run could use it.
    pub(super) fn worth(&self) -> Duration {
        let first = self.at_hand().find(|(_, moment)| moment.cost >= DEAR);
        let at_risk = first
            .filter(|&(number, moment)| number > self.here && moment.is_kept && moment.history.is_some());
        at_risk.map_or(Duration::ZERO, |(_, moment)| moment.cost)
    }

    /// The moments to play from on the way to `goal`, each with the dear reply that this spares. One that was played
    /// with other dice counts too, since an agent may hold a turn at its first draw.
    fn ahead(&self, goal: &Goal) -> impl Iterator<Item = (usize, Duration)> {
        let with_dice = goal.to.clone().with(goal.dice);
        let dear = self.at_hand().filter(|(_, moment)| self.edition == goal.edition && moment.cost >= DEAR);
        dear.filter_map(move |(number, moment)| {
            let history = moment.history.as_ref()?;
            let is_on_the_way = with_dice.starts_with(history) && !goal.from.starts_with(history);
            let is_beside = moment.is_kept && history.is_a_branch_of(&goal.to);
            (is_on_the_way || is_beside).then_some((number - usize::from(!is_on_the_way), moment.cost))
        })
    }

    pub(super) fn saving(&self, goal: &Goal) -> Option<Duration> {
        self.ahead(goal).map(|(_, cost)| cost).reduce(|sum, cost| sum + cost)
    }

    /// Gets to `goal` from the nearest moment that it holds. The outputs are those from `first` on.
    pub(super) fn reach(
        &mut self,
        goal: &Goal,
        first: usize,
        patience: Patience,
    ) -> Result<Exchange, Refusal> {
        self.here = self.ahead(goal).last().map_or(self.here, |(number, _)| number);
        match self.history().and_then(|history| goal.to.lines_since(&history)) {
            Some(lines) if self.here == 0 || !lines.is_empty() => {
                self.type_lines(&lines, goal.dice, first, patience)
            }
            _ => {
                let outputs = self.show(first..self.outputs());
                let Moment { memory, ref draws, thinking, .. } = self.moments[self.here - 1];
                Ok(Exchange { outputs, end: End::Waiting, memory, draws: Some(draws.clone()), thinking })
            }
        }
    }

    /// The text that each of those outputs puts on the screen.
    fn show(&mut self, wanted: Range<usize>) -> Vec<String> {
        if self.shown > wanted.start {
            (self.screen, self.shown) = (Screen::default(), 0);
        }
        let mut texts = Vec::new();
        for index in self.shown..wanted.end {
            if index > 0 {
                self.screen.enter();
            }
            let text = self.screen.show(self.outputs[index].as_bytes());
            texts.extend(wanted.contains(&index).then_some(text));
        }
        self.shown = wanted.end;
        texts
    }

    /// The outputs are those from `first` on.
    pub(super) fn type_lines(
        &mut self,
        lines: &[String],
        dice: &Dice,
        first: usize,
        patience: Patience,
    ) -> Result<Exchange, Refusal> {
        let (is_new, since) = (self.moments.is_empty(), Instant::now());
        self.agent.request(
            &json!({"from": self.here, "lines": lines, "dice": [dice], "max_bytes": patience.max_bytes}),
        );
        self.moments.truncate(self.here);
        self.outputs.truncate(self.outputs());
        if self.shown > self.outputs.len() {
            (self.screen, self.shown) = (Screen::default(), 0);
        }
        if self.outputs.is_empty() {
            self.outputs.push(String::new());
        }

        let answer = self.listen(patience.wait)?;
        let outputs = self.show(first..self.outputs.len());
        let played = match answer {
            Ok(played) => played,
            Err(silence) => return Ok(self.lost(&silence, outputs)),
        };
        let history =
            self.history().filter(|_| played.draws.unfollowed.is_none()).map(|history| history.then(lines));
        let history =
            history.map(|history| if played.draws.is_steady() { history } else { history.with(dice) });
        // Going back spares the start of the agent anyway.
        self.read(played, outputs, history, (!is_new).then(|| since.elapsed()))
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
                Ok(Message::Busy(())) => (stopwatch, is_interrupted) = (Stopwatch::start(wait), false),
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

    fn read(
        &mut self,
        played: Played,
        outputs: Vec<String>,
        history: Option<History>,
        cost: Option<Duration>,
    ) -> Result<Exchange, Refusal> {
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
        self.has_editions |= hash_order;
        self.forks &= forks;
        // The start is kept as it went, so one that was cut off would be cut off again, however patient we are.
        let was_cut_off = matches!(end, End::TimedOut | End::Flooded) && self.outputs.len() == 1;
        self.restarts = rewinds != Some(Rewinds::Never) && !was_cut_off;

        let thinking = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        self.moments.push(Moment {
            memory: (end == End::Waiting).then_some(memory),
            is_kept: forks && self.moments.len() < KEPT_MOMENTS,
            outputs: self.outputs.len(),
            history,
            draws: draws.clone(),
            thinking,
            cost: cost.max(thinking).unwrap_or_default(),
        });
        self.here = self.moments.len();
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
        Exchange { outputs, draws: Some(Draws { unfollowed, ..Draws::default() }), ..Exchange::empty(end) }
    }

    fn death(&self, status: ExitStatus) -> End {
        let cause = format!("the interpreter ended ({status})\n{}", self.agent.process.errors());
        if status.success() { End::Exited } else { End::Crashed(cause.trim_end().to_owned()) }
    }
}
