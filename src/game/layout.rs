//! A dense numbering of positions, laid out for passes over all of them.
//!
//! ```text
//! table  | 0 marks | 1 mark | 2 marks | ...      a layer per number of marks
//! layer  | {1,2} | {1,3} | {2,3} | {1,4} | ...   a block per set of occupied cells
//! block  | XO | OX |                             a slot per pattern: which of them are X
//! ```
//!
//! One move takes a whole block into one block of the next layer, by a slot mapping
//! that many blocks share. Boards that no legal game reaches have slots too.

use std::ops::Range;

use rayon::prelude::*;

use super::{Cell, CellSet, Mark, Position, Shape};

pub(crate) struct Layout {
    shape: Shape,
    /// For each bit pattern, its place among those with as many ones.
    rank: Vec<u16>,
    layers: Vec<Layer>,
}

/// The positions with one number of marks.
pub(crate) struct Layer {
    pub(crate) marks: usize,
    /// The slots in each block.
    pub(crate) width: usize,
    /// The layer's place in a whole table.
    pub(crate) range: Range<usize>,
    occupied: Vec<CellSet>,
    /// Per slot; bit `i` is set if the block's `i`th occupied cell holds an X.
    patterns: Vec<usize>,
    /// Per number of occupied cells below the move, the slot that each slot moves into.
    successors: Vec<Vec<u16>>,
}

/// The positions with one set of occupied cells.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a> {
    layout: &'a Layout,
    layer: &'a Layer,
    occupied: CellSet,
}

/// One move, made in every position of a block.
#[derive(Clone, Copy)]
pub(crate) struct Link<'a> {
    pub(crate) cell: Cell,
    /// Where the block at the link's far end starts in its layer.
    start: usize,
    width: usize,
    /// For each slot before the move, the slot after it.
    pub(crate) slots: &'a [u16],
}

impl Link<'_> {
    /// The far block's part of a table of its layer.
    pub(crate) fn block<T>(self, layer: &[T]) -> &[T] {
        &layer[self.start..self.start + self.width]
    }
}

impl Layout {
    pub(super) fn new(shape: Shape) -> Self {
        let cells = shape.cell_count();
        let mut by_ones = vec![Vec::new(); cells + 1];
        let mut rank = Vec::with_capacity(1 << cells);
        for bits in 0..1_usize << cells {
            let peers = &mut by_ones[bits.count_ones() as usize];
            rank.push(peers.len() as u16);
            peers.push(bits);
        }

        let mut end = 0;
        let layer = |marks: usize| {
            let balanced = &by_ones[marks.div_ceil(2)];
            let patterns = balanced[..balanced.partition_point(|&bits| bits < 1 << marks)].to_vec();
            let successors = (0..if marks < cells { marks + 1 } else { 0 })
                .map(|below| {
                    patterns.iter().map(|&pattern| rank[insert(pattern, below, Mark::after(marks))]).collect()
                })
                .collect();
            let occupied: Vec<CellSet> =
                by_ones[marks].iter().map(|&bits| CellSet::from_bits(bits)).collect();
            let start = end;
            end += occupied.len() * patterns.len();
            Layer { marks, width: patterns.len(), range: start..end, occupied, patterns, successors }
        };
        let layers = (0..=cells).map(layer).collect();
        Self { shape, rank, layers }
    }

    /// The number of slots in a whole table.
    pub(crate) fn len(&self) -> usize {
        self.layers.last().map_or(0, |layer| layer.range.end)
    }

    pub(crate) fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The blocks of `layer`, in the order of a table's chunks of `layer.width`.
    pub(crate) fn blocks<'a>(&'a self, layer: &'a Layer) -> impl IndexedParallelIterator<Item = Block<'a>> {
        // Short runs keep every thread busy to the end of a layer.
        let run = (20_000 / layer.width).max(1);
        layer.occupied.par_iter().with_max_len(run).map(move |&occupied| Block {
            layout: self,
            layer,
            occupied,
        })
    }

    /// The slot of `position` in a whole table.
    pub(crate) fn index(&self, position: Position) -> usize {
        self.locate(position.marks(), position.occupied(), pattern(position))
    }

    /// Each free cell, with the slot in a whole table of the position that it leads to.
    pub(crate) fn successors(&self, position: Position) -> impl Iterator<Item = (Cell, usize)> {
        let before = pattern(position);
        position.free_cells().iter().enumerate().map(move |(free_below, cell)| {
            let after = insert(before, cell.index() - free_below, position.turn());
            (cell, self.locate(position.marks() + 1, position.occupied() | cell, after))
        })
    }

    fn locate(&self, marks: usize, occupied: CellSet, pattern: usize) -> usize {
        let layer = &self.layers[marks];
        layer.range.start + self.block_start(layer, occupied) + usize::from(self.rank[pattern])
    }

    fn block_start(&self, layer: &Layer, occupied: CellSet) -> usize {
        usize::from(self.rank[occupied.bits()]) * layer.width
    }

    /// Fills a table from the full board backwards. `fill` gets a block, its part of
    /// the table, and the finished layer after it.
    pub(super) fn fill_backwards<T: Send + Sync>(
        &self,
        table: &mut [T],
        fill: impl Fn(Block, &mut [T], &[T]) + Sync,
    ) {
        for layer in self.layers.iter().rev() {
            let (own, later) = table[layer.range.start..].split_at_mut(layer.range.len());
            let later = &*later;
            self.blocks(layer)
                .zip(own.par_chunks_mut(layer.width))
                .for_each(|(block, slots)| fill(block, slots, later));
        }
    }
}

impl<'a> Block<'a> {
    pub(crate) fn marks(self) -> usize {
        self.layer.marks
    }

    /// The block's place in a whole table.
    pub(crate) fn range(self) -> Range<usize> {
        let start = self.layer.range.start + self.layout.block_start(self.layer, self.occupied);
        start..start + self.layer.width
    }

    pub(crate) fn free_cells(self) -> CellSet {
        self.layout.shape.regions().all - self.occupied
    }

    /// The moves out of this block, into the next layer.
    pub(crate) fn exits(self) -> impl Iterator<Item = Link<'a>> {
        self.free_cells().iter().enumerate().map(move |(free_below, cell)| {
            let next = &self.layout.layers[self.marks() + 1];
            let start = self.layout.block_start(next, self.occupied | cell);
            Link { cell, start, width: next.width, slots: &self.layer.successors[cell.index() - free_below] }
        })
    }

    /// The moves into this block, from the layer before.
    pub(crate) fn entrances(self) -> impl Iterator<Item = Link<'a>> {
        self.occupied.iter().enumerate().map(move |(below, cell)| {
            let previous = &self.layout.layers[self.marks() - 1];
            let start = self.layout.block_start(previous, self.occupied - cell);
            Link { cell, start, width: previous.width, slots: &previous.successors[below] }
        })
    }

    /// The board in each slot, legal or not.
    pub(crate) fn positions(self) -> impl Iterator<Item = Position> {
        // Two small tables spread the halves of a pattern over the occupied cells.
        let (marks, occupied, shape) = (self.marks(), self.occupied, self.layout.shape);
        let half = marks / 2;
        let lower: CellSet = occupied.iter().take(half).collect();
        let [low, high] = [lower, occupied - lower].map(|cells| {
            let mut spread = [CellSet::EMPTY; 256];
            spread.iter_mut().zip(cells.subsets()).for_each(|(entry, subset)| *entry = subset);
            spread
        });
        self.layer.patterns.iter().map(move |&pattern| {
            let x = low[pattern & ((1 << half) - 1) & 0xFF] | high[pattern >> half & 0xFF];
            Position::unchecked(shape, x, occupied - x, marks)
        })
    }
}

fn pattern(position: Position) -> usize {
    let x = position.cells_of(Mark::X);
    position.occupied().iter().enumerate().map(|(below, cell)| usize::from(x.contains(cell)) << below).sum()
}

/// The pattern after `mark` is put on a cell that has `below` occupied cells before it.
fn insert(pattern: usize, below: usize, mark: Mark) -> usize {
    let low = pattern & ((1 << below) - 1);
    (pattern - low) << 1 | usize::from(mark == Mark::X) << below | low
}
