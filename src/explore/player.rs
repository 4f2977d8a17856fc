//! An instance, and the way to bring it to any turn of any game.

use std::time::{Duration, Instant};

use super::job::{Job, State, Step};
use super::{Ask, Instance, Outcome, Turn};
use crate::refusal::Refusal;
use crate::sandbox::Deadline;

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

impl<'a> Player<'a> {
    pub(super) fn new(instance: Box<dyn Instance + 'a>, merges: bool) -> Self {
        Self { instance, here: None, merges }
    }

    /// The same instance as a player that shares nothing with its games so far, if it can be one.
    pub(super) fn into_newcomer(self) -> Option<Self> {
        self.instance.restarts_as_new().then(|| Self::new(self.instance, false))
    }

    pub(super) fn attempt(&mut self, job: &Job, deadline: Deadline) -> Result<Attempt, Refusal> {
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
