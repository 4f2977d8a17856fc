//! Perfect play, solved for every position of a shape.

use super::{Block, Buffer, Cell, CellSet, MAX_CELLS, Mark, Position, Shape};

/// How a game ends for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Outcome {
    Loss,
    Draw,
    Win,
}

impl Outcome {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        }
    }

    pub(crate) fn for_opponent(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

/// What perfect play brings the player to move: the winner hurries, and the loser delays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Prospect {
    pub(crate) outcome: Outcome,
    /// The moves of both players until the game ends.
    pub(crate) moves: usize,
}

impl Prospect {
    /// Orders prospects from the best: a quick win, a slow one, a draw, a slow loss, a quick one.
    pub(crate) fn regret(self) -> usize {
        match self.outcome {
            Outcome::Win => self.moves,
            Outcome::Draw => HORIZON,
            Outcome::Loss => 2 * HORIZON - self.moves,
        }
    }
}

/// A position's free cells, by where they lead the player to move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Prospects {
    pub(crate) winning: CellSet,
    /// The cells that win or draw.
    pub(crate) safe: CellSet,
}

impl Prospects {
    /// The cells that keep the position's value, out of the `free` ones.
    pub(crate) fn best(self, free: CellSet) -> CellSet {
        self.winning.or(self.safe).or(free)
    }

    fn include(&mut self, cell: Cell, reply: Value) {
        self.winning |= CellSet::only_if(cell, reply < 0);
        self.safe |= CellSet::only_if(cell, reply <= 0);
    }
}

/// For the player to move: 0 is a draw, and a win that ends with `n` marks on the
/// board is `HORIZON - n`, so that sooner is better. A loss is the negative.
type Value = i8;

const HORIZON: usize = MAX_CELLS + 1;

pub(crate) struct Solver {
    shape: Shape,
    values: Buffer<Value>,
}

impl Solver {
    pub(super) fn new(shape: Shape) -> Self {
        let layout = shape.layout();
        let mut values = Buffer::zeroed(layout.len());
        layout.fill_backwards(&mut values, |block, values: &mut [Value], replies| {
            let worst = if block.free_cells().is_empty() { 0 } else { Value::MIN };
            values.fill(worst);
            for exit in block.exits() {
                let replies = exit.block(replies);
                for (value, &slot) in values.iter_mut().zip(exit.slots) {
                    *value = (*value).max(-replies[usize::from(slot)]);
                }
            }
            let lost = -((HORIZON - block.marks()) as Value);
            for (value, position) in values.iter_mut().zip(block.positions()) {
                *value = std::hint::select_unpredictable(position.winner().is_some(), lost, *value);
            }
        });
        Self { shape, values }
    }

    pub(crate) fn prospect(&self, position: Position) -> Prospect {
        let value = self.values[self.shape.layout().index(position)];
        let decided = HORIZON - usize::from(value.unsigned_abs());
        let (outcome, end) = match value {
            ..0 => (Outcome::Loss, decided),
            0 => (Outcome::Draw, self.shape.cell_count()),
            1.. => (Outcome::Win, decided),
        };
        Prospect { outcome, moves: end - position.marks() }
    }

    /// What the player to move gets by playing `cell`, that move counted.
    pub(crate) fn prospect_of(&self, position: Position, cell: Cell) -> Prospect {
        let reply = self.prospect(position.after(cell));
        Prospect { outcome: reply.outcome.for_opponent(), moves: reply.moves + 1 }
    }

    /// Whether a perfect opponent beats `mark` from the empty board, whatever it plays.
    pub(crate) fn is_lost_for(&self, mark: Mark) -> bool {
        let for_x = self.prospect(Position::start(self.shape)).outcome;
        for_x == if mark == Mark::X { Outcome::Loss } else { Outcome::Win }
    }

    /// For a position in which the game is not over.
    pub(crate) fn prospects(&self, position: Position) -> Prospects {
        let (values, mut prospects) = (&*self.values, Prospects::default());
        for (cell, index) in self.shape.layout().successors(position) {
            prospects.include(cell, values[index]);
        }
        prospects
    }

    /// [`Self::prospects`] for each slot of a block, many times faster than one by one.
    pub(crate) fn block_prospects(&self, block: Block) -> Vec<Prospects> {
        let mut all = vec![Prospects::default(); block.range().len()];
        let replies = &self.values[self.shape.layout().layers()[block.marks()].range.end..];
        for exit in block.exits() {
            let replies = exit.block(replies);
            for (prospects, &slot) in all.iter_mut().zip(exit.slots) {
                prospects.include(exit.cell, replies[usize::from(slot)]);
            }
        }
        all
    }
}
