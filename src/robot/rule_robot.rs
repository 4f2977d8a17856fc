//! A robot that tries a list of rules in order.

use super::{Cause, Decision, Described, Fault, Memory, Robot, Rule};
use crate::game::{CellSet, Position};

pub(crate) const MAX_STEPS: usize = 32;

/// A step with `tries` counts those spent in this many bits of the memory. A robot
/// moves at most eight times a game, so the count cannot overflow.
const COUNTER_BITS: usize = 4;

pub(super) const MAX_LIMITED_STEPS: usize = u64::BITS as usize / COUNTER_BITS;

/// Which of a step's cells the robot may play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Pick {
    First,
    Random,
}

/// One entry in a robot's list: the cells of any of its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Step {
    /// Bit `i` stands for `Rule::ALL[i]`.
    rules: u16,
    /// How often in a game the step may be reached.
    pub(super) tries: Option<u32>,
    pub(super) diagonals: bool,
    pub(super) pick: Pick,
}

impl Step {
    /// A step with default options.
    pub(crate) fn of(rules: impl IntoIterator<Item = Rule>) -> Self {
        let rules = rules.into_iter().fold(0, |set, rule| set | 1 << rule.place());
        Self { rules, tries: None, diagonals: true, pick: Pick::First }
    }

    /// The same step, free to play any of its cells.
    pub(crate) fn at_random(self) -> Self {
        Self { pick: Pick::Random, ..self }
    }

    pub(super) fn rules(self) -> impl Iterator<Item = Rule> {
        let mut left = self.rules;
        std::iter::from_fn(move || {
            let rule = *Rule::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(rule)
        })
    }

    /// `open-row`, or `win+block` for a list of rules.
    pub(crate) fn name(self) -> String {
        self.rules().map(Rule::name).collect::<Vec<_>>().join("+")
    }

    #[inline(always)]
    fn cells(self, position: Position) -> CellSet {
        let shape = position.shape();
        let lines = if self.diagonals { shape.lines() } else { shape.straight_lines() };
        let found = self.rules().fold(CellSet::EMPTY, |found, rule| found | rule.find(position, lines));
        match self.pick {
            Pick::First => found.lowest(),
            Pick::Random => found,
        }
    }
}

/// A robot defined by a rule file: the first step that finds a cell decides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleRobot {
    pub(crate) name: String,
    pub(crate) description: Option<String>,
    pub(crate) steps: Vec<Step>,
}

impl RuleRobot {
    /// The robot's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn unnamed(steps: Vec<Step>) -> Self {
        Self { name: String::new(), description: None, steps }
    }
}

impl Robot for RuleRobot {
    fn decide(&self, position: Position, mut memory: Memory) -> Decision {
        let mut counter = 0;
        for (index, step) in self.steps.iter().enumerate() {
            if let Some(tries) = step.tries {
                let shift = counter * COUNTER_BITS;
                counter += 1;
                if memory.0 >> shift & ((1 << COUNTER_BITS) - 1) >= u64::from(tries) {
                    continue;
                }
                memory.0 += 1 << shift;
            }
            let cells = step.cells(position);
            if !cells.is_empty() {
                return Decision { cells, may_forfeit: false, step: Some(index as u8), memory };
            }
        }
        Decision::any_of(CellSet::EMPTY)
    }
}

impl Described for RuleRobot {
    fn fault(&self, _: Position, _: Memory) -> Fault {
        Cause::NoRule.with("no step finds a cell; a last step with rule = \"any\" always does")
    }

    fn step_names(&self) -> Vec<String> {
        self.steps.iter().map(|step| step.name()).collect()
    }

    fn has_memory(&self) -> bool {
        self.steps.iter().any(|step| step.tries.is_some())
    }
}
