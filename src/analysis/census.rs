//! Counts of what happens in the reachable positions. Each board counts once.

use super::mistake::{Judgement, MistakeKind};
use super::tree::Ending;
use crate::game::CellSet;
use crate::robot::MAX_STEPS;

/// How much one step, or one kind of mistake, accounts for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Count {
    pub(crate) positions: u64,
    pub(crate) mistakes: u64,
}

impl Count {
    fn add(&mut self, other: Self) {
        self.positions += other.positions;
        self.mistakes += other.mistakes;
    }
}

/// The counts for some set of positions; the engines keep one per number of marks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Census {
    /// Indexed by [`Ending`]: the positions in which a game can end so.
    pub(super) endings: [u64; 4],
    /// Indexed by [`MistakeKind`].
    pub(super) kinds: [Count; 3],
    pub(super) steps: [Count; MAX_STEPS],
}

impl Census {
    pub(super) fn record_ending(&mut self, ending: Ending) {
        self.endings[ending as usize] += 1;
    }

    /// Records one position: each step that decides there, with the cells that it plays.
    #[inline(always)]
    pub(super) fn record_moves(&mut self, judgement: Judgement, moves: &[(Option<u8>, CellSet)]) {
        let mut found = [0; 3];
        for &(step, cells) in moves {
            let mut mistakes = 0;
            if !(cells - judgement.best).is_empty() {
                for kind in MistakeKind::ALL {
                    let count = (cells & judgement.mistakes(kind)).len() as u64;
                    found[kind as usize] += count;
                    mistakes += count;
                }
            }
            if let Some(step) = step {
                self.steps[usize::from(step)].add(Count { positions: 1, mistakes });
            }
        }
        if found != [0; 3] {
            for (kind, mistakes) in self.kinds.iter_mut().zip(found) {
                kind.add(Count { positions: u64::from(mistakes > 0), mistakes });
            }
        }
    }

    pub(super) fn merge(mut self, other: &Self) -> Self {
        self.endings.iter_mut().zip(other.endings).for_each(|(own, other)| *own += other);
        let counts = self.kinds.iter_mut().chain(&mut self.steps);
        counts.zip(other.kinds.iter().chain(&other.steps)).for_each(|(own, &other)| own.add(other));
        self
    }
}
