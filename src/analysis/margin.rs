//! How far the odds of a sample may be from the truth.
//!
//! The odds are a sum, over the boards, of the chance to come there times the mean worth of the
//! moves that were drawn there. Each board was sampled on its own, so the variances of those terms add up.

use std::collections::BTreeMap;

use super::Probability;
use super::tree::State;
use super::weighted::{Event, Outlook, Weigher, events};
use crate::game::{Cell, Fraction, Position};

/// A normal variable is within this many deviations of its mean 95 times in 100.
const Z_95: f64 = 1.96;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Margins {
    pub(crate) win: Margin,
    pub(crate) loss: Margin,
    /// Along the moves of the user who seems most dangerous.
    pub(crate) worst_loss: Margin,
    pub(crate) draws: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Margin {
    pub(super) variance: f64,
    /// How much one draw counts for: one over the number of whole games that the sample is worth.
    grain: f64,
}

impl Margin {
    /// The 95% interval around `odds`. It is Wilson's, so it has a width even where nothing varied.
    pub(crate) fn interval(self, odds: Probability) -> (f64, f64) {
        let (estimate, pull) = (odds.to_f64(), Z_95 * Z_95 * self.grain);
        let middle = (estimate + pull / 2.0) / (1.0 + pull);
        let reach = Z_95 * (self.variance + pull * self.grain / 4.0).sqrt() / (1.0 + pull);
        ((middle - reach).clamp(0.0, estimate), (middle + reach).clamp(estimate, 1.0))
    }
}

#[derive(Clone, Copy)]
enum User {
    Random,
    MostDangerous,
}

impl Margins {
    /// `None` if none of the robot's answers is a sample.
    pub(super) fn of(weigher: &mut Weigher) -> Option<Self> {
        let (random, dangerous) = (boards(weigher, User::Random), boards(weigher, User::MostDangerous));
        let margin = |boards: &BTreeMap<Position, Board>, measure| Margin {
            variance: boards.values().map(|board| board.variance(measure)).sum(),
            grain: boards.values().map(|board| board.traffic.powi(2) / board.draws).sum(),
        };
        (!random.is_empty()).then(|| Self {
            win: margin(&random, |outlook| outlook.win),
            loss: margin(&random, |outlook| outlook.loss),
            worst_loss: margin(&dangerous, |outlook| outlook.worst),
            draws: random.values().map(|board| board.draws as u64).sum(),
        })
    }
}

/// A board on which the robot was sampled.
#[derive(Default)]
struct Board {
    draws: f64,
    /// The chance that a game comes here.
    traffic: f64,
    /// `None` stands for a forfeit.
    options: BTreeMap<Option<Cell>, Pick>,
}

/// One of the answers that were drawn on a board.
struct Pick {
    /// Of the draws.
    share: f64,
    /// For each state of the robot on that board: its traffic, and where the answer leads from it.
    ways: Vec<(f64, Outlook)>,
}

impl Board {
    fn variance(&self, measure: fn(Outlook) -> Fraction) -> f64 {
        let worth = |pick: &Pick| {
            pick.ways.iter().map(|&(traffic, outlook)| traffic * measure(outlook).to_f64()).sum::<f64>()
        };
        let mean: f64 = self.options.values().map(|pick| pick.share * worth(pick)).sum();
        let spread: f64 = self.options.values().map(|pick| pick.share * (worth(pick) - mean).powi(2)).sum();
        spread / (self.draws - 1.0).max(1.0)
    }
}

fn boards(weigher: &mut Weigher, user: User) -> BTreeMap<Position, Board> {
    let (tree, robot) = (weigher.tree, weigher.robot);
    let mut boards: BTreeMap<Position, Board> = BTreeMap::new();
    let mut pending: BTreeMap<State, f64> = BTreeMap::from([(tree.root(), 1.0)]);
    // States sort by their number of marks, so all the traffic to one is in before it is taken.
    while let Some((state, traffic)) = pending.pop_first() {
        let mut events = events(tree, robot, state);
        let answer = robot.answer(state.position, state.memory).filter(|_| tree.asks_robot(state.position));
        if let Some(sample) = answer.and_then(|answer| answer.sample) {
            let board = boards.entry(state.position).or_default();
            (board.draws, board.traffic) = (f64::from(sample.draws.max(1)), board.traffic + traffic);
            for (event, chance) in events.iter().filter(|_| sample.has_varied) {
                let cell = if let Event::Move(cell, _) = event { Some(*cell) } else { None };
                let pick =
                    board.options.entry(cell).or_insert(Pick { share: chance.to_f64(), ways: Vec::new() });
                pick.ways.push((traffic, weigher.after(event)));
            }
        } else if matches!(user, User::MostDangerous) && !tree.asks_robot(state.position) {
            let worst = events.into_iter().max_by_key(|(event, _)| weigher.after(event).worst);
            events = Vec::from_iter(worst.map(|(event, _)| (event, Fraction::ONE)));
        }
        for (event, chance) in events {
            if let Event::Move(_, next) = event {
                *pending.entry(next).or_default() += traffic * chance.to_f64();
            }
        }
    }
    boards
}
