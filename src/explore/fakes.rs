//! Bots that live in the test's own process.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use super::{
    Ask, Branch, Capabilities, Dice, Driver, Effort, Instance, Outcome, Randomness, StateId, Turn, seed_of,
};
use crate::game::{Fraction, Position};
use crate::refusal::Refusal;

/// From a board and what the bot remembers, its equally likely options, each with what it then remembers.
pub(super) type Mind = dyn Fn(Position, u64) -> Vec<(Outcome, u64)> + Sync;

/// What a fake's driver lets the explorer see.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sight {
    /// Its dice and its memory.
    All,
    /// Its dice alone.
    Dice,
    /// Its dice, and a digest that misses its memory.
    FalseDigest,
    /// Its memory alone.
    Memory,
    Nothing,
}

impl Sight {
    fn has_dice(self) -> bool {
        !matches!(self, Self::Memory | Self::Nothing)
    }
}

pub(super) struct Fake {
    /// One for each edition.
    pub(super) minds: Vec<Box<Mind>>,
    pub(super) sight: Sight,
    pub(super) spare_games: usize,
    /// For a survey that has found a loss.
    pub(super) patience: Duration,
    /// Fakes with different seeds have different luck.
    pub(super) seed: u64,
    pub(super) turns: AtomicU32,
}

impl Fake {
    pub(super) fn new(
        sight: Sight,
        mind: impl Fn(Position, u64) -> Vec<(Outcome, u64)> + Sync + 'static,
    ) -> Self {
        Self {
            minds: vec![Box::new(mind)],
            sight,
            spare_games: 3_000,
            patience: Duration::MAX,
            seed: 0,
            turns: AtomicU32::new(0),
        }
    }
}

impl Driver for Fake {
    fn instance(&self, edition: u32) -> Box<dyn Instance + '_> {
        Box::new(FakeInstance { fake: self, mind: &*self.minds[edition as usize], memory: 0 })
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities {
            randomness: if self.sight.has_dice() {
                Randomness::Seen
            } else {
                Randomness::Unseen("its dice are hidden".to_owned())
            },
            assumption: "it is a fake",
            editions: self.minds.len() as u32,
            has_twin: false,
            rewinds: matches!(self.sight, Sight::All | Sight::FalseDigest | Sight::Memory),
            sees_endings: false,
            takes_any_board: false,
            instances_per_thread: 1,
            effort: Effort {
                samples: 1,
                batch: 1,
                spare_games: self.spare_games,
                spare_time: None,
                least_time: Duration::ZERO,
                patience: self.patience,
            },
        }
    }
}

struct FakeInstance<'a> {
    fake: &'a Fake,
    mind: &'a Mind,
    memory: u64,
}

impl FakeInstance<'_> {
    fn digest(&self) -> Option<StateId> {
        match self.fake.sight {
            Sight::All | Sight::Memory if self.memory != 0 => Some(StateId::of(self.memory)),
            Sight::All | Sight::Memory | Sight::FalseDigest => Some(StateId::FRESH),
            Sight::Dice | Sight::Nothing => None,
        }
    }
}

impl Instance for FakeInstance<'_> {
    fn restart(&mut self) {
        self.memory = 0;
    }

    fn resume(&mut self, memory: StateId) -> bool {
        self.digest() == Some(memory)
    }

    fn turn(&mut self, ask: &Ask) -> Result<Turn, Refusal> {
        let turns = self.fake.turns.fetch_add(1, Ordering::Relaxed);
        let mut options = (self.mind)(ask.position, self.memory);
        let count = options.len();
        let roll = |seed| {
            (fastrand::Rng::with_seed(seed_of((self.fake.seed, seed))).usize(..count), Fraction::ONE, None)
        };
        let (index, weight, next) = match *ask.dice {
            _ if !self.fake.sight.has_dice() => roll(u64::from(turns)),
            Dice::Fair { seed } | Dice::Leaning { seed } => roll(seed),
            Dice::Script(ref script) => {
                let index = script.first().map_or(0, |&index| index as usize);
                (
                    index,
                    Fraction::one_in(count),
                    (index + 1 < count).then(|| Dice::Script(vec![index as u64 + 1])),
                )
            }
        };
        let outcome;
        (outcome, self.memory) = options.swap_remove(index);
        let branch = Branch { outcome, memory: self.digest(), dice: ask.dice.clone(), weight };
        let drew = count > 1 && self.fake.sight.has_dice();
        Ok(Turn { branches: vec![branch], answers: 1, next, drew, ..Turn::default() })
    }
}
