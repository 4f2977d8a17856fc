//! A turn that is to be played, and the way to it.

use super::{Branch, Dice, Scope, StateId};
use crate::game::{Cell, Position, Route, Side};

/// What a bot remembers, as far as games may be merged on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum State {
    Seen(StateId),
    /// A digest of the way here, which no other game shares.
    Unseen(StateId),
}

/// All that the rest of a game depends on, when the user has just moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Spot {
    pub(super) position: Position,
    pub(super) state: State,
}

impl Spot {
    pub(super) fn fresh(position: Position) -> Self {
        Self { position, state: State::Seen(StateId::FRESH) }
    }

    pub(super) fn first(self) -> Side {
        Side::first_when_robot_is(self.position.turn())
    }

    /// The bot's state once `branch` has made its move from here. Without `merges`, digests are not trusted.
    pub(super) fn state_after(self, cell: Option<Cell>, branch: &Branch, merges: bool) -> State {
        match (branch.memory.filter(|_| merges), &branch.dice) {
            (Some(memory), _) => State::Seen(memory),
            // A proof must allow that draws which gave the same move left different memories.
            (None, Dice::Script(script)) => State::Unseen(StateId::of((self, cell, script))),
            (None, _) => State::Unseen(StateId::of((self, cell))),
        }
    }
}

/// One turn of the bot's in a game.
#[derive(Clone, Debug)]
pub(super) struct Step {
    pub(super) spot: Spot,
    /// The moves that led to it.
    pub(super) route: Route,
    pub(super) dice: Dice,
    /// Whether its answers go into the odds. Only those may that were asked for without a look at the
    /// answers on this board: to draw again because a slip was seen would water the slip down.
    pub(super) is_measured: bool,
}

/// A game so far: its last step is the one to play, and those before it are the way there.
#[derive(Clone, Debug)]
pub(super) struct Job {
    pub(super) steps: Vec<Step>,
    /// How many answers are wanted.
    pub(super) most: u32,
    /// The units of progress that it stands for, with all that follows from it.
    pub(super) share: usize,
}

impl Job {
    /// The bot's first turn in each kind of game that `scope` ask for.
    pub(super) fn openings(scope: &Scope) -> impl Iterator<Item = Self> {
        scope.firsts.iter().flat_map(|&first| Self::openings_of(scope, first))
    }

    /// Its first turn in each game that `first` starts.
    pub(super) fn openings_of(scope: &Scope, first: Side) -> impl Iterator<Item = Self> {
        let start = Route::default();
        let routes = match first {
            Side::Robot => vec![start],
            Side::User => {
                scope.user_moves(start.end(scope.shape)).iter().map(|cell| start.then(cell)).collect()
            }
        };
        let jobs =
            routes.into_iter().map(|route| Self::opening(route.end(scope.shape), route, Dice::FIRST_BRANCH));
        jobs.filter(|job| !job.spot().position.is_over())
    }

    /// A fresh bot's turn in `position`.
    pub(super) fn opening(position: Position, route: Route, dice: Dice) -> Self {
        Self {
            steps: vec![Step { spot: Spot::fresh(position), route, dice, is_measured: false }],
            most: 1,
            share: 0,
        }
    }

    pub(super) fn last(&self) -> &Step {
        &self.steps[self.steps.len() - 1]
    }

    pub(super) fn spot(&self) -> Spot {
        self.last().spot
    }

    /// The same turn, with other dice.
    pub(super) fn with(&self, dice: Dice, most: u32) -> Self {
        let mut steps = self.steps.clone();
        steps[self.steps.len() - 1].dice = dice;
        Self { steps, most, share: 0 }
    }

    /// The game up to step `index`, for one answer.
    pub(super) fn up_to(&self, index: usize) -> Self {
        Self { steps: self.steps[..=index].to_vec(), most: 1, share: 0 }
    }

    /// The same turn, with its answers going into the odds or not.
    pub(super) fn measured(mut self, is_measured: bool) -> Self {
        let last = self.steps.len() - 1;
        self.steps[last].is_measured = is_measured;
        self
    }

    /// The next turn, once the bot has made `reply` and the user has answered with `cell`.
    pub(super) fn then(&self, reply: &BotMove, cell: Cell, dice: Dice) -> Self {
        let mut job = self.with(reply.dice.clone(), 1).measured(false);
        let spot = reply.spot_after(self.spot(), cell);
        job.steps.push(Step {
            spot,
            route: self.last().route.then(reply.cell).then(cell),
            dice,
            is_measured: false,
        });
        job
    }

    /// The bot's move at step `index`, which is not the last.
    pub(super) fn move_at(&self, index: usize) -> Option<Cell> {
        self.steps[index + 1].route.cells().nth(self.steps[index].route.len())
    }
}

/// A legal move of the bot's, and how to get it again.
#[derive(Clone, Debug)]
pub(super) struct BotMove {
    pub(super) cell: Cell,
    pub(super) state: State,
    pub(super) dice: Dice,
}

impl BotMove {
    /// Where the game stands once this is played in `spot`, and the user has answered with `cell`.
    pub(super) fn spot_after(&self, spot: Spot, cell: Cell) -> Spot {
        Spot { position: spot.position.after(self.cell).after(cell), state: self.state }
    }
}

/// Deals `units` out among `jobs`, and gives what is left over.
pub(super) fn share_out(units: usize, jobs: &mut [Job]) -> usize {
    let each = units.checked_div(jobs.len()).unwrap_or(0);
    jobs.iter_mut().for_each(|job| job.share = each);
    units - each * jobs.len()
}
