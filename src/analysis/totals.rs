//! Tallies and odds, overall and per opening.

use bytemuck::Zeroable;
use rayon::prelude::*;

use super::Probability;
use super::score::{Ply, Score, Wide, scale};
use super::tree::{Ending, State, Tree};
use crate::game::{Cell, Mark};

/// Complete games, by how they end for the robot. A game is a distinct sequence of
/// moves, so shares of games are not probabilities: see [`Odds`] for those.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Games in which the robot completes a line.
    pub wins: u64,
    /// Games that fill the board without a line.
    pub draws: u64,
    /// Games in which the user completes a line.
    pub losses: u64,
    /// Games in which the robot gives no legal move.
    pub forfeits: u64,
}

impl Tally {
    /// The number of games.
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.defeats()
    }

    /// Losses and forfeits together.
    pub(crate) fn defeats(self) -> u64 {
        self.losses + self.forfeits
    }

    fn of(score: Wide) -> Self {
        let games = score.games;
        let count = |ending: Ending| games[ending as usize];
        Self {
            wins: count(Ending::Win),
            draws: count(Ending::Draw),
            losses: count(Ending::Loss),
            forfeits: count(Ending::Forfeit),
        }
    }
}

/// The robot's chances. The cells of a [`Decision`](crate::Decision) are equally likely, and
/// a forfeit counts as a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Odds {
    /// Of winning against a user who moves at random.
    pub win: Probability,
    /// Of drawing with that user.
    pub draw: Probability,
    /// Of losing to that user.
    pub loss: Probability,
    /// Of losing to the most dangerous user, who knows its rules but not its dice.
    pub worst_loss: Probability,
}

/// Names one of the [`Odds`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Chance {
    Win,
    Draw,
    Loss,
    WorstLoss,
}

impl Odds {
    pub(crate) fn of_kind(self, chance: Chance) -> Probability {
        match chance {
            Chance::Win => self.win,
            Chance::Draw => self.draw,
            Chance::Loss => self.loss,
            Chance::WorstLoss => self.worst_loss,
        }
    }

    fn of(score: Wide, certain: u128) -> Self {
        let share = |part| Probability::new(part, certain);
        let draw = certain - score.win - score.loss;
        Self {
            win: share(score.win),
            draw: share(draw),
            loss: share(score.loss),
            worst_loss: share(score.worst),
        }
    }
}

/// The games in which the user's first move is `cell`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Opening {
    pub(crate) cell: Cell,
    pub(crate) tally: Tally,
    pub(crate) odds: Odds,
}

/// What comes of every game against one robot, with one first mover.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Totals {
    /// The games, by result.
    pub tally: Tally,
    /// The exact odds.
    pub odds: Odds,
    pub(crate) openings: Vec<Opening>,
}

impl Totals {
    /// The number of marks on the board after the user's first move.
    pub(super) fn opening_marks(tree: Tree) -> usize {
        if tree.mark == Mark::X { 2 } else { 1 }
    }

    /// Plays the moves up to the user's first, in parallel. An engine gives the score
    /// of each state after it.
    pub(super) fn gather(tree: Tree, score_of: &(dyn Fn(State) -> Wide + Sync)) -> Self {
        let (score, openings) = descend(tree, tree.root(), score_of);
        let certain = scale(tree, Self::opening_marks(tree));
        let opening = |cell| {
            // Each first move of the robot's that leaves `cell` free leads to it with the same chance.
            let scores: Vec<Wide> =
                openings.iter().filter(|(other, _)| *other == cell).map(|&(_, score)| score).collect();
            let sum = scores.iter().fold(Wide::zeroed(), |sum, &score| sum.with(score, true));
            let ways = scores.len() as u128;
            (ways > 0).then(|| Opening { cell, tally: Tally::of(sum), odds: Odds::of(sum, certain * ways) })
        };
        let openings = tree.shape.regions().all.iter().filter_map(opening).collect();
        Self { tally: Tally::of(score), odds: Odds::of(score, scale(tree, 0)), openings }
    }
}

/// The score of `state`, and that of each opening below it.
fn descend(tree: Tree, state: State, score_of: &(dyn Fn(State) -> Wide + Sync)) -> (Wide, Vec<(Cell, Wide)>) {
    let (marks, branches) = (state.position.marks(), tree.branches(state));
    let child = |cell| {
        let child = branches.follow(state, cell);
        if tree.robot_moves_after(marks) {
            return descend(tree, child, score_of);
        }
        let score = score_of(child);
        (score, vec![(cell, score)])
    };
    let cells: Vec<Cell> = branches.cells.iter().collect();
    let (scores, openings): (Vec<Wide>, Vec<_>) = cells.into_par_iter().map(child).unzip();
    (Ply::new(tree, marks).score(branches.ending, scores.into_iter()), openings.concat())
}
