//! Everything that a bot has been seen to do.

use std::collections::BTreeMap;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::job::{BotMove, Job, Spot, State};
use super::{Dice, Outcome, Turn};
use crate::game::{CellSet, Fraction, Position, Route, Side};
use crate::robot::Moves;

/// A side is given up at this many time-outs, or at the fewer if the bot has never moved.
const MAX_TIME_OUTS: usize = 8;
const MAX_TIME_OUTS_UNANSWERED: usize = 2;

#[derive(Default)]
pub(super) struct Record {
    pub(super) spots: FxHashMap<Spot, Seen>,
    /// All that was seen on each board, whatever the bot's state.
    pub(super) pools: FxHashMap<Position, Pool>,
    /// Indexed by who moves first: of the games that it was seen to lose, the one that sorts first.
    pub(super) defeats: [Option<Defeat>; 2],
    /// The first chance that it used and that could not be followed.
    pub(super) chance: Option<String>,
    /// Whether it has answered one turn in different ways, with no draw in sight.
    pub(super) varies: bool,
    pub(super) has_moved: bool,
    /// Indexed by the number of marks: a board's first so many answers go into the odds, whatever they were asked for.
    quotas: Vec<u32>,
    /// Indexed by who moves first: the moves that took too long, and whether we gave up on that side for them.
    pub(super) time_outs: [usize; 2],
    given_up: [bool; 2],
}

/// A game that the bot lost or forfeited. A time-out is none.
#[derive(Clone)]
pub(super) struct Defeat {
    pub(super) route: Route,
    /// Its last turn in that game.
    pub(super) job: Job,
}

/// What was seen in one spot.
#[derive(Default)]
pub(super) struct Seen {
    pub(super) branches: BTreeMap<(Outcome, State), Weighed>,
    /// Whether every branch was followed, or a sample taken.
    pub(super) is_played: bool,
    /// All answers, fair or not.
    pub(super) answers: u32,
    /// Games that were headed here, and that the bot turned aside.
    pub(super) misses: u32,
    pub(super) took: Duration,
}

pub(super) struct Weighed {
    /// Of all fair answers, which is the best guide to where games go.
    pub(super) weight: Fraction,
    /// Of those that go into the odds.
    pub(super) measured: Fraction,
    /// The least dice that gave it, so that the choice does not hang on which thread came first.
    pub(super) dice: Dice,
}

#[derive(Default)]
pub(super) struct Pool {
    /// The spots that are played.
    pub(super) states: Vec<State>,
    pub(super) fair: u32,
    /// Those of the fair answers that go into the odds.
    pub(super) measured: u32,
    pub(super) leaning: u32,
    /// Whether the bot has used our dice here.
    pub(super) drew: bool,
    /// Whether it has used chance of any kind here, or changed its answer.
    pub(super) is_chancy: bool,
    /// Whether any chance that it used here would have been reported.
    pub(super) is_watched: bool,
    /// The least time that an answer has taken.
    pub(super) thinking: Option<Duration>,
}

impl Seen {
    pub(super) fn moves(&self) -> Moves {
        moves_of(self.branches.keys().map(|(outcome, _)| outcome))
    }

    /// The legal moves, each with its weight.
    pub(super) fn replies(&self) -> impl Iterator<Item = (BotMove, Fraction)> {
        self.branches.iter().filter_map(|((outcome, state), Weighed { weight, dice, .. })| {
            Some((BotMove { cell: outcome.cell()?, state: *state, dice: dice.clone() }, *weight))
        })
    }

    pub(super) fn weight(&self) -> Fraction {
        self.branches.values().map(|branch| branch.weight).sum()
    }

    pub(super) fn measured(&self) -> Fraction {
        self.branches.values().map(|branch| branch.measured).sum()
    }
}

impl Outcome {
    pub(super) fn cell(&self) -> Option<crate::game::Cell> {
        if let Self::Move(cell) = self { Some(*cell) } else { None }
    }

    pub(super) fn is_time_out(&self) -> bool {
        matches!(self, Self::Forfeit(fault) if fault.is_time_out())
    }

    /// Whether it says anything about the game that was asked for.
    fn counts(&self) -> bool {
        *self != Self::OtherSideStarts
    }
}

fn moves_of<'a>(outcomes: impl Iterator<Item = &'a Outcome> + Clone) -> Moves {
    let cells: CellSet = outcomes.clone().filter_map(Outcome::cell).collect();
    Moves { cells, may_forfeit: outcomes.into_iter().any(|outcome| matches!(outcome, Outcome::Forfeit(_))) }
}

impl Record {
    pub(super) fn with_quotas(quotas: Vec<u32>) -> Self {
        Self { quotas, ..Self::default() }
    }

    /// Enters what came of the last step of `job`. If the bot has changed its answer with no draw
    /// in sight, this gives the old and the new one.
    pub(super) fn enter(&mut self, job: &Job, turn: &Turn, merges: bool) -> Option<[Moves; 2]> {
        let (spot, dice) = (job.spot(), &job.last().dice);
        let is_followed = matches!(dice, Dice::Script(_));
        let is_measured = job.last().is_measured || self.is_short_of_its_quota(spot.position);
        let seen = self.spots.entry(spot).or_default();
        let answers = [seen.moves(), moves_of(turn.branches.iter().map(|branch| &branch.outcome))];
        let differs =
            !is_followed && answers[0] != answers[1] && answers.iter().all(|moves| moves.count() > 0);

        for branch in &turn.branches {
            if branch.outcome.counts() {
                let key = (branch.outcome.clone(), spot.state_after(branch.outcome.cell(), branch, merges));
                let unweighed = || Weighed {
                    weight: Fraction::ZERO,
                    measured: Fraction::ZERO,
                    dice: branch.dice.clone(),
                };
                let known = seen.branches.entry(key).or_insert_with(unweighed);
                known.dice = known.dice.clone().min(branch.dice.clone());
                if !matches!(dice, Dice::Leaning { .. }) {
                    known.weight += branch.weight;
                }
                if is_followed || is_measured {
                    known.measured += branch.weight;
                }
            }
        }
        seen.answers += turn.answers;
        self.has_moved |= !answers[1].cells.is_empty();
        if turn.branches.iter().any(|branch| branch.outcome.is_time_out()) {
            let side = spot.first() as usize;
            let most = if self.has_moved { MAX_TIME_OUTS } else { MAX_TIME_OUTS_UNANSWERED };
            self.time_outs[side] += 1;
            self.given_up[side] |= self.time_outs[side] >= most;
        }
        self.chance = self.chance.take().or_else(|| turn.chance.clone());
        if seen.branches.is_empty() {
            return None;
        }

        let pool = self.pools.entry(spot.position).or_default();
        if !seen.is_played && (!is_followed || turn.next.is_none()) {
            seen.is_played = true;
            pool.states.push(spot.state);
        }
        pool.note(dice, turn, is_measured);
        pool.is_chancy |= differs;
        let is_unexplained = differs && !pool.drew && turn.chance.is_none();
        self.varies |= is_unexplained;
        is_unexplained.then_some(answers)
    }

    fn is_short_of_its_quota(&self, position: Position) -> bool {
        let measured = self.pools.get(&position).map_or(0, |pool| pool.measured);
        self.quotas.get(position.marks()).is_some_and(|&quota| measured < quota)
    }

    pub(super) fn played(&self, spot: Spot) -> Option<&Seen> {
        self.spots.get(&spot).filter(|seen| seen.is_played)
    }

    /// The spots that are played on this board, in a steady order.
    pub(super) fn pooled(&self, position: Position) -> impl Iterator<Item = (Spot, &Seen)> {
        let mut states = self.pools.get(&position).map(|pool| pool.states.clone()).unwrap_or_default();
        states.sort_unstable();
        states.into_iter().map(move |state| Spot { position, state }).map(|spot| (spot, &self.spots[&spot]))
    }

    pub(super) fn knows(&self, position: Position) -> bool {
        self.pools.get(&position).is_some_and(|pool| !pool.states.is_empty())
    }

    /// Whether it has used chance that could not be followed, or has varied without a draw.
    pub(super) fn has_hidden_chance(&self) -> bool {
        self.chance.is_some() || self.varies
    }

    /// On how many sides it was seen to lose.
    pub(super) fn sides_lost(&self) -> usize {
        self.defeats.iter().flatten().count()
    }

    /// On how many sides it has lost, and on how many it has timed out: the greater of two records is the worse news.
    pub(super) fn gravity(&self) -> (usize, usize) {
        (self.sides_lost(), Side::BOTH.into_iter().filter(|&first| self.has_timed_out(first)).count())
    }

    pub(super) fn has_lost(&self, first: Side) -> bool {
        self.defeats[first as usize].is_some()
    }

    pub(super) fn has_timed_out(&self, first: Side) -> bool {
        self.time_outs[first as usize] > 0
    }

    /// Whether time-outs keep coming in the games that `first` starts, so that no more of those are played.
    pub(super) fn has_given_up(&self, first: Side) -> bool {
        self.given_up[first as usize]
    }

    /// Whether this is the first defeat of all.
    pub(super) fn note_defeat(&mut self, defeat: Defeat) -> bool {
        let is_first = self.sides_lost() == 0;
        let known = &mut self.defeats[defeat.job.spot().first() as usize];
        if known.as_ref().is_none_or(|known| defeat.rank() < known.rank()) {
            *known = Some(defeat);
        }
        is_first
    }
}

impl Defeat {
    /// The defeat that `outcome` in `position` brings at once, if any: a forfeit, or a move that leaves
    /// the user a win in one.
    pub(super) fn by(outcome: &Outcome, position: Position, job: impl FnOnce() -> Job) -> Option<Self> {
        let last_moves = match *outcome {
            Outcome::Forfeit(_) if !outcome.is_time_out() => Vec::new(),
            Outcome::Move(cell) => {
                let next = position.play(cell).filter(|next| !next.is_over())?;
                vec![cell, next.winning_cells().iter().next()?]
            }
            _ => return None,
        };
        let job = job();
        Some(Self { route: last_moves.into_iter().fold(job.last().route, Route::then), job })
    }

    /// Losses come before forfeits, and then the shortest.
    pub(super) fn rank(&self) -> (bool, Route) {
        (self.is_forfeit(), self.route)
    }

    pub(super) fn is_forfeit(&self) -> bool {
        self.route == self.job.last().route
    }
}

impl Pool {
    fn note(&mut self, dice: &Dice, turn: &Turn, is_measured: bool) {
        let answers =
            if turn.branches.iter().any(|branch| branch.outcome.counts()) { turn.answers } else { 0 };
        match dice {
            Dice::Fair { .. } => self.fair += answers,
            Dice::Leaning { .. } => self.leaning += answers,
            Dice::Script(_) => {}
        }
        self.measured += if is_measured { answers } else { 0 };
        self.drew |= turn.drew;
        self.is_chancy |= !matches!(dice, Dice::Script(_)) && (turn.drew || turn.chance.is_some());
        self.thinking = self.thinking.into_iter().chain(turn.thinking).min();
    }
}
