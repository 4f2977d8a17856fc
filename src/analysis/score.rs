//! The arithmetic of both engines: game counts and exact odds in whole numbers.
//!
//! Odds are stored times a scale that depends only on the number of marks. Each move
//! multiplies the scale by a number that every possible count of options divides: the
//! free cells at the user's turn, and `lcm(1..=free + 1)` at the robot's, where a
//! forfeit may be one more option. So no division ever leaves a remainder.
//!
//! Most positions lie near the end of the game, where small integers do.

use std::ops::{Add, Mul};

use bytemuck::{Pod, Zeroable};

use super::tree::{Ending, Tree};
use crate::game::MAX_CELLS;

/// For up to [`NARROW_FREE`] free cells.
pub(super) type Narrow = Sums<u16, u32>;
/// For up to [`MEDIUM_FREE`] free cells.
pub(super) type Medium = Sums<u32, u64>;
/// For any position.
pub(super) type Wide = Sums<u64, u128>;

pub(super) const NARROW_FREE: usize = 7;
pub(super) const MEDIUM_FREE: usize = 11;

/// What comes of all the games from one position.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(super) struct Sums<Count, Odds> {
    /// Indexed by [`Ending`].
    pub(super) games: [Count; 4],
    pub(super) win: Odds,
    pub(super) loss: Odds,
    /// The odds of losing to the most dangerous user.
    pub(super) worst: Odds,
}

pub(super) trait Word:
    Pod + Ord + Add<Output = Self> + Mul<Output = Self> + Into<u128> + Send + Sync
{
    /// For a value known to fit.
    fn from_wide(value: u128) -> Self;

    /// Adds two lists of counts whose sums are known to fit.
    fn add_each(own: [Self; 4], more: [Self; 4]) -> [Self; 4] {
        if size_of::<[Self; 4]>() == size_of::<u64>() {
            // No sum carries into the next, so one addition does all four.
            bytemuck::cast(bytemuck::cast::<_, u64>(own) + bytemuck::cast::<_, u64>(more))
        } else {
            std::array::from_fn(|index| own[index] + more[index])
        }
    }
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            fn from_wide(value: u128) -> Self {
                debug_assert!(Self::try_from(value).is_ok());
                value as Self
            }
        }
    )*};
}

words!(u16, u32, u64, u128);

/// [`Sums`] of any width.
pub(super) trait Score: Pod + Send + Sync {
    type Odds: Word;

    fn from_wide(wide: Wide) -> Self;

    fn to_wide(self) -> Wide;

    /// Adds one option. The worst case adds up if the robot's dice pick, and is the
    /// greater of the two if the user does.
    fn with(self, option: Self, robot_moves: bool) -> Self;

    fn times(self, odds: Self::Odds, worst: Self::Odds) -> Self;

    fn widen<S: Score>(self) -> S {
        S::from_wide(self.to_wide())
    }
}

impl<Count: Word, Odds: Word> Sums<Count, Odds> {
    fn convert<C: Word, O: Word>(self) -> Sums<C, O> {
        let odds = |value: Odds| O::from_wide(value.into());
        let games = self.games.map(|count| C::from_wide(count.into()));
        Sums { games, win: odds(self.win), loss: odds(self.loss), worst: odds(self.worst) }
    }
}

impl<Count: Word, Odds: Word> Score for Sums<Count, Odds> {
    type Odds = Odds;

    fn from_wide(wide: Wide) -> Self {
        wide.convert()
    }

    fn to_wide(self) -> Wide {
        self.convert()
    }

    #[inline(always)]
    fn with(self, option: Self, robot_moves: bool) -> Self {
        Self {
            games: Count::add_each(self.games, option.games),
            win: self.win + option.win,
            loss: self.loss + option.loss,
            worst: if robot_moves { self.worst + option.worst } else { Ord::max(self.worst, option.worst) },
        }
    }

    #[inline(always)]
    fn times(self, odds: Odds, worst: Odds) -> Self {
        Self { win: self.win * odds, loss: self.loss * odds, worst: self.worst * worst, ..self }
    }
}

/// The stored value of certainty, in a position of `marks` marks.
pub(super) fn scale(tree: Tree, marks: usize) -> u128 {
    (marks..tree.shape.cell_count()).map(|marks| factor(tree, marks)).product()
}

/// `lcm(1..=n)`, for `n` up to one more than the most cells.
const LCM_UP_TO: [u128; MAX_CELLS + 2] = [
    1, 1, 2, 6, 12, 60, 60, 420, 840, 2520, 2520, 27720, 27720, 360_360, 360_360, 360_360, 720_720,
    12_252_240,
];

fn factor(tree: Tree, marks: usize) -> u128 {
    let free = tree.shape.cell_count() - marks;
    if tree.robot_moves_after(marks) { LCM_UP_TO[free + 1] } else { free.max(1) as u128 }
}

/// Scores the positions of one number of marks from the scores of the next.
pub(super) struct Ply<S: Score> {
    robot_moves: bool,
    /// Indexed by [`Ending`]: a game that ends here, as one of the options.
    endings: [S; 4],
    /// Indexed by the number of options.
    weights: [S::Odds; MAX_CELLS + 2],
}

impl<S: Score> Ply<S> {
    pub(super) fn new(tree: Tree, marks: usize) -> Self {
        let (factor, certain) = (factor(tree, marks), scale(tree, marks + 1));
        let ended = |ending: Ending| {
            let loss = if ending.is_defeat() { certain } else { 0 };
            let win = if ending == Ending::Win { certain } else { 0 };
            S::from_wide(Wide {
                games: Ending::ALL.map(|other| u64::from(other == ending)),
                win,
                loss,
                worst: loss,
            })
        };
        Self {
            robot_moves: tree.robot_moves_after(marks),
            endings: Ending::ALL.map(ended),
            weights: std::array::from_fn(|options| Word::from_wide(factor / options.max(1) as u128)),
        }
    }

    /// The score of a position in which the game may end, or go on to each of `children`.
    #[inline(always)]
    pub(super) fn score(&self, ending: Option<Ending>, children: impl Iterator<Item = S>) -> S {
        let (mut sum, mut options) =
            ending.map_or((S::zeroed(), 0), |ending| (self.endings[ending as usize], 1));
        for child in children {
            sum = sum.with(child, self.robot_moves);
            options += 1;
        }
        let weight = self.weights[options];
        sum.times(weight, if self.robot_moves { weight } else { self.weights[1] })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Shape, Side};
    use crate::robot::RuleRobot;

    #[test]
    fn each_width_holds_its_positions() {
        let robot = RuleRobot::builtin("silly").unwrap();
        for first in Side::BOTH {
            let tree = Tree::new(&robot, Shape::new(4, 4, 4).unwrap(), first);
            // With a forfeit beside every move, there are still fewer than e times n! games.
            let games = |free: usize| 3 * (1..=free as u128).product::<u128>();
            assert!(
                scale(tree, 16 - NARROW_FREE) <= u32::MAX.into() && games(NARROW_FREE) <= u16::MAX.into()
            );
            assert!(
                scale(tree, 16 - MEDIUM_FREE) <= u64::MAX.into() && games(MEDIUM_FREE) <= u32::MAX.into()
            );
            assert!(scale(tree, 0).checked_mul(5).is_some(), "printing multiplies by five");
        }
    }

    #[test]
    fn every_count_of_options_divides_the_factor() {
        for (most, factor) in LCM_UP_TO.into_iter().enumerate() {
            assert!((1..=most as u128).all(|options| factor % options == 0), "{most}");
        }
    }
}
