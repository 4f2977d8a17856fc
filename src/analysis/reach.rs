//! What may happen in each reachable position, whatever the robot remembers there.

use std::fmt;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::tree::Ending;
use crate::game::{Buffer, CellSet, Position, Shape};

/// Two tables in the shape's layout. A position that is not reached has neither
/// moves nor an ending.
pub(super) struct Reach {
    pub(super) moves: Buffer<CellSet>,
    pub(super) endings: Buffer<EndingCode>,
}

impl Reach {
    pub(super) fn new(shape: Shape) -> Self {
        let slots = shape.layout().len();
        Self { moves: Buffer::zeroed(slots), endings: Buffer::zeroed(slots) }
    }

    pub(super) fn moves_in(&self, position: Position) -> CellSet {
        self.moves[position.shape().layout().index(position)]
    }

    /// The moves and the ending of each slot in `range`.
    pub(super) fn slots(&self, range: Range<usize>) -> impl Iterator<Item = (CellSet, Option<Ending>)> {
        self.moves[range.clone()]
            .iter()
            .zip(&self.endings[range])
            .map(|(&cells, ending)| (cells, ending.get()))
    }
}

impl PartialEq for Reach {
    fn eq(&self, other: &Self) -> bool {
        *self.moves == *other.moves && *self.endings == *other.endings
    }
}

impl fmt::Debug for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reach").finish_non_exhaustive()
    }
}

/// An `Option<Ending>` whose zero is `None`.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct EndingCode(u8);

impl EndingCode {
    fn get(self) -> Option<Ending> {
        Ending::ALL.get(usize::from(self.0.wrapping_sub(1))).copied()
    }
}

impl From<Ending> for EndingCode {
    fn from(ending: Ending) -> Self {
        Self(ending as u8 + 1)
    }
}
