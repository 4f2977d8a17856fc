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
    pub(crate) draws: u64,
    /// Whether the robot has shown chance on any board.
    pub(crate) has_varied: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Margin {
    pub(super) variance: f64,
    /// How much one draw counts for: one over the number of whole games that the sample is worth.
    grain: f64,
}

impl Margin {
    /// The 95% interval around `odds`. As Wilson's does, it allows on each side for the answers that
    /// were not drawn, so it has a width even where nothing varied.
    pub(crate) fn interval(self, odds: Probability) -> (f64, f64) {
        let (estimate, pull) = (odds.to_f64(), Z_95 * Z_95 * self.grain);
        let reach = |room: f64| {
            let unseen = room * pull / (1.0 + pull) / 2.0;
            (unseen + unseen.hypot(Z_95 * self.variance.sqrt())).min(room)
        };
        (estimate - reach(estimate), estimate + reach(1.0 - estimate))
    }
}

impl Margins {
    /// `None` if none of the robot's answers is a sample.
    pub(super) fn of(weigher: &mut Weigher) -> Option<Self> {
        let boards = Vec::from_iter(boards(weigher).into_values());
        let has_varied = boards.iter().any(|board| board.has_varied);
        let overall = weigher.outlook(weigher.tree.root());
        let margin = |measure: Measure| Margin {
            variance: boards
                .iter()
                .filter(|_| has_varied)
                .map(|board| board.variance(measure, overall))
                .sum(),
            grain: boards.iter().map(|board| board.traffic.powi(2) / board.draws).sum(),
        };
        (!boards.is_empty()).then(|| Self {
            win: margin(|outlook| outlook.win),
            loss: margin(|outlook| outlook.loss),
            draws: boards.iter().map(|board| board.draws as u64).sum(),
            has_varied,
        })
    }
}

type Measure = fn(Outlook) -> Fraction;

/// A board on which the robot was sampled.
#[derive(Default)]
struct Board {
    draws: f64,
    has_varied: bool,
    /// The chance that a game comes here.
    traffic: f64,
    /// `None` stands for a forfeit.
    options: BTreeMap<Option<Cell>, Ways>,
}

/// For each state of the robot on a board: the chance that a game takes one answer there, and where that leads.
type Ways = Vec<(f64, Outlook)>;

impl Board {
    fn variance(&self, measure: Measure, overall: Outlook) -> f64 {
        let flow = |ways: &Ways| ways.iter().map(|(flow, _)| flow).sum::<f64>();
        let part = |ways: &Ways| ways.iter().map(|&(flow, next)| flow * measure(next).to_f64()).sum::<f64>();
        let mean: f64 = self.options.values().map(part).sum();
        if self.draws < 2.0 {
            // One draw shows no spread. Its distance from any fixed value is, on average, no less than that.
            return (mean - self.traffic * measure(overall).to_f64()).powi(2);
        }
        let drawn = self.options.values().filter(|ways| flow(ways) > 0.0);
        let shares = drawn.map(|ways| (flow(ways) / self.traffic, part(ways)));
        let spread: f64 = shares.map(|(share, part)| share * (part / share - mean).powi(2)).sum();
        if self.has_varied { spread / (self.draws - 1.0) } else { 0.0 }
    }
}

fn boards(weigher: &mut Weigher) -> BTreeMap<Position, Board> {
    let (tree, robot) = (weigher.tree, weigher.robot);
    let mut boards: BTreeMap<Position, Board> = BTreeMap::new();
    let mut pending: BTreeMap<State, f64> = BTreeMap::from([(tree.root(), 1.0)]);
    // States sort by their number of marks, so all the traffic to one is in before it is taken.
    while let Some((state, traffic)) = pending.pop_first() {
        let events = events(tree, robot, state);
        let answer = robot.answer(state.position, state.memory).filter(|_| tree.asks_robot(state.position));
        if let Some(sample) = answer.and_then(|answer| answer.sample) {
            let board = boards.entry(state.position).or_default();
            (board.draws, board.traffic) = (f64::from(sample.draws.max(1)), board.traffic + traffic);
            board.has_varied = sample.has_varied;
            for (event, chance) in &events {
                let cell = if let Event::Move(cell, _) = event { Some(*cell) } else { None };
                board
                    .options
                    .entry(cell)
                    .or_default()
                    .push((traffic * chance.to_f64(), weigher.after(event)));
            }
        }
        for (event, chance) in events {
            if let Event::Move(_, next) = event {
                *pending.entry(next).or_default() += traffic * chance.to_f64();
            }
        }
    }
    boards
}
