//! An instance, and the way to bring it to any turn of any game.

use std::time::{Duration, Instant};

use super::chain::Chain;
use super::draws::{CONTRADICTION, placed};
use super::job::{Job, State, Step};
use super::{Ask, Dice, Instance, Outcome, Turn};
use crate::refusal::Refusal;
use crate::sandbox::Deadline;

/// So many of a position's branches are followed whatever they cost, and the rest if they fit in the time.
pub(super) const FEW_BRANCHES: u32 = 25;
pub(super) const TIME_FOR_BRANCHES: Duration = Duration::from_secs(10);

pub(super) fn too_many_branches(turn: &Turn) -> String {
    let doubt =
        format!("following its random choices takes over {} s in one position", TIME_FOR_BRANCHES.as_secs());
    placed(&doubt, &turn.last_draws.place)
}

pub(super) struct Player<'a> {
    instance: Box<dyn Instance + 'a>,
    /// The state in which the bot's latest move left it.
    here: Option<State>,
    /// Whether a digest is trusted to stand for the game that led to it.
    merges: bool,
}

/// How a job went.
pub(super) struct Attempt {
    /// The turns that were replayed on the way, each with the index of its step.
    pub(super) replays: Vec<(usize, Turn)>,
    /// The index of the step that was played last: an earlier one than the job's own if the bot turned aside.
    pub(super) step: usize,
    pub(super) turn: Turn,
    /// For all of it.
    pub(super) took: Duration,
}

impl Attempt {
    /// Whether it came to the turn of `job`, and no chance got out of our hands there.
    fn is_followed(&self, job: &Job) -> bool {
        self.step + 1 == job.steps.len() && self.turn.chance.is_none()
    }
}

impl<'a> Player<'a> {
    pub(super) fn new(instance: Box<dyn Instance + 'a>, merges: bool) -> Self {
        Self { instance, here: None, merges }
    }

    /// The same instance as a player that shares nothing with its games so far, if it can be one.
    pub(super) fn into_newcomer(self) -> Option<Self> {
        self.instance.restarts_as_new().then(|| Self::new(self.instance, false))
    }

    /// A job that asks for several answers gets all that are left, once its draws may loop.
    pub(super) fn attempt(&mut self, job: &Job, deadline: Deadline) -> Result<Attempt, Refusal> {
        let attempt = self.walk(job, deadline)?;
        let may_loop = job.most > 1 && attempt.is_followed(job) && attempt.turn.last_draws.may_loop();
        if may_loop { self.close_loops(job, attempt, deadline) } else { Ok(attempt) }
    }

    fn close_loops(&mut self, job: &Job, first: Attempt, deadline: Deadline) -> Result<Attempt, Refusal> {
        let (Attempt { replays, step, mut turn, took }, since) = (first, Instant::now());
        let dice = Dice::FIRST_BRANCH.repeating(&turn.last_draws);
        let own = turn.branches.extract_if(.., |branch| branch.dice == dice).collect();

        let mut chain = Chain::begin(&turn.last_draws.followed, own);
        while let Ok(known) = &mut chain
            && let Some(dice) = known.unexplored()
        {
            if turn.answers > 4 * FEW_BRANCHES && since.elapsed() > TIME_FOR_BRANCHES {
                turn.chance = Some(too_many_branches(&turn));
                return Ok(Attempt { replays, step, turn, took });
            }
            let next = self.walk(&job.with(dice, 1), deadline)?;
            if !next.is_followed(job) {
                return Ok(next);
            }
            turn.answers += 1;
            turn.thinking = turn.thinking.into_iter().chain(next.turn.thinking).min();
            if let Err(contradiction) = known.enter(&next.turn.last_draws.followed, next.turn.branches) {
                chain = Err(contradiction);
            }
        }
        match chain {
            Ok(chain) => turn.branches.extend(chain.solve()),
            Err(_) => turn.chance = Some(CONTRADICTION.to_owned()),
        }
        Ok(Attempt { replays, step, turn: Turn { next: None, ..turn }, took: took + since.elapsed() })
    }

    fn walk(&mut self, job: &Job, deadline: Deadline) -> Result<Attempt, Refusal> {
        let (mut replays, last, since) = (Vec::new(), job.steps.len() - 1, Instant::now());
        for step in self.nearest(&job.steps)..last {
            let turn = self.play(&job.steps[step], 1, deadline)?;
            if turn.branches.iter().all(|branch| branch.outcome.cell() != job.move_at(step)) {
                return Ok(Attempt { replays, step, turn, took: since.elapsed() });
            }
            replays.push((step, turn));
        }
        let turn = self.play(job.last(), job.most, deadline)?;
        Ok(Attempt { replays, step: last, turn, took: since.elapsed() })
    }

    /// Brings the instance to the latest of `steps` that takes no replay, and gives its index.
    fn nearest(&mut self, steps: &[Step]) -> usize {
        let is_at_hand = |step: &Step| match step.spot.state {
            State::Seen(memory) => self.merges && self.instance.resume(memory),
            unseen => self.here == Some(unseen),
        };
        steps.iter().rposition(is_at_hand).unwrap_or_else(|| {
            self.instance.restart();
            0
        })
    }

    fn play(&mut self, step: &Step, most: u32, deadline: Deadline) -> Result<Turn, Refusal> {
        let Step { spot, route, dice, .. } = step;
        let turn =
            self.instance.turn(&Ask { route: *route, position: spot.position, dice, most, deadline })?;
        self.here = turn.branches.last().and_then(|branch| match branch.outcome {
            Outcome::Move(cell) => Some(spot.state_after(Some(cell), branch, self.merges)),
            _ => None,
        });
        Ok(turn)
    }
}
